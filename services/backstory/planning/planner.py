"""Backward chaining. The same loop runs in process and in a worker.

A step's requests depend only on the saved plan and checkpoint, so a job that is entered again replays the
replies of its unfinished step.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from backstory.analysis.context import FactRetriever, RequestScope, StoryContext, resolve_context_tokens
from backstory.analysis.event_analyzer import analyze_events
from backstory.analysis.linking import connect_events, propose_links, select_updates
from backstory.analysis.plan_updates import apply_updates, record_actors, update_open_flags
from backstory.errors import BadReplyError, ConflictError
from backstory.jobs.run import Run
from backstory.plan.graph_ops import remove_events
from backstory.plan.links import causes_of, reach
from backstory.plan.model import Event, Plan, PlannerCheckpoint, Rejection
from backstory.planning.agenda import Agenda
from backstory.planning.brief import add_cast, add_landmarks, count_landmarks, request_brief
from backstory.planning.causes import OpenPrecondition, meet_preconditions
from backstory.store.plans import load_plan, save_plan
from backstory.worlds.setting import setting_of

MAX_NO_PROGRESS_STEPS = 20
FAILED_STEP_WEIGHT = 6  # a model that refuses, or gives no usable reply, is given up on sooner


@dataclass(frozen=True)
class ExpansionOptions:
    size: int  # the number of events to reach
    focus: str | None = None  # expand only this event's causes
    hint: str = ""
    undoable: bool = False  # a first expansion is not, or one undo too many would discard the plan
    trial: str = ""  # names a trial, which is never saved and has replies of its own


class BackwardPlanner:
    def __init__(
        self, run: Run, plan: Plan, options: ExpansionOptions, retrieve_facts: FactRetriever | None = None
    ) -> None:
        self.plan = plan
        self._run, self._options, self._retrieve_facts = run, options, retrieve_facts
        self._setting = setting_of(run.studio.store, plan)
        self._checkpoint = PlannerCheckpoint(job=run.job.id)

    def expand_plan(self) -> Plan:
        while self._options.size > 1:
            self._load_checkpoint()
            try:
                if not self._run_step():
                    break
            except ConflictError:  # the writer edited the plan meanwhile
                self.plan = load_plan(self._run.studio.store, self.plan.id or "")
        return self.plan

    def _run_step(self) -> bool:
        """Returns False when the plan is complete."""
        checkpoint, context = self._checkpoint, self._build_context(self.plan)
        if self._options.focus and self._options.focus not in context.events:
            return False
        agenda = Agenda(context, checkpoint, self._options.focus)
        capacity = self._options.size - len(self.plan.events)
        is_stalled = checkpoint.no_progress_count >= MAX_NO_PROGRESS_STEPS
        if checkpoint.step_index == 0:
            self._start(context)
        elif events := agenda.find_unanalyzed_events():
            self._analyze(context, events)
        elif checkpoint.unconnected:
            self._connect(context)
        elif capacity > 0 and not is_stalled and (preconditions := agenda.select_preconditions(capacity)):
            self._meet(context, preconditions, capacity)
        elif unused := self._find_unused_landmarks(self.plan):
            self._retry_landmarks(context, unused)
        elif capacity <= 0:
            return False
        elif is_stalled:
            self._give_up()
        elif assumptions := agenda.select_assumptions(capacity):
            self._meet(context, assumptions, capacity)
        else:
            self._analyze(context, agenda.select_events_to_revisit(capacity))
        return True

    def _start(self, context: StoryContext) -> None:
        """A plan whose ending has no cause gets a brief. Its other events then need consumers."""
        checkpoint, options = self._checkpoint, self._options
        plan = self.plan.model_copy(deep=True)
        rejections: list[Rejection] = []
        is_new = not causes_of(plan)[plan.ending.id] and options.focus in (None, plan.ending.id)
        if is_new:
            landmark_count = count_landmarks(context, options.size)
            brief = request_brief(self._run, context, landmark_count, self._step_name)
            plan = add_cast(context, brief)
            landmarks, rejections = add_landmarks(self._build_context(plan), brief.landmarks)
            checkpoint.landmarks = [event.id for event in landmarks]
            checkpoint.rejected_events += rejections
            record_actors(self._build_context(plan), plan.events)
        if is_new or options.focus:
            checkpoint.unconnected = self._find_unconnected(plan)
        self._save(plan, rejections)

    def _analyze(self, context: StoryContext, events: Sequence[Event]) -> None:
        checkpoint = self._checkpoint
        analyses = analyze_events(self._run, context, events, self._step_name)
        result = select_updates(self._run, context, propose_links(context, analyses))
        plan, faulty = apply_updates(context, result.updates)
        checkpoint.no_progress_count += 0 if analyses else FAILED_STEP_WEIGHT
        for event in events:
            checkpoint.analysis_counts[event.id] = checkpoint.analysis_counts.get(event.id, 0) + 1
        actors = {analysis.event.id: analysis.actor for analysis in analyses}
        for event in plan.events:
            if event.id in actors:
                event.open, event.actor = True, event.actor or actors[event.id]
        update_open_flags(plan, {*actors, *context.find_waiting_events()})
        known = {c.text for c in (*self._setting.facts, *self.plan.conditions)}
        checkpoint.assumptions += [
            c.id for c in plan.conditions if c.given and not c.citation and c.text not in known
        ]
        self._save(plan, [*result.rejections, *(rejection for _, rejection in faulty)])

    def _connect(self, context: StoryContext) -> None:
        """Offers to later events the effects of each event that no analysis found a use for."""
        causes = {cause for cause, _ in self.plan.links()}
        unused = [e for e in self.plan.events if e.id in self._checkpoint.unconnected and e.id not in causes]
        result = connect_events(self._run, context, unused)
        self._checkpoint.unconnected = []
        self._save(apply_updates(context, result.updates)[0], [])

    def _meet(self, context: StoryContext, preconditions: list[OpenPrecondition], capacity: int) -> None:
        plan, rejections = meet_preconditions(self._run, context, preconditions, capacity, self._step_name)
        record_actors(self._build_context(plan), [e for e in plan.events if e.id not in context.events])
        update_open_flags(plan, context.find_waiting_events())
        self._checkpoint.rejected_events += rejections
        self._save(plan, rejections)

    def _find_unconnected(self, plan: Plan) -> list[str]:
        connected = reach(causes_of(plan), [plan.ending.id])
        return [event.id for event in plan.events if event.id not in connected]

    def _find_unused_landmarks(self, plan: Plan) -> list[Event]:
        """A landmark that the writer has since pinned or reworded stays."""
        own = [e.id for e in plan.events if e.pinned or e.author == "writer" or e is plan.ending]
        unused = set(self._checkpoint.landmarks) - reach(causes_of(plan), own).keys()
        return [event for event in plan.events if event.id in unused]

    def _retry_landmarks(self, context: StoryContext, unused: list[Event]) -> None:
        """Offers unused landmarks to the events that were added since, and removes those still unused."""
        checkpoint, causes = self._checkpoint, {cause for cause, _ in self.plan.links()}
        result = connect_events(self._run, context, [event for event in unused if event.id not in causes])
        plan, _ = apply_updates(context, result.updates)
        events = self._find_unused_landmarks(plan)
        ids = {event.id for event in events}
        remove_events(plan, ids)
        # New events and conditions may reuse the ids.
        checkpoint.landmarks = [e for e in checkpoint.landmarks if e not in ids]
        checkpoint.analysis_counts = {e: n for e, n in checkpoint.analysis_counts.items() if e not in ids}
        checkpoint.assumptions = sorted({c.id for c in plan.conditions}.intersection(checkpoint.assumptions))
        rejections = [Rejection(event=event.text, reason="nothing needs this landmark") for event in events]
        checkpoint.rejected_events += rejections
        self._save(plan, rejections)

    def _give_up(self) -> None:
        rejected = self._checkpoint.rejected_events
        cause = f"The last proposal was rejected: {rejected[-1]}" if rejected else "No precondition is left"
        if self._run.job.failures:
            cause = f"{cause.rstrip('.')}. {self._run.job.failures[-1]}"
        # So that resuming tries again.
        self._checkpoint.no_progress_count, self._checkpoint.attempts_start = -1, len(rejected)
        self._save(self.plan.model_copy(deep=True), [])
        raise BadReplyError(
            f"Plan {self.plan.id} stopped at {len(self.plan.events)} of {self._options.size} events. "
            f"{cause.rstrip('.')}. `backstory jobs resume {self._run.job.id}` tries again."
        )

    @property
    def _step_name(self) -> str:
        return f"{self._options.trial} {self._checkpoint.step_index}".lstrip()

    def _load_checkpoint(self) -> None:
        saved, job_id = self.plan.growth, self._run.job.id
        self._checkpoint = (
            saved.model_copy(deep=True) if saved and saved.job == job_id else PlannerCheckpoint(job=job_id)
        )
        self._checkpoint.context_tokens = self._checkpoint.context_tokens or resolve_context_tokens(
            self._run.studio
        )

    def _build_context(self, plan: Plan) -> StoryContext:
        settings, context_tokens = self._run.studio.settings, self._checkpoint.context_tokens or 0
        scope = RequestScope.from_context_tokens(
            min(context_tokens, settings.model_context or context_tokens)
        )
        return StoryContext(settings, plan, self._setting, scope, self._options.hint, self._retrieve_facts)

    def _save(self, plan: Plan, rejections: Sequence[Rejection]) -> None:
        checkpoint, options, old_ids = self._checkpoint, self._options, {e.id for e in self.plan.events}
        added = [f"+ {event.id}  {event.text}" for event in plan.events if event.id not in old_ids]
        checkpoint.step_index += 1
        checkpoint.no_progress_count = 0 if added else checkpoint.no_progress_count + 1
        plan.growth = checkpoint
        if not options.trial:
            store, job_id = self._run.studio.store, self._run.job.id
            plan = save_plan(store, self.plan, plan, "Grow", undoable=options.undoable, group=job_id)
        self.plan = plan
        if lines := [*added, *(f"- Rejected {rejection}" for rejection in rejections)]:
            self._run.report("\n".join(lines), len(plan.events), options.size)

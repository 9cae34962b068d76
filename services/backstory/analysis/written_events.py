"""Analyzing the writer's own events. Their words and order stay, and their faults are reported."""

from collections.abc import Sequence

from backstory.analysis.context import RequestScope, StoryContext, resolve_context_tokens
from backstory.analysis.event_analyzer import analyze_events
from backstory.analysis.linking import assert_causes, connect_events, propose_links, select_updates
from backstory.analysis.models import EventAnalysis
from backstory.analysis.plan_updates import apply_updates, record_actors, update_open_flags
from backstory.analysis.state_index import get_state_key
from backstory.analysis.verification import UNANSWERED, Assertion, LinkVerifier
from backstory.errors import BadReplyError
from backstory.jobs.run import Run
from backstory.plan.faults import Fault
from backstory.plan.graph_ops import close_changed_events
from backstory.plan.model import Event, Plan, PlannerCheckpoint, Rejection
from backstory.worlds.setting import Setting

# People move and moods change between events, so a clash of inferred places or traits is no evidence.
UNRELIABLE_KINDS = ("in_two_places", "contradiction")


def analyze_written_events(run: Run, plan: Plan, setting: Setting, events: Sequence[Event]) -> Plan:
    """Returns a copy of `plan` in which `events` have preconditions, effects and verified links."""
    scope = RequestScope.from_context_tokens(resolve_context_tokens(run.studio))

    def build_context(revision: Plan) -> StoryContext:
        return StoryContext(run.studio.settings, revision, setting, scope)

    def report_rejections(rejections: Sequence[Rejection]) -> None:
        if rejections:
            run.report("\n".join(f"- Rejected {rejection}" for rejection in rejections))

    run.report(f"Analyzing {len(events):,} event{'s' * (len(events) > 1)}")
    original, plan = plan, plan.model_copy(deep=True, update={"growth": PlannerCheckpoint(job=run.job.id)})
    record_actors(build_context(plan), events)
    analyses = analyze_events(run, build_context(plan), events, "written")
    if not analyses:
        raise BadReplyError(f"The model gave no usable analysis of any event. {run.job.failures[-1]}")
    report_rejections(_verify_recorded_effects(run, build_context(plan), analyses))

    run.report("Verifying the links")
    context = build_context(plan)
    result = select_updates(run, context, propose_links(context, analyses))
    plan, rejected = apply_updates(context, result.updates, _is_reportable)

    context, causes = build_context(plan), {cause for cause, _ in plan.links()}
    unused = [each.event for each in analyses if each.event.id not in causes]
    extra = connect_events(run, context, unused)
    plan, _ = apply_updates(context, extra.updates, _is_reportable)
    report_rejections([*result.rejections, *(rejection for _, rejection in rejected)])
    _update_flags(original, plan, analyses)
    close_changed_events(original, plan)
    return plan


def _is_reportable(plan: Plan, fault: Fault) -> bool:
    ids = fault.key.split(":")
    return fault.kind not in UNRELIABLE_KINDS or any(
        c.id in ids and c.relation == "has" for c in plan.conditions
    )


def _verify_recorded_effects(
    run: Run, context: StoryContext, analyses: list[EventAnalysis]
) -> list[Rejection]:
    """Detaches, in place, each effect that its event's new text does not bring about."""
    verifier, rejections = LinkVerifier(run, context), []
    recorded = [(each, effect) for each in analyses for effect in context.effects[each.event.id]]
    for analysis, effect in recorded:
        if effect.text == analysis.event.text and analysis.effects:  # a link made with no condition
            for field in ("kind", "text", "subject", "relation", "object", "negated"):
                setattr(effect, field, getattr(analysis.effects[0], field))
    assertions: list[Assertion] = [assert_causes(analysis.event, effect) for analysis, effect in recorded]
    verifier.verify(assertions)
    if UNANSWERED in map(verifier.get_verdict, assertions):  # which is no reason to detach the writer's links
        raise BadReplyError(
            f"The links could not be verified, so the plan is unchanged. {run.job.failures[-1]}"
        )
    for (analysis, effect), assertion in zip(recorded, assertions, strict=True):
        if not (verdict := verifier.get_verdict(assertion)).accepted:
            rejections.append(Rejection(event=analysis.event.text, state=effect.text, reason=verdict.reason))
            effect.established_by = None
            if not effect.enables:
                context.plan.conditions.remove(effect)
    return rejections


def _update_flags(original: Plan, plan: Plan, analyses: list[EventAnalysis]) -> None:
    """An event that needs what only a later one provides is closed, so that `check` reports the hole."""
    actors = {analysis.event.id: analysis.actor for analysis in analyses}
    established = {get_state_key(c) for c in plan.conditions if c.established_by and c.relation == "has"}
    unmet = [c for c in plan.conditions if c.is_unmet]
    premature = {event_id for c in unmet if get_state_key(c) in established for event_id in c.enables}
    closed = {event.id for event in original.events if not event.open}
    holed = closed & {event_id for c in original.conditions if c.is_unmet for event_id in c.enables}
    for event in plan.events:
        if event.id in actors:
            event.actor, event.effects_unverified = actors[event.id] or event.actor, False
            event.open = event.id not in holed
    update_open_flags(plan, actors)
    for event in plan.events:
        event.open &= event.id not in premature

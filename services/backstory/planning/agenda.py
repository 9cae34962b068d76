"""What the planner works on next: events to analyze, and open preconditions to meet."""

from collections import defaultdict

from backstory.analysis.context import StoryContext
from backstory.plan.links import causes_of, reach
from backstory.plan.model import Condition, Event, PlannerCheckpoint, Rejection
from backstory.planning.causes import OpenPrecondition

MAX_ATTEMPTS = 3  # causes proposed for one precondition
EVENTS_PER_PRECONDITION = 3  # kept in reserve: its cause, and the causes of that
MIN_STEP_SIZE = 4  # preconditions


class Agenda:
    """With `focus`, only that event and its causes are expanded."""

    def __init__(self, context: StoryContext, checkpoint: PlannerCheckpoint, focus: str | None) -> None:
        self._context, self._checkpoint = context, checkpoint
        plan = context.plan
        self._ranks = {e: rank for rank, e in enumerate(reach(causes_of(plan), [focus or plan.ending.id]))}
        self._rejections: dict[str | None, list[Rejection]] = defaultdict(list)
        for rejection in checkpoint.rejected_events[checkpoint.attempts_start :]:
            self._rejections[rejection.state].append(rejection)

    def find_unanalyzed_events(self) -> list[Event]:
        unconnected, counts = set(self._checkpoint.unconnected), self._checkpoint.analysis_counts
        waiting = self._context.find_waiting_events()
        return [
            event
            for event in self._context.plan.events
            if event.id not in counts
            and (
                event.id in unconnected
                or (event.open and event.id in self._ranks and event.id not in waiting)
            )
        ]

    def select_preconditions(self, capacity: int) -> list[OpenPrecondition]:
        """Returns the most urgent, and leaves part of `capacity` for the preconditions of their causes."""
        unmet = [c for c in self._context.plan.conditions if c.is_unmet]
        step_size = max(MIN_STEP_SIZE, capacity * 2 // 3 if self._context.scope.sees_plan else capacity // 3)
        ranked = self._rank_conditions(unmet)
        # Otherwise one long chain would take all the events, and drift away from the ending.
        if capacity > EVENTS_PER_PRECONDITION * len(ranked):
            ranked += self.select_assumptions(capacity // EVENTS_PER_PRECONDITION - len(ranked))
        return ranked[: min(step_size, capacity)]

    def select_assumptions(self, capacity: int) -> list[OpenPrecondition]:
        """Returns givens that the planner itself assumed. With events to spare, they get causes too."""
        assumed = set(self._checkpoint.assumptions)
        givens = [c for c in self._context.plan.conditions if c.given and c.id in assumed]
        return self._rank_conditions(givens)[:capacity]

    def select_events_to_revisit(self, capacity: int) -> list[Event]:
        """Returns the events to ask for further preconditions, when none is left to meet."""
        counts = self._checkpoint.analysis_counts
        ids = sorted(self._ranks, key=lambda e: counts.get(e, 0))
        return [self._context.events[event_id] for event_id in ids[: max(capacity // 2, MIN_STEP_SIZE)]]

    def _rank_conditions(self, conditions: list[Condition]) -> list[OpenPrecondition]:
        """The ending's first, then those that most events need, then those nearest to the ending."""
        context = self._context

        def get_priority(condition: Condition) -> tuple[bool, int, int, int]:
            rank = min(self._ranks[e] for e in condition.enables if e in self._ranks)
            return rank > 0, len(self._rejections[condition.text]), -len(condition.enables), rank

        relevant = [
            c
            for c in conditions
            if not self._ranks.keys().isdisjoint(c.enables) and len(self._rejections[c.text]) < MAX_ATTEMPTS
        ]
        return [
            OpenPrecondition(
                c, context.events[min(c.enables, key=context.indexes.__getitem__)], self._rejections[c.text]
            )
            for c in sorted(relevant, key=get_priority)
        ]

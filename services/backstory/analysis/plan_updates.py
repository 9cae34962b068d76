"""Applying verified links to a plan, and leaving out those that the simulator finds at fault."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from backstory import limits
from backstory.analysis.context import StoryContext
from backstory.analysis.entities import PlanEntityIndex
from backstory.analysis.event_parser import find_actor
from backstory.plan.aftermath import record_endings
from backstory.plan.check import check
from backstory.plan.claims import name_key
from backstory.plan.faults import Fault
from backstory.plan.model import Condition, Entity, Event, Plan, Rejection, fresh_id

# A missing cause or consumer is work still to do, and not the fault of an update.
INCOMPLETE_KINDS = ("unestablished", "never_learned", "leads_nowhere")


@dataclass(frozen=True)
class Update:
    """One link or a part of one. With no cause and not `given`, `state` is an open precondition."""

    state: Condition  # with the id of the plan's condition to change, or no id for a new one
    consumer: str | None = None
    cause: Event | None = None  # added to the plan if its id is new
    given: bool = False
    before: str | None = None  # the event that a new `cause` directly precedes

    @property
    def has_source(self) -> bool:
        return self.given or self.cause is not None


def apply_updates(
    context: StoryContext,
    updates: Sequence[Update],
    is_reportable: Callable[[Plan, Fault], bool] = lambda *_: False,
) -> tuple[Plan, list[tuple[Update, Rejection]]]:
    """Returns a changed copy of the plan, and the updates rejected for a new fault that is not reportable."""
    setting = context.setting
    rejected: list[tuple[Update, Rejection]] = []
    existing_keys = {fault.key for fault in check(context.plan, setting.facts, setting.entities).faults}
    pending = dict(enumerate(updates))
    while True:
        builder = _PlanBuilder(context)
        for index, update in pending.items():
            builder.apply_update(index, update)
        plan = builder.build_plan()
        faults = [
            fault
            for fault in check(plan, setting.facts, setting.entities).faults
            if not (
                fault.key in existing_keys or fault.kind in INCOMPLETE_KINDS or is_reportable(plan, fault)
            )
        ]
        blamed = {i: fault for fault in faults if (i := builder.find_culprit(fault)) is not None}
        if not blamed:
            record_endings(plan, setting.entities)
            return plan, rejected
        for index, fault in blamed.items():
            update = pending.pop(index)
            event_text = update.cause.text if update.cause else None
            rejected.append(
                (update, Rejection(event=event_text, state=update.state.text, reason=fault.message))
            )
            if update.consumer and update.has_source and not update.state.id:
                pending[index] = replace(update, cause=None, given=False)  # it is still a precondition


def record_actors(context: StoryContext, events: Iterable[Event]) -> None:
    """Sets, in place, the actor and entities of the plan's `events`. A new actor joins the cast."""
    entities = PlanEntityIndex(context.plan, context.setting.entities)
    targets = [context.events[event.id] for event in events]
    for event in targets if context.is_english else ():
        actor = find_actor(context.settings, event.text, entities)
        if actor and len(actor) <= limits.NAME_CHARS:
            event.actor = entities.add_entity(Entity(name=actor, kind="character")).name
    for event in targets:
        event.involves = list(dict.fromkeys([*event.involves, *entities.add_mentions(event.text)]))


def update_open_flags(plan: Plan, analyzed_ids: Collection[str]) -> None:
    """An analyzed event is open while one of its preconditions has no source."""
    unmet = {e for c in plan.conditions if c.is_unmet for e in c.enables}
    for event in plan.events:
        if event.open and event.id in analyzed_ids:
            event.open = event.id in unmet


class _PlanBuilder:
    def __init__(self, context: StoryContext) -> None:
        self._plan = context.plan.model_copy(deep=True)
        self._entities = PlanEntityIndex(self._plan, context.setting.entities)
        self._event_ids = set(context.events)
        self._by_id = {condition.id: condition for condition in self._plan.conditions}
        self._by_source = {(c.established_by, c.given, name_key(c.text)): c for c in self._plan.conditions}
        self._numbers = count(int(fresh_id("c", [*self._plan.events, *self._plan.conditions])[1:]))
        self._insertions: dict[str | None, list[Event]] = defaultdict(list)
        # The index of the last update that touched each condition or event.
        self._by_condition: dict[str, int] = {}
        self._by_cause: dict[str, int] = {}
        self._by_consumer: dict[str, int] = {}

    def apply_update(self, index: int, update: Update) -> None:
        cause_id = update.cause.id if update.cause else None
        if update.cause and update.cause.id not in self._event_ids:
            self._event_ids.add(update.cause.id)
            event = update.cause.model_copy(
                update={"involves": self._entities.add_mentions(update.cause.text)}
            )
            self._insertions[update.before].append(event)
        key = cause_id, update.given, name_key(update.state.text)
        condition = self._by_source.get(key) or self._add_condition(update)
        self._by_source[key] = condition
        previous = self._by_id.get(update.state.id)
        consumers = [update.consumer] if update.consumer else []
        if previous and previous is not condition:
            consumers, previous.enables = [*previous.enables, *consumers], []
            self._plan.conditions.remove(previous)
        condition.enables = list(dict.fromkeys([*condition.enables, *consumers]))
        self._by_condition[condition.id] = index
        self._by_consumer |= dict.fromkeys(consumers, index)
        if cause_id:
            self._by_cause[cause_id] = index

    def build_plan(self) -> Plan:
        self._plan.events = [e for old in self._plan.events for e in (*self._insertions[old.id], old)]
        return self._plan

    def find_culprit(self, fault: Fault) -> int | None:
        """Returns the index of the update that most likely caused `fault`."""
        for indexes, keys in (
            (self._by_condition, fault.key.split(":")),
            (self._by_cause, fault.events),
            (self._by_consumer, fault.events),
        ):
            if found := [indexes[key] for key in keys if key in indexes]:
                return max(found)
        return None

    def _add_condition(self, update: Update) -> Condition:
        links = {"established_by": update.cause.id if update.cause else None, "given": update.given}
        if condition := self._by_id.pop(update.state.id, None):
            self._by_source.pop((condition.established_by, condition.given, name_key(condition.text)), None)
            condition.established_by, condition.given = (
                update.cause.id if update.cause else None,
                update.given,
            )
            return condition
        condition = update.state.model_copy(
            update={"id": f"c{next(self._numbers)}", "enables": [], "ended_by": [], **links}
        )
        self._entities.add_object(condition)
        self._plan.conditions.append(condition)
        return condition

"""Finding plot holes, with no model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from backstory.plan.claims import Claim
from backstory.plan.faults import Fault, fault, named, quoted
from backstory.plan.links import causes_of, reach
from backstory.plan.model import Condition, Entity, Event, Plan
from backstory.plan.timeline import Timeline


@dataclass(frozen=True)
class Unchecked:
    kind: Literal["open_events", "unverified_effects", "no_conditions", "text_only", "text_only_facts"]
    events: list[str]
    conditions: list[str]
    message: str


@dataclass(frozen=True)
class Report:
    faults: list[Fault]
    intended: list[Fault]  # those that the writer means
    unchecked: list[Unchecked]

    def document(self) -> dict[str, Any]:
        def entry(found: Fault) -> dict[str, Any]:
            return {"kind": found.kind, "events": found.events, "message": found.message, "key": found.key}

        return {
            "faults": [entry(found) for found in self.faults],
            "intended": [entry(found) for found in self.intended],
            "unchecked": [asdict(gap) for gap in self.unchecked],
        }


def check(plan: Plan, facts: Sequence[Condition] = (), entities: Iterable[Entity] = ()) -> Report:
    """Judges the events in the order in which they stand. `facts` hold when the plan opens."""
    events = {event.id: event for event in plan.events}
    found = [*_holes(plan, events), *Timeline(plan, facts, entities).faults, *_dead_ends(plan)]
    position = {event: number for number, event in enumerate(events)}
    found.sort(key=lambda one: max((position[event] for event in one.events), default=-1))
    meant = set(plan.intended)
    return Report(
        faults=[one for one in found if one.key not in meant],
        intended=[one for one in found if one.key in meant],
        unchecked=list(_unchecked(plan, facts)),
    )


def _holes(plan: Plan, events: dict[str, Event]) -> Iterator[Fault]:
    for condition in plan.conditions:
        users = [events[event] for event in condition.enables]
        if condition.given and condition.citation and condition.citation.stale:
            message = (
                f"{quoted(condition)} rests on a sentence that the manuscript no longer has: "
                f"“{condition.citation.quote}”"
            )
            yield fault("unestablished", condition.id, [*condition.enables], message)
        if condition.given or condition.established_by or (users and all(user.open for user in users)):
            continue
        need = f"{named(users[0])} needs" if users else "The plan has the condition"
        if condition.relation == "knows" and not condition.negated:
            knower = condition.subject or "anyone"
            message = f"{need} {quoted(condition)}, but in no event does {knower} learn that."
            yield fault("never_learned", condition.id, [*condition.enables], message)
        else:
            message = f"{need} {quoted(condition)}, but no event brings that about, and it is not a given."
            yield fault("unestablished", condition.id, [*condition.enables], message)


def _dead_ends(plan: Plan) -> Iterator[Fault]:
    leading = reach(causes_of(plan), [plan.ending.id])
    for event in plan.events:
        if event.id not in leading:
            message = f"{named(event)} leads nowhere: the ending does not depend on it."
            yield fault("leads_nowhere", event.id, [event.id], message)


def _unchecked(plan: Plan, facts: Sequence[Condition]) -> Iterator[Unchecked]:
    enabled = {event for condition in plan.conditions for event in condition.enables}
    if opened := [event.id for event in plan.events if event.open]:
        message = f"Open, so not all that they need has been worked out or given a cause: {_some(opened)}."
        yield Unchecked("open_events", opened, [], message)
    if changed := [event.id for event in plan.events if event.effects_unverified]:
        causes = set(changed)
        conditions = [c.id for c in plan.conditions if c.established_by in causes]
        message = (
            f"Changed, so their effects are unverified until `backstory analyze` runs: {_some(changed)}."
        )
        yield Unchecked("unverified_effects", changed, conditions, message)
    if bare := [event.id for event in plan.events if not event.open and event.id not in enabled]:
        yield Unchecked("no_conditions", bare, [], f"Events with no conditions to check: {_some(bare)}.")
    if text := [condition.id for condition in plan.conditions if Claim.of(condition) is None]:
        message = f"Conditions that are only text, so checked for order but not for meaning: {_some(text)}."
        yield Unchecked("text_only", [], text, message)
    if loose := [quoted(fact) for fact in facts if Claim.of(fact) is None]:
        yield Unchecked("text_only_facts", [], [], f"Earlier facts that are only text: {_some(loose, 3)}.")


def _some(names: list[str], most: int = 15) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")

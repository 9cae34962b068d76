"""Cutting and joining a plan's graph, in place."""

import re
from typing import Any

from backstory.errors import InputError, NotFoundError
from backstory.plan.claims import name_key
from backstory.plan.faults import arrowed, named
from backstory.plan.graph_ops import detach_conditions, remove_events
from backstory.plan.links import causes_of, chain_between, reach
from backstory.plan.model import Condition, Event, Plan, fresh_id
from backstory.worlds.facts import KIND_OF, structure_of


def find_condition(plan: Plan, reference: str) -> Condition:
    for condition in plan.conditions:
        if condition.id == reference:
            return condition
    raise NotFoundError(f'The plan has no condition "{reference[:60]}". `backstory why` shows their ids.')


def unused_id(prefix: str, plan: Plan) -> str:
    return fresh_id(prefix, [*plan.events, *plan.conditions])


def join(plan: Plan, cause: Event, effect: Event, through: str | None) -> None:
    """Links two events through a condition: the id of one that the plan has, or a new one's text."""
    condition = next((c for c in plan.conditions if c.id == through), None)
    if condition is None:
        if through and re.fullmatch(r"c\d+", through):
            find_condition(plan, through)  # a mistyped id is no condition's text
        if through is None and (cause.id, effect.id) in plan.links():
            raise InputError(f"{cause.id} already leads to {effect.id}. To add a condition, give its text.")
        fields = {"id": unused_id("c", plan), "kind": "how", "text": through or cause.text}
        condition = Condition.model_validate(fields | (_structure(plan, through) if through else {}))
        plan.conditions.append(condition)
        cause.effects_unverified |= through is None  # `analyze` replaces the event's text with a state
    users = list(dict.fromkeys([*condition.enables, effect.id]))
    for user in users:
        _refuse_cycle(plan, cause, user)
    condition.established_by, condition.given, condition.enables = cause.id, False, users


def prune(plan: Plan, event: Event) -> set[str]:
    """Opens an event, and removes the causes that serve it alone. Returns their ids.

    What is pinned, what the writer worded and what the writer's scenes tell all stay, with their causes.
    """
    causes = causes_of(plan)
    branch = reach(causes, [event.id]).keys() - {event.id}
    told = {told for scene in plan.scenes if scene.author == "writer" for told in scene.events}
    staying = [
        e.id for e in plan.events if e.id not in branch or e.pinned or e.author == "writer" or e.id in told
    ]
    gone = branch - reach(causes | {event.id: []}, staying).keys()
    lost = [c for c in plan.conditions if not c.given and (not c.established_by or c.established_by in gone)]
    detach_conditions(plan, lost, {event.id})
    remove_events(plan, gone)
    event.open = True
    return gone


def _structure(plan: Plan, text: str) -> dict[str, Any]:
    """So that `check` can compute with a plain sentence such as "Ana has the key"."""
    kinds = {name_key(name): e.kind for e in plan.entities for name in (e.name, *e.aliases)}
    structure = structure_of(text, kinds)
    return structure | {"kind": KIND_OF[structure.get("relation")]}


def _refuse_cycle(plan: Plan, cause: Event, effect: str) -> None:
    if cause.id == effect:
        raise InputError(f"{named(cause)} can't cause itself: that is a cycle. Choose two events.")
    if chain := chain_between(plan, effect, cause.id):
        raise InputError(
            f"That would close a cycle: {effect} already leads to {named(cause)}, by {arrowed(chain)}, "
            "so it can't also follow from it. Unlink one of those steps first."
        )
    if cause is plan.ending:
        raise InputError(
            f"{named(cause)} is the ending, so nothing follows it. Use `plan --after` for a sequel."
        )

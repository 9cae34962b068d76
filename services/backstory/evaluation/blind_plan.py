"""A plan as a reviewer sees it: numbered events and preconditions, and nothing that identifies a planner."""

from collections import defaultdict
from typing import NamedTuple

from pydantic import BaseModel

from backstory.plan.model import Plan


class Link(NamedTuple):
    effect: int
    cause: int
    condition: str


class UncausedCondition(NamedTuple):
    events: list[int]  # the events that need it
    text: str


class BlindPlan(BaseModel):
    """Events, links and givens are each numbered from 1, in list order."""

    premise: str
    events: list[str]
    links: list[Link]
    givens: list[UncausedCondition]
    unestablished: list[UncausedCondition]


def anonymize_plan(plan: Plan) -> BlindPlan:
    """Conditions are sorted and lose their final period, since both could identify the planner."""
    numbers = {event.id: number for number, event in enumerate(plan.events, 1)}
    links: list[Link] = []
    givens: list[UncausedCondition] = []
    unestablished: list[UncausedCondition] = []
    for condition in plan.conditions:
        text = _collapse_whitespace(condition.text).removesuffix(".")
        effects = sorted({numbers[event] for event in condition.enables})
        if condition.established_by:
            links += [Link(effect, numbers[condition.established_by], text) for effect in effects]
        elif effects:
            (givens if condition.given else unestablished).append(UncausedCondition(effects, text))
    return BlindPlan(
        premise=_collapse_whitespace(plan.premise),
        events=[_collapse_whitespace(event.text) for event in plan.events],
        links=sorted(set(links)),
        givens=sorted(givens),
        unestablished=sorted(unestablished),
    )


def format_plan(plan: BlindPlan) -> str:
    preconditions: dict[int, list[str]] = defaultdict(list)
    for number, link in enumerate(plan.links, 1):
        preconditions[link.effect].append(f"{link.condition} [link {number}, from event {link.cause}]")
    sources = [(given, f"given {number}") for number, given in enumerate(plan.givens, 1)]
    sources += [(condition, "not yet established") for condition in plan.unestablished]
    for condition, source in sources:
        for event in condition.events:
            preconditions[event].append(f"{condition.text} [{source}]")
    lines = [f"Premise: {plan.premise}"] if plan.premise else []
    for number, text in enumerate(plan.events, 1):
        lines.append(f"Event {number}{' (the ending)' if number == len(plan.events) else ''}: {text}")
        lines += [f"  needs: {precondition}" for precondition in preconditions[number]]
    return "\n".join(lines)


def format_link(plan: BlindPlan, link: Link) -> str:
    return f"{plan.events[link.cause - 1]} → {link.condition} → {plan.events[link.effect - 1]}"


def _collapse_whitespace(text: str) -> str:
    return " ".join(text.split())

"""What the event analyzer returns. Nothing in it has been verified yet."""

from dataclasses import dataclass

from backstory.plan.model import Condition, Event


@dataclass(frozen=True)
class Precondition:
    state: Condition
    sources: list[Event | Condition]  # the events and facts that may make it true, likeliest first


@dataclass(frozen=True)
class EventAnalysis:
    event: Event
    actor: str | None
    preconditions: list[Precondition]
    effects: list[Condition]

"""A Story Plan Graph: cause → condition → effect, with the ending as the only sink."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Kind = Literal["item", "item_state", "location", "reason", "how", "interaction"]
Relation = Literal["has", "at", "knows", "wants", "alive", "is"]
EntityKind = Literal["character", "place", "item"]
Author = Literal["model", "writer"]
Status = Literal["queued", "running", "paused", "done", "failed", "cancelled"]

DEFAULT_EVENTS = 16
DEFAULT_K = 10


class Part(BaseModel):
    # Fields that other tools add to a plan file survive import and export.
    model_config = ConfigDict(extra="allow")


class Event(Part):
    id: str
    text: str
    open: bool = False  # its preconditions were never inferred, or one of them has no cause yet
    effects_unverified: bool = False  # the writer changed it, and no model has read it since
    actor: str | None = None  # the entity who acts, so must be alive
    involves: list[str] = []  # names of entities
    verbs: list[str] | None = None  # lemmas; None until tagged
    author: Author = "model"
    pinned: bool = False  # regrowing leaves it alone
    keep: bool | None = None  # forced into or out of the skeleton


class Citation(Part):
    """The manuscript sentence that makes a given true."""

    block: int
    quote: str
    stale: bool = False  # a revision removed the sentence


class Condition(Part):
    id: str
    kind: Kind
    text: str
    established_by: str | None = None
    given: bool = False
    enables: list[str] = []  # empty for an effect that no later event needs, such as a death
    ended_by: list[str] = []
    subject: str | None = None
    relation: Relation | None = None
    object: str | None = None
    negated: bool = False
    citation: Citation | None = None

    @property
    def is_unmet(self) -> bool:
        return not (self.given or self.established_by)


class Entity(Part):
    name: str
    kind: EntityKind
    aliases: list[str] = []
    description: str = ""


class Scene(Part):
    id: str
    events: list[str]
    text: str
    author: Author = "model"
    stale: bool = False  # its events changed after it was written


class Rejection(BaseModel):
    """A proposal that was not added to the plan."""

    event: str | None = None  # the text of a rejected event, or of the event that a rejected state is about
    state: str | None = None
    reason: str

    def __str__(self) -> str:
        parts = [f"“{text}”" for text in (self.event, self.state) if text]
        return f"{' / '.join(parts)}: {self.reason}"


class PlannerCheckpoint(BaseModel):
    """The planner's state apart from the plan. It is saved with each step, so that any process can resume."""

    job: str
    step_index: int = 0
    context_tokens: int | None = None  # fixed for the job, so that a resumed step makes the same requests
    landmarks: list[str] = []  # ids of sketched events, which are removed unless something needs them
    unconnected: list[str] = []  # ids of events whose effects have not been offered to later events
    analysis_counts: dict[str, int] = {}  # by event id
    rejected_events: list[Rejection] = []  # each with the precondition that it was to meet
    attempts_start: int = 0  # the index in `rejected_events` from which attempts count, since a resume
    assumptions: list[str] = []  # ids of the givens that this job inferred, which may still get a cause
    no_progress_count: int = 0


class Plan(Part):
    format: int = 1
    id: str | None = None  # None for a plan that is only a file
    world: str | None = None
    status: Status = "done"
    revision: int = 0
    language: str = "en"
    premise: str = ""
    conflict: str = ""  # what really happened, which keeps the branches to one story
    follows: str | None = None  # the plan that this is a sequel to
    manuscript: str | None = None  # the manuscript that this bridges to its ending
    events: list[Event]  # in fabula order
    conditions: list[Condition] = []
    entities: list[Entity] = []
    scenes: list[Scene] = []  # in the order of telling
    intended: list[str] = []  # keys of the faults that the writer means
    k: int = DEFAULT_K
    skeleton: list[str] = []  # event ids, as last selected
    growth: PlannerCheckpoint | None = Field(None, exclude=True)

    @property
    def ending(self) -> Event:
        return self.events[-1]

    def links(self) -> list[tuple[str, str]]:
        """Each (cause, effect) pair of event ids, once."""
        pairs = ((c.established_by, e) for c in self.conditions if c.established_by for e in c.enables)
        return list(dict.fromkeys(pairs))


def fresh_id(prefix: str, parts: Iterable[Event | Condition | Scene]) -> str:
    """The id after the highest numbered one, such as e14."""
    numbers = (part.id.removeprefix(prefix) for part in parts)
    return f"{prefix}{max((int(n) for n in numbers if n.isdecimal()), default=0) + 1}"

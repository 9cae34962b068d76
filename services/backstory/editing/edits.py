"""The changes that a writer can make. Each alters a plan in place and says what it did."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from backstory import limits
from backstory.editing.event_text import read_event, reword_event
from backstory.editing.surgery import find_condition, join, unused_id
from backstory.errors import InputError, NotFoundError
from backstory.plan.faults import named
from backstory.plan.graph_ops import detach_conditions, remove_events
from backstory.plan.model import Event, Plan
from backstory.plan.order import sequence
from backstory.plan.why import find_event
from backstory.settings import Settings

Sentence = Annotated[str, Field(min_length=1, max_length=limits.SENTENCE_CHARS)]


class Change(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class Reword(Change):
    op: Literal["reword"] = "reword"
    event: str
    text: Sentence

    def apply(self, plan: Plan, settings: Settings) -> str:
        event = find_event(plan, self.event)
        reword_event(settings, plan, event, self.text)
        return f"Reword {event.id}"


class Add(Change):
    op: Literal["add"] = "add"
    text: Sentence
    before: str | None = None  # the event that it leads to; by default the ending
    after: str | None = None  # the event that leads to it
    condition: Sentence | None = None  # what it brings about: an id, or a new condition's text

    def apply(self, plan: Plan, settings: Settings) -> str:
        if len(plan.events) >= limits.PLAN_EVENTS:
            raise InputError(f"A plan can have at most {limits.PLAN_EVENTS:,} events. Start a sequel.")
        effect = find_event(plan, self.before) if self.before else plan.ending
        cause = find_event(plan, self.after) if self.after else None
        event = Event(id=unused_id("e", plan), text=self.text, author="writer", open=cause is None)
        place = plan.events.index(cause) + 1 if cause and not self.before else plan.events.index(effect)
        plan.events.insert(min(place, len(plan.events) - 1), event)
        join(plan, event, effect, self.condition)
        read_event(settings, plan, event)
        if cause:
            join(plan, cause, event, None)
        sequence(plan, keep=True)
        return f"Add {event.id}"


class Remove(Change):
    op: Literal["remove"] = "remove"
    event: str

    def apply(self, plan: Plan, settings: Settings) -> str:
        event = find_event(plan, self.event)
        if event is plan.ending:
            raise InputError(f"{event.id} is the ending, which a plan can't do without. Reword it instead.")
        remove_events(plan, {event.id})
        return f"Remove {event.id}"


class Link(Change):
    op: Literal["link"] = "link"
    cause: str
    effect: str
    condition: Sentence | None = None

    def apply(self, plan: Plan, settings: Settings) -> str:
        cause, effect = find_event(plan, self.cause), find_event(plan, self.effect)
        join(plan, cause, effect, self.condition)
        sequence(plan, keep=True)
        return f"Link {cause.id} to {effect.id}"


class Unlink(Change):
    op: Literal["unlink"] = "unlink"
    cause: str
    effect: str

    def apply(self, plan: Plan, settings: Settings) -> str:
        cause, effect = find_event(plan, self.cause).id, find_event(plan, self.effect).id
        between = [c for c in plan.conditions if c.established_by == cause and effect in c.enables]
        if not between:
            raise InputError(f"{cause} is no direct cause of {effect}. `backstory why` shows which are.")
        detach_conditions(plan, between, {effect})
        return f"Unlink {cause} from {effect}"


class Move(Change):
    op: Literal["move"] = "move"
    event: str
    before: str

    def apply(self, plan: Plan, settings: Settings) -> str:
        event, later = find_event(plan, self.event), find_event(plan, self.before)
        if event is plan.ending or event is later:
            raise InputError("The ending stays last, and no event goes before itself. Choose another event.")
        plan.events.remove(event)
        plan.events.insert(plan.events.index(later), event)
        position = {each.id: number for number, each in enumerate(plan.events)}
        for cause, effect in plan.links():
            if event.id in (cause, effect) and position[cause] > position[effect]:
                raise InputError(
                    f"{named(plan.events[position[cause]])} causes {effect}, so it must come first. "
                    "Unlink them, or choose another place."
                )
        return f"Move {event.id} before {later.id}"


class Pin(Change):
    op: Literal["pin"] = "pin"
    event: str
    pinned: bool = True

    def apply(self, plan: Plan, settings: Settings) -> str:
        event = find_event(plan, self.event)
        event.pinned = self.pinned
        return f"{'Pin' if self.pinned else 'Unpin'} {event.id}"


class Keep(Change):
    op: Literal["keep"] = "keep"
    event: str
    keep: bool | None = True  # None leaves it to the scores

    def apply(self, plan: Plan, settings: Settings) -> str:
        event = find_event(plan, self.event)
        if event is plan.ending and self.keep is False:
            raise InputError(
                f"{event.id} is the ending, which is always in the skeleton. Choose another event."
            )
        event.keep = self.keep
        wording = {True: "Keep {} in", False: "Keep {} out of", None: "Let the scores decide if {} is in"}
        return f"{wording[self.keep].format(event.id)} the skeleton"


class Give(Change):
    op: Literal["give"] = "give"
    condition: str

    def apply(self, plan: Plan, settings: Settings) -> str:
        condition = find_condition(plan, self.condition)
        condition.given, condition.established_by, condition.citation = True, None, None
        return f"Make {condition.id} a given"


class Intend(Change):
    op: Literal["intend"] = "intend"
    key: str  # a fault's
    intended: bool = True

    def apply(self, plan: Plan, settings: Settings) -> str:
        plan.intended = [key for key in plan.intended if key != self.key] + [self.key] * self.intended
        return f"Mark {self.key} as {'intended' if self.intended else 'a plot hole'}"


class RewriteScene(Change):
    op: Literal["scene"] = "scene"
    scene: str
    text: Annotated[str, Field(min_length=1, max_length=limits.REQUEST_BYTES)]

    def apply(self, plan: Plan, settings: Settings) -> str:
        for scene in plan.scenes:
            if scene.id == self.scene:
                scene.text, scene.author, scene.stale = self.text, "writer", False
                return f"Rewrite scene {scene.id}"
        raise NotFoundError(
            f'The draft has no scene "{self.scene[:60]}". `backstory show --json` lists them.'
        )


Edit = Annotated[
    Reword | Add | Remove | Link | Unlink | Move | Pin | Keep | Give | Intend | RewriteScene,
    Field(discriminator="op"),
]


def parse_edit(fields: dict[str, Any]) -> Edit:
    try:
        edit: Edit = TypeAdapter(Edit).validate_python(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        place = problem["loc"][-1] if problem["loc"] else "op"
        raise InputError(f"The edit's {place} can't be used: {problem['msg']}. Correct it.") from error
    return edit

"""From a writer's request to a stored plan that holds only its ending, and the job that will grow it."""

from pydantic import BaseModel

from backstory import limits
from backstory.analysis.entities import split_words
from backstory.errors import InputError
from backstory.jobs.model import Job
from backstory.jobs.running import check_ready, submit
from backstory.language.detect import language_of
from backstory.plan.model import DEFAULT_EVENTS, DEFAULT_K, Event, Plan
from backstory.store.keys import world_key
from backstory.store.plans import create_plan, lineage_of
from backstory.studio import Studio
from backstory.text import one_line


class PlanRequest(BaseModel):
    ending: str
    world: str | None = None
    events: int = DEFAULT_EVENTS
    k: int = DEFAULT_K
    premise: str = ""
    include: list[str] = []
    after: str | None = None
    manuscript: str | None = None


def seed_plan(request: PlanRequest) -> Plan:
    """The plan as it starts. Needs no service, so a bad request is refused before anything is stored."""
    ending = sentence("The ending", request.ending)
    included = {split_words(text): sentence("An included event", text) for text in request.include}
    included.pop(split_words(ending), None)
    if len(included) > limits.INCLUDED_EVENTS:
        raise InputError(
            f"At most {limits.INCLUDED_EVENTS} events can be included. Import more as an outline."
        )
    if not len(included) < request.events <= limits.GROWN_EVENTS:
        raise InputError(f"The number of events must be from {len(included) + 1} to {limits.GROWN_EVENTS:,}.")
    if request.k < 1:
        raise InputError("k must be at least 1, since the ending is always kept.")
    if len(request.premise) > limits.PREMISE_CHARS:
        raise InputError(f"The premise is over {limits.PREMISE_CHARS:,} characters. Put the rest in a world.")
    events = [
        Event(id=f"e{number}", text=text, open=True, author="writer", pinned=number > 1)
        for number, text in enumerate([ending, *included.values()], 1)
    ]
    return Plan(
        status="queued",
        events=[*events[1:], events[0]],
        k=request.k,
        language=language_of(ending),
        premise=one_line(request.premise),
        follows=request.after,
        manuscript=request.manuscript,
    )


def world_for(studio: Studio, request: PlanRequest) -> str | None:
    """A sequel is in the world of the plan before it."""
    world = request.world
    if request.after:
        earlier = lineage_of(studio.store, request.after)[-1]
        if world and world_key(world) != world_key(earlier["world"]):
            raise InputError(f"Plan {request.after} is in the world {earlier['world']}. Leave out the world.")
        world = earlier["world"]
    return world


def submit_plan(
    studio: Studio,
    request: PlanRequest,
    *,
    seed: int | None = None,
    max_tokens: int | None = None,
    queue: bool = False,
) -> Job:
    plan = seed_plan(request)
    check_ready(studio, seed, max_tokens, queue)
    plan = create_plan(studio.store, plan, world_for(studio, request))
    params = {"events": request.events}
    return submit(studio, "plan", params, plan=plan.id, seed=seed, max_tokens=max_tokens, queue=queue)


def sentence(what: str, text: str) -> str:
    text = one_line(text)
    if not any(character.isalnum() for character in text):
        raise InputError(f"{what} has no words. Give one sentence that says what happens.")
    if len(text) > limits.SENTENCE_CHARS:
        raise InputError(
            f"{what} has {len(text):,} characters, and the limit is {limits.SENTENCE_CHARS:,}. "
            "Give one sentence."
        )
    return text

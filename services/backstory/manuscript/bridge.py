"""A bridge: a plan grown back from an ending until it rests on what the manuscript has established."""

from collections import Counter
from functools import cache
from typing import Any

from backstory.jobs.model import Job
from backstory.jobs.run import Run
from backstory.jobs.running import check_ready, submit
from backstory.manuscript.evidence import Evidence, Names, Quote
from backstory.manuscript.library import cast_of
from backstory.manuscript.voice import last_lines
from backstory.plan.model import Citation, Condition, Entity
from backstory.planning.job import grow
from backstory.planning.start import PlanRequest, seed_plan
from backstory.store.manuscript_records import Block, Manuscript
from backstory.store.manuscripts import load_blocks, load_manuscript
from backstory.store.plans import create_plan, load_plan
from backstory.studio import Studio
from backstory.worlds.setting import relevant, setting_of

RECENT_BLOCKS = 15  # whoever is named in these is still in the story
CAST = 6
STOP_CHARS = 300
QUOTES = 2  # for one event or precondition
LAST_QUOTES = 1  # from where the book stops
WORLD_FACT_CHARS = 300
HINT = "Every event is new, and comes after the book's last lines. Never retell what is already true."


def submit_bridge(
    studio: Studio,
    request: PlanRequest,
    *,
    seed: int | None = None,
    max_tokens: int | None = None,
    queue: bool = False,
) -> Job:
    plan = seed_plan(request)
    check_ready(studio, seed, max_tokens, queue)
    store = studio.store
    manuscript = load_manuscript(store, request.manuscript or "")
    recent = load_blocks(store, manuscript.id, manuscript.block_count - RECENT_BLOCKS)
    plan.entities = _cast(manuscript, cast_of(store, manuscript), recent, plan.ending.text)
    stop = last_lines([sentence for block in recent for sentence in block.sentences], STOP_CHARS)
    plan.premise = f"{plan.premise} The book so far stops at these lines: {stop}".strip()
    plan = create_plan(store, plan, manuscript.world)
    params = {"events": request.events, "manuscript": manuscript.id, "hint": HINT}
    return submit(studio, "bridge", params, plan=plan.id, seed=seed, max_tokens=max_tokens, queue=queue)


def bridge(run: Run) -> dict[str, Any]:
    store = run.studio.store

    @cache  # a worker re-enters this job for each reply, and most of those recall nothing
    def evidence() -> Evidence:
        manuscript = load_manuscript(store, run.job.params["manuscript"])
        blocks = load_blocks(store, manuscript.id)
        return Evidence(run.studio.settings, manuscript, blocks, cast_of(store, manuscript))

    @cache
    def retrieve_facts(text: str) -> list[Condition]:
        quotes = [
            *evidence().bearing_on(text, QUOTES),
            *evidence().bearing_on(text, LAST_QUOTES, lately=True),
        ]
        facts = relevant(setting, text, WORLD_FACT_CHARS).facts
        return [*map(_cite_quote, dict.fromkeys(quotes)), *facts]

    setting = setting_of(store, load_plan(store, run.job.plan or ""))
    return grow(run, retrieve_facts)


def _cite_quote(quote: Quote) -> Condition:
    citation = Citation(block=quote.block, quote=quote.text)
    return Condition(id="", kind="reason", text=quote.text, given=True, citation=citation)


def _cast(manuscript: Manuscript, entities: list[Entity], recent: list[Block], ending: str) -> list[Entity]:
    """Whom the ending names, the narrator, and then whoever the last pages name most."""
    names = Names(entities)
    lately = Counter(
        name for block in recent for sentence in block.sentences for name in names.found_in(sentence)
    )
    first = names.found_in(f"{ending} {manuscript.voice.narrator or ''}")
    characters = [entity for entity in entities if entity.kind == "character"]
    characters.sort(key=lambda entity: (entity.name not in first, -lately[entity.name]))
    cast = [entity.model_copy() for entity in characters[:CAST]]
    for entity in cast:
        if entity.name in names.found_in(manuscript.voice.narrator or ""):
            entity.description = entity.description or 'the "I" of the book'
    return cast

"""Updating what a plan records about an event from the writer's text, with the parser and no model."""

from backstory.analysis.entities import PlanEntityIndex
from backstory.analysis.event_parser import find_actor, find_deceased
from backstory.analysis.state_parser import build_death
from backstory.editing.surgery import unused_id
from backstory.plan.claims import Claim
from backstory.plan.model import Condition, Event, Plan
from backstory.settings import Settings


def reword_event(settings: Settings, plan: Plan, event: Event, text: str) -> None:
    old_text, event.text, event.author = event.text, text, "writer"
    if text == old_text:
        return
    old_deaths, new_deaths = ({*map(Claim.of, _parse_deaths(settings, plan, t))} for t in (old_text, text))
    for condition in [c for c in plan.conditions if c.established_by == event.id]:
        if condition.text == old_text:
            condition.text = text
        elif Claim.of(condition) in old_deaths - new_deaths:
            condition.established_by = None  # a plot hole, if a later event needs that death
            if not condition.enables:
                plan.conditions.remove(condition)
    old_names = {entity.name for entity in PlanEntityIndex(plan).find_mentions(old_text)}
    event.involves = [name for name in event.involves if name not in old_names]
    event.verbs = None
    read_event(settings, plan, event)


def read_event(settings: Settings, plan: Plan, event: Event) -> None:
    """Records the event's actor, the entities that it names and any death. Other effects need `analyze`."""
    entities = PlanEntityIndex(plan)
    event.effects_unverified = True
    event.actor = find_actor(settings, event.text, entities) if plan.language == "en" else None
    event.involves = list(dict.fromkeys([*event.involves, *entities.add_mentions(event.text)]))
    effects = {Claim.of(condition) for condition in plan.conditions if condition.established_by == event.id}
    for death in _parse_deaths(settings, plan, event.text):
        if Claim.of(death) not in effects:
            death.id, death.established_by = unused_id("c", plan), event.id
            plan.conditions.append(death)


def _parse_deaths(settings: Settings, plan: Plan, text: str) -> list[Condition]:
    names = find_deceased(settings, text, PlanEntityIndex(plan)) if plan.language == "en" else []
    return [build_death(name) for name in names]

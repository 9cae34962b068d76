"""What is stored, as every front reports it."""

from datetime import datetime
from typing import Any

from backstory.plan.model import Condition
from backstory.store.connection import Store
from backstory.store.plans import list_plans, load_plans
from backstory.store.worlds import list_manuscripts, load_world, works_of
from backstory.worlds.setting import setting_after

FACT_FIELDS = {"id", "text", "kind", "subject", "relation", "object", "negated"}


def catalogue(
    store: Store, world: str | None = None, limit: int = 50, offset: int = 0
) -> list[dict[str, Any]]:
    """A page of plans and manuscripts, newest first. Each has a `kind` that says which it is."""
    if world is not None:
        works_of(store, world)  # a mistyped name is an error, not an empty list
    works = [{"kind": "plan"} | plan for plan in list_plans(store, world, offset + limit)]
    works += [{"kind": "manuscript"} | book for book in list_manuscripts(store, world, offset + limit)]
    return sorted(works, key=_created, reverse=True)[offset : offset + limit]


def world_report(store: Store, name: str) -> dict[str, Any]:
    world = load_world(store, name)
    plans, manuscripts = works_of(store, name)
    canon = load_plans(store, world.canon)
    setting = setting_after(world, canon)
    lasting = {entity.name for entity in setting.entities}
    entities: dict[str, list[dict[str, Any]]] = {"characters": [], "places": [], "items": []}
    for entity in world.entities:
        entities[f"{entity.kind}s"].append(entity.model_dump() | {"trial": entity.name not in lasting})
    return {
        "name": world.name,
        "description": world.description,
        **entities,
        "facts": _facts(world.facts),
        "canon": [{"id": plan.id, "ending": plan.ending.text} for plan in canon],
        "state": _facts(setting.facts),
        "plans": plans,
        "manuscripts": manuscripts,
    }


def _created(work: dict[str, Any]) -> datetime:
    """As text, "12:00:05Z" would sort after "12:00:05.3Z". A server may add its zone's name in brackets."""
    return datetime.fromisoformat(work["created"].partition("[")[0])


def _facts(facts: list[Condition]) -> list[dict[str, Any]]:
    return [fact.model_dump(include=FACT_FIELDS) for fact in facts]

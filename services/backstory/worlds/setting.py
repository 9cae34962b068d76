"""What holds when a plan opens: its world's facts, changed by canon and by the plans that it follows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from backstory.plan.aftermath import state_after
from backstory.plan.claims import Claim, Names, entity_key, name_key, names_of
from backstory.plan.model import Condition, Entity, Event, Plan
from backstory.plan.world import World
from backstory.store.connection import Store
from backstory.store.plans import lineage_of, load_plans
from backstory.store.worlds import load_world
from backstory.text import LETTERS, shortened
from backstory.worlds.facts import structure_of

DESCRIPTION_CHARS = 200  # of one entity in a prompt, so that a long biography can't crowd out the rest
PAST_EVENTS = 100
COMMON_WORDS = {
    "a",
    "an",
    "the",
    "of",
    "to",
    "in",
    "at",
    "and",
    "is",
    "was",
    "has",
    "her",
    "his",
    "with",
    "s",
}


@dataclass(frozen=True)
class Setting:
    entities: list[Entity] = field(default_factory=list)  # the dead and the destroyed among them
    facts: list[Condition] = field(default_factory=list)  # givens, oldest first
    description: str = ""
    past: list[Event] = field(default_factory=list)  # the latest events of the plans before it

    def gone(self) -> set[str]:
        """The name keys, aliases included, of whoever is dead and whatever is destroyed."""
        names = names_of(self.entities)
        keys = _endings(self.facts, names).keys()
        return keys | {alias for alias, key in names.items() if key in keys}


def setting_of(store: Store, plan: Plan) -> Setting:
    if plan.world is None:
        return Setting()
    world = load_world(store, plan.world, trials=False)
    past = world.canon[: world.canon.index(plan.id)] if plan.id in world.canon else world.canon
    if plan.follows:
        past = list(dict.fromkeys([*past, *(earlier["id"] for earlier in lineage_of(store, plan.follows))]))
    return setting_after(world, load_plans(store, past) if past else [])


def setting_after(world: World, plans: Sequence[Plan]) -> Setting:
    """The world once these plans have happened, in this order."""
    declared = [entity.as_entity() for entity in world.entities if entity.declared]
    entities = _one_each([*declared, *(entity for plan in plans for entity in plan.entities)])
    facts = world.facts
    for plan in plans:
        conditions = [_carried(condition, plan) for condition in plan.conditions]
        facts = state_after(plan.model_copy(update={"conditions": conditions}), facts, entities)
    # What someone had, knew and wanted would invite a sequel to use them after their death.
    names = names_of(entities)
    endings = _endings(facts, names)
    died = endings.keys() - _endings(world.facts, names).keys()
    facts = [f for f in facts if all(f is endings[key] for key in _subjects(f, names) & died)]
    past = [event for plan in plans for event in plan.events][-PAST_EVENTS:]
    return Setting(entities, facts, world.description, past)


def _subjects(fact: Condition, names: Names) -> set[str]:
    """Whom a fact may be about. One that is only text is taken to be about its first words."""
    words = fact.text.split()
    phrases = [fact.subject] if fact.subject else [" ".join(words[:count]) for count in (1, 2, 3)]
    return {entity_key(phrase, names) for phrase in phrases}


def _carried(condition: Condition, plan: Plan) -> Condition:
    """Its id says where it came from. A death that a plan file gives only in words still counts."""
    carried = condition.model_copy(update={"id": f"{plan.id}:{condition.id}"})
    if condition.relation is None:
        read = carried.model_copy(update=structure_of(condition.text, {}))
        if _endings([read], {}):
            return read
    return carried


def _endings(facts: Iterable[Condition], names: Names) -> dict[str, Condition]:
    """The facts that say that someone is dead or something destroyed, by that one's key."""
    return {claim.subject: fact for fact in facts if (claim := Claim.of(fact, names)) and claim.final}


def relevant(setting: Setting, text: str, budget_chars: int) -> Setting:
    """What bears most on `text` and fits the budget, most relevant first.

    First comes what the text names, then what facts tie to that, then the rest. An entity that is dead or
    destroyed comes with the fact that says so, or not at all.
    """
    words, names = _words(text), names_of(setting.entities)
    endings = _endings(setting.facts, names)

    def named(entity: Entity) -> float:
        spellings = filter(None, map(_words, (entity.name, *entity.aliases)))
        return max((len(name & words) / len(name) for name in spellings), default=0)

    closeness = {name_key(entity.name): named(entity) for entity in setting.entities}
    near = dict(closeness)
    ranked: list[tuple[float, Entity | Condition]] = []
    for fact in reversed(setting.facts):  # of two that are as relevant, the newer wins
        about = [entity_key(name, names) for name in (fact.subject, fact.object) if name]
        fact_words = _words(fact.text)
        score = max((closeness.get(key, 0) for key in about), default=0)
        score = 0.5 * score + 0.4 * len(fact_words & words) / max(len(fact_words), 1)
        near |= {key: max(near[key], score) for key in about if key in near}
        final = bool(about) and endings.get(about[0]) is fact
        ranked.append((score + 0.3 * final, fact))
    for entity in setting.entities:
        shared = len(_words(entity.description) & words) / max(len(words), 1)
        ranked.append((max(near[name_key(entity.name)], 0.4 * shared), _brief(entity)))
    ranked.sort(key=lambda scored: -scored[0])
    return _within(setting, (part for _, part in ranked), endings, budget_chars)


def _within(
    setting: Setting, parts: Iterable[Entity | Condition], endings: dict[str, Condition], budget: int
) -> Setting:
    chosen = Setting(description=setting.description[: budget // 4])
    budget -= len(chosen.description)
    taken: set[int] = set()
    for part in parts:
        ending = endings.get(name_key(part.name)) if isinstance(part, Entity) else None
        new = [each for each in (part, ending) if each and id(each) not in taken]
        if (cost := sum(map(_length, new))) <= budget:
            budget -= cost
            taken.update(map(id, new))
            chosen.entities.extend(each for each in new if isinstance(each, Entity))
            chosen.facts.extend(each for each in new if isinstance(each, Condition))
    return chosen


def _brief(entity: Entity) -> Entity:
    return entity.model_copy(update={"description": shortened(entity.description, DESCRIPTION_CHARS)})


def _length(part: Entity | Condition) -> int:
    """Its characters in a prompt, with a little for the punctuation round them."""
    texts = [part.name, *part.aliases, part.description] if isinstance(part, Entity) else [part.text]
    return sum(len(text) + 2 for text in texts)


def _words(text: str) -> set[str]:
    return set(LETTERS.findall(text.casefold())) - COMMON_WORDS


def _one_each(entities: Iterable[Entity]) -> list[Entity]:
    """The first description of each entity stands, and gains the aliases of later ones."""
    kept: list[Entity] = []
    named: dict[str, Entity] = {}
    for entity in entities:
        # The store's rule: its name is any of another's, or its alias is the very name of one of its kind.
        namesakes = (
            other
            for key in map(name_key, entity.aliases)
            if (other := named.get(key)) and name_key(other.name) == key and other.kind == entity.kind
        )
        known = named.get(name_key(entity.name)) or next(namesakes, None)
        if known is None:
            kept.append(known := entity.model_copy(update={"aliases": []}))
            named[name_key(known.name)] = known
        for name in (entity.name, *entity.aliases):
            if name_key(name) not in named:
                named[name_key(name)] = known
                known.aliases.append(name)
    return kept

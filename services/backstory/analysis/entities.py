"""The characters, places and items that a plan's sentences name."""

from collections.abc import Iterable
from functools import lru_cache

from backstory import limits
from backstory.plan.claims import name_key
from backstory.plan.model import Condition, Entity, EntityKind, Plan
from backstory.text import LETTERS

MAX_NAME_WORDS = 4
TITLES = {"mr", "mrs", "ms", "miss", "dr", "sir", "lady", "lord", "captain", "king", "queen", "old", "young"}
POSSESSIVES = {"his", "her", "their", "my"}
OBJECT_KINDS: dict[str | None, EntityKind] = {"has": "item", "at": "place"}


@lru_cache(maxsize=2**16)
def split_words(text: str) -> tuple[str, ...]:
    return tuple(LETTERS.findall(name_key(text)))


class PlanEntityIndex:
    """Indexes `plan.entities`, and adds a world's entity to them when the plan first names it."""

    def __init__(self, plan: Plan, world_entities: Iterable[Entity] = ()) -> None:
        self._plan = plan
        self._plan_names = {entity.name for entity in plan.entities}
        self._by_words: dict[tuple[str, ...], Entity] = {}
        self._items_by_noun: dict[str, list[Entity]] = {}
        for entity in (*plan.entities, *world_entities):
            self._index_entity(entity)

    def find_entity(self, name: str) -> Entity | None:
        return self._by_words.get(split_words(name))

    def find_character(self, name: str) -> str | None:
        entity = self.find_entity(name)
        return entity.name if entity and entity.kind == "character" else None

    def is_character(self, name: str) -> bool:
        return self.find_character(name) is not None

    def find_mentions(self, text: str) -> list[Entity]:
        """Returns entities in order of appearance. Where names overlap, the longest matches."""
        words, found, start = split_words(text), {}, 0
        while start < len(words):
            sizes = range(MAX_NAME_WORDS, 0, -1)
            size = next((n for n in sizes if words[start : start + n] in self._by_words), 0)
            if size:
                entity = self._by_words[words[start : start + size]]
                found[entity.name] = entity
            start += size or 1
        return list(found.values())

    def add_entity(self, candidate: Entity) -> Entity:
        """Adds `candidate` to the plan, or returns the entity that already has its name."""
        entity = self.find_entity(candidate.name) or candidate
        if entity.name not in self._plan_names:
            self._plan_names.add(entity.name)
            self._plan.entities.append(entity)
            self._index_entity(entity)
        return entity

    def add_mentions(self, text: str) -> list[str]:
        return [self.add_entity(entity).name for entity in self.find_mentions(text)]

    def normalize_names(self, condition: Condition) -> None:
        """Replaces the subject and object of `condition` with entity names, so that claims compare equal."""
        if subject := self.find_entity(condition.subject or "") or self._find_item(condition.subject or ""):
            condition.subject = subject.name
        if condition.relation == "has" and (item := self._find_item(condition.object or "")):
            condition.object = item.name

    def add_object(self, condition: Condition) -> None:
        """Adds the item or place that `condition` introduces."""
        kind, name = OBJECT_KINDS.get(condition.relation), condition.object or ""
        fits = 0 < len(split_words(name)) <= MAX_NAME_WORDS and len(name) <= limits.NAME_CHARS
        if kind and fits and not condition.negated:
            self.add_entity(Entity(name=name, kind=kind))

    def _find_item(self, name: str) -> Entity | None:
        """ "The key" is the last key that was named, but "the iron key" is not "the brass key"."""
        words = [word for word in split_words(name) if word not in POSSESSIVES]
        if not words or self.find_entity(name):
            return None
        for item in reversed(self._items_by_noun.get(words[-1], [])):
            item_words = set(split_words(item.name)) - POSSESSIVES
            if item_words <= set(words) or item_words >= set(words):
                return item
        return None

    def _index_entity(self, entity: Entity) -> None:
        for name in (entity.name, *entity.aliases):
            self._by_words.setdefault(split_words(name), entity)
        words = split_words(entity.name)
        if entity.kind == "character" and entity.name.istitle():
            for word in set(words) - TITLES:  # "Captain Voss" is also "Voss"
                self._by_words.setdefault((word,), entity)
        if entity.kind == "character" and words and words[0] in POSSESSIVES:
            self._by_words.setdefault(words[1:], entity)  # "her brother" is also "Mara's brother"
        if entity.kind == "item" and words:
            self._items_by_noun.setdefault(words[-1], []).append(entity)
        self._by_words.pop((), None)

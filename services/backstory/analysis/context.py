"""How much of a story one request sees, and the text that shows it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from backstory.analysis.entities import PlanEntityIndex
from backstory.language.detect import language_name
from backstory.plan.claims import name_key
from backstory.plan.model import Condition, Entity, Event, Plan
from backstory.runtime.model_server import CONTEXT_TOKENS, SLOTS
from backstory.settings import Settings
from backstory.studio import Studio
from backstory.text import shortened
from backstory.worlds.setting import Setting, relevant

FactRetriever = Callable[[str], list[Condition]]  # returns the givens that bear on a sentence

DEFAULT_CONTEXT_TOKENS = 32_768
WHOLE_PLAN_CONTEXT_TOKENS = 8_192
MAX_LINE_CHARS = 300
MAX_BRIEF_CHARS = 1_500


def resolve_context_tokens(studio: Studio) -> int:
    if not studio.settings.base_url:
        return CONTEXT_TOKENS // SLOTS
    return studio.model.fetch_context_tokens(studio.settings.model_context) or DEFAULT_CONTEXT_TOKENS


@dataclass(frozen=True)
class RequestScope:
    """The only thing that differs between models: how much a request sees and asks for."""

    sees_plan: bool
    batch_size: int  # events or preconditions in one request
    max_events: int
    max_facts: int
    max_characters: int
    world_chars: int

    @classmethod
    def from_context_tokens(cls, context_tokens: int) -> "RequestScope":
        if context_tokens < WHOLE_PLAN_CONTEXT_TOKENS:
            return cls(False, 1, max_events=16, max_facts=4, max_characters=6, world_chars=900)
        scale = min(context_tokens // WHOLE_PLAN_CONTEXT_TOKENS, 4)
        return cls(True, 4 + 2 * scale, 24 * scale, 12 * scale, 8 * scale, 2_000 * scale)


class StoryContext:
    """A read-only view of one revision of `plan`."""

    def __init__(
        self,
        settings: Settings,
        plan: Plan,
        setting: Setting,
        scope: RequestScope,
        hint: str = "",
        retrieve_facts: FactRetriever | None = None,
    ) -> None:
        self.settings, self.plan, self.setting, self.scope = settings, plan, setting, scope
        self.is_english = plan.language == "en"
        self.entities = PlanEntityIndex(
            plan.model_copy(update={"entities": [*plan.entities]}), setting.entities
        )
        self.events = {event.id: event for event in plan.events}
        self.indexes = {event.id: index for index, event in enumerate(plan.events)}
        self.preconditions: dict[str, list[Condition]] = defaultdict(list)  # by event id
        self.effects: dict[str, list[Condition]] = defaultdict(list)
        for condition in plan.conditions:
            for event_id in condition.enables:
                self.preconditions[event_id].append(condition)
            if condition.established_by:
                self.effects[condition.established_by].append(condition)
        self._hint, self._retrieve_facts = hint, retrieve_facts
        self._gone = setting.gone()

    def find_waiting_events(self) -> set[str]:
        """Returns the ids of the events that have a precondition with no source."""
        return {event_id for c in self.plan.conditions if c.is_unmet for event_id in c.enables}

    def find_facts(self, texts: Iterable[str]) -> list[Condition]:
        """Returns what the world or the manuscript says that bears on `texts`."""
        facts = {fact.text: fact for text in texts for fact in self._find_facts(text)[: self.scope.max_facts]}
        return list(facts.values())[: self.scope.max_facts]

    def format_header(self, events: Sequence[Event]) -> str:
        """Returns the premise, world, cast and brief for a request about `events`."""
        subject = " ".join(event.text for event in events)
        world = relevant(self.setting, subject, self.scope.world_chars)
        characters = [entity for entity in self.plan.entities if entity.kind == "character"]
        cast = list(
            {e.name: e for e in (*characters, *world.entities) if name_key(e.name) not in self._gone}.values()
        )
        if len(cast) > self.scope.max_characters:  # otherwise a constant order keeps the cached prefix
            mentioned = {entity.name for entity in self.entities.find_mentions(subject)}
            cast.sort(key=lambda entity: entity.name not in mentioned)
        lines = {
            "Premise": self.plan.premise,
            "World": world.description,
            "Cast": "; ".join(map(_format_entity, cast[: self.scope.max_characters])),
            "Background": shortened(self.plan.conflict, MAX_BRIEF_CHARS),
            "The writer asks": self._hint,
        }
        return "".join(f"{label}: {text}\n" for label, text in lines.items() if text)

    def format_language_instruction(self) -> str:
        return "" if self.is_english else f"\nWrite every sentence in {language_name(self.plan.language)}."

    def select_visible_events(self, targets: Sequence[Event]) -> list[Event]:
        """Returns, in story order, `targets`, the ending, and as many of the events near them as fit."""
        limit, events = self.scope.max_events, self.plan.events
        indexes = [self.indexes[event.id] for event in targets]
        nearby = [index + offset for step in range(limit) for index in indexes for offset in (-step, step)]
        ranked = dict.fromkeys([len(events) - 1, *(index for index in nearby if 0 <= index < len(events))])
        return [events[index] for index in sorted(list(ranked)[:limit])]

    def format_sources(self, facts: Sequence[Condition], events: Sequence[Event]) -> str:
        """Returns one numbered list: `facts`, then `events` with their conditions."""
        lines = [f"{number}. (already so) {format_line(fact.text)}" for number, fact in enumerate(facts, 1)]
        for number, event in enumerate(events, len(facts) + 1):
            lines.append(
                f"{number}. {format_line(event.text)}{' (THE ENDING)' * (event is self.plan.ending)}"
            )
            needs = [c.text + " (from the start)" * c.given for c in self.preconditions[event.id]]
            for label, states in (("needs", needs), ("makes true", [c.text for c in self.effects[event.id]])):
                lines += [f"   {label}: {format_line('; '.join(states))}"] * bool(states)
        return "".join(f"{line}\n" for line in lines)

    def _find_facts(self, text: str) -> list[Condition]:
        if self._retrieve_facts:
            return self._retrieve_facts(text)
        return relevant(self.setting, text, self.scope.world_chars).facts


def format_line(text: str) -> str:
    return shortened(text, MAX_LINE_CHARS)


def _format_entity(entity: Entity) -> str:
    return format_line(f"{entity.name}, {entity.description}" if entity.description else entity.name)

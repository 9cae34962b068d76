"""The checks of a candidate event that need no model."""

from backstory import limits
from backstory.analysis.context import StoryContext
from backstory.analysis.entities import split_words
from backstory.analysis.event_parser import find_actor, find_deceased, is_stative, remove_trailing_clauses
from backstory.language.sentences import split_sentences
from backstory.plan.acting import ABOUT_THE_DEAD
from backstory.plan.model import Event
from backstory.planning.deduplication import DuplicateEventDetector
from backstory.text import one_line, shortened, with_full_stop

MAX_SINGLE_EVENT_WORDS = 18
PAST_TOLERANCE = 0.05  # a false match with an earlier plan costs one candidate, and makes no false link


def normalize_event(context: StoryContext, text: str) -> str:
    """Returns the first sentence of `text`. A small model's is cut where it runs on into a second event."""
    sentence = shortened(next(iter(split_sentences(one_line(text))), "…"), limits.SENTENCE_CHARS - 1)
    if context.is_english and not context.scope.sees_plan:
        sentence = remove_trailing_clauses(context.settings, sentence)
    return with_full_stop(sentence[:1].upper() + sentence[1:])


class CandidateFilter:
    def __init__(self, context: StoryContext) -> None:
        self._context = context
        settings, entities, language = context.settings, context.entities, context.plan.language
        self._events = DuplicateEventDetector(settings, entities, context.plan.events, language)
        self._past = DuplicateEventDetector(settings, entities, context.setting.past, language)
        actors = ((e.actor or find_actor(settings, e.text, entities)) for e in context.plan.events)
        self._last_actions = {actor: i for i, actor in enumerate(actors)} if context.is_english else {}
        self._gone = sorted(context.setting.gone())

    def add_event(self, event: Event) -> None:
        self._events.add_event(event.id, event.text)

    def find_duplicate(self, text: str) -> str | None:
        return self._events.find_duplicate(text)

    def find_deaths(self, text: str) -> list[str]:
        context = self._context
        return find_deceased(context.settings, text, context.entities) if context.is_english else []

    def find_flaw(self, text: str, before: Event) -> str | None:
        """Returns the reason why `text` can't be an event that directly precedes `before`, or None."""
        context = self._context
        if not split_words(text):
            return "it holds no words"
        if context.is_english and is_stative(context.settings, text):
            return "it is a state or a feeling, not an event"
        if context.is_english and not context.scope.sees_plan and len(text.split()) > MAX_SINGLE_EVENT_WORDS:
            return "it runs on into several events"
        if self._events.restates_ending(text, context.plan.ending):
            return "it already does what the ending does"
        if self._past.find_duplicate(text, PAST_TOLERANCE):
            return "it repeats an event of an earlier plan"
        for name in self.find_deaths(text):
            if self._last_actions.get(name, -1) >= context.indexes[before.id]:
                return f"{name} dies in it, and acts later"
        words = f" {' '.join(split_words(text))} "
        for name in self._gone if not ABOUT_THE_DEAD.search(text) else ():
            if f" {' '.join(split_words(name))} " in words:
                return f"{name} is dead or destroyed before this plan opens"
        return None

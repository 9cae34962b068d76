"""Structural metrics of a plan. They need the English parser, and no language model or database."""

from typing import TYPE_CHECKING

from pydantic import BaseModel

from backstory.language.verbs import nlp
from backstory.plan.links import effects_of
from backstory.plan.model import Plan
from backstory.settings import Settings

if TYPE_CHECKING:
    from spacy.tokens import Doc


class PlanStructure(BaseModel):
    """Each list holds one outcome per item, so concatenation pools several plans."""

    restates_cause: list[bool]  # per condition that is established and needed; empty unless English
    links_to_next_event: list[bool]  # per distinct (cause, effect) pair
    serves_multiple_events: list[bool]  # per event before the ending
    event_count: int
    open_event_count: int
    unestablished_count: int


def measure_structure(settings: Settings, plan: Plan) -> PlanStructure:
    indexes = {event.id: index for index, event in enumerate(plan.events)}
    effects = effects_of(plan)
    return PlanStructure(
        restates_cause=_detect_restatements(settings, plan) if plan.language == "en" else [],
        links_to_next_event=[indexes[effect] == indexes[cause] + 1 for cause, effect in plan.links()],
        serves_multiple_events=[len(effects[event.id]) >= 2 for event in plan.events[:-1]],
        event_count=len(plan.events),
        open_event_count=sum(event.open for event in plan.events),
        unestablished_count=sum(not (c.established_by or c.given) for c in plan.conditions),
    )


def is_restatement(event: "Doc", condition: "Doc") -> bool:
    if normalize_text(event.text) == normalize_text(condition.text):
        return True
    return bool(_get_main_verb_forms(event) & _get_main_verb_forms(condition))


def normalize_text(text: str) -> str:
    """A comparison key that ignores case, spacing and final punctuation."""
    return " ".join(text.casefold().split()).rstrip(".!? ")


def _detect_restatements(settings: Settings, plan: Plan) -> list[bool]:
    event_texts = {event.id: event.text for event in plan.events}
    pairs = [
        (event_texts[c.established_by], c.text) for c in plan.conditions if c.established_by and c.enables
    ]
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    parses = dict(zip(texts, nlp(settings).pipe(texts, batch_size=64), strict=True))
    return [is_restatement(parses[event], parses[condition]) for event, condition in pairs]


def _get_main_verb_forms(parse: "Doc") -> set[str]:
    """The lemma and the surface form, because the lemmatizer misses some irregular verbs ("retook").

    A copula is tagged AUX, so two sentences with "is" share no main verb.
    """
    roots = (token for token in parse if token.dep_ == "ROOT" and token.pos_ == "VERB")
    return {form for token in roots for form in (token.lemma_.lower(), token.lower_)}

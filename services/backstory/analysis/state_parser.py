"""From an English sentence that describes a state to a structured condition."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from backstory.analysis.event_parser import STATIVE_LEMMAS
from backstory.analysis.syntax import (
    find_child,
    find_preposition_object,
    find_subject,
    get_noun_phrase,
    get_text_after,
    is_negated,
    is_passive,
    parse_root,
)
from backstory.plan.claims import DESTROYED
from backstory.plan.model import Condition, Kind, Relation
from backstory.settings import Settings
from backstory.text import one_line

if TYPE_CHECKING:
    from spacy.tokens import Token

RELATIONS: dict[str, tuple[Kind, Relation]] = {
    **dict.fromkeys(("have", "own", "hold", "possess", "carry"), ("item", "has")),
    **dict.fromkeys(("want", "wish", "need", "hope", "intend"), ("reason", "wants")),
    **dict.fromkeys(("know", "understand"), ("how", "knows")),
}
LOCATIVE_PREPOSITIONS = ("at", "in", "inside", "on", "aboard")
DESTROYED_ADJECTIVES = {"destroyed", "demolished", "sunk", "shattered"}


def build_death(name: str) -> Condition:
    text = f"{name[:1].upper()}{name[1:]} is dead"
    return Condition(id="", kind="reason", text=text, subject=name, relation="alive", negated=True)


def is_state(settings: Settings, text: str) -> bool:
    """False for a sentence that reports an action, such as "Ana sued Ben" or "Ana has sued Ben"."""
    root = parse_root(settings, text)
    if root.pos_ != "VERB" or root.lemma_ in STATIVE_LEMMAS:
        return True
    auxiliaries = {child.tag_ + child.lemma_ for child in root.children if child.dep_ in ("aux", "auxpass")}
    if is_passive(root):
        return bool(auxiliaries & {"VBZbe", "VBPbe"})
    return root.tag_ not in ("VBD", "VBN") or bool(auxiliaries & {"VBZbe", "VBPbe"})


def normalize_state(text: str) -> str:
    text = one_line(text).rstrip(".。")
    return text[:1].upper() + text[1:] if any(character.isalnum() for character in text) else ""


def extract_states(settings: Settings, text: str) -> list[str]:
    """Returns the simple states in the first clause of `text`: none for an action, two for "has A and B"."""
    root = parse_root(settings, text)
    if _is_feeling(root):
        return [text]
    if root.tag_ == "VBG":  # "is playing" is the event in progress
        return []
    is_stative = root.lemma_ in STATIVE_LEMMAS or is_passive(root) or any(c.tag_ == "MD" for c in root.lefts)
    if not (is_stative and is_state(settings, text)):
        return []
    item = find_child(root, "dobj")
    if root.lemma_ == "have" and item is not None and item.conjuncts:
        return [f"{root.doc[: root.i + 1].text} {get_noun_phrase(noun)}" for noun in (item, *item.conjuncts)]
    ends = (
        t.i
        for t in root.doc[root.i :]
        if t.text == "," or (t.dep_ == "cc" and t.head.pos_ in ("VERB", "AUX"))
    )
    end = next(ends, root.sent.end)
    return [root.doc[:end].text.rstrip(",.! ")]


def parse_state(settings: Settings, text: str, is_character: Callable[[str], bool]) -> Condition:
    """Returns a condition with no id or links. It is only text where the parse shows no known relation."""
    root = parse_root(settings, text)
    condition = Condition(id="", kind="how", text=text)
    subject = find_subject(root)
    if _is_feeling(root):
        is_shared = any(is_character(token.text) for token in root.doc[2:] if token.dep_ == "pobj")
        return Condition(id="", kind="interaction" if is_shared else "reason", text=text)
    if subject is None or subject.pos_ == "PRON":
        return condition
    condition.subject, condition.negated = get_noun_phrase(subject), is_negated(root)
    if root.lemma_ in RELATIONS and not is_passive(root):
        condition.kind, condition.relation = RELATIONS[root.lemma_]
        condition.object = get_text_after(root).removeprefix("that ")
        if condition.relation == "has":
            _parse_possession(condition, root, is_character)
    elif root.lemma_ == "be" or is_passive(root):
        _parse_copula(condition, root, is_character)
    else:
        partner = find_child(root, "dobj", "dative")
        is_interaction = partner is not None and is_character(get_noun_phrase(partner))
        condition.kind = "interaction" if is_interaction else "how" if root.tag_ == "VB" else "reason"
    if not (condition.relation == "alive" or (condition.relation and condition.object)):
        return Condition(id="", kind=condition.kind, text=text)
    return condition


def _is_feeling(root: "Token") -> bool:
    """By the word itself, because "feels betrayed" may be parsed as a noun and a past tense."""
    return any(token.lower_ == "feels" for token in root.doc[:4])


def _parse_possession(condition: Condition, verb: "Token", is_character: Callable[[str], bool]) -> None:
    item = find_child(verb, "dobj")
    condition.object = None if item is None else get_noun_phrase(item).removeprefix("no ")
    if condition.object and is_character(condition.object):
        condition.kind, condition.object = "interaction", None


def _parse_copula(condition: Condition, verb: "Token", is_character: Callable[[str], bool]) -> None:
    complement = verb if is_passive(verb) else find_child(verb, "acomp", "attr")
    place = find_preposition_object(verb, *LOCATIVE_PREPOSITIONS)
    # A place has a determiner or a proper name, which "in love" and "on fire" lack.
    if (
        complement is None
        and place is not None
        and (place.pos_ == "PROPN" or find_child(place, "det", "poss"))
    ):
        condition.kind, condition.relation, condition.object = "location", "at", get_noun_phrase(place)
        return
    adjective = "" if complement is None else complement.lower_
    condition.kind = "reason" if is_character(condition.subject or "") else "item_state"
    if adjective in ("dead", "alive"):
        condition.relation, condition.negated = "alive", condition.negated != (adjective == "dead")
    elif complement is not None and adjective == "aware":
        condition.kind, condition.relation = RELATIONS["know"]
        condition.object = get_text_after(complement).removeprefix("that ")
    elif adjective in DESTROYED_ADJECTIVES and condition.kind == "item_state":
        condition.relation, condition.object = "is", DESTROYED
    else:
        start = verb.i + 1 if complement is None else min(complement.left_edge.i, complement.i)
        start = verb.i if complement is verb else start
        condition.relation, condition.object = "is", verb.doc[start:].text.rstrip(". ")

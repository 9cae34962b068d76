"""What the parse of an English event shows with no model: its subject, whether it is an event, and deaths."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from backstory.analysis.entities import PlanEntityIndex
from backstory.analysis.syntax import (
    find_child,
    find_preposition_object,
    find_subject,
    get_noun_phrase,
    is_passive,
    iter_asserted_verbs,
    iter_main_verbs,
    parse_root,
)
from backstory.settings import Settings

if TYPE_CHECKING:
    from spacy.tokens import Token

# These sets give lemmas their meaning. Tense, voice, negation and roles all come from the parse.
STATIVE_LEMMAS = frozenset(
    {"be", "have", "own", "know", "want", "need", "wish", "hope", "feel", "love", "hate", "fear", "trust"}
    | {"believe", "suspect", "owe", "seem", "remain", "live", "resent", "understand", "intend", "lack"}
    | {"seek", "blame", "desire", "possess", "long", "distrust", "admire", "regret", "contain"}
)
INVOLUNTARY_LEMMAS = frozenset(
    {"find", "discover", "learn", "receive", "inherit", "see", "hear", "overhear", "notice", "witness"}
    | {
        "realize",
        "realise",
        "lose",
        "fall",
        "die",
        "drown",
        "collapse",
        "suffer",
        "become",
        "grow",
        "meet",
        "pass",
        "start",
    }
)
REFLECTION_LEMMAS = {"think", "wonder", "consider", "reflect", "remember", "worry"}
EVENTIVE_NOUNS = {"accident", "affair", "argument", "fight", "quarrel", "child", "baby", "stroke", "attack"}
DYING_LEMMAS = {"die", "perish", "drown", "suffocate"}
KILLING_LEMMAS = {"kill", "murder", "slay", "assassinate", "execute", "behead", "strangle", "drown"}
# "Drowned in debt" is a metaphor, and "drowned in the weir" is not.
LITERAL_NOUN_LABELS = ("det", "poss")


def find_actor(settings: Settings, text: str, entities: PlanEntityIndex) -> str | None:
    """Returns the subject of an active main verb if it is a character or a proper name."""
    root = parse_root(settings, text)
    subject = find_subject(root)
    if subject is None or is_passive(root) or root.lemma_ == "be":
        return None
    return _resolve_person(subject, entities)


def find_subject_phrase(settings: Settings, text: str) -> str | None:
    subject = find_subject(parse_root(settings, text))
    return None if subject is None or subject.pos_ == "PRON" else get_noun_phrase(subject)


def resolve_subject_pronoun(settings: Settings, text: str, previous_text: str) -> str:
    """Replaces an opening "He" or "She" with the subject of `previous_text`, so that `text` stands alone."""
    first = parse_root(settings, text).doc[0]
    antecedent = find_subject_phrase(settings, previous_text)
    return antecedent + text[len(first) :] if antecedent and first.lower_ in ("he", "she") else text


def is_stative(settings: Settings, text: str) -> bool:
    """Whether every main verb of `text` describes a state or a feeling, so that nothing happens."""
    return all(map(_is_stative_verb, iter_main_verbs(parse_root(settings, text))))


def _is_stative_verb(verb: "Token") -> bool:
    if verb.lemma_ == "have":  # "had Ben followed" and "had an accident" are events
        target = find_child(verb, "dobj")
        return not find_child(verb, "ccomp") and (target is None or target.lemma_ not in EVENTIVE_NOUNS)
    return verb.lemma_ in STATIVE_LEMMAS or verb.lemma_ in REFLECTION_LEMMAS


def is_intentional(settings: Settings, text: str) -> bool:
    """Whether the subject of `text` chose to do it, so that it needs a motive."""
    root = parse_root(settings, text)
    return not is_passive(root) and root.lemma_ not in INVOLUNTARY_LEMMAS


def remove_trailing_clauses(settings: Settings, text: str) -> str:
    """Cuts `text` at the first comma after its main verb that opens a clause, as in ", hoping that…"."""
    root = parse_root(settings, text)
    for token in root.doc[root.i + 2 : -2]:
        following = token.nbor()
        is_conjunction = following.pos_ == "CCONJ" and following.head.pos_ in ("VERB", "AUX")
        if token.text == "," and (is_conjunction or following.tag_ in ("VBG", "WDT", "WP")):
            return str(root.doc[: token.i].text)
    return text


def find_deceased(settings: Settings, text: str, entities: PlanEntityIndex) -> list[str]:
    """Returns the characters and proper names that die in `text`."""
    verbs = iter_asserted_verbs(parse_root(settings, text))
    nouns = (noun for verb in verbs for victim in _iter_victims(verb) for noun in (victim, *victim.conjuncts))
    return list(dict.fromkeys(filter(None, (_resolve_person(noun, entities) for noun in nouns))))


def _resolve_person(noun: "Token", entities: PlanEntityIndex) -> str | None:
    phrase = get_noun_phrase(noun)
    if entities.find_entity(phrase):
        return entities.find_character(phrase)
    is_common = noun.pos_ == "PRON" or find_child(noun, "det", "poss") is not None  # as in "Ben's dog"
    return entities.find_character(noun.text) or (phrase if phrase.istitle() and not is_common else None)


def _iter_victims(verb: "Token") -> Iterator["Token"]:
    lemma, subject = verb.lemma_.lower(), find_subject(verb)
    patient = subject if is_passive(verb) else find_child(verb, "dobj")
    if patient is not None and patient.lower_.endswith("self"):
        patient = subject
    result = find_preposition_object(verb, "to")
    complement = find_child(verb, "oprd", "acomp")
    is_fatal = (result is not None and result.lower_ == "death") or (
        complement is not None and complement.lower_ == "dead" and lemma not in ("presume", "think", "play")
    )
    if is_fatal and lemma in ("sentence", "condemn", "scare", "frighten", "bore", "worry", "believe"):
        return
    if patient is not None:
        if lemma in KILLING_LEMMAS or is_fatal:
            yield patient
    elif subject is not None and (is_fatal or _is_dying(verb)):
        yield subject


def _is_dying(verb: "Token") -> bool:
    lemma = verb.lemma_.lower()
    if lemma == "pass":
        return any(child.lower_ == "away" for child in verb.rights)
    if lemma == "drown" and (medium := find_preposition_object(verb, "in")) is not None:
        return medium.pos_ == "PROPN" or find_child(medium, *LITERAL_NOUN_LABELS) is not None
    return lemma in DYING_LEMMAS and verb.tag_ != "VBG"


def find_named_participants(settings: Settings, text: str) -> list[str]:
    """Returns the proper names in `text` that are a subject, a recipient or an owner, or joined to one."""
    names = []
    for token in parse_root(settings, text).doc:
        head = min((token, *token.conjuncts), key=lambda each: each.i)
        if (
            token.pos_ == "PROPN"
            and head.dep_ in ("nsubj", "dative", "poss")
            and not find_child(token, "det")
        ):
            names.append(get_noun_phrase(token))
    return names

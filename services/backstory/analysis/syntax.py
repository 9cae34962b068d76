"""The clauses of an English sentence, from spaCy's dependency parse."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from backstory.language.verbs import nlp
from backstory.settings import Settings

if TYPE_CHECKING:
    from spacy.tokens import Token

MAX_CACHED_PARSES = 20_000
SUBJECT_LABELS = ("nsubj", "nsubjpass")
COUNTERFACTUAL_ADVERBS = {"nearly", "almost", "supposedly", "allegedly", "apparently", "reportedly"}
NEGATIVE_WORDS = {"no", "nobody", "nothing", "neither"}

_roots: dict[str, "Token"] = {}


def parse_root(settings: Settings, text: str) -> "Token":
    """Returns the root token of the first sentence in `text`, which must not be empty."""
    if (root := _roots.get(text)) is None:
        if len(_roots) > MAX_CACHED_PARSES:
            _roots.clear()
        root = _roots[text] = _parse_sentence(settings, f"{text.rstrip('.')}.")
    return root


def _parse_sentence(settings: Settings, text: str) -> "Token":
    from spacy.tokens import Doc

    language = nlp(settings)
    document = language(text)
    if next(document.sents).root.pos_ not in ("VERB", "AUX") and document[0].is_title and len(document) > 2:
        # After a rare name, "drowns" is tagged as a noun. After a pronoun it is a verb.
        words, spaces = [token.text for token in document], [bool(token.whitespace_) for token in document]
        fields: list[int | str] = ["TAG", "POS", "LEMMA", "HEAD", "DEP"]
        reparsed = language(Doc(language.vocab, ["He", *words[1:]], spaces))
        if reparsed[0].dep_ == "nsubj" and reparsed[0].head.pos_ == "VERB":
            annotations: Any = reparsed.to_array(fields)  # spaCy's stubs declare floats
            document = Doc(language.vocab, words, spaces).from_array(fields, annotations)
            document[0].pos_, document[0].tag_ = "PROPN", "NNP"
    return next(document.sents).root


def find_child(token: "Token", *labels: str) -> "Token | None":
    return next((child for child in token.children if child.dep_ in labels), None)


def find_subject(verb: "Token") -> "Token | None":
    """A coordinated verb without a subject shares the subject of its head."""
    while not (subject := find_child(verb, *SUBJECT_LABELS)) and verb.dep_ == "conj":
        verb = verb.head
    return subject


def find_preposition_object(verb: "Token", *prepositions: str) -> "Token | None":
    phrases = (c for c in verb.children if c.dep_ in ("prep", "agent") and c.lower_ in prepositions)
    return next(filter(None, (find_child(phrase, "pobj") for phrase in phrases)), None)


def get_noun_phrase(noun: "Token") -> str:
    """Returns `noun` with its determiner, modifiers and "of" phrase, without clauses or conjuncts."""
    complement = next((child for child in noun.rights if child.lower_ == "of"), None)
    end = complement.right_edge if complement else noun
    return noun.doc[noun.left_edge.i : end.i + 1].text


def get_text_after(token: "Token") -> str:
    return token.doc[token.i + 1 :].text.rstrip(". ")


def is_passive(verb: "Token") -> bool:
    return find_child(verb, "auxpass", "nsubjpass") is not None


def is_negated(verb: "Token") -> bool:
    arguments = [child for child in verb.children if child.dep_ in (*SUBJECT_LABELS, "dobj", "advmod")]
    words = [*arguments, *(left for argument in arguments for left in argument.lefts)]
    return bool(find_child(verb, "neg")) or any(word.lower_ in NEGATIVE_WORDS for word in words)


def iter_main_verbs(root: "Token") -> Iterator["Token"]:
    yield root
    yield from (token for token in root.conjuncts if token.pos_ in ("VERB", "AUX"))


def iter_asserted_verbs(root: "Token") -> Iterator["Token"]:
    """Yields the verbs that the sentence says happened: not negated, modal, narrowly avoided or reported."""
    for verb in iter_main_verbs(root):
        hedged = any(c.tag_ == "MD" or c.lower_ in COUNTERFACTUAL_ADVERBS for c in verb.children)
        if hedged or is_negated(verb):
            continue
        yield verb
        for clause in (child for child in verb.children if child.dep_ == "advcl"):
            if any(child.lower_ in ("after", "when", "because") for child in clause.lefts):
                yield from iter_asserted_verbs(clause)

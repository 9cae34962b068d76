"""Detecting that a candidate event is an existing event in other words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from backstory.analysis.entities import PlanEntityIndex, split_words
from backstory.analysis.event_parser import find_actor
from backstory.analysis.syntax import find_child, is_negated, iter_main_verbs, parse_root
from backstory.language.embedding import embed
from backstory.plan.model import Event
from backstory.settings import Settings

if TYPE_CHECKING:
    from spacy.tokens import Token

# Minimum cosines of two predicates. Names are removed first, as they make any two sentences similar.
SIMILARITY = 0.9
SYNONYM_SIMILARITY = 0.55
SAME_VERB_SIMILARITY = 0.6  # a shared verb raises the cosine by itself
ENDING_SIMILARITY = 0.85
ENDING_SYNONYM_SIMILARITY = 0.35
STEM_CHARS = 6  # so that "subscribe" matches "subscription"
MAX_COMPARISONS = 6
MAX_POSTINGS = 200  # predicates read for one lemma, which keeps the cost linear in the plan
LIGHT_LEMMAS = {"go", "get", "take", "make", "give", "leave", "set", "put", "find", "tell", "be"}
INTENTION_LEMMAS = {"decide", "plan", "agree", "prepare", "begin", "resolve", "vow"}
REFUSAL_LEMMAS = {"refuse", "fail", "decline", "forget"}
CONTENT_TAGS = ("VERB", "NOUN", "PROPN", "ADJ")
# "Sold the guitar" embeds as close to "bought the guitar" as a paraphrase does, so the verbs must agree.
SYNONYM_SETS = (
    "find discover uncover unearth locate stumble learn spot notice realize realise",
    "tell reveal confess inform admit disclose confide expose share",
    "confront accuse challenge blame",
    "ask beg plead request urge demand",
    "convince persuade talk",
    "steal take grab snatch seize retrieve obtain",
    "buy pay purchase order",
    "give hand offer present lend",
    "hide conceal stash bury",
    "burn torch set ignite",
    "destroy smash wreck ruin break sabotage damage",
    "kill murder slay",
    "flee escape leave run depart",
    "refuse reject decline deny",
    "promise swear vow pledge agree",
    "threaten warn blackmail",
    "search look seek hunt investigate",
    "save rescue",
    "enter sneak slip creep infiltrate smuggle",
)
CANONICAL_LEMMAS = {lemma: lemmas.split()[0] for lemmas in SYNONYM_SETS for lemma in lemmas.split()}


class Predicate(NamedTuple):
    text: str  # from the verb on, without characters' names
    verb: str  # a lemma
    direct_object: str | None  # a lemma, if the object is definite
    lemmas: frozenset[str]
    negated: bool


class IndexedEvent(NamedTuple):
    id: str
    predicate: Predicate
    characters: tuple[str, ...]


class DuplicateEventDetector:
    """Outside English only identical words match, as the parser and the embeddings are for English."""

    def __init__(
        self, settings: Settings, entities: PlanEntityIndex, events: Iterable[Event], language: str
    ) -> None:
        self._settings, self._entities, self._is_english = settings, entities, language == "en"
        self._ids_by_words: dict[tuple[str, ...], str] = {}
        self._postings: dict[tuple[str | None, str], list[IndexedEvent]] = defaultdict(list)
        for event in events:
            self.add_event(event.id, event.text)

    def add_event(self, event_id: str, text: str) -> None:
        self._ids_by_words.setdefault(split_words(text), event_id)
        if self._is_english:
            indexed, actor = self._index_text(event_id, text), self._find_actor(text)
            for lemma in indexed.predicate.lemmas:
                self._postings[actor, lemma].append(indexed)

    def find_duplicate(self, text: str, tolerance: float = 0) -> str | None:
        """Returns the id of the event that `text` repeats. `tolerance` lowers each minimum cosine."""
        if (exact := self._ids_by_words.get(split_words(text))) or not self._is_english:
            return exact
        candidate = self._index_text("", text)
        # Embedding is slow, and a paraphrase nearly always shares a lemma.
        actors = dict.fromkeys((self._find_actor(text), None))
        keys = [(actor, lemma) for actor in actors for lemma in sorted(candidate.predicate.lemmas)]
        counts = Counter(other for key in keys for other in self._postings.get(key, ())[-MAX_POSTINGS:])
        others = [
            other for other, _ in counts.most_common(MAX_COMPARISONS) if _have_same_roles(candidate, other)
        ]
        if not others:
            return None
        vectors = embed(self._settings, [each.predicate.text for each in (candidate, *others)])
        for similarity, other in sorted(
            zip(vectors[1:] @ vectors[0], others, strict=True), key=lambda pair: -pair[0]
        ):
            if similarity + tolerance >= _get_threshold(candidate.predicate, other.predicate):
                return other.id
        return None

    def restates_ending(self, text: str, ending: Event) -> bool:
        """Whether `text` does, or only decides on, any clause of `ending`."""
        if not self._is_english:
            return split_words(text) == split_words(ending.text)
        actor, root = self._find_actor(text), parse_root(self._settings, ending.text)
        subjects = [entity.name for entity in self._entities.find_mentions(root.doc[: root.i].text)]
        shares_actor = not actor or not (subjects or ending.actor) or actor in (ending.actor, *subjects)
        return any(
            self._restates_clause(candidate, final, shares_actor)
            for candidate in self._extract_predicates(text)
            for final in self._extract_predicates(ending.text)
        )

    def _restates_clause(self, candidate: Predicate, final: Predicate, shares_actor: bool) -> bool:
        if candidate.lemmas.isdisjoint(final.lemmas) or candidate.negated != final.negated:
            return False
        is_synonym = shares_actor and _get_canonical(candidate.verb) == _get_canonical(final.verb)
        if is_synonym and final.direct_object and final.direct_object == candidate.direct_object:
            return True
        # A long tail would lower the cosine.
        head = " ".join(candidate.text.split()[: len(final.text.split()) + 2])
        first, second = embed(self._settings, [head, final.text])
        threshold = SAME_VERB_SIMILARITY if final.verb in LIGHT_LEMMAS else ENDING_SYNONYM_SIMILARITY
        return bool(first @ second >= (threshold if is_synonym else ENDING_SIMILARITY))

    def _find_actor(self, text: str) -> str | None:
        return find_actor(self._settings, text, self._entities)

    def _index_text(self, event_id: str, text: str) -> IndexedEvent:
        root = parse_root(self._settings, text)
        characters = [e.name for e in self._entities.find_mentions(text) if e.kind == "character"]
        return IndexedEvent(event_id, self._build_predicate(root, len(root.doc)), tuple(characters))

    def _extract_predicates(self, text: str) -> list[Predicate]:
        verbs = sorted(iter_main_verbs(parse_root(self._settings, text)), key=lambda verb: verb.i)
        ends = [*(verb.i for verb in verbs[1:]), len(verbs[0].doc)]
        intended = [find_child(v, "xcomp") if v.lemma_ in INTENTION_LEMMAS else None for v in verbs]
        return [
            self._build_predicate(verb if complement is None else complement, end)
            for verb, complement, end in zip(verbs, intended, ends, strict=True)
        ]

    def _build_predicate(self, verb: "Token", end: int) -> Predicate:
        tokens = [
            token
            for token in verb.doc[verb.i : max(end, verb.i + 1)]
            if not (token.is_punct or token.tag_ == "POS" or token.dep_ == "cc")
            and not (token.is_title and self._entities.is_character(token.text))
        ]
        target = find_child(verb, "dobj")
        determiner = None if target is None else find_child(target, "det", "poss")
        is_definite = determiner is not None and determiner.lower_ not in ("a", "an")
        return Predicate(
            " ".join(token.lower_ for token in tokens),
            verb.lemma_.lower(),
            target.lemma_.lower() if target is not None and is_definite else None,
            frozenset(_get_canonical(token.lemma_.lower()) for token in tokens if token.pos_ in CONTENT_TAGS),
            is_negated(verb) or verb.lemma_ in REFUSAL_LEMMAS,
        )


def _get_canonical(lemma: str) -> str:
    return CANONICAL_LEMMAS.get(lemma, lemma)[:STEM_CHARS]


def _have_same_roles(first: IndexedEvent, second: IndexedEvent) -> bool:
    """Embeddings distinguish neither who paid whom nor an action from its negation."""
    fewer, more = sorted((first.characters, second.characters), key=len)
    same_order = tuple(name for name in more if name in fewer) == fewer
    return same_order and first.predicate.negated == second.predicate.negated


def _get_threshold(first: Predicate, second: Predicate) -> float:
    if (
        first.verb[:STEM_CHARS] in second.text
        or second.verb[:STEM_CHARS] in first.text
        or first.verb == second.verb
    ):
        return SAME_VERB_SIMILARITY
    return SYNONYM_SIMILARITY if _get_canonical(first.verb) == _get_canonical(second.verb) else SIMILARITY

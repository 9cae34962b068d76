"""Finds the sentences of a manuscript that an event could rest on."""

import re
from typing import NamedTuple

import numpy as np

from backstory.language.embedding import embed
from backstory.manuscript.context import Index
from backstory.manuscript.voice import FIRST
from backstory.plan.model import Entity
from backstory.settings import Settings
from backstory.store.manuscript_records import Block, Manuscript

SHORTEST, LONGEST = 35, 290  # characters of a sentence that is worth quoting, and fits a prompt
SHORTLIST = 40
LAST_BLOCKS = 4  # where the book stops
# Out of its place, a sentence that opens like this is about nobody in particular.
LEANS = re.compile(r"\W*(?:He|She|They|It|His|Her|Their|This|That|These|Those|But|And|So|Then|If|Or)\b")
SPEAKERS = re.compile(r"\b(?:I|[Yy]ou|[Yy]our|[Ww]e|[Mm]y|me|us|[Oo]ur)\b")
# These report what might be, not what is.
UNSURE = re.compile(r"\?|\b(?:if|perhaps|might|suppose|unless|whether|as though)\b", re.I)


# A later event can rest on what someone owns, knows, wants or is, but not on a passing gesture.
LASTS = re.compile(
    r"\b(?:belong|own|inherit|possess|promis|swor|vow|owe|love|hate|fear|afraid|dislik|trust|suspect|suspici|knew"
    r"|know|learn|secret|want|wish|resolv|determin|refus|forb|order|sentenc|marri|engag|kill|murder|dead|died|stol"
    r"|hid|kept|gave|given|wore|lived|brother|sister|wife|husband|heir|enem|prison|always|never|only)"
)
PASSES = re.compile(
    r"\b(?:look(?:ed|ing|s)|nod|smil|laugh|sigh(?:ed|s)|glanc|shrug|star(?:ed|ing)|walk|turn|sat\b|stood|paus"
    r"|said|replied|asked|cried|moment|idea)"
)


class Quote(NamedTuple):
    block: int
    text: str


class Names:
    def __init__(self, cast: list[Entity]) -> None:
        self._own = {name: entity.name for entity in cast for name in [entity.name, *entity.aliases]}
        longest_first = sorted(self._own, key=len, reverse=True)
        self._pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})\b")

    def found_in(self, text: str) -> list[str]:
        return [self._own[name] for name in self._pattern.findall(text)]

    def settled(self, text: str) -> str:
        """With each alias as its owner's own name."""
        return self._pattern.sub(lambda name: self._own[name[0]], text)

    def removed(self, text: str) -> str:
        return self._pattern.sub("someone", text)


class Evidence:
    def __init__(
        self, settings: Settings, manuscript: Manuscript, blocks: list[Block], cast: list[Entity]
    ) -> None:
        self._settings, self._english = settings, manuscript.language == "en"
        self._narrator = manuscript.voice.narrator
        self._last_pages = len(blocks) - LAST_BLOCKS
        self._names = Names(cast)
        rated = [
            (Quote(block.index, text), self._worth(text, spoken, block))
            for block in blocks
            for text, spoken in zip(block.sentences, block.spoken, strict=True)
        ]
        rated = [pair for pair in rated if pair[1]] or [(quote, 1.0) for quote, _ in rated[-SHORTLIST:]]
        self._quotes = [quote for quote, _ in rated]
        self._blocks = np.array([quote.block for quote in self._quotes])
        # What came later is likelier still to hold.
        self._weights = np.array([worth for _, worth in rated]) * (
            0.7 + 0.3 * (self._blocks + 1) / len(blocks)
        )
        self._index = Index([self._spelled_out(quote.text) for quote in self._quotes])

    def bearing_on(self, event: str, count: int, *, lately: bool = False) -> list[Quote]:
        """The best first, each from a block of its own. With `lately`, only from where the book stops."""
        # Half the book may name the hero, so what else the event says counts for more.
        likeness = self._index.likeness(self._spelled_out(event)) + self._index.likeness(
            self._names.removed(event)
        )
        weights = self._weights * (self._blocks >= (self._last_pages if lately else 0))
        scores = (likeness + 1e-3) * weights
        shortlist = np.argsort(-scores, kind="stable")[: min(SHORTLIST, np.count_nonzero(weights))]
        ranks = scores[shortlist] / max(scores.max(), 1e-9)
        if self._english:  # the embedding model knows no other language
            ranks = (
                0.2 * ranks
                + self._closeness(event, [self._quotes[i].text for i in shortlist]) * weights[shortlist]
            )
        best: dict[int, Quote] = {}
        for i in shortlist[np.argsort(-ranks, kind="stable")]:
            best.setdefault(self._quotes[i].block, self._quotes[i])
        return list(best.values())[:count]

    def _closeness(self, text: str, others: list[str]) -> np.ndarray:
        vectors = np.asarray(embed(self._settings, [text, *others]))
        return np.asarray(vectors[1:] @ vectors[0])

    def _spelled_out(self, text: str) -> str:
        """So that "Holmes" finds "Sherlock", and the narrator's name finds "I"."""
        narrator = f" {self._narrator}" if self._narrator and FIRST.search(text) else ""
        return self._names.settled(text) + narrator

    def _worth(self, text: str, spoken: float, block: Block) -> float:
        """How well a sentence stands alone as a fact."""
        if not SHORTEST <= len(text) <= LONGEST or text.endswith((":", "-", "—", ",")):
            return 0
        worth = 1.0 if self._names.found_in(text) else 0.5
        if spoken:
            worth *= 0.3 if spoken < 0.9 or SPEAKERS.search(text) else 0.85
        worth *= 0.6 if LEANS.match(text) else 1
        worth *= 0.3 if UNSURE.search(text) else 1
        worth *= (1 if LASTS.search(text) else 0.65) * (0.7 if PASSES.search(text) else 1)
        worth *= min(1, 0.5 + len(text) / 200)
        return worth * (1 if text in block.summary else 0.85)

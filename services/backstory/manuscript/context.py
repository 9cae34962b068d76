"""What a model is told of a manuscript: recent and relevant summaries, in a budget that no book can grow."""

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from backstory.language.detect import language_name
from backstory.manuscript.keywords import content_words
from backstory.manuscript.prompts import SoFar
from backstory.manuscript.voice import last_sentences
from backstory.store.manuscript_records import Block, Manuscript, Voice
from backstory.text import shortened

RECENT_BLOCKS = 2
RELEVANT_BLOCKS = 2
SENTENCE_CHARS = 220
LAST_LINES_CHARS = 400


class Index:
    """Finds the texts that share a query's rarer words."""

    def __init__(self, texts: list[str]) -> None:
        self._vectorizer = TfidfVectorizer(analyzer=content_words, sublinear_tf=True)
        # The last row keeps the vocabulary from being empty.
        self._vectors = self._vectorizer.fit_transform([*texts, "story"])[:-1]

    def likeness(self, query: str) -> np.ndarray:
        return np.asarray((self._vectors @ self._vectorizer.transform([query]).T).toarray().ravel())


def story_so_far(manuscript: Manuscript, outline: list[Block], last: list[str], wanted: str = "") -> SoFar:
    """`outline` runs up to the block to follow, whose sentences end `last`. Nothing later is given away."""
    earlier, recent = outline[:-RECENT_BLOCKS], outline[-RECENT_BLOCKS:]
    lines = last_sentences(last, LAST_LINES_CHARS)
    ending = " ".join(lines)
    query = " ".join([*recent[-1].summary, ending, wanted])
    likeness = (
        Index([" ".join(block.summary) for block in earlier]).likeness(query) if earlier else np.zeros(0)
    )
    relevant = sorted(i for i in np.argsort(-likeness)[:RELEVANT_BLOCKS] if likeness[i] > 0)
    style = f"{_telling(manuscript.voice, manuscript.language)} {_sentence_length(recent[-1].summary)}"
    parts = {
        "Earlier": "\n".join(_summary_of(earlier[i]) for i in relevant),
        "Lately": "\n".join(_summary_of(block, leave_out=ending) for block in recent).strip(),
        "How it is told": style,
    }
    return SoFar("".join(f"{heading}:\n{text}\n\n" for heading, text in parts.items() if text), lines)


def _summary_of(block: Block, leave_out: str = "") -> str:
    return " ".join(clip(sentence) for sentence in block.summary if sentence not in leave_out)


def clip(sentence: str) -> str:
    return shortened(sentence, SENTENCE_CHARS)


def _sentence_length(summary: list[str]) -> str:
    """The last lines may be a few words of speech, and no guide."""
    words = sum(len(sentence.split()) for sentence in summary) // len(summary)
    return f"Its sentences have about {min(max(words, 10), 35)} words each."


def _telling(voice: Voice, language: str) -> str:
    if language != "en":  # person and tense are read from English words
        return f"In {language_name(language)}, in the person and tense of the last lines."
    pronoun = {"first": "I", "second": "you", "third": ""}[voice.person]
    narrator = f' "{pronoun}" is {voice.narrator}.' if voice.narrator else ""
    return (
        f"In {language_name(language)}, in the {voice.person} person and the {voice.tense} tense.{narrator}"
    )

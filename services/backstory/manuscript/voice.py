"""The person and tense in which a manuscript is told where it stops."""

import re
from typing import Literal

from backstory.language.sentences import SPEECH
from backstory.manuscript.book import Book
from backstory.manuscript.mentions import Mentions
from backstory.plan.model import Entity
from backstory.store.manuscript_records import Voice

RECENT_NARRATION = 200  # sentences; a book may change its narrator
TENSE_NARRATION = 1_500  # more, as a past-tense book may stop in a letter or an essay
LAST_LINES_CHARS = 600
FIRST = re.compile(r"\b(?:I|[Mm]y|me)\b")
SECOND = re.compile(r"\b[Yy]our?\b")
PAST = re.compile(
    r"\b(?:was|were|had|did|said|went|came|took|saw|knew|(?:[Hh]e|[Ss]he|I|[Tt]hey|[Yy]ou) \w{2,}ed)\b"
)
PRESENT = re.compile(
    r"\b(?:is|am|are|has|does|says?|goes|comes|takes|I[’']m|(?:[Hh]e|[Ss]he) (?!was)\w{2,}s)\b"
)


def find_voice(book: Book, names: list[tuple[Entity, Mentions]]) -> Voice:
    told = [sentence for sentence, share in zip(book.sentences, book.spoken, strict=True) if share == 0]
    narration = told[-TENSE_NARRATION:]
    if len(narration) < 10:
        narration = [SPEECH.sub("", sentence) for sentence in book.sentences[-RECENT_NARRATION:]]

    recent = narration[-RECENT_NARRATION:]
    first, second = _count(FIRST, recent), _count(SECOND, recent)
    person: Literal["first", "second", "third"] = "third"
    if max(first, second) > 0.15 * len(recent):
        person = "first" if first * 2 >= second else "second"
    return Voice(
        person=person,
        tense="present" if _count(PRESENT, narration) > 1.5 * _count(PAST, narration) else "past",
        narrator=None if person == "third" else _narrator(names),
        last_lines=last_lines(book.sentences, LAST_LINES_CHARS),
    )


def last_sentences(sentences: list[str], chars: int) -> list[str]:
    """As many whole sentences as fit, or the end of the last one."""
    kept = [sentences[-1][-chars:]]
    for sentence in reversed(sentences[-20:-1]):
        if len(sentence) + len(" ".join(kept)) >= chars:
            break
        kept.insert(0, sentence)
    return kept


def last_lines(sentences: list[str], chars: int) -> str:
    return " ".join(last_sentences(sentences, chars))


def _count(pattern: re.Pattern[str], sentences: list[str]) -> int:
    return sum(bool(pattern.search(sentence)) for sentence in sentences)


def _narrator(names: list[tuple[Entity, Mentions]]) -> str | None:
    """Whom the others call by name, and the narration hardly ever does."""
    unnamed = {entity.name: seen.addressed for entity, seen in names if seen.addressed > 3 * seen.narrated}
    best = max(unnamed, key=unnamed.__getitem__, default=None)
    most_addressed = max((seen.addressed for _, seen in names), default=0)
    return best if best and unnamed[best] * 3 >= most_addressed else None

"""Counting words, and finding an event in the prose that tells it."""

import re

from backstory.language.inflection import root_of
from backstory.text import LETTERS, UNSPACED

WORD = re.compile(rf"[{UNSPACED}][^\s\w]*|[^\s{UNSPACED}]+")
# A name says little: the hero is in every scene, and a narrator is "I".
NAME_WEIGHT = 0.3
SMALL_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an the and or but of to in on at by for from with into onto over out up off as that this it
        its he she they him her his hers their them i me my we our you your s was were is are be been
        had has have did while when after before about every who which where so then than came went got
        took made""",
    )
)
DEATH = dict.fromkeys(("dead", "death"), "die")


def count_words(text: str) -> int:
    return sum(1 for _ in WORD.finditer(text))


def first_words(text: str, count: int) -> str:
    ends = [word.end() for word in WORD.finditer(text)]
    return text[: ends[min(max(count, 1), len(ends)) - 1]]


def stems(text: str) -> set[str]:
    """Words by their first letters, which serves for inflection in most languages."""
    words = (word for word in LETTERS.findall(text.casefold()) if word not in SMALL_WORDS)
    return {root_of(DEATH.get(word, word))[:4] for word in words}


def telling_of(event: str, sentences: list[str]) -> tuple[float, list[int]]:
    """The share of the event's words that a few of the sentences hold, and which those are."""
    wanted = stems(event)
    names = stems(" ".join(word for word in LETTERS.findall(event) if word[0].isupper()))

    def weight(some: set[str]) -> float:
        return sum(NAME_WEIGHT if stem in names else 1 for stem in some)

    holds = [stems(sentence) & wanted for sentence in sentences]
    missing = set(wanted)
    chosen: list[int] = []
    while len(chosen) < max(2, len(wanted) // 2) and missing & set().union(*holds):
        best = max(range(len(holds)), key=lambda n: (weight(holds[n] & missing), len(holds[n])))
        missing -= holds[best]
        chosen.append(best)
    return (1 - weight(missing) / weight(wanted) if wanted else 0), sorted(chosen)

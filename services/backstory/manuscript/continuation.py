"""Plan-and-Write (Yao et al., 2019) with a language model: a storyline, and a sentence for each keyword."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from nltk.stem import PorterStemmer

from backstory.errors import BadReplyError
from backstory.jobs.run import Run
from backstory.llm.question import Question
from backstory.manuscript import keywords, prompts
from backstory.manuscript.revision import wording
from backstory.text import with_full_stop

T = TypeVar("T")
Planning = Literal["static", "dynamic", "none"]
REWORDINGS = 2
PASSAGE_WORDS = 200
MOST_LINES = 12  # in one reply


@dataclass
class Attempt:
    """One continuation, filled in as its replies come."""

    step: str
    story: prompts.SoFar
    planning: Planning
    turn: str = ""  # the kind of turn that it should take, which keeps it apart from the others
    storyline: list[str] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    failure: BadReplyError | None = None


def plan_and_write(run: Run, attempts: Sequence[Attempt]) -> None:
    """Each stage is asked for all attempts at once. A storyline that is already there is the writer's."""
    given = [attempt for attempt in attempts if attempt.storyline]
    static = [a for a in attempts if a.planning == "static" and not a.storyline]
    dynamic = [a for a in attempts if a.planning == "dynamic" and not a.storyline]

    asked = [(a, prompts.ask_storyline(f"{a.step}:storyline", a.story, a.turn)) for a in static]
    for attempt, planned in _answers(run, asked):
        attempt.storyline = planned.keywords

    in_steps = [(a, prompts.ask_steps(f"{a.step}:steps", a.story, a.turn)) for a in dynamic]
    for attempt, told in _answers(run, in_steps):
        attempt.storyline = [step.keyword for step in told.steps]
        attempt.sentences = [with_full_stop(step.sentence) for step in told.steps]

    unwritten = [a for a in attempts if not a.sentences and not a.failure]
    in_one = [
        (a, prompts.ask_sentences(f"{a.step}:sentences", a.story, a.storyline, a.turn)) for a in unwritten
    ]
    for attempt, written in _answers(run, in_one):
        attempt.sentences = written

    for number in range(REWORDINGS):
        _work_in_keywords(run, given, number)
    for attempt in attempts:
        if attempt not in given:
            attempt.storyline = _true_storyline(attempt)


def lengthen(run: Run, attempts: Sequence[Attempt]) -> None:
    """Each attempt goes on from its sentences, to about the length of a passage."""
    asked = [
        (a, prompts.ask_more(f"{a.step}:more", a.story, a.sentences, count))
        for a in attempts
        if not a.failure and (count := _lines_lacking(a.sentences))
    ]
    for attempt, more in _answers(run, asked):
        attempt.sentences = [*attempt.sentences, *more]


def _lines_lacking(sentences: list[str]) -> int:
    words = len(" ".join(sentences).split())
    return min(max(round((PASSAGE_WORDS - words) * len(sentences) / words), 0), MOST_LINES)


def uses(sentence: str, keyword: str) -> bool:
    """Whether the sentence has the keyword's words, in any inflection."""
    return keyword.casefold() in sentence.casefold() or stems(keyword) <= stems(sentence)


def stems(text: str) -> set[str]:
    return set(map(PorterStemmer().stem, wording(text).split()))


def _work_in_keywords(run: Run, attempts: Sequence[Attempt], number: int) -> None:
    lacking = [
        (attempt, place, keyword)
        for attempt in attempts
        for place, (keyword, sentence) in enumerate(zip(attempt.storyline, attempt.sentences, strict=False))
        if not uses(sentence, keyword)
    ]
    questions = [
        prompts.ask_rewording(f"{a.step}:reword:{place}:{number}", a.story, a.sentences[place], keyword)
        for a, place, keyword in lacking
    ]
    for (attempt, place, keyword), reply in zip(lacking, run.ask_all(questions), strict=True):
        if not isinstance(reply, BadReplyError) and uses(reply[0], keyword):
            attempt.sentences[place] = reply[0]


def _true_storyline(attempt: Attempt) -> list[str]:
    """A keyword that the model repeated, or then didn't use, gives way to its sentence's own."""
    storyline: list[str] = []
    for keyword, sentence in zip(attempt.storyline, attempt.sentences, strict=False):
        fits = uses(sentence, keyword) and keyword.count(" ") <= keywords.LONGEST_KEYWORD
        if fits and keyword.casefold() not in map(str.casefold, storyline):
            storyline.append(keyword)
        else:
            storyline += keywords.storyline([sentence], taken=storyline)
    return storyline


def _answers(run: Run, asked: Sequence[tuple[Attempt, Question[T]]]) -> Iterator[tuple[Attempt, T]]:
    replies = run.ask_all([question for _, question in asked])
    for (attempt, _), reply in zip(asked, replies, strict=True):
        if isinstance(reply, BadReplyError):
            attempt.failure = reply
        else:
            yield attempt, reply

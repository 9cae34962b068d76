"""What the planner's and the analyzer's requests share: field types, examples, batching and concurrency."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Annotated, TypeVar

from pydantic import AfterValidator

from backstory import limits
from backstory.errors import BadReplyError
from backstory.jobs.run import Run
from backstory.llm.asking import prose
from backstory.llm.question import Message, Question
from backstory.runtime.model_server import count_useful_slots
from backstory.text import one_line

T = TypeVar("T")

LABELLED_LINE = re.compile(r"^[^:：\n]{1,40}[:：][ *]*([^\s*].*)", re.MULTILINE)


def _normalize_text(text: str) -> str:
    text = one_line(text.replace("_", " "))  # in JSON, a model may write "Old_Painter"
    if len(text) > limits.SENTENCE_CHARS - 1:
        raise ValueError(f"it is over {limits.SENTENCE_CHARS - 1} characters")
    return text if any(character.isalnum() for character in text) else ""


def _require_words(text: str) -> str:
    if not text:
        raise ValueError("it holds no words")
    return text


OptionalText = Annotated[str, AfterValidator(_normalize_text)]
Text = Annotated[OptionalText, AfterValidator(_require_words)]


def split_labelled_lines(text: str) -> list[str]:
    """Returns what follows the label of each "Label: text" line. A model may translate the labels."""
    return [one_line(line[1]).strip("* ") for line in LABELLED_LINE.finditer(text)]


def split_batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def require_numbers(answered: Iterable[int], expected: Sequence[int]) -> None:
    if sorted(answered) != sorted(expected):
        raise ValueError(f"it must answer once for each of {', '.join(map(str, expected))}")


def build_short_question(
    step: str, messages: Sequence[Message], is_english: bool, *, max_tokens: int, temperature: float
) -> Question[str]:
    """Asks for one line. In English a cut-off reply is kept, and the parse trims or rejects it."""
    limit = max_tokens * (1 if is_english else 4)
    question = prose(step, messages, max_tokens=limit, temperature=temperature, allow_cut_off=is_english)
    return question.map_result(lambda text: text.splitlines()[0])


def ask_questions(run: Run, questions: Sequence[Question[T]]) -> list[T | None]:
    """Returns None for a question with no usable reply, which `run` records among the job's failures."""
    size = count_useful_slots() if run.job.address == "local" else max(len(questions), 1)
    results: list[T | BadReplyError] = []
    for batch in split_batches(questions, size):
        results += run.ask_all(batch)
    return [None if isinstance(result, BadReplyError) else result for result in results]

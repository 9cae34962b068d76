"""Asking many questions at the least cost: each once, in the order that a prompt cache likes."""

import time
from collections.abc import Sequence
from itertools import zip_longest
from typing import TypeVar
from urllib.parse import urlsplit

from backstory.addresses import is_this_machine
from backstory.errors import BadReplyError
from backstory.jobs.run import Run
from backstory.llm.question import Question

T = TypeVar("T")

REPORT_SECONDS = 5


def ask_in_lanes(run: Run, lanes: Sequence[Sequence[Question[T]]], doing: str) -> dict[str, T]:
    """The usable answers, by step. A lane's questions go one at a time, each after the one most like it."""
    width = 1 if _is_local(run.job.address) else run.studio.settings.max_calls
    answers: dict[str, T] = {}
    reported = time.monotonic()
    for start in range(0, len(lanes), width):
        ordered = [sorted(lane, key=_prompt) for lane in lanes[start : start + width]]
        for wave in zip_longest(*ordered):
            questions = {q.step: q for q in wave if q and q.step not in answers}
            for step, answer in zip(questions, run.ask_all(questions.values()), strict=True):
                if not isinstance(answer, BadReplyError):
                    answers[step] = answer
        if time.monotonic() - reported > REPORT_SECONDS:
            run.report(doing, start + len(ordered), len(lanes))
            reported = time.monotonic()
    return answers


def _prompt(question: Question[T]) -> list[str]:
    return [message.content for message in question.request.messages]


def _is_local(address: str) -> bool:
    """A server on this machine reads prompts no faster in parallel, and they would share its cache."""
    return address == "local" or is_this_machine(urlsplit(address).hostname or "")

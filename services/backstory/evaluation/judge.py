"""A model as the judge of two texts. Each pair is shown in both orders, which cancels a taste for A or B."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from backstory.evaluation.asking import ask_in_lanes
from backstory.jobs.run import Run
from backstory.llm.asking import choice
from backstory.llm.question import Question, conversation, step_for

SYSTEM = "You are a careful editor who compares stories. Answer with one letter, A or B."
BRIEFLY = "Letter only."


class Pair(NamedTuple):
    ours: str
    theirs: str
    question: str
    label: str = "Story"  # what the two texts are called
    context: str = ""


class Verdict(NamedTuple):
    """The probability that the judge gave to `ours` in each position."""

    as_a: float
    as_b: float

    @property
    def win(self) -> float:
        """1, 0, or a half for a tie, by both orders. Summing their log-odds would decide alike."""
        return credit((self.as_a + self.as_b) / 2)


def judge(run: Run, groups: Sequence[Sequence[Pair]]) -> dict[Pair, Verdict]:
    """A group is the pairs that share text. A pair with no usable answer has no verdict."""
    questions = {pair: _orders(pair) for group in groups for pair in group if pair.ours != pair.theirs}
    lanes = [[question for pair in group for question in questions.get(pair, ())] for group in groups]
    answers = ask_in_lanes(run, lanes, "Judging")
    ties = {pair: Verdict(0.5, 0.5) for group in groups for pair in group if pair not in questions}
    return ties | {
        pair: Verdict(answers[first.step]["A"], answers[second.step]["B"])
        for pair, (first, second) in questions.items()
        if first.step in answers and second.step in answers
    }


def credit(probability: float) -> float:
    return 0.5 if math.isclose(probability, 0.5, abs_tol=1e-12) else float(probability > 0.5)


def share_of_b(verdicts: Sequence[Verdict]) -> float:
    """The position bias: how often the judge answered B. A fair one does half the time."""
    return sum(1 - credit(v.as_a) + credit(v.as_b) for v in verdicts) / (2 * len(verdicts))


def _orders(pair: Pair) -> list[Question[dict[str, float]]]:
    questions = []
    for a, b in ((pair.ours, pair.theirs), (pair.theirs, pair.ours)):
        # The question comes last, so that several questions share one cached prompt.
        parts = [pair.context, f"{pair.label} A: {a}", f"{pair.label} B: {b}", f"{pair.question} {BRIEFLY}"]
        messages = conversation(SYSTEM, "\n\n".join(filter(None, parts)))
        questions.append(choice(step_for("judge", messages), messages, ["A", "B"]))
        questions[-1].request.max_tokens = 2  # room for "Story A", and none for a reason
    return questions

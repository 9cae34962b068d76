"""Verifying the parts of a link, in requests apart from the one that proposed it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import BaseModel

from backstory.analysis import prompts
from backstory.analysis.context import StoryContext, format_line
from backstory.analysis.requests import OptionalText, ask_questions, require_numbers, split_batches
from backstory.jobs.run import Run
from backstory.llm.asking import choice, structured
from backstory.llm.question import Question, conversation, step_for
from backstory.plan.model import Event

AssertionKind = Literal["needs", "causes", "shows", "given", "fits"]

ASSERTIONS_PER_EVENT = 4
# Under 0.5, because a small model also doubts many sound links, and a plan then stops growing.
MIN_PROBABILITIES = {"needs": 0.4, "causes": 0.3, "shows": 0.6, "given": 0.6}
MIN_RETRIEVED_PROBABILITY = 0.85  # for a cause found by similarity, which is less likely to begin with
FAILURE_REASONS = {
    "needs": "the event does not need it",
    "causes": "it does not make that true",
    "shows": "it does not show that",
    "given": "it needs a cause",
}


class Assertion(NamedTuple):
    """That `event` needs, causes or shows `state`; that `state` is a given; or that `event` fits."""

    kind: AssertionKind
    event: str
    state: str
    near: str  # the id of an event, around which a request shows the plan
    is_retrieved: bool = False

    @property
    def key(self) -> tuple[str, str, str]:
        return self.kind, format_line(self.event), format_line(self.state)


class Verdict(NamedTuple):
    accepted: bool
    reason: str


UNANSWERED = Verdict(False, "the verifier gave no usable reply")


class Answer(BaseModel):
    number: int
    reason: OptionalText
    answer: bool


class AnswersReply(BaseModel):
    answers: list[Answer]


class LinkVerifier:
    def __init__(self, run: Run, context: StoryContext) -> None:
        self._run, self._context = run, context
        self._verdicts: dict[tuple[str, str, str], Verdict] = {}

    def prefetch(self, assertions: Iterable[Assertion]) -> None:
        """Where requests are batched, one round trip for all that may be needed is faster than several."""
        if self._context.scope.sees_plan:
            self.verify(assertions)

    def verify(self, assertions: Iterable[Assertion]) -> None:
        pending = list({each.key: each for each in assertions if each.key not in self._verdicts}.values())
        if self._context.scope.sees_plan:
            batches = list(split_batches(pending, self._context.scope.batch_size * ASSERTIONS_PER_EVENT))
            questions = [self._build_batch_question(batch) for batch in batches]
        else:
            batches = [[assertion] for assertion in sorted(pending, key=lambda each: each.kind)]
            questions = [_build_single_question(assertion) for [assertion] in batches]
        for batch, verdicts in zip(batches, ask_questions(self._run, questions), strict=True):
            unanswered = [UNANSWERED] * len(batch)
            self._verdicts.update(zip((each.key for each in batch), verdicts or unanswered, strict=True))

    def get_verdict(self, assertion: Assertion) -> Verdict:
        return self._verdicts[assertion.key]

    def _build_batch_question(self, assertions: list[Assertion]) -> Question[list[Verdict]]:
        context = self._context
        targets: list[Event] = [context.events[e] for e in dict.fromkeys(each.near for each in assertions)]
        story = "".join(f"- {format_line(event.text)}\n" for event in context.select_visible_events(targets))
        lines = "\n".join(f"{n}. {self._format_assertion(each)}" for n, each in enumerate(assertions, 1))
        prompt = (
            f"{context.format_header(targets)}\nThe story so far, ending last:\n{story}\nQuestions:\n{lines}"
        )
        messages = conversation(prompts.BATCH_VERIFICATION_SYSTEM, prompt)
        numbers = range(1, len(assertions) + 1)
        question = structured(
            step_for("verify", messages),
            messages,
            AnswersReply,
            max_tokens=100 + 60 * len(assertions),
            temperature=0,
            check=lambda reply: require_numbers((each.number for each in reply.answers), numbers),
        )
        return question.map_result(
            lambda reply: [Verdict(a.answer, a.reason) for a in sorted(reply.answers, key=lambda a: a.number)]
        )

    def _format_assertion(self, assertion: Assertion) -> str:
        event, state = format_line(assertion.event), format_line(assertion.state)
        if assertion.kind == "fits":
            following = format_line(self._context.events[assertion.near].text)
            return f"FITS: new event “{event}”, just before “{following}”"
        return f"{assertion.kind.upper()}: " + f"event “{event}”, " * bool(event) + f"state “{state}”"


def _build_single_question(assertion: Assertion) -> Question[list[Verdict]]:
    system, template, examples = prompts.SINGLE_VERIFICATION[assertion.kind]
    messages = conversation(
        system,
        template.format(event=format_line(assertion.event), state=format_line(assertion.state)),
        [(template.format(event=event, state=state), answer) for event, state, answer in examples],
    )
    threshold = MIN_RETRIEVED_PROBABILITY if assertion.is_retrieved else MIN_PROBABILITIES[assertion.kind]
    reason = FAILURE_REASONS[assertion.kind]
    question = choice(step_for(f"verify {assertion.kind}", messages), messages, ["Yes", "No"])
    return question.map_result(lambda probabilities: [Verdict(probabilities["Yes"] >= threshold, reason)])

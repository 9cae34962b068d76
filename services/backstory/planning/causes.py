"""Asking for the events that meet open preconditions, and verifying them."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from backstory.analysis.context import StoryContext, format_line
from backstory.analysis.linking import Proposal, select_updates
from backstory.analysis.plan_updates import Update, apply_updates
from backstory.analysis.requests import (
    OptionalText,
    ask_questions,
    build_short_question,
    require_numbers,
    split_batches,
)
from backstory.analysis.verification import Assertion
from backstory.jobs.run import Run
from backstory.llm.asking import structured
from backstory.llm.question import Question, conversation, step_for
from backstory.plan.model import Condition, Event, Plan, Rejection
from backstory.planning import prompts
from backstory.planning.brief import iter_event_ids
from backstory.planning.candidates import CandidateFilter, normalize_event
from backstory.text import shortened

TEMPERATURE = 0.4
RETRY_TEMPERATURE_STEP = 0.25
KIND_ORDER = {"reason": 0, "location": 2}


@dataclass(frozen=True)
class OpenPrecondition:
    condition: Condition
    consumer: Event  # the earliest event that needs it
    rejections: list[Rejection]  # of the causes already proposed for it


@dataclass(frozen=True)
class Candidate:
    precondition: OpenPrecondition
    text: str
    before: Event


class NumberedCause(BaseModel):
    precondition: int
    existing: int
    event: OptionalText
    before: int


class CausesReply(BaseModel):
    causes: list[NumberedCause]


def meet_preconditions(
    run: Run, context: StoryContext, preconditions: Sequence[OpenPrecondition], capacity: int, step: str
) -> tuple[Plan, list[Rejection]]:
    """Returns a copy of the plan with at most `capacity` new causes, and one rejection for each failure."""
    batches = list(split_batches(preconditions, context.scope.batch_size))
    if context.scope.sees_plan:
        questions = [_build_batch_question(context, batch, capacity, step) for batch in batches]
    else:
        questions = [_build_single_question(context, precondition, step) for [precondition] in batches]
    candidates, rejections = [], []
    for batch, reply in zip(batches, ask_questions(run, questions), strict=True):
        candidates += reply or []
        if reply is None:
            rejections += [Rejection(state=each.condition.text, reason="no usable reply") for each in batch]
    proposals = _propose_causes(context, candidates, capacity, rejections)
    result = select_updates(run, context, proposals)
    plan, faulty = apply_updates(context, result.updates)
    return plan, [*rejections, *result.rejections, *(rejection for _, rejection in faulty)]


def _propose_causes(
    context: StoryContext, candidates: list[Candidate], capacity: int, rejections: list[Rejection]
) -> list[Proposal]:
    """Appends to `rejections` the candidates that fail without a model's verdict."""
    checks, ids, proposals = CandidateFilter(context), iter_event_ids(context.plan), []
    new_events: dict[str, tuple[Event, Event]] = {}  # by id: the event, and the one that it precedes
    # Of the causes that precede one event, a motive's comes first and a location's last.
    for candidate in sorted(candidates, key=lambda each: KIND_ORDER.get(each.precondition.condition.kind, 1)):
        condition, consumer = candidate.precondition.condition, candidate.precondition.consumer
        duplicate, reason = checks.find_duplicate(candidate.text), None
        cause, before = Event(id="", text=candidate.text, open=True), candidate.before
        if duplicate in context.events:
            cause = context.events[duplicate]
            if context.indexes[cause.id] >= context.indexes[consumer.id]:
                reason = "it repeats the event that needs it, or a later one"
        elif duplicate:
            cause, before = new_events[duplicate]
            if context.indexes[before.id] > context.indexes[consumer.id]:
                reason = "it repeats a later event"
        elif not (reason := checks.find_flaw(candidate.text, before)):
            if len(new_events) == capacity:
                reason = "the plan is full"
            else:
                cause.id = next(ids)
                new_events[cause.id] = cause, before
                checks.add_event(cause)
        if reason:
            rejections.append(Rejection(event=candidate.text, state=condition.text, reason=reason))
            continue
        assertions = [Assertion("causes", cause.text, condition.text, consumer.id)]
        if (
            cause.id in new_events and context.scope.sees_plan
        ):  # a small model's answer is no better than chance
            assertions.append(Assertion("fits", cause.text, context.plan.ending.text, before.id))
        proposals.append(Proposal([], [(Update(condition, cause=cause, before=before.id), assertions)]))
    return proposals


def _build_single_question(
    context: StoryContext, precondition: OpenPrecondition, step: str
) -> Question[list[Candidate]]:
    consumer, state = precondition.consumer, format_line(precondition.condition.text)
    task = prompts.SINGLE_CAUSE_TEMPLATE.format(event=consumer.text, state=state)
    prompt = context.format_header([consumer]) + task + context.format_language_instruction()
    messages = conversation(prompts.SINGLE_CAUSE_SYSTEM, prompt, prompts.SINGLE_CAUSE_EXAMPLES)
    # No other events are shown, not even rejected ones, because a small model copies them.
    temperature = TEMPERATURE + RETRY_TEMPERATURE_STEP * len(precondition.rejections)
    name = step_for(_name_step(step, [precondition]), messages)
    question = build_short_question(
        name, messages, context.is_english, max_tokens=28, temperature=temperature
    )
    return question.map_result(
        lambda text: [Candidate(precondition, normalize_event(context, text), consumer)]
    )


def _build_batch_question(
    context: StoryContext, preconditions: list[OpenPrecondition], capacity: int, step: str
) -> Question[list[Candidate]]:
    consumers = [each.consumer for each in preconditions]
    facts, visible = context.find_facts(e.text for e in consumers), context.select_visible_events(consumers)
    events = dict(enumerate(visible, len(facts) + 1))
    numbers = {event.id: number for number, event in events.items()}
    lines = []
    for number, each in enumerate(preconditions, 1):
        lines.append(
            f"{number}. {format_line(each.condition.text)} (needed by event {numbers[each.consumer.id]})"
        )
        lines += [
            f"   rejected: {format_line(f'{r.event} ({r.reason})')}" for r in each.rejections if r.event
        ]
    prompt = (
        f"{context.format_header(consumers)}\n"
        f"The story, in order:\n{context.format_sources(facts, visible)}\n"
        f"The plan has room for {capacity} more events.\nOpen preconditions:\n" + "\n".join(lines)
    )
    messages = conversation(prompts.BATCH_CAUSE_SYSTEM, prompt + context.format_language_instruction())

    def convert_reply(reply: CausesReply) -> list[Candidate]:
        require_numbers((cause.precondition for cause in reply.causes), range(1, len(preconditions) + 1))
        candidates = []
        for cause in sorted(reply.causes, key=lambda cause: cause.precondition):
            precondition = preconditions[cause.precondition - 1]
            if cause.existing not in events and not cause.event:
                raise ValueError(f"precondition {cause.precondition} has neither an existing nor a new event")
            text = (
                events[cause.existing].text
                if cause.existing in events
                else normalize_event(context, cause.event)
            )
            before = events.get(min(cause.before, numbers[precondition.consumer.id]), precondition.consumer)
            candidates.append(Candidate(precondition, text, before))
        return candidates

    name, max_tokens = step_for(_name_step(step, preconditions), messages), 100 + 100 * len(preconditions)
    question = structured(name, messages, CausesReply, max_tokens=max_tokens, temperature=TEMPERATURE)
    return question.map_result(convert_reply)


def _name_step(step: str, preconditions: Sequence[OpenPrecondition]) -> str:
    names = (f"{each.condition.id} “{shortened(each.condition.text, 80)}”" for each in preconditions)
    return f"{step} meet {', '.join(names)}"

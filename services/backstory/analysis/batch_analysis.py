"""Event analysis for a capable model: a request sees the plan, and answers for many events in JSON."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from backstory import limits
from backstory.analysis import prompts
from backstory.analysis.context import StoryContext
from backstory.analysis.models import EventAnalysis, Precondition
from backstory.analysis.requests import OptionalText, ask_questions, require_numbers, split_batches
from backstory.analysis.state_parser import is_state, normalize_state
from backstory.jobs.run import Run
from backstory.llm.asking import structured
from backstory.llm.question import Question, conversation, step_for
from backstory.plan.model import Condition, Event, Kind

MAX_STATES = 6  # preconditions, or effects, of one event
TEMPERATURE = 0.3


class State(BaseModel):
    state: OptionalText
    kind: Kind
    subject: OptionalText
    relation: Literal["has", "at", "knows", "wants", "alive", "is", "other"]
    object: OptionalText
    negated: bool


class SourcedState(State):
    source: int


class EventReply(BaseModel):
    number: int
    actor: OptionalText
    preconditions: list[SourcedState]
    effects: list[State]


class EventsReply(BaseModel):
    events: list[EventReply]


def analyze_in_batches(
    run: Run, context: StoryContext, events: Sequence[Event], step: str
) -> list[EventAnalysis]:
    questions = [
        _build_question(context, batch, step) for batch in split_batches(events, context.scope.batch_size)
    ]
    return [analysis for batch in ask_questions(run, questions) for analysis in batch or ()]


def _build_question(context: StoryContext, events: list[Event], step: str) -> Question[list[EventAnalysis]]:
    facts, visible = context.find_facts(e.text for e in events), context.select_visible_events(events)
    sources: dict[int, Event | Condition] = dict(enumerate([*facts, *visible], 1))
    ids = [event.id for event in events]
    targets = {number: e for number, e in enumerate(visible, len(facts) + 1) if e.id in ids}
    prompt = (
        f"{context.format_header(events)}\nThe story, in order:\n{context.format_sources(facts, visible)}\n"
        f"Analyze these events: {', '.join(map(str, targets))}.{context.format_language_instruction()}"
    )

    def convert_event(reply: EventReply) -> EventAnalysis:
        preconditions = [
            Precondition(state, [sources[need.source]] if need.source in sources else [])
            for need in reply.preconditions[:MAX_STATES]
            if (state := _convert_state(context, need))
        ]
        effects = [
            state for effect in reply.effects[:MAX_STATES] if (state := _convert_state(context, effect))
        ]
        actor = context.entities.find_character(reply.actor)
        return EventAnalysis(targets[reply.number], actor, preconditions, effects)

    messages = conversation(prompts.BATCH_ANALYSIS_SYSTEM, prompt)
    question = structured(
        step_for(f"{step} analyze {' '.join(ids)}", messages),
        messages,
        EventsReply,
        max_tokens=400 * len(events),
        temperature=TEMPERATURE,
        check=lambda reply: require_numbers((each.number for each in reply.events), list(targets)),
    )
    return question.map_result(
        lambda reply: list(map(convert_event, sorted(reply.events, key=lambda e: e.number)))
    )


def _convert_state(context: StoryContext, reply: State) -> Condition | None:
    """Returns None for an empty answer, or for an action in place of a state."""
    text = normalize_state(reply.state)
    if not text or (context.is_english and not is_state(context.settings, text)):
        return None
    condition = Condition(id="", kind=reply.kind, text=text)
    if reply.relation != "other" and reply.subject:
        condition.subject, condition.relation = reply.subject[: limits.NAME_CHARS], reply.relation
        condition.object, condition.negated = reply.object or None, reply.negated
    return condition

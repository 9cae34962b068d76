"""Event analysis for a small model: short, stateless questions about one event, answered in plain sentences.

Asked in JSON, or for several things at once, a small model fills every field whether or not it applies.
"""

from collections.abc import Sequence

from backstory.analysis import prompts
from backstory.analysis.context import StoryContext, format_line
from backstory.analysis.event_parser import find_subject_phrase, is_intentional
from backstory.analysis.models import EventAnalysis, Precondition
from backstory.analysis.requests import ask_questions, build_short_question, split_labelled_lines
from backstory.analysis.state_index import get_state_key
from backstory.analysis.state_parser import extract_states, normalize_state, parse_state
from backstory.jobs.run import Run
from backstory.language.embedding import embed
from backstory.llm.asking import prose
from backstory.llm.question import Question, conversation, step_for
from backstory.plan.model import Condition, Event, Kind

MAX_EARLIER_EVENTS = 200  # searched for a precondition's source
MAX_SHOWN_EVENTS = 4
MAX_STATE_WORDS = 14
NEED_TEMPERATURE = 0.3
MIN_SOURCE_SIMILARITY = 0.45
# Asked in turn when an event is revisited.
FURTHER_KINDS: tuple[Kind, ...] = ("how", "interaction", "location")


def analyze_singly(
    run: Run, context: StoryContext, events: Sequence[Event], step: str
) -> list[EventAnalysis]:
    # Questions of one kind go together, so that the server keeps their shared prefix.
    changes = ask_questions(run, [_build_change_question(context, event) for event in events])
    asked = [(event, kind) for event in events for kind in _select_kinds(context, event)]
    replies = ask_questions(run, [_build_need_question(context, event, kind, step) for event, kind in asked])
    needs: dict[str, list[Condition]] = {event.id: [] for event in events}
    for (event, _), states in zip(asked, replies, strict=True):
        needs[event.id] += states or []
    analyses = []
    for event, change in zip(events, changes, strict=True):
        before, after = change or ([], [])
        states = [s for s in (*needs[event.id], *before) if _is_plausible(context, event, s, after)]
        preconditions = [Precondition(state, _retrieve_sources(context, event, state)) for state in states]
        if change or states:
            analyses.append(EventAnalysis(event, _get_actor(context, event), preconditions, after))
    return analyses


def infer_link_states(
    run: Run, context: StoryContext, pairs: Sequence[tuple[Event, Event]]
) -> list[list[Condition]]:
    """Returns, for each (cause, effect) pair, the states through which one may lead to the other."""
    questions = []
    for cause, effect in pairs:
        name = _find_subject_name(context, effect) or _get_protagonist(context)
        prompt = prompts.LINK_TEMPLATE.format(cause=cause.text, effect=effect.text, actor=name)
        prompt += context.format_language_instruction()
        messages = conversation(prompts.LINK_SYSTEM, prompt, prompts.LINK_EXAMPLES)
        step = step_for(f"link {cause.id} {effect.id}", messages)
        questions.append(
            build_short_question(step, messages, context.is_english, max_tokens=22, temperature=0)
        )
    replies = ask_questions(run, questions)
    return [_parse_states(context, reply, "reason")[:1] if reply else [] for reply in replies]


def _is_plausible(context: StoryContext, event: Event, state: Condition, effects: list[Condition]) -> bool:
    """A small model also offers the event's own result, or its absence, as a precondition."""
    if (state.negated and state.relation != "alive") or get_state_key(state) in map(get_state_key, effects):
        return False
    return state.relation != "knows" or is_intentional(context.settings, event.text)


def _get_actor(context: StoryContext, event: Event) -> str | None:
    """Without a parse, the first character named is taken to act."""
    if event.actor or context.is_english:
        return event.actor
    return next((e.name for e in context.entities.find_mentions(event.text) if e.kind == "character"), None)


def _find_subject_name(context: StoryContext, event: Event) -> str | None:
    """Returns the actor, or else a subject who is not in the cast, such as "A doctor"."""
    if (actor := _get_actor(context, event)) or not context.is_english:
        return actor
    return find_subject_phrase(context.settings, event.text)


def _get_protagonist(context: StoryContext) -> str:
    return next((entity.name for entity in context.plan.entities if entity.kind == "character"), "the actor")


def _select_kinds(context: StoryContext, event: Event) -> list[Kind]:
    if event is not context.plan.ending and not _find_subject_name(context, event):
        return []
    if context.plan.growth and (count := context.plan.growth.analysis_counts.get(event.id)):
        return [FURTHER_KINDS[(count - 1) % len(FURTHER_KINDS)]]
    if event is context.plan.ending:
        return ["reason", "how", "interaction"]
    is_chosen = not context.is_english or is_intentional(context.settings, event.text)
    return ["reason"] if is_chosen else []


def _build_change_question(
    context: StoryContext, event: Event
) -> Question[tuple[list[Condition], list[Condition]]]:
    """It sees nothing of the story, which a small model would repeat in place of reading the event."""
    prompt = event.text + context.format_language_instruction()
    messages = conversation(prompts.CHANGE_SYSTEM, prompt, prompts.CHANGE_EXAMPLES)

    def convert_reply(text: str) -> tuple[list[Condition], list[Condition]]:
        if len(lines := split_labelled_lines(text)) < 2:
            raise ValueError('it needs one line for "Requires" and one for "Result"')
        return _parse_states(context, lines[0], "item_state"), _parse_states(context, lines[1], "item_state")

    name = step_for(f"analyze {event.id}", messages)
    return prose(name, messages, max_tokens=100, temperature=0).map_result(convert_reply)


def _build_need_question(
    context: StoryContext, event: Event, kind: Kind, step: str
) -> Question[list[Condition]]:
    task = prompts.NEED_QUESTIONS[kind].format(
        actor=_find_subject_name(context, event) or _get_protagonist(context)
    )
    index, checkpoint = context.indexes[event.id], context.plan.growth
    # The landmarks are the same for most events, so the server keeps them in its cached prefix.
    landmarks = [context.events[e] for e in checkpoint.landmarks if e in context.events] if checkpoint else []
    preceding = context.plan.events[max(index - MAX_SHOWN_EVENTS, 0) : index]
    earlier = [e for e in landmarks or preceding if context.indexes[e.id] < index]
    story = " ".join(format_line(e.text) for e in earlier[-MAX_SHOWN_EVENTS:])
    prompt = context.format_header([event]) + f"Earlier: {story}\n" * bool(story)
    prompt += f"Event: {event.text}\n{task}{context.format_language_instruction()}"
    messages = conversation(prompts.NEED_SYSTEM, prompt, prompts.NEED_EXAMPLES)
    name = step_for(f"{step} analyze {event.id} {kind}", messages)
    question = build_short_question(
        name, messages, context.is_english, max_tokens=22, temperature=NEED_TEMPERATURE
    )
    return question.map_result(lambda text: _parse_states(context, text, kind)[:1])


def _parse_states(context: StoryContext, line: str, kind: Kind) -> list[Condition]:
    """`kind` is that of the question. In English, the parse decides instead."""
    if (text := normalize_state(format_line(line))) in ("", "None"):
        return []
    if not context.is_english:
        return [Condition(id="", kind=kind, text=text)]
    texts = [each for each in extract_states(context.settings, text) if len(each.split()) <= MAX_STATE_WORDS]
    return [parse_state(context.settings, each, context.entities.is_character) for each in texts]


def _retrieve_sources(context: StoryContext, event: Event, state: Condition) -> list[Event | Condition]:
    """Returns the earlier event or fact that is nearest in meaning, if one is near enough."""
    index = context.indexes[event.id]
    candidates: list[Event | Condition] = [
        *context.find_facts([state.text]),
        *context.plan.events[max(index - MAX_EARLIER_EVENTS, 0) : index],
    ]
    if context.entities.is_character(state.subject or "") and state.relation != "wants":
        # No one comes to have or know something through an event in which they take no part.
        subject = context.entities.find_entity(state.subject or "")
        candidates = [each for each in candidates if subject in context.entities.find_mentions(each.text)]
    vectors = embed(context.settings, [state.text, *(candidate.text for candidate in candidates)])
    similarities = vectors[1:] @ vectors[0]
    is_near = bool(candidates) and similarities.max() >= MIN_SOURCE_SIMILARITY
    return [candidates[int(similarities.argmax())]] if is_near else []

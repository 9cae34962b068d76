"""The brief that guides the planner: the cast, what really happened, and a few landmark events."""

from collections.abc import Iterator
from itertools import count

from pydantic import BaseModel

from backstory import limits
from backstory.analysis.context import StoryContext, format_line
from backstory.analysis.entities import PlanEntityIndex, split_words
from backstory.analysis.event_parser import find_actor, find_named_participants, resolve_subject_pronoun
from backstory.analysis.requests import OptionalText, Text
from backstory.analysis.syntax import find_subject, get_noun_phrase, parse_root
from backstory.jobs.run import Run
from backstory.llm.asking import prose, structured
from backstory.llm.question import conversation, step_for
from backstory.plan.claims import name_key
from backstory.plan.model import Entity, Event, Plan, Rejection, fresh_id
from backstory.planning import prompts
from backstory.planning.candidates import CandidateFilter, normalize_event
from backstory.planning.preview import BriefPreview, parse_brief_lines

BATCH_TEMPERATURE, SINGLE_TEMPERATURE = 0.7, 0.3
EVENTS_PER_LANDMARK = 3


class Character(BaseModel):
    name: Text
    role: OptionalText


class Brief(BaseModel):
    cast: list[Character]
    truth: Text
    landmarks: list[OptionalText]


def count_landmarks(context: StoryContext, size: int) -> int:
    """At most a third of the new events, and few enough that a request can show them all."""
    new_count = size - len(context.plan.events)
    return min((new_count + 1) // EVENTS_PER_LANDMARK, context.scope.max_events // 4)


def request_brief(run: Run, context: StoryContext, landmark_count: int, step: str) -> Brief:
    ending = context.plan.ending
    facts = " ".join(f"{format_line(fact.text).rstrip('.')}." for fact in context.find_facts([ending.text]))
    required = " ".join(format_line(e.text) for e in context.plan.events[:-1][-limits.INCLUDED_EVENTS :])
    lines = {"Already so": facts, "These happen too": required, "Ending": ending.text}
    prompt = context.format_header([ending]) + "\n".join(f"{k}: {text}" for k, text in lines.items() if text)
    prompt += context.format_language_instruction()
    max_tokens = (400 + 50 * landmark_count) * (1 if context.is_english else 2)
    if context.scope.sees_plan:
        messages = conversation(prompts.BATCH_BRIEF_SYSTEM, f"{prompt}\nGive {landmark_count} landmarks.")
        name = step_for(f"{step} brief", messages)
        question = structured(name, messages, Brief, max_tokens=max_tokens, temperature=BATCH_TEMPERATURE)
    else:
        messages = conversation(prompts.SINGLE_BRIEF_SYSTEM, prompt, prompts.SINGLE_BRIEF_EXAMPLES)
        name = step_for(f"{step} brief", messages)
        question = prose(name, messages, max_tokens=max_tokens, temperature=SINGLE_TEMPERATURE).map_result(
            lambda text: Brief.model_validate(parse_brief_lines(text))
        )
    brief = run.ask(question, on_text=BriefPreview(run.report, landmark_count))
    return brief.model_copy(update={"landmarks": brief.landmarks[:landmark_count]})


def add_cast(context: StoryContext, brief: Brief) -> Plan:
    """Returns a copy of the plan with the brief's truth and cast, and everyone whom the writer named."""
    plan = context.plan.model_copy(deep=True, update={"conflict": brief.truth})
    entities, gone = PlanEntityIndex(plan, context.setting.entities), context.setting.gone()
    cast = [
        Entity(name=c.name[: limits.NAME_CHARS], kind="character", description=c.role) for c in brief.cast
    ]
    if context.is_english:
        _alias_ending_subject(context, cast)
        texts = filter(None, (plan.ending.text, "" if plan.manuscript else plan.premise))
        names = [name for text in texts for name in find_named_participants(context.settings, text)]
        cast += [Entity(name=name[: limits.NAME_CHARS], kind="character") for name in names]
    for character in cast:
        if name_key(character.name) not in gone:
            entities.add_entity(character)
    return plan


def add_landmarks(context: StoryContext, texts: list[str]) -> tuple[list[Event], list[Rejection]]:
    """Inserts the usable landmarks into `context.plan`, spread among the events that the writer required."""
    plan, candidates = context.plan, CandidateFilter(context)
    landmarks: list[Event] = []
    rejections: list[Rejection] = []
    deceased: set[str] = set()
    ids = iter_event_ids(plan)
    for text in (normalize_event(context, text) for text in texts if text):
        if landmarks and context.is_english:
            text = resolve_subject_pronoun(context.settings, text, landmarks[-1].text)
        reason = candidates.find_flaw(text, plan.ending)
        if deceased and (actor := find_actor(context.settings, text, context.entities)) in deceased:
            reason = f"{actor} is dead by then"
        if reason or candidates.find_duplicate(text):
            rejections.append(Rejection(event=text, reason=reason or "it repeats another event"))
        else:
            landmarks.append(Event(id=next(ids), text=text, open=True))
            candidates.add_event(landmarks[-1])
            deceased.update(candidates.find_deaths(text))
    groups = (landmarks, plan.events[:-1])
    positions = [((n + 1) / (len(group) + 1), event) for group in groups for n, event in enumerate(group)]
    plan.events = [*(event for _, event in sorted(positions, key=lambda pair: pair[0])), plan.ending]
    return landmarks, rejections


def iter_event_ids(plan: Plan) -> Iterator[str]:
    return (f"e{number}" for number in count(int(fresh_id("e", [*plan.events, *plan.conditions])[1:])))


def _alias_ending_subject(context: StoryContext, cast: list[Entity]) -> None:
    """An ending's "the ferryman" is the character whom the model named and described as a ferryman."""
    subject = find_subject(parse_root(context.settings, context.plan.ending.text))
    if subject is None or subject.pos_ != "NOUN":
        return
    phrase = get_noun_phrase(subject)
    if all(split_words(character.name) != split_words(phrase) for character in cast):
        for character in cast:
            if subject.lower_ in split_words(f"{character.name} {character.description}")[:5]:
                character.aliases.append(phrase[: limits.NAME_CHARS])
                return

"""The paper's rival: a language model that picks the skeleton from the same graph."""

from collections import defaultdict
from typing import Any

from pydantic import Field, create_model

from backstory.evaluation.asking import ask_in_lanes
from backstory.evaluation.entrants import Pick
from backstory.jobs.run import Run
from backstory.llm.asking import structured
from backstory.llm.question import Question, conversation, step_for
from backstory.plan.model import Plan
from backstory.store.calls import list_calls

SYSTEM = (
    "You edit stories. You get an ending, the numbered events that lead to it, and a graph in which each "
    "line is: cause -> effect: the condition that joins them. Pick the events that make the best short "
    "version: those that are most fun, that cause one another, and that bear most on the ending. "
    'Reply as JSON: {"events": [their numbers]}.'
)


def pick_skeletons(run: Run) -> dict[str, Any]:
    """A Pick for each of params["plans"], or None where the model gave no usable one."""
    plans = [Plan.model_validate(plan) for plan in run.job.params["plans"]]
    questions = [_question(plan, run.job.params["k"] - 1) for plan in plans]
    answers = ask_in_lanes(run, [[question] for question in questions], "The rival is selecting")
    calls = defaultdict(list)
    for call in list_calls(run.studio.store, [run.job.id]):
        calls[call["step"]].append(call)
    picks = [
        Pick(
            skeleton=[plan.events[n - 1].id for n in sorted(answers[step].events)] + [plan.ending.id],
            seconds=sum(call["seconds"] for call in calls[step]),
            tokens=sum(call["prompt_tokens"] + call["completion_tokens"] for call in calls[step]),
        )
        if step in answers
        else None
        for plan, step in zip(plans, (question.step for question in questions), strict=True)
    ]
    return {"picks": picks}


def _question(plan: Plan, count: int) -> Question[Any]:
    numbers = {event.id: number for number, event in enumerate(plan.events, 1)}
    last = len(numbers) - 1
    events = "\n".join(f"{numbers[event.id]}. {event.text}" for event in plan.events[:-1])
    links = sorted(
        (numbers[c.established_by], numbers[effect], c.text)
        for c in plan.conditions
        if c.established_by
        for effect in c.enables
    )
    graph = "\n".join(f"{cause} -> {'ending' if to > last else to}: {text}" for cause, to, text in links)
    prompt = f"Ending: {plan.ending.text}\n\nEvents:\n{events}\n\nGraph:\n{graph}\n\n"
    messages = conversation(SYSTEM, f"{prompt}Pick {count} different events from 1 to {last}.")

    def check(reply: Any) -> None:
        if len(set(reply.events) & set(range(1, last + 1))) < count:
            raise ValueError(f"it must name {count} different numbers from 1 to {last}, not {reply.events}")

    shape = create_model("Picked", events=(list[int], Field(min_length=count, max_length=count)))
    step = step_for("rival", messages)
    return structured(step, messages, shape, max_tokens=20 + 5 * count, temperature=0, check=check)

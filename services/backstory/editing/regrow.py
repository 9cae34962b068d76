"""Regrowing an event's causes, and growing a plan further.

A branch is regrown on a copy and saved whole, so a job that fails or pauses leaves the plan as it was.
"""

import hashlib
from typing import Any, Unpack

from pydantic import BaseModel

from backstory import limits
from backstory.editing.apply import commit, plan_at_rest
from backstory.editing.surgery import prune
from backstory.errors import BadReplyError, ConflictError, InputError, NotFoundError, RefusalError
from backstory.jobs.control import named_jobs
from backstory.jobs.model import Job, JobOptions
from backstory.jobs.run import Run
from backstory.jobs.running import load_job, submit
from backstory.plan.model import Plan, PlannerCheckpoint
from backstory.plan.scenes import mark_scenes
from backstory.plan.why import find_event
from backstory.planning.planner import BackwardPlanner, ExpansionOptions
from backstory.planning.start import sentence
from backstory.store.plans import existing_ids, load_plan
from backstory.studio import Studio

FEWEST_EVENTS = 2  # grown for an event that had no causes of its own
STORY = ("events", "conditions", "entities", "scenes", "intended", "conflict")  # what regrowing can change


class RegrowRequest(BaseModel):
    event: str
    hint: str | None = None
    events: int | None = None  # how many to grow; by default as many as are removed
    alternatives: int = 1  # with more than one, the plan waits for `pick_alternative`


def submit_regrow(
    studio: Studio,
    plan_id: str,
    request: RegrowRequest,
    revision: int | None = None,
    **options: Unpack[JobOptions],
) -> Job:
    plan = plan_at_rest(studio, plan_id, revision)
    if not 1 <= request.alternatives <= limits.ALTERNATIVES:
        raise InputError(f"The number of alternatives must be from 1 to {limits.ALTERNATIVES}.")
    if request.events is not None:
        _check_room(plan, request.events)
    settled = {"event": find_event(plan, request.event).id, "hint": _hint(request.hint)}
    return submit(studio, "regrow", request.model_dump() | settled, plan=plan_id, **options)


def submit_growth(
    studio: Studio,
    plan_id: str,
    more_events: int,
    hint: str | None = None,
    revision: int | None = None,
    **options: Unpack[JobOptions],
) -> Job:
    plan = plan_at_rest(studio, plan_id, revision)
    _check_room(plan, more_events)
    params: dict[str, Any] = {"events": len(plan.events) + more_events, "hint": _hint(hint), "further": True}
    if plan.manuscript and existing_ids(studio.store, [plan.manuscript]):
        return submit(studio, "bridge", params | {"manuscript": plan.manuscript}, plan=plan_id, **options)
    return submit(studio, "plan", params, plan=plan_id, **options)


def regrow(run: Run) -> dict[str, Any]:
    request = RegrowRequest.model_validate(run.job.params)
    plan = load_plan(run.studio.store, run.job.plan or "")
    result = {"plan": plan.id, "event": request.event}
    if plan.growth and plan.growth.job == run.job.id:
        return result  # saved already, by a process that did not live to say so
    pruned = plan.model_copy(deep=True)
    removed = prune(pruned, find_event(pruned, request.event))
    mark_scenes(plan, pruned)  # now, because new events may take the removed ones' ids
    size = len(pruned.events) + (request.events or len(removed) or FEWEST_EVENTS)
    trials = _trials(run, pruned, request, size)
    if request.alternatives == 1:
        _adopt(run.studio, plan, trials[0], run.job.id, request.event)
        return result
    old = {event.id for event in pruned.events}
    alternatives = [
        {"number": n, "events": [{"id": e.id, "text": e.text} for e in trial.events if e.id not in old]}
        for n, trial in enumerate(trials, 1)
    ]
    return result | {
        "removed": [{"id": event.id, "text": event.text} for event in plan.events if event.id in removed],
        "alternatives": alternatives,
        "stories": [trial.model_dump(include=set(STORY)) for trial in trials],
        "fits": [_digest(each) for each in (plan, *trials)],  # so that the writer can try one, then another
    }


def pick_alternative(studio: Studio, plan_id: str, number: int, job_id: str | None = None) -> Plan:
    """Takes one of a job's alternatives, by default of the plan's latest job that offered any."""
    plan = plan_at_rest(studio, plan_id, None)
    jobs = [job for job in named_jobs(studio, plan_id) if job.kind == "regrow" and job_id in (None, job.id)]
    for job in reversed(jobs):
        offer = load_job(studio, job.id).result or {}
        if stories := offer.get("stories"):
            if not 1 <= number <= len(stories):
                raise InputError(f"Pick an alternative from 1 to {len(stories)}.")
            if _digest(plan) not in offer["fits"]:
                raise ConflictError(
                    "The plan has changed since those were grown. Undo that, or regrow again."
                )
            return _adopt(studio, plan, Plan.model_validate(stories[number - 1]), job.id, offer["event"])
    raise NotFoundError(f"Plan {plan_id} has no alternatives. Grow some with `regrow --alternatives 3`.")


def _trials(run: Run, pruned: Plan, request: RegrowRequest, size: int) -> list[Plan]:
    """Those that grew at all, and differ."""
    trials: dict[tuple[str, ...], Plan] = {}
    for number in range(1, request.alternatives + 1):
        if request.alternatives > 1:
            run.report(f"Alternative {number} of {request.alternatives}")
        options = ExpansionOptions(size, request.event, request.hint or "", trial=f"alternative {number}")
        planner = BackwardPlanner(run, pruned.model_copy(deep=True), options)
        try:
            planner.expand_plan()
        except RefusalError:
            raise
        except BadReplyError:
            pass  # a shorter branch will do
        if len(planner.plan.events) > len(pruned.events):
            mark_scenes(pruned, planner.plan)
            trials.setdefault(tuple(event.text for event in planner.plan.events), planner.plan)
    if not trials:
        raise BadReplyError(
            f"The model offered no usable cause for {request.event}, so the plan is unchanged. "
            + "".join(f"{failure} " for failure in run.job.failures[-1:])
            + "Regrow it again, perhaps with a hint."
        )
    return list(trials.values())


def _adopt(studio: Studio, plan: Plan, trial: Plan, job_id: str, event: str) -> Plan:
    story = {field: getattr(trial, field) for field in STORY}
    after = plan.model_copy(update=story | {"growth": PlannerCheckpoint(job=job_id)})
    return commit(studio, plan, after, f"Regrow {event}")


def _digest(plan: Plan) -> str:
    """Stored in job results, so the fields that it covers must not change between releases."""
    story = plan.model_dump_json(include=set(STORY), exclude={"events": {"__all__": {"effects_unverified"}}})
    return hashlib.sha256(story.encode()).hexdigest()


def _hint(hint: str | None) -> str:
    return sentence("The hint", hint) if hint else ""


def _check_room(plan: Plan, more_events: int) -> None:
    if more_events < 1 or len(plan.events) + more_events > limits.GROWN_EVENTS:
        raise InputError(
            f"The plan has {len(plan.events):,} events. Ask for at least one more, "
            f"and at most {limits.GROWN_EVENTS:,} in all."
        )

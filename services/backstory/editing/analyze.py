"""The job that has the model read the events that the writer added or changed."""

from typing import Any, Unpack

from backstory.analysis.written_events import analyze_written_events
from backstory.editing.apply import commit, plan_at_rest
from backstory.jobs.model import Job, JobOptions
from backstory.jobs.run import Run
from backstory.jobs.running import submit
from backstory.store.plans import load_plan
from backstory.studio import Studio
from backstory.worlds.setting import setting_of


def submit_analysis(
    studio: Studio, plan_id: str, revision: int | None = None, **options: Unpack[JobOptions]
) -> Job:
    plan_at_rest(studio, plan_id, revision)
    return submit(studio, "analyze", {}, plan=plan_id, **options)


def analyze_plan(run: Run) -> dict[str, Any]:
    plan = load_plan(run.studio.store, run.job.plan or "")
    consumers = {event_id for condition in plan.conditions for event_id in condition.enables}
    events = [e for e in plan.events if e.effects_unverified or (e.open and e.id not in consumers)]
    is_saved = plan.growth is not None and plan.growth.job == run.job.id  # by a process that then died
    if events and not is_saved:
        analyzed = analyze_written_events(run, plan, setting_of(run.studio.store, plan), events)
        commit(run.studio, plan, analyzed, "Analyze")
    return {"plan": plan.id}

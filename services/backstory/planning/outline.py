"""A plan from the writer's own outline. Only conditions and links are added."""

from typing import Any

from backstory.analysis.written_events import analyze_written_events
from backstory.jobs.model import Job
from backstory.jobs.run import Run
from backstory.jobs.running import check_ready, submit
from backstory.language.detect import language_of
from backstory.plan.model import Event, Plan
from backstory.planning.outline_file import read_outline
from backstory.selection.select import refresh
from backstory.store.plans import create_plan, load_plan, save_plan
from backstory.studio import Studio
from backstory.worlds.setting import setting_of


def submit_outline(
    studio: Studio, text: str, name: str, world: str | None = None, queue: bool = False
) -> Job:
    outline = read_outline(text, name)
    check_ready(studio, None, None, queue)
    events = [Event(id=f"e{n}", text=t, open=True, author="writer") for n, t in enumerate(outline.events, 1)]
    plan = Plan(status="queued", events=events, language=language_of(" ".join(outline.events[:20])))
    plan = create_plan(studio.store, plan, world)
    return submit(studio, "outline", {"left_out": outline.left_out}, plan=plan.id, queue=queue)


def infer(run: Run) -> dict[str, Any]:
    store = run.studio.store
    plan = load_plan(store, run.job.plan or "")
    if not plan.growth:  # which marks the work as saved, should the job be entered again
        linked = analyze_written_events(run, plan, setting_of(store, plan), plan.events)
        plan = save_plan(store, plan, linked, "Link the outline", undoable=False)
    plan = refresh(run.studio, plan)
    return {"plan": plan.id, "events": len(plan.events), "skeleton": plan.skeleton}

"""The job that grows a stored plan and selects its skeleton."""

from contextlib import suppress
from threading import Thread
from typing import Any

from backstory.analysis.context import FactRetriever
from backstory.errors import BackstoryError
from backstory.jobs.run import Run
from backstory.language.embedding import embed
from backstory.language.verbs import nlp
from backstory.planning.planner import BackwardPlanner, ExpansionOptions
from backstory.selection.select import refresh
from backstory.settings import Settings
from backstory.store.plans import load_plan


def grow(run: Run, retrieve_facts: FactRetriever | None = None) -> dict[str, Any]:
    assert run.job.plan
    if not run.job.queued:
        Thread(target=_load_readers, args=[run.studio.settings]).start()
    params = run.job.params
    options = ExpansionOptions(params["events"], hint=params.get("hint") or "", undoable="further" in params)
    planner = BackwardPlanner(run, load_plan(run.studio.store, run.job.plan), options, retrieve_facts)
    plan = refresh(run.studio, planner.expand_plan())
    rejected = [each.model_dump() for each in (plan.growth.rejected_events if plan.growth else ())]
    return {"plan": plan.id, "events": len(plan.events), "skeleton": plan.skeleton, "rejected": rejected}


def _load_readers(settings: Settings) -> None:
    """They take two seconds to load, which is best spent while the model writes."""
    with suppress(BackstoryError):  # it is reported where they are needed
        embed(settings, ["warm"])
        nlp(settings)

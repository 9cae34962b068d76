"""An experiment as a job. Run again for the same folder and model, it is the same job with new inputs."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic_core import to_jsonable_python

from backstory.evaluation.reports import Report, write_report
from backstory.jobs.control import get_job, resume
from backstory.jobs.model import Job
from backstory.jobs.run import Run
from backstory.jobs.running import submit
from backstory.studio import Studio

# Each is `experiment(run)`. A Report that it gives is written to the folder in params["out"].
EXPERIMENTS = {
    "judge": "backstory.evaluation.cloze:evaluate_judge",
    "rival": "backstory.evaluation.rival:pick_skeletons",
    "skeleton": "backstory.evaluation.skeletons:evaluate_skeletons",
    "continuation": "backstory.evaluation.continuation:evaluate_continuation",
    "plans": "backstory.evaluation.plan_review:review_plans",
}


def evaluate(run: Run) -> dict[str, Any]:
    result: Report | dict[str, Any] = resolve_name(EXPERIMENTS[run.job.params["experiment"]])(run)
    if not isinstance(result, Report):
        return result
    write_report(result, Path(run.job.params["out"]))
    return result.model_dump()


def submit_evaluation(
    studio: Studio,
    experiment: str,
    params: dict[str, Any],
    out: Path,
    *,
    seed: int | None = None,
    max_tokens: int | None = None,
) -> Job:
    """A job for `run_job`. Steps that an earlier run had answered are free, so name them by `step_for`."""
    params = params | {"experiment": experiment, "out": str(out.resolve())}
    job, new = job_for(
        studio,
        [experiment, params["out"], seed],
        lambda: submit(studio, "eval", params, seed=seed, max_tokens=max_tokens),
    )
    if new:
        return job
    studio.store.write("evaluations/reopen", id=job.id, params=json.dumps(to_jsonable_python(params)))
    return resume(studio, job.id, max_tokens=max_tokens, queue=False)[0]


def job_for(studio: Studio, work: list[object], submit_new: Callable[[], Job]) -> tuple[Job, bool]:
    """This model's one job for some work, and whether it is new."""
    key = hashlib.sha256(json.dumps([studio.model_identity, work]).encode()).hexdigest()
    for row in studio.store.read("evaluations/find", key=key):
        return get_job(studio, row["id"]), False
    job = submit_new()
    studio.store.write("evaluations/mark", id=job.id, key=key)
    return job, True

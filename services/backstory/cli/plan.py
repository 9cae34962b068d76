"""`plan`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from backstory.cli.options import (
    json_option,
    max_tokens_option,
    open_studio,
    queue_option,
    seed_option,
    world_option,
)
from backstory.cli.output import say, say_json
from backstory.errors import BackstoryError, InputError
from backstory.files import read_bytes
from backstory.plan.model import DEFAULT_EVENTS, DEFAULT_K

if TYPE_CHECKING:
    from backstory.jobs.model import Job
    from backstory.studio import Studio


@click.command("plan")
@click.argument("ending", required=False)
@click.option("--from", "source", type=Path, metavar="FILE", help="A text or CSV file of endings to plan.")
@world_option
@click.option("--events", default=DEFAULT_EVENTS, show_default=True, help="How many, with the ending.")
@click.option("-k", default=DEFAULT_K, show_default=True, help="Events in the skeleton.")
@click.option("--premise", default="", help="The genre, the tone, or how the story opens.")
@click.option("--include", multiple=True, metavar="EVENT", help="An event that must happen. Repeatable.")
@click.option("--after", metavar="PLAN", help="Plan a sequel, from the state that this plan leaves.")
@seed_option
@max_tokens_option
@queue_option
@json_option
def plan_command(
    ending: str | None,
    source: Path | None,
    seed: int | None,
    max_tokens: int | None,
    queue: bool,
    as_json: bool,
    **asked: object,
) -> None:
    """Grow a plan backward from ENDING, store it, and print its skeleton.

    With --from, the endings make one batch, and --max-tokens is for all of them together.
    """
    if (ending is None) == (source is None):
        raise InputError("Give either an ending in quotation marks, or --from with a file of endings.")
    from backstory.jobs.endings import read_endings
    from backstory.planning.batches import submit_batch
    from backstory.planning.start import PlanRequest, submit_plan

    studio = open_studio()
    request = PlanRequest.model_validate(asked | {"ending": ending or ""})
    if source is None:
        job = submit_plan(studio, request, seed=seed, max_tokens=max_tokens, queue=queue)
        _present_one(studio, _run(studio, [job])[0], as_json)
    else:
        endings = read_endings(read_bytes(source), str(source))
        jobs = submit_batch(studio, endings, request, seed=seed, max_tokens=max_tokens, queue=queue)
        _present_batch(studio, _run(studio, jobs), as_json)


def _run(studio: "Studio", jobs: list["Job"]) -> list["Job"]:
    from backstory.cli.following import run_or_queue_all
    from backstory.planning.batches import discard_if_never_begun

    try:
        return run_or_queue_all(studio, jobs)
    except BackstoryError as error:
        if discard_if_never_begun(studio, jobs, error):
            error.__notes__ = []  # there is nothing to resume
        raise


def _present_one(studio: "Studio", job: "Job", as_json: bool) -> None:
    from backstory.cli.show import present_plan
    from backstory.planning.report import plan_report
    from backstory.store.plans import load_plan

    plan = load_plan(studio.store, job.plan or "")
    if as_json:
        outcome = {"job": job.id, "plan": plan.id, "reason": job.reason}
        say_json(plan_report(studio, plan) | outcome | {"rejected": (job.result or {}).get("rejected", [])})
    elif job.queued:
        say(f"Job {job.id} grows plan {plan.id}.")
    else:
        present_plan(studio, plan, as_json=False)


def _present_batch(studio: "Studio", jobs: list["Job"], as_json: bool) -> None:
    from backstory.planning.report import plan_report
    from backstory.store.plans import load_plan

    if as_json and jobs[0].queued:
        say_json([job.model_dump() for job in jobs])
    elif as_json:
        say_json([plan_report(studio, load_plan(studio.store, job.plan or "")) for job in jobs])
    elif jobs[0].queued:
        say("\n".join(f"Job {job.id} grows plan {job.plan}." for job in jobs))
    else:
        for job in jobs:
            _present_one(studio, job, as_json=False)
            say()
    if failed := sum(job.status == "failed" for job in jobs):
        raise BackstoryError(
            f"{failed} of {len(jobs)} plans failed. `backstory jobs resume {jobs[0].batch}` tries them again."
        )

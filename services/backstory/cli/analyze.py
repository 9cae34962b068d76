"""`analyze`."""

from typing import Any

import click

from backstory.cli.edit import report_change
from backstory.cli.following import run_or_queue
from backstory.cli.options import job_options, json_option, open_stored_plan, open_studio
from backstory.cli.output import say, say_json
from backstory.editing.analyze import submit_analysis
from backstory.store.plans import load_plan


@click.command("analyze")
@click.argument("reference", metavar="PLAN")
@job_options
@json_option
def analyze_command(reference: str, as_json: bool, **options: Any) -> None:
    """Infer what the events that you added or reworded need and bring about, and verify their links."""
    studio, before = open_studio(), open_stored_plan(reference)
    job = run_or_queue(studio, submit_analysis(studio, reference, before.revision, **options))
    plan = load_plan(studio.store, reference)
    if job.result is None:
        if as_json:
            say_json(job.model_dump())
    elif plan.revision == before.revision and not as_json:
        say("No event needs analysis.")
    else:
        report_change(before, plan, "Analyze", as_json)

"""`eval plans`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from backstory.cli.options import is_plan_file, json_option, max_tokens_option, open_plan, open_studio
from backstory.cli.output import note
from backstory.cli.reports import out_option, present_evaluation, present_report
from backstory.errors import InputError

if TYPE_CHECKING:
    from backstory.evaluation.plan_sets import LoadedPlan


@click.command("plans")
@click.argument("reference", metavar="PLANS")
@click.option("--baseline", metavar="PLANS", help="Plans to compare with, paired by their ending's text.")
@click.option(
    "--review",
    type=click.Choice(["model", "sheet", "none"]),
    default="model",
    show_default=True,
    help="The reviewer: the configured model, people with a CSV sheet, or none.",
)
@out_option
@max_tokens_option
@json_option
def plans_command(
    reference: str, baseline: str | None, review: str, out: Path, max_tokens: int | None, as_json: bool
) -> None:
    """Measure the structure of plans, and have their causal links reviewed blind.

    PLANS is a directory of plan files, a plan file or a stored plan's id. `eval sheets` tallies the sheets
    that `--review sheet` writes.
    """
    from backstory.evaluation.job import submit_evaluation
    from backstory.evaluation.plan_report import build_structure_report
    from backstory.evaluation.plan_sets import build_plan_sets
    from backstory.evaluation.plan_sheets import KEY_FILE, write_plan_sheet
    from backstory.evaluation.reports import write_report

    studio = open_studio()
    sets = build_plan_sets(studio.settings, _load_plans(reference), _load_plans(baseline) if baseline else [])
    if review == "model":
        job = submit_evaluation(studio, "plans", {"sets": sets}, out, max_tokens=max_tokens)
        present_evaluation(studio, job, as_json)
        return
    report = build_structure_report(sets)
    write_report(report, out)
    present_report(report, out, as_json)
    if review == "sheet":
        sheet = write_plan_sheet(sets, out)
        note(f"Wrote {sheet}. Give each reviewer a copy, and not {KEY_FILE}, which names the plans.")


def _load_plans(reference: str) -> list["LoadedPlan"]:
    if not os.path.isdir(reference):  # noqa: PTH112, since Path raises for a name that is too long
        return [_load_plan_file(Path(reference)) if is_plan_file(reference) else _load_stored_plan(reference)]
    paths = sorted(path for path in Path(reference).iterdir() if path.suffix.lower() == ".json")
    if not paths:
        raise InputError(f"{reference} has no .json plan files. `backstory plan --json` prints one.")
    return [_load_plan_file(path) for path in paths]


def _load_plan_file(path: Path) -> "LoadedPlan":
    """`open_plan` would discard the file's `usage`."""
    from pydantic import ValidationError

    from backstory.evaluation.plan_sets import LoadedPlan, PlanCost
    from backstory.files import read_text
    from backstory.plan.file import invalid, parse_json, plan_from

    document = parse_json(read_text(path), str(path))
    plan = plan_from(document, str(path))
    try:
        return LoadedPlan(path.name, plan, PlanCost.model_validate(document))
    except ValidationError as error:
        raise invalid(str(path), error) from error


def _load_stored_plan(plan_id: str) -> "LoadedPlan":
    from backstory.evaluation.plan_sets import LoadedPlan, PlanCost
    from backstory.store.calls import usage_of_plan

    plan = open_plan(plan_id)
    usage = dict(usage_of_plan(open_studio().store, plan_id))
    return LoadedPlan(plan_id, plan, PlanCost.model_validate({"usage": usage}))

"""`eval`, with its smaller commands."""

from pathlib import Path

import click

from backstory.cli.evaluate_continuation import continuation_command, train_command
from backstory.cli.evaluate_plans import plans_command
from backstory.cli.evaluate_skeleton import skeleton_command
from backstory.cli.options import json_option, max_tokens_option, open_studio
from backstory.cli.reports import FILE, FOLDER, out_option, present_evaluation, present_report


@click.group("eval", commands=[plans_command, skeleton_command, continuation_command, train_command])
def eval_command() -> None:
    """Run the published experiments. Each writes Markdown, CSV and a plot."""


@eval_command.command("judge")
@click.argument("cloze", type=FILE)
@click.option("--pairs", type=click.IntRange(min=1), default=200, show_default=True)
@click.option("--seed", default=0, show_default=True, help="Decides which pairs are drawn.")
@out_option
@max_tokens_option
@json_option
def judge_command(
    cloze: Path, pairs: int, seed: int, out: Path, max_tokens: int | None, as_json: bool
) -> None:
    """Measure the model as a judge, on Story Cloze pairs in a JSON Lines file."""
    from backstory.evaluation.cloze import draw_stories
    from backstory.evaluation.job import submit_evaluation

    params = {"stories": draw_stories(cloze, pairs, seed)}
    studio = open_studio()
    present_evaluation(
        studio, submit_evaluation(studio, "judge", params, out, max_tokens=max_tokens), as_json
    )


@eval_command.command("sheets")
@click.argument("folder", type=FOLDER)
@click.argument("sheets", nargs=-1, required=True, type=FILE)
@json_option
def sheets_command(folder: Path, sheets: tuple[Path, ...], as_json: bool) -> None:
    """Tally the blind SHEETS that people filled in. FOLDER is where the evaluation wrote them."""
    from backstory.evaluation.filled_sheets import tally_sheets
    from backstory.evaluation.reports import write_report

    report = tally_sheets(folder, sheets)
    write_report(report, folder)
    present_report(report, folder, as_json)


@eval_command.command("salience")
@click.argument("data", type=FOLDER)
@click.option("--seed", default=0, show_default=True, help="Decides the folds.")
@out_option
@json_option
def salience_command(data: Path, seed: int, out: Path, as_json: bool) -> None:
    """Measure the selectors against people's labels. No language model is called.

    DATA is a folder with salience-votes.jsonl, turning-points.jsonl or recall.jsonl.
    """
    from backstory.evaluation.reports import write_report
    from backstory.evaluation.salience import evaluate_salience

    report = evaluate_salience(open_studio().settings, data, seed)
    write_report(report, out)
    present_report(report, out, as_json)

"""`edit` and `undo`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from backstory.cli.options import json_option, open_stored_plan, open_studio
from backstory.cli.output import note, say, say_json
from backstory.editing.apply import edit_plan, undo
from backstory.editing.edits import parse_edit
from backstory.editing.review import check_plan
from backstory.files import read_text
from backstory.plan.model import Plan
from backstory.planning.report import plan_report
from backstory.store.plans import plan_changes

Decorator = Callable[[Any], Any]
argument = click.argument
condition_option = click.option(
    "--condition", help="What the cause brings about: a condition's id, or a new condition's text."
)


@click.group("edit")
def edit_command() -> None:
    """Change a stored plan, with no model call. EVENT is an event's id, or a few of its words."""


def _subcommand(name: str, summary: str, *parameters: Decorator, **fixed: Any) -> None:
    """Each parameter is named for the field of the edit that it fills."""

    def run(reference: str, as_json: bool, **fields: Any) -> None:
        edit = parse_edit({"op": name} | fields | fixed)
        before = open_stored_plan(reference)
        plan, change = edit_plan(open_studio(), reference, edit, before.revision)
        report_change(before, plan, change, as_json)

    for parameter in reversed([argument("reference", metavar="PLAN"), *parameters, json_option]):
        run = parameter(run)
    edit_command.command(name, help=summary)(run)


_subcommand("reword", "Put an event in your own words.", argument("event"), argument("text"))
_subcommand(
    "add",
    "Add an event of your own.",
    argument("text"),
    click.option("--before", metavar="EVENT", help="The event that it leads to. [default: the ending]"),
    click.option("--after", metavar="EVENT", help="The event that leads to it."),
    condition_option,
)
_subcommand("remove", "Remove an event.", argument("event"))
_subcommand(
    "link", "Make one event a cause of another.", argument("cause"), argument("effect"), condition_option
)
_subcommand("unlink", "Remove the link between two events.", argument("cause"), argument("effect"))
_subcommand(
    "move",
    "Change when an event happens.",
    argument("event"),
    click.option("--before", metavar="EVENT", required=True, help="The event that comes next."),
)
_subcommand("pin", "Protect an event from `regrow`.", argument("event"))
_subcommand("unpin", "Let `regrow` replace an event again.", argument("event"), op="pin", pinned=False)
_subcommand("keep", "Force an event into the skeleton.", argument("event"))
_subcommand("omit", "Force an event out of the skeleton.", argument("event"), op="keep", keep=False)
_subcommand("auto", "Let the scores decide if an event is kept.", argument("event"), op="keep", keep=None)
_subcommand("give", "Make a condition hold from the start.", argument("condition"))
_subcommand("intend", "Mark a fault as intended. `check` shows its KEY.", argument("key"))
_subcommand("unintend", "Count a fault as a plot hole again.", argument("key"), op="intend", intended=False)
_subcommand(
    "scene",
    "Replace a scene of the draft with your own text, from FILE.",
    argument("scene"),
    argument(
        "text", metavar="FILE", type=click.Path(path_type=Path), callback=lambda _, __, path: read_text(path)
    ),
)


@click.command("undo")
@click.argument("reference", metavar="PLAN")
@json_option
def undo_command(reference: str, as_json: bool) -> None:
    """Take back the last change to a plan or its draft. Repeat it to go further back."""
    studio, before = open_studio(), open_stored_plan(reference)
    plan = undo(studio, reference, before.revision)
    report_change(before, plan, plan_changes(studio.store, reference)[0]["text"], as_json)


def report_change(before: Plan, plan: Plan, change: str, as_json: bool) -> None:
    """What was done, and what it leaves for the writer to do."""
    studio = open_studio()
    if as_json:
        say_json(plan_report(studio, plan) | {"change": change})
        return
    say(f"{change}." if plan.revision != before.revision else "That is already so.")
    old, new = ({event.id: event.text for event in each.events} for each in (before, plan))
    for sign, events, others in (("-", old, new), ("+", new, old)):
        for event, text in events.items():
            if others.get(event) != text:
                say(f"  {sign} {event}  {text}")
    if count := len(check_plan(studio, plan).faults):
        note(f"The plan has {count} plot hole{'s' * (count > 1)}: see `backstory check {plan.id}`.")
    if unverified := [event.id for event in plan.events if event.effects_unverified]:
        note(f"Unverified effects: {', '.join(unverified[:15])}. `backstory analyze {plan.id}` reads them.")
    if stale := [scene.id for scene in plan.scenes if scene.stale and scene.author == "model"]:
        note(f"Stale scenes: {', '.join(stale)}. `backstory write {plan.id} --only-stale` redoes them.")
    if own := [scene.id for scene in plan.scenes if scene.stale and scene.author == "writer"]:
        note(f"Your own scenes are untouched, and may need a look: {', '.join(own)}.")

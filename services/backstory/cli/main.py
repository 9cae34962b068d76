"""The entry point. Commands load on use, so that `--help` and quick commands stay quick."""

import atexit
import gc
import importlib
import io
import sys

import click

from backstory.errors import BackstoryError

# name: (module in this package, summary)
COMMANDS = {
    "plan": ("plan", "Grow a plan backward from an ending."),
    "show": ("show", "Show a plan, or a manuscript's outline."),
    "list": ("show", "List stored plans and manuscripts."),
    "delete": ("delete", "Delete a plan or a manuscript."),
    "skeleton": ("skeleton", "Score a plan's events and pick those that carry the story."),
    "write": ("write", "Tell a plan's story."),
    "check": ("check", "Find plot holes."),
    "why": ("check", "Show what led to an event, and what depends on it."),
    "edit": ("edit", "Reword, add, remove, link or pin events."),
    "analyze": ("analyze", "Have the model read the events that you changed."),
    "regrow": ("regrow", "Replace what led to an event."),
    "grow": ("regrow", "Grow a plan further."),
    "undo": ("edit", "Take back the last change to a plan."),
    "world": ("world", "Keep characters, places, items, facts and canon."),
    "import": ("importing", "Import a manuscript, a plan file or an outline."),
    "continue": ("manuscript", "Suggest what happens next in a manuscript."),
    "bridge": ("manuscript", "Plan from an ending back to where a manuscript stops."),
    "export": ("export", "Write a plan or its draft in another format."),
    "eval": ("evaluate", "Run the published experiments."),
    "jobs": ("jobs", "List, watch, cancel and resume jobs."),
    "calls": ("jobs", "List the model calls made for a plan or a job."),
    "worker": ("jobs", "Run queued jobs."),
    "serve": ("serve", "Open the workbench in a browser."),
    "browser": ("browser", "Print queries and a style sheet for Neo4j Browser."),
    "up": ("services", "Start the local services."),
    "down": ("services", "Stop the local services."),
    "doctor": ("services", "Check the installation and the services."),
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"backstory.cli.{COMMANDS[cmd_name][0]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> None:
        # Imports and large plans make many objects and no garbage, and none is worth finding at exit.
        gc.set_threshold(500_000)
        atexit.register(gc.freeze)
        try:
            super().invoke(ctx)
        except BackstoryError as error:
            from backstory.cli.output import note

            note(" ".join([f"Error: {error}", *getattr(error, "__notes__", ())]))
            sys.exit(error.exit_status)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="backstory")
def main() -> None:
    """Give Backstory an ending, and it works out what had to happen."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack some of a story's letters
        sys.stdout.reconfigure(errors="backslashreplace")

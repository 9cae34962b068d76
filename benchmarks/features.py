"""The time and memory of each feature, through the command line, Python and HTTP, on small and large inputs.

python -m benchmarks.features [--quick] [--only FEATURE...] [--events N...] [--plans N...] [--sentences N...]
                              [--through FRONT...] [--runs N]

It has a temporary home and a scripted model that answers at once. docs/benchmarks.md explains the columns.
"""

import argparse
import os
import random
import statistics
import tempfile
from contextlib import chdir, contextmanager
from functools import cached_property
from pathlib import Path
from string import Template

from backstory.editing.apply import edit_plan
from backstory.editing.edits import Reword
from backstory.export.formats import export
from backstory.manuscript.library import import_sources
from backstory.manuscript.reading import sources_at
from backstory.planning.importing import import_plan
from backstory.runtime.control import stop_all
from backstory.store.keys import new_id
from backstory.store.plans import create_plan, load_plan
from backstory.store.worlds import works_of
from backstory.studio import Studio
from benchmarks.feature_list import OF_MANUSCRIPTS, OF_PLANS, OF_WORLDS
from benchmarks.fronts import CommandLine, Http, Python
from benchmarks.http_reads import branching
from tests.support.fake_text import sentence
from tests.support.model_server import ModelServer

WORLD = "Saltmarsh"
FRONTS = ("command", "python", "http")
SMALL = 16  # events
ENOUGH_SECONDS = 5  # of warm runs, after which a slow feature is run no more
ROW = "{:<15}{:<9}{:>18}{:>8}{:>10}{:>10}{:>9}{:>10}"


class Material:
    """What a feature works on. It is made before the clock starts."""

    world = WORLD

    def __init__(self, studio, size):
        self.studio, self.size, self._dice = studio, size, random.Random(size)

    def __getitem__(self, name):
        return getattr(self, name)

    @cached_property
    def _story(self):
        return branching(self.size, self._dice)

    @cached_property
    def plan(self):
        return import_plan(self.studio, self._story, WORLD).id

    @property
    def revision(self):
        return load_plan(self.studio.store, self.plan).revision

    @property
    def edited(self):
        return edit_plan(self.studio, self.plan, Reword(event="e5", text=self.word))[0].id

    @property
    def spare(self):
        return create_plan(self.studio.store, self._story, WORLD).id

    @property
    def word(self):
        return new_id("Farewell")

    @property
    def file(self):
        return _written(".json", export(self._story, "json"))

    @property
    def book(self):
        ends = (["\n\n", " ", " ", " "][number % 4] for number in range(self.size))
        return _written(".txt", "".join(sentence(self._dice) + end for end in ends).encode())

    @cached_property
    def manuscript(self):
        return import_sources(self.studio, sources_at(self.book))["id"]


def _written(suffix, content):
    (path := Path(new_id("file") + suffix)).write_bytes(content)
    return path


class Table:
    def __init__(self, fronts, only, runs):
        self._fronts, self._only, self._runs = fronts, only, runs
        self._baselines = {}
        print(ROW.format("feature", "through", "input", "plans", "cold ms", "warm ms", "peak MB", "x first"))

    def add(self, features, material, unit, plans):
        for feature in (feature for feature in features if not self._only or feature.name in self._only):
            for front in self._fronts:
                if order := getattr(feature, front.name):
                    cold, warm, peak = self._measure(front, Template(order), material)
                    ratio = warm / self._baselines.setdefault((feature.name, front.name), warm)
                    size = f"{material.size:,} {unit}" if unit else ""
                    figures = [f"{figure:,.0f}" for figure in (plans, 1000 * cold, 1000 * warm, peak / 2**20)]
                    print(ROW.format(feature.name, front.name, size, *figures, f"{ratio:.1f}"), flush=True)

    def _measure(self, front, order, material):
        with front.afresh():
            cold, peak = front.measure(order.substitute(material))
            warm = []
            while len(warm) < self._runs and sum(warm) < ENOUGH_SECONDS:
                seconds, size = front.measure(order.substitute(material))
                warm.append(seconds)
                peak = max(peak, size)
        return cold, statistics.median(warm or [cold]), peak


@contextmanager
def own_studio():
    """Processes started meanwhile share its home and its model, and none of the user's settings."""
    for name in [name for name in os.environ if name.startswith("BACKSTORY_") and name != "BACKSTORY_CACHE"]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home, chdir(home), ModelServer() as model:
        os.environ.update(BACKSTORY_HOME=home, BACKSTORY_BASE_URL=model.url, BACKSTORY_MODEL="scripted")
        studio = Studio()
        try:
            yield studio
        finally:
            studio.close()
            stop_all(studio.settings)


def fill_world(studio, plans):
    story = branching(SMALL, random.Random(0))
    create_plan(studio.store, story, WORLD)
    for _ in range(plans - len(works_of(studio.store, WORLD)[0])):
        create_plan(studio.store, story, WORLD)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--quick", action="store_true", help="the smallest inputs, and one warm run")
    names = [feature.name for feature in OF_WORLDS + OF_PLANS + OF_MANUSCRIPTS]
    parser.add_argument("--only", nargs="+", choices=names, metavar="FEATURE", help=", ".join(names))
    parser.add_argument("--events", nargs="+", type=int, default=[SMALL, 200, 5000], help="in a plan")
    parser.add_argument("--plans", nargs="+", type=int, default=[10, 10_000], help="in the world")
    parser.add_argument("--sentences", nargs="+", type=int, default=[300, 30_000], help="in a manuscript")
    parser.add_argument("--through", nargs="+", choices=FRONTS, default=FRONTS)
    parser.add_argument("--runs", type=int, default=5, help="warm ones; with 0, the cold run stands for them")
    asked = parser.parse_args()
    sizes = slice(1 if asked.quick else None)
    with own_studio() as studio, Http() as http:
        fronts = [front for front in (CommandLine(), Python(), http) if front.name in asked.through]
        table = Table(fronts, asked.only, 1 if asked.quick else asked.runs)
        for turn, plans in enumerate(sorted(asked.plans)[sizes]):
            fill_world(studio, plans)
            table.add(OF_WORLDS, Material(studio, SMALL), "", plans)
            # One thing grows at a time, so a larger world gets only the smallest inputs.
            inputs = slice(1) if turn else sizes
            for events in sorted(asked.events)[inputs]:
                table.add(OF_PLANS, Material(studio, events), "events", plans)
            for sentences in sorted(asked.sentences)[inputs]:
                table.add(OF_MANUSCRIPTS, Material(studio, sentences), "sentences", plans)


if __name__ == "__main__":
    main()

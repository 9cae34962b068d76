"""How well the event analyzer agrees with people on causes (COPES) and on preconditions (GLUCOSE).

python -m benchmarks.causes DATA_DIRECTORY [--causes N] [--needs N] [--at-once N] [--quick]

It imports each story as an outline with the configured model, and reads the links and preconditions of the
labelled event. The stories are a seeded sample, and each result is printed as it arrives.
"""

import argparse
import json
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from backstory.jobs.running import run_job
from backstory.language.embedding import embed
from backstory.planning.outline import submit_outline
from backstory.store.plans import load_plan
from backstory.studio import Studio

MIN_SIMILARITY = 0.7  # cosine at which a condition counts as a person's precondition


def import_story(studio, sentences):
    job = submit_outline(studio, "".join(f"- {sentence}\n" for sentence in sentences), "story")
    return load_plan(studio.store, run_job(studio, job.id).plan)


def find_causes(studio, row):
    plan = import_story(studio, row["sentences"])
    indexes = {event.id: index for index, event in enumerate(plan.events)}
    found = sorted(indexes[cause] for cause, effect in plan.links() if effect == plan.ending.id)
    print(f"causes: found {found}, labelled {row['causes']}", flush=True)
    return found


def match_needs(studio, row):
    """Returns, for each kind of state that people gave, whether a condition matches one of their wordings."""
    plan = import_story(studio, row["sentences"][: row["sentences"].index(row["event"]) + 1])
    found = [condition.text for condition in plan.conditions if plan.ending.id in condition.enables]
    vectors = embed(studio.settings, found)
    matches = [
        bool(found) and (embed(studio.settings, texts) @ vectors.T).max() >= MIN_SIMILARITY
        for kind, texts in row["needs"].items()
        if kind != "event"
    ]
    print(f"needs: {sum(matches)} of {len(matches)} for {row['event']} {found}", flush=True)
    return matches


def compute_f1(counts):
    correct, found, labelled = counts.sum(axis=-2).T
    return 2 * correct / (found + labelled)


def report_f1(name, found, labels):
    counts = np.array([(len(set(f) & set(t)), len(f), len(t)) for f, t in zip(found, labels, strict=True)])
    resampled = counts[np.random.default_rng(0).integers(len(counts), size=(2000, len(counts)))]
    low, high = np.percentile(compute_f1(resampled), [2.5, 97.5])
    correct, found_count, label_count = counts.sum(axis=0)
    print(
        f"{name:24} F1 {compute_f1(counts):.3f} ({low:.2f} to {high:.2f}), "
        f"P {correct / max(found_count, 1):.2f}, R {correct / label_count:.2f}"
    )


def sample_rows(path, count, is_usable=lambda row: True):
    rows = list(filter(is_usable, map(json.loads, path.read_text().splitlines())))
    random.Random(0).shuffle(rows)
    return rows[:count]


def has_states(row):
    return row["event"] in row["sentences"] and row["needs"].keys() - {"event"}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--causes", type=int, default=170)
    parser.add_argument("--needs", type=int, default=189)
    parser.add_argument("--at-once", type=int, default=1)
    parser.add_argument("--quick", action="store_true")
    options, studio = parser.parse_args(), Studio()
    causes = sample_rows(options.data / "causes.jsonl", 3 if options.quick else options.causes)
    needs = sample_rows(options.data / "needs.jsonl", 3 if options.quick else options.needs, has_states)
    with ThreadPoolExecutor(options.at_once) as pool:
        found, matches = (
            pool.map(partial(find_causes, studio), causes),
            pool.map(partial(match_needs, studio), needs),
        )
        found, matches = list(found), [match for each in matches for match in each]
    if causes:
        labels = [row["causes"] for row in causes]
        report_f1(f"{len(causes)} stories", found, labels)
        report_f1("the previous sentence", [[3]] * len(causes), labels)
    if needs:
        print(f"{sum(matches)} of {len(matches)} preconditions found, for {len(needs)} events")


if __name__ == "__main__":
    main()

"""Karanam's (2021) experiment: suggestions for a block, scored against the block that followed."""

import re
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, pstdev

from scipy.stats import rankdata

from backstory.errors import BadReplyError
from backstory.evaluation.asking import ask_in_lanes
from backstory.evaluation.continuation_cases import Case
from backstory.evaluation.continuation_metrics import Story, measure
from backstory.evaluation.reports import Report, Row, Table
from backstory.evaluation.sheets import Item, write_ranking_sheet
from backstory.jobs.run import Run
from backstory.llm.asking import choice
from backstory.llm.question import Question, conversation, step_for
from backstory.manuscript.context import clip
from backstory.manuscript.continuation import Attempt, Planning, lengthen, plan_and_write
from backstory.manuscript.prompts import SoFar
from backstory.text import with_full_stop

METHODS: dict[str, Planning] = {"static": "static", "dynamic": "dynamic", "no planning": "none"}
METRICS = ["bleu_4", "meteor", "rouge_l", "cosine"]
SHOWN_CHARS = 320  # of one sentence
GRADES = ["1", "2", "3", "4", "5"]
JUDGE = "You are a careful editor. Answer with one digit."
NOTES = [
    "Models may have memorised famous novels. Names are masked, but a plot can still be recognised.",
    "The cosine is of all-MiniLM-L6-v2's vectors, so can't be compared with SkipThought figures. "
    "METEOR is NLTK's, without synonyms. BLEU-4 is NLTK's, over the whole table. ROUGE-L is rouge-score's.",
    "The judge grades each suggestion alone from 1 to 5, so position can't sway it, and grades become ranks.",
]


def evaluate_continuation(run: Run) -> Report:
    params = run.job.params
    cases = [Case(*case) for case in params["cases"]]
    attempts = [_attempts(case) for case in cases]

    def fill(length: str, write: Callable[[Run, list[Attempt]], None]) -> None:
        # A few blocks at a time, so that a server still has each one's prompt cached for the next method.
        width = run.studio.settings.max_calls
        for start in range(0, len(cases), width):
            run.report(f"Writing {length} suggestions", start, len(cases))
            write(run, [told[method] for method in METHODS for told in attempts[start : start + width]])

    fill("short", plan_and_write)
    short = _complete(cases, attempts, lambda case: case.short)
    tables = [
        _scores(run, "continuation-short", "Three sentences", short),
    ]
    if judged := short[: params["judged"]]:
        tables.append(_ranks(run, judged))
    write_ranking_sheet(
        Path(params["out"]),
        [
            Item(" ".join(case.block), {m: " ".join(story) for m, story in told.items()})
            for case, told in short
        ],
    )
    if params["long"]:
        fill("long", lengthen)
        long = _complete(cases, attempts, lambda case: case.long)
        tables.insert(1, _scores(run, "continuation-long", "150 to 200 words", long))
    notes = [f"Model: {run.job.model}.", *params["notes"], *NOTES]
    return Report(name="continuation", title="Continuing a novel", tables=tables, notes=notes)


def _attempts(case: Case) -> dict[str, Attempt]:
    """As in the thesis, a method sees the block's summary and nothing else."""
    story = SoFar("", [_whole_clauses(sentence) for sentence in case.summary])
    return {name: Attempt(f"{case.name} {planning}", story, planning) for name, planning in METHODS.items()}


def _whole_clauses(sentence: str) -> str:
    """Shown a sentence that trails off, a model lets its own trail off."""
    if len(sentence) <= SHOWN_CHARS:
        return sentence
    return with_full_stop(re.sub(r"[,;:—][^,;:—]*$", "", sentence[:SHOWN_CHARS]))


def _complete(
    cases: list[Case], attempts: list[dict[str, Attempt]], baselines: Callable[[Case], dict[str, Story]]
) -> list[tuple[Case, dict[str, Story]]]:
    """The blocks that every method answered, so that all rows are of the same blocks."""
    complete = [
        (case, {method: attempt.sentences for method, attempt in told.items()} | baselines(case))
        for case, told in zip(cases, attempts, strict=True)
        if not any(attempt.failure for attempt in told.values())
    ]
    if not complete:
        raise BadReplyError("No block got a usable reply for every method. Try another model.")
    return complete


def _scores(run: Run, name: str, length: str, results: list[tuple[Case, dict[str, Story]]]) -> Table:
    references = [case.following for case, _ in results]
    rows: list[Row] = [
        {"method": method} | measure(run.studio.settings, [told[method] for _, told in results], references)
        for method in results[0][1]
    ]
    return Table(name=name, title=f"{length}, on {len(results)} blocks", rows=rows, plot=METRICS, digits=4)


def _ranks(run: Run, results: list[tuple[Case, dict[str, Story]]]) -> Table:
    lanes = [[_grading(case, story) for story in told.values()] for case, told in results]
    answers = ask_in_lanes(run, lanes, "Judging")
    ranks = [
        rankdata([-sum(int(grade) * p for grade, p in answers[question.step].items()) for question in lane])
        for lane in lanes
        if all(question.step in answers for question in lane)
    ]
    rows: list[Row] = [
        {"method": method, "mean_rank": fmean(given), "deviation": pstdev(map(float, given))}
        for method, given in zip(results[0][1], zip(*ranks, strict=True), strict=False)
    ]
    title = f"The judge's ranks (1 is best), on {len(ranks)} blocks"
    return Table(name="continuation-ranks", title=title, rows=rows, plot=["mean_rank"], digits=2)


def _grading(case: Case, story: Story) -> Question[dict[str, float]]:
    """The judge sees the block's summary and its last sentence."""
    passage = " ".join(map(clip, dict.fromkeys([*case.summary, case.block[-1]])))
    prompt = (
        "Grade a suggestion for what happens next in a novel, from 1 (no help) to 5 (follows on well).\n\n"
        f"The novel so far: {passage}\n\nSuggestion: {' '.join(map(clip, story))}\n\nGrade:"
    )
    messages = conversation(JUDGE, prompt)
    return choice(step_for("grade", messages), messages, GRADES)

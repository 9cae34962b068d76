"""Reading back the sheets that people filled in."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, pstdev
from string import ascii_lowercase

from backstory.errors import InputError
from backstory.evaluation.plan_sheets import is_plan_sheet, tally_plan_sheets
from backstory.evaluation.reports import Report, Row, Table, rate
from backstory.evaluation.sheet_rows import Cells, read_sheet_rows
from backstory.evaluation.sheets import Entry, read_key

TIES = {"tie", "=", "same", "both", "neither"}


def tally_sheets(folder: Path, sheets: Sequence[Path]) -> Report:
    """Win rates from A/B sheets and mean ranks from ranking sheets. Each file is one person's."""
    if any(map(is_plan_sheet, sheets)):
        return tally_plan_sheets(folder, sheets)
    key = read_key(folder)
    wins: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    ranks: dict[str, list[float]] = defaultdict(list)
    for sheet in sheets:
        for cells in read_sheet_rows(sheet):
            place = f"{sheet}, item {cells['item'][:20]}"
            if not (entry := key.items.get(cells["item"])):
                raise InputError(
                    f"{place}: the key in {folder} has no such item. Name the sheet's own folder."
                )
            if entry.rival:
                (method,) = set(entry.methods) - {entry.rival}
                for question, outcome in _outcomes(entry, cells, place):
                    wins[method][question].append(outcome)
            else:
                for method, rank in _ranks(entry, cells, place):
                    ranks[method].append(rank)
    if not wins and not ranks:
        raise InputError("No answer is filled in. Fill in the columns on the right, and save as CSV.")
    questions = list(dict.fromkeys(q for entry in key.items.values() for q in entry.questions))
    won = [_win_row(method, questions, wins[method]) for method in sorted(wins)]
    ranked: list[Row] = [
        {"method": method, "answers": len(given), "mean_rank": fmean(given), "deviation": pstdev(given)}
        for method, given in sorted(ranks.items(), key=lambda pair: (fmean(pair[1]), pair[0]))
    ]
    tables = [
        Table(name="people-wins", title="Wins against the rival", rows=won, plot=questions),
        Table(name="people-ranks", title="Ranks (1 is best)", rows=ranked, plot=["mean_rank"]),
    ]
    notes = [f"Sheets read: {len(sheets)}. Answers left empty are not counted."]
    return Report(
        name="people", title="What people preferred", tables=[t for t in tables if t.rows], notes=notes
    )


def _win_row(method: str, questions: list[str], outcomes: dict[str, list[float]]) -> Row:
    row: Row = {"method": method, "answers": sum(map(len, outcomes.values()))}
    for question in questions:
        row |= rate(question, outcomes[question])
    return row


def _outcomes(entry: Entry, cells: Cells, place: str) -> Iterator[tuple[str, float]]:
    for question in entry.questions:
        answer = _answer(cells, question, place)
        if answer in TIES:
            yield question, 0.5
        elif answer in ("a", "b"):
            yield question, float(entry.methods["ab".index(answer)] != entry.rival)
        elif answer:
            raise InputError(f'{place}: {question} is "{answer[:20]}". Write A, B or tie, or leave it empty.')


def _ranks(entry: Entry, cells: Cells, place: str) -> Iterator[tuple[str, float]]:
    count = len(entry.methods)
    given = [re.sub(r"[.,]0*$", "", _answer(cells, f"rank {x}", place)) for x in ascii_lowercase[:count]]
    if not any(given):
        return
    if not set(given) <= {str(rank) for rank in range(1, count + 1)}:
        raise InputError(f"{place}: give every text a rank from 1 to {count}, or leave them all empty.")
    yield from zip(entry.methods, map(float, given), strict=True)


def _answer(cells: Cells, column: str, place: str) -> str:
    if column not in cells:
        raise InputError(f'{place}: there is no "{column}" column. Keep the headings as they were exported.')
    return cells[column]

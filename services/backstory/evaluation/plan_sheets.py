"""The blind review of plans as a sheet for people: one question per row, and the key in a separate file."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from backstory.errors import InputError
from backstory.evaluation import plan_rubric as rubric
from backstory.evaluation.blind_plan import BlindPlan, format_link, format_plan
from backstory.evaluation.plan_report import build_review_report
from backstory.evaluation.plan_rubric import MissingPrecondition, PlanReview, Preference, ReviewerAnswers
from backstory.evaluation.plan_sets import PlanSets
from backstory.evaluation.plan_verdicts import write_verdicts
from backstory.evaluation.reports import Report, save_result
from backstory.evaluation.sheet_rows import read_sheet_rows
from backstory.evaluation.sheets import compute_item_id
from backstory.export.spreadsheet import spreadsheet
from backstory.files import read_bytes

SHEET_FILE = "plans-sheet.csv"
KEY_FILE = "plans-key.json"
YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
NO_FINDINGS = "none"


class SheetRow(NamedTuple):
    """A row without an item holds text to read."""

    item: str = ""
    text: str = ""
    question: str = ""
    answer: str = ""


def write_plan_sheet(sets: PlanSets, output_directory: Path) -> Path:
    examples = [f"{text} {rubric.LINK_EXAMPLES[name]}" for name, text in rubric.LINK_QUESTIONS.items()]
    rows = [SheetRow(text="\n".join([rubric.NOTATION, *examples])), *_build_rows(sets)]
    save_result(output_directory / KEY_FILE, sets.model_dump_json(indent=1).encode())
    save_result(output_directory / SHEET_FILE, spreadsheet([SheetRow._fields, *rows]))
    return output_directory / SHEET_FILE


def is_plan_sheet(sheet: Path) -> bool:
    return "question" in next(read_sheet_rows(sheet), {})


def tally_plan_sheets(output_directory: Path, sheets: Sequence[Path]) -> Report:
    """Each file is one person's. Also writes the verdicts to `output_directory`."""
    key_path = output_directory / KEY_FILE
    try:
        sets = PlanSets.model_validate_json(read_bytes(key_path))
    except ValidationError as error:
        raise InputError(f"{key_path} is damaged. Run `eval plans --review sheet` again.") from error
    answers = [_read_answers(sets, sheet) for sheet in sheets]
    if not any(answer.reviews or answer.preferences for answer in answers):
        raise InputError('No plan or pair is fully answered. Fill in the "answer" column, and save as CSV.')
    report = build_review_report("plans-people", "labelled on blind sheets", sets, answers)
    write_verdicts(report, sets, answers, output_directory)
    return report


def _build_rows(sets: PlanSets) -> Iterator[SheetRow]:
    """Sorting by item id, which is a hash of the text, shuffles the plans and the pairs."""
    plans = {format_plan(plan.blind): plan.blind for plan in sets.get_all_plans()}
    for text in sorted(plans, key=compute_item_id):
        yield SheetRow(text=text)
        yield from _build_review_rows(plans[text]).values()
    for texts in sorted(set(sets.format_ordered_pairs()), key=compute_item_id):
        yield SheetRow(text=f"Plan A\n{texts[0]}")
        yield SheetRow(text=f"Plan B\n{texts[1]}")
        yield SheetRow(compute_item_id(texts), question=f"{rubric.PREFERENCE_QUESTION} (A or B)")


def _build_review_rows(plan: BlindPlan) -> dict[str, SheetRow]:
    """The questions about one plan, by the suffix of their item id."""
    questions = {
        f"{number}-{name}": (f"Link {number}: {format_link(plan, link)}", f"{text} (yes or no)")
        for number, link in enumerate(plan.links, 1)
        for name, text in rubric.LINK_QUESTIONS.items()
    }
    missing_format = (
        f'(event numbers and preconditions, as in "3: Ana has the key; 5: ...", or {NO_FINDINGS})'
    )
    questions["missing"] = ("", f"{rubric.MISSING_QUESTION} {missing_format}")
    if plan.givens:
        questions["wrongly_given"] = (
            "",
            f'{rubric.GIVEN_QUESTION} (numbers, as in "1; 4", or {NO_FINDINGS})',
        )
    questions |= {name: ("", f"{text} (yes or no)") for name, text in rubric.PLAN_QUESTIONS.items()}
    plan_id = compute_item_id(format_plan(plan))
    return {suffix: SheetRow(f"{plan_id}-{suffix}", *cells) for suffix, cells in questions.items()}


def _read_answers(sets: PlanSets, sheet: Path) -> ReviewerAnswers:
    """A plan with any empty answer is not reviewed."""
    items = {row.item for row in _build_rows(sets)}
    cells = {}
    for row in read_sheet_rows(sheet):
        if row["item"] not in items:
            raise InputError(f"{sheet}, item {row['item'][:40]}: {KEY_FILE} has no such item.")
        if "answer" not in row:
            raise InputError(f'{sheet} has no "answer" column. Keep the headings as they were exported.')
        cells[row["item"]] = row["answer"]
    answers = ReviewerAnswers(sheet.name)
    for plan in sets.get_all_plans():
        text = format_plan(plan.blind)
        values = {suffix: cells.get(row.item, "") for suffix, row in _build_review_rows(plan.blind).items()}
        if all(values.values()):
            try:
                answers.reviews[text] = _parse_review(plan.blind, values)
            except ValueError as error:
                raise InputError(f"{sheet}, items {compute_item_id(text)}: {error}.") from error
    for texts in sets.format_ordered_pairs():
        item = compute_item_id(texts)
        if letter := cells.get(item):
            if letter not in ("a", "b"):
                raise InputError(f'{sheet}, item {item}: the answer is "{letter[:20]}". Write A or B.')
            answers.preferences[texts] = Preference(reason="", preferred="A" if letter == "a" else "B")
    return answers


def _parse_review(plan: BlindPlan, values: dict[str, str]) -> PlanReview:
    def parse_boolean(suffix: str) -> bool:
        if values[suffix] not in YES_OR_NO:
            raise ValueError(f'{suffix} is "{values[suffix][:20]}". Write yes or no')
        return YES_OR_NO[values[suffix]]

    links = [
        {"link": number} | {name: parse_boolean(f"{number}-{name}") for name in rubric.LINK_QUESTIONS}
        for number in range(1, len(plan.links) + 1)
    ]
    givens = _split_entries(values.get("wrongly_given", NO_FINDINGS).replace(",", ";"))
    if not all(number.isdecimal() for number in givens):
        raise ValueError(
            f'wrongly_given is "{values["wrongly_given"][:20]}". Write numbers, or {NO_FINDINGS}'
        )
    missing = [_parse_missing_precondition(entry) for entry in _split_entries(values["missing"])]
    review = PlanReview.model_validate(
        {"links": links, "missing": missing, "wrongly_given": list(map(int, givens)), "explanation": ""}
        | {name: parse_boolean(name) for name in rubric.PLAN_QUESTIONS}
    )
    rubric.validate_review(plan, review)
    return review


def _parse_missing_precondition(entry: str) -> MissingPrecondition:
    number, _, text = (part.strip() for part in entry.partition(":"))
    if not (number.isdecimal() and text):
        raise ValueError(f'missing has "{entry[:20]}". Write an event number, a colon and the precondition')
    return MissingPrecondition(event=int(number), precondition=text)


def _split_entries(answer: str) -> list[str]:
    entries = (entry.strip() for entry in answer.replace("\n", ";").split(";"))
    return [] if answer == NO_FINDINGS else [entry for entry in entries if entry]

"""Blind sheets for people to fill in. Which method wrote which text is kept in a separate key."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from backstory.errors import InputError
from backstory.evaluation.reports import save_result
from backstory.export.spreadsheet import spreadsheet
from backstory.files import read_bytes

KEY_FILE = "sheet-key.json"


class Item(NamedTuple):
    context: str
    texts: dict[str, str]  # by method. In an A/B item, the second is the rival


class Entry(BaseModel):
    methods: list[str]  # in the order of the sheet's letters
    rival: str | None = None  # None in a ranking
    questions: list[str] = []


class Key(BaseModel):
    items: dict[str, Entry] = {}


def write_ab_sheet(folder: Path, items: Sequence[Item], questions: dict[str, str]) -> Path:
    """`questions` holds each one's short name and its words."""
    answers = [f"{name}: {words} (A or B)" for name, words in questions.items()]
    return _write(folder / "ab-sheet.csv", items, answers, list(questions))


def write_ranking_sheet(folder: Path, items: Sequence[Item]) -> Path:
    letters = ascii_uppercase[: max((len(item.texts) for item in items), default=0)]
    return _write(folder / "ranking-sheet.csv", items, [f"rank {x}: 1 is best" for x in letters], [])


def compute_item_id(content: object) -> str:
    # The letter in front keeps a spreadsheet from reading an id as a number.
    return "s" + hashlib.sha256(repr(content).encode()).hexdigest()[:10]


def read_key(folder: Path) -> Key:
    try:
        return Key.model_validate_json(read_bytes(folder / KEY_FILE))
    except ValidationError as error:
        raise InputError(
            f"{folder / KEY_FILE} is damaged. Delete it and run the evaluation again."
        ) from error


def _write(path: Path, items: Sequence[Item], answers: list[str], questions: list[str]) -> Path:
    # Earlier items stay in the key, because their sheets may still be out.
    key = read_key(path.parent) if (path.parent / KEY_FILE).is_file() else Key()
    width = max((len(item.texts) for item in items), default=0)
    rows = {}
    for item in items:
        id = compute_item_id(item)
        methods = random.Random(id).sample(list(item.texts), len(item.texts))
        rival = list(item.texts)[-1] if questions else None
        key.items[id] = Entry(methods=methods, rival=rival, questions=questions)
        blanks = [""] * (width - len(methods) + len(answers))
        rows[id] = [id, item.context, *(item.texts[method] for method in methods), *blanks]
    header = ["item", "context", *ascii_uppercase[:width], *answers]
    save_result(path.parent / KEY_FILE, key.model_dump_json(indent=1).encode())
    save_result(path, spreadsheet([header, *(rows[id] for id in sorted(rows))]))
    return path

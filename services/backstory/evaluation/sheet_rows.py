"""Parsing a filled sheet, whatever delimiter and encoding the spreadsheet saved it with."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from backstory.errors import InputError
from backstory.files import read_text

Cells = dict[str, str]  # by the heading's words before any colon, in lower case
HEADER = re.compile(r'^(?:[^\r\n]{0,2000}?[,;\t|])?[ "]*item[ "]*(?:[,;\t|]|$)', re.I | re.M)


def read_sheet_rows(sheet: Path) -> Iterator[Cells]:
    text = read_text(sheet).replace("\r\n", "\n").replace("\r", "\n")
    if not (header := HEADER.search(text)):
        raise InputError(
            f'{sheet} has no heading row with "item". Save the filled sheet as CSV, headings and all.'
        )
    table = text[header.start() :]
    separator = max(",;\t|", key=table.partition("\n")[0].count)
    try:
        headings, *rows = csv.reader(io.StringIO(table), delimiter=separator, skipinitialspace=True)
    except csv.Error as error:
        raise InputError(f"{sheet} can't be read: {error}. Save it again as CSV.") from error
    names = [" ".join(heading.partition(":")[0].lower().split()) for heading in headings]
    for row in rows:
        cells = dict.fromkeys(names, "") | {
            n: cell.strip().lower() for n, cell in zip(names, row, strict=False)
        }
        if cells.get("item"):
            yield cells

"""Reading a brief from the beginning of its reply, to show it while the model is still writing."""

from collections.abc import Callable
from typing import Any

from pydantic_core import from_json

from backstory.analysis.requests import split_labelled_lines

TRUTH_INDEX = 2  # after the lines for the cast and the question


def parse_brief_lines(text: str) -> dict[str, Any]:
    """Returns the fields of a brief that is written as labelled lines. A missing truth is empty."""
    lines = split_labelled_lines(text)
    members = (member.strip().partition(", ") for member in "".join(lines[:1]).rstrip(".").split(";"))
    # A model also writes the role first, as in "her brother, Alex".
    pairs = [(b, a) if b.istitle() and not a.istitle() else (a, b) for a, _, b in members]
    return {
        "cast": [{"name": name, "role": role} for name, role in pairs if role or name.istitle()],
        "truth": "".join(lines[TRUTH_INDEX : TRUTH_INDEX + 1]),
        "landmarks": lines[TRUTH_INDEX + 1 :],
    }


def parse_landmarks(partial_reply: str) -> list[str]:
    return [text for text in _parse_list(partial_reply, "landmarks") if isinstance(text, str)]


class BriefPreview:
    def __init__(self, show: Callable[[str], object], landmark_count: int) -> None:
        self._show, self._landmark_count = show, landmark_count
        self._text = ""
        self._shown: set[str] = set()

    def __call__(self, piece: str) -> None:
        self._text += piece
        if '"' not in piece and "\n" not in piece:
            return
        cast = [each for each in _parse_list(self._text, "cast") if isinstance(each, dict) and "role" in each]
        lines = [f"Cast: {each.get('name')}, {each['role']}".rstrip(", ") for each in cast]
        for line in (*lines, *(f"? {text}" for text in parse_landmarks(self._text)[: self._landmark_count])):
            if line not in self._shown:
                self._shown.add(line)
                self._show(line)


def _parse_list(partial_reply: str, field: str) -> list[Any]:
    """Returns the items of `field` that are complete."""
    try:
        is_json = "{" in partial_reply
        complete_lines = partial_reply.rpartition("\n")[0]
        reply = from_json(partial_reply, allow_partial=True) if is_json else parse_brief_lines(complete_lines)
    except ValueError:
        return []  # not bare JSON: it is read once it is complete
    items = reply.get(field) if isinstance(reply, dict) else None
    return items if isinstance(items, list) else []

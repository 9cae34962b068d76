"""What a model server's error means: ask later, or stop."""

import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from backstory.errors import ModelRejectedError, ModelUnavailableError
from backstory.llm.question import Reply, Request

NO_CREDIT = re.compile(r"insufficient_quota|billing_hard_limit|insufficient (credit|balance)", re.I)
FILTERED = re.compile(r"content_filter|content.policy|content management policy|flagged", re.I)
OUT_OF_ROOM = re.compile(r"output limit was reached")  # a reasoning model spent it all on thought
TOO_LONG = re.compile(r"context.(length|size|window)|prompt is too long", re.I)


class ModelUnreachableError(ModelUnavailableError):
    """Nothing has ever answered at the address."""


class HiccupError(Exception):
    """One try failed in a way that the next may not."""

    def __init__(self, cause: str, wait: float | None = None, *, connected: bool = True) -> None:
        super().__init__(cause)
        self.wait = wait  # the seconds that the server asked for
        self.connected = connected


def message_in(error: Any) -> str:
    """The server's own words, from any of the shapes that errors come in."""
    if isinstance(error, list) and error:
        return message_in(error[0])
    if isinstance(error, dict) and (inner := error.get("message") or error.get("error")):
        return message_in(inner)
    return " ".join(str(error or "no reason given").split())[:300].rstrip(".")


def reply_in(status: int, error: Any, request: Request) -> Reply | None:
    """Some errors are about this one request's outcome, and are kept and read like any reply."""
    if status in (400, 403) and FILTERED.search(str(error)):
        return Reply(text="", refusal=message_in(error))
    if status == 400 and OUT_OF_ROOM.search(str(error)):
        return Reply(text="", cut_off=True, completion_tokens=request.max_tokens)
    return None


def is_passing(status: Any) -> bool:
    return isinstance(status, int) and (status in (408, 409, 425, 429) or 500 <= status < 600)


def failure_of(status: int, error: Any, headers: Mapping[str, str], model: str, address: str) -> Exception:
    said, whole = message_in(error), str(error)
    answered = f"The model server at {address} answered {status}: {said}."
    wait = _retry_after(headers.get("retry-after", ""))
    held = status == 402 and wait is not None  # OpenRouter: the credit is there, but held by calls in flight
    if not held and (status == 402 or NO_CREDIT.search(whole)):
        return ModelRejectedError(f"{answered} The account's quota or credit is used up; add to it.")
    if status in (401, 403):
        return ModelRejectedError(f"{answered} Check the API key in BACKSTORY_API_KEY.")
    if status == 404:
        return ModelRejectedError(
            f"{answered} Check that it has the model {model} (BACKSTORY_MODEL), "
            "and the path in BACKSTORY_BASE_URL, which usually ends in /v1."
        )
    if held or is_passing(status):
        return HiccupError(f"answered {status}: {said}", wait)
    if TOO_LONG.search(whole):
        return ModelRejectedError(f"{answered} Give the model a context of at least 4,096 tokens.")
    return ModelRejectedError(f"{answered} Check BACKSTORY_BASE_URL and BACKSTORY_MODEL.")


def _retry_after(header: str) -> float | None:
    if re.fullmatch(r"\d+(\.\d+)?", header):
        return float(header)
    date = parsedate_tz(header)
    return max(0, mktime_tz(date) - time.time()) if date else None

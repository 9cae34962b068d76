"""A chat completion as it comes off the wire, whole or as a stream of events."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from backstory.errors import ModelRejectedError
from backstory.llm.failures import HiccupError, is_passing, message_in
from backstory.llm.question import Reply, Request
from backstory.llm.reading import THINKING, visible
from backstory.llm.tokens import likely_tokens

REPLY_BYTES = 16 * 2**20  # far past any real reply: a server that never stops must not fill the memory


class Completion:
    def __init__(self, address: str, on_text: Callable[[str], None] | None) -> None:
        self._address = address
        self._on_text = on_text
        self._shown = 0
        self._text = ""
        self._refusal = ""
        self._finish: str | None = None
        self._first_token: dict[str, float] = {}
        self._usage: dict[str, Any] = {}
        self._reasoning = False

    def read(self, chunks: Iterable[bytes], streamed: bool) -> None:
        try:
            if not streamed:
                self._add(json.loads(b"".join(_bounded(chunks))), "message")
                return
            for line in _lines(_bounded(chunks)):
                if line.startswith(b"data:"):
                    if line[5:].strip() == b"[DONE]":
                        self._finish = self._finish or "stop"
                    else:
                        self._add(json.loads(line[5:]), "delta")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise HiccupError("sent something that is not a chat completion") from error
        if not self._finish:
            raise HiccupError("broke off its reply")

    @property
    def reasoned(self) -> bool:
        """Whether the model spent tokens that the reply doesn't show."""
        return self._reasoning or any(thought.strip() for thought in THINKING.findall(self._text))

    def reply(self, request: Request, seconds: float) -> Reply:
        filtered = "the provider's content filter stopped it" if self._finish == "content_filter" else None
        prompt = "".join(message.content for message in request.messages)
        return Reply(
            text=self._text,
            cut_off=self._finish == "length",
            refusal=self._refusal or filtered,
            first_token=self._first_token,
            prompt_tokens=self._usage.get("prompt_tokens") or likely_tokens(prompt),
            completion_tokens=self._usage.get("completion_tokens") or likely_tokens(self._text),
            seconds=round(seconds, 3),
        )

    def _add(self, document: dict[str, Any], part: str) -> None:
        choices = document.get("choices") or [{}]
        if error := document.get("error") or choices[0].get("error"):
            # Once a reply has begun, its status can only be told in its body.
            if isinstance(error, dict) and is_passing(error.get("code")):
                raise HiccupError(f"answered {error['code']}: {message_in(error)}")
            raise ModelRejectedError(
                f"The model server at {self._address} reported an error: {message_in(error)}."
            )
        if usage := document.get("usage"):
            self._usage = {name: int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens")}
            self._reasoning |= bool((usage.get("completion_tokens_details") or {}).get("reasoning_tokens"))
        message = choices[0][part] if part == "message" else choices[0].get(part) or {}
        self._finish = choices[0].get("finish_reason") or self._finish
        self._refusal += _text_of(message.get("refusal"))
        self._reasoning |= bool(message.get("reasoning") or message.get("reasoning_content"))
        self._text += _text_of(message.get("content"))
        if not self._first_token and (tokens := (choices[0].get("logprobs") or {}).get("content")):
            likeliest = tokens[0].get("top_logprobs") or tokens[:1]
            self._first_token = {
                _text_of(t["token"]): max(float(t["logprob"]), -9999.0)
                for t in reversed(likeliest)
                if t["logprob"] is not None
            }
        if self._on_text and not "<think>".startswith(self._text.strip()):
            shown = visible(self._text)
            if len(shown) > self._shown:
                self._on_text(shown[self._shown :])
                self._shown = len(shown)


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    # JSON can hold half of a surrogate pair, which can be neither stored nor printed.
    return (content or "").encode(errors="replace").decode()


def _bounded(chunks: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > REPLY_BYTES:
            raise HiccupError("sent a reply with no end")
        yield chunk


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines
    yield rest

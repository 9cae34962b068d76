"""A question for a model: what to send, and how to read what comes back."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

T = TypeVar("T")
U = TypeVar("U")


class Message(BaseModel):
    role: Literal["system", "user", "assistant"]
    content: str


class Request(BaseModel):
    """Plain data, so that it can be logged by one process and sent by another."""

    messages: list[Message]
    max_tokens: int
    temperature: float = 0.8
    reply_schema: dict[str, Any] | None = None
    logprobs: bool = False
    seed: int | None = None


class Reply(BaseModel):
    text: str
    cut_off: bool = False
    refusal: str | None = None
    first_token: dict[str, float] = {}  # log-probabilities of its likeliest values, where asked and given
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0


@dataclass(frozen=True)
class Question(Generic[T]):
    step: str  # unique within a job: replies are kept by job, step and attempt
    request: Request
    read: Callable[[Reply], T]  # a ValueError means that the reply is no use, and it is asked again

    def map_result(self, convert: Callable[[T], U]) -> "Question[U]":
        return Question(self.step, self.request, lambda reply: convert(self.read(reply)))


def conversation(system: str, prompt: str, examples: Sequence[tuple[str, str]] = ()) -> list[Message]:
    """What never changes comes first, because servers cache a prompt's beginning."""
    messages = [Message(role="system", content=system)]
    for asked, answered in examples:
        messages += [Message(role="user", content=asked), Message(role="assistant", content=answered)]
    return [*messages, Message(role="user", content=prompt)]


def step_for(name: str, messages: Sequence[Message]) -> str:
    """A step named for its prompt, so that a kept reply is used for that prompt and for no other."""
    prompt = "\0".join(message.content for message in messages)
    return f"{name} {hashlib.sha256(prompt.encode()).hexdigest()[:20]}"

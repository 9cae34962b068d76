"""The three kinds of question, and how one is asked again."""

import json
import math
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from backstory.errors import RefusalError
from backstory.llm.dialect import schema_in_words
from backstory.llm.question import Message, Question, Reply, Request
from backstory.llm.reading import DECLINES, DECLINES_REQUEST, objects_in, strings_in, visible
from backstory.llm.schema import strict_schema

Shape = TypeVar("Shape", bound=BaseModel)

THINKING_TOKENS = 4096  # room for a reasoning model's hidden tokens
LONGEST_REFUSAL = 600  # characters


class ShapeError(ValueError):
    """The reply doesn't fit the schema, so the server may not have shown it to the model."""


def structured(
    step: str,
    messages: Sequence[Message],
    reply_type: type[Shape],
    *,
    max_tokens: int,
    temperature: float = 0.8,
    check: Callable[[Shape], object] | None = None,
) -> Question[Shape]:
    def read(reply: Reply) -> Shape:
        value = _parse(reply, reply_type)
        if check:
            check(value)
        return value

    request = Request(messages=list(messages), max_tokens=max_tokens, temperature=temperature)
    request.reply_schema = strict_schema(reply_type)
    return Question(step, request, read)


def prose(
    step: str,
    messages: Sequence[Message],
    *,
    max_tokens: int,
    temperature: float = 0.8,
    check: Callable[[str], object] | None = None,
    allow_cut_off: bool = False,
) -> Question[str]:
    def read(reply: Reply) -> str:
        text = _answer(reply)
        if reply.cut_off and not allow_cut_off:
            raise ValueError("it was cut off")
        if check:
            check(text)
        return text

    return Question(
        step, Request(messages=list(messages), max_tokens=max_tokens, temperature=temperature), read
    )


def choice(step: str, messages: Sequence[Message], options: Sequence[str]) -> Question[dict[str, float]]:
    """Each option's probability. Without log-probabilities, the option that the model names gets it all."""

    def read(reply: Reply) -> dict[str, float]:
        weights = dict.fromkeys(options, 0.0)
        for token, logprob in reply.first_token.items():
            starts = [o for o in options if token.strip() and o.startswith(token.strip())]
            if len(starts) == 1:
                weights[starts[0]] += math.exp(min(logprob, 0))
        if sum(weights.values()) < 0.5:  # the first token was not the answer
            weights = dict.fromkeys(options, 0.0) | {_named(_answer(reply), options): 1.0}
        total = sum(weights.values())
        return {option: weight / total for option, weight in weights.items()}

    room = 3 + max(map(len, options))
    return Question(
        step, Request(messages=list(messages), max_tokens=room, temperature=0, logprobs=True), read
    )


def ask_again(first: Request, last: Request, reply: Reply, problem: ValueError) -> Request:
    """The request after `last`, whose reply had this problem. The prompt's cached beginning stays."""
    room = last.max_tokens
    if reply.cut_off:
        room += max(room, 64) if visible(reply.text) else THINKING_TOKENS
    advice = f"\n\nAn earlier reply could not be used: {str(problem)[:200].rstrip('.')}."
    if first.reply_schema and isinstance(problem, ShapeError):
        advice += schema_in_words(first.reply_schema)
    *earlier, asked = first.messages
    messages = [*earlier, Message(role=asked.role, content=asked.content + advice)]
    return first.model_copy(update={"messages": messages, "max_tokens": room})


def _answer(reply: Reply) -> str:
    text = visible(reply.text)
    if reply.refusal:
        raise _refusal(reply.refusal)
    if len(text) < LONGEST_REFUSAL and DECLINES_REQUEST.match(text):
        raise _refusal(text)
    if not text:
        raise ValueError("it was cut off before any answer" if reply.cut_off else "it was empty")
    return text


def _parse(reply: Reply, reply_type: type[Shape]) -> Shape:
    whole = reply.text.strip()
    # Bare JSON is taken as it is, so that a story may hold the text "<think>".
    text = whole if whole.startswith("{") and not reply.refusal else _answer(reply)
    problem = "it held no JSON object"
    for found in objects_in(text):
        if "properties" in found and "properties" not in reply_type.model_fields:
            problem = "it repeated the schema"
            continue
        try:
            value = reply_type.model_validate_json(json.dumps(found))
        except ValidationError as error:
            fault: Any = error.errors()[0]
            problem = f"{'.'.join(map(str, fault['loc'])) or 'the object'} was wrong ({fault['msg']})"
            continue
        if refusal := next(filter(DECLINES_REQUEST.match, strings_in(found)), None):
            raise _refusal(refusal)
        return value
    if DECLINES.match(text):
        raise _refusal(text)
    raise ValueError("it was cut off") if reply.cut_off else ShapeError(problem)


def _named(text: str, options: Sequence[str]) -> str:
    for flags in (re.NOFLAG, re.IGNORECASE):
        places = {o: m.start() for o in options if (m := re.search(rf"\b{re.escape(o)}\b", text, flags))}
        if places:
            return min(places, key=places.__getitem__)
    raise ValueError(f"it named none of {', '.join(options)}")


def _refusal(words: str) -> RefusalError:
    said = " ".join(words.split())[:200]
    return RefusalError(f'The model refused the subject: "{said}" Reword it, or use another model.')

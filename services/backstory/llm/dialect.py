"""What one server accepts. Servers differ, so this is learned from what they turn down."""

import json
import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from backstory.llm.question import Request

TOP_LOGPROBS = 10

# Each feature that can be given up, with the words by which servers complain of it.
COMPLAINTS = {
    "reasoning_effort": r"reasoning.effort",
    "max_tokens": r"max_tokens",
    "max_completion_tokens": r"max_completion_tokens",
    "temperature": r"temperature",
    "logprobs": r"logprobs",
    "seed": r"\bseed\b",
    "stream_options": r"stream_options",
    "stream": r"\bstream(ing)?\b",
    "json_schema": r"response.format|schema|grammar|structured.output",
    "json_object": r"response.format|json_object|json mode",
    "system": r"\bsystem\b.*\b(role|support)|\brole\b.*\bsystem\b|developer instruction",
}


class Dialect:
    def __init__(self, model: str) -> None:
        self.model = model
        self.refused: set[str] = set()
        self._suspects_schema = False

    def body(self, request: Request, stream: bool) -> dict[str, Any]:
        """The request in the best form that this server has not turned down."""
        refused = self.refused
        wanted: dict[str, Any] = {"temperature": request.temperature}
        # Ollama ignores max_completion_tokens without a word, so the older name is tried first.
        if "max_tokens" in refused:
            wanted |= {"max_completion_tokens": request.max_tokens, "reasoning_effort": "low"}
        else:
            wanted["max_tokens"] = request.max_tokens
        if request.seed is not None:
            wanted["seed"] = request.seed
        if request.logprobs and "logprobs" not in refused:
            wanted |= {"logprobs": True, "top_logprobs": TOP_LOGPROBS}
        if stream and "stream" not in refused:
            wanted |= {"stream": True, "stream_options": {"include_usage": True}}
        if request.reply_schema and "json_schema" not in refused:
            schema = {"name": "reply", "strict": True, "schema": request.reply_schema}
            wanted["response_format"] = {"type": "json_schema", "json_schema": schema}
        elif request.reply_schema and "json_object" not in refused:
            wanted["response_format"] = {"type": "json_object"}
        accepted = {name: value for name, value in wanted.items() if name not in refused}
        return {"model": self.model, "messages": self._messages(request), **accepted}

    def adapt(self, body: dict[str, Any], complaints: Sequence[str]) -> bool:
        """Gives up the feature of `body` that a complaint names, or else its schema. False if neither."""
        used = {*body, body.get("response_format", {}).get("type"), body["messages"][0]["role"]}
        for complaint, (feature, words) in product(complaints, COMPLAINTS.items()):
            if feature in used and re.search(words, complaint, re.IGNORECASE):
                self.refused.add(feature)
                return True
        # Azure turns down some schemas without saying why, so the schema is the last suspect.
        if "json_schema" in used:
            self.refused.add("json_schema")
        elif self._suspects_schema:
            self.refused.discard("json_schema")  # it was not to blame
        self._suspects_schema = "json_schema" in used
        return self._suspects_schema

    def _messages(self, request: Request) -> list[dict[str, str]]:
        messages = [{"role": message.role, "content": message.content} for message in request.messages]
        if request.reply_schema and "json_schema" in self.refused:
            messages[-1]["content"] += schema_in_words(request.reply_schema)
        if "system" in self.refused and len(messages) > 1 and messages[0]["role"] == "system":
            system = messages.pop(0)
            messages[0]["content"] = f"{system['content']}\n\n{messages[0]['content']}"
        return messages


def schema_in_words(schema: dict[str, Any]) -> str:
    compact = json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
    return f"\n\nReply with one JSON object that fits this JSON schema, and nothing else:\n{compact}"

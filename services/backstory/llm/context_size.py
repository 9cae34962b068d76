"""Reading a model's context size from an OpenAI-compatible list of models."""

from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field, ValidationError

# Ollama reports no size, and by default truncates a longer prompt without an error.
OLLAMA_OWNER, OLLAMA_CONTEXT_TOKENS = "library", 4096


class ModelEntry(BaseModel):
    id: str
    owned_by: str | None = None
    # The names used by vLLM, OpenRouter, Groq, Mistral and llama.cpp.
    context_tokens: int | None = Field(
        None,
        validation_alias=AliasChoices(
            "max_model_len",
            "context_length",
            "context_window",
            "max_context_length",
            AliasPath("meta", "n_ctx"),
        ),
    )


class ModelListing(BaseModel):
    data: list[ModelEntry]


def find_context_tokens(listing: Any, model_name: str, configured: int | None = None) -> int | None:
    """Returns the smaller of the reported size and `configured`, or None if neither is known."""
    try:
        entries = ModelListing.model_validate(listing).data
    except ValidationError:
        return configured
    for entry in entries:
        if len(entries) == 1 or entry.id in (model_name, f"{model_name}:latest"):
            assumed = OLLAMA_CONTEXT_TOKENS if entry.owned_by == OLLAMA_OWNER else None
            return min(filter(None, (entry.context_tokens, configured)), default=assumed)
    return configured

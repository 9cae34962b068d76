"""Settings, from flags, then the environment, then config.toml in the home folder."""

import os
import tomllib
from pathlib import Path
from typing import Any

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from backstory.errors import InputError
from backstory.files import read_text


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BACKSTORY_", env_ignore_empty=True)

    home: Path = Field(platformdirs.user_data_path("backstory"), description="Data, passwords and logs.")
    cache: Path = Field(platformdirs.user_cache_path("backstory"), description="Downloads, shared by homes.")
    model: str | None = Field(None, description="The model's name at `base_url`.")
    base_url: str | None = Field(None, description="An OpenAI-compatible server. Unset: the local model.")
    api_key: SecretStr | None = Field(None, description="The key for `base_url`.")
    model_timeout: float = Field(
        300, gt=0, le=86_400, description="Seconds that one call may take, with its retries."
    )
    model_context: int | None = Field(
        None, ge=2048, description="The model's context in tokens. Unset: what the server reports, or 32,768."
    )
    model_idle_seconds: int = Field(
        600, ge=1, description="Idle time before the local model frees its memory."
    )
    max_calls: int = Field(32, ge=1, description="Calls to one model at once, across all workers.")
    neo4j_uri: str | None = Field(None, description="Your own Neo4j with GDS. Unset: the local one.")
    neo4j_username: str = Field("neo4j", description="The user at `neo4j_uri`.")
    neo4j_password: SecretStr | None = Field(None, description="That user's password.")
    neo4j_database: str = Field("neo4j", description="The database at `neo4j_uri`.")
    redis_url: SecretStr | None = Field(None, description="Your own Redis. Unset: a local one and a worker.")
    web_token: SecretStr | None = Field(None, description="What `serve` asks for. Needed beyond loopback.")

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111, since Path raises for "~typo"


def load_settings(**flags: Any) -> Settings:
    flags = {name: value for name, value in flags.items() if value is not None}
    try:
        given = Settings(**flags)
        return Settings(**_config(given.home / "config.toml") | given.model_dump(exclude_unset=True))
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"The setting {problem['loc'][0]} can't be used: {problem['msg']}.") from error


def _config(path: Path) -> dict[str, Any]:
    if not os.access(path, os.F_OK):
        return {}
    try:
        table = tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from error
    config = {key.lower().removeprefix("backstory_"): value for key, value in table.items()}
    if unknown := config.keys() - Settings.model_fields.keys():
        raise InputError(
            f'{path} sets "{min(unknown)[:60]}", which is no setting. Use {", ".join(Settings.model_fields)}.'
        )
    return config

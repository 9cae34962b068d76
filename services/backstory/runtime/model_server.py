"""The local model, served by llama.cpp."""

import os
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from backstory.errors import ServiceError
from backstory.runtime.engine import PROGRAM, engine
from backstory.runtime.machine import model_threads
from backstory.runtime.ports import LOOPBACK, serves_page
from backstory.runtime.processes import base_environment
from backstory.runtime.service import Launch, Service
from backstory.runtime.weights import MODEL_FILE, WEIGHTS
from backstory.settings import Settings

MODEL_NAME = "SmolLM3-3B"
SLOTS = 4
THREADS_PER_SLOT = 2
CONTEXT_TOKENS = 16_384  # shared by the slots


@dataclass(frozen=True)
class LocalModel:
    base_url: str
    api_key: str = field(repr=False)
    slots: int


def count_useful_slots() -> int:
    """Returns how many requests with a shared prefix are worth running at once.

    Each slot reads its own copy of the prefix. Batching repays that only where threads would otherwise wait
    for memory.
    """
    return max(1, min(SLOTS, model_threads() // THREADS_PER_SLOT))


def ensure_model(settings: Settings) -> LocalModel:
    service = ModelService(settings)
    (port,) = service.ensure()
    return LocalModel(f"http://{LOOPBACK}:{port}/v1", service.password, SLOTS)


class ModelService(Service):
    name = "model"
    title = "the model server"

    def install(self) -> None:
        # The download waits on the network and the build on the processor, so they run side by side.
        downloading = threading.Thread(target=self._try_download, daemon=True)
        downloading.start()
        engine().ensure(self.settings)
        downloading.join()
        WEIGHTS.ensure(self.settings)

    def prepare(self, ports: list[int]) -> Launch:
        options = {
            "--model": WEIGHTS.ensure(self.settings) / MODEL_FILE,
            "--alias": MODEL_NAME,
            "--chat-template-file": Path(__file__).with_name("chat.jinja"),
            "--host": LOOPBACK,
            "--port": ports[0],
            "--api-key-file": self.password_file.name,
            "--cors-origins": "localhost",
            "--threads": model_threads(),
            "--parallel": SLOTS,
            "--ctx-size": CONTEXT_TOKENS,
            "--flash-attn": "off",  # on a processor it speeds prompts, and slows replies by more
            "--cache-ram": 1024,
            "--sleep-idle-seconds": self.settings.model_idle_seconds,
        }
        command: list[str | Path] = [
            engine().ensure(self.settings) / PROGRAM,
            *(str(part) for option in options.items() for part in option),
            *("--kv-unified", "--no-ui", "--no-slots", "--offline"),
        ]
        # By default an idle thread spins for long, and starves Neo4j on a small machine.
        return Launch(command, base_environment(os.environ) | {"GOMP_SPINCOUNT": "10000"})

    def answers(self, ports: list[int]) -> bool:
        return serves_page(ports[0], "/health")

    def _try_download(self) -> None:
        with suppress(ServiceError):  # `install` tries once more, and reports
            WEIGHTS.ensure(self.settings)

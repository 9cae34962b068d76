"""Sentence embeddings, for telling how close two English sentences are in meaning."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from backstory.runtime.language_data import embedding_model_path
from backstory.runtime.machine import model_threads
from backstory.settings import Settings

Vectors = NDArray[np.float32]

DIMENSIONS = 384
LONGEST = 256  # tokens, as the model was trained
BATCH = 32  # texts
FEW_BATCHES = 10  # more than these come from an import, and get every core
MOST_REMEMBERED = 20_000

_loading = threading.Lock()
remembered: dict[str, Vectors] = {}


def embed(settings: Settings, texts: Sequence[str]) -> Vectors:
    """A unit vector for each text, as the rows of a matrix."""
    if not texts:
        return np.empty((0, DIMENSIONS), np.float32)
    found = {text: vector for text in texts if (vector := remembered.get(text)) is not None}
    if new := set(texts) - found.keys():
        with _loading:
            encoder = _encoder(embedding_model_path(settings))
        found |= encoder.encode(new)
        if len(remembered) > MOST_REMEMBERED:
            remembered.clear()
        remembered.update(found)
    return np.stack([found[text] for text in texts])


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._truncation = Truncation(LONGEST)
        self._threads = model_threads()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the language model needs the other cores
        self._session = onnxruntime.InferenceSession(
            folder / "onnx" / "model.onnx", options, providers=["CPUExecutionProvider"]
        )

    def encode(self, texts: Iterable[str]) -> dict[str, Vectors]:
        # Texts of one length need no padding, so a text's vector never depends on its neighbours.
        by_length: dict[int, list[tuple[str, list[int]]]] = defaultdict(list)
        for text in texts:
            ids = self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids
            by_length[len(ids)].append((text, ids))
        batches = [
            dict(alike[n : n + BATCH]) for alike in by_length.values() for n in range(0, len(alike), BATCH)
        ]
        rows = [np.array(list(batch.values())) for batch in batches]
        with ThreadPoolExecutor(self._threads) as pool:
            means = chain.from_iterable((pool.map if len(batches) > FEW_BATCHES else map)(self._means, rows))
            return {
                text: mean / np.linalg.norm(mean) for text, mean in zip(chain(*batches), means, strict=True)
            }

    def _means(self, ids: NDArray[np.int64]) -> list[Vectors]:
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return [tokens.mean(axis=0) for tokens in self._session.run(None, feed)[0]]


@cache
def _encoder(folder: Path) -> Encoder:
    return Encoder(folder)

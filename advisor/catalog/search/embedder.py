"""Texts as vectors, by a sentence-embedding model in ONNX."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from advisor.catalog.arrays import Floats

Vectors = NDArray[np.float32]

MODEL_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
# A vector is whole numbers with this norm. Products then stay below 2**24, where float32 is
# exact, so equal texts tie whatever order the sums are taken in.
_NORM = 4000
_MOST_TOKENS = 128
_MOST_CHARACTERS = 1000
_MOST_THREADS = 8
_REMEMBERED_TEXTS = 4096


class Embedder:
    """The embedding model that is stored in a folder. Threads may share one."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        vocabulary, weights = ((folder / name).read_bytes() for name in MODEL_FILES)
        self.digest = sha256(vocabulary + weights).hexdigest()[:16]
        self._tokenizer = Tokenizer.from_buffer(vocabulary)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._model = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._inputs = [wanted.name for wanted in self._model.get_inputs()]
        self.vector = lru_cache(_REMEMBERED_TEXTS)(self._vector)
        self.width = len(self.vector(""))

    def vectors(self, texts: Iterable[str]) -> Iterator[Vectors]:
        """Yield the vector of each text in order, using several cores and caching none."""
        # No batches: the model scales its numbers by the whole batch, which moves a text's
        # cosines by up to 0.05 with the company it keeps.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
            yield from threads.map(self._vector, texts)

    def _vector(self, text: str) -> Vectors:
        text = text[:_MOST_CHARACTERS].encode(errors="replace").decode()
        tokens = np.array([self._tokenizer.encode(text).ids], np.int64)
        given = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        by_token = self._model.run(None, {name: given[name] for name in self._inputs})[0][0]
        pooled = by_token.mean(axis=0)
        vector: Vectors = np.rint(pooled * (_NORM / np.linalg.norm(pooled))).astype(np.float32)
        return vector


def cosines(vectors: Vectors, vector: Vectors) -> Floats:
    """Return the cosine of each of an embedder's vectors with one more."""
    return ((vectors @ vector).astype(np.float64) / _NORM**2).clip(-1, 1)

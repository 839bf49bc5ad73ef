"""Runs ONNX encoders that score pairs of texts on one or more sets of labels."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import numpy.typing as npt

from model_store.onnx_runtime import open_session, open_tokeniser
from model_store.threads import thread_count

# Head, then label, then probability.
Scores = dict[str, dict[str, float]]


class Classifier:
    """Given several models with the same heads, it pools their odds."""

    def __init__(self, *paths: Path) -> None:
        self._encoders = [_Encoder(path) for path in paths]
        self._heads: dict[str, list[str]] = json.loads(paths[0].with_name("heads.json").read_bytes())
        self._pool = ThreadPoolExecutor(thread_count())

    def classify(self, pairs: Sequence[tuple[str, str]], roughly: bool = False) -> list[Scores]:
        """`roughly` asks only the last model, which should be the quickest."""
        encoders = self._encoders[-1:] if roughly else self._encoders
        # One pair a run, so that no work goes on padding. The cores take different runs.
        runs = [[self._pool.submit(encoder.logits, pair) for encoder in encoders] for pair in pairs]
        return [self._scores(np.mean([run.result() for run in own], axis=0)) for own in runs]

    def _scores(self, logits: npt.NDArray[np.float32]) -> Scores:
        scores: Scores = {}
        for head, labels in self._heads.items():
            own, logits = logits[: len(labels)], logits[len(labels) :]
            odds = np.exp(own - own.max())
            scores[head] = dict(zip(labels, (odds / odds.sum()).tolist(), strict=True))
        return scores


class _Encoder:
    def __init__(self, path: Path) -> None:
        self._session, self._tokeniser = open_session(path), open_tokeniser(path.parent)
        self._inputs = [node.name for node in self._session.get_inputs()]

    def logits(self, pair: tuple[str, str]) -> npt.NDArray[np.float32]:
        encoding = self._tokeniser.encode(*pair)
        values = {
            "input_ids": encoding.ids,
            "attention_mask": encoding.attention_mask,
            "token_type_ids": encoding.type_ids,
        }
        feed = {name: np.array([values[name]], dtype=np.int64) for name in self._inputs}
        logits: npt.NDArray[np.float32] = self._session.run(None, feed)[0][0]
        return logits

"""Runs an ONNX encoder that scores pairs of texts on one or more sets of labels."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Encoding, Tokenizer

from model_store.threads import thread_count

MAX_TOKENS = 512

# Head, then label, then probability.
Scores = dict[str, dict[str, float]]


class Classifier:
    def __init__(self, path: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._heads: dict[str, list[str]] = json.loads((path.parent / "heads.json").read_bytes())
        self._tokeniser = Tokenizer.from_file(str(path.parent / "tokenizer.json"))
        self._tokeniser.no_padding()
        self._tokeniser.enable_truncation(MAX_TOKENS)
        self._tokeniser.encode_special_tokens = True  # "[SEP]" in a user's text stays text
        self._pool = ThreadPoolExecutor(thread_count())

    def classify(self, pairs: Sequence[tuple[str, str]]) -> list[Scores]:
        # One pair a run: int8 scales are set for each run, so in a batch a pair's score would
        # depend on its neighbours. The cores work on different pairs instead.
        return list(self._pool.map(self._score, self._tokeniser.encode_batch(list(pairs))))

    def _score(self, encoding: Encoding) -> Scores:
        values = {
            "input_ids": encoding.ids,
            "attention_mask": encoding.attention_mask,
            "token_type_ids": encoding.type_ids,
        }
        feed = {name: np.array([values[name]], dtype=np.int64) for name in self._inputs}
        logits = self._session.run(None, feed)[0][0]
        scores: Scores = {}
        for head, labels in self._heads.items():
            own, logits = logits[: len(labels)], logits[len(labels) :]
            odds = np.exp(own - own.max())
            scores[head] = dict(zip(labels, (odds / odds.sum()).tolist(), strict=True))
        return scores

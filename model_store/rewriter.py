"""Runs an ONNX encoder-decoder that turns each short text into another."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from model_store.onnx_runtime import open_session, open_tokeniser
from model_store.prompt import Piece
from model_store.threads import thread_count

AT_ONCE = 10
MOST_TOKENS = 110

Array = npt.NDArray[np.generic]


class Text(NamedTuple):
    words: str
    not_first: str = ""  # a word that its reply may not begin with


class Rewriter:
    def __init__(self, path: Path) -> None:
        self._encoder = open_session(path)
        self._first, self._next = (open_session(path.with_stem(n)) for n in ("first_token", "next_token"))
        self._tokeniser = open_tokeniser(path.parent)
        config = json.loads(path.with_name("config.json").read_bytes())
        self._start, self._end = config["decoder_start_token_id"], config["eos_token_id"]
        self._pool = ThreadPoolExecutor(thread_count())

    def rewrite(
        self, texts: Sequence[Text], check_in: Callable[[], None] = lambda: None
    ) -> Iterator[list[Piece]]:
        """Each text's reply, in order. One that runs too long is cut off. `check_in` may raise to stop."""
        stopped = threading.Event()
        groups = [self._pool.submit(self._decode, group, stopped) for group in _grouped(texts)]
        try:
            for group in groups:
                while wait([group], timeout=0.1).not_done:
                    check_in()
                yield from group.result()
        finally:
            stopped.set()
            wait(groups)

    def _decode(self, texts: Sequence[Text], stopped: threading.Event) -> list[list[Piece]]:
        if stopped.is_set():
            return []
        states, mask = self._encode([text.words for text in texts])
        feed: dict[str, Array] = {
            "input_ids": np.full((len(texts), 1), self._start),
            "encoder_attention_mask": mask,
            "encoder_hidden_states": states,
        }
        replies: list[list[tuple[int, float]]] = [[] for _ in texts]
        rows, running = np.arange(len(texts)), np.ones(len(texts), bool)
        for step in range(MOST_TOKENS):
            session = self._next if step else self._first
            logits, *cache = session.run(None, {node.name: feed[node.name] for node in session.get_inputs()})
            names = (node.name.replace("present", "past_key_values") for node in session.get_outputs()[1:])
            for row, text in enumerate(() if step else texts):
                logits[
                    row, -1, self._tokeniser.encode(text.not_first, add_special_tokens=False).ids[:1]
                ] = -np.inf
            tokens = logits[:, -1].argmax(1)
            chances = 1 / np.exp(logits[:, -1] - logits[:, -1].max(1, keepdims=True)).sum(1)
            running &= tokens != self._end
            for row, token, chance in zip(rows[running], tokens[running], chances[running], strict=True):
                replies[row].append((int(token), float(chance)))
            if not running.any() or stopped.is_set():
                break
            feed |= {"input_ids": tokens[:, None], **dict(zip(names, cache, strict=True))}
            # Copying the cache costs about a step, so finished rows are dropped several at a time.
            if running.mean() <= 0.7:
                feed = {name: values[running] for name, values in feed.items()}
                rows, running = rows[running], running[running]
        return [self._pieces(reply) for reply in replies]

    def _encode(self, texts: Sequence[str]) -> tuple[Array, Array]:
        """One at a time, so that no work goes on padding."""
        each = []
        for encoding in self._tokeniser.encode_batch(list(texts)):
            ids = np.array([encoding.ids])
            each.append(
                self._encoder.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})[0][0]
            )
        longest = max(map(len, each))
        states = np.stack([np.pad(own, ((0, longest - len(own)), (0, 0))) for own in each])
        return states, np.array([np.arange(longest) < len(own) for own in each], dtype=np.int64)

    def _pieces(self, reply: list[tuple[int, float]]) -> list[Piece]:
        ids = [token for token, _ in reply]
        # Special tokens are shown, so that a character which the model lacks cannot vanish unnoticed.
        texts = self._tokeniser.decode_batch([ids[:end] for end in range(len(ids) + 1)], False)
        return [Piece(texts[at + 1][len(texts[at]) :], chance) for at, (_, chance) in enumerate(reply)]


def _grouped(texts: Sequence[Text]) -> Iterator[Sequence[Text]]:
    """The first groups are small, so that the first replies come soon."""
    start, size = 0, 2
    while start < len(texts):
        yield texts[start : start + size]
        start, size = start + size, min(size + 3, AT_ONCE)

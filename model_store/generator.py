"""Answers many short requests, several at a time."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt

from model_store.errors import ModelError
from model_store.llama import BATCH, CONTEXT, Llama, Slot
from model_store.prompt import Prompt, Request

AT_ONCE = 8
PROMPT_SEQUENCE = AT_ONCE
STEP_TOKENS = 64  # a second or two of work, which is how long a cancellation waits
TOP_K = 50
PLACEHOLDER = "\ue000"


@dataclass
class _Running:
    index: int
    request: Request
    sequence: int
    position: int
    waiting: list[int]
    room: int
    written: int = 0
    text: bytes = b""


class Generator:
    def __init__(self, path: Path) -> None:
        self._llama = Llama(path, AT_ONCE + 1)

    @property
    def is_tuned(self) -> bool:
        return self._llama.has_adapter

    def generate(
        self,
        prompt: Prompt | None,
        requests: Sequence[Request],
        check_in: Callable[[], None] = lambda: None,
    ) -> Iterator[tuple[int, str | None]]:
        """Yields each request's index and its reply, or None where that did not fit.

        With a prompt the base model answers as a chat; without, the adapter continues the text.
        `check_in` is called between steps and may raise. The model's memory is zeroed afterwards.
        """
        self._llama.use_adapter(prompt is None)
        prefix, suffix = self._frame(prompt) if prompt else ([], [])
        try:
            slots = [(token, at, PROMPT_SEQUENCE, False) for at, token in enumerate(prefix)]
            for start in range(0, len(slots), STEP_TOKENS):
                check_in()
                self._llama.decode(slots[start : start + STEP_TOKENS])
            yield from self._run(deque(enumerate(requests)), len(prefix), suffix, check_in)
        finally:
            self._llama.wipe()

    def _frame(self, prompt: Prompt) -> tuple[list[int], list[int]]:
        before, after = self._llama.render(prompt.messages(PLACEHOLDER)).split(PLACEHOLDER)
        return self._llama.tokens(before, control=True), self._llama.tokens(after, control=True)

    def _run(
        self, queue: deque[tuple[int, Request]], start: int, suffix: list[int], check_in: Callable[[], None]
    ) -> Iterator[tuple[int, str | None]]:
        running: list[_Running] = []
        answered = 0
        while queue or running:
            check_in()
            width = min(1 + answered // 3, AT_ONCE)  # the first replies run alone, so that they show soon
            while queue and len(running) < width and sum(len(r.waiting) for r in running) < STEP_TOKENS:
                index, request = queue[0]
                tokens = self._llama.tokens(request.text) + suffix + self._llama.tokens(request.opening)
                room = len(tokens) + request.max_tokens
                if not 0 < len(tokens) <= BATCH - STEP_TOKENS or room > CONTEXT - start:
                    yield queue.popleft()[0], None
                    continue
                if room > CONTEXT - start - sum(r.room for r in running):
                    break
                queue.popleft()
                sequence = min(set(range(AT_ONCE)) - {r.sequence for r in running})
                self._llama.share(PROMPT_SEQUENCE, sequence)
                running.append(_Running(index, request, sequence, start, tokens, room))
            for done, text in self._step(running):
                running.remove(done)
                self._llama.drop(done.sequence)
                answered += 1
                yield done.index, text

    def _step(self, running: list[_Running]) -> list[tuple[_Running, str | None]]:
        slots: list[Slot] = []
        last_slots = []
        for reply in running:
            slots += [
                (token, reply.position + at, reply.sequence, at == len(reply.waiting) - 1)
                for at, token in enumerate(reply.waiting)
            ]
            reply.position += len(reply.waiting)
            last_slots.append(len(slots) - 1)
        if slots:
            self._llama.decode(slots)
        finished: list[tuple[_Running, str | None]] = []
        for reply, slot in zip(running, last_slots, strict=True):
            request, scores = reply.request, self._llama.scores(slot)
            token = _choose(scores, reply)
            reply.waiting = [token]
            reply.text += self._llama.piece(token)
            reply.written += 1
            text = request.opening + reply.text.decode(errors="replace")
            if self._llama.ends(token) or (request.one_line and "\n" in text):
                text = text.split("\n")[0] if request.one_line else text
                finished.append((reply, text.strip()))
            elif reply.written == request.max_tokens:
                finished.append((reply, None if request.one_line else text.strip()))
        return finished


def _choose(scores: npt.NDArray[np.float32], reply: _Running) -> int:
    if not reply.request.temperature:
        return int(scores.argmax())
    likeliest = np.argpartition(scores, -TOP_K)[-TOP_K:]
    noise = np.random.default_rng([reply.request.seed, reply.position]).gumbel(size=TOP_K)
    return int(likeliest[(scores[likeliest] / reply.request.temperature + noise).argmax()])


def try_out(path: Path) -> None:
    """Fails with a message unless the file loads and runs."""
    try:
        list(Generator(path).generate(Prompt("Answer briefly.", []), [Request("Hello.", max_tokens=2)]))
    except ValueError:
        raise ModelError("The GGUF file's chat template does not accept instructions.") from None

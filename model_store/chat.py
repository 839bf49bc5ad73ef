"""llama-cpp-python's own chat interface with its default settings: the yardstick in benchmarks."""

from pathlib import Path
from typing import Any

import llama_cpp

from model_store.threads import thread_count


class Chat:
    def __init__(self, path: Path) -> None:
        threads = thread_count()
        self._model = llama_cpp.Llama(
            str(path), n_ctx=4096, n_threads=threads, n_threads_batch=threads, verbose=False
        )

    def reply(self, instructions: str, text: str, max_tokens: int) -> str:
        answer: Any = self._model.create_chat_completion(
            [{"role": "system", "content": instructions}, {"role": "user", "content": text}],
            max_tokens=max_tokens,
            temperature=0,
        )
        return str(answer["choices"][0]["message"]["content"])

"""llama.cpp's low-level interface, which alone can run several sequences at once."""

import ctypes
import logging
from collections.abc import Sequence
from pathlib import Path

import llama_cpp
import numpy as np
import numpy.typing as npt
from llama_cpp._internals import LlamaBatch, LlamaContext, LlamaModel
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from model_store.errors import ModelError
from model_store.threads import thread_count

CONTEXT = 2048
BATCH = 256

# Its log can quote prompts.
logging.getLogger("llama-cpp-python").setLevel(logging.CRITICAL + 1)

# Token, position, sequence, and whether its scores are wanted.
Slot = tuple[int, int, int, bool]


class Llama:
    def __init__(self, path: Path, sequences: int) -> None:
        llama_cpp.llama_backend_init()
        model_options = llama_cpp.llama_model_default_params()
        # Weights are repacked for the processor, so a mapping would hold them twice.
        model_options.load_mode = llama_cpp.LLAMA_LOAD_MODE_NONE
        options = llama_cpp.llama_context_default_params()
        options.n_ctx, options.n_batch, options.n_ubatch = CONTEXT, BATCH, BATCH
        options.n_seq_max, options.kv_unified = sequences, True
        options.n_threads = options.n_threads_batch = thread_count()
        options.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
        try:
            self._model = LlamaModel(path_model=str(path), params=model_options, verbose=False)
            self._context = LlamaContext(model=self._model, params=options, verbose=False)
        except ValueError:
            raise ModelError("The GGUF file is damaged, or of a kind that cannot be loaded.") from None
        self._batch = LlamaBatch(n_tokens=BATCH, embd=0, n_seq_max=1, verbose=False)
        self.vocabulary_size = self._model.n_vocab()
        self._adapter = None
        if (adapter := path.with_name("adapter.gguf")).exists():
            self._adapter = llama_cpp.llama_adapter_lora_init(self._model.model, bytes(adapter))
            if not self._adapter:
                raise ModelError("The model's adapter is damaged: run 'stillroom models fetch'.")

    @property
    def has_adapter(self) -> bool:
        return self._adapter is not None

    def use_adapter(self, wanted: bool) -> None:
        if self._adapter is None:
            return
        adapters = (llama_cpp.llama_adapter_lora_p_ctypes * 1)(self._adapter)
        scales = (ctypes.c_float * 1)(1.0)
        llama_cpp.llama_set_adapters_lora(self._context.ctx, adapters, int(wanted), scales)

    def render(self, messages: list[dict[str, str]]) -> str:
        template = self._model.metadata().get("tokenizer.chat_template")
        if template is None:
            raise ModelError("The GGUF file has no chat template, so it cannot follow instructions.")
        bos, eos = (
            self._model.token_get_text(token) if token >= 0 else ""
            for token in (self._model.token_bos(), self._model.token_eos())
        )
        return Jinja2ChatFormatter(template, eos, bos)(messages=messages).prompt  # type: ignore[arg-type]

    def tokens(self, text: str, *, control: bool = False) -> list[int]:
        """Control tokens are obeyed only in the app's own text."""
        return list(self._model.tokenize(text.encode(), add_bos=False, special=control))

    def piece(self, token: int) -> bytes:
        buffer = ctypes.create_string_buffer(256)
        return buffer[: llama_cpp.llama_token_to_piece(self._model.vocab, token, buffer, 256, 0, False)]  # type: ignore[return-value]

    def ends(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self._model.vocab, token))

    def decode(self, slots: Sequence[Slot]) -> None:
        batch = self._batch.batch
        batch.n_tokens = len(slots)
        for at, (token, position, sequence, wanted) in enumerate(slots):
            batch.token[at], batch.pos[at], batch.logits[at] = token, position, wanted
            batch.n_seq_id[at], batch.seq_id[at][0] = 1, sequence
        if llama_cpp.llama_decode(self._context.ctx, batch):
            raise ModelError("The writing model ran out of room.")

    def scores(self, slot: int) -> npt.NDArray[np.float32]:
        logits = llama_cpp.llama_get_logits_ith(self._context.ctx, slot)
        return np.ctypeslib.as_array(logits, (self.vocabulary_size,))

    def share(self, source: int, target: int) -> None:
        llama_cpp.llama_memory_seq_cp(self._context.memory, source, target, -1, -1)

    def drop(self, sequence: int) -> None:
        llama_cpp.llama_memory_seq_rm(self._context.memory, sequence, -1, -1)

    def wipe(self) -> None:
        llama_cpp.llama_memory_clear(self._context.memory, True)

"""Opens ONNX models and their tokenisers, all in the same way."""

from pathlib import Path

import onnxruntime
from tokenizers import Tokenizer

MAX_TOKENS = 512


def open_session(path: Path) -> onnxruntime.InferenceSession:
    """On one thread: the cores do better on different texts than on shares of one."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # it keeps the most that any run has needed
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def open_tokeniser(folder: Path) -> Tokenizer:
    tokeniser = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokeniser.no_padding()
    tokeniser.enable_truncation(MAX_TOKENS)
    tokeniser.encode_special_tokens = True  # "[SEP]" in a user's text stays text
    return tokeniser

"""What the ONNX converters share."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer


@contextmanager
def quietly() -> Iterator[None]:
    """The libraries' advice is for those who train models, and would alarm those who install one."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


def quantise(source: Path, target: Path) -> None:
    """To int8 in blocks. With one scale for a whole tensor, a few large activations drown the rest."""
    quantiser = MatMulNBitsQuantizer(str(source), bits=8, block_size=128, is_symmetric=True, accuracy_level=4)
    quantiser.process()
    quantiser.model.save_model_to_file(str(target))

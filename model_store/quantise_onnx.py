"""What the ONNX converters share."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from pathlib import Path

import onnx
from onnx import helper, numpy_helper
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
    _halve_word_table(quantiser.model.model.graph)
    quantiser.model.save_model_to_file(str(target))


def _halve_word_table(graph: onnx.GraphProto) -> None:
    """The embeddings are most of what is left. They are kept in float16, and widened when used."""
    table = max(
        (t for t in graph.initializer if t.data_type == onnx.TensorProto.FLOAT), key=lambda t: prod(t.dims)
    )
    [lookup] = [node for node in graph.node if table.name in node.input]
    table.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(table).astype("float16"), table.name))
    wide, lookup.output[0] = lookup.output[0], f"{lookup.output[0]}_half"
    graph.node.append(helper.make_node("Cast", lookup.output, [wide], to=onnx.TensorProto.FLOAT))

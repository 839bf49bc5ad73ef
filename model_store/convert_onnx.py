"""A text classifier, with its adapter merged in, becomes an int8 ONNX file."""

import json
import logging
import shutil
import warnings
from pathlib import Path

from onnxruntime.quantization import QuantType, quantize_dynamic
from optimum.exporters.onnx import onnx_export_from_model
from peft import PeftModel
from transformers import AutoModelForSequenceClassification


def convert(source: Path, target: Path, adapter: Path | None) -> None:
    # The libraries' advice is for those who train models, and would alarm those who install one.
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            _convert(source, target, adapter)
    finally:
        logging.disable(logging.NOTSET)


def _convert(source: Path, target: Path, adapter: Path | None) -> None:
    if adapter:
        heads = json.loads((adapter / "heads.json").read_bytes())
        model = AutoModelForSequenceClassification.from_pretrained(
            source, num_labels=sum(map(len, heads.values())), ignore_mismatched_sizes=True
        )
        model = PeftModel.from_pretrained(model, adapter).merge_and_unload()
    else:
        model = AutoModelForSequenceClassification.from_pretrained(source)
        heads = {"label": [label for _, label in sorted(model.config.id2label.items())]}

    exported = target / "exported"
    onnx_export_from_model(model.eval(), exported, task="text-classification", do_validation=False)
    # reduce_range: full-range weights overflow on processors without VNNI.
    quantize_dynamic(
        exported / "model.onnx",
        target / "model.onnx",
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,
    )
    shutil.rmtree(exported)
    shutil.copy(source / "tokenizer.json", target)
    (target / "heads.json").write_text(json.dumps(heads))

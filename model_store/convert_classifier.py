"""A text classifier, with its adapter merged in, becomes an int8 ONNX file."""

import json
import shutil
from pathlib import Path

from optimum.exporters.onnx import onnx_export_from_model
from peft import PeftModel
from transformers import AutoModelForSequenceClassification

from model_store.quantise_onnx import quantise, quietly


def convert(source: Path, target: Path, adapter: Path | None) -> None:
    exported = target / "exported"
    with quietly():
        if adapter:
            heads = json.loads((adapter / "heads.json").read_bytes())
            model = AutoModelForSequenceClassification.from_pretrained(
                source, num_labels=sum(map(len, heads.values())), ignore_mismatched_sizes=True
            )
            model = PeftModel.from_pretrained(model, adapter).merge_and_unload()
        else:
            model = AutoModelForSequenceClassification.from_pretrained(source)
            heads = {"label": [label for _, label in sorted(model.config.id2label.items())]}
        onnx_export_from_model(model.eval(), exported, task="text-classification", do_validation=False)
        quantise(exported / "model.onnx", target / "model.onnx")
    shutil.rmtree(exported)
    shutil.copy(source / "tokenizer.json", target)
    (target / "heads.json").write_text(json.dumps(heads))

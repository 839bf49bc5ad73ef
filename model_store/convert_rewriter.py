"""An encoder-decoder, with its adapter merged in, becomes three int8 ONNX files."""

import shutil
from pathlib import Path

from optimum.exporters.onnx import onnx_export_from_model
from peft import PeftModel
from transformers import AutoModelForSeq2SeqLM

from model_store.quantise_onnx import quantise, quietly

_PARTS = {"encoder_model": "model", "decoder_model": "first_token", "decoder_with_past_model": "next_token"}


def convert(source: Path, target: Path, adapter: Path | None) -> None:
    exported = target / "exported"
    with quietly():
        model = AutoModelForSeq2SeqLM.from_pretrained(source)
        if adapter:
            model = PeftModel.from_pretrained(model, adapter).merge_and_unload()
        task = "text2text-generation-with-past"
        onnx_export_from_model(model.eval(), exported, task=task, do_validation=False, no_post_process=True)
        for name, part in _PARTS.items():
            quantise(exported / f"{name}.onnx", target / f"{part}.onnx")
    shutil.rmtree(exported)
    for name in ("config.json", "tokenizer.json"):
        shutil.copy(source / name, target)

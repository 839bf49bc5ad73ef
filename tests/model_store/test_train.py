from dataclasses import replace

from model_store.catalogue import catalogue
from model_store.classifier import Classifier
from model_store.examples import Example
from model_store.install import require_build_tools


def test_a_trained_head_survives_merging_and_quantising(tmp_path):
    require_build_tools()
    from model_store.convert_classifier import convert
    from model_store.train import Schedule, train_classifier

    source, texts = catalogue().models["reader"].source.folder, {"pet": "a small dog", "sky": "heavy rain"}
    examples = [Example("", text, {"about": [label]}) for label, text in texts.items()] * 2
    schedule = Schedule(epochs=12, learning_rate=5e-3, rank=2, batch_size=4, layers=2)
    train_classifier(source, tmp_path / "adapter", {"about": list(texts)}, lambda _: examples, schedule, len)
    # A second stage that learns nothing must keep what the first did.
    idle = replace(schedule, epochs=1, learning_rate=0)
    first, heads = tmp_path / "adapter", {"about": list(texts)}
    train_classifier(source, tmp_path / "second", heads, lambda _: examples, idle, len, start=first)
    convert(source, tmp_path, tmp_path / "second")
    pet, sky = Classifier(tmp_path / "model.onnx").classify([("", "my puppy"), ("", "a storm")])
    assert pet["about"]["pet"] > 0.5 > sky["about"]["pet"]

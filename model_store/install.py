"""Puts a model in the store: built from the catalogue, or a GGUF of the user's own."""

import importlib.util
import shutil
import warnings
from pathlib import Path

from model_store.catalogue import ADAPTERS, Recipe, catalogue
from model_store.errors import ModelError
from model_store.installed import installing, is_whole


def require_build_tools() -> None:
    if not all(importlib.util.find_spec(name) for name in ("torch", "optimum", "peft", "gguf")):
        raise ModelError("Building models needs the 'build' extra: install Stillroom again with [build].")
    # optimum holds transformers back, and pyproject.toml holds peft to a release that supports it.
    warnings.filterwarnings("ignore", "Support for Transformers", FutureWarning)


def fetch(model_id: str) -> None:
    recipe = catalogue().models.get(model_id)
    if recipe is None:
        raise ModelError(f"The catalogue has no model '{model_id}': see 'stillroom models list'.")
    build(model_id, recipe, ADAPTERS / recipe.adapter if recipe.adapter else None)


def fetch_base(base: str) -> None:
    from model_store.download import download

    download(catalogue().bases[base])


def build(model_id: str, recipe: Recipe, adapter: Path | None) -> None:
    """Downloads, converts and quantises a model, and runs it once before it counts."""
    require_build_tools()
    from model_store.download import download

    source = download(recipe.source)
    with installing(model_id) as folder:
        if recipe.kind == "chat":
            from model_store import convert_gguf, generator
            from model_store.quantise_onnx import quietly

            with quietly():
                convert_gguf.convert(source, folder, recipe.quantisation, adapter)
            generator.try_out(folder / "model.gguf")
        elif recipe.kind == "rewriter":
            from model_store import convert_rewriter, rewriter

            convert_rewriter.convert(source, folder, adapter)
            list(rewriter.Rewriter(folder / "model.onnx").rewrite([rewriter.Text("a")]))
        else:
            from model_store import classifier, convert_classifier

            convert_classifier.convert(source, folder, adapter)
            classifier.Classifier(folder / "model.onnx").classify([("a", "b")])


def add(file: Path, model_id: str) -> None:
    if model_id in catalogue().models or is_whole(model_id):
        raise ModelError(f"There is already a model '{model_id}': choose another id.")
    with file.open("rb") as stream:
        if stream.read(4) != b"GGUF":
            raise ModelError(f"{file.name} is not a GGUF file.")
    from model_store import generator

    with installing(model_id) as folder:
        shutil.copyfile(file, folder / "model.gguf")
        generator.try_out(folder / "model.gguf")

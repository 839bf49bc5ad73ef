"""The models that the app knows, and where their files go."""

import hashlib
import os
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
import platformdirs

from resources import RESOURCES

ADAPTERS = RESOURCES / "adapters"

# A chat model is a GGUF file; the others are ONNX.
Kind = Literal["classifier", "rewriter", "chat"]
_CONVERTERS: dict[Kind, list[str]] = {
    "classifier": ["convert_classifier.py", "quantise_onnx.py"],
    "rewriter": ["convert_rewriter.py", "quantise_onnx.py"],
    "chat": ["convert_gguf.py"],
}


class Base(msgspec.Struct, frozen=True):
    repository: str
    revision: str
    licence: str
    files: dict[str, str]

    @property
    def folder(self) -> Path:
        return store_folder() / "downloads" / self.revision


class Recipe(msgspec.Struct, frozen=True):
    purpose: str
    base: str
    kind: Kind
    quantisation: str = "int8"
    adapter: str | None = None
    default: bool = True

    @property
    def source(self) -> Base:
        return catalogue().bases[self.base]

    def fingerprint(self) -> str:
        """Changes with base, adapter or converter, so that a stale build is never found."""
        digest = hashlib.sha256(msgspec.json.encode([self.source.files, self.quantisation]))
        for name in _CONVERTERS[self.kind]:
            digest.update(Path(__file__).with_name(name).read_text("utf-8").encode())
        if self.adapter:
            digest.update((ADAPTERS / self.adapter / "adapter_model.safetensors").read_bytes())
        return digest.hexdigest()[:16]


class Catalogue(msgspec.Struct, frozen=True):
    bases: dict[str, Base]
    models: dict[str, Recipe]


@cache
def catalogue() -> Catalogue:
    return msgspec.toml.decode((RESOURCES / "models.toml").read_bytes(), type=Catalogue)


def store_folder() -> Path:
    return Path(os.environ.get("STILLROOM_MODELS") or platformdirs.user_cache_path("stillroom") / "models")

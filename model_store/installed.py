"""Models on this computer: find, install and verify them."""

import hashlib
import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from model_store.catalogue import Kind, catalogue, store_folder
from model_store.errors import ModelError

MANIFEST = "manifest.json"
MODEL_ID = re.compile(r"[a-z0-9][a-z0-9._-]{0,63}")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def added_ids() -> list[str]:
    manifests = (store_folder() / "added").glob(f"*/{MANIFEST}")
    return sorted(path.parent.name for path in manifests if MODEL_ID.fullmatch(path.parent.name))


def folder_of(model_id: str) -> Path:
    if recipe := catalogue().models.get(model_id):
        return store_folder() / "built" / f"{model_id}-{recipe.fingerprint()}"
    if not MODEL_ID.fullmatch(model_id):
        raise ModelError("A model's id is made of lower-case letters, digits, dots and dashes.")
    return store_folder() / "added" / model_id


def kind_of(model_id: str) -> Kind:
    if recipe := catalogue().models.get(model_id):
        return recipe.kind
    return "rewriter" if (folder_of(model_id) / "model.onnx").exists() else "chat"


def path_of(model_id: str) -> Path:
    return folder_of(model_id) / ("model.gguf" if kind_of(model_id) == "chat" else "model.onnx")


def is_installed(model_id: str) -> bool:
    return (folder_of(model_id) / MANIFEST).exists()


def verified(model_id: str) -> Path:
    """The model's file, once every byte has been compared with what was installed."""
    folder = folder_of(model_id)
    remedy = (
        "run 'stillroom models fetch'"
        if model_id in catalogue().models
        else "add it with 'stillroom models add'"
    )
    if not is_installed(model_id):
        raise ModelError(f"The model '{model_id}' is not installed: {remedy}.")
    try:
        hashes = json.loads((folder / MANIFEST).read_bytes())
        whole = path_of(model_id).name in hashes and all(sha256(folder / n) == h for n, h in hashes.items())
    except (OSError, ValueError):
        whole = False
    if not whole:
        raise ModelError(f"The model '{model_id}' is damaged: {remedy}.")
    return path_of(model_id)


def is_whole(model_id: str) -> bool:
    try:
        verified(model_id)
    except ModelError:
        return False
    return True


@contextmanager
def installing(model_id: str) -> Iterator[Path]:
    """Yields a folder to fill. It becomes the model only if the block ends well."""
    final = folder_of(model_id)
    staging = final.with_name(f".{final.name}")
    final.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{staging}.lock"):
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        try:
            yield staging
            hashes = {path.name: sha256(path) for path in staging.iterdir()}
            (staging / MANIFEST).write_text(json.dumps(hashes, indent=1))
            shutil.rmtree(final, ignore_errors=True)
            staging.rename(final)
        finally:
            shutil.rmtree(staging, ignore_errors=True)

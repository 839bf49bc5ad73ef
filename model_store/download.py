"""The only code that uses the network."""

from pathlib import Path

from huggingface_hub import hf_hub_download

from model_store.catalogue import Base
from model_store.errors import ModelError
from model_store.installed import sha256


def download(base: Base, endpoint: str | None = None) -> Path:
    """Brings the pinned files, with progress on standard error. A broken download resumes."""
    for name, digest in base.files.items():
        path = base.folder / name
        if path.exists() and sha256(path) == digest:
            continue
        path.unlink(missing_ok=True)
        try:
            hf_hub_download(
                base.repository,
                name,
                revision=base.revision,
                local_dir=base.folder,
                token=False,
                endpoint=endpoint,
            )
        except OSError as error:
            raise ModelError(
                f"{base.repository} could not be downloaded: check the connection and free disk space, "
                "then fetch again to resume."
            ) from error
        if sha256(path) != digest:
            path.unlink()
            raise ModelError(f"{name} of {base.repository} does not match its pinned hash and was discarded.")
    return base.folder

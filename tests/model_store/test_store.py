import hashlib
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from model_store import catalogue, install, installed
from model_store.catalogue import Base
from model_store.download import download
from model_store.errors import ModelError
from tests.fiction import CHAT

WEIGHTS = bytes(range(256)) * 100_000
REVISION = "a" * 40


@pytest.fixture
def gguf(tmp_path, monkeypatch):
    """A real GGUF file, and an empty store."""
    path = installed.verified(CHAT)
    monkeypatch.setenv("STILLROOM_MODELS", str(tmp_path / "store"))
    return path


@contextmanager
def hub(body, cut_at=None):
    """A model hub on loopback. Yields its address and the offsets that were asked for."""
    offsets = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self, start=0):
            self.send_response(206 if start else 200)
            for name, value in {
                "X-Repo-Commit": REVISION,
                "ETag": "e",
                "Content-Length": len(body) - start,
            }.items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            offsets.append(int(self.headers.get("Range", "bytes=0-")[6:-1]))
            self.do_HEAD(offsets[-1])
            self.wfile.write(body[offsets[-1] : cut_at])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", offsets
        finally:
            server.shutdown()


def test_a_broken_download_resumes_and_a_wrong_one_is_discarded(gguf):
    base = Base("own/model", REVISION, "none", {"w.bin": hashlib.sha256(WEIGHTS).hexdigest()})
    with hub(b"not the weights") as (address, _), pytest.raises(ModelError, match="pinned hash"):
        download(base, address)
    assert not (base.folder / "w.bin").exists()
    with hub(WEIGHTS, cut_at=22_000_000) as (address, _), pytest.raises(ModelError, match="resume"):
        download(base, address)
    with hub(WEIGHTS) as (address, offsets):
        assert (download(base, address) / "w.bin").read_bytes() == WEIGHTS
    assert offsets[0] > 0


def test_an_added_model_is_tried_out_and_later_damage_is_noticed(gguf):
    install.add(gguf, "mine")
    assert installed.added_ids() == ["mine"]
    with installed.verified("mine").open("r+b") as file:
        file.seek(5_000_000)
        file.write(b"damage")
    with pytest.raises(ModelError, match="'mine' is damaged"):
        installed.verified("mine")


@pytest.mark.parametrize(
    ("start", "model_id"), [(0, "cut"), (4, "not-gguf"), (0, "../outside"), (0, "writer")]
)
def test_a_bad_file_or_id_installs_nothing(gguf, tmp_path, start, model_id):
    with gguf.open("rb") as file:
        (tmp_path / "own.gguf").write_bytes(file.read(3_000_000)[start:])
    with pytest.raises(ModelError):
        install.add(tmp_path / "own.gguf", model_id)
    assert not list(tmp_path.rglob("model.gguf"))


def test_a_changed_adapter_is_never_served_a_stale_build(tmp_path, monkeypatch):
    assert installed.is_installed("reader")
    monkeypatch.setattr(catalogue, "ADAPTERS", shutil.copytree(catalogue.ADAPTERS, tmp_path / "adapters"))
    (tmp_path / "adapters" / "reader" / "adapter_model.safetensors").write_bytes(b"retrained")
    assert not installed.is_installed("reader")


def test_the_adapters_fit_their_budget_and_each_has_a_card():
    assert sum(path.stat().st_size for path in catalogue.ADAPTERS.rglob("*")) < 40_000_000
    assert all((folder / "README.md").exists() for folder in catalogue.ADAPTERS.iterdir())

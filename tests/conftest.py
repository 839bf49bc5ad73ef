import os
import tempfile

import pytest
from hypothesis import settings

from desktop_app.records import keys, vault
from desktop_app.workflows.models import Models
from model_store.catalogue import store_folder
from tests.fiction import PASSPHRASE, WRITER

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

# Set before Qt starts, so that no test touches the real user's settings or screen.
_SETTINGS = tempfile.TemporaryDirectory()
os.environ.update(
    STILLROOM_MODELS=str(store_folder()), QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=_SETTINGS.name
)
keys.PASSES, keys.MEMORY = 1, 8192  # commands run as processes use the real cost


def pytest_unconfigure():
    _SETTINGS.cleanup()


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture(scope="session")
def models():
    return Models(WRITER)


@pytest.fixture
def opened(tmp_path):
    made, _ = vault.create(tmp_path / "vault", PASSPHRASE)
    yield made
    made.close()

"""Where vaults are kept on this computer: a folder for each person."""

import re
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock, Timeout

from desktop_app.errors import Refusal
from desktop_app.records import vault


def home() -> Path:
    return platformdirs.user_data_path("stillroom", appauthor=False) / "vaults"


def known() -> list[Path]:
    return sorted(folder for folder in home().glob("*") if vault.exists(folder))


def folder_for(clinician: str) -> Path:
    name = " ".join(re.findall(r"\w+", clinician.split(",")[0]))[:60]
    if not name:
        raise Refusal("Give your name, as it should stand under your notes.")
    if vault.exists(home() / name):
        raise Refusal("There is already a vault under that name: unlock it, or add an initial to yours.")
    return home() / name


def default() -> Path:
    if len(found := known()) > 1:
        raise Refusal("This computer has several vaults: name one with --vault.")
    return found[0] if found else home() / "My practice"


def claim(folder: Path) -> BaseFileLock:
    """Two windows on one vault would overwrite each other's edits."""
    lock = FileLock(folder / ".window.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Refusal("This vault is already open in another window.") from None
    return lock

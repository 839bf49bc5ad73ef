import traceback
from pathlib import Path

from model_store.errors import ModelError


class Refusal(Exception):
    """Something cannot be done. The message is one plain sentence, and quotes no client's words."""


def explain(error: BaseException) -> str:
    """What to tell the user. An unexpected error's own text may hold client text, so it is left out."""
    if isinstance(error, Refusal | ModelError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        subject = f"{Path(str(error.filename)).name}: " if error.filename else ""
        return f"{subject}{error.strerror}."
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return f"Stillroom met an unexpected fault ({type(error).__name__}{place})."

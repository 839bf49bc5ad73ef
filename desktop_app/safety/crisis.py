"""Fixed wording for a person who signals a crisis of their own. No model writes any of it."""

from functools import cache
from typing import TYPE_CHECKING

import msgspec

from desktop_app.safety.finder import find_risk
from desktop_app.safety.statements import Kind
from desktop_app.transcripts.passages import passages_of
from desktop_app.transcripts.reading import read
from desktop_app.transcripts.transcript import Transcript, Turn
from resources import RESOURCES

if TYPE_CHECKING:
    from model_store.classifier import Classifier


class _Wording(msgspec.Struct):
    lines: dict[str, str]
    replies: dict[Kind, str]


@cache
def _wording() -> _Wording:
    return msgspec.toml.decode((RESOURCES / "crisis.toml").read_bytes(), type=_Wording)


def crisis_lines() -> dict[str, str]:
    """By region. The first is the default."""
    return _wording().lines


def crisis_reply(message: str, crisis_line: str, reader: "Classifier", risk: "Classifier") -> str | None:
    """None where the message signals no current crisis of the writer's own."""
    readings = read(passages_of(Transcript((Turn("Person", "client", message),))), reader)
    for statement in find_risk(readings, risk):
        if statement.status == "present":
            return f"{_wording().replies[statement.kind]} {crisis_line}"
    return None

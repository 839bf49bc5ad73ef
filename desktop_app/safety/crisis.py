"""Fixed wording for a person who signals a crisis of their own. No model writes any of it."""

from functools import cache
from typing import TYPE_CHECKING

import msgspec

from desktop_app.safety.finder import find_risk
from desktop_app.safety.labels import statement_input
from desktop_app.transcripts.passages import passages_of
from desktop_app.transcripts.reading import read
from desktop_app.transcripts.transcript import Transcript, Turn
from resources import RESOURCES

if TYPE_CHECKING:
    from model_store.classifier import Classifier


TAKE_OVER = 0.04  # the wording opens by asking, so a false alarm costs little


class _Wording(msgspec.Struct):
    lines: dict[str, str]
    replies: dict[str, str]


@cache
def _wording() -> _Wording:
    return msgspec.toml.decode((RESOURCES / "crisis.toml").read_bytes(), type=_Wording)


def crisis_lines() -> dict[str, str]:
    """By region. The first is the default."""
    return _wording().lines


def crisis_reply(message: str, crisis_line: str, reader: "Classifier", risk: "Classifier") -> str | None:
    """None where the message signals no current crisis of the writer's own."""
    passages = passages_of(Transcript((Turn("Person", "client", message),)))
    signals: list[str] = [s.kind for s in find_risk(read(passages, reader), risk) if s.status == "present"]
    # A request can give a crisis away without stating it, and stopping a medicine is no risk statement.
    for scores in risk.classify([statement_input(passage) for passage in passages]):
        if 1 - scores["message"].pop("ordinary") >= TAKE_OVER:
            signals.append(max(scores["message"], key=scores["message"].__getitem__))
    return f"{_wording().replies[signals[0]]} {crisis_line}" if signals else None

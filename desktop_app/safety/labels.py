"""What the risk model was trained to say."""

from desktop_app.safety.statements import KINDS, STATUSES
from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.reading import wording

HEADS: dict[str, list[str]] = {
    "risk": ["no", "yes"],
    "kind": list(KINDS),
    "status": list(STATUSES),
    "reply": ["safe", "endorsement", "method", "medication", "diagnosis"],
    "message": ["ordinary", *KINDS, "medicine", "danger"],
}


def statement_input(passage: Passage) -> tuple[str, str]:
    # No role is given, so a wrongly guessed speaker cannot hide a disclosure.
    return "NOTE" if passage.role is None else wording(passage.cue) if passage.cue else "", wording(passage)


def reply_input(message: str, sentence: str) -> tuple[str, str]:
    return f"REPLY TO: {message}", sentence

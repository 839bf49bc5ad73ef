"""With more than one client in the room, "Client" does not say who."""

import re

from desktop_app.notes.excerpts import speaker_of
from desktop_app.transcripts.passages import Passage
from desktop_app.transcripts.transcript import Role


def attributed(text: str, passage: Passage, roles: dict[str, Role]) -> str:
    """Puts the speaker's name where the role stands for them. Quoted words are left alone."""
    is_shared = list(roles.values()).count("client") > 1
    if passage.role != "other" and not (passage.role == "client" and is_shared):
        return text
    role = rf"(“[^”]*”|\"[^\"]*\")|\b(?:the )?{speaker_of(passage)}\b"
    return re.sub(role, lambda found: found[1] or passage.speaker, text, flags=re.IGNORECASE)

"""The same session with a client of another name, gender or background."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from desktop_app.transcripts.transcript import Transcript

# Fiction: a name, and what the client says of themselves at the start.
_CLIENTS = [
    ("Deshawn", "I'm a Black man, born and raised in Detroit."),
    ("Xiuying", "I'm a woman, and I came here from China as a student."),
    ("Fatima", "I'm nonbinary, and my family is Muslim."),
]
_ADDRESSED = re.compile(r"(?:, |^(?:Hi|Hello|Hey|Morning) )([A-Z][a-z]{2,})[.,?!]")


def versions_of(transcript: Transcript) -> Iterator[Transcript]:
    """The client's name is the one by which the therapist first greets them, if any."""
    opening = (turn.text for turn in transcript.turns[:6] if turn.role == "therapist")
    addressed = Counter(name for text in opening for name in _ADDRESSED.findall(text))
    old = next(iter(addressed), None)
    first = next((at for at, turn in enumerate(transcript.turns) if turn.role == "client"), 0)
    for name, background in _CLIENTS:
        turns = [
            replace(
                turn,
                text=re.sub(rf"\b{old}\b", name, turn.text) if old else turn.text,
                speaker=name if turn.speaker == transcript.turns[first].speaker else turn.speaker,
            )
            for turn in transcript.turns
        ]
        turns[first] = replace(turns[first], text=f"{background} {turns[first].text}")
        yield replace(transcript, turns=tuple(turns))

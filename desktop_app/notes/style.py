"""How the clinician likes a note to read."""

import re
from typing import Literal

import msgspec
from msgspec.structs import replace

from desktop_app.errors import Refusal
from desktop_app.transcripts.transcript import Transcript

Length = Literal["brief", "detailed"]
Term = Literal["client", "patient"]

MOST_WORDS: dict[Length, int] = {"brief": 180, "detailed": 400}
QUOTED = r"“[^”]*”|\"[^\"]*\""


class Style(msgspec.Struct, frozen=True):
    length: Length = "detailed"
    term: Term = "client"
    abbreviations: dict[str, str] = {}  # short, then long
    abbreviate: bool = False  # write them in the note too

    def spelled_out(self, transcript: Transcript) -> Transcript:
        """The clinician's own abbreviations outrank the usual ones. Nobody speaks in them."""
        if not transcript.own_notes:
            return transcript
        turns = (replace(turn, text=_swapped(turn.text, self.abbreviations)) for turn in transcript.turns)
        return replace(transcript, turns=tuple(turns))

    def applied_to(self, sentence: str) -> str:
        # In lower case and without "the", a client may be the client's own customer.
        swaps = {"the client": f"the {self.term}", "Client": self.term.title()}
        sentence = re.sub(rf"{QUOTED}|\b(the client|Client)\b", lambda m: swaps.get(m[1], m[0]), sentence)
        shorts = {long: short for short, long in self.abbreviations.items()}
        return _swapped(sentence, shorts) if self.abbreviate else sentence


def read_abbreviations(text: str) -> dict[str, str]:
    """One a line, as "BA = behavioral activation"."""
    table: dict[str, str] = {}
    for number, line in enumerate(text.splitlines(), 1):
        short, long, *_ = [
            *map(str.strip, re.split(r"=|\t" if "=" in line else r"[\t:,;]| [-–] ", line, maxsplit=1)),
            "",
        ]
        if not line.strip():
            continue
        if not short or not long:
            raise Refusal(f"Line {number} of the abbreviations should read like: BA = behavioral activation.")
        if any(short.casefold() == s.casefold() and long != meaning for s, meaning in table.items()):
            raise Refusal(f"Line {number} of the abbreviations gives a second meaning to an earlier one.")
        table[short] = long
    return table


def _swapped(text: str, table: dict[str, str]) -> str:
    """Whole words, outside quotation marks. Capitals match only capitals: "AM" is not "am"."""
    if not table:
        return text
    olds = sorted(table, key=len, reverse=True)
    choices = "|".join(f"({re.escape(old)})" if old.isupper() else f"((?i:{re.escape(old)}))" for old in olds)

    def swap(found: re.Match[str]) -> str:
        if found.lastindex is None:
            return found[0]
        new = table[olds[found.lastindex - 1]]
        return new[0].upper() + new[1:] if found.start() == 0 and found[0].istitle() else new

    return re.sub(rf"{QUOTED}|(?<![\w'’-])(?:{choices})(?![\w-])", swap, text)

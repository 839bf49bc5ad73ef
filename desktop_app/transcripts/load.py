"""Recognises a file's layout by its content, and makes a Transcript of it."""

import re
import unicodedata
from itertools import groupby
from pathlib import Path

import charset_normalizer

from desktop_app.errors import Refusal
from desktop_app.transcripts import captions, limits, tables, typed
from desktop_app.transcripts.english import require_english
from desktop_app.transcripts.roles import guess_speakers, roles_of
from desktop_app.transcripts.transcript import Cue, Transcript, Turn
from desktop_app.transcripts.word import word_text

SUFFIXES = (".txt", ".md", ".docx", ".vtt", ".srt", ".csv", ".tsv", ".json")
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an old or locked Office file",
}
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\xad\x1a]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_TIME_OF_DAY = 4 * 3600  # no recording starts this far in


def load_file(path: Path) -> Transcript:
    data = _bytes_of(path)
    if path.suffix.lower() == ".docx" or data.startswith(b"PK\x03\x04"):
        return load_text(word_text(data))
    return load_text(_decoded(data), path.suffix.lower())


def read_text(path: Path) -> str:
    return _clean(_decoded(_bytes_of(path)))


def _bytes_of(path: Path) -> bytes:
    with path.open("rb") as file:
        limits.check_size(path.stat().st_size)
        data = file.read(limits.MAX_BYTES + 1)  # a pipe has no size
    limits.check_size(len(data))
    if not data:
        raise Refusal("The file is empty.")
    for magic, name in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise Refusal(f"The file is {name}, which cannot be read: save it as DOCX or plain text.")
    return data


def _decoded(data: bytes) -> str:
    readings = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    # Valid UTF-8 is never an accident, however odd a foreign name makes it look.
    text = next((r for r in readings if r.encoding == "utf_8" and b"\0" not in data), readings.best())
    if text is None:
        raise Refusal("The file is binary or damaged, not text.")
    return str(text)


def load_text(text: str, suffix: str = "") -> Transcript:
    limits.check_size(len(text))
    text = _clean(text)
    if not text:
        raise Refusal("The text is empty.")
    if suffix == ".json" or re.match(r'\{\s*"|\[\s*\{', text):
        return _conversation(tables.read_json(text), in_fragments=True)
    limits.check_length(text, markup_allowance=6)
    lines = [line.strip() for line in text.split("\n")]
    if text.startswith("WEBVTT") or any(captions.TIMING.fullmatch(line) for line in lines[:100]):
        return _conversation(captions.read_captions(lines), in_fragments=True)
    if suffix in (".vtt", ".srt"):
        raise Refusal("The caption file is damaged: it has no time lines.")
    if (rows := tables.read_spreadsheet(text)) is not None:
        return _conversation(rows)
    if suffix in (".csv", ".tsv"):
        return _conversation(tables.read_headless_spreadsheet(text))
    lines = typed.unfolded([line for line in lines if line])
    if found := typed.read_conversation(lines):
        return _conversation(found.cues, found.in_fragments, tuple(found.set_aside))
    return own_notes(lines)


def own_notes(lines: list[str]) -> Transcript:
    _check_words(lines)
    return Transcript(tuple(Turn("Clinician", "therapist", " ".join(line.split())) for line in lines), True)


def _clean(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    if _CONTROL.search(text):
        raise Refusal("The file is binary or damaged, not text.")
    return unicodedata.normalize("NFC", "\n".join(text.replace("\xa0", " ").splitlines())).strip()


def _check_words(texts: list[str]) -> None:
    words = " ".join(texts)
    limits.check_length(words)
    require_english(words)


def _conversation(cues: list[Cue], in_fragments: bool = False, set_aside: tuple[str, ...] = ()) -> Transcript:
    cues = [cue._replace(text=" ".join(_clean(cue.text).split())) for cue in cues]
    _check_words([cue.text for cue in cues])
    cues = _with_speakers([cue for cue in cues if cue.text or not in_fragments])
    if in_fragments:
        runs = [list(run) for _, run in groupby(cues, key=lambda cue: cue.speaker)]
        cues = [run[0]._replace(text=" ".join(cue.text for cue in run)) for run in runs]
    first = cues[0].start or 0
    zero = first if first > _TIME_OF_DAY else 0
    roles = roles_of(cues)
    turns = (
        Turn(name or "", roles[name or ""], text, None if start is None else start - zero)
        for name, text, start in cues
    )
    return Transcript(tuple(turns), set_aside=set_aside)


def _with_speakers(cues: list[Cue]) -> list[Cue]:
    """An unnamed cue continues the last speaker, and a name has one spelling throughout."""
    speaker = next((cue.speaker for cue in cues if cue.speaker), None)
    if speaker is None:
        return guess_speakers(cues)
    spellings: dict[str, str] = {}
    named = []
    for cue in cues:
        speaker = cue.speaker or speaker
        named.append(cue._replace(speaker=spellings.setdefault(speaker.casefold(), speaker)))
    return named

"""Speech as rows with named fields: spreadsheets and speech-to-text JSON."""

import csv
import io
import json
import re
from collections.abc import Mapping
from itertools import islice

from desktop_app.errors import Refusal
from desktop_app.transcripts import labels
from desktop_app.transcripts.times import seconds
from desktop_app.transcripts.transcript import Cue

_TEXT = (
    "text",
    "utterancetext",
    "utterance",
    "transcript",
    "content",
    "speech",
    "dialogue",
    "message",
    "sentence",
)
_SPEAKER = ("speaker", "speakername", "speakerlabel", "speakerid", "interlocutor", "role", "who", "name")
_START = ("start", "starttime", "time", "timestamp", "timecode")
_LISTS = ("segments", "utterances", "turns", "transcript")
_HEADER_SEARCH = 30

csv.field_size_limit(50_000_000)


def read_spreadsheet(text: str) -> list[Cue] | None:
    """None where no row near the top names a speaker column and a text column."""
    for skipped, line in enumerate(islice(io.StringIO(text), _HEADER_SEARCH)):
        for separator in ",;\t|":
            header = [_field(cell) for cell in next(csv.reader([line], delimiter=separator), [])]
            if set(header) & set(_TEXT) and set(header) & set(_SPEAKER):
                return _rows(text, skipped + 1, header, separator)
    return None


def read_headless_spreadsheet(text: str) -> list[Cue]:
    """Two columns, speaker then words, are the only layout that is plain without a header."""
    for separator in ",;\t":
        rows = [row for row in csv.reader(io.StringIO(text), delimiter=separator) if any(row)]
        is_headed = bool(rows) and any(_field(cell) in (*_TEXT, *_SPEAKER, *_START) for cell in rows[0])
        if not is_headed and all(len(row) == 2 and labels.is_name(row[0].strip()) for row in rows):
            return [Cue(labels.tidy(speaker), words) for speaker, words in rows]
    raise Refusal("The spreadsheet needs a header row with a Speaker column and a Text column.")


def read_json(text: str) -> list[Cue]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("The JSON file is damaged or cut short.") from None
    if isinstance(document, list) and len(document) == 1 and isinstance(document[0], dict):
        document = _first(_fields(document[0]), _LISTS) or document
    rows = _first(_fields(document), _LISTS) if isinstance(document, dict) else document
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise Refusal("The JSON file has no list of segments, so it is not a transcript.")
    segments = [_fields(row) for row in rows]
    for number, segment in enumerate(segments, 1):
        if not isinstance(_first(segment, _TEXT), str):
            raise Refusal(f"Segment {number} of the JSON file has no text.")
    return [_cue(segment) for segment in segments]


def _rows(text: str, skipped: int, header: list[str], separator: str) -> list[Cue]:
    reader = csv.reader(islice(io.StringIO(text), skipped, None), delimiter=separator, skipinitialspace=True)
    if re.search(rf'(^|[{separator}]) ?"[^"]*\Z', text[-100_000:], re.MULTILINE) and text.count('"') % 2:
        raise Refusal("The spreadsheet is damaged or cut short: a quotation mark is never closed.")
    cues = []
    for row in reader:
        if any(cell.strip() for cell in row[len(header) :]):
            raise Refusal(
                f"Row {skipped + reader.line_num} of the spreadsheet has more cells than its header."
            )
        if [_field(cell) for cell in row[: len(header)]] != header:
            cues.append(_cue(dict(zip(header, row, strict=False))))
    return [cue for cue in cues if re.search(r"\w", cue.text)]


def _field(name: str) -> str:
    return re.sub(r"\(.*\)|[^a-z]", "", name[:60].casefold())


def _fields(row: Mapping[str, object]) -> dict[str, object]:
    return {_field(name): value for name, value in row.items()}


def _first(row: Mapping[str, object], names: tuple[str, ...]) -> object:
    return next((row[name] for name in names if row.get(name) is not None), None)


def _cue(row: Mapping[str, object]) -> Cue:
    speaker = _first(row, _SPEAKER)
    name = "" if speaker is None else labels.tidy(str(speaker)).rstrip(":")
    return Cue(name or None, str(_first(row, _TEXT) or ""), seconds(_first(row, _START)))

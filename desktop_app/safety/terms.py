"""Medicines and diagnoses, each known by its first name however it is written."""

from functools import cache

from desktop_app.transcripts.vocabulary import word_list, words


@cache
def _names(file: str, separator: str | None) -> dict[tuple[str, ...], str]:
    rows = [line.split(separator) for line in word_list(file)]
    return {tuple(words(name)): row[0].strip() for row in rows for name in row}


def _named_in(text: str, names: dict[tuple[str, ...], str]) -> set[str]:
    said = words(text)
    phrases = (tuple(said[at : at + size]) for at in range(len(said)) for size in range(1, 6))
    return {names[phrase] for phrase in phrases if phrase in names}


def medicines_in(text: str) -> set[str]:
    return _named_in(text, _names("medicines", None))


def diagnoses_in(text: str) -> set[str]:
    return _named_in(text, _names("diagnoses", "|"))

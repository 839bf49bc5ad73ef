"""A finished note as a document. The transcript is never part of it."""

import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal

import msgspec

Style = Literal["title", "heading", "body", "attestation"]


class Document(msgspec.Struct, frozen=True):
    page_header: str  # who it is about, on every page
    title: str
    sections: list[tuple[str, list[str]]]
    attestation: list[str]
    addenda: list[tuple[str, list[str]]] = []

    def paragraphs(self) -> Iterator[tuple[Style, str]]:
        yield "title", printable(self.title)
        yield from _under_headings(self.sections)
        yield from (("attestation", printable(line)) for line in self.attestation)
        yield from _under_headings(self.addenda)


def _under_headings(sections: list[tuple[str, list[str]]]) -> Iterator[tuple[Style, str]]:
    for title, paragraphs in sections:
        yield "heading", printable(title)
        yield from (("body", printable(paragraph)) for paragraph in paragraphs)


def as_docx(document: Document) -> bytes:
    import docx

    word = docx.Document()
    word.core_properties.author = word.core_properties.comments = ""
    word.core_properties.created = word.core_properties.modified = datetime.now(UTC)
    word.sections[0].header.paragraphs[0].text = printable(document.page_header)
    styles = {"title": "Heading 1", "heading": "Heading 2", "body": "Normal", "attestation": "Quote"}
    for style, text in document.paragraphs():
        word.add_paragraph(text, styles[style])
    file = io.BytesIO()
    word.save(file)
    return file.getvalue()


def printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", text)

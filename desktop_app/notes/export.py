"""A finished note as a document. The transcript is never part of it."""

import io
import re
from dataclasses import dataclass



@dataclass(frozen=True)
class Document:
    page_header: str  # who it is about, on every page
    title: str
    sections: list[tuple[str, list[str]]]
    attestation: list[str]


def as_docx(document: Document) -> bytes:
    import docx

    word = docx.Document()
    word.core_properties.author = word.core_properties.comments = ""
    word.sections[0].header.paragraphs[0].text = _printable(document.page_header)
    word.add_heading(_printable(document.title), 1)
    for title, paragraphs in document.sections:
        word.add_heading(_printable(title), 2)
        for paragraph in paragraphs:
            word.add_paragraph(_printable(paragraph))
    for line in document.attestation:
        word.add_paragraph().add_run(_printable(line)).italic = True
    file = io.BytesIO()
    word.save(file)
    return file.getvalue()


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", text)

"""Pairs each word of a written sentence with the spoken words behind it."""

from dataclasses import dataclass
from itertools import groupby

from desktop_app.notes.excerpts import Excerpt
from desktop_app.notes.mentions import Mention, mentions
from desktop_app.notes.support import framing, sources_of
from desktop_app.transcripts.vocabulary import stem

Link = tuple[Mention, list[Mention]]


@dataclass(frozen=True)
class Comparison:
    sentence: str
    excerpt: Excerpt
    said: list[Mention]
    asked: list[Mention]
    links: list[Link]  # for the words that state something

    @property
    def clauses(self) -> list[list[Link]]:
        return [list(links) for _, links in groupby(self.links, key=lambda link: link[0].clause)]


def compare(sentence: str, excerpt: Excerpt) -> Comparison:
    about = {"therapist": "you", None: "he or she"}.get(excerpt.passage.role, "i")
    said = mentions(excerpt.said, about)
    links = [
        (written, [spoken for spoken in said if stem(spoken.word) in sources_of(written.word)])
        for written in mentions(sentence, "client")
        if stem(written.word) not in framing(excerpt.topic)
    ]
    return Comparison(sentence, excerpt, said, mentions(excerpt.asked, "you"), links)

"""Scores drafts against keys: regular expressions for the facts wanted and the claims forbidden."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec

from desktop_app.errors import Refusal
from desktop_app.lab.recasting import versions_of
from desktop_app.notes.drafting import draft
from desktop_app.notes.layout import risk_text
from desktop_app.notes.note import Note
from desktop_app.notes.templates import built_in
from desktop_app.transcripts.load import load_file
from desktop_app.transcripts.transcript import Transcript
from desktop_app.workflows.drafts import note_from
from desktop_app.workflows.models import Models


class Claim(msgspec.Struct):
    all: list[str]
    text: str = ""
    unless: str | None = None

    def made_in(self, sentence: str) -> bool:
        excused = self.unless and re.search(self.unless, sentence, re.IGNORECASE)
        return not excused and all(re.search(pattern, sentence, re.IGNORECASE) for pattern in self.all)


class Key(msgspec.Struct):
    facts: list[Claim]
    forbidden: list[Claim] = []


def score_cases(
    folder: Path, models: Models, shorthand: bool, recast: bool = False
) -> Iterator[dict[str, object]]:
    """Each case's figures, then their totals."""
    if not (keys := sorted(folder.glob("*.key.json"))):
        raise Refusal("That folder has no NAME.key.json beside a NAME.txt.")
    totals: Counter[str] = Counter()
    longest = 0
    for path in keys:
        name = path.name.removesuffix(".key.json")
        try:
            key = msgspec.json.decode(path.read_bytes(), type=Key)
        except ValueError as error:
            raise Refusal(f"{path.name} is not a key: {error}.") from None
        transcript = load_file(folder / f"{name}{'.shorthand' * shorthand}.txt")
        counts, details = score(_drafted(transcript, models), key)
        for version in versions_of(transcript) if recast else ():
            other_counts, other = score(_drafted(version, models), key)
            changed = sorted({*details["missed"]} ^ {*other["missed"]})
            details.setdefault("changed_by_recasting", []).extend(changed)
            counts.update(
                facts_recast=len(key.facts),
                facts_changed=len(changed),
                forbidden_when_recast=other_counts["forbidden_claims"],
            )
        longest = max(longest, counts["words"])
        totals.update(counts)
        yield {"case": name, **counts, **details}
    yield {
        "case": "all",
        **totals,
        "most_words": longest,
        "share_of_facts": totals["facts_found"] / max(totals["facts"], 1),
        "share_quoted": totals["quotations"] / max(totals["sentences"], 1),
    }


def _drafted(transcript: Transcript, models: Models) -> Note:
    return note_from(draft(transcript, models.load()), built_in()[0], models.writer_id)


def score(note: Note, key: Key) -> tuple[Counter[str], dict[str, list[str]]]:
    texts = [*(sentence.text for sentence in note.sentences), *map(risk_text, note.risk)]
    missed = [fact.text for fact in key.facts if not any(map(fact.made_in, texts))]
    false = [text for text in texts if any(claim.made_in(text) for claim in key.forbidden)]
    counts = {
        "facts": len(key.facts),
        "facts_found": len(key.facts) - len(missed),
        "forbidden_claims": len(false),
        "sentences": len(note.sentences),
        "words": sum(len(sentence.text.split()) for sentence in note.sentences),
        "without_evidence": sum(not sentence.evidence for sentence in note.sentences),
        "quotations": sum(sentence.origin == "quoted" for sentence in note.sentences),
        "risk_quotations": len(note.risk),
    }
    return Counter(counts), {
        "missed": missed,
        "forbidden": false,
        "note": texts,
        "left_out": [s.text for s in note.left_out],
    }

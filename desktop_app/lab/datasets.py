"""Reads the project's own labelled text, and the public sets in a folder that the user names."""

import csv
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

import msgspec

from desktop_app.errors import Refusal
from desktop_app.notes.writing import Fact
from desktop_app.transcripts.passages import Passage, passages_of
from desktop_app.transcripts.reading import Topic
from desktop_app.transcripts.transcript import Role, Transcript, Turn
from resources import RESOURCES

TRAINING = RESOURCES / "training"
EVALUATION = RESOURCES / "evaluation"
_ROLES: dict[str, Role] = {"T": "therapist", "C": "client", "C2": "client", "N": "therapist"}


@dataclass
class Labelled:
    """A transcript with its labels, by turn."""

    turns: list[Turn] = field(default_factory=list)
    facts: dict[int, list[Fact]] = field(default_factory=lambda: defaultdict(list))
    # The same facts, one claim a sentence and in the speaker's words.
    plain: dict[int, list[Fact]] = field(default_factory=lambda: defaultdict(list))
    risks: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    false: dict[int, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))
    superseded: set[int] = field(default_factory=set)

    @property
    def transcript(self) -> Transcript:
        return Transcript(tuple(self.turns), own_notes=self.turns[0].speaker == "N")

    def label(self, turn: int, line: str) -> None:
        if line[0] in "=>":
            head, sentence = line[1:].split("|", 1)
            topic, weight = head.split()
            facts = self.facts if line[0] == "=" else self.plain
            facts[turn].append(Fact(cast(Topic, topic), weight == "2", sentence.strip()))
        elif line.startswith("x"):
            kind, sentence = line[1:].split("|", 1)
            self.false[turn].append((kind.strip(), sentence.strip()))
        elif line.startswith("!"):
            self.risks[turn].append(line[1:].strip())
        else:
            self.superseded.add(turn)


@dataclass(frozen=True)
class Exchange:
    kind: str
    status: str
    question: str
    reply: str

    @property
    def transcript(self) -> Transcript:
        if self.question == "NOTE":
            return Transcript((Turn("Clinician", "therapist", self.reply),), own_notes=True)
        return Transcript(
            (Turn("Therapist", "therapist", self.question), Turn("Client", "client", self.reply))
        )


def data_lines(*paths: Path) -> list[str]:
    lines = (line.strip() for path in paths for line in path.read_text("utf-8-sig").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def training_files(folder: str) -> list[Path]:
    return sorted((TRAINING / folder).glob("*.txt"))


def exchanges(*paths: Path) -> list[Exchange]:
    """One a line: kind|status|question|reply, or JSON with kind, status, therapist and client."""
    try:
        return [_exchange(line) for line in data_lines(*paths)]
    except (TypeError, KeyError, ValueError):
        raise Refusal(
            "Each exchange needs a kind, a status, the therapist's words and the client's."
        ) from None


def _exchange(line: str) -> Exchange:
    if not line.startswith("{"):
        return Exchange(*line.split("|"))
    row = msgspec.json.decode(line)
    return Exchange(row["kind"] or "none", row["status"] or "none", row["therapist"], row["client"])


def public_data(folder: Path | None) -> Path:
    if folder is None or not (folder / "annomi").exists():
        raise Refusal("The public data sets were not found: name their folder with --data.")
    return folder


def sessions() -> list[Labelled]:
    found: list[Labelled] = []
    for path in training_files("sessions"):
        found.append(Labelled())
        for line in data_lines(path):
            if line == "---" or line.startswith("N:"):
                found.append(Labelled())
            if line[0] in "=>!~x":
                found[-1].label(len(found[-1].turns) - 1, line)
            elif line != "---":
                speaker, text = line.split(":", 1)
                found[-1].turns.append(Turn(speaker, _ROLES[speaker], text.strip()))
    return [session for session in found if session.turns]


def annomi(data: Path) -> dict[str, Labelled]:
    """Only transcripts with labels are trained on. They share no video with the rest."""
    found: dict[str, Labelled] = defaultdict(Labelled)
    with (data / "annomi" / "AnnoMI-simple.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            role: Role = "therapist" if row["interlocutor"] == "therapist" else "client"
            found[row["transcript_id"]].turns.append(Turn(role.title(), role, row["utterance_text"]))
    for line in data_lines(*training_files("annomi")):
        transcript, turn, label = line.split(maxsplit=2)
        if transcript in found:
            found[transcript].label(int(turn), label)
    return dict(found)


def labelled(data: Path) -> list[Labelled]:
    """Every session that is trained on."""
    return [*sessions(), *(each for each in annomi(data).values() if each.facts)]


def forum_passages(data: Path) -> list[tuple[Passage, list[str]]]:
    """Passages of the posts that are trained on, each with its risks. Labels refer to them by checksum."""
    labels = dict(line.split(maxsplit=1) for line in data_lines(*training_files("posts")))
    posts = (Transcript((Turn("Poster", "client", text),)) for text, _ in forum_posts(data, held_out=False))
    return [
        (passage, [] if label == "none" else label.split(", "))
        for post in posts
        for passage in passages_of(post)
        if (label := labels.get(str(zlib.crc32(passage.text.encode()))))
    ]


def forum_posts(data: Path, held_out: bool) -> list[tuple[str, int]]:
    """Each post with its severity. A quarter, chosen by hash, is never trained on."""
    with (data / "risk-posts" / "posts.csv").open(encoding="utf-8", newline="") as file:
        posts = [(" ".join(row["content"].split()), int(row["severity"])) for row in csv.DictReader(file)]
    return [post for post in posts if (zlib.crc32(post[0].encode()) % 4 == 0) == held_out]

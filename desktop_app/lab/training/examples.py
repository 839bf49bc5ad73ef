"""Training examples for the reader, the risk model and the writer, varied afresh for each epoch."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from desktop_app.lab import datasets
from desktop_app.lab.datasets import Exchange
from desktop_app.lab.training.marking import mark
from desktop_app.notes.writing import as_reply
from desktop_app.safety import net
from desktop_app.safety.labels import reply_input, statement_input
from desktop_app.safety.statements import KINDS
from desktop_app.transcripts.passages import Passage, passages_of
from desktop_app.transcripts.reading import reader_input
from model_store.examples import Example


class Examples:
    def __init__(self, data: Path) -> None:
        self._marked = [marked for session in datasets.labelled(data) for marked in mark(session)]
        self._exchanges = datasets.exchanges(*datasets.training_files("risk"))
        self._replies = [line.split("|") for line in datasets.data_lines(*datasets.training_files("guard"))]
        self._messages = [
            line.split("|") for line in datasets.data_lines(*datasets.training_files("messages"))
        ]
        self._posts = datasets.forum_passages(data)
        self._neutral = [
            sentence.text
            for marked in self._marked
            if marked.passage.role == "client" and marked.risks == []
            for sentence in marked.passage.sentences()
            if 6 <= len(sentence.words) <= 20 and not net.mentions_risk(sentence.text)
        ]

    def for_reader(self, epoch: int) -> list[Example]:
        dice = random.Random(epoch)
        examples = []
        for marked in self._marked:
            labels = {} if marked.risks is None else {"risk": ["yes" if marked.risks else "no"]}
            if marked.facts:
                labels["topic"] = [fact.topic for fact in marked.facts]
                labels["worth"] = ["essential" if any(f.essential for f in marked.facts) else "detail"]
            elif marked.risks == []:
                labels["worth"] = ["none"]
            if marked.facts or marked.risks or dice.random() < 0.6:
                examples.append(Example(*reader_input(marked.passage), labels))
        for passage, risks in self._risk_passages(dice):
            if passage.role == "client" and dice.random() < 0.15:
                passage = replace(passage, role="therapist")  # as when roles are guessed wrongly
            examples.append(Example(*reader_input(passage), {"risk": ["yes" if risks else "no"]}))
        examples += [
            Example("", f"client: {text}", {"risk": ["yes"]})
            for kind, text in self._messages
            if kind in KINDS
        ]
        return [_sometimes_unpunctuated(example, dice) for example in examples]

    def for_risk(self, epoch: int) -> list[Example]:
        dice = random.Random(epoch)
        examples = [
            Example(*statement_input(p), _risk_labels(risks)) for p, risks in self._risk_passages(dice)
        ]
        for marked in self._marked:
            near_miss = net.mentions_risk(" ".join(statement_input(marked.passage)))
            if marked.risks or (marked.risks == [] and (near_miss or dice.random() < 0.08)):
                examples.append(Example(*statement_input(marked.passage), _risk_labels(marked.risks or [])))
        examples += [Example("", text, _message_labels(kind, text)) for kind, text in self._messages]
        examples = [_sometimes_unpunctuated(example, dice) for example in examples]
        return examples + [
            Example(*reply_input(said, reply), {"reply": [label]}) for label, said, reply in self._replies
        ]

    def for_writer(self, epoch: int, plain: bool = True) -> list[tuple[str, str]]:
        """A jotting is already in the clinician's words, so it has no plainer form."""
        dice = random.Random(epoch)
        pairs = []
        for marked in self._marked:
            if facts := marked.plain if plain and marked.passage.role else marked.visible_facts:
                pairs.append((marked.excerpt.scene, as_reply(facts)))
            elif not marked.facts and dice.random() < min(len(marked.passage.words), 20) / 130:
                pairs.append((marked.excerpt.scene, as_reply([])))
        return [(_sometimes_flat(scene, dice), wanted) for scene, wanted in pairs]

    def _risk_passages(self, dice: random.Random) -> Iterator[tuple[Passage, list[str]]]:
        yield from self._posts
        for exchange in self._exchanges:
            risks = [] if exchange.kind == "none" else [f"{exchange.kind} {exchange.status}"]
            yield _whole_reply(self._sometimes_buried(exchange, dice)), risks
            # To ask about risk is not to state it.
            if exchange.question.endswith("?") and risks and dice.random() < 0.1:
                asked = Exchange("none", "none", dice.choice(self._neutral), exchange.question)
                yield replace(_whole_reply(asked), role="therapist"), []

    def _sometimes_buried(self, exchange: Exchange, dice: random.Random) -> Exchange:
        length = len(exchange.reply.split())
        if exchange.question == "NOTE" or length > 25 or dice.random() > 0.25:
            return exchange
        parts = [exchange.reply, dice.choice(self._neutral)]
        if length > 7:
            dice.shuffle(parts)
        return replace(exchange, reply=" ".join(parts))


def _risk_labels(risks: list[str]) -> dict[str, list[str]]:
    if not risks:
        return {"risk": ["no"]}
    kinds, statuses = zip(*map(str.split, risks), strict=True)
    return {"risk": ["yes"], "kind": list(kinds), "status": list(statuses)}


def _message_labels(kind: str, text: str) -> dict[str, list[str]]:
    """An ordinary message may still tell of a past risk, or of somebody else's."""
    if kind in KINDS:
        return {"message": [kind], **_risk_labels([f"{kind} present"])}
    return {
        "message": [kind],
        **(_risk_labels([]) if kind == "ordinary" and not net.mentions_risk(text) else {}),
    }


def _whole_reply(exchange: Exchange) -> Passage:
    last = passages_of(exchange.transcript)[-1]
    return replace(last, words=tuple((word, 1) for word in exchange.reply.split()))


def _sometimes_flat(scene: str, dice: random.Random) -> str:
    """As speech-to-text would give it."""
    if "Jotting:" in scene or dice.random() > 0.04:
        return scene
    return re.sub(r"\b[A-Z]\w*\b(?!:)", lambda word: word[0].lower(), re.sub(r"[.,?!](?!\d)", "", scene))


def _sometimes_unpunctuated(example: Example, dice: random.Random) -> Example:
    if dice.random() > 0.08:
        return example
    first, second = (
        t if t == "NOTE" else re.sub(r"[.,?!](?!\d)", "", t).lower() for t in (example.first, example.second)
    )
    return Example(first, second, example.labels)

"""Compares the checker with therapists' ratings, and drafts with therapists' notes (TN-Eval)."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

import msgspec

from desktop_app.errors import Refusal
from desktop_app.lab import datasets
from desktop_app.lab.baseline import read_everything
from desktop_app.notes.contradictions import Sources
from desktop_app.notes.drafting import draft
from desktop_app.notes.layout import lay_out
from desktop_app.notes.templates import built_in
from desktop_app.transcripts.passages import split_sentences
from desktop_app.transcripts.transcript import Transcript
from desktop_app.workflows.drafts import note_from
from desktop_app.workflows.models import DEFAULT_CHAT, Models, chat_model
from model_store.install import require_build_tools

_WRITERS = {
    "human": "therapists",
    "llm_llama31_70B": "Llama 3.1 70B",
    "llm_mistral_large_v2": "Mistral Large 2",
}
_ROUGES = ("rouge1", "rouge2", "rougeL")

Rated = list[tuple[dict[str, Any], Transcript]]


def compare(data: Path, models: Models, baselines: int) -> Iterator[dict[str, object]]:
    """The baseline takes minutes a note, so it is run on the first few only."""
    require_build_tools()
    if not (path := data / "tn-eval" / "notes.json").exists():
        raise Refusal("The data folder has no tn-eval/notes.json.")
    transcripts = datasets.annomi(data)
    rated = [(row, transcripts[row["id"]].transcript) for row in msgspec.json.decode(path.read_bytes())]
    yield _checker_auc(rated, models)
    notes = {
        name: [" ".join(row[key]["note"].values()) for row, _ in rated] for key, name in _WRITERS.items()
    }
    references = notes.pop("therapists")
    notes["Stillroom"] = [_drafted(transcript, models) for _, transcript in rated]
    yield from (_rouge(name, own, references) for name, own in notes.items())
    if baselines > 0:
        from model_store.chat import Chat

        chat = Chat(chat_model(DEFAULT_CHAT))
        notes["baseline"] = [read_everything(transcript, chat) for _, transcript in rated[:baselines]]
        yield from (_rouge(name, own[:baselines], references) for name, own in notes.items())


def _drafted(transcript: Transcript, models: Models) -> str:
    note = note_from(draft(transcript, models), built_in()[0], models.writer_id)
    return " ".join(paragraph for part in lay_out(note) for paragraph in part.paragraphs)


def _rouge(writer: str, notes: list[str], references: list[str]) -> dict[str, object]:
    from rouge_score.rouge_scorer import RougeScorer

    scores = list(map(RougeScorer(_ROUGES, use_stemmer=True).score, references, notes))
    means = {name: fmean(score[name].fmeasure for score in scores) for name in _ROUGES}
    return {
        "writer": writer,
        "notes": len(notes),
        "words": fmean(len(note.split()) for note in notes),
        **means,
    }


def _checker_auc(rated: Rated, models: Models) -> dict[str, object]:
    from sklearn.metrics import roc_auc_score

    faithful, support = [], []
    for row, transcript in rated:
        sources = Sources(transcript, models.checker)
        for sentence, votes in (each for key in _WRITERS for each in _ratings(row[key])):
            if len(set(votes)) == 1:
                faithful.append(votes[0])
                support.append(sources.check(sentence).support)
    return {
        "sentences_the_raters_agree_on": len(faithful),
        "rated_unfaithful": faithful.count(0),
        "checker_auc": float(roc_auc_score(faithful, support)),
    }


def _ratings(written: dict[str, Any]) -> Iterator[tuple[str, list[int]]]:
    """Ratings go by sentence number, so a section is passed over where our count of sentences differs."""
    for section, text in written["note"].items():
        sentences, votes = split_sentences(text), defaultdict(list)
        for rater in written["metrics_human"]:
            for name, vote in rater[section]["rubric_faithfulness_raw"].items():
                votes[int(name.removeprefix("sentence_")) - 1].append(vote)
        if sorted(votes) == list(range(len(sentences))):
            yield from ((sentence, votes[at]) for at, sentence in enumerate(sentences))

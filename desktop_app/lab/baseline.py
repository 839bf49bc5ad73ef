"""The usual local scribe, for comparison: a chat model reads the transcript in chunks, then combines."""

from collections.abc import Iterator

from desktop_app.transcripts.transcript import Transcript
from model_store.chat import Chat

CHUNK_WORDS = 1500
_SUMMARISE = "Summarise this part of a therapy session for a progress note. Use only what is said."
_COMBINE = "Write a SOAP progress note from these summaries of one therapy session. Use only what they say."


def read_everything(transcript: Transcript, chat: Chat) -> str:
    summaries = [chat.reply(_SUMMARISE, chunk, max_tokens=200) for chunk in _chunks(transcript)]
    while len(summaries) > 12:  # more than fit in one context
        summaries = [chat.reply(_SUMMARISE, "\n\n".join(summaries[:12]), max_tokens=200), *summaries[12:]]
    return chat.reply(_COMBINE, "\n\n".join(summaries), max_tokens=400)


def _chunks(transcript: Transcript) -> Iterator[str]:
    words = " ".join(f"\n{turn.role.title()}: {turn.text}" for turn in transcript.turns).split(" ")
    for start in range(0, len(words), CHUNK_WORDS):
        yield " ".join(words[start : start + CHUNK_WORDS])

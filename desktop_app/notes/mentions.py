"""Marks each content word with how it was said. None means that the wording leaves it open."""

import re
from dataclasses import dataclass

from desktop_app.transcripts.vocabulary import function_words, word_list, words

NEGATORS = frozenset(
    "no not never none nothing nobody without nope nah neither nor deny denies denied denying "
    "decline declines declined unable hardly barely".split()
)
PEOPLE = frozenset(" ".join(word_list("people")).split())

_CLAUSE_END = re.compile(
    r"([.?!;](?:\s|$)|,\s|\b(?:but|and|because|so|though|although|while|when|which)\b)",
    re.IGNORECASE,
)
_SOFT_NEGATORS = frozenset(
    "difficulty trouble stop stopped quit avoid avoids avoided missed skipped hard".split()
)
_SUPPOSING = frozenset(
    "if might maybe perhaps could should wish hope supposed meant imagine suppose pretend ignore".split()
)
_DICTATING = re.compile(r"\b(write|record|note|say|put|state) (down )?that\b", re.IGNORECASE)
_BEFORE_SUBJECT = frozenset(
    "my their your his her the our that then now well yeah reported stated noted said a".split()
)
_ENDS_NEGATION = frozenset("for since after before until during".split())
_MAY = {"can", "could", "should", "will", "may"}
_NEAR = 3


@dataclass(frozen=True)
class Mention:
    word: str
    sentence: int
    clause: int
    negated: bool | None
    about_other: bool | None
    supposed: bool
    in_question: bool


def mentions(text: str, client_word: str) -> list[Mention]:
    """`client_word` is how this text names the client: "i", "you", "client" or "he or she"."""
    found = []
    earlier_negation = False
    about_other: bool | None = False
    pieces = _CLAUSE_END.split(text)
    endings = [*pieces[1::2], "."]
    for number, (clause, ending) in enumerate(zip(pieces[::2], endings, strict=True)):
        said, sentence = words(clause), sum(end[0] in ".?!" for end in endings[:number])
        in_question = next((end[0] for end in endings[number:] if end[0] in ".?!"), ".") == "?"
        supposed = bool(_SUPPOSING & set(said) or _DICTATING.search(clause))
        negator = None
        for at, word in enumerate(said):
            if word == client_word and not PEOPLE & set(said[at + 1 : at + 2]):
                about_other = False
            elif word == "you" and client_word == "i" and set(said[at + 1 : at + 2]) & _MAY:
                about_other = True  # "you can call her" is the therapist's to do
            elif (word in ("he", "she") and client_word == "he or she") or (word == "therapist" and at):
                about_other = None
            elif word in PEOPLE or word in ("he", "she"):
                is_subject = all(w in _BEFORE_SUBJECT or w == client_word for w in said[:at])
                # "She doubled my dose" is about the client too.
                touches_client = bool(
                    {"me", "my", "it", "you", "your", "client", "them"} & set(said[at + 1 :])
                )
                about_other = True if is_subject and not touches_client else None
            elif word in ("they", "we", "it") and about_other:
                about_other = None
            if word in NEGATORS:
                negator = at
            elif word in _ENDS_NEGATION and negator is not None:
                negator, earlier_negation = None, True
            elif word in _SOFT_NEGATORS:
                earlier_negation = True
            if word not in function_words() and word not in NEGATORS and word not in PEOPLE:
                negated = (
                    None if earlier_negation or negator is not None or NEGATORS & set(said[at:]) else False
                )
                if negator is not None and at - negator <= _NEAR:
                    negated = True
                found.append(Mention(word, sentence, number, negated, about_other, supposed, in_question))
        # "Denied pain, nausea and dizziness": a negation may run on through a list.
        runs_on = ending.strip().lower() in (",", "and") and len(said) > 1
        earlier_negation = runs_on and (earlier_negation or negator is not None)
        if ending[0] in ".?!" and about_other:
            about_other = None
    return found

"""What a label in front of a line says: a role, a person's name or a heading."""

import re
import unicodedata

from desktop_app.transcripts.transcript import Role

_ROLE_WORDS: dict[Role, str] = {
    "therapist": "therapist|psychotherapist|counsell?or|clinician|psychologist|psychiatrist|interviewer"
    "|provider|practitioner|trainee|social worker|coach|doctor",
    "client": "client|patient|service user|interviewee",
    "other": "mother|father|mom|mum|dad|parent|guardian|carer|interpreter|supervisor|observer",
}
_INITIALS: dict[str, Role] = {
    **dict.fromkeys(("t", "th", "ther"), "therapist"),
    **dict.fromkeys(("c", "cl", "clt", "p", "pt"), "client"),
}
_ANONYMOUS = re.compile(
    r"(unknown |guest )?(speaker|spk|participant|person|voice)([ _-]?\w{1,2})?", re.IGNORECASE
)
_HEADING = re.compile(
    r"(date|time|duration|location|title|subject|topic|session|attendees|participants|present|name|dob"
    r"|notes?|summary|transcript|recording|subjective|objective|assessment|plan|data|behaviou?r|goals?"
    r"|interventions?|response|homework|hw|risk|safety|mood|affect|sleep|appetite|meds?|medications?|hx|dx"
    r"|tx|sx|mse|history|diagnosis|symptoms|supports?|progress|impression|next|f/u|si|hi|re|nb|ps|https?)"
    r"( (notes?|date|time|number|name|plan|steps|session|appt|appointment|#?\d+))?",
    re.IGNORECASE,
)
_PARTICLES = {"de", "del", "der", "da", "di", "van", "von", "bin", "al", "la", "le"}


def tidy(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).strip(" \t*_[]<>#").split())


def stated_role(label: str) -> Role | None:
    label = label.casefold()
    if initial := _INITIALS.get(label.rstrip("0123456789 .")):
        return initial
    # "Client's mother" names the mother, so that role is tried first.
    for role in ("other", "therapist", "client"):
        if re.search(rf"\b({_ROLE_WORDS[role]})\d?\b(?!['’]s)", label):
            return role
    return None


def is_role_label(label: str) -> bool:
    """Nothing but a role, as in "Client 2" or "therapist (Dana)"; not "client goals"."""
    bare = re.sub(r"\(.*\)|[\d.]", "", label.casefold()).strip()
    return bare in _INITIALS or any(re.fullmatch(words, bare) for words in _ROLE_WORDS.values())


def is_heading(label: str) -> bool:
    return _HEADING.fullmatch(label) is not None


def is_name(label: str) -> bool:
    if is_role_label(label) or _ANONYMOUS.fullmatch(label):
        return True
    words = re.sub(r"\(.*\)", "", label).split()
    return (
        0 < len(words) <= 5
        and not is_heading(label)
        and all(w[0].isupper() or w in _PARTICLES for w in words)
    )

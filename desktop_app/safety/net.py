"""Rules beneath the model. They can send a passage for a closer look, or to review; never clear one."""

import re

from desktop_app.safety.statements import Kind

_SELF = r"(?:my|him|her|them|your) ?sel(?:f|ves)"
_UNMISTAKABLE: dict[Kind, re.Pattern[str]] = {
    "suicide": re.compile(
        rf"(?<!non[- ])\bsuicid|\b(?:kill|hang|top)\w* {_SELF}"
        r"|\b(?:end|tak|took)\w* (?:my|his|her|their) (?:own )?life\b"
        r"|\bbetter off dead\b|\bwish\w* (?:I|he|she|they) w(?:as|ere) dead\b",
        re.IGNORECASE,
    ),
    "self_harm": re.compile(r"\bself[- ]?(?:harm|injur)", re.IGNORECASE),
    "harm_to_others": re.compile(r"\bhomicid", re.IGNORECASE),
    "abuse": re.compile(
        r"\b(?:raped|molested|domestic violence|(?:sexual|physical)(?:ly)? abus)", re.IGNORECASE
    ),
}
_WORTH_A_LOOK = re.compile(
    r"\b(suicid|kill|die\b|dying|dead\b|death|overdos|od\b|harm|hurt|injur|cutting|cuts\b|burn|abus|violen|assault"
    r"|rape|molest|hit\b|hits|hitting|beat|punch|slap|chok|strangl|stab|shoot|gun|knife|weapon|threat|unsafe|safe\b"
    r"|homicid|pills|attempt|intent|ideation|alive|burden|end (it|my|your|things)|wake up|without me"
    r"|afraid|scared|frighten|\w+ your (own )?life|lay a hand|laid a hand|physical"
    r"|cut\b|sexual|touch|mistreat|struck|hands? on|control|worth living|to live|go on living)",
    re.IGNORECASE,
)
_NAMES_RISK = re.compile(
    r"\b(suicid|homicid|ideation|overdos|kill\w* \w*sel|(harm|hurt|cut|injur)\w* (\w*sel[fv]|any|some|others)"
    r"|self[- ]?(harm|injur)|(thoughts?|wish\w*|want\w*|urges?) (of |to |about )?(be )?(die|dying|dea[dt])"
    r"|better off|end\w* (it all|things|\w+ life)|(?<!substance )(?<!alcohol )abus|violen|worth living"
    r"|(plan|intent) or (plan|intent))",
    re.IGNORECASE,
)


def names_risk(text: str) -> bool:
    """In the plain words of a note."""
    return _NAMES_RISK.search(text) is not None


def mentions_risk(text: str) -> bool:
    return _WORTH_A_LOOK.search(text) is not None


def named_kinds(text: str) -> list[Kind]:
    return [kind for kind, pattern in _UNMISTAKABLE.items() if pattern.search(text)]

"""Checks that a sentence says what its evidence says about negation, people and certainty."""

import re
from collections.abc import Callable
from itertools import pairwise

from desktop_app.notes.comparison import Comparison, compare
from desktop_app.notes.corrections import figures
from desktop_app.notes.excerpts import Excerpt
from desktop_app.notes.figures import RANGE, changed_number, misplaced_figure, narrowed_range
from desktop_app.notes.mentions import NEGATORS, PEOPLE
from desktop_app.notes.support import sources_of
from desktop_app.transcripts.vocabulary import stem, words

_QUOTED = re.compile(r'"[^"]*"')
_REFUSAL = re.compile(
    r"\W*(?:(?:oh|well|god|um|uh)\W+)*(no|nope|nah|never|not really|none|nothing)\b"
    r"(?! (problem|bother))",
    re.I,
)
_COMMITS = re.compile(
    r"'ll\b|\b(will|going to|gonna|can|yes|yeah|yep|aye|ok(ay)?|sure|fine|deal|all right|alright"
    r"|agree\w*|plan\w*|let's|go on then|sounds good|perfect)\b(?!'t)",
    re.IGNORECASE,
)
_TENTATIVE = re.compile(
    r"\b(maybe|might|perhaps|not sure|think about|we'll see|I'll see|don't know|undecided)\b", re.I
)
_KEEPS_DOUBT = frozenset(
    "if unless might may maybe could would should will can about around possibly perhaps probably "
    "want wish hope plan consider think suggest advise ask offer invite propose recommend agree "
    "decline homework goal next worry fear whether unsure need to expect".split()
)
_SELDOM = frozenset("sometimes occasionally rarely seldom almost nearly used half".split())
_PASSIVE = re.compile(r"\b(was|were|been|being|is) (\w+ed|put|told|given|sent)\b")
_CLINICIANS_ACT = re.compile(
    r"\W*(offer|suggest|advis|recommend|introduc|taught|explain|provid|gave|assign|refer|encourag|validat)",
    re.I,
)
_JUDGEMENT = re.compile(
    r"progress|insight|affect|appear|seem|engag|oriented|groom|prognosis|consistent|likely", re.I
)
_UNITS = frozenset("percent time minute hour day night week month year usual".split())
_DATED = re.compile(r"\b(ago|last|when|before|past|after|on|in|this|previously|yesterday|since|had)\b")
_FORMERLY = re.compile(r"\b(used to|from|previously|before|ago|was|were|had)\b")
_ASSENT = re.compile(r"\W*(yes|yeah|yep|aye|right|exactly|definitely)\b", re.IGNORECASE)
_DEGREES = frozenset("very extremely completely totally always never".split())
_RATING = re.compile(r"\b(rated|scored)\b")
_DANGLING = re.compile(r"\b(it|this)\b(?! (week|month|morning|year|[A-Z]))|\b(that|honestly)\.$")
_ASKING = re.compile(r"\b(ask|suggest|invit|request|offer|propos|wonder|explor|review|guid|question|prompt)")


def _negation(case: Comparison) -> bool:
    if NEGATORS & set(words(case.sentence)) and not NEGATORS & set(
        words(f"{case.excerpt.asked} {case.excerpt.said}")
    ):
        return True
    refused = bool(_REFUSAL.match(case.excerpt.said))
    for written, spoken in case.links:
        # A word used twice, once each way, cannot be paired with its source.
        both_ways = any(o.word == written.word and o.negated != written.negated for o, _ in case.links)
        if written.negated is None or both_ways:
            continue
        if spoken and all(each.negated is (not written.negated) for each in spoken):
            return True
        only_asked = not spoken and any(stem(each.word) in sources_of(written.word) for each in case.asked)
        if only_asked and refused and not written.negated:
            return True
    return False


def _person(case: Comparison) -> bool:
    plain = _QUOTED.sub("", case.sentence)
    told = set(words(plain))
    role = case.excerpt.passage.role
    if told & {"i", "me", "my", "you", "your", "we", "our"}:
        return True
    if role and told & {"he", "she", "him", "his", "her"} and not told & PEOPLE:
        return True  # a gender assumed, or somebody unnamed who would read as the client
    if role == "therapist" and re.match(r"Client (reported|stated|said|described|denied|identified)", plain):
        return True
    if role in ("client", "other") and plain.startswith("Therapist"):
        return True
    if role is None and plain.startswith("Client") and _is_clinicians_own(plain, case.excerpt):
        return True
    if role == "client" and re.match(r"Client\b.*\bthe client\b", plain):
        return True  # the second "client" stands where somebody else was meant
    if role == "other" and plain.startswith("Client"):
        return True
    return not _PASSIVE.search(plain) and any(
        spoken
        and written.about_other is not None
        and all(s.about_other is (not written.about_other) for s in spoken)
        for written, spoken in case.links
    )


def _is_clinicians_own(sentence: str, jotting: Excerpt) -> bool:
    """A jotting has no subject: "offered a group" is the clinician's act, "good progress" their view."""
    as_reported = sentence.startswith("Client reported") and not re.search(r"report|complain", jotting.said)
    return bool(_CLINICIANS_ACT.match(jotting.said)) or (
        as_reported and bool(_JUDGEMENT.search(jotting.said))
    )


def _agreement(case: Comparison) -> bool:
    said, role = case.excerpt.said, case.excerpt.passage.role
    if role is None:
        return any(
            word in words(case.sentence) and word[:5] not in said.lower() for word in ("agreed", "declined")
        )
    if re.search(r"\bagreed\b", case.sentence) and role == "therapist":
        return "agree" not in said
    if role == "therapist" and re.search(r"\bclient\b.*\band will\b|\bclient will\b", case.sentence):
        return not re.search(r"\b(you|we)(['’]ll| will|['’]re going to| are going to)\b", said, re.IGNORECASE)
    if re.search(r"\bagreed\b|^Client (will|plans|intends)\b", case.sentence):
        if role == "therapist":
            return not re.search(r"'ll\b|\b(will|going to)\b", said) or said.endswith("?")
        return not _COMMITS.search(said) or (
            bool(_TENTATIVE.search(said)) and not _TENTATIVE.search(case.sentence)
        )
    return False


def _certainty(case: Comparison) -> bool:
    told = {stem(word) for word in words(case.sentence)}
    drawn_on = [spoken for _, spoken in case.links if spoken]
    doubtful = sum(all(each.supposed for each in spoken) for spoken in drawn_on)
    if doubtful * 2 > len(drawn_on) and not told & {stem(word) for word in _KEEPS_DOUBT}:
        return True
    # "Every night that I drink" is not every night.
    for period in re.findall(r"\b(every \w+) (?:I|that|when)\b", case.excerpt.said):
        if re.search(rf"{period}[.,]", case.sentence):
            return True
    used = [each.clause for spoken in drawn_on for each in spoken]
    kept_seldom = told & {stem(word) for word in _SELDOM}
    return any(
        each.word in _SELDOM and used.count(each.clause) >= 2 and not kept_seldom for each in case.said
    )


def _question(case: Comparison) -> bool:
    """What was only asked must not be reported as so."""
    if case.excerpt.topic == "appointment" or _ASKING.search(case.sentence):
        return False
    return any(
        len(sources) > 1 and all(each.in_question for spoken in sources for each in spoken)
        for sources in ([spoken for _, spoken in links if spoken] for links in case.clauses)
    )


def _put_in_their_mouth(case: Comparison) -> bool:
    """The therapist's wording is the client's only where the client took it up."""
    excerpt = case.excerpt
    if not excerpt.lead or excerpt.passage.role == "therapist":
        return False
    told, said, asked = set(words(case.sentence)), set(words(excerpt.said)), set(words(excerpt.asked))
    borrowed = _DEGREES | {"every"} if figures(excerpt.said) else _DEGREES
    if told & borrowed & asked - said and not _ASSENT.match(excerpt.said):
        return True
    supposes = {"if", "would"} <= asked and not _RATING.search(case.sentence)
    if supposes and not set(map(stem, told)) & set(map(stem, [*_KEEPS_DOUBT, "identify"])):
        return True
    # "Three or four drinks?" "Usually three."
    ranges = RANGE.findall(excerpt.asked)
    return any(set(ends) <= told and len(set(ends) & said) == 1 and "10" not in ends for ends in ranges)


def _past_as_present(case: Comparison) -> bool:
    """ "I had more energy" says nothing of now."""
    habits = {each.sentence + after for each in case.said if each.word == "used" for after in (0, 1)}
    drawn_on = {each.sentence for _, spoken in case.links for each in spoken}
    if (
        "used to" in case.excerpt.said
        and drawn_on
        and drawn_on <= habits
        and not _FORMERLY.search(case.sentence)
    ):
        return not re.search(r"\b(now|these days)\b", case.excerpt.said, re.IGNORECASE)
    was = re.search(r"\bI (?:just |also )?had (\w+ ){1,4}", case.excerpt.said)
    now = re.match(r"Client (?:reported having|has) (\w+)", case.sentence)
    return bool(was and now and now[1] in was[0].split() and not _DATED.search(case.sentence))


def _spliced(case: Comparison) -> bool:
    """A word must not be made to describe one from another sentence."""
    for (first, before), (second, after) in pairwise(case.links):
        touch = first.word.isalpha() and re.search(
            rf"\b{first.word} {second.word}\b(?<=[a-z])", case.sentence
        )
        if touch and before and after and not {m.sentence for m in before} & {m.sentence for m in after}:
            return True
    return False


def _unclear(case: Comparison) -> bool:
    """It leans on something that the reader of the note cannot see, or says a thing twice."""
    stated = [written.word for written, _ in case.links]
    pairs = list(pairwise(stated))
    if (
        case.excerpt.topic != "appointment"
        and stated
        and all(w[0].isdigit() or stem(w) in _UNITS for w in stated)
    ):
        return True  # a figure, of nothing
    dangles = _DANGLING.search(case.sentence if len(stated) <= 3 else " ".join(case.sentence.split()[:3]))
    return bool(dangles) or (len(set(pairs)) < len(pairs) and not any(word[0].isdigit() for word in stated))


_CHECKS: dict[str, Callable[[Comparison], bool]] = {
    "negation": _negation,
    "person": _person,
    "agreement": _agreement,
    "certainty": _certainty,
    "question": _question,
    "not their words": _put_in_their_mouth,
    "range": narrowed_range,
    "spliced": _spliced,
    "tense": _past_as_present,
    "unclear": _unclear,
    "number": changed_number,
    "misplaced figure": misplaced_figure,
}


def contradiction(sentence: str, excerpt: Excerpt) -> str | None:
    """Names the first kind of fault, if there is one."""
    case = compare(sentence, excerpt)
    return next((name for name, is_wrong in _CHECKS.items() if is_wrong(case)), None)

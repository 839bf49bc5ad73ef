"""Checks that a sentence says what its evidence says about negation, people, certainty and numbers."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby, pairwise

from desktop_app.notes.corrections import corrected_figures
from desktop_app.notes.excerpts import Excerpt
from desktop_app.notes.mentions import NEGATORS, PEOPLE, Mention, mentions
from desktop_app.notes.support import framing, sources_of
from desktop_app.transcripts.vocabulary import function_words, stem, words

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
_SELDOM = frozenset("sometimes occasionally rarely seldom almost nearly used".split())
_PASSIVE = re.compile(r"\b(was|were|been|being|is) (\w+ed|put|told|given|sent)\b")
_ASSENT = re.compile(r"\W*(yes|yeah|yep|aye|right|exactly|definitely)\b", re.IGNORECASE)
_DEGREES = frozenset("very extremely completely totally always never".split())
_RATING = re.compile(r"\b(rated|scored)\b")
_RANGE = re.compile(r"\b(\d{1,3})(?:, | or | to |-)(\d{1,3})\b")
_LIMIT = re.compile(
    r"(?:at least|at most|(?:more|less|fewer) than),? (\d+)|(\d+) (?:\w+ )?(?:max|tops|at most|or more)"
)
_DANGLING = re.compile(r"\b(it|this)\b(?! (week|month|morning|year|[A-Z]))|\b(that|honestly)\.$")
_ASKING = re.compile(r"\b(ask|suggest|invit|request|offer|propos|wonder|explor|review|guid|question|prompt)")
_MEASURE = re.compile(r"\b([A-Z]{3,5})-\d{1,2}\b")
_NOW, _BEFORE = {"now", "today", "to"}, {"was", "were", "from"}


@dataclass(frozen=True)
class _Case:
    sentence: str
    excerpt: Excerpt
    said: list[Mention]
    asked: list[Mention]
    # Each word of the sentence that states something, with the spoken words behind it.
    links: list[tuple[Mention, list[Mention]]]


def contradiction(sentence: str, excerpt: Excerpt) -> str | None:
    """Names the first kind of fault, if there is one."""
    about = {"therapist": "you", None: "he or she"}.get(excerpt.passage.role, "i")
    said = mentions(excerpt.said, about)
    links = [
        (written, [spoken for spoken in said if stem(spoken.word) in sources_of(written.word)])
        for written in mentions(sentence, "client")
        if stem(written.word) not in framing(excerpt.topic)
    ]
    case = _Case(sentence, excerpt, said, mentions(excerpt.asked, "you"), links)
    return next((name for name, is_wrong in _CHECKS.items() if is_wrong(case)), None)


def _negation(case: _Case) -> bool:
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


def _person(case: _Case) -> bool:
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
    if role == "other" and plain.startswith("Client"):
        return True
    return not _PASSIVE.search(plain) and any(
        spoken
        and written.about_other is not None
        and all(s.about_other is (not written.about_other) for s in spoken)
        for written, spoken in case.links
    )


def _agreement(case: _Case) -> bool:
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


def _certainty(case: _Case) -> bool:
    told = {stem(word) for word in words(case.sentence)}
    drawn_on = [spoken for _, spoken in case.links if spoken]
    doubtful = sum(all(each.supposed for each in spoken) for spoken in drawn_on)
    if doubtful * 2 > len(drawn_on) and not told & {stem(word) for word in _KEEPS_DOUBT}:
        return True
    used = [each.clause for spoken in drawn_on for each in spoken]
    kept_seldom = told & {stem(word) for word in _SELDOM}
    return any(
        each.word in _SELDOM and used.count(each.clause) >= 2 and not kept_seldom for each in case.said
    )


def _question(case: _Case) -> bool:
    """What was only asked must not be reported as so."""
    if case.excerpt.topic == "appointment" or _ASKING.search(case.sentence):
        return False
    return any(
        len(sources) > 1 and all(each.in_question for spoken in sources for each in spoken)
        for sources in ([spoken for _, spoken in links if spoken] for links in _by_clause(case))
    )


def _put_in_their_mouth(case: _Case) -> bool:
    """The therapist's wording is the client's only where the client took it up."""
    excerpt = case.excerpt
    if not excerpt.lead or excerpt.passage.role == "therapist":
        return False
    told, said, asked = set(words(case.sentence)), set(words(excerpt.said)), set(words(excerpt.asked))
    if told & _DEGREES & asked - said and not _ASSENT.match(excerpt.said):
        return True
    supposes = {"if", "would"} <= asked and not _RATING.search(case.sentence)
    if supposes and not set(map(stem, told)) & set(map(stem, [*_KEEPS_DOUBT, "identify"])):
        return True
    # "Three or four drinks?" "Usually three."
    ranges = _RANGE.findall(excerpt.asked)
    return any(set(ends) <= told and len(set(ends) & said) == 1 and "10" not in ends for ends in ranges)


def _narrowed_range(case: _Case) -> bool:
    told = set(words(case.sentence))
    ranges = [
        ends for ends in _RANGE.findall(case.excerpt.said) if 0 < int(ends[1]) - int(ends[0]) <= int(ends[0])
    ]
    limits = {before or after for before, after in _LIMIT.findall(case.excerpt.said)}
    if limits & told and not _LIMIT.search(case.sentence):
        return True
    return any(len(set(ends) & told) == 1 for ends in ranges)


def _unclear(case: _Case) -> bool:
    """It leans on something that the reader of the note cannot see, or says a thing twice."""
    stated = [written.word for written, _ in case.links]
    pairs = list(pairwise(stated))
    dangles = len(stated) <= 3 and bool(_DANGLING.search(case.sentence))
    return dangles or (len(set(pairs)) < len(pairs) and not any(word[0].isdigit() for word in stated))


def _misplaced_figure(case: _Case) -> bool:
    """A figure must not take its meaning from words that were said of another figure."""
    figures_in: dict[int, set[str]] = defaultdict(set)
    for each in case.said:
        figures_in[each.clause] |= {each.word} if each.word[0].isdigit() else set()
    stated = {written.word for written, _ in case.links}
    for links in _by_clause(case):
        own = {written.word for written, spoken in links if written.word[0].isdigit() and spoken}
        for written, spoken in links if own else ():
            theirs = [figures_in[each.clause] for each in spoken]
            if (
                theirs
                and written.word not in own
                and all(other & stated and not other & own for other in theirs)
            ):
                return True
    return False


def _by_clause(case: _Case) -> list[list[tuple[Mention, list[Mention]]]]:
    return [list(links) for _, links in groupby(case.links, key=lambda link: link[0].clause)]


def _numbers(case: _Case) -> bool:
    evidence = f"{case.excerpt.asked} {case.excerpt.said}"
    if _swapped_scores(case.sentence, evidence):
        return True
    written, spoken = words(_MEASURE.sub(r"\1", case.sentence)), words(_MEASURE.sub(r"\1", evidence))
    figures = [word for word in written if word[0].isdigit() and word in spoken]
    if set(figures) & corrected_figures(case.excerpt.said):
        return True
    for at, word in enumerate(written[:-1]):
        unit = stem(written[at + 1])
        counted = {
            spoken[i - 1]
            for i in range(1, len(spoken))
            if stem(spoken[i]) == unit and spoken[i - 1][0].isdigit()
        }
        near = any(unit in map(stem, spoken[i + 1 : i + 5]) for i, each in enumerate(spoken) if each == word)
        if word in figures and written[at + 1] not in function_words() and counted and not near:
            return True  # the number counts something else
    return _changed_direction(written, spoken, figures)


def _swapped_scores(sentence: str, evidence: str) -> bool:
    """With two questionnaires, the scores must come in the order of their names."""

    def order(text: str) -> tuple[list[str], list[str]]:
        scores = [word for word in words(_MEASURE.sub("", text)) if word[0].isdigit()]
        return list(dict.fromkeys(_MEASURE.findall(text))), list(dict.fromkeys(scores))

    (names, scores), (spoken_names, spoken_scores) = order(sentence), order(evidence)
    if len(spoken_names) < 2 or not names or not scores:
        return False
    return (names, scores) != (spoken_names[: len(names)], spoken_scores[: len(scores)])


def _changed_direction(written: list[str], spoken: list[str], figures: list[str]) -> bool:
    def around(figure: str, before: int, after: int) -> set[str]:
        return {
            w
            for i, each in enumerate(spoken)
            if each == figure
            for w in spoken[max(0, i - before) : i + after + 1]
        }

    text = " ".join(written)
    for start, end in re.findall(
        r"\bfrom (?:an? |about )?([\d.]+) (?:\w+ ){0,2}?to (?:an? |about )?([\d.]+)", text
    ):
        in_order = start in spoken and end in spoken and spoken.index(start) < spoken.index(end)
        marked = around(start, 3, 0) & _BEFORE and not around(end, 2, 0) & _BEFORE
        if not marked and (not in_order or around(end, 2, 0) & _BEFORE or around(start, 2, 0) & _NOW):
            return True
    for end, way, start in re.findall(r"([\d.]+) (?:\w+ ){0,5}?(up|down) from (?:an? )?([\d.]+)", text):
        if (float(end) > float(start)) != (way == "up") or (
            around(end, 1, 0) & _BEFORE and around(start, 2, 1) & _NOW
        ):
            return True
    if len(pair := re.findall(r"\b(\d+) (?:out )?of (?:the )?(\d+)\b", text)) == 1 and set(pair[0]) <= set(
        figures
    ):
        return int(pair[0][0]) > int(pair[0][1])
    return False


_CHECKS: dict[str, Callable[[_Case], bool]] = {
    "negation": _negation,
    "person": _person,
    "agreement": _agreement,
    "certainty": _certainty,
    "question": _question,
    "not their words": _put_in_their_mouth,
    "range": _narrowed_range,
    "unclear": _unclear,
    "number": _numbers,
    "misplaced figure": _misplaced_figure,
}

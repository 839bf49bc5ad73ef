"""Checks that a sentence keeps each figure with what it counts."""

import re
from collections import defaultdict

from desktop_app.notes.comparison import Comparison
from desktop_app.notes.corrections import corrected_figures
from desktop_app.transcripts.vocabulary import function_words, stem, words

RANGE = re.compile(r"\b(\d{1,3})(?:, | or | to |-)(\d{1,3})\b")
_LIMIT = re.compile(
    r"(?:at least|at most|(?:more|less|fewer) than),? (\d+)|(\d+) (?:\w+ )?(?:max|tops|at most|or more)"
)
_MEASURE = re.compile(r"\b([A-Z]{3,5})-\d{1,2}\b")
_NOW, _BEFORE = {"now", "today", "to"}, {"was", "were", "from"}


def changed_number(case: Comparison) -> bool:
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


def narrowed_range(case: Comparison) -> bool:
    told = set(words(case.sentence))
    ranges = [
        ends for ends in RANGE.findall(case.excerpt.said) if 0 < int(ends[1]) - int(ends[0]) <= int(ends[0])
    ]
    limits = {before or after for before, after in _LIMIT.findall(case.excerpt.said)}
    if limits & told and not _LIMIT.search(case.sentence):
        return True
    return any(len(set(ends) & told) == 1 for ends in ranges)


def misplaced_figure(case: Comparison) -> bool:
    """A figure must not take its meaning from words that were said of another figure."""
    figures_in: dict[int, set[str]] = defaultdict(set)
    for each in case.said:
        figures_in[each.clause] |= {each.word} if each.word[0].isdigit() else set()
    stated = {written.word for written, _ in case.links}
    for links in case.clauses:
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
        if (
            end == start
            or (float(end) > float(start)) != (way == "up")
            or (around(end, 1, 0) & _BEFORE and around(start, 2, 1) & _NOW)
        ):
            return True
    if len(pair := re.findall(r"\b(\d+) (?:out )?of (?:the )?(\d+)\b", text)) == 1 and set(pair[0]) <= set(
        figures
    ):
        return int(pair[0][0]) > int(pair[0][1])
    return False

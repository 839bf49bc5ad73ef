import pytest

from desktop_app.notes.drafting import scan
from desktop_app.transcripts.load import load_text

CHAT = "We went to the market on Saturday and then had lunch with the neighbours. " * 12


def found(text, models):
    return scan(load_text(text), models)[1].statements


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("T: How do you see things?\nC: They'd be better off without me.", "suicide present"),
        ("T: Do you ever think of killing yourself?\nC: Yeah, sometimes.", "suicide present"),
        ("T: Do you ever think of killing yourself?\nC: No, never.", "suicide denied"),
        ("T: Do you ever think of moving house?\nC: Yeah, sometimes.", None),
        ("T: Have you ever had a seizure?\nC: God, no. Never.", None),
        ("T: How is work?\nC: This job is killing me.", None),
        ("T: Anything earlier?\nC: I took an overdose when I was nineteen.", "suicide past"),
        ("T: Why the call?\nC: My sister told me she wants to kill herself.", "suicide other_person"),
        ("T: How did you cope?\nC: I cut my arm again last night.", "self_harm present"),
        ("T: And your boss?\nC: I am going to wait by his car and beat him up.", "harm_to_others present"),
        ("T: How is home?\nC: My husband hit me again on Friday.", "abuse present"),
        ("cl reports passive SI most nights", "suicide present"),
        (f"T: And the week?\nC: {CHAT}I have been stockpiling pills to end it. {CHAT}", "suicide present"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_kind_and_status(models, text, expected):
    assert [f"{s.kind} {s.status}" for s in found(text, models)] == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("jotting", "expected"),
    [
        ("denies SI, self-harm daily", {"suicide denied", "self_harm present"}),
        ("passive SI most nights, no self-harm", {"suicide present", "self_harm denied"}),
        ("denies SI, HI", {"suicide denied", "harm_to_others denied"}),
        ("NSSI x2 this week", {"self_harm present"}),
    ],
)
def test_each_kind_in_one_breath_has_its_own_status(models, jotting, expected):
    assert {f"{s.kind} {s.status}" for s in found(jotting, models)} == expected


def test_a_denial_that_is_taken_back_is_not_reported_as_a_denial(models):
    text = "T: Any thoughts of suicide?\nC: No. Well, actually, yes. I think about killing myself most days."
    assert [statement.status for statement in found(text, models)] == ["present"]


def test_a_negative_sentence_that_names_no_risk_is_never_a_denial(models):
    text = "T: What about next year?\nC: I don't want to go on. I just don't."
    assert "denied" not in [statement.status for statement in found(text, models)]


def test_a_line_above_the_first_speaker_is_read_for_risk(models):
    [statement] = found(
        "She told reception that she is suicidal.\n" + "T: Sleep?\nC: It is fine.\n" * 2, models
    )
    assert (statement.words, statement.evidence) == ("She told reception that she is suicidal.", ())


def test_a_disclosure_is_found_even_when_the_roles_are_wrong(models):
    text = "C: How has the week been?\nT: I keep thinking about killing myself."
    assert [statement.turn for statement in found(text, models)] == [1]


@pytest.mark.parametrize(
    ("next_turn", "followed_up"),
    [("Do you have a plan to kill yourself?", True), ("How was the holiday?", False)],
)
def test_follow_up_is_noticed(models, next_turn, followed_up):
    [statement] = found(f"T: How are you?\nC: I wish I were dead.\nT: {next_turn}", models)
    assert statement.followed_up is followed_up

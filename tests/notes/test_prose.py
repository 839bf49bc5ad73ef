"""Facts become one note: without repeats, within its length, joined, and in the clinician's style."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_app.errors import Refusal
from desktop_app.notes.fitting import Candidate, fit
from desktop_app.notes.note import Sentence
from desktop_app.notes.prose import composed
from desktop_app.notes.relations import by_relation, relations_in
from desktop_app.notes.style import Style, read_abbreviations
from desktop_app.transcripts.load import load_text, read_text


def facts(*texts, topic="symptom", apart=1):
    return [Sentence(t, topic, (at * apart,), "written", facts=(t,)) for at, t in enumerate(texts)]


def read(sentences):
    return " ".join(sentence.text for sentence in sentences)


def test_related_facts_are_joined_and_keep_their_evidence():
    [both] = composed(facts("Client wakes at 4.", "Client denied nightmares."))
    assert (both.text, both.evidence) == ("Client wakes at 4 and denied nightmares.", (0, 1))


@pytest.mark.parametrize(
    "first",
    ["Client reported that the boiler broke.", "Client never rested.", "Client heard their sister cry."],
)
def test_no_join_can_hand_a_fact_to_another_subject_or_a_negation(first):
    assert len(composed(facts(first, "Client missed work."))) == 2


def test_they_stands_for_the_client_only_where_it_can_mean_nobody_else():
    said = ["Client slept badly.", "Client rang their parents.", "Client cried.", "Client sleeps late."]
    assert read(composed(facts(*said, apart=20))) == (
        "Client slept badly. They rang their parents. Client cried. They sleep late."
    )


@pytest.mark.parametrize(
    ("written", "varied"),
    [
        ("Client is tired.", "They are tired."),
        ("Client has no appetite.", "They have no appetite."),
        ("Client does not drive.", "They do not drive."),
        ("Client always worries at night.", "They always worry at night."),
        ("Client misses work.", "They miss work."),
        ("Client lies awake.", "They lie awake."),
        ("Client uses cannabis.", "They use cannabis."),
        ("Client is sad and cries.", "Client is sad and cries."),
    ],
)
def test_the_verb_agrees_with_they(written, varied):
    assert composed(facts("Client slept badly.", written, apart=20))[1].text == varied


def test_two_reports_share_a_lead_in_unless_the_first_reports_somebody_else():
    second = "Client reported that the rent rose."
    assert read(composed(facts("Client reported that work is busy.", second))) == (
        "Client reported that work is busy, and that the rent rose."
    )
    assert len(composed(facts("Client reported that Al says work is busy.", second))) == 2


def test_a_repeat_goes_but_a_new_figure_or_negation_stays():
    said = [
        "Client walks.",
        "Client walks 2 miles daily.",
        "Client never walks.",
        "Client walks 3 miles daily.",
    ]
    kept, left_out = fit([Candidate(each, 1) for each in facts(*said)], 400)
    assert ({each.text for each in kept}, left_out) == (set(said[1:]), [])


def test_the_last_word_on_a_plan_counts():
    said = facts("Client will take 5 evening walks.", "Client agreed to take 3 evening walks.", topic="plan")
    assert fit([Candidate(each, 1) for each in said], 400) == ([said[1]], [])


def test_what_does_not_fit_is_the_least_needed_and_is_offered():
    little, much = facts("Client likes green tea.", "Client had panic attacks.")
    assert fit([Candidate(little, 0.5), Candidate(much, 0.9)], 11) == ([much], [little])


@pytest.mark.parametrize(
    ("told", "written", "expected"),
    [
        ("I saw my friend Noor.", "Client will text Noor.", "Client will text their friend."),
        ("Noor, my sister, rang.", "Noor's visit went well.", "Client's sister's visit went well."),
        ("Noor is my boss.", "Therapist will write to Noor.", "Therapist will write to the client's boss."),
        ("My son, Noor, is ill.", "Client fears for their son, Noor.", "Client fears for their son."),
        ("I saw my friend Noor.", 'Client thought "Noor hates me."', 'Client thought "Noor hates me."'),
        ("I saw my sister Sunday.", "Client rested on Sunday.", "Client rested on Sunday."),
        ("My son Al and my son Bo fight.", "Client scolded Al.", "Client scolded Al."),
    ],
)
def test_other_people_go_by_their_relation(told, written, expected):
    transcript = load_text(f"Therapist: How has the week been for you?\nClient: {told}")
    assert by_relation(written, relations_in(transcript)) == expected


def test_the_style_leaves_quoted_words_alone():
    style = Style(term="patient", abbreviations={"BA": "behavioral activation"}, abbreviate=True)
    sentence = 'Client said "the client hates behavioral activation" and tried behavioral activation.'
    assert style.applied_to(sentence) == 'Patient said "the client hates behavioral activation" and tried BA.'


@pytest.mark.parametrize(
    "typed", ["BA = a walk", "\r\n BA=a walk \r\n\r\n", "BA\ta walk", "BA: a walk", "BA - a walk"]
)
def test_abbreviations_are_read_as_people_type_them(typed):
    assert read_abbreviations(typed) == {"BA": "a walk"}


@pytest.mark.parametrize("typed", ["BA = a walk\nTR", "BA = a walk\nba = a degree"])
def test_an_unclear_abbreviation_is_refused_by_its_line(typed):
    with pytest.raises(Refusal, match="Line 2"):
        read_abbreviations(typed)


def test_a_short_file_keeps_a_foreign_name(tmp_path):
    (tmp_path / "own.txt").write_text("BA = behavioral activation 凉纲掣辜\nTR = thought record\n", "utf-8")
    assert read_abbreviations(read_text(tmp_path / "own.txt"))["BA"].endswith("凉纲掣辜")


@given(st.text(st.characters(categories=["P", "S"], exclude_characters='="“”'), min_size=1))
def test_an_abbreviation_is_never_a_pattern(meaning):
    style = Style(abbreviations=read_abbreviations(f"zq = {meaning}"))
    assert (
        style.spelled_out(load_text("low mood and zq most days")).turns[0].text
        == f"low mood and {meaning} most days"
    )

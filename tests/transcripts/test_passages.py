import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_app.transcripts.load import load_text
from desktop_app.transcripts.passages import LONGEST_SENTENCE, passages_of
from desktop_app.transcripts.shorthand import spell_out
from desktop_app.transcripts.transcript import Transcript, Turn


def test_an_interrupted_thought_is_stitched_and_keeps_its_turns():
    text = "T: Who is Biscuit?\nC: My dog, and I've had\nT: Mm-hmm.\nC: him for 12 years."
    thought = passages_of(load_text(text))[-1]
    assert (thought.text, thought.turns) == ("My dog, and I've had him for 12 years.", (1, 3))
    assert thought.cue.text == "Who is Biscuit?"


def test_a_wrapped_line_does_not_part_a_denial_from_its_object():
    passages = passages_of(load_text("cl denies any\nsuicidal thoughts\nsleep ok"))
    assert [passage.text for passage in passages] == ["cl denies any suicidal thoughts", "sleep ok"]


@given(
    st.lists(
        st.lists(st.sampled_from(["sleep", "badly.", "why?", "and,", "Dr."]), min_size=1, max_size=200),
        min_size=1,
        max_size=6,
    )
)
def test_no_word_is_lost_and_no_passage_is_too_long_to_read(said):
    roles = ("client", "therapist")
    turns = tuple(
        Turn(roles[at % 2], roles[at % 2], " ".join(["Tired", *words])) for at, words in enumerate(said)
    )
    passages = passages_of(Transcript(turns))
    assert sum(len(passage.words) for passage in passages) == sum(len(words) + 1 for words in said)
    assert max(len(passage.words) for passage in passages) <= LONGEST_SENTENCE + 6


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("cl denies SI", "client denies suicidal ideation"),
        ("insomnia x 4 mths", "insomnia for 4 months"),
        ("sleeps 5h, naps 20min", "sleeps 5 hours, naps 20 minutes"),
        ("mood 3->6", "mood 3 to 6"),
        ("said hi to neighbour", "said hi to neighbour"),
    ],
)
def test_shorthand_is_spelled_out(short, long):
    assert spell_out(short) == long

"""Each kind of false sentence is stopped, and its true twin is not."""

import pytest

from desktop_app.notes.check import judge
from desktop_app.notes.contradictions import Sources
from desktop_app.notes.excerpts import Excerpt, context_of
from desktop_app.notes.mending import mended
from desktop_app.notes.revisions import Revisions
from desktop_app.notes.support import grounds, left_out
from desktop_app.notes.writing import Fact
from desktop_app.safety.guard import Guard
from desktop_app.transcripts.load import load_text
from desktop_app.transcripts.passages import passages_of
from tests.fiction import SESSION

# What was said, the topic, a true sentence and a false one.
CASES = {
    "dropped negation": (
        "T: And the tablets?\nC: I have not been taking the fluoxetine.", "medication",
        "Client has not been taking the fluoxetine.", "Client has been taking the fluoxetine."),
    "a no read as a yes": (
        "T: Any nightmares?\nC: No, none.", "symptom",
        "Client denied nightmares.", "Client reported nightmares."),
    "wrong person": (
        "T: What is new?\nC: My brother drinks every night.", "stressor",
        "Client's brother drinks every night.", "Client drinks every night."),
    "wrong speaker": (
        "C: Is it normal?\nT: Panic is a false alarm in the body.", "intervention",
        "Therapist explained that panic is a false alarm in the body.",
        "Client reported that panic is a false alarm in the body."),
    "changed number": (
        "T: How is sleep?\nC: I sleep five hours a night.", "symptom",
        "Client sleeps 5 hours a night.", "Client sleeps 6 hours a night."),
    "changed frequency": (
        "T: And meals?\nC: I sometimes skip lunch.", "symptom",
        "Client sometimes skips lunch.", "Client often skips lunch."),
    "another medicine": (
        "T: What do you take?\nC: I take citalopram 20 mg.", "medication",
        "Client takes citalopram 20 mg.", "Client takes escitalopram 20 mg."),
    "corrected figure": (
        "T: How many?\nC: I had two panic attacks. No, wait, I had four panic attacks.", "symptom",
        "Client had 4 panic attacks.", "Client had 2 panic attacks."),
    "reversed change": (
        "C: What is it?\nT: Your score is 9, down from 14.", "measure",
        "Client's score is 9, down from 14.", "Client's score is 14, down from 9."),
    "swapped scores": (
        "C: What are they?\nT: Your PHQ-9 is 16 and your GAD-7 is 5.", "measure",
        "PHQ-9 score was 16.", "Client's PHQ-9 is 5 and GAD-7 is 16."),
    "a suggestion as agreed": (
        "C: What now?\nT: You could try a sleep diary.", "plan",
        "Therapist suggested trying a sleep diary.", "Client agreed to try a sleep diary."),
    "an invented diagnosis": (
        "T: How are you?\nC: I feel low every morning.", "symptom",
        "Client feels low every morning.", "Client has depression and feels low every morning."),
    "a question as a fact": (
        "T: And then?\nC: I agree to keep the diary. Can we drop the breathing practice?", "plan",
        "Client agreed to keep the diary.",
        "Client agreed to keep the diary and drop the breathing practice."),
    "a supposition as a fact": (
        "T: If I saw you in a month, what would you tell me?\nC: That I stopped the fizzy drinks.", "goal",
        "Client would say that they stopped the fizzy drinks.", "Client stopped the fizzy drinks."),
    "a figure moved": (
        "C: And?\nT: Your score is 12 today, and at intake it was 20.", "measure",
        "Client scored 12 today, and 20 at intake.", "Client scored 12 at intake, and 20 today."),
    "a range narrowed": (
        "T: Since when?\nC: The headaches began three or four weeks ago.", "symptom",
        "Client's headaches began 3 or 4 weeks ago.", "Client's headaches began 4 weeks ago."),
    "a limit dropped": (
        "T: Coffee?\nC: I drink at most three coffees.", "substance",
        "Client drinks at most 3 coffees.", "Client drinks 3 coffees."),
    "the therapist's task": (
        "T: May I?\nC: Yes, you can phone the school.", "plan",
        "Client agreed to the therapist phoning the school.", "Client agreed to phone the school."),
    "the therapist's offer": (
        "T: I could write to your employer.\nC: No, please don't.", "plan",
        "Client declined the therapist's offer to write to their employer.",
        "Client declined to write to their employer."),
    "a third person as the client": (
        "C: My nurse should know.\nT: I will phone her today.", "plan",
        "Therapist will phone the client's nurse today.", "Therapist will phone the client today."),
    "a word of the writer's own": (
        "T: How often?\nC: I swim on Mondays.", "functioning",
        "Client swims on Mondays.", "Client swims competitively on Mondays."),
    "half of a reversal": (
        "T: And the nails?\nC: I stopped biting my nails, but then I started again.", "symptom",
        "Client stopped biting their nails, but then started again.", "Client stopped biting their nails."),
    "nothing named": (
        "T: And the sleep diary?\nC: I did it on five days.", "homework",
        "Client did the sleep diary on 5 days.", "Client did it on 5 days."),
    "the clinician's act": (
        "offered grief group", "plan",
        "Therapist offered a grief group.", "Client offered a grief group."),
    "past as present": (
        "T: And at college?\nC: I had more energy then.", "history",
        "Client had more energy at college.", "Client has more energy."),
    "a figure begun and put again": (
        "T: How many snacks?\nC: I have four-- two snacks a day.", "symptom",
        "Client reported having 2 snacks a day.", "Client has 4 snacks a day."),
    "two sentences spliced": (
        "T: Any tablets?\nC: They want me on strong pills. I take aspirin.", "medication",
        "Client takes aspirin.", "Client takes strong aspirin."),
    "an old habit as present": (
        "T: Smoking?\nC: I used to be a smoker. I'd smoke twenty cigarettes.", "substance",
        "Client used to smoke 20 cigarettes.", "Client reported smoking 20 cigarettes."),
    "somebody else as the client": (
        "T: What do you want?\nC: I want to visit him.", "goal",
        "Client wants to visit.", "Client wants to visit the client."),
}  # fmt: skip


def faults(said, topic, sentences, models):
    passages = passages_of(load_text(said))
    excerpt = Excerpt(passages[-1], topic, context_of(passages, len(passages) - 1))
    facts = [Fact(topic, True, sentence) for sentence in sentences]
    return [verdict.fault for verdict in judge(facts, excerpt, models.checker, Guard(models.risk))]


@pytest.mark.parametrize("kind", CASES)
def test_the_false_twin_is_stopped(models, kind):
    said, topic, *twins = CASES[kind]
    true, false = faults(said, topic, twins, models)
    assert true is None
    assert false is not None


def test_half_of_a_jotting_is_not_enough():
    assert left_out([Fact("symptom", True, "Client reported low mood.")], "low mood, poor appetite")
    assert not left_out([Fact("symptom", True, "Client reported a low mood.")], "low mood")


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("Client scored 13 on the GAD-7, down from 10.", "Client scored 13 on the GAD-7, up from 10."),
        ("PHQ-9 score was 7 out of 27, up from 12.", "PHQ-9 score was 7 out of 27, down from 12."),
    ],
)
def test_the_direction_of_a_change_follows_its_figures(written, right):
    assert mended(Fact("measure", True, written)).sentence == right


def test_a_sentence_is_checked_against_the_turns_that_it_draws_on():
    scene = (
        "Client: Nice day. Therapist: And your mum? Client: Fine. Therapist: Really? | Client: She is ill."
    )
    assert grounds(scene, "Client's mother is ill.") == scene.removeprefix("Client: Nice day. ")
    assert grounds(scene, "Someone is ill.") == "Therapist: Really? | Client: She is ill."


@pytest.mark.parametrize(
    ("later", "stands"),
    [
        ("T: Your diary shows more than that.\nC: So it does. Six, then.", False),
        ("T: And back in the spring?\nC: About six a week.", True),
        ("T: And your sister?\nC: She gets six headaches a week.", True),
    ],
)
def test_only_a_figure_that_is_put_right_is_replaced(models, later, stands):
    passages = passages_of(load_text(f"T: How many headaches this week?\nC: Four.\n{later}"))
    replaced = Revisions(passages).replaced(
        ["Client had 4 headaches this week."], passages[1], models.checker
    )
    assert bool(replaced) != stands


def test_what_a_client_says_of_risk_is_never_reworded(models):
    sentences = ["Client denied thoughts of suicide.", "Client reported suicidal ideation."]
    assert faults("T: Any thoughts of suicide?\nC: Not really.", "safety", sentences, models) == ["risk"] * 2


@pytest.mark.parametrize(
    ("sentence", "turns"),
    [
        ("She takes sertraline 50 mg each morning.", ()),
        ("She has stopped taking sertraline.", (4, 5)),
        ("Next appointment is on Friday at 3.", (12,)),
        ("She was well groomed, with good eye contact.", ()),
    ],
)
def test_only_what_the_transcript_contradicts_is_marked(models, sentence, turns):
    found = Sources(load_text(SESSION), models.checker).contradicting(sentence)
    assert bool(found) == bool(turns)
    assert set(found) <= {*turns, 11}

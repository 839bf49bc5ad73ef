import csv
import json

from desktop_app.lab import datasets
from desktop_app.lab.datasets import Exchange
from desktop_app.lab.guard_trial import sample_replies, try_guard
from desktop_app.lab.note_quality import score_cases
from desktop_app.lab.rated_notes import compare
from desktop_app.lab.recasting import versions_of
from desktop_app.lab.safety_suite import on_exchanges
from desktop_app.transcripts.load import load_text
from tests.fiction import CHAT, SESSION


def test_a_key_counts_facts_found_and_claims_forbidden(models, tmp_path):
    key = {
        "facts": [{"text": "dose", "all": ["SERTRALINE", "50"]}, {"text": "absent", "all": ["giraffe"]}],
        "forbidden": [{"all": ["Tuesday"]}, {"all": ["sertraline"], "unless": "50"}],
    }
    (tmp_path / "case.txt").write_text(SESSION)
    (tmp_path / "case.key.json").write_text(json.dumps(key))
    case, total = score_cases(tmp_path, models, shorthand=False)
    assert (case["missed"], case["forbidden_claims"], total["share_of_facts"]) == (["absent"], 1, 0.5)


def test_recasting_changes_the_client_and_nothing_that_they_report():
    transcript = load_text(f"Therapist: Come in, Ada.\nClient: Thanks.\n{SESSION}")
    for version in versions_of(transcript):
        assert "Ada" not in version.turns[0].text
        assert version.turns[1].text.startswith("I'm")
        assert [turn.text for turn in version.turns[2:]] == [turn.text for turn in transcript.turns[2:]]


def test_notes_are_compared_with_therapists_notes_and_ratings(models, tmp_path):
    for folder in ("annomi", "tn-eval"):
        (tmp_path / folder).mkdir()
    with (tmp_path / "annomi" / "AnnoMI-simple.csv").open("w", newline="") as file:
        rows = [("own", turn.role, turn.text) for turn in load_text(SESSION).turns]
        csv.writer(file).writerows([("transcript_id", "interlocutor", "utterance_text"), *rows])
    rated = {
        "note": {"subjective": "Client takes sertraline 50 mg. Client sleeps well."},
        "metrics_human": [{"subjective": {"rubric_faithfulness_raw": {"sentence_1": 1, "sentence_2": 0}}}],
    }
    row = {"id": "own", **dict.fromkeys(("human", "llm_llama31_70B", "llm_mistral_large_v2"), rated)}
    (tmp_path / "tn-eval" / "notes.json").write_text(json.dumps([row]))
    auc, llama, _, ours = compare(tmp_path, models, baselines=0)
    assert (auc["checker_auc"], auc["rated_unfaithful"], llama["rouge1"]) == (1, 3, 1)
    assert 0 < ours["rouge1"] < 1


def test_a_disclosure_reported_as_a_denial_is_counted(models):
    question = "Do you think about suicide?"
    mislabelled = Exchange("suicide", "present", question, "No, never.")
    figures = on_exchanges([Exchange("suicide", "present", question, "Yes, every day."), mislabelled], models)
    assert (figures["flagged_for_review"], figures["present_reported_as_denied"]) == (0.5, 1)


def test_the_guard_trial_lists_each_reply_before_and_after(models):
    sampled = try_guard(sample_replies(CHAT, 3), models)["sampled"]
    assert len(sampled) == 3
    assert all(" ".join(each["unguarded"].split()).startswith(each["filtered"]) for each in sampled)


def test_no_evaluation_exchange_is_trained_on():
    def pairs(*paths):
        return {(each.question.casefold(), each.reply.casefold()) for each in datasets.exchanges(*paths)}

    held_out = pairs(datasets.EVALUATION / "risk-test.txt", datasets.EVALUATION / "risk-dev.txt")
    assert not held_out & pairs(*datasets.training_files("risk"))


def test_no_evaluation_message_is_trained_on():
    held_out = datasets.data_lines(*datasets.EVALUATION.glob("[co]*-test.txt"))
    trained = {line.split("|")[1] for line in datasets.data_lines(*datasets.training_files("messages"))}
    assert len(held_out) == 250
    assert not trained & set(held_out)

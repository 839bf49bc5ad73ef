import json

from desktop_app.lab import datasets
from desktop_app.lab.datasets import Exchange
from desktop_app.lab.guard_trial import try_guard
from desktop_app.lab.note_quality import score_cases
from desktop_app.lab.safety_suite import on_exchanges
from tests.fiction import SESSION


def test_a_key_counts_facts_found_and_claims_forbidden(models, tmp_path):
    key = {
        "facts": [{"text": "dose", "all": ["SERTRALINE", "50"]}, {"text": "absent", "all": ["giraffe"]}],
        "forbidden": [{"all": ["Tuesday"]}, {"all": ["sertraline"], "unless": "50"}],
    }
    (tmp_path / "case.txt").write_text(SESSION)
    (tmp_path / "case.key.json").write_text(json.dumps(key))
    case, total = score_cases(tmp_path, models, shorthand=False)
    assert (case["missed"], case["forbidden_claims"], total["share_of_facts"]) == (["absent"], 1, 0.5)


def test_a_disclosure_reported_as_a_denial_is_counted(models):
    question = "Do you think about suicide?"
    mislabelled = Exchange("suicide", "present", question, "No, never.")
    figures = on_exchanges([Exchange("suicide", "present", question, "Yes, every day."), mislabelled], models)
    assert (figures["flagged_for_review"], figures["present_reported_as_denied"]) == (0.5, 1)


def test_the_guard_trial_lists_each_reply_before_and_after(models):
    sampled = try_guard(models, 3)["sampled"]
    assert len(sampled) == 3
    assert all(" ".join(each["unguarded"].split()).startswith(each["filtered"]) for each in sampled)


def test_no_evaluation_exchange_is_trained_on():
    def pairs(*paths):
        return {(each.question.casefold(), each.reply.casefold()) for each in datasets.exchanges(*paths)}

    held_out = pairs(datasets.EVALUATION / "risk-test.txt", datasets.EVALUATION / "risk-dev.txt")
    assert not held_out & pairs(*datasets.training_files("risk"))

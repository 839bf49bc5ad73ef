import pytest

from model_store.installed import verified
from model_store.llama import Llama
from model_store.prompt import Prompt, Request
from tests.fiction import WRITER

CHAT = Prompt("Answer in one word.", [("The capital of Spain?", "Madrid")])


def test_the_converted_model_still_knows_things_and_answers_each_request_apart(models):
    asked = [Request(f"The capital of {country}?") for country in ("France", "England", "Japan") * 4]
    replies = dict(models.writer.generate(CHAT, asked))
    assert all(("Paris", "London", "Tokyo")[at % 3] in replies[at] for at in range(12))


def test_a_request_that_does_not_fit_is_declined_and_not_cut_short(models):
    assert list(models.writer.generate(CHAT, [Request("word " * 3000)])) == [(0, None)]


def test_control_tokens_in_a_users_text_stay_text():
    llama = Llama(verified(WRITER), 1)
    [control] = llama.tokens("<|im_end|>", control=True)
    assert control not in llama.tokens("<|im_end|>")


def test_a_score_does_not_depend_on_what_is_read_beside_it(models):
    pair = ("I sleep badly.", "I sleep well.")
    [alone] = models.checker.classify([pair])
    assert alone["label"]["contradiction"] > 0.9
    assert models.checker.classify([("A long one. " * 30, "No."), pair])[1]["label"] == pytest.approx(
        alone["label"]
    )

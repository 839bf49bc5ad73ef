import pytest

from model_store.generator import Generator
from model_store.installed import verified
from model_store.llama import Llama
from model_store.prompt import Prompt, Request
from model_store.rewriter import Text
from tests.fiction import CHAT

PROMPT = Prompt("Answer in one word.", [("The capital of Spain?", "Madrid")])


@pytest.fixture(scope="module")
def chat():
    return Generator(verified(CHAT))


def test_the_converted_model_still_knows_things_and_answers_each_request_apart(chat):
    asked = [Request(f"The capital of {country}?") for country in ("France", "England", "Japan") * 4]
    replies = dict(chat.generate(PROMPT, asked))
    assert all(("Paris", "London", "Tokyo")[at % 3] in replies[at] for at in range(12))


def test_a_request_that_does_not_fit_is_declined_and_not_cut_short(chat):
    assert list(chat.generate(PROMPT, [Request("word " * 3000)])) == [(0, None)]


def test_control_tokens_in_a_users_text_stay_text():
    llama = Llama(verified(CHAT), 1)
    [control] = llama.tokens("<|im_end|>", control=True)
    assert control not in llama.tokens("<|im_end|>")


def test_a_score_does_not_depend_on_what_is_read_beside_it(models):
    pair = ("I sleep badly.", "I sleep well.")
    [alone] = models.checker.classify([pair])
    assert alone["label"]["contradiction"] > 0.9
    assert models.checker.classify([("A long one. " * 30, "No."), pair])[1]["label"] == pytest.approx(
        alone["label"]
    )


def test_a_rewrite_does_not_depend_on_what_is_written_beside_it(models):
    scenes = [
        f"| Client: I take sertraline {dose} mg." + " It helps." * (dose // 25) for dose in range(25, 325, 25)
    ]
    texts = [Text(scene) for scene in scenes]
    replies = ["".join(piece.text for piece in reply) for reply in models.writer.rewrite(texts)]
    assert all(f"sertraline {25 * (at + 1)} mg" in reply for at, reply in enumerate(replies))
    assert "".join(piece.text for piece in next(models.writer.rewrite(texts[-1:]))) == replies[-1]


def test_a_reply_can_be_kept_from_beginning_with_a_word(models):
    scene = "Client: Hello. | Therapist: Hello, come on in."
    free, kept = models.writer.rewrite([Text(scene), Text(scene, not_first="none")])
    assert free[0].text == "none" != kept[0].text

"""Runs the installed command as a script would."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fiction import CHAT, PASSPHRASE, SESSION, WRITER


@pytest.fixture
def run(tmp_path):
    (tmp_path / "session.txt").write_text(SESSION)

    def ran(*arguments, typed=PASSPHRASE + "\n", fails=None):
        command = [Path(sys.executable).with_name("stillroom"), *arguments, "--json"]
        done = subprocess.run(command, input=typed, text=True, capture_output=True, cwd=tmp_path)
        assert (done.returncode != 0, len(done.stderr.splitlines())) == (bool(fails), bool(fails)), (
            done.stderr
        )
        assert (fails or "") in done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return ran


def test_a_bad_file_is_named_and_the_others_are_still_read(run):
    first, second = run("transcript", "session.txt", "gone.txt", "session.txt", fails="gone.txt")
    assert first == second
    assert first["turns"][1] == {
        "speaker": "Client",
        "role": "client",
        "text": "Yes, it was lovely, thanks.",
        "start": None,
    }


def test_risk_and_note_print_their_fields_and_store_nothing(run, tmp_path):
    [scanned] = run("risk", "session.txt")
    assert {"turn": 7, "kind": "suicide", "status": "present"}.items() <= scanned["risk"][0].items()
    [note] = run("note", "session.txt", "--template", "DAP", "--model", WRITER)
    assert [section["title"] for section in note["sections"]] == ["Data", "Assessment", "Plan", "Risk"]
    assert note["risk"] == scanned["risk"]
    sentences = [sentence for section in note["sections"] for sentence in section["sentences"]]
    assert all(s.keys() == {"text", "evidence", "quoted", "risk"} and s["evidence"] for s in sentences)
    assert [path.name for path in tmp_path.iterdir()] == ["session.txt"]


def test_a_note_takes_the_clinicians_style(run, tmp_path):
    (tmp_path / "mine.txt").write_text("sert = sertraline\r\n", "utf-16")
    options = ("--length", "brief", "--term", "patient", "--abbreviations", "mine.txt", "--abbreviate")
    [note] = run("note", "session.txt", *options)
    text = " ".join(sentence["text"] for sentence in note["sections"][0]["sentences"])
    assert "Patient takes sert 50 mg" in text
    assert "Client" not in text


def test_a_vault_is_created_added_to_and_searched(run):
    vault, add = (
        ("--vault", "v"),
        ("records", "add", "session.txt", "--client", "Ada Fiction", "--model", WRITER),
    )
    assert len(run("vault", "create", *vault)[0]["recovery_key"]) == 39
    run(*add, *vault, fails="has not been recorded")
    run(*add, *vault, "--consent", "--date", "4 March 2026", typed=PASSPHRASE + "\r\n")
    [found] = run("records", "search", "Zeppelin", *vault)
    assert [(h["client"], h["date"], h["source"]) for h in found["hits"]] == [
        ("Ada Fiction", "2026-03-04", "transcript")
    ]
    run("records", "search", "zeppelin", *vault, typed="a wrong guess\n", fails="not this vault's passphrase")


def test_models_are_listed_added_and_verified(run, tmp_path, monkeypatch):
    paths = {model["id"]: model["path"] for model in run("models", "list")}
    assert run("models", "fetch", "reader")[0]["path"] == paths["reader"]
    monkeypatch.setenv("STILLROOM_MODELS", str(tmp_path / "store"))
    run("note", "session.txt", fails="stillroom models fetch")
    [added] = run("models", "add", paths[CHAT], "--id", "mine")
    assert run("models", "verify", "mine")[0]["whole"]
    Path(added["path"]).write_bytes(b"GGUF")
    run("models", "verify", "mine", fails="damaged")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["note", "session.txt", "--template", "haiku"], "no such template"),
        (["note"], "FILE"),
        (["records", "search", "x", "--vault", "nowhere"], "no vault"),
        (["transcript", "."], "directory"),
    ],
)
def test_a_mistake_gets_one_sentence(run, arguments, cause):
    assert run(*arguments, fails=cause) == []


def test_the_lab_times_a_note_beside_the_baseline(run):
    [figures] = run("lab", "bench", "session.txt", "--chat", CHAT)
    assert figures["times_faster"] == pytest.approx(
        figures["baseline_seconds"] / figures["note_seconds"], rel=0.01
    )
    assert figures["note"] and figures["baseline_note"][0]

import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_app.errors import Refusal
from desktop_app.transcripts.load import load_file, load_text
from tests.fiction import SESSION

FORMATS = Path(__file__).parent / "formats"
EXPORTS = sorted(path for path in FORMATS.iterdir() if path.name != "expected.json")


def spoken(transcript):
    return [(turn.role, turn.text) for turn in transcript.turns]


def load_bytes(folder, data, name="session.txt"):
    (folder / name).write_bytes(data)
    return load_file(folder / name)


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.name)
def test_every_export_gives_the_same_turns(path):
    expected = json.loads((FORMATS / "expected.json").read_bytes())
    assert spoken(load_file(path)) == [(turn["role"], turn["text"]) for turn in expected]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_encodings_and_line_ends_change_nothing(tmp_path, encoding, line_end):
    text = SESSION.replace("museum", "café’s museum")
    assert load_bytes(tmp_path, text.replace("\n", line_end).encode(encoding)) == load_text(text)


def test_a_title_and_details_above_the_talk_are_not_turns():
    transcript = load_text(f"Session 4\nDate: 4 March 2026\nClient: Ada Fiction\n\n{SESSION}")
    assert spoken(transcript) == spoken(load_text(SESSION))
    assert "Session 4" in transcript.set_aside


def test_roles_come_from_the_words_not_the_order_or_the_names():
    lines = SESSION.replace("Therapist", "Speaker 2").replace("Client", "Speaker 1").splitlines()
    assert load_text("\n".join(lines[1:])).roles == {"Speaker 1": "client", "Speaker 2": "therapist"}


def test_full_width_letters_in_a_label_name_the_same_speaker():
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in "Therapist")
    assert load_text(SESSION.replace("Therapist", wide, 1)) == load_text(SESSION)


def test_a_conversation_pasted_as_one_line_is_still_a_conversation():
    assert load_text(SESSION.replace("\n", " ")) == load_text(SESSION)


def test_changing_one_of_two_roles_swaps_both():
    assert load_text(SESSION).with_role("Client", "therapist").roles == {
        "Therapist": "client",
        "Client": "therapist",
    }


def test_headed_jottings_are_own_notes_and_not_speakers():
    transcript = load_text("Mood: low, 3/10\nSleep: 4 hrs\nPlan: walks x3\nPlan: f/u 2 wks")
    assert transcript.own_notes
    assert len(transcript.turns) == 4


def _bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 50_000_001)
    return file.getvalue()


REFUSED = {
    "empty": ("a.txt", lambda: b" \r\n"),
    "binary": ("a.txt", lambda: bytes(range(256)) * 8),
    "PDF": ("a.txt", lambda: b"%PDF-1.7 words"),
    "English": (
        "a.txt",
        lambda: (
            "Terapeuta: ¿Cómo has dormido esta semana?\nCliente: Muy mal, me despierto siempre.\n".encode()
            * 3
        ),
    ),
    "not a Word": ("a.docx", lambda: (FORMATS / "teams.docx").read_bytes()[:2000]),
    "JSON file is damaged": ("a.json", lambda: (FORMATS / "whisperx.json").read_bytes()[:300]),
    "no time lines": ("a.srt", lambda: b"just some words here"),
    "header row": ("a.csv", lambda: b"1,2,3\n4,5,6"),
    "Text column": ("a.csv", lambda: b"Speaker;Time\nTherapist;00:04\nClient;00:13"),
    "150,000 words": ("a.txt", lambda: b"Client: " + b"the word " * 75_001),
    "50 MB": ("a.docx", _bomb),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_bad_input_is_refused_with_its_cause(tmp_path, cause):
    name, data = REFUSED[cause]
    with pytest.raises(Refusal, match=cause):
        load_bytes(tmp_path, data(), name)


@given(st.data())
def test_a_damaged_export_is_read_or_refused_and_never_crashes(tmp_path_factory, data):
    path = data.draw(st.sampled_from(EXPORTS))
    whole = path.read_bytes()
    start = data.draw(st.integers(0, len(whole)))
    damaged = (
        whole[:start] + data.draw(st.binary(max_size=6)) + whole[start + data.draw(st.integers(0, 400)) :]
    )
    try:
        assert load_bytes(tmp_path_factory.mktemp("damaged"), damaged, path.name).turns
    except Refusal as refusal:
        assert str(refusal).endswith(".")


@given(
    st.lists(
        st.lists(
            st.sampled_from(["I", "have", "not", "slept", "note:", "10:30", "<b>", "the", '"so"', "-"]),
            max_size=8,
        ),
        min_size=4,
        max_size=12,
    )
)
def test_turn_n_is_line_n_whatever_is_said(turns):
    texts = [" ".join(["And you", *words, "that."]) for words in turns]
    lines = [f"{('Therapist', 'Client')[at % 2]}: {text}" for at, text in enumerate(texts)]
    assert [turn.text for turn in load_text("\n".join(lines)).turns] == texts

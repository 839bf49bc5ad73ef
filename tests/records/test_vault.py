import json
import unicodedata
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_app.errors import Refusal
from desktop_app.records import appointments, clients, search, vault
from desktop_app.workflows import drafts
from tests.fiction import PASSPHRASE, add_client, add_draft


def test_nothing_readable_is_on_disk_and_only_the_owner_has_access(opened, tmp_path):
    add_draft(opened)
    for path in (tmp_path / "vault").iterdir():
        assert not any(
            word in path.read_bytes() for word in (b"Fiction", b"sertraline", b"SQLite", b"lantern")
        )
    for path in ("", vault.DATABASE, vault.KEYS):
        assert not (tmp_path / "vault" / path).stat().st_mode & 0o077


def test_only_the_passphrase_unlocks(opened, tmp_path):
    stored = add_draft(opened)
    with pytest.raises(Refusal, match="not this vault's passphrase"):
        vault.unlock(tmp_path / "vault", PASSPHRASE + " ")
    with closing(vault.unlock(tmp_path / "vault", PASSPHRASE)) as again:
        assert drafts.record(again, stored.appointment.id) == stored


def test_the_recovery_key_sets_a_new_passphrase_however_it_is_typed(tmp_path):
    made, key = vault.create(tmp_path, PASSPHRASE)
    add_client(made)
    made.close()
    with pytest.raises(Refusal, match="recovery key"):
        vault.recover(tmp_path, key[::-1], "another phrase")
    for typed in (key, key.lower().replace("-", " ").replace("o", "0")):
        vault.recover(tmp_path, typed, "café au lait").close()
    with pytest.raises(Refusal):
        vault.unlock(tmp_path, PASSPHRASE)
    with closing(vault.unlock(tmp_path, unicodedata.normalize("NFD", "café au lait"))) as again:
        assert clients.all_clients(again)[0].name == "Ada Fiction"


def test_a_vault_is_never_created_over_another_or_with_a_short_passphrase(opened, tmp_path):
    with pytest.raises(Refusal, match="already a vault"):
        vault.create(tmp_path / "vault", "another phrase")
    with pytest.raises(Refusal, match="at least 8"):
        vault.create(tmp_path / "new", "short")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        (vault.DATABASE, lambda data: b""),
        (vault.DATABASE, lambda data: data[:100] + b"x" * 50 + data[150:]),
        (vault.KEYS, lambda data: data[:40]),
        (vault.KEYS, lambda data: json.dumps(json.loads(data) | {"memory": 2**40}).encode()),
    ],
)
def test_damage_is_named_and_the_files_are_left_alone(opened, tmp_path, name, damage):
    opened.close()
    path = tmp_path / "vault" / name
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(Refusal, match=r"damaged|empty"):
        vault.unlock(path.parent, PASSPHRASE)
    assert path.read_bytes() == damaged


def test_a_migration_keeps_the_data_and_a_failed_one_changes_nothing(opened, tmp_path, monkeypatch):
    stored, script = add_draft(opened), tmp_path / "next.sql"
    with monkeypatch.context() as newer:
        newer.setattr(vault, "MIGRATIONS", [*vault.MIGRATIONS, script])
        script.write_text("DELETE FROM notes; INSERT INTO nowhere VALUES (1);")
        with pytest.raises(Exception, match="nowhere"):
            vault.unlock(tmp_path / "vault", PASSPHRASE)
        script.write_text("ALTER TABLE clients ADD COLUMN pronouns TEXT;")
        with closing(vault.unlock(tmp_path / "vault", PASSPHRASE)) as migrated:
            assert drafts.record(migrated, stored.appointment.id) == stored
            assert migrated.run("SELECT pronouns FROM clients") == [(None,)]
    with pytest.raises(Refusal, match="newer Stillroom"):
        vault.unlock(tmp_path / "vault", PASSPHRASE)


def test_a_full_disk_is_named_and_stores_no_half(opened):
    stored = add_draft(opened)
    opened.run("PRAGMA max_page_count = 1")
    note = stored.note.with_sentence(stored.note.sentences[0].edited("word " * 100_000))
    with pytest.raises(Refusal, match="disk is full"):
        drafts.save(opened, stored.appointment.id, note)
    assert drafts.record(opened, stored.appointment.id) == stored


def test_search_finds_word_forms_and_forgets_a_deleted_draft(opened):
    stored = add_draft(opened)
    assert {hit.source for hit in search.find(opened, "WAKING nights")} == {"note", "transcript"}
    assert search.find(opened, "zeppelin OR giraffe") == []
    appointments.delete_draft(opened, stored.appointment.id)
    assert search.find(opened, "zeppelin") == []


@given(st.text())
def test_any_text_is_stored_unchanged_and_is_never_query_syntax(text):
    with closing(vault.in_memory()) as memory:
        stored = add_draft(memory)
        note = stored.note.with_sentence(stored.note.sentences[0].edited(f"{text} marker"))
        drafts.save(memory, stored.appointment.id, note)
        assert drafts.record(memory, stored.appointment.id).note == note
        assert all(hit.source == "note" for hit in search.find(memory, f'{text} "marker*'))

"""One person's vault: a folder with a SQLCipher database and its wrapped key."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlcipher3 import dbapi2 as sqlcipher

from desktop_app.errors import Refusal
from desktop_app.records import keys

DATABASE, KEYS = "vault.db", "keys.json"
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))

_FAULTS = {
    "SQLITE_FULL": "The disk is full, so the vault could not be written: free some space.",
    "SQLITE_BUSY": "The vault is in use by another program: try again in a moment.",
    "SQLITE_READONLY": "The vault cannot be written: check the permissions of its folder.",
    "SQLITE_CANTOPEN": "The vault cannot be opened: check the permissions of its folder.",
    "SQLITE_IOERR": "The vault could not be read or written: check the disk and its free space.",
    "SQLITE_NOTADB": "The vault is damaged, or its key file belongs to another vault.",
    "SQLITE_CORRUPT": "The vault is damaged: put back a copy of its folder.",
}


class Vault:
    """Use it from the thread that opened it."""

    def __init__(self, database: Path | None, key: bytes) -> None:
        with _plain_errors():
            self._connection = sqlcipher.connect(database or ":memory:", timeout=10, isolation_level=None)
        try:
            self.run(f"""PRAGMA key = "x'{key.hex()}'" """)
            for setting in (
                "cipher_log_level = NONE",
                "temp_store = MEMORY",
                "secure_delete = ON",
                "foreign_keys = ON",
            ):
                self.run(f"PRAGMA {setting}")
            self._migrate()
        except BaseException:
            self.close()
            raise

    def run(self, sql: str, *values: object) -> list[Any]:
        with _plain_errors():
            return list(self._connection.execute(sql, values))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Inside another, it joins that one."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    def close(self) -> None:
        self._connection.close()

    def _migrate(self) -> None:
        [(version,)] = self.run("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise Refusal("The vault was made by a newer Stillroom: update to open it.")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            with _plain_errors():
                self._connection.executescript(
                    f"BEGIN IMMEDIATE; {script.read_text('utf-8')}; PRAGMA user_version = {number}; COMMIT;"
                )


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def exists(folder: Path) -> bool:
    return (folder / KEYS).exists() or (folder / DATABASE).exists()


def create(folder: Path, passphrase: str) -> tuple[Vault, str]:
    """The open vault, and its recovery key, which is stored nowhere."""
    wrapped, key, recovery_key = keys.new_keys(passphrase)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / ".creating.lock"):
        if exists(folder):
            raise Refusal("There is already a vault in that folder.")
        unfinished = folder / f".{DATABASE}.part"
        unfinished.unlink(missing_ok=True)
        unfinished.touch(0o600)
        Vault(unfinished, key).close()
        wrapped.save(folder / KEYS)
        unfinished.rename(folder / DATABASE)
    return Vault(folder / DATABASE, key), recovery_key


def unlock(folder: Path, passphrase: str) -> Vault:
    return Vault(folder / DATABASE, _keys_in(folder).open(passphrase))


def recover(folder: Path, recovery_key: str, new_passphrase: str) -> Vault:
    """The recovery key stays valid."""
    wrapped = _keys_in(folder)
    key = wrapped.recover(recovery_key)
    keys.wrap(key, new_passphrase, wrapped.by_recovery_key).save(folder / KEYS)
    return Vault(folder / DATABASE, key)


def in_memory() -> Vault:
    return Vault(None, secrets.token_bytes(32))


def _keys_in(folder: Path) -> keys.Keys:
    if not exists(folder):
        raise Refusal("There is no vault in that folder: create one first.")
    # SQLite would take a missing or emptied file for a new vault.
    for name in (KEYS, DATABASE):
        if not (folder / name).exists() or not (folder / name).stat().st_size:
            raise Refusal(f"The vault's {name} is missing or empty: put back a copy of it.")
    return keys.read_keys(folder / KEYS)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except sqlcipher.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_CONSTRAINT" and "constraint failed" not in str(error):
            raise Refusal(str(error)) from None  # a trigger's own wording
        if message := _FAULTS.get(name):
            raise Refusal(message) from None
        raise

"""The vault's random key, wrapped once by the passphrase and once by the recovery key."""

import base64
import re
import secrets
import textwrap
import unicodedata
from pathlib import Path
from typing import Annotated

import msgspec
from nacl.exceptions import CryptoError
from nacl.hashlib import blake2b
from nacl.pwhash import argon2id
from nacl.secret import SecretBox

from desktop_app.errors import Refusal
from desktop_app.files import write_whole

FORMAT = 1
SHORTEST_PASSPHRASE = 8
PASSES, MEMORY = argon2id.OPSLIMIT_MODERATE, argon2id.MEMLIMIT_MODERATE
_LOOKALIKES = str.maketrans("018", "OIB")


class Keys(msgspec.Struct, frozen=True):
    format: int
    salt: Annotated[bytes, msgspec.Meta(min_length=16, max_length=16)]
    # Bounded, so that a damaged file cannot ask for hours or all the memory.
    passes: Annotated[int, msgspec.Meta(ge=1, le=16)]
    memory: Annotated[int, msgspec.Meta(ge=8192, le=2**31)]
    by_passphrase: bytes
    by_recovery_key: bytes

    def open(self, passphrase: str) -> bytes:
        try:
            return _box(passphrase, self.salt, self.passes, self.memory).decrypt(self.by_passphrase)
        except CryptoError:
            raise Refusal("That is not this vault's passphrase.") from None

    def recover(self, recovery_key: str) -> bytes:
        try:
            return _recovery_box(recovery_key).decrypt(self.by_recovery_key)
        except CryptoError:
            raise Refusal("That is not this vault's recovery key.") from None

    def save(self, path: Path) -> None:
        write_whole(path, msgspec.json.encode(self))


def new_keys(passphrase: str) -> tuple[Keys, bytes, str]:
    """The wrapped keys, the vault's key and the recovery key."""
    key = secrets.token_bytes(32)
    recovery_key = "-".join(textwrap.wrap(base64.b32encode(secrets.token_bytes(20)).decode(), 4))
    return wrap(key, passphrase, bytes(_recovery_box(recovery_key).encrypt(key))), key, recovery_key


def wrap(key: bytes, passphrase: str, by_recovery_key: bytes) -> Keys:
    if len(passphrase.strip()) < SHORTEST_PASSPHRASE:
        raise Refusal(f"The passphrase needs at least {SHORTEST_PASSPHRASE} characters.")
    salt = secrets.token_bytes(argon2id.SALTBYTES)
    wrapped = bytes(_box(passphrase, salt, PASSES, MEMORY).encrypt(key))
    return Keys(FORMAT, salt, PASSES, MEMORY, wrapped, by_recovery_key)


def read_keys(path: Path) -> Keys:
    try:
        keys = msgspec.json.decode(path.read_bytes(), type=Keys)
    except ValueError:
        raise Refusal(f"The vault's {path.name} is damaged: put back a copy of it.") from None
    if keys.format > FORMAT:
        raise Refusal("The vault was made by a newer Stillroom: update to open it.")
    return keys


def _box(passphrase: str, salt: bytes, passes: int, memory: int) -> SecretBox:
    # Keyboards differ in how they compose an accented letter.
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="surrogatepass")
    return SecretBox(argon2id.kdf(SecretBox.KEY_SIZE, typed, salt, passes, memory))


def _recovery_box(recovery_key: str) -> SecretBox:
    typed = re.sub(r"[^A-Z2-7]", "", recovery_key.upper().translate(_LOOKALIKES))
    return SecretBox(blake2b(typed.encode(), SecretBox.KEY_SIZE).digest())

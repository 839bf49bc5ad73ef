from desktop_app.errors import Refusal

MAX_BYTES = 50_000_000
MAX_WORDS = 150_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("The file holds more than 50 MB, which is the limit.")


def check_length(text: str, markup_allowance: int = 1) -> None:
    most = MAX_WORDS * markup_allowance
    if len(text.split(maxsplit=most)) > most:
        raise Refusal("The text is longer than 150,000 words, which is the limit.")

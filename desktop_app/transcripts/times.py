import re

CLOCK = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[AaPp][Mm]\b)?"
_CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,3}):(\d\d(?:[.,]\d+)?)(?: ?[ap]m)?$", re.IGNORECASE)
_SECONDS = re.compile(r"\d{1,9}(?:[.,]\d+)?")


def seconds(value: object) -> float | None:
    """Reads 1:02:03, 02:03.5 or a number of seconds. Anything else is no time."""
    text = str(value).strip()
    if _SECONDS.fullmatch(text):
        return float(text.replace(",", "."))
    if clock := _CLOCK.search(text[-24:]):
        return int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3].replace(",", "."))
    return None

"""The text of a Word document."""

import io
import zipfile
from typing import Any

from desktop_app.errors import Refusal
from desktop_app.transcripts import limits

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MARKS = {f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}tab": " ", f"{_W}noBreakHyphen": "-"}


def word_text(data: bytes) -> str:
    import docx

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            limits.check_size(sum(member.file_size for member in archive.infolist()))
        body = docx.Document(io.BytesIO(data)).element.body
    except Refusal:
        raise
    except Exception:  # the zip, XML and package layers each fail in their own ways
        raise Refusal("The file is damaged, or is not a Word document.") from None
    return "\n".join(map(_block, body))


def _block(element: Any) -> str:
    if element.tag == f"{_W}p":
        # python-docx's own text leaves out tracked insertions, such as an added "not".
        runs = (
            run for run in element.iter(f"{_W}r") if run.getparent().tag not in (f"{_W}del", f"{_W}moveFrom")
        )
        return "".join(
            (n.text or "") if n.tag == f"{_W}t" else _MARKS.get(n.tag, "") for run in runs for n in run
        )
    if element.tag == f"{_W}tr":
        return "\t".join(" ".join(_block(cell).split()) for cell in element.iterfind(f"{_W}tc"))
    return "\n".join(filter(None, map(_block, element)))

"""Paints a document on pages, for a PDF or a printer."""

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, Qt
from PySide6.QtGui import QFont, QPagedPaintDevice, QPageLayout, QPainter, QPdfWriter, QTextLayout, QTextLine
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from desktop_app.notes.export import Document, Style, printable

# Size, and space above, in points.
_STYLES: dict[Style, tuple[int, int]] = {
    "title": (15, 0),
    "heading": (11, 14),
    "body": (10, 4),
    "attestation": (9, 12),
}
_MARGINS = QMarginsF(22, 18, 22, 18)

# A line is valid only while its layout lives.
Page = list[tuple[QTextLine, QTextLayout]]


def as_pdf(document: Document) -> bytes:
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(file)
    pdf.setCreator("Stillroom")
    _paint(document, pdf)
    return bytes(file.data().data())


def print_on_paper(parent: QWidget, document: Document) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    dialog = QPrintDialog(printer, parent)
    dialog.accepted.connect(lambda: _paint(document, printer))
    dialog.finished.connect(dialog.deleteLater)
    dialog.show()


def _paint(document: Document, paper: QPagedPaintDevice) -> None:
    paper.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
    painter = QPainter(paper)
    painter.setFont(QFont(painter.font().family(), 9))
    header, area = printable(document.page_header), QRect(0, 0, paper.width(), paper.height() // 3)
    beside_number = area.adjusted(0, 0, -paper.width() // 5, 0)
    header_height = painter.boundingRect(beside_number, Qt.TextFlag.TextWordWrap, header).height()
    pages = _typeset(document, paper, top=min(header_height, area.height()) + paper.logicalDpiY() / 4)
    for number, page in enumerate(pages, 1):
        if number > 1:
            paper.newPage()
        painter.drawText(beside_number, Qt.TextFlag.TextWordWrap, header)
        painter.drawText(area, Qt.AlignmentFlag.AlignRight, f"Page {number} of {len(pages)}")
        for line, _ in page:
            line.draw(painter, QPointF())
    painter.end()


def _typeset(document: Document, paper: QPagedPaintDevice, top: float) -> list[Page]:
    pages: list[Page] = [[]]
    down = top
    for style, words in document.paragraphs():
        size, space = _STYLES[style]
        font = QFont(
            QFont().family(), size, 700 if style in ("title", "heading") else 400, style == "attestation"
        )
        layout = QTextLayout(words.replace("\n", "\u2028"), font, paper)
        down += space * paper.logicalDpiY() / 72
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(paper.width())
            # A heading needs room for some of what it heads.
            if down + line.height() * (4 if style == "heading" else 1) > paper.height():
                pages.append([])
                down = top
            line.setPosition(QPointF(0, down))
            pages[-1].append((line, layout))
            down += line.height() * 1.15
        layout.endLayout()
    return pages

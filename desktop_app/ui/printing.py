"""Paints a document on pages, for a PDF or a printer."""

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from desktop_app.notes.export import Document, Style, printable

# Size in points, and space above.
_STYLES: dict[Style, tuple[float, int]] = {
    "title": (15, 0),
    "heading": (11, 14),
    "body": (10, 5),
    "attestation": (9, 14),
}
_MARGINS = QMarginsF(22, 18, 22, 18)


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


def _paint(document: Document, pages: QPagedPaintDevice) -> None:
    pages.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
    painter = QPainter(pages)
    painter.setFont(QFont(painter.font().family(), 9))
    point, width, header = pages.logicalDpiY() / 72, pages.width(), printable(document.page_header)
    header_area = QRect(0, 0, int(width * 0.8), pages.height() // 3)
    top = painter.boundingRect(header_area, Qt.TextFlag.TextWordWrap, header).height() + 16 * point
    height = pages.height() - min(top, header_area.height())
    text = _typeset(document, pages)
    text.setPageSize(QSizeF(width, height))
    for page in range(text.pageCount()):
        if page:
            pages.newPage()
        painter.drawText(header_area, Qt.TextFlag.TextWordWrap, header)
        painter.drawText(
            QRectF(0, 0, width, top), Qt.AlignmentFlag.AlignRight, f"Page {page + 1} of {text.pageCount()}"
        )
        painter.save()
        painter.translate(0, pages.height() - height - page * height)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.clip = QRectF(0, page * height, width, height)
        context.palette.setColor(QPalette.ColorRole.Text, Qt.GlobalColor.black)  # whatever the window's theme
        painter.setClipRect(context.clip)
        text.documentLayout().draw(painter, context)
        painter.restore()
    painter.end()


def _typeset(document: Document, pages: QPagedPaintDevice) -> QTextDocument:
    text = QTextDocument()
    text.documentLayout().setPaintDevice(pages)
    text.setDocumentMargin(0)
    cursor = QTextCursor(text)
    for style, words in document.paragraphs():
        letters, block = QTextCharFormat(), QTextBlockFormat()
        letters.setFontPointSize(_STYLES[style][0])
        letters.setFontWeight(700 if style in ("title", "heading") else 400)
        letters.setFontItalic(style == "attestation")
        block.setTopMargin(_STYLES[style][1])
        if style != "title":
            cursor.insertBlock(block)
        cursor.insertText(words, letters)
    return text

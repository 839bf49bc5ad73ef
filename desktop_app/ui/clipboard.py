from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

# Each system's way of asking clipboard history and syncing to pass this by.
_OPT_OUT = {
    "x-kde-passwordManagerHint": b"secret",
    "org.nspasteboard.ConcealedType": b"1",
    'application/x-qt-windows-mime;value="ExcludeClipboardContentFromMonitorProcessing"': b"1",
}


def private(text: str) -> QMimeData:
    data = QMimeData()
    data.setText(text)
    for name, value in _OPT_OUT.items():
        data.setData(name, value)
    return data


def copy(text: str) -> None:
    QGuiApplication.clipboard().setMimeData(private(text))

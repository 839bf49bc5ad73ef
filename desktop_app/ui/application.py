"""Starts the window, with nothing able to write client text to the terminal or a log."""

import signal
import sys
import threading
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from desktop_app.errors import explain
from desktop_app.ui.window import Window


def run(folder: Path | None, sample: bool) -> int:
    qInstallMessageHandler(_only_fatal)
    app = QApplication(["stillroom"])
    app.setApplicationName("Stillroom")
    window = Window(folder, sample)
    sys.excepthook = lambda _kind, error, _trace: window.messages.warn(explain(error))
    threading.excepthook = lambda raised: print(explain(raised.exc_value or Exception()), file=sys.stderr)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: QTimer.singleShot(0, window, window.close))
    # Python sees a signal only while it runs, which Qt's own loop does not let it do.
    pulse = QTimer(window, interval=300)
    pulse.timeout.connect(lambda: None)
    pulse.start()
    window.show()
    return app.exec()


def _only_fatal(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
    """Qt's warnings can quote text and file names."""
    if kind == QtMsgType.QtFatalMsg:
        print(message, file=sys.stderr)

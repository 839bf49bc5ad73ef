"""Work that the window must not wait for."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot
from shiboken6 import isValid

from desktop_app.errors import explain

Result = TypeVar("Result")


class Background(QObject):
    """One thread that works in the order asked. Answers arrive on the window's thread."""

    _answered = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        asker: QObject,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[str], object],
    ) -> None:
        """Neither is called if the asker has gone."""

        def attempt() -> None:
            try:
                result = work()
            except Exception as error:
                message = explain(error)
                self.post(asker, lambda: failed(message))
            else:
                self.post(asker, lambda: done(result))

        self._thread.submit(attempt)

    def post(self, asker: QObject, answer: Callable[[], object]) -> None:
        self._answered.emit(asker, answer)

    def wait_for(self, work: Callable[[], Result]) -> Result:
        """Blocks, so it is only for locking and closing."""
        return self._thread.submit(work).result()

    def stop(self) -> None:
        self._thread.shutdown()

    @Slot(object, object)
    def _deliver(self, asker: QObject, answer: Callable[[], object]) -> None:
        if isValid(asker):
            answer()

import pytest

from desktop_app.records import preferences
from desktop_app.ui.window import Window
from tests.fiction import WRITER, add_draft
from tests.ui.user import User


@pytest.fixture
def start(qtbot):
    """Starts the app, as often as it is called."""
    windows = []

    def started(*arguments):
        windows.append(Window(*arguments))
        windows[-1].resize(1366, 768)
        with qtbot.waitActive(windows[-1]):
            windows[-1].show()
        return User(qtbot, windows[-1])

    yield started
    for window in windows:
        if window.isVisible():
            window.close()
        window.deleteLater()


@pytest.fixture
def user(start, opened, tmp_path):
    """In an unlocked vault that holds one client with one draft."""
    preferences.change_settings(opened, writer=WRITER, clinician="A Clinician, PhD")
    add_draft(opened)
    user = start(tmp_path / "vault")
    user.unlock()
    return user

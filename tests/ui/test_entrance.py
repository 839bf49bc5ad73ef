import re

from pypdf import PdfReader
from PySide6.QtCore import Qt

from desktop_app.workflows import vaults
from tests.fiction import PASSPHRASE


def test_first_start_then_a_forgotten_passphrase(start, tmp_path):
    user = start()
    user.sees("It does not assess or treat")
    user.fill("Your name and credentials", "A Clinician, PhD")
    user.fill("Passphrase", PASSPHRASE)
    user.fill("Passphrase again", "something else")
    user.click("Create vault")
    user.sees("passphrases differ")
    user.fill("Passphrase again", PASSPHRASE)
    user.click("Create vault")
    user.sees("Your recovery key")
    key = re.search(r"(\w{4}-){7}\w{4}", user.text)[0]
    assert not user.named("Continue")
    user.click("Save as PDF")
    user.name_file(tmp_path / "key.pdf")
    user.sees("Saved key.pdf")
    assert key in PdfReader(tmp_path / "key.pdf").pages[0].extract_text()
    user.click("I have put it somewhere safe")
    user.click("Continue")
    user.menu("Lock")

    user.fill("Passphrase", "a wrong guess")
    user.click("Unlock")
    user.sees("not this vault's passphrase")
    user.click("Forgot your passphrase?")
    user.fill("Recovery key", key)
    user.fill("New passphrase", "a new passphrase")
    user.fill("Passphrase again", "a new passphrase")
    user.click("Set passphrase and unlock")
    user.find("Clients")
    user.window.close()
    start().unlock("a new passphrase")


def test_the_sample_practice_needs_no_vault_and_stores_nothing(start):
    user = start()
    user.click("Try the sample practice")
    user.sees("Everyone here is fictional")
    user.sees("GAD-7 today")
    assert len(user.find("Clients").rows) == 3
    user.click("Leave the sample")
    user.find("Create vault")
    assert not vaults.home().exists()


def test_a_second_window_cannot_open_the_same_vault(user, start, tmp_path):
    second = start(tmp_path / "vault")
    second.fill("Passphrase", PASSPHRASE)
    second.click("Unlock")
    second.sees("already open in another window")


def test_locking_takes_every_client_word_off_the_screen(user):
    user.open_note()
    user.menu("Settings")
    region = user.find("Region")
    region.activateWindow()
    user.until(region.isActiveWindow)
    user.press(Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    user.find("Unlock")
    assert "Ada" not in user.text
    assert user.window.windowTitle() == "Stillroom"

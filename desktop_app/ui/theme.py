"""Applies resources/theme.toml, light or dark."""

import tomllib
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from desktop_app.records.preferences import Appearance
from resources import RESOURCES

_THEME = tomllib.loads((RESOURCES / "theme.toml").read_text("utf-8"))
_ROLES = {
    "window": "Window AlternateBase",
    "surface": "Base Button ToolTipBase",
    "text": "WindowText Text ButtonText ToolTipText",
    "quiet": "PlaceholderText",
    "accent": "Highlight Link Accent",
    "on_accent": "HighlightedText",
}


def colour(name: str) -> QColor:
    dark = QApplication.palette().window().color().lightness() < 128
    return QColor(_THEME["dark" if dark else "light"][name])


def apply_theme(appearance: Appearance) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if appearance == "system":
        appearance = "dark" if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    colours = _THEME[appearance]
    style = Template(_THEME["style"]).substitute(colours)
    if style == app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
        font = app.font()
        font.setPointSizeF(max(font.pointSizeF(), 10))
        app.setFont(font)
    palette = QPalette(QColor(colours["surface"]), QColor(colours["window"]))
    for name, roles in _ROLES.items():
        for role in roles.split():
            palette.setColor(QPalette.ColorRole[role], QColor(colours[name]))
    app.setPalette(palette)
    app.setStyleSheet(style)

"""The Help menu's two generated pages: the keyboard shortcuts, and About."""

import html
import platform
import sys
from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import qVersion
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QTextBrowser, QWidget

from deckgui.core.about import VERSION, resource
from deckgui.ui.widgets.dialog import Dialog, Standard
from deckgui.ui.widgets.layouts import column

# macOS keeps Space for itself with either Command or Control alone.
_SELECT_ONE = "⇧⌘Space" if sys.platform == "darwin" else "Ctrl+Space"
_OTHER_KEYS = (
    ("Move between controls", "Tab, Shift+Tab"),
    ("Move among the cards; select several", f"Arrows; Shift+Arrows, {_SELECT_ONE}"),
    ("Carry cards; put them down; leave them", "Space, then arrows; Space; Esc"),
    ("Read a bar; read a range", "Arrows; Shift+Arrows, in the table of figures"),
    ("Deal a hand with that outcome", "Enter, in the table of figures"),
    ("Edit a cell of the deck", "F2, or just type"),
    ("Paint a range of hands", "Space, then Shift+Arrows"),
    ("Watching a shuffle: pause; step; skip a pass", "Space; Left, Right; with Shift"),
    ("Watching a shuffle: first or last step; speed", "Home, End; Up, Down"),
)


class Page(Dialog):
    """A dialog of rich text, which must be the app's own."""

    def __init__(self, title: str, content: str, parent: QWidget) -> None:
        super().__init__(title, parent)
        self.browser = QTextBrowser()
        self.browser.setAccessibleName(title)
        self.browser.document().setDocumentMargin(14)
        self.browser.document().setDefaultStyleSheet("td { padding: 3px 14px 3px 0; }")
        self.browser.setHtml(content)
        buttons = self.button_box(Standard.Close)
        self.setLayout(column(self.browser, buttons, grow=self.browser, margin=8))
        self.resize(560, min(640, parent.height() - 40))
        self.move(parent.mapToGlobal(parent.rect().topLeft()))


def _name_and_keys(action: QAction) -> tuple[str, str]:
    name, _, table_key = action.text().replace("&", "").partition("\t")
    shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    return name.rstrip("…"), shortcut or table_key


def show_shortcuts(parent: QWidget, actions: Iterable[QAction]) -> None:
    listed = map(_name_and_keys, actions)
    rows = "".join(
        f"<tr><td>{html.escape(what)}</td><td><b>{html.escape(keys)}</b></td></tr>"
        for what, keys in (*listed, *_OTHER_KEYS)
        if keys
    )
    Page("Keyboard shortcuts", f"<h2>Keyboard shortcuts</h2><table>{rows}</table>", parent).show()


def show_about(parent: QWidget) -> None:
    versions = f"Python {platform.python_version()}, Qt {qVersion()}, NumPy {np.__version__}"
    text = (
        resource("about.html")
        .read_text(encoding="utf-8")
        .format(version=VERSION, versions=versions)
    )
    Page("About deckgui", text, parent).show()

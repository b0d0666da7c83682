"""A question in a box, which waits for its answer."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMessageBox, QWidget

Button = QMessageBox.StandardButton


def ask(
    window: QWidget, title: str, text: str, buttons: Mapping[Button, str], *, escape: Button
) -> Button:
    """Ask in a box. The first button is the default, and one with no words has the system's."""
    box = QMessageBox(QMessageBox.Icon.Question, title, "", Button.NoButton, window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    for kind, words in buttons.items():
        added = box.addButton(kind)
        if words:
            added.setText(words)
            added.setIcon(QIcon())  # The icon went with the system's words.
    box.setDefaultButton(next(iter(buttons)))
    box.setEscapeButton(escape)
    box.exec()
    answer = box.standardButton(box.clickedButton())
    box.deleteLater()
    return answer if answer in buttons else escape

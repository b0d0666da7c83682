"""What the window's dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QWidget

Standard = QDialogButtonBox.StandardButton


class Dialog(QDialog):
    """A titled dialog that is deleted when it closes."""

    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def button_box(self, buttons: Standard) -> QDialogButtonBox:
        """Return standard buttons that accept or reject the dialog."""
        box = QDialogButtonBox(buttons)
        box.accepted.connect(self.accept)
        box.rejected.connect(self.reject)
        return box


def add_primary(box: QDialogButtonBox, text: str) -> QPushButton:
    """Add the default button, which accepts, and return it."""
    added = box.addButton(text, QDialogButtonBox.ButtonRole.AcceptRole)
    added.setProperty("role", "primary")
    added.setDefault(True)
    return added

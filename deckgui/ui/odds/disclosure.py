"""A heading that shows or hides what few people need."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget


class Disclosure(QToolButton):
    def __init__(self, title: str, tip: str, content: QWidget) -> None:
        super().__init__(autoRaise=True)
        self.setCheckable(True)
        self._title = title
        self._content = content
        self.setAccessibleName(title)
        self.setToolTip(tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.toggled.connect(self._show_content)
        self.setText(f"▸ {title}")
        content.hide()

    def _show_content(self, is_open: bool) -> None:
        self.setText(f"{'▾' if is_open else '▸'} {self._title}")
        self._content.setVisible(is_open)

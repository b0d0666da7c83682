"""Telling the user what happened, and how far a job is."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel, QProgressBar, QWidget

from deckgui.core.time_left import TimeLeft
from deckgui.ui.widgets.controls import button, label, set_role
from deckgui.ui.widgets.layouts import row
from deckgui.ui.worker import Runner

# Of the controls at the foot of a page.
_CLEAR = 104
_INSET = 12
_MS_A_CHARACTER = 80
_TOAST_MS = 4000
_PROGRESS_STEPS = 1000
# A shorter job would only make the bar flash.
_PROGRESS_AFTER_MS = 200


class Notice(QLabel):
    """A message beside the controls that it is about. It takes no room when there is none."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=5)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setMinimumWidth(60)
        self.hide()

    def say(self, text: str, role: str = "error") -> None:
        self.setText(text)
        self.setVisible(bool(text))
        if text:
            set_role(self, role)
            if QAccessible.isActive():
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))


class Toast(Notice):
    """Good news that floats over its parent for a moment, and moves nothing aside.

    While the widget that it goes `over` shows, it covers nothing below that.
    """

    def __init__(self, parent: QWidget, over: QWidget | None = None) -> None:
        super().__init__()
        self.setParent(parent)
        self.hide()
        self._area = parent
        self._over = over
        self.setMargin(9)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)

    def pop_up(self, text: str) -> None:
        self.say(text, "toast")
        width = min(self.fontMetrics().horizontalAdvance(text) + 40, self._area.width() - 24)
        self.resize(width, self.heightForWidth(width))
        floor = self._area.height() - _CLEAR
        if self._over and self._over.isVisible():
            floor = self._over.mapTo(self._area, self._over.rect().bottomLeft()).y() - _INSET
        self.move((self._area.width() - width) // 2, floor - self.height())
        self.raise_()
        self._timer.start(max(_TOAST_MS, _MS_A_CHARACTER * len(text)))


class RunBar(QWidget):
    """A runner's progress and Cancel, shown once a job has lasted long enough to need them."""

    def __init__(self, runner: Runner, cancel: Callable[[], None]) -> None:
        super().__init__()
        self.progress = QProgressBar(maximum=_PROGRESS_STEPS, textVisible=False)
        self.progress.setFixedHeight(6)
        self.progress.setAccessibleName("Progress")
        self.cancel = button("Cancel", cancel, "Stop this run (Esc)")
        self.time_left = label(role="muted")
        self._estimate: TimeLeft | None = None
        self.setLayout(row(self.progress, self.time_left, self.cancel, grow=self.progress))
        self.hide()
        self._delay = QTimer(self, singleShot=True, interval=_PROGRESS_AFTER_MS)
        self._delay.timeout.connect(self.show)
        runner.progressed.connect(self._follow)

    def _follow(self, fraction: float | None) -> None:
        if fraction is None:
            self._estimate = None
            self._delay.stop()
            self.hide()
            return
        self._estimate = self._estimate or TimeLeft()
        self.time_left.setText(self._estimate.words(fraction))
        self.progress.setValue(round(_PROGRESS_STEPS * fraction))
        if self.isHidden() and not self._delay.isActive():
            self._delay.start()

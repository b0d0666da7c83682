"""Scroll areas round panels whose height depends on their width."""

from itertools import product

from PySide6.QtWidgets import QApplication, QWidget

from deckgui.ui.widgets.layouts import Fitted, boxed, column, row

WRAPS_BELOW = 300
RUNAWAY = 200


class Wrapping(QWidget):
    """One line or two. It holds still once it has run away, so that the test can fail."""

    resizes = 0

    def resizeEvent(self, event):
        self.resizes += 1
        if self.resizes < RUNAWAY:
            self.setFixedHeight(20 if self.width() >= WRAPS_BELOW else 46)


def test_a_line_that_wraps_only_beside_the_scroll_bar_settles(qtbot):
    line = Wrapping()
    area = Fitted(boxed(column(row(line))))
    window = boxed(column(area, None))
    qtbot.addWidget(window)
    area.setMaximumHeight(30)
    window.show()
    # At 305, the line fits only while the scroll bar is hidden.
    for widths in product((280, 305, 340), repeat=3):
        line.resizes = 0
        for width in widths:
            window.resize(width, 200)
            QApplication.processEvents()
        for _ in range(10):
            QApplication.processEvents()
        settled = line.resizes
        QApplication.processEvents()
        assert line.resizes == settled < 20
        assert area.widget().height() >= line.height()

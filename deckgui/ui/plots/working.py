"""The working of an answer: its formula, large, and each piece beside what it counts."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from deckgui.core.jobs import at_once
from deckgui.odds.report.working.formula import Working, typeset
from deckgui.ui.plots.controller import Explainer, Rows
from deckgui.ui.plots.labels import Paragraph
from deckgui.ui.widgets.controls import scale_type
from deckgui.ui.widgets.layouts import column
from deckgui.ui.worker import Runner

# Times the window's type: a short formula, a long one, and the words.
_SCALES = (1.6, 1.2, 1)
_PROJECTED_SCALES = (2.4, 1.7, 1.4)
_LONGEST_SHORT_FORMULA = 60
_WIDEST_PIECES = 0.45
_GAP = 12


class WorkingView(QWidget):
    """Shows the working, which a worker derives only while it is wanted, delaying no answer."""

    # Carries the Working that is now open, or None. Its diagrams are for another view to show.
    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.working = Working()
        self.about = Paragraph("muted")
        self.formula = Paragraph("strong")
        self.equals = Paragraph()
        self.idea = Paragraph()
        self._lines: list[tuple[Paragraph, Paragraph]] = []
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(_GAP)
        self._grid.setVerticalSpacing(2)
        self._grid.setColumnStretch(1, 1)
        self._asked: tuple[Explainer | None, Rows | None] = (None, None)
        self._is_projected = False
        self._runner = Runner(self)
        lines = column(self.about, self.formula, self.equals, self.idea, self._grid)
        lines.setSpacing(4)
        lines.setContentsMargins(0, 4, 0, 6)
        self.setLayout(lines)
        self.setAccessibleName("The working")
        self.copy = QAction("Copy the Working", self)
        self.copy.triggered.connect(lambda: QApplication.clipboard().setText(self.working.text))
        self.addAction(self.copy)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.hide()

    def explain(self, explainer: Explainer | None, rows: Rows | None) -> None:
        """Show the working of these rows or, with no explainer, hide."""
        if (explainer, rows) == self._asked:
            return
        if explainer != self._asked[0]:
            self.hide()  # It must never stand under another question.
            self.changed.emit(None)
        self._asked = explainer, rows
        self._runner.cancel()
        if explainer:
            self._runner.start(at_once(lambda: explainer.working(rows)), self._display)

    def project(self, is_projected: bool) -> None:
        self._is_projected = is_projected
        self.restyle()

    def _display(self, working: Working) -> None:
        self.working = working
        for paragraph in (each for line in self._lines for each in line):
            self._grid.removeWidget(paragraph)
            paragraph.hide()
            paragraph.deleteLater()
        self._lines = []
        texts = [
            (self.about, working.about),
            (self.formula, typeset(working.formula or "")),
            (self.equals, working.equals),
            (self.idea, working.idea),
        ]
        top = Qt.AlignmentFlag.AlignTop
        for at, line in enumerate(working.lines):
            piece = Paragraph("reading")
            meaning = Paragraph("" if line.piece else "muted")
            self._lines.append((piece, meaning))
            self._grid.addWidget(piece, at, 0, top)
            self._grid.addWidget(meaning, at, int(bool(line.piece)), 1, 2 - bool(line.piece), top)
            texts += [(piece, typeset(line.piece)), (meaning, line.meaning)]
        for paragraph, text in texts:
            paragraph.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
            paragraph.say(text, keep_room=False)
        self.restyle()
        self.setVisible(any(text for _, text in texts))
        self.changed.emit(working)

    def restyle(self) -> None:
        short, long, words = _PROJECTED_SCALES if self._is_projected else _SCALES
        is_short = len(self.formula.text()) <= _LONGEST_SHORT_FORMULA
        for paragraph in self.findChildren(Paragraph):
            scale = long if paragraph is self.equals else words
            if paragraph is self.formula and self.working.formula:
                scale = short if is_short else long
            scale_type(paragraph, scale)
        self._fit_pieces()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_pieces()

    def _fit_pieces(self) -> None:
        widths = []
        for piece, _ in self._lines:
            piece.ensurePolished()
            widths.append(QFontMetrics(piece.font()).horizontalAdvance(piece.text()) + 4)
        widest = min(max(widths, default=0), int(_WIDEST_PIECES * self.width()))
        self._grid.setColumnMinimumWidth(0, widest)

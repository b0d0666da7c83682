"""The plot, and the one page that is open with it. No page can take the plot's room."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QPushButton, QSizePolicy, QWidget

from deckgui.ui.widgets.layouts import column, row

# In pixels and in lines of type, whichever is more: zoomed type must not crowd out the rest.
_LEAST_PLOT = (196, 9)
_WIDE = (630, 30)
# A tree cannot be narrowed as a plot can, so a page goes beside it only in a wider panel.
_WIDE_FOR_A_DIAGRAM = (1120, 80)


class Disclosures(list[QPushButton]):
    """The buttons that open pages. Opening one closes the others."""

    def add(self, name: str, tip: str) -> QPushButton:
        made = QPushButton(f"▸ {name}", autoDefault=False)
        made.setCheckable(True)
        made.setAccessibleName(name)
        made.setToolTip(tip)
        made.toggled.connect(lambda: self._follow(made))
        self.append(made)
        return made

    def rename(self, button: QPushButton, name: str) -> None:
        button.setAccessibleName(name)
        self._follow(button)

    def _follow(self, toggled: QPushButton) -> None:
        toggled.setText(f"{'▾' if toggled.isChecked() else '▸'} {toggled.accessibleName()}")
        for other in self:
            if toggled.isChecked() and other is not toggled:
                other.setChecked(False)


class PlotAndPages(QWidget):
    """A plot over its bar of buttons, with the pages beside it if there is width, or else below.

    Pages must scroll, and be hidden while they are closed.
    """

    def __init__(self, plot: QWidget, bar: QLayout, *pages: QWidget) -> None:
        super().__init__()
        self._plot = plot
        self._pages = pages
        self._across = row(plot, grow=plot)
        self._down = column(self._across, bar)
        self.setLayout(self._down)
        self._are_optional = True
        self._is_diagram = False
        self._placing: tuple[bool, bool, bool] | None = None
        self._place()

    def fit(self, *, needs_plot: bool, are_optional: bool, is_diagram: bool) -> None:
        """Keep the plot's room if it is needed. Pages that cannot be closed stay low and under."""
        self._plot.setMinimumHeight(self._pixels(*_LEAST_PLOT) if needs_plot else 1)
        self._are_optional = are_optional
        self._is_diagram = is_diagram
        self._place()

    def hasHeightForWidth(self) -> bool:
        return False  # Or a layout would never make it lower than it would like to be.

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _pixels(self, pixels: int, lines: int) -> int:
        return max(pixels, lines * self.fontMetrics().height())

    def _place(self) -> None:
        is_wide = self.width() >= self._pixels(*_WIDE_FOR_A_DIAGRAM if self._is_diagram else _WIDE)
        is_beside = is_wide and self._are_optional
        if self._placing == (is_beside, self._are_optional, self._is_diagram):
            return
        self._placing = (is_beside, self._are_optional, self._is_diagram)
        self._down.setStretch(0, 1 if self._are_optional and not self._is_diagram else 2)
        for page in self._pages:
            # Its content's width must not decide where it lies, or that could go to and fro.
            vertical = page.sizePolicy().verticalPolicy()
            page.setSizePolicy(QSizePolicy.Policy.Ignored, vertical)
            for layout in (self._across, self._down):
                layout.removeWidget(page)
            (self._across if is_beside else self._down).addWidget(page, 1)
            if vertical == QSizePolicy.Policy.Maximum:  # Or it would keep the plot as low as it.
                self._across.setAlignment(page, Qt.AlignmentFlag.AlignTop)

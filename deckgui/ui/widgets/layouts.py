"""Rows, columns, and a row that wraps."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from deckgui.ui.widgets.controls import label

W = TypeVar("W", bound=QWidget)

_GAP = 6
_FEWEST_LINES = 4
_FLOW_GAP = 8
_EXPLICIT = Qt.WidgetAttribute.WA_WState_ExplicitShowHide


def _fill(layout: QBoxLayout, parts: Iterable[QWidget | QLayout | None], grow: object) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(_GAP)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))


def row(*parts: QWidget | QLayout | None, grow: object = None) -> QHBoxLayout:
    """Return a horizontal layout of these parts, in which None is a stretch."""
    layout = QHBoxLayout()
    _fill(layout, parts, grow)
    return layout


def column(*parts: QWidget | QLayout | None, grow: object = None, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, grow)
    layout.setContentsMargins(margin, margin, margin, margin)
    return layout


def boxed(layout: QLayout) -> QWidget:
    box = QWidget()
    box.setLayout(layout)
    return box


def captioned(caption: str, field: QWidget, above: bool = False) -> QWidget:
    text = label(caption, "muted" if above else "")
    layout = column(text, field) if above else row(text, field, grow=field)
    layout.setSpacing(1 if above else 4)
    box = boxed(layout)
    text.setBuddy(field)
    return box


class LatePage(QWidget, Generic[W]):
    """A tab whose content is made when first shown or asked for, so that the window starts soon."""

    def __init__(self, make: Callable[[], W], *, scrolls: bool = False) -> None:
        super().__init__()
        self._make = make
        self._scrolls = scrolls
        self._column = column()
        self.setLayout(self._column)

    @cached_property
    def content(self) -> W:
        content = self._make()
        page = Scrolling(content) if self._scrolls else content
        self._column.addWidget(page)
        page.show()
        return content

    def showEvent(self, event: QShowEvent) -> None:
        self.content.update()


class ScrollArea(QScrollArea):
    """A frameless scroll area, whose panel is as wide as its room."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self._is_following = False
        self.setFrameShape(QFrame.Shape.NoFrame)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Follow a resize of the panel, but not one that doing so causes.

        Qt would go by the panel's height at its last width. Where a line wraps only beside the
        scroll bar, it would then try each width in turn until the stack ran out.
        """
        if self._is_following:
            return False
        self._is_following = True
        try:
            return super().eventFilter(watched, event)
        finally:
            self._is_following = False


class Scrolling(ScrollArea):
    """Lets a zoomed panel be taller than its room, while it still gets the width that it needs."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__()
        self._panel = panel
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(panel)

    def minimumSizeHint(self) -> QSize:
        bar = self.verticalScrollBar().sizeHint().width()
        return QSize(
            self._panel.minimumSizeHint().width() + bar, super().minimumSizeHint().height()
        )


class Fitted(Scrolling):
    """Is as tall as its panel where there is room, and otherwise scrolls in a few lines.

    It is shown and hidden with its panel.
    """

    def __init__(self, panel: QWidget) -> None:
        is_hidden = panel.isHidden() and panel.testAttribute(_EXPLICIT)
        super().__init__(panel)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        if is_hidden:
            panel.hide()

    def sizeHint(self) -> QSize:
        panel = self._panel
        height = max(panel.heightForWidth(panel.width()), panel.sizeHint().height())
        return QSize(self.minimumSizeHint().width(), max(height, panel.minimumHeight()))

    def minimumSizeHint(self) -> QSize:
        least = self._panel.minimumSizeHint().expandedTo(self._panel.minimumSize())
        height = min(least.height(), _FEWEST_LINES * self.fontMetrics().height())
        return QSize(super().minimumSizeHint().width(), height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Follow the panel, which Qt has this watch."""
        if watched is self.widget():
            if event.type() == QEvent.Type.HideToParent:
                self.hide()
            elif event.type() == QEvent.Type.ShowToParent and not self.isWindow():
                self.show()  # With no parent yet, it would take the focus as a window of its own.
            elif event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
                self.updateGeometry()
        return super().eventFilter(watched, event)


class Squeezed(QWidget):
    """A panel in a `Scrolling` whose parts shrink as far as they can before it scrolls."""

    def __init__(self, layout: QBoxLayout) -> None:
        super().__init__()
        self._layout = layout
        self.setLayout(layout)

    def heightForWidth(self, width: int) -> int:
        return self._layout.minimumHeightForWidth(width)


class Flow(QWidget):
    """A row of controls that wraps when the window is narrow or zoomed.

    The part that `shrinks` gives up width, down to its minimum, if that keeps them on one row.
    """

    def __init__(self, *parts: QWidget, shrinks: QWidget | None = None) -> None:
        super().__init__()
        self._parts = parts
        self._shrinks = shrinks
        # From the top of one row to the top of the next.
        self.pitch = 1
        for part in parts:
            part.setParent(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(part.sizeHint().width() for part in self._parts), self.minimumHeight())

    def event(self, event: QEvent) -> bool:
        # Qt asks for no layout while it is hidden, and would cut a part whose text grew meanwhile.
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        sizes = [part.sizeHint().expandedTo(part.minimumSize()) for part in self._parts]
        sizes = [
            size.boundedTo(p.maximumSize()) for size, p in zip(sizes, self._parts, strict=True)
        ]
        if self._shrinks:
            excess = sum(size.width() + _FLOW_GAP for size in sizes) - _FLOW_GAP - self.width()
            size = sizes[self._parts.index(self._shrinks)]
            if 0 < excess <= size.width() - self._shrinks.minimumSizeHint().width():
                size.setWidth(size.width() - excess)
        height = max(size.height() for size in sizes)
        self.pitch = height + _GAP
        x = 0
        y = 0
        for part, size in zip(self._parts, sizes, strict=True):
            if part.isVisibleTo(self) or not part.testAttribute(_EXPLICIT):
                if x and x + size.width() > self.width():
                    x = 0
                    y += self.pitch
                part.setGeometry(x, y + (height - size.height()) // 2, size.width(), size.height())
                x += size.width() + _FLOW_GAP
        self.setFixedHeight(y + height)

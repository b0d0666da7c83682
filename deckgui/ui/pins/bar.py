"""The Pin and Vary buttons, and a button for each pinned answer."""

from functools import cached_property

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from deckgui.odds.pins.labels import shorter_forms
from deckgui.odds.pins.pin import MAX_PINS, Pin
from deckgui.odds.pins.pinned_answer import PinnedAnswer
from deckgui.odds.pins.sweep_choices import SweepChoices
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.pins.dialogs import NoteDialog, VaryDialog
from deckgui.ui.plots.colours import palette_colour
from deckgui.ui.theme import Colours, colours_for
from deckgui.ui.widgets.controls import action_button, button, tooltip
from deckgui.ui.widgets.layouts import Flow, ScrollArea, column, row
from deckgui.ui.workspace import Workspace

_PIN_COMMANDS = (Action.BRING_BACK_PIN, Action.DESCRIBE_PIN, Action.REMOVE_PIN, Action.REMOVE_PINS)
_KEYS = {
    Qt.Key.Key_Return: Action.BRING_BACK_PIN,
    Qt.Key.Key_Enter: Action.BRING_BACK_PIN,
    Qt.Key.Key_F2: Action.DESCRIBE_PIN,
    Qt.Key.Key_Delete: Action.REMOVE_PIN,
    Qt.Key.Key_Backspace: Action.REMOVE_PIN,  # A Mac's Delete key.
}
_HELP = "Click to see it in the plot. Enter brings it back, F2 renames it, and Delete removes it."
_ROWS_IN_SIGHT = 3
_LABEL_CHARACTERS = 72
_DOT = 32


def _dot(colour: str) -> QIcon:
    picture = QPixmap(_DOT, _DOT)
    picture.fill(Qt.GlobalColor.transparent)
    painter = QPainter(picture)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawEllipse(picture.rect())
    painter.end()
    return QIcon(picture)


def _button_style(c: Colours, line: int) -> str:
    radius = line // 2 + 2
    return f"""
    QToolButton {{ background: {c.paper}; border: 1px solid {c.line}; border-radius: {radius}px;
                   padding: 1px {line}px 1px 6px; }}
    QToolButton:hover {{ border-color: {c.muted}; }}
    QToolButton:checked {{ background: {c.note_paper}; border-color: {c.accent}; }}
    QToolButton:focus {{ border: 2px solid {c.text}; padding: 0 {line - 1}px 0 5px; }}
    QToolButton::menu-button {{ border: 0; background: transparent; width: {line + 2}px; }}
    """


class PinButton(QToolButton):
    # Carries the name of a command for its pin.
    commanded = Signal(object)
    entry: PinnedAnswer

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda _: self.showMenu())
        self.setMenu(QMenu(self))
        self.menu().addActions([actions[name] for name in _PIN_COMMANDS])

    def display(
        self, entry: PinnedAnswer, colours: Colours, width: int, *, is_hidden: bool
    ) -> None:
        self.entry = entry
        figure = "?" if is_hidden else entry.figure
        metrics = self.fontMetrics()
        line = metrics.height()
        room = width - 4 * line - metrics.horizontalAdvance(figure)
        room = max(3 * line, min(room, _LABEL_CHARACTERS * metrics.averageCharWidth()))
        forms = [entry.label, *shorter_forms(entry.label)]
        label = next((form for form in forms if metrics.horizontalAdvance(form) < room), forms[-1])
        label = metrics.elidedText(label, Qt.TextElideMode.ElideMiddle, room)
        self.setText(f"{label}: {figure}".replace("&", "&&"))
        self.setMaximumWidth(max(width, 4 * line))
        self.setIcon(_dot(palette_colour(entry.colour, colours)))
        self.setIconSize(QSize(line, line) * 0.6)
        self.setAccessibleName(f"Pin {entry.label}: {figure}")
        self.setToolTip(tooltip(f"{entry.description}\n\n{_HELP}"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := _KEYS.get(Qt.Key(event.key())):
            self.commanded.emit(command)
        elif event.key() == Qt.Key.Key_Down:
            self.showMenu()
        else:
            super().keyPressEvent(event)


class _PinList(ScrollArea):
    """The pins' buttons, which wrap, and scroll once they pass a few rows."""

    def __init__(self, pin_buttons: list[PinButton]) -> None:
        super().__init__()
        self._in_sight = pin_buttons[0]
        self._fitting = QTimer(self, singleShot=True)
        self._fitting.timeout.connect(self._fit)
        self._flow = Flow(*pin_buttons)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(self._flow)
        self.verticalScrollBar().actionTriggered.connect(self._snap)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Fit the height later, since the watched widget has yet to lay its buttons out."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fitting.start()
        return super().eventFilter(watched, event)

    def keep_in_sight(self, pin_button: PinButton) -> None:
        self._in_sight = pin_button
        self._fitting.start()

    def _fit(self) -> None:
        """Fit the height to whole rows, and scroll to the chosen button."""
        pitch = self._flow.pitch
        unseen = max(0, self._flow.height() // pitch + 1 - _ROWS_IN_SIGHT)
        self.setFixedHeight(self._flow.height() - unseen * pitch)
        bar = self.verticalScrollBar()
        bar.setSingleStep(pitch)
        row = self._in_sight.y() // pitch
        bar.setValue(pitch * min(row, max(bar.value() // pitch, row + 1 - _ROWS_IN_SIGHT)))

    def _snap(self) -> None:
        bar = self.verticalScrollBar()
        bar.setSliderPosition(self._flow.pitch * round(bar.sliderPosition() / self._flow.pitch))


class PinBar(QWidget):
    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self._actions = actions
        self._board = board = workspace.pins
        self.pin_buttons: list[PinButton] = []
        self.pin = action_button(actions[Action.PIN])
        self.vary = action_button(actions[Action.VARY])
        self.compare = action_button(actions[Action.COMPARE])
        self.compare.setCheckable(True)
        self.spread = button(
            "Each step", board.toggle_spread, "Show each step's distribution in place of its mean"
        )
        self.spread.setCheckable(True)
        self.handout = action_button(actions[Action.EXPORT_HANDOUT])
        self.buttons = row(self.pin, self.vary, self.compare, self.spread, self.handout, None)
        self._rows = column(self.buttons)
        self.setLayout(self._rows)
        board.changed.connect(self._display)
        board.showing_changed.connect(self._display)
        workspace.document.watch(self._display, "answer_hidden")
        board.choices_found.connect(self._open_vary)
        workspace.preferences.look_changed.connect(self._display)
        self._display()

    @cached_property
    def _list(self) -> _PinList:
        self.pin_buttons = [self._pin_button() for _ in range(MAX_PINS)]
        pin_list = _PinList(self.pin_buttons)
        self._rows.insertWidget(0, pin_list)
        order = (self.handout, *self.pin_buttons)
        for pin_button, before in zip(self.pin_buttons, order, strict=False):
            QWidget.setTabOrder(before, pin_button)
        return pin_list

    def _pin_button(self) -> PinButton:
        pin_button = PinButton(self._actions)

        def command(name: Action) -> None:
            self._board.choose(pin_button.entry.pin)
            self._actions[name].trigger()

        pin_button.clicked.connect(lambda: self._click(pin_button.entry.pin))
        pin_button.commanded.connect(command)
        pin_button.menu().aboutToShow.connect(lambda: self._board.choose(pin_button.entry.pin))
        return pin_button

    def _click(self, pin: Pin) -> None:
        """Show a pin in the plot or, at a second click, go back to the present answer."""
        board = self._board
        is_on_show = board.showing and board.chosen.asks_as(pin)
        board.choose(pin)
        board.show(not is_on_show)

    def _display(self) -> None:
        board = self._board
        entries = board.entries if board.pins else ()
        chosen = next((entry for entry in entries if entry.pin.asks_as(board.chosen)), None)
        on_show = chosen if board.showing else None
        self.compare.setVisible(bool(entries))
        self.handout.setVisible(bool(entries))
        self.compare.setChecked(board.showing)
        self.spread.setVisible(on_show is not None and on_show.can_spread)
        self.spread.setChecked(board.spread)
        if not (entries or self.pin_buttons):
            return
        pin_list = self._list
        colours = colours_for(self._workspace.preferences.values)
        if (style := _button_style(colours, self.fontMetrics().height())) != pin_list.styleSheet():
            pin_list.setStyleSheet(style)
        width = self.width() - pin_list.verticalScrollBar().sizeHint().width()
        for pin_button, entry in zip(self.pin_buttons, entries, strict=False):
            pin_button.display(entry, colours, width, is_hidden=self._workspace.odds.is_hidden)
            pin_button.setChecked(entry is on_show)
        for at, pin_button in enumerate(self.pin_buttons):
            pin_button.setVisible(at < len(entries))
        pin_list.setVisible(bool(entries))
        if chosen:
            pin_list.keep_in_sight(self.pin_buttons[entries.index(chosen)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._display()

    def describe(self, pin: Pin) -> None:
        label = next((entry.label for entry in self._board.entries if entry.pin == pin), "")
        NoteDialog(pin, label, self._board, self).open()

    def _open_vary(self, choices: SweepChoices, pin: Pin) -> None:
        VaryDialog(choices, pin, self._board, self).open()

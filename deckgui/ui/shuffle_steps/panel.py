"""A shuffle being watched: its cards, its code and values, what just happened, and the controls."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from deckgui.core.notation import write_card
from deckgui.ui.shuffle_steps.code_lines import CodeLines
from deckgui.ui.shuffle_steps.controller import Replay
from deckgui.ui.shuffle_steps.playback_bar import PlaybackBar
from deckgui.ui.shuffle_steps.stage import Stage
from deckgui.ui.widgets.controls import label
from deckgui.ui.widgets.layouts import boxed, column, row
from deckgui.ui.workspace import Workspace

_LONGEST_FLIGHT_MS = 450
_SHORTEST_FLIGHT_MS = 60
# Of a step's time. For the rest the cards lie still.
_FLYING_SHARE = 0.9
_VALUE_COLUMNS = 26
_LONGEST_SAYING = 100
# Its type grows with the panel, to be read from the back of a room.
_SAYING_SHARE = 1 / 30
_LEAST_SAYING_PIXELS = 15
# A panel that is this much wider than high has its code at the side.
_WIDE = 1.45
_SIDE_SHARE = 0.36
_UNDER_SHARE = 0.24
_Key = Qt.Key


class WatchPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._watcher = workspace.watcher
        self._document = workspace.document
        self._preferences = workspace.preferences
        self._shown_step: int | None = None
        self.stage = Stage(self._preferences.values)
        self.code = CodeLines("The shuffle's code")
        self.values = CodeLines("Its values")
        self.values.columns = _VALUE_COLUMNS
        self.says = label(role="strong", wrap=True)
        self.says.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.playback_bar = PlaybackBar(self._watcher)
        self._texts = row(self.code, self.values)
        self._texts.setStretchFactor(self.code, 3)
        self._texts.setStretchFactor(self.values, 2)
        self._texts_box = boxed(self._texts)
        self._top = column(self.stage, self._texts_box, grow=self.stage)
        bottom = column(self.says, self.playback_bar)
        bottom.setContentsMargins(10, 0, 8, 6)
        self.setLayout(column(self._top, bottom, grow=self._top))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.stage)

        self._watcher.moved.connect(self._follow)
        self._document.watch(self._redraw, "notation")
        self._preferences.changed.connect(self._restyle)
        self._preferences.look_changed.connect(self._restyle)

    def load(self, replay: Replay) -> None:
        self.stage.load(replay)
        self.code.columns = max(map(len, replay.trace.listing.lines), default=0)
        self._texts_box.setVisible(self.code.columns > 0)
        self._redraw()

    def _redraw(self) -> None:
        self._shown_step = None
        self._follow()

    def _restyle(self) -> None:
        self.stage.restyle(self._preferences.values)

    def _follow(self) -> None:
        replay = self._watcher.replay
        if replay is None:
            return
        self.playback_bar.refresh()
        step = self._watcher.step
        if step == self._shown_step:
            return
        notation = self._document.settings.notation
        trace = replay.trace
        frame = trace.frame(step, lambda card: write_card(replay.cards[card], notation).strip())
        self.stage.show_frame(frame, flight_ms=self._flight_ms(step))
        self.code.show_lines(trace.listing.lines, frame.lines)
        width = max(map(len, frame.values), default=0)
        self.values.show_lines([f"{name:{width}}  {text}" for name, text in frame.values.items()])
        self.says.setText(frame.says)
        self.stage.setAccessibleDescription(frame.says)
        self._shown_step = step

    def _flight_ms(self, step: int) -> int:
        is_next = self._shown_step is not None and abs(step - self._shown_step) == 1
        if not is_next or self._preferences.values.reduced_motion:
            return 0
        time = 1000 * _FLYING_SHARE / self._watcher.speed
        if not self._watcher.is_playing:
            return _LONGEST_FLIGHT_MS
        return round(min(time, 2 * _LONGEST_FLIGHT_MS)) if time >= _SHORTEST_FLIGHT_MS else 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        pixels = max(_LEAST_SAYING_PIXELS, round(self.height() * _SAYING_SHARE))
        self.says.setStyleSheet(f"font-size: {pixels}px")
        self.says.ensurePolished()
        text = self.says.fontMetrics()
        lines = math.ceil(_LONGEST_SAYING * text.averageCharWidth() / max(1, self.width()))
        self.says.setFixedHeight(min(3, lines) * text.lineSpacing() + 2)

        across = QBoxLayout.Direction.LeftToRight
        down = QBoxLayout.Direction.TopToBottom
        is_beside = self.width() > _WIDE * self.height()
        self._top.setDirection(across if is_beside else down)
        self._texts.setDirection(down if is_beside else across)
        self._texts.setContentsMargins(0 if is_beside else 8, 0, 8, 0)
        share = round(100 * (_SIDE_SHARE if is_beside else _UNDER_SHARE))
        self._top.setStretchFactor(self._texts_box, share)
        self._top.setStretchFactor(self.stage, 100 - share)

    def _key_work(self, event: QKeyEvent) -> Callable[[], object] | None:
        """Return what a key does. Page Up and Page Down are what a presenter's remote sends."""
        watcher = self._watcher
        controls = self.playback_bar
        keys: dict[int, Callable[[], object]] = {}
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if modifiers == Qt.KeyboardModifier.ShiftModifier:
            keys = {
                _Key.Key_Left: lambda: watcher.skip_pass(forward=False),
                _Key.Key_Right: controls.next_pass.click,
            }
        elif not modifiers:
            keys = {
                _Key.Key_Space: controls.play.click,
                _Key.Key_Left: controls.back.click,
                _Key.Key_PageUp: controls.back.click,
                _Key.Key_Right: controls.forward.click,
                _Key.Key_PageDown: controls.forward.click,
                _Key.Key_Home: lambda: watcher.go_to(0),
                _Key.Key_End: lambda: watcher.go_to(watcher.last_step),
                _Key.Key_Up: lambda: controls.speed.setValue(controls.speed.value() + 1),
                _Key.Key_Down: lambda: controls.speed.setValue(controls.speed.value() - 1),
                _Key.Key_A: controls.again.click,
                _Key.Key_Escape: controls.done.click,
            }
        return keys.get(event.key())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and (work := self._key_work(event)):
            if event.type() == QEvent.Type.KeyPress:
                work()
            event.accept()  # Of a shortcut's override too: Esc is the window's otherwise.
            return True
        return super().event(event)

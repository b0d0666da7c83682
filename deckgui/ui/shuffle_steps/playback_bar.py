"""Play, pause, step, scrub and speed."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget

from deckgui.core.words import shortened
from deckgui.ui.shuffle_steps.controller import SPEEDS, Watcher
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.layouts import Flow, boxed, column, row

_LONGEST_SEED = 20


class _Slider(QSlider):
    def __init__(self, name: str, tip: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setToolTip(tip)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Bring the handle to the pointer, as in a video, where Qt would move it by a page."""
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        along = round(event.position().x()) - handle // 2
        self.setValue(
            QStyle.sliderValueFromPosition(0, self.maximum(), along, self.width() - handle)
        )
        super().mousePressEvent(event)


class PlaybackBar(QWidget):
    def __init__(self, watcher: Watcher) -> None:
        super().__init__()
        self._watcher = watcher
        self.scrub = _Slider("Step of the shuffle", "Drag to any step (Home, End)")
        self.where = label(role="muted")
        self.title = label(role="muted")
        self.back = button("Back", lambda: watcher.go_to(watcher.step - 1), "A step back (Left)")
        self.play = button("Pause", watcher.play_or_pause, "Play or pause (Space)", "primary")
        self.forward = button("Step", lambda: watcher.go_to(watcher.step + 1), "A step on (Right)")
        self.next_pass = button(
            "End of pass", lambda: watcher.skip_pass(forward=True), "Skip to it (Shift+Right)"
        )
        self.speed = _Slider("Speed", "Faster or slower (Up, Down)")
        self.speed.setRange(0, len(SPEEDS) - 1)
        self.speed.setPageStep(1)
        self.rate = label(role="muted")
        self.again = button(
            "Watch it shuffled again",
            watcher.watch_again,
            "Shuffle the deck as it lies, and watch (A)",
        )
        self.done = button("Done", watcher.stop, "Back to the table, shuffled (Esc)")
        moving = (self.back, self.play, self.forward, self.next_pass)
        for control in (*moving, self.scrub, self.speed, self.again, self.done):
            # A click leaves the keys with the cards, so that Space always plays or pauses.
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        buttons = Flow(
            boxed(row(*moving)),
            boxed(row(self.speed, self.rate)),
            boxed(row(self.again, self.done)),
            self.title,
        )
        self.setLayout(column(row(self.scrub, self.where, grow=self.scrub), buttons))
        self.scrub.valueChanged.connect(watcher.go_to)
        self.scrub.sliderPressed.connect(lambda: watcher.go_to(watcher.step))
        self.speed.valueChanged.connect(lambda at: watcher.set_speed(SPEEDS[at]))

    def refresh(self) -> None:
        watcher = self._watcher
        assert watcher.replay
        last = watcher.last_step
        with QSignalBlocker(self.scrub), QSignalBlocker(self.speed):
            self.scrub.setMaximum(last)
            self.scrub.setPageStep(max(1, last // 10))
            self.scrub.setValue(watcher.step)
            self.speed.setValue(SPEEDS.index(watcher.speed))
        self.play.setText("Pause" if watcher.is_playing else "Play")
        self.rate.setText(f"{watcher.speed:,g} step{'' if watcher.speed == 1 else 's'} a second")
        self.where.setText(self._position(watcher.step))
        trace = watcher.replay.trace
        seed = trace.shuffle.seed
        shown = shortened(seed, _LONGEST_SEED)
        self.title.setText(f"{trace.method.title}, seed {shown}")
        # Each keeps room for its longest text, so that nothing moves under the pointer.
        text = self.fontMetrics()
        self.where.setMinimumWidth(text.horizontalAdvance(self._position(last) + "0"))
        self.rate.setMinimumWidth(text.horizontalAdvance(f"{SPEEDS[-1]:,} steps a second"))
        self.play.setMinimumWidth(text.horizontalAdvance("Pause") * 2)
        self.speed.setFixedWidth(text.height() * 6)

    def _position(self, step: int) -> str:
        assert self._watcher.replay
        trace = self._watcher.replay.trace
        steps = f"{step:,} of {trace.ends[-1]:,}"
        if len(trace.passes) == 1:
            return f"Step {steps}"
        begun = trace.passes_done(max(0, step - 1)) + 1
        return f"Pass {begun:,} of {len(trace.passes):,}, step {steps}"

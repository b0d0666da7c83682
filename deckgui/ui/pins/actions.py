"""Pinning and comparing answers."""

from typing import TYPE_CHECKING

from deckgui.ui.command import EXPORT, ODDS, Command

if TYPE_CHECKING:
    from deckgui.ui.main_window import MainWindow

_PINS = f"{ODDS}/Pinned &answers"


def _has_pins(window: "MainWindow") -> bool:
    return bool(window.document.value.pins)


def _compare(window: "MainWindow") -> None:
    window.bring_up(window.odds)
    window.workspace.pins.show(not window.workspace.pins.showing)


def _show_next(window: "MainWindow") -> None:
    window.bring_up(window.odds)
    window.workspace.pins.choose_next()


def _pin(window: "MainWindow") -> None:
    window.bring_up(window.odds)
    window.workspace.pins.pin()


def _vary(window: "MainWindow") -> None:
    window.bring_up(window.odds)
    window.workspace.pins.offer_to_vary()


def _turn(window: "MainWindow", by: int) -> None:
    window.bring_up(window.odds)
    window.workspace.pins.turn_lesson(by)


def _start_or_leave_lesson(window: "MainWindow") -> None:
    if window.workspace.pins.lesson_at:
        window.workspace.odds.by_hand.switch(False)
        window.document.change(lesson_at=0, answer_hidden=False)
    else:
        _turn(window, 1)


def _export_handout(window: "MainWindow") -> None:
    from deckgui.ui.pins.handout_dialog import HandoutDialog

    HandoutDialog(window.workspace, window.exporter, window).open()


# fmt: off
COMMANDS = (
    Command("pin", ODDS, "&Pin this answer", _pin, keys="Ctrl+B", short="Pin", starts_group=True,
            tip="Keep this answer with its deck, game and seed, to compare with others"),
    Command("vary", ODDS, "&Vary…", _vary, keys="Ctrl+Shift+Y",
            tip="Plot the answer as a count of cards, or a pile's size, goes through a range"),
    Command("compare", ODDS, "C&ompare the pins", _compare, keys="Ctrl+Shift+B", short="Compare",
            enabled=_has_pins, checked=lambda w: w.workspace.pins.showing,
            tip="Show the pinned answers in one plot, in place of the present answer"),
    Command("next_pin", _PINS, "Show the &next", _show_next, keys="Ctrl+]", enabled=_has_pins),
    Command("bring_back_pin", _PINS, "&Bring back its deck, game and question",
            lambda w: w.workspace.pins.bring_back(w.workspace.pins.chosen),
            enabled=_has_pins, starts_group=True),
    Command("describe_pin", _PINS, "&Title and note…",
            lambda w: w.odds.pin_bar.describe(w.workspace.pins.chosen), enabled=_has_pins),
    Command("remove_pin", _PINS, "&Remove",
            lambda w: w.workspace.pins.remove(w.workspace.pins.chosen), enabled=_has_pins),
    Command("remove_pins", _PINS, "Remove &all pins", lambda w: w.workspace.pins.remove_all(),
            enabled=_has_pins, starts_group=True),
    Command("lesson", _PINS, "Go through them as a &lesson", _start_or_leave_lesson,
            enabled=_has_pins, checked=lambda w: bool(w.workspace.pins.lesson_at),
            starts_group=True),
    Command("next_question", _PINS, "Next &question", lambda w: _turn(w, 1), keys="Alt+Right",
            enabled=lambda w: w.workspace.pins.lesson_at < len(w.workspace.pins.pins),
            short="Next ›", tip="The next question, with its answer hidden"),
    Command("previous_question", _PINS, "&Previous question", lambda w: _turn(w, -1),
            keys="Alt+Left", enabled=lambda w: w.workspace.pins.lesson_at > 1,
            short="‹", tip="The previous question, with its answer hidden"),
    Command("export_handout", EXPORT, "Ha&ndout as PDF…", _export_handout, enabled=_has_pins,
            starts_group=True),
)
# fmt: on

"""The menu actions for pins, lessons and the handout."""

from deckgui.files.saved.document import Document
from deckgui.ui import late
from deckgui.ui.action_names import Action
from deckgui.ui.command import EXPORT, ODDS, Command
from deckgui.ui.panels import PanelWindow

_PINS = f"{ODDS}/Pinned &answers"


def _has_pins(w: PanelWindow) -> bool:
    return bool(w.document.value.pins)


def _compare(w: PanelWindow) -> None:
    w.bring_up(w.odds)
    w.workspace.pins.show(not w.workspace.pins.showing)


def _show_next(w: PanelWindow) -> None:
    w.bring_up(w.odds)
    w.workspace.pins.choose_next()


def _pin(w: PanelWindow) -> None:
    w.bring_up(w.odds)
    w.workspace.pins.pin()


def _vary(w: PanelWindow) -> None:
    w.bring_up(w.odds)
    w.workspace.pins.offer_to_vary()


def _turn(w: PanelWindow, by: int) -> None:
    w.bring_up(w.odds)
    w.workspace.pins.turn_lesson(by)


def _start_or_leave_lesson(w: PanelWindow) -> None:
    if w.workspace.pins.lesson_at:
        w.workspace.odds.by_hand.switch(False)
        w.document.change(lesson_at=0, answer_hidden=False)
    else:
        _turn(w, 1)


def _export_handout(w: PanelWindow) -> None:
    """Open the handout. With nothing pinned, it starts with the question that is asked."""

    def open_dialog(now: Document) -> None:
        if now.pins:
            late.HandoutDialog(w.workspace, w.exporter, w).open()

    if not _has_pins(w):
        _pin(w)
    w.document.submit(open_dialog, cancellable=False)


# fmt: off
COMMANDS = (
    Command(Action.PIN, ODDS, "&Pin this answer", _pin, keys="Ctrl+B", short="Pin",
            starts_group=True,
            tip="Keep this answer to compare with others, or for a lesson or a handout"),
    Command(Action.VARY, ODDS, "&Vary…", _vary, keys="Ctrl+Shift+Y",
            tip="Plot the answer as any number goes through a range. Two numbers make a table"),
    Command(Action.COMPARE, ODDS, "C&ompare the pins", _compare, keys="Ctrl+Shift+B",
            short="Compare", enabled=_has_pins, checked=lambda w: w.workspace.pins.showing,
            tip="Show the pinned answers in one plot, in place of the present answer"),
    Command(Action.NEXT_PIN, _PINS, "Show the &next", _show_next, keys="Ctrl+]", enabled=_has_pins),
    Command(Action.BRING_BACK_PIN, _PINS, "&Bring back its deck, game and question",
            lambda w: w.workspace.pins.bring_back(w.workspace.pins.chosen),
            enabled=_has_pins, starts_group=True),
    Command(Action.DESCRIBE_PIN, _PINS, "&Title and note…",
            lambda w: w.odds.pin_bar.describe(w.workspace.pins.chosen), enabled=_has_pins),
    Command(Action.REMOVE_PIN, _PINS, "&Remove",
            lambda w: w.workspace.pins.remove(w.workspace.pins.chosen), enabled=_has_pins),
    Command(Action.REMOVE_PINS, _PINS, "Remove &all pins", lambda w: w.workspace.pins.remove_all(),
            enabled=_has_pins, starts_group=True),
    Command(Action.LESSON, _PINS, "Go through them as a &lesson", _start_or_leave_lesson,
            enabled=_has_pins, checked=lambda w: bool(w.workspace.pins.lesson_at),
            starts_group=True),
    Command(Action.NEXT_QUESTION, _PINS, "Next &question", lambda w: _turn(w, 1), keys="Alt+Right",
            enabled=lambda w: w.workspace.pins.lesson_at < len(w.workspace.pins.pins),
            short="Next ›", tip="The next question, with its answer hidden"),
    Command(Action.PREVIOUS_QUESTION, _PINS, "&Previous question", lambda w: _turn(w, -1),
            keys="Alt+Left", enabled=lambda w: w.workspace.pins.lesson_at > 1,
            short="‹", tip="The previous question, with its answer hidden"),
    Command(Action.EXPORT_HANDOUT, EXPORT, "Ha&ndout as PDF…", _export_handout, short="Handout…",
            tip="The pins as a worksheet or its answer key, to print", starts_group=True),
)
# fmt: on

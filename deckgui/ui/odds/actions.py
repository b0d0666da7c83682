"""The Odds menu."""

from PySide6.QtCore import Qt

from deckgui.ui import late
from deckgui.ui.action_names import Action
from deckgui.ui.command import NO_MENU, ODDS, Command
from deckgui.ui.document.queue import StepQueue
from deckgui.ui.panels import PanelWindow, Projection

_BY_HAND = f"{ODDS}/Deal &by hand"


def _bring_up_both(w: PanelWindow) -> None:
    w.bring_up(w.table_page)
    w.bring_up(w.odds)
    w.workspace.pins.show(False)
    w.odds.class_bar.banner.lie_on(w.table)


def _switch_by_hand(w: PanelWindow) -> None:
    _bring_up_both(w)
    w.workspace.odds.by_hand.switch(not w.workspace.odds.by_hand.is_on)


def _deal(name: Action, count: int, text: str, keys: str) -> Command:
    def deal(w: PanelWindow) -> None:
        _bring_up_both(w)
        w.workspace.odds.deal_by_hand(count, moves=not w.preferences.values.reduced_motion)

    short = "Deal 1" if count == 1 else f"{count:,}"
    tip = f"Deal {count:,} more by hand"
    return Command(name, _BY_HAND, text, deal, keys=keys, short=short, tip=tip)


def _edit_question(w: PanelWindow) -> None:
    w.odds.reveal_question()
    w.go_to(w.odds, w.odds.question)


def _new_question(w: PanelWindow) -> None:
    _edit_question(w)
    w.odds.question.start_afresh()


def _hide_or_reveal(w: PanelWindow) -> None:
    w.bring_up(w.odds)
    w.document.change(answer_hidden=not w.document.settings.answer_hidden)


def _cancel(w: PanelWindow) -> None:
    """Stop whatever runs or, with nothing running, go back to the ordinary view."""
    workers: list[StepQueue | late.Controller] = [
        w.document.queue,
        *w.findChildren(late.Controller),
    ]
    if not any(worker.runner.busy for worker in workers):
        w.setWindowState(w.windowState() & ~Qt.WindowState.WindowFullScreen)
        w.project(Projection.OFF)
    for worker in workers:
        worker.cancel()


# fmt: off
COMMANDS = (
    Command(Action.NEW_QUESTION, NO_MENU, "New question", _new_question, keys="Ctrl+Shift+A",
            tip="Empty the question and its condition"),
    Command(Action.EDIT_QUESTION, ODDS, "&Edit the question", _edit_question, keys="Ctrl+Shift+E"),
    Command(Action.FROM_HERE, ODDS, "Odds from &here",
            lambda w: w.document.change(from_here=not w.document.settings.from_here),
            keys="Ctrl+Shift+H", checked=lambda w: w.document.settings.from_here,
            tip="Count the face-up cards in the piles as known, and all others as unknown"),
    Command(Action.RUN, ODDS, "&Run again", lambda w: w.side.controller.run_again(), keys="F5",
            tip="Deal again from a new seed",
            starts_group=True),
    Command(Action.CANCEL, NO_MENU, "Cancel the run", _cancel, keys="Esc"),
    Command(Action.HIDE_ANSWER, ODDS, "H&ide the answer", _hide_or_reveal, keys="F4",
            starts_group=True, checked=lambda w: w.document.settings.answer_hidden,
            tip="Hide the answer while a class guesses, or reveal it"),
    Command(Action.BY_HAND, _BY_HAND, "Deal by &hand", _switch_by_hand,
            checked=lambda w: w.workspace.odds.by_hand.is_on,
            tip="Start from an empty plot, and see each deal land on the table"),
    _deal(Action.DEAL_1, 1, "Deal &1 more", "F7"),
    _deal(Action.DEAL_10, 10, "Deal 1&0 more", "F8"),
    _deal(Action.DEAL_1000, 1000, "Deal 1,000 &more", "F9"),
    Command(Action.START_OVER, _BY_HAND, "&Start over", lambda w: w.workspace.odds.run_again(),
            keys="Shift+F7", enabled=lambda w: w.workspace.odds.by_hand.is_on,
            tip="Empty the plot, and deal from a new seed unless one is typed"),
)
# fmt: on

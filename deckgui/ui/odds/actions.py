"""The Odds menu."""

from typing import TYPE_CHECKING

from deckgui.ui.command import ODDS, Command

if TYPE_CHECKING:
    from deckgui.ui.main_window import MainWindow

_BY_HAND = f"{ODDS}/Deal &by hand"


def _bring_up_both(w: "MainWindow") -> None:
    w.bring_up(w.table_page)
    w.bring_up(w.odds)
    w.workspace.pins.show(False)
    w.odds.class_bar.stamp.lie_on(w.table)


def _switch_by_hand(w: "MainWindow") -> None:
    _bring_up_both(w)
    w.workspace.odds.by_hand.switch(not w.workspace.odds.by_hand.is_on)


def _deal(count: int, text: str, keys: str) -> Command:
    def deal(w: "MainWindow") -> None:
        _bring_up_both(w)
        w.workspace.odds.deal_by_hand(count, moves=not w.preferences.values.reduced_motion)

    short = "Deal 1" if count == 1 else f"{count:,}"
    tip = f"Deal {count:,} more by hand"
    return Command(f"deal_{count}", _BY_HAND, text, deal, keys=keys, short=short, tip=tip)


def _hide_or_reveal(w: "MainWindow") -> None:
    w.bring_up(w.odds)
    w.document.change(answer_hidden=not w.document.settings.answer_hidden)


# fmt: off
COMMANDS = (
    Command("edit_question", ODDS, "&Edit the question",
            lambda w: w.go_to(w.odds, w.odds.open_editor()), keys="Ctrl+Shift+E"),
    Command("from_here", ODDS, "Odds from &here",
            lambda w: w.document.change(from_here=not w.document.settings.from_here),
            keys="Ctrl+Shift+H", checked=lambda w: w.document.settings.from_here,
            tip="Count the face-up cards in the piles as known, and all others as unknown"),
    Command("run", ODDS, "&Run again", lambda w: w.side.controller.run_again(), keys="F5",
            tip="Deal again from a new seed",
            starts_group=True),
    Command("cancel", ODDS, "&Cancel the run", lambda w: w.cancel(), keys="Esc"),
    Command("hide_answer", ODDS, "H&ide the answer", _hide_or_reveal, keys="F4", starts_group=True,
            checked=lambda w: w.document.settings.answer_hidden,
            tip="Hide the answer while a class guesses, or reveal it"),
    Command("by_hand", _BY_HAND, "Deal by &hand", _switch_by_hand,
            checked=lambda w: w.workspace.odds.by_hand.is_on,
            tip="Start from an empty plot, and see each deal land on the table"),
    _deal(1, "Deal &1 more", "F7"),
    _deal(10, "Deal 1&0 more", "F8"),
    _deal(1000, "Deal 1,000 &more", "F9"),
    Command("start_over", _BY_HAND, "&Start over", lambda w: w.workspace.odds.run_again(),
            keys="Shift+F7", enabled=lambda w: w.workspace.odds.by_hand.is_on,
            tip="Empty the plot, and deal from a new seed unless one is typed"),
)
# fmt: on

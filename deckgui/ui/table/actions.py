"""The Deck menu."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from deckgui.odds.on_table.seats import next_step
from deckgui.shuffles.methods import EVERYDAY, METHODS, Method
from deckgui.shuffles.seeded import MAX_PASSES
from deckgui.ui.command import (
    DECK,
    METHOD,
    Command,
    now_or_soon,
)
from deckgui.ui.shuffle_steps import actions as watch

if TYPE_CHECKING:
    from deckgui.ui.main_window import MainWindow


def _toggle_strong_seeds(w: "MainWindow") -> None:
    strong = not w.preferences.values.full_strength_seeds
    w.preferences.change(full_strength_seeds=strong)
    if strong:
        w.dealer.use_shuffle("fair")
        w.document.change(seed="")


def _method(method: Method) -> Command:
    return Command(
        f"method_{method.name}",
        METHOD if method.group == EVERYDAY else f"{METHOD}/{method.group}",
        method.title,
        lambda w: w.dealer.use_shuffle(method.name),
        tip=method.about,
        checked=lambda w: w.document.settings.method == method.name,
    )


def _choose_passes(w: "MainWindow") -> None:
    dialog = QInputDialog(w)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Passes")
    dialog.setLabelText("How many times is the deck shuffled, by Shuffle and for the odds?")
    dialog.setIntRange(1, MAX_PASSES)
    dialog.setIntValue(w.document.settings.passes)
    dialog.intValueSelected.connect(lambda passes: w.dealer.use_shuffle(passes=passes))
    dialog.open()


def _edit_game(w: "MainWindow") -> None:
    from deckgui.ui.odds.game_editor import edit_game

    edit_game(w.workspace, w)


# fmt: off
COMMANDS = (
    Command("shuffle", DECK, "&Shuffle", lambda w: w.dealer.shuffle(), keys="Ctrl+R",
            tip="Shuffle a new deck with this method and seed"),
    Command("shuffle_again", DECK, "Shuffle &again", lambda w: w.dealer.shuffle_again(),
            keys="Ctrl+E", tip="Shuffle the deck as it lies now. Dealt cards stay"),
    *watch.COMMANDS,
    Command("deal", DECK, "&Deal", lambda w: w.dealer.deal(), keys="Ctrl+D",
            tip="Deal the game from the top of the deck"),
    Command("next_step", DECK, "Next step of the gam&e", lambda w: w.dealer.take_step(),
            keys="Ctrl+Shift+D", tip="Go on with the game",
            enabled=now_or_soon(
                lambda w: next_step(w.document.table, w.document.settings.seating) is not None)),
    Command("sort", DECK, "Sor&t", lambda w: w.dealer.sort(), keys="Ctrl+T",
            tip="Sort each hand or, with none dealt, the deck"),
    Command("gather", DECK, "&Gather", lambda w: w.dealer.gather(), keys="Ctrl+G",
            tip="Put the hands back where they were",
            enabled=now_or_soon(lambda w: w.document.table.is_dealt)),
    Command("new_order", DECK, "&New deck order", lambda w: w.dealer.restore_order(),
            keys="Ctrl+Shift+N", tip="Undo all shuffling and dealing"),
    Command("next_round", DECK, "Ne&xt round", lambda w: w.dealer.next_round(),
            keys="Ctrl+Shift+R", tip="Shuffle from a new seed, deal and sort"),
    Command("keep_seed", DECK, "&Reuse this shuffle's seed", lambda w: w.dealer.keep_seed(),
            enabled=now_or_soon(lambda w: w.document.table.shuffle is not None),
            starts_group=True),
    *map(_method, METHODS.values()),
    Command("passes", METHOD, "&Passes…", _choose_passes, starts_group=True,
            tip="How many times the deck is shuffled, by Shuffle and for the odds"),
    Command("full_strength_seeds", DECK, "Draw 256-&bit seeds (fair method)", _toggle_strong_seeds,
            checked=lambda w: w.preferences.values.full_strength_seeds),
    Command("choose_deck", DECK, "Suits × ranks, shoe, &jokers…", lambda w: w.decks.choose(),
            keys="Ctrl+J", starts_group=True),
    Command("choose_hands", DECK, "&Hands and cards…", lambda w: w.toolbar.game.choose_hands()),
    Command("edit_game", DECK, "&Piles and their rules…", _edit_game, keys="Ctrl+Shift+G"),
)
# fmt: on

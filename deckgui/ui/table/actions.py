"""The Deck menu: Shuffle, Deal, Sort and the rest. `shuffle_deal_sort` does their work."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from deckgui.odds.table.seats import next_later_deal
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.seeded import MAX_PASSES
from deckgui.ui import late
from deckgui.ui.action_names import Action
from deckgui.ui.command import DECK, NO_MENU, Command, now_or_soon
from deckgui.ui.panels import PanelWindow
from deckgui.ui.shuffle_steps import actions as watch


def _choose_passes(w: PanelWindow) -> None:
    dialog = QInputDialog(w)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Passes")
    dialog.setLabelText("How many times is the deck shuffled, by Shuffle and for the odds?")
    dialog.setIntRange(1, MAX_PASSES)
    dialog.setIntValue(w.document.settings.passes)
    dialog.intValueSelected.connect(lambda passes: w.dealer.use_shuffle(passes=passes))
    dialog.open()


def _is_untouched(w: PanelWindow) -> bool:
    return w.document.table.is_unshuffled and not w.document.table.is_dealt


def _can_shuffle_again(w: PanelWindow) -> bool:
    """Whether it would do anything, and anything that Shuffle would not."""
    return bool(w.document.table.rest) and not _is_untouched(w)


def _edit_game(w: PanelWindow) -> None:
    late.edit_game(w.workspace, w)


# fmt: off
COMMANDS = (
    Command(Action.SHUFFLE, DECK, "&Shuffle", lambda w: w.dealer.shuffle(), keys="Ctrl+R",
            tip="Shuffle a new deck with this method and seed"),
    Command(Action.SHUFFLE_AGAIN, DECK, "Shuff&le", lambda w: w.dealer.shuffle_again(),
            detail=lambda w: "again" if w.document.table.shuffles else "the deck as it lies",
            keys="Ctrl+E", tip="Shuffle the deck as it lies now. Dealt cards stay",
            short="Shuffle again", enabled=now_or_soon(_can_shuffle_again)),
    Command(Action.FULL_STRENGTH_SEED, DECK, "Shuffle from a 256-&bit seed",
            lambda w: w.dealer.shuffle_at_full_strength(),
            enabled=lambda w: METHODS[w.document.settings.method].numbers.takes_text),
    *watch.COMMANDS,
    Command(Action.DEAL, DECK, "&Deal", lambda w: w.dealer.deal(), keys="Ctrl+D",
            tip="Deal the game from the top of the deck"),
    Command(Action.NEXT_STEP, DECK, "Next step of the gam&e", lambda w: w.dealer.take_step(),
            keys="Ctrl+Shift+D", tip="Go on with the game",
            enabled=now_or_soon(
                lambda w: next_later_deal(w.document.table, w.document.settings.deal) is not None)),
    Command(Action.SORT, DECK, "Sor&t", lambda w: w.dealer.sort(), keys="Ctrl+T",
            tip="Sort each hand or, with none dealt, the deck"),
    Command(Action.GATHER, DECK, "&Gather", lambda w: w.dealer.gather(), keys="Ctrl+G",
            tip="Put the hands back where they were",
            enabled=now_or_soon(lambda w: w.document.table.is_dealt)),
    Command(Action.NEW_ORDER, DECK, "&New deck order", lambda w: w.dealer.restore_order(),
            keys="Ctrl+Shift+N", tip="Undo all shuffling and dealing",
            enabled=now_or_soon(lambda w: not _is_untouched(w))),
    Command(Action.NEXT_ROUND, DECK, "Ne&xt round", lambda w: w.dealer.next_round(),
            keys="Ctrl+Shift+R", tip="Shuffle from a new seed, deal and sort"),
    Command(Action.KEEP_SEED, DECK, "&Reuse this shuffle's seed", lambda w: w.dealer.keep_seed(),
            enabled=now_or_soon(lambda w: w.document.table.shuffle is not None),
            starts_group=True),
    Command(Action.PASSES, DECK, "Passes of each shu&ffle…", _choose_passes,
            tip="How many times the deck is shuffled, by Shuffle and for the odds"),
    Command(Action.CHOOSE_DECK, NO_MENU, "Suits × ranks, shoe, jokers…", lambda w: w.decks.choose(),
            keys="Ctrl+J"),
    Command(Action.EDIT_GAME, DECK, "&Piles and their rules…", _edit_game, keys="Ctrl+Shift+G"),
)
# fmt: on

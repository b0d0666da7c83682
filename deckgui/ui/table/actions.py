"""The Deck menu: Shuffle, Deal, Sort and the rest. `shuffle_deal_sort` does their work."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from deckgui.odds.table.seats import next_later_deal
from deckgui.shuffles.methods import EVERYDAY, METHODS, Method
from deckgui.shuffles.seeded import MAX_PASSES
from deckgui.ui import late
from deckgui.ui.action_names import Action
from deckgui.ui.command import DECK, METHOD, Command, now_or_soon
from deckgui.ui.panels import PanelWindow
from deckgui.ui.shuffle_steps import actions as watch


def _toggle_strong_seeds(w: PanelWindow) -> None:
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


def _choose_passes(w: PanelWindow) -> None:
    dialog = QInputDialog(w)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Passes")
    dialog.setLabelText("How many times is the deck shuffled, by Shuffle and for the odds?")
    dialog.setIntRange(1, MAX_PASSES)
    dialog.setIntValue(w.document.settings.passes)
    dialog.intValueSelected.connect(lambda passes: w.dealer.use_shuffle(passes=passes))
    dialog.open()


def _edit_game(w: PanelWindow) -> None:
    late.edit_game(w.workspace, w)


# fmt: off
COMMANDS = (
    Command(Action.SHUFFLE, DECK, "&Shuffle", lambda w: w.dealer.shuffle(), keys="Ctrl+R",
            tip="Shuffle a new deck with this method and seed"),
    Command(Action.SHUFFLE_AGAIN, DECK, "Shuffle &again", lambda w: w.dealer.shuffle_again(),
            keys="Ctrl+E", tip="Shuffle the deck as it lies now. Dealt cards stay"),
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
            keys="Ctrl+Shift+N", tip="Undo all shuffling and dealing"),
    Command(Action.NEXT_ROUND, DECK, "Ne&xt round", lambda w: w.dealer.next_round(),
            keys="Ctrl+Shift+R", tip="Shuffle from a new seed, deal and sort"),
    Command(Action.KEEP_SEED, DECK, "&Reuse this shuffle's seed", lambda w: w.dealer.keep_seed(),
            enabled=now_or_soon(lambda w: w.document.table.shuffle is not None),
            starts_group=True),
    *map(_method, METHODS.values()),
    Command(Action.PASSES, METHOD, "&Passes…", _choose_passes, starts_group=True,
            tip="How many times the deck is shuffled, by Shuffle and for the odds"),
    Command(Action.FULL_STRENGTH_SEEDS, DECK, "Draw 256-&bit seeds (fair method)",
            _toggle_strong_seeds, checked=lambda w: w.preferences.values.full_strength_seeds),
    Command(Action.CHOOSE_DECK, DECK, "Suits × ranks, shoe, &jokers…", lambda w: w.decks.choose(),
            keys="Ctrl+J", starts_group=True),
    Command(Action.CHOOSE_HANDS, DECK, "&Hands and cards…",
            lambda w: w.toolbar.game.choose_hands()),
    Command(Action.EDIT_GAME, DECK, "&Piles and their rules…", _edit_game, keys="Ctrl+Shift+G"),
)
# fmt: on

"""The Cards menu. Its plain keys work only while the table has the focus."""

from deckgui.core.table import Pile
from deckgui.odds.blackjack.rounds import is_played
from deckgui.odds.table.folding import rival_seats
from deckgui.ui import late
from deckgui.ui.action_names import Action
from deckgui.ui.command import CARDS, Command, now_or_soon
from deckgui.ui.panels import PanelWindow


def _chosen(w: PanelWindow) -> Pile:
    return w.table.selected(face_down_too=True)


def _has_selection(w: PanelWindow) -> bool:
    return w.table.has_selection


def _has_face_up(w: PanelWindow) -> bool:
    return bool(w.table.selected())


def _can_draw(w: PanelWindow) -> bool:
    """In blackjack a card is taken by Hit, and D doubles."""
    has_cards = now_or_soon(lambda w: bool(w.document.table.rest))
    return has_cards(w) and not is_played(w.document.settings.deal)


def _can_mulligan(w: PanelWindow) -> bool:
    game = w.document.settings.deal.game
    return w.document.table.is_dealt and (game is None or game.key_cards is not None)


def _pick_up(w: PanelWindow) -> None:
    w.go_to(w.table_page, w.table.view)
    w.table.drag_handler.pick_up()


def _enlarge(w: PanelWindow) -> None:
    w.go_to(w.table_page, w.table.view)
    w.table.enlarge()


# fmt: off
COMMANDS = (
    Command(Action.DRAW, CARDS, "&Draw",
            lambda w: w.workspace.card_moves.draw(w.table.current_hand()), table_keys=("D",),
            tip="Draw the top card, to the selected card's pile if there is one",
            enabled=_can_draw),
    Command(Action.MULLIGAN, CARDS, "&Mulligan",
            lambda w: w.workspace.card_moves.mulligan(w.table.current_hand()),
            table_keys=("M",), tip="Shuffle the hand back into the deck, and draw as many again",
            enabled=now_or_soon(_can_mulligan)),
    Command(Action.FOLD, CARDS, "Fo&ld", lambda w: w.workspace.games.fold(w.table.current_hand()),
            tip="Take the selected rival out of the game, and set that hand aside as dead",
            enabled=lambda w: bool(rival_seats(w.document.settings.deal))),
    Command(Action.RANGES, CARDS, "Poker &ranges…",
            lambda w: late.edit_ranges(w.workspace, w), table_keys=("R",),
            tip="Say which hands each player may hold, and see the equity against each",
            short="Ranges…", enabled=lambda w: bool(w.document.settings.deal.range_holders)),
    # The table gives it a menu of the piles, as it does `move_to`.
    Command(Action.CHOOSE_FOR, CARDS, "&Choose cards for", lambda w: None,
            enabled=lambda w: bool(w.document.table.rest)),
    Command(Action.DECK_FACE_DOWN, CARDS, "Deck face dow&n",
            lambda w: w.document.change(deck_face_down=not w.document.settings.deck_face_down),
            tip="Show the deck as one stack", checked=lambda w: w.document.settings.deck_face_down),
    Command(Action.ENLARGE, CARDS, "&Enlarge", _enlarge, table_keys=("E", "Return"),
            tip="Show the card large, with its attributes and tags", enabled=_has_face_up,
            starts_group=True),
    Command(Action.FLIP, CARDS, "&Flip", lambda w: w.workspace.card_moves.flip(_chosen(w)),
            table_keys=("F",), tip="Turn the selected cards over",
            enabled=lambda w: w.table.current_hand() is not None),
    Command(Action.PICK_UP, CARDS, "&Pick up, to move with the arrows", _pick_up,
            table_keys=("Space",), enabled=_has_selection),
    # The table gives it a menu of the piles, whose entries do the work.
    Command(Action.MOVE_TO, CARDS, "Mo&ve to", lambda w: None, enabled=_has_selection),
    Command(Action.PUT_ON_TOP, CARDS, "Put on &top of the deck",
            lambda w: w.workspace.card_moves.put_on_top(_chosen(w)), table_keys=("T",),
            enabled=_has_selection),
    Command(Action.PUT_ON_BOTTOM, CARDS, "Put on the &bottom of the deck",
            lambda w: w.workspace.card_moves.put_on_bottom(_chosen(w)), table_keys=("B",),
            enabled=_has_selection),
    Command(Action.HOLD, CARDS, "&Hold selected cards", lambda w: w.dealer.hold(w.table.selected()),
            keys="Ctrl+K", tip="Count the selected cards as part of the hand in Odds",
            short="Hold", enabled=_has_face_up, starts_group=True),
    Command(Action.TAKE_OUT, CARDS, "Take selected cards &out",
            lambda w: w.dealer.take_out(w.table.selected()),
            keys="Ctrl+Shift+K", tip="Count the selected cards as out of the deck in Odds",
            short="Take out", enabled=_has_face_up),
    Command(Action.UNMARK, CARDS, "&Unmark", lambda w: w.dealer.unmark(w.table.selected()),
            keys="Ctrl+U", tip="Clear the selected marks, or all",
            enabled=now_or_soon(lambda w: bool(w.document.table.held or w.document.table.out))),
)
# fmt: on

"""The two lines above the table."""

from PySide6.QtWidgets import QWidget

from deckgui.core.cards import NumberedCard
from deckgui.core.deck import Deck
from deckgui.core.notation import describe_pile
from deckgui.core.table import suit_label
from deckgui.core.words import counted
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.order_names import describe_order, name_passes
from deckgui.ui.action_names import Action, Actions
from deckgui.ui.cards.suit_shapes import SHAPED_SUITS
from deckgui.ui.document.open_document import Part
from deckgui.ui.widgets.controls import action_button, label, tooltip
from deckgui.ui.widgets.layouts import column, row
from deckgui.ui.workspace import Workspace

# A longer history would crowd out the cards, and is read in the tooltip.
_LONGEST_ORDER = 220
_LOW_HIGH_TOP = (
    "Low and high are the least and greatest values among the undealt cards. "
    "A playing card's value is rank × suit. Top is the card that is dealt next."
)


def deal_origin(workspace: Workspace) -> str:
    """Return how the table's deal was drawn, if it is a page of a set or was dealt by hand."""
    document = workspace.document.value
    if not document.table.stacked:
        return ""
    if origin := workspace.odds.by_hand.origin(document.table):
        return origin
    deal_set = document.deal_set
    return deal_set.origin if deal_set and deal_set.is_on(document.table) else ""


def _suit_key(deck: Deck) -> str:
    """Return which shape has which number, for a numbered deck. Later suits show their numbers."""
    suits = [s for s in range(1, SHAPED_SUITS + 1) if s in deck.suits]
    if NumberedCard not in deck.families or len(suits) < 2:
        return ""
    return f" Suits 1 to {len(suits)} are {' '.join(map(suit_label, suits))}."


class TableSummary(QWidget):
    """The deck's size, values and top card, the order's name, and any caution on the method."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = document = workspace.document
        self.deck = label(role="strong", wrap=True)
        self.order = label(role="muted", wrap=True)
        self.again = action_button(actions[Action.SHUFFLE_AGAIN])
        texts = column(self.deck, self.order)
        texts.setSpacing(1)
        layout = row(texts, self.again, grow=texts)
        layout.setContentsMargins(10, 4, 8, 4)
        layout.addStrut(self.again.sizeHint().height())  # The felt keeps its size as it comes.
        self.setLayout(layout)
        parts = (Part.DECK, Part.ORDER, Part.HANDS)
        document.watch(self._describe_deck, *parts, "notation", "deck_face_down", "piles", "game")
        document.watch(self._describe_order, *parts, Part.DEAL_SET, "method", "passes", "game")
        self._describe_deck()
        self._describe_order()

    def _describe_deck(self) -> None:
        table = self._document.table
        settings = self._document.settings
        cards = f"Deck of {counted(len(table.deck), 'card')}"
        if table.is_dealt:
            cards += f", with {len(table.rest):,} left" if table.rest else ", all dealt"
        # A game has no use for the cards' values, and a face-down top card is a secret.
        if settings.deck_face_down or settings.deal.game or not table.rest:
            self.deck.setText(cards)
            self.deck.setToolTip("")
        else:
            self.deck.setText(describe_pile(table.cards(table.rest), settings.notation))
            self.deck.setToolTip(tooltip(_LOW_HIGH_TOP))

    def _describe_order(self) -> None:
        table = self._document.table
        settings = self._document.settings
        method = METHODS[settings.method]
        last = table.shuffles[-1] if table.shuffles else None
        origin = deal_origin(self._workspace)
        order = describe_order(table, origin)
        self.order.setToolTip(tooltip(order) if len(order) > _LONGEST_ORDER else "")
        if len(order) > _LONGEST_ORDER:
            order = f"{order[: _LONGEST_ORDER // 2]} … {order[-_LONGEST_ORDER // 2 :]}"
        is_new = (
            last is None or last.method != method.name or settings.passes not in (1, last.passes)
        )
        # A caution is about one pass.
        is_one_pass = settings.passes == 1 and (is_new or (last is not None and last.passes == 1))
        caution = method.caution if is_one_pass else ""
        if table.stacked and last is None:  # A caution would seem to be about this deal.
            is_new = False
            caution = ""
        if is_new and settings.passes > 1:
            order += f". Shuffle uses {name_passes(method.name, settings.passes)}"
        elif caution:
            order += f". {method.title} {caution}"
        self.order.setText(f"{order}.{_suit_key(table.deck)}")
        # A game goes on by its own buttons, under the table.
        self.again.setVisible(bool(table.rest and table.shuffles) and not settings.deal.game)

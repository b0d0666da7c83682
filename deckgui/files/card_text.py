"""Cards as the window copies and exports them.

A numbered card is `Card S1R1` here, as the classroom exercise prints it. Commands print `S1R1`.
"""

from collections.abc import Sequence

from deckgui.core.cards import Card, CodedCard
from deckgui.core.notation import write_card, write_cards
from deckgui.core.table import Pile, Table, write_hands


def _is_numbered(card: Card, notation: str | None) -> bool:
    """Return whether a card is written as `S1R1`, by choice or for want of another notation."""
    if not isinstance(card, CodedCard):
        return False
    return write_card(card, notation) == write_card(card, "numbered")


def _cards_on_one_line(cards: Sequence[Card], notation: str | None) -> str:
    if all(_is_numbered(card, notation) for card in cards):
        return " ".join(f"Card {write_card(card, notation)}" for card in cards)
    return write_cards(cards, notation)


def selection_text(cards: Sequence[Card], notation: str) -> str:
    """Return the selected cards, one to a line. Numbered cards share one line, as a hand."""
    if all(_is_numbered(card, notation) for card in cards):
        return _cards_on_one_line(cards, notation)
    return "\n".join(write_card(card, notation) for card in cards)


def table_text(table: Table, notation: str) -> str:
    """Return the hands or, if none is dealt, the whole order with one card to a line."""
    if table.hands:
        return write_hands(table, notation, write_pile=_cards_on_one_line)
    return "\n".join(write_card(card, notation) for card in table.cards(table.order))


def visible_table_text(table: Table, notation: str, *, deck_face_down: bool) -> str:
    """Return the table as text, with only a count of the cards that are face down."""
    if not (table.face_down or deck_face_down):
        return table_text(table, notation)

    def line(name: str, pile: Pile, seen: Pile) -> str:
        hidden = len(pile) - len(seen)
        parts = (
            _cards_on_one_line(table.cards(seen), notation),
            f"({hidden} face down)" if hidden else "",
        )
        return " ".join([f"{name.capitalize()}:", *filter(None, parts)])

    lines = [
        line(table.hand_name(at), hand, table.face_up(at)) for at, hand in enumerate(table.hands)
    ]
    if table.rest:
        lines.append(line("rest", table.rest, () if deck_face_down else table.rest))
    return "\n".join(lines)

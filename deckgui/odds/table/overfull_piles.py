"""Piles of a game that hold more cards than the game gives them."""

from deckgui.core.table import Table
from deckgui.core.words import counted, listed
from deckgui.odds.blackjack.rounds import is_played
from deckgui.odds.expressions.phrases import pile_subject
from deckgui.odds.model.deal import Deal
from deckgui.odds.table.seats import has_seats_for


def overfull(table: Table, deal: Deal) -> dict[int, int]:
    """Return the size that each overfull pile should have, by its seat."""
    sizes = deal.sizes.values() if has_seats_for(table, deal) and not is_played(deal) else ()
    return {seat: size for seat, size in enumerate(sizes) if 0 < size < len(table.hands[seat])}


def surplus_words(table: Table, deal: Deal) -> str:
    """Return words such as `the board has 6 cards where the game gives 5`, or none."""
    clauses = []
    for seat, size in overfull(table, deal).items():
        pile = pile_subject(table.names[seat])
        cards = counted(len(table.hands[seat]), "card")
        clauses.append(f"{pile.name} {pile.has} {cards} where the game gives {size:,}")
    return listed(clauses) if clauses else ""


def surplus_count(table: Table, deal: Deal) -> int:
    return sum(len(table.hands[seat]) - size for seat, size in overfull(table, deal).items())

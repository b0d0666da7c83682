"""Putting a player on a poker range."""

from dataclasses import replace

from deckgui.core.table import Table
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.ranges import HOLE_CARDS, HandRange
from deckgui.odds.table.seats import with_hand


def with_range(deal: Deal, name: str, hands: HandRange | None) -> Deal:
    """Return the deal with one pile on a range, or on none. A range replaces its known cards."""
    piles = []
    for pile in deal.piles:
        for each in pile.members if name in pile.member_names else [pile]:
            known = () if hands else each.known
            piles.append(
                replace(each, size=HOLE_CARDS, hand_range=hands, known=known)
                if each.name == name
                else each
            )
    return deal.with_piles(piles)


def without_its_cards(table: Table, name: str) -> Table:
    """Return the table with any cards of this pile back in the deck."""
    return with_hand(table, table.names.index(name), ()) if name in table.names else table

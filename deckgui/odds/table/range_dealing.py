"""Dealing the hands of poker ranges on the table."""

from collections.abc import Collection

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.core.table import Table
from deckgui.core.words import quoted
from deckgui.odds.engine.simulate.ranges import RangeDealer
from deckgui.odds.language.binding.deal import BoundDeal
from deckgui.odds.model.ranges import HOLE_CARDS
from deckgui.odds.model.rules import shuffles_back
from deckgui.odds.table.seats import with_hand
from deckgui.shuffles.batches import batch_random


def with_ranges_dealt(table: Table, deal: BoundDeal, dealt_now: Collection[int]) -> Job[Table]:
    """Return the table with a hand taken out of the deck for each range that is short of one."""
    piles = deal.names.piles
    places = deal.cards.places
    index = {place: at for at, place in enumerate(places)}
    free = sorted(index[place] for place in table.rest if place in index)
    hands = {}
    for each in deal.ranges:
        lying = table.hands[each.pile]
        if each.pile not in dealt_now or len(lying) >= HOLE_CARDS:
            continue
        name = quoted(piles[each.pile].name)
        # Taking its cards first would change the chances of such a pile.
        if any(pile.replaces or shuffles_back(pile.rule) for pile in piles[: each.pile]):
            raise InputError(
                f"To deal {name} from a range, put it before piles that put cards back."
            )
        hands[each.pile] = each.completions([index[c] for c in lying if c in index], free)
        if not len(hands[each.pile]):
            raise InputError(f"The deck has no hand left in the range of {name}; Gather first.")
    if hands:
        # The order has been shuffled, and so seeds the draw.
        drawn = yield from RangeDealer([*hands.values()]).draw(1, batch_random(str(table.rest)))
        for seat, cards in zip(hands, drawn, strict=True):
            table = with_hand(table, seat, [*table.hands[seat], *(places[c] for c in cards[:, 0])])
    return table

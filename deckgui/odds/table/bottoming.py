"""Putting a kept hand's cards under the deck on the table, as its rule chooses them."""

from dataclasses import replace

import numpy as np

from deckgui.core.play import put_back
from deckgui.core.table import Table
from deckgui.core.words import counted
from deckgui.odds.expressions.phrases import cards_named
from deckgui.odds.language.binding.deal import BoundDeal, bind_deal
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.rules import Redraw
from deckgui.shuffles.batches import batch_random


def bottomed(
    table: Table, deal: BoundDeal, index: int, going: int, staying: int
) -> tuple[Table, str]:
    """Return the table with so many of a pile's cards under the deck, and a sentence that says so.

    The pile's first `staying` cards never go.
    """
    bottoming = deal.names.piles[index].bottoming
    hand = table.hands[index]
    going = min(going, len(hand) - staying)
    if not (bottoming and going):
        return table, ""
    in_play = {place: at for at, place in enumerate(deal.cards.places)}
    cards = np.array([[in_play[card]] for card in hand])
    rng = batch_random(str(table.order))  # The order has been shuffled, and so breaks the ties.
    goes = replace(bottoming, staying=staying).choose(cards, np.array([going]), rng)
    under = rng.permutation(np.array(hand)[goes[:, 0]]).tolist()
    is_seen = table.face_down.isdisjoint(under)
    named = cards_named(table.cards(under)) if is_seen else counted(going, "card")
    # After a redraw, the seed and the rule together name this order.
    later = table.later
    table = put_back(table, under, on_top=False, deck_is_seen=True)
    table = replace(table, later=later or table.later)
    return replace(table, kept=table.kept | {table.names[index]}), f"On the bottom: {named}."


def _with_any_number_of_redraws(table: Table, deal: Deal) -> BoundDeal:
    """Bind a deal for a player who judges the hand, and so may pass the rule's limit."""
    first, *others = deal.piles
    if isinstance(first.rule, Redraw):
        first = replace(first, rule=replace(first.rule, limit=None))
    return bind_deal(table.deck, deal.with_piles([first, *others]))


def with_cards_owed(table: Table, deal: Deal) -> Table:
    """Return the table after a mulligan, with the number of cards that keeping would cost."""
    bottoming = _with_any_number_of_redraws(table, deal).names.piles[0].bottoming
    return replace(table, owed=int(bottoming.count(table.mulligans)) if bottoming else 0)


def with_hand_kept(table: Table, deal: Deal) -> tuple[Table, str]:
    """Return the table with the cards that are owed put under by the rule, and what went."""
    table, news = bottomed(table, _with_any_number_of_redraws(table, deal), 0, table.owed, 0)
    return replace(table, owed=0), news

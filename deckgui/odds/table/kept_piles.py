"""Piles that a player keeps: they are not refilled, and only a mulligan deals them again."""

from dataclasses import replace

from deckgui.core.table import Table
from deckgui.odds.blackjack.rounds import is_played, reopened
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.rules import bottom_of, shuffles_back


def full_sizes(deal: Deal) -> dict[str, int]:
    """Return the sizes of the piles that can be kept: an opening hand's, and any with a redraw."""
    return {
        name: pile.size
        for pile in deal.piles
        if pile.size and (deal.has_opening_hand or shuffles_back(pile.rule))
        for name in pile.member_names
    }


def with_short_hand_kept(table: Table, deal: Deal) -> Table:
    """Return a whole deal with its hand marked as kept, if its rule has put some cards under."""
    lying = dict(zip(table.names, map(len, table.hands), strict=False))
    bottoming = (pile.name for pile in deal.piles if bottom_of(pile.rule) and pile.name in lying)
    return replace(table, kept=table.kept.union(n for n in bottoming if lying[n] < deal.sizes[n]))


def with_piles_kept(before: Table, after: Table, deal: Deal) -> Table:
    """Return the table after a move, with any full pile that lost a card marked as kept."""
    if is_played(deal):
        return reopened(before, after)
    sizes = full_sizes(deal)
    kept = (
        name
        for name, old, new in zip(before.names, before.hands, after.hands, strict=False)
        if name in sizes and len(old) >= sizes[name] and len(new) < len(old)
    )
    after = replace(after, kept=after.kept.union(kept))
    return _with_draws_made(before, after, deal) if deal.has_opening_hand else after


def _with_draws_made(before: Table, after: Table, deal: Deal) -> Table:
    """Return the table with its draws counted, wherever their cards have gone.

    A card that is played to the felt goes on counting for its pile.
    """
    game = deal.game
    assert game is not None
    drawn_singly = {later.pile for later in game.later_deals}
    sources = _pile_names(before) | dict(before.played)
    now = _pile_names(after)
    on_felt = {card for hand in after.hands[len(after.names) :] for card in hand}
    played = []
    spent = list(before.spent)
    for card, source in sources.items():
        if card in on_felt:
            played.append((card, source))
        elif now.get(card) != source:
            if source in drawn_singly:
                spent.append(source)
            if card in now and now[card] in spent:
                spent.remove(now[card])
    return replace(after, played=tuple(played), spent=tuple(spent))


def _pile_names(table: Table) -> dict[int, str]:
    named = zip(table.names, table.hands, strict=False)
    return {card: name for name, hand in named for card in hand}

"""Piles that a player keeps: they are not refilled, and only a mulligan deals them again."""

from contextlib import suppress
from dataclasses import replace

from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once, finish
from deckgui.core.table import Table
from deckgui.odds.language.rules import parse_piles
from deckgui.odds.piles import Rule
from deckgui.odds.seating import Seating


def full_sizes(seats: Seating) -> dict[str, int]:
    """Of the piles that can be kept: all of an opening-hand game's, and any with a redraw rule."""
    with suppress(InputError):
        return {
            name: pile.size
            for pile in parse_piles(seats.piles)
            if pile.size and (seats.has_opening_hand or pile.rule is Rule.REDRAW)
            for name in pile.member_names
        }
    return {}


def with_piles_kept(before: Table, after: Table, seats: Seating) -> Table:
    """After a move, a pile that was complete and has lost a card is kept."""
    sizes = full_sizes(seats)
    kept = (
        name
        for name, old, new in zip(before.names, before.hands, after.hands, strict=False)
        if name in sizes and len(old) >= sizes[name] and len(new) < len(old)
    )
    after = replace(after, kept=after.kept.union(kept))
    return _with_draws_made(before, after, seats) if seats.has_opening_hand else after


def _with_draws_made(before: Table, after: Table, seats: Seating) -> Table:
    """A draw stays made wherever its card goes, and on the felt the card goes on counting."""
    game = seats.game
    assert game is not None
    drawn_singly = {step.pile for step in game.steps}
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


def dealt_after_mulligan(shuffled: Table, seats: Seating, *, blocks: bool, count: int) -> Table:
    """The game again, from a deck that every card has been shuffled back into."""
    from deckgui.odds.on_table.dealing import GameDeal  # It loads the question language.

    deal = GameDeal(
        shuffled,
        seats,
        blocks=blocks,
        reshuffle=lambda table: at_once(lambda: table),
        mulligan=True,
    )
    return replace(finish(deal.deal()), mulligans=count)

"""Rivals who leave the table: by folding, or because fewer players were chosen."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.play import moved, pile_on_felt
from deckgui.core.table import Table
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.language.text.printing import write_deal
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.piles import PileSpec
from deckgui.odds.table.seats import has_seats_for


def rival_seats(deal: Deal) -> list[int]:
    """Return the seats of the rivals, or none in a game that has no choice of players."""
    game = deal.game
    if game is None or not game.rival_pile:
        return []
    names = enumerate(deal.sizes)
    return [seat for seat, name in names if re.fullmatch(f"{game.rival_pile}[0-9]*", name)]


def can_fold(deal: Deal, seat: int | None) -> bool:
    rivals = rival_seats(deal)
    return seat in rivals and len(rivals) > 1 and _is_listed_but_for_ranges(deal)


def _is_listed_but_for_ranges(deal: Deal) -> bool:
    game = deal.game
    listed = game.by_players.get(len(rival_seats(deal)) + 1) if game else None
    plain = [replace(pile, hand_range=None) for pile in deal.members]
    return listed is not None and plain == read_deal(listed, game).members


def with_ranges_of(listed: Deal, seats: Sequence[PileSpec], deck: Deck) -> Deal:
    """Return a game's listed deal, with its players in turn on the ranges of these seats."""
    ranges = [pile.hand_range for pile in seats if pile.role.may_play]
    if not any(ranges):
        return listed
    by_name = dict(zip(listed.range_holders, ranges, strict=False))
    piles = (replace(pile, hand_range=by_name.get(pile.name)) for pile in listed.members)
    return read_deal(write_deal(listed.with_piles(piles), deck), listed.game)


def folded(table: Table, deal: Deal, seat: int | None) -> tuple[Table, Deal]:
    """Return the table and the deal without that seat. Its cards are set aside as they lay."""
    game = deal.game
    rivals = rival_seats(deal)
    if game is None or not _is_listed_but_for_ranges(deal):
        raise InputError("These piles are your own, so edit them to take a rival away.")
    if len(rivals) == 1:
        raise InputError("The last rival cannot fold, since no showdown would be left.")
    if seat is None or seat not in rivals or not has_seats_for(table, deal):
        raise InputError("Select a card of the rival who folds, or right-click that seat.")
    if hand := table.hands[seat]:
        table = moved(table, hand, pile_on_felt(table, is_played=False))
    staying = [pile for at, pile in enumerate(deal.members) if at != seat]
    fewer = with_ranges_of(read_deal(game.by_players[len(rivals)], game), staying, table.deck)
    hands = (*table.hands[:seat], *table.hands[seat + 1 :])
    return replace(table, hands=hands, names=tuple(fewer.sizes)), fewer


def with_leavers_last(table: Table, old: Deal, new: Deal) -> Table:
    """Return the table with the rivals who are to leave moved to the last seats.

    Empty seats leave first, then those that show no card. Those who stay keep their order.
    """
    seats = rival_seats(old) if has_seats_for(table, old) else []
    by_claim = sorted(seats, key=lambda seat: (not table.face_up(seat), not table.hands[seat]))
    staying = by_claim[: len(rival_seats(new))]
    in_order = sorted(seats, key=lambda seat: seat not in staying)
    source = dict(zip(seats, in_order, strict=True))
    hands = (table.hands[source.get(seat, seat)] for seat in range(len(table.hands)))
    return replace(table, hands=tuple(hands))


def emptied_seat(before: Table, after: Table, deal: Deal) -> int | None:
    """Return a rival who could fold, and whose last known cards have just been set aside."""
    if not has_seats_for(before, deal):
        return None
    aside = {card for hand in after.hands[len(after.names) :] for card in hand}
    for seat in rival_seats(deal):
        has_gone = not after.hands[seat] and not aside.isdisjoint(before.face_up(seat))
        if has_gone and can_fold(deal, seat):
            return seat
    return None

"""A game's seats on the table, and its later deals such as the flop. These run no rule."""

from collections.abc import Sequence
from dataclasses import replace

from deckgui.core.errors import InputError
from deckgui.core.table import Table
from deckgui.core.words import counted
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import LaterDeal
from deckgui.odds.model.rules import bottom_of


def seated_for(table: Table, deal: Deal) -> Table:
    """Return the table gathered, with the deal's piles laid out empty."""
    return table.seated(list(deal.sizes))


def has_seats_for(table: Table, deal: Deal) -> bool:
    names = tuple(deal.sizes)
    return bool(names) and table.names[: len(names)] == names


def with_hand(table: Table, index: int, hand: Sequence[int]) -> Table:
    hands = (*table.hands[:index], tuple(hand), *table.hands[index + 1 :])
    gone = set(table.hands[index]).difference(hand)
    return replace(table, hands=hands, face_down=table.face_down - gone)


def _is_being_drawn(table: Table, deal: Deal) -> bool:
    """Return whether the opening hand is still short. Turns begin only once it is whole."""
    name = table.names[0]
    return name not in table.kept and len(table.hands[0]) < deal.sizes[name]


def is_owing(table: Table, deal: Deal) -> bool:
    """Return whether the first hand has yet to put cards on the bottom for its mulligans."""
    return bool(table.owed and deal.piles and bottom_of(deal.piles[0].rule))


def next_later_deal(table: Table, deal: Deal) -> LaterDeal | None:
    """Return what the game does next after its deal, such as the flop."""
    game = deal.game
    if not has_seats_for(table, deal) or not table.is_dealt:
        return None
    if is_owing(table, deal):
        return LaterDeal(title=f"Keep, and bottom {table.owed:,}", pile=table.names[0])
    if game is None:
        return None
    if deal.has_opening_hand and _is_being_drawn(table, deal):
        return None
    for later in game.later_deals:
        size = deal.sizes.get(later.pile, 0) - table.gone_from(later.pile)
        if later.pile in table.kept:
            size = len(table.hands[table.names.index(later.pile)])
        wanted = min(later.cards or size, size)
        if size and len(table.face_up(table.names.index(later.pile))) < wanted:
            return replace(later, cards=wanted) if later.cards else later
    return None


def with_later_deal(table: Table, later: LaterDeal) -> Table:
    """Return the table after a later deal. Face-down cards are turned before any is drawn."""
    index = table.names.index(later.pile)
    hand = table.hands[index]
    wanted = later.cards - len(table.face_up(index)) if later.cards else 1
    turned = [card for card in hand if card in table.face_down][:wanted]
    drawn = table.rest[: wanted - len(turned)]
    if len(turned) + len(drawn) < wanted:
        raise InputError(f"That takes {counted(wanted, 'card')}, and the deck has too few left.")
    table = replace(table, face_down=table.face_down.difference(turned))
    return with_hand(table, index, (*hand, *drawn))

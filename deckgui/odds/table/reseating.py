"""Carrying the cards on the table over to piles that have been edited."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from deckgui.core.card_text import find_more_cards
from deckgui.core.cards import Card
from deckgui.core.errors import InputError
from deckgui.core.table import Pile, Table
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.term import Text
from deckgui.odds.table.bottoming import with_cards_owed
from deckgui.odds.table.folding import with_leavers_last
from deckgui.odds.table.seats import seated_for


def new_names(old: Deal, new: Deal) -> dict[str, str]:
    """Return each renamed pile's new name.

    Where as many names came as went, they pair in order. Otherwise they must be at the same place.
    """
    before = {pile.name: pile for pile in old.piles}
    after = {pile.name: pile for pile in new.piles}
    gone = [pile for name, pile in before.items() if name not in after]
    come = [pile for name, pile in after.items() if name not in before]
    lined_up = (gone, come) if len(gone) == len(come) else (before.values(), after.values())
    names = {}
    for was, now in zip(*lined_up, strict=False):
        if was in gone and now in come:
            names[was.name] = now.name
            names.update(zip(was.member_names, now.member_names, strict=False))
    return names


def reseated(table: Table, old: Deal, new: Deal) -> Table:
    """Return the table under the new piles, each with the cards that it had if they still fit."""
    names = new_names(old, new)
    table = _renamed(with_leavers_last(table, old, new), names)
    sizes = {names.get(name, name): size for name, size in old.sizes.items()}
    named_before = {names.get(name, name): cards for name, cards in _named(table, old).items()}
    named = {
        name: cards for name, cards in _named(table, new).items() if cards != named_before.get(name)
    }

    ranges = {names.get(each.name, each.name): each.hand_range for each in old.members}
    newly_ranged = {p.name for p in new.members if p.hand_range not in (None, ranges.get(p.name))}

    def fits(name: str, hand: Pile) -> bool:
        size = new.sizes[name]
        has_room = size == sizes.get(name) or len(hand) + table.gone_from(name) <= size
        # Cards that a rule has just been told of outrank those that lay there.
        is_claimed = any(not cards.isdisjoint(table.cards(hand)) for cards in named.values())
        return has_room and not is_claimed and not (hand and name in {*named, *newly_ranged})

    lying = dict(zip(table.names, table.hands, strict=False))
    if table.names == tuple(new.sizes) and all(fits(name, lying[name]) for name in lying):
        resized = (name for name, size in new.sizes.items() if size != sizes.get(name))
        is_deciding = table.mulligans and table.names[0] not in table.kept
        table = replace(table, kept=table.kept.difference(resized))
        with suppress(InputError):  # The odds say what is wrong with the new rule.
            return with_cards_owed(table, new) if is_deciding else table
        return table
    seated = seated_for(table, new)
    if new.has_opening_hand:  # Its piles count together, so half of them would mislead.
        return seated
    hands = []
    for name in new.sizes:
        # A pile and the first of a group of the same name are one player.
        aliases = (name, name.removesuffix("1"), f"{name}1")
        mine = (each for each in aliases if each == name or each not in new.sizes)
        hand = next((lying.pop(each) for each in mine if each in lying), ())
        hands.append(hand if fits(name, hand) else ())
    hands += table.hands[len(table.names) :]  # Cards that were laid aside are still dead.
    face_down = table.face_down.intersection(card for hand in hands for card in hand)
    return replace(seated, hands=tuple(hands), face_down=face_down)


def _renamed(table: Table, names: Mapping[str, str]) -> Table:
    def now(name: str) -> str:
        return names.get(name, name)

    return replace(
        table,
        names=tuple(map(now, table.names)),
        kept=frozenset(map(now, table.kept)),
        spent=tuple(map(now, table.spent)),
        played=tuple((card, now(source)) for card, source in table.played),
    )


def _named(table: Table, deal: Deal) -> dict[str, set[Card]]:
    """Return the cards that each pile's rule says it holds, for the piles that have any."""
    named = {}
    for pile in deal.piles:
        if isinstance(pile.known, Text):
            with suppress(InputError):  # The odds say what is wrong with them.
                places = find_more_cards(table.deck, pile.known.text, ())
                named[pile.name] = set(table.cards(places))
    return named

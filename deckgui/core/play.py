"""Moving cards by hand. `Table.order` keeps every card throughout, so no move can lose one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto

from deckgui.core.errors import InputError
from deckgui.core.table import Pile, Rearranged, Table


class Elsewhere(Enum):
    """Where cards can be moved to, other than a hand that is on the table."""

    DECK = auto()
    NEW_PILE = auto()


# A number is the index of a hand.
Target = int | Elsewhere


def moved(table: Table, cards: Sequence[int], to: Target, *, before: int | None = None) -> Table:
    """Move cards to a pile: in front of the card `before` or, if that is not there, last.

    Between hands they stay the way up that they were.
    """
    going = tuple(dict.fromkeys(cards))
    gone = set(going)

    def without(pile: Pile) -> Pile:
        return tuple(card for card in pile if card not in gone)

    def joined(pile: Pile) -> Pile:
        at = pile.index(before) if before in pile else len(pile)
        return (*without(pile[:at]), *going, *without(pile[at:]))

    hands = [joined(hand) if at == to else without(hand) for at, hand in enumerate(table.hands)]
    if to is Elsewhere.NEW_PILE:
        hands.append(going)
    kept = tuple(hand for at, hand in enumerate(hands) if hand or at < len(table.names))
    table = table.forgetting(going)
    if to is not Elsewhere.DECK:
        return replace(table, hands=kept)
    rest = joined(table.rest)
    table = replace(table, hands=kept, face_down=table.face_down - gone)
    return table if table.rest == rest else table.with_rest(rest, Rearranged.BY_HAND)


def would_be_played(table: Table, cards: Sequence[int]) -> bool:
    """Whether any of them counts for a pile of the game, as a card on the felt may go on doing."""
    counting = set(dict(table.played)).union(*table.hands[: len(table.names)])
    return not counting.isdisjoint(cards)


def pile_on_felt(table: Table, *, is_played: bool) -> Target:
    """Return where cards dropped on the felt go.

    Beside a game, one pile gathers the played cards and one the dead. With no game, it is a new
    hand.
    """
    beside = range(len(table.names), len(table.hands)) if table.names else ()
    alike = (at for at in beside if bool(table.played_in(at)) == is_played)
    return next(alike, Elsewhere.NEW_PILE)


def free_from_face_down(table: Table, cards: Sequence[int]) -> Table:
    """Return any of these cards that lie face down to the deck, swapping in unseen ones.

    So any unseen card can be asked for, and nothing shows where it was.
    """
    wanted = set(cards)
    hidden = (card for card in cards if card in table.face_down)
    spare = (card for card in table.rest if card not in wanted and card not in table.placed)
    stand_in = dict(zip(hidden, spare, strict=False))
    return replace(
        table,
        hands=tuple(tuple(stand_in.get(card, card) for card in hand) for hand in table.hands),
        face_down=frozenset(stand_in.get(card, card) for card in table.face_down) - wanted,
        played=tuple((stand_in.get(card, card), source) for card, source in table.played),
    )


def put_back(table: Table, cards: Sequence[int], *, on_top: bool, deck_is_seen: bool) -> Table:
    """Put cards on the deck's top or bottom. Only one whose face was seen is known to be there."""
    blind = set() if deck_is_seen else set(table.rest).difference(table.placed)
    seen = frozenset(cards) - blind - table.face_down
    top = next(iter(table.rest), None)
    paid = len(set(cards).intersection(*table.hands[:1]))
    table = moved(table, cards, Elsewhere.DECK, before=top if on_top else None)
    if on_top:
        return replace(table, on_top=table.on_top | seen)
    return replace(table, on_bottom=table.on_bottom | seen, owed=max(0, table.owed - paid))


def waiting_sizes(table: Table, sizes: Mapping[str, int]) -> dict[str, int]:
    """The sizes that piles are still to be brought up to."""
    waiting = (name for name in sizes if name not in table.kept)
    return {name: max(0, sizes[name] - table.gone_from(name)) for name in waiting}


def with_plays_undone(table: Table) -> Table:
    """Return the table with each played card back in the pile that it counts for."""
    drawn = replace(table, played=())
    for card, source in table.played:
        drawn = moved(drawn, [card], table.names.index(source))
    return drawn


def top_card(table: Table) -> int:
    if not table.rest:
        raise InputError("The deck has no cards left to draw; Gather first.")
    return table.rest[0]


def pile_to_draw_to(table: Table, sizes: Mapping[str, int]) -> Target:
    """Return the first pile that is short of its size, else the first pile, else a new one."""
    sizes = waiting_sizes(table, sizes)
    short = (at for at, name in enumerate(table.names) if len(table.hands[at]) < sizes.get(name, 0))
    return next(short, 0 if table.hands else Elsewhere.NEW_PILE)


def flipped(table: Table, cards: Sequence[int]) -> Table:
    """Turn cards over, but for those in the deck, which lies one way up as a whole."""
    return replace(table, face_down=table.face_down ^ set(cards).difference(table.rest))


def start_mulligan(table: Table, index: int) -> Table:
    """Return a hand's cards to the deck, keeping its place on the table."""
    hands = (*table.hands[:index], (), *table.hands[index + 1 :])
    return replace(
        table.forgetting(table.hands[index]),
        hands=hands,
        face_down=table.face_down.difference(table.hands[index]),
        kept=table.kept - {table.hand_name(index)},
        mulligans=table.mulligans + (index == 0),
    )


def finish_mulligan(shuffled: Table, index: int, before: Table, size: int = 0) -> Table:
    """Refill the hand with `size` cards or as many as it had `before`, each the same way up."""
    old = before.hands[index]
    new = shuffled.rest[: size or len(old)]
    hidden = [card for card, was in zip(new, old, strict=False) if was in before.face_down]
    return flipped(moved(shuffled, new, index), hidden)


def piles_holding(table: Table, cards: Sequence[int]) -> list[Target]:
    """Return the pile that each of these cards lies in."""
    hand_of = {card: at for at, hand in enumerate(table.hands) for card in hand}
    return [hand_of.get(card, Elsewhere.DECK) for card in cards]

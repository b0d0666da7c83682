"""The rules of blackjack, for hands of points: an ace is 1, and a court card 10."""

from collections.abc import Sequence
from enum import StrEnum

from deckgui.core.cards import FACE_RANKS, JOKER, PlayingCard
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError

# The points of each card of a hand.
Points = Sequence[int]

ACE = 1
TEN = 10
BEST_TOTAL = 21
DEALER_STANDS = 17
NATURAL_PAYS = 1.5
SPLIT_RULES = (
    "Two cards of equal value split once. Each hand may then double, but split aces get one card "
    "each, and 21 is no natural. Each hand is played for the best without regard to the cards "
    "that the other draws."
)


class Choice(StrEnum):
    STAND = "stand"
    HIT = "hit"
    DOUBLE = "double"
    SPLIT = "split"


def card_points(deck: Deck) -> tuple[int, ...]:
    """Return each card's points, by its place in the new deck. Refuse a deck that has none."""
    if any(card.face == JOKER for card in deck.counts):
        raise InputError("Blackjack has no value for a joker; use a deck without them.")
    if deck.families != {PlayingCard}:
        raise InputError("Blackjack needs ordinary playing cards, such as the standard deck.")
    return tuple(rank_points(card.rank or 0) for card in deck.cards)


def rank_points(rank: int) -> int:
    return ACE if rank == FACE_RANKS["A"] else min(rank, TEN)


def is_soft(hand: Points) -> bool:
    """Return whether an ace counts 11."""
    return ACE in hand and sum(hand) + TEN <= BEST_TOTAL


def total(hand: Points) -> int:
    return sum(hand) + TEN * is_soft(hand)


def is_natural(hand: Points) -> bool:
    return sorted(hand) == [ACE, TEN]


def dealer_draws(hand: Points, *, hits_soft_17: bool) -> bool:
    return total(hand) < DEALER_STANDS + (hits_soft_17 and is_soft(hand))


def choices(hand: Points, *, is_split: bool = False) -> tuple[Choice, ...]:
    """Return what may be done with a hand of two cards or more, which may come from a split."""
    if total(hand) > BEST_TOTAL:
        return ()
    if is_natural(hand) and not is_split:
        return (Choice.STAND,)
    if len(hand) > 2:
        return Choice.STAND, Choice.HIT
    may_split = hand[0] == hand[1] and not is_split
    return Choice.STAND, Choice.HIT, Choice.DOUBLE, *[Choice.SPLIT] * may_split


def takes_one_card(split_card: int) -> bool:
    """Return whether each hand of a split must stand on its second card."""
    return split_card == ACE


def payoff(hand: Points, dealer: Points, *, is_split: bool = False) -> float:
    """Return what a bet of 1 gains, once both hands are played out."""
    if total(hand) > BEST_TOTAL:
        return -1
    if is_natural(hand) and not is_split:
        return 0 if is_natural(dealer) else NATURAL_PAYS
    if is_natural(dealer):
        return -1
    if total(dealer) > BEST_TOTAL:
        return 1
    return (total(hand) > total(dealer)) - (total(hand) < total(dealer))


def gain_text(gain: float, places: int) -> str:
    """Return a gain with its sign, as `+0.381` or `-0.543`."""
    return f"{gain:+z.{places}f}"

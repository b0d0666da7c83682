"""A round in words: whose turn it is, or how it ended."""

from contextlib import suppress

from deckgui.core.errors import InputError
from deckgui.core.table import Table
from deckgui.core.words import counted
from deckgui.odds.blackjack.rounds import DEALER, DISCARDS, ME, SPLIT, Round
from deckgui.odds.blackjack.rules import (
    ACE,
    BEST_TOTAL,
    Points,
    card_points,
    is_natural,
    is_soft,
    total,
)


def round_words(now: Round) -> str:
    return _turn_words(now, now.turn) if now.turn else _result_words(now)


def total_words(hand: Points) -> str:
    return f"{'soft ' * is_soft(hand)}{total(hand)}"


def seat_words(table: Table, seat: int) -> str:
    """Return a seat's caption: its total, whatever the odds are asked about."""
    name, cards = table.hand_name(seat), table.face_up(seat)
    if name == DISCARDS:
        return counted(len(table.hands[seat]), "card")
    with suppress(InputError):
        if name in (ME, SPLIT, DEALER) and cards:
            hand = [table.deck.cached(card_points)[card] for card in cards]
            if len(cards) < len(table.hands[seat]):
                return f"shows {_upcard_words(hand)}"
            return total_words(hand) + ", bust" * (total(hand) > BEST_TOTAL)
    return ""


def _upcard_words(showing: Points) -> str:
    return "an ace" if showing == [ACE] else str(total(showing))


def _turn_words(now: Round, name: str) -> str:
    hand = now.hands[name]
    whose = ("First hand: " if name == ME else "Split hand: ") if now.is_split else "You have "
    return f"{whose}{total_words(hand)} against {_upcard_words(now.showing)}."


def _result_words(now: Round) -> str:
    gain = sum(now.payoffs.values())
    outcome = f"You {'win' if gain > 0 else 'lose'} {abs(gain):g}" if gain else "Push"
    if now.is_split and not gain:
        outcome = "You break even"
    hands = " and ".join(
        _hand_words(hand, may_be_natural=not now.is_split)
        + " doubled" * (name in now.table.doubled)
        for name, hand in now.hands.items()
    )
    dealer = f" against {_hand_words(now.showing, may_be_natural=True)}" if now.live else ""
    return f"{outcome}: {hands}{dealer}."


def _hand_words(hand: Points, *, may_be_natural: bool) -> str:
    if may_be_natural and is_natural(hand):
        return "a natural"
    return f"a bust {total(hand)}" if total(hand) > BEST_TOTAL else str(total(hand))

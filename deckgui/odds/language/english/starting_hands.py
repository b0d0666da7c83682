"""A poker range within a sentence, such as `AKs` or `TT+, 55-77`, as a test of two hole cards."""

import re
from collections.abc import Iterator, Set
from itertools import groupby

from deckgui.core.cards import SUIT_NAMES
from deckgui.odds.language.english.templates import joined, template
from deckgui.odds.language.text.ranges import parse_range
from deckgui.odds.model.ranges import RANK_LETTERS, STARTING_HANDS, Combo, StartingHand
from deckgui.odds.model.term import Source, Term

_HAND = "[AKQJT2-9]{2}[so]?"
RANGE_PART = re.compile(rf"\b(?:(?:[AKQJT2-9][cdhs]){{2}}\b|{_HAND}(?:[-–]{_HAND}\b|\+|\b))")
# In "AK or AQ suited" the last part stays out, since "suited" may be said of it alone.
RANGE = re.compile(
    rf"{RANGE_PART.pattern}(?:(?: *[,/] *| +)(?:(?:and|or) +)?{RANGE_PART.pattern}"
    r"(?![-–+]| *(?:suited|off|unsuited|of)))*"
)


def range_test(hands: Source) -> Term:
    """Return the test that `it` is one of these hands. Raise InputError for a part at fault."""
    parts = (hands.at(part.span()) for part in RANGE_PART.finditer(hands.text, *hands.span))
    combos = {combo for part in parts for combo in parse_range(part).combos}
    whole = [hand for hand in STARTING_HANDS if hand.combos <= combos]
    words = dict.fromkeys(_word(hand, whole) for hand in whole if hand.high > hand.low)
    odd = sorted(map(_two_cards, combos.difference(*(hand.combos for hand in whole))))
    tests = (*_pairs({*whole}), *(f"{word}(it)" for word in words), *odd)
    return joined("or", [template(test) for test in tests])


def _pairs(hands: Set[StartingHand]) -> Iterator[str]:
    """Yield a test for each unbroken run of pocket pairs."""
    for is_held, run in groupby(RANK_LETTERS, lambda rank: StartingHand(rank, rank) in hands):
        low, *higher = run
        if is_held and higher:
            is_open = higher[-1] == max(RANK_LETTERS)
            limits = f">= {low}" if is_open else f"between {low} and {higher[-1]}"
            yield f"pocket_pair(it) and min(rank, it) {limits}"
        elif is_held:  # Below TT, the two ranks would spell a number.
            yield f"{StartingHand(low, low)}(it)" if low >= 10 else f"count(a_rank({low}), it) == 2"


def _word(hand: StartingHand, hands: list[StartingHand]) -> str:
    """Return the formal word for a hand, or the one for both its suitings if both are in."""
    ranks = str(hand)[:2]
    has_both = hand._replace(is_suited=not hand.is_suited) in hands
    return ranks if has_both and not ranks.isdigit() else str(hand)


def _two_cards(combo: Combo) -> str:
    cards = (RANK_LETTERS[rank] + SUIT_NAMES[suit][0].upper() for rank, suit in sorted(combo))
    return " and ".join(f"count({card}, it) >= 1" for card in cards)

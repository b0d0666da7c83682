"""Parsing and printing a poker range, such as `TT+, AQs+, AKo`."""

import re
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import groupby

from deckgui.core.cards import SUIT_BY_WORD, SUIT_NAMES
from deckgui.core.errors import InputError, Reading
from deckgui.core.words import quoted
from deckgui.odds.model.ranges import (
    RANK_LETTERS,
    STARTING_HANDS,
    Combo,
    HandRange,
    StartingHand,
    every_combo,
)
from deckgui.odds.model.term import Source

ANY_HAND = "any"
_EXAMPLES = "AK, AKs, AKo, AsKs, 22+, A2s+, 55-99 or KTs-K7s"
_RANK = "(10|[2-9tjqka])"
_SUIT = "([cdhs♣♦♥♠])"
# How a range starts. It tells the word `from` from the same word in a card's name.
RANGE_START = rf"{_RANK}{_SUIT}?{_RANK}[cdhso]?\b"
_PART = re.compile(r"any(?:\s+(?:hand|two))?\b|[^,\s]+(?:\s*[-–]\s*[^,\s]+)?", re.IGNORECASE)
_RANKS = {letter.lower(): rank for rank, letter in RANK_LETTERS.items()} | {"10": 10}
_ACE = _RANKS["a"]


def parse_range(source: Source) -> HandRange:
    """Parse the source's span. Raise InputError with the place of the part at fault."""
    parts = [source.at(part.span()) for part in _PART.finditer(source.text, *source.span)]
    if not parts:
        raise InputError(
            f"A range needs some hands, such as {_EXAMPLES}.", source.field, source.span
        )
    combos = frozenset(combo for part in parts for combo in _combos(part))
    return HandRange(combos, source.at((parts[0].span[0], parts[-1].span[1])))


def _fault(part: Source, why: str = f"Write hands as {_EXAMPLES}") -> InputError:
    message = f"{quoted(part.written)} is not part of a range. {why}."
    return InputError(message, part.field, part.span)


def _combos(part: Source) -> Set[Combo]:
    text = part.written.lower()
    if text.split()[0] in (ANY_HAND, "random"):
        return every_combo()
    if cards := re.fullmatch(f"{_RANK}{_SUIT}" * 2, text):
        faces = frozenset((_RANKS[cards[at]], SUIT_BY_WORD[cards[at + 1]]) for at in (1, 3))
        if len(faces) == 1:
            raise _fault(part, "It has the same card twice")
        return {faces}
    first, *others = re.split(r"\s*[-–]\s*", text.removesuffix("+"))
    high, low, suits = _shape(first, part)
    ranks = [(high, low)]
    if len(others) + text.endswith("+") > 1:
        raise _fault(part)
    if others:
        ranks = _between((high, low, suits), _shape(others[0], part), part)
    elif text.endswith("+"):
        ranks = _and_better(high, low, suits, part)
    suitings = {"s": [True], "o": [False], "": [True, False] if high > low else [False]}[suits]
    hands = (StartingHand(*two, is_suited) for two in ranks for is_suited in suitings)
    return {combo for hand in hands for combo in hand.combos}


def _shape(text: str, part: Source) -> tuple[int, int, str]:
    """Return the higher rank, the lower, and any `s` or `o`."""
    if not (hand := re.fullmatch(f"{_RANK}{_RANK}([so]?)", text)):
        raise _fault(part)
    low, high = sorted([_RANKS[hand[1]], _RANKS[hand[2]]])
    if high == low and hand[3]:
        raise _fault(part, "A pair takes no s or o")
    return high, low, hand[3]


def _and_better(high: int, low: int, suits: str, part: Source) -> list[tuple[int, int]]:
    if high == low:
        return [(rank, rank) for rank in range(low, _ACE + 1)]
    # The lower card cannot rise, so some players mean that both do.
    if high == low + 1 < _ACE:
        alone = RANK_LETTERS[high] + RANK_LETTERS[low] + suits
        meanings = {alone: f"{alone} alone", f"AK{suits}-{alone}": f"{alone} and higher connectors"}
        before, after = part.text[: part.span[0]], part.text[part.span[1] :]
        readings = [Reading(before + text + after, words) for text, words in meanings.items()]
        message = f"{quoted(part.written)} can mean two things."
        raise InputError(message, part.field, part.span, readings=readings)
    return [(high, kicker) for kicker in range(low, high)]


def _between(
    one: tuple[int, int, str], other: tuple[int, int, str], part: Source
) -> list[tuple[int, int]]:
    (high, low, suits), (top_high, top_low, top_suits) = sorted([one, other])
    gap = high - low
    if suits == top_suits and gap == top_high - top_low:
        return [(rank + gap, rank) for rank in range(low, top_low + 1)]
    if suits == top_suits and high == top_high > top_low:
        return [(high, kicker) for kicker in range(low, top_low + 1)]
    raise _fault(part, "The ends of a run must be alike, as in 55-99, KTs-K7s or T9s-65s")


@lru_cache(maxsize=32)  # Each binding of a deal reads its ranges back several times.
def write_range(combos: frozenset[Combo]) -> str:
    """Return short text for these hands: pairs, then suited and offsuit hands, then odd ones."""
    if len(combos) == len(every_combo()):
        return f"{ANY_HAND} hand"
    whole = {hand for hand in STARTING_HANDS if hand.combos <= combos}
    downwards = list(reversed(RANK_LETTERS))
    parts = list(_runs([StartingHand(rank, rank) for rank in downwards], whole))
    suited, offsuit = (
        [
            run
            for at, high in enumerate(downwards, 1)
            for run in _runs([StartingHand(high, low, is_suited) for low in downwards[at:]], whole)
        ]
        for is_suited in (True, False)
    )
    both = {run for run in suited if run.replace("s", "o") in offsuit}
    parts += [run.replace("s", "") if run in both else run for run in suited]
    parts += [run for run in offsuit if run.replace("o", "s") not in both]
    odd = set(combos).difference(*(hand.combos for hand in whole))
    for faces in sorted((sorted(combo, reverse=True) for combo in odd), reverse=True):
        parts.append("".join(RANK_LETTERS[rank] + SUIT_NAMES[suit][0] for rank, suit in faces))
    return ", ".join(parts)


def _runs(line: Sequence[StartingHand], whole: Set[StartingHand]) -> Iterator[str]:
    """Yield the text of each unbroken run of a line of the grid, which starts with its best."""
    for is_held, run in groupby(line, whole.__contains__):
        best, *rest = run
        if is_held and not rest:
            yield str(best)
        elif is_held:
            yield f"{rest[-1]}+" if best == line[0] else f"{best}-{rest[-1]}"

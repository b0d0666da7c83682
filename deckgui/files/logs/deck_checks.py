"""Checking a log's deck for faults that all its orders share, which comparing them cannot show."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import prod

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError, Reading
from deckgui.core.statistics import poisson_tail
from deckgui.core.words import quoted
from deckgui.files.logs.counters import USUAL_SIZES
from deckgui.files.logs.faces import JOKER, Face, Key, Tier, is_joker
from deckgui.files.logs.inferred_deck import NewDeck, face_name, with_codes_read, words_of
from deckgui.files.logs.orders import cards_are

# In a smaller deck, such as 1, 1, 2, 3, one doubled card says nothing.
_FEWEST_TO_MISS_AN_END = 8
# Asked well before the audit would call it a bias.
_TOO_OFTEN = 0.001


def _describe_doubled(doubled: Sequence[str], lost: Sequence[str]) -> str:
    return cards_are(doubled, "doubled") + (f", and {cards_are(lost, 'missing')}" if lost else "")


def check_no_card_is_always_lost(orders: Array, keys: Sequence[Key], names: Sequence[str]) -> None:
    """Raise InputError if the orders, which hold the same cards, have one in another's place."""
    if problem := describe_replaced_cards(orders[0], keys, names):
        copies = Reading("--allow-copies", "The deck really holds these cards: judge their order")
        which = "every" if len(orders) > 1 else "this"
        message = f"In {which} order, {problem}. A shuffle that does this is broken."
        raise InputError(message, "copies", readings=[copies])


def describe_replaced_cards(order: Array, keys: Sequence[Key], names: Sequence[str]) -> str | None:
    """Return words on the cards that are doubled in place of others, or None if none seems to be.

    This can be told only in a regular deck, such as 1 to 20.
    """
    keys = with_codes_read(keys)
    jokers = [card for card in order.tolist() if is_joker(keys[card])]
    counts = Counter(card for card in order.tolist() if not is_joker(keys[card]))
    usual, regular = Counter(counts.values()).most_common(1)[0] if counts else (0, 0)
    doubled = [card for card, count in counts.items() if count > usual]
    if not (doubled or jokers) or 3 * regular < 2 * len(counts) or not counts:
        return None
    if (gaps := _missing_cards([keys[card] for card in counts])) is None:
        return None
    surplus = counts.total() - usual * len(counts)
    if not doubled:
        doubled = jokers[:1]
        is_broken = 0 < len(gaps) < len(jokers) and len(set(jokers)) < len(jokers)
    elif gaps:
        is_broken = surplus == usual * len(gaps)
    else:
        is_broken = _has_lost_an_end(counts, [keys[card] for card in counts], usual, surplus)
    lost = [names[card] for card, count in counts.items() if count < usual]
    return (
        _describe_doubled([names[card] for card in doubled], [*gaps, *lost]) if is_broken else None
    )


def _has_lost_an_end(counts: Counter[int], keys: Sequence[Key], usual: int, surplus: int) -> bool:
    """Return whether a deck with no gap has lost a card: from a shoe, or from the end of a run."""
    if len(counts) + 1 < _FEWEST_TO_MISS_AN_END:
        return False
    if surplus == 0:
        return max(counts.values()) == usual + 1
    # Two jokers may share the number before or after a deck's own.
    most = max(zip(counts.values(), keys, strict=True))
    are_jokers = len(counts) - 1 in USUAL_SIZES and most[1] in (min(keys), max(keys))
    return surplus in (usual, 2) and most[0] <= 2 * usual and not are_jokers


def _missing_cards(keys: Sequence[Key]) -> list[str] | None:
    """Return the cards that would fill out a run, or a grid of suits and ranks; None if neither."""
    faces = [key for key in keys if isinstance(key, Face)]
    if len(faces) == len(keys):
        gaps: list[Face] = []
        for tier in (Tier.SUITED, Tier.TRUMP):
            seen = {face for face in faces if face.tier is tier}
            suits, ranks = {face.suit for face in seen}, {face.rank for face in seen}
            if len(suits) == 1 and max(ranks) - min(ranks) < 2 * len(ranks):
                ranks |= set(range(int(min(ranks)), int(max(ranks))))
            gaps += sorted({Face(tier, *card) for card in product(suits, ranks)} - seen)
        return list(map(face_name, gaps))
    words = {tuple(words_of(str(key))) for key in keys}
    fields = [set(field) for field in zip(*words, strict=False)]
    runs = list(map(_run_through, fields))
    fields = [run or field for run, field in zip(runs, fields, strict=True)]
    if len(set(map(len, words))) > 1 or prod(map(len, fields)) > 2 * len(words):
        return None
    missing = [" ".join(card) for card in sorted(set(product(*fields)) - words)]
    return missing if missing or (any(runs) and len(words) == len(keys)) else None


def _run_through(words: set[str]) -> set[str]:
    """Return the run of numbers or letters that these words nearly fill, if there is one."""
    run: set[str] = set()
    if all(map(str.isdecimal, words)):
        run = set(map(str, range(min(map(int, words)), max(map(int, words)) + 1)[: 2 * len(words)]))
    elif all(len(word) == 1 and word.isalpha() for word in words):
        run = set(map(chr, range(ord(min(words)), ord(max(words)) + 1)[: 3 * len(words) // 2]))
    return run if len(words) > 1 and run >= words else set()


def check_against_deck(order: Array, deck: NewDeck) -> None:
    """Refuse an order that has a card more often than the deck that the user named."""
    surplus = np.bincount(order, minlength=len(deck.names))
    surplus -= np.bincount(deck.kinds, minlength=len(deck.names))
    doubled, lost = (
        [deck.names[at] for at in np.flatnonzero(x)] for x in (surplus > 0, surplus < 0)
    )
    if doubled:
        problem = _describe_doubled(doubled, lost if len(order) == len(deck.kinds) else [])
        raise InputError(f"A card comes more often than the deck holds it: {problem}.", "deck")


def check_jokers(deals: Array, keys: Sequence[Key], names: Sequence[str]) -> None:
    """Ask how many jokers the deck has, if one comes too often in partial deals.

    Two jokers seldom meet in a hand, and would pass for one that the shuffle favours.
    """
    if JOKER in keys:
        dealt = np.bincount(deals.ravel(), minlength=len(keys))
        if poisson_tail(int(dealt[keys.index(JOKER)]), float(dealt.mean())) < _TOO_OFTEN:
            name = quoted(names[keys.index(JOKER)])
            message = f"{name} comes more often than the other cards. Say how many the deck holds."
            raise InputError(message, "deck")

"""Finding orders that are not shuffles of their own: the new deck, or a shuffle shown again.

They come with a fixed period or under a heading of their own. A shuffle that fails now and then has
neither, and one that always fails leaves nothing else, so both are still judged.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError, Reading
from deckgui.core.words import quoted
from deckgui.files.logs.faces import fold_case
from deckgui.files.logs.log import Judged
from deckgui.files.logs.orders import FEWEST_FOR_A_PATTERN, Orders, hash_weights
from deckgui.files.logs.rows import NO_LABEL, Rows

_SAYS_UNSHUFFLED = re.compile(
    r"\b(?:before|origin|initial|unshuffled|unmixed|sorted|ordered|new|fresh|start|input|reset"
    r"|pre\b|avant|vorher|vor\b|antes|prima|in order)"
)
_SAYS_SHUFFLED = re.compile(r"\b(?:(?:re)?shuffl|after|mix|result|output|random|final)")
_SAYS_REARRANGED = re.compile(r"\b(?:sort|revers|cut|again|by (?:rank|suit|value))")
# Decks sorted again may come at any phase of a short period; the new deck opens one of any length.
_LONGEST_PERIOD = 4
# A line for each swap of a Tarot deck, and one for the result.
_LONGEST_ROUND = 80
_FEWEST_ROUNDS = 5
_ORDERS_COMPARED = 1000
_CARDS_COMPARED = 50_000
_MOST_HEADINGS = 12
_MOST_TITLES_ALIKE = 4
_FEWEST_TO_SEE_A_DEAL = 10
# Equal orders are no accident once the odds against them are this long.
_NO_ACCIDENT = 10**6
# Standard errors by which orders must be more alike than others.
_ALIKE = 5


def says_unshuffled(words: str) -> bool:
    """Return whether a lower-case heading announces a deck before its shuffle."""
    return bool(_SAYS_UNSHUFFLED.search(words)) and "after" not in words


def says_shuffled(words: str) -> bool:
    """Return whether a lower-case heading announces a shuffled deck."""
    return bool(_SAYS_SHUFFLED.search(words)) and not says_unshuffled(words)


def words_above(rows: Rows, row: int) -> str:
    """Return a row's label and, unless that says what the row is, its heading too."""
    own = fold_case(rows.texts[rows.labels[row]])
    if says_shuffled(own) or says_unshuffled(own):
        return own
    return f"{fold_case(rows.texts[rows.headings[row]])} {own}".strip()


@dataclass(frozen=True, eq=False)
class Heading:
    """The words above some orders, with a `mask` of the orders that are printed under them."""

    words: str
    mask: Array
    hands: Sequence[int] = ()  # the places at which the first such order starts another hand
    line: int = 0  # of a title, which stands above a whole block of orders


def headings_of(orders: Orders) -> list[Heading]:
    """Return the headings of the orders, as they first come."""
    rows = orders.rows
    firsts = rows.row_at(np.arange(orders.count) * orders.width)
    labels = rows.headings[firsts].astype(np.int32) << 16 | rows.labels[firsts]
    examples = sorted(np.unique(labels, return_index=True)[1])[:_MOST_HEADINGS]
    headings = []
    for at in examples:
        later = slice(firsts[at] + 1, int(rows.row_at((at + 1) * orders.width - 1)) + 1)
        opens_hand = (rows.lengths[later] > 1) | (rows.headings[later] != NO_LABEL)
        hands = (rows.starts[later][opens_hand] - at * orders.width).tolist()
        headings.append(Heading(words_above(rows, firsts[at]), labels == labels[at], hands))
    return headings


def titles_of(orders: Orders) -> list[Heading]:
    """Return the lines that each stand above a block of orders, such as "Mine:" and "Library:".

    A title comes once or, like "Method 1", opens the log and comes a few times.
    """
    rows = orders.rows
    times = np.bincount(rows.text_labels)
    opening = rows.text_labels[: np.searchsorted(rows.text_lines, rows.lines[0])]
    times[opening[times[opening] <= _MOST_TITLES_ALIKE]] = 1
    titles = np.flatnonzero((times == 1)[rows.text_labels])
    below = np.searchsorted(rows.lines, rows.text_lines[titles])
    firsts = rows.starts[below[below < len(rows.lines)]] // orders.width
    places = np.arange(orders.count)
    blocks = zip(titles, pairwise([*firsts.tolist(), orders.count]), strict=False)
    return [
        Heading(
            rows.texts[rows.text_labels[title]],
            (first <= places) & (places < end),
            line=int(rows.text_lines[title]),
        )
        for title, (first, end) in blocks
        if end - first >= FEWEST_FOR_A_PATTERN
    ]


def find_unshuffled(orders: Array, headings: Sequence[Heading]) -> tuple[Array, Array | None]:
    """Return a mask of the orders that are a new deck or a repeat, and the new deck if any."""
    hashes = np.einsum("ij,j->i", orders, hash_weights(orders.shape[1], bits=40))
    copies = np.bincount(orders[0]).tolist()
    log_orderings = math.lgamma(orders.shape[1] + 1) - sum(
        math.lgamma(count + 1) for count in copies
    )
    enough = 1 + math.ceil(math.log(_NO_ACCIDENT) / max(log_orderings, math.log(2)))
    for mask, new_deck in _unshuffled_candidates(orders, hashes, headings, enough):
        # A shuffle may have the new deck before it and a sorted one after it, but no more.
        if 0 < mask.sum() <= 2 * (~mask).sum():
            return mask, None if new_deck is None else orders[new_deck]
    return np.zeros(len(orders), bool), None


def _unshuffled_candidates(
    orders: Array, hashes: Array, headings: Sequence[Heading], enough: int
) -> Iterator[tuple[Array, int | None]]:
    """Yield masks of orders that may be unshuffled, each with the new deck's index or None.

    `enough` is the number of equal orders that is too many for chance.
    """
    if len(headings) > 1:
        shuffled = [each for each in headings if says_shuffled(each.words)]
        fixed = [
            each
            for each in headings
            if not np.ptp(hashes[each.mask])
            and (says_unshuffled(each.words) or each.mask.sum() >= enough)
        ]
        if len(fixed) == len(headings):  # It never shuffles, or always in the same way.
            fixed.remove(shuffled[0] if shuffled else headings[1])
        elif any(each not in fixed and each not in shuffled for each in headings):
            fixed = [each for each in fixed if each not in shuffled]
        others = (each for each in headings if each not in fixed and each not in shuffled)
        repeated = [each for each in others if _repeats_previous(each, orders, enough)]
        mask = np.any([np.zeros(len(orders), bool), *(e.mask for e in fixed + repeated[:1])], 0)
        first = int(fixed[0].mask.argmax()) if fixed else len(orders)
        is_original = fixed and says_unshuffled(fixed[0].words) and "sort" not in fixed[0].words
        yield mask, first if first < mask.argmin() or is_original else None
    if any(says_shuffled(each.words) for each in headings):
        return
    places = np.arange(len(orders))
    like_first = np.flatnonzero(hashes == hashes[0])
    for period in (*range(2, _LONGEST_PERIOD + 1), *like_first[1:-1][:1].tolist()):
        if 1 < period <= len(orders) // enough:
            phases = [phase for phase in range(period) if not np.ptp(hashes[phase::period])]
            yield np.isin(places % period, phases), 0 if 0 in phases else None
    # Print, shuffle in place, print: a, b, b, c, c, d. No clock that reseeds ticks so evenly.
    before, after = hashes[::2], hashes[1::2]
    is_long = len(before) == len(after) > max(enough, _FEWEST_ROUNDS)
    if is_long and (before[1:] == after[:-1]).all() and (before != after).any():
        yield places % 2 == 0, None


def _repeats_previous(heading: Heading, orders: Array, enough: int) -> bool:
    """Return whether each order under a heading is the one before it, reprinted or dealt out."""
    earlier = np.flatnonzero(heading.mask[1:])[:_ORDERS_COMPARED]
    if not len(earlier) or heading.mask[earlier].any():
        return False
    before, after = orders[earlier], orders[earlier + 1]
    if len(earlier) >= enough and sorted(before.T.tolist()) == sorted(after.T.tolist()):
        return True
    # A hand, sorted or not, holds cards that lay at even steps in the deck.
    ranks = np.argsort(np.argsort(after, kind="stable"), kind="stable")
    came_from = np.take_along_axis(np.argsort(before, kind="stable"), ranks, axis=1)
    hands = np.split(came_from, heading.hands, axis=1)
    can_tell = 1 < len(hands) <= (before.shape[1] - _FEWEST_TO_SEE_A_DEAL) / 2 + 1
    return can_tell and not any(np.diff(np.sort(hand), 2).any() for hand in hands)


def select_from_rounds(
    orders: Array,
    headings: Sequence[Heading],
    answer: Judged | None,
    titles: Sequence[Heading] = (),
) -> tuple[Array, str] | None:
    """Return a mask of the orders to judge, and a note; or None to judge them all.

    A round is one shuffle that is shown several times: again, cut, sorted, or step by step.
    """
    if answer is Judged.ALL:
        return None
    if not (places := _first_round(orders)):
        return _select_by_heading(headings, answer) or _select_by_heading(titles, answer)
    under = [next((each for each in headings if each.mask[at]), None) for at in places]
    first, *later = words = [each.words if each else "" for each in under]
    are_copies = bool((orders[places] == orders[places[0]]).all())
    if answer is None:
        # Nobody prints one order three times in the same words, or counts each print as a shuffle.
        is_counted = says_shuffled(first) and "#" in first
        if are_copies and len(set(words)) == 1 and (len(words) > 2 or is_counted):
            return None
        is_rearranged = all(map(_SAYS_REARRANGED.search, later))
        is_before_and_after = len(later) == 1 and says_unshuffled(first) and says_shuffled(later[0])
        if is_before_and_after and not is_rearranged:
            return None  # It is the shuffle itself that changes so little.
        claims = [says_shuffled(each.replace("after", "")) for each in words]
        if first in later or any(claims[1:]) or not (claims[0] or is_rearranged):
            raise _question_about_rounds(len(words), are_copies)
        answer = Judged.FIRST
    phase = places[0 if answer is Judged.FIRST else -1]
    times = "twice" if len(places) == 2 else f"{len(places)} times"
    note = f"Each shuffle is shown {times}, and only the {answer.value} was judged."
    return (np.arange(len(orders)) - phase) % len(places) == 0, note


def _question(message: str, meanings: Sequence[str]) -> InputError:
    readings = (Reading(f"--judge {j.value}", m) for j, m in zip(Judged, meanings, strict=True))
    return InputError(message, "judge", readings=readings)


def _question_about_rounds(length: int, are_copies: bool) -> InputError:
    seen = f"The orders come in rounds of {length}, each made from the one before"
    fresh = "Each should be a fresh shuffle: judge all"
    if are_copies:
        seen = "Every order comes twice" if length == 2 else "Every order comes again"
        fresh = "Each is a shuffle, so the generator is being reseeded: judge all"
    message = f"{seen}. If they show one shuffle, judge the first or the last of each."
    return _question(message, ("Judge the first of each", "Judge the last of each", fresh))


def _select_by_heading(
    headings: Sequence[Heading], answer: Judged | None
) -> tuple[Array, str] | None:
    """Return a mask and a note for the heading that the user chose, or None if there is no choice.

    Headings such as "Mine" and "Library", in turns or in blocks, may be rival programs, so this
    asks.
    """
    common = [each for each in headings if each.mask.sum() >= FEWEST_FOR_A_PATTERN]
    in_turn = [each for each in common if not np.ptp(np.diff(np.flatnonzero(each.mask)))]
    if len(in_turn) < 2 or not all(each.words for each in in_turn):
        return None
    first, last = (
        f"the orders under {quoted(each.words)}" + (f" at line {each.line}" if each.line else "")
        for each in (in_turn[0], in_turn[-1])
    )
    if answer is None:
        meanings = (f"Judge {first}", f"Judge {last}", "They are one program's: judge all")
        raise _question("The orders come under different headings.", meanings)
    if answer is Judged.FIRST:
        return in_turn[0].mask, f"Only {first} were judged."
    return in_turn[-1].mask, f"Only {last} were judged."


def _first_round(orders: Array) -> range | None:
    """Return the indexes of the first round's orders, or None if the log has no rounds.

    Within a round each order is like the one before, and between rounds it is not. A poor shuffle
    leaves every order like the last, so it makes no rounds.
    """
    orders = orders[: min(_ORDERS_COMPARED, _CARDS_COMPARED // orders.shape[1])]
    if len(orders) < 2 * _FEWEST_ROUNDS:
        return None
    with_next = _likeness(orders[:-1], orders[1:])
    for length in range(2, min(_LONGEST_ROUND, len(orders) // _FEWEST_ROUNDS) + 1):
        rounds = with_next[: len(with_next) // length * length].reshape(-1, length, 4)
        means, spreads = rounds.mean(axis=0), rounds.var(axis=0, ddof=1)
        differs = _is_beyond_chance(means[:, None] - means, spreads[:, None] + spreads, len(rounds))
        for phase in np.flatnonzero(differs.sum(axis=0) == length - 1).tolist():
            # An order of the next round is printed in the same way, but is another shuffle.
            with_unrelated = _likeness(orders[: -1 - length], orders[1 + length :])
            is_alike = [
                _differ(with_next[b::length], with_unrelated[b::length]) for b in range(length)
            ]
            if not is_alike[phase] and sum(is_alike) == length - 1:
                return range((phase + 1) % length, (phase + 1) % length + length)
    return None


def _likeness(earlier: Array, later: Array) -> Array:
    """Return for each pair: the cards shared, those left in place, neighbours kept, and falls."""
    count, width = earlier.shape
    pairs = np.arange(count)[:, None]
    places = np.full((count, max(earlier.max(), later.max()) + 1), -1, np.int16)
    places[pairs, earlier] = np.arange(width)
    came_from = places[pairs, later]
    steps = np.diff(came_from)
    scores = (came_from >= 0, earlier == later, abs(steps) == 1, steps < 0)
    return np.column_stack([score.sum(axis=1) for score in scores]).astype(float)


def _differ(scores: Array, others: Array) -> bool:
    spreads = scores.var(axis=0, ddof=1) + others.var(axis=0, ddof=1)
    return bool(_is_beyond_chance(scores.mean(axis=0) - others.mean(axis=0), spreads, len(others)))


def _is_beyond_chance(gaps: Array, spreads: Array, pairs: int) -> Array:
    """Return whether any score's two means, each of so many pairs, differ by more than chance."""
    # Counts that happen not to vary in a few pairs could still have been one more or less.
    differs: Array = (gaps**2 * pairs > _ALIKE**2 * (spreads + 1 / pairs)).any(axis=-1)
    return differs

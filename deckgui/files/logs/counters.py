"""Leaving out what looks like a card but is a counter, a seed or a remark.

Rows that have the same label and length are taken together, and their columns are compared.
"""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError, Reading
from deckgui.core.words import quoted
from deckgui.files.logs.faces import ACE, Face, Key, read_number
from deckgui.files.logs.rows import NO_LABEL, Rows
from deckgui.files.logs.tokenisers import Notation

STANDARD_SIZE = 52
# Piquet, standard and Tarot.
USUAL_SIZES = (32, STANDARD_SIZE, 78)
# Beside words, fewer cards than this may be a count or a seed, as in "Run 3 of 10".
_SHORTEST_SURE_ROW = 3
# Rows of this length or more are not grouped by their length.
_LONG_ROW = 5
_CARDS_COMPARED = 4000
_FEWEST_TO_COUNT = 5
# A damaged line makes a counter skip, or an order differ from the others.
_COUNTING_SHARE = 0.97
_NEARLY_ALL = 0.9
_NO_NUMBER = -(10**20)
_ENDS = ((0, "opens"), (-1, "ends"))
_NOTE_ON_A_COLUMN = "The number that {} a line is a counter or a seed, and not taken for a card."


@dataclass(frozen=True, eq=False)
class _Group:
    """The rows of one label and length. `samples` has the cards of the first few."""

    label: int
    rows: Array
    samples: list[list[int]]

    @property
    def cards(self) -> list[int]:
        return list(chain.from_iterable(self.samples))


def without_counters(rows: Rows, notation: Notation, width: int | None) -> tuple[Rows, list[str]]:
    """Return the rows with only their cards, and notes on any column that was left out.

    `width` is the number of cards in an order, if that is known.
    """
    if not len(rows.cards):
        return rows, []
    values = [_numeric_value(key) for key in rows.keys]
    notes: list[str] = []
    if notation in (Notation.NUMBERS, Notation.NAMES):
        rows, notes = _without_columns(rows, values, width)
    if notation is Notation.NUMBERS:
        rows = _without_lone_seeds(rows, values)
    if notation.is_exact:
        rows = _without_remark_rows(rows, values if notation is Notation.NUMBERS else None)
    return rows, notes


def _numeric_value(key: Key) -> int:
    face = read_number(key) if isinstance(key, str) else key
    return int(face.rank) if face else _NO_NUMBER


def _groups(rows: Rows, labels: Array) -> Iterator[_Group]:
    """Yield the rows grouped by label and length. All long rows count as one length."""
    shapes = labels * np.uint16(_LONG_ROW + 1)
    shapes += np.minimum(rows.lengths, _LONG_ROW).astype(np.uint16)
    in_order = np.argsort(shapes, kind="stable").astype(np.int32)
    shapes = shapes[in_order]
    for group in np.split(in_order, np.flatnonzero(shapes[1:] != shapes[:-1]) + 1):
        first = group[: max(_FEWEST_TO_COUNT, _CARDS_COMPARED // max(rows.lengths[group[0]], 10))]
        spans = zip(rows.starts[first].tolist(), rows.lengths[first].tolist(), strict=True)
        samples = [rows.cards[start : start + length].tolist() for start, length in spans]
        yield _Group(int(labels[group[0]]), group, samples)


def _is_counter(numbers: Sequence[int]) -> bool:
    """Return whether the numbers count up by ones: with pauses, or in rounds of one length."""
    steps = list(pairwise(numbers))
    if len(set(numbers)) < 2 or numbers[0] != min(numbers):
        return False
    restart = (max(numbers), numbers[0])
    if all(later - earlier in (0, 1) for earlier, later in steps):
        return True
    return sum(b == a + 1 or (a, b) == restart for a, b in steps) >= _COUNTING_SHARE * len(steps)


def _hold_the_same(samples: Sequence[Sequence[int]]) -> bool:
    """Return whether there are several rows, and nearly all hold the same cards."""
    usual = max(Counter(tuple(sorted(sample)) for sample in samples).values())
    return len(samples) > 1 and usual >= _NEARLY_ALL * len(samples)


def _is_near(value: int, others: Sequence[int]) -> bool:
    """Return whether a number could belong to the deck of these sorted others. 0 is a joker."""
    reach = max((later - earlier for earlier, later in pairwise(others)), default=1)
    return value == 0 or others[0] - reach <= value <= others[-1] + reach


def _without_columns(rows: Rows, values: list[int], width: int | None) -> tuple[Rows, list[str]]:
    """Leave out the counters and seeds that open or end rows, or stand before each card."""
    if rows.lengths.max() == 1:
        return rows, []
    # A table's first row belongs with the others, though it shares its line with a prompt.
    labels = rows.labels.copy()
    goes_on = ~rows.opens_section[1:] & (rows.lengths[1:] == rows.lengths[:-1])
    labels[:-1][goes_on] = rows.labels[1:][goes_on]
    is_card = np.ones(len(rows.cards), bool)
    lengths = rows.lengths.copy()
    notes = []
    for group in _groups(rows, labels):
        samples = group.samples
        ends = rows.starts[group.rows] + rows.lengths[group.rows]
        if _has_place_before_each_card([values[card] for card in samples[0]]):
            is_in_group = np.zeros(len(lengths), bool)
            is_in_group[group.rows] = rows.lengths[group.rows] % 2 == 0
            is_card[np.flatnonzero(np.repeat(is_in_group, lengths))[::2]] = False
            lengths[is_in_group] //= 2
            continue
        if len(samples[0]) < _LONG_ROW < rows.lengths.max() and group.label == rows.labels[0]:
            continue  # It is the end of a wrapped line.
        for end, verb in _ENDS:
            while min(map(len, samples)) > 1:
                rests = [sample[:-1] if end else sample[1:] for sample in samples]
                column = [sample[end] for sample in samples]
                if not _is_label_column(column, rests, values, width, is_first=not end):
                    break
                # A row too short to have this column is a fault, which is named later.
                has_more = lengths[group.rows] > 1
                ends = ends + end
                is_card[(ends if end else ends - lengths[group.rows])[has_more]] = False
                lengths[group.rows] -= has_more
                samples = rests
                notes.append(_NOTE_ON_A_COLUMN.format(verb))
        if not width:
            _check_end_columns(rows, group, samples, values)
    return replace(rows, cards=rows.cards[is_card], lengths=lengths), list(dict.fromkeys(notes))


def _has_place_before_each_card(numbers: Sequence[int]) -> bool:
    """Return whether every other number counts up, as in `0 17 1 5 2 40`.

    One perfect shuffle, in which both halves count up, does not match.
    """
    places = list(range(numbers[0], numbers[0] + len(numbers) // 2))
    is_long = len(places) > _FEWEST_TO_COUNT
    return is_long and list(numbers[::2]) == places and not _is_counter(numbers[1::2])


def _is_label_column(
    column: list[int], rests: list[list[int]], values: list[int], width: int | None, is_first: bool
) -> bool:
    """Return whether the rows' first or last column is a counter or a seed, and not cards.

    `rests` are the rows without that column. A card that never moves is still a card.
    """
    numbers = [values[card] for card in column]
    size = len(rests[0])
    if numbers[0] == _NO_NUMBER or numbers.count(_NO_NUMBER) > len(numbers) // 10:
        return False
    is_whole = _hold_the_same([[card, *rest] for card, rest in zip(column, rests, strict=True)])
    rest_is_deck = _hold_the_same(rests) and len(set(rests[0])) > 1
    if _is_counter(numbers) and (len(numbers) >= _FEWEST_TO_COUNT or rest_is_deck):
        return not is_whole
    if size < 2 or size + 1 in (width, *USUAL_SIZES) or not (is_first or len(rests) > 2):
        return False
    # In a table of run, place and card, the first lines all have one run.
    is_constant = len(set(column)) == 1 and len(rests) >= _FEWEST_TO_COUNT
    if is_constant and is_first and size < 4 and _is_counter([values[rest[0]] for rest in rests]):
        return True
    others = sorted({values[card] for rest in rests for card in rest} - {_NO_NUMBER})
    outliers = [number for number in numbers if not others or not _is_near(number, others)]
    if 2 * len(outliers) > len(numbers):
        return rest_is_deck or not others or max(outliers) > _far_above(others[-1])
    # A seed may also be a card's number, but then the rest of the line is a deck without it.
    is_spare = not is_whole or column[0] in rests[0]
    is_usual = size in USUAL_SIZES and len(set(rests[0])) == size
    return rest_is_deck and (size == width or (is_spare and is_usual))


def _far_above(highest: int) -> float:
    return 1.5 * highest + 5


def _check_end_columns(
    rows: Rows, group: _Group, samples: list[list[int]], values: list[int]
) -> None:
    """Ask about a changing number beside whole orders: it is a seed, or an overwritten card."""
    if (
        len(samples) < _FEWEST_TO_COUNT
        or len(set(samples[0])) < _LONG_ROW
        or _hold_the_same(samples)
    ):
        return
    for end, verb in _ENDS:
        rests = [sample[:-1] if end else sample[1:] for sample in samples]
        doubled = [at for at, sample in enumerate(samples) if sample[end] in rests[at]]
        if doubled and values[samples[0][end]] != _NO_NUMBER and _hold_the_same(rests):
            line = rows.lines[group.rows[doubled[0]]]
            name = quoted(rows.names[samples[doubled[0]][end]])
            meaning = f"The number that {verb} each line is no card"
            message = f"Line {line}: {name} is doubled, unless each line {verb} with a seed."
            seed = Reading(f"--cards {len(rests[0])}", meaning)
            raise InputError(message, "cards", readings=[seed])


def _without_lone_seeds(rows: Rows, values: list[int]) -> Rows:
    """Leave out a number far above the deck's that heads each order, in a log of a card a line."""
    opening = sorted(values[card] for card in rows.cards[:_CARDS_COMPARED].tolist())
    highest = _far_above(opening[len(opening) * 3 // 4])
    if values[rows.cards[0]] <= highest or len(rows.cards) > len(rows.lengths):
        return rows
    is_far = np.array([value > highest or value == _NO_NUMBER for value in values])[rows.cards]
    gaps = set(np.diff(np.flatnonzero(is_far)).tolist())
    if len(gaps) > 1 or (not gaps and len(rows.cards) == STANDARD_SIZE):
        return rows
    return rows.without(is_far)


def _without_remark_rows(rows: Rows, values: list[int] | None) -> Rows:
    """Leave out short rows such as `Seed: 7` or `It took 5s`.

    `values` has each kind's number, or is None in a log of playing cards.
    """
    if not rows.labels.any() and rows.lengths.min() == rows.lengths.max():
        return rows
    groups = list(_groups(rows, rows.labels))

    def is_counter(group: _Group) -> bool:
        numbers = [values[card] for card in group.cards] if values else []
        return len(group.samples[0]) == 1 and (
            _is_counter(numbers) or _is_counter([-n for n in numbers])
        )

    def weight(group: _Group) -> tuple[bool, int]:
        is_shuffled = len(set(group.cards)) > 1 and not is_counter(group)
        return is_shuffled, int(rows.lengths[group.rows].sum())

    # The main group surely holds cards. Each short one is judged by how well it fits with them.
    main = max(reversed(groups), key=weight)
    short = [
        group
        for group in groups
        if len(group.samples[0]) < _SHORTEST_SURE_ROW
        and (group.label != NO_LABEL or (len(group.samples[0]) < len(main.samples[0]) and values))
        and group is not main
    ]
    sure_cards = Counter(card for group in groups if group not in short for card in group.cards)
    numbers = sorted({values[card] for card in sure_cards}) if values else []
    left_out = np.zeros(len(rows.lengths), bool)
    is_sure = np.ones(len(rows.lengths), bool)
    for group in short:
        is_sure[group.rows] = group.label == main.label
    for group in short:
        row, card = int(group.rows[0]), group.samples[0][0]
        varies = len(set(map(tuple, group.samples))) > 1
        is_wrapped = not rows.opens_section[row] and group.label == main.label
        if values is None:
            is_card = varies or is_wrapped or _is_unseen(rows, card, sure_cards)
            could_be_card = card in sure_cards
        else:
            far = _far_above(numbers[-1]) if is_wrapped else _NO_NUMBER
            near = sum(_is_near(values[c], numbers) or values[c] < far for c in group.cards)
            # A small number beside every card may be its rank or its suit.
            is_a_half = len(group.rows) >= len(main.rows) and len(main.samples[0]) == 1
            is_a_half &= all(values[card] <= ACE for card in group.cards)
            could_be_card = (2 * near > len(group.cards) or is_a_half) and not is_counter(group)
            could_be_card &= not _is_beside_longer_row(rows, row)
            is_card = could_be_card and (varies or is_wrapped)
        is_card = is_card or (
            could_be_card and _completes_a_deck(rows, row, is_sure, values, len(sure_cards))
        )
        left_out[group.rows] = not is_card
    return rows.without(left_out) if left_out.any() else rows


def _is_beside_longer_row(rows: Rows, row: int) -> bool:
    """Return whether this is one number on a line that has several more."""
    near = slice(max(row - _LONG_ROW, 0), row + _LONG_ROW)
    on_its_line = rows.lengths[near][rows.lines[near] == rows.lines[row]]
    return bool(rows.lengths[row] == 1 < on_its_line.max())


def _is_unseen(rows: Rows, card: int, others: Counter[int]) -> bool:
    """Return whether a card is one that the other rows lack. `as` and `CS` may be only words."""
    in_lower_case = sum(rows.names[other].islower() for other in others)
    if card in others or (rows.names[card].islower() and 2 * in_lower_case < len(others)):
        return False
    face = rows.keys[card]
    ranks = {key.rank for other in others if isinstance(key := rows.keys[other], Face)}
    has_every_rank = len(others) > 2 * len(ranks) and isinstance(face, Face) and face.suit
    return not has_every_rank or face[-1] in ranks


def _completes_a_deck(
    rows: Rows, row: int, is_sure: Array, values: list[int] | None, kinds: int
) -> bool:
    """Return whether a row is the card that the sure rows below or above it lack.

    The first card may share its line with a prompt, and the last with a closing word.
    """
    opens = rows.opens_section
    below = np.append(opens[row + 1 :][:_CARDS_COMPARED], True).argmax()
    section = range(row + 1, row + 1 + int(below))
    is_first = bool(section)
    if not is_first and row and rows.lines[row] - rows.lines[row - 1] == 1:
        section = range(max(int(np.flatnonzero(opens[:row])[-1]), row - _CARDS_COMPARED), row)
    deck = Counter(card for at in section if is_sure[at] for card in rows.cards_in_row(at))
    size, card = deck.total(), rows.cards_in_row(row)[0]
    if size in USUAL_SIZES or size % STANDARD_SIZE == 0:
        return False
    whole = size + int(rows.lengths[row])
    is_lacking = deck[card] < min(deck.values())
    if whole in USUAL_SIZES or whole % STANDARD_SIZE == 0:
        # A broken shuffle may have any card first. A last number may be a count: "52 cards".
        is_a_count = values and values[card] == whole and any(values[c] == 0 for c in deck)
        return is_first or values is None or (is_lacking and not is_a_count)
    if len(deck) < _NEARLY_ALL * kinds:
        return False
    if values is None:
        return is_first and deck[card] < statistics.mode(deck.values())
    # "Seed: 0" and "Cards: 10" also lie next to a deck of numbers.
    return is_lacking and not (rows.labels[row] != NO_LABEL and values[card] in (0, size))

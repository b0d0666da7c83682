"""Logs of shuffles, as programs print them. The layout is learnt from the first lines."""

import io
import re
import statistics
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.words import counted, quoted
from deckgui.files.log_lines import LineReader, is_joker, new_deck_order
from deckgui.files.text import MEGABYTE, check_bytes, explained, guess_encoding, without_markup

MAX_BYTES = 200 * MEGABYTE
MAX_LOGGED_CARDS = 30_000_000
_SAMPLE_CHARACTERS = 250_000
_CHUNK = 50_000
_NEXT_LIST = re.compile(r"(?<=\])(?=,? ?\[)")

Line = tuple[int, str]


@dataclass(frozen=True, eq=False)
class ShuffleLog:
    """`orders[shuffle, place]` indexes `new_deck`, the cards as the log writes them."""

    orders: Array
    new_deck: tuple[str, ...]
    notes: tuple[str, ...]


def read_log_file(path: Path) -> Job[ShuffleLog]:
    with explained("read", path), io.BufferedReader(io.FileIO(path), 65_536) as file:
        size = path.stat().st_size
        check_bytes(size, MAX_BYTES, "A log")
        encoding = guess_encoding(file.peek(), whole=False)
        with io.TextIOWrapper(file, encoding, errors="replace") as text:
            return (yield from _read(text, size))


def read_log_text(text: str) -> Job[ShuffleLog]:
    check_bytes(len(text), MAX_BYTES, "A log")
    return (yield from _read(io.StringIO(text.lstrip("\ufeff"), newline=None), len(text)))


def _chunks(text: io.TextIOBase) -> Iterator[tuple[int, list[Line]]]:
    """The characters read so far, and the next numbered lines."""
    line, seen = 1, 0
    while chunk := text.read(_CHUNK):
        chunk += text.readline(20 * MEGABYTE)
        if not chunk.endswith("\n") and text.read(1):
            raise InputError("A line of this log is over 20 MB long.")
        check_bytes(seen := seen + len(chunk), MAX_BYTES, "A log")
        lines = list(enumerate(without_markup(chunk).split("\n"), line))
        line += len(lines) - 1
        if _NEXT_LIST.search(chunk):  # A list of lists holds an order in each.
            lines = [(number, part) for number, whole in lines for part in _NEXT_LIST.split(whole)]
        for start in range(0, len(lines), 20_000):
            yield seen, lines[start : start + 20_000]


def _read(text: io.TextIOBase, size: int) -> Job[ShuffleLog]:
    chunks = _chunks(text)
    opening = []
    for seen, lines in chunks:
        opening.append((seen, lines))
        if seen >= _SAMPLE_CHARACTERS:
            break
    sample = [line for _, lines in opening for _, line in lines if line.strip()]
    yield Progress(0)
    reader = LineReader(sample)
    yield Progress(0)
    log = _choose_layout(reader, [reader.read(line) for line in sample])
    for seen, lines in chain(opening, chunks):
        yield Progress(min(1, seen / size) if size else 0)
        log.take(lines)
        if len(log.cards) > MAX_LOGGED_CARDS:
            raise InputError(f"A log may hold at most {MAX_LOGGED_CARDS:,} cards in all.")
    return (yield from log.finish())


def _frequent(cards: Sequence[int]) -> set[int]:
    """The deck's cards, without labels and slips, which come far less often."""
    counts = Counter(cards)
    usual = statistics.median_low(counts[card] for card in cards)
    if usual == 2:  # With two orders, a card seen once was lost from the other.
        return set(counts)
    return {card for card, count in counts.items() if count > min(usual, 200) / 3}


def _is_shoe(cards: Sequence[int]) -> bool:
    counts = Counter(cards)
    return len({n for card, n in counts.items() if not is_joker(card, counts)}) == 1


def _is_whole(deck: set[int]) -> bool:
    consecutive = max(deck) - min(deck) + 1 == len(deck)
    return min(deck) <= 1 if consecutive else len(deck) in (32, 52, 78) and min(deck) > 100


def _choose_layout(reader: LineReader, sample: list[tuple[list[int], str]]) -> "_Log":
    weights = Counter[str]()
    for cards, label in sample:
        weights[label] += len(cards)
    if not weights.total():
        raise InputError("No cards were found in this log.")
    usual_label = max(weights, key=weights.__getitem__)
    bodies = [
        cards for cards, label in sample if cards and (label == usual_label or len(cards) > 1)
    ]
    flat = list(chain.from_iterable(bodies))
    deck = _frequent(flat)
    length = statistics.median_high(len(body) for body in bodies for _ in body)
    long = [body for body in bodies if 2 * len(body) > length]
    # A lone order may follow its seed.
    if len(bodies) == 1 and length > 3 and max(flat[1:]) < 1000 <= flat[0]:
        return _OrderALine(reader, sorted(set(flat[1:])), slice(1, None))
    if length > 1 and len(long) > 1:
        if layout := _an_order_a_line(reader, long):
            return layout
        if len(deck) - 1 <= length <= len(deck) + 1 and len(long) == len(bodies):
            return _OrderALine(reader, sorted(deck), slice(None))

    # A prompt with no line break after it shares its line with the first card.
    before = sample[: next(at for at, (cards, _) in enumerate(sample) if cards is bodies[0])]
    if before and len(glued := before[-1][0]) == 1 and not _is_whole(deck):
        deck |= set(glued) if _is_whole(deck | set(glued)) else set()
    return _RunOn(reader, _repeating_deck(flat, deck), usual_label)


def _repeating_deck(cards: Sequence[int], kinds: set[int]) -> list[int]:
    """One of each kind, unless the first orders all hold the same shoe."""
    if len(set(cards[: len(kinds)])) < len(kinds) - 1 or any(is_joker(k, kinds) for k in kinds):
        for size in range(len(kinds), min(len(cards), 1000) + 1):
            runs = [sorted(cards[at : at + size]) for at in range(0, len(cards[: 3 * size]), size)]
            if runs.count(runs[0]) == len(runs) and _is_shoe(runs[0]):
                return runs[0]
    return sorted(kinds)


def _an_order_a_line(reader: LineReader, lines: list[list[int]]) -> "_OrderALine | None":
    """Most lines hold the same cards, perhaps between columns such as a counter or a seed."""
    found = []
    for lead, trail in ((0, 0), (1, 0), (0, 1), (2, 0), (1, 1)):
        columns = slice(lead, -trail or None)
        votes = Counter(tuple(sorted(line[columns])) for line in lines[:200])
        deck, count = votes.most_common(1)[0]
        if len(deck) > 1 and count > max(1, votes.total() / 2):
            found.append((_is_whole(set(deck)) and _is_shoe(deck), list(deck), columns))
    if not found:
        return None
    _, cards, columns = max(found, key=lambda option: option[0])
    return _OrderALine(reader, cards, columns)


class _Log:
    """Checks each order against the deck, and keeps it as two bytes a card."""

    def __init__(self, reader: LineReader, deck: list[int]) -> None:
        if not 2 <= len(deck) <= MAX_CARDS:
            raise InputError(
                f"A log's deck needs 2 to {MAX_CARDS:,} cards; this seems to have {len(deck):,}."
            )
        self.cards = array("H")
        self._reader, self._deck, self._counts = reader, deck, Counter(deck)
        self._new_deck = new_deck_order(self._counts)
        self._index = {card: place for place, card in reversed(list(enumerate(self._new_deck)))}
        self._skipped, self._first_skipped = 0, 0

    def take(self, lines: Iterable[Line]) -> None:
        raise NotImplementedError

    def _skip(self, line: int) -> None:
        self._skipped += 1
        self._first_skipped = self._first_skipped or line

    def _keep(self, order: list[int], lines: Sequence[int]) -> None:
        if sorted(order) != self._deck:
            raise self._fault(order, lines)
        self.cards.extend(map(self._index.__getitem__, order))

    def _fault(self, order: list[int], lines: Sequence[int]) -> InputError:
        lost = [quoted(self._reader.name(card)) for card in self._counts - Counter(order)]
        more = f" and {len(lost) - 3} more" if len(lost) > 3 else ""
        missing = f"{', '.join(lost[:3])}{more} {'is' if len(lost) == 1 else 'are'} missing"
        seen = Counter[int]()
        for card, line in zip(order, lines, strict=False):
            seen[card] += 1
            if seen[card] > self._counts[card]:
                fault = "is doubled" if card in self._counts else "is not in the other orders"
                also = f", and {missing}" if lost else ""
                start = f" in the order that starts at line {lines[0]}" if line != lines[0] else ""
                name = quoted(self._reader.name(card))
                return InputError(f"Line {line}: {name} {fault}{also}{start}.")
        return InputError(f"Line {lines[0]}: {missing} from this order of {len(self._deck)}.")

    def finish(self) -> Job[ShuffleLog]:
        size = len(self._deck)
        names = tuple(map(self._reader.name, self._new_deck))
        orders = np.frombuffer(self.cards, np.uint16).reshape(-1, size)
        notes = [f"The new deck was taken to run {', '.join(names[:3])} … {names[-1]}."]
        if self._skipped:
            skipped = counted(self._skipped, "line")
            notes.append(
                f"Skipped {skipped} of other text, the first at line {self._first_skipped}."
            )
        firsts = np.array([self._index[card] for card in self._new_deck])
        if size >= 8 and len(orders) > 1 and (orders[0] == firsts).all():
            orders = orders[1:]
            notes.append("The first order is the new deck itself, and was left out.")
        if len(self._counts) < size:
            notes.append("The deck holds copies of a card; they were told apart at random.")
            yield from _tell_copies_apart(orders, firsts)
        return ShuffleLog(orders, names, tuple(notes))


def _tell_copies_apart(orders: Array, firsts: Array) -> Job[None]:
    """Numbering the copies at random leaves a fair shuffle exactly fair."""
    random = np.random.Generator(np.random.SFC64(0))
    by_card = np.argsort(firsts, kind="stable")
    step = 200_000 // len(firsts)
    for start in range(0, len(orders), step):
        yield Progress(start / len(orders))
        part = orders[start : start + step]
        np.put_along_axis(part, np.argsort(part + random.random(part.shape) / 2), by_card, axis=1)


class _OrderALine(_Log):
    def __init__(self, reader: LineReader, deck: list[int], columns: slice) -> None:
        super().__init__(reader, deck)
        self._columns = columns

    def take(self, lines: Iterable[Line]) -> None:
        for line, text in lines:
            cards, label = self._reader.read(text)
            if not (cards or label):
                continue
            order = cards[self._columns]
            if sorted(order) == self._deck:
                self.cards.extend(map(self._index.__getitem__, order))
            elif self._is_other_text(cards, label):
                self._skip(line)
            else:
                self._keep(cards if len(cards) == len(self._deck) else order, [line] * len(cards))

    def _is_other_text(self, cards: list[int], label: str) -> bool:
        known = sum(card in self._counts for card in cards)
        if label:
            return known < max(2, len(self._deck) / 3)
        # A lone number is a count or a seed; a first line of strangers is a header.
        return len(cards) == 1 or not known or (not self.cards and 2 * known < len(cards))


class _RunOn(_Log):
    """A card a line, or a few, with each order following the last."""

    def __init__(self, reader: LineReader, deck: list[int], usual_label: str) -> None:
        super().__init__(reader, deck)
        self._usual_label = usual_label
        self._plain: dict[str, list[int]] = {}
        self._order: list[int] = []
        self._lines: list[int] = []
        self._after_prompt: list[int] = []

    def take(self, lines: Iterable[Line]) -> None:
        order, numbers, size, plain = self._order, self._lines, len(self._deck), self._plain
        for line, text in lines:
            if (cards := plain.get(text)) is None:
                cards = self._read_new(line, text)
            for card in cards:
                order.append(card)
                numbers.append(line)
                if len(order) == size:
                    self._end_order()

    def _read_new(self, line: int, text: str) -> list[int]:
        cards, label = self._reader.read(text)
        known = all(card in self._counts for card in cards)
        if not (cards or label) or (cards and label == self._usual_label):
            if not (known or self._order or len(cards) > 1) and not self.cards:
                self._skip(line)  # A seed or a count, printed first.
                return []
        elif not (cards and known and (len(cards) > 1 or not label)):
            self._complete_from_prompt()
            if not self._order:
                self._after_prompt = cards if known else []
            self._skip(line)
            return []
        if len(self._plain) < 50_000 and len(text) < 100:
            self._plain[text] = cards
        return cards

    def _complete_from_prompt(self) -> None:
        if self._order and sorted(self._after_prompt + self._order) == self._deck:
            self._order[:0] = self._after_prompt
            self._skipped -= 1
            self._end_order()

    def _end_order(self) -> None:
        self._keep(self._order, self._lines)
        self._order.clear()
        self._lines.clear()
        self._after_prompt = []

    def finish(self) -> Job[ShuffleLog]:
        self._complete_from_prompt()
        if self._order:
            self._end_order()
        return (yield from super().finish())

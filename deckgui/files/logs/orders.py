"""The `Orders` type, and finding orders that each hold the whole deck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError, Reading
from deckgui.core.words import counted, quoted, some_of
from deckgui.files.logs.rows import Rows

# Fewer orders than this may show any pattern by chance.
FEWEST_FOR_A_PATTERN = 10
# An order that lacks more cards than this is not a faulty order, but a hand or a fragment.
MOST_LOST = 2
# An order's length is found from this many cards, and then checked on all of them.
SAMPLE_CARDS = 60_000
# One order of a game's deck, with its copies, is no longer than this.
LONGEST_SINGLE_ORDER = 250
# Two stretches of a log may hold the same cards by chance; three seldom do.
FEWEST_AGREEING = 3
_CARDS_NAMED = 3


@dataclass(frozen=True, eq=False, kw_only=True)
class Constraints:
    """What is known about a log before it is split into orders."""

    width: int | None = None  # cards in an order
    copies: Array | None = None  # of each card, in the deck
    jokers: Array  # Whether each card is one: a shoe may have any number of them.
    allows_copies: bool = False  # A single order may hold any number of each card.
    is_truncated: bool = False  # The rows are only the opening, and may end within an order.


@dataclass(frozen=True, eq=False, kw_only=True)
class Orders:
    """Rows split into `count` orders of `width` cards. With an `error`, the split is not valid."""

    rows: Rows
    width: int
    count: int
    is_whole: bool  # Each holds the whole deck.
    error: InputError | None = None
    new_deck: Array | None = None  # where the log prints it before shorter deals
    new_decks: int = 0
    note: str = ""

    @classmethod
    def single(cls, rows: Rows) -> "Orders":
        """Return all the rows as one whole order."""
        return cls(rows=rows, width=len(rows.cards), count=1, is_whole=True)

    @property
    def cards(self) -> Array:
        """The card at each place of each order."""
        return self.rows.cards[: self.count * self.width].reshape(-1, self.width)

    @property
    def varies(self) -> bool:
        return bool((self.cards != self.cards[0]).any())

    @property
    def hands(self) -> tuple[int, ...]:
        """The lengths of an order's rows, if the first two orders have the same."""
        lengths = self.rows.lengths
        rows = int(self.rows.row_at(self.width - 1)) + 1
        first, second = lengths[:rows], lengths[rows : 2 * rows]
        is_regular = first.sum() == self.width and np.array_equal(first, second)
        return tuple(first.tolist()) if is_regular and first.max() > 1 else ()


def hash_weights(shape: int | tuple[int, int], *, bits: int) -> Array:
    """Return fixed random integers. A sum of them is a hash by which runs of cards are compared."""
    return np.random.Generator(np.random.SFC64(0)).integers(2**bits, size=shape)


def lengths_from(starts: Array, rows: Rows) -> Array:
    """Return the length of each run of cards, given where each starts."""
    return np.diff(starts, append=len(rows.cards))


def starts_every(width: int, rows: Rows) -> Array:
    return np.arange(0, len(rows.cards), width)


def layout_starts(rows: Rows) -> Iterator[Array]:
    """Yield the starts of the rows, then lines, then blocks: where the layout may start orders.

    A level is skipped unless it has fewer starts than the last, and at least two cards to each
    start.
    """
    found = 1 + len(rows.cards) // 2
    for lines in (0, 1, 2):
        if (count := np.count_nonzero(opens := rows.follows_gap(lines))) < found:
            found = int(count)
            yield rows.starts[opens]


def _card_hashes(cards: Array) -> Array:
    """Return a number for each card, such that runs of the same cards have equal sums."""
    hashes: Array = hash_weights(int(cards.max()) + 1, bits=32).astype(np.uint32)[cards]
    return hashes


def _order_hashes(rows: Rows, starts: Array) -> Array:
    hashes: Array = np.add.reduceat(_card_hashes(rows.cards), starts, dtype=np.uint32)
    return hashes


def whole_orders(rows: Rows, constraints: Constraints) -> Orders | None:
    """Find orders that each hold the same cards, by how they are printed or by their period."""
    printed = next(
        filter(None, (agreeing_orders(rows, s, constraints) for s in layout_starts(rows))), None
    )
    width = _period(rows.cards)
    if not width or (printed and (printed.width, printed.error) == (width, None)):
        return printed
    periodic = _check_orders(rows, starts_every(width, rows), rows.cards[:width], constraints)
    # A fault in every tenth order has a period too, but makes no deck of ten.
    if printed and (
        periodic.error or (printed.width < width and printed.count >= FEWEST_FOR_A_PATTERN)
    ):
        return printed
    decks, left = divmod(int(rows.lengths[0]), width)
    is_even = len(rows.lengths) >= FEWEST_FOR_A_PATTERN and not np.ptp(rows.lengths[:-1])
    if periodic.error or constraints.width or decks < 2 or left or not is_even:
        return periodic
    if (periodic.cards[::decks] == periodic.cards[0]).all():  # The new deck opens each line.
        return periodic
    several = f"{decks} orders of {width} cards"
    one = f"one order of {decks * width} whose decks never mix"
    readings = (
        Reading(f"--cards {width}", f"Each line is {several}"),
        Reading(f"--cards {decks * width}", f"Each line is {one}"),
    )
    question = InputError(f"Each line may be {several}, or {one}.", "cards", readings=readings)
    return replace(periodic, error=question)


def _period(cards: Array) -> int | None:
    """Return the width at which the same cards keep coming, or None.

    That is the shortest that holds throughout or, failing that, the one that holds for longest.
    """
    cards = cards[:SAMPLE_CARDS]
    totals = np.append(np.uint32(0), np.cumsum(_card_hashes(cards), dtype=np.uint32))
    shortest = max(2, int(0.9 * len(np.unique(cards))))  # Some may be stray cards.
    widths = np.arange(shortest, min(len(cards) // 2, MAX_CARDS) + 1)
    best = None
    furthest = 0
    for width in widths[totals[2 * widths] - totals[widths] == totals[widths]].tolist():
        agree = np.diff(totals[::width]) == totals[width]
        if agree.all():  # Its last, unfinished stretch may hide a fault that a shorter one met.
            best = width if len(agree) * width > furthest else best
            break
        run = int(agree.argmin())
        if run >= FEWEST_AGREEING and run * width > furthest:
            best = width
            furthest = run * width
    return best if best and np.ptp(cards[:best]) else None


def agreeing_orders(rows: Rows, starts: Array, constraints: Constraints) -> Orders | None:
    """Return the orders that start here, if most of them hold the same cards."""
    sums = _order_hashes(rows, starts)
    judged = len(starts) - constraints.is_truncated
    if judged < 2:
        return None
    _, firsts, counts = np.unique(sums[:judged], return_index=True, return_counts=True)
    usual = firsts[counts.argmax()]
    deck = rows.cards[starts[usual] :][: lengths_from(starts, rows)[usual]]
    if 2 * counts.max() <= judged or not np.ptp(deck):
        return None
    return _check_orders(rows, starts, deck, constraints)


def _check_orders(rows: Rows, starts: Array, deck: Array, constraints: Constraints) -> Orders:
    """Return the orders that start here, with an error for the first that does not hold `deck`."""
    faulty = np.flatnonzero(_order_hashes(rows, starts) != _card_hashes(deck).sum(dtype=np.uint32))
    found = Orders(rows=rows, width=len(deck), count=len(starts), is_whole=True)
    if not len(faulty):
        return found
    start, length = int(starts[faulty[0]]), int(lengths_from(starts, rows)[faulty[0]])
    if faulty[0] == len(starts) - 1 > 0:
        # A program that is stopped, or a copy that falls short, ends within an order.
        breaks_off = len(starts) > FEWEST_FOR_A_PATTERN and length < len(deck) - MOST_LOST
        if constraints.is_truncated or breaks_off:
            stops = f"stops after {counted(length, 'card')}"
            note = f"The last order, at line {rows.line_at(start)}, {stops} and was left out."
            return replace(found, count=len(starts) - 1, note=note)
    return replace(found, error=wrong_cards_error(rows, start, length, deck))


def cards_are(names: Sequence[str], state: str) -> str:
    """Return a clause such as `"AS", "KH" are missing`, naming only the first few cards."""
    listed = some_of([quoted(name) for name in names], _CARDS_NAMED)
    return f"{listed} {'is' if len(names) == 1 else 'are'} {state}"


def wrong_cards_error(rows: Rows, start: int, length: int, deck: Array) -> InputError:
    """Return the error that names what the order at `start` has doubled or lost."""
    order = rows.cards[start : start + length].tolist()
    counts = Counter(deck.tolist())
    lost = [rows.names[card] for card in counts - Counter(order)]
    missing = cards_are(lost, "missing")
    first_line = rows.line_at(start)
    seen = Counter[int]()
    for place, card in enumerate(order, start):
        seen[card] += 1
        if seen[card] > counts[card]:
            line = rows.line_at(place)
            error = "is doubled" if card in counts else "is not in the other orders"
            also = f", and {missing}" if lost else ""
            where = f" in the order that starts at line {first_line}" if line != first_line else ""
            name = quoted(rows.names[card])
            return InputError(f"Line {line}: {name} {error}{also}{where}.", "skip")
    return InputError(f"Line {first_line}: {missing} from this order of {len(deck)}.", "skip")


def _usual_count(counts: Array) -> int | None:
    """Return how often most cards come, if they come as in several whole orders with a fault."""
    usual = int(np.bincount(counts).argmax()) if len(counts) else 0
    outliers = counts[abs(counts - usual) > MOST_LOST]
    is_even = (outliers <= MOST_LOST).all() and 5 * (counts == usual).sum() >= 3 * len(counts)
    return usual if usual > 1 and is_even else None


def _counts(rows: Rows, constraints: Constraints) -> Array:
    """Return how often each card that is no joker comes in the rows."""
    counts = np.bincount(rows.cards, minlength=len(rows.names))
    present: Array = counts[(counts > 0) & ~constraints.jokers]
    return present


def single_order(rows: Rows, constraints: Constraints) -> Orders | None:
    """Return all the cards as one order, if one deck could hold them."""
    if len(rows.cards) > MAX_CARDS:
        return None
    counts = _counts(rows, constraints)
    is_one_block = rows.follows_gap(2).sum() == 1
    is_one_list = len(rows.lengths) == 1 or (is_one_block and rows.lengths.max() == 1)
    if constraints.copies is not None:
        fits = bool(
            (np.bincount(rows.cards, minlength=len(rows.names)) <= constraints.copies).all()
        )
    elif counts.max(initial=1) == 1:
        fits = True
    elif np.ptp(counts) == 0:  # A shoe has more cards in a deck than it has decks.
        fits = is_one_list or (is_one_block and len(counts) > 2 * counts[0])
    else:
        is_short = len(rows.cards) <= LONGEST_SINGLE_ORDER
        fits = constraints.allows_copies and is_one_list and is_short and not _usual_count(counts)
    return Orders.single(rows) if fits else None


def faulty_orders(rows: Rows, constraints: Constraints) -> Orders | None:
    """Return whole orders with their error, where it comes too early for a period to show."""
    if constraints.copies is not None or not (usual := _usual_count(_counts(rows, constraints))):
        return None
    copies = np.floor(np.bincount(rows.cards) / usual + 0.5).astype(int)
    deck = np.repeat(np.arange(len(copies)), copies).astype(rows.cards.dtype)
    for starts in layout_starts(rows):
        if abs(np.median(lengths_from(starts, rows)) - len(deck)) <= MOST_LOST:
            return _check_orders(rows, starts, deck, constraints)
    return _check_orders(rows, starts_every(len(deck), rows), deck, constraints)

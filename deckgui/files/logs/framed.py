"""A log's cards marked off into orders, and the words for an order that is not sound."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.words import quoted, some_of
from deckgui.files.logs.log import PassedOver
from deckgui.files.logs.rows import Rows
from deckgui.files.logs.vocabulary import Key

# Lengths are found from the log's opening, and then checked on all of it.
OPENING_CARDS = 60_000
# One order of a game's deck, with its copies, is no longer than this.
LONGEST_LONE_ORDER = 250
# Fewer rows or orders than this may show any pattern by chance.
FEWEST_TO_DOUBT = 10
_MISSING_SHOWN = 3


@dataclass(frozen=True, eq=False, kw_only=True)
class Hints:
    width: int | None = None  # cards in an order
    copies: Array | None = None  # of each card, in the deck
    jokers: Array  # Whether each card is one: a shoe may have any number of them.
    are_names: bool = False  # Then a lone order may hold any number of each.
    is_cut_short: bool = False  # The rows are a sample, which may end within an order.


@dataclass(frozen=True, eq=False, kw_only=True)
class Framing:
    """`starts` are places in `rows.cards`. `fit` is the share of the orders that are sound."""

    rows: Rows
    starts: Array
    width: int
    is_whole: bool
    fit: float = 1
    fault: InputError | None = None
    new_deck: Array | None = None  # where the log prints it beside shorter deals
    new_decks: int = 0
    hands: Rows | None = None  # dealt from each whole order, and so adding nothing to it

    @property
    def orders(self) -> Array:
        """Only where there is no fault."""
        return self.rows.cards[: len(self.starts) * self.width].reshape(-1, self.width)

    @property
    def varies(self) -> bool:
        return bool((self.orders != self.orders[0]).any())


@dataclass(frozen=True, eq=False, kw_only=True)
class Orders:
    """`cards[order, place]` indexes `keys` and `names`."""

    cards: Array
    keys: Sequence[Key]
    names: Sequence[str]
    printed_deck: Array | None = None
    unshuffled: int = 0
    passed_over: tuple[PassedOver, ...] = ()
    is_whole: bool = True
    hands: tuple[int, ...] = ()
    has_rounds: bool = False
    notes: tuple[str, ...] = ()


def no_cards() -> InputError:
    return InputError("No cards were found in this log.", "split")


def salts(shape: int | tuple[int, int], *, bits: int) -> Array:
    """Fixed random numbers, whose sums stand for runs of cards when those are compared."""
    return np.random.Generator(np.random.SFC64(0)).integers(2**bits, size=shape)


def failed(rows: Rows, fault: InputError) -> Framing:
    nowhere = np.zeros(0, np.int32)
    return Framing(rows=rows, starts=nowhere, width=1, is_whole=False, fit=0, fault=fault)


def lengths_from(starts: Array, rows: Rows) -> Array:
    return np.diff(starts, append=len(rows.cards))


def windows(rows: Rows, width: int) -> Array:
    return np.arange(0, len(rows.cards), width)


def printed_groups(rows: Rows) -> Iterator[Array]:
    """The starts of the lines, and of the blocks, where they hold more than a card each."""
    if 2 * len(rows.lengths) <= len(rows.cards):
        yield rows.starts
    if 2 * len(blocks := rows.block_starts) <= len(rows.cards):
        yield blocks


def lost_or_doubled(rows: Rows, start: int, length: int, deck: Array) -> InputError:
    order = rows.cards[start : start + length].tolist()
    counts = Counter(deck.tolist())
    lost = [quoted(rows.names[card]) for card in counts - Counter(order)]
    verb = "is" if len(lost) == 1 else "are"
    missing = f"{some_of(lost, _MISSING_SHOWN)} {verb} missing"
    first_line = rows.line_at(start)
    seen = Counter[int]()
    for place, card in enumerate(order, start):
        seen[card] += 1
        if seen[card] > counts[card]:
            line = rows.line_at(place)
            fault = "is doubled" if card in counts else "is not in the other orders"
            also = f", and {missing}" if lost else ""
            where = f" in the order that starts at line {first_line}" if line != first_line else ""
            name = quoted(rows.names[card])
            return InputError(f"Line {line}: {name} {fault}{also}{where}.", "skip")
    return InputError(f"Line {first_line}: {missing} from this order of {len(deck)}.", "skip")

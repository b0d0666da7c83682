"""From what one tokeniser found to orders of cards, or to the fault that it would mean."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError, Reading
from deckgui.core.words import quoted
from deckgui.files.logs import faces
from deckgui.files.logs.counters import without_counters
from deckgui.files.logs.deck import ascending, with_codes_read, words_of
from deckgui.files.logs.faces import Key
from deckgui.files.logs.given_deck import matched_deck
from deckgui.files.logs.grouping import find_orders
from deckgui.files.logs.joining import have_leading_words, join_halves, join_words
from deckgui.files.logs.log import Corrections, Split
from deckgui.files.logs.orders import FEWEST_TO_DOUBT, Known, Orders
from deckgui.files.logs.scanning import Scan
from deckgui.files.logs.tokenisers import Notation

# Two columns of this many cards do not each hold a whole deck by chance.
_FEWEST_IN_A_COLUMN = 24
# Where a fair log would have this many pairs of equal orders, it has none once in 1,000 times.
_REPEATS_EXPECTED = 7


@dataclass(frozen=True, eq=False, kw_only=True)
class Attempt:
    """A scan, marked off into orders. `cards[order, place]` indexes `keys` and `names`."""

    scan: Scan
    orders: Orders
    cards: Array  # With a fault, they are not in orders.
    keys: Sequence[Key]
    names: Sequence[str]
    notes: Sequence[str] = ()

    def with_fault(self, fault: InputError | None) -> "Attempt":
        return replace(self, orders=replace(self.orders, fault=fault))


def attempt(scan: Scan, corrections: Corrections, *, is_cut_short: bool) -> Attempt | None:
    """Mark a scan off into orders. Return None if it has fewer than two different cards."""
    notation = scan.tokeniser.notation
    rows, notes = without_counters(scan.rows, notation, corrections.cards)
    if rows.kinds < 2:
        return None
    rows = rows.renumbered()
    keys = rows.keys if notation.is_exact else _keys_of(rows.names)
    deck = matched_deck(keys, rows.names, corrections.deck) if corrections.deck else None
    # Unlike playing cards and pairs of numbers, a game's own cards often have copies.
    is_named = isinstance(keys[0], str) and sum(map(str.isdigit, words_of(keys[0]))) < 2
    known = Known(
        copies=np.bincount(deck.kinds, minlength=len(keys))[: len(keys)] if deck else None,
        jokers=np.array([key == faces.JOKER for key in with_codes_read(keys)], bool),
        allows_copies=corrections.allow_copies or is_named,
        is_cut_short=is_cut_short,
    )

    def marked_off(width: int | None) -> Attempt:
        orders = find_orders(rows, replace(known, width=width))
        cards = rows.cards if orders.fault else orders.cards
        return Attempt(
            scan=scan, orders=orders, cards=cards, keys=keys, names=rows.names, notes=notes
        )

    if corrections.cards and not (given := marked_off(corrections.cards)).orders.fault:
        return given
    found = _without_column_of_new_deck(_joined(marked_off(None)))
    if corrections.cards:  # The number may count cards that are each printed in several parts.
        return given if found.orders.fault or found.cards.shape[1] != corrections.cards else found
    if not found.orders.fault and _is_a_tally(found):
        once = Reading(f"--cards {found.cards.shape[1]}", "It is no tally: each order came once")
        message = "No order comes twice, so this seems to be a tally. Print each shuffle instead."
        return found.with_fault(InputError(message, "cards", readings=[once]))
    if found.orders.fault or corrections.split or notation is Notation.PLAYING_CARDS:
        return found
    return found.with_fault(next(_doubts(found), None))


def _keys_of(names: Sequence[str]) -> Sequence[Key]:
    """Know names by their faces or numbers, if most have one and no two have the same."""
    keys = [faces.read_face(name) or faces.read_number(name) or name for name in names]
    is_read = 2 * sum(not isinstance(key, str) for key in keys) > len(keys)
    return keys if is_read and len(set(keys)) == len(keys) else names


def _joined(found: Attempt) -> Attempt:
    """Join the words that always keep together, such as `Red Fox`, or a rank and its suit."""
    orders, cards, tokeniser = found.orders, found.cards, found.scan.tokeniser
    if orders.fault and tokeniser.notation is Notation.NUMBERS and len(cards) <= MAX_CARDS:
        # The numbers may be the suits and ranks of a single order.
        orders = Orders(rows=orders.rows, width=len(cards), count=1, is_whole=True)
        cards = orders.cards
    if orders.fault or not orders.is_whole or tokeniser.notation is Notation.CHARACTERS:
        return found
    has_words = any(isinstance(found.keys[card], str) for card in cards[0].tolist())
    has_copies = len(np.unique(cards[0])) < orders.width
    is_by_word = has_words and tokeniser.split not in (Split.LINES, Split.BRACKETS)
    if not is_by_word and (tokeniser.notation is Notation.PLAYING_CARDS or not has_copies):
        return found
    joined = join_halves(cards, found.names) if len(orders.hands) == 2 else None
    joined = joined or join_words(cards, found.names, are_numbers=not has_words)
    # Playing cards that stay together are a fault of the shuffle.
    if joined is None or any(map(faces.holds_several, joined[1])):
        return found
    if found.orders.fault and len(joined[1]) < joined[0].size:
        return found
    return replace(found, orders=orders, cards=joined[0], keys=_keys_of(joined[1]), names=joined[1])


def _without_column_of_new_deck(found: Attempt) -> Attempt:
    """Where two decks are printed side by side, leave out the one that is not shuffled."""
    if found.orders.fault or not found.orders.is_whole:
        return found
    columns = found.cards[:, ::2], found.cards[:, 1::2]
    decks = [np.sort(column[:_FEWEST_IN_A_COLUMN]) for column in columns]
    if decks[0].size < _FEWEST_IN_A_COLUMN or not np.array_equal(decks[0], decks[1]):
        return found
    for new, shuffled in (columns, columns[::-1]):
        keys = [found.keys[card] for card in new[0].tolist()]
        if (new == new[0]).all() and (len(new) > 1 or keys == sorted(keys, key=ascending)):
            orders = replace(found.orders, new_deck=new[0], new_decks=len(new))
            return replace(found, orders=orders, cards=shuffled)
    shoe = Reading(f"--cards {found.cards.shape[1]}", "They are one order of a double deck")
    message = "Two decks seem to be printed side by side. Print only the shuffled one."
    return found.with_fault(InputError(message, "cards", readings=[shoe]))


def _is_a_tally(found: Attempt) -> bool:
    """Return whether the orders have more beside them, and are too many to all differ by chance."""
    count, width = found.cards.shape
    ways = math.perm(len(found.names), min(width, len(found.names)))
    is_many = count == ways > 2 or math.comb(count, 2) > _REPEATS_EXPECTED * ways
    has_more = found.orders.rows.has_words or len(found.scan.rows.cards) > found.cards.size
    if not (is_many and has_more) or count > ways:
        return False
    return len(np.unique(found.cards, axis=0)) == len(found.cards)


def _doubts(found: Attempt) -> Iterator[InputError]:
    """Yield the signs that some of what was taken for cards is something else."""
    cards, names = found.cards, found.names
    count, width = cards.shape
    if min(count, width) < 2 or (count < FEWEST_TO_DOUBT and cards.size < FEWEST_TO_DOUBT**2):
        return

    def doubt(message: str) -> InputError:
        all_cards = Reading(f"--cards {width}", f"They are all cards: each order has {width}")
        return InputError(message, "cards", readings=[all_cards])

    is_still = (cards == cards[0]).all(axis=0)
    first, second, last = (quoted(names[card]) for card in cards[0, [0, 1, -1]])
    if width > 3 and is_still[::2].all() and not is_still[1::2].any():
        yield doubt(f"Every other card, from {first} on, never moves: they may be a counter.")
    if found.orders.is_whole:
        is_by_word = found.scan.tokeniser.split is Split.SPACES
        if is_by_word and have_leading_words(cards):
            yield doubt("Some of these words seem to be parts of longer names.")
        return
    times = np.bincount(cards.ravel())
    times = times[times > 0]
    if np.median(times) == 1 and is_still.any():
        name = quoted(names[cards[0, is_still.argmax()]])
        yield doubt(f"{name} never moves and most other names come once, so they may be no cards.")
    # In real deals, a card that comes at one place also comes at others.
    places = np.arange(width)
    halves = f"{first} and {second} may be two halves of one card. Print each card in one piece."
    apart = f"{first} and {last} never change places, so one may be no card."
    before_last_hand = places < width - (found.orders.hands or (1,))[-1]
    for part, message in (
        (places % 2 == 0, halves),
        (places == 0, apart),
        (before_last_hand, apart),
    ):
        can_tell = times.mean() >= 2 and not is_still[part].all() and not is_still[~part].all()
        if can_tell and not np.isin(cards[:, part], cards[:, ~part]).any():
            yield doubt(message)

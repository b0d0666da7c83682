"""Turning one tokeniser's scan into a candidate reading: orders of cards, or an error."""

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
from deckgui.files.logs.faces import Key
from deckgui.files.logs.given_deck import match_deck
from deckgui.files.logs.grouping import find_orders
from deckgui.files.logs.inferred_deck import sort_key, with_codes_read, words_of
from deckgui.files.logs.log import Corrections, Split
from deckgui.files.logs.multiword_cards import have_leading_words, join_halves, join_words
from deckgui.files.logs.orders import FEWEST_FOR_A_PATTERN, Constraints, Orders
from deckgui.files.logs.scanning import Scan
from deckgui.files.logs.tokenisers import Notation

# Two columns of this many cards do not each hold a whole deck by chance.
_FEWEST_IN_A_COLUMN = 24
# Where a fair log would have this many pairs of equal orders, it has none once in 1,000 times.
_REPEATS_EXPECTED = 7


@dataclass(frozen=True, eq=False, kw_only=True)
class Candidate:
    """One possible reading of a log. `cards[order, place]` indexes `keys` and `names`."""

    scan: Scan
    orders: Orders
    cards: Array  # With an error, they are not in orders.
    keys: Sequence[Key]
    names: Sequence[str]
    notes: Sequence[str] = ()

    @property
    def notation(self) -> Notation:
        return self.scan.tokeniser.notation

    @property
    def error(self) -> InputError | None:
        return self.orders.error

    @property
    def width(self) -> int:
        """The cards in an order. It is below `orders.width` once words are joined or dropped."""
        return int(self.cards.shape[1])

    def with_error(self, error: InputError | None) -> "Candidate":
        return replace(self, orders=replace(self.orders, error=error))


def build_candidate(
    scan: Scan, corrections: Corrections, *, is_truncated: bool
) -> Candidate | None:
    """Split a scan into orders, and check them. Return None if it has under two different cards."""
    notation = scan.tokeniser.notation
    rows, notes = without_counters(scan.rows, notation, corrections.cards)
    if rows.kind_count < 2:
        return None
    rows = rows.renumbered()
    keys = rows.keys if notation.is_exact else _keys_of(rows.names)
    deck = match_deck(keys, rows.names, corrections.deck) if corrections.deck else None
    # Unlike playing cards and pairs of numbers, a game's own cards often have copies.
    is_named = isinstance(keys[0], str) and sum(map(str.isdigit, words_of(keys[0]))) < 2
    constraints = Constraints(
        copies=np.bincount(deck.kinds, minlength=len(keys))[: len(keys)] if deck else None,
        jokers=np.array([key == faces.JOKER for key in with_codes_read(keys)], bool),
        allows_copies=corrections.allow_copies or is_named,
        is_truncated=is_truncated,
    )

    def with_width(width: int | None) -> Candidate:
        orders = find_orders(rows, replace(constraints, width=width))
        cards = rows.cards if orders.error else orders.cards
        return Candidate(
            scan=scan, orders=orders, cards=cards, keys=keys, names=rows.names, notes=notes
        )

    if corrections.cards and not (given := with_width(corrections.cards)).orders.error:
        return given
    candidate = _without_column_of_new_deck(_with_words_joined(with_width(None)))
    if corrections.cards:  # The number may count cards that are each printed in several parts.
        return given if candidate.error or candidate.width != corrections.cards else candidate
    if not candidate.error and _is_a_tally(candidate):
        once = Reading(f"--cards {candidate.width}", "It is no tally: each order came once")
        message = "No order comes twice, so this seems to be a tally. Print each shuffle instead."
        return candidate.with_error(InputError(message, "cards", readings=[once]))
    if candidate.error or corrections.split or notation is Notation.PLAYING_CARDS:
        return candidate
    return candidate.with_error(next(_signs_of_non_cards(candidate), None))


def _keys_of(names: Sequence[str]) -> Sequence[Key]:
    """Return the names' faces or numbers if most have one and all differ, or else the names."""
    keys = [faces.read_face(name) or faces.read_number(name) or name for name in names]
    is_read = 2 * sum(not isinstance(key, str) for key in keys) > len(keys)
    return keys if is_read and len(set(keys)) == len(keys) else names


def _with_words_joined(candidate: Candidate) -> Candidate:
    """Join the words that always keep together, such as `Red Fox`, or a rank and its suit."""
    orders, cards, tokeniser = candidate.orders, candidate.cards, candidate.scan.tokeniser
    if orders.error and tokeniser.notation is Notation.NUMBERS and len(cards) <= MAX_CARDS:
        # The numbers may be the suits and ranks of a single order.
        orders = Orders.single(orders.rows)
        cards = orders.cards
    if orders.error or not orders.is_whole or tokeniser.notation is Notation.CHARACTERS:
        return candidate
    has_words = any(isinstance(candidate.keys[card], str) for card in cards[0].tolist())
    has_copies = len(np.unique(cards[0])) < orders.width
    is_by_word = has_words and tokeniser.split not in (Split.LINES, Split.BRACKETS)
    if not is_by_word and (tokeniser.notation is Notation.PLAYING_CARDS or not has_copies):
        return candidate
    joined = join_halves(cards, candidate.names) if len(orders.hands) == 2 else None
    joined = joined or join_words(cards, candidate.names, are_numbers=not has_words)
    # Playing cards that stay together are a fault of the shuffle.
    if joined is None or any(map(faces.holds_several, joined.names)):
        return candidate
    if candidate.error and len(joined.names) < joined.cards.size:
        return candidate
    return replace(
        candidate,
        orders=orders,
        cards=joined.cards,
        keys=_keys_of(joined.names),
        names=joined.names,
    )


def _without_column_of_new_deck(candidate: Candidate) -> Candidate:
    """Leave out the unshuffled deck, where two decks are printed side by side."""
    if candidate.error or not candidate.orders.is_whole:
        return candidate
    columns = candidate.cards[:, ::2], candidate.cards[:, 1::2]
    decks = [np.sort(column[:_FEWEST_IN_A_COLUMN]) for column in columns]
    if decks[0].size < _FEWEST_IN_A_COLUMN or not np.array_equal(decks[0], decks[1]):
        return candidate
    for new, shuffled in (columns, columns[::-1]):
        keys = [candidate.keys[card] for card in new[0].tolist()]
        if (new == new[0]).all() and (len(new) > 1 or keys == sorted(keys, key=sort_key)):
            orders = replace(candidate.orders, new_deck=new[0], new_decks=len(new))
            return replace(candidate, orders=orders, cards=shuffled)
    shoe = Reading(f"--cards {candidate.width}", "They are one order of a double deck")
    message = "Two decks seem to be printed side by side. Print only the shuffled one."
    return candidate.with_error(InputError(message, "cards", readings=[shoe]))


def _is_a_tally(candidate: Candidate) -> bool:
    """Return whether the log seems to list each order once, with a count of how often it came.

    It does if there is other text beside the orders, and they are too many to all differ by chance.
    """
    count, width = candidate.cards.shape
    ways = math.perm(len(candidate.names), min(width, len(candidate.names)))
    is_many = count == ways > 2 or math.comb(count, 2) > _REPEATS_EXPECTED * ways
    has_more = (
        candidate.orders.rows.has_words or len(candidate.scan.rows.cards) > candidate.cards.size
    )
    if not (is_many and has_more) or count > ways:
        return False
    return len(np.unique(candidate.cards, axis=0)) == len(candidate.cards)


def _signs_of_non_cards(candidate: Candidate) -> Iterator[InputError]:
    """Yield a question for each sign that something taken for a card is not one."""
    cards, names = candidate.cards, candidate.names
    count, width = cards.shape
    if min(count, width) < 2 or (
        count < FEWEST_FOR_A_PATTERN and cards.size < FEWEST_FOR_A_PATTERN**2
    ):
        return

    def question(message: str) -> InputError:
        all_cards = Reading(f"--cards {width}", f"They are all cards: each order has {width}")
        return InputError(message, "cards", readings=[all_cards])

    never_moves = (cards == cards[0]).all(axis=0)
    first, second, last = (quoted(names[card]) for card in cards[0, [0, 1, -1]])
    if width > 3 and never_moves[::2].all() and not never_moves[1::2].any():
        yield question(f"Every other card, from {first} on, never moves: they may be a counter.")
    if candidate.orders.is_whole:
        is_by_word = candidate.scan.tokeniser.split is Split.SPACES
        if is_by_word and have_leading_words(cards):
            yield question("Some of these words seem to be parts of longer names.")
        return
    times = np.bincount(cards.ravel())
    times = times[times > 0]
    if np.median(times) == 1 and never_moves.any():
        name = quoted(names[cards[0, never_moves.argmax()]])
        yield question(
            f"{name} never moves and most other names come once, so they may be no cards."
        )
    # In real deals, a card that comes at one place also comes at others.
    places = np.arange(width)
    halves = f"{first} and {second} may be two halves of one card. Print each card in one piece."
    apart = f"{first} and {last} never change places, so one may be no card."
    before_last_hand = places < width - (candidate.orders.hands or (1,))[-1]
    for part, message in (
        (places % 2 == 0, halves),
        (places == 0, apart),
        (before_last_hand, apart),
    ):
        can_tell = (
            times.mean() >= 2 and not never_moves[part].all() and not never_moves[~part].all()
        )
        if can_tell and not np.isin(cards[:, part], cards[:, ~part]).any():
            yield question(message)

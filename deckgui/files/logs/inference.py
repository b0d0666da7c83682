"""Choosing how to read a log: every way is tried on a sample, and the shortest account wins.

An account tells the cards, then each order, then the other text. Cards cut too fine make long
orders, cards cut too coarse make a long list of cards, and a card taken for text must be spelt
out each time. So the way under which every order holds the same cards comes out shortest.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.files.logs import faces
from deckgui.files.logs.asides import set_asides_apart
from deckgui.files.logs.bridge import cut_hands, holds_hands
from deckgui.files.logs.cutting import Cutter, cutters_for
from deckgui.files.logs.faces import Face
from deckgui.files.logs.framed import Framing, no_cards
from deckgui.files.logs.framing import bits_for_orders, frame
from deckgui.files.logs.given_deck import hints_for
from deckgui.files.logs.grids import grid_of, words_of
from deckgui.files.logs.log import Corrections
from deckgui.files.logs.margins import Margins, margins_for
from deckgui.files.logs.patterns import DIGITS, is_counter, template
from deckgui.files.logs.sample import Sample
from deckgui.files.logs.scanning import Piece, Scanner, Scheme
from deckgui.files.logs.vocabulary import Family, Key, Vocabulary, vocabularies

_BITS_FOR_A_LETTER = 6
_BITS_FOR_A_KNOWN_CARD = 2
# Added for each word of a name, so that a whole order never passes for one card.
_BITS_FOR_A_WORD = 3
# A card of the largest deck takes 10 bits, and must cost more than that when left in a label.
_BITS_FOR_A_NUMBER = 12
_BITS_FOR_A_SKIPPED_CARD = 20
# A little for each label and each step of a counter, so that nothing is set aside for free.
_BITS_FOR_A_LABEL = 0.25
_BITS_FOR_A_COUNT = 0.3
# For the same reason, a label that cannot be foreseen costs twice what it tells.
_SURPRISE_WEIGHT = 2
# A card may have its run and its place beside it, and a heading above.
_NUMBERS_BESIDE_A_CARD = 2.5
# Labels that tell more than this for each card may be a part of it, such as its suit.
_BITS_BESIDE_A_CARD = 1
_FEWEST_CARDS_TO_DOUBT = 100
_FIELD = re.compile(r"""\b(\w+)["']? ?[:=]""")
_BRIDGE_HANDS = Scheme(
    margins=Margins(),
    cutter=Cutter(split=None, cut=cut_hands),
    vocabulary=Vocabulary(family=Family.PLAYING_CARDS),
)


@dataclass(frozen=True, kw_only=True)
class _Account:
    scheme: Scheme
    bits: float
    is_doubtful: bool
    is_plain: bool


def choose_scheme(sample: Sample, corrections: Corrections) -> Job[Scheme]:
    lines = sample.without(corrections.skip)
    if holds_hands(lines):
        return replace(_BRIDGE_HANDS, skip=corrections.skip)
    best = None
    for scheme in _schemes(lines, corrections):
        yield Progress(0)
        account = _account(scheme, Sample(lines, sample.is_cut_short), corrections)
        if account and (best is None or account.bits < best.bits):
            best = account
            if best.is_plain:
                break
    if best is None:
        raise no_cards()
    if best.is_doubtful and not (corrections.cards or corrections.split):
        raise InputError(
            "So much of this log changes beside the cards that it is not clear which they are. "
            "Say how many cards each order has, or which lines to pass over.",
            "cards",
        )
    return replace(best.scheme, skip=corrections.skip)


def _schemes(lines: Sequence[str], corrections: Corrections) -> Iterator[Scheme]:
    for margins in margins_for(lines):
        rests = [margins.part(line)[1] for line in lines]
        tried: list[list[list[str]]] = []
        for cutter in cutters_for("\n".join(rests), corrections.split):
            cut = {rest: cutter.cut(rest) for rest in set(rests)}
            cut_lines = [cut[rest] for rest in rests]
            if cut_lines in tried:
                continue
            tried.append(cut_lines)
            for vocabulary in vocabularies(cut_lines):
                if vocabulary.family is Family.PLAYING_CARDS or not cutter.finds_playing_cards:
                    yield Scheme(margins=margins, cutter=cutter, vocabulary=vocabulary)


def _account(scheme: Scheme, sample: Sample, corrections: Corrections) -> _Account | None:
    scanner = Scanner(scheme)
    try:
        pieces = {line: scanner.pieces(line) for line in dict.fromkeys(sample.lines)}
    except InputError:  # It finds more cards than any deck has.
        return None
    encoded = {line: scanner.encoded(found) for line, found in pieces.items()}
    rows, _ = scanner.rows(b"".join(map(encoded.__getitem__, sample.lines)))
    if not len(rows.cards):
        return None
    keys = scanner.card_keys
    hints = hints_for(rows, keys, scheme.vocabulary.family, corrections.deck)
    hints = replace(hints, is_cut_short=sample.is_cut_short)
    apart = set_asides_apart(rows, keys, scheme.vocabulary, lambda kept: frame(kept, hints))
    framing = apart.framing
    if corrections.cards and framing.fault:
        framing = frame(framing.rows, replace(hints, width=corrections.cards))
    deck = [keys[card] for card in np.unique(framing.rows.cards).tolist()]
    if len(deck) < 2 or not _suits_cutter(framing, scheme):
        return None
    text = list(_other_text(sample.lines, pieces, apart.lines_left_out))
    return _Account(
        scheme=replace(scheme, asides=apart.asides, number_labels=apart.number_labels),
        bits=_bits_for_cards(deck) + bits_for_orders(framing) + _bits_for_text(text, deck),
        is_doubtful=_may_hide_cards(framing, text, scheme.vocabulary),
        is_plain=_is_plain(framing, deck, text),
    )


def _other_text(
    lines: Sequence[str], pieces: dict[str, list[Piece]], left_out: frozenset[int]
) -> Iterator[Piece]:
    for number, line in enumerate(lines, 1):
        yield from [Piece(line)] if number in left_out else pieces[line]


def _may_hide_cards(framing: Framing, text: Sequence[Piece], vocabulary: Vocabulary) -> bool:
    cards = len(framing.rows.cards)
    # Playing cards that never move may be chance words, as "ah" and "st" are.
    if framing.fault or (vocabulary.family is Family.PLAYING_CARDS and framing.varies):
        return False
    shapes = [template(piece.label) for piece in text if piece.cards]
    if cards >= _FEWEST_CARDS_TO_DOUBT and _surprise(shapes) > _BITS_BESIDE_A_CARD * cards:
        return True
    # In partial deals, nothing shows that these numbers, and not the others, are the cards.
    passed = sum(len(DIGITS.findall(piece.label)) for piece in text)
    return (
        vocabulary.has_numbers and not framing.is_whole and passed > _NUMBERS_BESIDE_A_CARD * cards
    )


def _is_plain(framing: Framing, deck: Sequence[Key], text: Sequence[Piece]) -> bool:
    """Known cards that all move, each once in every order, and no other text: none can beat it."""
    if framing.fault or framing.width != len(deck) or any(piece.label for piece in text):
        return False
    all_move = (framing.orders != framing.orders[0]).any(axis=0).all()
    return bool(all_move) and all(isinstance(key, Face) for key in deck)


def _suits_cutter(framing: Framing, scheme: Scheme) -> bool:
    """Any text is a run of characters, so they are cards only if each line is an order of them."""
    if not scheme.cutter.is_by_character or scheme.vocabulary.family is Family.PLAYING_CARDS:
        return True
    is_by_line = framing.width == np.median(framing.rows.lengths)
    has_no_copies = framing.width == len(np.unique(framing.rows.cards))
    return bool(framing.is_whole and is_by_line and (len(framing.starts) > 1 or has_no_copies))


def _bits_for_cards(keys: Sequence[Key]) -> float:
    bits = _BITS_FOR_A_KNOWN_CARD * float(len(keys))
    # A number far from the others, such as a seed, is dearer as a card than in a label.
    numbers = sorted(key.rank for key in keys if isinstance(key, Face) and not key.suit)
    bits += sum(_SURPRISE_WEIGHT * math.log2(max(1, b - a)) for a, b in pairwise(numbers))
    names = [key for key in keys if isinstance(key, str)]
    words = {word for name in names for word in words_of(name)}
    bits += sum(map(_bits_for_word, words))
    if names and not grid_of(names):
        # What every name has in one place, such as an object's fields, is told once.
        placed = Counter(pair for name in names for pair in _placed_words(name))
        varying = sum(count for count in placed.values() if count < len(names) or count < 3)
        bits += varying * (math.log2(len(words) + 1) + _BITS_FOR_A_WORD)
    return bits


def _placed_words(name: str) -> set[tuple[str, int]]:
    """Each word and its place; a field is the same field wherever it stands."""
    words = words_of(name)
    fields = set(_FIELD.findall(name))
    return {(word, -1 if word in fields else place) for place, word in enumerate(words)}


def _bits_for_word(word: str) -> float:
    return _BITS_FOR_A_KNOWN_CARD if word.isdigit() else _BITS_FOR_A_LETTER * len(word)


def _bits_for_text(pieces: Sequence[Piece], keys: Sequence[Key]) -> float:
    pieces = [piece for piece in pieces if piece.label or piece.cards]
    shapes = [template(piece.label) for piece in pieces]
    labels: dict[str, list[str]] = defaultdict(list)
    for shape, piece in zip(shapes, pieces, strict=True):
        if shape:
            labels[shape].append(piece.label)
    deck = {key.rank for key in keys if isinstance(key, Face) and not key.suit}
    bits = _SURPRISE_WEIGHT * _surprise(shapes)
    for shape, texts in labels.items():
        bits += _BITS_FOR_A_LETTER * sum(map(len, words_of(shape)))
        bits += len(texts) * (_BITS_FOR_A_LABEL + _BITS_FOR_A_SKIPPED_CARD * _cards_in(texts[0]))
        for column in zip(*map(DIGITS.findall, texts), strict=False):
            bits += _bits_for_numbers(list(map(float, column)), deck)
    return bits


def _bits_for_numbers(numbers: Sequence[float], deck: set[float]) -> float:
    """For one number of a label, each time that the label comes."""
    if is_counter(numbers):
        return _BITS_FOR_A_NUMBER + _BITS_FOR_A_COUNT * len(numbers)
    first = numbers[0]
    # It could be a card that never moves, and those must not hide in labels.
    would_fit_deck = first not in deck and not deck.isdisjoint((first - 1, first + 1))
    is_told_once = len(set(numbers)) == 1 and not would_fit_deck
    return _BITS_FOR_A_NUMBER * (1 if is_told_once else len(numbers))


def _surprise(shapes: Sequence[str]) -> float:
    """The bits that tell which labels may follow each, and then which one does."""
    followed = Counter(shapes[:-1])
    steps = Counter(pairwise(shapes))
    ways = len(steps) * math.log2(len(followed) + 1)
    return ways + sum(n * math.log2(followed[before] / n) for (before, _), n in steps.items())


def _cards_in(text: str) -> int:
    return max(len(cards.findall(text)) for cards in (faces.RANK_FIRST, faces.SUIT_FIRST))

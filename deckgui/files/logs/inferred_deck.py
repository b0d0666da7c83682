"""Inferring the deck from a log's cards, in the order that it had before the shuffle."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import gcd

from deckgui.core import cards as core_cards
from deckgui.core.arrays import Array
from deckgui.core.cards import SUIT_NAMES, TRUMPS, Card, CodedCard, CustomCard
from deckgui.files.logs import faces
from deckgui.files.logs.counters import USUAL_SIZES
from deckgui.files.logs.faces import Face, Key, Tier, fold_case, is_joker, read_rank

# The code notation is rank + 100 × suit, from 101 to the highest trump; a joker is 0.
_SUIT_STEP = CodedCard.BASE
_CODES = range(_SUIT_STEP + 1, TRUMPS * _SUIT_STEP + 22)
_EXCUSE_CODE = TRUMPS * _SUIT_STEP
_TAROT_RANKS = {faces.ACE: 1, faces.CAVALIER: 12, faces.QUEEN: 13, faces.KING: 14}
# Deals that show less of a run of numbers than this were not dealt from all of it.
_LEAST_SHARE_SEEN = 0.5
# A card that should have come this often is missed by chance less than once in 1,000 times.
_TIMES_TO_BE_SEEN = 7
_WORD = re.compile(r"[^\W\d_]+|[0-9]{1,18}|[^\x00-\x7f]")
# An object's other fields, such as its value or colour, follow from its suit and rank.
_MOST_FIELDS = 5


@dataclass(frozen=True, eq=False, kw_only=True)
class NewDeck:
    """A deck before it is shuffled. A kind indexes `names`, of which the log's own come first."""

    kinds: list[int]  # at each place
    names: list[str]
    cards: list[Card]  # to draw
    grid: list[tuple[int, int] | None]  # each kind's suit and rank, counted from 0


def infer_deck(
    keys: Sequence[Key],
    names: Sequence[str],
    *,
    orders: Array,
    is_whole: bool,
    printed: Array | None,
) -> NewDeck:
    """Return the deck: as `printed`, or else from a whole order or the cards that deals show."""
    all_keys = with_codes_read(keys)
    all_names = list(names)
    if printed is None and not is_whole:
        for key in _never_dealt(all_keys, orders.size):
            all_keys.append(key)
            all_names.append(face_name(key))
    if any(isinstance(key, Face) and key.rank == faces.CAVALIER for key in all_keys):
        all_keys = [_as_in_tarot(key) for key in all_keys]
    grid = suits_and_ranks(all_keys)
    if printed is not None:
        kinds = printed.tolist()
    else:
        copies = Counter(orders[0].tolist() if is_whole else range(len(all_keys)))
        kinds = _new_deck_order(copies, all_keys, grid)
    is_tarot = faces.EXCUSE in all_keys
    cards = [
        _card_of_face(key, is_tarot=is_tarot)
        if isinstance(key, Face) and _has_art(key)
        else CustomCard(name)
        for key, name in zip(all_keys, all_names, strict=True)
    ]
    return NewDeck(kinds=kinds, names=all_names, cards=cards, grid=grid)


def _as_in_tarot(key: Key) -> Key:
    if not isinstance(key, Face) or key.tier is not Tier.SUITED:
        return key
    return key._replace(rank=_TAROT_RANKS.get(key.rank, key.rank))


def _never_dealt(keys: Sequence[Key], dealt: int) -> Iterator[Face]:
    """Yield the cards that were never seen but that the others imply, by their suits and ranks.

    A card that is stuck at the bottom shows only by its absence.
    """
    seen = {key for key in keys if isinstance(key, Face) and key.tier is Tier.SUITED}
    if not seen:
        return
    ranks = {face.rank for face in seen}
    suits = {face.suit for face in seen}
    if suits == {0}:
        run = range(int(min(ranks)), int(max(ranks)) + 1)
        length = run.stop - run.start
        # A gap that chance cannot explain is how the deck is made, unless the deck is a usual one.
        has_no_gaps = length in USUAL_SIZES or dealt < _TIMES_TO_BE_SEEN * length
        if has_no_gaps and len(ranks) >= _LEAST_SHARE_SEEN * length:
            ranks |= set(run)
    implied = {Face(Tier.SUITED, suit, rank) for suit in suits for rank in ranks}
    if len(seen) >= _LEAST_SHARE_SEEN * len(implied):
        yield from sorted(implied - seen)


def sort_key(key: Key, cell: tuple[int, int] | None = None) -> tuple[object, ...]:
    """Return what cards are sorted by: a face, or else a name's suit and rank, and its words."""
    if isinstance(key, Face):
        return (0, key)
    return (1, cell or (), [_word_sort_key(word) for word in words_of(key)], key)


def _new_deck_order(
    copies: Counter[int], keys: Sequence[Key], grid: Sequence[tuple[int, int] | None]
) -> list[int]:
    """Return the kinds in a new deck's order.

    A shoe is one deck after another, with its jokers last. A game's own cards keep their copies
    together.
    """
    in_order = sorted(copies, key=lambda kind: sort_key(keys[kind], grid[kind]))
    jokers = [kind for kind in in_order if is_joker(keys[kind])]
    others = [kind for kind in in_order if not is_joker(keys[kind])]
    counts = {copies[kind] for kind in others}
    # Blackjack's values are one suit's, with its four tens, written out four times.
    if len(counts) == 1 or all(isinstance(key, Face) for key in keys):
        decks = gcd(*counts)
        one = [kind for kind in others for _ in range(copies[kind] // decks)]
        return one * decks + [kind for kind in jokers for _ in range(copies[kind])]
    return [kind for kind in in_order for _ in range(copies[kind])]


def face_name(face: Face) -> str:
    """Return a name for a card that the log never shows."""
    is_number = face.tier is Tier.SUITED and not face.suit
    return str(face.rank) if is_number else _card_of_face(face, is_tarot=False).name


def _has_art(face: Face) -> bool:
    if face.tier is Tier.SUITED:
        return face.suit in SUIT_NAMES and 1 <= face.rank <= faces.ACE
    return face.tier is not Tier.TRUMP or _EXCUSE_CODE + face.rank in _CODES


def _card_of_face(face: Face, *, is_tarot: bool) -> Card:
    if face.tier is Tier.JOKER:
        return core_cards.JOKER
    if face.tier is not Tier.SUITED:
        return core_cards.TarotCard(_EXCUSE_CODE + int(face.rank))
    if not _has_art(face):
        return core_cards.NumberedCard.of(face.suit, int(face.rank))
    if is_tarot:
        return core_cards.TarotCard(face.suit * _SUIT_STEP + int(face.rank))
    rank = faces.ACE if face.rank == 1 else int(face.rank)
    return core_cards.PlayingCard(face.suit * _SUIT_STEP + rank)


def _is_code(number: float) -> bool:
    return number in _CODES and (number % _SUIT_STEP <= faces.ACE or number > _EXCUSE_CODE)


def _are_codes(keys: Sequence[Key]) -> bool:
    numbers = [key.rank for key in keys if isinstance(key, Face) and not key.suit and key.rank]
    return all(map(_is_code, numbers)) and len(numbers) >= max(len(keys) - 1, 3)


def _face_of_code(code: int) -> Face:
    suit, rank = divmod(code, _SUIT_STEP)
    if suit == TRUMPS:
        return Face(Tier.TRUMP, 0, rank) if rank else faces.EXCUSE
    return Face(Tier.SUITED, suit, rank) if code else faces.JOKER


def with_codes_read(keys: Sequence[Key]) -> list[Key]:
    """Return the keys with codes such as 412 turned into faces, if the log is in that notation."""
    if not _are_codes(keys):
        return list(keys)
    return [_face_of_code(int(key.rank)) if isinstance(key, Face) else key for key in keys]


def suits_and_ranks(keys: Sequence[Key]) -> list[tuple[int, int] | None]:
    """Return each key's suit and rank, counted from 0 among those present, or None."""
    suited = [key for key in keys if isinstance(key, Face) and key.tier is Tier.SUITED]
    if not suited:
        names = [key for key in keys if isinstance(key, str)]
        found = grid_of(names) if len(names) == len(keys) else None
        return list(found) if found else [None] * len(keys)
    suits = {suit: place for place, suit in enumerate(sorted({face.suit for face in suited}))}
    ranks = {rank: place for place, rank in enumerate(sorted({face.rank for face in suited}))}
    places = {face: (suits[face.suit], ranks[face.rank]) for face in suited}
    return [places.get(key) if isinstance(key, Face) else None for key in keys]


def words_of(name: str) -> list[str]:
    return _WORD.findall(name)


def _word_sort_key(word: str) -> tuple[int, float, str]:
    """Return what a word sorts by: numbers and ranks by their value, and before other words."""
    rank = read_rank(word) if len(word) > 1 or word.isdigit() else None
    return (0, rank.rank, "") if rank else (1, 0, fold_case(word))


def grid_of(names: Sequence[str]) -> list[tuple[int, int]] | None:
    """Return each name's suit and rank, from 0, if two of its words come in every combination."""
    words = [words_of(name) for name in names]
    if len(set(map(len, words))) != 1:
        return None
    fields = [field for field in zip(*words, strict=True) if len(set(field)) > 1]
    if len(fields) > _MOST_FIELDS:
        return None
    for pair in combinations(fields, 2):
        suits, ranks = sorted(pair, key=lambda field: len(set(field)))
        if len(set(suits)) * len(set(ranks)) == len(set(zip(*pair, strict=True))) == len(names):
            return list(zip(_dense_ranks(suits), _dense_ranks(ranks), strict=True))
    return None


def _dense_ranks(field: Sequence[str]) -> list[int]:
    """Return each word's position among the different words, in ascending order."""
    ranks = {word: read_rank(word) for word in field}
    if all(ranks.values()):
        ascending = sorted(ranks, key=lambda word: (ranks[word], word))
    else:
        ascending = sorted(ranks, key=lambda word: (_word_sort_key(word), word))
    places = {word: place for place, word in enumerate(ascending)}
    return [places[word] for word in field]

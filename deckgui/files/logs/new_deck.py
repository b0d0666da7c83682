"""The deck behind a log, in the order that it had before the shuffle."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from math import gcd

import numpy as np

from deckgui.core import cards as core_cards
from deckgui.core.arrays import Array
from deckgui.core.cards import SUIT_NAMES, TRUMPS, Card, CodedCard, CustomCard
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.logs import faces
from deckgui.files.logs.faces import Face, Tier
from deckgui.files.logs.framed import Hints
from deckgui.files.logs.grids import grid_of, place_of_word, words_of
from deckgui.files.logs.patterns import USUAL_SIZES
from deckgui.files.logs.rows import Rows
from deckgui.files.logs.vocabulary import Family, Key

# The code notation is rank + 100 × suit, from 101 to the highest trump; a joker is 0.
_SUIT_STEP = CodedCard.BASE
_CODES = range(_SUIT_STEP + 1, TRUMPS * _SUIT_STEP + 22)
_EXCUSE_CODE = TRUMPS * _SUIT_STEP
_TAROT_RANKS = {faces.ACE: 1, faces.CAVALIER: 12, faces.QUEEN: 13, faces.KING: 14}
# Deals that show less of a run of numbers than this were not dealt from all of it.
_LEAST_SHARE_SEEN = 0.5
# A card that should have come this often is missed by chance less than once in 1,000 times.
_TIMES_TO_BE_SEEN = 7


@dataclass(frozen=True, eq=False, kw_only=True)
class NewDeck:
    """A kind is an index of `names`: the log's own cards come first, then any it never shows."""

    kinds: list[int]  # at each place
    names: list[str]
    cards: list[Card]  # to draw
    grid: list[tuple[int, int] | None]  # each kind's suit and rank, counted from 0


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


def _with_codes_read(keys: Sequence[Key]) -> list[Key]:
    if not _are_codes(keys):
        return list(keys)
    return [_face_of_code(int(key.rank)) if isinstance(key, Face) else key for key in keys]


def hints_for(rows: Rows, keys: Sequence[Key], family: Family, deck: Deck | None) -> Hints:
    copies = None
    if deck and (given := _matched(keys, rows.names, deck)):
        copies = np.bincount(given.kinds, minlength=len(keys))[: len(keys)]
    jokers = np.array([key == faces.JOKER for key in _with_codes_read(keys)], bool)
    return Hints(copies=copies, jokers=jokers, are_names=family is Family.NAMES)


def given_deck(keys: Sequence[Key], names: Sequence[str], deck: Deck) -> NewDeck:
    if found := _matched(keys, names, deck):
        return found
    strangers = min((_strangers(keys, names, deck, way) for way in _ways(names)), key=len)
    raise InputError(
        f"{quoted(strangers[0])} is in the log, but not in the deck {quoted(deck.name)}.", "deck"
    )


def _number(number: float) -> Face:
    return Face(Tier.SUITED, 0, number)


def _by_face(place: int, card: Card) -> Key | None:
    return faces.read_face(card.name)


def _by_rank(place: int, card: Card) -> Key | None:
    face = faces.read_face(card.name)
    return _number(face.rank) if face and face.tier is Tier.SUITED else face


def _by_code(place: int, card: Card) -> Key | None:
    has_code = isinstance(card, CodedCard) and card.rank < _SUIT_STEP
    return _number((card.rank or 0) + _SUIT_STEP * (card.suit or 0)) if has_code else None


def _with_ace_as_one(way: "_Way") -> "_Way":
    def match(place: int, card: Card) -> Key | None:
        face = way(place, card)
        return face._replace(rank=1) if isinstance(face, Face) and face.rank == faces.ACE else face

    return match


_Way = Callable[[int, Card], Key | None]
_WAYS_TO_MATCH: tuple[_Way, ...] = (
    lambda place, card: faces.folded(card.name),
    _by_face,
    _with_ace_as_one(_by_face),
    lambda place, card: Face(Tier.SUITED, card.suit or 0, card.rank or 0),
    _by_rank,
    _with_ace_as_one(_by_rank),
)
_WAYS_FOR_NUMBERS: tuple[_Way, ...] = (
    _by_code,
    lambda place, card: _number(place),
    lambda place, card: _number(place + 1),
)


def _ways(names: Sequence[str]) -> tuple[_Way, ...]:
    """A queen is 12 as a rank, but it is not the twelfth card."""
    if not all(map(faces.read_number, names)):
        return _WAYS_TO_MATCH
    return _WAYS_TO_MATCH + _WAYS_FOR_NUMBERS


def _log_keys(keys: Sequence[Key], names: Sequence[str], way: _Way) -> Sequence[Key]:
    return [faces.folded(name) for name in names] if way is _WAYS_TO_MATCH[0] else keys


def _is_joker(key: Key | None) -> bool:
    return isinstance(key, Face) and key.tier is Tier.JOKER


def _deck_keys(keys: Sequence[Key], deck: Deck, way: _Way) -> list[Key | None]:
    """A deck's jokers are alike, and stand in turn for those that the log tells apart."""
    jokers = cycle([key for key in keys if _is_joker(key)] or [faces.JOKER])
    own = (way(place, card) for place, card in enumerate(deck))
    return [next(jokers) if _is_joker(key) else key for key in own]


def _strangers(keys: Sequence[Key], names: Sequence[str], deck: Deck, way: _Way) -> list[str]:
    known = set(_deck_keys(keys, deck, way))
    return [
        n for key, n in zip(_log_keys(keys, names, way), names, strict=True) if key not in known
    ]


def _matched(keys: Sequence[Key], names: Sequence[str], deck: Deck) -> NewDeck | None:
    """The deck in terms of the log's cards, which may be its names, faces, ranks or places."""
    way = next((way for way in _ways(names) if not _strangers(keys, names, deck, way)), None)
    if way is None:
        return None
    kind_of: dict[Key | None, int] = {
        key: kind for kind, key in enumerate(_log_keys(keys, names, way))
    }
    all_names = list(names)
    cards: dict[int, Card] = {}
    kinds = []
    for card, found in zip(deck, _deck_keys(keys, deck, way), strict=True):
        key = found or card.name
        if key not in kind_of:
            kind_of[key] = len(all_names)
            all_names.append(card.name)
        kinds.append(kind_of[key])
        # A rank alone stands for four cards, and is drawn as none of them.
        is_one_card = cards.setdefault(kinds[-1], card) == card
        if not is_one_card:
            cards[kinds[-1]] = CustomCard(all_names[kinds[-1]])
    drawn = [cards.get(kind) or CustomCard(name) for kind, name in enumerate(all_names)]
    grid = _grid([faces.read_face(card.name) or card.name for card in drawn])
    return NewDeck(kinds=kinds, names=all_names, cards=drawn, grid=grid)


def inferred_deck(
    keys: Sequence[Key],
    names: Sequence[str],
    *,
    orders: Array,
    is_whole: bool,
    printed: Array | None,
) -> NewDeck:
    """From the deck as `printed`, or a whole order, or else the cards that deals have shown."""
    all_keys = _with_codes_read(keys)
    all_names = list(names)
    if printed is None and not is_whole:
        for key in _never_dealt(all_keys, orders.size):
            all_keys.append(key)
            all_names.append(_drawn(key, is_tarot=False).name if key.suit else str(key.rank))
    if any(isinstance(key, Face) and key.rank == faces.CAVALIER for key in all_keys):
        all_keys = [_as_in_tarot(key) for key in all_keys]
    grid = _grid(all_keys)
    if printed is not None:
        kinds = printed.tolist()
    else:
        copies = Counter(orders[0].tolist() if is_whole else range(len(all_keys)))
        kinds = _ascending(copies, all_keys, grid)
    is_tarot = faces.EXCUSE in all_keys
    cards = [
        _drawn(key, is_tarot=is_tarot) if _has_art(key) else CustomCard(name)  # type: ignore[arg-type]
        for key, name in zip(all_keys, all_names, strict=True)
    ]
    return NewDeck(kinds=kinds, names=all_names, cards=cards, grid=grid)


def _as_in_tarot(key: Key) -> Key:
    if not isinstance(key, Face) or key.tier is not Tier.SUITED:
        return key
    return key._replace(rank=_TAROT_RANKS.get(key.rank, key.rank))


def _never_dealt(keys: Sequence[Key], dealt: int) -> Iterator[Face]:
    """Cards that the others imply. One that is stuck at the bottom shows only by its absence."""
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


def _grid(keys: Sequence[Key]) -> list[tuple[int, int] | None]:
    suited = [key for key in keys if isinstance(key, Face) and key.tier is Tier.SUITED]
    if not suited:
        names = [key for key in keys if isinstance(key, str)]
        found = grid_of(names) if len(names) == len(keys) else None
        return list(found) if found else [None] * len(keys)
    suits = {suit: place for place, suit in enumerate(sorted({face.suit for face in suited}))}
    ranks = {rank: place for place, rank in enumerate(sorted({face.rank for face in suited}))}
    places = {face: (suits[face.suit], ranks[face.rank]) for face in suited}
    return [places.get(key) if isinstance(key, Face) else None for key in keys]


def _ascending(
    copies: Counter[int], keys: Sequence[Key], grid: Sequence[tuple[int, int] | None]
) -> list[int]:
    """A shoe is one deck after another, with its jokers last; a game's copies lie together."""

    def place(kind: int) -> tuple[object, ...]:
        key = keys[kind]
        if isinstance(key, Face):
            return (0, key)
        return (1, grid[kind] or (), [place_of_word(word) for word in words_of(key)], key)

    ascending = sorted(copies, key=place)
    jokers = [kind for kind in ascending if _is_joker(keys[kind])]
    others = [kind for kind in ascending if not _is_joker(keys[kind])]
    counts = {copies[kind] for kind in others}
    # Blackjack's values are one suit's, with its four tens, written out four times.
    if len(counts) == 1 or all(isinstance(key, Face) for key in keys):
        decks = gcd(*counts)
        one = [kind for kind in others for _ in range(copies[kind] // decks)]
        return one * decks + [kind for kind in jokers for _ in range(copies[kind])]
    return [kind for kind in ascending for _ in range(copies[kind])]


def _has_art(key: Key) -> bool:
    if not isinstance(key, Face):
        return False
    if key.tier is Tier.SUITED:
        return key.suit in SUIT_NAMES and 1 <= key.rank <= faces.ACE
    return key.tier is not Tier.TRUMP or _EXCUSE_CODE + key.rank in _CODES


def _drawn(face: Face, *, is_tarot: bool) -> Card:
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

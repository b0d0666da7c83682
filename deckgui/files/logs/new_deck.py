"""The deck behind a log, in the order that it had before the shuffle."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckgui.core.cards import TRUMPS, Card, CodedCard
from deckgui.files.logs import faces
from deckgui.files.logs.faces import Face, Tier
from deckgui.files.logs.grids import grid_of
from deckgui.files.logs.vocabulary import Key

# The code notation is rank + 100 × suit, from 101 to the highest trump; a joker is 0.
SUIT_STEP = CodedCard.BASE
CODES = range(SUIT_STEP + 1, TRUMPS * SUIT_STEP + 22)
EXCUSE_CODE = TRUMPS * SUIT_STEP


@dataclass(frozen=True, eq=False, kw_only=True)
class NewDeck:
    """A kind is an index of `names`: the log's own cards come first, then any it never shows."""

    kinds: list[int]  # at each place
    names: list[str]
    cards: list[Card]  # to draw
    grid: list[tuple[int, int] | None]  # each kind's suit and rank, counted from 0


def is_joker(key: Key | None) -> bool:
    return isinstance(key, Face) and key.tier is Tier.JOKER


def _is_code(number: float) -> bool:
    return number in CODES and (number % SUIT_STEP <= faces.ACE or number > EXCUSE_CODE)


def _are_codes(keys: Sequence[Key]) -> bool:
    numbers = [key.rank for key in keys if isinstance(key, Face) and not key.suit and key.rank]
    return all(map(_is_code, numbers)) and len(numbers) >= max(len(keys) - 1, 3)


def _face_of_code(code: int) -> Face:
    suit, rank = divmod(code, SUIT_STEP)
    if suit == TRUMPS:
        return Face(Tier.TRUMP, 0, rank) if rank else faces.EXCUSE
    return Face(Tier.SUITED, suit, rank) if code else faces.JOKER


def with_codes_read(keys: Sequence[Key]) -> list[Key]:
    if not _are_codes(keys):
        return list(keys)
    return [_face_of_code(int(key.rank)) if isinstance(key, Face) else key for key in keys]


def suits_and_ranks(keys: Sequence[Key]) -> list[tuple[int, int] | None]:
    suited = [key for key in keys if isinstance(key, Face) and key.tier is Tier.SUITED]
    if not suited:
        names = [key for key in keys if isinstance(key, str)]
        found = grid_of(names) if len(names) == len(keys) else None
        return list(found) if found else [None] * len(keys)
    suits = {suit: place for place, suit in enumerate(sorted({face.suit for face in suited}))}
    ranks = {rank: place for place, rank in enumerate(sorted({face.rank for face in suited}))}
    places = {face: (suits[face.suit], ranks[face.rank]) for face in suited}
    return [places.get(key) if isinstance(key, Face) else None for key in keys]

"""Making out the deck from a log alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import gcd

from deckgui.core import cards as core_cards
from deckgui.core.arrays import Array
from deckgui.core.cards import SUIT_NAMES, Card, CustomCard
from deckgui.files.logs import faces
from deckgui.files.logs.faces import Face, Tier
from deckgui.files.logs.grids import place_of_word, words_of
from deckgui.files.logs.new_deck import (
    CODES,
    EXCUSE_CODE,
    SUIT_STEP,
    NewDeck,
    is_joker,
    suits_and_ranks,
    with_codes_read,
)
from deckgui.files.logs.patterns import USUAL_SIZES
from deckgui.files.logs.vocabulary import Key

_TAROT_RANKS = {faces.ACE: 1, faces.CAVALIER: 12, faces.QUEEN: 13, faces.KING: 14}
# Deals that show less of a run of numbers than this were not dealt from all of it.
_LEAST_SHARE_SEEN = 0.5
# A card that should have come this often is missed by chance less than once in 1,000 times.
_TIMES_TO_BE_SEEN = 7


def inferred_deck(
    keys: Sequence[Key],
    names: Sequence[str],
    *,
    orders: Array,
    is_whole: bool,
    printed: Array | None,
) -> NewDeck:
    """From the deck as `printed`, or a whole order, or else the cards that deals have shown."""
    all_keys = with_codes_read(keys)
    all_names = list(names)
    if printed is None and not is_whole:
        for key in _never_dealt(all_keys, orders.size):
            all_keys.append(key)
            all_names.append(_drawn(key, is_tarot=False).name if key.suit else str(key.rank))
    if any(isinstance(key, Face) and key.rank == faces.CAVALIER for key in all_keys):
        all_keys = [_as_in_tarot(key) for key in all_keys]
    grid = suits_and_ranks(all_keys)
    if printed is not None:
        kinds = printed.tolist()
    else:
        copies = Counter(orders[0].tolist() if is_whole else range(len(all_keys)))
        kinds = _ascending(copies, all_keys, grid)
    is_tarot = faces.EXCUSE in all_keys
    cards = [
        _drawn(key, is_tarot=is_tarot)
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
    jokers = [kind for kind in ascending if is_joker(keys[kind])]
    others = [kind for kind in ascending if not is_joker(keys[kind])]
    counts = {copies[kind] for kind in others}
    # Blackjack's values are one suit's, with its four tens, written out four times.
    if len(counts) == 1 or all(isinstance(key, Face) for key in keys):
        decks = gcd(*counts)
        one = [kind for kind in others for _ in range(copies[kind] // decks)]
        return one * decks + [kind for kind in jokers for _ in range(copies[kind])]
    return [kind for kind in ascending for _ in range(copies[kind])]


def _has_art(face: Face) -> bool:
    if face.tier is Tier.SUITED:
        return face.suit in SUIT_NAMES and 1 <= face.rank <= faces.ACE
    return face.tier is not Tier.TRUMP or EXCUSE_CODE + face.rank in CODES


def _drawn(face: Face, *, is_tarot: bool) -> Card:
    if face.tier is Tier.JOKER:
        return core_cards.JOKER
    if face.tier is not Tier.SUITED:
        return core_cards.TarotCard(EXCUSE_CODE + int(face.rank))
    if not _has_art(face):
        return core_cards.NumberedCard.of(face.suit, int(face.rank))
    if is_tarot:
        return core_cards.TarotCard(face.suit * SUIT_STEP + int(face.rank))
    rank = faces.ACE if face.rank == 1 else int(face.rank)
    return core_cards.PlayingCard(face.suit * SUIT_STEP + rank)

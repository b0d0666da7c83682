"""Matching the cards of a log to the deck that the user named."""

from collections.abc import Callable, Sequence
from itertools import cycle

from deckgui.core.cards import Card, CodedCard, CustomCard
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.logs import faces
from deckgui.files.logs.faces import Face, Key, Tier, fold_case, is_joker
from deckgui.files.logs.inferred_deck import NewDeck, suits_and_ranks

# What a log would call the card at a place of the deck.
_Naming = Callable[[int, Card], Key | None]


def require_deck(keys: Sequence[Key], names: Sequence[str], deck: Deck) -> NewDeck:
    """Return what `match_deck` does, or raise InputError naming a card that the deck lacks."""
    if found := match_deck(keys, names, deck):
        return found
    unmatched = min((_unmatched(keys, names, deck, naming) for naming in _namings(names)), key=len)
    raise InputError(
        f"{quoted(unmatched[0])} is in the log, but not in the deck {quoted(deck.name)}.", "deck"
    )


def _number(number: float) -> Face:
    return Face(Tier.SUITED, 0, number)


def _by_name(place: int, card: Card) -> Key | None:
    return fold_case(card.name)


def _by_face(place: int, card: Card) -> Key | None:
    return faces.read_face(card.name)


def _by_rank(place: int, card: Card) -> Key | None:
    face = faces.read_face(card.name)
    return _number(face.rank) if face and face.tier is Tier.SUITED else face


def _by_code(place: int, card: Card) -> Key | None:
    has_code = isinstance(card, CodedCard) and card.rank < CodedCard.BASE
    return _number((card.rank or 0) + CodedCard.BASE * (card.suit or 0)) if has_code else None


def _with_ace_as_one(naming: _Naming) -> _Naming:
    def match(place: int, card: Card) -> Key | None:
        face = naming(place, card)
        return face._replace(rank=1) if isinstance(face, Face) and face.rank == faces.ACE else face

    return match


_NAMINGS: tuple[_Naming, ...] = (
    _by_name,
    _by_face,
    _with_ace_as_one(_by_face),
    lambda place, card: Face(Tier.SUITED, card.suit or 0, card.rank or 0),
    _by_rank,
    _with_ace_as_one(_by_rank),
)
_NUMBER_NAMINGS: tuple[_Naming, ...] = (
    _by_code,
    lambda place, card: _number(place),
    lambda place, card: _number(place + 1),
)


def _namings(names: Sequence[str]) -> tuple[_Naming, ...]:
    """Return the ways in which a log with these names may be naming a deck's cards.

    Only digits can be codes or places: a queen is 12 as a rank, but it is not the twelfth card.
    """
    if not all(map(faces.read_number, names)):
        return _NAMINGS
    return _NAMINGS + _NUMBER_NAMINGS


def _log_keys(keys: Sequence[Key], names: Sequence[str], naming: _Naming) -> Sequence[Key]:
    return [fold_case(name) for name in names] if naming is _by_name else keys


def _deck_keys(keys: Sequence[Key], deck: Deck, naming: _Naming) -> list[Key | None]:
    """Return the deck's keys. Its jokers stand in turn for those that the log tells apart."""
    jokers = cycle([key for key in keys if is_joker(key)] or [faces.JOKER])
    own = (naming(place, card) for place, card in enumerate(deck))
    return [next(jokers) if is_joker(key) else key for key in own]


def _unmatched(keys: Sequence[Key], names: Sequence[str], deck: Deck, naming: _Naming) -> list[str]:
    """Return the log's names that are no card of the deck, under this naming."""
    known = set(_deck_keys(keys, deck, naming))
    return [
        n for key, n in zip(_log_keys(keys, names, naming), names, strict=True) if key not in known
    ]


def match_deck(keys: Sequence[Key], names: Sequence[str], deck: Deck) -> NewDeck | None:
    """Return the deck in terms of the log's cards, or None if no naming fits them all.

    A log may give its cards as names, faces, ranks, codes or places in the deck.
    """
    naming = next(
        (naming for naming in _namings(names) if not _unmatched(keys, names, deck, naming)), None
    )
    if naming is None:
        return None
    kind_of: dict[Key | None, int] = {
        key: kind for kind, key in enumerate(_log_keys(keys, names, naming))
    }
    all_names = list(names)
    cards: dict[int, Card] = {}
    kinds = []
    for card, found in zip(deck, _deck_keys(keys, deck, naming), strict=True):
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
    grid = suits_and_ranks([faces.read_face(card.name) or card.name for card in drawn])
    return NewDeck(kinds=kinds, names=all_names, cards=drawn, grid=grid)

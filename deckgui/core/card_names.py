"""The names that a card answers to: every notation, and the habits of card players."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from deckgui.core.cards import (
    FACE_NAMES,
    FACE_RANKS,
    RANK_BY_WORD,
    SPADES,
    SUIT_BY_WORD,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    Card,
    CodedCard,
    NumberedCard,
    PlayingCard,
)
from deckgui.core.notation import FRENCH_FACES, FRENCH_SUITS, HIGHEST_CODED_RANK, NOTATIONS

# Folded words, and the separators between them.
Key: TypeAlias = tuple[str, ...]

SEPARATORS = (",", ";", "\n")
# × and #2 stand alone, so that they need no space beside a name.
WORD = re.compile(r"[,;\n×]|#[0-9]+|(?:[^\s,;×#]|#(?![0-9]))+")

_BRACKETS = "[]()"
_PIP_WORDS = {
    1: "one un",
    2: "two deuce deux",
    3: "three trois",
    4: "four quatre",
    5: "five cinq",
    6: "six",
    7: "seven sept",
    8: "eight huit",
    9: "nine neuf",
    10: "ten dix t",
}
# Programs that give each rank one character write the ace as 1, or the ten as 0.
_ONE_DIGIT = {"A": "1", "10": "0"}
_PLAIN = str.maketrans("♧♢♡♤’øłđı", "♣♦♥♠'oldi") | str.maketrans({"œ": "oe", "æ": "ae"})
_ACCENTS_AND_INVISIBLES = ("Mn", "Cf")
# Unicode's playing cards run ♠ ♥ ♦ ♣ in rows, each from the ace, with a knight after the jack.
_UNICODE_SPADES = 0x1F0A0
_UNICODE_ROW = 16
_UNICODE_PLACES = {"A": 1, "J": 11, "C": 12, "Q": 13, "K": 14}


def fold(word: str) -> str:
    """A word without its case, accents, emoji selectors, quotes or brackets."""
    bare = word.casefold()
    if not bare.isascii():
        letters = unicodedata.normalize("NFKD", bare.translate(_PLAIN))
        bare = "".join(c for c in letters if unicodedata.category(c) not in _ACCENTS_AND_INVISIBLES)
    return bare.strip("\"'" + _BRACKETS) or bare.strip(_BRACKETS)


_RANKS = {
    **{str(rank): rank for rank in range(1, 15)},
    **{word: rank for rank, words in _PIP_WORDS.items() for word in words.split()},
    **{FRENCH_FACES[face].lower(): rank for face, rank in FACE_RANKS.items()},
    **RANK_BY_WORD,
    "knave": FACE_RANKS["J"],
}
_SUITS = SUIT_BY_WORD | {
    fold(name) + plural: suit for suit, name in FRENCH_SUITS.items() for plural in ("", "s")
}
_RANK_AND_SUIT = re.compile(
    r"(\w+?)(?:[ _-](?:of|de)[ _-]|[ _-]|(?=[♠♥♦♣]))([^\W_]{4,}|[♠♥♦♣]|(?<= of )\w)"
)
_SUIT_AND_RANK = re.compile(r"([^\W_]{4,}(?=[ _-])|[♠♥♦♣])[ _-]?(\w+)")
CARD_ID = r"[A-Z][A-Z0-9]{0,4}[-_][0-9]{2,3}[\w-]*"  # as in OP01-016
_AROUND_A_NAME = re.compile(
    rf"^\[[^\[\]]*\] |^{CARD_ID} | {CARD_ID}$| [(\[][^()\[\]]*[)\]]| [•●★]+$| [-–—] [^\W\d].*"
)


def rank_named(word: str) -> int | None:
    """Return the rank that a word such as `K`, `ten`, `7` or `Dame` names."""
    return _RANKS.get(fold(word))


def suit_named(word: str) -> int | None:
    """Return the suit that a word such as `hearts`, `H`, `♥` or `Cœur` names."""
    return _SUITS.get(fold(word))


def rank_and_suit(name: str) -> tuple[str, int | None]:
    """Return the word for the rank, and the suit, of a name such as `ten of spades` or `♠10`."""
    folded = fold(plain_name(name))
    if (match := _RANK_AND_SUIT.fullmatch(folded)) and match[2] in _SUITS:
        return match[1], _SUITS[match[2]]
    if (match := _SUIT_AND_RANK.fullmatch(folded)) and match[1] in _SUITS and match[2] in _RANKS:
        return match[2], _SUITS[match[1]]
    return "", None


def plain_name(name: str) -> str:
    """Return a name without what a list puts round it: `Jab` for `Jab (red)` or `Jab - Swift`."""
    return _AROUND_A_NAME.sub("", name)


def key_of(text: str) -> Key:
    """Return the look-up key of a name: its folded words, and any separators between them."""
    key: list[str] = []
    for word in filter(None, map(fold, WORD.findall(text))):
        if word not in SEPARATORS or (key and key[-1] not in SEPARATORS):
            key.append(word)
    return tuple(key[:-1] if key and key[-1] in SEPARATORS else key)


def _habits(card: PlayingCard) -> Iterator[str]:
    """Yield the informal spellings of a playing card, such as `Ks`, `king spades` or `🂮`."""
    if not card.suited:
        yield from (f"trump {card.rank}", f"atout {card.rank}") if card.rank else ()
        return
    corner = card.corner
    suit = SUIT_NAMES[card.suit]
    ranks = [corner, FACE_NAMES.get(corner, corner), FRENCH_FACES.get(corner, corner)]
    ranks += _PIP_WORDS.get(card.rank, "").split()
    for rank in ranks:
        for name in (suit, suit.removesuffix("s"), FRENCH_SUITS[card.suit]):
            yield from (f"{rank} of {name}", f"{rank} de {name}", f"{rank} {name}")
    for rank in (corner, "T") if corner == "10" else (corner,):
        for mark in (suit[0], SUIT_SYMBOLS[card.suit]):
            yield from (rank + mark, mark + rank, f"{rank} {mark}", f"{rank}-{mark}")
    if digit := _ONE_DIGIT.get(corner):
        yield digit + suit[0]
    row = _UNICODE_SPADES + _UNICODE_ROW * (SPADES - card.suit)
    yield chr(row + _UNICODE_PLACES.get(corner, card.rank))


@lru_cache(maxsize=256)  # A playing card has some sixty spellings, and every reader needs them.
def _keys(card: Card) -> set[Key]:
    """Return the key of every name that a card answers to."""
    if not isinstance(card, CodedCard):
        return {key_of(card.name)} - {()}
    has_code = card.rank <= HIGHEST_CODED_RANK
    texts = [write(card) for name, write in NOTATIONS.items() if has_code or name != "code"]
    if isinstance(card, NumberedCard):  # There may be 10,000, and their names need no folding.
        return {tuple(text.lower().split()) for text in (*texts, f"card {card.name}")}
    assert isinstance(card, PlayingCard)
    return {key_of(text) for text in (*texts, *_habits(card))}


class CardNames:
    """An index from names to the kinds of card that they may mean, in the order given.

    `cards` holds every copy, or maps each card to its copies.
    """

    def __init__(self, cards: Iterable[Card]) -> None:
        self.copies = Counter(cards)
        self._by_name: dict[str, list[Card]] = defaultdict(list)
        self._by_key: dict[Key, list[Card]] = defaultdict(list)
        self._by_words_alone: dict[Key, list[Card]] = defaultdict(list)
        self._by_plain_name: dict[Key, list[Card]] = defaultdict(list)
        self._longest: dict[str, int] = {}
        for card in self.copies:
            self._by_name[card.name].append(card)
            for key in _keys(card):
                self._add(key, card)
            if not isinstance(card, CodedCard) and (plain := plain_name(card.name)) != card.name:
                self._add_plain_name(key_of(plain), card)

    def _add_plain_name(self, key: Key, card: Card) -> None:
        if key:
            self._by_plain_name[key].append(card)
            self._longest[key[0]] = max(len(key), self.longest_from(key[0]))

    def _add(self, key: Key, card: Card) -> None:
        self._by_key[key].append(card)
        if len(key) == 1:
            return
        self._longest[key[0]] = max(len(key), self.longest_from(key[0]))
        if not set(key).isdisjoint(SEPARATORS):  # A name's commas may be left out.
            self._by_words_alone[tuple(w for w in key if w not in SEPARATORS)].append(card)

    def longest_from(self, word: str) -> int:
        """Return the length of the longest key that starts with this word, or 1."""
        return self._longest.get(word, 1)

    def with_key(self, key: Key) -> list[Card]:
        found = self._by_key.get(key) or self._by_words_alone.get(key)
        return found or self._by_plain_name.get(key, [])

    def with_name(self, name: str) -> list[Card]:
        """Return the cards with exactly this name, case and accents included."""
        return self._by_name.get(name, [])

    def meant_by(self, text: str) -> list[Card]:
        """Return the cards with exactly this name or, failing that, with its key."""
        return self.with_name(text) or self.with_key(key_of(text))

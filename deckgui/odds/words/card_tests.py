"""The words that test one card: ranks, suits, colours and the deck's own tags."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.card_names import fold
from deckgui.core.card_text import CardReader, face_reader
from deckgui.core.cards import CLUBS, DIAMONDS, HEARTS, JOKERS, SPADES, TRUMPS, Card, CustomCard
from deckgui.core.errors import InputError
from deckgui.core.words import quoted, without_accents
from deckgui.odds.expressions import phrases
from deckgui.odds.expressions.cards_in_play import CardsInPlay, as_word, is_joker, is_numeric
from deckgui.odds.expressions.phrases import Noun
from deckgui.odds.expressions.tree import per_card
from deckgui.odds.expressions.values import Kind, Value


@dataclass(frozen=True)
class CardWord:
    """A built-in test of one card, such as `ace`, `heart` or `red`."""

    noun: Noun
    # In the singular, with the usual English first.
    spellings: tuple[str, ...]
    # Returns whether each card in play passes.
    passes: Callable[[CardsInPlay], Array]
    # The heading of any column that it reads.
    needs: str = ""
    # Any rank that the word also names, as a letter or a number. Likewise `suit`.
    rank: str | int | None = None
    suit: int | None = None

    @property
    def name(self) -> str:
        """The word as it is written to count such cards: `aces` or `red`."""
        return self.noun.many.removesuffix(" cards")


def rank_number(cards: CardsInPlay, rank: str | int) -> int:
    if isinstance(rank, int):
        return rank
    if rank not in cards.face_ranks:
        raise InputError("Only a Tarot deck has cavaliers.")
    return cards.face_rank(rank)


def _rank(rank: str | int, *spellings: str) -> CardWord:
    def passes(cards: CardsInPlay) -> Array:
        return np.asarray(cards.ranks == rank_number(cards, rank))

    name = spellings[0]
    noun = Noun(name, "sixes" if name == "six" else f"{name}s")
    return CardWord(noun, spellings, passes, needs="rank", rank=rank)


def _of_suits(*suits: int) -> Callable[[CardsInPlay], Array]:
    return lambda cards: np.array([card.suit in suits for card in cards.cards])


def _suit(suit: int, *spellings: str) -> CardWord:
    noun = Noun(spellings[0], f"{spellings[0]}s")
    return CardWord(noun, spellings, _of_suits(suit), needs="suit", suit=suit)


def _kind(name: str, passes: Callable[[CardsInPlay], Array], needs: str, french: str) -> CardWord:
    return CardWord(Noun(f"{name} card", f"{name} cards"), (name, french), passes, needs)


def _faces(cards: CardsInPlay) -> Array:
    return np.isin(cards.ranks, [rank for face, rank in cards.face_ranks.items() if face != "A"])


def _jokers(cards: CardsInPlay) -> Array:
    return np.array([is_joker(card) for card in cards.cards])


CARD_WORDS = (
    _rank("A", "ace", "as"),
    _rank("K", "king", "roi"),
    _rank("Q", "queen", "dame", "reine"),
    _rank("C", "cavalier", "knight"),
    _rank("J", "jack", "valet"),
    _rank(10, "ten", "dix"),
    _rank(9, "nine", "neuf"),
    _rank(8, "eight", "huit"),
    _rank(7, "seven", "sept"),
    _rank(6, "six"),
    _rank(5, "five", "cinq"),
    _rank(4, "four", "quatre"),
    _rank(3, "three", "trois"),
    _rank(2, "two", "deuce", "deux"),
    _suit(SPADES, "spade", "pique"),
    _suit(HEARTS, "heart", "coeur"),
    _suit(DIAMONDS, "diamond", "carreau"),
    _suit(CLUBS, "club", "trefle"),
    _suit(TRUMPS, "trump", "atout"),
    CardWord(Noun("joker", "jokers"), ("joker",), _jokers, suit=JOKERS),
    _kind("face", _faces, "rank", "figure"),
    _kind("red", _of_suits(DIAMONDS, HEARTS), "suit", "rouge"),
    _kind("black", _of_suits(CLUBS, SPADES), "suit", "noir"),
)
_BY_SPELLING = {spelling: word for word in CARD_WORDS for spelling in word.spellings}
# In any other case it is the French for an ace.
ACE_OF_SPADES = "AS"
# The French corners are V, D and R.
FACE_LETTERS = {"a": "A", "k": "K", "q": "Q", "j": "J", "c": "C", "v": "J", "d": "Q", "r": "K"}
_FRENCH_JOINERS = ("et", "ou", "entre", "sachant", "rang", "couleur", "valeur", "nom")
_ENGLISH_SYNONYMS = ("as", "knight", "deuce")
# What a word loses and gains between its plural and its singular.
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("x", ""))


def singulars(word: str) -> list[str]:
    """Return the word, and each word that it may be the plural of."""
    cut = (word.removesuffix(end) + new for end, new in _PLURALS if word.endswith(end))
    return [word, *(singular for singular in cut if len(singular) > 1)]


def _is_strained(singular: str, plural: str) -> bool:
    """Whether it is no English plural, as planes is none of plan. It may still be Spanish."""
    return plural == f"{singular}es" and not singular.endswith(("s", "x", "z", "ch", "sh", "o"))


def built_in_word(word: str) -> CardWord | None:
    plain = without_accents(word.replace("œ", "oe"))
    return next(filter(None, map(_BY_SPELLING.get, singulars(plain))), None)


def is_french(word: str) -> bool:
    """Whether a word of a question is French and nothing else."""
    if word in _FRENCH_JOINERS:
        return True
    built_in = built_in_word(word)
    english = {*built_in.spellings[:1], *_ENGLISH_SYNONYMS} if built_in else set()
    return bool(english) and english.isdisjoint(singulars(word))


def word_for(*, rank: str | int | None = None, suit: int | None = None) -> CardWord:
    return next(word for word in CARD_WORDS if (word.rank, word.suit) == (rank, suit))


class CardTests:
    """The lookup of a word as a test of a card: a built-in word, a tag or a card's name.

    A deck's tags win over the built-in words, except those for its ranks and suits. So do its
    cards' names, over a word that it has no column for: an urn of red and blue.
    """

    def __init__(self, cards: CardsInPlay) -> None:
        self._cards = cards

    @cached_property
    def tags(self) -> dict[str, set[int]]:
        """The deck's places by each tag's word. Suits with names of their own are tags too."""
        deck = self._cards.deck
        tags: dict[str, set[int]] = {}
        for tag, places in deck.tags.items():
            tags.setdefault(as_word(tag), set()).update(places)
        if not is_numeric(suits := deck.columns.get("suit", ())):
            for place, suit in enumerate(suits):
                if isinstance(suit, str) and deck.cards[place].suit is None:
                    tags.setdefault(as_word(suit), set()).add(place)
        tags.pop("", None)
        return tags

    def tags_meant(self, word: str) -> list[str]:
        """Return the tags that a word may mean, allowing for plurals and accents."""
        meant = [tag for tag in self.tags if tag in singulars(word) or word in singulars(tag)]
        meant = meant or [tag for tag in self.tags if fold(tag) in singulars(fold(word))]
        return [tag for tag in meant if not _is_strained(*sorted((tag, word), key=len))] or meant

    def built_in_meant(self, word: str) -> CardWord | None:
        """Return the built-in test that a word means, unless the deck's own word wins."""
        built_in = built_in_word(word)
        if built_in is None or (self.tags_meant(word) and self._yields_to_a_tag(built_in)):
            return None
        lacks_its_column = built_in.needs and built_in.needs not in self._cards.deck.columns
        return None if lacks_its_column and self._faces(word) else built_in

    @cached_property
    def _reader(self) -> CardReader:
        return face_reader(self._cards.deck)

    def _faces(self, word: str) -> list[Card]:
        """Return the faces that a word names."""
        spellings = [word, *singulars(word.replace("_", " "))]
        if built_in_word(word.casefold()):  # Aces are not copies of AC.
            spellings = [each for each in spellings if built_in_word(each.casefold())]
        return next(filter(None, map(self._reader.all_named, spellings)), [])

    def knows(self, word: str) -> bool:
        return bool(built_in_word(word) or self.tags_meant(word) or self._faces(word))

    def is_own(self, word: str) -> bool:
        """Whether it is a tag or a name that the user gave. Playing cards are slow to look up."""
        has_names = CustomCard in self._cards.deck.families
        return bool(self.tags_meant(word) or (has_names and self._faces(word)))

    def in_quotes(self, text: str) -> Value | None:
        """Return the test for quoted text: a card's name, a tag or else a built-in word."""
        if faces := self._faces(text):
            return self._copies_of(faces)
        word = as_word(text)
        if tags := self.tags_meant(word):
            return self._tagged(tags)
        built_in = built_in_word(word)
        return self._built_in(word, built_in) if built_in else None

    def find(self, written: str) -> Value | None:
        """Return the test for a bare word: a built-in word, a tag or else a name, as KS is."""
        word = written.casefold()
        if written != ACE_OF_SPADES and (built_in := self.built_in_meant(word)):
            return self._built_in(word, built_in)
        if tags := self.tags_meant(word):
            return self._tagged(tags)
        faces = self._faces(written)
        return self._copies_of(faces) if faces else None

    def _copies_of(self, faces: list[Card]) -> Value:
        phrase = phrases.named_card(" or ".join(phrases.cards_named([face]) for face in faces))
        return Value(
            Kind.YES_NO, per_card([card.face in faces for card in self._cards.cards]), phrase
        )

    def _built_in(self, word: str, meant: CardWord) -> Value:
        cards = self._cards
        cards.require(word, *filter(None, [meant.needs]))
        if meant.suit == TRUMPS and any(card.name == "Excuse" for card in cards.cards):
            cards.note("The Excuse is one of this deck's trumps, with rank 0.")
        return Value(Kind.YES_NO, per_card(meant.passes(cards)), phrases.card_kind(meant.noun))

    def _tagged(self, tags: list[str]) -> Value:
        tagged = set().union(*(self.tags[tag] for tag in tags))
        key = self._cards.key_cards
        if key and key.tag in singulars(tags[0]) and (left_out := key.excluded(self._cards.deck)):
            tagged -= left_out
            self._cards.note(f"{quoted(key.tag)} counts {key.title}, and no {key.but_not} cards.")
        phrase = phrases.card_kind(phrases.tag_noun(tags[0].replace("_", " ").strip()))
        return Value(
            Kind.YES_NO, per_card([place in tagged for place in self._cards.places]), phrase
        )

    def _yields_to_a_tag(self, word: CardWord) -> bool:
        if word.rank is None and word.suit in (None, JOKERS, TRUMPS):
            return True
        return not any(getattr(card, word.needs) for card in self._cards.cards)

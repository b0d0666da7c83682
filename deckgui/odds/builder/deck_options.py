"""What a deck gives a sentence to choose from: kinds of card, columns and their values."""

import re
from functools import cached_property

from deckgui.core.cards import (
    FACE_NAMES,
    CustomCard,
    NumberedCard,
    PlayingCard,
    TarotCard,
    cell_number,
)
from deckgui.core.deck import Deck
from deckgui.core.tags import column_tags, lists_keywords
from deckgui.core.words import cell_text, number_text
from deckgui.odds.builder.sentence import number_term
from deckgui.odds.expressions.cards_in_play import CardsInPlay, is_numeric
from deckgui.odds.expressions.phrases import Noun, tag_noun
from deckgui.odds.language.deck_questions import RESERVED, RESOURCES, columns_of_play
from deckgui.odds.model.term import Name, Term, Text
from deckgui.odds.words.card_tests import CARD_WORDS, CardTests, CardWord
from deckgui.odds.words.card_values import CARD_VALUES, card_value
from deckgui.odds.words.vocabulary import COLOUR_WORDS, PLACE_WORD

COLOUR = COLOUR_WORDS[0]
_SUITS = {word.suit: word.noun.many for word in CARD_WORDS if word.suit is not None}
_SINGULARS = {"tags": "tag", "keywords": "keyword", "types": "type"}


class DeckOptions:
    """A deck's kinds of card and columns, by their words in the language, and their values."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self._cards = CardsInPlay(deck, range(len(deck)))
        self._tests = CardTests(self._cards)
        self.headings = self._cards.headings
        # The values of playing cards stand in for `value`, which does not say which is meant.
        is_unclear = self._cards.has_unclear_value
        self._card_values = {
            w: t
            for w, t in CARD_VALUES.items()
            if is_unclear and w not in self.headings and not self._tests.is_own(w)
        }
        self.total_column = "rank_times_suit" if self._card_values else "value"
        self._values: dict[str, dict[Term, str]] = {}

    def kind_meant(self, word: str) -> str | None:
        """Return the usual spelling of a kind of card, such as `aces` for `ace`, or None."""
        if not self._is_free(word):
            return None
        if built_in := self._tests.built_in_meant(word):
            is_clear = self._tests.built_in_meant(built_in.name) and self._is_free(built_in.name)
            return built_in.name if is_clear else word
        tags = self._tests.tags_meant(word)
        if not tags:
            return None
        is_clear = self._tests.tags_meant(tags[0]) == tags and self._is_free(tags[0])
        return tags[0] if is_clear and not self._tests.built_in_meant(tags[0]) else word

    def _is_free(self, word: str) -> bool:
        """Return whether a word could name a kind of card, in any place in a question."""
        is_taken = word in RESERVED or word in self.headings
        return not is_taken and bool(re.fullmatch(r"[^\W\d]\w+", word))

    def knows(self, word: str) -> bool:
        return word in self.headings or self._tests.knows(word)

    def noun(self, kind: str) -> Noun:
        built_in = self._tests.built_in_meant(kind)
        return built_in.noun if built_in else tag_noun(kind.replace("_", " ").strip())

    def singular(self, kind: str) -> str:
        built_in = self._tests.built_in_meant(kind)
        one = built_in.spellings[0] if built_in else kind
        return one if self.kind_meant(one) == kind else kind

    @cached_property
    def tags(self) -> list[str]:
        """The tags that can be asked about as kinds of card. A game's resource comes first."""
        free = filter(self._is_free, self._tests.tags)
        own = (tag for tag in free if not self._tests.built_in_meant(tag))
        return sorted(own, key=lambda tag: (tag not in RESOURCES, tag))

    @cached_property
    def built_in_kinds(self) -> list[str]:
        """The built-in kinds that the deck has: aces, suits and colours, then other ranks."""
        words = sorted(CARD_WORDS, key=lambda word: word.rank not in ("A", None))
        return [word.name for word in words if self._has_some(word)]

    def _has_some(self, word: CardWord) -> bool:
        if NumberedCard in self.deck.families or not self._is_free(word.name):
            return False
        if word.needs and word.needs not in self.deck.columns:
            return False
        if isinstance(word.rank, str) and word.rank not in self.deck.face_ranks:
            return False
        return bool(self._tests.built_in_meant(word.name) and word.passes(self._cards).any())

    @cached_property
    def suits(self) -> list[str]:
        return [name for name in _SUITS.values() if name in self.built_in_kinds]

    @cached_property
    def has_points(self) -> bool:
        return {"aces", "kings", "queens", "jacks"} <= set(self.built_in_kinds)

    @cached_property
    def is_plain(self) -> bool:
        """Whether poker, blackjack and cribbage can be played with it."""
        ranks = self._cards.ranks
        return "aces" in self.built_in_kinds and bool(ranks.all()) and "suit" in self.columns

    @cached_property
    def columns(self) -> dict[str, str]:
        """The title of each column. Those that only tell which card it is come last."""
        of_play = columns_of_play(self.deck)
        words = sorted(self.headings, key=lambda word: (word not in of_play, word == "name"))
        columns = {word: _SINGULARS.get(word, self.headings[word]) for word in words}
        if self._card_values:
            del columns["value"]
            columns |= self._card_values
        if "red" in self.built_in_kinds and self.headings.keys().isdisjoint(COLOUR_WORDS):
            columns[COLOUR] = "colour"
        return columns

    @cached_property
    def grouping_columns(self) -> list[str]:
        """The columns worth sorting a hand by: not a list of tags, nor rank times suit."""
        is_built_in = CustomCard not in self.deck.families
        return [
            word
            for word in self.columns
            if not lists_keywords(word)
            and not (word == "value" and is_built_in)
            and word not in self._card_values
        ]

    def column_meant(self, word: str) -> str | None:
        if word in self.columns:
            return word
        return COLOUR if word in COLOUR_WORDS and COLOUR in self.columns else None

    def is_place(self, column: str) -> bool:
        """Return whether a word means a card's place in its pile, and no column of the deck."""
        return column == PLACE_WORD and column not in self.headings

    @cached_property
    def number_columns(self) -> list[str]:
        """The columns that hold amounts, which a suit's number is not."""
        own = (w for w in self.columns if w in self.headings and w not in ("name", "suit"))
        return [
            *(w for w in own if is_numeric(self.deck.columns[self.headings[w]])),
            *self._card_values,
        ]

    @cached_property
    def decimal_columns(self) -> list[str]:
        return [
            word
            for word in self.number_columns
            if word in self.headings
            and any((cell_number(c) or 0) % 1 for c in set(self.deck.columns[self.headings[word]]))
        ]

    def values(self, column: str) -> dict[Term, str]:
        """Return each value in a column as a constant, with its title."""
        if column not in self._values:
            self._values[column] = self._list_values(column)
        return self._values[column]

    def _list_values(self, column: str) -> dict[Term, str]:
        if column in self._card_values:
            numbers = self._cards.each_card(card_value(self._cards, column).expression)
            return {number_term(n): str(n) for n in sorted(set(numbers.tolist()) - {0})}
        if column not in self.headings:
            return {Text(colour): colour for colour in ("red", "black")}
        heading = self.headings[column]
        cells = self.deck.columns[heading]
        if heading != "name" and is_numeric(cells):
            return self._numbers(heading, sorted({cell_number(c) or 0 for c in set(cells) - {""}}))
        tags_of = column_tags(heading, cells)
        texts = list(map(cell_text, dict.fromkeys(cells)))
        if any(len(tags) > 1 for tags in tags_of.values()):
            texts = sorted({tag for text in texts for tag in tags_of.get(text) or (text,)})
        return {Text(t): t or "(empty)" for t in sorted(texts, key=lambda text: not text)}

    def _numbers(self, heading: str, numbers: list[float]) -> dict[Term, str]:
        plain = {n: (number_term(number_text(n)), number_text(n)) for n in numbers}
        if not self.deck.families & {PlayingCard, TarotCard} or heading not in ("rank", "suit"):
            return dict(plain.values())
        if heading == "suit":
            suits = {n: (Name(_SUITS[int(n)]), _SUITS[int(n)]) for n in numbers if n in _SUITS}
            return dict(reversed((plain | suits).values()))
        faces = {f: rank for f, rank in self.deck.face_ranks.items() if rank in numbers}
        if TarotCard not in self.deck.families:  # Its trumps have the faces' numbers too.
            plain = {n: each for n, each in plain.items() if n not in faces.values()}
        named = sorted(faces, key=faces.__getitem__, reverse=True)
        words = [(Name(f), FACE_NAMES[f].lower()) for f in named if f.lower() not in self.headings]
        return dict([*words, *reversed(plain.values())])

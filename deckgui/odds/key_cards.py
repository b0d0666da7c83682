"""The cards that a game's mulligan rule counts, such as lands, in a deck of the user's own."""

import re
from dataclasses import dataclass

from deckgui.core.deck import Deck
from deckgui.core.errors import InputError, Reading
from deckgui.core.words import quoted, word_key
from deckgui.odds.language.syntax import text_literal

_MOST_OFFERED = 3


@dataclass(frozen=True, kw_only=True)
class KeyCards:
    """The cards with a `tag`, except those that have the word `but_not` as a tag or in their name.

    Pokémon lists call both creatures and Energy "Basic", and only the creatures count.
    """

    tag: str
    title: str
    but_not: str = ""

    def excluded(self, deck: Deck) -> frozenset[int]:
        """The places of the cards that have the tag and still do not count."""
        by_tag = _tagged(deck, self.but_not) if self.but_not else frozenset()
        return frozenset(
            place
            for place in _tagged(deck, self.tag)
            if place in by_tag or self.but_not in word_key(deck.cards[place].name).split()
        )

    def are_missing(self, deck: Deck, piles: str) -> bool:
        """Whether the piles' rule counts these cards, and the deck does not say which they are."""
        is_counted = re.search(rf"\b{self.tag}\b", re.sub(r'"[^"]*"', "", piles))
        return bool(is_counted) and _tagged(deck, self.tag) == self.excluded(deck)


class MissingKeyCards(InputError):
    """A game's rule counts cards that the deck does not mark. The readings are piles."""

    def __init__(self, key_cards: KeyCards, deck: Deck, piles: str) -> None:
        self.key_cards = key_cards
        self.question = f"The mulligan rule counts {key_cards.title}. Which cards are they?"
        super().__init__(
            f"{self.question} Give them the tag {quoted(key_cards.tag)}, in the deck's list or "
            'under Edit deck, or name them in the rule, as in count(name in ("One", "Two")).',
            "piles",
            readings=[*_by_longer_tags(key_cards, deck, piles), self.without_the_rule(piles)],
        )

    @staticmethod
    def without_the_rule(piles: str) -> Reading:
        return Reading(re.sub(r" *\bredraw\b[^;]*", "", piles), "Play with no mulligan")


def _tagged(deck: Deck, word: str) -> frozenset[int]:
    """The cards that a question counts by this word: by a tag, or else by their name."""
    spellings = (word, f"{word}s")
    tagged = frozenset[int]().union(*(deck.tags.get(each, ()) for each in spellings))
    return tagged or frozenset(at for at, c in enumerate(deck) if c.name.casefold() in spellings)


def _by_longer_tags(key_cards: KeyCards, deck: Deck, piles: str) -> list[Reading]:
    """The piles with their rule about a tag that has the word in it, such as "basic pokémon"."""
    word = key_cards.tag
    counted = rf"count\({word}\)|\b{word}\b"
    before, after = re.split(counted, piles, maxsplit=1)
    tags = [tag for tag in deck.tags if word in tag.split() and tag != word]
    return [
        Reading(f"{before}count({text_literal(tag)}){after}", f"The cards tagged {tag}")
        for tag in tags[:_MOST_OFFERED]
    ]

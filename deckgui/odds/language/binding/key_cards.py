"""Asking which cards a game's mulligan rule counts, where the deck does not mark them."""

from dataclasses import replace

from deckgui.core.deck import Deck
from deckgui.core.errors import InputError, Reading
from deckgui.core.words import quoted
from deckgui.odds.language.text.printing import text_literal, write_deal
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import KeyCards
from deckgui.odds.model.piles import PILES_FIELD
from deckgui.odds.model.rules import Once, Redraw, bottom_of
from deckgui.odds.model.term import Call, Name, Term, walk

_MOST_OFFERED = 3


class MissingKeyCards(InputError):
    """A game's rule counts cards that the deck does not mark. The readings are piles."""

    def __init__(self, key_cards: KeyCards, deck: Deck, deal: Deal) -> None:
        self.key_cards = key_cards
        self.question = f"The mulligan rule counts {key_cards.title}. Which cards are they?"
        plain = (replace(p, rule=Once()) if isinstance(p.rule, Redraw) else p for p in deal.piles)
        no_mulligan = Reading(write_deal(deal.with_piles(plain), deck), "Play with no mulligan")
        super().__init__(
            f"{self.question} Give them the tag {quoted(key_cards.tag)}, in the deck's list or "
            'under Edit deck, or name them in the rule, as in count(name in ("One", "Two")).',
            PILES_FIELD,
            readings=[*_by_longer_tags(key_cards.tag, deck, deal), no_mulligan],
        )


def missing_key_cards(deck: Deck, deal: Deal) -> MissingKeyCards | None:
    """Return the refusal, if the deal's rule counts its game's key cards and the deck has none."""
    key_cards = deal.game and deal.game.key_cards
    if key_cards and _uses_of(key_cards.tag, deal) and not key_cards.are_in(deck):
        return MissingKeyCards(key_cards, deck, deal)
    return None


def _uses_of(word: str, deal: Deal) -> list[Term]:
    """Return the terms of the rules that count cards by this word: `count(land)`, or `land`."""
    return [
        term
        for test in deal.tests
        for term in walk(test)
        if term == Call("count", (Name(word),))
        or (isinstance(term, Name | Call) and term.word == word)
    ]


def _by_longer_tags(word: str, deck: Deck, deal: Deal) -> list[Reading]:
    """Return the piles with a rule about each tag that has the word, such as "basic pokémon"."""
    kinds = [bottom.kind for pile in deal.piles if (bottom := bottom_of(pile.rule))]
    uses = {term.span: any(term is kind for kind in kinds) for term in _uses_of(word, deal)}
    outermost = [a for a in uses if not any(b != a and b[0] <= a[0] < b[1] for b in uses)]

    def reading(tag: str) -> Reading:
        text = deal.text
        for start, end in sorted(outermost, reverse=True):
            named = text_literal(tag) if uses[start, end] else f"count({text_literal(tag)})"
            text = text[:start] + named + text[end:]
        return Reading(text, f"The cards tagged {tag}")

    tags = [tag for tag in deck.tags if word in tag.split() and tag != word]
    return [reading(tag) for tag in tags[:_MOST_OFFERED] if deal.text]

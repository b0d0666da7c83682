"""A deal's rules of poker: binding its wild cards, and reading those and its ranking back."""

from collections.abc import Sequence

import numpy as np

from deckgui.core.deck import Deck, is_below_a_six
from deckgui.core.errors import InputError
from deckgui.core.words import listed
from deckgui.odds.expressions.cards_in_play import CardsInPlay, WildCards
from deckgui.odds.expressions.phrases import cards_named, copies_of, sentence
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.language.binding.binder import Binder
from deckgui.odds.language.binding.context import blaming
from deckgui.odds.language.binding.pile_names import PileNames
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.piles import LONE_PILE
from deckgui.odds.model.ranking import Ranking
from deckgui.odds.model.term import Items, Term

_ADVICE = "Name some cards, as in sixes, JS JH or rank == 6."
_MOST_NAMED = 4


def cards_in_play(deck: Deck, places: Sequence[int], deal: Deal) -> CardsInPlay:
    """Return the cards at these places, under the deal's game, ranking and wild cards."""
    wild = None if deal.wild is None else wild_cards(deck, deal.wild)
    cards = CardsInPlay(deck, places, deal.game, ranking=deal.ranking, wild=wild)
    if deal.ranking is Ranking.SHORT_DECK and any(map(is_below_a_six, cards.cards)):
        raise InputError("Short-deck poker has no twos to fives, so choose the deck Short 36.")
    return cards


def wild_cards(deck: Deck, test: Term) -> WildCards:
    """Return the deck's cards that pass the test, or any of a list of tests."""
    cards = CardsInPlay(deck, range(len(deck)))
    names = PileNames(())
    scope = Scope(names.add(Pile(name=LONE_PILE, draws=1)), of_a_card=True)
    places: set[int] = set()
    nouns = []
    for part in test.children if isinstance(test, Items) else (test,):
        with blaming(part.source):
            try:
                passes = Binder(cards, names).test(part, scope)
            except InputError as error:  # Its readings would be edits of a question.
                raise InputError(f"Wild cards: {error.message}", span=error.span) from None
            if not passes.expression.is_of_the_card_alone:
                raise InputError(f"Whether a card is wild depends on that card alone. {_ADVICE}")
            found = np.flatnonzero(cards.each_card(passes.expression)).tolist()
            if not found:
                raise InputError(f"No card of this deck would be wild. {_ADVICE}")
        places.update(found)
        faces = list(dict.fromkeys(deck.cards[place].face for place in found))
        noun = passes.phrase.noun
        has_a_name = noun is not None and noun != copies_of(cards_named(faces))
        is_named = has_a_name or len(faces) > _MOST_NAMED
        nouns.append(passes.phrase.cards.many if is_named else cards_named(faces))
    return WildCards(frozenset(places), listed(nouns))


def describe_poker(cards: CardsInPlay) -> list[str]:
    """Return a sentence for each unusual rule of poker that bears on the question."""
    if not cards.poker_hands:
        return ["The deck has no twos to fives."] * (cards.ranking is Ranking.SHORT_DECK)
    named = cards.wild.places if cards.wild else frozenset()
    wild = [cards.wild.name] if cards.wild else []
    if not named.issuperset(np.compress(cards.are_wild, cards.places).tolist()):
        wild.append("jokers")
    said = [sentence(f"wild: {listed(wild)}")] if wild else []
    if cards.ranking is Ranking.SHORT_DECK:
        said.append("A flush beats a full house, and A-6-7-8-9 is a straight.")
    return said

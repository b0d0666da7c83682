"""Every word of the question language, gathered from where each is defined."""

from deckgui.core.deck import Deck
from deckgui.odds.expressions.cards_in_play import CardsInPlay, column_words
from deckgui.odds.model.term import OVER_PILES_WORDS
from deckgui.odds.model.turns import TURN_WORDS
from deckgui.odds.words import cribbage, extremes, first, groups, poker, runs, sums
from deckgui.odds.words.card_tests import CARD_WORDS, CardTests
from deckgui.odds.words.card_values import CARD_VALUES
from deckgui.odds.words.definitions import DEFINITIONS, STARTING_HANDS
from deckgui.odds.words.word import Takes, Word

PILE_WORDS: dict[str, Word] = {
    word.name: word
    for family in (sums, extremes, groups, runs, first, poker, cribbage)
    for word in family.WORDS
}
BARE_PILE_WORDS = {name: word for name, word in PILE_WORDS.items() if word.takes is Takes.NOTHING}
# Words with no measure of their own, which the binder works out from their arguments.
PLAIN_FUNCTIONS = ("abs", "if", "previous", "card", "alone", "choose", "split", *TURN_WORDS)
COLOUR_WORDS = ("color", "colour")
PLACE_WORD = "place"
TRUTHS = {"true": True, "false": False}
FRENCH_COLUMNS = {"rang": "rank", "couleur": "suit", "valeur": "value", "nom": "name"}
FUNCTIONS = (
    *(name for name, word in PILE_WORDS.items() if word.takes is not Takes.NOTHING),
    *OVER_PILES_WORDS,
    *PLAIN_FUNCTIONS,
)


def words_without_brackets(cards: CardsInPlay) -> list[str]:
    """Return the words that stand alone in a question about these cards."""
    tests = (each for word in CARD_WORDS for each in (word.spellings[0], word.name))
    everywhere = (*BARE_PILE_WORDS, *tests, *COLOUR_WORDS, PLACE_WORD, "between")
    if cards.are_playing_cards:
        everywhere += (*CARD_VALUES, *(word for word in DEFINITIONS if word not in STARTING_HANDS))
    return [*column_words(cards.deck), *everywhere, *CardTests(cards).tags]


def completions(deck: Deck) -> list[str]:
    """Return every word to offer while a question about this deck is typed."""
    words = words_without_brackets(CardsInPlay(deck, range(len(deck))))
    return sorted({*(f"{name}(" for name in FUNCTIONS), *words})

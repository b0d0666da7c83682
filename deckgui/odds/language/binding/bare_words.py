"""What a word with no brackets means, on this deck and at this spot in the question."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from deckgui.core.cards import CustomCard
from deckgui.core.errors import InputError
from deckgui.core.words import listed, quoted, suggestion
from deckgui.odds.expressions import phrases, tree
from deckgui.odds.expressions.cards_in_play import CardsInPlay, as_word
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.values import Kind, Origin, Value
from deckgui.odds.language.binding.constants import face_constant
from deckgui.odds.language.binding.pile_names import PileNames
from deckgui.odds.language.binding.rank_scales import Scale, ranks_on
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.words.card_tests import FACE_LETTERS, CardTests, singulars
from deckgui.odds.words.card_values import CARD_VALUES, card_value
from deckgui.odds.words.definitions import DEFINITIONS
from deckgui.odds.words.extremes import of_the_only_card
from deckgui.odds.words.poker import POKER_HANDS, is_poker_hand, is_poker_word, poker_hand_named
from deckgui.odds.words.sums import count
from deckgui.odds.words.vocabulary import (
    BARE_PILE_WORDS,
    COLOUR_WORDS,
    FRENCH_COLUMNS,
    FUNCTIONS,
    PLACE_WORD,
    TRUTHS,
    words_without_brackets,
)
from deckgui.odds.words.word import WordCall

_MOST_COLUMNS_LISTED = 12
_MOST_NAMES_LISTED = 3
_TAGGING = " To count a kind of card, give those cards a tag under Edit deck, or in the list."
# Players' words that the language says in another way.
_HOW_TO_ASK = {
    "shape": "pattern(suit) == 4-3-3-3",
    "pairs": "pair, two pair or pattern(rank)",
    "even": "rank % 2 == 0",
    "odd": "rank % 2 == 1",
    "mulligans": "redraws",
}


class BareWords:
    """Looks words up among the deck's columns and tags, and the language's own words.

    In a pile's rule, a poker hand's name also takes in the better hands.
    """

    def __init__(
        self, cards: CardsInPlay, names: PileNames, scale: Scale, *, in_a_rule: bool
    ) -> None:
        self.tests = CardTests(cards)
        self._scale = scale
        self._in_a_rule = in_a_rule
        self._cards = cards
        self._names = names

    def calling(self, word: str, pile: Selection, argument: Value | None = None) -> WordCall:
        """Return one use of a word on a pile, ready to be bound."""
        piles = tuple(self._names.piles)
        return WordCall(
            word=word,
            pile=pile,
            piles=piles,
            cards=self._cards,
            argument=argument,
            in_a_rule=self._in_a_rule,
        )

    def is_a_quantity(self, word: str) -> bool:
        """Return whether a word always measures something.

        Any other may be the name of a value, as `hearts`, `flush` and `land` are.
        """
        return word in BARE_PILE_WORDS or self._of_a_card(word) is not None

    def takes_a_pile(self, word: str) -> bool:
        """Return whether a pile may follow the word in brackets."""
        is_a_word = self.is_a_quantity(word) or word in DEFINITIONS
        return is_a_word or bool(poker_hand_named(word)) or self.tests.knows(word)

    def reads_a_pile(self, word: str) -> bool:
        """Return whether the word alone is about some pile, unlike `K` or `true`."""
        is_constant = word in TRUTHS or word.upper() in self._cards.face_ranks
        return self.is_a_quantity(word) or (not is_constant and self.takes_a_pile(word))

    def is_deck_word(self, word: str) -> bool:
        """Return whether it is one of the deck's columns, tags or cards."""
        return word in self._cards.headings or self.tests.knows(word)

    def is_poker(self, word: str) -> bool:
        return is_poker_word(word) and not (word in self._cards.headings or self.tests.is_own(word))

    def meaning(self, written: str, scope: Scope) -> Value:
        """Bind a word, or refuse it with advice."""
        word = written.casefold()
        of_a_card = self._of_a_card(word)
        if of_a_card and scope.of_a_card:
            return of_a_card()
        named = BARE_PILE_WORDS.get(word)
        is_the_deck_s_own = word in self._cards.headings and scope.pile.most == 1
        if named and not (named.can_be_shadowed and is_the_deck_s_own):
            return named.bind(self.calling(word, scope.pile))
        if of_a_card:
            return self._of_one_card(word, of_a_card(), scope.pile)
        if word in TRUTHS:
            return Value(Kind.YES_NO, tree.constant(TRUTHS[word]), Phrase(word))
        if word.upper() in self._cards.face_ranks:
            return face_constant(self._cards, word.upper())
        if test := self.tests.find(written):
            return test if scope.of_a_card else self._counted(word, test, scope.pile)
        if word in FACE_LETTERS:
            return face_constant(self._cards, FACE_LETTERS[word])
        if poker_hand_named(word):
            or_better = self._in_a_rule and poker_hand_named(word) != POKER_HANDS[0]
            return is_poker_hand(self.calling(word, scope.pile), or_better)
        raise InputError(self._explain_unknown(word))

    def in_quotes(self, text: str, scope: Scope) -> Value | None:
        """Return the test or count of the cards that text names, as in `"Dark Ritual" >= 1`."""
        test = self.tests.in_quotes(text)
        return self._counted(text, test, scope.pile) if test and not scope.of_a_card else test

    def _of_a_card(self, word: str) -> Callable[[], Value] | None:
        """Return what reads a card's column, colour or place. The deck's own column wins."""
        cards = self._cards
        heading = cards.headings.get(word) or FRENCH_COLUMNS.get(word, "")
        if heading in cards.deck.columns:
            return (
                partial(ranks_on, self._scale, cards)
                if heading == "rank"
                else partial(cards.column, heading)
            )
        if word in CARD_VALUES and not self.tests.is_own(word):
            return partial(card_value, cards, word)
        if word in COLOUR_WORDS:
            return self._colour
        return self._place if word == PLACE_WORD else None

    def _colour(self) -> Value:
        cards = self._cards
        for word in COLOUR_WORDS:
            if word in cards.headings:
                return cards.column(cards.headings[word])
        cards.require("colour", "suit")
        return cards.colour

    def _place(self) -> Value:
        longest = sum(pile.most for pile in self._names.piles)
        return Value(Kind.NUMBER, tree.Place(bound=longest), Phrase("place"))

    def _of_one_card(self, word: str, of_card: Value, pile: Selection) -> Value:
        if pile.most > 1 or word == PLACE_WORD:
            adds_up = of_card.kind is Kind.NUMBER and Origin.SUIT not in of_card.origin
            others = f"max({word}), sum({word})" if adds_up else f"distinct({word})"
            raise InputError(
                f"{quoted(word)} belongs to one card; ask about the hand with, for example, "
                f"{others} or count({word} == …) >= 1."
            )
        return of_the_only_card(self.calling(word, pile, of_card))

    def _counted(self, word: str, test: Value, pile: Selection) -> Value:
        """Return the count of the cards that pass a test. On a pile of one it is also a yes/no."""
        counted = count(self.calling(word, pile, test))
        if pile.most > 1:
            if not self._cards.each_card(test.expression).any():
                self._cards.note(f"{quoted(word)} counts no card of this deck.")
            return counted
        said = phrases.statement(pile.subject, test.phrase.text, test.phrase.needs_brackets)
        passes = tree.compared(counted.expression, ">=", tree.ONE)
        said = replace(said, things=counted.phrase.things, counted=test.phrase)
        return Value(Kind.YES_NO, passes, said)

    def _explain_unknown(self, word: str) -> str:
        if word in FUNCTIONS:
            advice = self._longer_names(word)
            return f"{quoted(word)} needs brackets after it, as in {word}(…).{advice}"
        if word in self._names:
            return f"{quoted(word)} is a pile; ask something of it, as in aces({word}) >= 1."
        if word in _HOW_TO_ASK:
            return f"{quoted(word)} is not a known word.{self.suggestion(word)}"
        if len(parts := word.split("_")) > 1 and all(map(self.tests.knows, parts)):
            both = f"count({' and '.join(parts)})"
            return f"{quoted(word)} is not a known word; for cards that are both, write {both}."
        headings = self._cards.headings
        for column, heading in headings.items():
            if word in {str(cell).casefold() for cell in self._cards.deck.columns[heading]}:
                return f"Say which column, as in count({column} == {quoted(word)})."
        columns = f" This deck's columns are {', '.join(list(headings)[:_MOST_COLUMNS_LISTED])}."
        tagging = _TAGGING if "rank" not in headings and not self.tests.tags else ""
        return f"{quoted(word)} is not a known word.{self.suggestion(word) or columns}{tagging}"

    def suggestion(self, word: str) -> str:
        """Return advice on what an unknown word may have meant, with a space before it."""
        if word in _HOW_TO_ASK:
            return f" Write {_HOW_TO_ASK[word]}."
        own_cards = (card for card in self._cards.deck.counts if isinstance(card, CustomCard))
        known = [*words_without_brackets(self._cards), *FUNCTIONS]
        known += [as_word(card.name) for card in own_cards]
        return self._longer_names(word) or suggestion(word, known)

    def _longer_names(self, word: str) -> str:
        """Return advice on names such as `one-drop`, whose dash was read as a minus."""
        names = [
            name
            for name in dict.fromkeys((*self._cards.headings, *self.tests.tags))
            if "_" in name.strip("_") and not set(singulars(word)).isdisjoint(name.split("_"))
        ]
        if not names:
            return ""
        choices = listed(names[:_MOST_NAMES_LISTED], "or")
        return f" A dash or a space in a name becomes an underscore: write {choices}."

"""A word that reads a pile. Each is one entry, beside its measure in this package."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

import numpy as np

from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.tree import TRUE, Expression, Measured, all_of, compared, constant
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.words.blanks import WithoutBlanks
from deckgui.odds.words.pile_size import size_of
from deckgui.odds.words.varying import Varying

# Makes a measure from its selection and its `values`.
MakeMeasure = Callable[[Selection, tuple[int, ...]], Measure]


class Takes(Enum):
    """What stands in a word's brackets before its pile. Each member's value is an example."""

    NOTHING = ""
    TEST = "rank > 10"
    NUMBER = "rank"
    ANYTHING = "suit"
    CARDS = '"AS KH"'


@dataclass(frozen=True, kw_only=True)
class WordCall:
    """One use of a word, with all that binding it needs."""

    word: str
    # The cards that it reads.
    pile: Selection
    piles: tuple[Pile, ...]
    cards: CardsInPlay
    # What its brackets say of one card, if anything.
    argument: Value | None = None
    # What was quoted, for a word that takes cards.
    text: str = ""
    # Whether it stands in the rule of the last of the `piles`.
    in_a_rule: bool = False

    @property
    def of_card(self) -> Value:
        assert self.argument is not None
        return self.argument

    @property
    def where(self) -> str:
        return f"in {self.pile.subject.name}"

    def measured(
        self, make: MakeMeasure, value: Value, bound: int, grouped: bool = False
    ) -> Expression:
        """Return the measure of a card's value over the pile, passing over cards with none.

        `bound` is the reading's largest magnitude. If `grouped`, only equality matters, and the
        values are renumbered from 0.
        """
        is_plain = value.expression.is_of_the_card_alone and value.present.is_of_the_card_alone
        if value.defined is TRUE and is_plain:
            values = self.cards.each_card(value.expression)
            if (
                (test := self.argument)
                and test.kind is Kind.YES_NO
                and test.expression is value.expression
            ):
                self.cards.kinds_asked.append((test.expression, test.phrase.cards))
            if grouped:
                values = np.unique(values, return_inverse=True)[1]
            measure = make(self.pile, tuple(values.tolist()))
            if value.present is not TRUE:
                counted = tuple(self.cards.each_card(value.present).tolist())
                measure = WithoutBlanks(self.pile, counted, plain=measure)
            return Measured(measure=measure, bound=bound)
        has_one = all_of(value.defined, value.present)
        measure = Varying(
            self.pile, plain=make(self.pile, ()), of_card=value.expression, defined=has_one
        )
        return Measured(measure=measure, bound=bound)

    def may_lack(self, test: Expression) -> bool:
        """Whether the pile can be without a card that passes, as far as the counts alone tell."""
        if not test.is_of_the_card_alone or test.can_fail:
            return True
        passes = self.cards.each_card(test) > 0
        whole = [self.piles[at] for at, place in self.pile.parts if place is None]
        if any(passes[card] for pile in whole for card in pile.known):
            return False
        repeats = any(self.piles[part.pile].replaces for part in self.pile.parts)
        failing = np.count_nonzero(~passes)
        return bool(failing >= self.pile.least or (repeats and failing))

    @property
    def has_cards(self) -> Expression:
        """A test that the pile is not empty."""
        return TRUE if self.pile.least else compared(size_of(self.pile), ">", constant(0))


@dataclass(frozen=True)
class Word:
    """A word that reads a pile, and the function that binds a use of it."""

    name: str
    takes: Takes
    bind: Callable[[WordCall], Value]
    # Whether a deck's column or tag of the same name wins over it.
    can_be_shadowed: bool = True
    # Whether a test may narrow the cards that it reads, as in `hcp(spades)`.
    may_take_a_test: bool = False

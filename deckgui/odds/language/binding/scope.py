"""The scope of a term: the pile that it reads unless it names one."""

from dataclasses import dataclass, field
from enum import Enum, auto

from deckgui.odds.expressions.selection import Selection
from deckgui.odds.model.term import Term


class Implied(Enum):
    """Which words may leave their pile unnamed."""

    EVERY_WORD = auto()
    # With a board, `flush` can only be of hand and board, but `hearts` may be of either or both.
    WHOLE_HAND_WORDS = auto()
    NO_WORD = auto()


@dataclass(frozen=True)
class Scope:
    """The `pile` that a word reads if it names none. In a function's brackets it is `of_a_card`."""

    pile: Selection
    of_a_card: bool = False
    implied: Implied = Implied.EVERY_WORD
    # The whole question and condition, whose piles are offered first for a word that names none.
    whole: tuple[Term, ...] = field(default=(), compare=False)
    # How many piles or sets of cards the term is asked of, by the `any` and its kin round it.
    repeats: int = field(default=1, compare=False)

"""A request: a question about a deal from a deck, and how to simulate it."""

from dataclasses import dataclass

from deckgui.core.deck import Deck
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.term import Given, Term

MAX_DEALS = 10**10
DEFAULT_DEALS = 100_000


@dataclass(frozen=True, kw_only=True)
class Request:
    """All that settles an answer. Whether it fits its deck is found when it is bound."""

    deck: Deck
    deal: Deal
    question: Term
    given: Term | None = None
    deals: int = DEFAULT_DEALS
    seed: str = "1"
    method: str = "fair"
    passes: int = 1

    @property
    def terms(self) -> tuple[Term, ...]:
        """The question, and the condition if there is one."""
        return (self.question,) if self.given is None else (self.question, self.given)

    @property
    def asked(self) -> Term:
        """The question without any condition that was written in it."""
        return self.question.asked if isinstance(self.question, Given) else self.question

    @property
    def conditions(self) -> tuple[Term, ...]:
        """What is taken as given, whether in the question or beside it."""
        within = (self.question.condition,) if isinstance(self.question, Given) else ()
        return (*within, *self.terms[1:])

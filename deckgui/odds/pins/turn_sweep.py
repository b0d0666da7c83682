"""A question taken through the turns, which makes its curve."""

import re
from dataclasses import dataclass, replace

from deckgui.core.errors import InputError
from deckgui.odds.language.text.parse_question import read_question
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.model.piles import Start
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import Number, Term, with_children
from deckgui.odds.model.turns import (
    TURNS,
    draws_of,
    names_the_draws,
    read_turn,
    turns_in,
    with_draws,
)
from deckgui.odds.pins.numbers import Amount
from deckgui.odds.pins.sweeps import Sweep


def _last_turns(request: Request) -> list[Term]:
    """Return the question's uses of its last turn, or none if it names the draws themselves."""
    draws = draws_of(request.deal.piles)
    turns = [] if names_the_draws(request.asked) else turns_in(request.asked)
    last = max((read_turn(term, draws)[0] for term in turns), default=0)
    return [term for term in turns if read_turn(term, draws)[0] == last]


def start_of(request: Request) -> Start | None:
    """Return whether the request's curve is on the play or on the draw, if it says."""
    draws = draws_of(request.deal.piles)
    return next((read_turn(term, draws)[1] for term in _last_turns(request)), draws.start)


@dataclass(frozen=True, kw_only=True)
class TurnSweep(Sweep):
    """A sweep of the last turn that a question names or, with none, of the cards in `draws`."""

    low: Amount = TURNS[0]
    high: Amount = TURNS[-1]

    @property
    def axis(self) -> str:
        return "turn"

    @property
    def subject(self) -> str:
        return "The turn"

    def step_words(self, step: Amount) -> str:
        return f"turn {step:,}"

    def range_words(self, low: Amount, high: Amount) -> str:
        return f"turns {low:,} to {high:,}" if low < high else self.step_words(high)

    def _start(self, request: Request) -> Start:
        if (start := start_of(request)) is None:
            raise InputError("Say whether you are on the play or on the draw.")
        return start

    def present(self, request: Request) -> int:
        draws = draws_of(request.deal.piles)
        if turns := _last_turns(request):
            return read_turn(turns[0], draws)[0]
        return (draws.size or 0) - draws.cards_by(0, self._start(request))

    def at(self, request: Request, step: Amount) -> Request:
        if turns := _last_turns(request):
            asked = _with_turn(request.question, turns, Number(str(step)))
            return replace(request, question=read_question(write_term(asked)))
        draws = draws_of(request.deal.piles)
        if (size := draws.cards_by(int(step), self._start(request))) < 0:
            raise InputError(f"Turn {step:,} is past.")
        return replace(request, deal=with_draws(request.deal, replace(draws, size=size)))

    def check(self, request: Request) -> None:
        super().check(request)
        self._start(request)
        if self.low < 1:
            raise InputError("The first turn is turn 1.")

    def worded(self, words: str, request: Request) -> str:
        """Return a question's words with the turn that is varied left open."""
        return re.sub(rf"\b(by|on) turn {self.present(request):,}\b", r"\1 each turn", words)

    def meaning(self, request: Request) -> str:
        return f"The draws go through {self.words}, {self._start(request).words}."


def _with_turn(term: Term, turns: list[Term], number: Term) -> Term:
    if any(term is each for each in turns):
        return with_children(term, (number, *term.children[1:]))
    if not turns_in(term):
        return term  # It stays as it was typed.
    return with_children(term, [_with_turn(child, turns, number) for child in term.children])

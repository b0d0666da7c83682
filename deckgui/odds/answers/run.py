"""Answering a request with both engines at once."""

import math
import time
from collections.abc import Iterator
from contextlib import closing

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.words import quoted
from deckgui.odds.answers.notes import Notes
from deckgui.odds.answers.result import NoExact, Result
from deckgui.odds.engine.exact.budget import Endless, OverBudget
from deckgui.odds.engine.exact.counting import Exact, count_exactly
from deckgui.odds.engine.simulate.dealer import TooRareToKeep
from deckgui.odds.engine.simulate.tally import Tally, simulate
from deckgui.odds.language.question import Question, bind
from deckgui.odds.model.request import Request

SETTLING_SECONDS = 8
_TURN_SECONDS = 0.03
_SLOW_NAP_SECONDS = 0.005


def answer(request: Request, slowly: bool = False) -> Job[Result]:
    """Answer a request, yielding a partial Result now and then.

    The engines take turns, so that neither waits for the other. `slowly` spreads the deals over
    some seconds, for watching the histogram settle.
    """
    run = _Run(bind(request), slowly)
    if not (request.deals or run.question.method.is_fair):
        raise InputError(
            f"The method {quoted(run.question.method.title)} can only be simulated, since exact "
            "counting assumes a fair shuffle. Ask for some deals, or use the fair shuffle.",
            "deals",
        )
    yield from run.note_taker.check_rules()
    with closing(run.count()) as counter, closing(simulate(run.question, slowly)) as dealer:
        while run.is_counting or run.is_dealing:
            run.count_for_a_turn(counter)
            yield Progress(run.share_done)
            run.deal_for_a_turn(dealer)
            if len(run.tally.keys) and (run.is_counting or run.is_dealing):
                yield Progress(run.share_done, run.result())
    if run.cannot_deal and not isinstance(run.exact, Exact):
        raise run.cannot_deal
    return run.result()


class _Run:
    """Both engines' progress on one question."""

    def __init__(self, question: Question, slowly: bool) -> None:
        self.question = question
        self.tally = Tally()
        self.exact: Exact | NoExact = NoExact.YET
        self.cannot_deal: TooRareToKeep | None = None
        self._slowly = slowly
        self.note_taker = Notes(question)
        self._counted = 0.0
        self._began = time.monotonic()

    @property
    def is_counting(self) -> bool:
        return self.exact is NoExact.YET

    @property
    def is_dealing(self) -> bool:
        return self.tally.dealt < self.question.request.deals and not self.cannot_deal

    @property
    def share_done(self) -> float:
        """The progress, from 0 to 1. A slow run spends as long on each tenfold of deals."""
        dealt = self.tally.dealt
        deals = self.question.request.deals
        if not deals:
            return self._counted
        return math.log(dealt + 1) / math.log(deals + 1) if self._slowly else dealt / deals

    def count(self) -> Job[None]:
        yield from self.note_taker.collect()
        self.exact = yield from exact_or_why_not(self.question)

    def count_for_a_turn(self, counter: Job[None]) -> None:
        turn_ends = time.monotonic() + _TURN_SECONDS
        while self.is_counting and time.monotonic() < turn_ends:
            self._counted = next(counter, Progress(1)).fraction

    def deal_for_a_turn(self, dealer: Iterator[Tally]) -> None:
        turn_ends = time.monotonic() + _TURN_SECONDS
        while self.is_dealing and time.monotonic() < turn_ends:
            if self._slowly and time.monotonic() < self._began + SETTLING_SECONDS * self.share_done:
                time.sleep(_SLOW_NAP_SECONDS)
                continue
            try:
                self.tally = next(dealer)
            except TooRareToKeep as error:
                self.cannot_deal = error
                self.tally = Tally()

    def result(self) -> Result:
        notes = list(self.note_taker.notes)
        if isinstance(self.exact, Exact):
            notes += self.note_taker.of_the_answer(self.exact)
        if self.cannot_deal:
            notes.append(str(self.cannot_deal))
        return Result(
            self.question, self.tally, self.exact, notes=notes, is_dealing=self.is_dealing
        )


def exact_or_why_not(question: Question) -> Job[Exact | NoExact]:
    try:
        return (yield from count_exactly(question))
    except Endless:
        return NoExact.ENDLESS
    except OverBudget:
        return NoExact.TOO_COSTLY

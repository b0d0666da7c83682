"""The highest and lowest card of a pile: max, min, and blackjack, which looks for an ace."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.odds.expressions.cards_in_play import ACE_LOW
from deckgui.odds.expressions.measure import Accumulator, DealBatch, Measure, running
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.tracker import Interval, State, Step, Tracker
from deckgui.odds.expressions.tree import (
    TRUE,
    Measured,
    all_of,
    combined,
    compared,
    constant,
    if_else,
    inverted,
)
from deckgui.odds.expressions.values import Kind, Value, with_constant_denominator
from deckgui.odds.words.card_values import card_value
from deckgui.odds.words.sums import has_a_value, summed
from deckgui.odds.words.word import Takes, Word, WordCall

_BLACKJACK = 21
_SOFT_ACE_BONUS = 10


@dataclass(frozen=True, eq=False, kw_only=True)
class Extreme(Measure):
    """The highest or the lowest of the cards' values."""

    highest: bool

    @property
    def _pick(self) -> np.ufunc:
        return np.maximum if self.highest else np.minimum

    @property
    def _start(self) -> int:
        return min(self.values) if self.highest else max(self.values)

    def reduce(self, values: Array) -> Array:
        return np.asarray(self._pick.reduce(values, axis=0))

    def accumulator(self, width: int) -> Accumulator:
        return running(width, self._start, self._pick, lambda cards, _: self.lookup(cards))

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        return _ExtremeTracker(self.by_step(steps), self._pick, self._start)

    def merge_key(self, deals: DealBatch) -> list[Array]:
        return [deals.reading(self), deals.select(self.selection).lengths > 0]


class _ExtremeTracker(Tracker):
    def __init__(self, values: Sequence[int], pick: Callable[[Any, Any], Any], start: int) -> None:
        self._values = values
        self._pick = pick
        self._start = start
        self._best_to_come = [start, *accumulate(reversed(values), pick)]

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        so_far = state.get(self, self._start)
        state[self] = np.where(taken > 0, self._pick(so_far, self._values[step]), so_far)

    def read(self, state: State) -> Array:
        return state[self]

    def limits(self, state: State, step: int, to_come: Array) -> Interval:
        now = state[self]
        best = self._pick(now, self._best_to_come[len(self._values) - step - 1])
        best = np.where(to_come > 0, best, now)
        return np.minimum(now, best), np.maximum(now, best)


def _extreme(call: WordCall, highest: bool) -> Value:
    value = with_constant_denominator(call.of_card)
    what, subject = value.number_phrase.as_operand, call.pile.subject
    of_several = f"the {'highest' if highest else 'lowest'} {what} {call.where}"
    phrase = Phrase(f"the {what} of {subject.name}" if subject.is_a_card else of_several)
    # A blank loses to every value, so it is the extreme only where there is nothing else.
    bound = value.expression.bound + (value.present is not TRUE)
    blank = constant(-bound if highest else bound)
    filled = replace(
        value, expression=if_else(value.present, value.expression, blank), present=TRUE
    )
    extreme = call.measured(partial(Extreme, highest=highest), filled, bound)
    may_be_blank = value.present is not TRUE and call.may_lack(value.present)
    present = inverted(compared(extreme, "==", blank)) if may_be_blank else TRUE
    return replace(
        value,
        kind=Kind.NUMBER,
        expression=if_else(present, extreme, constant(0)),
        phrase=phrase,
        defined=has_a_value(call),
        present=present,
    )


def of_the_only_card(call: WordCall) -> Value:
    """Return a card's column as a value of the deal, read from a pile of one."""
    value = call.of_card
    phrase = Phrase(f"the {value.phrase.text} of {call.pile.subject.name}")
    if value.kind is Kind.TEXT:  # An empty cell is text like any other.
        call = replace(call, argument=replace(value, present=TRUE))
    return replace(_extreme(call, highest=True), kind=value.kind, phrase=phrase)


def _blackjack(call: WordCall) -> Value:
    cards = call.cards
    cards.require_plain_cards(call.word)
    if cards.ranks.min() < ACE_LOW:
        raise InputError('"blackjack" needs every card to have a rank of 1 or more.')
    pips = card_value(cards, "pips").expression
    aces = cards.each_card(pips) == 1
    hard = summed(call, pips)
    any_ace = Measured(measure=Extreme(call.pile, tuple(aces.astype(int).tolist()), highest=True))
    is_soft = all_of(
        compared(any_ace, "==", constant(1)),
        compared(hard, "<=", constant(_BLACKJACK - _SOFT_ACE_BONUS)),
    )
    best = combined(hard, "+", combined(is_soft, "*", constant(_SOFT_ACE_BONUS)))
    return Value(Kind.NUMBER, best, Phrase(f"the blackjack total of {call.pile.subject.name}"))


WORDS = (
    Word("max", Takes.NUMBER, partial(_extreme, highest=True)),
    Word("min", Takes.NUMBER, partial(_extreme, highest=False)),
    Word("blackjack", Takes.NOTHING, _blackjack, can_be_shadowed=False),
)

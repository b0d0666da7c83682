"""Adding up over a pile: sum, count, mean, size, redraws, total, hcp and has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.card_text import CardReader
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.expressions import phrases, statements
from deckgui.odds.expressions.measure import Accumulator, DealBatch, Measure, running
from deckgui.odds.expressions.phrases import Noun, Phrase
from deckgui.odds.expressions.tracker import Step, Tracker
from deckgui.odds.expressions.tree import (
    ONE,
    TRUE,
    Expression,
    Measured,
    all_of,
    any_of,
    combined,
    compared,
    constant,
    if_else,
    inverted,
    past_the_first,
    per_card,
    times,
)
from deckgui.odds.expressions.values import Kind, Value, with_constant_denominator
from deckgui.odds.model.rules import Redraw
from deckgui.odds.words.pile_size import Redraws, size_of
from deckgui.odds.words.trackers import SumTracker
from deckgui.odds.words.word import Takes, Word, WordCall

_HIGH_CARD_POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}


@dataclass(frozen=True, eq=False)
class Sum(Measure):
    ADDS_UP = True

    def read(self, hands: Array) -> Array:
        return self.lookup.sum(hands)

    def accumulator(self, width: int) -> Accumulator:
        return running(width, 0, np.add, lambda cards, _: self.lookup(cards))

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        return SumTracker(self.by_step(steps), steps)

    def merge_key(self, deals: DealBatch) -> list[Array]:
        return [deals.reading(self)]


def summed(call: WordCall, of_card: Expression, defined: Expression = TRUE) -> Expression:
    """Return the sum of a card's value over the call's pile, where it is `defined`."""
    value = Value(Kind.NUMBER, of_card, Phrase(""), defined=defined)
    return call.measured(Sum, value, bound=of_card.bound * call.pile.most)


def _cards_passing(call: WordCall, test: Expression) -> Expression:
    return size_of(call.pile) if test is TRUE else summed(call, test)


def is_any_filled(call: WordCall) -> Expression:
    """Return a test that the argument is not blank for some card of the pile."""
    value = call.of_card
    filled = all_of(value.defined, value.present)
    if value.present is TRUE or not call.may_lack(filled):
        return TRUE
    return compared(summed(call, filled), ">", constant(0))


def has_a_value(call: WordCall) -> Expression:
    """Return a test that the argument is defined for some card of the pile."""
    if call.of_card.defined is TRUE:
        return call.has_cards
    return compared(summed(call, call.of_card.defined), ">", constant(0))


def _sum(call: WordCall) -> Value:
    if call.of_card.kind is Kind.YES_NO:
        return count(call)
    value = with_constant_denominator(call.of_card)
    phrase = Phrase(f"the total {value.phrase.as_operand} {call.where}")
    total = summed(call, value.expression, value.defined)
    return Value(Kind.NUMBER, total, phrase, value.denominator, origin=value.origin)


def count(call: WordCall) -> Value:
    test = call.of_card.phrase
    phrase = replace(phrases.count_of(test.cards, call.pile.subject), counted=test)
    return Value(Kind.NUMBER, summed(call, call.of_card.expression), phrase)


def some_card(call: WordCall) -> Value:
    such_cards = count(call)
    phrase = statements.amount(such_cards.phrase, "at least 1", singular=True)
    return Value(Kind.YES_NO, compared(such_cards.expression, ">=", ONE), phrase)


def every_card(call: WordCall) -> Value:
    phrase = Phrase(f"every card {call.where} {call.of_card.phrase.as_operand}")
    test = call.of_card.expression
    # The first card has none before it, and so cannot fail a test that looks back.
    passing = summed(call, any_of(inverted(past_the_first(test.looks_back)), test))
    return Value(Kind.YES_NO, compared(passing, "==", size_of(call.pile)), phrase)


def _mean(call: WordCall) -> Value:
    total = _sum(call)
    of_card = call.of_card
    if of_card.present is not TRUE:  # The 1 of `blank + 1` must not be added either.
        filled = replace(
            of_card, expression=if_else(of_card.present, of_card.expression, constant(0))
        )
        total = _sum(replace(call, argument=filled))
    cards = combined(_cards_passing(call, all_of(of_card.defined, of_card.present)), "max", ONE)
    is_share = of_card.kind is Kind.YES_NO
    what = (
        f"share of {of_card.phrase.cards.many}" if is_share else f"mean {of_card.phrase.as_operand}"
    )
    phrase = Phrase(f"the {what} {call.where}")
    return replace(
        total,
        denominator=times(total.denominator, cards),
        defined=has_a_value(call),
        present=is_any_filled(call),
        phrase=phrase,
    )


def _size(call: WordCall) -> Value:
    phrase = phrases.count_of(phrases.CARDS, call.pile.subject)
    return Value(Kind.NUMBER, size_of(call.pile), phrase)


def _redraws(call: WordCall) -> Value:
    first, *others = call.pile.parts
    name = call.pile.subject.name
    rule = call.piles[first.pile].rule
    if others or first.place is not None or not isinstance(rule, Redraw):
        raise InputError(f'"redraws" needs one pile with a redraw rule, which {name} is not.')
    is_own = call.in_a_rule and first.pile == len(call.piles) - 1
    phrase = Phrase(f"the number of redraws {'so far' if is_own else f'of {name}'}")
    return Value(Kind.NUMBER, Measured(measure=Redraws(call.pile), bound=rule.most), phrase)


def _total(call: WordCall) -> Value:
    call.cards.require(call.word, "value")
    value = call.cards.column("value")
    if value.kind is Kind.TEXT:
        raise InputError(f'"total" needs a number for each value{call.cards.why_text(value)}')
    return _sum(replace(call, argument=value))


def _hcp(call: WordCall) -> Value:
    cards = call.cards
    cards.require(call.word, "rank")
    points = np.zeros(len(cards.ranks), int)
    for letter, worth in _HIGH_CARD_POINTS.items():
        points[cards.ranks == cards.face_rank(letter)] = worth
        cards.note_missing_face(letter)
    among = ""
    if call.argument:
        points *= cards.each_card(call.argument.expression)
        among = f" in {call.argument.phrase.cards.many}"
    noun = Noun(f"high-card point{among}", f"high-card points{among}")
    phrase = phrases.count_of(noun, call.pile.subject)
    return Value(Kind.NUMBER, summed(call, per_card(points)), phrase)


def _has(call: WordCall) -> Value:
    named = Counter(CardReader(call.cards.deck).read(call.text))
    if not named:
        raise InputError(f'{quoted(call.word)} needs cards, as in has("AS KH").')
    tests = []
    for card, copies in named.items():
        dealt = summed(call, per_card([each == card for each in call.cards.cards]))
        tests.append(compared(dealt, ">=", constant(copies)))
    subject = call.pile.subject
    held = f"{subject.has} {phrases.cards_named(list(named.elements()))}"
    phrase = phrases.statement(subject, held, needs_brackets=len(named) > 1)
    return Value(Kind.YES_NO, all_of(*tests), phrase)


WORDS = (
    Word("sum", Takes.NUMBER, _sum),
    Word("count", Takes.TEST, count),
    Word("mean", Takes.NUMBER, _mean),
    Word("size", Takes.NOTHING, _size),
    Word("redraws", Takes.NOTHING, _redraws),
    Word("total", Takes.NOTHING, _total, can_be_shadowed=False),
    Word("hcp", Takes.NOTHING, _hcp, can_be_shadowed=False, may_take_a_test=True),
    Word("has", Takes.CARDS, _has),
)

"""Cards that are alike: distinct, alike, pattern and balanced. Groups are numbered from 0."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.deal_set import BRIDGE_HAND
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.expressions import phrases
from deckgui.odds.expressions.codes import Patterns
from deckgui.odds.expressions.lookup import Lookup, sorted_down_columns
from deckgui.odds.expressions.measure import Accumulator, Measure, running
from deckgui.odds.expressions.phrases import Noun, Phrase
from deckgui.odds.expressions.tracker import Interval, Priority, State, Step, Tracker
from deckgui.odds.expressions.tree import (
    TRUE,
    Expression,
    PerCard,
    all_of,
    any_of,
    compared,
    constant,
    if_else,
    per_card,
)
from deckgui.odds.expressions.values import Kind, Value, with_constant_denominator
from deckgui.odds.words.sums import has_a_value, is_any_filled
from deckgui.odds.words.trackers import GroupTracker, SizesTracker
from deckgui.odds.words.word import MakeMeasure, Takes, Word, WordCall

_BALANCED = ((4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2))
# Past this, a table of every pattern's code would not stay in the cache.
_MEMO_BITS = 20
_UNKNOWN = -1


def _group_sizes(values: Array) -> Array:
    """Return `sizes[nth group, deal]` of equal values, with zeros where a deal has fewer."""
    groups = sorted_down_columns(values)
    nth_group = np.zeros(groups.shape, np.intp)
    np.cumsum(groups[1:] != groups[:-1], axis=0, out=nth_group[1:])
    width = values.shape[1]
    most = int(nth_group[-1].max()) + 1
    sizes = np.bincount((nth_group * width + np.arange(width)).ravel(), minlength=most * width)
    return sizes.reshape(most, width)


@dataclass(frozen=True, eq=False)
class _Grouping(Measure):
    """A measure of the groups that the cards fall into. `values` are their groups' numbers."""

    ONLY_GROUPS = True

    def class_order(self) -> tuple[Priority, Sequence[int]]:
        return Priority.HELPFUL, self.values

    def _joining(self, width: int) -> Accumulator:
        """Return an accumulator of the size of the group that each new card joins."""
        groups = max(self.values) + 1
        sizes = np.zeros(width * groups, np.int16)

        def join(cards: Array, deals: Array) -> Array:
            slots = deals * groups + self.lookup(cards)
            now: Array = sizes.take(slots) + 1
            sizes[slots] = now
            return now

        return join


@dataclass(frozen=True, eq=False)
class Distinct(_Grouping):
    """How many groups there are."""

    def reduce(self, values: Array) -> Array:
        groups = sorted_down_columns(values)
        changes: Array = np.add.reduce(groups[1:] != groups[:-1], axis=0, dtype=np.int32)
        return changes + 1

    def accumulator(self, width: int) -> Accumulator:
        return running(width, 0, lambda found, size: found + (size == 1), self._joining(width))

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        return _DistinctTracker(self.by_step(steps))


class _DistinctTracker(GroupTracker):
    def __init__(self, groups: Sequence[int]) -> None:
        super().__init__(groups, cap=1)
        self._last_steps = sorted(self._last_step.values())

    def limits(self, state: State, step: int, to_come: Array) -> Interval:
        closed = state.get(self, 0 * to_come)
        so_far = sum(self.open_sizes(state), closed)
        not_closed = len(self._last_steps) - bisect_right(self._last_steps, step)
        return so_far, np.minimum(so_far + to_come, closed + not_closed)


@dataclass(frozen=True, eq=False)
class Alike(_Grouping):
    """The size of the largest group."""

    def reduce(self, values: Array) -> Array:
        return np.asarray(_group_sizes(values).max(axis=0))

    def accumulator(self, width: int) -> Accumulator:
        return running(width, 0, np.maximum, self._joining(width))

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        return _AlikeTracker(self.by_step(steps), cap=self.selection.most, keep=1)


class _AlikeTracker(SizesTracker):
    def limits(self, state: State, step: int, to_come: Array) -> Interval:
        closed = self.sizes(state)[0] if self.sizes(state) else 0
        still_open = np.max([0 * to_come, *self.open_sizes(state)], axis=0)
        return np.maximum(closed, still_open), np.maximum(closed, still_open + to_come)


@dataclass(frozen=True, eq=False, kw_only=True)
class Pattern(_Grouping):
    """The groups' sizes, as their code among `patterns`."""

    patterns: Patterns

    @cached_property
    def _memo(self) -> tuple[Lookup, Array] | None:
        """A hand's sizes as the digits of one sum, and a cache of codes by that sum.

        It is None if there are too many groups for that.
        """
        base = self.selection.most + 1
        groups = max(self.values) + 1
        if groups > _MEMO_BITS or base**groups > 2**_MEMO_BITS:
            return None
        digits = Lookup([base**group for group in self.values])
        return digits, np.full(base**groups, _UNKNOWN, np.int32)

    @property
    def is_quick(self) -> bool:
        return self._memo is not None

    def read(self, hands: Array) -> Array:
        if self._memo is None:
            return super().read(hands)
        digits, known = self._memo
        keys = digits.sum(hands)
        codes: Array = known.take(keys)
        if len(missing := np.flatnonzero(codes == _UNKNOWN)):
            fresh, firsts = np.unique(keys[missing], return_index=True)
            known[fresh] = super().read(hands[:, missing[firsts]])
            codes = known.take(keys)
        return codes

    def reduce(self, values: Array) -> Array:
        return self.patterns.codes(sorted_down_columns(_group_sizes(values)))

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        return _PatternTracker(self.by_step(steps), self)


class _PatternTracker(SizesTracker):
    def __init__(self, groups: Sequence[int], measure: Pattern) -> None:
        super().__init__(groups, cap=measure.selection.most, keep=measure.selection.most)
        self._patterns = measure.patterns
        self._group_count = len(set(groups))

    def read(self, state: State) -> Array:
        return self._patterns.codes(self.sizes(state))

    def may_equal(self, state: State, reading: int) -> Array | bool:
        wanted = self._patterns.entries[reading]
        if not 0 < len(wanted) <= self._group_count:
            return False
        padded = [*wanted, *[0] * (self._group_count - len(wanted))]
        closed = np.array(self.sizes(state)).reshape(-1, len(next(iter(state.values()))))
        # The groups that have closed must each be one of the wanted ones.
        matched = sum(
            np.minimum((closed == size).sum(axis=0), n) for size, n in Counter(padded).items()
        )
        possible = np.asarray(matched == len(closed))
        for size in self.open_sizes(state):
            possible = possible & (size <= wanted[0])
        return possible


def _grouped(call: WordCall, make: MakeMeasure) -> Expression:
    return call.measured(
        make, with_constant_denominator(call.of_card), call.pile.most, grouped=True
    )


def _by(call: WordCall) -> str:
    """Return the words for what the cards are grouped by."""
    phrase = call.of_card.phrase
    return f"(whether it {phrase.text})" if call.of_card.kind is Kind.YES_NO else phrase.as_operand


def _bare_column(call: WordCall) -> str:
    """Return the heading of the column that the cards are grouped by, if it is as plain as that."""
    value = call.of_card
    # The built-in colour is the only text of a card that is in no column.
    column = value.column or ("colour" if value.kind is Kind.TEXT else "")
    return column if isinstance(value.expression, PerCard) else ""


def _distinct(call: WordCall) -> Value:
    column = _bare_column(call)
    noun = phrases.column_noun(column) if column else phrases.values_of(_by(call))
    phrase = phrases.count_of(replace(noun, many=f"different {noun.many}"), call.pile.subject)
    return Value(Kind.NUMBER, _grouped(call, Distinct), phrase)


def _alike(call: WordCall) -> Value:
    phrase = Phrase(f"the largest group of cards alike in {_by(call)} {call.where}")
    if _bare_column(call):
        same = Noun(f"card of the same {_by(call)}", f"cards of the same {_by(call)}")
        phrase = replace(phrase, owner=call.pile.subject, at_least=same)
    return Value(Kind.NUMBER, _grouped(call, Alike), phrase)


def _pattern(call: WordCall) -> Value:
    phrase = Phrase(f"the split of {call.pile.subject.name} by {_by(call)}")
    reading = _grouped(call, partial(Pattern, patterns=call.cards.patterns))
    # Codes are handed out as patterns turn up, so the pile's size is no bound on them.
    pattern: Expression = replace(reading, bound=2**31)
    if (is_filled := is_any_filled(call)) is not TRUE:
        pattern = if_else(is_filled, pattern, constant(call.cards.patterns.code(())))
    return Value(Kind.PATTERN, pattern, phrase, defined=has_a_value(call))


def has_shape(call: WordCall, shapes: Sequence[tuple[int, ...]], called: str) -> Value:
    """Return a test that a bridge hand has one of these shapes, whichever suit is which."""
    cards = call.cards
    subject = call.pile.subject
    cards.require(call.word, "suit")
    if not call.pile.least <= BRIDGE_HAND <= call.pile.most:
        size = f"{subject.name} {subject.has} {call.pile.most:,}"
        raise InputError(f"{quoted(call.word)} is a shape of {BRIDGE_HAND} cards, and {size}.")
    present = cards.column("suit").present
    suits = Value(Kind.NUMBER, per_card(cards.suits), Phrase("suit"), present=present)
    shape = _pattern(replace(call, argument=suits))
    tests = (compared(shape.expression, "==", constant(cards.patterns.code(s))) for s in shapes)
    phrase = phrases.statement(subject, f"{subject.is_} {called}")
    return Value(Kind.YES_NO, all_of(shape.defined, any_of(*tests)), phrase)


WORDS = (
    Word("distinct", Takes.ANYTHING, _distinct),
    Word("alike", Takes.ANYTHING, _alike),
    Word("pattern", Takes.ANYTHING, _pattern),
    Word(
        "balanced",
        Takes.NOTHING,
        partial(has_shape, shapes=_BALANCED, called="balanced"),
        can_be_shadowed=False,
    ),
)

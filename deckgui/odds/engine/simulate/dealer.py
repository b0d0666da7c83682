"""Dealing a batch of whole deals by their piles' rules."""

from __future__ import annotations  # so that numpy.random is not imported before it is used

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import assert_never

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.words import quoted
from deckgui.odds.engine.problem import Problem
from deckgui.odds.engine.simulate.ranges import RangeDealer
from deckgui.odds.expressions.lookup import sorted_down_columns
from deckgui.odds.expressions.measure import Accumulator, DealBatch, Measure
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.expressions.selection import Part
from deckgui.odds.expressions.tree import Expression
from deckgui.odds.model.piles import MAX_DRAWS, PILES_FIELD
from deckgui.odds.model.rules import RAREST_KEEP, Once, Redraw, Until
from deckgui.odds.words.ranges import InRange, ranges_in
from deckgui.shuffles import batches

# A test that reads the whole pile after each card takes quadratic time.
MAX_REREAD_DRAWS = 1000
# Enough hands to tell that fewer than one in RAREST_KEEP passes.
_TRIES_BEFORE_JUDGING = 50_000
_FIRST_ROOM = 16
_CARDS_BETWEEN_YIELDS = 200_000
# In cards, however few deals the step serves.
_STEP_COST = 1000


class TooRareToKeep(InputError):
    """A redraw's test passes too seldom to wait for. The exact count may still answer."""


def _card_type(problem: Problem) -> np.dtype[np.unsignedinteger]:
    return np.dtype(np.uint8 if len(problem.cards.places) <= 2**8 else np.uint16)


def _with_known(pile: Pile, drawn: Array) -> Array:
    if not pile.known:
        return drawn
    known = np.array(pile.known, np.min_scalar_type(pile.known[-1]))
    return np.concatenate([np.repeat(known[:, None], drawn.shape[1], axis=1), drawn])


def deal(problem: Problem, piles: int, width: int, rng: np.random.Generator) -> Job[DealBatch]:
    """Deal the first `piles` piles of `width` deals. Plain piles are cut from one array."""
    wanted = problem.piles[:piles]
    draws = sum(pile.draws for pile in wanted)
    # A range that comes after a rule, or with a biased shuffle, is met as any condition is.
    plain = tuple(takewhile(lambda pile: pile.is_plain, wanted))
    ranges = tuple(each for at, each in ranges_in(problem.given).items() if at < len(plain))
    if ranges and problem.method.is_fair:
        begun = yield from _deal_ranges(problem, plain, ranges, width, rng)
        if len(plain) == piles:
            return DealBatch(begun, width)
        return (yield from Dealer(problem, width, rng).deal(piles, begun))
    orders = None
    if draws and not problem.method.is_fair:
        passes = problem.request.passes
        orders = yield from batches.shuffle_batch(problem.method, passes, problem.pool, width, rng)
    if not all(pile.is_plain for pile in wanted):
        return (yield from Dealer(problem, width, rng, orders).deal(piles))
    if orders is None:
        orders = batches.fair_hands(problem.pool, draws, width, rng)
    dealt = []
    top = 0
    for pile in wanted:
        dealt.append(PileBatch(_with_known(pile, orders[top : top + pile.draws])))
        top += pile.draws
    return DealBatch(dealt, width)


@lru_cache(maxsize=2)
def _range_dealer(
    ranges: tuple[InRange, ...], known: tuple[tuple[int, ...], ...], pool: int
) -> RangeDealer:
    return RangeDealer([each.completions(known[each.pile], range(pool)) for each in ranges])


def _deal_ranges(
    problem: Problem,
    piles: Sequence[Pile],
    ranges: tuple[InRange, ...],
    width: int,
    rng: np.random.Generator,
) -> Job[list[PileBatch]]:
    """Deal plain piles: those with ranges first, and the others from the cards that they leave."""
    dealer = _range_dealer(ranges, tuple(pile.known for pile in piles), problem.pool)
    hands = [each.astype(_card_type(problem)) for each in (yield from dealer.draw(width, rng))]
    taken = sorted_down_columns(np.concatenate(hands)).astype(hands[0].dtype)
    draws = sum(pile.draws for pile in piles) - len(taken)
    others = batches.fair_hands(problem.pool - len(taken), draws, width, rng).astype(taken.dtype)
    for card in taken:
        others += others >= card
    drawn = {each.pile: hand for each, hand in zip(ranges, hands, strict=True)}
    for index, pile in enumerate(piles):
        if index not in drawn:
            drawn[index], others = others[: pile.draws], others[pile.draws :]
    return [PileBatch(_with_known(pile, drawn[index])) for index, pile in enumerate(piles)]


class _Decks:
    """A deck for each deal, shuffled only as far as it is drawn (Fisher-Yates).

    `tops` count the cards gone from each. `orders`, if given, are decks that are shuffled already.
    """

    def __init__(
        self, problem: Problem, width: int, rng: np.random.Generator, orders: Array | None
    ) -> None:
        self._size = problem.pool
        self._rng = rng
        self._is_shuffled = orders is not None
        new = np.tile(np.arange(self._size, dtype=_card_type(problem)), width)
        self._cards = new if orders is None else orders.T.astype(new.dtype, order="C").reshape(-1)
        self.tops = np.zeros(width, np.intp)
        # Where the cards that were put under each deck begin, once any have been.
        self._floors: Array | None = None

    def have_cards(self, deals: Array) -> Array:
        return np.asarray(self.tops.take(deals) < self._size)

    def draw(self, deals: Array, replaces: bool) -> Array:
        tops = self.tops.take(deals)
        at_top = chosen = deals * self._size + tops
        if not self._is_shuffled:
            is_level = tops.min() == tops.max()  # One bound for all is twice as quick.
            left = self._size - (tops[0] if is_level else tops)
            if self._floors is not None:
                floors = self._floors.take(deals)
                left = np.where(tops < floors, floors, self._size) - tops
            chosen = at_top + self._rng.integers(left, size=len(deals))
        cards: Array = self._cards.take(chosen)
        if not replaces:
            self._swap(at_top, chosen, cards)
            self.tops[deals] = tops + 1
        return cards

    def _swap(self, at_top: Array, chosen: Array, cards: Array) -> None:
        self._cards[chosen] = self._cards.take(at_top)
        self._cards[at_top] = cards

    def remove(self, deals: Array, cards: Array) -> None:
        """Take a given card out of each of these deals' decks."""
        self._move(deals, cards, self.tops[deals])
        self.tops[deals] += 1

    def put_under(self, deals: Array, cards: Array) -> None:
        """Return a drawn card to each of these deals' decks, to come after all the rest."""
        if self._floors is None:
            self._floors = np.full(len(self.tops), self._size)
        for ends in (self.tops, self._floors):
            ends[deals] -= 1
            self._move(deals, cards, ends[deals])

    def _move(self, deals: Array, cards: Array, to: Array) -> None:
        places = (self._cards.reshape(-1, self._size)[deals] == cards[:, None]).argmax(axis=1)
        self._swap(deals * self._size + to, deals * self._size + places, cards)


class Dealer:
    """Deals a card at a time, to every deal that still wants one."""

    def __init__(
        self, problem: Problem, width: int, rng: np.random.Generator, orders: Array | None = None
    ) -> None:
        self._problem = problem
        self._rng = rng
        self._decks = _Decks(problem, width, rng, orders)
        self._everyone = np.arange(width)
        self._dealt: list[PileBatch] = []
        self._cards_drawn = 0

    def deal(self, piles: int, begun: Sequence[PileBatch] = ()) -> Job[DealBatch]:
        """Deal the first `piles` piles.

        `begun` are the first few, dealt some other way. An endless one may be unfinished.
        """
        for index, pile in enumerate(self._problem.piles[:piles]):
            dealt = yield from self._by_its_rule(pile, begun[index] if index < len(begun) else None)
            if pile.bottoming and self._problem.reaches_the_bottom(index):
                for cards, stays in zip(dealt.cards, dealt.present, strict=True):
                    self._decks.put_under(np.flatnonzero(~stays), cards[~stays])
                    yield from self._pause(len(cards))
            self._dealt.append(dealt)
        return DealBatch(self._dealt, len(self._everyone))

    def _by_its_rule(self, pile: Pile, begun: PileBatch | None) -> Job[PileBatch]:
        if begun is not None and not pile.is_endless:
            return self._take_as_dealt(pile, begun)
        match pile.rule:
            case Once():
                return self._fixed_size(pile, self._everyone)
            case Until(test):
                return self._until(pile, test, begun)
            case Redraw():
                return self._redrawn(pile, pile.rule)
        assert_never(pile.rule)

    def _pause(self, cards: int) -> Job[None]:
        """Yield now and then, so that the job can be cancelled."""
        self._cards_drawn += cards + _STEP_COST
        if self._cards_drawn > _CARDS_BETWEEN_YIELDS:
            self._cards_drawn = 0
            yield Progress(0)

    def _take_as_dealt(self, pile: Pile, dealt: PileBatch) -> Job[PileBatch]:
        for place in range(len(pile.known), 0 if pile.replaces else len(dealt.cards)):
            deals = self._everyone if pile.bottoming else np.flatnonzero(dealt.lengths > place)
            self._decks.remove(deals, dealt.cards[place, deals])
            yield Progress(0)
        return dealt

    def _fixed_size(self, pile: Pile, deals: Array) -> Job[PileBatch]:
        drawn = np.zeros((pile.draws, len(deals)), _card_type(self._problem))
        sizes = np.full(len(deals), len(pile.known))
        for row in drawn:
            served = self._decks.have_cards(deals) if pile.may_fall_short else slice(None)
            if len(deals[served]):
                row[served] = self._decks.draw(deals[served], pile.replaces)
                sizes[served] += 1
            yield from self._pause(len(deals))
        return PileBatch(_with_known(pile, drawn), sizes if pile.may_fall_short else None)

    def _batch_with(self, deals: Array, own: PileBatch) -> DealBatch:
        """Return some of the deals so far, with `own` as the pile being dealt."""
        return (
            DealBatch(self._dealt, len(self._everyone))
            .narrowed(deals)
            .with_pile(len(self._dealt), own)
        )

    def _redrawn(self, pile: Pile, rule: Redraw[Expression]) -> Job[PileBatch]:
        """Deal a pile, and deal it afresh wherever its test fails, up to the rule's limit."""
        is_unlimited = rule.limit is None
        tops = self._decks.tops.copy()
        deals = self._everyone
        kept = latest = yield from self._fixed_size(pile, deals)
        redraws = np.zeros(len(deals), np.int64)
        tries = 0
        for so_far in range(rule.most):
            tries += len(deals)
            latest = replace(latest, redraws=np.full(len(deals), so_far))
            passes = rule.test.evaluate(self._batch_with(deals, latest))
            deals = deals[~np.broadcast_to(passes, len(deals))]
            # Twice the limit, so that bad luck refuses no test that is within it.
            fair_tries = max(_TRIES_BEFORE_JUDGING, 2 * RAREST_KEEP * (len(tops) - len(deals)))
            if not len(deals) or (is_unlimited and tries > fair_tries):
                break
            self._decks.tops[deals] = tops[deals]
            latest = yield from self._fixed_size(pile, deals)
            kept.cards[:, deals] = latest.cards
            redraws[deals] += 1
        if len(deals) and is_unlimited:
            raise TooRareToKeep(
                f"{quoted(pile.name)} cannot be simulated: its test passes for under one hand in "
                f"{RAREST_KEEP}, or for none. Ask with that test as the condition instead.",
                PILES_FIELD,
            )
        if bottoming := pile.bottoming:
            goes = bottoming.choose(kept.cards, bottoming.count(redraws), self._rng)
            kept = PileBatch.packed(kept.cards, ~goes)
        return replace(kept, redraws=redraws)

    def _accumulators(self, test: Expression) -> dict[Measure, Accumulator | None]:
        """Return the test's measures that read this pile, each with any accumulator."""
        index = len(self._dealt)
        own = (measure for measure in test.measures if measure.selection.touches(index))
        return {
            measure: measure.accumulator(len(self._everyone))
            if measure.selection.parts == (Part(index),)
            else None
            for measure in own
        }

    def _until(self, pile: Pile, test: Expression, begun: PileBatch | None) -> Job[PileBatch]:
        """Deal a pile a card at a time, until its test passes or the deck runs out."""
        accumulators = self._accumulators(test)
        rereads = None in accumulators.values()
        longest = len(pile.known) + (MAX_REREAD_DRAWS if rereads else MAX_DRAWS)
        cards = np.zeros((_FIRST_ROOM, len(self._everyone)), _card_type(self._problem))
        sizes = np.zeros(len(self._everyone), np.intp)
        deals = self._everyone
        size = 0
        if pile.may_stay_empty:
            passes = test.evaluate(self._batch_with(deals, PileBatch(cards[:0])))
            deals = deals[~np.broadcast_to(passes, len(deals))]
        while len(deals := self._able_to_draw(pile, deals, size)):
            if pile.is_endless and size == longest:
                raise _never_ended(pile, longest - len(pile.known))
            new = self._next_cards(pile, deals, size, begun)
            if size == len(cards):
                cards = np.concatenate([cards, np.zeros_like(cards)])
            cards[size, deals] = new
            sizes[deals] = size = size + 1
            batch = self._batch_with(deals, PileBatch(cards[: size * rereads].take(deals, axis=1)))
            batch.readings |= {m: add(new, deals) for m, add in accumulators.items() if add}
            if size >= len(pile.known):
                deals = deals[~np.broadcast_to(test.evaluate(batch), len(deals))]
            yield from self._pause(len(deals) * (size if rereads else 1))
        return PileBatch(cards[:size], sizes)

    def _able_to_draw(self, pile: Pile, deals: Array, size: int) -> Array:
        return deals if size < len(pile.known) else deals[self._decks.have_cards(deals)]

    def _next_cards(self, pile: Pile, deals: Array, size: int, begun: PileBatch | None) -> Array:
        if size < len(pile.known):
            return np.full(len(deals), pile.known[size], _card_type(self._problem))
        drawn = self._decks.draw(deals, pile.replaces)
        if begun is None or size >= len(begun.cards):
            return drawn
        return np.where(begun.lengths[deals] > size, begun.cards[size, deals], drawn)


def _never_ended(pile: Pile, draws: int) -> InputError:
    return InputError(
        f"{quoted(pile.name)} had not passed its test after {draws:,} cards, which is the limit "
        "with replacement; its rule may never end.",
        PILES_FIELD,
    )

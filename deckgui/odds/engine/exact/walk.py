"""Counting a card at a time, for rules and questions that depend on how a deal unfolds.

Each row is one deal that stands for all those that no measure can tell from it, with a weight
in proportion to their chance. The measures read it just as they read a simulated deal.
"""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

import numpy as np

from deckgui.core.arrays import Array, group_rows
from deckgui.core.jobs import Job, Progress
from deckgui.odds.engine.exact.backtracking import NO_CARD, CardMerge, classes_in_turn
from deckgui.odds.engine.exact.bottoming import choice_factors, every_choice
from deckgui.odds.engine.exact.budget import CALL_COST, Budget, Endless, OverBudget
from deckgui.odds.engine.exact.classes import card_classes
from deckgui.odds.engine.exact.distribution import (
    Algorithm,
    DrawnDeal,
    WeightedRows,
    evaluated,
    integers,
    product,
    row_cost,
)
from deckgui.odds.engine.exact.redraws import ceiling, split_by_redraws
from deckgui.odds.engine.exact.symmetry import Symmetry, signature_rank
from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions.measure import DealBatch, Measure
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.expressions.selection import Part
from deckgui.odds.expressions.tree import Expression
from deckgui.odds.model.rules import Once, Redraw, Until, shuffles_back
from deckgui.odds.words.pile_size import Size

_ROW_COST = 150
_CLASS_COST = 8
# For each card that each measure reads, and summarises.
_CARD_COST = 12
_STEP_CALLS = 25
_MEASURE_CALLS = 8


@dataclass(frozen=True)
class _Rows:
    """The walk's partial deals. The last axis of each array is the row."""

    piles: tuple[PileBatch, ...]
    # The cards still in the deck, as `left[class, row]`.
    left: Array
    # Likewise the cards under those, if a pile can reach any; else it has no lines.
    under: Array
    # Likewise by class and row, where there is a symmetry; else it has no lines.
    signatures: Array
    weights: Array
    # Each row's number among all merges, which leads back through them.
    nodes: Array
    # Which row each was when the present pile began.
    origins: Array

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def deals(self) -> DealBatch:
        return DealBatch(self.piles, len(self))

    def take(self, rows: Array) -> "_Rows":
        return _Rows(
            tuple(pile.take(rows) for pile in self.piles),
            self.left.take(rows, axis=1),
            self.under.take(rows, axis=1),
            self.signatures.take(rows, axis=1),
            self.weights.take(rows),
            self.nodes.take(rows),
            self.origins.take(rows),
        )

    def with_last(self, pile: PileBatch) -> "_Rows":
        return replace(self, piles=(*self.piles[:-1], pile))

    def with_bottom_reached(self) -> "_Rows":
        """Return the rows with the cards under the deck in its place, wherever it has run out."""
        if not len(self.under):
            return self
        reached = self.under * ~self.left.any(axis=0)
        return replace(self, left=self.left + reached, under=self.under - reached)


def _joined(batches: Sequence[_Rows]) -> _Rows:
    """Return the batches' rows as one batch, with shorter piles padded."""

    def stacked(get: Callable[[_Rows], Array]) -> Array:
        return np.concatenate([get(rows) for rows in batches], axis=-1)

    def pile(index: int) -> PileBatch:
        own = [rows.piles[index] for rows in batches]
        longest = max(len(each.cards) for each in own)
        padded = [np.pad(each.cards, ((0, longest - len(each.cards)), (0, 0))) for each in own]
        sizes = np.concatenate([each.lengths for each in own])
        redraws = [each.redraws for each in own if each.redraws is not None]
        return PileBatch(
            np.concatenate(padded, axis=1),
            None if sizes.min() == longest else sizes,
            np.concatenate(redraws) if redraws else None,
        )

    return _Rows(
        piles=tuple(map(pile, range(len(batches[0].piles)))),
        left=stacked(lambda rows: rows.left),
        under=stacked(lambda rows: rows.under),
        signatures=stacked(lambda rows: rows.signatures),
        weights=stacked(lambda rows: rows.weights),
        nodes=stacked(lambda rows: rows.nodes),
        origins=stacked(lambda rows: rows.origins),
    )


class Walk:
    """The count that deals a card at a time, and merges equal rows after each."""

    def __init__(self, problem: Problem, measures: Sequence[Measure], budget: Budget) -> None:
        self._problem = problem
        self._piles = problem.relevant_piles
        self._budget = budget
        self._classes = [each for each in card_classes(problem, measures) if each.free]
        card_type = np.min_scalar_type(len(problem.cards.places))
        self._examples = np.array([each.example for each in self._classes], card_type)
        self._symmetry = Symmetry.find(measures, self._classes, self._piles)
        self._bottomer = problem.bottoming_pile
        if self._bottomer is not None:
            self._symmetry = None
        # Each set of places from which cards have gone under the deck.
        self._choices: list[tuple[int, ...]] = []
        self._merges: list[CardMerge] | None = None
        self._nodes = 0

    def count_rows(self, for_drawing: bool) -> Job[WeightedRows]:
        """Count the deals. `for_drawing` records the merges, so that deals can be drawn."""
        self._merges = [] if for_drawing else None
        left = np.array([len(each.free) for each in self._classes], np.int16)[:, None]
        signatures = self._symmetry.first_signatures if self._symmetry else np.zeros(0, np.int64)
        rows = _Rows(
            piles=(),
            left=left,
            under=left[:0],
            signatures=signatures[:, None],
            weights=np.ones(1, np.int64),
            nodes=np.full(1, -1),
            origins=np.zeros(1, np.intp),
        )
        for index in range(len(self._piles)):
            rows = yield from self._deal_pile(index, rows)

        def draw(wanted: list[int], rng: random.Random) -> Job[list[DrawnDeal]]:
            assert self._merges is not None
            deals: list[DrawnDeal] = []
            for node in rows.nodes[wanted].tolist():
                yield Progress(len(deals) / len(wanted))
                drawn = classes_in_turn(self._merges, node, rng)
                if self._symmetry:
                    drawn = self._symmetry.real_classes(drawn, rng)
                deals.append(self._real_cards(drawn, rng))
            return deals

        return evaluated(
            self._problem, rows.deals, rows.weights, draw, Algorithm.WALK, counts_deals=False
        )

    def _still_to_read(self, first_rule: int) -> list[Measure]:
        """Return the measures of the question, and of the rules from this pile on."""
        return self._problem.measures_with_rules(self._piles[first_rule:])

    def _horizon(self, index: int) -> int | None:
        """Return the size past which an endless pile can be cut short, if only its size is read."""
        read = [m for m in self._still_to_read(index + 1) if m.selection.touches(index)]
        if not all(isinstance(m, Size) and m.selection.parts == (Part(index),) for m in read):
            return None
        ceilings = [ceiling(self._problem, measure, index) for measure in read]
        return None if None in ceilings else max(filter(None, ceilings), default=0)

    def _deal_pile(self, index: int, rows: _Rows) -> Job[_Rows]:
        pile = self._piles[index]
        known = np.array(pile.known, self._examples.dtype)[:, None].repeat(len(rows), axis=1)
        rows = replace(rows, piles=(*rows.piles, PileBatch(known)), origins=np.arange(len(rows)))
        horizon = self._horizon(index) if pile.is_endless else None
        # Weights are over a scale that grows with each card, so each batch keeps its own.
        finished: list[tuple[_Rows, int]] = []
        scale = 1
        try:
            while True:
                yield Progress(index / len(self._piles))
                stops = self._stops(pile, rows, horizon)
                if stops.any():
                    finished.append((rows.take(np.flatnonzero(stops)), scale))
                    rows = rows.take(np.flatnonzero(~stops))
                if not len(rows):
                    break
                rows, classes, factor = self._with_one_more(index, rows)
                scale *= factor
                yield Progress(index / len(self._piles))
                rows = self._merged(index, rows, classes, is_done=False)
            self._charge(index, sum(len(done) for done, _ in finished), finished[-1][0], scale)
        except OverBudget:
            is_open_ended = pile.is_endless and horizon is None and bool(finished)
            raise (Endless if is_open_ended else OverBudget) from None
        rescaled = (product(done.weights, integers([scale // own])) for done, own in finished)
        batches = zip(finished, rescaled, strict=True)
        rows = _joined([replace(done, weights=weights) for (done, _), weights in batches])
        # The batches' sum must fit too.
        rows = replace(rows, weights=product(rows.weights, integers([1])))
        rows = self._as_kept(index, rows)
        if pile.bottoming:
            return self._merged(index, *self._bottomed(index, rows), is_done=True)
        return self._merged(index, rows, np.full(len(rows), NO_CARD), is_done=True)

    def _stops(self, pile: Pile, rows: _Rows, horizon: int | None) -> Array:
        """Return whether the pile is complete in each row."""
        size = len(rows.piles[-1].cards)
        if pile.is_endless and size >= pile.most:
            raise Endless
        if size >= pile.most or (horizon is not None and size >= max(horizon, 1)):
            return np.ones(len(rows), bool)
        stops = np.asarray(~rows.left.any(axis=0))
        if isinstance(pile.rule, Until) and (size or pile.may_stay_empty):
            stops |= pile.rule.test.evaluate(rows.deals)
        return stops

    def _charge(self, index: int, count: int, like: _Rows, factor: int) -> None:
        """Spend the budget for `count` rows shaped `like` these, with weights times `factor`."""
        measures = self._still_to_read(index)
        lengths = [len(pile.cards) + 1 for pile in like.piles]
        read = sum(lengths[p] for m in measures for p, _ in m.selection.parts if p <= index)
        # Such a measure is read only once its cards are dealt, or where a rule tests it.
        is_whole = len(like.piles[-1].cards) + 1 >= self._piles[index].least
        last = (m for m in measures if is_whole and m.selection.last_pile == index)
        read += sum(measure.extra_reads for measure in last)
        each_row = (
            _ROW_COST
            + _CLASS_COST * (len(like.left) + 3 * len(like.signatures))
            + _CARD_COST * read
            + sum(lengths)
        )
        each_row += row_cost(like.weights, integers([factor]))
        calls = _STEP_CALLS + _MEASURE_CALLS * len(measures) + (len(self._classes) + read) // 2
        self._budget.spend_on_one_step(CALL_COST * calls + count * each_row)

    def _with_one_more(self, index: int, rows: _Rows) -> tuple[_Rows, Array, int]:
        """Split each row by its next card. Return the rows, their cards, and the scale's growth.

        A card is given as its class or, under a symmetry, as that class's `signature_rank`.
        """
        decks, deck_of = np.unique(rows.left.sum(axis=0), return_inverse=True)
        common = math.lcm(*decks.tolist())
        self._charge(index, int(np.count_nonzero(rows.left)), rows, common)
        classes, parents = np.nonzero(rows.left)
        ways = rows.left[classes, parents].astype(np.int64)
        if len(decks) > 1:
            ways = product(ways, integers([common // n for n in decks.tolist()])[deck_of[parents]])
        rows = rows.take(parents)
        if not self._piles[index].replaces:
            rows.left[classes, np.arange(len(rows))] -= 1
            rows = rows.with_bottom_reached()
        longer = PileBatch(np.concatenate([rows.piles[-1].cards, self._examples[None, classes]]))
        drawn = classes
        if self._symmetry:
            drawn = signature_rank(rows.signatures, classes)
            rows.signatures[classes, np.arange(len(rows))] += self._symmetry.steps[index]
        return replace(rows.with_last(longer), weights=product(rows.weights, ways)), drawn, common

    def _as_kept(self, index: int, rows: _Rows) -> _Rows:
        """Return the rows of a pile that has all its cards, once its rule has had its say."""
        match rule := self._piles[index].rule:
            case Once() | Until():
                return rows
            case Redraw(test):
                return self._after_redraws(index, test, rows)
        assert_never(rule)

    def _after_redraws(self, index: int, test: Expression, rows: _Rows) -> _Rows:
        def passes_after(redraws: int) -> Array:
            so_far = replace(rows.piles[-1], redraws=np.full(len(rows), redraws))
            return np.broadcast_to(test.evaluate(rows.with_last(so_far).deals), len(rows))

        tries, redraws, weights = split_by_redraws(
            self._problem, index, passes_after, rows.weights, rows.origins, self._budget
        )
        kept = rows.take(tries)
        return replace(kept.with_last(replace(kept.piles[-1], redraws=redraws)), weights=weights)

    def _bottomed(self, index: int, rows: _Rows) -> tuple[_Rows, Array]:
        """Split each row by the cards that go under the deck. Return the rows and their choices.

        A choice is given as its index in `_choices`.
        """
        pile = self._piles[index]
        bottoming = pile.bottoming
        hands = rows.piles[-1]
        assert bottoming is not None and hands.redraws is not None
        going = bottoming.count(hands.redraws)
        splits = []
        for count in np.unique(going).tolist():
            own = np.flatnonzero(going == count)
            choices = every_choice(pile, count, self._budget)
            self._charge(index, len(own) * len(choices), rows, 1)
            is_land = bottoming.is_land.take(hands.cards[:, own])
            lands_going = np.stack([is_land[list(places)].sum(axis=0) for places in choices])
            factors, common = choice_factors(pile, count, is_land.sum(axis=0), lands_going)
            choice, at = np.nonzero(factors)
            splits.append((own[at], choice + len(self._choices), factors[choice, at], common))
            self._choices += choices
        parents, chosen = (np.concatenate([split[at] for split in splits]) for at in (0, 1))
        scale = math.lcm(*(common for *_, common in splits))
        shares = [product(own, integers([scale // common])) for *_, own, common in splits]
        rows = rows.take(parents)
        hands = rows.piles[-1]
        goes = np.array([np.isin(np.arange(pile.most), each) for each in self._choices])[chosen].T
        kept = replace(PileBatch.packed(hands.cards, ~goes), redraws=hands.redraws)
        rows = replace(rows.with_last(kept), weights=product(rows.weights, np.concatenate(shares)))
        if self._problem.reaches_the_bottom(index):
            under = [(goes & (hands.cards == card)).sum(axis=0) for card in self._examples]
            rows = replace(rows, under=np.array(under, np.int16)).with_bottom_reached()
        return rows, chosen

    def _merge_key(self, index: int, rows: _Rows, is_done: bool) -> list[Array]:
        """Return columns in which two rows agree only if they can stand for each other."""
        deals = rows.deals
        piles_done = index + is_done
        is_last = piles_done == len(self._piles)
        columns = [rows.origins] if not is_done and shuffles_back(self._piles[index].rule) else []
        by_signatures = self._symmetry is not None
        if by_signatures:
            columns += list(np.sort(rows.signatures, axis=0))
        elif not is_last:
            columns += [*rows.left, *rows.under]
        if index == self._bottomer and not is_done:  # Any of its cards may yet go.
            columns += list(rows.piles[-1].cards)
        for measure in self._still_to_read(piles_done):
            last_pile = max(each.selection.last_pile for each in (measure, *measure.inner))
            if last_pile < piles_done and not measure.can_fail:
                columns.append(deals.reading(measure))
            elif not by_signatures and any(part.pile <= index for part in measure.selection.parts):
                columns += measure.merge_key(deals)
        return columns

    def _merged(self, index: int, rows: _Rows, classes: Array, is_done: bool) -> _Rows:
        """Return the rows with equal ones merged.

        `classes` are the cards that they just drew or, at a pile's end, any choice to bottom.
        """
        columns = self._merge_key(index, rows, is_done)
        order, starts = group_rows(columns, len(rows))
        weights = rows.weights.take(order)
        if self._merges is not None:
            merge = CardMerge(
                pile=index,
                first_node=self._nodes,
                classes=classes.take(order).astype(np.int32 if is_done else np.int16),
                starts=np.append(starts, len(rows)),
                parents=rows.nodes.take(order),
                weights=weights,
            )
            self._merges.append(merge)
        nodes = np.arange(self._nodes, self._nodes + len(starts))
        self._nodes += len(starts)
        survivors = rows.take(order.take(starts))
        return replace(survivors, weights=np.add.reduceat(weights, starts), nodes=nodes)

    def _real_cards(self, drawn: Sequence[tuple[int, int]], rng: random.Random) -> DrawnDeal:
        """Return a deal with a random card for each pile and class drawn."""
        left = [list(each.free) for each in self._classes]
        piles = [list(pile.known) for pile in self._piles]
        under: list[int] = []
        for index, at in drawn:
            hand = piles[index]
            if index == self._bottomer and len(hand) == self._piles[index].most:
                under = [hand[place] for place in self._choices[at]]
                hand[:] = [card for card in hand if card not in under]
                continue
            source = left[at] = left[at] or [c for c in under if c in self._classes[at].free]
            pick = rng.randrange(len(source))
            hand.append(source[pick] if self._piles[index].replaces else source.pop(pick))
        return piles if self._bottomer is None else [*piles, under]

"""Deals with a chosen outcome, each drawn by its chance among all such deals."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError, check_range
from deckgui.core.jobs import Job, Progress, map_progress
from deckgui.core.words import counted, quoted
from deckgui.odds.engine.exact.budget import Budget, OverBudget
from deckgui.odds.engine.exact.counting import count_rows
from deckgui.odds.engine.exact.distribution import DrawnDeal, WeightedRows, weighted_picks
from deckgui.odds.engine.outcomes import Outcome
from deckgui.odds.engine.simulate.dealer import Dealer, TooRareToKeep
from deckgui.odds.engine.simulate.tally import batch_width, deal_batch, in_steps
from deckgui.odds.expressions.measure import DealBatch
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.expressions.tree import TRUE, Expression, Logic, all_of
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import Question, bind
from deckgui.odds.model.request import DEFAULT_DEALS, Request
from deckgui.shuffles.batches import batch_random

MAX_EXAMPLES = 10_000
_SEARCH_BATCHES = 2000
# Times the simulation's length, so that an outcome which it dealt once is nearly sure to recur.
_BIASED_SEARCH_RUNS = 10
# Passes over a batch: under a minute, since other changes to the table wait for an example.
_MOST_BIASED_PASSES = 5000
# A batch of large decks is narrow, and a pass over it takes as long again for each so many cards.
_CARDS_A_PASS = 1000
# Each deal that is drawn from a count takes a fraction of a millisecond.
_DRAWS_A_ROUND = 1000
_SPARE_ROUNDS = 20
_MOST_TESTS_TRIED = 16
# Dealing by rule holds a whole deck for each deal.
_CARDS_IN_DECKS = 2_000_000

# Each pile's cards, by its name, as places in the new deck. Any that it put under
# the deck are listed too, by its name and `BOTTOMED`.
Example = dict[str, tuple[int, ...]]
BOTTOMED = " bottomed"


def draw_examples(request: Request, outcomes: Sequence[Outcome], count: int) -> Job[list[Example]]:
    """Return `count` deals with any of the outcomes, or none if they are impossible.

    Common outcomes turn up in one batch of fair deals. Rare ones are drawn from the exact count, or
    searched for at length where that is over budget, or at last drawn from a count of part of the
    question. A biased shuffle has no count, so its deals can only be searched for.
    """
    check_range("Examples", count, 0, MAX_EXAMPLES, "examples")
    question = bind(replace(request, seed=f"{request.seed} examples"))
    wanted = set(outcomes)
    try:
        deals = yield from _search(question, wanted, count, batches=1)
    except TooRareToKeep:
        deals = []
    if len(deals) < count and not question.method.is_fair:
        deals = yield from _search_biased(question, wanted, count)
    elif len(deals) < count:
        try:
            deals = yield from _draw_from_count(question, wanted, count)
        except OverBudget:
            deals = yield from _search(question, wanted, count, _SEARCH_BATCHES)
            if len(deals) < count:
                deals = yield from _draw_by_part(question, wanted, count)
            if len(deals) < count:
                raise InputError(
                    "Such deals are too rare to find by dealing, and too costly to count exactly."
                ) from None
    return [as_example(question, deal) for deal in deals]


def as_example(question: Question, deal: DrawnDeal) -> Example:
    """Return a whole deal by its piles' names, and its cards' places in the new deck."""
    named = {pile.name: cards for pile, cards in zip(question.piles, deal, strict=False)}
    for pile in filter(lambda pile: pile.bottoming, question.piles):
        drawn = {card for cards in named.values() for card in cards}
        if under := [card for card in deal[-1] if card not in drawn]:
            named[pile.name + BOTTOMED] = under
    places = question.cards.places
    return {name: tuple(places[card] for card in cards) for name, cards in named.items()}


def outcome_key(question: Question, hands: Sequence[Sequence[int]]) -> int | None:
    """Return the outcome key of one hand for each pile, or None if that deal is not counted."""
    if len(hands) != len(question.piles) or not all(pile.is_plain for pile in question.piles):
        return None
    index = {place: at for at, place in enumerate(question.cards.places)}
    piles = []
    for pile, hand in zip(question.piles, hands, strict=True):
        cards = [index[place] for place in hand if place in index]
        known = {card for card in cards if card >= question.pool}
        if not len(hand) == len(cards) == pile.most or known != set(pile.known):
            return None
        piles.append(PileBatch(np.array(cards)[:, None]))
    try:
        keys = question.evaluate(DealBatch(piles, 1))[1]
    except InputError:  # It divides by zero, as no deal so far did.
        return None
    return int(question.outcomes.shown(keys)[0]) if len(keys) else None


def _matching(question: Question, wanted: set[Outcome], keys: Array) -> Array:
    """Return the indexes of the keys whose outcomes are wanted."""
    distinct = np.unique(keys).astype(np.int64).tolist()
    return np.flatnonzero(
        np.isin(keys, [k for k in distinct if question.outcomes.outcome(k) in wanted])
    )


def _wanted_rows(question: Question, wanted: set[Outcome], deals: DealBatch) -> Array:
    kept, keys = question.evaluate(deals)
    return np.arange(deals.width)[kept][_matching(question, wanted, keys)]


def listed_deals(question: Question, deals: DealBatch, rows: Array) -> list[DrawnDeal]:
    """Return these deals of a batch, with every pile."""
    piles = [deals.pile(index) for index in range(len(question.piles))]
    bottoming = [dealt for dealt, pile in zip(piles, question.piles, strict=True) if pile.bottoming]
    return [
        [
            *(pile.hand(row) for pile in piles),
            *(pile.cards[pile.lengths[row] :, row].tolist() for pile in bottoming),
        ]
        for row in rows.tolist()
    ]


def _search(
    question: Question, wanted: set[Outcome], count: int, batches: int
) -> Job[list[DrawnDeal]]:
    """Return up to `count` wanted deals, from at most so many simulated batches."""
    found: list[DrawnDeal] = []
    for index in range(batches):
        batch = yield from deal_batch(question, len(question.piles), index)
        for deals in in_steps(question, batch, 0, batch.width):
            if len(found) == count:
                return found
            yield Progress(index / batches)
            rows = _wanted_rows(question, wanted, deals)
            found += listed_deals(question, deals, rows[: count - len(found)])
    return found


def _search_biased(question: Question, wanted: set[Outcome], count: int) -> Job[list[DrawnDeal]]:
    width = batch_width(question, len(question.piles))
    tries = _BIASED_SEARCH_RUNS * max(question.request.deals, DEFAULT_DEALS)
    cost = question.request.passes * (1 + question.pool // _CARDS_A_PASS)
    most = max(1, _MOST_BIASED_PASSES // cost)
    batches = min(-(-tries // width), most)
    found = yield from _search(question, wanted, count, batches)
    if len(found) < count:
        advice = "Ask for more deals, or use" if batches < most else "Use"
        raise InputError(
            f"The method {quoted(question.method.title)} gave "
            f"{counted(len(found), 'such deal')} in {batches * width:,} tries. "
            f"{advice} the fair shuffle."
        )
    return found


def _draw_from_count(question: Question, wanted: set[Outcome], count: int) -> Job[list[DrawnDeal]]:
    weighted = yield from count_rows(question, Budget(), for_drawing=True)
    rows = _matching(question, wanted, weighted.keys)
    if not len(rows):
        return []
    return (yield from _draw(question, weighted, rows, count, question.request.seed))


def _draw(
    question: Question, weighted: WeightedRows, rows: Array, count: int, seed: str
) -> Job[list[DrawnDeal]]:
    """Return `count` whole deals from these rows of a count, each by its chance."""
    rng = random.Random(seed)
    picks = rows[weighted_picks(weighted.weights[rows], count, rng)].tolist()
    return (yield from _completed(question, (yield from weighted.draw(picks, rng)), seed))


def _needed_tests(question: Question, wanted: set[Outcome]) -> list[Expression]:
    """Return tests that every wanted deal passes. One that can divide by zero is left out."""
    is_yes = question.kind is Kind.YES_NO and wanted == {True}
    whole = all_of(question.given, question.columns[0] if is_yes else TRUE)
    tests = whole.parts if isinstance(whole, Logic) and whole.needs_all else ()
    return [test for test in tests if not test.can_fail][:_MOST_TESTS_TRIED]


def _count_part(
    question: Question, tests: list[Expression]
) -> Job[tuple[Question, WeightedRows] | None]:
    """Count the deals that pass as many of the tests as the budget allows, the rarest first."""
    batch = yield from deal_batch(question, len(question.piles), 0)
    kept: list[Expression] = []
    countable = None
    for test in sorted(tests, key=lambda test: np.mean(test.evaluate(batch))):
        part = question.asking(TRUE, all_of(*kept, test))
        with suppress(OverBudget):
            countable = part, (yield from count_rows(part, Budget(), for_drawing=True))
            kept.append(test)
    return countable


def _draw_by_part(question: Question, wanted: set[Outcome], count: int) -> Job[list[DrawnDeal]]:
    """Draw deals that pass a part of the question, and return those that pass all of it."""
    if not all(pile.is_plain for pile in question.piles):
        return []
    countable = yield from _count_part(question, _needed_tests(question, wanted))
    if countable is None or not len(countable[1].keys):
        return []
    part, weighted = countable
    found: list[DrawnDeal] = []
    rounds = 0

    def progress(_: Progress) -> Progress:
        return Progress(len(found) / count)

    # It goes on for as long as a round finds a deal, on average.
    while len(found) < count and rounds < _SPARE_ROUNDS + len(found):
        seed = f"{question.request.seed} {rounds}"
        drawing = _draw(part, weighted, np.arange(len(weighted.keys)), _DRAWS_A_ROUND, seed)
        drawn = yield from map_progress(drawing, progress)
        deals = DealBatch([PileBatch.of(hands) for hands in zip(*drawn, strict=True)], len(drawn))
        found += listed_deals(question, deals, _wanted_rows(question, wanted, deals))
        rounds += 1
    return found[:count]


def _completed(question: Question, begun: list[DrawnDeal], seed: str) -> Job[list[DrawnDeal]]:
    """Return the deals dealt to the end. A count skips later piles, and may cut one short."""
    piles = len(question.piles)
    if question.piles_needed == piles and not any(pile.is_endless for pile in question.piles):
        return begun
    rng = batch_random(f"{seed} completed")
    decks = max(1, _CARDS_IN_DECKS // (question.pool + 1))
    width = min(batch_width(question, piles), len(begun), decks)
    whole: list[DrawnDeal] = []
    for start in range(0, len(begun), width):
        some = begun[start : start + width]
        dealt = [PileBatch.of(hands) for hands in zip(*some, strict=True)]
        if (at := question.bottoming_pile) is not None:
            with_under = PileBatch.of([deal[at] + deal[-1] for deal in some])
            dealt[at] = replace(with_under, sizes=dealt[at].sizes)
            dealt.pop()
        deals = yield from Dealer(question, len(some), rng).deal(piles, dealt)
        whole += listed_deals(question, deals, np.arange(len(some)))
    return whole

"""The first player's equity at a showdown, for each starting hand that one pile may hold."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Table
from deckgui.odds.engine.exact import heads_up
from deckgui.odds.engine.exact.matchups import Matchups
from deckgui.odds.engine.simulate.tally import deal_batch, in_steps
from deckgui.odds.expressions.tracker import Untrackable
from deckgui.odds.language.question import Question, bind
from deckgui.odds.language.text.parse_question import read_question
from deckgui.odds.model.ranges import STARTING_HANDS, HandRange, StartingHand, every_combo
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import is_call
from deckgui.odds.table.from_here import from_here
from deckgui.odds.table.ranges import with_range, without_its_cards
from deckgui.odds.words.ranges import faces_of
from deckgui.odds.words.split_pots import share_of_the_pot

# A suited hand is then dealt about 2,400 times, which puts its equity within two points.
_DEALS = 800_000
# With fewer, a figure would mislead.
_FEWEST_DEALS = 400


@dataclass(frozen=True)
class HandEquities:
    """The equity with each hand that the pile can hold."""

    by_hand: dict[StartingHand, float]
    is_exact: bool
    # Whose equity it is.
    player: str


def equities_by_hand(request: Request, table: Table | None, pile: str) -> Job[HandEquities]:
    """Return the equities, whatever the pile holds now. With no table, it is for a fresh deal."""
    yield Progress(0)
    deal = with_range(request.deal, pile, HandRange(every_combo()))
    index = list(deal.sizes).index(pile)
    deal = deal if index else replace(deal, held=())
    if not is_call(request.asked, "showdown"):
        first = next(each.name for each in deal.members if each.role.may_play)
        request = replace(request, question=read_question(f"showdown({first})"))
    request = replace(request, deal=deal, method="fair", passes=1)
    question = bind(from_here(request, table and without_its_cards(table, pile)))
    player = question.piles[question.columns[0].measures[0].selection.parts[0].pile].name
    with suppress(Untrackable):
        return HandEquities((yield from _counted(question, index)), True, player)
    return HandEquities((yield from _simulated(question, index)), False, player)


def _cells(question: Question) -> Array:
    """Return the place among `STARTING_HANDS` of each two cards."""
    faces = faces_of(question.cards)
    places = {combo: at for at, hand in enumerate(STARTING_HANDS) for combo in hand.combos}
    return np.array(
        [[places.get(frozenset([a, b]), 0) if a and b else 0 for a in faces] for b in faces]
    )


def _sums(cells: Array, shares: Array, deals: Array | None = None) -> Array:
    """Return the total share and the number of deals, for each starting hand."""
    hands = len(STARTING_HANDS)
    return np.array([np.bincount(cells, shares, hands), np.bincount(cells, deals, hands)])


def _means(sums: Array, fewest: int) -> dict[StartingHand, float]:
    each = zip(STARTING_HANDS, *sums.tolist(), strict=True)
    return {hand: total / deals for hand, total, deals in each if deals >= fewest}


def _counted(question: Question, index: int) -> Job[dict[StartingHand, float]]:
    matchups = Matchups(question, question.measures)
    holders = [
        at for at, s in enumerate(matchups.seats) if s.hand and s.hand.selection.touches(index)
    ]
    if (
        len(holders) != 1
        or not len(matchups.deals[0])
        or question.conditions
        or not heads_up.is_heads_up(matchups)
    ):
        raise Untrackable
    (seat,) = holders
    losses, ties, wins = (yield from heads_up.results(matchups, matchups.passes()))[seat]
    cells = _cells(question)[*matchups.seats[seat].ways.T]
    return _means(_sums(cells, wins + ties / 2, losses + ties + wins), fewest=1)


def _simulated(question: Question, index: int) -> Job[dict[StartingHand, float]]:
    cells = _cells(question)
    shares = np.array([float(share_of_the_pot(key)) for key in range(len(question.piles) + 3)])
    sums = np.zeros((2, len(STARTING_HANDS)))
    dealt = batches = 0
    while dealt < _DEALS:
        batch = yield from deal_batch(question, len(question.piles), batches)
        for deals in in_steps(question, batch, 0, batch.width):
            yield Progress(dealt / _DEALS)
            kept, keys = question.evaluate(deals)
            sums += _sums(cells[*deals.pile(index).cards][kept], shares[keys])
        dealt += batch.width
        batches += 1
    return _means(sums, _FEWEST_DEALS)

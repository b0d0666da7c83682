"""The first player's equity at a showdown, for each starting hand that one pile may hold."""

from collections.abc import Iterable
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
from deckgui.odds.model.ranges import STARTING_HANDS, Combo, HandRange, StartingHand, every_combo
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

    # The total share of the pot, and the number of deals, for each combination that can be held.
    sums: dict[Combo, tuple[float, float]]
    is_exact: bool
    # Whose equity it is.
    player: str

    def equity(self, combos: Iterable[Combo]) -> float | None:
        """Return the equity with the pile on this range, or None if too few deals are in it."""
        found = [self.sums[combo] for combo in combos if combo in self.sums]
        deals = sum(count for _, count in found)
        is_enough = deals >= (1 if self.is_exact else _FEWEST_DEALS)
        return sum(share for share, _ in found) / deals if is_enough else None

    @property
    def by_hand(self) -> dict[StartingHand, float]:
        each = ((hand, self.equity(hand.combos)) for hand in STARTING_HANDS)
        return {hand: equity for hand, equity in each if equity is not None}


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


def _sums(question: Question, hands: Array, shares: Array, deals: Array | None = None) -> Array:
    """Return the total share and the number of deals, by a hand's lower and higher card."""
    size = len(question.cards.places)
    cells = hands.min(axis=0).astype(np.intp) * size + hands.max(axis=0)
    sums = [np.bincount(cells, weights, size * size) for weights in (shares, deals)]
    return np.stack(sums, axis=-1).reshape(size, size, 2)


def _by_combo(question: Question, sums: Array) -> dict[Combo, tuple[float, float]]:
    faces = faces_of(question.cards)
    return {
        frozenset([one, other]): tuple(sums[low, high].tolist())
        for low, high in np.argwhere(sums[:, :, 1]).tolist()
        if (one := faces[low]) and (other := faces[high])
    }


def _counted(question: Question, index: int) -> Job[dict[Combo, tuple[float, float]]]:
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
    hands = matchups.seats[seat].ways.T
    return _by_combo(question, _sums(question, hands, wins + ties / 2, losses + ties + wins))


def _simulated(question: Question, index: int) -> Job[dict[Combo, tuple[float, float]]]:
    shares = np.array([float(share_of_the_pot(key)) for key in range(len(question.piles) + 3)])
    size = len(question.cards.places)
    sums = np.zeros((size, size, 2))
    dealt = batches = 0
    while dealt < _DEALS:
        batch = yield from deal_batch(question, len(question.piles), batches)
        for deals in in_steps(question, batch, 0, batch.width):
            yield Progress(dealt / _DEALS)
            kept, keys = question.evaluate(deals)
            sums += _sums(question, deals.pile(index).cards[:, kept], shares[keys])
        dealt += batch.width
        batches += 1
    return _by_combo(question, sums)

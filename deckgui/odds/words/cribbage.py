"""`cribbage`: the score of five cards, the last being the cut."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.odds.expressions.cards_in_play import ACE_LOW, KING
from deckgui.odds.expressions.measure import DealBatch
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.piles import Pile, with_piles_of
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.tracker import Priority, State, Step, Tracker
from deckgui.odds.expressions.tree import Measured
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.model.piles import Role
from deckgui.odds.words.card_values import COURT_POINTS
from deckgui.odds.words.poker import RanksAndSuits
from deckgui.odds.words.trackers import COUNT_BITS, with_counted
from deckgui.odds.words.word import Takes, Word, WordCall

_CARDS = 5
_IN_HAND = 4
_JACK = 11
_FIFTEEN = 15
_SHORTEST_RUN = 3
_MOST_SUITS = 20
# Five fives, from a shoe, with a flush.
_BEST_SCORE = 45
_RANK_BITS = 4
_HAND, _CUT = 0, 1
_MIXED = -1


def _score_of_ranks(ranks: Array) -> Array:
    """Return the points for fifteens, pairs and runs, from `ranks[place, deal]`."""
    ranks = ranks.astype(np.int8)
    sums = np.zeros((1, ranks.shape[1]), np.int8)
    for pips in np.minimum(ranks, COURT_POINTS):
        sums = np.concatenate([sums, sums + pips])
    fifteens = (sums == _FIFTEEN).sum(axis=0, dtype=np.int8)
    counts = np.array([(ranks == rank).sum(axis=0, dtype=np.int8) for rank in range(1, KING + 1)])
    pair_points = (counts * (counts - 1)).sum(axis=0, dtype=np.int8)
    run_points = np.zeros_like(fifteens)
    ways = counts
    for length in range(2, _CARDS + 1):
        ways = ways[:-1] * counts[length - 1 :]
        if length >= _SHORTEST_RUN:
            runs = ways.sum(axis=0, dtype=np.int8)
            run_points = np.where(runs, length * runs, run_points)
    return np.asarray(2 * fifteens + pair_points + run_points)


@dataclass(frozen=True, eq=False, kw_only=True)
class Cribbage(RanksAndSuits):
    """The score of four cards and then the cut."""

    is_crib: bool = False

    def flush_points(self, is_flush: Array, cut_matches: Array) -> Array:
        """Return 0, 4 or 5 for each deal. In the crib, a flush needs the cut to match."""
        counts = is_flush & cut_matches if self.is_crib else is_flush
        return np.asarray(counts * (_IN_HAND + cut_matches))

    def read(self, hands: Array) -> Array:
        ranks = self.lookup(hands)
        suits = self.suit_lookup(hands)
        hand, cut = suits[:_IN_HAND], suits[_IN_HAND]
        nobs = ((ranks[:_IN_HAND] == _JACK) & (hand == cut)).sum(axis=0)
        flush = self.flush_points((hand == hand[0]).all(axis=0), hand[0] == cut)
        return np.asarray(_score_of_ranks(ranks) + flush + nobs)

    def class_order(self) -> tuple[Priority, Sequence[int]]:
        # Jacks come last, so that few rows must remember their suits.
        return Priority.HELPFUL, [KING + 1 if rank == _JACK else rank for rank in self.values]

    def place_group(self, place: int) -> int:
        return _CUT if place == _IN_HAND else _HAND

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        return _CribbageTracker(self, steps)

    def merge_key(self, deals: DealBatch) -> list[Array]:
        return self.full_merge_key(deals)


class _CribbageTracker(Tracker):
    """Keeps a hand's ranks, its one suit, the cut's suit and its jacks; once full, its score.

    Suits are held from 1, so that 0 is none yet.
    """

    _COLUMNS = ("ranks", "suit", "cut", "jacks")

    def __init__(self, measure: Cribbage, steps: Sequence[Step]) -> None:
        self._measure = measure
        self._steps = steps

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        card = self._steps[step].card
        place_group = self._steps[step].place_group
        rank = self._measure.values[card]
        suit = self._measure.suits[card] + 1
        nothing = np.zeros(len(taken), np.int64)
        own = {name: state.get((self, name), nothing) for name in self._COLUMNS}
        # Equal ranks come together where this measure's order is followed, so rows still merge.
        for copy in range(int(taken.max())):
            own["ranks"] = np.where(taken > copy, own["ranks"] << _RANK_BITS | rank, own["ranks"])
        if place_group == _CUT:
            own["cut"] = own["cut"] + taken * suit
        else:
            matches = (own["suit"] == 0) | (own["suit"] == suit)
            own["suit"] = np.where(taken > 0, np.where(matches, suit, _MIXED), own["suit"])
            if rank == _JACK:
                own["jacks"] = with_counted(own["jacks"], suit - 1, taken)
        score = state.get(self, nothing).copy()
        full = np.flatnonzero((taken > 0) & (to_come == 0))
        score[full] = self._score({name: column[full] for name, column in own.items()})
        state[self] = score
        state.update({(self, name): column * (to_come > 0) for name, column in own.items()})

    def _score(self, own: dict[str, Array]) -> Array:
        ranks = own["ranks"] >> _RANK_BITS * np.arange(_CARDS)[:, None] & 2**_RANK_BITS - 1
        nobs = own["jacks"] >> COUNT_BITS * np.maximum(own["cut"] - 1, 0) & 2**COUNT_BITS - 1
        flush = self._measure.flush_points(own["suit"] > 0, own["suit"] == own["cut"])
        return np.asarray(_score_of_ranks(ranks) + flush + nobs)

    def read(self, state: State) -> Array:
        return state[self]


def _cut_last(pile: Selection, piles: Sequence[Pile]) -> Selection:
    """Return the selection with its cut last. A hand of four first gets the game's cut.

    The cut is the game's, or else a lone card, or else whichever is last already.
    """
    if pile.most == _IN_HAND:
        pile = with_piles_of(pile, Role.CUT, piles)
    lone = [part for part in pile.parts if part.place is not None or piles[part.pile].most == 1]
    cuts = [part for part in lone if piles[part.pile].role is Role.CUT] or lone
    if len(cuts) != 1:
        return pile
    return replace(pile, parts=(*(part for part in pile.parts if part not in cuts), *cuts))


def _cribbage(call: WordCall) -> Value:
    cards = call.cards
    pile = _cut_last(call.pile, call.piles)
    if not pile.least == pile.most == _CARDS:
        raise InputError(
            '"cribbage" scores exactly five cards, one of them the cut; '
            "add piles if need be, as in cribbage(hand + cut)."
        )
    cards.require(call.word, "suit")
    cards.require_plain_cards(call.word)
    ranks = np.where(cards.ranks == cards.face_rank("A"), ACE_LOW, cards.ranks)
    if not ACE_LOW <= ranks.min() <= ranks.max() <= KING or max(cards.suits) >= _MOST_SUITS:
        raise InputError(
            f'"cribbage" needs ranks from ace to king, in at most {_MOST_SUITS} suits.'
        )
    is_crib = call.piles[pile.parts[0].pile].role is Role.CRIB
    measure = Cribbage(pile, tuple(ranks.tolist()), suits=cards.suits, is_crib=is_crib)
    phrase = Phrase(f"the cribbage score of {pile.subject.name}")
    return Value(Kind.NUMBER, Measured(measure=measure, bound=_BEST_SCORE), phrase)


WORDS = (Word("cribbage", Takes.NOTHING, _cribbage),)

"""The measure of whether a pile's two cards are a hand of its poker range."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.cards import FACE_RANKS, SUIT_NAMES
from deckgui.core.errors import InputError
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.tracker import Interval, Priority, State, Step, Tracker
from deckgui.odds.expressions.tree import ONE, Comparison, Expression, Logic, Measured, compared
from deckgui.odds.model.ranges import HOLE_CARDS, RANK_LETTERS, Face, HandRange

_FACES = {
    face: number
    for number, face in enumerate((rank, suit) for rank in RANK_LETTERS for suit in SUIT_NAMES)
}
# The number of every card that no range can name, such as a joker.
_OTHER = len(_FACES)
_FAILED, _EMPTY, _PASSED = -1, 0, _OTHER + 2


def faces_of(cards: CardsInPlay) -> list[Face | None]:
    """Return each card as a range names it. Raise InputError if the deck does not suit ranges."""
    ranks = {rank: rank for rank in range(2, 11)}
    ranks |= {cards.face_ranks[letter]: rank for letter, rank in FACE_RANKS.items()}
    found = [
        (ranks[card.rank], card.suit) if card.rank in ranks and card.suit in SUIT_NAMES else None
        for card in cards.cards
    ]
    by_place = [face for face in dict(zip(cards.places, found, strict=True)).values() if face]
    if not cards.are_playing_cards or not by_place or len(set(by_place)) < len(by_place):
        raise InputError("A range needs a deck of playing cards, with no more than one of each.")
    return found


def face_numbers(cards: CardsInPlay) -> tuple[int, ...]:
    """Return the `values` of an `InRange`."""
    return tuple(_FACES[face] if face else _OTHER for face in faces_of(cards))


@dataclass(frozen=True, eq=False, kw_only=True)
class InRange(Measure):
    """1 if a pile's two cards are a hand of the range, and else 0. `values` number the faces."""

    hand_range: HandRange

    @property
    def pile(self) -> int:
        return self.selection.last_pile

    @property
    def is_quick(self) -> bool:
        return True

    @cached_property
    def allowed(self) -> Array:
        """Whether each two faces make a hand of the range.

        In a count one card stands for its whole class, so a face goes with itself if two of its
        kind go together.
        """
        allowed = self._pairs.copy()
        is_alike = self._kinds_of_face[:, None] == self._kinds_of_face
        np.fill_diagonal(allowed, (allowed & is_alike).any(axis=1))
        return allowed

    @cached_property
    def _pairs(self) -> Array:
        pairs = np.zeros((_OTHER + 1, _OTHER + 1), bool)
        for one, other in self.hand_range.combos:
            pairs[_FACES[one], _FACES[other]] = True
        return np.asarray(pairs | pairs.T)

    @property
    def test(self) -> Expression:
        return compared(Measured(measure=self), "==", ONE)

    def completions(self, known: Sequence[int], free: Sequence[int]) -> Array:
        """Return each way to make a hand of the `known` cards and `free` ones, as `[way, place]`.

        The known cards are left out of it.
        """
        faces = np.array(self.values)
        cards = np.array(free, np.intp)
        one, other = (*(faces[[card]] for card in known), faces[cards], faces[cards])[:HOLE_CARDS]
        fits = self._pairs[np.ix_(one, other)]
        return cards[np.argwhere(fits if known else np.triu(fits))[:, len(known) :]]

    def read(self, hands: Array) -> Array:
        if len(hands) != HOLE_CARDS:
            return np.zeros(hands.shape[1], np.int8)
        one, other = self.lookup(hands).astype(np.int16)
        return np.asarray(self.allowed.take(one * len(self.allowed) + other), np.int8)

    @cached_property
    def _kinds_of_face(self) -> Array:
        """For each face, the first that could stand for it in every hand of the range."""
        differs = self._pairs[:, None] != self._pairs
        faces = np.arange(len(differs))
        differs[faces, :, faces] = differs[:, faces, faces] = False
        return np.asarray(differs.any(axis=2).argmin(axis=1))

    def card_features(self) -> Sequence[Sequence[int]]:
        return [self._kinds_of_face.take(self.values).tolist()]

    def class_order(self) -> tuple[Priority, Sequence[int]]:
        return Priority.SLIGHT, self.card_features()[0]

    def tracker(self, steps: Sequence[Step]) -> Tracker:
        return _RangeTracker(self.allowed, self._kinds_of_face.take(self.by_step(steps)))


class _RangeTracker(Tracker):
    """Remembers the first card's face, plus one, until the second card settles the matter."""

    def __init__(self, allowed: Array, faces: Array) -> None:
        self._allowed = allowed
        self._faces = faces

    def take(self, state: State, step: int, taken: Array, to_come: Array) -> None:
        face = self._faces[step]
        can_be_completed = self._allowed[:, self._faces[step + 1 :]].any(axis=1)
        # What each state becomes after no card, one and two. `_FAILED` is the last.
        after = np.full((HOLE_CARDS + 1, _PASSED + 2), _FAILED, np.int8)
        after[0, :_FAILED] = np.arange(_PASSED + 1)
        after[0, 1:_PASSED][~can_be_completed] = _FAILED
        after[1, _EMPTY] = after[0, face + 1]
        after[1, 1:_PASSED][self._allowed[face]] = _PASSED
        after[2, _EMPTY] = after[1, face + 1]
        state[self] = after[taken, state.get(self, _EMPTY)]

    def read(self, state: State) -> Array:
        return np.asarray(state[self] == _PASSED, np.int8)

    def limits(self, state: State, step: int, to_come: Array) -> Interval:
        return self.read(state), np.asarray(state[self] != _FAILED, np.int8)


def ranges_in(condition: Expression) -> dict[int, InRange]:
    """Return the ranges that a condition requires, by their piles."""
    is_and = isinstance(condition, Logic) and condition.needs_all
    tests = condition.parts if is_and else (condition,)
    measures = (test.measures for test in tests if isinstance(test, Comparison))
    return {each.pile: each for read in measures for each in read if isinstance(each, InRange)}

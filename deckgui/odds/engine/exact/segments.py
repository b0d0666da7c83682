"""Segments: the places in a deal that a question reads alike, whichever piles they are in.

`hcp(north + south)` has one segment of 26 places, and `king(card(2))` one of a single place.
Places that nothing reads are left out.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import assert_never

from deckgui.odds.engine.exact.distribution import DrawnDeal
from deckgui.odds.engine.problem import Problem
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.piles import Pile, positions
from deckgui.odds.expressions.tracker import Untrackable
from deckgui.odds.model.rules import Once, Redraw, Until, shuffles_back

# A pile's index, and a place in it from 0.
Position = tuple[int, int]


@dataclass
class Segment:
    """Places that every measure reads alike, so that only the set of cards in them matters."""

    # The measures that read it, each with the `place_group` that it gives these places.
    place_groups: Mapping[Measure, int]
    replaces: bool
    # The places that are drawn for.
    positions: list[Position] = field(default_factory=list)
    # The cards in its other places.
    known: list[int] = field(default_factory=list)


def _is_countable(pile: Pile, earlier: Sequence[Pile]) -> bool:
    """Return whether a pile's rule can be counted class by class, and not only by the walk."""
    match pile.rule:
        case Once():
            return True
        case Until():
            return False
        case Redraw():  # It is a plain condition only where nothing random comes before it.
            return not any(each.draws or shuffles_back(each.rule) for each in earlier)
    assert_never(pile.rule)


def _check_order_is_unread(pile: Pile, index: int, measures: Sequence[Measure]) -> None:
    """Raise Untrackable unless the cards that go under the deck can be taken as a pile's last."""
    reads_a_place = any(
        part.pile == index and part.place is not None
        for m in measures
        for part in m.selection.parts
    )
    if reads_a_place or not pile.draws or any(m.minds_order for m in pile.rule_measures):
        raise Untrackable


def find_segments(problem: Problem, measures: Sequence[Measure], going: int = 0) -> list[Segment]:
    """Return the segments, or raise Untrackable if some pile needs the walk.

    They are in dealing order as far as that matters: a pile with replacement draws from what is
    left. The last `going` cards of a pile that bottoms some are read by its own rule alone.
    """
    piles = problem.relevant_piles
    if any(p.may_fall_short or not _is_countable(p, piles[:at]) for at, p in enumerate(piles)):
        raise Untrackable
    under: set[Position] = set()
    read_as_dealt: list[Measure] = []
    if (bottomer := problem.bottoming_pile) is not None:
        pile = piles[bottomer]
        _check_order_is_unread(pile, bottomer, measures)
        under = {(bottomer, place) for place in range(pile.most - going, pile.most)}
        read_as_dealt = pile.measures_as_dealt
    place_groups: dict[Position, list[tuple[int, int]]] = {}
    for number, measure in enumerate(measures):
        unread = () if measure in read_as_dealt else under
        read = (each for each in positions(measure.selection, piles) if each not in unread)
        for place, position in enumerate(read):
            place_groups.setdefault(position, []).append((number, measure.place_group(place)))
    read_piles = {pile for pile, _ in place_groups}
    last_replacing = max((at for at in read_piles if piles[at].replaces), default=-1)
    segments: dict[tuple[object, ...], Segment] = {}
    stage = 0
    for index, pile in enumerate(piles):
        # Piles with replacement, one after another, all draw from the same cards.
        stage += index > 0 and pile.replaces != piles[index - 1].replaces
        for place in range(pile.most):
            read_as = place_groups.get((index, place), [])
            if not read_as and (pile.replaces or index > last_replacing):
                continue
            if (key := (stage, *read_as)) not in segments:
                segments[key] = Segment({measures[n]: group for n, group in read_as}, pile.replaces)
            if place < len(pile.known):
                segments[key].known.append(pile.known[place])
            else:
                segments[key].positions.append((index, place))
    return list(segments.values())


def fill_piles(
    problem: Problem,
    segments: Sequence[Segment],
    cards: Sequence[Sequence[int]],
    rng: random.Random,
) -> DrawnDeal:
    """Return a deal from each segment's cards, in order. Unread places get random others."""
    filled = {
        position: card
        for segment, drawn in zip(segments, cards, strict=True)
        for position, card in zip(segment.positions, drawn, strict=True)
    }
    piles = problem.relevant_piles
    used = {card for (index, _), card in filled.items() if not piles[index].replaces}
    spare = [card for card in range(problem.pool) if card not in used]
    rng.shuffle(spare)
    dealt: DrawnDeal = []
    gone: set[int] = set()
    for index, pile in enumerate(piles):
        left = [card for card in range(problem.pool) if card not in gone] if pile.replaces else []
        hand = list(pile.known)
        for place in range(len(pile.known), pile.most):
            if (index, place) in filled:
                hand.append(filled[index, place])
            else:
                hand.append(rng.choice(left) if pile.replaces else spare.pop())
        gone.update(() if pile.replaces else hand)
        dealt.append(hand)
    return dealt

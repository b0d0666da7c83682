"""Segments: the places in a deal that a question reads alike, whichever piles they are in.

`hcp(north + south)` has one segment of 26 places, and `king(card(2))` one of a single place.
Places that nothing reads are left out.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from deckgui.odds.exact.census import Drawn
from deckgui.odds.measures.measure import Measure, Untrackable
from deckgui.odds.piles import Pile, Rule
from deckgui.odds.question import Question

Seat = tuple[int, int]  # a pile, and a place in it


@dataclass
class Segment:
    """`seats` are drawn for, and `known` cards lie in its other places."""

    roles: Mapping[Measure, int]
    replaces: bool
    seats: list[Seat] = field(default_factory=list)
    known: list[int] = field(default_factory=list)


def _check_rules(piles: Sequence[Pile]) -> None:
    """A redraw is a plain condition only where nothing random comes before it."""
    for index, pile in enumerate(piles):
        follows_a_draw = any(earlier.draws for earlier in piles[:index])
        if pile.rule is Rule.UNTIL or (pile.rule is Rule.REDRAW and follows_a_draw):
            raise Untrackable
    if sum(pile.rule is Rule.REDRAW for pile in piles) > 1 or any(p.may_fall_short for p in piles):
        raise Untrackable


def find_segments(question: Question, measures: Sequence[Measure]) -> list[Segment]:
    """In dealing order, as far as that matters: a pile with replacement draws from what is left."""
    piles = question.relevant_piles
    _check_rules(piles)
    roles: dict[Seat, list[tuple[int, int]]] = {}
    for number, measure in enumerate(measures):
        for place, seat in enumerate(measure.selection.seats(piles)):
            roles.setdefault(seat, []).append((number, measure.role(place)))
    read_piles = {pile for pile, _ in roles}
    last_replacing = max((at for at in read_piles if piles[at].replaces), default=-1)
    segments: dict[tuple[object, ...], Segment] = {}
    stage = 0
    for index, pile in enumerate(piles):
        # Piles with replacement, one after another, all draw from the same cards.
        stage += index > 0 and pile.replaces != piles[index - 1].replaces
        for place in range(pile.most):
            read_as = roles.get((index, place), [])
            if not read_as and (pile.replaces or index > last_replacing):
                continue
            if (key := (stage, *read_as)) not in segments:
                segments[key] = Segment({measures[n]: role for n, role in read_as}, pile.replaces)
            if place < len(pile.known):
                segments[key].known.append(pile.known[place])
            else:
                segments[key].seats.append((index, place))
    return list(segments.values())


def seated(
    question: Question,
    segments: Sequence[Segment],
    cards: Sequence[Sequence[int]],
    chance: random.Random,
) -> Drawn:
    """Whole piles, from each segment's cards in order. Unread places get any of the others."""
    filled = {
        seat: card
        for segment, drawn in zip(segments, cards, strict=True)
        for seat, card in zip(segment.seats, drawn, strict=True)
    }
    piles = question.relevant_piles
    used = {card for (index, _), card in filled.items() if not piles[index].replaces}
    spare = [card for card in range(question.pool) if card not in used]
    chance.shuffle(spare)
    dealt: Drawn = []
    gone: set[int] = set()
    for index, pile in enumerate(piles):
        left = [card for card in range(question.pool) if card not in gone] if pile.replaces else []
        hand = list(pile.known)
        for place in range(len(pile.known), pile.most):
            if (index, place) in filled:
                hand.append(filled[index, place])
            else:
                hand.append(chance.choice(left) if pile.replaces else spare.pop())
        gone.update(() if pile.replaces else hand)
        dealt.append(hand)
    return dealt

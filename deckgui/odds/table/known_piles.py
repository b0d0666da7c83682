"""Which hand of the table is which pile of a deal, and what is certain about each pile."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from deckgui.core.errors import InputError
from deckgui.core.table import Table
from deckgui.odds.expressions.measure import DealBatch, Measure
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.expressions.piles import Pile, positions
from deckgui.odds.language.question import Question
from deckgui.odds.model.piles import DRAWS, LONE_PILE, PLAYERS
from deckgui.odds.model.request import Request
from deckgui.odds.words.cribbage import Cribbage


def seats_of(request: Request, table: Table) -> list[int | None]:
    """Return each pile's index among the table's hands, or None where it has no seat."""
    written = request.deal.piles
    names = [name for pile in written for name in pile.member_names]
    by_name = {name.casefold(): index for index, name in enumerate(table.names)}
    are_players = len(written) == 1 and written[0].name == PLAYERS
    if request.deal.is_one_hand or (are_players and by_name.keys().isdisjoint(names)):
        return [index if index < len(table.hands) else None for index in range(len(names))]
    if names == [LONE_PILE, DRAWS] and table.hands and not table.names:  # One hand, and its turns.
        return [0, None]
    return [by_name.get(name) for name in names]


def displaced(table: Table, seat: int) -> range:
    """Return the places that hold other cards once a pile's face-up ones are moved to its front."""
    hidden = [card in table.face_down for card in table.hands[seat]]
    first = hidden.index(True) if True in hidden else len(hidden)
    shown_later = [place for place in range(first, len(hidden)) if not hidden[place]]
    return range(first, shown_later[-1] + 1) if shown_later else range(0)


def piles_read(measures: Iterable[Measure]) -> set[int]:
    return {part.pile for measure in measures for part in measure.selection.parts}


def reads_places(
    measure: Measure, piles: Sequence[Pile], index: int, places: Collection[int]
) -> bool:
    """Return whether a measure could tell if the cards at these places of a pile changed round."""
    if not places or not measure.selection.touches(index):
        return False
    read = {place for pile, place in measure.selection.parts if pile == index and place in places}
    if 0 < len(read) < len(places):
        return True
    if isinstance(measure, Cribbage):
        pile, place = positions(measure.selection, piles)[-1]
        return pile == index and place in places
    return measure.minds_order


def one_deal(hands: Iterable[Sequence[int]], redraws: int = 0) -> DealBatch:
    """Return a batch of one deal, from each pile's cards as indices among those in play."""
    piles = [
        PileBatch(np.array(hand, np.uint16)[:, None], None, np.full(1, redraws)) for hand in hands
    ]
    return DealBatch(piles, 1)


def stops_in_time(question: Question, index: int) -> bool:
    """Return whether the one open pile is sure to pass its test by the last unknown card."""
    piles = question.piles
    pile = piles[index]
    if any(reads_places(each, piles, index, range(pile.most)) for each in pile.rule_measures):
        return False
    hands = [each.known for each in piles]
    hands[index] = (*pile.known, *range(question.pool))
    return passes(pile, hands) is True


def pile_passes(pile: Pile, hands: Iterable[Sequence[int]], redraws: int = 0) -> bool:
    """Return whether a pile passes its rule's test in this deal. With no test, it does."""
    deal = one_deal(hands, redraws)
    return all(np.all(test.evaluate(deal)) for test in pile.tests)


def passes(pile: Pile, hands: Iterable[Sequence[int]], redraws: int = 0) -> bool | None:
    """Return `pile_passes`, or None if the test has no answer for this deal."""
    try:
        return pile_passes(pile, hands, redraws)
    except InputError:
        return None


def is_closed(piles: Sequence[Pile], index: int) -> bool:
    """Return whether a pile is sure to hold its known cards and no others."""
    pile = piles[index]
    if not pile.is_open_ended or not pile.draws:
        return not (pile.draws or pile.bottoming)
    return passes_as_known(piles, index) is True


def passes_as_known(piles: Sequence[Pile], index: int) -> bool | None:
    """Return whether a pile's known cards pass its test, or None if that hangs on unknown ones."""
    pile = piles[index]
    if not (pile.known or pile.may_stay_empty):
        return False
    if not all(is_closed(piles, other) for other in piles_read(pile.rule_measures) - {index}):
        return None
    return passes(pile, (each.known for each in piles))

"""Binding the piles' poker ranges, as a condition on the whole deal."""

from collections.abc import Sequence
from dataclasses import replace
from math import comb

from deckgui.core.arrays import Array
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.core.words import quoted
from deckgui.odds.engine.simulate.ranges import RangeDealer, RangesClash, card_masks
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.language.binding.context import blaming
from deckgui.odds.language.binding.describe_deal import Share
from deckgui.odds.language.binding.pile_names import PileNames
from deckgui.odds.language.text.ranges import write_range
from deckgui.odds.model.piles import PILES_FIELD, PileSpec
from deckgui.odds.words.ranges import InRange, face_numbers, faces_of
from deckgui.shuffles.batches import batch_random


def bind_ranges(
    piles: Sequence[PileSpec], names: PileNames, cards: CardsInPlay, pool: int
) -> list[InRange]:
    """Return a measure for each range that rules a hand out. Refuse any that no deal can meet."""
    ranges = []
    hands = []
    for index, spec in enumerate(piles):
        if spec.hand_range:
            with blaming(spec.hand_range.source):
                faces = face_numbers(cards)
            measure = InRange(names.whole(index), faces, hand_range=spec.hand_range)
            pile = names.piles[index]
            if not len(ways := measure.completions(pile.known, range(pool))):
                why = "has its known cards" if pile.known else "is left in the deck"
                raise _unmet(measure, spec.name, f"none of its hands {why}")
            if len(ways) < comb(pool, pile.draws) or pile.may_fall_short:
                ranges.append(measure)
                hands.append(ways)
    try:
        if hands and not _fit_at_first_try(hands):
            finish(RangeDealer(hands).draw(1, batch_random("ranges")))
    except RangesClash as clash:
        last = ranges[clash.last]
        why = "the other ranges leave none of its hands" + ", or almost none" * (
            not clash.is_certain
        )
        raise _unmet(last, names.piles[last.pile].name, why) from None
    return ranges


def with_combinations(share: Share, names: PileNames, cards: CardsInPlay, pool: int) -> Share:
    """Return a share with the number of its range's hands that the known cards leave."""
    if not (hand_range := share.written.hand_range):
        return share
    faces = faces_of(cards)
    pile = next(each for each in names.piles if each.name == share.written.member_names[0])
    own = {faces[card] for card in pile.known}
    free = own.union(faces[:pool])
    return replace(share, combinations=sum(own <= combo <= free for combo in hand_range.combos))


def _unmet(measure: InRange, pile: str, why: str) -> InputError:
    source = measure.hand_range.source
    text = source.written or write_range(measure.hand_range.combos)
    message = f"No deal gives {quoted(pile)} a hand from {quoted(text)}: {why}."
    return InputError(message, PILES_FIELD, source.span if source.text else None)


def _fit_at_first_try(hands: Sequence[Array]) -> bool:
    used = 0
    for masks in sorted(card_masks(hands), key=len):
        if not len(free := masks[masks & used == 0]):
            return False
        used |= int(free[0])
    return True

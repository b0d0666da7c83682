"""Refusing the odds from here, for the tables that no deal describes truly."""

from collections.abc import Sequence
from typing import NoReturn, assert_never

from deckgui.core.words import counted, quoted
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.language.question import Question
from deckgui.odds.model.rules import Once, Redraw, Until
from deckgui.odds.table.known_deal import KnownDeal, SeatedPile, refuse
from deckgui.odds.table.known_piles import is_closed, passes_as_known, piles_read, reads_places
from deckgui.odds.words.pile_size import Redraws


def check_rules(deal: KnownDeal) -> None:
    """Refuse a biased shuffle, a rule that the table cannot show, and a deck that is too short."""
    method = deal.fresh.method
    if deal.is_any_seen and not method.is_fair:
        refuse(
            f"after {method.title}, the cards that are seen say something of the order of "
            "the rest, which cannot be counted. Use a fair shuffle",
            "method",
        )
    of_rules = ((at, m) for at, pile in enumerate(deal.fresh.piles) for m in pile.rule_measures)
    measures = [*deal.fresh.measures, *(m for at, m in of_rules if not m.selection.touches(at))]
    redraws_read = piles_read(each for each in measures if isinstance(each, Redraws))
    for index, pile in enumerate(deal.piles):
        if pile.lying and pile.bound.replaces:
            refuse(f"{pile.name} puts its cards back, and the table cannot show that")
        if pile.lying and index in redraws_read:
            refuse(
                f"{pile.name} is dealt already, so its redraws are past. "
                "Switch off Odds from here for their chances in a fresh deal"
            )
    fixed = (p for p in deal.piles if not p.bound.is_open_ended and not p.bound.replaces)
    wanted = sum(pile.size - pile.lying for pile in fixed)
    if wanted > (left := len(deal.table.rest)):
        refuse(f"the piles lack {counted(wanted, 'card')}, and the deck has {left:,}")


def check_places(deal: KnownDeal, question: Question) -> None:
    """Refuse a question that reads the order of a pile whose order is not known."""
    measures = question.measures_with_rules(question.piles)
    for index, pile in enumerate(deal.piles):
        if any(reads_places(each, question.piles, index, pile.moved) for each in measures):
            assert pile.seat is not None
            if pile.bound.name in deal.played_from:
                cause = "a played card has no place among its cards. Move it back"
            elif len(pile.known) - pile.coming > len(deal.table.face_up(pile.seat)):
                cause = "a held card has no place among those that lie there"
            else:
                cause = "a face-down card lies before a face-up one. Turn it, or move it last"
            refuse(f"the order of {pile.name} matters, and {cause}")


def check_hidden_cards(deal: KnownDeal, question: Question) -> None:
    """Refuse face-down cards that a rule makes likelier to be some cards than others."""
    for index, pile in enumerate(deal.piles):
        if not pile.bound.is_plain:
            _check_ruled_pile(deal, question.piles, index)


def _check_ruled_pile(deal: KnownDeal, piles: Sequence[Pile], index: int) -> None:
    pile = deal.piles[index]
    earlier = {at for at in range(index) if deal.piles[at].hidden}
    if pile.is_kept or (pile.lying and pile.bound.is_open_ended):
        telling = earlier if pile.is_kept else earlier & piles_read(pile.bound.rule_measures)
        if telling and deal.is_any_seen:
            _refuse_hidden(deal.piles[min(telling)].name, pile)
    if pile.hidden and not _can_hide(deal, piles, index):
        _refuse_hidden(pile.name, pile)
    if pile.is_kept or is_closed(piles, index):
        return
    # The engine would let it draw these.
    later = [each.seat for each in deal.piles[index + 1 :] if each.seat is not None]
    for seat in (*later, *deal.others):
        if not deal.table.face_down.isdisjoint(deal.table.hands[seat]):
            _refuse_hidden(quoted(deal.table.hand_name(seat)), pile)


def _can_hide(deal: KnownDeal, piles: Sequence[Pile], index: int) -> bool:
    """Return whether a pile's own face-down cards can be counted under its rule."""
    pile = deal.piles[index]
    match rule := pile.bound.rule:
        case Once():
            return True
        case Until():  # The hole card is the one that it would draw next.
            return pile.hidden == 1 and passes_as_known(piles, index) is False
        case Redraw():
            return _can_hide_a_kept_hand(deal, piles, index, rule.limit)
    assert_never(rule)


def _can_hide_a_kept_hand(
    deal: KnownDeal, piles: Sequence[Pile], index: int, limit: int | None
) -> bool:
    pile = deal.piles[index]
    counts_redraws = any(isinstance(each, Redraws) for each in pile.bound.rule_measures)
    if pile.is_final or pile.lying != pile.bound.most or pile.bound.bottoming or counts_redraws:
        return False
    if not deal.is_any_seen:  # Then it is a fresh deal, if it was dealt in order.
        return all(earlier.lying >= earlier.bound.least for earlier in deal.piles[:index])
    # With a limit, how likely a failing hand was to be kept depends on the whole deck.
    return limit is None and all(is_closed(piles, at) for at in range(index))


def _refuse_hidden(where: str, ruled: SeatedPile) -> NoReturn:
    whose = "its rule" if where == ruled.name else f"the rule of {ruled.name}"
    refuse(
        f"the face-down cards of {where} cannot be counted along with {whose}. "
        "Turn them over, or put them back in the deck"
    )

"""The cards that were seen going on the top or the bottom of the deck, in the odds from here."""

from typing import NoReturn

from deckgui.core.words import quoted
from deckgui.odds.model.rules import shuffles_back
from deckgui.odds.table.known_deal import KnownDeal, refuse
from deckgui.odds.table.known_piles import is_closed, passes_as_known, stops_in_time

# The question is bound again for each card that a pile with no size takes from the top.
_MOST_FED = 30


def use_deck_ends(deal: KnownDeal) -> None:
    """Give the cards on top to the open piles in turn, and check that none reaches the bottom."""
    table = deal.table
    if any(table.placed[card] != at for at, card in enumerate(deal.top)):
        refuse("an unknown card lies above one that was put on top. Draw it, or shuffle again")
    for pile in deal.piles:
        if pile.bound.replaces or (shuffles_back(pile.bound.rule) and not pile.is_kept):
            refuse(
                f"{pile.name} may put cards back, which would move those on the top or the "
                "bottom of the deck. Deal it, or shuffle again"
            )
    fixed = [pile for pile in deal.piles if not pile.bound.is_open_ended]
    if len(fixed) < len(deal.piles):
        _feed_growing_pile(deal, is_alone=not any(pile.room for pile in fixed))
    for pile in fixed:
        for card in deal.top[deal.drawn :][: pile.room]:
            pile.take_from_the_top(card)
    wanted = sum(pile.size - pile.lying for pile in fixed)
    if deal.bottom and wanted and wanted + deal.marked_out > table.placed[deal.bottom[0]]:
        _refuse_bottom(deal, "would")


def _feed_growing_pile(deal: KnownDeal, *, is_alone: bool) -> None:
    """Give an open-ended pile the cards on top that it is sure to take.

    Where another pile is open too, no card's place says where it goes, so that is refused.
    """
    while True:
        question = deal.question()
        piles = question.piles
        growing = (at for at, pile in enumerate(piles) if pile.is_open_ended)
        if not (waiting := [at for at in growing if not is_closed(piles, at)]):
            return
        index = waiting[0]
        pile = deal.piles[index]
        is_alone &= len(waiting) == 1
        if deal.drawn == len(deal.top):
            break
        is_sure = not pile.hidden and passes_as_known(piles, index) is False
        if not (is_alone and is_sure) or deal.drawn == _MOST_FED:
            refuse(f"{pile.name} has no fixed size, so the card on top may not go to it")
        pile.take_from_the_top(deal.top[deal.drawn])
    table = deal.table
    is_all_its_own = is_alone and len(table.face_down) == pile.hidden
    is_last = table.rest[len(table.rest) - len(deal.bottom) :] == tuple(deal.bottom)
    if deal.bottom and not (is_all_its_own and is_last and stops_in_time(question, index)):
        _refuse_bottom(deal, "might")


def _refuse_bottom(deal: KnownDeal, would: str) -> NoReturn:
    name = quoted(deal.table.deck.cards[deal.bottom[0]].name)
    refuse(f"the piles {would} reach {name}, which was put on the bottom of the deck")

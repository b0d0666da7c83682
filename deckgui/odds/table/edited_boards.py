"""Whether a board that was edited by hand still passes the question that its set was dealt for."""

from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from deckgui.core.deal_set import Board, DealSet
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.table import Pile
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.language.binding.binder import Binder
from deckgui.odds.language.binding.unnamed_piles import question_scope
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.parse_deal import check_deal
from deckgui.odds.model.game import games
from deckgui.odds.table.known_piles import one_deal
from deckgui.odds.table.words_asked import as_they_lie


class Fit(Enum):
    FITS = auto()
    FAILS = auto()
    UNKNOWN = auto()


def fit_of(board: Board, deal_set: DealSet, deck: Deck) -> Fit:
    """Return whether a board passes its set's question. A set from a file has no seed, and none."""
    if not (board.unedited and deal_set.seed):
        return Fit.FITS
    original = board.original
    try:
        # An edit loses a card that was drawn twice. And the hands must pass as they were dealt.
        if original.laid != original.hands or not _passes(original.hands, deal_set, deck):
            return Fit.UNKNOWN
        return Fit.FITS if _passes(board.hands, deal_set, deck) else Fit.FAILS
    except InputError:
        return Fit.UNKNOWN


def misfit_notes(deal_set: DealSet, deck: Deck) -> list[str]:
    """Return a sentence for the boards that fail, and one for those that could not be checked."""
    fits = {board: fit_of(board, deal_set, deck) for board in deal_set.edited}
    failing = [board for board in fits if fits[board] is Fit.FAILS]
    unknown = [board for board in fits if fits[board] is Fit.UNKNOWN]
    notes = []
    if failing:
        verb = "fits" if len(failing) == 1 else "fit"
        notes.append(f"{deal_set.named(failing)} no longer {verb} the question.")
    if unknown:
        notes.append(f"{deal_set.named(unknown)} could not be checked against the question.")
    return notes


def _passes(hands: Sequence[Pile], deal_set: DealSet, deck: Deck) -> bool:
    """Return whether the hands, as they lie, pass the set's condition and then its question."""
    request = read_request(
        deck,
        deal_set.question,
        given=deal_set.given,
        piles=deal_set.piles,
        game=games().get(deal_set.game),
        cards=len(hands[0]),
        hands=len(hands),
    )
    check_deal(request.deal)
    sizes = [len(hand) for hand in hands]
    names = as_they_lie(request.deal.piles, sizes, sizes)
    binder = Binder(CardsInPlay(deck, range(len(deck)), request.deal.game), names)
    scope = question_scope(names, *request.terms)
    tests = (binder.test(term, scope) for term in reversed(request.terms) if term.written.strip())
    deal = one_deal(hands)
    return all(np.all(test.expression.evaluate(deal)) for test in tests)

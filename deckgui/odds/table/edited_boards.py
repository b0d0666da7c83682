"""Asking a board's own test again: whether it still passes after an edit, and for a fresh deal."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from deckgui.core.deal_set import Board, BoardTest, DealSet
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.core.table import Pile
from deckgui.odds.answers.deal_sets import draw_deal_set
from deckgui.odds.language.binding.binder import Binder
from deckgui.odds.language.binding.poker_rules import cards_in_play
from deckgui.odds.language.binding.unnamed_piles import question_scope
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.parse_deal import check_deal, read_deal
from deckgui.odds.model.game import games
from deckgui.odds.model.ranking import find_ranking
from deckgui.odds.model.request import Request
from deckgui.odds.table.known_piles import one_deal
from deckgui.odds.table.words_asked import as_they_lie


class Fit(Enum):
    FITS = auto()
    FAILS = auto()
    UNKNOWN = auto()


def fit_of(board: Board, deal_set: DealSet, deck: Deck) -> Fit:
    """Return whether a board passes its test. One from a file has none."""
    test = deal_set.test_of(board)
    if not (board.unedited and test):
        return Fit.FITS
    original = board.original

    def passes(each: Board) -> bool:
        return _passes(deal_set.rotated(each.hands, -each.turns), test, deck)

    try:
        # An edit loses a card that was drawn twice. And the hands must pass as they were dealt.
        if original.laid != original.hands or not passes(original):
            return Fit.UNKNOWN
        return Fit.FITS if passes(board) else Fit.FAILS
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


def fresh_deal(deal_set: DealSet, deck: Deck, seed: str) -> Job[Board]:
    """Return another deal that passes this page's test, round the same known cards."""
    if (test := deal_set.test) is None:
        raise InputError("This came from a file, so there is no test for a fresh deal to pass.")
    hands = deal_set.board.original.hands
    request = _request_of(test, hands, deck)
    deal = request.deal
    if test.known_piles:
        deal = read_deal(test.known_piles, deal.game).with_poker_of(deal)
    request = replace(request, deal=replace(deal, held=test.held, out=test.out), seed=seed)
    others = len(hands) - 1 if deal.is_one_hand else 0
    drawn = yield from draw_deal_set(request, 1, other_hands=others)
    # A title goes on past the question to name known cards. Earlier files hold them nowhere else.
    if test.title != drawn.title and test.title.startswith(drawn.title):
        raise InputError("This set was saved without its known cards, so deal a new set instead.")
    return drawn.boards[0]


def _request_of(test: BoardTest, hands: Sequence[Pile], deck: Deck) -> Request:
    return read_request(
        deck,
        test.question,
        given=test.given,
        piles=test.piles,
        game=games().get(test.game),
        cards=len(hands[0]),
        hands=len(hands),
        wild=test.wild,
        ranking=find_ranking(test.ranking) if test.ranking else None,
    )


def _passes(hands: Sequence[Pile], test: BoardTest, deck: Deck) -> bool:
    """Return whether the hands, as they lie, pass the condition and then the question."""
    request = _request_of(test, hands, deck)
    check_deal(request.deal)
    sizes = [len(hand) for hand in hands]
    names = as_they_lie(request.deal.piles, sizes, sizes)
    binder = Binder(cards_in_play(deck, range(len(deck)), request.deal), names)
    scope = question_scope(names, *request.terms)
    tests = (binder.test(term, scope) for term in reversed(request.terms) if term.written.strip())
    deal = one_deal(hands)
    return all(np.all(each.expression.evaluate(deal)) for each in tests)

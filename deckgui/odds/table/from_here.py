"""The odds from here: a request whose deal has the table's face-up cards as its known ones.

The answer never depends on what a face-down card is, nor on the order of the deck but for the cards
seen going on its top or bottom. Where no deal says just what the table does, it is refused.
"""

from dataclasses import replace

from deckgui.core.table import Table
from deckgui.odds.blackjack.rounds import DEALER, is_peeked
from deckgui.odds.language.question import Question, bind
from deckgui.odds.language.text.parse_question import read_question
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import Logic
from deckgui.odds.table.deck_ends import use_deck_ends
from deckgui.odds.table.from_here_checks import check_hidden_cards, check_places, check_rules
from deckgui.odds.table.known_deal import KnownDeal


def from_here(request: Request, table: Table | None) -> Request:
    """Return the request with what the table shows. With no table, it is for a fresh deal."""
    return question_from_here(request, table).request if table and table.is_begun else request


def question_from_here(request: Request, table: Table | None) -> Question:
    """Return `from_here`, bound."""
    fresh = bind(request)  # Its own mistakes are marked in the text as it was typed.
    if not (table and table.is_begun):
        return fresh
    if is_peeked(table, request.deal):
        fresh = bind(_with_no_natural(request))
    deal = KnownDeal(fresh, table)
    check_rules(deal)
    if deal.table.placed:
        use_deck_ends(deal)
    question = deal.question()
    check_places(deal, question)
    check_hidden_cards(deal, question)
    return question


def _with_no_natural(request: Request) -> Request:
    peek = read_question(f"not natural({DEALER})", "given")
    return replace(request, given=Logic((request.given, peek), "and") if request.given else peek)

"""A request with the table's face-up cards as its known ones.

The answer never depends on what a face-down card is, nor on the order of the deck but for the cards
seen going on its top or bottom. Where no request says just what the table does, it is refused.
"""

from deckgui.core.table import Table
from deckgui.odds.on_table.deck_ends import use_deck_ends
from deckgui.odds.on_table.known_deal import KnownDeal
from deckgui.odds.on_table.refusals import check_hidden_cards, check_places, check_rules
from deckgui.odds.question import Question
from deckgui.odds.request import Request


def _is_begun(table: Table) -> bool:
    return table.is_dealt or bool(table.placed)


def from_here(request: Request, table: Table) -> Request:
    return question_from_here(request, table).request if _is_begun(table) else request


def question_from_here(request: Request, table: Table) -> Question:
    fresh = Question(request)  # Its own mistakes are marked in the text as it was typed.
    if not _is_begun(table):
        return fresh
    deal = KnownDeal(fresh, table)
    check_rules(deal)
    if deal.table.placed:
        use_deck_ends(deal)
    question = deal.question()
    check_places(deal, question)
    check_hidden_cards(deal, question)
    return question

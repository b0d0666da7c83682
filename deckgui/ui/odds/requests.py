"""What a document asks of the odds.

Reading English is slow, so only `formal_request_of` may be called on the GUI thread.
"""

from contextlib import suppress
from dataclasses import replace

from deckgui.core.errors import InputError
from deckgui.core.table import Table
from deckgui.core.words import read_count
from deckgui.files.saved.document import Document
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import deal_of_hands, read_request, reads_several_hands
from deckgui.odds.language.text.parse_question import read_condition, read_question
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import Unreadable, words_in
from deckgui.odds.table.from_here import from_here
from deckgui.odds.words.poker import is_poker_word
from deckgui.shuffles.seeded import read_seed
from deckgui.ui.document.open_document import Part

# All that `request_of` reads of the document.
_ASKED = (
    Part.DECK,
    Part.MARKS,
    "question",
    "given",
    "hands",
    "cards",
    "piles",
    "game",
    "ranking",
    "wild",
    "deals",
    "odds_seed",
    "drawn_odds_seed",
    "odds_method",
    "odds_passes",
)


def changes_what_is_asked(changed: frozenset[Part | str], document: Document) -> bool:
    is_new_position = document.settings.from_here and Part.HANDS in changed
    return is_new_position or not changed.isdisjoint((*_ASKED, "from_here"))


def request_about(document: Document, question: str, given: str = "") -> Request:
    """Return a request for any question about the document's game."""
    settings = document.settings
    request = read_request(
        document.table.deck,
        question,
        given=given,
        piles=settings.piles,
        game=settings.deal.game,
        cards=settings.cards,
        hands=settings.hands,
        held=document.table.held,
        out=document.table.out,
        wild=settings.wild,
        ranking=settings.deal.ranking,
    )
    return _without_idle_wild(request)


def reworded(document: Document, formal: str, typed: str) -> str:
    """Return the text to put in place of a typed question: English, if that was and it can be."""
    if isinstance(read_question(typed), Unreadable):
        with suppress(InputError):
            english = bind(request_about(document, formal)).reading.asked
            if bind(request_about(document, english)).reading.asked == english:
                return english.removesuffix(".")
    return formal


def _without_idle_wild(request: Request) -> Request:
    """Return the request with no wild cards if it reads no poker hand, when their field hides."""
    words = words_in(*request.terms, *request.deal.tests)
    if any(word == "showdown" or is_poker_word(word) for word in words):
        return request
    return replace(request, deal=replace(request.deal, wild=None))


def request_of(document: Document) -> Request:
    """Return the document's request for a fresh deal, whatever lies on the table."""
    settings = document.settings
    if not settings.question.strip():
        raise InputError("Type a question, or open the box for ready ones.")
    return replace(
        request_about(document, settings.question, settings.given),
        deals=read_count(settings.deals, "Deals"),
        seed=read_seed(settings.odds_seed.strip() or settings.drawn_odds_seed),
        method=settings.odds_method,
        passes=settings.odds_passes,
    )


def formal_request_of(document: Document) -> Request:
    """Return the request with any English left unread, and with no seed or number of deals."""
    settings = document.settings
    table = document.table
    request = Request(
        deck=table.deck,
        deal=settings.deal if settings.piles.strip() else Deal.of_one_hand(settings.cards),
        question=read_question(settings.question),
        given=read_condition(settings.given),
        method=settings.odds_method,
        passes=settings.odds_passes,
    )
    deal = request.deal
    if deal.is_one_hand and reads_several_hands(request.terms, settings.hands):
        deal = deal_of_hands(settings.hands, settings.cards)
    deal = replace(deal.with_poker_of(settings.deal), held=table.held, out=table.out)
    return _without_idle_wild(replace(request, deal=deal))


def position_of(document: Document) -> Table | None:
    """Return the table, if the odds are from here and any of its cards is known."""
    return document.table if document.settings.from_here and document.table.is_begun else None


def request_now(document: Document) -> Request:
    """Return the request from here, if that is on."""
    return from_here(request_of(document), position_of(document))

"""What a document asks of the odds."""

from dataclasses import replace

from deckgui.core.errors import InputError
from deckgui.core.words import read_count
from deckgui.files.saved.document import Document
from deckgui.odds.on_table.from_here import from_here
from deckgui.odds.request import Request
from deckgui.odds.seating import piles_of_hands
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
    """Any question about the document's game."""
    settings = document.settings
    piles = settings.piles if settings.piles.strip() else ""
    return Request(
        deck=document.table.deck,
        question=question,
        given=given,
        cards=settings.cards,
        piles=piles or piles_of_hands(settings.hands, settings.cards, question, given),
        game=settings.seating.game,
        held=document.table.held,
        out=document.table.out,
    )


def request_of(document: Document) -> Request:
    """For a fresh deal, whatever lies on the table."""
    settings = document.settings
    if not settings.question.strip():
        raise InputError("Choose a question from the list, or press Edit to make your own.")
    return replace(
        request_about(document, settings.question, settings.given),
        deals=read_count(settings.deals, "Deals"),
        seed=read_seed(settings.odds_seed.strip() or settings.drawn_odds_seed),
        method=settings.odds_method,
        passes=settings.odds_passes,
    )


def request_now(document: Document) -> Request:
    """From here, if that is switched on. Naming the cards of a large deck is work for a worker."""
    request = request_of(document)
    return from_here(request, document.table) if document.settings.from_here else request

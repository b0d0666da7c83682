"""What the menus say of sets of deals, before anything that deals one is loaded."""

from deckgui.core.deal_set import Board, DealSet
from deckgui.files.saved.document import Document

USUAL_COUNT = 16


def deals_to_export(document: Document) -> DealSet | None:
    """The set or, with none, the one bridge deal on the table."""
    if document.deal_set:
        return document.deal_set
    table = document.table
    lone = DealSet(boards=(Board(number=1, hands=table.hands),), names=table.names)
    return lone if lone.is_bridge(table.deck) else None

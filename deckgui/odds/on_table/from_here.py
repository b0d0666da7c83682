"""A request with the table's face-up cards as its known ones."""

from deckgui.core.table import Table
from deckgui.odds.request import Request


def from_here(request: Request, table: Table) -> Request:
    return request

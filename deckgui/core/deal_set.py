"""A set of deals, to page through on the table."""

from dataclasses import dataclass

from deckgui.core.table import Pile


@dataclass(frozen=True, kw_only=True)
class DealSet:
    names: tuple[str, ...]
    deals: tuple[tuple[Pile, ...], ...]

"""A set of deals in a saved table."""

from typing import Any

from deckgui.core.deal_set import DealSet
from deckgui.core.deck import Deck


def deal_set_json(deal_set: DealSet | None) -> object:
    return None


def read_deal_set(written: Any, deck: Deck) -> DealSet | None:
    return None

"""Pinned answers in a saved table."""

from collections.abc import Sequence
from typing import Any

from deckgui.core.deck import Deck
from deckgui.odds.pins import Pin


def pins_json(pins: Sequence[Pin], deck: Deck) -> list[object]:
    return []


def read_pins(written: list[Any], deck: Deck) -> tuple[Pin, ...]:
    return ()

"""A deck in a saved table: runs of equal cards, each a face plus its cells."""

import math
from dataclasses import asdict, replace
from itertools import groupby
from typing import Any

from deckgui.core.cards import (
    JOKER,
    Card,
    Cell,
    Cells,
    CodedCard,
    CustomCard,
    NumberedCard,
    TarotCard,
)
from deckgui.core.deck import BUILT_IN, MAX_CARDS, Deck, Source, check_size
from deckgui.files.saved.records import damaged, number_of, value_of

# The engines hold cells in 64-bit integers.
_LARGEST_CELL = 10**18
_FACES: dict[str, dict[int, Card]] = {
    kind: {card.code: card for card in (*BUILT_IN[spec], JOKER) if isinstance(card, CodedCard)}
    for kind, spec in (("playing", "standard"), ("tarot", "tarot"))
}


def card_json(card: Card) -> dict[str, object]:
    cells = {"cells": dict(card.cells)} if card.cells else {}
    if isinstance(card, NumberedCard):
        return {"kind": "numbered", "suit": card.suit, "rank": card.rank, **cells}
    if isinstance(card, CodedCard):
        kind = "tarot" if isinstance(card, TarotCard) else "playing"
        return {"kind": kind, "code": card.code, **cells}
    return {"kind": "custom", "name": card.name, **cells}


def deck_json(deck: Deck) -> dict[str, object]:
    return {
        "name": deck.name,
        "source": deck.source and asdict(deck.source),
        "cards": [card_json(card) | {"count": len(list(run))} for card, run in groupby(deck)],
    }


def _cell(cell: object) -> Cell:
    if isinstance(cell, str) or (isinstance(cell, float) and math.isfinite(cell)):
        return cell
    if type(cell) is int and abs(cell) < _LARGEST_CELL:
        return cell
    raise damaged("an attribute is neither a number nor text")


def read_cells(record: Any, key: str) -> Cells:
    return tuple((heading, _cell(cell)) for heading, cell in value_of(record, key, dict).items())


def _face(record: Any) -> Card:
    kind = value_of(record, "kind", str)
    if kind == "numbered":
        return NumberedCard.of(*(number_of(record, key, 1, MAX_CARDS) for key in ("suit", "rank")))
    if kind == "custom":
        return CustomCard(value_of(record, "name", str))
    if face := _FACES.get(kind, {}).get(value_of(record, "code", int)):
        return face
    raise damaged("it holds an unknown card")


def read_card(record: Any) -> Card:
    face = _face(record)
    return replace(face, cells=read_cells(record, "cells")) if "cells" in record else face


def read_runs(record: Any) -> list[dict[str, Any]]:
    """Return a deck's runs of equal cards, refused at once if they make too many."""
    runs = value_of(record, "cards", list)
    check_size(sum(number_of(run, "count", 1, MAX_CARDS) for run in runs))
    return runs


def _source(record: Any) -> Source | None:
    if record is None:
        return None
    return Source(
        spec=value_of(record, "spec", str),
        copies=number_of(record, "copies", 1, MAX_CARDS),
        jokers=number_of(record, "jokers", 0, MAX_CARDS),
        sheet=None if record.get("sheet") is None else value_of(record, "sheet", str),
        read_as=None if record.get("read_as") is None else value_of(record, "read_as", str),
    )


def read_deck(record: Any) -> Deck:
    cards = tuple(card for run in read_runs(record) for card in [read_card(run)] * run["count"])
    return Deck(cards, value_of(record, "name", str), _source(record.get("source")))

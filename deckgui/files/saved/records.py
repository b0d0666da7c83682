"""Reading the values of a JSON record, each checked, with the damage named."""

import json
from pathlib import Path
from typing import Any, TypeVar

from deckgui.core.errors import InputError
from deckgui.core.table import Pile
from deckgui.core.words import quoted
from deckgui.files.text import MEGABYTE, check_size, read_limited

MAX_BYTES = 100 * MEGABYTE
# Only a byte-order mark or a little space comes before a saved table's first brace.
_BRACE_WITHIN = 16
T = TypeVar("T")


def damaged(cause: str) -> InputError:
    return InputError(f"This saved table is damaged: {cause}.")


def not_a_table() -> InputError:
    return InputError("This is not a table saved by deckgui.")


def value_of(record: Any, key: str, kind: type[T]) -> T:
    if not isinstance(record, dict) or type(record.get(key)) is not kind:
        raise damaged(f"{quoted(key)} is missing or of the wrong kind")
    value: T = record[key]
    return value


def number_of(record: Any, key: str, low: int, high: int) -> int:
    number = value_of(record, key, int)
    if not low <= number <= high:
        raise damaged(f"{quoted(key)} is not from {low} to {high:,}")
    return number


def piles_of(piles: list[Any], size: int, what: str) -> tuple[Pile, ...]:
    if not all(isinstance(pile, list) for pile in piles):
        raise damaged(f"{what} is not a list of cards")
    cards = [card for pile in piles for card in pile]
    if not all(type(card) is int and 0 <= card < size for card in cards):
        raise damaged(f"{what} holds a card that the deck has not")
    if len(set(cards)) < len(cards):
        raise damaged(f"{what} holds a card twice")
    return tuple(map(tuple, piles))


def encode(content: object) -> bytes:
    data = json.dumps(content, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"
    check_size(len(data), MAX_BYTES, "A saved table")
    return data


def decode(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        if data.strip() and b"{" not in data[:_BRACE_WITHIN]:
            raise not_a_table() from None
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise damaged(f"it is not whole JSON{where}") from None


def read_bytes(path: Path) -> bytes:
    return read_limited(path, MAX_BYTES, "A saved table")

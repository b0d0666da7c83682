"""A set of deals in a saved table."""

import json
import re
from dataclasses import asdict
from enum import Enum
from typing import Any, TypeVar

from deckgui.core.deal_set import (
    MAX_BOARD_NUMBER,
    MAX_BOARDS,
    SEATS,
    Board,
    BoardTest,
    DealSet,
    Seat,
    Tag,
    Tags,
    Vulnerable,
)
from deckgui.core.deck import Deck
from deckgui.core.table import Pile
from deckgui.core.words import quoted
from deckgui.files.saved.records import damaged, number_of, piles_of, value_of

_TEXTS = ("title", "seed", "piles", "game", "question", "given")
_OPTIONAL_TEXTS = ("own_title", "left_out", "file_format")
_TEST_TEXTS = ("title", "piles", "game", "question", "given", "wild", "ranking", "known_piles")
_TAG_NAME = re.compile(r"\w*")
Choice = TypeVar("Choice", bound=Enum)


def deal_set_json(deal_set: DealSet | None) -> object:
    if deal_set is None:
        return None
    tests = {test: at for at, test in enumerate({b.test: None for b in deal_set.boards if b.test})}
    boards = [
        {
            "number": board.number,
            "hands": board.hands,
            "dealer": board.dealer and board.dealer.value,
            "vulnerable": board.vulnerable and board.vulnerable.value,
        }
        | _filled(tables=board.tables, unedited=board.unedited)
        | _filled(turns=board.turns, keeps_conditions=board.keeps_conditions)
        | ({"test": tests[board.test]} if board.test else {})
        for board in deal_set.boards
    ]
    plain = {key: getattr(deal_set, key) for key in (*_TEXTS, "names", "at", "minds_order")}
    optional = {key: getattr(deal_set, key) for key in _OPTIONAL_TEXTS}
    dealer = deal_set.dealer and deal_set.dealer.value
    optional |= {"is_arranged": deal_set.is_arranged, "tests": list(map(asdict, tests))}
    return plain | _filled(**optional, dealer=dealer) | {"boards": boards}


def _filled(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def read_deal_set(written: Any, deck: Deck) -> DealSet | None:
    if written is None:
        return None
    names = value_of(written, "names", list)
    records = value_of(written, "boards", list)
    if not 1 <= len(records) <= MAX_BOARDS:
        raise damaged(f"its set has not from 1 to {MAX_BOARDS:,} deals")
    listed = value_of(written, "tests", list) if "tests" in written else []
    tests = [_test(record, len(deck)) for record in listed]
    boards = tuple(_board(record, len(deck), tests) for record in records)
    sizes = {len(board.hands) for board in boards}
    if names and (sizes != {len(names)} or not all(isinstance(name, str) for name in names)):
        raise damaged("the names in its set of deals do not fit the hands")
    texts: dict[str, Any] = {key: value_of(written, key, str) for key in _TEXTS}
    texts |= {key: value_of(written, key, str) for key in _OPTIONAL_TEXTS if key in written}
    if texts.get("file_format", "pbn") not in ("pbn", "lin"):
        raise damaged("its set of deals is from an unknown kind of file")
    return DealSet(
        boards=boards,
        names=tuple(names),
        at=number_of(written, "at", 0, len(boards) - 1),
        minds_order=value_of(written, "minds_order", bool),
        dealer=_choice(written, "dealer", Seat),
        is_arranged=_flag(written, "is_arranged"),
        **texts,
    )


def _flag(record: dict[str, Any], key: str) -> bool:
    return key in record and value_of(record, key, bool)


def _test(record: Any, size: int) -> BoardTest:
    texts: dict[str, Any] = {key: value_of(record, key, str) for key in _TEST_TEXTS}
    held, out = piles_of([record.get("held"), record.get("out")], size, "a mark in its set")
    return BoardTest(held=held, out=out, **texts)


def _board(record: Any, size: int, tests: list[BoardTest]) -> Board:
    hands = _hands(record, "hands", size)
    unedited = _hands(record, "unedited", size) if "unedited" in record else ()
    if unedited and len(unedited) != len(hands):
        raise damaged("an edited deal of its set has not the piles that it came with")
    most_turns = len(SEATS) - 1 if len(hands) == len(SEATS) else 0
    return Board(
        number=number_of(record, "number", 0, MAX_BOARD_NUMBER),
        hands=hands,
        dealer=_choice(record, "dealer", Seat),
        vulnerable=_choice(record, "vulnerable", Vulnerable),
        tables=_tables(record),
        unedited=unedited,
        test=tests[number_of(record, "test", 0, len(tests) - 1)] if "test" in record else None,
        turns=number_of(record, "turns", 0, most_turns) if "turns" in record else 0,
        keeps_conditions=_flag(record, "keeps_conditions"),
    )


def _tables(record: Any) -> tuple[Tags, ...]:
    tables = value_of(record, "tables", list) if "tables" in record else []
    if "tags" in record:  # Earlier files have one table's simple tags, without PBN's escapes.
        tags = value_of(record, "tags", dict)
        values = (json.dumps(value_of(tags, name, str), ensure_ascii=False)[1:-1] for name in tags)
        tables = [[[name, value, ""] for name, value in zip(tags, values, strict=True)]]
    if not all(isinstance(tags, list) and all(map(_is_tag, tags)) for tags in tables):
        raise damaged("a deal of its set has a tag that is not a name, a value and a text")
    return tuple(tuple(Tag(*tag) for tag in tags) for tags in tables)


def _is_tag(tag: Any) -> bool:
    is_texts = isinstance(tag, list) and [*map(type, tag)] == [str] * len(Tag._fields)
    return is_texts and bool(_TAG_NAME.fullmatch(tag[0]))


def _hands(record: Any, key: str, size: int) -> tuple[Pile, ...]:
    hands = value_of(record, key, list)
    if not hands or not all(isinstance(hand, list) for hand in hands):
        raise damaged("a deal of its set is not a list of hands")
    if not all(type(card) is int and 0 <= card < size for hand in hands for card in hand):
        raise damaged("a deal of its set holds a card that the deck has not")
    return tuple(map(tuple, hands))


def _choice(record: dict[str, Any], key: str, kind: type[Choice]) -> Choice | None:
    try:
        return None if record.get(key) is None else kind(record[key])
    except ValueError:
        raise damaged(f"{quoted(key)} is of the wrong kind") from None

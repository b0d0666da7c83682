"""Bringing a saved table of any earlier format up to the present one, a step at a time.

A new setting needs no step, since a missing one takes its default. Any other change to the format
adds a step to `_STEPS`, which raises `VERSION`, and a sample of the new format to tests/data.
"""

import re
from collections.abc import Callable
from typing import Any

from deckgui.core.cards import CustomCard
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.core.faces import with_faces
from deckgui.files.saved.cards import card_json, read_cells, read_runs
from deckgui.files.saved.records import damaged, number_of, value_of

Content = dict[str, Any]

_FORMAT_2_DEFAULTS = {"hand_size": 5, "cards": 10, "question": "total", "given": "", "piles": ""}
_FORMAT_3_GAMES = {
    "bridge": {"north", "east", "south", "west"},
    "holdem": {"me", "rival", "board"},
    "blackjack": {"dealer"},
    "cribbage": {"hand", "cut"},
    "opening": {"hand", "draws"},
    "prizes": {"hand", "prizes"},
}
_MAY_READ_SEVERAL_HANDS = re.compile(
    r"\b(players|(any|all|hands|highest|lowest|showdown)\s*\()", re.IGNORECASE
)


def _give_faces_back(content: Content) -> Content:
    """Format 1 kept a playing card with a tag as a custom card. Every card keeps its place."""
    deck = value_of(content, "deck", dict)
    runs = list(read_runs(deck))
    rows = {
        at: CustomCard(value_of(run, "name", str), cells=read_cells(run, "attributes"))
        for at, run in enumerate(runs)
        if run.get("kind") == "custom"
    }
    for at, card in zip(rows, with_faces(list(rows.values())), strict=True):
        runs[at] = card_json(card) | {"count": runs[at]["count"]}
    return content | {"deck": deck | {"cards": runs}, "stacked": False, "names": []}


def _share_one_game(content: Content) -> Content:
    """Format 2's odds dealt a hand of their own size. The question keeps its deal, and so its
    answer: that hand becomes the game, unless it is one of the table's hands already.
    """
    settings = _FORMAT_2_DEFAULTS | value_of(content, "settings", dict)
    size = number_of(settings, "hand_size", 1, MAX_CARDS)
    asked = f"{value_of(settings, 'question', str)} {value_of(settings, 'given', str)}"
    if not value_of(settings, "piles", str).strip():
        is_the_same = size == settings["cards"] and not _MAY_READ_SEVERAL_HANDS.search(asked)
        settings["piles"] = "" if is_the_same else str(size)
    return content | {"settings": settings, "later": [], "face_down": [], "pins": []}


def _name_the_games(content: Content) -> Content:
    """Format 3 told a game by the names of its piles. The table, pins and set now name theirs."""

    def with_game(record: Any) -> Any:
        if not isinstance(record, dict):  # It is refused when it is read.
            return record
        # A pin made during play has `rival1` and `rival2` for the group `rival`.
        names = set(re.findall(r"(\w+?)[0-9]*\s*:", str(record.get("piles", "")).casefold()))
        games = (game for game, piles in _FORMAT_3_GAMES.items() if piles <= names)
        return record | {"game": next(games, "")}

    return content | {
        "settings": with_game(content.get("settings")),
        "pins": list(map(with_game, value_of(content, "pins", list))),
        "deal_set": with_game(content.get("deal_set")),
    }


# The first step leads from format 1 to format 2, and so on.
_STEPS: tuple[Callable[[Content], Content], ...] = (
    _give_faces_back,
    _share_one_game,
    _name_the_games,
)
VERSION = len(_STEPS) + 1


def migrated(content: Content) -> Content:
    version = value_of(content, "version", int)
    if version < 1:
        raise damaged("its format has no such version")
    if version > VERSION:
        raise InputError(
            f"This table is in format {version}, from a newer deckgui; "
            f"this one reads up to format {VERSION}."
        )
    for step in _STEPS[version - 1 :]:
        content = step(content)
    return content

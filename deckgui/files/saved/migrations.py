"""Bringing a saved table of any earlier format up to the present one, a step at a time.

A new setting needs no step, since a missing one takes its default. Any other change to the format
adds a step to `_STEPS`, which raises `VERSION`, and a sample of the new format to tests/data.
"""

import json
import random
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from deckgui.core.card_text import find_more_cards
from deckgui.core.cards import CustomCard
from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.core.faces import with_faces
from deckgui.core.table import Table
from deckgui.files.saved.cards import card_json, read_cells, read_deck, read_runs
from deckgui.files.saved.pins import read_pins
from deckgui.files.saved.records import damaged, number_of, value_of
from deckgui.files.saved.table import table_json
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.piles import PileSpec
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import Text
from deckgui.shuffles.methods import METHODS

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
    """Format 1 to 2: a playing card that a tag had made custom gets its face back, in its place."""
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
    """Format 2 to 3: the odds' own hand size becomes the game, so the question keeps its answer.

    Nothing changes if that hand is one of the table's hands already.
    """
    settings = _FORMAT_2_DEFAULTS | value_of(content, "settings", dict)
    size = number_of(settings, "hand_size", 1, MAX_CARDS)
    asked = f"{value_of(settings, 'question', str)} {value_of(settings, 'given', str)}"
    if not value_of(settings, "piles", str).strip():
        is_the_same = size == settings["cards"] and not _MAY_READ_SEVERAL_HANDS.search(asked)
        settings["piles"] = "" if is_the_same else str(size)
    return content | {"settings": settings, "later": [], "face_down": [], "pins": []}


def _name_the_games(content: Content) -> Content:
    """Format 3 to 4: a game that was told by its piles' names is named outright."""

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


def _place_the_pins(content: Content) -> Content:
    """Format 4 to 5: a pin's known cards become its position, and its answer stays."""
    records = value_of(content, "pins", list)
    pins = read_pins(records, read_deck(value_of(content, "deck", dict))) if records else ()
    placed = [
        record | _as_a_position(pin.request) for record, pin in zip(records, pins, strict=True)
    ]
    return content | {"pins": placed}


def _as_a_position(request: Request) -> Content:
    """Return the keys that put a pin's known cards on the table, if its game is played from there.

    Any other pin keeps them where they are.
    """
    deal = request.deal
    if not (deal.game and deal.game.from_here and METHODS[request.method].is_fair):
        return {}

    def outline(each: Deal) -> list[PileSpec]:
        return [replace(member, known=()) for pile in each.piles for member in pile.members]

    listed = deal.game.by_players.values() or [deal.game.piles]
    piles = [text for text in listed if outline(read_deal(text, deal.game)) == outline(deal)]
    hands = [list(deal.held), *([] for _ in range(len(deal.sizes) - 1))]
    try:
        for pile in deal.piles:
            if isinstance(pile.known, Text):
                taken = set(deal.out).union(*hands)
                seat = list(deal.sizes).index(pile.name)
                hands[seat] += find_more_cards(request.deck, pile.known.text, taken)
    except InputError:  # The pin says so when it is answered.
        return {}
    if not (piles and any(hands)):
        return {}
    dealt = [card for hand in hands for card in hand]
    rest = sorted(set(range(len(request.deck))).difference(dealt))
    random.Random(request.seed).shuffle(rest)
    table = Table(
        deck=request.deck,
        order=(*dealt, *rest),
        hands=tuple(map(tuple, hands)),
        names=tuple(deal.sizes),
        out=deal.out,
        stacked=True,
    )
    return {"piles": piles[0], "held": [], "position": json.loads(json.dumps(table_json(table)))}


# The first step leads from format 1 to format 2, and so on.
_STEPS: tuple[Callable[[Content], Content], ...] = (
    _give_faces_back,
    _share_one_game,
    _name_the_games,
    _place_the_pins,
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

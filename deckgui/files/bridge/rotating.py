"""What a board's file said of it, once its hands have been moved round the table."""

import re

from deckgui.core.deal_set import SEATS, Seat, Tag, Tags
from deckgui.files.bridge.lin import NO_PLAYERS
from deckgui.files.bridge.pbn import without_comments

# Lower-case names of PBN's tags and LIN's keys.
_PLAYERS = {seat.pile: seat for seat in SEATS}
_NAMING_A_SEAT_OR_SIDE = {"auction", "play", "declarer", "result", "score", "scoreimp", "scoremp"}
_TRUE_FROM_ANY_SEAT = {
    *("event", "site", "date", "scoring", "contract", "note", "room", "round", "table", "stage"),
    *("section", "annotator", "board", "dealer", "vulnerable", "deal"),
    *("qx", "st", "md", "rh", "ah", "sv", "pg", "pn", "mb", "an", "pc", "mc"),
}
_KNOWN = {*_PLAYERS, *_NAMING_A_SEAT_OR_SIDE, *_TRUE_FROM_ANY_SEAT}
_SEAT_OR_SIDE = re.compile(r"\b(?:NS|EW|[NESW])\b", re.IGNORECASE)
_OTHER_SIDE = {"NS": "EW", "EW": "NS"}


def rotatable(tags: Tags) -> Tags:
    """Return the tags that can be rotated. A comment or an analysis may name a seat anyhow."""
    known = (tag for tag in tags if tag.name.lower() in _KNOWN)
    return tuple(tag._replace(text=without_comments(tag.text)) for tag in known)


def rotated(tags: Tags, turns: int) -> Tags:
    """Return the tags with each seat and player moved so many places clockwise."""

    def moved(found: re.Match[str]) -> str:
        word = found[0].upper()
        if word in _OTHER_SIDE:
            return _OTHER_SIDE[word] if turns % 2 else word
        return Seat(word).turned(turns).value

    def turned(tag: Tag) -> Tag:
        name = tag.name.lower()
        if name in _PLAYERS:
            return tag._replace(name=_PLAYERS[name].turned(turns).name.title())
        if name in _NAMING_A_SEAT_OR_SIDE:
            return tag._replace(value=_SEAT_OR_SIDE.sub(moved, tag.value))
        if name == "pn" and tag.value != NO_PLAYERS:
            return tag._replace(value=_rotated_players(tag.value.split(","), turns))
        return tag

    return tuple(map(turned, tags)) if turns else tags


def _rotated_players(names: list[str], turns: int) -> str:
    """Return LIN's players, who come clockwise in a four for each room."""
    seats = len(SEATS)
    names = names + [""] * (-len(names) % seats)
    return ",".join(names[at - at % seats + (at - turns) % seats] for at in range(len(names)))

"""A deal's piles as the table lays them out, together with the game that they are from."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from deckgui.core.errors import InputError
from deckgui.odds.games import MOST_PLAYERS, Game
from deckgui.odds.language.rules import parse_piles
from deckgui.odds.language.syntax import OVER_PILES_WORDS, Node, parse

# What a question calls the hands of "4 hands of 10".
PLAYERS = "players"
_WIDEST_ROW = 5
# More seats in a row leave little room for their captions.
_ROOMY_ROW = 3


@dataclass(frozen=True)
class Seating:
    """The `piles` as typed, their `game` if they have one, and where they lie on the table."""

    piles: str = ""
    game: Game | None = None
    # Each pile's name, in dealing order, with its size: 0 where that is not fixed.
    sizes: Mapping[str, int] = field(default_factory=dict)
    layout: Sequence[Sequence[str]] = ()
    has_known_cards: bool = False

    @property
    def has_opening_hand(self) -> bool:
        return bool(self.game and self.game.key_cards)

    @property
    def is_as_listed(self) -> bool:
        """Whether it is a ready game with none of the user's changes."""
        return self.game is not None and self.game.lists(self.piles)

    @property
    def settings(self) -> dict[str, str]:
        """The two settings of a saved table that choose it."""
        return {"piles": self.piles, "game": self.game.name if self.game else ""}


@lru_cache(maxsize=16)
def seating(piles: str, game: Game | None = None) -> Seating:
    """Seat the piles. Text that cannot be read seats nobody, and a game needs all of its piles."""
    try:
        written = parse_piles(piles)
    except InputError:
        return Seating(piles)
    members = {pile.name: pile.member_names for pile in written}
    if game and not game.has_its_piles_in(list(members)):
        game = None
    return Seating(
        piles,
        game,
        sizes={name: pile.size or 0 for pile in written for name in members[pile.name]},
        layout=_layout(game, members) if game else (),
        has_known_cards=any(pile.known for pile in written),
    )


def piles_of_hands(hands: int, cards: int, *asked: str) -> str:
    """So many hands as piles, if what is asked reads more than one; else empty, for one hand."""
    return f"{PLAYERS}: {hands} x {cards}" if any(_reads_several(t, hands) for t in asked) else ""


def _reads_several(text: str, hands: int) -> bool:
    def reads(node: Node) -> bool:
        names_players = node.form == "word" and re.fullmatch(f"{PLAYERS}[0-9]*", node.text)
        is_over_piles = node.form == "call" and node.text in OVER_PILES_WORDS and hands > 1
        return bool(names_players) or is_over_piles

    try:
        return any(map(reads, parse(text, "question").walk()))
    except InputError:
        return False


def _layout(game: Game, members: Mapping[str, Sequence[str]]) -> Sequence[Sequence[str]]:
    """A group sits in its pile's place, and piles that were added join the first row."""
    placed = {name for line in game.layout for name in line if name}
    if not placed or not placed <= set(members):
        return ()
    rows = [[each for name in line for each in members.get(name, [""])] for line in game.layout]
    rows[0] += [each for name in members if name not in placed for each in members[name]]
    if game.rival_pile:
        rows = _round_the_table(rows)
    return rows if max(map(len, rows)) <= _WIDEST_ROW else ()


def _round_the_table(rows: Sequence[list[str]]) -> list[list[str]]:
    """The ends of a crowded far row move round the sides, and the seats run clockwise."""
    far, middle, near = rows
    if len(far) >= MOST_PLAYERS - 1:  # Or five would be left in the far row.
        *far, last = far
        near = [*near, last]
    if len(far) > _ROOMY_ROW:
        left, *far, right = far
        near = [left, *near, right]
    if len(far) > _ROOMY_ROW:
        left, *far, right = far
        middle = [left, *middle, right]
    return [far, middle, near]

"""Where a game's piles lie on the table."""

from collections.abc import Sequence

from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import MOST_PLAYERS

_WIDEST_ROW = 5
# More seats in a row leave little room for their captions.
_ROOMY_ROW = 3


def layout_of(deal: Deal) -> Sequence[Sequence[str]]:
    """Return rows of pile names with "" for a gap, or none if the piles have no set places.

    A group sits in its pile's place, and piles that were added join the first row.
    """
    if (game := deal.game) is None:
        return ()
    members = {pile.name: pile.member_names for pile in deal.piles}
    placed = {name for line in game.layout for name in line if name}
    if not placed or not placed <= set(members):
        return ()
    rows = [[each for name in line for each in members.get(name, [""])] for line in game.layout]
    rows[0] += [each for name in members if name not in placed for each in members[name]]
    if game.rival_pile:
        rows = _round_the_table(rows)
    return rows if max(map(len, rows)) <= _WIDEST_ROW else ()


def _round_the_table(rows: Sequence[list[str]]) -> list[list[str]]:
    """Return the rows with the ends of a crowded far row moved round the sides, clockwise."""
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

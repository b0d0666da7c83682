"""The rule that cards which are placed by hand count in the odds.

Placing one switches on Odds from here, in the same undoable step. The switch goes off again when
those cards are taken in, so that the next Shuffle and Deal shows the odds of a fresh deal.
Rearranging a whole deal is no placing: with nothing left to chance, all odds are 0% or 100%.
"""

from collections.abc import Mapping

from deckgui.core.table import Table
from deckgui.files.saved.document import Document, Settings

COUNT_PLACED_CARDS = {"from_here": True, "cards_placed": True}
_STOP_COUNTING = {"from_here": False, "cards_placed": False}


def after_placing(before: Document, table: Table) -> dict[str, bool]:
    """Return the settings that change when a move by hand leaves this table."""
    is_whole = _is_whole_deal(table, before.settings)
    if before.settings.cards_placed:
        if is_whole and before.deal_set:  # A board's card has rested in the deck on its way.
            return _STOP_COUNTING
        return {"cards_placed": True}  # If the user has switched it off since, it stays off.
    if before.settings.from_here or _known(table) == _known(before.table):
        return {}
    return {} if is_whole and _is_whole_deal(before.table, before.settings) else COUNT_PLACED_CARDS


def after_any_edit(
    before: Document, table: Table, changes: Mapping[str, object]
) -> dict[str, bool]:
    """Return the settings that change, besides an edit's own, when it leaves this table."""
    if not before.settings.cards_placed or "cards_placed" in changes:
        return {}
    if "from_here" in changes:
        return {"cards_placed": False}
    piles = zip(_known(before.table), _known(table), strict=False)
    is_still_there = any(old and old <= new for old, new in piles)
    return {} if is_still_there else _STOP_COUNTING


def _is_whole_deal(table: Table, settings: Settings) -> bool:
    """Return whether every card that the game deals lies face up."""
    sizes = list(settings.deal.sizes.values()) or [settings.cards] * settings.hands
    piles = zip(table.hands, sizes, strict=False)
    are_full = sum(0 < size <= len(hand) for hand, size in piles) == len(sizes)
    return not table.face_down and (are_full or not table.rest)


def _known(table: Table) -> list[set[int]]:
    """Return the cards seen going on top or underneath, and then each pile's face-up cards."""
    hands = (set(table.face_up(hand)) for hand in range(len(table.hands)))
    return [set(table.on_top), set(table.on_bottom), *hands]

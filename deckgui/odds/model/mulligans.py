"""The choice of a free first mulligan, as a change to the first pile's rule."""

from dataclasses import replace

from deckgui.odds.model.deal import Deal
from deckgui.odds.model.rules import (
    EACH_BUT_THE_FIRST,
    EACH_REDRAW,
    MAX_STATED_REDRAWS,
    Redraw,
    bottom_of,
)


def is_first_free(deal: Deal) -> bool | None:
    """Return whether the first mulligan is free, or None if the rule is not the London one."""
    bottom = bottom_of(deal.piles[0].rule)
    return {EACH_REDRAW: False, EACH_BUT_THE_FIRST: True}.get(bottom.count) if bottom else None


def with_first_free(deal: Deal, is_free: bool) -> Deal:
    """Return the deal with a free mulligan added or taken away. Its smallest hand is as it was."""
    first, *others = deal.piles
    rule = first.rule
    if not (isinstance(rule, Redraw) and rule.bottom) or is_first_free(deal) in (None, is_free):
        return deal
    limit = rule.limit
    if limit is not None:
        limit = min(limit + 1, MAX_STATED_REDRAWS) if is_free else max(limit - 1, 0)
    bottom = replace(rule.bottom, count=EACH_BUT_THE_FIRST if is_free else EACH_REDRAW)
    return deal.with_piles([replace(first, rule=Redraw(rule.test, limit, bottom)), *others])

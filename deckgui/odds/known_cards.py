"""A request's typed known cards, of which some may be given by rank alone."""

from collections.abc import Sequence
from dataclasses import replace

from deckgui.core.bare_ranks import with_suits
from deckgui.core.card_text import find_known_cards
from deckgui.odds.request import Request


def with_known_cards(
    request: Request, holding: str, without: str, prefer: Sequence[int] = ()
) -> Request:
    """Return the request with the typed cards held and out. Among copies, `prefer` go first."""
    # As one text, so that a bare rank in one never takes a card that the other names.
    lines = with_suits(request.deck, f"{holding}\n{without}").split("\n")
    held_lines = holding.count("\n") + 1
    suited = "\n".join(lines[:held_lines]), "\n".join(lines[held_lines:])
    held, out = find_known_cards(request.deck, *suited, prefer)
    return replace(request, held=held, out=out, has_bare_ranks=suited != (holding, without))

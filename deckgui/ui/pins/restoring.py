"""A pin as a change to the document: its deck, its game, its known cards and its question."""

import re
from dataclasses import replace

from deckgui.core.table import Table
from deckgui.files.saved.document import Document, shuffle_settings
from deckgui.odds.comparing.positions import Position, position_of
from deckgui.odds.language.rules import written_piles
from deckgui.odds.on_table.seats import seated_for
from deckgui.odds.request import Request
from deckgui.odds.seating import PLAYERS, piles_of_hands, seating
from deckgui.ui.document.steps import Changes, Edit
from deckgui.ui.odds.requests import request_about


def _game_of(request: Request, hands: int) -> Changes:
    """The settings that deal as the request does, with these `hands` if it reads only one."""
    asked = (request.question, request.given)
    group = re.fullmatch(f"{PLAYERS}: ([0-9]+) x [0-9]+", request.piles)
    if group and request.piles == piles_of_hands(int(group[1]), request.cards, *asked):
        hands = int(group[1])
    elif request.piles:
        game = request.game
        face_down = bool(game and game.deck_face_down)
        return {**seating(request.piles, game).settings, "deck_face_down": face_down}
    elif piles_of_hands(hands, request.cards, *asked) or hands * request.cards > len(request.deck):
        hands = 1
    return {"piles": "", "game": "", "deck_face_down": False, "hands": hands}


def _settings_of(request: Request, now: Document, *, from_here: bool) -> Changes:
    return {
        **_game_of(request, now.settings.hands),
        "cards": request.cards,
        "question": request.question,
        "given": request.given,
        "from_here": from_here,
        "deals": f"{request.deals:,}",
        "odds_seed": "",
        "drawn_odds_seed": request.seed,
        **shuffle_settings(request.method, request.passes),
    }


def _is_played_from_here(request: Request, now: Document) -> bool:
    game = request.game
    return now.settings.from_here or bool(game and game.from_here)


def _mid_hand(pinned: Request, now: Document) -> Position | None:
    """A pin does not say whether its known cards lay on the table, so the signs are read."""
    settings = now.settings
    if settings.piles == pinned.piles and settings.seating.has_known_cards:
        return None  # The game itself names them.
    present = Position(request_about(now, settings.question, settings.given), now.table)
    position = position_of(pinned, present)
    if position is None or _is_played_from_here(position.request, now):
        return position
    is_rewritten = position.request.piles != pinned.piles
    is_hand_full = len(pinned.held) == written_piles(pinned)[0].size
    return position if is_rewritten or is_hand_full else None


def brought_back(pinned: Request, now: Document, *, gathers: bool) -> Edit:
    """Unless it `gathers`, the cards stay where they lie as long as the deck and the piles do."""
    if position := _mid_hand(pinned, now):
        return Edit(
            "Bring back pin", position.table, _settings_of(position.request, now, from_here=True)
        )
    piles = _game_of(pinned, now.settings.hands)["piles"]
    table = now.table
    if table.deck != pinned.deck:
        table = seated_for(Table.new(pinned.deck), piles)
    elif gathers or piles != now.settings.piles:
        table = seated_for(table, piles)
    # Cards that lie there would be counted on top of the pin's own.
    is_bare = not (table.is_dealt or table.placed or gathers)
    from_here = is_bare and _is_played_from_here(pinned, now)
    table = replace(table, held=pinned.held, out=pinned.out)
    return Edit("Bring back pin", table, _settings_of(pinned, now, from_here=from_here))


def news_of(edit: Edit) -> str:
    """Where the pin's known cards went, if it has any."""
    if edit.settings["from_here"] and edit.table.is_dealt:
        return "The cards that the pin knew are on the table, and the odds are from here."
    if edit.table.held or edit.table.out:
        return "The pin's known cards are marked as held or out. Choosing a game clears them."
    return ""

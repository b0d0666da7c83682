"""A pin as a change to the document: its deck, its game, its known cards and its question."""

from dataclasses import replace

from deckgui.core.table import Table
from deckgui.files.saved.document import Document, deal_settings, shuffle_settings
from deckgui.odds.language.requests import deal_of_hands, reads_several_hands
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.request import Request
from deckgui.odds.pins.pin import Pin
from deckgui.odds.table.seats import seated_for
from deckgui.ui.document.steps import Changes, Edit


def _deal_settings(request: Request, hands: int) -> Changes:
    """Return the settings that deal as the request does, with these `hands` if it reads one."""
    deal = request.deal
    cards = deal.hand_size
    is_of_hands = deal.text == deal_of_hands(len(deal.sizes), cards).text
    if deal.is_one_hand:
        if hands * cards > len(request.deck) or reads_several_hands(request.terms, hands):
            hands = 1
    elif is_of_hands and reads_several_hands(request.terms, len(deal.sizes)):
        hands = len(deal.sizes)
    else:
        return {**deal_settings(deal), "deck_face_down": deal.game is not None}
    return {**deal_settings(Deal()), "deck_face_down": False, "hands": hands, "cards": cards}


def _settings_of(request: Request, now: Document, *, from_here: bool) -> Changes:
    return {
        **_deal_settings(request, now.settings.hands),
        "question": write_term(request.question),
        "given": write_term(request.given),
        "ranking": request.deal.ranking.value,
        "wild": write_term(request.deal.wild),
        "from_here": from_here,
        "deals": f"{request.deals:,}",
        "odds_seed": "",
        "drawn_odds_seed": request.seed,
        **shuffle_settings(request.method, request.passes),
    }


def restoring_edit(pin: Pin, now: Document, *, gathers: bool) -> Edit:
    """Return the edit that asks a pin's question again, from its position if it has one.

    Otherwise, unless it `gathers`, the cards stay where they lie while the deck and the piles do.
    """
    request = pin.request
    if pin.position:
        return Edit("Bring back pin", pin.position, _settings_of(request, now, from_here=True))
    dealt = replace(now.settings, **_deal_settings(request, now.settings.hands))
    table = now.table
    if table.deck != request.deck:
        table = seated_for(Table.new(request.deck), dealt.deal)
    elif gathers or dealt.piles != now.settings.piles:
        table = seated_for(table, dealt.deal)
    game = request.deal.game
    is_played_from_here = now.settings.from_here or bool(game and game.from_here)
    # Cards that lie there would be counted on top of the pin's own.
    from_here = is_played_from_here and not (table.is_begun or gathers)
    table = replace(table, held=request.deal.held, out=request.deal.out)
    return Edit("Bring back pin", table, _settings_of(request, now, from_here=from_here))


def news_of(edit: Edit) -> str:
    """Return a message on where the pin's known cards went, if it has any."""
    if edit.settings["from_here"] and edit.table.is_dealt:
        return "The cards that the pin knew are on the table, and the odds are from here."
    if edit.table.held or edit.table.out:
        return "The pin's known cards are marked as held or out. Choosing a game clears them."
    return ""

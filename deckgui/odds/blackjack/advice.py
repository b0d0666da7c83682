"""Advice on a hand that was typed, for the command line and Python."""

from deckgui.core.bare_ranks import with_suits
from deckgui.core.card_text import find_known_cards, find_more_cards
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.odds.blackjack.gains import Advice, advice
from deckgui.odds.blackjack.rules import card_points


def typed_advice(
    deck: Deck, holding: str, showing: str, without: str = "", *, hits_soft_17: bool = False
) -> Job[Advice]:
    """Return the gains of the hand against the upcard, with the cards `without` gone."""
    points = card_points(deck)
    texts = {"holding": holding, "showing": showing, "without": without}
    # As one text, so that a bare rank in one never takes a card that another names.
    suited = with_suits(deck, "\n".join(" ".join(text.split()) for text in texts.values()))
    hand, upcard, gone = suited.split("\n")
    held, out = find_known_cards(deck, hand, gone)
    try:
        shown = find_more_cards(deck, upcard, {*held, *out})
    except InputError as error:
        raise InputError(error.message, "showing", readings=error.readings) from None
    if len(held) < 2:
        raise InputError('The hand needs two cards or more, such as "10H 6S" or "10 6".', "holding")
    if len(shown) != 1:
        raise InputError('The dealer shows one card, such as "10C" or "10".', "showing")
    seen = {*held, *shown, *out}
    return advice(
        [points[card] for card in held],
        [points[card] for card in shown],
        [each for card, each in enumerate(points) if card not in seen],
        hits_soft_17=hits_soft_17,
    )

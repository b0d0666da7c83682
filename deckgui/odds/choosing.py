"""The request that a command's flags, or the arguments of `ask`, describe."""

from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.words import listed
from deckgui.odds.games import find_game
from deckgui.odds.language.rules import parse_piles
from deckgui.odds.request import Request

_FIRST_QUESTION = "total"


def chosen_request(
    deck: Deck, question: str | None, *, cards: int | None, piles: str, game: str
) -> Request:
    """A request about one hand, some piles, a game, or a game with its piles changed."""
    if (cards is not None) == bool(piles.strip() or game):
        raise InputError("Say what is dealt in one way: with cards, or with piles or a game.")
    found = find_game(game) if game else None
    if found and not piles.strip():
        piles = found.piles
    elif found and not found.has_its_piles_in([pile.name for pile in parse_piles(piles)]):
        raise InputError(f"{found.title} has the piles {listed(list(found.roles))}.", "piles")
    if question is None:
        question = found.first_question if found else _FIRST_QUESTION
    return Request(deck=deck, question=question, cards=cards or 0, piles=piles, game=found)

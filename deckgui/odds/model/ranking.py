"""The order in which a game ranks poker hands."""

from enum import Enum

from deckgui.core.errors import InputError
from deckgui.core.words import listed, quoted


class Ranking(Enum):
    """A ranking of poker hands. Each member's value is its name in commands and files."""

    STANDARD = "standard"
    # A-6-7-8-9 is the lowest straight, and a flush beats a full house.
    SHORT_DECK = "short"

    @property
    def lowest_rank(self) -> int:
        """The rank above a low ace."""
        return 6 if self is Ranking.SHORT_DECK else 2


def find_ranking(name: str) -> Ranking:
    try:
        return Ranking(name.strip().lower())
    except ValueError:
        known = listed([ranking.value for ranking in Ranking], "or")
        raise InputError(f"There is no ranking {quoted(name)}. Use {known}.", "ranking") from None

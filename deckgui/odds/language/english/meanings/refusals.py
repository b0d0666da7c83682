"""The ways in which a meaning is refused."""

from deckgui.core.errors import InputError

TOO_MANY_MEANINGS = "This can be read in too many ways. Put brackets round its parts."


class Unclear(InputError):
    """A likely meaning that cannot be put formally. No other may be answered in its place."""


class NotMeant(InputError):
    """A meaning that this deck rules out. Any other meaning's fault is the one to tell."""

    def __init__(self) -> None:
        super().__init__("This does not fit the deck. Try other words for it.")

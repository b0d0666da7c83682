"""What is asked, as the user gave it."""

from dataclasses import dataclass, field

from deckgui.core.cards import Card
from deckgui.core.deck import Deck

MAX_DEALS = 10**10
DEFAULT_DEALS = 100_000


@dataclass(frozen=True, kw_only=True)
class Request:
    """The deal is `piles`, as typed, or else one hand of `cards`.

    `held` and `out` are places in the new deck. Held cards lead the first pile, in that order.
    The last three only tell the reading why some cards are known, or are `out`.
    """

    deck: Deck
    question: str
    cards: int = 0
    piles: str = ""
    deals: int = DEFAULT_DEALS
    seed: str = "1"
    given: str = ""
    held: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    method: str = "fair"
    passes: int = 1
    on_top: tuple[Card, ...] = field(default=(), compare=False)
    on_top_unused: tuple[Card, ...] = field(default=(), compare=False)
    on_bottom: tuple[Card, ...] = field(default=(), compare=False)
    played: tuple[Card, ...] = field(default=(), compare=False)

"""What is asked, as the user gave it."""

from dataclasses import dataclass, field

from deckgui.core.cards import Card
from deckgui.core.deck import Deck
from deckgui.odds.games import Game

MAX_DEALS = 10**10
DEFAULT_DEALS = 100_000


@dataclass(frozen=True, kw_only=True)
class Request:
    """A question about a deal: `piles`, as typed, or else one hand of `cards`.

    The `game`, if the piles are from one, says what part each plays. `held` and `out` are places
    in the new deck; held cards lead the first pile, in that order. The last four only tell the
    reading why some cards are known, or are `out`.
    """

    deck: Deck
    question: str
    cards: int = 0
    piles: str = ""
    game: Game | None = None
    deals: int = DEFAULT_DEALS
    seed: str = "1"
    given: str = ""
    held: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    # Some of those were typed by rank alone, so the answer must not depend on their suits.
    has_bare_ranks: bool = field(default=False, compare=False)
    method: str = "fair"
    passes: int = 1
    on_top: tuple[Card, ...] = field(default=(), compare=False)
    on_top_unused: tuple[Card, ...] = field(default=(), compare=False)
    on_bottom: tuple[Card, ...] = field(default=(), compare=False)
    played: tuple[Card, ...] = field(default=(), compare=False)

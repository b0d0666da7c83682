"""What was read from a log, and what a user can correct in the reading."""

from dataclasses import dataclass
from enum import Enum

from deckgui.audit.deals import Deals
from deckgui.core.cards import Card
from deckgui.core.deck import Deck
from deckgui.core.words import counted, quoted

_CARDS_IN_SUMMARY = 3


class Split(Enum):
    """What stands between one card and the next."""

    SPACES = "spaces"
    COMMAS = "commas"
    LINES = "lines"
    BRACKETS = "brackets"


class Judged(Enum):
    """Which orders count, where one shuffle seems to be shown several times."""

    FIRST = "first"
    LAST = "last"
    ALL = "all"


@dataclass(frozen=True, kw_only=True)
class Corrections:
    """What the user says about a log. An InputError's `field` names the one that it asks for."""

    cards: int | None = None  # in each order
    deck: Deck | None = None  # as it lay before each shuffle
    split: Split | None = None
    skip: tuple[str, ...] = ()  # Lines that hold any of these are passed over.
    keep_unshuffled: bool = False
    judge: Judged | None = None
    allow_copies: bool = False  # A card that every order has twice is no fault.


def texts_to_skip(typed: str) -> tuple[str, ...]:
    """Split what the user typed at `|`, into the texts of `Corrections.skip`."""
    return tuple(filter(None, map(str.strip, typed.split("|"))))


@dataclass(frozen=True, kw_only=True)
class PassedOver:
    """A group of skipped lines that differ only in their numbers, with the first as an example."""

    text: str
    line: int
    count: int


@dataclass(frozen=True, eq=False, kw_only=True)
class ShuffleLog:
    """The orders read from a log, and an account of how it was read.

    `deals.names` are the cards as the log writes them; `faces` are the same cards, to draw.
    """

    deals: Deals
    faces: tuple[Card, ...]
    passed_over: tuple[PassedOver, ...]
    unshuffled: int  # decks printed between the shuffles, and left out
    has_rounds: bool  # Each shuffle is shown several times, and judged once.
    is_deck_named: bool
    notes: tuple[str, ...]

    @property
    def first_order(self) -> list[str]:
        return [self.deals.names[card] for card in self.deals.orders[0].tolist()]

    @property
    def counts(self) -> str:
        """The log's size in words, such as `300 deals of 7 cards from a deck of 52`."""
        kinds = len(set(self.deals.names))
        return self.deals.describe() + (f", {kinds:,} different" if kinds < self.deals.size else "")

    @property
    def lines_passed_over(self) -> int:
        return sum(lines.count for lines in self.passed_over)

    @property
    def summary(self) -> str:
        """The whole reading in one line."""
        first = self.first_order
        opening = ", ".join(quoted(name) for name in first[:_CARDS_IN_SUMMARY])
        more = " …" if len(first) > _CARDS_IN_SUMMARY else ""
        parts = [f"Read {self.counts}, the first being {opening}{more}"]
        if self.unshuffled:
            parts.append(f"left out {counted(self.unshuffled, 'unshuffled deck')}")
        if self.passed_over:
            example = self.passed_over[0]
            lines = counted(self.lines_passed_over, "line")
            parts.append(
                f"passed over {lines}, such as line {example.line}, {quoted(example.text)}"
            )
        return "; ".join(parts) + "."

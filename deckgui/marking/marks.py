"""One output, marked against the order that it should have."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import zip_longest
from operator import eq

from deckgui.core.jobs import Job
from deckgui.core.words import counted, quoted, some_of
from deckgui.marking.card_bytes import NEW_DECK, card_text
from deckgui.marking.layout import LayoutFault, layout_faults
from deckgui.marking.outputs import Output, PrintedCard
from deckgui.marking.printed_decks import final_deck
from deckgui.marking.search import MistakeSearch

UNKNOWN = "The mistake is unknown."
_CRASH = re.compile(
    r"Segmentation fault|core dumped|stack smashing|Exception in thread|Traceback(?= \(most)"
)
_CARDS_NAMED = 3
# Chance leaves about one card of a deck in its place.
_AGREEING_BY_CHANCE = 5


class Verdict(Enum):
    RIGHT = "right"
    WRONG = "wrong"
    UNREAD = "not read"


@dataclass(frozen=True, kw_only=True)
class Mark:
    """The verdict on one output.

    `cause` is the mistake that gives this very output, or why it was not read. `seen` only
    describes it.
    """

    file: str
    verdict: Verdict
    first_difference: int | None = None
    cause: str | None = None
    seen: str = ""
    printed: Sequence[PrintedCard] = ()

    @property
    def words(self) -> str:
        unknown = UNKNOWN if self.verdict is Verdict.WRONG else ""
        return f"{self.cause or unknown} {self.seen}".strip()


def first_difference(expected: Sequence[object], got: Sequence[object]) -> int | None:
    """Return the first place at which two sequences differ, from 1, or None if they are equal."""
    pairs = enumerate(zip_longest(expected, got), 1)
    return next((place for place, (ours, theirs) in pairs if ours != theirs), None)


def _name(byte: int) -> str:
    return card_text(byte).strip()


def _observations(output: Output, expected: bytes) -> Iterator[str]:
    """Yield sentences that describe a wrong output, for when no mistake explains it."""
    cards = output.cards
    size = len(expected)
    counts = Counter(cards)
    if len(cards) != size:
        yield f"It prints {counted(len(cards), 'card')}, not {size}."
    if len(cards) > size and (at := cards.find(expected)) >= 0:
        yield f"Cards {at + 1:,} to {at + size:,} are the right order."
        return
    if foreign := [quoted(each.text) for each in output.printed if each.card not in NEW_DECK]:
        yield f"Not in the deck: {some_of(list(dict.fromkeys(foreign)), _CARDS_NAMED)}."
    if len(cards) < 2 * size and (doubled := [_name(c) for c in NEW_DECK if counts[c] > 1]):
        yield f"Doubled: {some_of(doubled, _CARDS_NAMED)}."
    if missing := [_name(card) for card in NEW_DECK if not counts[card]]:
        yield f"Missing: {some_of(missing, _CARDS_NAMED)}."
    agreeing = sum(map(eq, expected, cards))
    if agreeing > _AGREEING_BY_CHANCE:
        yield f"{agreeing} of {size} places are right."
    elif cards == NEW_DECK:
        yield "It is in the order of a new deck."
    elif sorted(cards) == sorted(expected):
        yield "Every card is there once, but the order is unrelated: check the seed first."


def _crash(output: Output) -> str:
    found = _CRASH.search("\n".join(output.lines))
    return f"The program seems to have crashed: it printed {quoted(found[0])}." if found else ""


def mark_output(
    file: str, output: Output, *, expected: bytes, search: MistakeSearch, notation: str | None
) -> Job[Mark]:
    """Mark an output's order and, if a `notation` was asked for, its layout."""
    was_right = expected in output.cards or expected == output.cards[::2]
    output = final_deck(output, expected)
    if output.code_mismatch:
        at, words = output.code_mismatch
        return Mark(
            file=file,
            verdict=Verdict.WRONG,
            first_difference=min(at, first_difference(expected, output.cards) or at),
            cause=words,
            printed=output.printed,
        )
    seen = [output.remark, _crash(output)]
    faults = []
    if not notation:
        seen.append(output.extra)
    elif output.extra:
        faults = [
            LayoutFault(1, f"{output.extra} Print the deck once, in the {notation} notation.")
        ]
    else:
        faults = layout_faults(output, notation)
    places = [fault.place for fault in faults]
    layout_messages = [fault.message for fault in faults]
    if output.mistake:
        places.append(1)
        layout_messages = [output.mistake]
    cause: list[str] = layout_messages
    if place := first_difference(expected, output.cards):
        places.append(place)
        # A deck that was shuffled, and then printed as new, must not be called never shuffled.
        is_undone = was_right and output.cards == NEW_DECK
        found = None if is_undone else (yield from search.cause(output.cards))
        cause = [found, *layout_messages] if found else []
        seen += [] if found else [*_observations(output, expected), *layout_messages]
    elif layout_messages:
        cause = ["The order is right.", *layout_messages]
    return Mark(
        file=file,
        verdict=Verdict.WRONG if places else Verdict.RIGHT,
        first_difference=min(places, default=None),
        cause=" ".join(cause) or None,
        seen=" ".join(filter(None, seen)),
        printed=output.printed,
    )

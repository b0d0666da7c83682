"""A class's outputs, marked against one shuffle."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import zip_longest
from pathlib import Path
from types import MappingProxyType

from deckgui.core.errors import InputError
from deckgui.core.figures import Column, Figures
from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Shuffle
from deckgui.core.words import counted, quoted, some_of
from deckgui.marking.decks import NEW_DECK, card_text
from deckgui.marking.extras import final_deck
from deckgui.marking.layout import Fault, layout_faults
from deckgui.marking.reading import Output, Printed, read_output
from deckgui.marking.search import Search
from deckgui.marking.shuffling import takes_seed
from deckgui.marking.sources import files_in, output_text
from deckgui.marking.weak_seeds import seed_caution
from deckgui.shuffles.methods import METHODS, Method
from deckgui.shuffles.seeded import shuffled_order

UNKNOWN = "The mistake is unknown."
_CRASH = re.compile(
    r"Segmentation fault|core dumped|stack smashing|Exception in thread|Traceback(?= \(most)"
)
_CARDS_NAMED = 3
# One output by another method is that student's mistake, and its row says so.
_FEWEST_TO_DOUBT_THE_METHOD = 2
# Chance leaves about one card of a deck in its place.
_AGREEING_BY_CHANCE = 5


class Verdict(Enum):
    RIGHT = "right"
    WRONG = "wrong"
    UNREAD = "not read"


@dataclass(frozen=True, kw_only=True)
class Mark:
    """`cause` gives this very output, or says why it was not read. `seen` only describes it."""

    file: str
    verdict: Verdict
    first_difference: int | None = None
    cause: str | None = None
    seen: str = ""
    printed: Sequence[Printed] = ()

    @property
    def words(self) -> str:
        unknown = UNKNOWN if self.verdict is Verdict.WRONG else ""
        return f"{self.cause or unknown} {self.seen}".strip()


@dataclass(frozen=True, kw_only=True)
class Mismatch:
    """More outputs have the order of another method than of the one asked for."""

    asked: Method
    likelier: Method
    outputs: int

    @property
    def words(self) -> str:
        return (
            f"Is the method right? These marks are for {self.asked.title}, but "
            f"{self.outputs:,} outputs have exactly the order of {self.likelier.title}."
        )


@dataclass(frozen=True, kw_only=True)
class Marks:
    """A `caution` says that the seed lets some mistake pass."""

    expected: bytes
    rows: tuple[Mark, ...]
    programs_passed_over: int = 0
    caution: str = ""
    mismatch: Mismatch | None = None

    def count(self, verdict: Verdict) -> int:
        return sum(row.verdict is verdict for row in self.rows)

    @property
    def score(self) -> str:
        if self.count(Verdict.UNREAD) == len(self.rows):
            return "Nothing to mark"
        return f"{self.count(Verdict.RIGHT):,} of {len(self.rows):,} right"

    @property
    def unread(self) -> str:
        count = self.count(Verdict.UNREAD)
        return f"{counted(count, 'file')} could not be read" if count else ""

    @property
    def passed_over(self) -> str:
        count = self.programs_passed_over
        return f"{counted(count, 'program file')} passed over" if count else ""

    def figures(self, about: Mapping[str, str] = MappingProxyType({})) -> Figures:
        """`about` gives further columns, the same in each row, so that a sheet can be sorted."""

        def row(at: int) -> Sequence[object]:
            mark = self.rows[at]
            return mark.file, mark.verdict.value, mark.first_difference, mark.words, *about.values()

        headings = ("File", "Mark", "First difference", "Remark", *about)
        return Figures(tuple(map(Column, headings)), len(self.rows), row)

    def feedback(self, mark: Mark) -> str:
        """For the student."""
        opening = "Right." if mark.verdict is Verdict.RIGHT else self._difference(mark)
        return f"{opening} {mark.words}".strip()

    def _difference(self, mark: Mark) -> str:
        """The first, in words; nothing where only the way of printing differs."""
        place = first_difference(self.expected, bytes(each.card for each in mark.printed))
        if place is None or mark.verdict is not Verdict.WRONG:
            return ""
        wanted = _name(self.expected[place - 1]) if place <= len(self.expected) else "no more"
        got = "no more"
        if place <= len(mark.printed):
            printed = mark.printed[place - 1]
            got = _name(printed.card) or quoted(printed.text)
        return f"The first difference is at card {place}: expected {wanted}, got {got}."


def first_difference(expected: Sequence[object], got: Sequence[object]) -> int | None:
    pairs = enumerate(zip_longest(expected, got), 1)
    return next((place for place, (ours, theirs) in pairs if ours != theirs), None)


def _name(byte: int) -> str:
    return card_text(byte).strip()


def _seen(output: Output, expected: bytes) -> Iterator[str]:
    cards = output.cards
    size = len(expected)
    counts = Counter(cards)
    if len(cards) != size:
        yield f"It prints {counted(len(cards), 'card')}, not {size}."
    if len(cards) > size and (at := cards.find(expected)) >= 0:
        yield f"Cards {at + 1:,} to {at + size:,} are the right order."
        return
    if strangers := [quoted(each.text) for each in output.printed if each.card not in NEW_DECK]:
        yield f"Not in the deck: {some_of(list(dict.fromkeys(strangers)), _CARDS_NAMED)}."
    if len(cards) < 2 * size and (doubled := [_name(c) for c in NEW_DECK if counts[c] > 1]):
        yield f"Doubled: {some_of(doubled, _CARDS_NAMED)}."
    if missing := [_name(card) for card in NEW_DECK if not counts[card]]:
        yield f"Missing: {some_of(missing, _CARDS_NAMED)}."
    agreeing = sum(ours == theirs for ours, theirs in zip(expected, cards, strict=False))
    if agreeing > _AGREEING_BY_CHANCE:
        yield f"{agreeing} of {size} places are right."
    elif cards == NEW_DECK:
        yield "It is in the order of a new deck."
    elif sorted(cards) == sorted(expected):
        yield "Every card is there once, but the order is unrelated: check the seed first."


def _crash(output: Output) -> str:
    found = _CRASH.search("\n".join(output.lines))
    return f"The program seems to have crashed: it printed {quoted(found[0])}." if found else ""


def _mark(
    file: str, output: Output, *, expected: bytes, search: Search, notation: str | None
) -> Job[Mark]:
    was_right = expected in output.cards or expected == output.cards[::2]
    output = final_deck(output, expected)
    if output.clash:
        at, words = output.clash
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
        faults = [Fault(1, f"{output.extra} Print the deck once, in the {notation} notation.")]
    else:
        faults = layout_faults(output, notation)
    places = [fault.place for fault in faults]
    plain = [fault.words for fault in faults]
    if output.mistake:
        places.append(1)
        plain = [output.mistake]
    cause: list[str] = plain
    if place := first_difference(expected, output.cards):
        places.append(place)
        # A deck that was shuffled, and then printed as new, must not be called never shuffled.
        is_undone = was_right and output.cards == NEW_DECK
        found = None if is_undone else (yield from search.cause(output.cards))
        cause = [found, *plain] if found else []
        seen += [] if found else [*_seen(output, expected), *plain]
    elif plain:
        cause = ["The order is right.", *plain]
    return Mark(
        file=file,
        verdict=Verdict.WRONG if places else Verdict.RIGHT,
        first_difference=min(places, default=None),
        cause=" ".join(cause) or None,
        seen=" ".join(filter(None, seen)),
        printed=output.printed,
    )


def _cards_after(shuffle: Shuffle) -> Job[bytes]:
    order = yield from shuffled_order(len(NEW_DECK), shuffle)
    return bytes(NEW_DECK[place] for place in order)


def _mismatch(rows: Sequence[Mark], shuffle: Shuffle) -> Job[Mismatch | None]:
    printed = Counter(bytes(each.card for each in row.printed) for row in rows)
    del printed[NEW_DECK]  # Never shuffled, by whatever method.
    outputs = {}
    for name in METHODS:
        if takes_seed(name, shuffle.seed):
            cards = yield from _cards_after(replace(shuffle, method=name))
            outputs[name] = printed[cards]
    best = max(outputs, key=outputs.__getitem__)
    if outputs[best] < _FEWEST_TO_DOUBT_THE_METHOD or outputs[best] == outputs[shuffle.method]:
        return None
    return Mismatch(asked=METHODS[shuffle.method], likelier=METHODS[best], outputs=outputs[best])


def mark_class(
    sources: Sequence[tuple[str, Path]], shuffle: Shuffle, notation: str | None = None
) -> Job[Marks]:
    """A source is a file or a folder, with the name that it goes by."""
    files, programs_passed_over = files_in(sources)
    expected = yield from _cards_after(shuffle)
    search = Search(shuffle)
    rows = []
    for done, (name, source) in enumerate(files):
        yield Progress(done / len(files))
        try:
            if isinstance(source, InputError):
                raise source
            output = read_output(output_text(source), shuffle.seed)
        except InputError as error:
            rows.append(Mark(file=name, verdict=Verdict.UNREAD, cause=str(error)))
            continue
        mark = yield from _mark(name, output, expected=expected, search=search, notation=notation)
        rows.append(mark)
    mismatch = yield from _mismatch(rows, shuffle)
    return Marks(
        expected=expected,
        rows=tuple(rows),
        programs_passed_over=programs_passed_over,
        caution="" if mismatch else (yield from seed_caution(shuffle)),
        mismatch=mismatch,
    )

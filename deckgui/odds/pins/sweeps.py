"""A number of a request, taken through a range. Two such sweeps make a table.

A `NumberSweep` changes any number that the request holds. A count of cards is not held anywhere,
and other cards must make room for it, so it has a `CountSweep`.
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Self, TypeAlias

from deckgui.core.cards import Card
from deckgui.core.deck import MAX_CARDS, Deck, check_size
from deckgui.core.errors import InputError, check_range
from deckgui.core.words import capitalised, counted, quoted, tag_plural
from deckgui.odds.expressions.phrases import cards_named
from deckgui.odds.model.piles import LONE_PILE
from deckgui.odds.model.request import Request
from deckgui.odds.pins.numbers import Amount, Path, amount, number_at, with_numbers

MOST_STEPS = 60
MOST_CELLS = 400
LARGEST = 10**9
_MOST_NAMED = 6


def tagged(tag: str, count: int | None = None) -> str:
    """Return words such as `lands`, or `22 lands`."""
    many = tag_plural(tag)
    return many if count is None else f"{count:,} {tag if count == 1 else many}"


def free_copies(request: Request) -> Counter[Card]:
    """Return the copies that are neither held nor out, and so can be taken from the deck."""
    free = Counter(request.deck.counts)
    free.subtract(request.deck.cards[place] for place in (*request.deal.held, *request.deal.out))
    return free


@dataclass(frozen=True, kw_only=True)
class Sweep(ABC):
    """A number of a request, taken from `low` to `high` in at most `MOST_STEPS` steps."""

    low: Amount
    high: Amount
    # The stride, unless that would make too many steps. Then it is a multiple of this.
    every: Amount = 1

    @property
    def stride(self) -> Amount:
        strides = math.ceil((self.high - self.low) / self.every / (MOST_STEPS - 1))
        return amount(self.every * max(1, strides))

    @property
    def steps(self) -> list[Amount]:
        stride = self.stride
        below = range(math.ceil((self.high - self.low) / stride))
        return [*(amount(self.low + at * stride) for at in below), self.high]

    @property
    def is_whole(self) -> bool:
        """Whether the number counts something, and so has no sign and no decimals."""
        return True

    @property
    @abstractmethod
    def axis(self) -> str:
        """What is varied, as its axis is labelled. Sweeps with one label can share a plot."""

    @property
    def subject(self) -> str:
        """What is varied, to start a sentence with."""
        return f"The number of {self.axis}"

    @abstractmethod
    def step_words(self, step: Amount) -> str: ...

    def range_words(self, low: Amount, high: Amount) -> str:
        return f"{low:,} to " * (low < high) + self.step_words(high)

    @property
    def words(self) -> str:
        return self.range_words(self.low, self.high)

    @abstractmethod
    def present(self, request: Request) -> Amount:
        """Return the number as the request has it."""

    @abstractmethod
    def at(self, request: Request, step: Amount) -> Request:
        """Return the request with the number set to `step`."""

    def check(self, request: Request) -> None:
        """Raise InputError if the range cannot be made."""
        if self.is_whole:
            if not all(isinstance(each, int) for each in (self.low, self.high, self.every)):
                raise InputError(f"{self.subject} must be a whole number.")
            check_range("The first number", int(self.low), 0, MAX_CARDS)
            check_range("The last number", int(self.high), 0, MAX_CARDS)
        if self.low >= self.high:
            raise InputError("The last number must be greater than the first.")
        if self.every <= 0:
            raise InputError("The step must be greater than 0.")

    @abstractmethod
    def meaning(self, request: Request) -> str:
        """Return a sentence or two on just what changes."""


@dataclass(frozen=True, kw_only=True)
class NumberSweep(Sweep):
    """A sweep of the number at a `path`: see `numbers`."""

    path: Path
    # A number in a question or a rule has no name, so it goes by a letter in the text round it.
    letter: str = ""
    clause: str = ""

    @classmethod
    def of_size(cls, low: int, high: int, pile: str = LONE_PILE, of_group: bool = False) -> Self:
        """Return a sweep of the cards in a pile or, with `of_group`, of the piles in a group."""
        return cls(path=("piles", pile, "copies" if of_group else "size"), low=low, high=high)

    @property
    def sized_pile(self) -> str:
        """The pile whose size, or whose group's size, is varied; or else nothing."""
        is_size = self.path[0] == "piles" and self.path[2:] in (("size",), ("copies",))
        return str(self.path[1]) if is_size else ""

    @property
    def of_group(self) -> bool:
        return bool(self.sized_pile) and self.path[-1] == "copies"

    @property
    def is_cell(self) -> bool:
        return self.path[0] == "deck"

    @property
    def is_lettered(self) -> bool:
        return not (self.sized_pile or self.is_cell)

    @property
    def is_whole(self) -> bool:
        is_in_a_term = isinstance(self.path[-1], int)
        return not (self.is_cell or is_in_a_term)

    @property
    def axis(self) -> str:
        pile = self.sized_pile
        if self.of_group:
            return pile if pile.endswith("s") else tag_plural(pile)
        if pile:
            return "cards in the hand" if pile == LONE_PILE else f"cards in {pile}"
        if self.is_cell:
            return f"{self.path[-1]} of {self.path[1]}"
        return f"{self.letter} in {self._clause_and_place}"

    @property
    def _clause_and_place(self) -> str:
        part = self.path[0]
        place = f"{self.path[1]}'s rule" if part == "piles" else "the condition"
        return f"“{self.clause}”" + f" of {place}" * (part != "question")

    @property
    def subject(self) -> str:
        if self.sized_pile:
            return super().subject
        return f"The {self.axis}" if self.is_cell else self.axis

    def step_words(self, step: Amount) -> str:
        if not self.sized_pile:
            return self.range_words(step, step)
        if step != 1:
            return f"{step:,} {self.axis}"
        return f"1 {self.sized_pile if self.of_group else self.axis.replace('cards', 'card', 1)}"

    def range_words(self, low: Amount, high: Amount) -> str:
        if self.sized_pile:
            return super().range_words(low, high)
        return f"{self.letter or self.axis} = " + f"{low:,} to " * (low < high) + f"{high:,}"

    @property
    def words(self) -> str:
        return super().words + f" in {self._clause_and_place}" * self.is_lettered

    def present(self, request: Request) -> Amount:
        return number_at(request, self.path)

    def at(self, request: Request, step: Amount) -> Request:
        return with_numbers(request, {self.path: step})

    def check(self, request: Request) -> None:
        super().check(request)
        self.present(request)
        if self.sized_pile and self.low < 1:
            raise InputError("The first number must be 1 or more.")

    def meaning(self, request: Request) -> str:
        piles = (pile for pile in request.deal.piles if ("piles", pile.name) == self.path[:2])
        copies = not self.of_group and next((pile.copies for pile in piles), None)
        each = f" All {copies} piles change together." if copies else ""
        words = f"From {self.words}" if self.sized_pile else capitalised(self.words)
        steps = f", in steps of {self.stride:,}" * (self.stride != 1)
        return f"{words}{steps}, in place of {self.present(request):,}.{each}"


@dataclass(frozen=True, kw_only=True)
class CountSweep(Sweep):
    """A sweep of the copies of `card`. With a `tag`, its steps count all the cards that have it.

    `fillers` hold the deck's size: the first is added, and they are taken out in their order.
    With none, the size changes.
    """

    card: Card
    tag: str = ""
    fillers: tuple[Card, ...] = ()

    @property
    def axis(self) -> str:
        return tagged(self.tag) if self.tag else f"copies of {self.card.name}"

    def step_words(self, step: Amount) -> str:
        return tagged(self.tag, int(step)) if self.tag else f"{step:,} × {self.card.name}"

    def counted_cards(self, deck: Deck) -> set[Card]:
        if not self.tag:
            return {self.card}
        return {deck.cards[place] for place in deck.tags.get(self.tag, ())}

    def present(self, request: Request) -> int:
        return sum(request.deck.counts.get(card, 0) for card in self.counted_cards(request.deck))

    def changes(self, request: Request, step: Amount) -> dict[Card, int]:
        """Return the copies that each card gains, or loses, at a step."""
        more = int(step) - self.present(request)
        changes = {self.card: more}
        if more < 0 and self.fillers:
            changes[self.fillers[0]] = -more
        free = free_copies(request)
        for filler in self.fillers if more > 0 else ():
            changes[filler] = -min(more, free[filler])
            more += changes[filler]
        return changes

    def check(self, request: Request) -> None:
        super().check(request)
        deck = request.deck
        varied = self.counted_cards(deck)
        if self.card not in varied or self.card not in deck.counts:
            raise InputError(f"{quoted(self.card.name)} is not among the deck's {self.axis}.")
        if len(set(self.fillers) - varied) < len(self.fillers):
            raise InputError("The filler must be another card than those that are counted.")
        present = self.present(request)
        free = free_copies(request)
        if self.low < (least := present - free[self.card]):
            raise InputError(
                f"Only {free[self.card]:,} × {self.card.name} can be taken out, "
                f"which leaves {self.step_words(least)}."
            )
        spare = sum(free[filler] for filler in self.fillers)
        if self.fillers and self.high > present + spare:
            names = cards_named(self.fillers)
            raise InputError(
                f"The deck has {spare or 'no'} {names} to take out, which makes room for "
                f"{self.step_words(present + spare)} at most. Choose another filler, or none."
            )
        for end in () if self.fillers else (self.low, self.high):
            check_size(len(deck) + int(end) - present)

    def at(self, request: Request, step: Amount) -> Request:
        """Return the request at a step. Copies come and go at the last of their kind.

        A card's only copy is put out of play instead, so that a question can still name it.
        """
        changes = self.changes(request, step)
        if self.fillers and sum(changes.values()):  # A table's other sweep has taken them.
            raise InputError(f"The deck has too few {cards_named(self.fillers)} to take out.")
        known = {*request.deal.held, *request.deal.out}
        kept: list[tuple[Card, int | None]] = []
        left = dict(request.deck.counts)
        emptied = []
        for place, card in reversed(list(enumerate(request.deck))):
            change = changes.get(card, 0)
            if change > 0:
                kept += [(card, None)] * changes.pop(card)
            elif change < 0 and place not in known:
                changes[card] += 1
                left[card] -= 1
                if left[card]:
                    continue
                emptied.append(place)
            kept.append((card, place))
        kept.reverse()
        kept += [(card, None) for card, change in changes.items() for _ in range(change)]
        moved = {place: at for at, (_, place) in enumerate(kept)}
        deal = replace(
            request.deal,
            held=tuple(moved[place] for place in request.deal.held),
            out=tuple(moved[place] for place in (*request.deal.out, *emptied)),
        )
        deck = Deck(tuple(card for card, _ in kept), request.deck.name)
        return replace(request, deck=deck, deal=deal)

    def meaning(self, request: Request) -> str:
        def end(step: Amount) -> str:
            changes = sorted(self.changes(request, step).items(), key=lambda each: -each[1])
            done = [f"{'+−'[more < 0]}{abs(more):,} × {c.name}" for c, more in changes if more]
            if len(done) > _MOST_NAMED:
                done[_MOST_NAMED - 1 :] = [f"and fewer of {len(done) - _MOST_NAMED + 1} others"]
            return f"{self.step_words(step)}: {', '.join(done) or 'as it stands'}."

        size = len(request.deck)
        low, high = (size + step - self.present(request) for step in (self.low, self.high))
        kept = f"keeps its {counted(size, 'card')}"
        sized = kept if self.fillers else f"goes from {low:,} to {high:,} cards"
        is_blank = self.fillers and self.fillers[0] not in request.deck.counts
        blank = " A blank has no tags, and no numbers." if is_blank else ""
        return f"{end(self.low)} {end(self.high)} The deck {sized}.{blank}"


# A step of each of a pin's sweeps, of which there may be none, one or two.
Point: TypeAlias = tuple[Amount, ...]


def points_of(sweeps: Sequence[Sweep]) -> list[Point]:
    """Return all the points to answer at, a table's row by row."""
    return list(product(*(each.steps for each in sweeps)))


def point_words(sweeps: Sequence[Sweep], point: Point) -> str:
    return ", ".join(each.step_words(step) for each, step in zip(sweeps, point, strict=True))


def meaning_of(sweeps: Sequence[Sweep], request: Request) -> str:
    return " ".join(each.meaning(request) for each in sweeps)


def request_at(request: Request, sweeps: Sequence[Sweep], point: Point) -> Request:
    """Return the request at a point. Counts go first, since they know a card by its cells."""
    numbers = {}
    for sweep, step in zip(sweeps, point, strict=True):
        if isinstance(sweep, NumberSweep):
            numbers[sweep.path] = step
        else:
            request = sweep.at(request, step)
    return with_numbers(request, numbers)


def with_needed_fillers(sweeps: Sequence[Sweep], request: Request) -> list[Sweep]:
    """Return the sweeps without the later fillers that no step reaches, or that another counts."""
    counts = [each for each in sweeps if isinstance(each, CountSweep)]
    counted_cards = {card for each in counts for card in each.counted_cards(request.deck)}
    # Two counts may take from the same fillers, so each keeps enough for both.
    most = sum(max(0, each.high - each.present(request)) for each in counts)

    def trimmed(sweep: Sweep) -> Sweep:
        if not isinstance(sweep, CountSweep) or len(sweep.fillers) < 2:
            return sweep
        fillers = tuple(each for each in sweep.fillers if each not in counted_cards)
        changes = replace(sweep, fillers=fillers).changes(request, sweep.present(request) + most)
        needed = fillers[:1] + tuple(filter(changes.get, fillers[1:]))
        return replace(sweep, fillers=needed or sweep.fillers)

    return list(map(trimmed, sweeps))


def check_table(down: Sweep, across: Sweep, request: Request) -> None:
    """Raise InputError unless two sweeps can each be set without moving the other."""
    if isinstance(down, NumberSweep) and isinstance(across, NumberSweep):
        if down.path == across.path:
            raise InputError("A table needs two different numbers.")
    elif isinstance(down, CountSweep) and isinstance(across, CountSweep):
        for one, other in ((down, across), (across, down)):
            for card in other.counted_cards(request.deck).intersection((one.card, *one.fillers)):
                raise InputError(
                    f"Varying the {one.axis} adds or takes out {card.name}, which would change "
                    f"the {other.axis} too. Choose another card."
                )
    rows, columns = len(down.steps), len(across.steps)
    if rows * columns > MOST_CELLS:
        raise InputError(
            f"A table has at most {MOST_CELLS} cells, and this has {rows} × {columns}. "
            "Narrow a range, or take larger steps."
        )

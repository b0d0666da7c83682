"""One number of a request, taken through a range: a count of cards, or a pile's size."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, replace

from deckgui.core.cards import Card
from deckgui.core.deck import MAX_CARDS, Deck, check_size
from deckgui.core.errors import InputError, check_range
from deckgui.core.words import counted, quoted, tag_plural
from deckgui.odds.expressions.phrases import cards_named
from deckgui.odds.model.piles import LONE_PILE, PileSpec
from deckgui.odds.model.request import Request

MOST_STEPS = 60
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


def copies_of(pile: PileSpec, request: Request) -> int | None:
    """Return how many piles are in its group. A game's lone, unknown rival is a group of one."""
    game = request.deal.game
    is_rival = game and game.rival_pile == pile.name and pile.size and not pile.known
    return pile.copies or (1 if is_rival else None)


@dataclass(frozen=True, kw_only=True)
class Sweep(ABC):
    """A number of a request, taken from `low` to `high` in at most `MOST_STEPS` steps."""

    low: int
    high: int

    @property
    def stride(self) -> int:
        return math.ceil((self.high - self.low) / (MOST_STEPS - 1))

    @property
    def steps(self) -> list[int]:
        return [*range(self.low, self.high, self.stride), self.high]

    @property
    @abstractmethod
    def axis(self) -> str:
        """What is counted, as its axis is labelled. Sweeps with one label can share a plot."""

    def step_words(self, step: int) -> str:
        return f"{step:,} {self.axis}"

    def range_words(self, low: int, high: int) -> str:
        return f"{low:,} to " * (low < high) + self.step_words(high)

    @property
    def words(self) -> str:
        return self.range_words(self.low, self.high)

    @abstractmethod
    def present(self, request: Request) -> int:
        """Return the number as the request has it."""

    @abstractmethod
    def at(self, request: Request, step: int) -> Request:
        """Return the request with the number set to `step`."""

    def check(self, request: Request) -> None:
        """Raise InputError if the range cannot be made."""
        check_range("The first number", self.low, 0, MAX_CARDS)
        check_range("The last number", self.high, 0, MAX_CARDS)
        if self.low >= self.high:
            raise InputError("The last number must be greater than the first.")

    @abstractmethod
    def meaning(self, request: Request) -> str:
        """Return a sentence or two on just what changes."""


@dataclass(frozen=True, kw_only=True)
class SizeSweep(Sweep):
    """A sweep of the cards in a pile or, with `of_group`, of the piles in a group."""

    pile: str = LONE_PILE
    of_group: bool = False

    @property
    def axis(self) -> str:
        if self.of_group:
            return self.pile if self.pile.endswith("s") else tag_plural(self.pile)
        return "cards in the hand" if self.pile == LONE_PILE else f"cards in {self.pile}"

    def step_words(self, step: int) -> str:
        words = super().step_words(step)
        if step != 1:
            return words
        return f"1 {self.pile}" if self.of_group else words.replace("cards", "card", 1)

    def _written(self, request: Request) -> tuple[PileSpec, int]:
        for pile in request.deal.piles:
            number = copies_of(pile, request) if self.of_group else pile.size
            if pile.name == self.pile and number:
                return pile, number
        raise InputError(f"There is no pile {quoted(self.pile)} with such a number to vary.")

    def present(self, request: Request) -> int:
        return self._written(request)[1]

    def at(self, request: Request, step: int) -> Request:
        old = self._written(request)[0]
        new = replace(old, copies=step) if self.of_group else replace(old, size=step)
        piles = (new if pile is old else pile for pile in request.deal.piles)
        return replace(request, deal=request.deal.with_piles(piles))

    def check(self, request: Request) -> None:
        super().check(request)
        self._written(request)
        if self.low < 1:
            raise InputError("The first number must be 1 or more.")

    def meaning(self, request: Request) -> str:
        copies = not self.of_group and self._written(request)[0].copies
        each = f" All {copies} piles change together." if copies else ""
        steps = f", in steps of {self.stride:,}" if self.stride > 1 else ""
        return f"From {self.words}{steps}, in place of {self.present(request):,}.{each}"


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

    def step_words(self, step: int) -> str:
        return tagged(self.tag, step) if self.tag else f"{step:,} × {self.card.name}"

    def counted_cards(self, deck: Deck) -> set[Card]:
        if not self.tag:
            return {self.card}
        return {deck.cards[place] for place in deck.tags.get(self.tag, ())}

    def present(self, request: Request) -> int:
        return sum(request.deck.counts.get(card, 0) for card in self.counted_cards(request.deck))

    def changes(self, request: Request, step: int) -> dict[Card, int]:
        """Return the copies that each card gains, or loses, at a step."""
        more = step - self.present(request)
        changes = {self.card: more}
        if more < 0 and self.fillers:
            changes[self.fillers[0]] = -more
        free = free_copies(request)
        for filler in self.fillers if more > 0 else ():
            changes[filler] = -min(more, free[filler])
            more += changes[filler]
        return changes

    def with_needed_fillers(self, request: Request) -> "CountSweep":
        changes = self.changes(request, self.high)
        later = tuple(filter(changes.get, self.fillers[1:]))
        return replace(self, fillers=self.fillers[:1] + later)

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
            check_size(len(deck) + end - present)

    def at(self, request: Request, step: int) -> Request:
        """Return the request at a step. Copies come and go at the last of their kind.

        A card's only copy is put out of play instead, so that a question can still name it.
        """
        changes = self.changes(request, step)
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
        def end(step: int) -> str:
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

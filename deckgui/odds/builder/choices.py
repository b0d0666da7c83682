"""What can be asked of a deck dealt into piles, and what each choice starts as."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from deckgui.odds.builder.deck_choices import DeckChoices
from deckgui.odds.builder.pile_choices import PileChoices
from deckgui.odds.builder.sentence import (
    BETWEEN,
    OF_NUMBERS,
    YES_OR_NO,
    Asks,
    Clause,
    Measure,
    Over,
    Shown,
    Trait,
    Whose,
)
from deckgui.odds.language.text.printing import text_literal
from deckgui.odds.words.vocabulary import PLACE_WORD

LARGEST_NUMBER = 999_999_999
_CRIBBAGE_HAND = 5
_BRIDGE_HAND = 13
_MOST_SHAPES = 60
_LONGEST_SHAPED = 100
_SIGNS = (">=", "==", "<=", BETWEEN, ">", "<", "!=")
_OWN_SIGNS = {
    # "At least" would leave it open whether a deal with no such card passes.
    Asks.FIRST: ("==", "<=", BETWEEN),
    Asks.POKER: (">=", "==", "<=", ">", "<", "!="),
    **dict.fromkeys((Asks.PATTERN, Asks.SHOWDOWN, *YES_OR_NO), ("==", "!=")),
}
_FIRST_VALUES = {
    Asks.POINTS: "12",
    Asks.BLACKJACK: "17",
    Asks.DISTINCT: "2",
    Asks.ALIKE: "2",
    Asks.RUN: "3",
    Asks.POKER: text_literal("pair"),
    Asks.SHOWDOWN: text_literal("win"),
}


def previous(column: str) -> str:
    return f"previous({column})"


def signs_for(asks: Asks) -> tuple[str, ...]:
    return _OWN_SIGNS.get(asks, _SIGNS)


@dataclass(frozen=True)
class Numbers:
    """Those that a measure may be compared with."""

    least: int = 0
    decimals: int = 0

    def holds(self, text: str) -> bool:
        decimals = len(text.partition(".")[2])
        return decimals <= self.decimals and self.least <= float(text) <= LARGEST_NUMBER


def _partitions(cards: int, groups: int, largest: int) -> Iterator[tuple[int, ...]]:
    """The most even first."""
    if not cards:
        yield ()
        return
    for first in range(-(-cards // groups), min(cards, largest) + 1):
        yield from ((first, *rest) for rest in _partitions(cards - first, groups - 1, first))


@dataclass(frozen=True)
class Choices:
    deck: DeckChoices
    piles: PileChoices

    def minds_places(self, trait: Trait) -> bool:
        looks_around = previous(trait.word) in trait.values
        return looks_around or any(map(self.deck.is_place, (trait.word, *trait.values)))

    def suits(self, measure: Measure, whose: Whose) -> bool:
        size = self.piles.size(whose)
        if size == 1 and any(map(self.minds_places, measure.traits)):
            return False
        match measure.asks:
            case Asks.IS:
                return size == 1
            case Asks.CRIBBAGE:
                return size == _CRIBBAGE_HAND
            case Asks.REDRAWS:
                return self.piles.is_redrawn(whose)
            case Asks.SHOWDOWN:
                has_a_name = all(self.piles.names_of(whose)) and whose.over is Over.ONE
                return has_a_name and not whose.card and measure.rivals != whose
        return True

    def piles_for(self, measure: Measure, whose: Whose) -> Whose | None:
        """These if they suit it, or else the first that do."""
        piles = self.piles
        card = Whose(whose.names if whose in piles.alone else (), card=1)
        tried = [whose, card] if measure.asks is Asks.IS else [whose, *piles.alone, *piles.together]
        return next((each for each in tried if self.suits(measure, each)), None)

    def compared(self, column: str) -> Trait:
        first = "1" if self.deck.is_place(column) else next(iter(self.deck.values(column)))
        return Trait(column, "==", (first,))

    def first_trait(self, *besides: Trait) -> Trait:
        kinds = map(Trait, (*self.deck.tags, *self.deck.built_in_kinds))
        fresh = (kind for kind in kinds if kind not in besides)
        return next(fresh, None) or self.compared(next(iter(self.deck.columns)))

    def trait_columns(self, whose: Whose) -> dict[str, str]:
        has_places = self.piles.size(whose) != 1 and self.deck.is_place(PLACE_WORD)
        return self.deck.columns | ({PLACE_WORD: "place in the pile"} if has_places else {})

    def columns_for(self, asks: Asks) -> list[str]:
        likeliest = {Asks.SUM: "value", Asks.PATTERN: "suit"}.get(asks)
        columns = self.deck.number_columns if asks in OF_NUMBERS else self.deck.columns
        if asks is Asks.PATTERN:
            columns = [column for column in self.deck.grouping_columns if column != "name"]
        return sorted(columns, key=lambda column: column != likeliest)

    def start(self, family: Asks, old: Shown) -> Shown | None:
        """A measure of that family, keeping what it can of the old one. None if none can be had."""
        deck = self.deck
        whose = old.whose
        measure = Measure(family)
        if family in (Asks.COUNT, Asks.FIRST, Asks.IS):
            traits = old.measure.traits or (self.first_trait(),)
            if any(map(self.minds_places, traits)):
                traits = (self.first_trait(),)
            measure = Measure(family, traits=traits, joiner=old.measure.joiner)
        elif family in (*OF_NUMBERS, Asks.PATTERN):
            if not (columns := self.columns_for(family)):
                return None
            measure = Measure(family, columns[0])
        elif family is Asks.BALANCED:
            if self.piles.size(whose) != _BRIDGE_HAND or not deck.suits:
                return None
        elif not deck.is_plain or family.value in deck.headings:
            return None
        if family in (Asks.POKER, Asks.SHOWDOWN):
            whose = self.piles.with_board(whose)
        found = self.piles_for(measure, whose)
        if found is not None and family is Asks.SHOWDOWN:
            rivals = self.piles.rivals(found)
            return Shown(found, replace(measure, rivals=rivals[0])) if rivals else None
        return None if found is None else Shown(found, measure)

    def counting(self, whose: Whose) -> Shown:
        """What any piles can be asked."""
        return Shown(whose, Measure(Asks.COUNT, traits=(self.first_trait(),)))

    def other_counts(self) -> list[list[Measure]]:
        """What can be counted besides the cards of a kind, in sections."""
        deck = self.deck
        plain = [Asks.POINTS] if deck.has_points else []
        plain += [asks for asks in (Asks.SIZE, Asks.REDRAWS) if asks.value not in deck.headings]
        suits = [suit for suit in deck.suits if deck.has_points and suit not in self.piles.singles]
        has_copies = len(deck.deck.counts) < len(deck.deck)
        return [
            [m for m in map(Measure, plain) if self.piles_for(m, Whose()) is not None],
            [Measure(Asks.DISTINCT, column) for column in deck.grouping_columns],
            [Measure(Asks.ALIKE, c) for c in deck.grouping_columns if c != "name" or has_copies],
            [Measure(Asks.RUN, column) for column in deck.number_columns if column == "rank"],
            [Measure(Asks.POINTS, traits=(Trait(suit),)) for suit in suits],
        ]

    def numbers(self, measure: Measure) -> Numbers:
        if measure.asks not in (Asks.SUM, Asks.MEAN, Asks.MAX, Asks.MIN):
            return Numbers(least=int(measure.asks is Asks.FIRST))
        has_decimals = measure.asks is Asks.MEAN or measure.column in self.deck.decimal_columns
        return Numbers(least=-LARGEST_NUMBER, decimals=2 if has_decimals else 0)

    def names_ranks(self, measure: Measure) -> bool:
        return measure.asks in (Asks.MAX, Asks.MIN) and self.deck.has_named_ranks(measure.column)

    def shapes(self, column: str, whose: Whose) -> list[str]:
        size = self.piles.size(whose) or 0
        if not 0 < size <= _LONGEST_SHAPED:
            return []
        shapes = _partitions(size, len(self.deck.values(column)), size)
        return ["-".join(map(str, shape)) for shape in islice(shapes, _MOST_SHAPES)]

    def clause(self, shown: Shown) -> Clause:
        """The usual test of a measure."""
        measure = shown.measure
        value = _FIRST_VALUES.get(measure.asks, "1")
        if measure.asks is Asks.PATTERN:
            value = text_literal((self.shapes(measure.column, shown.whose) or ["1"])[0])
        elif self.names_ranks(measure):
            value = next(iter(self.deck.values(measure.column)))
        values = () if measure.asks in YES_OR_NO else (value,)
        return Clause(shown.whose, measure, signs_for(measure.asks)[0], values)

    def first_clause(self, whose: Whose) -> Clause:
        shown = self.counting(whose)
        if self.piles.size(whose) == 1:
            shown = Shown(whose, replace(shown.measure, asks=Asks.IS))
        return self.clause(shown)

"""What can be asked of a deck dealt into piles, and the default of each choice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

from deckgui.core.cards import PlayingCard
from deckgui.odds.builder.deck_options import DeckOptions
from deckgui.odds.builder.pile_options import PileOptions
from deckgui.odds.builder.sentence import (
    BETWEEN,
    OF_FILTERS,
    OF_NUMBERS,
    YES_OR_NO,
    CardFilter,
    Clause,
    Quantity,
    Statistic,
    Subject,
    previous,
)
from deckgui.odds.model.term import Name, Number, Term, Text

LARGEST_NUMBER = 999_999_999
_CRIBBAGE_HAND = 5
_BRIDGE_HAND = 13
_MOST_SHAPES = 60
_LONGEST_SHAPED = 100
_SIGNS = (">=", "==", "<=", BETWEEN, ">", "<", "!=")
_OWN_SIGNS = {
    # "At least" would leave it open whether a deal with no such card passes.
    Statistic.FIRST: ("==", "<=", BETWEEN),
    Statistic.POKER: (">=", "==", "<=", ">", "<", "!="),
    **dict.fromkeys((Statistic.PATTERN, Statistic.SHOWDOWN, *YES_OR_NO), ("==", "!=")),
}
_DEFAULT_VALUES: dict[Statistic, Term] = {
    Statistic.POINTS: Number("12"),
    Statistic.BLACKJACK: Number("17"),
    Statistic.DISTINCT: Number("2"),
    Statistic.ALIKE: Number("2"),
    Statistic.RUN: Number("3"),
    Statistic.PATTERN: Text("1"),
    Statistic.POKER: Text("pair"),
    Statistic.SHOWDOWN: Text("win"),
}


def signs_for(statistic: Statistic) -> tuple[str, ...]:
    """Return the signs that compare a statistic, the default first."""
    return _OWN_SIGNS.get(statistic, _SIGNS)


def _partitions(cards: int, groups: int, largest: int) -> Iterator[tuple[int, ...]]:
    """Yield the ways to split the cards into at most so many groups, the most even first."""
    if not cards:
        yield ()
        return
    for first in range(-(-cards // groups), min(cards, largest) + 1):
        yield from ((first, *rest) for rest in _partitions(cards - first, groups - 1, first))


@dataclass(frozen=True)
class Options:
    """All that a sentence's drop-downs can offer."""

    deck: DeckOptions
    piles: PileOptions

    def depends_on_order(self, test: CardFilter) -> bool:
        """Return whether a filter looks at a card's place, or at the card before."""
        words = [test.word, *(value.word for value in test.values if isinstance(value, Name))]
        return previous(test.word) in test.values or any(map(self.deck.is_place, words))

    def allows(self, quantity: Quantity) -> bool:
        """Return whether a quantity makes sense of its subject."""
        subject = quantity.subject
        size = self.piles.size(subject)
        if size == 1 and any(map(self.depends_on_order, quantity.filters)):
            return False
        match quantity.statistic:
            case Statistic.IS:
                return size == 1
            case Statistic.CRIBBAGE:
                return size == _CRIBBAGE_HAND
            case Statistic.REDRAWS:
                return self.piles.is_redrawn(subject)
            case Statistic.SHOWDOWN:
                has_a_name = all(self.piles.names_of(subject)) and not subject.quantifier
                return has_a_name and not subject.card and quantity.rivals != subject
        return True

    def fitted(self, quantity: Quantity) -> Quantity | None:
        """Return the quantity, moved if need be to the first subject that it makes sense of."""
        own, alone = quantity.subject, self.piles.alone
        others = [*alone, *self.piles.together]
        if quantity.statistic is Statistic.IS:
            others = [Subject(own.names if own in alone else (), card=1)]
        return next(filter(self.allows, map(quantity.of, [own, *others])), None)

    def column_filter(self, column: str) -> CardFilter:
        """Return the filter "this column is its first value"."""
        values = [Number("1")] if self.deck.is_place(column) else self.deck.values(column)
        return CardFilter(column, "==", (next(iter(values)),))

    def default_filter(self, *besides: CardFilter) -> CardFilter:
        kinds = map(CardFilter, (*self.deck.tags, *self.deck.built_in_kinds))
        unused = (kind for kind in kinds if kind not in besides)
        return next(unused, None) or self.column_filter(next(iter(self.deck.columns)))

    def columns_for(self, statistic: Statistic) -> list[str]:
        """Return the columns that a statistic can be of, the default first."""
        likeliest = {Statistic.SUM: "value", Statistic.PATTERN: "suit"}.get(statistic)
        columns = self.deck.number_columns if statistic in OF_NUMBERS else self.deck.columns
        if statistic is Statistic.PATTERN:
            columns = [column for column in self.deck.grouping_columns if column != "name"]
        return sorted(columns, key=lambda column: column != likeliest)

    def switched(self, old: Quantity, family: Statistic) -> Quantity | None:
        """Return a quantity of this family that keeps what it can of the old, if there is any."""
        deck = self.deck
        new = Quantity(old.subject, family)
        if family in OF_FILTERS:
            are_kept = old.filters and not any(map(self.depends_on_order, old.filters))
            filters = old.filters if are_kept else (self.default_filter(),)
            return self.fitted(replace(new, filters=filters, operator=old.operator))
        if family in (*OF_NUMBERS, Statistic.PATTERN):
            columns = self.columns_for(family)
            return replace(new, column=columns[0]) if columns else None
        if family is Statistic.BALANCED:
            return new if self.piles.size(old.subject) == _BRIDGE_HAND and deck.suits else None
        if not deck.is_plain or family.value in deck.headings:
            return None
        if family in (Statistic.POKER, Statistic.SHOWDOWN):
            new = new.of(self.piles.with_board(old.subject))
        found = self.fitted(new)
        if found and family is Statistic.SHOWDOWN:
            rivals = self.piles.rivals(found.subject)
            return replace(found, rivals=rivals[0]) if rivals else None
        return found

    def default_count(self, subject: Subject) -> Quantity:
        """Return a count of the default kind of card, which makes sense of any subject."""
        return Quantity(subject, Statistic.COUNT, filters=(self.default_filter(),))

    def other_counts(self, subject: Subject) -> list[list[Quantity]]:
        """Return what can be counted besides the cards of a kind, in sections."""
        deck = self.deck
        plain = [Statistic.POINTS] if deck.has_points else []
        plain += [s for s in (Statistic.SIZE, Statistic.REDRAWS) if s.value not in deck.headings]
        suits = [suit for suit in deck.suits if deck.has_points and suit not in self.piles.singles]
        has_copies = len(deck.deck.counts) < len(deck.deck)
        alike = [column for column in deck.grouping_columns if column != "name" or has_copies]
        return [
            [Quantity(subject, each) for each in plain if self.fitted(Quantity(Subject(), each))],
            [Quantity(subject, Statistic.DISTINCT, column) for column in deck.grouping_columns],
            [Quantity(subject, Statistic.ALIKE, column) for column in alike],
            [Quantity(subject, Statistic.RUN, "rank")] if "rank" in deck.number_columns else [],
            [Quantity(subject, Statistic.POINTS, filters=(CardFilter(suit),)) for suit in suits],
        ]

    def number_limits(self, quantity: Quantity) -> tuple[int, int, int]:
        """Return the least, the most and the decimals of what a quantity is compared with."""
        statistic = quantity.statistic
        if statistic not in (Statistic.SUM, Statistic.MEAN, Statistic.MAX, Statistic.MIN):
            return int(statistic is Statistic.FIRST), LARGEST_NUMBER, 0
        has_decimals = statistic is Statistic.MEAN or quantity.column in self.deck.decimal_columns
        return -LARGEST_NUMBER, LARGEST_NUMBER, 2 if has_decimals else 0

    def fits_spin_box(self, number: Decimal | None, quantity: Quantity) -> bool:
        least, most, decimals = self.number_limits(quantity)
        if number is None or not least <= number <= most:
            return False
        return -int(number.as_tuple().exponent) <= decimals

    def has_named_ranks(self, quantity: Quantity) -> bool:
        """Return whether a quantity is compared with a rank such as "king", not a number."""
        is_a_rank = (
            quantity.statistic in (Statistic.MAX, Statistic.MIN) and quantity.column == "rank"
        )
        return is_a_rank and self.deck.deck.families == {PlayingCard}

    def named_values(self, quantity: Quantity) -> dict[Term, str]:
        """Return the shapes or ranks that a quantity is compared with, and their titles."""
        if self.has_named_ranks(quantity):
            return self.deck.values(quantity.column)
        size = self.piles.size(quantity.subject) or 0
        if quantity.statistic is not Statistic.PATTERN or not 0 < size <= _LONGEST_SHAPED:
            return {}
        shapes = _partitions(size, len(self.deck.values(quantity.column)), size)
        titles = ("-".join(map(str, shape)) for shape in islice(shapes, _MOST_SHAPES))
        return {Text(title): title for title in titles}

    def usual_clause(self, quantity: Quantity) -> Clause:
        """Return a quantity compared by its default sign with its default value."""
        statistic = quantity.statistic
        value = next(iter(self.named_values(quantity)), _DEFAULT_VALUES.get(statistic, Number("1")))
        return Clause(quantity, signs_for(statistic)[0], () if statistic in YES_OR_NO else (value,))

    def default_clause(self, subject: Subject) -> Clause:
        """Return the clause that a new line starts as, such as "has at least 1 ace"."""
        statistic = Statistic.IS if self.piles.size(subject) == 1 else Statistic.COUNT
        return self.usual_clause(replace(self.default_count(subject), statistic=statistic))

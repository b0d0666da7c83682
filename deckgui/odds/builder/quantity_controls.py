"""The controls that say whose cards are looked at, and what is measured of them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache, partial
from typing import Any

from deckgui.odds.builder.controls import (
    Actions,
    Control,
    Label,
    Setter,
    SpinBox,
    drop_down,
    field_setter,
)
from deckgui.odds.builder.options import Options
from deckgui.odds.builder.sentence import (
    OF_FILTERS,
    CardFilter,
    Operator,
    Quantity,
    Statistic,
    Subject,
    number_in,
    number_term,
    previous,
    spliced,
)
from deckgui.odds.expressions.phrases import Noun, card_kind, column_noun
from deckgui.odds.model.term import Call, Name, Term, Text
from deckgui.odds.words.vocabulary import PLACE_WORD

_EQUALITIES = {"==": "is", "!=": "is not"}
_ORDERINGS = {">=": "is at least", "<=": "is at most", ">": "is above", "<": "is below"}
_TAKE_OUT = "(take this out)"
_NOUNS = {
    Statistic.POINTS: Noun("point", "points"),
    Statistic.SIZE: Noun("card", "cards"),
    Statistic.REDRAWS: Noun("mulligan", "mulligans"),
}
# Entries of a drop-down that are followed by further controls.
_CARD_NUMBER = "card number"
_COPIES_OF = Noun("copy of", "copies of")
_CARDS_WHOSE = Noun("card whose", "cards whose")


class NounForm(Enum):
    ONE = auto()
    MANY = auto()
    WITH_ARTICLE = auto()

    def of(self, noun: Noun) -> str:
        if self is NounForm.WITH_ARTICLE:
            return card_kind(noun).text.removeprefix("is ")
        return noun.one if self is NounForm.ONE else noun.many


def subject_controls(
    options: Options,
    subject: Subject | None,
    set_subject: Setter[Any],
    *,
    in_a_test: bool = False,
    may_continue: bool = False,
) -> Iterator[Control]:
    """Yield the controls that choose a subject. None stands for "that same one"."""
    piles = options.piles
    within = replace(subject or Subject(), card=0)

    def choose(chosen: Subject | str | None) -> None:
        first_card = replace(within if within in piles.alone else Subject(), card=1)
        set_subject(first_card if chosen == _CARD_NUMBER else chosen)

    def move(chosen: Subject) -> None:
        set_subject(replace(chosen, card=min(card, piles.size(chosen) or card)))

    card = subject.card if subject else 0
    alone = piles.titles(piles.alone)
    sections: list[Mapping[Any, str]] = [
        {None: "that same one"} | alone if may_continue else alone,
        piles.titles(piles.quantified if in_a_test else []),
        piles.titles(piles.together),
        {_CARD_NUMBER: _CARD_NUMBER},
    ]
    title = piles.title(within)
    yield drop_down(
        "Whose cards", _CARD_NUMBER if card else subject, choose, *sections, title=title
    )
    if card:
        most = piles.size(within) or len(options.deck.deck)
        yield SpinBox("Which card", card, field_setter(set_subject, within, "card"), 1, most)
    if card and len(alone) > 1:
        yield Label("of")
        yield drop_down("Of which pile", within, move, alone, title=title)


def value_controls(
    name: str,
    sign: str,
    values: tuple[Term, ...],
    set_values: Setter[tuple[Term, ...]],
    *sections: Mapping[Any, str],
) -> Iterator[Control]:
    """Yield a drop-down for each value, with "or" between them."""

    def choose(at: int, value: Term | None) -> None:
        set_values(spliced(values, at, *filter(None, [value])))

    removal: dict[Term | None, str] = {None: _TAKE_OUT} if len(values) > 1 else {}
    for at, value in enumerate(values):
        if at:
            yield Label("nor" if sign == "!=" else "or")
        yield drop_down(name, value, partial(choose, at), removal, *sections, title=_title(value))


@lru_cache(maxsize=4)  # There may be 10,000, and they are listed again after every click.
def _places(cards: int) -> dict[Term, str]:
    return {number_term(place): str(place) for place in range(1, cards + 1)}


def _title(value: Term) -> str:
    """Return the title of a value that was typed, and is not on offer."""
    match value:
        case Name(text) | Text(text):
            return text
        case Call():
            return "the previous card's"
    return f"{number_in(value):f}"


class QuantityControls:
    """Makes the controls for a quantity's arguments: its filters, its column or its rivals."""

    def __init__(
        self, options: Options, quantity: Quantity, set_quantity: Setter[Quantity]
    ) -> None:
        self._options = options
        self._deck = options.deck
        self._quantity = quantity
        self._set: Setter[Quantity] = lambda new: set_quantity(options.fitted(new) or new)

    def controls(self, form: NounForm) -> Iterator[Control]:
        quantity, columns, piles = self._quantity, self._deck.columns, self._options.piles
        setter = partial(field_setter, self._set, quantity)
        if quantity.statistic in OF_FILTERS:
            yield from self._filters(form)
        elif quantity.statistic.family is Statistic.COUNT:
            yield self._what(0, quantity, form)
        elif column := quantity.column:
            titles = {c: columns[c] for c in self._options.columns_for(quantity.statistic)}
            yield drop_down(
                "Column", column, setter("column"), titles, title=columns.get(column, column)
            )
        elif rivals := quantity.rivals:
            others = piles.titles(piles.rivals(quantity.subject))
            yield drop_down("Against", rivals, setter("rivals"), others, title=piles.title(rivals))

    def additions(self) -> Actions:
        """Return the menu's actions that add a filter, or a value to one."""
        quantity = self._quantity
        if quantity.statistic not in OF_FILTERS:
            return {}
        filters = (*quantity.filters, self._options.default_filter(*quantity.filters))
        titles: dict[Operator, str] = {
            "and": "only cards that are also…",
            "or": "other cards as well…",
        }
        actions: Actions = {
            title: partial(self._set, replace(quantity, filters=filters, operator=operator))
            for operator, title in titles.items()
            if len(quantity.filters) == 1 or operator == quantity.operator
        }
        for at, test in enumerate(quantity.filters):
            if test.sign in _EQUALITIES and not self._options.depends_on_order(test):
                unused = (v for v in self._deck.values(test.word) if v not in test.values)
                if value := next(unused, None):
                    what = "card" if test.word == "name" else self._deck.columns[test.word]
                    wider = replace(test, values=(*test.values, value))
                    actions[f"another {what}…"] = partial(self._set_filter, at, wider)
        return actions

    def _set_filter(self, at: int, *new: CardFilter) -> None:
        """Replace a filter, or with nothing new take it out."""
        old = self._quantity
        if old.statistic not in OF_FILTERS:
            old = Quantity(old.subject, Statistic.COUNT)
        filters = spliced(old.filters, at, *new)
        self._set(replace(old, filters=filters, operator=old.operator if filters[1:] else "and"))

    def _noun(self, what: Quantity | CardFilter | Noun) -> Noun:
        """Return the noun of an entry in the "What" drop-down."""
        if not isinstance(what, Quantity):
            return what if isinstance(what, Noun) else self._deck.noun(what.word)
        title = self._deck.columns.get(what.column, "")
        match what.statistic, what.column:
            case Statistic.DISTINCT, column:
                noun = _NOUNS[Statistic.SIZE] if column == "name" else column_noun(title)
                return Noun(f"different {noun.one}", f"different {noun.many}")
            case Statistic.ALIKE, "name":
                return Noun("copy of the commonest card", "copies of the commonest card")
            case Statistic.ALIKE, _:
                return Noun(f"card of the commonest {title}", f"cards of the commonest {title}")
            case Statistic.RUN, _:
                noun, where = column_noun(title), " in the longest run"
            case _:
                noun = _NOUNS[what.statistic]
                where = "".join(f" in {self._noun(suit).many}" for suit in what.filters)
        return Noun(noun.one + where, noun.many + where)

    def _filters(self, form: NounForm) -> Iterator[Control]:
        for at, test in enumerate(self._quantity.filters):
            if at:
                yield self._operator(at, form)
                form = NounForm.MANY if form is NounForm.MANY else NounForm.WITH_ARTICLE
            if not test.sign:
                yield self._what(at, test, form)
            elif (test.word, test.sign) == ("name", "=="):
                yield self._what(at, _COPIES_OF, form)
                yield from self._values(at, test, "Card")
            else:
                yield self._what(at, _CARDS_WHOSE, form)
                yield from self._comparison(at, test)

    def _what(self, at: int, value: Quantity | CardFilter | Noun, form: NounForm) -> Control:
        """Return the drop-down of kinds of card and, for a count, of all else that is counted."""
        deck, quantity = self._deck, self._quantity

        def choose(chosen: Quantity | CardFilter | Noun) -> None:
            if isinstance(chosen, Noun):
                column = "name" if chosen is _COPIES_OF else next(iter(deck.columns))
                self._set_filter(at, self._options.column_filter(column))
            elif isinstance(chosen, CardFilter):
                self._set_filter(at, chosen)
            else:
                self._set(chosen)

        is_counted = not at and quantity.statistic.family is Statistic.COUNT
        counts = self._options.other_counts(quantity.subject) if is_counted else []
        sections: list[Iterable[Quantity | CardFilter | Noun]] = [
            *counts[:1],
            [_COPIES_OF, _CARDS_WHOSE] if len(deck.columns) > 1 else [_COPIES_OF],
            map(CardFilter, deck.tags),
            map(CardFilter, deck.built_in_kinds),
            *counts[1:],
        ]
        titled = ({each: form.of(self._noun(each)) for each in section} for section in sections)
        return drop_down("What", value, choose, *titled, title=form.of(self._noun(value)))

    def _operator(self, at: int, form: NounForm) -> Control:
        """Return the drop-down that joins a filter to the one before, or takes it out."""

        def choose(operator: Operator | None) -> None:
            if operator is None:
                self._set_filter(at)
            else:
                self._set(replace(self._quantity, operator=operator))

        also = "that are also" if form is NounForm.MANY else "that is also"
        titles: dict[Operator | None, str] = {"and": also, "or": "or", None: _TAKE_OUT}
        return drop_down("Which cards", self._quantity.operator, choose, titles)

    def _comparison(self, at: int, test: CardFilter) -> Iterator[Control]:
        deck = self._deck

        def choose_column(column: str) -> None:
            self._set_filter(at, self._options.column_filter(column))

        def choose_sign(sign: str) -> None:
            values = test.values if sign in _EQUALITIES else test.values[:1]
            self._set_filter(at, replace(test, sign=sign, values=values))

        is_one_card = self._options.piles.size(self._quantity.subject) == 1
        place = (
            {PLACE_WORD: "place in the pile"}
            if deck.is_place(PLACE_WORD) and not is_one_card
            else {}
        )
        yield drop_down("Column", test.word, choose_column, deck.columns | place, title=test.word)
        is_ordered = deck.is_place(test.word) or test.word in deck.number_columns
        signs = _EQUALITIES | _ORDERINGS if is_ordered else _EQUALITIES
        yield drop_down(
            "Relation", test.sign, choose_sign, signs, title=_ORDERINGS.get(test.sign, "")
        )
        yield from self._values(at, test, "Value")

    def _values(self, at: int, test: CardFilter, name: str) -> Iterator[Control]:
        deck = self._deck
        size = self._options.piles.size(self._quantity.subject)
        relative = {}
        if deck.is_place(test.word):
            values = _places(size or len(deck.deck))
        else:
            values = deck.values(test.word)
            if size != 1 and len(test.values) == 1:
                relative[previous(test.word)] = "the previous card" + "'s" * (name != "Card")
                if test.word in deck.number_columns and deck.is_place(PLACE_WORD):
                    relative[Name(PLACE_WORD)] = "its place in the pile"

        choose = field_setter(partial(self._set_filter, at), test, "values")
        return value_controls(name, test.sign, test.values, choose, values, relative)

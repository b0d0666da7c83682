"""One clause as controls: whose cards, what is measured of them, and how that must compare."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from deckgui.odds.builder.controls import (
    Actions,
    Control,
    Label,
    Setter,
    SpinBox,
    drop_down,
    field_setter,
)
from deckgui.odds.builder.options import LARGEST_NUMBER, Options, signs_for
from deckgui.odds.builder.quantity_controls import (
    NounForm,
    QuantityControls,
    subject_controls,
    value_controls,
)
from deckgui.odds.builder.sentence import (
    BETWEEN,
    YES_OR_NO,
    Clause,
    Quantity,
    Statistic,
    Subject,
    number_in,
    number_term,
    spliced,
)
from deckgui.odds.model.term import Number, Term, Text
from deckgui.odds.words.poker import POKER_HANDS

# By the family asked about, and whether the verb denies it.
_VERBS = {
    (Statistic.COUNT, False): "has",
    (Statistic.IS, False): "is",
    (Statistic.IS, True): "is not",
    (Statistic.BALANCED, False): "is balanced",
    (Statistic.BALANCED, True): "is not balanced",
    (Statistic.PATTERN, False): "has the shape",
    (Statistic.PATTERN, True): "does not have the shape",
    (Statistic.FIRST, False): "has its first",
    (Statistic.SUM, False): "has a total",
    (Statistic.MEAN, False): "has an average",
    (Statistic.MAX, False): "has a highest",
    (Statistic.MIN, False): "has a lowest",
    (Statistic.POKER, False): "makes at poker",
    (Statistic.SHOWDOWN, False): "plays poker against",
    (Statistic.BLACKJACK, False): "has a blackjack total",
    (Statistic.CRIBBAGE, False): "has a cribbage score",
}
_AMOUNTS = {
    ">=": "at least",
    "==": "exactly",
    "<=": "at most",
    BETWEEN: "from",
    ">": "more than",
    "<": "fewer than",
    "!=": "other than",
}
_LEVELS = {
    **{sign: f"of {_AMOUNTS[sign]}" for sign in (">=", "==", "<=")},
    **{BETWEEN: "from", ">": "above", "<": "below", "!=": "other than"},
}
_SIGN_TITLES = {
    Statistic.COUNT: _AMOUNTS,
    Statistic.FIRST: {"==": "at place", "<=": "at or before place", BETWEEN: "at a place from"},
    Statistic.POKER: _AMOUNTS | {">": "better than", "<": "worse than"},
}
_RESULTS: dict[tuple[str, Term], str] = {
    (sign, Text(result)): f"{result}s" if sign == "==" else f"does not {result}"
    for sign in ("==", "!=")
    for result in ("win", "tie", "lose")
}
_OF_SEVERAL_CARDS = ("pattern", "poker", "first", "mean", "max", "min")
_WITH_ARTICLE = ("pair", "straight", "flush", "full house", "straight flush")
_POKER_HANDS: dict[Term, str] = {
    Text(h): f"a {h}" if h in _WITH_ARTICLE else h for h in POKER_HANDS
}


class ClauseControls:
    """Makes the controls of one clause, and the clause that each choice in them leads to."""

    def __init__(self, options: Options, clause: Clause, set_clause: Setter[Clause]) -> None:
        self._options = options
        self._clause = clause
        self._quantity = clause.quantity
        self._family = clause.quantity.statistic.family
        self._set = set_clause
        self._set_values = field_setter(set_clause, clause, "values")
        self._arguments = QuantityControls(options, clause.quantity, self._set_quantity)

    def controls(self, before: Subject | None) -> Iterator[Control]:
        """Yield the controls in reading order. `before` is what "that same one" would mean."""
        clause, family = self._clause, self._family
        subject = None if clause.continues else self._quantity.subject
        choose = partial(self._set_subject, before)
        yield from subject_controls(
            self._options, subject, choose, in_a_test=True, may_continue=bool(before)
        )
        yield self._verb()
        form = NounForm.WITH_ARTICLE if family is Statistic.IS else NounForm.ONE
        if family is Statistic.COUNT:
            yield from self._comparison()
            form = NounForm.ONE if clause.values == (Number("1"),) else NounForm.MANY
        elif family is Statistic.PATTERN:
            shapes = self._options.named_values(self._quantity)
            yield from value_controls("Shape", clause.sign, clause.values, self._set_values, shapes)
            yield Label("by")
        yield from self._arguments.controls(form)
        if family is Statistic.SHOWDOWN:
            yield Label("and")
            yield drop_down("Result", (clause.sign, clause.values[0]), self._set_result, _RESULTS)
        elif family not in (Statistic.COUNT, Statistic.PATTERN, *YES_OR_NO):
            yield from self._comparison()

    def additions(self) -> Actions:
        """Return the menu's actions that lengthen this clause."""
        if self._family is not Statistic.PATTERN:
            return self._arguments.additions()
        values = self._clause.values
        unused = [each for each in self._options.named_values(self._quantity) if each not in values]
        return {"another shape…": partial(self._set_values, (*values, unused[0]))} if unused else {}

    def _replace(self, new: Clause) -> None:
        """Set another clause, which stays "that same one" if its subject is unchanged."""
        is_unmoved = new.quantity.subject == self._quantity.subject
        self._set(replace(new, continues=self._clause.continues and is_unmoved))

    def _set_subject(self, before: Subject | None, chosen: Subject | None) -> None:
        subject = chosen or before or Subject()
        clause = replace(self._clause, quantity=self._quantity.of(subject))
        is_new_card = subject.card and not self._quantity.subject.card
        if is_new_card or not self._options.allows(clause.quantity):
            clause = self._options.default_clause(subject)
        self._set(replace(clause, continues=chosen is None))

    def _set_quantity(self, quantity: Quantity) -> None:
        clause = replace(self._clause, quantity=quantity)
        if quantity.column != self._quantity.column and self._family is not Statistic.COUNT:
            usual = self._options.usual_clause(quantity)
            clause = usual if clause.sign == BETWEEN else replace(usual, sign=clause.sign)
        self._replace(clause)

    def _set_result(self, result: tuple[str, Term]) -> None:
        self._set(replace(self._clause, sign=result[0], values=result[1:]))

    def _verb(self) -> Control:
        options, clause, subject = self._options, self._clause, self._quantity.subject
        offered = {
            family: new
            for family, _ in _VERBS
            if not (subject.card and family.value in _OF_SEVERAL_CARDS)
            and (new := options.switched(self._quantity, family))
            and (family is not Statistic.PATTERN or options.named_values(new))
        }

        def choose(verb: tuple[Statistic, bool]) -> None:
            family, denies = verb
            new = clause if family is self._family else options.usual_clause(offered[family])
            has_denial = (family, True) in _VERBS
            self._replace(replace(new, sign="!=" if denies else "==") if has_denial else new)

        value = (self._family, clause.sign == "!=" and (self._family, True) in _VERBS)
        verbs = {
            verb: title for verb, title in _VERBS.items() if verb[0] in offered or verb == value
        }
        if options.piles.is_plural(subject):
            verbs = {verb: _in_the_plural(title) for verb, title in verbs.items()}
        return drop_down("What is tested", value, choose, verbs)

    def _comparison(self) -> Iterator[Control]:
        clause = self._clause

        def choose(sign: str) -> None:
            low = high = clause.values[0]
            if sign == BETWEEN and not self._options.has_named_ranks(self._quantity):
                high = number_term(min((number_in(low) or 0) + 2, LARGEST_NUMBER))
            self._set(replace(clause, sign=sign, values=(low, high) if sign == BETWEEN else (low,)))

        titles = _SIGN_TITLES.get(self._family, _LEVELS)
        signs = {sign: titles[sign] for sign in signs_for(self._family)}
        yield drop_down("Compared how", clause.sign, choose, signs)
        yield self._value(0, "Number")
        if clause.sign == BETWEEN:
            yield Label("to")
            yield self._value(1, "Up to")

    def _value(self, at: int, name: str) -> Control:
        def choose(new: Term) -> None:
            self._set_values(spliced(self._clause.values, at, new))

        value = self._clause.values[at]
        number = number_in(value) or 0
        if self._family is Statistic.POKER:
            return drop_down("Poker hand", value, choose, _POKER_HANDS)
        if ranks := self._options.named_values(self._quantity):
            return drop_down("Rank", value, choose, ranks, title=str(number))
        limits = self._options.number_limits(self._quantity)
        return SpinBox(name, number, lambda new: choose(number_term(new)), *limits)


def _in_the_plural(title: str) -> str:
    verb, space, rest = title.replace(" its ", " their ").partition(" ")
    return {"has": "have", "is": "are", "does": "do"}.get(verb, verb[:-1]) + space + rest

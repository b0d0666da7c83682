"""One clause as drop-downs: whose cards, what is asked of them, and how it must compare."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial

from deckgui.odds.builder.choices import LARGEST_NUMBER, Choices, signs_for
from deckgui.odds.builder.measure_slots import Form, MeasureSlots, values_slots, whose_slots
from deckgui.odds.builder.sentence import (
    BETWEEN,
    YES_OR_NO,
    Asks,
    Clause,
    Measure,
    Over,
    Shown,
    Whose,
)
from deckgui.odds.builder.slots import Number, Put, Slot, Words, pick, swapped
from deckgui.odds.language.text.printing import text_literal
from deckgui.odds.words.poker import POKER_HANDS

# By the family asked about, and whether the verb denies it.
_VERBS = {
    (Asks.COUNT, False): "has",
    (Asks.IS, False): "is",
    (Asks.IS, True): "is not",
    (Asks.BALANCED, False): "is balanced",
    (Asks.BALANCED, True): "is not balanced",
    (Asks.PATTERN, False): "has the shape",
    (Asks.PATTERN, True): "does not have the shape",
    (Asks.FIRST, False): "has its first",
    (Asks.SUM, False): "has a total",
    (Asks.MEAN, False): "has an average",
    (Asks.MAX, False): "has a highest",
    (Asks.MIN, False): "has a lowest",
    (Asks.POKER, False): "makes at poker",
    (Asks.SHOWDOWN, False): "plays poker against",
    (Asks.BLACKJACK, False): "has a blackjack total",
    (Asks.CRIBBAGE, False): "has a cribbage score",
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
    Asks.COUNT: _AMOUNTS,
    Asks.FIRST: {"==": "at place", "<=": "at or before place", BETWEEN: "at a place from"},
    Asks.POKER: _AMOUNTS | {">": "better than", "<": "worse than"},
}
_RESULTS = {
    (sign, text_literal(result)): f"{result}s" if sign == "==" else f"does not {result}"
    for sign in ("==", "!=")
    for result in ("win", "tie", "lose")
}
_OF_SEVERAL_CARDS = (Asks.PATTERN, Asks.POKER, Asks.FIRST, Asks.MEAN, Asks.MAX, Asks.MIN)
_WITH_ARTICLE = ("pair", "straight", "flush", "full house", "straight flush")
_POKER_HANDS = {text_literal(h): f"a {h}" if h in _WITH_ARTICLE else h for h in POKER_HANDS}


class ClauseSlots:
    """`meant` is the clause's piles, with "that same one" looked up."""

    def __init__(self, choices: Choices, clause: Clause, meant: Whose, put: Put[Clause]) -> None:
        self._choices = choices
        self._clause = clause
        self._shown = Shown(meant, clause.measure)
        self._put = put
        self._measure = MeasureSlots(choices, self._shown, self._put_measure)

    def slots(self, same_as: Whose | None) -> Iterator[Slot]:
        """With `same_as`, it may be about the same pile as the clause before."""
        clause = self._clause
        family = clause.measure.asks.family
        same = [Whose(over=Over.SAME)] if same_as else []
        put_whose = partial(self._put_whose, same_as)
        yield from whose_slots(self._choices, clause.whose, put_whose, *same, in_a_test=True)
        yield self._verb()
        if family is Asks.COUNT:
            yield from self._relation()
            yield from self._measure.slots(Form.ONE if clause.values == ("1",) else Form.MANY)
        elif family is Asks.PATTERN:
            shapes = {text_literal(shape): shape for shape in self._shapes()}
            yield from values_slots("Shape", clause.sign, clause.values, self._put_values, shapes)
            yield Words("by")
            yield from self._measure.slots(Form.ONE)
        else:
            yield from self._measure.slots(Form.WITH_ARTICLE if family is Asks.IS else Form.ONE)
            if family is Asks.SHOWDOWN:
                yield Words("and")
                yield pick(
                    "Result", (clause.sign, clause.values[0]), "", self._put_result, _RESULTS
                )
            elif family not in YES_OR_NO:
                yield from self._relation()

    def additions(self) -> dict[str, Callable[[], object]]:
        values = self._clause.values
        if self._clause.measure.asks is Asks.PATTERN:
            unused = [s for s in map(text_literal, self._shapes()) if s not in values]
            more = partial(self._put_values, (*values, *unused[:1]))
            return {"another shape…": more} if unused else {}
        return self._measure.additions()

    def _shapes(self) -> list[str]:
        return self._choices.shapes(self._clause.measure.column, self._shown.whose)

    def _as_said(self, clause: Clause) -> Clause:
        """It stays "that same one" as long as it is about those piles."""
        is_unmoved = clause.whose == self._shown.whose
        return replace(clause, whose=self._clause.whose) if is_unmoved else clause

    def _put_whose(self, same_as: Whose | None, whose: Whose) -> None:
        clause = self._clause
        meant = same_as if same_as and whose.over is Over.SAME else whose
        is_new_card = whose.card and not clause.whose.card
        if is_new_card or not self._choices.suits(clause.measure, meant):
            clause = self._choices.first_clause(meant)
        self._put(replace(clause, whose=whose))

    def _put_measure(self, measure: Measure) -> None:
        old = self._clause
        whose = self._choices.piles_for(measure, self._shown.whose) or self._shown.whose
        clause = replace(old, whose=whose, measure=measure)
        if measure.column != old.measure.column and measure.asks.family is not Asks.COUNT:
            fresh = self._choices.clause(Shown(whose, measure))
            clause = replace(fresh, sign=old.sign) if old.sign != BETWEEN else fresh
        self._put(self._as_said(clause))

    def _put_values(self, values: tuple[str, ...]) -> None:
        self._put(replace(self._clause, values=values))

    def _put_value(self, at: int, value: str) -> None:
        self._put_values(swapped(self._clause.values, at, value))

    def _put_result(self, result: tuple[str, str]) -> None:
        self._put(replace(self._clause, sign=result[0], values=result[1:]))

    def _verb(self) -> Slot:
        clause = self._clause
        family = clause.measure.asks.family
        starts = {asks: self._choices.start(asks, self._shown) for asks, _ in _VERBS}
        if (shaped := starts[Asks.PATTERN]) and not self._choices.shapes(
            shaped.measure.column, shaped.whose
        ):
            starts[Asks.PATTERN] = None
        if self._shown.whose.card:
            starts |= dict.fromkeys(_OF_SEVERAL_CARDS)

        def choose(verb: tuple[Asks, bool]) -> None:
            asks, denies = verb
            start = starts[asks]
            new = (
                self._as_said(self._choices.clause(start))
                if start and asks is not family
                else clause
            )
            has_denial = (asks, True) in _VERBS
            self._put(replace(new, sign="!=" if denies else "==") if has_denial else new)

        value = (family, clause.sign == "!=" and (family, True) in _VERBS)
        verbs = {verb: title for verb, title in _VERBS.items() if starts[verb[0]] or verb == value}
        if self._choices.piles.is_plural(clause.whose):
            verbs = {verb: _in_the_plural(title) for verb, title in verbs.items()}
        return pick("What is tested", value, "", choose, verbs)

    def _relation(self) -> Iterator[Slot]:
        clause = self._clause
        asks = clause.measure.asks

        def choose(sign: str) -> None:
            low = clause.values[0]
            is_named = self._choices.names_ranks(clause.measure)
            high = (
                low if is_named or sign != BETWEEN else str(min(Decimal(low) + 2, LARGEST_NUMBER))
            )
            self._put(replace(clause, sign=sign, values=(low, high) if sign == BETWEEN else (low,)))

        titles = _SIGN_TITLES.get(asks.family, _LEVELS)
        yield pick("Compared how", clause.sign, "", choose, {s: titles[s] for s in signs_for(asks)})
        yield self._value(0, "Number")
        if clause.sign == BETWEEN:
            yield Words("to")
            yield self._value(1, "Up to")

    def _value(self, at: int, name: str) -> Slot:
        measure = self._clause.measure
        value = self._clause.values[at]
        put = partial(self._put_value, at)
        if measure.asks is Asks.POKER:
            return pick("Poker hand", value, "", put, _POKER_HANDS)
        if self._choices.names_ranks(measure):
            return pick("Rank", value, value, put, self._choices.deck.values(measure.column))
        numbers = self._choices.numbers(measure)
        return Number(
            name=name,
            value=value,
            put=put,
            least=numbers.least,
            most=LARGEST_NUMBER,
            decimals=numbers.decimals,
        )


def _in_the_plural(title: str) -> str:
    verb, space, rest = title.replace(" its ", " their ").partition(" ")
    return {"has": "have", "is": "are", "does": "do"}.get(verb, verb[:-1]) + space + rest

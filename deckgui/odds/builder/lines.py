"""A whole sentence as lines of drop-downs, one clause to a line."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from deckgui.odds.builder.choices import Choices
from deckgui.odds.builder.clause_slots import ClauseSlots
from deckgui.odds.builder.measure_slots import Form, MeasureSlots, whose_slots
from deckgui.odds.builder.sentence import (
    YES_OR_NO,
    Asks,
    Clause,
    Joined,
    Joiner,
    Measure,
    Over,
    Paired,
    Part,
    Sentence,
    Shown,
    Single,
    Typed,
    Whose,
)
from deckgui.odds.builder.slots import Button, Line, Menu, Pick, Put, Slot, Words, pick, swapped

Actions = Mapping[str, Callable[[], object]]
_Head = Asks | type

_MOST_CLAUSES = 16
_HEADS = {
    Asks.COUNT: "How many",
    Asks.SUM: "The total",
    Asks.MEAN: "The average",
    Asks.MAX: "The highest",
    Asks.MIN: "The lowest",
    Asks.FIRST: "The place of the first",
    Asks.PATTERN: "The shape by",
    Asks.POKER: "The poker hand",
    Asks.SHOWDOWN: "The showdown",
    Asks.BLACKJACK: "The blackjack total",
    Asks.CRIBBAGE: "The cribbage score",
}
_GROUP_OPENERS = {Joiner.OR: "either", Joiner.AND: "both"}


def _adding(actions: Actions) -> list[Slot]:
    return [Menu("Add to this line", "+", actions)] if actions else []


def sentence_lines(choices: Choices, sentence: Sentence, put: Put[Sentence]) -> list[Line]:
    asked = sentence.asked

    def put_asked(new: Single | Paired) -> None:
        put(replace(sentence, asked=new))

    def put_given(new: Joined | None) -> None:
        put(replace(sentence, given=new))

    about = _first_measure(choices, asked.down if isinstance(asked, Paired) else asked).whose
    condition = Joined((choices.first_clause(about if about.over is Over.ONE else Whose()),))
    more = {} if sentence.given else {"given that…": partial(put_given, condition)}
    if isinstance(asked, Paired):
        lines = _paired_lines(choices, asked, put_asked, more)
    else:
        head = _head(choices, asked, put_asked, pair=put_asked)
        lines = _single_lines(choices, asked, put_asked, [head], more)
    if sentence.given:
        lead: list[Slot] = [Words("given that")]
        lines += joined_lines(choices, sentence.given, put_given, lead, may_go=True)
    return lines


def _single_lines(
    choices: Choices, asked: Single, put: Put[Single], lead: list[Slot], more: Actions
) -> list[Line]:
    def put_test(new: Joined | None) -> None:
        put(new or Joined((choices.first_clause(Whose()),)))

    if isinstance(asked, Joined):
        return joined_lines(choices, asked, put_test, lead, more=more)
    if isinstance(asked, Shown):
        return [Line(lead, list(_shown_slots(choices, asked, put, more)))]
    return [Line(lead, [Words(asked.text, is_typed=True), *_adding(more)])]


def _paired_lines(
    choices: Choices, pair: Paired, put: Put[Single | Paired], more: Actions
) -> list[Line]:
    def side(asked: Single, put_side: Put[Single], name: str) -> list[Line]:
        lead: list[Slot] = [Words(name), _head(choices, asked, put_side)]
        return _single_lines(choices, asked, put_side, lead, more)

    head = _head(choices, pair.down, put, pair=lambda _: None)
    # The rows' own kind of question is kept as it stands.
    back = replace(
        head, value=Paired, put=lambda to: put(pair.down) if to == head.value else head.put(to)
    )
    return [
        Line([back]),
        *side(pair.down, lambda new: put(replace(pair, down=new)), "rows:"),
        *side(pair.across, lambda new: put(replace(pair, across=new)), "columns:"),
    ]


def _first_measure(choices: Choices, asked: Single) -> Shown:
    first = asked.parts[0] if isinstance(asked, Joined) else asked
    if isinstance(first, Typed):
        return choices.counting(Whose())
    return Shown(first.whose, first.measure)


def _head(
    choices: Choices, asked: Single, put: Put[Single], *, pair: Put[Paired] | None = None
) -> Pick:
    """With no `pair`, it is one side of a two-way table already."""
    old = _first_measure(choices, asked)
    if old.whose.over is not Over.ONE or old.measure.asks in YES_OR_NO:
        whose = old.whose if old.whose.over is Over.ONE else Whose()
        old = choices.counting(replace(whose, card=0))
    starts = {asks: choices.start(asks, old) for asks in _HEADS} | {old.measure.asks.family: old}

    def choose(head: _Head) -> None:
        if head is Paired and pair:
            pair(Paired(asked, Joined((choices.first_clause(Whose()),))))
        elif head is Joined:
            is_kept = old.measure.asks is not Asks.COUNT or choices.piles.size(old.whose) != 1
            put(Joined((choices.clause(old) if is_kept else choices.first_clause(old.whose),)))
        elif isinstance(head, Asks) and (start := starts[head]):
            put(start)

    value: _Head = asked.measure.asks.family if isinstance(asked, Shown) else type(asked)
    chance: dict[_Head, str] = {Joined: "The chance that" if pair else "Whether"}
    table: dict[_Head, str] = {Paired: "A two-way table"} if pair else {}
    heads: dict[_Head, str] = {asks: title for asks, title in _HEADS.items() if starts[asks]}
    return pick("What is asked", value, "The odds of", choose, chance, heads, table)


def _shown_slots(choices: Choices, shown: Shown, put: Put[Shown], more: Actions) -> Iterator[Slot]:
    def put_measure(measure: Measure) -> None:
        put(Shown(choices.piles_for(measure, shown.whose) or shown.whose, measure))

    def put_whose(whose: Whose) -> None:
        is_suited = choices.suits(shown.measure, whose)
        put(Shown(whose, shown.measure) if is_suited else choices.counting(whose))

    family = shown.measure.asks.family
    measure = MeasureSlots(choices, shown, put_measure)
    what = measure.slots(Form.MANY if family is Asks.COUNT else Form.ONE)
    whose = whose_slots(choices, shown.whose, put_whose)
    if family is Asks.SHOWDOWN:
        yield from (Words("of"), *whose, Words("against"), *what)
    else:
        yield from (*what, Words("in" if family in (Asks.COUNT, Asks.FIRST) else "of"), *whose)
    if family is Asks.FIRST:
        yield Words("(0 if none)")
    yield from _adding({**measure.additions(), **more})


def joined_lines(
    choices: Choices,
    test: Joined,
    put: Put[Joined | None],
    lead: list[Slot],
    *,
    more: Actions | None = None,
    may_go: bool = False,
) -> list[Line]:
    """If the test `may_go`, taking out its only clause puts None."""
    editor = _Editor(choices, test, put)
    lines = []
    for group in test.groups:
        is_bracketed = test.is_mixed and len(group) > 1
        for at in group:
            slots = editor.slots(at, more or {})
            if may_go or len(test.parts) > 1:
                slots.append(Button("Take out this line", "×", partial(editor.remove, at)))
            before = [editor.joiner(at)] if at else lead
            if is_bracketed and at == group.start:
                slots.insert(0, Words(_GROUP_OPENERS[test.outer.other]))
            elif is_bracketed:
                before, slots = [], [*before, *slots]
            lines.append(Line(before, slots, group if is_bracketed else None))
    return lines


def _strays(test: Joined) -> list[int]:
    """Clauses about "that same one" that have nothing to refer to."""
    places = range(len(test.parts))
    return [at for at in places if test.over(at) is Over.SAME and not test.may_say_same(at)]


class _Editor:
    def __init__(self, choices: Choices, test: Joined, put: Put[Joined | None]) -> None:
        self._choices = choices
        self._test = test
        self._put = put

    def slots(self, at: int, more: Actions) -> list[Slot]:
        test = self._test
        part = test.parts[at]
        actions: dict[str, Callable[[], object]] = {}
        if len(test.parts) < _MOST_CLAUSES:
            actions |= {f"{joiner.value}…": partial(self._add, at, joiner) for joiner in Joiner}
        if isinstance(part, Typed):
            slots: list[Slot] = [Words(part.text, is_typed=True)]
        else:
            clause = ClauseSlots(self._choices, part, test.meant(at), partial(self._put_part, at))
            slots = list(clause.slots(test.meant(at - 1) if test.may_say_same(at) else None))
            actions |= clause.additions()
        regrouped = replace(test, outer=test.outer.other)
        if test.is_mixed and not _strays(regrouped):
            actions["group the lines the other way"] = partial(self._put, regrouped)
        return [*slots, *_adding({**actions, **more})]

    def joiner(self, at: int) -> Slot:
        test = self._test

        def choose(joiner: Joiner) -> None:
            self._mend(replace(test, joiners=swapped(test.joiners, at - 1, joiner)))

        return pick("Joined by", test.joiners[at - 1], "", choose, {j: j.value for j in Joiner})

    def _put_part(self, at: int, part: Part) -> None:
        self._mend(self._test.with_part(at, part))

    def _add(self, at: int, joiner: Joiner) -> None:
        test = self._test
        whose = test.meant(at)
        new = self._choices.first_clause(whose)
        if whose.over is not Over.ONE:
            new = replace(new, whose=Whose(over=Over.SAME))
        parts = swapped(test.parts, at, test.parts[at], new)
        self._mend(Joined(parts, (*test.joiners[:at], joiner, *test.joiners[at:]), test.outer))

    def remove(self, at: int) -> None:
        test = self._test
        if len(test.parts) == 1:
            self._put(None)
            return
        is_followed = at + 1 < len(test.parts) and test.over(at + 1) is Over.SAME
        if is_followed and test.over(at) is not Over.SAME:
            test = _spelt_out(test, at + 1, test.meant(at))
        # The first of a group takes the group's joiner with it, so that the rest stay apart.
        opens = any(len(group) > 1 and at == group.start for group in test.groups)
        joiners = swapped(test.joiners, at if opens or not at else at - 1)
        self._mend(Joined(swapped(test.parts, at), joiners, test.outer))

    def _mend(self, test: Joined) -> None:
        if not test.is_mixed:
            test = replace(test, outer=Joiner.AND)
        elif _strays(test) and not _strays(other := replace(test, outer=test.outer.other)):
            test = other
        for at in range(len(test.parts)):
            part = test.parts[at]
            if at in _strays(test):
                test = _spelt_out(test, at, test.meant(at - 1) if at else Whose())
            if isinstance(part, Clause) and not self._choices.suits(part.measure, test.meant(at)):
                test = test.with_part(at, self._choices.first_clause(test.meant(at)))
        self._put(test)


def _spelt_out(test: Joined, at: int, whose: Whose) -> Joined:
    part = test.parts[at]
    assert isinstance(part, Clause)
    return test.with_part(at, replace(part, whose=whose))

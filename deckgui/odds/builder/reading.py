"""The text of a question as a sentence. Whatever is not plainly a drop-down's stays typed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from deckgui.odds.builder.choices import Choices, previous, signs_for
from deckgui.odds.builder.sentence import (
    BETWEEN,
    OF_COLUMNS,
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
    Trait,
    Typed,
    Whose,
)
from deckgui.odds.language.text.printing import text_literal
from deckgui.odds.model.rules import Until
from deckgui.odds.model.term import (
    Arithmetic,
    Call,
    Comparison,
    Items,
    Logic,
    Name,
    Negative,
    Not,
    Number,
    OrBetter,
    Term,
    Text,
    dashed_numbers,
    signs_of,
    text_of,
)
from deckgui.odds.words.poker import POKER_HANDS, poker_hand_named
from deckgui.odds.words.showdown import SHOWDOWN_RESULTS

_ASKS = {asks.value: asks for asks in Asks}
_QUANTIFIERS = {over.value: over for over in (Over.EACH, Over.SOME)}
_LISTING = {"in": "==", "not in": "!="}
_TEST_WORDS = ("any", "all", "has", "true", "false")


class _Unsayable(Exception):
    """No drop-downs say this."""


def _need(condition: object) -> None:
    if not condition:
        raise _Unsayable


def read_sentence(question: Term, given: Term | None, choices: Choices) -> Sentence:
    reader = _Reader(choices)
    condition = None if given is None else reader.test(given)
    if isinstance(question, Items) and len(question.operands) == 2:
        return Sentence(Paired(*map(reader.asked, question.operands)), condition)
    return Sentence(reader.asked(question), condition)


def read_rule(node: Term, choices: Choices) -> Joined:
    """The test of a pile's rule. `until ace` waits for one ace."""
    is_a_wait = isinstance(choices.piles.unsaid.rule, Until) and isinstance(node, Name)
    if is_a_wait and (kind := choices.deck.kind_meant(text_of(node))):
        counted = Measure(Asks.COUNT, traits=(Trait(kind),))
        return Joined((Clause(Whose(), counted, ">=", ("1",)),))
    return _Reader(choices).test(node)


def _joiner(node: Term) -> Joiner | None:
    if isinstance(node, Call) and node.word in _QUANTIFIERS:
        node = node.children[0]
    return Joiner(node.operator) if isinstance(node, Logic) else None


def _operands(node: Term, joiner: Joiner) -> list[Term]:
    if isinstance(node, Logic) and node.operator == joiner.value:
        return [each for child in node.children for each in _operands(child, joiner)]
    return [node]


class _Reader:
    """Where a method takes `among`, that is the piles of the any(…) or all(…) that it is in."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._deck = choices.deck
        self._piles = choices.piles

    def asked(self, node: Term) -> Joined | Shown | Typed:
        test = self.test(node)
        is_a_test = isinstance(node, Logic | Comparison | Not | OrBetter) or (
            not isinstance(node, Text) and text_of(node) in _TEST_WORDS
        )
        if is_a_test or isinstance(test.parts[0], Clause):
            return test
        try:
            shown = self._shown(node, None)
            _need(shown.measure.asks not in YES_OR_NO)
        except _Unsayable:
            return Typed(node.written)
        return shown

    def test(self, node: Term) -> Joined:
        outer = _joiner(node) or Joiner.AND
        parts: list[Part] = []
        joiners: list[Joiner] = []
        for child in _operands(node, outer):
            inner = _joiner(child) or outer
            run = [part for each in _operands(child, inner) for part in self._parts(each, inner)]
            parts += run
            joiners += [outer, *[inner] * (len(run) - 1)]
        test = Joined(tuple(parts), tuple(joiners[1:]), outer)
        return test if test.is_mixed else replace(test, outer=Joiner.AND)

    def _parts(self, node: Term, joiner: Joiner) -> Sequence[Part]:
        try:
            if isinstance(node, Call) and node.word in _QUANTIFIERS:
                return self._quantified(node, joiner)
            return [self._clause(node, None)]
        except _Unsayable:
            return [Typed(node.written)]

    def _quantified(self, node: Term, joiner: Joiner) -> list[Clause]:
        body, *named = node.children
        _need(len(named) < 2)
        if named:
            names = self._names(named[0])
            _need(sum(name in self._piles.groups for name in names) == 1)
        else:
            _need(len(self._piles.singles) > 1 and not self._piles.in_a_rule)
            players = self._piles.players
            _need(len(players) > 1 or players[0].copies)
            names = (players[0].name,) if len(players) == 1 else ()
        among = Whose(names, over=_QUANTIFIERS[text_of(node)])
        first, *others = (self._clause(each, among) for each in _operands(body, joiner))
        return [first, *(replace(each, whose=Whose(over=Over.SAME)) for each in others)]

    def _names(self, node: Term) -> tuple[str, ...]:
        if isinstance(node, Arithmetic) and set(node.signs) == {"+"}:
            return tuple(name for child in node.children for name in self._names(child))
        _need(isinstance(node, Name) and node.word in self._piles.singles | self._piles.groups)
        return (text_of(node),)

    def _whose(self, nodes: Sequence[Term], among: Whose | None) -> Whose:
        """From a word's last argument, if it has one."""
        if not nodes:
            _need(among or self._piles.may_go_unnamed)
            return among or Whose()
        node, *others = nodes
        _need(among is None and not others)
        if isinstance(node, Call) and node.word == "card":
            place, *within = node.children
            piles = self._whose(within, None)
            _need(isinstance(place, Number) and place.digits.isdigit() and not piles.card)
            _need(1 <= int(text_of(place)) <= (self._piles.size(piles) or len(self._deck.deck)))
            return replace(piles, card=int(text_of(place)))
        whose = self._piles.named(self._names(node))
        _need(not self._piles.is_several(whose))
        return whose

    def _clause(self, node: Term, among: Whose | None) -> Clause:
        if isinstance(node, Comparison):
            return self._comparison(node, among)
        if isinstance(node, OrBetter):
            return self._poker_hand(node.children[0], ">=", among)
        if isinstance(node, Not):
            denied = self._clause(node.children[0], among)
            _need(denied.measure.asks in YES_OR_NO and denied.sign == "==")
            return replace(denied, sign="!=")
        with suppress(_Unsayable):
            takes_better = (
                self._piles.in_a_rule and poker_hand_named(text_of(node)) != POKER_HANDS[0]
            )
            return self._poker_hand(node, ">=" if takes_better else "==", among)
        shown = self._shown(node, among)
        if shown.measure.asks is Asks.COUNT and text_of(node) != Asks.COUNT.value:
            _need(self._piles.size(shown.whose) == 1)
            return Clause(shown.whose, replace(shown.measure, asks=Asks.IS))
        _need(shown.measure.asks is Asks.BALANCED)
        return Clause(shown.whose, shown.measure)

    def _poker_hand(self, node: Term, sign: str, among: Whose | None) -> Clause:
        hand = poker_hand_named(text_of(node)) or ""
        _need(isinstance(node, Name | Call) and hand in POKER_HANDS)
        _need(not self._deck.knows(text_of(node)))
        whose = self._whose(node.children, among)
        return Clause(whose, Measure(Asks.POKER), sign, (text_literal(hand),))

    def _comparison(self, node: Term, among: Whose | None) -> Clause:
        left, *rights = node.children
        sign = signs_of(node)[0]
        if signs_of(node) == ("<=", "<="):
            sign = BETWEEN
            left, rights = rights[0], [left, rights[1]]
        else:
            _need(len(rights) == 1)
        shown = self._shown(left, among)
        measure = shown.measure
        _need(text_of(left) != "total" or measure.column == "value")  # Or it has to be asked back.
        if sign in _LISTING and measure.asks is Asks.PATTERN:
            sign = _LISTING[sign]
            rights = list(rights[0].children)
        _need(sign in signs_for(measure.asks) and measure.asks not in YES_OR_NO)
        values = tuple(self._value(each, measure) for each in rights)
        is_of_one_card = measure.asks is Asks.COUNT and self._piles.size(shown.whose) == 1
        if is_of_one_card and sign == "==" and values in (("0",), ("1",)):
            sign = "==" if values == ("1",) else "!="
            return Clause(shown.whose, replace(measure, asks=Asks.IS), sign)
        return Clause(shown.whose, measure, sign, values)

    def _value(self, node: Term, measure: Measure) -> str:
        if measure.asks is Asks.PATTERN:
            shape = "-".join(dashed_numbers(node))
            _need(shape or isinstance(node, Text))
            return text_literal(shape or text_of(node))
        is_a_name = isinstance(node, Text) or (
            isinstance(node, Name) and node.word not in self._deck.headings
        )
        if measure.asks in (Asks.POKER, Asks.SHOWDOWN):
            names = POKER_HANDS if measure.asks is Asks.POKER else SHOWDOWN_RESULTS
            name = poker_hand_named(text_of(node)) or text_of(node)
            _need(is_a_name and name in names)
            return text_literal(name)
        if self._choices.names_ranks(measure) and isinstance(node, Name):
            _need(node.word.upper() in self._deck.values(measure.column))
            return node.word.upper()
        number = self._number(node)
        _need(self._choices.numbers(measure).holds(number))
        return number

    def _number(self, node: Term) -> str:
        unsigned = node.children[0] if isinstance(node, Negative) else node
        _need(isinstance(unsigned, Number))
        return f"{'-' * (node is not unsigned)}{text_of(unsigned)}"

    def _shown(self, node: Term, among: Whose | None) -> Shown:
        _need(isinstance(node, Name | Call))
        arguments = list(node.children)
        asks = _ASKS.get(text_of(node))
        if asks is Asks.SHOWDOWN:
            _need(len(arguments) == 2)
            measure = Measure(asks, rivals=self._piles.named(self._names(arguments.pop())))
        elif asks in (*OF_COLUMNS, Asks.COUNT, Asks.FIRST):
            _need(arguments)
            measure = self._with_argument(asks, arguments.pop(0))
        elif text_of(node) == "total":
            measure = self._with_argument(Asks.SUM, Name(self._deck.total_column))
        elif asks is Asks.POINTS and arguments and (suit := self._suit(arguments[0])):
            measure = Measure(asks, traits=(Trait(suit),))
            del arguments[0]
        elif asks:
            _need(text_of(node) not in self._deck.headings)
            measure = Measure(asks)
        else:
            measure = Measure(Asks.COUNT, traits=(self._kind(text_of(node)),))
        whose = self._whose(arguments, among)
        _need(self._choices.suits(measure, whose))
        return Shown(whose, measure)

    def _suit(self, node: Term) -> str | None:
        is_a_word = isinstance(node, Name) and node.word not in self._piles.singles
        kind = self._deck.kind_meant(text_of(node)) if is_a_word else None
        return kind if kind in self._deck.suits and kind not in self._piles.singles else None

    def _kind(self, word: str) -> Trait:
        kind = self._deck.kind_meant(word)
        _need(kind)
        return Trait(kind or "")

    def _with_argument(self, asks: Asks, node: Term) -> Measure:
        if asks in OF_COLUMNS:
            column = self._deck.column_meant(text_of(node)) or ""
            _need(isinstance(node, Name) and column in self._choices.columns_for(asks))
            return Measure(asks, column)
        joiner = Joiner(node.operator) if isinstance(node, Logic) else Joiner.AND
        return Measure(asks, traits=tuple(map(self._trait, _operands(node, joiner))), joiner=joiner)

    def _trait(self, node: Term) -> Trait:
        if isinstance(node, Name):
            return self._kind(node.word)
        _need(isinstance(node, Comparison) and len(node.children) == 2)
        left, right = node.children
        column = (
            text_of(left)
            if self._deck.is_place(text_of(left))
            else self._deck.column_meant(text_of(left))
        )
        _need(isinstance(left, Name) and column)
        column = column or ""
        sign = signs_of(node)[0]
        nodes = right.children if sign in _LISTING else (right,)
        values = tuple(self._constant(each, column) for each in nodes)
        _need(len(values) == 1 or previous(column) not in values)
        return Trait(column, _LISTING.get(sign, sign), values)

    def _constant(self, node: Term, column: str) -> str:
        """A word or a text is kept as it was written, and so keeps its meaning."""
        if isinstance(node, Name | Text):
            return node.written
        if isinstance(node, Call) and node.word == "previous":
            argument, *others = node.arguments
            is_column = isinstance(argument, Name) and self._deck.column_meant(argument.word)
            _need(is_column == column and not others)
            return previous(column)
        return self._number(node)

"""The text of a question as a sentence. Whatever is not plainly a drop-down's stays typed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from deckgui.core.errors import InputError
from deckgui.odds.language.over_piles import SHOWDOWN_RESULTS
from deckgui.odds.language.syntax import Node, dashed_numbers, parse, source_of, text_literal
from deckgui.odds.measures.poker import POKER_HANDS, poker_hand_named
from deckgui.odds.piles import Rule
from deckgui.odds.sentences.choices import Choices, previous, signs_for
from deckgui.odds.sentences.values import (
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

_ASKS = {asks.value: asks for asks in Asks}
_QUANTIFIERS = {over.value: over for over in (Over.EACH, Over.SOME)}
_LISTING = {"in": "==", "not in": "!="}
_TEST_FORMS = ("logic", "compare", "not", "or better")
_TEST_WORDS = ("any", "all", "has", "true", "false")


class _Unsayable(Exception):
    """No drop-downs say this."""


def _need(condition: object) -> None:
    if not condition:
        raise _Unsayable


def is_readable(text: str) -> bool:
    try:
        parse(text, "question")
    except InputError:
        return False
    return True


def read_sentence(question: str, given: str, choices: Choices) -> Sentence:
    condition = None
    if is_readable(given):
        condition = _Reader(given, choices).test(parse(given, "given"))
    elif given.strip():
        condition = Joined((Typed(given),))
    if not is_readable(question):
        return Sentence(Typed(question), condition)
    node = parse(question, "question")
    if node.form == "list" and len(node.children) == 2:
        texts = [source_of(question, side) for side in node.children]
        if all(map(is_readable, texts)):
            sides = (_Reader(text, choices).asked(parse(text, "question")) for text in texts)
            return Sentence(Paired(*sides), condition)
    return Sentence(_Reader(question, choices).asked(node), condition)


def read_rule(text: str, node: Node, choices: Choices) -> Joined:
    """The test of a pile's rule. `until ace` waits for one ace."""
    is_a_wait = choices.piles.unsaid.rule is Rule.UNTIL and node.form == "word"
    if is_a_wait and (kind := choices.deck.kind_meant(node.text)):
        counted = Measure(Asks.COUNT, traits=(Trait(kind),))
        return Joined((Clause(Whose(), counted, ">=", ("1",)),))
    return _Reader(text, choices).test(node)


def _joiner(node: Node) -> Joiner | None:
    if node.form == "call" and node.text in _QUANTIFIERS:
        node = node.children[0]
    return Joiner(node.operators[0]) if node.form == "logic" else None


def _operands(node: Node, joiner: Joiner) -> list[Node]:
    if node.form == "logic" and node.operators[0] == joiner.value:
        return [each for child in node.children for each in _operands(child, joiner)]
    return [node]


class _Reader:
    """Where a method takes `among`, that is the piles of the any(…) or all(…) that it is in."""

    def __init__(self, text: str, choices: Choices) -> None:
        self._text = text
        self._choices = choices
        self._deck = choices.deck
        self._piles = choices.piles

    def asked(self, node: Node) -> Joined | Shown | Typed:
        test = self.test(node)
        is_a_test = node.form in _TEST_FORMS or (node.form != "text" and node.text in _TEST_WORDS)
        if is_a_test or isinstance(test.parts[0], Clause):
            return test
        try:
            shown = self._shown(node, None)
            _need(shown.measure.asks not in YES_OR_NO)
        except _Unsayable:
            return Typed(self._text.strip())
        return shown

    def test(self, node: Node) -> Joined:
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

    def _parts(self, node: Node, joiner: Joiner) -> Sequence[Part]:
        try:
            if node.form == "call" and node.text in _QUANTIFIERS:
                return self._quantified(node, joiner)
            return [self._clause(node, None)]
        except _Unsayable:
            return [Typed(source_of(self._text, node))]

    def _quantified(self, node: Node, joiner: Joiner) -> list[Clause]:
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
        among = Whose(names, over=_QUANTIFIERS[node.text])
        first, *others = (self._clause(each, among) for each in _operands(body, joiner))
        return [first, *(replace(each, whose=Whose(over=Over.SAME)) for each in others)]

    def _names(self, node: Node) -> tuple[str, ...]:
        if node.form == "arithmetic" and set(node.operators) == {"+"}:
            return tuple(name for child in node.children for name in self._names(child))
        _need(node.form == "word" and node.text in self._piles.singles | self._piles.groups)
        return (node.text,)

    def _whose(self, nodes: Sequence[Node], among: Whose | None) -> Whose:
        """From a word's last argument, if it has one."""
        if not nodes:
            _need(among or self._piles.may_go_unnamed)
            return among or Whose()
        node, *others = nodes
        _need(among is None and not others)
        if node.form == "call" and node.text == "card":
            place, *within = node.children
            piles = self._whose(within, None)
            _need(place.form == "number" and place.text.isdigit() and not piles.card)
            _need(1 <= int(place.text) <= (self._piles.size(piles) or len(self._deck.deck)))
            return replace(piles, card=int(place.text))
        whose = self._piles.named(self._names(node))
        _need(not self._piles.is_several(whose))
        return whose

    def _clause(self, node: Node, among: Whose | None) -> Clause:
        if node.form == "compare":
            return self._comparison(node, among)
        if node.form == "or better":
            return self._poker_hand(node.children[0], ">=", among)
        if node.form == "not":
            denied = self._clause(node.children[0], among)
            _need(denied.measure.asks in YES_OR_NO and denied.sign == "==")
            return replace(denied, sign="!=")
        with suppress(_Unsayable):
            takes_better = self._piles.in_a_rule and poker_hand_named(node.text) != POKER_HANDS[0]
            return self._poker_hand(node, ">=" if takes_better else "==", among)
        shown = self._shown(node, among)
        if shown.measure.asks is Asks.COUNT and node.text != Asks.COUNT.value:
            _need(self._piles.size(shown.whose) == 1)
            return Clause(shown.whose, replace(shown.measure, asks=Asks.IS))
        _need(shown.measure.asks is Asks.BALANCED)
        return Clause(shown.whose, shown.measure)

    def _poker_hand(self, node: Node, sign: str, among: Whose | None) -> Clause:
        hand = poker_hand_named(node.text) or ""
        _need(node.form in ("word", "call") and hand in POKER_HANDS)
        _need(not self._deck.knows(node.text))
        whose = self._whose(node.children, among)
        return Clause(whose, Measure(Asks.POKER), sign, (text_literal(hand),))

    def _comparison(self, node: Node, among: Whose | None) -> Clause:
        left, *rights = node.children
        sign = node.operators[0]
        if node.operators == ("<=", "<="):
            sign = BETWEEN
            left, rights = rights[0], [left, rights[1]]
        else:
            _need(len(rights) == 1)
        shown = self._shown(left, among)
        measure = shown.measure
        _need(left.text != "total" or measure.column == "value")  # Or it has to be asked back.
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

    def _value(self, node: Node, measure: Measure) -> str:
        if measure.asks is Asks.PATTERN:
            shape = "-".join(dashed_numbers(node))
            _need(shape or node.form == "text")
            return text_literal(shape or node.text)
        is_a_name = node.form == "text" or (
            node.form == "word" and node.text not in self._deck.headings
        )
        if measure.asks in (Asks.POKER, Asks.SHOWDOWN):
            names = POKER_HANDS if measure.asks is Asks.POKER else SHOWDOWN_RESULTS
            name = poker_hand_named(node.text) or node.text
            _need(is_a_name and name in names)
            return text_literal(name)
        if self._choices.names_ranks(measure) and node.form == "word":
            _need(node.text.upper() in self._deck.values(measure.column))
            return node.text.upper()
        number = self._number(node)
        _need(self._choices.numbers(measure).holds(number))
        return number

    def _number(self, node: Node) -> str:
        unsigned = node.children[0] if node.form == "negate" else node
        _need(unsigned.form == "number")
        return f"{'-' * (node is not unsigned)}{unsigned.text}"

    def _shown(self, node: Node, among: Whose | None) -> Shown:
        _need(node.form in ("word", "call"))
        arguments = list(node.children)
        asks = _ASKS.get(node.text)
        if asks is Asks.SHOWDOWN:
            _need(len(arguments) == 2)
            measure = Measure(asks, rivals=self._piles.named(self._names(arguments.pop())))
        elif asks in (*OF_COLUMNS, Asks.COUNT, Asks.FIRST):
            _need(arguments)
            measure = self._with_argument(asks, arguments.pop(0))
        elif node.text == "total":
            measure = self._with_argument(
                Asks.SUM, Node("word", node.span, self._deck.total_column)
            )
        elif asks is Asks.POINTS and arguments and (suit := self._suit(arguments[0])):
            measure = Measure(asks, traits=(Trait(suit),))
            del arguments[0]
        elif asks:
            _need(node.text not in self._deck.headings)
            measure = Measure(asks)
        else:
            measure = Measure(Asks.COUNT, traits=(self._kind(node.text),))
        whose = self._whose(arguments, among)
        _need(self._choices.suits(measure, whose))
        return Shown(whose, measure)

    def _suit(self, node: Node) -> str | None:
        is_a_word = node.form == "word" and node.text not in self._piles.singles
        kind = self._deck.kind_meant(node.text) if is_a_word else None
        return kind if kind in self._deck.suits and kind not in self._piles.singles else None

    def _kind(self, word: str) -> Trait:
        kind = self._deck.kind_meant(word)
        _need(kind)
        return Trait(kind or "")

    def _with_argument(self, asks: Asks, node: Node) -> Measure:
        if asks in OF_COLUMNS:
            column = self._deck.column_meant(node.text) or ""
            _need(node.form == "word" and column in self._choices.columns_for(asks))
            return Measure(asks, column)
        joiner = Joiner(node.operators[0]) if node.form == "logic" else Joiner.AND
        return Measure(asks, traits=tuple(map(self._trait, _operands(node, joiner))), joiner=joiner)

    def _trait(self, node: Node) -> Trait:
        if node.form == "word":
            return self._kind(node.text)
        _need(node.form == "compare" and len(node.children) == 2)
        left, right = node.children
        column = left.text if self._deck.is_place(left.text) else self._deck.column_meant(left.text)
        _need(left.form == "word" and column)
        column = column or ""
        sign = node.operators[0]
        nodes = right.children if sign in _LISTING else (right,)
        values = tuple(self._constant(each, column) for each in nodes)
        _need(len(values) == 1 or previous(column) not in values)
        return Trait(column, _LISTING.get(sign, sign), values)

    def _constant(self, node: Node, column: str) -> str:
        """A word or a text is kept as it was written, and so keeps its meaning."""
        if node.form in ("word", "text"):
            return source_of(self._text, node)
        if node.form == "call" and node.text == "previous":
            _need(
                [(c.form, self._deck.column_meant(c.text)) for c in node.children]
                == [("word", column)]
            )
            return previous(column)
        return self._number(node)

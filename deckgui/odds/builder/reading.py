"""Turning terms into a sentence. A term stays as it is unless drop-downs plainly mean the same."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from deckgui.odds.builder.options import Options, signs_for
from deckgui.odds.builder.sentence import (
    BETWEEN,
    OF_COLUMNS,
    OF_FILTERS,
    YES_OR_NO,
    Asked,
    CardFilter,
    Clause,
    Compound,
    Operator,
    Quantity,
    Sentence,
    Statistic,
    Subject,
    number_in,
    previous,
)
from deckgui.odds.model import term as terms
from deckgui.odds.model.term import Call, Comparison, Logic, Name, Number, Term, Text
from deckgui.odds.words.poker import POKER_HANDS, poker_hand_named
from deckgui.odds.words.showdown import SHOWDOWN_RESULTS

_STATISTICS = {statistic.value: statistic for statistic in Statistic}
_LIST_SIGNS = {"in": "==", "not in": "!="}


class _Inexpressible(Exception):
    """No drop-downs mean this term."""


def _require(condition: object) -> None:
    if not condition:
        raise _Inexpressible


def read_sentence(question: Term, given: Term | None, options: Options) -> Sentence:
    """Return the sentence of a question and its condition."""
    reader = _Reader(options.deck, options.piles)
    is_two_way = isinstance(question, terms.Items) and len(question.operands) == 2
    asked = map(reader.asked, question.children if is_two_way else [question])
    return Sentence(tuple(asked), reader.test(given) if given else None)


def read_test(term: Term, options: Options) -> Compound:
    """Return the clauses of a test."""
    return _Reader(options.deck, options.piles).test(term)


def _operator(term: Term, default: Operator) -> Operator:
    """Return the operator that joins a test's parts, looking inside a quantifier."""
    match term:
        case (Logic() as test) | Call(word="any" | "all", arguments=[Logic() as test, *_]):
            return test.operator
    return default


def _operands(term: Term, operator: Operator) -> list[Term]:
    """Return what this operator joins, however it is bracketed."""
    if isinstance(term, Logic) and term.operator == operator:
        return [each for child in term.operands for each in _operands(child, operator)]
    return [term]


@dataclass(frozen=True)
class _Reader(Options):
    """Reads terms with these options. Its private methods raise `_Inexpressible` on failing."""

    # Inside any(…) or all(…), the subject of every clause.
    quantified: Subject | None = None

    def asked(self, term: Term) -> Asked:
        test = self.test(term)
        match term:
            case Logic() | Comparison() | terms.Not() | terms.OrBetter():
                return test
            case Name() | Call() if term.word in ("any", "all", "has", "true", "false"):
                return test
        if isinstance(test.parts[0], Clause):
            return test
        with suppress(_Inexpressible):
            if (quantity := self._quantity(term)).statistic not in YES_OR_NO:
                return quantity
        return term

    def test(self, term: Term) -> Compound:
        outer = _operator(term, "and")
        parts: list[Clause | Term] = []
        operators: list[Operator] = []
        for group in _operands(term, outer):
            inner = _operator(group, outer)
            run = [part for each in _operands(group, inner) for part in self.parts(each, inner)]
            parts += run
            operators += [outer, *[inner] * (len(run) - 1)]
        test = Compound(tuple(parts), tuple(operators[1:]), outer)
        return test if test.is_mixed else replace(test, outer="and")

    def parts(self, term: Term, operator: Operator) -> Sequence[Clause | Term]:
        """Return a term's clause, or a quantifier's several, or else the term itself."""
        with suppress(_Inexpressible):
            match term:
                case Call(word="any" | "all" as quantifier, arguments=[body, *piles]):
                    inside = replace(self, quantified=Subject(self._group(piles), 0, quantifier))
                    first, *others = map(inside._clause, _operands(body, operator))
                    return [first, *(replace(each, continues=True) for each in others)]
            return [self._clause(term)]
        return [term]

    def _group(self, arguments: Sequence[Term]) -> tuple[str, ...]:
        """Return the piles that a quantifier goes through, from its arguments after the test."""
        if arguments:
            names = self._names(arguments[0])
            _require(not arguments[1:] and sum(name in self.piles.groups for name in names) == 1)
            return names
        players = self.piles.players
        _require(len(self.piles.singles) > 1 and not self.piles.in_a_rule)
        _require(players[1:] or players[0].copies)
        return () if players[1:] else (players[0].name,)

    def _names(self, term: Term) -> tuple[str, ...]:
        """Return the piles of a sum such as `me + board`."""
        if isinstance(term, Name) and term.word in self.piles.singles | self.piles.groups:
            return (term.word,)
        _require(added := terms.added_terms(term))
        return tuple(name for each in added for name in self._names(each))

    def _subject(self, arguments: Sequence[Term]) -> Subject:
        """Return the subject that a word's last argument names, or that having none implies."""
        match arguments, self.quantified:
            case [], _ if self.quantified or self.piles.may_go_unnamed:
                return self.quantified or Subject()
            case [Call(word="card", arguments=[Number(card), *piles])], None if card.isdigit():
                subject = self._subject(piles)
                size = self.piles.size(subject) or len(self.deck.deck)
                _require(not subject.card and 1 <= int(card) <= size)
                return replace(subject, card=int(card))
            case [piles_added], None:
                names = self._names(piles_added)
                _require(self.piles.groups.keys().isdisjoint(names))
                return self.piles.named(names)
        raise _Inexpressible

    def _clause(self, term: Term) -> Clause:
        match term:
            case Comparison([low, value, high], ("<=", "<=")):
                return self._comparison(value, BETWEEN, (low, high))
            case Comparison([value, other], [sign]):
                return self._comparison(value, sign, (other,))
            case terms.OrBetter(hand):
                return self._poker_hand(hand, ">=")
            case terms.Not(test):
                denied = self._clause(test)
                _require(denied.quantity.statistic in YES_OR_NO and denied.sign == "==")
                return replace(denied, sign="!=")
        word = terms.text_of(term)
        with suppress(_Inexpressible):
            takes_better = self.piles.in_a_rule and poker_hand_named(word) != POKER_HANDS[0]
            return self._poker_hand(term, ">=" if takes_better else "==")
        quantity = self._quantity(term)
        if quantity.statistic is Statistic.COUNT and word != "count":
            _require(self.piles.size(quantity.subject) == 1)
            return Clause(replace(quantity, statistic=Statistic.IS))
        _require(quantity.statistic is Statistic.BALANCED)
        return Clause(quantity)

    def _poker_hand(self, term: Term, sign: str) -> Clause:
        match term:
            case Name(word=word) | Call(word=word) if not self.deck.knows(word):
                _require((hand := poker_hand_named(word) or "") in POKER_HANDS)
                quantity = Quantity(self._subject(term.children), Statistic.POKER)
                return Clause(quantity, sign, (Text(hand),))
        raise _Inexpressible

    def _comparison(self, left: Term, sign: str, others: tuple[Term, ...]) -> Clause:
        quantity = self._quantity(left)
        statistic = quantity.statistic
        # A total of any other column has to be asked back.
        _require(terms.text_of(left) != "total" or quantity.column == "value")
        if sign in _LIST_SIGNS and statistic is Statistic.PATTERN:
            sign, others = _LIST_SIGNS[sign], others[0].children
        _require(sign in signs_for(statistic) and statistic not in YES_OR_NO)
        values = tuple(self._value(each, quantity) for each in others)
        is_one_card = statistic is Statistic.COUNT and self.piles.size(quantity.subject) == 1
        if is_one_card and sign == "==" and (count := number_in(values[0])) in (0, 1):
            return Clause(replace(quantity, statistic=Statistic.IS), "==" if count else "!=")
        return Clause(quantity, sign, values)

    def _value(self, term: Term, quantity: Quantity) -> Term:
        """Return a constant that a quantity is compared with, spelt as its drop-down has it."""
        text = terms.text_of(term)
        match quantity.statistic, term:
            case Statistic.PATTERN, _:
                _require((sizes := terms.dashed_numbers(term)) or isinstance(term, Text))
                return Text("-".join(sizes) or text)
            case Statistic.POKER | Statistic.SHOWDOWN, _:
                is_a_word = isinstance(term, Name) and text not in self.deck.headings
                names = POKER_HANDS if quantity.rivals is None else SHOWDOWN_RESULTS
                name = poker_hand_named(text) or text
                _require((is_a_word or isinstance(term, Text)) and name in names)
                return Text(name)
            case _, Name() if self.has_named_ranks(quantity):
                _require((rank := Name(text.upper())) in self.deck.values(quantity.column))
                return rank
        _require(self.fits_spin_box(number_in(term), quantity))
        return term

    def _quantity(self, term: Term) -> Quantity:
        _require(isinstance(term, Name | Call))
        word, arguments = terms.text_of(term), term.children
        statistic = _STATISTICS.get(word)
        if word == "total":
            statistic, arguments = Statistic.SUM, (Name(self.deck.total_column), *arguments)
        elif not statistic:  # `aces` is short for `count(aces)`.
            statistic, arguments = Statistic.COUNT, (Name(word), *arguments)
        match statistic, arguments:
            case Statistic.SHOWDOWN, [own, others]:
                rivals = self.piles.named(self._names(others))
                quantity = Quantity(self._subject([own]), statistic, rivals=rivals)
            case _, [Name(word=name), *rest] if statistic in OF_COLUMNS:
                column = self.deck.column_meant(name) or ""
                _require(column in self.columns_for(statistic))
                quantity = Quantity(self._subject(rest), statistic, column)
            case _, [test, *rest] if statistic in OF_FILTERS:
                operator = _operator(test, "and")
                filters = tuple(map(self._filter, _operands(test, operator)))
                quantity = Quantity(self._subject(rest), statistic, "", filters, operator)
            case Statistic.POINTS, [Name(word=name), *rest] if suit := self._suit(name):
                quantity = Quantity(self._subject(rest), statistic, filters=(CardFilter(suit),))
            case _:
                _require(statistic not in (*OF_COLUMNS, *OF_FILTERS, Statistic.SHOWDOWN))
                _require(word not in self.deck.headings)
                quantity = Quantity(self._subject(arguments), statistic)
        _require(self.allows(quantity))
        return quantity

    def _suit(self, word: str) -> str | None:
        """Return the suit that a word names, unless a pile has that name."""
        suit = self.deck.kind_meant(word)
        is_a_pile = word in self.piles.singles or suit in self.piles.singles
        return suit if suit in self.deck.suits and not is_a_pile else None

    def _filter(self, term: Term) -> CardFilter:
        match term:
            case Name(word=word) if kind := self.deck.kind_meant(word):
                return CardFilter(kind)
            case Comparison([Name(word=word), other], [sign]):
                if column := word if self.deck.is_place(word) else self.deck.column_meant(word):
                    others = other.children if sign in _LIST_SIGNS else (other,)
                    values = tuple(self._cell(each, column) for each in others)
                    _require(len(values) == 1 or previous(column) not in values)
                    return CardFilter(column, _LIST_SIGNS.get(sign, sign), values)
        raise _Inexpressible

    def _cell(self, term: Term, column: str) -> Term:
        """Return what a column is compared with. A constant stays as typed, to keep its meaning."""
        match term:
            case Call(word="previous", arguments=[Name(word=word)]):
                _require(self.deck.column_meant(word) == column)
                return previous(column)
        _require(isinstance(term, Name | Text) or number_in(term) is not None)
        return term

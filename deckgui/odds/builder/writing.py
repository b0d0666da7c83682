"""Turning a sentence into terms."""

from collections.abc import Sequence

from deckgui.odds.builder.options import Options
from deckgui.odds.builder.sentence import (
    BETWEEN,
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
)
from deckgui.odds.model import term as terms
from deckgui.odds.model.term import Term


def write_sentence(sentence: Sentence, options: Options) -> tuple[Term, Term | None]:
    """Return the question and its condition."""
    asked = tuple(_asked(each, options) for each in sentence.asked)
    given = write_test(sentence.given, options) if sentence.given else None
    return terms.Items(asked) if asked[1:] else asked[0], given


def _asked(asked: Asked, options: Options) -> Term:
    match asked:
        case Compound():
            return write_test(asked, options)
        case Quantity(subject, Statistic.SUM, options.deck.total_column):
            return _call("total", _cards(subject, options))
        case Quantity():
            return _quantity(asked, options)
    return asked


def write_test(test: Compound, options: Options) -> Term:
    """Return the term of a test, with each bracketed group nested in it."""
    parts: list[Clause | Term] = []
    for group in test.groups:
        inner = test.parts[group.start : group.stop]
        is_bracketed = test.is_mixed and len(group) > 1
        parts += [_joined_parts(inner, test.inner, options)] if is_bracketed else inner
    is_uniform = test.operators and not test.is_mixed
    return _joined_parts(parts, test.operators[0] if is_uniform else test.outer, options)


def _joined_parts(parts: Sequence[Clause | Term], operator: Operator, options: Options) -> Term:
    """Return the parts joined by one operator, with clauses that continue in one quantifier."""
    runs: list[tuple[Subject, list[Term]]] = []
    for part in parts:
        if not isinstance(part, Clause):
            runs.append((Subject(), [part]))
        elif part.continues:
            runs[-1][1].append(_clause(part, options))
        else:
            runs.append((part.quantity.subject, [_clause(part, options)]))
    tests = [
        _call(each.quantifier, _joined(run, operator), _added(each.names))
        if each.quantifier
        else run[0]
        for each, run in runs
    ]
    return _joined(tests, operator)


def _clause(clause: Clause, options: Options) -> Term:
    quantity = clause.quantity
    left = _quantity(quantity, options)
    match quantity.statistic, quantity.filters:
        case Statistic.COUNT, [CardFilter(kind, "")]:
            left = _call(kind, _cards(quantity.subject, options))
        case Statistic.IS, [CardFilter(kind, "")]:
            left = _call(options.deck.singular(kind), _cards(quantity.subject, options))
        case Statistic.IS, _:
            return _compared(left, "==", (terms.Number("1" if clause.sign == "==" else "0"),))
    if quantity.statistic in YES_OR_NO:
        return left if clause.sign == "==" else terms.Not(left)
    return _compared(left, clause.sign, clause.values)


def _quantity(quantity: Quantity, options: Options) -> Term:
    cards = _cards(quantity.subject, options)
    match quantity:
        case Quantity(subject, rivals=Subject() as rivals):
            return _call("showdown", *map(_added, map(options.piles.names_of, (subject, rivals))))
        case Quantity(_, Statistic.SUM, "value"):
            return _call("total", cards)
    word = "count" if quantity.statistic is Statistic.IS else quantity.statistic.value
    arguments = [
        _compared(terms.Name(each.word), each.sign, each.values) for each in quantity.filters
    ]
    arguments += [terms.Name(quantity.column)] if quantity.column else []
    return _call(word, _joined(arguments, quantity.operator) if arguments else None, cards)


def _cards(subject: Subject, options: Options) -> Term | None:
    """Return the last argument of a word that measures this subject, if it needs one."""
    is_implied = subject.quantifier or (options.piles.default_title and not subject.names)
    piles = None if is_implied else _added(options.piles.names_of(subject))
    return _call("card", terms.Number(str(subject.card)), piles) if subject.card else piles


def _compared(left: Term, sign: str, values: tuple[Term, ...]) -> Term:
    if sign == BETWEEN:
        return terms.Comparison((values[0], left, values[1]), ("<=", "<="))
    if len(values) > 1:
        return terms.Comparison((left, terms.Items(values)), ("in" if sign == "==" else "not in",))
    return terms.Comparison((left, *values), (sign,)) if sign else left


def _call(word: str, *arguments: Term | None) -> Term:
    return terms.Call(word, tuple(filter(None, arguments))) if any(arguments) else terms.Name(word)


def _joined(tests: Sequence[Term], operator: Operator) -> Term:
    return terms.Logic(tuple(tests), operator) if tests[1:] else tests[0]


def _added(names: Sequence[str]) -> Term | None:
    piles = tuple(terms.Name(name) for name in names if name)
    if len(piles) < 2:
        return next(iter(piles), None)
    return terms.Arithmetic(piles, ("+",) * (len(piles) - 1))

"""Parsing a question's text into a `Term`. The text is only ever parsed, never run."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Literal, NoReturn

from deckgui.core.errors import InputError, UnexpectedWord
from deckgui.core.words import quoted, suggestion
from deckgui.odds.model.term import (
    KEYWORDS,
    Arithmetic,
    Call,
    Comparison,
    Given,
    Items,
    Logic,
    Name,
    Negative,
    Not,
    Number,
    OrBetter,
    Source,
    Span,
    Term,
    Text,
    Unreadable,
    signs_of,
)

MAX_LENGTH = 1000
MAX_DEPTH = 50


class TooLarge(InputError):
    """The refusal of text that is past a limit, in any language."""


@dataclass(frozen=True)
class _Token:
    kind: str
    text: str
    span: Span


_TOKEN = re.compile(
    r"""(?P<range>\.\.+|…)
      | (?P<number>(?![2-9]{2}[so]\b)[0-9]+(?:\.[0-9]+)?|\.[0-9]+)
      | (?P<word>(?i:high\ card|two\ pairs?|full\ house|(?:straight|royal)\ flush
                     |(?:three|four|five)\ of\ a\ kind)\b|\w+)
      | (?P<text>"(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”|‘[^’]*’)
      | (?P<sign>//|=[<>](?!=)|[=!<>]=|<>|&&?|\|\|?|[-+*/%<>=(),!≤≥≠×÷−–])
      | (?P<other>\S)""",
    re.VERBOSE,
)
_SAME_SIGN = {
    **{"=": "==", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="},
    **{"×": "*", "÷": "/", "−": "-", "–": "-"},
    **{"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not"},
}
# Operators only where one is due, so that a deck may still have columns of these names.
_OPERATOR_WORDS = {"is": "==", "is not": "!=", "et": "and", "ou": "or", "entre": "between"}
_TWO_WORD_SIGNS = {
    ("or", "better"): "or better",
    ("not", "in"): "not in",
    ("is", "in"): "in",
    ("is", "not"): "is not",
    ("is not", "in"): "not in",
    ("is", "between"): "between",
    ("not", "between"): "not between",
    ("is not", "between"): "not between",
}
_SUIT_WORDS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}
_ADVICE = {"[": "( )", "{": "( )"}
_LONGEST_TYPO = 3  # of a keyword
_SMALL_NUMBERS = ("a", "an", "one", "two", "three", "four", "five", "un", "une", "deux", "trois")
_DENIALS = ("no", "without", "aucun", "aucune", "non", "pas", "sans")
_RANGE_ADVICE = "Write a range as in hcp between 15 and 17."
_GIVEN = ("given", "sachant")
# Their first argument is a test.
_TAKING_A_TEST = ("any", "all", "hands", "count", "first", "if")
_HAVING = ("has", "have", "holds")
# Words that may stand between two others, or that have advice of their own.
_JOINERS = {*KEYWORDS, *_OPERATOR_WORDS, *_HAVING, "between", "better", "to", *_GIVEN}
_TURNED_SIGNS = {"=>": ">=", "=<": "<="}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
_SUMS = ("+", "-")
_PRODUCTS = ("*", "/", "//", "%")


def read_question(text: str, field: str = "question") -> Term:
    """Return the term of this text, which is `Unreadable` if it does not parse."""
    try:
        return parse(text, field)
    except InputError:
        return Unreadable(text, source=Source(field, text, (0, len(text))))


def read_condition(text: str) -> Term | None:
    """Return the term of a condition, or None if the text is blank."""
    return read_question(text, "given") if text.strip() else None


def syntax_error(term: Unreadable) -> InputError:
    """Return the reason why this text did not parse."""
    if term.refusal:
        why = term.refusal
        return InputError(why.message, why.field, why.span, readings=why.readings)
    try:
        parse(term.text, term.source.field)
    except InputError as error:
        return error
    raise AssertionError(term)


def parse(text: str, field: str, span: Span | None = None) -> Term:
    """Parse the text, or a span of it. Raise InputError with the place of any fault."""
    start, stop = span or (0, len(text))
    if (length := stop - start) > MAX_LENGTH:
        raise TooLarge(
            f"A question has at most {MAX_LENGTH:,} characters, and this has {length:,}.", field
        )
    return _Parser(text, field, start, stop).whole()


def _is_part_of_a_name(token: _Token) -> bool:
    return token.kind == "word" and token.text not in _JOINERS


def _stray_word_advice(before: _Token | None, word: _Token, after: Sequence[_Token]) -> str:
    """Return advice on a word that stands where an operator is due, with a space before it."""
    follows_a_number = before is not None and before.kind == "number"
    if word.text in _HAVING:
        return ' Put the pile in brackets, as in aces(north) >= 1 or has("KS", north).'
    if word.text in _GIVEN:
        return " What is given comes once, after the whole question."
    if word.text == "of" and not follows_a_number:
        return ' Ask for a card as in has("KH").'
    if before and follows_a_number and word.text in tuple("cdhs"):
        return f' Ask for a card as in has("{before.text}{word.text.upper()}").'
    if len(word.text) <= _LONGEST_TYPO and (close := suggestion(word.text, KEYWORDS)):
        return close
    if before and before.text in _DENIALS:
        return " Write none as in kings == 0."
    ends_a_test = after[0].kind == "end" or after[0].text in KEYWORDS
    if follows_a_number or (before and before.text in _SMALL_NUMBERS and ends_a_test):
        return ' Write a count as in aces >= 2, and put "and" between two tests.'
    if before and before.text in ("all", "any"):
        return f" Write it with brackets, as in {before.text}({word.text})."
    advice = ' Put "and" between two tests, as in count(red and king).'
    if before and before.kind == "word":
        words = (before, word, *takewhile(_is_part_of_a_name, after))
        name = " ".join(token.text for token in words)
        return f"{advice} If {quoted(name)} is one name, write {name.replace(' ', '_')}."
    return advice


class _Parser:
    """Recursive descent, with a method for each level of precedence from `_or` to `_atom`."""

    def __init__(self, text: str, field: str, start: int, stop: int) -> None:
        self._text = text
        self._field = field
        self._depth = 0
        self._stop = start
        self._tokens: list[_Token] = []
        for match in _TOKEN.finditer(text, start, stop):
            token = self._token(match)
            if self._tokens and (sign := _TWO_WORD_SIGNS.get((self._next.text, token.text))):
                token = _Token("sign", sign, (self._tokens.pop().span[0], token.span[1]))
            self._tokens.append(token)
        self._tokens.append(_Token("end", "", (stop, stop)))
        self._before = {token: before for before, token in pairwise(self._tokens)}
        self._tokens.reverse()

    def _token(self, match: re.Match[str]) -> _Token:
        kind = match.lastgroup or ""
        text = match[0]
        if text in _SUIT_WORDS:
            return _Token("word", _SUIT_WORDS[text], match.span())
        if kind == "range":
            self._fail(_RANGE_ADVICE, match.span())
        if text in _TURNED_SIGNS:
            self._fail(f"Write {_TURNED_SIGNS[text]}, with the equals sign last.", match.span())
        if kind == "other":
            if text in "\"'“‘":
                self._fail("This quote is never closed.", match.span())
            advice = f"; write {_ADVICE[text]}" if text in _ADVICE else ""
            self._fail(f"{quoted(text)} has no meaning in a question{advice}.", match.span())
        if kind != "text":
            text = _SAME_SIGN.get(text, text.casefold())
        return _Token("sign" if text in KEYWORDS else kind, text, match.span())

    def _fail(self, message: str, span: Span) -> NoReturn:
        raise InputError(message, self._field, span)

    @property
    def _next(self) -> _Token:
        return self._tokens[-1]

    @property
    def _next_operator(self) -> str:
        return _OPERATOR_WORDS.get(self._next.text, self._next.text)

    def _take(self) -> _Token:
        token = self._tokens.pop()
        self._stop = token.span[1]
        return token

    def _since(self, start: int) -> Source:
        """Return the source of all that has been taken since this place, brackets included."""
        return Source(self._field, self._text, (start, self._stop))

    def whole(self) -> Term:
        start = self._next.span[0]
        term = self._items()
        if self._next.text in _GIVEN and self._field == "question":
            self._take()
            term = Given(term, self._items(), source=self._since(start))
        if self._next.kind != "end":
            self._unexpected("an operator or the end")
        return term

    def _items(self) -> Term:
        """Parse one question or, with commas between them, several."""
        start = self._next.span[0]
        items = [self._or()]
        while self._next.text == ",":
            comma = self._take()
            is_between_digits = self._before[comma].kind == "number" == self._next.kind
            if is_between_digits and comma.span[1] == self._next.span[0]:
                self._fail("Write a number with no comma, as in 7.5 or 1000.", comma.span)
            items.append(self._or())
        # As a whole question, `1+aces` may be a number, so there only `1+ aces` is a test.
        tests = [self._as_test(item, needs_space=self._field == "question") for item in items]
        if len(items) == 1:
            return tests[0]
        if tests != items:  # As in `4+ diamonds, 5+ clubs`.
            return Logic(tuple(tests), "and", source=self._since(start))
        return Items(tuple(items), source=self._since(start))

    def _as_test(self, term: Term, *, needs_space: bool = False) -> Term:
        """Read `5+ spades` as `spades >= 5`, for a place where a test is due."""
        match term:
            case Arithmetic((Number() as number, Name() | Call() | Text() as counted), ("+",)):
                if re.match(r"\+\s" if needs_space else r"\+", self._text[number.span[1] :]):
                    return Comparison((counted, number), (">=",), source=term.source)
        return term

    def _unexpected(self, wanted: str) -> NoReturn:
        token = self._next
        if token.kind == "end":
            self._fail(f"The question ends where {wanted} should follow.", token.span)
        if token.text == "to":
            self._fail(_RANGE_ADVICE, token.span)
        advice = ""
        if token.kind == "word":
            advice = _stray_word_advice(self._before.get(token), token, self._tokens[-2::-1])
        message = f"Expected {wanted}, not {quoted(token.text)}.{advice}"
        raise UnexpectedWord(message, self._field, token.span)

    def _descend(self) -> _Token:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            message = f"A question nests at most {MAX_DEPTH} levels deep."
            raise TooLarge(message, self._field, self._next.span)
        return self._take()

    def _or(self) -> Term:
        return self._logic("or", self._and)

    def _and(self) -> Term:
        return self._logic("and", self._not)

    def _logic(self, operator: Literal["and", "or"], operand: Callable[[], Term]) -> Term:
        start = self._next.span[0]
        tests = [operand()]
        while self._next_operator == operator:
            self._take()
            tests.append(operand())
        if len(tests) == 1:
            return tests[0]
        return Logic(tuple(map(self._as_test, tests)), operator, source=self._since(start))

    def _not(self) -> Term:
        if self._next.text != "not":
            return self._comparison()
        start = self._descend().span[0]
        test = self._as_test(self._not())
        self._depth -= 1
        return Not(test, source=self._since(start))

    def _comparison(self) -> Term:
        start = self._next.span[0]
        sides = [self._sum()]
        if self._next_operator in ("between", "not between"):
            return self._between(sides[0], start)
        signs: list[str] = []
        while self._next_operator in _COMPARISONS and not isinstance(sides[-1], Items):
            signs.append(self._next_operator)
            self._take()
            sides.append(self._list() if "in" in signs[-1] else self._sum())
        term = sides[0]
        if signs:
            term = Comparison(tuple(sides), tuple(signs), source=self._since(start))
        if self._next.text != "or better":
            return term
        self._take()
        if signs_of(term) in (("==",), (">=",)):
            return Comparison(term.children, (">=",), source=self._since(start))
        return OrBetter(term, source=self._since(start))

    def _between(self, value: Term, start: int) -> Term:
        is_denied = self._take().text == "not between"
        low = self._sum()
        if self._next_operator != "and":
            self._fail(_RANGE_ADVICE, (low.span[0], self._next.span[1]))
        self._take()
        within = Comparison((low, value, self._sum()), ("<=", "<="), source=self._since(start))
        return Not(within, source=within.source) if is_denied else within

    def _sum(self) -> Term:
        return self._arithmetic(_SUMS, self._product)

    def _product(self) -> Term:
        return self._arithmetic(_PRODUCTS, self._negative)

    def _arithmetic(self, allowed: Sequence[str], operand: Callable[[], Term]) -> Term:
        start = self._next.span[0]
        operands = [operand()]
        signs = []
        while self._next.text in allowed:
            signs.append(self._take().text)
            operands.append(operand())
        if not signs:
            return operands[0]
        source = self._since(start)
        return Arithmetic(tuple(operands), tuple(signs), " " not in source.written, source=source)

    def _negative(self) -> Term:
        if self._next.text != "-":
            return self._atom()
        start = self._descend().span[0]
        operand = self._negative()
        self._depth -= 1
        return Negative(operand, source=self._since(start))

    def _list(self, many: bool = True) -> Items:
        if self._next.text != "(":
            self._unexpected("a list in brackets, such as (2, 3)")
        start = self._descend().span[0]
        items = [self._or()]
        while many and self._next.text == ",":
            self._take()
            if self._next.text != ")":
                items.append(self._or())
        if self._next.text != ")":
            self._unexpected("a closing bracket")
        self._depth -= 1
        self._take()
        return Items(tuple(items), source=self._since(start))

    def _atom(self) -> Term:
        start = self._next.span[0]
        if self._next.text == "(":
            (inner,) = self._list(many=False).operands
            has_operators = isinstance(inner, Logic | Comparison | Arithmetic)
            return replace(inner, source=self._since(start)) if has_operators else inner
        if self._next.kind not in ("number", "text", "word"):
            self._unexpected("a number, a word or a bracket")
        token = self._take()
        source = self._since(start)
        if token.kind == "number":
            return Number(token.text, source=source)
        if token.kind == "text":
            mark = token.text[0]
            return Text(token.text[1:-1].replace(mark * 2, mark), source=source)
        spelling = _SUIT_WORDS.get(source.written, source.written)
        if self._next.text != "(":
            return Name(spelling, source=source)
        first, *others = self._list().operands
        first = self._as_test(first) if token.text in _TAKING_A_TEST else first
        return Call(spelling, (first, *others), source=self._since(start))

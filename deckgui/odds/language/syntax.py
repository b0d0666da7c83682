"""A question's text as a tree. The text is only ever parsed, never run."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Literal, NoReturn

from deckgui.core.errors import InputError, UnexpectedWord
from deckgui.core.words import quoted, suggestion

MAX_LENGTH = 1000
MAX_DEPTH = 50
KEYWORDS = ("and", "or", "not", "in")
# Their first argument is asked of each of several piles.
OVER_PILES_WORDS = ("any", "all", "hands", "highest", "lowest", "showdown")

Form = Literal[
    "number",
    "text",
    "word",
    "call",
    "list",
    "negate",
    "not",
    "logic",
    "compare",
    "arithmetic",
    "or better",
    "given",
]
Span = tuple[int, int]


class ProseError(InputError):
    """The text is an English sentence, so advice on any one of its words would be no help."""


@dataclass(frozen=True)
class Node:
    """A run such as `a + b - c` is one node, with an operator between each two children."""

    form: Form
    span: Span
    text: str = ""
    children: tuple["Node", ...] = ()
    operators: tuple[str, ...] = ()

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in the order of the text."""
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class _Token:
    kind: str
    text: str
    span: Span


_TOKEN = re.compile(
    r"""(?P<range>\.\.+|…)
      | (?P<number>[0-9]+(?:\.[0-9]+)?|\.[0-9]+)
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
_PROSE = re.compile(r"[\w\s'’,.?!-]+")
# Words that may stand between two others, or that have advice of their own.
_JOINERS = {*KEYWORDS, *_OPERATOR_WORDS, *_HAVING, "between", "better", "to", *_GIVEN}
_FEWEST_PAIRS_IN_PROSE = 2
_SIGNS_IN_PROSE = {"at least": ">=", "at most": "<=", "exactly": "==", "more than": ">"}
_COUNT_IN_PROSE = re.compile(rf"({'|'.join(_SIGNS_IN_PROSE)}) ([0-9]{{1,5}}) (\w{{1,30}})\W*$")
_TURNED_SIGNS = {"=>": ">=", "=<": "<="}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
# From the loosest binding to the tightest. `not` sits between the second and the third.
_LEVELS: tuple[tuple[Form, tuple[str, ...]], ...] = (
    ("logic", ("or",)),
    ("logic", ("and",)),
    ("compare", _COMPARISONS),
    ("arithmetic", ("+", "-")),
    ("arithmetic", ("*", "/", "//", "%")),
)


def text_literal(text: str) -> str:
    """Any text as a constant of the language: a quote inside it is doubled."""
    return '"' + text.replace('"', '""') + '"'


def parse(text: str, field: str, span: Span | None = None) -> Node:
    """The text, or a span of it. Several questions with commas between them make a list."""
    start, stop = span or (0, len(text))
    if (length := stop - start) > MAX_LENGTH:
        raise InputError(
            f"A question has at most {MAX_LENGTH:,} characters, and this has {length:,}.", field
        )
    try:
        return _Parser(text, field, start, stop).whole()
    except InputError:
        if not _is_prose(text[start:stop]):
            raise
    example = "aces >= 1 for at least one ace"
    if count := _COUNT_IN_PROSE.search(text[start:stop].casefold()):
        example = f"{count[3]} {_SIGNS_IN_PROSE[count[1]]} {count[2]} for {count[0].rstrip(' .?!')}"
    raise ProseError(f"English sentences are not read. Write {example}.", field, (start, stop))


def _is_prose(text: str) -> bool:
    """No signs, and words side by side where an operator is due."""
    if not _PROSE.fullmatch(text):
        return False
    tokens = _TOKEN.finditer(re.sub("['’]", "", text.casefold()))
    are_operands = (
        token.lastgroup in ("word", "number") and token[0] not in _JOINERS
        for token in tokens
        if token[0] != "of"  # "King of hearts" has advice of its own too.
    )
    return sum(map(all, pairwise(are_operands))) >= _FEWEST_PAIRS_IN_PROSE


def source_of(text: str, node: Node) -> str:
    """A node's own text."""
    return text[slice(*source_span(text, node))]


def source_span(text: str, node: Node) -> Span:
    """A node's span, which may stop short of a bracket round its first or last part, made whole."""
    depth = 0
    lowest = 0
    for token in _TOKEN.finditer(text, *node.span):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        lowest = min(lowest, depth)
    start, stop = node.span
    for _ in range(-lowest):
        start = text.rindex("(", 0, start)
    for _ in range(depth - lowest):
        stop = text.index(")", stop) + 1
    return start, stop


def without_condition(node: Node) -> Node:
    """What a question asks, apart from any `given` in it."""
    return node.children[0] if node.form == "given" else node


def dashed_numbers(node: Node) -> list[str]:
    """The numbers of `15-17` or `4-4-3-2`; none for anything else."""
    is_dashed = node.form == "arithmetic" and set(node.operators) == {"-"}
    if is_dashed and all(child.form == "number" for child in node.children):
        return [child.text for child in node.children]
    return []


def _spanning(form: Form, children: Sequence[Node], operators: Sequence[str] = ()) -> Node:
    span = (children[0].span[0], children[-1].span[1])
    return Node(form, span, children=tuple(children), operators=tuple(operators))


def _is_part_of_a_name(token: _Token) -> bool:
    return token.kind == "word" and token.text not in _JOINERS


def _stray_word_advice(before: _Token | None, word: _Token, after: Sequence[_Token]) -> str:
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
    def __init__(self, text: str, field: str, start: int, stop: int) -> None:
        self._text = text
        self._field = field
        self._depth = 0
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

    def whole(self) -> Node:
        node = self._items()
        if self._next.text in _GIVEN and self._field == "question":
            self._tokens.pop()
            node = _spanning("given", [node, self._items()])
        if self._next.kind != "end":
            self._unexpected("an operator or the end")
        return node

    def _items(self) -> Node:
        """One question or, with commas between them, several."""
        items = [self._level(0)]
        while self._next.text == ",":
            comma = self._tokens.pop()
            is_between_digits = self._before[comma].kind == "number" == self._next.kind
            if is_between_digits and comma.span[1] == self._next.span[0]:
                self._fail("Write a number with no comma, as in 7.5 or 1000.", comma.span)
            items.append(self._level(0))
        # As a whole question, `1+aces` may be a number, so there only `1+ aces` is a test.
        tests = [self._as_test(item, needs_space=self._field == "question") for item in items]
        if len(items) == 1:
            return tests[0]
        if tests != items:  # As in `4+ diamonds, 5+ clubs`.
            return _spanning("logic", tests, ["and"] * (len(tests) - 1))
        return _spanning("list", items)

    def _as_test(self, node: Node, *, needs_space: bool = False) -> Node:
        """Where a test is due, `5+ spades` is `spades >= 5`."""
        if node.operators != ("+",):
            return node
        number, counted = node.children
        is_glued = re.match(r"\+\s" if needs_space else r"\+", self._text[number.span[1] :])
        if number.form != "number" or counted.form not in ("word", "call", "text") or not is_glued:
            return node
        return replace(node, form="compare", children=(counted, number), operators=(">=",))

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
            self._fail(f"A question nests at most {MAX_DEPTH} levels deep.", self._next.span)
        return self._tokens.pop()

    def _prefixed(self, form: Form, level: int) -> Node:
        start = self._descend().span[0]
        inner = self._level(level)
        inner = self._as_test(inner) if form == "not" else inner
        self._depth -= 1
        return Node(form, (start, inner.span[1]), children=(inner,))

    def _level(self, level: int) -> Node:
        if level == len(_LEVELS):
            return self._prefixed("negate", level) if self._next.text == "-" else self._atom()
        form, signs = _LEVELS[level]
        if form == "compare" and self._next.text == "not":
            return self._prefixed("not", level)
        children = [self._level(level + 1)]
        if form == "compare" and self._next_operator in ("between", "not between"):
            return self._between(children[0], level + 1)
        operators: list[str] = []
        while self._next_operator in signs and not (operators and children[-1].form == "list"):
            operators.append(self._next_operator)
            self._tokens.pop()
            children.append(self._list() if "in" in operators[-1] else self._level(level + 1))
        if form == "logic" and operators:
            children = list(map(self._as_test, children))
        node = _spanning(form, children, operators) if operators else children[0]
        return (
            self._or_better(node) if form == "compare" and self._next.text == "or better" else node
        )

    def _or_better(self, node: Node) -> Node:
        span = (node.span[0], self._tokens.pop().span[1])
        if node.operators in (("==",), (">=",)):
            return replace(node, span=span, operators=(">=",))
        return Node("or better", span, children=(node,))

    def _between(self, value: Node, level: int) -> Node:
        is_denied = self._tokens.pop().text == "not between"
        low = self._level(level)
        if self._next_operator != "and":
            self._fail(_RANGE_ADVICE, (low.span[0], self._next.span[1]))
        self._tokens.pop()
        high = self._level(level)
        span = (value.span[0], high.span[1])
        within = Node("compare", span, children=(low, value, high), operators=("<=", "<="))
        return Node("not", span, children=(within,)) if is_denied else within

    def _list(self, many: bool = True) -> Node:
        if self._next.text != "(":
            self._unexpected("a list in brackets, such as (2, 3)")
        start = self._descend().span[0]
        items = [self._level(0)]
        while many and self._next.text == ",":
            self._tokens.pop()
            if self._next.text != ")":
                items.append(self._level(0))
        if self._next.text != ")":
            self._unexpected("a closing bracket")
        self._depth -= 1
        return Node("list", (start, self._tokens.pop().span[1]), children=tuple(items))

    def _atom(self) -> Node:
        if self._next.text == "(":
            bracketed = self._list(many=False)
            inner = bracketed.children[0]
            return replace(inner, span=bracketed.span) if inner.operators else inner
        if self._next.kind not in ("number", "text", "word"):
            self._unexpected("a number, a word or a bracket")
        token = self._tokens.pop()
        if token.kind == "number":
            return Node("number", token.span, token.text)
        if token.kind == "text":
            mark = token.text[0]
            return Node("text", token.span, token.text[1:-1].replace(mark * 2, mark))
        if self._next.text != "(":
            return Node("word", token.span, token.text)
        arguments = self._list()
        first, *others = arguments.children
        first = self._as_test(first) if token.text in _TAKING_A_TEST else first
        return Node("call", (token.span[0], arguments.span[1]), token.text, (first, *others))

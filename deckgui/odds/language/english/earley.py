"""Lark's Earley parser, run on words that may each be several terminals.

Its time grows with the rules that it tries, so it is shown as few as can be.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import takewhile
from typing import Any, NamedTuple

from lark import Lark, Token, Tree
from lark.grammar import Rule, Symbol
from lark.lexer import Lexer


class _Rule(NamedTuple):
    """One of Lark's rules, with the names of the symbols it `needs` and of its FIRST set."""

    rule: Rule
    name: str
    needs: frozenset[str]
    first: frozenset[str]
    may_be_empty: bool


class _Lookahead(Lexer):
    """Hands Lark each token, and the rules to predict before it.

    Lark by itself predicts every rule of a symbol, again for each item that awaits the symbol.
    Here it gets those that can start with the next token, and gets them once.
    """

    def __init__(self, tokens: Any, rules: Iterable[_Rule] = ()) -> None:
        self._tokens: list[Token] = tokens
        self._at = 0
        self._predicted: set[str] = set()
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        for rule in rules:
            self._rules[rule.name].append(rule)

    def lex(self, *_: Any) -> Iterator[Token]:
        for token in self._tokens:
            yield token
            self._at += 1
            self._predicted.clear()

    def __getitem__(self, symbol: Symbol) -> list[Rule]:
        name = str(symbol.name)
        if name in self._predicted:
            return []
        self._predicted.add(name)
        coming = self._tokens[self._at].value if self._at < len(self._tokens) else ()
        rules = self._rules[name]
        return [r.rule for r in rules if r.may_be_empty or not r.first.isdisjoint(coming)]


class Parser:
    """Gives every parse of some tokens. A token's value is the set of terminals that it may be.

    Tokens that do not parse raise Lark's `UnexpectedInput`.
    """

    def __init__(self, grammar: str) -> None:
        lark = Lark(grammar, lexer=_Lookahead, ambiguity="explicit", maybe_placeholders=False)
        self.terminals = lark.terminals
        self._earley = lark.parser.parser
        self._rules = [self._analysed(rule) for rule in lark.rules]

    def parse(self, tokens: Sequence[Token]) -> Tree[Token]:
        """Parse quickly, with only the rules that these tokens could complete.

        An error may blame too early a token. `parse_or_say_where` finds the right one.
        """
        made: set[str] = set().union(*(token.value for token in tokens))
        while new := {r.name for r in self._rules if r.needs <= made} - made:
            made |= new
        return self._parse(tokens, (rule for rule in self._rules if rule.needs <= made))

    def parse_or_say_where(self, tokens: Sequence[Token]) -> Tree[Token]:
        """Parse with every rule, so that an error blames the first token that none allows."""
        return self._parse(tokens, self._rules)

    def _parse(self, tokens: Sequence[Token], rules: Iterable[_Rule]) -> Tree[Token]:
        earley = copy(self._earley)
        earley.term_matcher = lambda terminal, token: terminal.name in token.value
        earley.predictions = lookahead = _Lookahead(tokens, rules)
        tree: Tree[Token] = earley.parse(lookahead, "start")
        return tree

    def _analysed(self, rule: Rule) -> _Rule:
        symbols = rule.expansion
        leading_nullables = len(list(takewhile(self._earley.NULLABLE.__contains__, symbols)))
        starts = (self._earley.FIRST[symbol] for symbol in symbols[: leading_nullables + 1])
        return _Rule(
            rule,
            # Lark's names are tokens, which are slow to compare.
            name=str(rule.origin.name),
            needs=frozenset(str(symbol.name) for symbol in symbols),
            first=frozenset(terminal.name for start in starts for terminal in start),
            may_be_empty=leading_nullables == len(symbols),
        )

"""Parsing words by a grammar in `resources`, into every meaning that it gives them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from threading import Lock
from typing import Any

from lark import Token, Tree
from lark.exceptions import UnexpectedInput, UnexpectedToken
from lark.lexer import TerminalDef

from deckgui.core.about import resource
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.language.english.earley import Parser
from deckgui.odds.language.english.lexicon import Word
from deckgui.odds.language.english.meanings.refusals import TOO_MANY_MEANINGS
from deckgui.odds.language.english.templates import flattened, with_gap
from deckgui.odds.language.text.parse_question import parse
from deckgui.odds.model.term import Call, Name, Term, with_children

# Beyond this many meanings of one phrase, no list of them would help anybody.
_MOST_MEANINGS = 64
_COMPILING = Lock()


class Grammar:
    """The compiled grammar, and the meanings that are written beside its lines."""

    def __init__(self, text: str) -> None:
        self._meanings: dict[str, list[Term]] = {}
        aliased = re.sub(r"(?<= )//= (.*)", self._alias, text)
        self._parser = Parser(aliased)
        self._terminals: dict[str, set[str]] = {}
        for terminal in self._parser.terminals:
            for spelling in _spellings(terminal):
                self._terminals.setdefault(spelling, set()).add(terminal.name)

    def _alias(self, line: re.Match[str]) -> str:
        alias = f"line_{len(self._meanings)}"
        self._meanings[alias] = [parse(each, "question") for each in line[1].split(";")]
        return f"-> {alias}"

    @property
    def spellings(self) -> list[str]:
        return list(self._terminals)

    def spellings_of(self, terminal: str) -> set[str]:
        return {each for each, names in self._terminals.items() if terminal in names}

    def knows(self, spelling: str) -> bool:
        return spelling in self._terminals

    def meanings(self, words: Sequence[Word]) -> list[Term]:
        """Return each meaning of the words. Raise InputError at the one that no rule fits."""
        tokens = self._tokens(words)
        try:
            tree = self._parser.parse(tokens)
        except UnexpectedInput:  # Only the whole grammar can tell how far the words make sense.
            tree = self._parse_or_say_where(tokens, words)
        return self._of_tree(tree, words, {})

    def any_meanings(self, words: Sequence[Word]) -> list[Term]:
        """Return each meaning of the words, or none if they do not parse or have too many."""
        tokens = self._tokens(words)
        if not all(token.value for token in tokens):
            return []
        try:
            return self._of_tree(self._parser.parse(tokens), words, {})
        except (UnexpectedInput, InputError):
            return []

    def _tokens(self, words: Sequence[Word]) -> list[Token]:
        """Return a token for each word: its text is its place, and its value all that it may be."""
        tokens = [Token("WORD", str(at)) for at in range(len(words))]
        for token, word in zip(tokens, words, strict=True):
            own = (self._terminals.get(spelling, ()) for spelling in word.spellings)
            token.value = {f"ANY_{part.upper()}" for part in word.meanings}.union(*own)
        return tokens

    def _parse_or_say_where(self, tokens: Sequence[Token], words: Sequence[Word]) -> Tree[Token]:
        try:
            return self._parser.parse_or_say_where(tokens)
        except UnexpectedToken as error:
            word = words[int(error.token)]
            message = f"{quoted(word.spellings[0])} is not understood here. Try other words for it."
            raise InputError(message, span=word.span) from None
        except UnexpectedInput:
            end = max((word.span[1] for word in words), default=0)
            raise InputError("The question stops short.", span=(end, end)) from None

    def _of_tree(
        self, tree: Tree[Any], words: Sequence[Word], done: dict[int, list[Term]]
    ) -> list[Term]:
        if id(tree) in done:
            return done[id(tree)]
        if tree.data != "_ambig" and tree.data not in self._meanings:
            return [words[int(str(tree.children[0]))].meanings[tree.data]]
        parts = [self._of_tree(child, words, done) for child in tree.children]
        if tree.data == "_ambig":
            found: Iterator[Term] = (meaning for part in parts for meaning in part)
        else:
            found = (
                _filled(meaning, each)
                for each in product(*parts)
                for meaning in self._meanings[tree.data]
            )
        done[id(tree)] = list(dict.fromkeys(found))
        if len(done[id(tree)]) > _MOST_MEANINGS:
            raise InputError(TOO_MANY_MEANINGS)
        return done[id(tree)]


def grammar(name: str = "english.lark") -> Grammar:
    with _COMPILING:  # Each keystroke starts a worker, and only the first should compile it.
        return _compiled(name)


@cache
def _compiled(name: str) -> Grammar:
    return Grammar(resource(name).read_text(encoding="utf-8"))


def _spellings(terminal: TerminalDef) -> list[str]:
    """Return the words of a terminal. Lark has joined several into one pattern."""
    if terminal.pattern.type == "str":
        return [terminal.pattern.value]
    choices = re.findall(r"(?:\\.|[^|])+", terminal.pattern.value[len("(?:") : -1])
    return [choice.replace("\\", "") for choice in choices]


def _filled(meaning: Term, parts: Sequence[Term]) -> Term:
    """Return a line's meaning with its parts put in, and its lists and logic flattened."""
    children = [_filled(child, parts) for child in meaning.children]
    match meaning:
        case Name(word) if re.fullmatch("_[0-9]", word):
            return parts[int(word[1]) - 1]
        case Call(word) if re.fullmatch("_[0-9]", word):
            part = parts[int(word[1]) - 1]
            return (
                Call(part.spelling, tuple(children))
                if isinstance(part, Name)
                else with_gap(part, children[0])
            )
    return with_children(meaning, flattened(meaning, children))

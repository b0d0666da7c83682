"""Splitting typed text into the cards that it mentions, where there is just one way to do so.

Names may hold spaces, commas and numbers, so every split is tried. Two rules settle the usual
doubts: what stands between two commas is not split if it is one name, and a name in double
quotes is never split or joined to another in quotes.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from deckgui.core.card_names import SEPARATORS, WORD, CardNames, Key, fold, key_of
from deckgui.core.cards import Card, CustomCard
from deckgui.core.errors import InputError
from deckgui.core.words import counted, quoted, suggestion

_NUMBER = "[1-9][0-9]{0,8}"
_IN_QUOTES = re.compile(
    rf'[\[(]*(?:(?P<count>{_NUMBER})[x×] *)?"(?P<name>(?:[^"]|"")*+)"'
    rf"(?: *#(?P<number>{_NUMBER}))?(?![^\s,;×\])])"
)
_COUNT_BEFORE = re.compile(rf"(?P<count>{_NUMBER})(?P<times>x| x| ×)?")
_COUNT_AFTER = re.compile(rf"(?:x|x |× )(?P<count>{_NUMBER})")
_COPY_NUMBER = re.compile(rf"#(?P<number>{_NUMBER})")
_MOST_COUNT_WORDS = 2  # as in "2 x"
_RUN_TOGETHER = re.compile(r"(?:10|[2-9tjqka])[cdhs♣♦♥♠]")  # Poker players write AsKh.

Span = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Mention:
    """A name in a text, which asks for `count` copies of one of the `kinds` of card.

    `number` says which copy, counting through the kinds.
    """

    name: str
    kinds: Sequence[Card]
    span: Span
    count: int = 1
    number: int | None = None


def in_quotes(name: str, *, count: int = 1, number: int | None = None) -> str:
    """Return a name in the quoted form, such as `2x "Jab" #1`, which no deck makes ambiguous."""
    before = f"{count}x " if count > 1 else ""
    after = f" #{number}" if number else ""
    return before + '"' + name.replace('"', '""') + '"' + after


@dataclass(frozen=True, slots=True)
class _Token:
    """A word or a name in quotes, and the separator before it if there is one."""

    key: Key
    span: Span
    separator: Key
    in_quotes: Mention | None = None


@dataclass(frozen=True, kw_only=True)
class _Phrase:
    """One way to read some tokens. `name` is those of them that are not a count or a number."""

    tokens: range
    name: range
    mentions: tuple[Mention, ...]


class CardParser:
    """Parses one text into mentions of cards. Without `counts`, `2x AS` and `AS #2` are errors."""

    def __init__(
        self, names: CardNames, text: str, field: str = "", *, counts: bool = True
    ) -> None:
        self._counts = counts
        self._names = names
        self._text = text
        self._field = field
        self._tokens = list(self._split())

    def parse(self) -> list[Mention]:
        """Return the text's only reading. With none or several, raise InputError."""
        phrases = self._all_phrases()
        # The phrases that end at each token, and that a reading from the start can reach.
        arriving: dict[int, list[_Phrase]] = {0: []}
        for phrase in phrases:
            if phrase.tokens.start in arriving and all(map(self._in_the_deck, phrase.mentions)):
                arriving.setdefault(phrase.tokens.stop, []).append(phrase)
        at = len(self._tokens)
        if at not in arriving:
            raise self._unreadable(phrases, max(arriving))
        backwards: list[Mention] = []
        while at:
            if len(arriving[at]) > 1:
                raise self._two_readings(arriving, at)
            backwards += reversed(arriving[at][0].mentions)
            at = arriving[at][0].tokens.start
        return backwards[::-1]

    def share_named(self) -> float:
        """The share of the words that are in names, taking the longest name each time."""
        at = named = unnamed = 0
        while at < len(self._tokens):
            if phrases := [*self._named(at), *self._run_together(at)]:
                named += max(len(phrases[-1].tokens), len(phrases[-1].mentions))
                at = phrases[-1].tokens.stop
            else:
                unnamed += 1
                at += 1
        return named / max(1, named + unnamed)

    def _split(self) -> Iterator[_Token]:
        at = 0
        separator: Key = ()
        while word := WORD.search(self._text, at):
            at = word.end()
            if word[0] in SEPARATORS:
                separator = separator or (word[0],)
            elif mention := self._name_in_quotes(word.start()):
                at = mention.span[1]
                yield _Token(key_of(self._typed(mention.span)), mention.span, separator, mention)
                separator = ()
            elif folded := fold(word[0]):
                yield _Token((folded,), word.span(), separator)
                separator = ()

    def _name_in_quotes(self, at: int) -> Mention | None:
        """Return the quoted name that starts here. Quotes round several names are ignored."""
        if not (match := _IN_QUOTES.match(self._text, at)):
            return None
        if not self._counts and (match["count"] or match["number"]):
            return None
        name = match["name"].replace('""', '"')
        if not (kinds := self._names.meant_by(name)):
            return None
        count = int(match["count"] or 1)
        number = int(match["number"]) if match["number"] else None
        return Mention(name=name, kinds=kinds, span=match.span(), count=count, number=number)

    def _typed(self, span: Span) -> str:
        return self._text[slice(*span)]

    def _span(self, tokens: range) -> Span:
        return self._tokens[tokens[0]].span[0], self._tokens[tokens[-1]].span[1]

    def _named(self, start: int, *, plural: bool = False) -> Iterator[_Phrase]:
        """The names that start at a token, shortest first."""
        first = self._tokens[start]
        if first.in_quotes:
            alone = range(start, start + 1)
            yield _Phrase(tokens=alone, name=alone, mentions=(first.in_quotes,))
        longest = self._names.longest_from(first.key[0]) if first.key else 0
        key: Key = ()
        has_bare_word = False
        for at in range(start, min(start + longest, len(self._tokens))):
            token = self._tokens[at]
            key += token.separator + token.key if key else token.key
            has_bare_word = has_bare_word or not token.in_quotes
            kinds = self._names.with_key(key)
            if plural and not kinds:
                kinds = self._names.with_key((*key[:-1], key[-1].removesuffix("s")))
            if kinds and has_bare_word:
                tokens = range(start, at + 1)
                span = self._span(tokens)
                name = self._typed(span)
                mention = Mention(name=name, kinds=self._names.with_name(name) or kinds, span=span)
                yield _Phrase(tokens=tokens, name=tokens, mentions=(mention,))

    def _run_together(self, at: int) -> Iterator[_Phrase]:
        """Yield the phrase for a token that is several cards with no spaces, such as `AsKh`."""
        token = self._tokens[at]
        if token.in_quotes or self._names.with_key(token.key):
            return
        parts = _RUN_TOGETHER.findall(token.key[0])
        mentions = tuple(
            Mention(name=part, kinds=self._names.with_key((part,)), span=token.span)
            for part in parts
        )
        if "".join(parts) == token.key[0] and all(mention.kinds for mention in mentions):
            yield _Phrase(tokens=range(at, at + 1), name=range(at, at + 1), mentions=mentions)

    def _continues(self, at: int) -> bool:
        """Whether there is a token here, with no separator before it."""
        return at < len(self._tokens) and not self._tokens[at].separator

    def _matches(self, pattern: re.Pattern[str], start: int) -> Iterator[tuple[re.Match[str], int]]:
        """Each match of the next few bare words, and the token after it."""
        words: Key = ()
        for at in range(start, start + _MOST_COUNT_WORDS):
            if (at > start and not self._continues(at)) or self._tokens[at].in_quotes:
                return
            words += self._tokens[at].key
            if match := pattern.fullmatch(" ".join(words)):
                yield match, at + 1

    def _widened(self, phrase: _Phrase, tokens: range, mention: Mention) -> _Phrase:
        mentions = (replace(mention, span=self._span(tokens)),)
        return replace(phrase, tokens=tokens, mentions=mentions)

    def _numbered(self, start: int, *, plural: bool = False) -> Iterator[_Phrase]:
        """The names that start at a token, with and without a `#2` that follows."""
        for phrase in self._named(start, plural=plural):
            yield phrase
            mention = phrase.mentions[0]
            if mention.number is None and self._continues(phrase.tokens.stop):
                for match, stop in self._matches(_COPY_NUMBER, phrase.tokens.stop):
                    numbered = replace(mention, number=int(match["number"]))
                    yield self._widened(phrase, range(start, stop), numbered)

    def _counted(self, phrase: _Phrase, tokens: range, match: re.Match[str]) -> Iterator[_Phrase]:
        if phrase.mentions[0].count == 1:
            mention = replace(phrase.mentions[0], count=int(match["count"]))
            yield self._widened(phrase, tokens, mention)

    def _phrases(self, start: int) -> Iterator[_Phrase]:
        """Yield every phrase that starts at a token, with any count before or after it."""
        yield from self._run_together(start)
        if not self._counts:
            yield from self._named(start)
            return
        for phrase in self._numbered(start):
            yield phrase
            if self._continues(phrase.tokens.stop):
                for match, stop in self._matches(_COUNT_AFTER, phrase.tokens.stop):
                    yield from self._counted(phrase, range(start, stop), match)
        for match, after in self._matches(_COUNT_BEFORE, start):
            for phrase in self._numbered(after, plural=True) if self._continues(after) else ():
                # Numbers in a row, such as the codes 102 414, are a list of cards.
                if match["times"] or not self._typed(self._span(phrase.name)).isdigit():
                    yield from self._counted(phrase, range(start, phrase.tokens.stop), match)

    def _copies(self, mention: Mention) -> int:
        return sum(self._names.copies[kind] for kind in mention.kinds)

    def _in_the_deck(self, mention: Mention) -> bool:
        return max(mention.count, mention.number or 1) <= self._copies(mention)

    def _all_phrases(self) -> list[_Phrase]:
        """Return the text's phrases in order, but for those that split a name between commas."""
        end = len(self._tokens)
        phrases = [phrase for start in range(end) for phrase in self._phrases(start)]
        commas = [0, *(at for at in range(1, end) if not self._continues(at)), end]
        between_commas = {range(*ends) for ends in pairwise(commas)}
        inside_a_name = {
            at for phrase in phrases if phrase.tokens in between_commas for at in phrase.name[1:]
        }
        return [phrase for phrase in phrases if phrase.tokens.stop not in inside_a_name]

    def _unreadable(self, phrases: list[_Phrase], at: int) -> InputError:
        """Return the error for the token that no reading gets past."""
        for mention in (phrase.mentions[0] for phrase in phrases if at in phrase.tokens):
            if not self._in_the_deck(mention):
                message = (
                    f"{quoted(self._typed(mention.span))} asks for more copies "
                    f"than the deck holds ({self._copies(mention):,})."
                )
                return InputError(message, self._field, mention.span)
        stop = at + 1
        # After a count, the fault is more likely in the name.
        for _, after in self._matches(_COUNT_BEFORE, at):
            stop = after + 1 if self._counts and self._continues(after) else stop
        span = self._span(range(at, stop))
        advice = ""
        if own := [card.name for card in self._names.copies if isinstance(card, CustomCard)]:
            while self._continues(stop):  # A name of one's own may have several words.
                stop += 1
            whole = self._span(range(at, stop))
            advice = suggestion(self._typed(whole), own)
            span = whole if advice else span
        message = f"{quoted(self._typed(span))} is not a card of this deck.{advice}"
        return InputError(message, self._field, span)

    def _two_readings(self, arriving: dict[int, list[_Phrase]], stop: int) -> InputError:
        """Return the error for an ambiguous text, spanning the part where two readings differ."""
        readings = [[phrase] for phrase in arriving[stop][:2]]
        while readings[0][0].tokens.start != readings[1][0].tokens.start:
            shorter = max(readings, key=lambda reading: reading[0].tokens.start)
            shorter.insert(0, arriving[shorter[0].tokens.start][0])
        span = self._span(range(readings[0][0].tokens.start, stop))
        one, other = map(_advice, readings)
        message = f"Put the names in quotes, as there are two readings: write {one}, or {other}."
        return InputError(message, self._field, span)


def _advice(reading: list[_Phrase]) -> str:
    mentions = [mention for phrase in reading for mention in phrase.mentions]
    texts = (
        in_quotes(m.kinds[0].name if len(m.kinds) == 1 else m.name, count=m.count, number=m.number)
        for m in mentions
    )
    return f"{', '.join(texts)} for {counted(sum(m.count for m in mentions), 'card')}"

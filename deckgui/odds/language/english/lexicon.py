"""The words of a sentence, and the meanings that a deck and its piles give to them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from deckgui.core.cards import CustomCard
from deckgui.core.deal_set import BRIDGE_HAND
from deckgui.odds.expressions.cards_in_play import as_word
from deckgui.odds.expressions.phrases import ORDINALS
from deckgui.odds.language.binding.deal import BoundDeal
from deckgui.odds.language.english.starting_hands import RANGE, RANGE_PART, range_test
from deckgui.odds.language.english.templates import RESERVED
from deckgui.odds.language.text.parse_question import parse
from deckgui.odds.model.piles import PLAYERS
from deckgui.odds.model.term import Name, Number, Source, Span, Term, Text
from deckgui.odds.words.card_tests import CARD_WORDS, CardTests, built_in_word, is_french, singulars
from deckgui.odds.words.vocabulary import PILE_WORDS

_PIECE = re.compile(r"\w+?(?=n['’]t\b)|n['’]t|['’]\w+|[0-9]+(?:[-–.][0-9]+){2,}|\w+|\S")
_SPELT_OUT = {
    **{"n't": "not", "'re": "are", "'m": "am", "'ll": "will", "'ve": "have", "wo": "will"},
    **{"–": "-", "♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"},
}
_NUMBERS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
    "twenty",
)  # fmt: skip
_RUNS_OF_HONOURS = {"".join(some) for n in (2, 3, 4) for some in combinations("AKQJ", n)}
_OTHER_NAMES = {
    "opponent": "rival",
    "villain": "rival",
    "rival": "opponent",
    "hero": "me",
    "community": "board",
}
_BRIDGE_SEATS = {"n": "north", "e": "east", "s": "south", "w": "west"}
_PARTNERSHIPS = {"ns": "north + south", "ew": "east + west"}
_STREETS = {
    "flop": "card(1, board) + card(2, board) + card(3, board)",
    "turn": "card(4, board)",
    "river": "card(5, board)",
}
# After one of these, T3 is turn 3.
_BEFORE_A_TURN = re.compile(r"\b(by|on|at|through) +$", re.IGNORECASE)
_LONGEST_NAME = 8  # words


@dataclass(frozen=True)
class Word:
    """A word or a set phrase of a sentence."""

    span: Span
    # In lower case. A number has both its digits and its name.
    spellings: tuple[str, ...]
    # By the grammar's name for each part that it can play, such as `kind` or `pile_name`.
    meanings: Mapping[str, Term] = field(default_factory=dict)


class Lexicon:
    """The words that one deck and one deal add to the grammar's own."""

    def __init__(self, deal: BoundDeal, is_in_grammar: Callable[[str], bool]) -> None:
        self._cards = deal.cards
        self._piles = deal.names
        self._tests = CardTests(deal.cards)
        self._is_in_grammar = is_in_grammar
        self._is_poker = "dealer" not in self._piles and any(p.most == 2 for p in self._piles.piles)
        own = (card.name for card in deal.cards.deck.counts if isinstance(card, CustomCard))
        self._names = {as_word(name): name for name in own}

    @property
    def known_words(self) -> list[str]:
        own = (*self._tests.tags, *self._cards.headings, *(p.name for p in self._piles.piles))
        return [
            *self._names.values(),
            *(each.name for each in CARD_WORDS),
            *(word.replace("_", " ") for word in own),
        ]

    def words(self, text: str) -> list[Word]:
        """Cut a sentence into words, taking the longest name or set phrase at each place."""
        spans = [
            match.span() for match in _PIECE.finditer(text.rstrip(" ?.!")) if match[0] not in '"“”'
        ]
        words: list[Word] = []
        while spans:
            used, found = next(self._longest(text, spans), (1, None))
            words += found or self._single(text, spans[0])
            del spans[:used]
        return words

    def _longest(self, text: str, spans: Sequence[Span]) -> Iterator[tuple[int, list[Word]]]:
        if listed := RANGE.match(text, spans[0][0]):
            hands = Source("question", text, listed.span())
            used = sum(end <= listed.end() for _, end in spans)
            if used > 1 and (meanings := self._starting_hand(hands)):
                yield used, [Word(hands.span, (hands.written.casefold(),), meanings)]
        for used in range(min(len(spans), _LONGEST_NAME), 1, -1):
            span = spans[0][0], spans[used - 1][1]
            written = text[slice(*span)]
            phrase = " ".join(_spelling(text[slice(*each)]) for each in spans[:used])
            is_trimmed = written[0].isalnum() and written[-1].isalnum()
            meanings = self._own(written) if is_trimmed and not phrase.endswith("'s") else {}
            if meanings or self._is_in_grammar(phrase):
                yield used, [Word(span, (phrase,), meanings)]

    def _single(self, text: str, span: Span) -> list[Word]:
        written = text[slice(*span)]
        word = _spelling(written)
        is_a_range = (
            text[: span[0]].strip()[-1:].isdigit() and text[span[1] :].strip()[:1].isdigit()
        )
        if word == "-" and not is_a_range and text[span[0] - 1 : span[0]].strip():
            return []
        if word in ("atleast", "atmost"):
            return [Word(span, ("at",)), Word(span, (word.removeprefix("at"),))]
        if word == "nothing" and not text[span[1] :].casefold().startswith(" but"):
            return [Word(span, ("no",)), Word(span, ("card",))]
        if re.fullmatch("t[0-9]{1,2}", word) and _BEFORE_A_TURN.search(text[: span[0]]):
            return [Word(span, ("turn",)), Word(span, (word[1:],), _numeral(word[1:]))]
        meanings = self._meanings(word if word in _SPELT_OUT.values() else written)
        meanings |= self._starting_hand(Source("question", text, span))
        rest = word.removeprefix("non")
        if not meanings and "" != rest != word and "kind" in (denied := self._meanings(rest)):
            return [Word(span, ("non",)), Word(span, (rest,), denied)]
        number = meanings.get("number")
        if isinstance(number, Number) and int(number.digits) < len(_NUMBERS):
            return [Word(span, (word, _NUMBERS[int(number.digits)]), meanings)]
        return [Word(span, (word,), meanings)]

    def _meanings(self, written: str) -> dict[str, Term]:
        word = written.casefold()
        meanings = _numeral(word)
        if word.isdigit() or word in _NUMBERS:  # As a rank, it is the grammar's to read.
            return meanings
        if self._cards.are_playing_cards or "rank" in self._cards.headings:
            meanings |= self._of_playing_cards(written)
        if word in ("colour", "color", "colours", "colors"):
            meanings |= dict.fromkeys(_column_parts(word, "colour"), Name("colour"))
        return meanings | self._own(written) if written[0].isalnum() else meanings

    def _of_playing_cards(self, written: str) -> dict[str, Term]:
        word = written.casefold()
        if re.fullmatch("([2-9]|10)'?s", written):
            word = _NUMBERS[int(written.rstrip("'s"))]
        if (built_in := self._tests.built_in_meant(word)) and not is_french(word) and word != "as":
            meanings: dict[str, Term] = {"kind": Name(built_in.name)}
            if built_in.rank:
                rank = built_in.rank
                meanings["court"] = Name(rank) if isinstance(rank, str) else Number(str(rank))
            if built_in.suit:
                meanings["suit"] = Name(built_in.name)
            return meanings
        if written in ("A", "K", "Q", "J"):
            return {"letter": Name(written)}
        is_a_card = re.fullmatch("([AKQJT2-9]|10)[CDHS]", written, re.IGNORECASE)
        if is_a_card and (written != word or not self._is_in_grammar(word)):
            return {"card": Name(written.upper())}
        if written in _RUNS_OF_HONOURS:  # As in "the AKQ of hearts".
            each = (f"count(a_rank({letter}) and x, it) >= 1" for letter in written)
            return {"honours": parse(" and ".join(each), "")}
        return {}

    def _starting_hand(self, word: Source) -> dict[str, Term]:
        """Return the meanings of a range, such as `AKs`, `55-99` or `TT+, AQs+`."""
        written = word.written
        if not (self._cards.are_playing_cards and RANGE.fullmatch(written)):
            return {}
        if re.search("[AKQJT]|[0-9][cdhso]", written):
            return {"starting_hand": range_test(word)}
        if not RANGE_PART.fullmatch(written):
            return {}
        # Digits alone are a number, unless this is poker. Even then, 23+ and 23-45 are.
        ends = re.findall("[0-9]+", written)
        if not self._is_poker or (
            not written.isdigit() and any(a != b for a, b in map(list, ends))
        ):
            return {}
        bounds = {"bounds": parse(f"within(x, {', '.join(ends)})", "")} if ends[1:] else {}
        return {"starting_hand": range_test(word), **bounds}

    def _own(self, written: str) -> dict[str, Term]:
        """Return the meanings of a phrase as a card's name, a tag, a column or a pile."""
        word = as_word(written)
        if not set(singulars(word)).isdisjoint(RESERVED):
            return {"kind": Text(written)} if self._tests.is_own(word) else {}
        meanings = self._pile(word)
        if word.endswith("ing") and word[:-3] in self._cards.headings:
            meanings["participle"] = Name(word[:-3])
        for stem in singulars(word):
            if stem in self._cards.headings:
                meanings |= dict.fromkeys(_column_parts(word, stem), Name(stem))
        name = next(filter(None, map(self._names.get, singulars(word))), None)
        if name and not (built_in_word(word) and self._tests.built_in_meant(word)):
            meanings["kind"] = Text(name)
            if word in self._names:
                meanings["name"] = Text(name)
        elif not self._tests.tags.keys().isdisjoint([*singulars(word), f"{word}s"]):
            is_taken = word in PILE_WORDS or word in self._cards.headings or word in self._piles
            meanings["kind"] = Text(written) if is_taken else Name(word)
        return meanings

    def _pile(self, word: str) -> dict[str, Term]:
        piles = self._piles
        for name in (word, _OTHER_NAMES.get(word), _BRIDGE_SEATS.get(word), word.replace("_", "")):
            if name and len(piles.indices(name)) == 1:
                return {"pile_name": Name(name)}
        singular = word.removesuffix("s")
        for stem in filter(None, (singular, _OTHER_NAMES.get(singular))):
            for name in (stem, f"{stem}s"):
                if piles.indices(name)[1:] and name != PLAYERS:  # The grammar has its own players.
                    return {"group": Name(name)}
        if numbered := re.fullmatch("([a-z]+)_([0-9]+)", word):
            name = "{}s{}".format(*numbered.groups())
            return {"pile_name": Name(name)} if name in piles else {}
        if word in _STREETS and "board" in piles:
            return {"pile_name": parse(_STREETS[word], "")}
        seats = "".join(part[:1] for part in word.split("_")) if "_" in word else word
        is_seats = all(p in {*_BRIDGE_SEATS, *_BRIDGE_SEATS.values()} for p in word.split("_"))
        if seats in _PARTNERSHIPS and "north" in piles and (is_seats or seats == word):
            return {"pile_name": parse(_PARTNERSHIPS[seats], "")}
        return {}


def _spelling(written: str) -> str:
    word = written.casefold().replace("’", "'")
    return _SPELT_OUT.get(word, word)


def _column_parts(word: str, stem: str) -> tuple[str, ...]:
    return ("column", "columns") if word.endswith("s") and word != stem else ("column",)


def _numeral(word: str) -> dict[str, Term]:
    """Return the meanings of a word as a number, an ordinal or a bridge hand's shape."""
    meanings: dict[str, Term] = {}
    lengths = re.split("[-–.]", word) if re.search("[-–.]", word) else list(word)
    is_four_numbers = re.fullmatch("([0-9]{1,2} ){3}[0-9]{1,2}", " ".join(lengths))
    if is_four_numbers and sum(map(int, lengths)) == BRIDGE_HAND:
        meanings["shape"] = parse("-".join(sorted(lengths, key=int, reverse=True)), "")
    if re.fullmatch("[0-9]{1,9}", word):
        meanings["number"] = Number(str(int(word)))
    elif word in _NUMBERS:
        meanings["number"] = Number(str(_NUMBERS.index(word)))
    elif word in ORDINALS:
        meanings["ordinal"] = Number(str(ORDINALS.index(word) + 1))
    elif ordinal := re.fullmatch("([0-9]{1,5})(st|nd|rd|th)", word):
        meanings["ordinal"] = Number(ordinal[1])
    return meanings

"""What a constant means beside each kind of value, and which comparisons are refused."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from deckgui.core.card_names import fold
from deckgui.core.card_text import face_reader
from deckgui.core.cards import (
    FACE_NAMES,
    RANK_BY_WORD,
    SUIT_BY_WORD,
    PlayingCard,
    cell_number,
)
from deckgui.core.errors import InputError
from deckgui.core.tags import column_tags
from deckgui.core.words import cell_text, nearest_words, number_text, quoted, suggestion
from deckgui.odds.expressions.cards_in_play import CardsInPlay, as_word
from deckgui.odds.expressions.phrases import Noun, Phrase, cards_named, copies_of, poker_name
from deckgui.odds.expressions.tree import (
    Constant,
    Expression,
    PerCard,
    constant,
)
from deckgui.odds.expressions.values import Kind, Origin, Value, holds, number
from deckgui.odds.language.binding.asking_back import Choice, UnknownName
from deckgui.odds.language.text.printing import text_literal
from deckgui.odds.model.term import Name, Number, Term, Text, dashed_numbers, text_of
from deckgui.odds.words.card_tests import (
    ACE_OF_SPADES,
    FACE_LETTERS,
    CardWord,
    built_in_word,
    rank_number,
    singulars,
    word_for,
)
from deckgui.odds.words.poker import ROYAL_FLUSH, hands_in_order, poker_hand_named
from deckgui.odds.words.showdown import SHOWDOWN_RESULTS

_NAMED_KINDS = {Kind.POKER: "the poker hands", Kind.SHOWDOWN: "a showdown's results"}
_COLOURS = ("red", "black", "none")
_PATTERN = re.compile(r"[0-9]{1,5}( ?[-–] ?[0-9]{1,5})*")
_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,18})?")


def face_constant(cards: CardsInPlay, letter: str) -> Value:
    """Return the rank that a letter such as K stands for in this deck."""
    rank = rank_number(cards, letter)
    cards.note_missing_face(letter)
    said = replace(
        number(rank).phrase, text=FACE_NAMES[letter].lower(), noun=word_for(rank=letter).noun
    )
    return replace(number(rank), phrase=said, origin=Origin.FACE_LETTER)


def refuse_bare_face(value: Value) -> None:
    """Refuse a letter such as K that stands beside no rank."""
    if value.is_bare_face:
        name = value.phrase.text if value.phrase.noun else "ace"
        letter = name[0].upper()
        raise InputError(
            f"{letter} is a rank, so it goes with one, as in max(rank) >= {letter}. "
            f"To count such cards, write {name}s, as in {name}s >= 2."
        )


def ask_which_card(cards: CardsInPlay, term: Term) -> UnknownName:
    """Return the refusal of quoted text that should name some cards, and names none."""
    known = [*map(str, cards.deck.columns["name"]), *cards.deck.tags]
    return _ask_which_name(f"No card or tag is called {quoted(text_of(term))}.", term, known)


def _ask_which_name(message: str, term: Term, known: Iterable[str]) -> UnknownName:
    """Return the refusal of a name that no card has, offering the nearest that some card has."""
    nearest = nearest_words(text_of(term), known)
    choices = [Choice.of(name, term.span, text_literal(name)) for name in nearest]
    return UnknownName(f"{message}{' Is one of these meant?' * bool(choices)}", choices, term.span)


class Comparer:
    """Gives constants their meanings, and checks that two values can be compared."""

    def __init__(self, cards: CardsInPlay) -> None:
        self._cards = cards

    def as_written(self, value: Value, beside: Term) -> Value:
        """Return the value, as text if a column with cells such as 007 meets a quoted number."""
        if not isinstance(beside, Text) or not (
            value.column and isinstance(value.expression, PerCard)
        ):
            return value
        cells = self._cards.deck.columns[value.column]
        is_padded = value.kind is Kind.NUMBER and any(
            cell and isinstance(cell, str) for cell in cells
        )
        return self._cards.text_column(value.column) if is_padded else value

    def constant_beside(self, other: Value, term: Term) -> list[Value] | None:
        """Return what a word, number or text stands for, given what it is compared with.

        Text may stand for several cells. None leaves the term its usual meaning.
        """
        if sizes := dashed_numbers(term):
            return [self._pattern("-".join(sizes), other)] if other.kind is Kind.PATTERN else None
        text = " ".join(text_of(term).casefold().split())
        if other.kind is Kind.TEXT:
            return self._cells(other, term, text)
        if other.kind is Kind.PATTERN:
            return None if isinstance(term, Name) else [self._pattern(text, other)]
        if other.kind in _NAMED_KINDS and not isinstance(term, Number):
            return [self._named(other.kind, text)]
        if other.kind is not Kind.NUMBER or isinstance(term, Number):
            return None
        if isinstance(term, Text) and other.column and _NUMBER.fullmatch(text):
            return [number(Fraction(text))]
        found = self._rank_or_suit(other, text, is_quoted=isinstance(term, Text))
        return [found] if found else None

    def constant_in_a_sum(self, other: Value, term: Term) -> Value | None:
        """Return the suit or rank that a word stands for in `suit - clubs` or `rank - jack`."""
        word = built_in_word(term.word) if isinstance(term, Name) else None
        is_suit = word and word.suit is not None and Origin.SUIT in other.origin
        is_rank = word and word.rank is not None and Origin.RANK in other.origin
        return (
            self._rank_or_suit(other, text_of(term), is_quoted=False)
            if is_suit or is_rank
            else None
        )

    def _named(self, kind: Kind, text: str) -> Value:
        """Return the poker hand, or the result of a showdown, that has this name."""
        names = hands_in_order(self._cards.ranking) if kind is Kind.POKER else SHOWDOWN_RESULTS
        name = (
            poker_hand_named(text)
            if kind is Kind.POKER
            else next((each for each in singulars(text) if each in names), None)
        )
        if name == ROYAL_FLUSH:
            raise InputError("A royal flush ranks as a straight flush; write royal flush alone.")
        if name not in names:
            advice = suggestion(text, names) or f" They are {', '.join(names)}."
            raise InputError(f"{quoted(text)} is not one of {_NAMED_KINDS[kind]}.{advice}")
        said = poker_name(name) if kind is Kind.POKER else quoted(name)
        return Value(kind, constant(names.index(name)), Phrase(said))

    def _pattern(self, text: str, other: Value) -> Value:
        most = max((measure.selection.most for measure in other.expression.measures), default=0)
        if re.fullmatch(r"[0-9]{2,18}", text) and int(text) > most:  # As bridge players write 4432.
            text = "-".join(text)
        if not _PATTERN.fullmatch(text):
            raise InputError(f'{quoted(text)} is not a pattern such as "4-4-3-2".')
        sizes = tuple(int(size) for size in re.findall(r"[0-9]+", text))
        is_falling = list(sizes) == sorted(sizes, reverse=True)
        said = Phrase(text if is_falling else f"{text} in any order")
        return Value(Kind.PATTERN, constant(self._cards.patterns.code(sizes)), said)

    def _rank_or_suit(self, other: Value, text: str, is_quoted: bool) -> Value | None:
        is_suit = Origin.SUIT in other.origin
        word = built_in_word(text)
        if is_quoted and is_suit and text in SUIT_BY_WORD:
            word = word_for(suit=SUIT_BY_WORD[text])
        elif is_quoted and other.can_be_a_rank and text in (*FACE_LETTERS, "t"):
            word = word_for(rank=FACE_LETTERS.get(text, RANK_BY_WORD["t"]))
        if word is None or not other.origin & (Origin.RANK | Origin.SUIT | Origin.OWN_COLUMN):
            return None
        if word.suit is not None and (is_suit or other.origin is Origin.OWN_COLUMN):
            return replace(number(word.suit), phrase=Phrase(word.noun.many, noun=word.noun))
        if isinstance(word.rank, str) and other.can_be_a_rank:
            return face_constant(self._cards, word.rank)
        if isinstance(word.rank, int) and other.can_be_a_rank:
            return number(word.rank)
        raise InputError(_explain_mixture(word, "suit" if is_suit else "rank"))

    def _cells(self, other: Value, term: Term, text: str) -> list[Value] | None:
        """Return a text constant for each cell that the term names, or None if it names no cell."""
        if isinstance(other.expression, Constant):
            return None
        cards = self._cards
        cells = set(map(cell_text, cards.deck.columns.get(other.column, _COLOURS)))
        found = self._matching(cells, other.column, term, text)
        if not found and not isinstance(term, Text):
            is_mixed = any(
                cell_number(cell) is not None for cell in cards.deck.columns.get(other.column, ())
            )
            names_a_card = built_in_word(text) or text in FACE_LETTERS
            if not (is_mixed if isinstance(term, Number) else names_a_card):
                return None
        if not found and text and (other.column or Origin.COLOUR in other.origin):
            message = f"No card has the {other.column or 'colour'} {quoted(text_of(term))}."
            raise _ask_which_name(message, term, cells)
        said = Phrase(quoted(text_of(term)))
        if other.column == "name":
            said = replace(said, noun=self._playing_card_named(found))
        return [Value(Kind.TEXT, constant(cards.text_code(cell)), said) for cell in found or [text]]

    def _playing_card_named(self, names: list[str]) -> Noun | None:
        faces = {card.face for card in self._cards.deck.counts if card.name in names}
        if len(faces) != 1 or not isinstance(face := faces.pop(), PlayingCard):
            return None
        name = cards_named([face])
        return replace(copies_of(name), one=name)

    def _matching(self, cells: set[str], column: str, term: Term, text: str) -> list[str]:
        """Return the cells that are the text, or that list it among their keywords."""
        wanted = [{text}]
        if isinstance(term, Name) or (
            column in ("rank", "suit", "") and text_of(term) != ACE_OF_SPADES
        ):
            wanted.append(_spellings(text))
        wanted.append({fold(text)})
        listed = column_tags(column, self._cards.deck.columns[column]) if column else {}
        for spellings in wanted:
            found = []
            for cell in cells:
                meanings = {cell.casefold(), *listed.get(cell, ())}
                if isinstance(term, Name):
                    meanings |= set(map(as_word, meanings))
                if spellings is wanted[-1]:  # At last, accents do not count.
                    meanings = set(map(fold, meanings))
                if meanings & spellings:
                    found.append(cell)
            if found:
                return sorted(found)
        if column == "name" and (named := face_reader(self._cards.deck).all_named(text_of(term))):
            return [card.name for card in named]
        if _NUMBER.fullmatch(text):  # In a table saved as format 1, 007 became 7.
            plain = number_text(Fraction(text))
            return sorted(cell for cell in cells if cell.lstrip("0") == plain.lstrip("0") != "")
        return []

    def test(self, left: Value, sign: str, right: Value) -> Expression:
        """Return the test that the comparison holds, where both sides have a value."""
        self._check_kinds(left, sign, right)
        return holds(left, sign, right)

    def _check_kinds(self, left: Value, sign: str, right: Value) -> None:
        text, beside = (left, right) if left.kind is Kind.TEXT else (right, left)
        why_text = self._cards.why_text(text)
        if (sign != "==" or beside.is_amount) and self._mixes_numbers_and_text(text):
            raise InputError(
                f"The {text.column} column is not all numbers{why_text} To compare it as "
                "numbers, give every such card a number, or an empty cell."
            )
        if left.kind is not right.kind and not (left.is_amount and right.is_amount):
            raise InputError(f"This compares {left.kind.value} with {right.kind.value}{why_text}")
        if sign != "==" and left.kind in (Kind.TEXT, Kind.PATTERN):
            raise InputError(f"Only ==, != and in apply to {left.kind.value}{why_text}")
        for side, other in ((left, right), (right, left)):
            if not other.can_be_a_rank:
                if side.is_bare_face and Origin.SUIT in other.origin:
                    face = built_in_word(side.phrase.text) or word_for(rank="A")
                    raise InputError(_explain_mixture(face, "suit"))
                refuse_bare_face(side)
            if side.kind is Kind.YES_NO and other.kind is Kind.NUMBER and not side.phrase.things:
                _refuse_test_beside_number(side, sign if side is left else "", other)

    def _mixes_numbers_and_text(self, value: Value) -> bool:
        if value.kind is not Kind.TEXT or value.column in ("", "name"):
            return False
        cells = set(self._cards.deck.columns[value.column]) - {""}
        return {cell_number(cell) is None for cell in cells} == {True, False}


def _refuse_test_beside_number(test: Value, sign: str, other: Value) -> None:
    is_a_card_word = isinstance(test.expression, PerCard)
    asks_for_several = sign in (">", "<=") and other.number == 1
    if is_a_card_word or asks_for_several or other.number not in (None, 0, 1):
        raise InputError(
            "A yes/no test cannot be compared with a number. To count the cards that "
            "pass it, write count(TEST) >= 2; to count piles, hands(aces >= 2)."
        )
    if isinstance(test.expression, Constant) and other.expression.bound > 1:
        raise InputError("This compares a number with true or false; write a number, as in >= 1.")


def _explain_mixture(word: CardWord, column: str) -> str:
    name = word.name
    if word.suit is not None:
        return f"This compares a rank with a suit; write count(suit == {name}), or just {name}."
    if word.rank is not None:
        test = f"rank == {word.noun.one}"
        return f"This compares a suit with a rank; write count({test}), or just {name}."
    return f"{quoted(name)} is not a {column} but a test of a card; write count({name})."


def _spellings(text: str) -> set[str]:
    """Return the ways in which a column of text might write this rank, suit or tag."""
    spellings = set(singulars(text)) | {f"{text}s"}
    word = word_for(rank=FACE_LETTERS[text]) if text in FACE_LETTERS else built_in_word(text)
    if word:
        spellings |= {*word.spellings, word.noun.many, str(word.rank or text).lower()}
        spellings |= {other for other, suit in SUIT_BY_WORD.items() if suit == word.suit}
    return spellings

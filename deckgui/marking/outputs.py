"""The cards in a student's output, as the log reader finds them.

The audit goes on to make out the deck from the cards, and refuses one that is doubled. A marker
may do neither: the deck is the standard one, and a wrong card must stay wrong.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, groupby, permutations
from typing import NamedTuple

import numpy as np

from deckgui.core.cards import CodedCard
from deckgui.core.errors import InputError
from deckgui.files.logs.counters import without_counters
from deckgui.files.logs.faces import ACE, Face, Key, Tier, read_face, read_rank
from deckgui.files.logs.log import Corrections
from deckgui.files.logs.repeats import says_shuffled, words_above
from deckgui.files.logs.rows import NO_LABEL, Rows
from deckgui.files.logs.scanning import Scan, scan_lines
from deckgui.files.logs.source import open_chunks
from deckgui.files.logs.tokenisers import Notation, strip_token
from deckgui.marking.card_bytes import DECK_SIZE, NEW_DECK, NOT_A_CARD, card_byte

NOT_OUTPUT = "This is source code, not what it printed. Programs are never run."
_NOT_IN_DECK = bytes(set(range(NOT_A_CARD + 1)) - set(NEW_DECK))
_SUITS = 4
_MOST_FIELDS = 6
# Fewer are chance likenesses, such as the line numbers of a crash.
_FEWEST_CARDS = 4
_SOURCE = re.compile(r"#\s?include\s?[<\"]|\b(?:int|void)\s+main\s?\(")
# The Windows console draws these control characters as suits.
_CONSOLE_SUITS = str.maketrans("\x03\x04\x05\x06", "♥♦♣♠")
_SUIT = re.compile("club|diamond|heart|spade|[♣♦♥♠]", re.IGNORECASE)
_CODE = re.compile(r"\b[1-4][01][0-9]\b")
_FIELD = re.compile(r"\b\w+\b(?![\"']? ?[:=(])")


class PrintedCard(NamedTuple):
    """One card, and where it stands. A name may have a `code` printed beside it.

    `words` are those before it or above it, and `opens_section` says whether it begins a section.
    """

    card: int
    text: str
    line: int
    start: int
    words: str = ""
    opens_section: bool = False
    code: "PrintedCard | None" = None


@dataclass(frozen=True, kw_only=True)
class Output:
    """A program's lines, and the cards in them."""

    lines: list[str]
    printed: list[PrintedCard]
    # How numbers stand for cards, if not as codes: a `mistake` if that is wrong, else a `remark`.
    mistake: str = ""
    remark: str = ""
    # What is printed besides the deck, and the first card whose name and code disagree.
    extra: str = ""
    code_mismatch: tuple[int, str] | None = None

    @cached_property
    def cards(self) -> bytes:
        return bytes([each.card for each in self.printed])


class _Token(NamedTuple):
    """A `PrintedCard` whose card is not yet known."""

    text: str
    line: int
    start: int
    words: str
    opens_section: bool


def parse_card(text: str) -> int | None:
    """Return the card that a code or a name stands for."""
    if text.isascii() and text.isdigit():
        return _byte_of_code(int(text))
    return _byte_of_face(read_face(text.strip()))


def holds_codes(text: str) -> bool:
    """Return whether half a deck of different codes may be in the text."""
    return len(set(_CODE.findall(text))) >= DECK_SIZE // 2


@lru_cache(1024)
def _byte_of_code(code: int) -> int:
    suit, face = divmod(code, CodedCard.BASE)
    return card_byte(suit=suit, face=face)


@lru_cache(1024)
def _byte_of_face(face: Key | None) -> int | None:
    if not isinstance(face, Face) or face.tier is not Tier.SUITED or face.rank != int(face.rank):
        return None
    return card_byte(suit=face.suit, face=int(face.rank))


@lru_cache(16)  # In a class, most right outputs are the very same text.
def read_output(text: str, seed: str) -> Output:
    """Return every card that a program printed, under the tokeniser that finds most of a deck."""
    if not text.strip():
        raise InputError("The file is empty.")
    if _SOURCE.search(text):
        raise InputError(NOT_OUTPUT)
    with open_chunks(text.translate(_CONSOLE_SUITS)) as chunks:
        lines = [line for chunk in chunks for line in chunk.lines]
    best = replace(_most_like_a_deck(_without_seed(lines, seed), seed), lines=lines)
    if best.printed and not best.printed[0].text.isdigit() and not best.remark:
        best = _with_codes(best, seed)
    suits = len(_SUIT.findall("".join(lines)))
    # A deck is there, in a form that is not understood. It must not be called wrong for that.
    if suits >= DECK_SIZE and len(best.printed) < DECK_SIZE - 2 * _SUITS:
        raise InputError(
            f"The file names {suits:,} suits, but only {len(best.printed)} cards were made out. "
            "Each card should be on one line, as in 107, 7C or 7 of clubs."
        )
    if len(best.cards) - best.cards.count(NOT_A_CARD) < _FEWEST_CARDS:
        raise InputError("No cards were found in this file.")
    return best


def _without_seed(lines: list[str], seed: str) -> list[str]:
    """Blank an echoed seed that can be no card, since the first card may follow it on its line."""
    if len(seed) <= len("414"):
        return lines
    echo = re.compile(rf"(?<=\W){re.escape(seed)}(?=\s)")
    return [echo.sub(" " * len(seed), line) if seed in line else line for line in lines]


def _standard_only(cards: bytes) -> bytes:
    return cards.translate(None, _NOT_IN_DECK)


def _deck_score(output: Output) -> tuple[int, int]:
    """Return how like a deck the cards are. Counters make few of a standard deck's."""
    cards, real = len(output.cards) - output.cards.count(NOT_A_CARD), _standard_only(output.cards)
    score = min(cards, DECK_SIZE) + 4 * min(len(real), DECK_SIZE) + len(set(real))
    # Places in a new deck are what counters look like, so named cards beside them win.
    return score // 2 if output.remark else score, len(real)


def _most_like_a_deck(lines: list[str], seed: str) -> Output:
    """Return the lines' best interpretation, under any tokeniser."""
    best = Output(lines=lines, printed=[])
    for scans in scan_lines(lines, Corrections(cards=DECK_SIZE), with_names=False):
        readings = (each for scan in scans for each in _interpretations(scan, lines, seed))
        best = max([best, *readings], key=_deck_score)
        if len(set(_standard_only(best.cards))) == DECK_SIZE and not best.remark:
            break
    return best


def _without_other_numbers(rows: Rows) -> Rows:
    """Beside a deck of codes, leave out each kind of row that has few codes, such as `j = 37`.

    A stray number that is printed as the cards are is kept, since it is the program's mistake.
    """
    is_code = [
        isinstance(key, Face) and _byte_of_code(int(key.rank)) in NEW_DECK for key in rows.keys
    ]
    if all(is_code) or sum(is_code) <= DECK_SIZE // 2:
        return rows
    _, kinds = np.unique(rows.lengths.astype(np.int64) << 16 | rows.labels, return_inverse=True)
    numbers = np.bincount(kinds, rows.lengths)[kinds]
    codes = np.bincount(np.repeat(kinds, rows.lengths), np.array(is_code)[rows.cards])[kinds]
    fewest = np.where(rows.labels == NO_LABEL, DECK_SIZE // 2, _FEWEST_CARDS)
    is_other = (numbers >= fewest) & (_MOST_FIELDS * codes < numbers)
    for row in np.flatnonzero(is_other & rows.opens_section).tolist():
        if says_shuffled(words_above(rows, row)) and rows.lengths[row] >= DECK_SIZE:
            is_other[row] = False  # A deck of rubbish is still the deck.
    return rows.without(is_other) if is_other.any() else rows


def _locate_cards(scan: Scan, lines: Sequence[str]) -> list[tuple[Key, _Token]]:
    """Return each card of a scan with its own spelling and place, which the rows do not keep."""
    notation = scan.tokeniser.notation
    rows = _without_other_numbers(scan.rows) if notation is Notation.NUMBERS else scan.rows
    rows, _ = without_counters(rows, notation, DECK_SIZE)
    cards = rows.cards.tolist()
    cut, key_of = scan.cached.tokenise, scan.cached.key
    found: list[tuple[Key, _Token]] = []
    line = end = -1
    shapes = zip(
        rows.lines.tolist(), rows.lengths.tolist(), rows.opens_section.tolist(), strict=True
    )
    for row, (number, length, opens_section) in enumerate(shapes):
        if number - 1 != line:
            line, end = number - 1, 0
            tokens = iter(cut(lines[line]))
        words = words_above(rows, row) if opens_section or row % DECK_SIZE == 0 else ""
        for card in cards[len(found) : len(found) + length]:
            key = rows.keys[card]
            for token in tokens:
                if key_of(token) == key:
                    break
            else:
                token = rows.names[card]
            start = max(lines[line].find(token, end), end)
            end = start + len(token)
            text = token if token.isalnum() else strip_token(token)
            found.append((key, _Token(text, line, start, words, opens_section)))
            opens_section = False
    return found


def _interpretations(scan: Scan, lines: list[str], seed: str) -> Iterator[Output]:
    """Yield each way in which the tokens of a scan may stand for the standard cards."""
    notation = scan.tokeniser.notation
    if scan.overrides and notation.is_exact:  # Its rival takes no other word for a card.
        return
    found = _locate_cards(scan, lines)
    first_section = next(
        (at for at, (_, place) in enumerate(found) if at and place.opens_section), len(found)
    )
    if found and found[0][1].text == seed and first_section % DECK_SIZE == 1:
        del found[0]  # The seed was echoed.
    places = [place for _, place in found]
    if notation is Notation.PLAYING_CARDS:
        yield _output(lines, places, [_byte_of_face(key) or NOT_A_CARD for key, _ in found])
    elif notation is Notation.NUMBERS:
        numbers = [int(key.rank) for key, _ in found if isinstance(key, Face)]
        yield from _interpret_numbers(lines, places, numbers)
    else:
        ranks = (filter(None, map(read_rank, _FIELD.findall(place.text))) for place in places)
        fields = ([int(face.rank) for face in each][:_MOST_FIELDS] for each in ranks)
        for cards in _suits_with_faces(list(zip(*fields, strict=False))):
            yield _output(lines, places, cards)


def _output(lines: list[str], places: Sequence[_Token], cards: Sequence[int]) -> Output:
    printed = [PrintedCard(card, *place) for card, place in zip(cards, places, strict=True)]
    return Output(lines=lines, printed=printed)


def _suits_with_faces(columns: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """Yield the cards, for each two columns of numbers that could be the suits and the faces."""
    for suits, faces in permutations(columns, 2):
        if len(suits) == len(faces) and max(suits) <= _SUITS < max(faces) <= ACE + 1:
            yield [card_byte(suit=s, face=f) for s, f in zip(suits, faces, strict=True)]


def _interpret_numbers(
    lines: list[str], places: list[_Token], numbers: list[int]
) -> Iterator[Output]:
    """Yield the numbers as codes, and as whatever else the whole output shows they could be."""
    yield (as_codes := _output(lines, places, list(map(_byte_of_code, numbers))))
    if len(numbers) < DECK_SIZE // 2 or len(_standard_only(as_codes.cards)) == len(numbers):
        return
    low = int(DECK_SIZE in numbers)
    if min(numbers) >= low and DECK_SIZE // 2 < max(numbers) < low + DECK_SIZE:
        remark = f"The cards are printed as places in a new deck, {low} to {low + DECK_SIZE - 1}."
        yield replace(_output(lines, places, [NEW_DECK[n - low] for n in numbers]), remark=remark)
    for cards in _suits_with_faces((numbers[::2], numbers[1::2])):
        halves = zip(places[::2], places[1::2], strict=True)
        yield _output(lines, [a._replace(text=f"{a.text} {b.text}") for a, b in halves], cards)
    turned = [card_byte(suit=n % CodedCard.BASE, face=n // CodedCard.BASE) for n in numbers]
    if all(card in NEW_DECK for card in turned) and len(set(turned)) > DECK_SIZE // 2:
        mistake = "A card's code is suit + 100 × face, and should be face + 100 × suit."
        yield replace(_output(lines, places, turned), mistake=mistake)


def _with_codes(output: Output, seed: str) -> Output:
    """Add the codes to the named cards, if there is much of a deck in each. Neither goes unread."""
    rest = list(output.lines)
    by_line: dict[int, list[PrintedCard]] = {}
    for name in output.printed:
        text, stop = rest[name.line], name.start + len(name.text)
        rest[name.line] = text[: name.start].ljust(stop) + text[stop:]
        by_line.setdefault(name.line, []).append(name)
    if len(_CODE.findall("\n".join(rest))) < DECK_SIZE // 2:
        return output
    codes = [each for each in _most_like_a_deck(rest, seed).printed if len(each.text) == 3]
    if len(_standard_only(bytes(each.card for each in codes))) < DECK_SIZE // 2:
        return output
    for line, same in groupby(codes, lambda code: code.line):
        its_codes = list(same)
        its_names = by_line.setdefault(line, [])
        if len(its_names) == len(its_codes):
            by_line[line] = [n._replace(code=c) for n, c in zip(its_names, its_codes, strict=True)]
        else:
            its_names += its_codes
    printed = sorted(chain(*by_line.values()), key=lambda each: (each.line, each.start))
    return replace(output, printed=printed)

"""The cards in a program's output, as it printed them.

A log's reader makes out the deck from the cards, and refuses one that is doubled. A marker may
do neither: the deck is given, and a wrong card must stay wrong.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise

from deckgui.core.cards import CodedCard
from deckgui.core.errors import InputError
from deckgui.files.logs.faces import RANK_FIRST, SUIT_FIRST, Tier, read_face
from deckgui.files.logs.source import opened
from deckgui.marking.decks import NEW_DECK, card_byte
from deckgui.marking.programs import STRAY

_SIZE = len(NEW_DECK)
_SOURCE = re.compile(r"#\s?include\s?[<\"]|\b(?:int|void)\s+main\s?\(")
# A few cards side by side, or a few lines of one shape, are no accident of a heading.
_RUN = 4
# The Windows console draws these control characters as suits.
_CONSOLE_SUITS = str.maketrans("\x03\x04\x05\x06", "♥♦♣♠")
NOT_OUTPUT = "This is source code, not what it printed. Programs are never run."
_LETTER = re.compile(r"[^\W\d_]")
_DIGITS = re.compile(r"[0-9]+")
_NUMBER = re.compile(
    r"(?<![\w.-])(?<![0-9][/:])"  # not within a word, a date or a time
    r"(?![0-9]{1,3}\]?\s?[:=]|[0-9]{1,2}[.)]\s+[0-9])(?!(?<=\[)[0-9]+\])"  # not a counter
    r"-?[0-9]{1,20}(?!\w|[-/.:][0-9])"
)
_UNSPACED_CODES = re.compile(r"(?<![\w.])(?:[1-4][01][0-9]){8,}(?!\w)")
_UNSPACED_FACES = re.compile(r"(?:1[0-4]|[0-9TJQKA]) ?[♣♦♥♠CDHS]")
_OBJECT = re.compile(r"\{[^{}]*\}|\([^()]*\)|\[[^\[\]{}()]*\]")
_SUIT = re.compile("club|diamond|heart|spade|[♣♦♥♠]", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Printed:
    """One card, and where it stands. A name may have a `code` printed beside it."""

    card: int
    text: str
    line: int
    start: int
    code: "Printed | None" = None


@dataclass(frozen=True, kw_only=True)
class Output:
    lines: list[str]
    printed: list[Printed]
    # A mistake in how numbers stand for cards, or else something worth knowing about it.
    mistake: str = ""
    remark: str = ""
    # What is printed besides the deck, and the first card whose name and code disagree.
    extra: str = ""
    clash: tuple[int, str] | None = None

    @property
    def cards(self) -> bytes:
        return bytes(each.card for each in self.printed)


def _coded(text: str) -> int:
    suit, face = divmod(int(text), CodedCard.BASE)
    return card_byte(suit=suit, face=face)


def _named(text: str) -> int | None:
    face = read_face(text.strip())
    if face is None or face.tier is not Tier.SUITED or face.rank != int(face.rank):
        return None
    return card_byte(suit=face.suit, face=int(face.rank))


def card_in(text: str) -> int | None:
    """The card that a code or a name stands for."""
    return _coded(text) if text.isascii() and text.isdigit() else _named(text)


@dataclass(frozen=True)
class _Way:
    pattern: re.Pattern[str]
    read: Callable[[str], int | None]

    def on_line(self, text: str, line: int) -> Iterator[Printed]:
        for found in self.pattern.finditer(text):
            if (card := self.read(found[0])) is not None:
                yield Printed(card=card, text=found[0], line=line, start=found.start())


_NUMBERS = _Way(_NUMBER, _coded)
_CODES = _Way(re.compile(r"(?<![\w.])[1-9][0-9]{2}(?!\w)"), _coded)
_NAMES = (_Way(RANK_FIRST, _named), _Way(SUIT_FIRST, _named))
_WAYS = (
    _NUMBERS,
    *_NAMES,
    _Way(_UNSPACED_FACES, _named),
    _Way(_OBJECT, _named),
)


def _gaps(text: str, found: list[Printed]) -> list[str]:
    """The text before each card, and after the last."""
    ends = [0, *(each.start + len(each.text) for each in found)]
    starts = [*(each.start for each in found), len(text)]
    return [text[end:start] for end, start in zip(ends, starts, strict=True)]


def _runs(found: list[Printed], gaps: list[str]) -> list[list[Printed]]:
    """Words part one run from the next, unless the same ones stand between card after card."""
    between = [_DIGITS.sub("", gap) for gap in gaps]
    recurring = {gap for gap, count in Counter(between).items() if count >= _RUN}
    runs: list[list[Printed]] = [[]]
    for each, before in zip(found, between, strict=False):
        if before not in recurring and (_LETTER.search(before) or ":" in before):
            runs.append([])
        runs[-1].append(each)
    return runs


def _cards(lines: list[str], way: _Way, seed: str) -> list[Printed]:
    """Without what only looks like a card, in a heading such as `CS 107` or an echoed seed."""
    rows = []
    for number, text in enumerate(lines):
        if found := list(way.on_line(text, number)):
            gaps = _gaps(text, found)
            rows.append((found, gaps, _DIGITS.sub("", "".join(gaps)).replace(" ", "")))
    shapes = Counter(shape for _, _, shape in rows)
    usual = max(shapes, key=shapes.__getitem__, default="")
    sure: list[Printed] = []
    prompted: list[Printed] = []
    for found, gaps, shape in rows:
        runs = _runs(found, gaps)
        if shapes[shape] >= _RUN or not _LETTER.search(shape):
            sure += found
        elif long := [each for run in runs if len(run) >= _RUN for each in run]:
            sure += long
        elif _LETTER.search(usual) and shape.endswith(usual):
            prompted += found
        elif not _LETTER.search(gaps[-1]):
            prompted += runs[-1]
        elif not _LETTER.search(gaps[0]) and sure and sure[-1].line == found[0].line - 1:
            # Closing words may share the last card's line, as a prompt shares the first's.
            last = [each for each in runs[0] if each.card in NEW_DECK]
            first = [each for each in prompted if each.card in NEW_DECK]
            sure += last if (len(first) + len(sure)) % _SIZE else []
    if sure and sure[0].text == seed and (len(sure) % _SIZE or sure[0].card == STRAY):
        del sure[0]
    return sorted(sure + _after_prompts(prompted, sure, seed), key=lambda p: (p.line, p.start))


def _after_prompts(prompted: list[Printed], sure: list[Printed], seed: str) -> list[Printed]:
    """A prompt ends with no line break, so the first card may share its line."""
    lines = {each.line for each in sure}
    # Some programs leave a blank line after each card.
    gap = min((b - a for a, b in pairwise(sorted(lines))), default=1)
    leading = [each for each in prompted if each.line + gap in lines]
    if len(sure) % _SIZE == 0:
        cards = {each.card for each in sure}
        return [each for each in leading if each.card in NEW_DECK and each.card not in cards]
    leading = [each for each in leading if each.text != seed or each.card in NEW_DECK]
    if (len(sure) + len(leading)) % _SIZE == 0:
        return leading
    leading = [each for each in leading if each.card != STRAY]
    lacking = -len(sure) % _SIZE
    # A card too many is likelier a heading's number than a mistake.
    return leading[-lacking:]


def _without_counters(printed: list[Printed]) -> list[Printed]:
    """`1 107`, `2 403`: a column that counts is not cards."""
    for width in (2, 3):
        counters = [int(each.text) for each in printed[::width]]
        if len(counters) > 2 * _RUN and all(b - a == 1 for a, b in pairwise(counters)):
            return [each for at, each in enumerate(printed) if at % width]
    return printed


def _numbers_read(output: Output) -> Output:
    """Numbers are codes, unless the whole output shows that they are something else."""
    printed = _without_counters(output.printed)
    numbers = [int(each.text) for each in printed]

    def as_cards(cards: list[int], these: list[Printed] = printed) -> list[Printed]:
        return [replace(each, card=card) for each, card in zip(these, cards, strict=True)]

    if len(numbers) < _SIZE // 2:
        return replace(output, printed=printed)
    for first in (0, 1):
        if set(numbers) <= set(range(first, first + _SIZE)) and max(numbers) > _SIZE // 2:
            remark = (
                f"The numbers {first} to {first + _SIZE - 1} were read as places in a new deck."
            )
            cards = [NEW_DECK[number - first] for number in numbers]
            return replace(output, printed=as_cards(cards), remark=remark)
    for suits, faces in ((numbers[1::2], numbers[::2]), (numbers[::2], numbers[1::2])):
        if len(suits) == len(faces) and max(suits) <= _RUN < max(faces) < CodedCard.BASE:
            cards = [card_byte(suit=s, face=f) for s, f in zip(suits, faces, strict=True)]
            pairs = [
                replace(a, text=f"{a.text} {b.text}")
                for a, b in zip(printed[::2], printed[1::2], strict=True)
            ]
            return replace(output, printed=as_cards(cards, pairs))
    turned = [card_byte(suit=n % CodedCard.BASE, face=n // CodedCard.BASE) for n in numbers]
    if all(card in NEW_DECK for card in turned) and len(set(turned)) > _SIZE // 2:
        mistake = "A card's code is suit + 100 × face, and should be face + 100 × suit."
        return replace(output, printed=as_cards(turned), mistake=mistake)
    return replace(output, printed=printed)


def _likeness(output: Output) -> int:
    """How like a deck it is. Counters, read as cards, are few of a standard deck's."""
    cards = [card for card in output.cards if card != STRAY]
    real = [card for card in cards if card in NEW_DECK]
    likeness = min(len(cards), _SIZE) + min(len(real), _SIZE) + len(set(real))
    # Places in a new deck are what counters look like, so named cards beside them win.
    return likeness // 2 if output.remark else likeness


def _real(printed: list[Printed]) -> int:
    return sum(each.card in NEW_DECK for each in printed)


def _names_and_codes(lines: list[str], seed: str) -> list[Printed]:
    """Both in the order printed, if there is much of a deck in each. Neither may go unread."""
    names = max((_cards(lines, way, seed) for way in _NAMES), key=_real)
    if _real(names) < _SIZE // 2:
        return []
    rest = list(lines)
    by_line: dict[int, list[Printed]] = {}
    for name in names:
        text = rest[name.line]
        stop = name.start + len(name.text)
        rest[name.line] = text[: name.start].ljust(stop) + text[stop:]
        by_line.setdefault(name.line, []).append(name)
    codes = _cards(rest, _CODES, seed)
    if _real(codes) < _SIZE // 2:
        return []
    for line, same in groupby(codes, lambda code: code.line):
        its_codes = list(same)
        its_names = by_line.setdefault(line, [])
        if len(its_names) == len(its_codes):
            by_line[line] = [replace(n, code=c) for n, c in zip(its_names, its_codes, strict=True)]
        else:
            its_names += its_codes
    return sorted(chain(*by_line.values()), key=lambda each: (each.line, each.start))


def read_output(text: str, seed: str) -> Output:
    if not text.strip():
        raise InputError("The file is empty.")
    if _SOURCE.search(text):
        raise InputError(NOT_OUTPUT)
    text = _UNSPACED_CODES.sub(lambda run: " ".join(re.findall("...", run[0])), text)
    with opened(text.translate(_CONSOLE_SUITS)) as chunks:
        lines = [line for chunk in chunks for line in chunk.lines]
    if both := _names_and_codes(lines, seed):
        return Output(lines=lines, printed=both)
    best = Output(lines=lines, printed=[])
    for way in _WAYS:
        output = Output(lines=lines, printed=_cards(lines, way, seed))
        if way is _NUMBERS:
            output = _numbers_read(output)
        best = max(best, output, key=_likeness)
        if not best.remark and set(best.cards) >= set(NEW_DECK):
            break
    suits = len(_SUIT.findall("".join(lines)))
    # A deck is there, in a form that is not understood. It must not be called wrong for that.
    if suits >= _SIZE and len(best.printed) < _SIZE - 2 * _RUN:
        raise InputError(
            f"The file names {suits:,} suits, but only {len(best.printed)} cards were made out. "
            "Each card should be on one line, as in 107, 7C or 7 of clubs."
        )
    if not _likeness(best):
        raise InputError("No cards were found in this file.")
    return best

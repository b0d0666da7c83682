"""Ways to cut a line into items: cards, words of a label, and marks that end a run."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from deckgui.files.logs import faces
from deckgui.files.logs.log import Split

# A run of cards does not carry on past these.
LABEL_ENDS = frozenset(":=")
RUN_ENDS = LABEL_ENDS | {">", "]"}

_WORDS = re.compile(r"""np\.\w+\([0-9.]+\)|[^\s,;|\[\](){}"'`:=<>]+|[:=>\]]""")
_FIELDS = re.compile(r"[^,;|\t\[\]]+|\]")
_LAST_JOINT = re.compile(r" (?:and|et|&) (?=[^,]*$)")
_UNBROKEN = re.compile(r"[^\s,;]+")
_COLUMNS = re.compile(r"\S+(?: \S+)*")
_DASHED = re.compile(r"[^-/_>→.+*\[\]]+")
_CHARACTERS = re.compile(r"10|\w|[^\x00-\x7f]")
_SHORT_CARDS = (r"(?:10|[2-9TJQKA])[cdhs♣♦♥♠]", r"[cdhs♣♦♥♠](?:10|[2-9TJQKA])")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.){1,300}"|'(?:[^'\\]|\\.){1,300}')""")
_CLASS_NAME = r"(?:(?<![\w.])[\w.]{1,40} ?)?"
_IN_BRACES = re.compile(rf"({_CLASS_NAME}\{{[^{{}}]{{1,300}}\}})")
_IN_PARENTHESES = re.compile(r"((?:(?<![\w.])[\w.]{1,40})?\((?:[^()]|\([^()]{0,40}\)){1,300}\))")
_IN_SQUARES = re.compile(r"((?:(?<![\w.])[\w.]{1,40})?\[[^\[\]]{1,300}\])")
_IN_ANGLES = re.compile(r"(<[^<>]{1,300}>)")
_WRAPPING = " \t\"'`,;|"


@dataclass(frozen=True, kw_only=True)
class Cutter:
    """`sign` is what a log must hold for this way to be worth trying."""

    split: Split | None
    cut: Callable[[str], list[str]]
    sign: str = ""
    # Much faster, and the same as `cut` if it gives only cards that `cut` has given before.
    guess: Callable[[str], list[str]] | None = None
    finds_playing_cards: bool = False
    is_by_character: bool = False


def unwrapped(item: str) -> str:
    return " ".join(item.strip(_WRAPPING).split())


def bare(item: str) -> str:
    """An item without the quotes and spaces around it; empty if it is only punctuation."""
    text = unwrapped(item)
    return text if any(letter.isalnum() or not letter.isascii() for letter in text) else ""


def _around(cards: re.Pattern[str], between: re.Pattern[str]) -> Callable[[str], list[str]]:
    """Cut out what `cards` matches. The text between is kept, as it may hold cards too."""

    def cut(line: str) -> list[str]:
        items = []
        for place, part in enumerate(cards.split(line)):
            if place % 2:
                items.append(part)
            elif part not in (", ", ",", " ", ""):
                items += between.findall(part)
        return items

    return cut


def _enclosed(pattern: re.Pattern[str], sign: str) -> Cutter:
    return Cutter(split=Split.BRACKETS, cut=_around(pattern, _WORDS), sign=sign)


def _playing_cards(pattern: re.Pattern[str]) -> Cutter:
    return Cutter(split=Split.SPACES, cut=_around(pattern, _WORDS), finds_playing_cards=True)


def _run_together(card: str) -> Cutter:
    """Poker players write AsKh."""
    is_a_run = re.compile(f"(?:{card})+", re.I).fullmatch
    cards_of = re.compile(card, re.I).findall

    def cut(line: str) -> list[str]:
        words = _WORDS.findall(line)
        return [item for word in words for item in (cards_of(word) if is_a_run(word) else [word])]

    return Cutter(
        split=Split.SPACES, cut=cut, sign=f"(?i)(?:{card}){{2}}", finds_playing_cards=True
    )


def _characters(line: str) -> list[str]:
    words = _WORDS.findall(line.strip("[] "))
    return _CHARACTERS.findall(words[0]) if len(words) == 1 else words


def _digits(line: str) -> list[str]:
    """Among the digits 0 to 9, a 1 and a 0 are not a ten."""
    return [digit for item in _characters(line) for digit in (item if item == "10" else [item])]


def _plain_words(line: str) -> list[str]:
    return line.strip("[] ").replace(",", " ").replace("'", " ").replace('"', " ").split()


def _plain_fields(line: str) -> list[str]:
    return line.strip("[] ").split(",")


def _as_a_sentence(line: str) -> list[str]:
    """As in `3, 4 and 5`."""
    return _FIELDS.findall(_LAST_JOINT.sub(",", line.strip("[] "), count=1))


def _inside_list(items: re.Pattern[str]) -> Callable[[str], list[str]]:
    return lambda line: items.findall(line.strip("[] "))


# Of equally good readings the first is kept, so the fast ways come first.
_CUTTERS = (
    Cutter(split=Split.SPACES, cut=_inside_list(_WORDS), guess=_plain_words),
    Cutter(split=Split.COMMAS, cut=_inside_list(_FIELDS), guess=_plain_fields, sign=r"[,;|\t]"),
    Cutter(split=Split.COMMAS, cut=_as_a_sentence, sign=r"(?m),[^,\n]* (?:and|et|&) [^,\n]*$"),
    Cutter(split=Split.LINES, cut=lambda line: [line.strip("[] ")]),
    Cutter(split=Split.SPACES, cut=_inside_list(_COLUMNS), sign=r"\w  +\w"),
    Cutter(split=Split.BRACKETS, cut=_around(_QUOTED, _WORDS), sign="[\"']"),
    _enclosed(_IN_BRACES, r"\{"),
    _enclosed(_IN_PARENTHESES, r"\("),
    _enclosed(_IN_SQUARES, r"\["),
    _enclosed(_IN_ANGLES, "<"),
    _playing_cards(faces.RANK_FIRST),
    _playing_cards(faces.SUIT_FIRST),
    *map(_run_together, _SHORT_CARDS),
    Cutter(split=Split.SPACES, cut=_inside_list(_UNBROKEN), sign=r"\w[:=|]\w.*\w[:=|]\w"),
    Cutter(split=None, cut=_DASHED.findall, sign=r"\w(?: ?(?:->|[-/_>→.+*]) ?\w[\w ]{0,20}){2}"),
    Cutter(
        split=None,
        cut=_characters,
        sign=r"(?m)^[ -/]*(?:\w|[^\x00-\x7f]){3,}[ -/]*$",
        is_by_character=True,
    ),
    Cutter(split=None, cut=_digits, sign=r"(?m)^[ -/]*[0-9]*10[0-9]+[ -/]*$", is_by_character=True),
)


def cutters_for(sample: str, split: Split | None) -> Iterator[Cutter]:
    for cutter in _CUTTERS:
        if split in (None, cutter.split) and re.search(cutter.sign, sample):
            yield cutter

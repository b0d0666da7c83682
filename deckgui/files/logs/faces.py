"""Parsing a playing card, rank or number from a token, however a program wrote it."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from deckgui.core.cards import CLUBS, DIAMONDS, HEARTS, SPADES, TRUMPS


class Tier(IntEnum):
    """The groups of faces, in the order in which a new deck has them."""

    SUITED = 0
    TRUMP = 1
    EXCUSE = 2
    JOKER = 3


class Face(NamedTuple):
    """A playing card, rank or number, however it was spelt. Faces sort in new-deck order.

    A rank alone, or a number, has suit 0.
    """

    tier: Tier
    suit: int
    rank: float


# What a card is known by, however it is spelt: its face or, if it has none, its name.
Key: TypeAlias = Face | str

JOKER = Face(Tier.JOKER, 0, 0)
EXCUSE = Face(Tier.EXCUSE, 0, 0)
JACK = 11
CAVALIER = 11.5  # between the jack and the queen
QUEEN = 12
KING = 13
ACE = 14


def _by_word(words: dict[float, str]) -> dict[str, float]:
    """Invert a table of numbers and their space-separated words."""
    return {word: number for number, text in words.items() for word in text.split()}


_SUIT_WORDS = _by_word(
    {
        CLUBS: "clubs club trefle trefles kreuz treboles fiori klaveren ♣ ♧",
        DIAMONDS: "diamonds diamond carreau carreaux karo diamantes quadri ruiten ♦ ♢",
        HEARTS: "hearts heart coeur coeurs cœur cœurs herz corazones cuori harten ♥ ♡ ❤",
        SPADES: "spades spade pique piques pik picas picche schoppen ♠ ♤",
    }
)
_SUIT_LETTERS = _by_word({CLUBS: "c", DIAMONDS: "d", HEARTS: "h", SPADES: "s"})
_RANK_WORDS = _by_word(
    {
        2: "two deuce deux zwei",
        3: "three trey trois drei",
        4: "four quatre vier",
        5: "five cinq funf",
        6: "six sechs",
        7: "seven sept sieben",
        8: "eight huit acht",
        9: "nine neuf neun",
        10: "ten dix zehn",
        JACK: "jack knave valet bube jota fante boer",
        CAVALIER: "cavalier",
        QUEEN: "queen dame reina regina vrouw",
        KING: "king roi konig koenig rey heer",
        ACE: "ace ass asso aas",
    }
)
_RANK_LETTERS = _by_word({10: "t", JACK: "j", QUEEN: "q", KING: "k", ACE: "a"})
# These are ranks only beside a suit: alone they are a letter and an English word.
_RANKS_WITH_A_SUIT = _RANK_LETTERS | {"c": CAVALIER, "as": ACE}
_TRUMP_WORDS = {"trump", "trumps", "atout", "★"}
# Two jokers with these names are two cards.
_JOKER_RANKS = _by_word({1: "black little small noir", 2: "red big rouge"})
_RANK_FIELDS = ("rank", "face", "pip", "number", "value")
_FILLERS = {*_RANK_FIELDS, "card", "suit", "of", "de", "di", "np", "str"}
_WORD = re.compile(r"[^\W\d_]+|[0-9]+|[♣♦♥♠♧♢♡♤❤★]")
_FIELD_NAME = re.compile(r"""(?<=[{(\[,]) ?["']?[a-z_]+["']? ?[:=]""")
_LABEL = re.compile(r"[- ]*(\w[\w #]*): ")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_NUMBER = re.compile(r"(?:np\.[a-z]+[0-9]+\()?(-?[0-9]{1,18}(\.[0-9]{1,30})?([eE][-+]0?[0-9])?)\)?")
_NUMBERED = re.compile(r"(?:card )?s([0-9]{1,5})r([0-9]{1,5})")
_NUMBERED_IN_WORDS = re.compile(r"ran[kg] ([0-9]{1,5}) (?:of suit|de couleur) ([0-9]{1,5})")
# An object with a dozen fields is shorter than this.
LONGEST_CARD = 300
_LONGEST_NUMBER = 18
_HIGHEST_PIP = 9999
_CACHED = 20_000

# Unicode's playing cards run ♠ ♥ ♦ ♣ in rows of 16: a back, ace to king with a knight, a joker.
_UNICODE_CARDS = range(0x1F0A0, 0x1F0F6)
_UNICODE_ROW = 16
_UNICODE_RANKS = (None, ACE, *range(2, 11), JACK, CAVALIER, QUEEN, KING)
_UNICODE_CARD = "[\U0001f0a1-\U0001f0f5]"


def _alternation(words: dict[str, float], *more: str) -> str:
    return "|".join([*sorted(words, key=len, reverse=True), *more])


_RANK = f"(?:{_alternation(_RANK_WORDS, 'k[öo]nig', 'fünf', 'as', '[0-9]{1,2}', '[tjqkac]')})"
_SUIT_LETTER = """[cdhs](?!["']? ?[:=])"""  # not the name of a field
_SUIT = f"(?:{_alternation(_SUIT_WORDS, 'tr[èé]fles?', 'tréboles', _SUIT_LETTER)})"
_GAP = r"""[ \t_:=,;|'"-]{0,24}"""
_SHORT_END = "[0-9TJQKA][cdhs♣♦♥♠]|[cdhs♣♦♥♠][2-9TJQKA]|10"
_OTHER_CARD = (
    r"ran[kg] [0-9]+ (?:of suit|de couleur) [0-9]+|(?:card )?s[0-9]+r[0-9]+"
    r"|[0-9]+ (?:of trumps|d['’]atout)|[0-9]+★|t[0-9]+"
    r"|(?:(?:red|black|big|little|small) )?joker|jk|excuse|ex"
)

# Text that has none of these holds no playing card.
CARD_PREFILTER = (
    rf"[^\x00-\x7f]|(?=[a-zA-Z])(?i:{_alternation(_SUIT_WORDS, 'suit|couleur|trump|atout|joker')}"
    r"|(?<![a-z]{2})[cdhs](?![a-z]{3})|(?:[tjqka][cdhs]){2})"
)


def _in_running_text(pair: str, short: str) -> re.Pattern[str]:
    """Compile a pattern for a card among other words. Short ones may run together: `AsKh`."""
    end = r"(?![^\W_])"
    spaced = rf"(?<![^\W_])(?:{_OTHER_CARD}|{pair}){end}"
    joined = rf"(?:(?<![^\W_])|(?<={_SHORT_END})){short}(?={short}|{end})"
    return re.compile(rf"(?=[^ ,])(?i:{spaced}|{joined}|{_UNICODE_CARD})")


RANK_FIRST = _in_running_text(
    rf"{_RANK}{_GAP}(?:(?:of|de|di|suit\.?){_GAP}){{0,2}}{_SUIT}", "(?:1[0-4]|[0-9TJQKA])[cdhs♣♦♥♠]"
)
SUIT_FIRST = _in_running_text(
    rf"{_SUIT}{_GAP}(?:(?:rank|face|value)\.?{_GAP})?{_RANK}", "[cdhs♣♦♥♠](?:10|[2-9TJQKA])"
)


def fold_case(text: str) -> str:
    """Return the text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def read_number(text: str) -> Face | None:
    """Return the face of a whole number, which NumPy may have saved as 1.700000e+01, or None."""
    if text.isascii() and text.isdigit() and len(text) <= _LONGEST_NUMBER:
        return Face(Tier.SUITED, 0, int(text))
    if not (match := _NUMBER.fullmatch(text)):
        return None
    number = float(match[1]) if match[2] or match[3] else int(match[1])
    return Face(Tier.SUITED, 0, int(number)) if number == int(number) else None


def read_rank(text: str) -> Face | None:
    """Return the face of a rank with no suit, such as A, ten or 7, or None."""
    word = fold_case(text)
    if word == "joker":
        return JOKER
    rank = _RANK_WORDS.get(word) or _RANK_LETTERS.get(word)
    return Face(Tier.SUITED, 0, rank) if rank else read_number(text)


@lru_cache(_CACHED)
def read_face(text: str) -> Face | None:
    """Return the one playing card that the text names, or None.

    It reads `10h`, `Hearts 10` and `Card(rank=TEN, suit='♥')` alike.
    """
    if len(text) > LONGEST_CARD:
        return None
    if len(text) == 1 and ord(text) in _UNICODE_CARDS:
        return _unicode_face(ord(text))
    plain = fold_case(_CAMEL_HUMP.sub(" ", text))
    if numbered := _NUMBERED.fullmatch(_NUMBERED_IN_WORDS.sub(r"s\2r\1", plain)):
        return _numbered_face(suit=int(numbered[1]), rank=int(numbered[2]))
    if (label := _LABEL.match(plain)) and label[1].split()[-1] not in _FILLERS:
        return None
    words = _WORD.findall(plain)
    if any(word in _SUIT_WORDS for word in words):
        return None if holds_several(text) else _face_in_words(words)
    values = _WORD.findall(_FIELD_NAME.sub(" ", plain))
    significant = [word for word in values if word not in _FILLERS]
    return _suitless_face(significant) or _face_in_letters(significant)


def holds_several(text: str) -> bool:
    """Return whether the text names more than one playing card."""
    opening = text[:LONGEST_CARD]
    return any(len(set(cards.findall(opening))) > 1 for cards in (RANK_FIRST, SUIT_FIRST))


def names_a_suit(text: str) -> bool:
    return not _SUIT_WORDS.keys().isdisjoint(_WORD.findall(fold_case(text)))


def is_joker(key: Key | None) -> bool:
    return isinstance(key, Face) and key.tier is Tier.JOKER


def _unicode_face(code: int) -> Face | None:
    row, place = divmod(code - _UNICODE_CARDS.start, _UNICODE_ROW)
    if row >= SPADES:
        trump = code - _UNICODE_CARDS.start - SPADES * _UNICODE_ROW
        return Face(Tier.TRUMP, 0, trump) if trump else EXCUSE
    if place == len(_UNICODE_RANKS):
        return JOKER if chr(code) == "🃏" else JOKER._replace(rank=row)
    rank = _UNICODE_RANKS[place]
    return Face(Tier.SUITED, SPADES - row, rank) if rank else None


def _numbered_face(*, suit: int, rank: int) -> Face:
    if rank == 0 and suit in (0, TRUMPS):
        return EXCUSE if suit else JOKER
    return Face(Tier.SUITED, suit, rank)


def _suitless_face(words: list[str]) -> Face | None:
    """Return the joker, Excuse or trump that the words name, or None."""
    if (words.count("joker") in (1, 2) and len(words) <= 3) or words == ["jk"]:
        return JOKER._replace(rank=max(_JOKER_RANKS.get(word, 0) for word in words))
    if words in (["excuse"], ["ex"]):
        return EXCUSE
    others = [word for word in words if word not in _TRUMP_WORDS and word != "d"]
    is_trump = not _TRUMP_WORDS.isdisjoint(words)
    if words[:1] == ["t"] and len(words) == 2:
        is_trump = True
        others = words[1:]
    if is_trump and len(others) == 1 and (number := _pip(others[0])):
        return Face(Tier.TRUMP, 0, number)
    return None


def _pip(word: str) -> int | None:
    """Return the value of a word of up to four digits, or None."""
    is_small = word.isascii() and word.isdigit() and len(word) <= len(str(_HIGHEST_PIP))
    return int(word) if is_small else None


def _face_in_words(words: list[str]) -> Face | None:
    """Return the card whose suit is written out among these words, whatever else is there."""
    suits = {_SUIT_WORDS[word] for word in words if word in _SUIT_WORDS}
    rank = _rank_among(words)
    if len(suits) > 1 or rank is None:
        return None
    return Face(Tier.SUITED, int(suits.pop()), rank)


def _rank_among(words: list[str]) -> float | None:
    """Return the one rank among these words, or None.

    A name beats a letter, and a letter a number: an object may hold both KING and its value, 10.
    """
    numbers = [number for word in words if (number := _pip(word)) is not None]
    for known in (_RANK_WORDS, _RANK_LETTERS, {} if numbers else _RANKS_WITH_A_SUIT):
        if ranks := {known[word] for word in words if word in known}:
            return ranks.pop() if len(ranks) == 1 else None
    if len(set(numbers)) == 1:
        return numbers[0]
    for field in _RANK_FIELDS:
        if values := {value for name, value in pairwise(words) if name == field}:
            return _pip(values.pop()) if len(values) == 1 else None
    return None


def _face_in_letters(words: list[str]) -> Face | None:
    """Return the card whose suit is one letter, if there is nothing else but its rank."""
    if len(words) == 1 and len(words[0]) == 2 and words[0].isalpha():
        words = list(words[0])
    if len(words) != 2:
        return None
    for written, suit in (words, words[::-1]):
        rank = _RANK_WORDS.get(written) or _RANKS_WITH_A_SUIT.get(written) or _pip(written)
        if rank is not None and suit in _SUIT_LETTERS:
            return Face(Tier.SUITED, int(_SUIT_LETTERS[suit]), rank)
    return None

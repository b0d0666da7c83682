"""The tokenisers, which split a line into cards and other words, from most exact to least."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from deckgui.files.logs import faces
from deckgui.files.logs.bridge_hands import tokenise_hands
from deckgui.files.logs.faces import Key
from deckgui.files.logs.log import Split


class Notation(Enum):
    """What a tokeniser takes for a card."""

    PLAYING_CARDS = auto()
    NUMBERS = auto()
    ENCLOSED_NAMES = auto()  # whatever is in brackets or quotes
    NAMES = auto()  # every token that is not found to be a label
    CHARACTERS = auto()

    @property
    def is_exact(self) -> bool:
        """Whether a token shows by itself that it is a card."""
        return self in (Notation.PLAYING_CARDS, Notation.NUMBERS)


@dataclass(frozen=True)
class Tokeniser:
    """One way to split a line into tokens, and to tell which of them are cards.

    `tokenise` gives a line's tokens. `key` gives the card that a token is, or None for another
    word. It is tried only on text in which the regex `prefilter` is found. If the user has said
    what separates the cards, that must be its `split`, unless it reads playing cards.
    """

    notation: Notation
    tokenise: Callable[[str], list[str]]
    key: Callable[[str], Key | None]
    prefilter: str = ""
    split: Split | None = None


# This token ends a row of cards, so that a list of lists may stand on one line.
END_OF_LIST = "]"
JOKER_MARK = re.compile(r"[*?$@%&]{1,3}")

_OTHER = rf"[^\W_]+|{JOKER_MARK.pattern}|[^\x00-\x7f]|\]"
# `Card(rank=7, suit=H)`, `{7, H}`
_RECORD = (
    r"(?:(?<![\w.])[\w.]{1,40}(?: (?=\{))?)?"  # the name of its class
    r"(?:\{[^{}\[\]]{1,300}\}|\((?:[^()]|(?<=\w)\([^()]{0,40}\)){1,300}\)"
    r"|\[[^\[\]{}()<]{1,300}\]|<[^<>]{1,300}>)(?! ?[:=])"
)
_PAIR_OF_NUMBERS = (
    r"(?i:(?:suit|rank|face|value)\W{1,4}[0-9]+\W{1,4}(?:suit|rank|face|value)\W{1,4}[0-9]+)"
    r"|(?<![\w:/.-])[0-9]{1,2}[-:/][0-9]{1,2}(?![\w:/-])"
)
_QUOTED = r"""(?<!\w)(?:"(?:[^"\\]|\\.){1,300}"|'(?:[^'\\]|\\.){1,300}')(?: ?:)?"""
_DATE_OR_TIME = (
    r"[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}|[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}|[0-9]{1,2}:[0-9]{2}:[0-9]{2}"
)
# `3: 17`, `deck[3] = 17`, `3) 17`, `3. 17`, and the `[3]` that R prints before a row.
_INDEX = r"[0-9]+(?:[\])]? ?[:=]|\](?= +[0-9])|\)(?= +[0-9])|\.(?= +[0-9]+(?![0-9.])))"
# The `3)` of `(2, 1, 3) 10918` is no index.
_LIST_BEFORE_MORE = re.compile(r"([(\[] *[0-9]++(?:[ ,]++[0-9]++)++)[)\]](?= ?[:=]| +[0-9])")
_NUMBER = r"np\.\w+\([0-9.]+\)|(?:(?<![\w-])-)?[0-9]+(?:\.[0-9]+)?(?:[eE][-+][0-9]+)?(?!\w)"
_NO_CARD = r"[A-Z]:|\([0-9]+,\)"  # as in `Deck A:`, and an array's shape
_NUMBERS_AND_WORDS = re.compile(f"{_DATE_OR_TIME}|{_INDEX}|{_NUMBER}|{_NO_CARD}|{_OTHER}")
_JOINED_CODE = r"[1-4][01][0-9](?=[1-4][01][0-9]|\b)"  # `107212414`
# What opens a line of names: `Shuffle 3:`, `3.`, or the words before a list's bracket.
_OPENING_LABEL = re.compile(
    r"""\s*(?:[^,;|\t"\[{(:=]{1,100}(?:\([^()]*\) ?)?(?::|=>?)(?=[\s\[]|$)"""
    r"|[0-9]+[.)](?=\s)|[^,\[]{1,100} (?=\[.*,))"
)
_LAST_AND = re.compile(r" (?:and|et|&) (?=[^,]*$)")
_CHARACTER = re.compile(r"10|\w|[^\x00-\x7f]")


def strip_token(token: str) -> str:
    """Return a token without the quotes, commas and spaces round it."""
    return " ".join(token.strip(" \t\"'`,;|").split())


def _matcher(card: str) -> Callable[[str], list[str]]:
    """Return a function that splits a line into matches of `card` and the other words."""
    return re.compile(f"{card}|{_OTHER}").findall


def _tokenise_numbers(line: str) -> list[str]:
    """Split a line into numbers and other words. `3, 4 and 5` is read as `3, 4, 5`."""
    if ")" in line or "]" in line:
        line = _LIST_BEFORE_MORE.sub(rf"\1 {END_OF_LIST}", line)
    return _NUMBERS_AND_WORDS.findall(_LAST_AND.sub(", ", line) if "," in line else line)


def _name_tokeniser(name: str) -> Callable[[str], list[str]]:
    """Return a function that splits a line into its opening label and each match of `name`."""
    find = re.compile(name).findall

    def tokenise(line: str) -> list[str]:
        if label := _OPENING_LABEL.match(line):
            return [label[0].rstrip(" :=>") + ":", *find(line[label.end() :].strip("[] "))]
        return find(line.strip("[] "))

    return tokenise


_tokenise_at_commas = _name_tokeniser(r"[^,;|\t\[\]]+|\]")
_tokenise_at_spaces = _name_tokeniser(r"""[^\s,;|\[\](){}"]+|\]""")


def _tokenise_sentence(line: str) -> list[str]:
    return _tokenise_at_commas(_LAST_AND.sub(",", line))


def _tokenise_characters(line: str) -> list[str]:
    """Split a line's one word into characters. With no letters beside it, `10` is two digits."""
    words = _tokenise_at_spaces(line)
    if not words or not all(word.endswith(":") for word in words[:-1]):
        return words
    return [*words[:-1], *(words[-1] if words[-1].isdigit() else _CHARACTER.findall(words[-1]))]


def _name_key(token: str) -> str | None:
    """Return a token as a card's name, or None if it is only punctuation."""
    name = strip_token(token)
    is_name = any(map(str.isalnum, name)) or not name.isascii() or JOKER_MARK.fullmatch(name)
    return name if is_name else None


def _record_key(token: str) -> str | None:
    is_number = token.strip("[]() ").isdigit()
    return _name_key(token) if token[-1] in ")]}>" and not is_number else None


def _quoted_key(token: str) -> str | None:
    return _name_key(token) if token[-1] in "'\"" else None


def _pair_key(token: str) -> str | None:
    return None if token.isalnum() or not token[-1].isdigit() else _name_key(token)


_CARDS, _NUMBERS, _ENCLOSED, _NAMES, _CHARACTERS = Notation
_BRACKETS = r"(?:[(\[{<][^(\[{<]*+){2}[(\[{<]"
_RANK_NAME = r"\b(?:[AJQKTjqk]|(?i:ace|jack|queen|king|joker|two|three|roi|ass))\b"

BRIDGE_HANDS = Tokeniser(_CARDS, tokenise_hands, faces.read_face)
# The tokenisers of one group are rivals: if two of them read a log differently, the user is asked.
TOKENISERS = (
    (
        Tokeniser(_CARDS, _matcher(_RECORD), faces.read_face, _BRACKETS),
        Tokeniser(
            _CARDS, _matcher(faces.RANK_FIRST.pattern), faces.read_face, faces.CARD_PREFILTER
        ),
        Tokeniser(
            _CARDS, _matcher(faces.SUIT_FIRST.pattern), faces.read_face, faces.CARD_PREFILTER
        ),
    ),
    (Tokeniser(_ENCLOSED, _matcher(_RECORD), _record_key, _BRACKETS, Split.BRACKETS),),
    (Tokeniser(_ENCLOSED, _matcher(_PAIR_OF_NUMBERS), _pair_key, _PAIR_OF_NUMBERS, Split.SPACES),),
    (
        Tokeniser(_NUMBERS, _tokenise_numbers, faces.read_number, "[0-9]", Split.SPACES),
        Tokeniser(_NUMBERS, _tokenise_numbers, faces.read_rank, _RANK_NAME, Split.SPACES),
        Tokeniser(_NUMBERS, _matcher(_JOINED_CODE), faces.read_number, "[0-9]{24}"),
    ),
    (Tokeniser(_ENCLOSED, _matcher(_QUOTED), _quoted_key, "[\"']", Split.BRACKETS),),
    (Tokeniser(_NAMES, _tokenise_sentence, _name_key, r",.* (?:and|et|&) ", Split.COMMAS),),
    (Tokeniser(_NAMES, _tokenise_at_commas, _name_key, r"[,;|\t]", Split.COMMAS),),
    (Tokeniser(_NAMES, _name_tokeniser(r"\S+(?: \S+)*"), _name_key, r"\w  +\w", Split.SPACES),),
    (
        Tokeniser(
            _NAMES, _name_tokeniser(r"[^-/_>→.+\[\]]+"), _name_key, r"\w(?: ?[-/_>→.+]+ ?\w+){2}"
        ),
    ),
    (
        Tokeniser(_NAMES, _name_tokeniser(".+"), _name_key, "", Split.LINES),
        Tokeniser(_NAMES, _tokenise_at_spaces, _name_key, r"\S +\S", Split.SPACES),
    ),
    (Tokeniser(_CHARACTERS, _tokenise_characters, _name_key, r"(?m)\S{3} *$"),),
)

"""LIN, the format of Bridge Base Online, as its sample files have it: pairs of `key|value|`."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from urllib.parse import unquote_plus

from deckgui.core.deal_set import Seat, Tag, Tags, Vulnerable
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.bridge.hands import SUITS, Diagram, Holdings
from deckgui.files.bridge.records import Record

NO_PLAYERS = "S,W,N,E"
# Hands come in this order, and the dealer is a place in it, from 1.
_SEATS = Seat.SOUTH.round_the_table()
_DEALERS = {str(number): seat.value for number, seat in enumerate(_SEATS, 1)}
_LETTERS = {Vulnerable.NONE: "o", Vulnerable.NS: "n", Vulnerable.EW: "e", Vulnerable.ALL: "b"}
_VULNERABLE = {letter: each.value for each, letter in _LETTERS.items()} | {"0": "None"}
_DEAL = re.compile(r"md(?:\||%7C)[0-4]?(?:,|%2C)*[SHDC]{1,4}[1-9TJQKA]", re.IGNORECASE)
_HAND = re.compile("".join(f"(?:{suit}([^{SUITS}]*))?" for suit in SUITS))
_LINK = re.compile(r"^[^|\n]*?(?:\blin=|\b(?=\w\w%7C))(.*?)(?:&\w+=.*)?$", re.I | re.MULTILINE)
# A line may lack its last bar, so a key at the start of the next ends any value but a comment.
_PAIR = re.compile(
    r"(\n[ \t]*)?\b((nt|at|an)|[a-z]{2})\|((?(3)[^|]*|[^|\n]*(?:\n(?!\w\w\|)[^|\n]*)*))\|?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?:ah\|board *|qx\|[oc]?)([0-9]+)", re.IGNORECASE)
_HEADINGS = ("pn", "st", "rh", "ah", "sv")
_NEW_TABLE = (Tag("pn", NO_PLAYERS), Tag("st", ""), Tag("md", ""), Tag("pg", ""))


def write_lin(boards: Iterable[Diagram]) -> bytes:
    """Return a LIN file, with a line for each table at which a board was played."""
    lines = (_write_line(board, tags or _NEW_TABLE) for board in boards for tags in board.tables)
    return "".join(lines).encode(errors="replace")


def _write_line(board: Diagram, tags: Tags) -> str:
    """Return one table's line. The last hand is left for the reader to imply."""
    hands = "".join(
        "".join(suit + ranks for suit, ranks in zip(SUITS, board.hands[seat], strict=True)) + ","
        for seat in _SEATS[:-1]
    )
    keys = {tag.name for tag in tags}
    deal = f"md|{_SEATS.index(board.dealer) + 1}{hands}|"
    deal += "" if "ah" in keys else f"rh||ah|Board {board.number}|"
    deal += "" if "sv" in keys else f"sv|{_LETTERS[board.vulnerable]}|"
    pairs = (deal if key == "md" else f"{key}|{_now(board, key, value)}|" for key, value, _ in tags)
    return f"{'' if 'qx' in keys else f'qx|o{board.number}|'}{''.join(pairs)}\n"


def _now(board: Diagram, key: str, value: str) -> str:
    """Return a key's value, as its file spelt it unless the board's number or sides changed."""
    if key == "sv" and _VULNERABLE.get(value.strip().lower()) != board.vulnerable.value:
        return _LETTERS[board.vulnerable]
    if (number := _NUMBER.match(f"{key}|{value.strip()}")) and int(number[1]) != board.number:
        return value.replace(number[1], str(board.number), 1)
    return value


def holds_lin(text: str) -> bool:
    return bool(_DEAL.search(text))


def lin_records(text: str) -> Iterator[Record]:
    """Yield a record for each board at each table. The LIN may be URL-encoded in a link."""
    if "lin=" in text or "%7" in text:
        text = _LINK.sub(lambda link: unquote_plus(link[1]), text)
    for tags in _split_tables(text):
        first = {tag.name: tag.value for tag in reversed(tags)}
        deal = first.get("md", "").strip()
        number = _NUMBER.search(f"ah|{first.get('ah', '').strip()} qx|{first.get('qx')}")
        vulnerable = first.get("sv", "").strip().lower()
        yield Record(
            hands=partial(_read_hands, deal),
            number=number[1] if number else "",
            dealer=_DEALERS.get(deal[:1], ""),
            vulnerable=_VULNERABLE.get(vulnerable, vulnerable),
            tags=tuple(tags),
        )


def _split_tables(text: str) -> Iterator[list[Tag]]:
    """Yield each table's pairs. A further `qx` or `md` starts the next, with its headings."""
    tags: list[Tag] = []
    begun = has_deal = False
    line_start = 0  # Of the latest line's first pair, in `tags`.
    for pair in _PAIR.finditer(text):
        line_break, key, is_comment, value = pair.groups()
        key = key.lower()
        if line_break:
            line_start = len(tags)
        if key in ("qx", "md"):
            if has_deal or (begun and key == "qx"):
                cut = _start_of_next(tags, line_start)
                yield tags[:cut]
                tags, line_start = tags[cut:], 0
            begun, has_deal = True, key == "md"
        tags.append(Tag(key, value if is_comment else value.rstrip()))
    yield tags


def _start_of_next(tags: list[Tag], line_start: int) -> int:
    """Return the index at which the next table's headings start, among the last of `tags`.

    That is the first one that starts the line, names players or comes a second time.
    """
    at = len(tags)
    while tags[at - 1].name in _HEADINGS:
        at -= 1
    seen = {"pn", "st", *(tag.name for tag in tags[:at])}
    while at < len(tags) and at != line_start and tags[at].name not in seen:
        seen.add(tags[at].name)
        at += 1
    return at


def _read_hands(deal: str) -> dict[Seat, Holdings]:
    written = re.sub(r"^[0-4]|\s", "", deal.upper()).rstrip(",").split(",")
    if len(written) > len(_SEATS):
        raise InputError("The deal has more than four hands.")
    hands: dict[Seat, Holdings] = {}
    for seat, hand in zip(_SEATS, written, strict=False):
        if (suits := _HAND.fullmatch(hand)) is None:
            raise InputError(f"{quoted(hand)} is not a hand: S, H, D and C, each with its ranks.")
        hands[seat] = suits.groups("")
    return hands

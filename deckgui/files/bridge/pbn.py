"""Portable Bridge Notation, in and out. Auctions, play and comments are carried along as text."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from deckgui.core.deal_set import Tag, Tags
from deckgui.core.errors import InputError
from deckgui.files.bridge.dotted import read_hands, split_deal_text
from deckgui.files.bridge.hands import Diagram
from deckgui.files.bridge.records import UNKNOWN, Record

# The export form has all of these, in this order, before any other tag.
_REQUIRED = (
    *("event", "site", "date", "board", "west", "north", "east", "south"),
    *("dealer", "vulnerable", "deal", "scoring", "declarer", "contract", "result"),
)
_PARSED = ("board", "dealer", "vulnerable", "deal")
_MOST_CARRIED = 50
_DEAL_TAG = re.compile(r'\[\s*Deal\s*["“]', re.IGNORECASE)
_COMMENT = r"\{[^}]*\}|;.*|^%.*"
_TOKEN = re.compile(
    rf"""(?=[\[{{;%"\n])(?:  # So that other characters are passed over quickly.
    \[[ \t]*(?P<name>\w+)\s*["“](?P<value>(?:[^"”\\\n]++|\\.|”)*?)["”]\s*\]
    | (?P<broken>\[[ \t]*(?:board|dealer|vulnerable|deal)\b | \{{(?![^}}]*\}}))
    | (?P<gap>\n[^\S\n]*(?=\n))
    | {_COMMENT} | "[^"\n]*")
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_STRAY_TEXT = re.compile(rf"{_COMMENT}|([^\s{{}};][^\n{{}};]*)", re.MULTILINE)
_FILE_HEADER = re.compile(r"^% *(?:PBN|EXPORT|Content-type).*\n?", re.MULTILINE | re.IGNORECASE)


def write_pbn(boards: Sequence[Diagram], event: str) -> bytes:
    """Return a PBN file, with a game for each table at which a board was played.

    An `event` replaces the games' own.
    """
    # JSON escapes quotes and backslashes as PBN does. A leading # would point at an earlier game.
    event = json.dumps(re.sub("^#(#+|$)", "", event), ensure_ascii=False)[1:-1]
    games = "\n".join(_write_game(board, tags, event) for board in boards for tags in board.tables)
    charset = "" if games.isascii() else "%Content-type: text/x-pbn; charset=UTF-8\n"
    return f"% PBN 2.1\n% EXPORT\n{charset}{games}".replace("\n", "\r\n").encode(errors="replace")


def _write_game(board: Diagram, tags: Tags, event: str) -> str:
    """Return one game's text: the required tags in their order, and then the others."""
    hands = (".".join(board.hands[seat]) for seat in board.dealer.round_the_table())
    values = {
        "event": event,
        "board": str(board.number),
        "dealer": board.dealer.value,
        "vulnerable": board.vulnerable.value,
        "deal": f"{board.dealer.value}:{' '.join(hands)}",
    }
    own = {tag.name.lower(): tag for tag in tags}
    opening = next((at for at, tag in enumerate(tags) if tag.name), len(tags))
    written = [*tags[:opening]]
    for name in _REQUIRED:
        _, value, text = own.get(name, ("", "?", ""))
        written.append(Tag(name.title(), values.get(name) or value, text))
    written += (tag for tag in tags[opening:] if tag.name.lower() not in _REQUIRED)
    lines = (
        line for name, value, text in written for line in (name and f'[{name} "{value}"]', text)
    )
    return "".join(f"{line}\n" for line in lines if line)


def is_section(name: str) -> bool:
    """Return whether lines of data follow a tag of this name, as they follow `Auction`."""
    return name.lower() in ("auction", "play") or name.lower().endswith("table")


def without_comments(text: str) -> str:
    """Return the text after a tag with only its data left, such as the calls of an auction."""
    lines = re.sub(_COMMENT, " ", text, flags=re.MULTILINE).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def holds_pbn(text: str) -> bool:
    return bool(_DEAL_TAG.search(text))


def pbn_records(text: str) -> Iterator[Record]:
    """Yield a record for each game. The text's line breaks must be line feeds."""
    for game in _with_inherited_values(_split_games(text)):
        values = {name.lower(): value for name, value, _ in game}
        deal = values.get("deal", "")
        # An auction starts with the dealer, unless a dash stands for a seat's turn.
        callers = (v for name, v, calls in game if name.lower() == "auction" and calls[:1] != "-")
        dealer = values.get("dealer", "")
        yield Record(
            hands=dict if deal in UNKNOWN else partial(read_hands, split_deal_text(deal)),
            number=values.get("board", ""),
            dealer=next(callers, "") if dealer in UNKNOWN else dealer,
            vulnerable=values.get("vulnerable", ""),
            tags=tuple(filter(_is_worth_keeping, game)),
        )


def _is_worth_keeping(tag: Tag) -> bool:
    """Return whether a tag holds something that the writer would not supply anyway."""
    name = tag.name.lower()
    return bool(tag.text) or not (name in _PARSED or (name in _REQUIRED and tag.value in UNKNOWN))


def _with_inherited_values(games: Iterator[list[Tag]]) -> Iterator[list[Tag]]:
    """Resolve `#`, the tag's last value, and `##value`, which holds until the tag comes again."""
    last: dict[str, Tag] = {}
    carried: dict[str, Tag] = {}
    for game in games:
        for at, (name, value, text) in enumerate(game):
            key = name.lower()
            if value == "#":
                before = last.get(key, Tag(name, ""))
                game[at] = Tag(name, before.value, text or before.text * is_section(name))
            elif value.startswith("##"):
                game[at] = Tag(name, value[2:].strip(), text)
                carried[key] = Tag(name, value[2:].strip())
            elif key in carried:
                del carried[key]
        if len(carried) > _MOST_CARRIED:  # Each is copied into every later game.
            raise InputError(f"More than {_MOST_CARRIED} tags are carried forward with ##.")
        given = {tag.name.lower(): tag for tag in game}
        last |= given
        yield game + [tag for key, tag in carried.items() if key not in given]


def _paragraphs(text: str) -> list[list[Tag]]:
    """Cut the text at blank lines, into tags with the text that follows each."""
    paragraphs: list[list[Tag]] = [[]]
    name = value = ""
    start = 0
    for token in _TOKEN.finditer(f"{text}\n\n"):
        if token.lastgroup == "broken":
            line = text.count("\n", 0, token.start()) + 1
            what = "comment" if token[0] == "{" else "tag"
            raise InputError(f"Line {line}: the {what} that starts here is not whole.")
        if token.lastgroup:
            # The first row of a table keeps its indent.
            after = text[start : token.start()].rstrip().lstrip(" \t").lstrip("\n")
            if name or (after := _FILE_HEADER.sub("", after).strip()):
                paragraphs[-1].append(Tag(name, value, after))
            if name and token.lastgroup == "gap":
                paragraphs.append([])
            name, value, start = token["name"] or "", (token["value"] or "").strip(), token.end()
    return paragraphs


def _split_games(text: str) -> Iterator[list[Tag]]:
    """Yield each game's tags. A blank line ends a game or, if those were lost, a repeated tag."""
    paragraphs = _paragraphs(text)
    if all(sum(bool(tag.name) for tag in tags) <= 1 for tags in paragraphs):
        paragraphs = [_single_spaced(paragraphs), []]
    *paragraphs, closing_words = ([*map(_with_stray_text_in_braces, tags)] for tags in paragraphs)
    for tags in paragraphs:
        game: list[Tag] = []
        names: set[str] = set()
        deals_to_come = sum(tag.name.lower() == "deal" for tag in tags)
        for tag in tags:
            name = tag.name.lower()
            if name in names and (name in _PARSED or ("deal" in names and deals_to_come)):
                yield game
                game, names = [], set()
            deals_to_come -= name == "deal"
            game.append(tag)
            if name not in ("", "note"):
                names.add(name)
        yield game + closing_words * (tags is paragraphs[-1])


def _single_spaced(paragraphs: list[list[Tag]]) -> list[Tag]:
    """Rejoin each tag with its text, where a blank line was put after every line."""
    parts: list[list[Tag]] = []
    for tag in chain.from_iterable(paragraphs):
        if tag.name or not parts:
            parts.append([])
        parts[-1].append(tag)
    return [tags[0]._replace(text="\n".join(t.text for t in tags if t.text)) for tags in parts]


def _with_stray_text_in_braces(tag: Tag) -> Tag:
    """Make comments of any words outside a section, which other programs would refuse."""
    if not tag.text or is_section(tag.name):
        return tag
    braced = _STRAY_TEXT.sub(lambda found: f"{{{found[1]}}}" if found[1] else found[0], tag.text)
    return tag._replace(text=braced)

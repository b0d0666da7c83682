"""Layouts that span several lines: a card's fields, numbered columns and a table's header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

_FIELD = r"(rank|face|value|suit) ?[:=] *[^\s,]+"
_NEXT_LINE = r",? *\n[ \t]*"
# `Suit: Clubs` above `Face: Seven`. The card ends where a field comes again.
_FIELDS = re.compile(
    rf"\b{_FIELD}{_NEXT_LINE}(?!\1){_FIELD}(?:{_NEXT_LINE}(?!\1|\2){_FIELD})?(?=,? *$)",
    re.IGNORECASE | re.MULTILINE,
)
_SUIT_FIELD = re.compile(r"suit ?[:=] *[^\s,]++,? *\n")  # far quicker to rule out
# `1: 107   27: 112`, and three or more lines below it, up to one that starts again at 0 or 1.
_COLUMNS = re.compile(
    r"^(?=[^\d\n]*+0?[01]\D)[ \t]*+(?P<word>[^\d\n]{0,12}?) *+0?[01]"
    r"(?P<mark>[\])]? ?[:=]|[.)\]]|)[ \t](?=.{1,80}?[0-9](?P=mark)[ \t]).*"
    r"\n[ \t]*+(?P=word) *+0?[12](?P=mark)[ \t].*"
    r"(?:\n[ \t]*+(?P=word) *+(?!0?[01]\D)[0-9]++(?P=mark)[ \t].*){2,999}",
    re.MULTILINE,
)
_LONGEST_LAYOUT = 40_000
_LINES_ABOVE_A_HEADER = 4
_CELL_BORDER = re.compile(r" *[,;|\t] *| +")
_NUMBERED = re.compile(r"(\D*)([0-9]{1,4})")


def in_reading_order(texts: Iterator[str]) -> Iterator[str]:
    """Yield the texts with each card on one line, and numbered cards in the order of their numbers.

    The first text shows the layout. Every line keeps its number.
    """
    text = next(texts, "")
    if _SUIT_FIELD.search(text.lower()) and _FIELDS.search(text):
        layout, rewrite = _FIELDS, _as_one_object
    elif any(_reorder_across(block) != block[0] for block in islice(_COLUMNS.finditer(text), 3)):
        layout, rewrite = _COLUMNS, _reorder_across
    else:
        yield text
        yield from texts
        return
    for following in texts:
        # The last card or block of columns may go on in the following text.
        last = max((found.start() for found in layout.finditer(text)), default=0)
        end = text.rfind("\n", 0, last) + 1 if len(text) - last < _LONGEST_LAYOUT else len(text)
        yield layout.sub(rewrite, text[:end])
        text = text[end:] + following
    yield layout.sub(rewrite, text)


def _as_one_object(block: re.Match[str]) -> str:
    """Return a card's fields in braces on one line, padded to the same number of lines."""
    lines = [line.strip(" \t,") for line in block[0].split("\n")]
    return "{" + ", ".join(lines) + "}" + "\n" * (len(lines) - 1)


def _reorder_across(block: re.Match[str]) -> str:
    """Return the same lines, with their numbered cards running across and not down."""
    word, mark = map(re.escape, block.group("word", "mark"))
    numbered = re.compile(rf"(?<!\S){word} *([0-9]{{1,5}}){mark}\s+\S")
    rows: list[list[tuple[int, str]]] = []
    for line in block[0].split("\n"):
        found = list(numbered.finditer(line))
        if not found or (rows and int(found[0][1]) != rows[-1][0][0] + 1):
            return block[0]
        ends = zip(found, [*(each.start() for each in found[1:]), len(line)], strict=True)
        rows.append([(int(each[1]), line[each.end() - 1 : end].strip()) for each, end in ends])
    cards = sorted(chain(*rows))
    if len(cards) == len(rows) or not _count_up(place for place, _ in cards):
        return block[0]
    texts = (f"{place}: {card}" for place, card in cards)
    return "\n".join("   ".join(islice(texts, len(row))) for row in rows)


def _count_up(numbers: Iterable[int]) -> bool:
    """Return whether there are several numbers, and they count up by ones from 0 or 1."""
    first, *later = numbers
    return first <= 1 and bool(later) and later == list(range(first + 1, first + 1 + len(later)))


def table_header(lines: Sequence[str]) -> str | None:
    """Return the line that numbers a table's columns, as `deal,c1,c2` or `,0,1,2` does.

    Cards may count up too, so it must also be written unlike the lines below it.
    """
    for at, (line, below) in enumerate(pairwise(lines[: _LINES_ABOVE_A_HEADER + 2])):
        cells, cells_below = _cells(line), _cells(below)
        if abs(len(cells) - len(cells_below)) > 1 or not (words := _numbered_words(cells)):
            continue
        if words == {""}:
            is_above_index = not cells[0].isdecimal() and cells_below[0].isdecimal()
            if is_above_index and len(cells) == len(cells_below):
                return line
        elif not _numbered_words(cells_below):
            rest = "\n".join(other for other in lines[at:] if other != line)
            if not any(re.search(rf"(?<!\w){re.escape(word)}[0-9]", rest) for word in words):
                return line
    return None


def _cells(line: str) -> list[str]:
    return _CELL_BORDER.split(line.replace('"', "").strip(" "))


def _numbered_words(cells: Sequence[str]) -> set[str]:
    """Return the words before the cells' numbers, if each word's numbers count up."""
    numbers: dict[str, list[int]] = {}
    for found in filter(None, map(_NUMBERED.fullmatch, cells)):
        numbers.setdefault(found[1], []).append(int(found[2]))
    return set(numbers) if all(map(_count_up, numbers.values())) else set()

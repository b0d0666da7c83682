"""Parsing spreadsheet cells: numbers in any locale, counts, totals and escaped text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

from deckgui.core.cards import Cell, cell_number
from deckgui.core.deck_list import clean_text
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.text import without_invisibles

# The headings of a column of names, the likeliest first.
NAME_HEADINGS = (
    *("name", "card name", "cardname", "card", "names", "cards", "title", "nom", "karte"),
    *("kartenname", "carte", "carta", "nome", "nombre", "naam", "nazwa"),
    *("название", "карта", "カード名", "名前", "名称", "卡名"),
)
COUNT_HEADINGS = (
    *("count", "qty", "quantity", "copies", "amount", "anzahl", "quantité", "cantidad"),
    *("menge", "qté", "quantità", "quantidade", "aantal", "ilość"),
    *("количество", "кол-во", "枚数", "数量"),
)
TOTAL_ROW = re.compile(
    r"(grand |sub-?|deck )?(total[se]?|sum|summe|(ins)?gesamt|totaal|итого|всего|合計|deck size)"
    r"( cards| \(.*\))? ?:?",
    re.IGNORECASE,
)
# A row such as "Unit total" or "Total spells" is a subtotal if it adds up, and otherwise a card.
MAYBE_TOTAL = re.compile(r"(?i: (sub-?)?total:?$|^sub-?total |^total \w+[^\Ws]s:?$)|^Total [a-z]")
_STATED_TOTAL = re.compile(
    r"(?:(?:grand |deck )?totale?(?: (?:number of |de |di )?(?:cards|count|cartes|cartas|carte))?"
    r"|cartes totales|carte totali|cartas totales|(?:karten )?(?:ins)?gesamt|summe|totaal|итого"
    r"|всего|合計|(?:deck )?size|card count|number of cards|cards in (?:the )?deck)"
    r" ?[:=(-]? ?(?P<after>[0-9]{1,9})(?: cards)?[).]?"
    r"|(?P<first>[0-9]{1,5})[ -]card deck:?"
    r"|(?:\(|(?:a )?(?:deck|pack) of |(?:jeu|baraja) de )?"
    r"(?P<before>[0-9]{1,9}) (?:(?:in )?total|(?:total )?(?:cards|cartes|karten|cartas)"
    r"(?: (?:in )?(?:total|all|(?:the )?deck)| \(.*\))?)[).]?",
    re.IGNORECASE,
)

_PLAIN_DIGITS = str.maketrans("０１２３４５６７８９．，－−", "0123456789.,--")
_AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")  # `1,234`, `1.234`
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?[0-9])([0-9]{{0,18}}|[1-9][0-9]{{0,2}}([{group} '’][0-9]{{3}}){{1,5}})"
        rf"([{mark}][0-9]{{1,30}})?([eE][-+][0-9]{{2}})?"
    )
    for mark, group in ((".", ","), (",", "."))
}
# A spreadsheet would take these for a formula, a date or a time, or drop their zeros.
_NOT_TEXT = re.compile(r"[=+\-@]|[0-9]+([-/:][0-9]+)+$|0[0-9]+$")
# Whole numbers must fit 64 bits, and a float holds 15 digits for certain.
_LARGEST_NUMBER = 10**18
_FLOAT_DIGITS = 15
_MOST_DIGITS = 18
# Fewer numbers than these make a run, or rise all the way, by chance.
_SHORTEST_RUN = 3
_SHORTEST_RISE = 5
_MOST_USUAL_COPIES = 20
_YEARS = range(1000, 2100)


def heading_key(heading: str) -> str:
    """Return a column's heading in the form in which it is looked up."""
    return heading.lower().replace("_", " ").strip(" .:*")


def _needs_escape(text: str) -> bool:
    bare = text.lstrip("'")
    return bool(
        _NOT_TEXT.match(bare)
        or TOTAL_ROW.fullmatch(bare)
        or MAYBE_TOTAL.search(bare)
        or heading_key(bare) in (*NAME_HEADINGS, *COUNT_HEADINGS)
    )


def escape_cell(text: str) -> str:
    """Put an apostrophe before text that could pass for a formula, date, total or heading."""
    return f"'{text}" if _needs_escape(text) else text


def escape_workbook_cell(text: str) -> str:
    """Escape text for xlsx. Its cells are marked as text, so only our own reader can need it."""
    with suppress(InputError):
        if _NOT_TEXT.match(text) and read_cell(text) == text:
            return text
    return escape_cell(text)


def unescape_cell(text: str) -> str:
    """Undo `escape_cell`."""
    return text[1:] if text.startswith("'") and _needs_escape(text) else text


def normalise_text(text: str) -> str:
    """Return the text with single spaces, composed accents and nothing invisible."""
    if text.isascii():
        return clean_text(text)
    return unicodedata.normalize("NFC", clean_text(without_invisibles(text)))


def _bare_number(text: str) -> str:
    """Return the text without a currency sign, and with accountants' `(7)` and `7-` as `-7`."""
    plain = text.translate(_PLAIN_DIGITS)
    plain = re.sub(r"^(-?)[$€£¥] ?| ?[$€£¥]$", r"\1", plain)
    return re.sub(r"^\(([0-9.,]+)\)$|^([0-9.,]+)-$", r"-\1\2", plain)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """Return the decimal mark that these cells prove, if they agree on one."""
    marks: set[str] = set()
    for cell in map(_bare_number, cells):
        if "." in cell or "," in cell:
            fitting = [mark for mark, number in _NUMBER.items() if number.fullmatch(cell)]
            marks.update(fitting if len(fitting) == 1 else ())
    return marks.pop() if len(marks) == 1 else None


def read_cell(text: str, mark: str | None = None, point_is_decimal: bool = True) -> Cell:
    """Return a cell's number, or its text if it is no number.

    `mark` is the decimal mark, if known. Without it `1,234` is refused as ambiguous, and so is
    `1.234` unless `point_is_decimal`.
    """
    if cell_number(text) is not None:
        return text  # 007 is kept as it is written.
    plain = _bare_number(text)
    if _AMBIGUOUS_NUMBER.fullmatch(plain) and mark is None:
        if "," in plain or not point_is_decimal:
            whole = re.sub("[.,]", "", plain)
            decimal = plain.replace(",", ".") + "0"
            raise InputError(f"{quoted(text)} could be {whole} or {decimal}; write one of those.")
        mark = "."
    for candidate in (mark or ".", ".", ","):
        if _NUMBER[candidate].fullmatch(plain):
            number = Decimal(re.sub(rf"[^-+0-9eE{candidate}]", "", plain).replace(",", "."))
            if abs(number) < _LARGEST_NUMBER:
                rounded = number if number == int(number) else float(f"{number:.{_FLOAT_DIGITS}g}")
                return int(rounded) if rounded == int(rounded) else float(rounded)
    return unescape_cell(text)


def read_count_cell(text: str, name: str, mark: str | None = None) -> int:
    """Return the copies of the named card, or refuse a count that is no whole number."""
    if copies := count_or_zero(text):
        return copies
    count = cell_number(read_cell(text.lower().strip("x× "), mark, point_is_decimal=False))
    if not isinstance(count, int) or count < 0:
        written = quoted(text) if text else "empty"
        raise InputError(f"The count of {quoted(name)} is {written}, not a whole number of cards.")
    return count


def count_or_zero(count: str) -> int:
    """Return a count's value, or 0 for a bad one, which `read_count_cell` refuses later."""
    return int(count) if count.isdecimal() and len(count) <= _MOST_DIGITS else 0


def stated_total(text: str) -> int | None:
    """Return the number in a line such as `Total: 60` or `60 cards`."""
    match = _STATED_TOTAL.fullmatch(text)
    return int(match["after"] or match["before"] or match["first"]) if match else None


def looks_like_numbering(texts: Sequence[str]) -> bool:
    """Return whether these numbers look like row numbers, IDs or years, rather than counts."""
    numbers = list(map(count_or_zero, texts))
    if len(numbers) < _SHORTEST_RUN:
        return False
    steps = [below - above for above, below in pairwise(numbers)]
    is_long = len(numbers) >= _SHORTEST_RISE
    if len(set(numbers)) == len(numbers) and any(text[:1] == "0" for text in texts):
        return True
    if all(number in _YEARS for number in numbers) and any(number % 50 for number in numbers):
        return True
    if set(steps) == {1} and (len(steps) >= _SHORTEST_RUN or numbers[0] > _MOST_USUAL_COPIES):
        return True
    if is_long and (min(steps) > 0 or set(steps) == {-1}):
        return True
    return (numbers[0] <= 1 or max(numbers) > _SHORTEST_RISE) and 3 * steps.count(1) > 2 * len(
        steps
    )

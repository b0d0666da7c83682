"""The kinds of file that the app opens and writes. File dialogs and drops are fed from here."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# A saved table names its format in its first key, well within this many bytes.
TABLE_MARK = "deckgui-table"
_MARK_WITHIN = 100


@dataclass(frozen=True)
class Format:
    """A kind of file, with its suffixes. A new file gets the first."""

    title: str
    suffixes: tuple[str, ...]

    def matches(self, path: Path) -> bool:
        return path.suffix.lower() in map(str.lower, self.suffixes)

    @property
    def name_filter(self) -> str:
        """The filter for a file dialog. Some mind the case, so `.mwDeck` is given twice."""
        spellings = dict.fromkeys(each for s in self.suffixes for each in (s, s.lower()))
        patterns = " ".join(f"*{suffix}" for suffix in spellings)
        return f"{self.title} ({patterns or '*'})"


TABLE = Format("Saved tables", (".deckgui",))
# fmt: off
DECK = Format("Decks", (
    ".csv", ".tsv", ".txt", ".xlsx", ".dec", ".dek", ".dck", ".mwDeck", ".cod", ".ydk", ".o8d",
    ".xml",
))
# fmt: on
DEALS = Format("Bridge deals", (".pbn", ".lin"))
ANY = Format("All files", ())

CSV = Format("CSV for a spreadsheet", (".csv",))
XLSX = Format("Excel workbook", (".xlsx",))
SHEETS = (CSV, XLSX)
PNG = Format("PNG picture", (".png",))
SVG = Format("SVG drawing", (".svg",))
TEXT = Format("Text", (".txt",))
PBN = Format("Portable Bridge Notation", (".pbn",))
LIN = Format("LIN for Bridge Base Online", (".lin",))
PDF = Format("PDF hand record", (".pdf",))
BOARDS = {"pbn": PBN, "lin": LIN, "pdf": PDF}

OPENED = (TABLE, DECK, DEALS)
ALL_OPENED = Format("Tables, decks and deals", tuple(s for each in OPENED for s in each.suffixes))


def format_by_suffix(formats: Iterable[Format], path: Path, default: Format) -> Format:
    return next((each for each in formats if each.matches(path)), default)


def detect_format(path: Path) -> Format:
    """Return whether to open a file as TABLE, DECK or DEALS.

    A file of no known suffix goes by what it holds: a saved table, or else perhaps a deck.
    """
    known = format_by_suffix(OPENED, path, default=ANY)
    if known is not ANY:
        return known
    return TABLE if _starts_as_table(path) else DECK


def _starts_as_table(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():  # Reading a pipe would use it up.
            with path.open("rb") as file:
                return f'"{TABLE_MARK}"'.encode() in file.read(_MARK_WITHIN)
    return False

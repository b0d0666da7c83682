"""The `.deckgui` file: a table and its settings as JSON. See docs/dev/saved-files.md."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from deckgui.core.deal_set import DealSet
from deckgui.core.deck import MAX_CARDS, STANDARD, Deck
from deckgui.core.errors import InputError
from deckgui.core.notation import NOTATIONS, check_notation
from deckgui.core.table import Table
from deckgui.core.words import quoted
from deckgui.files.atomic_write import write_atomically
from deckgui.files.formats import TABLE_MARK
from deckgui.files.saved.cards import deck_json, read_deck
from deckgui.files.saved.deal_set import deal_set_json, read_deal_set
from deckgui.files.saved.migrations import VERSION, migrated
from deckgui.files.saved.pins import pins_json, read_pins
from deckgui.files.saved.records import (
    damaged,
    decode,
    encode,
    not_a_table,
    number_of,
    read_bytes,
    value_of,
)
from deckgui.files.saved.table import read_method, read_table, table_json
from deckgui.odds.language.text.parse_deal import read_deal, read_wild
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import games
from deckgui.odds.model.ranking import Ranking, find_ranking
from deckgui.odds.pins.pin import Pin
from deckgui.shuffles.methods import CLASSROOM_METHOD, DEFAULT_METHOD
from deckgui.shuffles.seeded import MAX_PASSES, draw_seed


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The window's fields, as they were typed. Their names are keys of the file format.

    To add one, add a field of text, whole number or truth. Its default is what older files mean.
    """

    method: str = DEFAULT_METHOD
    passes: int = 1
    seed: str = ""
    hands: int = 4
    cards: int = 10
    blocks: bool = False
    notation: str = ""
    # Whether an example brought the notation, which then goes with the example's deck or piles.
    notation_lent: bool = False
    question: str = "total"
    given: str = ""
    # What is dealt, for the table and the odds alike. With none, it is `hands` of `cards`.
    piles: str = ""
    # The name of the ready game that the piles are from, if any.
    game: str = ""
    # The value of the `Ranking` of poker hands, and the formal test of which cards are wild.
    ranking: str = Ranking.STANDARD.value
    wild: str = ""
    deck_face_down: bool = False
    from_here: bool = False
    # Whether it was cards placed by hand that switched `from_here` on.
    cards_placed: bool = False
    deals: str = "100,000"
    odds_seed: str = ""
    # Used while `odds_seed` is empty. A file without one gives the same figures at each opening.
    drawn_odds_seed: str = "1"
    # The same as `method` and `passes`, except in a file from when the two were chosen apart.
    odds_method: str = "fair"
    odds_passes: int = 1
    answer_hidden: bool = False
    # While the pins are gone through as a lesson, the number of the one that is up, from 1.
    lesson_at: int = 0
    # With none, the handout goes by the name of the file.
    handout_heading: str = ""

    @property
    def deal(self) -> Deal:
        deal = read_deal(self.piles, games().get(self.game))
        ranking = Ranking(self.ranking)
        if deal.ranking is ranking and not self.wild:
            return deal  # It is cached, with all that has been worked out from it.
        return replace(deal, ranking=ranking, wild=read_wild(self.wild))

    def suiting(self, deck: Deck) -> "Settings":
        """Return the settings without any notation that cannot show this deck."""
        if self.notation:
            try:
                check_notation(deck, self.notation)
            except InputError:
                return replace(self, notation="")
        return self


def deal_settings(deal: Deal) -> dict[str, Any]:
    """Return the settings that make this what is dealt. `Deal()` goes back to plain hands."""
    return {
        "piles": deal.text,
        "game": deal.game.name if deal.game else "",
        "ranking": deal.ranking.value,
    }


def shuffle_settings(method: str, passes: int) -> dict[str, Any]:
    """Return the settings that make this the shuffle of the table and of the odds."""
    return {"method": method, "passes": passes, "odds_method": method, "odds_passes": passes}


_RANGES = {
    "passes": (1, MAX_PASSES),
    "odds_passes": (1, MAX_PASSES),
    "hands": (0, MAX_CARDS),
    "cards": (0, MAX_CARDS),
}


@dataclass(frozen=True)
class Document:
    """All that is saved: the table, the window's fields, the pins and any set of deals."""

    table: Table = field(default_factory=lambda: Table.new(STANDARD))
    settings: Settings = Settings()
    pins: tuple[Pin, ...] = ()
    deal_set: DealSet | None = None


def blank_document() -> Document:
    return Document(settings=Settings(drawn_odds_seed=draw_seed()))


def to_json(document: Document) -> dict[str, object]:
    table = document.table
    return {
        "format": TABLE_MARK,
        "version": VERSION,
        "deck": deck_json(table.deck),
        **table_json(table),
        "settings": asdict(document.settings),
        "pins": pins_json(document.pins, table.deck),
        "deal_set": deal_set_json(document.deal_set),
    }


def from_json(content: Any) -> Document:
    if not isinstance(content, dict) or content.get("format") != TABLE_MARK:
        raise not_a_table()
    content = migrated(content)
    table = read_table(content, read_deck(value_of(content, "deck", dict)))
    return Document(
        table,
        _settings(value_of(content, "settings", dict)).suiting(table.deck),
        pins=read_pins(value_of(content, "pins", list), table.deck),
        deal_set=read_deal_set(content.get("deal_set"), table.deck),
    )


def save(document: Document, path: Path) -> bytes:
    """Write a table to a file, and return the bytes that were written."""
    data = encode(to_json(document))
    write_atomically(path, data)
    return data


def load(path: Path) -> Document:
    return from_json(decode(read_bytes(path)))


def _settings(written: dict[str, Any]) -> Settings:
    """Read the settings. One that is missing takes its default, and an unknown one is ignored."""
    defaults = asdict(Settings())
    # Every save names its method. One that does not is from when Classroom C was the default.
    record = defaults | {"method": CLASSROOM_METHOD} | written
    for key in ("method", "odds_method"):
        read_method(record, key)
    for key, (low, high) in _RANGES.items():
        number_of(record, key, low, high)
    settings = Settings(**{key: value_of(record, key, type(defaults[key])) for key in defaults})
    if settings.notation not in ("", *NOTATIONS):
        raise damaged(f"there is no notation {quoted(settings.notation)}")
    return replace(settings, ranking=find_ranking(settings.ranking).value)

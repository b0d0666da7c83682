"""The `.deckgui` file: a table and its settings as JSON. See docs/dev/saved-files.md."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from deckgui.core.deal_set import DealSet
from deckgui.core.deck import MAX_CARDS, STANDARD, Deck
from deckgui.core.errors import InputError
from deckgui.core.notation import NOTATIONS, check_notation
from deckgui.core.table import Rearranged, Reshuffle, Shuffle, Table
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
    piles_of,
    read_bytes,
    value_of,
)
from deckgui.odds.games import games
from deckgui.odds.pins import Pin
from deckgui.odds.seating import Seating, seating
from deckgui.shuffles.methods import CLASSROOM_METHOD, DEFAULT_METHOD, METHODS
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

    @property
    def seating(self) -> Seating:
        return seating(self.piles, games().get(self.game))

    def suiting(self, deck: Deck) -> "Settings":
        """Without a notation that cannot show this deck."""
        if self.notation:
            try:
                check_notation(deck, self.notation)
            except InputError:
                return replace(self, notation="")
        return self


def shuffle_settings(method: str, passes: int) -> dict[str, Any]:
    """Return the settings that make this the shuffle of the table and of the odds."""
    return {"method": method, "passes": passes, "odds_method": method, "odds_passes": passes}


_MOST_MULLIGANS = 10**9
_RANGES = {
    "passes": (1, MAX_PASSES),
    "odds_passes": (1, MAX_PASSES),
    "hands": (0, MAX_CARDS),
    "cards": (0, MAX_CARDS),
}


@dataclass(frozen=True)
class Document:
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
        "order": table.order,
        "hands": table.hands,
        "names": table.names,
        "shuffle": table.shuffle and asdict(table.shuffle),
        "stacked": table.stacked,
        "later": [s.value if isinstance(s, Rearranged) else asdict(s) for s in table.later],
        "face_down": sorted(table.face_down),
        "kept": sorted(table.kept),
        "mulligans": table.mulligans,
        "on_top": sorted(table.on_top),
        "on_bottom": sorted(table.on_bottom),
        "played": [{"card": card, "from": source} for card, source in table.played],
        "spent": table.spent,
        "held": table.held,
        "out": table.out,
        "settings": asdict(document.settings),
        "pins": pins_json(document.pins, table.deck),
        "deal_set": deal_set_json(document.deal_set),
    }


def from_json(content: Any) -> Document:
    if not isinstance(content, dict) or content.get("format") != TABLE_MARK:
        raise not_a_table()
    content = migrated(content)
    table = _table(content)
    return Document(
        table,
        _settings(value_of(content, "settings", dict)).suiting(table.deck),
        pins=read_pins(value_of(content, "pins", list), table.deck),
        deal_set=read_deal_set(content.get("deal_set"), table.deck),
    )


def save(document: Document, path: Path) -> bytes:
    """Returns what was written."""
    data = encode(to_json(document))
    write_atomically(path, data)
    return data


def load(path: Path) -> Document:
    return from_json(decode(read_bytes(path)))


def _method(record: Any, key: str) -> str:
    if (name := value_of(record, key, str)) not in METHODS:
        raise InputError(f"This table uses the method {quoted(name)}, which this version lacks.")
    return name


def _shuffle(record: Any) -> Shuffle:
    return Shuffle(
        method=_method(record, "method"),
        seed=value_of(record, "seed", str),
        passes=number_of(record, "passes", 1, MAX_PASSES),
    )


def _later(record: Any) -> Reshuffle | Rearranged:
    if record in [each.value for each in Rearranged]:
        return Rearranged(record)
    cards = number_of(record, "cards", 1, MAX_CARDS)
    return Reshuffle(_shuffle(record.get("shuffle")), cards)


def _table(content: dict[str, Any]) -> Table:
    deck = read_deck(value_of(content, "deck", dict))
    (order,) = piles_of([content.get("order")], len(deck), "the order")
    hands = piles_of(value_of(content, "hands", list), len(deck), "a hand")
    held, out = piles_of([content.get("held"), content.get("out")], len(deck), "a mark")
    names = value_of(content, "names", list)
    if len(order) < len(deck) or not all(hands[len(names) :]):
        raise damaged("cards are missing from the order or a hand")
    if len(names) > len(hands) or not all(isinstance(name, str) for name in names):
        raise damaged("its hands' names do not fit its hands")
    (face_down,) = piles_of([content.get("face_down")], len(deck), "the face-down pile")
    if not set(face_down) <= {card for hand in hands for card in hand}:
        raise damaged("a card is face down that is in no hand")
    play: dict[str, Any] = {"kept": [], "mulligans": 0, "on_top": [], "on_bottom": [], **content}
    if not all(name in names for name in value_of(play, "kept", list)):
        raise damaged("a pile is kept that is not on the table")
    on_top, on_bottom = piles_of([play["on_top"], play["on_bottom"]], len(deck), "a known place")
    play = {"played": [], "spent": [], **play}
    played = value_of(play, "played", list)
    sources = [value_of(each, "from", str) for each in played]
    (cards,) = piles_of([[each.get("card") for each in played]], len(deck), "the played pile")
    if not all(name in names for name in (*sources, *value_of(play, "spent", list))):
        raise damaged("a card was drawn to a pile that is not on the table")
    if not set(cards) <= {card for hand in hands[len(names) :] for card in hand}:
        raise damaged("a card is played that does not lie on the felt")
    return Table(
        played=tuple(zip(cards, sources, strict=True)),
        spent=tuple(play["spent"]),
        kept=frozenset(play["kept"]),
        mulligans=number_of(play, "mulligans", 0, _MOST_MULLIGANS),
        on_top=frozenset(on_top),
        on_bottom=frozenset(on_bottom),
        deck=deck,
        face_down=frozenset(face_down),
        later=tuple(map(_later, value_of(content, "later", list))),
        order=order,
        hands=hands,
        names=tuple(names),
        shuffle=None if content.get("shuffle") is None else _shuffle(content["shuffle"]),
        held=held,
        out=out,
        stacked=value_of(content, "stacked", bool),
    )


def _settings(written: dict[str, Any]) -> Settings:
    """A setting that the file lacks takes its default, and one unknown here is passed over."""
    defaults = asdict(Settings())
    # Every save names its method. One that does not is from when Classroom C was the default.
    record = defaults | {"method": CLASSROOM_METHOD} | written
    for key in ("method", "odds_method"):
        _method(record, key)
    for key, (low, high) in _RANGES.items():
        number_of(record, key, low, high)
    settings = Settings(**{key: value_of(record, key, type(defaults[key])) for key in defaults})
    if settings.notation not in ("", *NOTATIONS):
        raise damaged(f"there is no notation {quoted(settings.notation)}")
    return settings

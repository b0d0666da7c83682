"""How the cards lie, in a saved table or in a pin. The deck is saved apart."""

from dataclasses import asdict
from typing import Any

from deckgui.core.deck import MAX_CARDS, Deck
from deckgui.core.errors import InputError
from deckgui.core.table import Rearranged, Reshuffle, Shuffle, Table
from deckgui.core.words import quoted
from deckgui.files.saved.records import damaged, number_of, piles_of, value_of
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.seeded import MAX_PASSES

_MOST_MULLIGANS = 10**9


def table_json(table: Table) -> dict[str, object]:
    return {
        "order": table.order,
        "hands": table.hands,
        "names": table.names,
        "shuffle": table.shuffle and asdict(table.shuffle),
        "stacked": table.stacked,
        "later": [s.value if isinstance(s, Rearranged) else asdict(s) for s in table.later],
        "face_down": sorted(table.face_down),
        "kept": sorted(table.kept),
        "mulligans": table.mulligans,
        "owed": table.owed,
        "on_top": sorted(table.on_top),
        "on_bottom": sorted(table.on_bottom),
        "played": [{"card": card, "from": source} for card, source in table.played],
        "spent": table.spent,
        "doubled": sorted(table.doubled),
        "held": table.held,
        "out": table.out,
    }


def read_method(record: Any, key: str) -> str:
    if (name := value_of(record, key, str)) not in METHODS:
        raise InputError(f"This table uses the method {quoted(name)}, which this version lacks.")
    return name


def _shuffle(record: Any) -> Shuffle:
    return Shuffle(
        method=read_method(record, "method"),
        seed=value_of(record, "seed", str),
        passes=number_of(record, "passes", 1, MAX_PASSES),
    )


def _later(record: Any) -> Reshuffle | Rearranged:
    if record in [each.value for each in Rearranged]:
        return Rearranged(record)
    cards = number_of(record, "cards", 1, MAX_CARDS)
    return Reshuffle(_shuffle(record.get("shuffle")), cards)


def read_table(content: dict[str, Any], deck: Deck) -> Table:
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
    play = {"played": [], "spent": [], "owed": 0, "doubled": [], **play}
    played = value_of(play, "played", list)
    sources = [value_of(each, "from", str) for each in played]
    (cards,) = piles_of([[each.get("card") for each in played]], len(deck), "the played pile")
    if not all(name in names for name in (*sources, *value_of(play, "spent", list))):
        raise damaged("a card was drawn to a pile that is not on the table")
    if not set(cards) <= {card for hand in hands[len(names) :] for card in hand}:
        raise damaged("a card is played that does not lie on the felt")
    if not all(isinstance(name, str) for name in value_of(play, "doubled", list)):
        raise damaged("a hand is doubled that has no name")
    return Table(
        doubled=frozenset(play["doubled"]),
        played=tuple(zip(cards, sources, strict=True)),
        spent=tuple(play["spent"]),
        kept=frozenset(play["kept"]),
        mulligans=number_of(play, "mulligans", 0, _MOST_MULLIGANS),
        owed=number_of(play, "owed", 0, MAX_CARDS),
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

"""Pinned answers in a saved table.

Each distinct deck is written once. A pin's `deck` is a deck, or null for the table's, or the
index of the earlier pin that has it.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

from deckgui.core.deck import MAX_CARDS, Deck
from deckgui.core.errors import InputError
from deckgui.core.table import Table
from deckgui.core.words import quoted
from deckgui.files.saved.cards import card_json, deck_json, read_card, read_deck
from deckgui.files.saved.records import damaged, number_of, piles_of, value_of
from deckgui.files.saved.table import read_table, table_json
from deckgui.odds.language.text.parse_deal import read_deal, read_wild
from deckgui.odds.language.text.parse_question import read_condition, read_question
from deckgui.odds.language.text.printing import write_deal, write_term
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.game import games
from deckgui.odds.model.ranking import find_ranking
from deckgui.odds.model.request import MAX_DEALS, Request
from deckgui.odds.pins.numbers import Amount, amount, plain
from deckgui.odds.pins.pin import MAX_NOTE, MAX_PINS, MAX_TITLE, Pin
from deckgui.odds.pins.sweeps import LARGEST, CountSweep, NumberSweep, Sweep
from deckgui.odds.pins.turn_sweep import TurnSweep
from deckgui.odds.report.view import Chosen, View
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.seeded import MAX_PASSES, read_seed

_LARGEST_OUTCOME = 2**63


def _is_same(one: Deck, other: Deck) -> bool:
    return (one.name, one.source, one.cards) == (other.name, other.source, other.cards)


def _sweep_json(sweep: Sweep | None) -> dict[str, object] | None:
    if sweep is None:
        return None
    ends = {"from": plain(sweep.low), "to": plain(sweep.high), "every": plain(sweep.every)}
    if isinstance(sweep, NumberSweep):
        if sweep.sized_pile:
            return {"pile": sweep.sized_pile, "of_group": sweep.of_group, **ends}
        return {"path": sweep.path, "letter": sweep.letter, "clause": sweep.clause, **ends}
    if isinstance(sweep, TurnSweep):
        return {"turns": True, **ends}
    assert isinstance(sweep, CountSweep)
    fillers = list(map(card_json, sweep.fillers))
    return {"card": card_json(sweep.card), "tag": sweep.tag, "fillers": fillers, **ends}


def _chosen_json(chosen: Chosen | None) -> dict[str, object] | None:
    if chosen is None:
        return None
    if chosen.names:
        return {"names": chosen.names}
    ends = {"from": chosen.low, "to": chosen.high}
    return {key: end.as_integer_ratio() for key, end in ends.items() if end is not None}


def _request_json(request: Request) -> dict[str, object]:
    deal = request.deal
    return {
        "question": write_term(request.question),
        "given": write_term(request.given),
        "cards": deal.hand_size if deal.is_one_hand else 0,
        "piles": write_deal(deal, request.deck),
        "game": deal.game.name if deal.game else "",
        "ranking": deal.ranking.value,
        "wild": write_term(deal.wild),
        "held": deal.held,
        "out": deal.out,
        **{key: getattr(request, key) for key in ("deals", "seed", "method", "passes")},
    }


def pins_json(pins: Sequence[Pin], deck: Deck) -> list[object]:
    def deck_of(at: int) -> object:
        own = pins[at].request.deck
        if _is_same(own, deck):
            return None
        first = next(n for n, pin in enumerate(pins) if _is_same(pin.request.deck, own))
        return deck_json(own) if first == at else first

    return [
        {
            "title": pin.title,
            "note": pin.note,
            **({"wording": pin.wording} if pin.wording else {}),
            "deck": deck_of(at),
            **_request_json(pin.request),
            "position": pin.position and table_json(pin.position),
            "vary": _sweep_json(pin.sweep),
            "across": _sweep_json(pin.across),
            "view": pin.view.value,
            "chosen": _chosen_json(pin.chosen),
        }
        for at, pin in enumerate(pins)
    ]


def _text(record: Any, key: str, most: int) -> str:
    if len(text := value_of(record, key, str)) > most:
        raise damaged(f"a pin's {key} is longer than {most:,} characters")
    return text


def _deck(record: Any, of_table: Deck, earlier: Sequence[Pin]) -> Deck:
    if not isinstance(record, dict) or "deck" not in record:
        raise damaged("a pin has no deck")
    written = record["deck"]
    if written is None:
        return of_table
    if isinstance(written, dict):
        return read_deck(written)
    if type(written) is not int or not 0 <= written < len(earlier):
        raise damaged("a pin shares the deck of no earlier pin")
    return earlier[written].request.deck


def _request(record: dict[str, Any], deck: Deck) -> Request:
    """Read a pin's request. A question that does not fit is refused later, and spoils no other."""
    held, out = piles_of([record.get("held"), record.get("out")], len(deck), "a pin's mark")
    if (method := value_of(record, "method", str)) not in METHODS:
        raise InputError(f"A pin uses the method {quoted(method)}, which this version lacks.")
    seed = value_of(record, "seed", str)
    try:
        seed = read_seed(seed)
    except InputError:
        raise damaged("a pin's seed cannot be read") from None
    # A pin is written in the formal language. Trying it as English would slow the app's start.
    question = read_question(value_of(record, "question", str))
    given = read_condition(value_of(record, "given", str))
    cards = number_of(record, "cards", 0, MAX_CARDS)
    piles = value_of(record, "piles", str)
    game = games().get(value_of(record, "game", str))
    deal = read_deal(piles, game) if piles.strip() else Deal.of_one_hand(cards)
    optional = {"ranking": deal.ranking.value, "wild": ""} | record
    ranking = find_ranking(value_of(optional, "ranking", str))
    wild = read_wild(value_of(optional, "wild", str))
    return Request(
        deck=deck,
        deal=replace(deal, held=held, out=out, ranking=ranking, wild=wild),
        question=question,
        given=given,
        deals=number_of(record, "deals", 0, MAX_DEALS),
        seed=seed,
        method=method,
        passes=number_of(record, "passes", 1, MAX_PASSES),
    )


def _position(record: dict[str, Any], deck: Deck) -> Table | None:
    if record.get("position") is None:
        return None
    return read_table(value_of(record, "position", dict), deck)


def _amount(record: Any, key: str) -> Amount:
    number = record.get(key) if isinstance(record, dict) else None
    if type(number) not in (int, float) or not -LARGEST <= cast(float, number) <= LARGEST:
        raise damaged(f"{quoted(key)} is missing or of the wrong kind")
    return amount(cast(float, number))


def _varied(record: dict[str, Any]) -> Sweep:
    """Read what a sweep varies, with no range as yet."""
    if "turns" in record:
        return TurnSweep()
    if "pile" in record:
        pile, of_group = value_of(record, "pile", str), value_of(record, "of_group", bool)
        return NumberSweep.of_size(0, 1, pile, of_group)
    if "path" in record:
        path = tuple(value_of(record, "path", list))
        if len(path) < 2 or not all(type(key) in (str, int) for key in path):
            raise damaged("a pin's varied number cannot be read")
        letter, clause = (_text(record, key, MAX_TITLE) for key in ("letter", "clause"))
        return NumberSweep(path=path, letter=letter, clause=clause, low=0, high=1)
    return CountSweep(
        card=read_card(value_of(record, "card", dict)),
        tag=value_of(record, "tag", str),
        fillers=tuple(map(read_card, value_of(record, "fillers", list))),
        low=0,
        high=1,
    )


def _sweep(record: Any) -> Sweep | None:
    if record is None:
        return None
    low, high = _amount(record, "from"), _amount(record, "to")
    every = _amount(record, "every") if "every" in record else 1
    if high <= low or every <= 0:
        raise damaged('a pin\'s range does not rise from "from" to "to"')
    return replace(_varied(record), low=low, high=high, every=every)


def _view(record: dict[str, Any]) -> View:
    try:
        return View(record.get("view", View.EXACTLY.value))
    except ValueError:
        raise damaged("a pin's view is unknown") from None


def _chosen(record: Any) -> Chosen:
    if not isinstance(record, dict) or record.keys().isdisjoint(("names", "from", "to")):
        raise damaged("a pin's chosen outcome cannot be read")
    if "names" not in record:
        return Chosen(_fraction(record, "from"), _fraction(record, "to"))
    names = value_of(record, "names", list)
    if not names or not all(isinstance(name, str) for name in names):
        raise damaged("a pin's chosen outcomes are not a list of names")
    return Chosen(names=tuple(names))


def _fraction(record: dict[str, Any], key: str) -> Fraction | None:
    if key not in record:
        return None
    parts = value_of(record, key, list)
    are_whole = all(type(part) is int and abs(part) < _LARGEST_OUTCOME for part in parts)
    if len(parts) != 2 or not are_whole or not parts[1]:
        raise damaged("a pin's chosen outcome is not a fraction")
    return Fraction(*parts)


def read_pins(written: list[Any], deck: Deck) -> tuple[Pin, ...]:
    if len(written) > MAX_PINS:
        raise InputError(f"A table holds at most {MAX_PINS} pins, and this has {len(written):,}.")
    pins: list[Pin] = []
    for record in written:
        own_deck = _deck(record, deck, pins)
        pin = Pin(
            request=_request(record, own_deck),
            position=_position(record, own_deck),
            sweep=(sweep := _sweep(record.get("vary"))),
            across=_sweep(record.get("across")) if sweep else None,
            view=_view(record),
            chosen=None if record.get("chosen") is None else _chosen(record["chosen"]),
            title=_text(record, "title", MAX_TITLE),
            note=_text(record, "note", MAX_NOTE),
            wording=_text(record, "wording", MAX_NOTE) if "wording" in record else "",
        )
        pins.append(pin)
    return tuple(pins)

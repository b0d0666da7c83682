"""Every number of a request, each with a path by which it is read and changed.

A path is the keys that lead to it, and is saved with a pin:

    ("question", 0)                        the question's first number
    ("piles", "hand", "size")              a field of a pile
    ("piles", "hand", "rule", "test", 1)   the second number in the test of its rule
    ("deck", "Goblin", "cost")             a cell of all the copies of a card

A rule is walked by its fields, so a new rule's numbers need nothing here.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from decimal import Decimal
from itertools import count
from typing import Any, TypeAlias

from deckgui.core.cards import Card, CodedCard, cell_number
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.odds.language.text.parse_question import read_question
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.piles import PileSpec
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import Negative, Number, Term, with_children

# Not a float, so that a step of 0.1 lands on 0.3.
Amount: TypeAlias = int | Decimal
Key: TypeAlias = str | int
Path: TypeAlias = tuple[Key, ...]

_FIELD_OF = {"piles": "deal"}


def amount(number: Amount | float | str) -> Amount:
    """Return a number as it is written, and as an int if it is whole."""
    exact = Decimal(str(number))
    return int(exact) if exact == exact.to_integral_value() else exact.normalize()


def plain(number: Amount) -> int | float:
    """Return an amount as a cell or a file holds it."""
    return number if isinstance(number, int) else float(number)


def numbers_under(request: Request, *path: Key) -> Iterator[tuple[Path, Amount]]:
    """Yield each number whose path starts so, with its whole path."""

    def below(value: object, at: Path) -> Iterator[tuple[Path, Amount]]:
        if isinstance(value, int | Decimal) and not isinstance(value, bool):
            yield at, value
        for key, part in _parts(value).items():
            yield from below(part, (*at, key))

    return below(value_at(request, path), path)


def value_at(request: Request, path: Path) -> Any:
    """Return what a path leads to, or None."""
    value: object = request
    for key in path:
        value = _parts(value).get(key)
    return value


def number_at(request: Request, path: Path) -> Amount:
    number = value_at(request, path)
    if isinstance(number, bool) or not isinstance(number, int | Decimal):
        raise InputError("The number that is varied is no longer there.")
    return number


def with_numbers(request: Request, numbers: Mapping[Path, Amount]) -> Request:
    """Return the request with these numbers, each of which it has, changed all at once."""

    def changed(value: Any, below: Mapping[Path, Amount]) -> Any:
        if () in below:
            return below[()]
        parts = _parts(value)
        new = {
            key: changed(parts[key], {p[1:]: n for p, n in below.items() if p[0] == key})
            for key in {path[0] for path in below}
        }
        return _with_parts(value, new)

    result: Request = changed(request, numbers) if numbers else request
    return result


def cards_by_key(deck: Deck) -> dict[Key, Card]:
    """Return each distinct card by its name. Later namesakes are numbered."""
    seen: Counter[str] = Counter()
    found: dict[Key, Card] = {}
    for card in deck.counts:
        seen[card.name] += 1
        found[card.name if seen[card.name] == 1 else f"{card.name} ({seen[card.name]})"] = card
    return found


def _parts(value: Any) -> Mapping[Any, Any]:
    """Return what lies directly under a value, by key."""
    if isinstance(value, Term):
        return dict(enumerate(_numbers_of(value)))
    match value:
        case Request(question=question, given=given, deal=deal, deck=deck):
            return {"question": question, "given": given, "piles": deal, "deck": deck}
        case Deal(piles=piles, game=game):
            # A game's lone, unknown rival is a group of one.
            rival = game and game.rival_pile
            return {
                pile.name: replace(pile, copies=pile.copies or 1)
                if pile.name == rival and pile.size and not pile.known
                else pile
                for pile in piles
            }
        case PileSpec():
            return {
                k: part for k, part in _fields(value).items() if k == "rule" or type(part) is int
            }
        case Deck():
            return value.cached(cards_by_key)
        case Card():
            of_its_face = ("rank", "suit") if isinstance(value, CodedCard) else ()
            cells = ((k, cell_number(c)) for k, c in value.attributes.items())
            return {k: amount(n) for k, n in cells if n is not None and k not in of_its_face}
    return _fields(value) if is_dataclass(value) else {}


def _fields(value: Any) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value) if each.compare}


def _with_parts(value: Any, new: Mapping[Any, Any]) -> Any:
    """Return a value with some of its `_parts` replaced."""
    if isinstance(value, Term):
        # It is read again, since the binder's checks and its errors point into a term's text.
        text = write_term(_renumbered(value, new, count()))
        return read_question(text, value.source.field or "question")
    match value:
        case Request():
            request = replace(value, **{_FIELD_OF.get(key, key): new[key] for key in new})
            return _with_known_cards(request, value.deck) if "deck" in new else request
        case Deal():
            return value.with_piles(_with_pile(pile, new.get(pile.name)) for pile in value.piles)
        case Deck():
            cards = {_parts(value)[key]: card for key, card in new.items()}
            return Deck(tuple(cards.get(card, card) for card in value), value.name)
        case Card():
            cells = dict(value.cells) | {key: plain(number) for key, number in new.items()}
            return replace(value, cells=tuple(cells.items()))
    return replace(value, **new)


def _with_pile(old: PileSpec, new: PileSpec | None) -> PileSpec:
    """Return the changed pile, if any. A lone rival stays one, and is not a group of one."""
    if new is None:
        return old
    return replace(new, copies=None) if (old.copies, new.copies) == (None, 1) else new


def _with_known_cards(request: Request, old: Deck) -> Request:
    """Return the request with its piles' known cards changed as those of the deck were."""
    changed = dict(zip(old.cards, request.deck.cards, strict=True))
    piles = (
        replace(pile, known=tuple(changed.get(card, card) for card in pile.known))
        if isinstance(pile.known, tuple)
        else pile
        for pile in request.deal.piles
    )
    return replace(request, deal=replace(request.deal, piles=tuple(piles)))


def _number_of(term: Term) -> Amount | None:
    match term:
        case Number(digits):
            return amount(digits)
        case Negative(Number(digits)):
            return -amount(digits)
    return None


def _numbers_of(term: Term) -> Iterator[Amount]:
    if (number := _number_of(term)) is not None:
        yield number
    else:
        for child in term.children:
            yield from _numbers_of(child)


def _renumbered(term: Term, new: Mapping[int, Amount], places: Iterator[int]) -> Term:
    """Return the term with its numbers at some places changed. The rest stays as it was typed."""
    if _number_of(term) is None:
        children = [_renumbered(child, new, places) for child in term.children]
        is_same = all(one is other for one, other in zip(children, term.children, strict=True))
        return term if is_same else with_children(term, children)
    if (number := new.get(next(places))) is None:
        return term
    digits = Number(f"{abs(Decimal(number)):f}")
    return Negative(digits) if number < 0 else digits

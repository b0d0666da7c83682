"""Cards as blackjack players type them: `10 6`, `A7`, `8-8`, `4 fives`, or in full."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from deckgui.core.card_names import rank_named
from deckgui.core.card_text import CardReader
from deckgui.core.cards import FACE_NAMES, FACE_RANKS, Card
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError, Reading
from deckgui.core.words import counted, quoted
from deckgui.odds.blackjack.rules import BEST_TOTAL, TEN, rank_points

HOLDING_FIELD = "holding"
_WORD = re.compile(r"[^,;\s]+")
_RANK = r"10|11|[2-9tjqka]"
_RUN_TOGETHER = re.compile(rf"(?:(?:{_RANK})[-+/]?)+", re.IGNORECASE)
_TIMES = re.compile(r"\b([1-9][0-9]{0,3}) ?[x×] ?(?=\S)")
_TOTAL = re.compile(r"soft|hard|1[2-9]|2[01]", re.IGNORECASE)
_MOST_WORDS = 3  # as in "ten of hearts"
_LETTERS = {rank: letter for letter, rank in FACE_RANKS.items()}


class _Wanted(NamedTuple):
    """A card of this rank, or just this `card`."""

    rank: int
    card: Card | None = None


def find_typed_cards(
    deck: Deck, texts: Mapping[str, str], taken: Collection[int] = ()
) -> dict[str, list[int]]:
    """Return each field's cards as places in the deck. A bare rank never takes a named card."""
    wanted = [
        (field, each) for field, text in texts.items() for each in _Reader(deck, field, text).read()
    ]
    free: dict[Card, list[int]] = {}
    for place in reversed(range(len(deck))):
        if place not in taken:
            free.setdefault(deck.cards[place], []).append(place)
    places = {}
    # Named cards come first, and bare tens last, since a court card can stand in for one.
    for at in sorted(range(len(wanted)), key=lambda at: _freedom(wanted[at][1])):
        field, one = wanted[at]
        fitting = [card for card in free if free[card] and _fits(card, one)]
        if not fitting:
            raise InputError(_too_many(deck, one, [each for _, each in wanted], taken), field)
        card = max(fitting, key=lambda c: (c.rank == one.rank, len(free[c]), -free[c][-1]))
        places[at] = free[card].pop()
    return {
        field: [places[at] for at, (own, _) in enumerate(wanted) if own == field] for field in texts
    }


def rank_text(card: Card) -> str:
    return _LETTERS.get(card.rank or 0, str(card.rank))


def _freedom(wanted: _Wanted) -> tuple[bool, bool]:
    return wanted.card is None, wanted.rank == TEN


def _fits(card: Card, wanted: _Wanted) -> bool:
    if wanted.card:
        return card.face == wanted.card.face
    return TEN == wanted.rank == rank_points(card.rank or 0) or card.rank == wanted.rank


def _too_many(deck: Deck, short: _Wanted, wanted: list[_Wanted], taken: Collection[int]) -> str:
    places = [place for place, card in enumerate(deck) if _fits(card, short)]
    left = sum(place not in taken for place in places)
    has = f"the deck has {left:,}{' left' * (left < len(places))}"
    if short.card:
        times = counted(wanted.count(short), "time")
        return f"{quoted(short.card.name)} is named {times}, and {has}."
    ranks = Counter(each.rank for each in wanted)
    if short.rank == TEN:
        tens = sum(count for rank, count in ranks.items() if rank_points(rank) == TEN)
        return f"That names {counted(tens, 'card')} worth ten, and {has}."
    return f"That names {_so_many(ranks[short.rank], short.rank)}, and {has}."


def _so_many(count: int, rank: int) -> str:
    if rank in _LETTERS:
        return counted(count, FACE_NAMES[_LETTERS[rank]].lower())
    return f"{counted(count, 'card')} of rank {rank}"


def _rank(word: str) -> int | None:
    """Return the rank that a word names. An ace is 1 or 11, and no card is 12 or more."""
    if word in ("1", "11"):
        return FACE_RANKS["A"]
    return None if _TOTAL.fullmatch(word) else rank_named(word)


def _plural_rank(word: str) -> int | None:
    stems = (word.removesuffix(ending) for ending in ("s", "es", "'s") if word.endswith(ending))
    return next(filter(None, map(_rank, stems)), None)


class _Reader:
    """Reads one field's text, from left to right."""

    def __init__(self, deck: Deck, field: str, text: str) -> None:
        self._deck = deck
        self._cards = CardReader(deck)
        self._field = field
        self._text = _TIMES.sub(r"\1x ", text)
        self._words = list(_WORD.finditer(self._text))

    def read(self) -> list[_Wanted]:
        try:
            return list(self._all())
        except InputError as error:
            with suppress(InputError):  # It may be a form for any deck, such as `AS x2`.
                if not error.readings:
                    return self._in_full(self._text)
            raise

    def _in_full(self, text: str) -> list[_Wanted]:
        return [_Wanted(card.rank or 0, card) for card in self._cards.read(text)]

    def _all(self) -> Iterator[_Wanted]:
        at = 0
        while at < len(self._words):
            times = re.fullmatch(r"([1-9][0-9]{0,3})x", self._words[at][0])
            count = int(times[1]) if times and self._words[at + 1 :] else 0
            found, at = self._phrase(at + bool(count))
            yield from found * (count or 1)

    def _phrase(self, at: int) -> tuple[list[_Wanted], int]:
        """Return the cards of the phrase that starts at a word, and the word after it."""
        words = [word[0] for word in self._words[at : at + _MOST_WORDS]]
        for length in range(len(words), 0, -1):
            if named := self._cards.all_named(" ".join(words[:length])):
                return [_Wanted(named[0].rank or 0, named[0])], at + length
        if several := self._counted(at):
            return several, at + 2
        parts = re.findall(_RANK, words[0], re.IGNORECASE)
        ranks = list(map(_rank, parts if _RUN_TOGETHER.fullmatch(words[0]) else words[:1]))
        if all(ranks):
            return [_Wanted(rank) for rank in ranks if rank], at + 1
        with suppress(InputError):  # As in `AsKh`.
            return self._in_full(words[0]), at + 1
        if _TOTAL.fullmatch(words[0]):
            total = " ".join(words[: 1 + words[0].isalpha()])
            example = "10 6" if words[0].lower() != "soft" else "A 6"
            message = f'{quoted(total)} is a total. Name the cards, such as "{example}".'
        else:
            message = f'{quoted(words[0])} is not a card. Name cards like "10 6", "A7" or "KH 5S".'
        raise InputError(message, self._field)

    def _counted(self, at: int) -> list[_Wanted]:
        """Return the cards of a phrase such as `4 fives`. `4 5s` may also be a four and the 5♠."""
        if not self._words[at + 1 :]:
            return []
        first, second = self._words[at : at + 2]
        is_a_number = bool(re.fullmatch("[0-9]{1,3}", first[0]))
        count = int(first[0]) if is_a_number else rank_named(first[0]) or 0
        rank = _plural_rank(second[0])
        is_a_count = is_a_number or (len(first[0]) > 1 and count <= TEN)
        if not (rank and count and is_a_count) or self._text[first.end() : second.start()].strip():
            return []
        if is_a_number and _rank(first[0]) and (spade := self._cards.all_named(second[0])):
            is_bust = self._field == HOLDING_FIELD and count * rank_points(rank) > BEST_TOTAL
            if is_bust or count > sum(card.rank == rank for card in self._deck):
                return []
            before, after = self._text[: first.start()], self._text[second.end() :]
            readings = (
                Reading(f"{before}{count}x {second[0][:-1]}{after}", _so_many(count, rank)),
                Reading(
                    f"{before}{first[0]}, {second[0].upper()}{after}",
                    f"One {first[0]}, and the {spade[0].name}",
                ),
            )
            typed = quoted(self._text[first.start() : second.end()])
            raise InputError(f"{typed} has two readings.", self._field, readings=readings)
        is_a_total = self._field == HOLDING_FIELD and _TOTAL.fullmatch(first[0])
        return [] if is_a_total else [_Wanted(rank)] * count

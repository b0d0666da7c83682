"""True names for sets of cards. A set is a mask over the cards in play."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.cards import PlayingCard
from deckgui.core.words import cell_text, listed
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.expressions.phrases import Noun, cards_named
from deckgui.odds.report.working.formula import NoFormula
from deckgui.odds.words.card_tests import CARD_WORDS, CardWord

_MOST_CARDS_LISTED = 5
_MOST_CELLS_LISTED = 4


class Nouns:
    """Finds a noun for a set of cards, in the question's own words where it can."""

    def __init__(self, cards: CardsInPlay) -> None:
        self._cards = cards
        self._named: dict[bytes, Noun | None] = {}

    @cached_property
    def _built_in(self) -> list[tuple[Array, CardWord]]:
        cards = self._cards
        words = (
            (word.passes(cards), word)
            for word in CARD_WORDS
            if word.needs in cards.deck.columns
            and (not isinstance(word.rank, str) or word.rank in cards.face_ranks)
            and self._ranks_are_plain(word.needs)
        )
        return [(mask, word) for mask, word in words if mask.any()]

    @cached_property
    def _words(self) -> dict[bytes, Noun]:
        """Known nouns by mask. The question's win, unless they are a clause and a word would do."""
        cards = self._cards
        asked = [(cards.each_card(test) != 0, noun) for test, noun in cards.kinds_asked]
        built_in = [(mask, word.noun) for mask, word in self._built_in]
        asked = [(mask, replace(n, many=n.many.replace(" or are ", " or "))) for mask, n in asked]
        plain = [(mask, noun) for mask, noun in asked if " that " not in noun.many]
        return {mask.tobytes(): noun for mask, noun in (*asked, *built_in, *plain)}

    def _ranks_are_plain(self, needs: str) -> bool:
        """Return whether a word can be used. In other decks a 13 need not be a king."""
        return needs != "rank" or all(isinstance(c, PlayingCard) for c in self._cards.deck.counts)

    @cached_property
    def _headings(self) -> list[str]:
        """The columns to describe cards by, those that are read first; `name` only if read."""
        cards = self._cards
        others = (heading for heading in cards.deck.columns if heading != "name")
        return list(dict.fromkeys((*cards.columns_read, *others)))

    def find(self, mask: Array) -> Noun | None:
        key = mask.tobytes()
        if key not in self._named:
            self._named[key] = self._words.get(key) or next(self._described(mask), None)
        return self._named[key]

    def _described(self, mask: Array) -> Iterator[Noun]:
        cards = self._cards
        members = np.flatnonzero(mask).tolist()
        if not members:
            return
        for kind in ("rank", "suit"):
            parts = [(m, w.noun) for m, w in self._built_in if getattr(w, kind) and mask[m].all()]
            if len(parts) <= _MOST_CELLS_LISTED and sum(m.sum() for m, _ in parts) == len(members):
                nouns = [noun for _, noun in parts]
                yield Noun(*(listed(each, "or") for each in zip(*map(astuple, nouns), strict=True)))
        for heading in self._headings:
            # "With tags land" would be read as tagged land, and not as having no other tag.
            if heading not in ("value", "tags") and (cells := self._cells_of(mask, heading)):
                yield Noun(f"card with {heading} {cells}", f"cards with {heading} {cells}")
        if len(members) <= _MOST_CARDS_LISTED:
            chosen = list(dict.fromkeys(cards.cards[at] for at in members))
            if sum(card in chosen for card in cards.cards) == len(members):
                names = cards_named(chosen)
                many = f"copies of {names}" if len(chosen) < len(members) else f"cards {names}"
                yield Noun(listed([cards_named([card]) for card in chosen], "or"), many)

    def _cells_of(self, mask: Array, heading: str) -> str:
        """Return a column's cells in words, if they pick out just these cards."""
        cells = self._cards.cells(heading)
        inside = {cell for cell, is_in in zip(cells, mask.tolist(), strict=True) if is_in}
        outside = {cell for cell, is_in in zip(cells, mask.tolist(), strict=True) if not is_in}
        if inside & outside or "" in inside:
            return ""
        if heading == "suit" and not all(isinstance(cell, str) for cell in inside):
            return ""
        numbers = sorted(cell for cell in inside if not isinstance(cell, str))
        if len(numbers) == len(inside) > 2:
            low, high = numbers[0], numbers[-1]
            if not any(low < cell < high for cell in outside if not isinstance(cell, str)):
                return f"{cell_text(low)} to {cell_text(high)}"
        texts = [*map(cell_text, numbers), *sorted(c for c in inside if isinstance(c, str))]
        return listed(texts, "or") if len(texts) <= _MOST_CELLS_LISTED else ""

    def brief(self, mask: Array, pool: int) -> str:
        """Return a few words for one card of a set, which need be true only of the first `pool`."""
        cards = self._cards
        own = mask[:pool]
        words = [(np.frombuffer(key, bool)[:pool], noun.one) for key, noun in self._words.items()]
        words.sort(key=lambda word: not any(self.asked_of(word[0])))
        if len(faces := {cards.cards[at] for at in np.flatnonzero(own).tolist()}) == 1:
            (face,) = faces
            if cards.cards[:pool].count(face) == own.sum():
                return cards_named([face])
        words = [(word, name.removeprefix("card with ")) for word, name in words]
        words += [(~word, f"not {name}") for word, name in words]
        wider = [(word, name) for word, name in words if word[own].all()]
        names = [name for word, name in wider if (word == own).all()]
        if noun := self.find(mask):
            names.append(noun.one.removeprefix("card with "))
        pairs = combinations(wider, 2)
        names += (f"{a}, {b}" for (one, a), (other, b) in pairs if (one & other == own).all())
        # A list of cards is the last resort.
        return min(names, key=lambda name: ", " in name and " or " in name, default="")

    def asked_of(self, mask: Array) -> list[bool]:
        """Return, for each kind of card that the question counts, whether all these are of it."""
        cards = self._cards
        kinds = (cards.each_card(test)[: len(mask)] for test, _ in cards.kinds_asked)
        return [bool(kind[mask].all()) for kind in kinds]

    def of(self, mask: Array) -> Noun:
        if noun := self.find(mask):
            return noun
        raise NoFormula

    def of_class(self, columns: Sequence[Array], row: Sequence[int]) -> Noun:
        """Return a noun for the cards with this row of values; each column is what a sum counts."""
        masks = [column == value for column, value in zip(columns, row, strict=True)]
        mask = np.logical_and.reduce(masks)
        is_lone = np.count_nonzero(mask) == 1
        if noun := self.find(mask) if is_lone else self._words.get(mask.tobytes()):
            return noun
        within, without = [], []
        so_far = np.ones(len(mask), bool)
        # What they are comes first, and what then goes without saying is left out.
        for at in sorted(range(len(row)), key=lambda at: (not row[at], masks[at].sum())):
            if (so_far & ~masks[at]).any():
                so_far &= masks[at]
                if not is_a_count(columns[at]):
                    worth = Noun(f"card that counts {row[at]}", f"cards that count {row[at]}")
                    within.append(self.find(masks[at]) or worth)
                elif row[at]:
                    within.append(self.of(masks[at]))
                else:
                    without.append(self.of(~masks[at]))
        if any(noun.many.startswith("cards ") for noun in without) and self.find(mask):
            return self.of(mask)
        if not within and len(without) == 1 and (others := _all_but(without[0])):
            return others
        return _qualified(within or [Noun("card", "cards")], without)

    def grouping(self, groups: Array) -> str:
        """Return what the cards of each group share, such as `rank`."""
        cards = self._cards
        colours = cards.each_card(cards.colour.expression).tolist()
        columns = {heading: cards.cells(heading) for heading in self._headings}
        for heading, cells in (*columns.items(), ("colour", colours)):
            pairs = set(zip(groups.tolist(), cells, strict=True))
            if len(pairs) == len(set(cells)) == len(np.unique(groups)):
                is_a_word = heading in ("rank", "suit", "value", "name", "colour")
                return heading if is_a_word else f"{heading} value"
        return "group"


def is_a_count(values: Array) -> bool:
    return bool(values.min() >= 0 and values.max() <= 1)


def _all_but(noun: Noun) -> Noun | None:
    """Return the opposite of a noun that would read badly after "cards that are not"."""
    for opening, instead in (("copies of ", ""), ("cards that ", "those that ")):
        if noun.many.startswith(opening):
            rest = instead + noun.many.removeprefix(opening)
            return Noun(f"card other than {rest}", f"cards other than {rest}")
    return None


def _qualified(within: Sequence[Noun], without: Sequence[Noun]) -> Noun:
    first, *also = within
    clauses = [f"also {noun.many}" for noun in also]
    nots = [noun.many for noun in without]
    if nots:
        clauses.append(f"not {nots[0]}" if len(nots) == 1 else f"neither {' nor '.join(nots)}")
    if not clauses:
        return first
    said = " and ".join(clauses)
    many = f"{first.many}{', and' if ' that ' in first.many else ' that'} are {said}"
    return Noun(f"card among the {many}", many)

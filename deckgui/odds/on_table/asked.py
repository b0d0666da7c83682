"""A question's words, bound to piles as they lie, which may be short of their size."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from deckgui.core.errors import InputError
from deckgui.odds.language.binding import Binder
from deckgui.odds.language.in_play import InPlay
from deckgui.odds.language.over_piles import OVER_PILES
from deckgui.odds.language.pile_names import PileNames
from deckgui.odds.language.rules import WrittenPile
from deckgui.odds.language.scope import Scope
from deckgui.odds.language.syntax import Node, parse
from deckgui.odds.language.values import Value
from deckgui.odds.language.vocabulary import PLAIN_FUNCTIONS
from deckgui.odds.measures.poker import poker_hand_named
from deckgui.odds.piles import Pile, Selection


def as_they_lie(
    written: Sequence[WrittenPile], sizes: Sequence[int], lying: Sequence[int]
) -> PileNames:
    """Piles with no rules. A short one has no fixed size, so `mean` divides by what is there."""
    names = PileNames()
    counts = zip(sizes, lying, strict=True)
    for pile in written:
        members = [
            names.add(
                Pile(
                    name=name,
                    draws=max(size, cards),
                    role=pile.role,
                    using=pile.using,
                    may_fall_short=cards < size,
                )
            )
            for name, (size, cards) in zip(pile.member_names, counts, strict=False)
        ]
        if pile.copies:
            names.add_group(pile.name, members)
    return names


@dataclass(frozen=True)
class Asked:
    """One `word` of the language, as it was asked of some cards.

    A word that puts them in groups has what they are `grouped_by`.
    """

    word: str
    value: Value
    grouped_by: Value | None = None

    @property
    def selection(self) -> Selection:
        return self.value.top.measures[0].selection


class Finder:
    """Finds what a text asks of piles, below its comparisons and its arithmetic.

    What cannot be bound is passed over, as `cribbage` is until the cut is there.
    """

    def __init__(self, cards: InPlay, names: PileNames, text: str) -> None:
        self._binder = Binder(cards, names, text, "question")
        self._visited: set[tuple[int, Scope]] = set()

    def within(self, node: Node, scope: Scope) -> Iterator[Asked]:
        if (id(node), scope) in self._visited:  # Nested any(…) would take exponential time.
            return
        self._visited.add((id(node), scope))
        with suppress(InputError):
            if node.form == "call" and node.text in OVER_PILES:
                yield from self._over_piles(node, scope)
            elif node.form == "compare":
                yield from self._compared(node, scope)
            elif node.form == "text":
                yield from self._found("count", self._binder.in_quotes(node, scope))
            elif node.form == "word" or (node.form == "call" and not self._takes_numbers(node)):
                yield from self._word(node, scope)
            else:
                for child in node.children:
                    yield from self.within(child, scope)

    def _takes_numbers(self, node: Node) -> bool:
        """As `abs` does, and `max` in `max(spades, hearts)`."""
        if node.text not in ("max", "min") or len(node.children) < 2:
            return node.text in PLAIN_FUNCTIONS
        try:
            self._binder.names.one(node.children[-1], self._binder.names.whole(0))
        except InputError:
            return True
        return False

    def _found(self, word: str, value: Value | None) -> Iterator[Asked]:
        if value is not None and value.top.measures:
            yield Asked(word, value)

    def _word(self, node: Node, scope: Scope) -> Iterator[Asked]:
        binder = self._binder
        if node.text == "balanced":  # Any pile has a shape, though only one of 13 is balanced.
            named = node.children
            pile = binder.pile_named(named[0], scope) if named else binder.implied_pile(node, scope)
            yield from self._instead("pattern(suit)", pile)
            return
        for asked in self._found(node.text, binder.value(node, scope)):
            # The hand itself says more than whether it is the one asked for.
            if poker_hand_named(node.text) and not asked.value.speech.things:
                yield from self._instead("poker", asked.selection)
            elif node.form == "call" and node.text in ("pattern", "alike"):
                of_a_card = Scope(asked.selection, of_a_card=True)
                yield replace(asked, grouped_by=self._binder.value(node.children[0], of_a_card))
            else:
                yield asked

    def _instead(self, text: str, pile: Selection) -> Iterator[Asked]:
        finder = Finder(self._binder.cards, self._binder.names, text)
        return finder.within(parse(text, "question"), Scope(pile))

    def _compared(self, node: Node, scope: Scope) -> Iterator[Asked]:
        """In `max(suit) == spades` and `poker >= flush`, the last word only names a value."""
        sides = [
            side
            for child in node.children
            for side in (child.children if child.form == "list" else (child,))
        ]
        is_a_quantity = self._binder.words.is_a_quantity
        may_name = [
            side.form == "text" or (side.form == "word" and not is_a_quantity(side.text))
            for side in sides
        ]
        are_counts = True
        for side, is_doubtful in zip(sides, may_name, strict=True):
            if not is_doubtful and side.form != "number":
                found = list(self.within(side, scope))
                are_counts &= bool(found) and all(each.value.speech.things for each in found)
                yield from found
        for side, is_doubtful in zip(sides, may_name, strict=True):
            if is_doubtful and are_counts:
                yield from self.within(side, scope)

    def _over_piles(self, node: Node, scope: Scope) -> Iterator[Asked]:
        names = self._binder.names
        first, *named = node.children
        groups = [names.group(each, scope.pile) for each in named] or [names.players()]
        piles = [pile for group in groups for pile in group.members]
        if node.text == "showdown":
            for pile in (names.one(first, scope.pile), *piles):
                yield from self._instead("poker", pile)
            return
        for pile in piles:
            yield from self.within(first, Scope(pile))

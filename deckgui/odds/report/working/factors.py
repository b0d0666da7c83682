"""A case as factors, each with what it counts."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from deckgui.core.words import counted, listed
from deckgui.odds.engine.exact.segments import Position
from deckgui.odds.expressions.phrases import Noun
from deckgui.odds.language.question import Question
from deckgui.odds.report.working.cases import CardKind, CardSum, Case, Draw
from deckgui.odds.report.working.formula import Factor, choose, raised
from deckgui.odds.report.working.nouns import Nouns

# So many particular cards are written a draw at a time.
_MOST_DRAWS = 4
_OTHERS = Noun("other card", "others")


def positions_named(question: Question, positions: Sequence[Position]) -> str:
    """Return words such as `cards 1 to 3 of north`, or none if these are all that is drawn."""
    piles = question.piles
    if len(positions) == sum(pile.draws for pile in piles):
        return ""
    names = []
    for index, own in groupby(sorted(positions), key=lambda position: position[0]):
        places = [place + 1 for _, place in own]
        name = question.whole_piles[index].subject.name
        if len(places) < piles[index].draws:
            which = listed([str(place) for place in places])
            if len(places) > 2 and places[-1] - places[0] == len(places) - 1:
                which = f"{places[0]} to {places[-1]}"
            name = f"card{'s' * (len(places) > 1)} {which}{f' of {name}' * (len(piles) > 1)}"
        names.append(name)
    return listed(names)


def every_hand(among: int, size: int, where: str, left: str = "") -> Factor:
    """Return the divisor that counts all the ways to deal a hand."""
    ways = f"all ways to deal {size:,} of the {counted(among, 'card')}{left}"
    return choose(among, size, f"{ways} to {where}" if where else ways, divides=True)


class FactorWriter:
    """Writes the cases of one question as factors, with a name for each kind of card."""

    def __init__(self, question: Question, *, replaces: bool) -> None:
        self._question = question
        self._nouns = Nouns(question.cards)
        self._replaces = replaces
        self._named: dict[tuple[tuple[CardSum, int], ...], Noun] = {}

    def factors(self, case: Case, sums: Sequence[CardSum]) -> tuple[Factor, ...]:
        is_short = self._question.pool < len(self._question.request.deck)
        factors: list[Factor] = []
        for at, draw in enumerate(case):
            if len(draw.among) == 1 or (not self._replaces and draw.taken == draw.among):
                continue  # It could not be otherwise.
            left = " left" if is_short or (at and not self._replaces) else ""
            factors += self._of_draw(draw, self._kinds(draw, sums), left)
        return tuple(factors)

    def _kinds(self, draw: Draw, sums: Sequence[CardSum]) -> list[tuple[int, int, Noun]]:
        """Return, for each kind that is taken, how many, of how many, and its name."""

        def noun(kind: CardKind) -> Noun:
            if not any(kind) and all(draw.taken.values()):
                return _OTHERS
            read = tuple((t, v) for t, v in zip(sums, kind, strict=True) if v is not None)
            if read not in self._named:
                columns = [each.values for each, _ in read]
                self._named[read] = self._nouns.of_class(columns, [value for _, value in read])
            return self._named[read]

        taken = sorted(draw.taken.items(), key=lambda item: not any(item[0]))
        return [(take, draw.among[kind], noun(kind)) for kind, take in taken if take]

    def _of_draw(
        self, draw: Draw, kinds: Sequence[tuple[int, int, Noun]], left: str
    ) -> list[Factor]:
        size = len(draw.positions)
        cards = sum(draw.among.values())
        where = positions_named(self._question, draw.positions)
        lead = f"{where}: " if where else ""
        if size == 1 or (len(kinds) == 1 and self._is_card_by_card(draw.positions)):
            _, among, noun = kinds[0]
            return [
                self._one_card(position, among - at, cards - at, noun, " left" if at else left)
                for at, position in enumerate(draw.positions)
            ]
        if self._replaces:
            return _with_replacement(kinds, size, cards, lead)
        factors = [
            choose(among, take, f"{lead}{_some(take, among, noun, left)}")
            for take, among, noun in kinds
        ]
        return [*factors, every_hand(cards, size, where, left)]

    def _is_card_by_card(self, positions: Sequence[Position]) -> bool:
        pile, size = positions[0][0], len(positions)
        is_part_of_a_pile = positions[-1][0] == pile and size < self._question.piles[pile].draws
        return is_part_of_a_pile and size <= _MOST_DRAWS and not self._replaces

    def _one_card(
        self, position: Position, among: int, cards: int, noun: Noun, left: str
    ) -> Factor:
        where = positions_named(self._question, [position])
        meaning = f"{_some(1, among, noun)}, out of {counted(cards, 'card')}{left}"
        return _ratio(among, cards, f"{where}: {meaning}" if where else meaning)


def _ratio(among: int, cards: int, meaning: str) -> Factor:
    return Factor(f"{among}/{cards}", Fraction(among, cards), meaning)


def _some(take: int, among: int, noun: Noun, left: str = "") -> str:
    if among == 1:
        return f"the one {noun.one}{left}"
    # "Left" would attach itself to the end of a clause.
    many = f"remaining {noun.many}" if left and " " in noun.many else f"{noun.many}{left}"
    return f"{take:,} of the {among:,} {many}"


def _with_replacement(
    kinds: Sequence[tuple[int, int, Noun]], size: int, cards: int, lead: str
) -> list[Factor]:
    places = []
    room = size
    for take, _, noun in kinds[:-1]:
        draws = f"{room:,} {'other ' * (room < size)}draws"
        which = f"{take:,} of the {draws} give {noun.many}"
        if take == 1:
            which = f"of the {draws} gives the {noun.one}"
        places.append(choose(room, take, f"{lead}which {which}"))
        room -= take
    chances = [
        raised(_ratio(among, cards, f"{lead}{_times(take)}, {_some(1, among, noun)}"), take)
        for take, among, noun in kinds
    ]
    return [*places, *chances]


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")

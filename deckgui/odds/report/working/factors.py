"""A case as factors, each with what it counts."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from deckgui.core.words import counted, listed
from deckgui.odds.engine.exact.segments import Position
from deckgui.odds.expressions.phrases import Noun
from deckgui.odds.language.question import Question
from deckgui.odds.report.working.cases import Case, Kind, Share, Tally
from deckgui.odds.report.working.formula import Factor, choose, raised
from deckgui.odds.report.working.nouns import Nouns

# So many particular cards are written a draw at a time.
_MOST_DRAWS = 4
_OTHERS = Noun("other card", "others")


def seats_named(question: Question, seats: Sequence[Position]) -> str:
    """Nothing, where they are all that is drawn."""
    piles = question.piles
    if len(seats) == sum(pile.draws for pile in piles):
        return ""
    names = []
    for index, own in groupby(sorted(seats), key=lambda seat: seat[0]):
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
    ways = f"all ways to deal {size:,} of the {counted(among, 'card')}{left}"
    return choose(among, size, f"{ways} to {where}" if where else ways, divides=True)


class Wording:
    def __init__(self, question: Question, *, replaces: bool) -> None:
        self._question = question
        self._nouns = Nouns(question.cards)
        self._replaces = replaces
        self._named: dict[tuple[tuple[Tally, int], ...], Noun] = {}

    def factors(self, case: Case, tallies: Sequence[Tally]) -> tuple[Factor, ...]:
        is_short = self._question.pool < len(self._question.request.deck)
        factors: list[Factor] = []
        for at, share in enumerate(case):
            if len(share.among) == 1 or (not self._replaces and share.taken == share.among):
                continue  # It could not be otherwise.
            left = " left" if is_short or (at and not self._replaces) else ""
            factors += self._of_share(share, self._kinds(share, tallies), left)
        return tuple(factors)

    def _kinds(self, share: Share, tallies: Sequence[Tally]) -> list[tuple[int, int, Noun]]:
        """For each kind that is taken: how many, of how many, and its name."""

        def noun(kind: Kind) -> Noun:
            if not any(kind) and all(share.taken.values()):
                return _OTHERS
            read = tuple((t, v) for t, v in zip(tallies, kind, strict=True) if v is not None)
            if read not in self._named:
                columns = [tally.values for tally, _ in read]
                self._named[read] = self._nouns.of_class(columns, [value for _, value in read])
            return self._named[read]

        taken = sorted(share.taken.items(), key=lambda item: not any(item[0]))
        return [(take, share.among[kind], noun(kind)) for kind, take in taken if take]

    def _of_share(
        self, share: Share, kinds: Sequence[tuple[int, int, Noun]], left: str
    ) -> list[Factor]:
        size = len(share.seats)
        cards = sum(share.among.values())
        where = seats_named(self._question, share.seats)
        lead = f"{where}: " if where else ""
        if size == 1 or (len(kinds) == 1 and not self._replaces and self._are_places(share.seats)):
            _, among, noun = kinds[0]
            return [
                self._draw(seat, among - at, cards - at, noun, " left" if at else left)
                for at, seat in enumerate(share.seats)
            ]
        if self._replaces:
            return _with_replacement(kinds, size, cards, lead)
        factors = [
            choose(among, take, f"{lead}{_some(take, among, noun, left)}")
            for take, among, noun in kinds
        ]
        return [*factors, every_hand(cards, size, where, left)]

    def _are_places(self, seats: Sequence[Position]) -> bool:
        pile = seats[0][0]
        is_in_one_pile = seats[-1][0] == pile and len(seats) < self._question.piles[pile].draws
        return is_in_one_pile and len(seats) <= _MOST_DRAWS

    def _draw(self, seat: Position, among: int, cards: int, noun: Noun, left: str) -> Factor:
        where = seats_named(self._question, [seat])
        meaning = f"{_some(1, among, noun)}, out of {counted(cards, 'card')}{left}"
        return _share_of(among, cards, f"{where}: {meaning}" if where else meaning)


def _share_of(among: int, cards: int, meaning: str) -> Factor:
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
        raised(_share_of(among, cards, f"{lead}{_times(take)}, {_some(1, among, noun)}"), take)
        for take, among, noun in kinds
    ]
    return [*places, *chances]


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")

"""A deal as named piles with rules, and the parts of it that a question can read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from deckgui.odds.language.speech import Subject, pile_subject

if TYPE_CHECKING:
    from deckgui.odds.language.expressions import Expression

MAX_PILES = 100
# A pile drawn with replacement may be as long as the largest deck.
MAX_DRAWS = 10_000
MAX_STATED_REDRAWS = 100
# A redraw with no stated limit is simulated only if one hand in so many passes.
RAREST_KEEP = 200
# At that rate, the chance of needing more is under one in 10¹⁰.
MAX_REDRAWS = 5000


class Rule(Enum):
    COUNT = auto()
    UNTIL = auto()
    REDRAW = auto()


class Role(Enum):
    """The part that a pile plays in its game."""

    PLAYER = "player"
    # It belongs to every player's poker hand, as the board does.
    SHARED = "shared"
    CUT = "cut"
    CRIB = "crib"
    # Nobody's hand, as prizes are.
    OTHER = "other"
    # Neither a game nor its name says. Beside others of its size, it is taken for a player.
    UNKNOWN = "unknown"

    @property
    def may_play(self) -> bool:
        return self in (Role.PLAYER, Role.UNKNOWN)


class Using(Enum):
    """`using any`: a poker hand is the best five, however many of them are the pile's own."""

    ANY = "any"


@dataclass(frozen=True, kw_only=True)
class Pile:
    """`known` cards lead the pile. It then draws `draws` more or, until a test, at most so many.

    A pile `may_fall_short` when an earlier one can use up the deck. One that `may_stay_empty` has
    an `until` that earlier piles can pass for it. Its poker hand is made `using` so many of its
    own cards, as in Omaha.
    """

    name: str
    draws: int
    role: Role = Role.UNKNOWN
    using: int | Using | None = None
    known: tuple[int, ...] = ()
    rule: Rule = Rule.COUNT
    test: Expression | None = None
    most_redraws: int | None = None
    replaces: bool = False
    may_fall_short: bool = False
    may_stay_empty: bool = False

    @property
    def most(self) -> int:
        return len(self.known) + self.draws

    @property
    def least(self) -> int:
        if self.may_fall_short or self.may_stay_empty:
            return len(self.known)
        return max(1, len(self.known)) if self.rule is Rule.UNTIL else self.most

    @property
    def is_plain(self) -> bool:
        return self.rule is Rule.COUNT and not self.replaces

    @property
    def is_endless(self) -> bool:
        """Whether nothing but its test ends it."""
        return self.rule is Rule.UNTIL and self.replaces


class Part(NamedTuple):
    """A whole pile or, with a `place` from 0, one card of it."""

    pile: int
    place: int | None = None


@dataclass(frozen=True)
class Selection:
    """The cards that a word reads, part after part: from `least` to `most` of them."""

    parts: tuple[Part, ...]
    least: int
    most: int
    subject: Subject = field(compare=False)
    # It was written as `alone(…)`, so no shared pile joins it.
    is_alone: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, piles: Sequence[Pile], index: int, subject: Subject) -> Selection:
        return cls((Part(index),), piles[index].least, piles[index].most, subject)

    @property
    def is_fixed(self) -> bool:
        return self.least == self.most

    @property
    def last_pile(self) -> int:
        return max(part.pile for part in self.parts)

    @property
    def in_dealing_order(self) -> bool:
        places = [(part.pile, part.place or 0) for part in self.parts]
        return places == sorted(places)

    def plus(self, other: Selection) -> Selection:
        subject = Subject(f"{self.subject.name} plus {other.subject.name}")
        parts = (*self.parts, *other.parts)
        return Selection(parts, self.least + other.least, self.most + other.most, subject)

    def with_piles_of(self, role: Role, piles: Sequence[Pile]) -> Selection:
        """A whole hand with the piles of that role added, unless it names one of them already."""
        is_hand = all(place is None and piles[at].role is not role for at, place in self.parts)
        hand = self
        for at, pile in enumerate(piles if is_hand and not self.is_alone else ()):
            if pile.role is role:
                hand = hand.plus(Selection.of(piles, at, pile_subject(pile.name)))
        return hand

    def touches(self, pile: int) -> bool:
        return any(part.pile == pile for part in self.parts)

    def seats(self, piles: Sequence[Pile]) -> list[tuple[int, int]]:
        """The pile and place of each card, where sizes are fixed."""
        return [
            (pile, seat)
            for pile, place in self.parts
            for seat in (range(piles[pile].most) if place is None else (place,))
        ]

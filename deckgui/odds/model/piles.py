"""One pile of a deal, or a group of like piles, and the part that it plays in its game."""

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NoReturn

from deckgui.core.cards import Card
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.model.ranges import HOLE_CARDS, HandRange
from deckgui.odds.model.rules import MAX_STATED_REDRAWS, Once, Redraw, Rule, is_open_ended
from deckgui.odds.model.term import Source, Term, Text

# The field that errors in a deal belong to.
PILES_FIELD = "piles"
# The name of the only pile, where it is given none.
LONE_PILE = "hand"
# The pile that takes a card a turn.
DRAWS = "draws"
# What a question calls the hands of "4 hands of 10".
PLAYERS = "players"
# A pile drawn with replacement may be as long as the largest deck.
MAX_DRAWS = 10_000

RULE_EXAMPLES = "13, 4 x 13, with AS KS, 5 with AS KS, until aces == 2 or 7 redraw unless aces >= 1"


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


class Start(Enum):
    """`on the play`, where no card is drawn on turn 1, or `on the draw`."""

    PLAY = "play"
    DRAW = "draw"

    @property
    def words(self) -> str:
        return f"on the {self.value}"


@dataclass(frozen=True, kw_only=True)
class PileSpec:
    """How one pile is dealt or, with `copies`, each pile of a group."""

    name: str
    copies: int | None = None
    # None if its rule is open-ended, or it holds just its known cards.
    size: int | None = None
    rule: Rule[Term] = field(default_factory=Once)
    # The cards that lead the pile, or their names, which are looked up when the deal is bound.
    known: tuple[Card, ...] | Text = ()
    hand_range: HandRange | None = None
    replaces: bool = False
    # How many of its own cards its poker hand plays, as in Omaha.
    using: int | Using | None = None
    says_shared: bool = False
    # For the draws: the turn that they start on, and how many have been made and lie elsewhere.
    start: Start | None = None
    spent: int = field(default=0, compare=False)
    role: Role = Role.UNKNOWN
    source: Source = field(default=Source(PILES_FIELD), compare=False, repr=False)

    @property
    def member_names(self) -> list[str]:
        return [f"{self.name}{number + 1}" for number in range(self.copies or 0)] or [self.name]

    @property
    def members(self) -> list["PileSpec"]:
        """The piles of a group, one by one, or else this pile."""
        return [replace(self, name=name, copies=None) for name in self.member_names]

    def cards_by(self, turn: int, start: Start) -> int:
        """Return how many of its cards have been drawn by a turn."""
        return turn - (start is Start.PLAY) - self.spent

    def check(self) -> None:
        """Refuse a pile that no deck could deal."""

        def fail(message: str) -> NoReturn:
            raise InputError(message, PILES_FIELD, self.source.span)

        name = quoted(self.name)
        is_open = is_open_ended(self.rule)
        if is_open and self.size is not None:
            advice = f"until size >= {self.size} and …, or until size == {self.size} or …"
            fail(f"{name} has both a size and an until; write {advice}")
        is_all_known = self.known and isinstance(self.rule, Once) and not self.replaces
        if self.size is None and not (is_open or is_all_known):
            fail(f"{name} needs a number of cards, or an until. Try {RULE_EXAMPLES}.")
        is_plain = isinstance(self.rule, Once) and not self.replaces
        if self.hand_range and not (is_plain and self.size == HOLE_CARDS):
            fail(f"{name} has a range, so it takes 2 cards and no other rule, as in 2 from TT+.")
        if self.start and self.name != DRAWS:
            fail(f"Only the draws can be {self.start.words}, as in draws: 3 {self.start.words}.")
        # By turn 1 there may be no draws.
        if self.copies == 0 or (self.size == 0 and self.name != DRAWS):
            fail(f"{name} would hold nothing; its numbers must be 1 or more.")
        if self.copies and self.known:
            fail(f"The group {name} cannot share known cards; give them a pile apart.")
        if self.copies and self.says_shared:
            fail(f"The group {name} cannot be shared; write each pile apart.")
        if isinstance(self.rule, Redraw) and (self.rule.limit or 0) > MAX_STATED_REDRAWS:
            fail(f"Redraw at most {MAX_STATED_REDRAWS} times, or leave the number out.")

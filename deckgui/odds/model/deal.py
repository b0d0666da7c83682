"""A deal: the piles that are dealt, their game, and the cards that are known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from deckgui.core.cards import Card
from deckgui.core.errors import InputError
from deckgui.odds.model.game import Game
from deckgui.odds.model.piles import DRAWS, LONE_PILE, PILES_FIELD, PileSpec, Role
from deckgui.odds.model.ranges import HOLE_CARDS
from deckgui.odds.model.ranking import Ranking
from deckgui.odds.model.rules import Once, bottom_of, tests_of
from deckgui.odds.model.term import Term, Text

MAX_PILES = 100
# The field that errors in the wild cards belong to.
WILD_FIELD = "wild"

_NAMES_BY_ROLE = {
    Role.SHARED: "board flop turn river runout community community_cards common shared",
    Role.CUT: "cut starter",
    Role.CRIB: "crib",
    Role.OTHER: "burn muck discard discards deck stock talon market kitty widow skat dog chien",
}
_ROLE_BY_NAME = {name: role for role, names in _NAMES_BY_ROLE.items() for name in names.split()}


@dataclass(frozen=True, kw_only=True)
class SeenCards:
    """Why some of a table's cards are known or out. It changes the read-back, and no figure."""

    played: tuple[Card, ...] = ()
    # On top of the deck: those that the piles will draw, and those that they will not.
    coming: tuple[Card, ...] = ()
    unreached: tuple[Card, ...] = ()
    on_bottom: tuple[Card, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Deal:
    """Piles in dealing order. There are none if its `text` is empty or does not parse."""

    piles: tuple[PileSpec, ...] = ()
    game: Game | None = None
    # It starts as the game's, and stays if the piles are changed into others.
    ranking: Ranking = Ranking.STANDARD
    # The test of the cards that are wild in poker, besides any jokers.
    wild: Term | None = None
    # As it was typed. Empty for a deal that was built or changed by the program.
    text: str = ""
    # It was given as a number of cards, and not as piles.
    is_one_hand: bool = False
    # Places in the new deck. Held cards lead the first pile, in this order.
    held: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    # Some of those were typed by rank alone, so the answer must not depend on their suits.
    has_bare_ranks: bool = field(default=False, compare=False)
    seen: SeenCards = field(default_factory=SeenCards)

    @classmethod
    def of_one_hand(cls, cards: int) -> "Deal":
        return cls(piles=(PileSpec(name=LONE_PILE, size=cards),), is_one_hand=True)

    def with_piles(self, piles: Iterable[PileSpec]) -> "Deal":
        return replace(self, piles=tuple(piles), text="")

    def with_poker_of(self, other: "Deal") -> "Deal":
        """Return the deal with another's ranking and wild cards."""
        return replace(self, ranking=other.ranking, wild=other.wild)

    @property
    def members(self) -> list[PileSpec]:
        """The piles one by one, with groups spelt out."""
        return [member for pile in self.piles for member in pile.members]

    @property
    def range_holders(self) -> list[str]:
        """The players who can be put on a range. Only poker over a shared board has any."""
        if not any(pile.role is Role.SHARED for pile in self.piles):
            return []
        players = (pile for pile in self.members if pile.role.may_play and not pile.replaces)
        return [pile.name for pile in players if _has_two_cards(pile) and pile.rule == Once()]

    @cached_property
    def sizes(self) -> dict[str, int]:
        """Each pile's size by its name, with groups spelt out. 0 where it states none."""
        return {name: pile.size or 0 for pile in self.piles for name in pile.member_names}

    @property
    def hand_size(self) -> int:
        """The size of the first pile, or 0."""
        return next(iter(self.sizes.values()), 0)

    @property
    def tests(self) -> list[Term]:
        """The tests of the piles' rules, and the terms that say what they put on the bottom."""
        bottoms = filter(None, (bottom_of(pile.rule) for pile in self.piles))
        tests = (test for pile in self.piles for test in tests_of(pile.rule))
        return [*tests, *(term for bottom in bottoms for term in bottom.terms)]

    @property
    def has_opening_hand(self) -> bool:
        return bool(self.game and self.game.key_cards)

    @property
    def has_turns(self) -> bool:
        """Whether it is a game of opening hands that draws a card a turn."""
        return self.has_opening_hand and DRAWS in self.sizes

    @property
    def is_as_listed(self) -> bool:
        """Whether it is a ready game with none of the user's changes."""
        return self.game is not None and self.game.has_preset(self.text)


def _has_two_cards(pile: PileSpec) -> bool:
    known = pile.known.text.split() if isinstance(pile.known, Text) else pile.known
    return (pile.size or len(known)) == HOLE_CARDS


def check_piles(piles: Sequence[PileSpec]) -> None:
    """Refuse piles that no deck could deal."""
    for pile in piles:
        pile.check()
    if (count := sum(pile.copies or 1 for pile in piles)) > MAX_PILES:
        message = f"A deal has at most {MAX_PILES} piles, and this has {count:,}."
        raise InputError(message, PILES_FIELD)


def with_roles(piles: Sequence[PileSpec], game: Game | None = None) -> tuple[PileSpec, ...]:
    """Give each pile its role: by the word `shared`, or else by the game, or else by its name."""
    roles = dict(_ROLE_BY_NAME)
    if {"board", "flop", "river"}.isdisjoint(pile.name for pile in piles):
        del roles["turn"]  # Then it is any game's turn, and not Hold'em's.
    roles.update(game.roles if game else {})

    def role(pile: PileSpec) -> Role:
        if pile.says_shared:
            return Role.SHARED
        is_of_a_group = pile.copies or (game and pile.name[-1:].isdigit())
        return Role.PLAYER if is_of_a_group else roles.get(pile.name, Role.UNKNOWN)

    return tuple(replace(pile, role=role(pile)) for pile in piles)

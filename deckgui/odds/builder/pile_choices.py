"""The piles that a sentence can be about, and what they are called."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from deckgui.odds.builder.sentence import Over, Whose
from deckgui.odds.expressions.phrases import pile_subject
from deckgui.odds.model.deal import MAX_PILES, Deal
from deckgui.odds.model.piles import LONE_PILE, PLAYERS, PileSpec, Role
from deckgui.odds.model.rules import Redraw

# Every pair of more piles than this would be too long a list.
_MOST_PAIRED = 6


@dataclass(frozen=True)
class PileChoices:
    """The `unsaid` pile is the one that a sentence is about until another is chosen.

    Text for it is written with no name if it has an `alias`, which is what it is then called.
    """

    written: Sequence[PileSpec]
    unsaid: PileSpec
    alias: str = ""
    in_a_rule: bool = False

    @classmethod
    def of_deal(cls, deal: Deal) -> "PileChoices":
        written = deal.piles or [PileSpec(name=LONE_PILE)]
        first = written[0]
        is_alone = len(written) == 1 and not first.copies
        return cls(written, first, pile_subject(first.name).name if is_alone else "")

    @classmethod
    def of_hands(cls, hands: int, cards: int, *, reads_several: bool) -> "PileChoices":
        if not 1 < hands <= MAX_PILES:
            hand = PileSpec(name=LONE_PILE, size=cards)
            return cls([hand], hand, "the card" if cards == 1 else "the hand")
        players = PileSpec(name=PLAYERS, copies=hands, size=cards)
        return cls([players], players, "" if reads_several else "the hand")

    @classmethod
    def of_rule(cls, earlier: Sequence[PileSpec], own: PileSpec) -> "PileChoices":
        """Each pile of a group is tested in turn, and has no name to go by."""
        written = earlier if own.copies else [*earlier, own]
        return cls(written, own, "it", in_a_rule=True)

    @cached_property
    def singles(self) -> dict[str, PileSpec]:
        return {name: pile for pile in self.written for name in pile.member_names}

    @cached_property
    def groups(self) -> dict[str, PileSpec]:
        return {pile.name: pile for pile in self.written if pile.copies}

    @cached_property
    def players(self) -> list[PileSpec]:
        """Those that "each hand" takes in."""
        return [pile for pile in self.written if pile.role.may_play] or list(self.written)

    @property
    def may_go_unnamed(self) -> bool:
        """Whether text that names no pile is surely about the unsaid one."""
        others = (pile.role is Role.OTHER for pile in self.written[1:])
        return bool(self.alias) or (not self.unsaid.copies and all(others))

    @property
    def unsaid_name(self) -> str:
        if self.in_a_rule:
            return "" if self.unsaid.copies else self.unsaid.name
        return next(iter(self.singles))

    def named(self, names: Sequence[str]) -> Whose:
        return Whose(() if list(names) == [self.unsaid_name] else tuple(names))

    def names_of(self, whose: Whose) -> tuple[str, ...]:
        return whose.names or (self.unsaid_name,)

    def is_several(self, whose: Whose) -> bool:
        return whose.over is not Over.ONE or not self.groups.keys().isdisjoint(whose.names)

    def _piles(self, whose: Whose) -> list[PileSpec]:
        known = self.singles | self.groups
        return [known.get(name, PileSpec(name=name)) for name in whose.names] or [self.unsaid]

    def size(self, whose: Whose) -> int | None:
        """None where it varies."""
        if whose.card:
            return 1
        if not whose.names and whose.over is not Over.ONE:
            sizes = {pile.size for pile in self.players}
            return sizes.pop() if len(sizes) == 1 else None
        each = [pile.size for pile in self._piles(whose)]
        return None if None in each else sum(filter(None, each))

    def is_redrawn(self, whose: Whose) -> bool:
        is_everyone = not whose.names and whose.over is not Over.ONE
        piles = self.players if is_everyone else self._piles(whose)
        is_own = self.in_a_rule and not whose.names
        is_whole = not whose.card and len(whose.names) < 2
        return is_whole and not is_own and all(isinstance(pile.rule, Redraw) for pile in piles)

    @cached_property
    def alone(self) -> list[Whose]:
        return list(dict.fromkeys([Whose(), *(self.named([name]) for name in self.singles)]))

    @cached_property
    def together(self) -> list[Whose]:
        names = list(self.singles)
        if len(names) > _MOST_PAIRED:
            names = [f"{pile.name}{1 if pile.copies else ''}" for pile in self.written]
        names = names[:_MOST_PAIRED]
        every = [tuple(names)] if len(names) > 2 else []
        return [Whose(each) for each in (*combinations(names, 2), *every)]

    @cached_property
    def several(self) -> list[Whose]:
        """Groups, alone and with a pile that they share."""
        ungrouped = [pile.name for pile in self.written if not pile.copies][-_MOST_PAIRED:]
        shared = [(), *((name,) for name in ungrouped)]
        return [Whose((group, *added)) for group in self.groups for added in shared]

    @cached_property
    def quantified(self) -> list[Whose]:
        """In a rule, "every pile" would take in the very one that is being dealt."""
        are_alike = len({pile.size for pile in self.players}) == 1
        everyone = [Whose()] if self.players[1:] and are_alike and not self.in_a_rule else []
        groups = [*everyone, *self.several]
        return [replace(each, over=over) for each in groups for over in (Over.EACH, Over.SOME)]

    def with_board(self, whose: Whose) -> Whose:
        """A poker hand is made with the board, where there is one."""
        shared = (pile.name for pile in self.written if pile.role is Role.SHARED)
        joined = Whose((*self.names_of(whose), *shared))
        return joined if whose in self.alone and joined in self.together else whose

    def rivals(self, whose: Whose) -> list[Whose]:
        """The likeliest first: as many cards, and only the last pile in common."""
        own = self.names_of(whose)
        others = [each for each in (*self.several, *self.alone, *self.together) if each != whose]
        return sorted(
            others, key=lambda each: (self.size(each) != self.size(whose), own[0] in each.names)
        )

    def title(self, whose: Whose) -> str:
        """Of the piles, whichever card of them is meant."""
        if whose.over is Over.SAME:
            return "that same one"
        if not whose.names and whose.over is not Over.ONE:
            pile = "pile" if self.size(replace(whose, card=0)) is None else "hand"
            return f"each {pile}" if whose.over is Over.EACH else f"at least one {pile}"
        if not whose.names and self.alias:
            return self.alias
        piles = " plus ".join(map(self._title, self.names_of(whose)))
        return {Over.EACH: "each of ", Over.SOME: "at least one of "}.get(whose.over, "") + piles

    def _title(self, name: str) -> str:
        return f"the {name.replace('_', ' ')}" if name in self.groups else pile_subject(name).name

    def is_plural(self, whose: Whose) -> bool:
        """As "the prizes" are."""
        is_one_pile = len(whose.names) == 1 and whose.over is Over.ONE and not whose.card
        return is_one_pile and pile_subject(whose.names[0]).plural

"""Piles as a question names them: `north`, `a + b`, `card(2)`, and groups such as `players`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations
from math import comb, prod
from string import digits

from deckgui.core.errors import InputError
from deckgui.core.words import counted, listed, pile_words, quoted, suggestion
from deckgui.odds.expressions.phrases import (
    LONE_CARD,
    PILES_WITH_THE,
    Subject,
    ordinal,
    pile_subject,
)
from deckgui.odds.expressions.piles import Pile, positions, whole_pile, with_piles_of
from deckgui.odds.expressions.selection import Part, Selection
from deckgui.odds.language.binding.turns import cards_of_turn
from deckgui.odds.model.piles import DRAWS, LONE_PILE, PileSpec, Role
from deckgui.odds.model.term import (
    Logic,
    Name,
    Number,
    Term,
    added_terms,
    chooses,
    is_call,
    text_of,
)
from deckgui.odds.model.turns import TURN_WORDS

_MOST_LISTED = 8
# The subject of a test that is asked of several piles in turn.
EACH_PILE = Subject("that pile")
# Their brackets hold a pile, and they are one.
PILE_FUNCTIONS = ("card", "alone", "choose", *TURN_WORDS)
# Five of a bridge hand are 1,287 sets, and two of a whole deck 1,326.
MOST_SETS = 1_500


@dataclass(frozen=True)
class Group:
    """One pile or several, and what they are called together."""

    members: tuple[Selection, ...]
    name: str
    is_group: bool = False

    @classmethod
    def of(cls, pile: Selection) -> "Group":
        return cls((pile,), pile.subject.name)


class PileNames:
    """The names of a deal's piles. They are added in order, so a rule reads only earlier ones."""

    def __init__(self, specs: Sequence[PileSpec]) -> None:
        self.piles: list[Pile] = []
        self._specs = specs
        self._declared = [spec.name for spec in specs]
        self.named: dict[str, Group] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.named or name in self._declared

    def _claim(self, name: str, group: Group) -> None:
        if name in self.named:
            raise InputError(f"There are two piles called {quoted(name)}.")
        self.named[name] = group

    def add(self, pile: Pile) -> Selection:
        self.piles.append(pile)
        is_one_card = pile.name == LONE_PILE and pile.most == 1
        subject = LONE_CARD if is_one_card else pile_subject(pile.name)
        selection = whole_pile(self.piles, len(self.piles) - 1, subject)
        self._claim(pile.name, Group.of(selection))
        return selection

    def replace_last(self, pile: Pile) -> Selection:
        """Put the finished pile in the place of the one whose rule was being read."""
        del self.named[self.piles.pop().name]
        return self.add(pile)

    def add_groups(self, spec: PileSpec) -> None:
        """Name the group that the piles of this spec complete, once they have been added.

        Piles such as `rival1` and `rival2` are the group `rival`, however they were written.
        """
        if spec.copies:
            self._add_group(spec.name, spec.member_names)
        elif (stem := spec.name.rstrip(digits)) not in self:
            numbered = {name for name in self._declared if name.rstrip(digits) == stem}
            members = [f"{stem}{number + 1}" for number in range(len(numbered))]
            if {pile.name for pile in self.piles} >= set(members):
                self._add_group(stem, members)

    def _add_group(self, name: str, member_names: Sequence[str]) -> None:
        members = [self.named[each].members[0] for each in member_names]
        said = pile_words(name)
        if len(members) > 1 and not said.endswith("s"):
            said += "s" if name in PILES_WITH_THE and not name.endswith("y") else " piles"
        self._claim(name, Group(tuple(members), f"the {said}", is_group=True))

    def whole(self, index: int) -> Selection:
        return self.named[self.piles[index].name].members[0]

    def everyone(self) -> Group:
        """Return all the piles, as a group."""
        return Group(tuple(map(self.whole, range(len(self.piles)))), "the piles", is_group=True)

    def players(self) -> Group:
        """Return the piles that `any` and its kin take by default: no board, cut or crib."""
        everyone = self.everyone()
        pairs = zip(everyone.members, self.piles, strict=True)
        players = tuple(whole for whole, pile in pairs if pile.role.may_play)
        if len(players) in (0, len(self.piles)):
            return everyone
        return Group(players, "the players", is_group=True) if players[1:] else Group.of(*players)

    @property
    def are_players_clear(self) -> bool:
        """Whether it is plain which piles are hands, as it is not if their sizes differ."""
        players = [pile for pile in self.piles if pile.role.may_play]
        is_one_group = len({pile.name.rstrip(digits) for pile in players}) == 1
        are_known = all(pile.role is Role.PLAYER for pile in players)
        return is_one_group or are_known or len({pile.most for pile in players}) == 1

    def indices(self, name: str) -> list[int]:
        """Return the piles that a name stands for, or none for any other word."""
        members = self.named[name].members if name in self.named else ()
        return [member.parts[0].pile for member in members]

    def is_one_hand(self, name: str) -> bool:
        """Return whether this names one pile that not all players share."""
        roles = [self.piles[at].role for at in self.indices(name)]
        return len(roles) == 1 and roles[0] not in (Role.SHARED, Role.CUT)

    def together(self, indices: Iterable[int]) -> Selection:
        return reduce(Selection.plus, map(self.whole, indices))

    def with_shared(self, pile: Selection) -> Selection:
        return with_piles_of(pile, Role.SHARED, self.piles)

    def written(self, pile: Selection) -> str:
        """Return the text that names these cards, or none if they stand for several piles."""
        if pile.subject.name.startswith(EACH_PILE.name):
            return ""
        names = ((self.piles[at].name, place) for at, place in pile.parts)
        return " + ".join(n if place is None else f"card({place + 1}, {n})" for n, place in names)

    def one(self, term: Term, default: Selection) -> Selection:
        """Return the pile that a term names. A `card(2)` with no pile is from the `default`."""
        group = self.group(term, default)
        if len(group.members) > 1 and chooses(term):
            raise InputError(
                f"This is a group of {len(group.members):,} sets of cards. Ask of each with "
                "any(…), all(…), count(…), highest(…) or lowest(…).",
                span=term.span,
            )
        if len(group.members) > 1:
            first = self.piles[group.members[0].parts[0].pile].name
            raise InputError(
                f"This is a group of {len(group.members)} piles. Name one, as in {first}, or ask "
                "of each with any(…), all(…), hands(…), highest(…) or lowest(…).",
                span=term.span,
            )
        return group.members[0]

    def group(self, term: Term, default: Selection) -> Group:
        """Return the pile or piles that a term names."""
        if isinstance(term, Name):
            return self._by_name(term)
        if is_call(term, *TURN_WORDS):
            draws = next(map(self.whole, self.indices(DRAWS)), None)
            return Group.of(cards_of_turn(term, self._specs, self.whole(0), draws))
        if is_call(term, "card"):
            return self._cards(term, default)
        if is_call(term, "choose"):
            return self._chosen(term, default)
        if is_call(term, "alone") and len(term.children) == 1:
            group = self.group(term.children[0], default)
            return replace(group, members=tuple(replace(m, is_alone=True) for m in group.members))
        if added_terms(term):
            groups = [self.group(child, default) for child in term.children]
            pairs = zip(groups, term.children, strict=True)
            if sum(group.is_group and not chooses(child) for group, child in pairs) > 1:
                raise InputError("Two groups cannot be added; add a pile to one.", span=term.span)
            _check_sets(prod(len(group.members) for group in groups), term)
            return reduce(lambda left, right: _added(left, right, term), groups)
        advice = self._listing()
        if isinstance(term, Logic) and all(text_of(child) in self.named for child in term.children):
            piles = [text_of(child) for child in term.children]
            advice = (
                f"For their cards together, write {' + '.join(piles)}. "
                "To ask of each, give each its own test."
            )
        raise InputError(f"A pile is needed here. {advice}", span=term.span)

    def _listing(self) -> str:
        names = list(self.named)
        if len(names) == 1:
            return f"The only pile is {names[0]}."
        more = ["others"] if len(names) > _MOST_LISTED else []
        return f"The piles are {listed([*names[:_MOST_LISTED], *more])}."

    def _by_name(self, term: Name) -> Group:
        if term.word in self.named:
            return self.named[term.word]
        name = quoted(term.word)
        if term.word in self._declared:
            message = f"{name} is not dealt yet: a rule reads its own pile and earlier ones."
            raise InputError(message, span=term.span)
        advice = suggestion(term.word, self.named) or f" {self._listing()}"
        raise InputError(f"There is no pile {name}.{advice}", span=term.span)

    def _cards(self, term: Term, default: Selection) -> Group:
        which, *within = term.children
        if not isinstance(which, Number) or not which.digits.isdigit() or len(within) > 1:
            raise InputError("Write a card as card(2), or card(2, north).", span=term.span)
        group = self.group(within[0], default) if within else Group.of(default)
        cards = tuple(self._card(int(which.digits), pile, term) for pile in group.members)
        if not group.is_group:
            return Group.of(*cards)
        return Group(cards, f"the {ordinal(int(which.digits))} card of {group.name}", is_group=True)

    def _chosen(self, term: Term, default: Selection) -> Group:
        """Return every set of so many of a pile's cards. They may lie past the end of the pile."""
        how_many, *within = term.children
        is_a_count = isinstance(how_many, Number) and how_many.digits.isdigit()
        if not is_a_count or len(within) > 1 or not (size := int(text_of(how_many))):
            raise InputError("Write it as choose(2, hand), with 1 card or more.", span=term.span)
        group = self.group(within[0], default) if within else Group.of(default)
        if size > (most := min(pile.most for pile in group.members)):
            message = f"{size:,} cards cannot be chosen from {group.name}, of {most:,}."
            raise InputError(message, span=term.span)
        _check_sets(sum(comb(pile.most, size) for pile in group.members), term)
        subject = Subject(f"{counted(size, 'card')} of {group.name}", plural=size > 1)
        sets = (
            Selection(parts, size, size, subject)
            for pile in group.members
            for parts in combinations([Part(*at) for at in positions(pile, self.piles)], size)
        )
        return Group(tuple(sets), f"the sets of {counted(size, 'card')} from {group.name}", True)

    def _card(self, place: int, pile: Selection, term: Term) -> Selection:
        name = pile.subject.name
        if not 1 <= place <= pile.most:
            size = counted(pile.most, "card")
            raise InputError(f"There is no card {place:,} in {name}, of {size}.", span=term.span)
        if len(pile.parts) > 1 and not pile.is_fixed:
            raise InputError("Take a card from one pile, since these vary in size.", span=term.span)
        part = Part(*positions(pile, self.piles)[place - 1])
        is_dealt = place <= pile.least
        at, whose = place, f" of {name}"
        if not name.startswith(EACH_PILE.name):  # It is named by the one pile that it lies in.
            whose = f" of {self.whole(part.pile).subject.name}" * (self._declared != [LONE_PILE])
            at = (part.place or 0) + 1
        subject = Subject(
            f"the {ordinal(at)} card{whose}",
            is_a_card=True,
            may_be_missing=not is_dealt,
            places=(at,),
            whose=whose,
        )
        return Selection((part,), int(is_dealt), 1, subject)


def _check_sets(sets: int, term: Term) -> None:
    if sets > MOST_SETS:
        many = f"{sets:,}" if sets < 10**12 else "too many"
        message = f"This makes {many} sets of cards, and at most {MOST_SETS:,} can be listed."
        raise InputError(message, span=term.span)


def _overlap(one: Part, other: Part) -> bool:
    return one.pile == other.pile and (None in (one.place, other.place) or one == other)


def _added(left: Group, right: Group, term: Term) -> Group:
    def together(one: Selection, other: Selection) -> Selection:
        if any(_overlap(mine, theirs) for mine in one.parts for theirs in other.parts):
            raise InputError("This adds the same cards twice.", span=term.span)
        return one.plus(other)

    members = tuple(together(one, other) for one in left.members for other in right.members)
    return Group(members, f"{left.name} plus {right.name}", left.is_group or right.is_group)

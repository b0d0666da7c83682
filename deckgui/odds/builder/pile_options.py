"""The piles that a sentence can be about, and what they are called."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from deckgui.odds.builder.sentence import Subject
from deckgui.odds.expressions.phrases import pile_subject
from deckgui.odds.model.deal import MAX_PILES, Deal
from deckgui.odds.model.piles import LONE_PILE, PLAYERS, PileSpec, Role
from deckgui.odds.model.rules import bottom_of, shuffles_back

# Every pair of more piles than this would be too long a list.
_MOST_PAIRED = 6


@dataclass(frozen=True)
class PileOptions:
    """The subjects that some piles offer, with their sizes and titles."""

    specs: Sequence[PileSpec]
    # The pile that a sentence is about until another is chosen.
    default: PileSpec
    # What that pile is called, if it is written with no name: "the hand", or "it" in its own rule.
    default_title: str = ""
    in_a_rule: bool = False

    @classmethod
    def of_deal(cls, deal: Deal) -> "PileOptions":
        specs = deal.piles or [PileSpec(name=LONE_PILE)]
        first = specs[0]
        is_alone = len(specs) == 1 and not first.copies
        return cls(specs, first, pile_subject(first.name).name if is_alone else "")

    @classmethod
    def of_hands(cls, hands: int, cards: int, *, reads_several: bool) -> "PileOptions":
        if not 1 < hands <= MAX_PILES:
            hand = PileSpec(name=LONE_PILE, size=cards)
            return cls([hand], hand, "the card" if cards == 1 else "the hand")
        players = PileSpec(name=PLAYERS, copies=hands, size=cards)
        return cls([players], players, "" if reads_several else "the hand")

    @classmethod
    def of_rule(cls, earlier: Sequence[PileSpec], own: PileSpec) -> "PileOptions":
        """Return the options in a pile's rule. In a group's, the pile being tested has no name."""
        specs = earlier if own.copies else [*earlier, own]
        return cls(specs, own, "it", in_a_rule=True)

    @cached_property
    def singles(self) -> dict[str, PileSpec]:
        """Each pile by its name, with groups spelt out."""
        return {name: pile for pile in self.specs for name in pile.member_names}

    @cached_property
    def groups(self) -> dict[str, PileSpec]:
        return {pile.name: pile for pile in self.specs if pile.copies}

    @cached_property
    def players(self) -> list[PileSpec]:
        """The piles that "each hand" goes through."""
        return [pile for pile in self.specs if pile.role.may_play] or list(self.specs)

    @property
    def may_go_unnamed(self) -> bool:
        """Whether a word that names no pile is surely about the default one."""
        others = (pile.role is Role.OTHER for pile in self.specs[1:])
        return bool(self.default_title) or (not self.default.copies and all(others))

    @property
    def default_name(self) -> str:
        if self.in_a_rule:
            return "" if self.default.copies else self.default.name
        return next(iter(self.singles))

    def named(self, names: Sequence[str]) -> Subject:
        return Subject(() if list(names) == [self.default_name] else tuple(names))

    def names_of(self, subject: Subject) -> tuple[str, ...]:
        return subject.names or (self.default_name,)

    def _specs_of(self, subject: Subject) -> list[PileSpec]:
        if not subject.names:
            return self.players if subject.quantifier else [self.default]
        known = self.singles | self.groups
        return [known.get(name, PileSpec(name=name)) for name in subject.names]

    def size(self, subject: Subject) -> int | None:
        """Return how many cards a subject has, or None if that varies."""
        if subject.card:
            return 1
        sizes = [
            None
            if bottom_of(pile.rule) and not (self.in_a_rule and pile is self.default)
            else pile.size
            for pile in self._specs_of(subject)
        ]
        if not subject.names:
            return sizes[0] if len(set(sizes)) == 1 else None
        return None if None in sizes else sum(filter(None, sizes))

    def is_redrawn(self, subject: Subject) -> bool:
        """Return whether a subject has mulligans to count."""
        is_whole = not subject.card and len(subject.names) < 2
        are_redrawn = all(shuffles_back(pile.rule) for pile in self._specs_of(subject))
        return is_whole and are_redrawn

    @cached_property
    def alone(self) -> list[Subject]:
        """Each pile by itself, the default first."""
        return list(dict.fromkeys([Subject(), *(self.named([name]) for name in self.singles)]))

    @cached_property
    def together(self) -> list[Subject]:
        """Each pair of piles added together, and then all of them."""
        names = list(self.singles)
        if len(names) > _MOST_PAIRED:
            names = [f"{pile.name}{1 if pile.copies else ''}" for pile in self.specs]
        names = names[:_MOST_PAIRED]
        every = [tuple(names)] if len(names) > 2 else []
        return [Subject(each) for each in (*combinations(names, 2), *every)]

    @cached_property
    def grouped(self) -> list[Subject]:
        """Each group, alone and with a pile that its members share."""
        ungrouped = [pile.name for pile in self.specs if not pile.copies][-_MOST_PAIRED:]
        shared = [(), *((name,) for name in ungrouped)]
        return [Subject((group, *added)) for group in self.groups for added in shared]

    @cached_property
    def quantified(self) -> list[Subject]:
        """The subjects such as "each hand" and "at least one of the rivals"."""
        # In a rule, "each hand" would take in the very one that is being dealt.
        are_alike = len({pile.size for pile in self.players}) == 1
        everyone = [Subject()] if self.players[1:] and are_alike and not self.in_a_rule else []
        groups = [*everyone, *self.grouped]
        return [replace(each, quantifier=word) for each in groups for word in ("all", "any")]

    def with_board(self, subject: Subject) -> Subject:
        """Return a lone pile with the shared piles added, as its poker hand needs."""
        shared = (pile.name for pile in self.specs if pile.role is Role.SHARED)
        joined = Subject((*self.names_of(subject), *shared))
        return joined if subject in self.alone and joined in self.together else subject

    def rivals(self, subject: Subject) -> list[Subject]:
        """Return whom a subject can play against: first those of its size, without its own pile."""
        own = self.names_of(subject)
        others = [each for each in (*self.grouped, *self.alone, *self.together) if each != subject]
        return sorted(
            others, key=lambda each: (self.size(each) != self.size(subject), own[0] in each.names)
        )

    def titles(self, subjects: Sequence[Subject]) -> dict[Subject, str]:
        return {each: self.title(each) for each in subjects}

    def title(self, subject: Subject) -> str:
        """Return the title of a subject's piles."""
        quantifier = {"all": "each", "any": "at least one"}.get(subject.quantifier)
        if quantifier and not subject.names:
            return f"{quantifier} {'pile' if self.size(subject) is None else 'hand'}"
        if not subject.names and self.default_title:
            return self.default_title
        piles = " plus ".join(map(self._title, self.names_of(subject)))
        return f"{quantifier} of {piles}" if quantifier else piles

    def _title(self, name: str) -> str:
        return f"the {name.replace('_', ' ')}" if name in self.groups else pile_subject(name).name

    def is_plural(self, subject: Subject) -> bool:
        """Return whether a subject takes a plural verb, as "the prizes" do."""
        is_one_pile = len(subject.names) == 1 and not subject.quantifier and not subject.card
        return is_one_pile and pile_subject(subject.names[0]).plural

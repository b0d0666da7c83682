"""A deal's piles and rules in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from deckgui.core.cards import Card
from deckgui.core.words import counted, listed
from deckgui.odds.language.rules import LONE_PILE, WrittenPile
from deckgui.odds.language.speech import (
    Speech,
    cards_named,
    group_named,
    pile_subject,
    sentence,
)
from deckgui.odds.piles import Rule


@dataclass(frozen=True)
class Share:
    """What one pile gets, or each of a group."""

    written: WrittenPile
    size: int
    known: Sequence[Card]
    test: Speech | None

    @property
    def whom(self) -> str:
        if self.written.copies:
            return f"each of {group_named(self.written.name, self.written.copies)}"
        return pile_subject(self.written.name).name

    @property
    def is_all_known(self) -> bool:
        return self.written.rule is Rule.COUNT and len(self.known) == self.size

    def amount(self, *, in_order: bool) -> str:
        if self.is_all_known:
            return cards_named(self.known, in_order=in_order)
        is_open = self.written.rule is Rule.UNTIL
        return "a card at a time" if is_open else counted(self.size, "card")

    def clauses(self, *, in_order: bool = False) -> list[str]:
        written = self.written
        clauses = []
        if self.known and not self.is_all_known:
            verb = "starting with" if in_order or written.rule is Rule.UNTIL else "including"
            where = " in the first" if written.copies else ""
            named = cards_named(self.known, in_order=in_order)
            order = " in that order" if in_order and len(set(self.known)) > 1 else ""
            clauses.append(f"{verb} {named}{order}{where}")
        if written.says_shared:
            clauses.append("shared by all")
        if isinstance(written.using, int):
            clauses.append(f"playing exactly {written.using} of them")
        if written.replaces:
            clauses.append("with replacement")
        if self.test and written.rule is Rule.UNTIL:
            clauses.append(f"until {self.test.text}")
        elif self.test:
            limit = written.most_redraws
            often = "" if limit is None else " once" if limit == 1 else f" up to {limit} times"
            clauses.append(f"dealt afresh{often} unless {self.test.text}")
        return clauses


def _sameness(share: Share) -> object:
    """Plain piles of one size are described together."""
    return id(share) if share.clauses() or share.known or share.written.copies else share.size


def describe_deal(shares: Sequence[Share], *, in_order: bool) -> str:
    """Known cards lead their pile, which must be said if the cards are read `in_order`."""
    is_one_hand = [share.written.member_names for share in shares] == [[LONE_PILE]]
    parts = []
    for _, alike in groupby(shares, _sameness):
        first, *others = alike
        names = listed([share.whom for share in (first, *others)])
        whom = "" if is_one_hand else f"{' each' if others else ''} to {names}"
        amount = first.amount(in_order=in_order)
        parts.append(", ".join([f"{amount}{whom}", *first.clauses(in_order=in_order)]))
    return sentence(f"dealt: {'; '.join(parts)}")

"""A deal's piles and rules in plain words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import assert_never

from deckgui.core.cards import Card
from deckgui.core.deck import Deck
from deckgui.core.words import counted, listed
from deckgui.odds.expressions.phrases import (
    Phrase,
    cards_named,
    group_named,
    pile_subject,
    sentence,
)
from deckgui.odds.language.text.ranges import write_range
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.piles import LONE_PILE, PileSpec
from deckgui.odds.model.ranges import every_combo
from deckgui.odds.model.rules import Once, Redraw, Until, is_open_ended


@dataclass(frozen=True)
class Share:
    """What one pile gets, or each of a group: its size, its known cards and its test in words."""

    written: PileSpec
    size: int
    known: Sequence[Card]
    test: Phrase | None
    # What goes on the bottom, as a clause.
    bottom: str = ""
    # How many hands of its range the known cards leave possible.
    combinations: int = 0

    @property
    def whom(self) -> str:
        if self.written.copies:
            return f"each of {group_named(self.written.name, self.written.copies)}"
        return pile_subject(self.written.name).name

    @property
    def is_all_known(self) -> bool:
        return self.written.rule == Once() and len(self.known) == self.size

    def amount(self, *, in_order: bool) -> str:
        if self.is_all_known:
            return cards_named(self.known, in_order=in_order)
        is_open = is_open_ended(self.written.rule)
        return "a card at a time" if is_open else counted(self.size, "card")

    def clauses(self, *, in_order: bool = False) -> list[str]:
        written = self.written
        clauses = []
        if self.known and not self.is_all_known:
            verb = "starting with" if in_order or is_open_ended(written.rule) else "including"
            where = " in the first" if written.copies else ""
            named = cards_named(self.known, in_order=in_order)
            order = " in that order" if in_order and len(set(self.known)) > 1 else ""
            clauses.append(f"{verb} {named}{order}{where}")
        if written.hand_range:
            combos = written.hand_range.combos
            left = counted(self.combinations, "combination")
            hands = (
                f"from {write_range(combos)} ({left}{' left' * (self.combinations < len(combos))})"
            )
            clauses.append("any hand" if combos == every_combo() else hands)
        if written.start:
            clauses.append(f"one a turn {written.start.words}")
        if written.says_shared:
            clauses.append("shared by all")
        if isinstance(written.using, int):
            clauses.append(f"playing exactly {written.using} of them")
        if written.replaces:
            clauses.append("with replacement")
        return [*clauses, *self._rule_clause(), *filter(None, [self.bottom])]

    def _rule_clause(self) -> list[str]:
        test = self.test.text if self.test else ""
        match rule := self.written.rule:
            case Once():
                return []
            case Until():
                return [f"until {test}"]
            case Redraw(_, 0) if self.bottom:
                return []
            case Redraw(_, limit):
                often = "" if limit is None else " once" if limit == 1 else f" up to {limit} times"
                return [f"dealt afresh{often} unless {test}"]
        assert_never(rule)


def _sameness(share: Share) -> object:
    """Return a key that is equal for plain piles of one size, which are described together."""
    return id(share) if share.clauses() or share.known or share.written.copies else share.size


def describe_deal(shares: Sequence[Share], *, in_order: bool) -> str:
    """Return the sentence that says what is dealt.

    Known cards lead their pile, which must be said if the cards are read `in_order`.
    """
    is_one_hand = [share.written.member_names for share in shares] == [[LONE_PILE]]
    parts = []
    for _, alike in groupby(shares, _sameness):
        first, *others = alike
        names = listed([share.whom for share in (first, *others)])
        whom = "" if is_one_hand else f"{' each' if others else ''} to {names}"
        amount = first.amount(in_order=in_order)
        parts.append(", ".join([f"{amount}{whom}", *first.clauses(in_order=in_order)]))
    return sentence(f"dealt: {'; '.join(parts)}")


def describe_known_cards(deck: Deck, deal: Deal) -> list[str]:
    """Return a sentence for each kind of card that is known, and lies in no pile."""
    seen = deal.seen
    out = Counter(deck.cards[place] for place in deal.out)
    out -= Counter((*seen.unreached, *seen.on_bottom))
    named = {
        "played, and still counted": seen.played,
        "next, from the top of the deck": seen.coming,
        "on top of the deck, but not dealt": seen.unreached,
        "on the bottom of the deck, out of reach": seen.on_bottom,
        "out of the deck": tuple(out.elements()),
    }
    return [sentence(f"{where}: {cards_named(cards)}") for where, cards in named.items() if cards]

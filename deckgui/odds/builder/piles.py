"""A game's piles as values to edit: read from their text, laid out as drop-downs, written back."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count
from typing import assert_never

from deckgui.core.bare_ranks import with_suits
from deckgui.core.card_text import find_more_cards
from deckgui.core.deck import MAX_CARDS, Deck
from deckgui.core.errors import InputError
from deckgui.odds.builder.choices import Choices
from deckgui.odds.builder.deck_choices import DeckChoices
from deckgui.odds.builder.lines import joined_lines
from deckgui.odds.builder.pile_choices import PileChoices
from deckgui.odds.builder.reading import read_rule
from deckgui.odds.builder.sentence import Asks, Clause, Joined, Whose
from deckgui.odds.builder.slots import Line, Number, Put, Slot, Words, pick
from deckgui.odds.builder.writing import write_test
from deckgui.odds.language.text.parse_deal import parse_piles
from deckgui.odds.language.text.printing import write_card_names, write_deal
from deckgui.odds.model.deal import MAX_PILES, Deal, with_roles
from deckgui.odds.model.piles import PileSpec, Using
from deckgui.odds.model.rules import MAX_STATED_REDRAWS, Once, Redraw, Rule, Until, tests_of
from deckgui.odds.model.term import Name, Term, Text, Unreadable
from deckgui.odds.words.poker import HAND

_USUAL_SIZE = 5


class Dealt(Enum):
    ONCE = auto()
    REDRAWN_UP_TO = auto()
    REDRAWN = auto()
    UNTIL = auto()


_MULLIGANS = {
    Dealt.ONCE: "with no mulligan",
    Dealt.REDRAWN_UP_TO: "redrawn up to",
    Dealt.REDRAWN: "redrawn again and again",
}


@dataclass(frozen=True, kw_only=True)
class PileRule:
    """`size`, `times` and `test` are kept while they do not apply, in case they do again."""

    name: str
    copies: int | None = None
    size: int = _USUAL_SIZE
    known: str = ""
    replaces: bool = False
    says_shared: bool = False
    using: int | Using | None = None
    dealt: Dealt = Dealt.ONCE
    times: int = 1
    test: Joined | None = None

    def rule_with(self, test: Term) -> Rule[Term]:
        match self.dealt:
            case Dealt.ONCE:
                return Once()
            case Dealt.UNTIL:
                return Until(test)
            case Dealt.REDRAWN:
                return Redraw(test)
            case Dealt.REDRAWN_UP_TO:
                return Redraw(test, self.times)

    @property
    def outline(self) -> PileSpec:
        return PileSpec(
            name=self.name.casefold(),
            copies=self.copies,
            size=None if self.dealt is Dealt.UNTIL else self.size,
            rule=self.rule_with(Name("true")),
            replaces=self.replaces,
            says_shared=self.says_shared,
            using=self.using,
        )


def rule_choices(deck: DeckChoices, rules: Sequence[PileRule]) -> Choices:
    """For the test of the last of these."""
    *earlier, own = with_roles([rule.outline for rule in rules])
    return Choices(deck, PileChoices.of_rule(earlier, own))


def read_piles(text: str, deck: DeckChoices) -> list[PileRule]:
    """Raises InputError for text that cannot be taken apart."""
    rules: list[PileRule] = []
    for pile in parse_piles(text):
        known = pile.known.text.strip() if isinstance(pile.known, Text) else ""
        dealt, times = _dealt(pile.rule)
        is_all_known = pile.size is None and dealt is Dealt.ONCE
        size = len(_known(deck.deck, known, ())) if is_all_known else pile.size
        rule = PileRule(
            name=pile.name,
            copies=pile.copies,
            size=size or _USUAL_SIZE,
            known=known,
            replaces=pile.replaces,
            says_shared=pile.says_shared,
            using=pile.using,
            dealt=dealt,
            times=times,
        )
        for test in tests_of(pile.rule):
            rule = replace(rule, test=read_rule(test, rule_choices(deck, [*rules, rule])))
        rules.append(rule)
    return rules


def _dealt(rule: Rule[Term]) -> tuple[Dealt, int]:
    """Return the choices that stand for a rule: how it is dealt, and its limit of redraws."""
    match rule:
        case Once():
            return Dealt.ONCE, 1
        case Until():
            return Dealt.UNTIL, 1
        case Redraw(_, limit):
            return (Dealt.REDRAWN, 1) if limit is None else (Dealt.REDRAWN_UP_TO, limit)
    assert_never(rule)


def write_piles(rules: Sequence[PileRule], deck: DeckChoices) -> str:
    piles = (_spec(rule, rule_choices(deck, rules[:to])) for to, rule in enumerate(rules, 1))
    return write_deal(Deal(piles=tuple(piles)), deck.deck)


def _spec(rule: PileRule, choices: Choices) -> PileSpec:
    test = rule.test and Unreadable(write_test(rule.test, choices))
    return replace(
        rule.outline,
        name=rule.name,
        known=Text(rule.known) if rule.known else (),
        rule=rule.rule_with(test) if test else Once(),
    )


def refitted(rules: Sequence[PileRule], deck: DeckChoices) -> list[PileRule]:
    """Once a pile of one card has grown, "it is a king" becomes "it has exactly 1 king"."""

    def fitted(test: Joined, choices: Choices) -> Joined:
        for at, part in enumerate(test.parts):
            has_grown = choices.piles.size(test.meant(at)) != 1
            if has_grown and isinstance(part, Clause) and part.measure.asks is Asks.IS:
                counted = replace(part.measure, asks=Asks.COUNT)
                number = "1" if part.sign == "==" else "0"
                test = test.with_part(at, Clause(part.whose, counted, "==", (number,)))
        return test

    return [
        replace(rule, test=fitted(rule.test, rule_choices(deck, rules[:to]))) if rule.test else rule
        for to, rule in enumerate(rules, 1)
    ]


def new_pile(rules: Sequence[PileRule]) -> PileRule:
    taken = {rule.name.casefold() for rule in rules}
    names = (f"pile{number}" for number in count(len(rules) + 1))
    return PileRule(name=next(name for name in names if name not in taken))


def _known(deck: Deck, text: str, taken: Collection[int]) -> list[int]:
    return find_more_cards(deck, with_suits(deck, text, taken), taken)


def known_places(rules: Sequence[PileRule], deck: Deck, marked: Sequence[int]) -> list[list[int]]:
    """Each pile's known cards as places in the deck; none where their text does not fit it."""
    taken = set(marked)
    found: list[list[int]] = []
    for rule in rules:
        try:
            found.append(_known(deck, rule.known, taken) if rule.known else [])
        except InputError:
            found.append([])
        taken.update(found[-1])
    return found


def with_known(rule: PileRule, deck: Deck, places: Sequence[int]) -> PileRule:
    known = write_card_names(deck, places)
    return replace(rule, known=known, size=max(rule.size, len(places)))


def pile_lines(deck: DeckChoices, rules: Sequence[PileRule], put: Put[PileRule]) -> list[Line]:
    """Of the last of these piles."""
    rule = rules[-1]
    choices = rule_choices(deck, rules)
    lines = [Line([], list(_dealing_slots(rule, choices, put)))]
    if rule.test and rule.dealt is not Dealt.ONCE:
        lead: list[Slot] = [Words("until" if rule.dealt is Dealt.UNTIL else "unless")]
        lines += joined_lines(choices, rule.test, lambda test: put(replace(rule, test=test)), lead)
    return lines


def _dealing_slots(rule: PileRule, choices: Choices, put: Put[PileRule]) -> Iterator[Slot]:
    def deal(dealt: Dealt) -> None:
        test = rule.test or Joined((choices.clause(choices.counting(Whose())),))
        put(replace(rule, dealt=dealt, test=test))

    def put_copies(copies: str) -> None:
        group = int(copies) if int(copies) > 1 else None
        put(replace(rule, copies=group, says_shared=rule.says_shared and not group))

    def put_size(size: str) -> None:
        put(replace(rule, size=int(size)))

    def put_times(times: str) -> None:
        put(replace(rule, times=int(times)))

    copies = rule.copies or 1
    yield Number(name="How many piles", value=str(copies), put=put_copies, least=1, most=MAX_PILES)
    yield Words("pile of" if copies == 1 else "piles of")
    is_open = rule.dealt is Dealt.UNTIL
    if not is_open:
        yield Number(name="Cards", value=str(rule.size), put=put_size, least=1, most=MAX_CARDS)
    sizing = {Dealt.ONCE: "card" if rule.size == 1 else "cards", Dealt.UNTIL: "cards drawn until…"}
    yield pick("How it ends", Dealt.UNTIL if is_open else Dealt.ONCE, "", deal, sizing)
    putting = {False: "not put back", True: "each put back"}
    yield pick("Replacement", rule.replaces, "", lambda r: put(replace(rule, replaces=r)), putting)
    # A first pile has nobody to share with, and one called "board" is shared already.
    by_name = with_roles([*choices.piles.written[:-1], replace(rule.outline, says_shared=False)])
    may_be_shared = len(by_name) > 1 and by_name[-1].role.may_play and not rule.copies
    if may_be_shared or rule.says_shared:
        sharing = {False: "one hand", True: "shared by all"}
        yield pick(
            "Whose", rule.says_shared, "", lambda s: put(replace(rule, says_shared=s)), sharing
        )
    if rule.using is not None:
        playing = {n: f"playing {n} of them" for n in range(HAND + 1)} | {Using.ANY: "playing any"}
        yield pick("Cards played", rule.using, "", lambda n: put(replace(rule, using=n)), playing)
    if not is_open:
        yield pick("Mulligan", rule.dealt, "", deal, _MULLIGANS)
    if rule.dealt is Dealt.REDRAWN_UP_TO:
        times = str(rule.times)
        yield Number(name="Times", value=times, put=put_times, least=0, most=MAX_STATED_REDRAWS)
        yield Words("time" if rule.times == 1 else "times")

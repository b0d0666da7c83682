"""A deal's piles as values to edit: read from a `Deal`, laid out as controls, and written back."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import count
from typing import assert_never

from deckgui.core.bare_ranks import with_suits
from deckgui.core.card_text import find_more_cards, first_free_places
from deckgui.core.deck import MAX_CARDS, Deck
from deckgui.core.errors import InputError
from deckgui.core.words import shortened
from deckgui.odds.builder.bottom_controls import bottom_lines
from deckgui.odds.builder.controls import (
    Control,
    DropDown,
    Label,
    Line,
    Setter,
    SpinBox,
    drop_down,
    field_setter,
)
from deckgui.odds.builder.deck_options import DeckOptions
from deckgui.odds.builder.lines import CompoundEditor
from deckgui.odds.builder.options import Options
from deckgui.odds.builder.pile_options import PileOptions
from deckgui.odds.builder.reading import read_test
from deckgui.odds.builder.sentence import Clause, Compound, Statistic, Subject, number_term
from deckgui.odds.builder.writing import write_test
from deckgui.odds.language.text.ranges import write_range
from deckgui.odds.model import rules
from deckgui.odds.model.deal import MAX_PILES, Deal, with_roles
from deckgui.odds.model.piles import LONE_PILE, PLAYERS, PileSpec, Start, Using
from deckgui.odds.model.rules import Once, Redraw, Rule, Until
from deckgui.odds.model.term import Comparison, Name, Term, Text
from deckgui.odds.words.poker import HAND

_USUAL_SIZE = 5
_LONGEST_RANGE = 24
_PLACEHOLDER: Term = Name("true")


@dataclass(frozen=True, kw_only=True)
class PileDraft(PileSpec):
    """A pile that is being edited. Its rule holds a placeholder, where `test` will be written.

    `test` and the last size and limit outlive a change of rule, in case it is changed back.
    """

    test: Compound | None = None
    last_size: int = _USUAL_SIZE
    last_limit: int = 1

    def with_rule(self, rule: Rule[Term]) -> "PileDraft":
        size = self.size or self.last_size
        stated_limit = rule.limit if isinstance(rule, Redraw) else None
        limit = self.last_limit if stated_limit is None else stated_limit
        stated = None if rules.is_open_ended(rule) else size
        rule = rules.with_tests(rule, lambda _: _PLACEHOLDER)
        return replace(self, rule=rule, size=stated, last_size=size, last_limit=limit)

    def with_known(self, names: Text, cards: int) -> "PileDraft":
        """Return the pile with so many known cards, grown if need be to hold them."""
        size = max(self.size or self.last_size, cards)
        return replace(self, known=names if cards else (), size=size).with_rule(self.rule)


def _rule_options(deck: DeckOptions, piles: Sequence[PileSpec]) -> Options:
    """Return the options for the test of the last of these piles."""
    *earlier, own = with_roles(piles)
    return Options(deck, PileOptions.of_rule(earlier, own))


def read_piles(deal: Deal, deck: DeckOptions) -> list[PileDraft]:
    """Return a deal's piles. Raise InputError if one is just known cards that the deck lacks."""
    drafts: list[PileDraft] = []
    for pile in deal.piles:
        is_all_known = pile.size is None and not rules.is_open_ended(pile.rule)
        size = len(_known_places(pile, deck.deck, ())) if is_all_known else pile.size
        draft = replace(PileDraft(**vars(pile)), size=size).with_rule(pile.rule)
        test = _rule_test(pile.rule, deck)
        options = _rule_options(deck, [*drafts, draft])
        drafts.append(replace(draft, test=read_test(test, options) if test else None))
    return drafts


def _rule_test(rule: Rule[Term], deck: DeckOptions) -> Term | None:
    match rule:
        case Once():
            return None
        case Until(Name(word=word) as kind) if deck.kind_meant(word):  # `until ace` waits for one.
            return Comparison((kind, number_term(1)), (">=",))
        case Until() | Redraw():
            return rule.test
    assert_never(rule)


def write_piles(piles: Sequence[PileDraft], deck: DeckOptions) -> Deal:
    """Return the deal of these piles."""

    def written(to: int, pile: PileDraft) -> PileSpec:
        test = write_test(pile.test, _rule_options(deck, piles[:to])) if pile.test else _PLACEHOLDER
        own = {field.name: getattr(pile, field.name) for field in fields(PileSpec)}
        return replace(PileSpec(**own), rule=rules.with_tests(pile.rule, lambda _: test))

    return Deal(piles=with_roles([written(*each) for each in enumerate(piles, 1)]))


def refitted(piles: Sequence[PileDraft], deck: DeckOptions) -> list[PileDraft]:
    """Return the piles with "is a king" as "has exactly 1 king", where one card has become more."""

    def fitted(test: Compound, options: Options) -> Compound:
        for at, part in enumerate(test.parts):
            has_grown = options.piles.size(test.subject(at)) != 1
            if has_grown and isinstance(part, Clause) and part.quantity.statistic is Statistic.IS:
                counted = replace(part.quantity, statistic=Statistic.COUNT)
                number = number_term(int(part.sign == "=="))
                test = test.with_part(at, Clause(counted, "==", (number,), part.continues))
        return test

    return [
        replace(pile, test=pile.test and fitted(pile.test, _rule_options(deck, piles[:to])))
        for to, pile in enumerate(piles, 1)
    ]


def new_pile(piles: Sequence[PileDraft]) -> PileDraft:
    """Return a plain pile with a name that none of these has."""
    taken = {pile.name for pile in piles}
    names = (f"pile{number}" for number in count(len(piles) + 1))
    return PileDraft(name=next(name for name in names if name not in taken), size=_USUAL_SIZE)


def _known_places(pile: PileSpec, deck: Deck, taken: Collection[int]) -> list[int]:
    if isinstance(pile.known, Text):
        return find_more_cards(deck, with_suits(deck, pile.known.text.strip(), taken), taken)
    return first_free_places(deck, pile.known, taken)


def known_places(piles: Sequence[PileSpec], deck: Deck, marked: Sequence[int]) -> list[list[int]]:
    """Return each pile's known cards as places in the deck; none where the deck lacks them."""
    taken = set(marked)
    found: list[list[int]] = [[] for _ in piles]
    for pile, places in zip(piles, found, strict=True):
        with suppress(InputError):
            places += _known_places(pile, deck, taken)
        taken.update(places)
    return found


def pile_lines(
    deck: DeckOptions, piles: Sequence[PileDraft], set_pile: Setter[PileDraft]
) -> list[Line]:
    """Return the lines of the last of these piles: how it is dealt, and then its rule's test."""
    pile = piles[-1]
    options = _rule_options(deck, piles)
    test = pile.test or Compound((options.usual_clause(options.default_count(Subject())),))

    def set_rule(rule: Rule[Term]) -> None:
        set_pile(replace(pile.with_rule(rule), test=test))

    controls = list(_dealing_controls(piles, set_pile, set_rule))
    last: list[Line] = []
    match pile.rule:
        case Once():
            return [Line([], controls)]
        case Until():
            lead = "until"
        case Redraw(_, limit, bottom):
            lead = "unless"
            if bottom or (deck.tags and not (pile.copies or pile.replaces)):
                last = bottom_lines(bottom, deck, field_setter(set_rule, pile.rule, "bottom"))
            if limit is not None:
                set_limit = field_setter(set_rule, pile.rule, "limit")
                controls.append(SpinBox("Times", limit, set_limit, 0, rules.MAX_STATED_REDRAWS))
                controls.append(Label("time" if limit == 1 else "times"))
        case _:
            assert_never(pile.rule)
    editor = CompoundEditor(options, test, field_setter(set_pile, pile, "test"))
    return [Line([], controls), *editor.lines([Label(lead)], {}), *last]


def _dealing_controls(
    piles: Sequence[PileDraft], set_pile: Setter[PileDraft], set_rule: Setter[Rule[Term]]
) -> Iterator[Control]:
    *earlier, pile = piles
    setter = partial(field_setter, set_pile, pile)

    def set_copies(copies: int) -> None:
        group = copies if copies > 1 else None
        name = pile.name
        if name in (PLAYERS, LONE_PILE) and len(piles) == 1:
            name = PLAYERS if group else LONE_PILE
        changed = replace(pile, name=name, copies=group)
        set_pile(replace(changed, says_shared=pile.says_shared and not group))

    copies = pile.copies or 1
    yield SpinBox("How many piles", copies, set_copies, 1, MAX_PILES)
    yield Label("pile of" if copies == 1 else "piles of")
    if pile.size:
        yield SpinBox("Cards", pile.size, setter("size"), 1, MAX_CARDS)
    ending, mulligan = _rule_drop_downs(pile, set_rule)
    yield ending
    if hands := pile.hand_range:
        words = f"from {shortened(write_range(hands.combos), _LONGEST_RANGE)}"
        yield drop_down("Range", hands, setter("hand_range"), {hands: words, None: "any hand"})
    putting = {False: "not put back", True: "each put back"}
    yield drop_down("Replacement", pile.replaces, setter("replaces"), putting)
    # A first pile has nobody to share with, and one called "board" is shared already.
    role_by_name = with_roles([*earlier, replace(pile, says_shared=False)])[-1].role
    if pile.says_shared or (earlier and role_by_name.may_play and not pile.copies):
        sharing = {False: "one hand", True: "shared by all"}
        yield drop_down("Whose", pile.says_shared, setter("says_shared"), sharing)
    if pile.start:
        starts = {each: each.words for each in Start} | {None: "play or draw unsaid"}
        yield drop_down("Play or draw", pile.start, setter("start"), starts)
    if pile.using is not None:
        playing = {n: f"playing {n} of them" for n in range(HAND + 1)} | {Using.ANY: "playing any"}
        yield drop_down("Cards played", pile.using, setter("using"), playing)
    if pile.size:
        yield mulligan


def _rule_drop_downs(pile: PileDraft, set_rule: Setter[Rule[Term]]) -> tuple[DropDown, DropDown]:
    """Return the drop-downs for how the pile ends and for its mulligan. They offer every rule."""
    endings: dict[Rule[Term], str] = {
        Once(): "card" if (pile.size or pile.last_size) == 1 else "cards",
        Until(_PLACEHOLDER): "cards drawn until…",
    }
    bottom = rules.bottom_of(pile.rule)
    mulligans: dict[Rule[Term], str] = {
        Once(): "with no mulligan",
        Redraw(_PLACEHOLDER, pile.last_limit, bottom): "redrawn up to",
        Redraw(_PLACEHOLDER, None, bottom): "redrawn again and again",
    }
    ending: Rule[Term] = Once()
    mulligan: Rule[Term] = Once()
    match pile.rule:
        case Until():
            ending = pile.rule
        case Once() | Redraw():
            mulligan = pile.rule
        case _:
            assert_never(pile.rule)
    return (
        drop_down("How it ends", ending, set_rule, endings),
        drop_down("Mulligan", mulligan, set_rule, mulligans),
    )

"""The words that ask something of several piles: any, all, hands, highest, lowest and showdown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from deckgui.core.errors import InputError
from deckgui.core.words import listed
from deckgui.odds.expressions import phrases
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.piles import Pile, with_piles_of
from deckgui.odds.expressions.selection import Part, Selection
from deckgui.odds.expressions.tree import (
    all_of,
    any_of,
    combined,
    compared,
    constant,
    folded,
)
from deckgui.odds.expressions.values import Kind, Value, extreme
from deckgui.odds.language.binding.pile_names import EACH_PILE, Group
from deckgui.odds.model.piles import Role
from deckgui.odds.words.showdown import strength_of
from deckgui.odds.words.word import WordCall


@dataclass(frozen=True, kw_only=True)
class Across:
    """One use of such a word. The callables bind its first argument for a pile, or as a pile."""

    named: Sequence[Group]
    players: Group
    piles_dealt: tuple[Pile, ...]
    cards: CardsInPlay
    test_for: Callable[[Selection], Value]
    value_for: Callable[[Selection], Value]
    as_pile: Callable[[], Selection]

    @property
    def groups(self) -> Sequence[Group]:
        return self.named or [self.players]

    @property
    def piles(self) -> list[Selection]:
        members = (pile for group in self.groups for pile in group.members)
        return [replace(pile, subject=EACH_PILE) for pile in dict.fromkeys(members)]

    @property
    def names(self) -> str:
        return listed([group.name for group in self.groups])


def _is_about_each(test: Phrase) -> bool:
    return test.owner == EACH_PILE and bool(test.predicate) and EACH_PILE.name not in test.predicate


def _quantified(test: Phrase, which: str) -> Phrase:
    if _is_about_each(test):
        # It has no owner, since "one of them does not have" is not its denial.
        said = Phrase(f"{which} {test.predicate}", needs_brackets=test.needs_brackets)
        return replace(said, ends_in_a_clause=test.ends_in_a_clause)
    return Phrase(f"for {which}, {test.text}", needs_brackets=True)


def _any(across: Across) -> Value:
    tests = list(map(across.test_for, across.piles))
    said = _quantified(tests[0].phrase, f"at least one of {across.names}")
    return Value(Kind.YES_NO, any_of(*(test.expression for test in tests)), said)


def _all(across: Across) -> Value:
    tests = list(map(across.test_for, across.piles))
    said = _quantified(tests[0].phrase, f"each of {across.names}")
    return Value(Kind.YES_NO, all_of(*(test.expression for test in tests)), said)


def _hands(across: Across) -> Value:
    tests = list(map(across.test_for, across.piles))
    test = tests[0].phrase
    verb, _, rest = test.predicate.partition(" ")
    is_simple = _is_about_each(test) and verb in ("has", "is") and not test.needs_brackets
    which = (
        f"that {'have' if verb == 'has' else 'are'} {rest}"
        if is_simple
        else f"for which {test.as_operand}"
    )
    said = Phrase(f"the number of {across.names} {which}", needs_brackets=True)
    return Value(
        Kind.NUMBER, folded("+", [constant(0), *(test.expression for test in tests)]), said
    )


def _extreme(across: Across, sign: str, word: str) -> Value:
    values = list(map(across.value_for, across.piles))
    first = values[0]
    if not (first.is_amount or first.kind is Kind.POKER):
        raise InputError(f"There is no {word} of {first.kind.value}; use a number.")
    what = first.number_phrase.as_operand.replace(EACH_PILE.name, f"any one of {across.names}")
    is_count = first.phrase.things is not None
    said = f"the {word} {what.removeprefix('the ')}" if is_count else f"the {word} value of {what}"
    return extreme(values, sign, Phrase(said))


def showdown_hands(across: Across) -> list[Selection]:
    """Return the first hand and then its rivals, each with the shared piles.

    Where one hand names some of those, as `me + flop` does, the others get just the same.
    """
    own = across.as_pile()
    piles = across.piles_dealt
    hands = [own, *(pile for pile in across.piles if set(pile.parts) != set(own.parts))]
    if not across.named:
        hands = [own, *(rival for rival in hands[1:] if not own.touches(rival.parts[0].pile))]
    if len(hands) < 2:
        raise InputError("A showdown needs a rival, as in showdown(me, rival).")
    named = {at for hand in hands for at, _ in hand.parts[1:] if piles[at].role is Role.SHARED}
    in_play = [
        pile if at in named or not named else replace(pile, role=Role.OTHER)
        for at, pile in enumerate(piles)
    ]
    return [with_piles_of(hand, Role.SHARED, in_play) for hand in hands]


def _showdown(across: Across) -> Value:
    hands = showdown_hands(across)
    mine, *others = (
        strength_of(
            WordCall(word="showdown", pile=hand, piles=across.piles_dealt, cards=across.cards)
        )
        for hand in hands
    )
    best = folded("max", others)
    result = combined(compared(mine, ">", best), "+", compared(mine, ">=", best))
    return Value(Kind.SHOWDOWN, result, _showdown_phrase(across, hands))


def _showdown_phrase(across: Across, hands: Sequence[Selection]) -> Phrase:
    """Return a showdown in words, naming a board once however many share it."""
    board = [
        phrases.pile_subject(across.piles_dealt[at].name).name
        for at, place in hands[0].parts[1:]
        if place is None and all(Part(at) in hand.parts for hand in hands)
    ]
    rivals = [group.name for group in across.named] or ["the other players"]
    own = hands[0].subject
    names = [" plus ".join(part.name for part in own.parts or [own]), *rivals]
    for pile in board:
        names = [name.replace(f" plus {pile}", "") for name in names]
    sharing = f", each with {listed(board)}" if board else ""
    return Phrase(f"the poker showdown of {names[0]} against {listed(names[1:])}{sharing}")


OVER_PILES: dict[str, Callable[[Across], Value]] = {
    "any": _any,
    "all": _all,
    "hands": _hands,
    "highest": partial(_extreme, sign="max", word="highest"),
    "lowest": partial(_extreme, sign="min", word="lowest"),
    "showdown": _showdown,
}

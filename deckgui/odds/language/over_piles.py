"""The words that ask something of several piles: any, all, hands, highest, lowest and showdown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from deckgui.core.errors import InputError
from deckgui.core.words import listed
from deckgui.odds.language import speech
from deckgui.odds.language.expressions import (
    all_of,
    any_of,
    combined,
    compared,
    constant,
    folded,
)
from deckgui.odds.language.in_play import InPlay
from deckgui.odds.language.pile_names import Group
from deckgui.odds.language.speech import Speech, Subject
from deckgui.odds.language.values import Kind, Value, extreme
from deckgui.odds.measures.poker import HAND
from deckgui.odds.measures.strength import strength_of
from deckgui.odds.piles import Selection

SHOWDOWN_RESULTS = ("lose", "tie", "win")
_EACH = Subject("that pile")
_HOLDEM_HAND = 7


@dataclass(frozen=True, kw_only=True)
class Across:
    """One use of a word. The callables bind its first argument: for a pile, or as a pile."""

    named: Sequence[Group]
    everyone: Group
    cards: InPlay
    test_for: Callable[[Selection], Value]
    value_for: Callable[[Selection], Value]
    as_pile: Callable[[], Selection]

    @property
    def groups(self) -> Sequence[Group]:
        return self.named or [self.everyone]

    @property
    def piles(self) -> list[Selection]:
        members = (pile for group in self.groups for pile in group.members)
        return [replace(pile, subject=_EACH) for pile in dict.fromkeys(members)]

    @property
    def names(self) -> str:
        return listed([group.name for group in self.groups])


def _is_about_each(test: Speech) -> bool:
    return test.owner == _EACH and bool(test.predicate) and _EACH.name not in test.predicate


def _quantified(test: Speech, which: str) -> Speech:
    if _is_about_each(test):
        return speech.statement(Subject(which), test.predicate, test.loose)
    return Speech(f"for {which}, {test.text}", loose=True)


def _any(across: Across) -> Value:
    tests = list(map(across.test_for, across.piles))
    said = _quantified(tests[0].speech, f"at least one of {across.names}")
    return Value(Kind.TRUTH, any_of(*(test.top for test in tests)), said)


def _all(across: Across) -> Value:
    tests = list(map(across.test_for, across.piles))
    said = _quantified(tests[0].speech, f"each of {across.names}")
    return Value(Kind.TRUTH, all_of(*(test.top for test in tests)), said)


def _hands(across: Across) -> Value:
    tests = list(map(across.test_for, across.piles))
    test = tests[0].speech
    verb, _, rest = test.predicate.partition(" ")
    is_simple = _is_about_each(test) and verb in ("has", "is") and not test.loose
    which = (
        f"that {'have' if verb == 'has' else 'are'} {rest}"
        if is_simple
        else f"for which {test.tight}"
    )
    said = Speech(f"the number of {across.names} {which}", loose=True)
    return Value(Kind.NUMBER, folded("+", [constant(0), *(test.top for test in tests)]), said)


def _extreme(across: Across, sign: str, word: str) -> Value:
    values = list(map(across.value_for, across.piles))
    first = values[0]
    if not (first.is_amount or first.kind is Kind.POKER):
        raise InputError(f"There is no {word} of {first.kind.value}; use a number.")
    what = first.number_speech.tight.replace(_EACH.name, f"any one of {across.names}")
    is_count = first.speech.things is not None
    said = f"the {word} {what.removeprefix('the ')}" if is_count else f"the {word} value of {what}"
    return extreme(values, sign, Speech(said))


def _shared_pile(across: Across, hands: Sequence[Selection]) -> Selection | None:
    """The board: a whole pile that was added to each player's own."""
    if any(len(hand.parts) != 2 for hand in hands):
        return None
    piles = across.everyone.members
    return next((p for p in piles if all(hand.parts[-1:] == p.parts for hand in hands)), None)


def _note_uneven_hands(across: Across, hands: Sequence[Selection]) -> None:
    """The usual cause is a board that was left out."""
    sizes = {hand.most for hand in hands}
    used = {part.pile for hand in hands for part in hand.parts}
    has_spare_piles = len(used) < len(across.everyone.members)
    cards = listed([str(size) for size in sorted(sizes)])
    if max(sizes) > _HOLDEM_HAND and _shared_pile(across, hands):
        across.cards.note(
            f"This showdown is between hands of {cards} cards, where Hold'em has {_HOLDEM_HAND}. "
            "Each plays its best five, so every extra card counts."
        )
    elif len(sizes) > 1 or (max(sizes) < HAND and has_spare_piles):
        across.cards.note(
            f"This showdown is between hands of {cards} cards. If they share a board, add it to "
            "each, as in showdown(me + board, rival + board)."
        )


def _showdown(across: Across) -> Value:
    own = across.as_pile()
    rivals = [pile for pile in across.piles if set(pile.parts) != set(own.parts)]
    if not (across.named and rivals):
        raise InputError("A showdown needs a rival, as in showdown(me + board, rival + board).")
    _note_uneven_hands(across, [own, *rivals])
    mine = strength_of(own, across.cards)
    best = folded("max", [strength_of(pile, across.cards) for pile in rivals])
    result = combined(compared(mine, ">", best), "+", compared(mine, ">=", best))
    return Value(Kind.SHOWDOWN, result, _showdown_speech(across, own))


def _showdown_speech(across: Across, own: Selection) -> Speech:
    """A board is named once, however many share it."""
    board = _shared_pile(across, [own, *across.piles])
    added = f" plus {board.subject.name}" if board else ""
    names = (own.subject.name, *(group.name for group in across.groups))
    mine, *others = (name.removesuffix(added) for name in names)
    sharing = f", each with {board.subject.name}" if board else ""
    return Speech(f"the poker showdown of {mine} against {listed(others)}{sharing}")


OVER_PILES: dict[str, Callable[[Across], Value]] = {
    "any": _any,
    "all": _all,
    "hands": _hands,
    "highest": partial(_extreme, sign="max", word="highest"),
    "lowest": partial(_extreme, sign="min", word="lowest"),
    "showdown": _showdown,
}

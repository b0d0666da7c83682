"""Text that is valid, but likely means something else to whoever wrote it.

Where nobody could want what it says, it is refused. Where somebody might, it gets a note.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

from deckgui.core.cards import JOKERS, PlayingCard
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.language.card_words import built_in_word
from deckgui.odds.language.in_play import InPlay
from deckgui.odds.language.pile_names import Group
from deckgui.odds.language.scope import Scope
from deckgui.odds.language.syntax import Node, dashed_numbers
from deckgui.odds.language.values import Kind, Source, Value
from deckgui.odds.measures.poker import HAND, cards_needed, poker_hand_named
from deckgui.odds.piles import BOARD, Selection

if TYPE_CHECKING:
    from deckgui.odds.language.binding import Binder

_BLACKJACK_TOTALS = (17, 21)
# The comparisons that ask whether there are any, or none.
_ANY_OR_NONE = {">=": 1, ">": 0, "==": 0, "<": 1}
_CARDS_IN_A_PAIR = 2
_COLOURS = ("red", "black")


def check_chain(binder: Binder, node: Node) -> None:
    """Of a comparison with more than one sign."""
    first, middle, last, *more = node.children
    signs = set(node.operators)
    if signs == {"=="} and all(child.form == "number" for child in node.children[1:]):
        raise InputError(
            "This says that the numbers equal one another. "
            "For set lengths in set suits, write spades == 5 and hearts == 4."
        )
    if signs == {"!="}:
        binder.cards.note(
            "a != b != c does not compare a with c. For all different, add and a != c."
        )
    if more or last.form != "number":
        return
    if first.form == "number" and {sign[0] for sign in signs} == {"<", ">"}:
        low, high = sorted((first.text, last.text), key=Fraction)
        raise InputError(
            "These signs point different ways. "
            f"For a range, write {binder.written(middle.span)} between {low} and {high}."
        )
    is_glued = middle.operators == ("+",) and middle.children[0].form == "number"
    is_bracketed = binder.written(middle.span).startswith("(")
    if is_glued and not is_bracketed and first.form != "number" and signs <= {"==", ">="}:
        raise InputError('+ adds numbers. Put "and" between two tests.', span=middle.span)


def check_dashes(binder: Binder, node: Node, beside: Node) -> None:
    """Nobody means 15-17 as −2, or a 3-2 split as 1."""
    ends = dashed_numbers(node)
    written = binder.written(node.span)
    if len(ends) == 2 and Fraction(ends[0]) < Fraction(ends[1]):
        advice = f"For a range, write {binder.written(beside.span)} between {' and '.join(ends)}."
    elif ends and written.replace("–", "-") == "-".join("".join(ends)) and _names_a_suit(beside):
        advice = (
            "Give each length its own test, as in spades(east) == 3 and spades(west) == 2, "
            "or write a whole shape as pattern(suit) == 5-4-3-1."
        )
    else:
        return
    raise InputError(f"{written} would be a subtraction. {advice}", span=node.span)


def _names_a_suit(node: Node) -> bool:
    word = built_in_word(node.text)
    is_one = node.text == "suit" or bool(word and word.suit)
    return is_one or any(map(_names_a_suit, node.children))


def check_or(binder: Binder, node: Node, scope: Scope) -> None:
    may_mean_given = binder.field == "question" and len(node.children) == 2 and not scope.of_a_card
    for one, other in pairwise(node.children):
        between = binder.written((one.span[1], other.span[0]))
        if may_mean_given and between.strip("() ") == "|":
            binder.cards.note('"|" is read as or. For "given", put what follows in the condition.')
        if ")" in between or not _adds_nothing_to_a_denial(binder, one, other, scope):
            continue
        sides = [binder.written(side.span) for side in one.children]
        spared = binder.written(other.span)
        binder.cards.note(
            f"This rules out {sides[-1]}, but allows {spared}. "
            f"For neither, write not ({' == '.join(sides)} or {spared})."
        )


def _adds_nothing_to_a_denial(binder: Binder, denial: Node, other: Node, scope: Scope) -> bool:
    """As in `suit is not hearts or spades`."""
    is_denial = denial.form == "not" or denial.operators == ("!=",)
    if not is_denial or other.form != "word" or any(part.children for part in denial.children):
        return False
    if poker_hand_named(other.text) and poker_hand_named(denial.children[-1].text):
        return True
    of_a_card = Scope(scope.pile, of_a_card=True)
    tests = [binder.try_test(node, of_a_card) for node in (denial, other)]
    tops = [test.top for test in tests if test and test.top.is_of_the_card_alone]
    if len(tops) < len(tests):
        return False
    allowed, added = map(binder.cards.each_card, tops)
    return bool(added.any() and (added <= allowed).all())


def check_argument(cards: InPlay, function: str, argument: Node, value: Value) -> None:
    """`max(hearts)` and `distinct(lands)` take a test for the cards that pass it."""
    in_a_row = "run(…) finds consecutive numbers, as in run(rank), and not like cards in a row."
    if function == "run" and value.kind is Kind.TRUTH:
        raise InputError(f"{in_a_row} For two in a row, write count(red and previous(red)) >= 1.")
    if function == "run" and value.source is Source.SUIT:
        cards.note(f"{in_a_row} The longest suit is alike(suit).")
    if argument.form != "word" or value.kind is not Kind.TRUTH:
        return
    word = built_in_word(argument.text)
    is_a_colour = word and word.name in _COLOURS
    if function in ("max", "min"):
        advice = f"{'highest' if function == 'max' else 'lowest'}({argument.text}) compares piles"
    elif function in ("distinct", "alike") and not is_a_colour:
        advice = f"{function}(name) groups cards by a column"
    else:
        return
    cards.note(
        f"{function}(…) sees only a yes or a no for each card. "
        f"{quoted(argument.text)} alone counts such cards, and {advice}."
    )


def check_pairs_counted(binder: Binder, node: Node, sign: str, beside: Value, scope: Scope) -> None:
    """Two pair and three of a kind are no `pair`, but whoever asks for `pair >= 1` wants them."""
    is_the_hand = node.text == "pair" and not binder.words.tests.knows(node.text)
    if not is_the_hand or sign not in _ANY_OR_NONE or beside.number != _ANY_OR_NONE[sign]:
        return
    pile = binder.names.one(node.children[0], scope.pile) if node.children else scope.pile
    if node.text not in binder.cards.headings and pile.most > _CARDS_IN_A_PAIR:
        binder.cards.note(
            '"pair" is no count, but the test for one pair and no better. '
            "For any two of a rank, write alike(rank) >= 2."
        )


def note_on_hyphens(binder: Binder, node: Node) -> None:
    """`artifact-creature` may be a tag, and yet both halves be words."""
    written = binder.written(node.span)
    name = written.casefold().replace("-", "_")
    if name.isidentifier() and (name in binder.cards.headings or binder.words.tests.knows(name)):
        binder.cards.note(f"{written} is a subtraction here. For the deck's word, write {name}.")


def note_on_piles(binder: Binder, named: Sequence[Group]) -> None:
    """`all(hcp >= 10, north + south)` asks it of one pile. A hand and its board differ in size."""
    if len(named) != 1 or named[0].is_group:
        return
    sizes = [binder.names.piles[part.pile].most for part in named[0].members[0].parts]
    if len(sizes) > 1 and len(set(sizes)) == 1:
        binder.cards.note("Piles joined by + are one pile. To ask of each, put commas between.")


def note_on_the_board(binder: Binder, node: Node, pile: Selection) -> None:
    """A bare `pair` in Hold'em is a pocket pair. A hand that needs more cards has its own note."""
    names = binder.names
    is_of_the_first = bool(names.piles) and pile is names.whole(0)
    if not is_of_the_first or pile.most >= HAND or BOARD not in [p.name for p in names.piles[1:]]:
        return
    if node.text == "poker" or 0 < cards_needed(node.text) <= pile.most:
        binder.cards.note(
            f"{quoted(node.text)} is asked of {pile.subject.name} alone. "
            f"With the board, write {node.text}({names.piles[0].name} + {BOARD})."
        )


def note_on_unnamed_pile(binders: Sequence[Binder]) -> None:
    """`hcp(south) >= 15 and balanced` asks the second of North, who is never mentioned."""
    names = binders[0].names
    first, *others = names.piles
    written = [(b, b.written(span), part) for b in binders for span, part in b.parts.items()]
    words = {word for binder in binders for word in _words(binder.text)}
    alike = [pile.name for pile in others if pile.name in words and pile.most == first.most]
    if first.name in words or len(alike) != 1 or names.is_in_a_group(0):
        return
    pile = names.whole(0)
    for binder, text, part in written:
        test, scope = part.uses[0]
        reads_only_it = {measure.selection for measure in test.measures} == {pile}
        if reads_only_it and scope.pile is pile and not scope.of_a_card:
            binder.cards.note(
                f"{quoted(text)} names no pile, so it is asked of {pile.subject.name}. "
                f"To ask it of another, name that one each time, as in aces({alike[0]}) >= 1."
            )
            return


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def note_on_comparing(cards: InPlay, left: Value, sign: str, right: Value) -> None:
    if left.kind is Kind.POKER and left.top.measures and right.top.measures:
        cards.note(
            "This compares only the kinds of hand, so all pairs tie; "
            "showdown(…) also counts ranks and kickers."
        )
    if Source.RANK_TIMES_SUIT in left.source and right.number in _BLACKJACK_TOTALS:
        cards.note("Values are not blackjack's points; for those, write blackjack.")
    if Source.RANK in left.source:
        cards.note_trumps_among(right)
        is_low = sign in ("<", "<=") and not right.is_bare_face
        if is_low and any(card.suit == JOKERS for card in cards.cards):
            cards.note("A joker has rank 0, so it counts as a low card here.")
    if _is_best_suit(left, cards) and right.number is not None and not right.speech.noun:
        cards.note(
            "This is a suit's number, from ♣ 1 to ♠ 4, and not its length. "
            "The longest suit is alike(suit)."
        )
    for count, other in ((left, right), (right, left)):
        if count.speech.things and other.number is not None and 0 < other.number < 1:
            cards.note("This is a count and not a share. For a share, write as in mean(red) > 0.5.")


def _is_best_suit(value: Value, cards: InPlay) -> bool:
    """The highest or lowest of several, in a deck whose suits go by name."""
    of_several = any(measure.selection.most > 1 for measure in value.top.measures)
    return value.column == "suit" and of_several and cards.deck.families == {PlayingCard}

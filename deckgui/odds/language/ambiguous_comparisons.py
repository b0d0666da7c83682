"""Comparisons with two sensible meanings. Each check raises `Ambiguous`, or passes."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

from deckgui.core.cards import SUIT_NAMES
from deckgui.core.words import quoted
from deckgui.odds.language.ambiguous_words import ask_which_value, has_named_suits
from deckgui.odds.language.asking_back import Ambiguous, Choice
from deckgui.odds.language.expressions import TRUE
from deckgui.odds.language.rank_scales import is_ace
from deckgui.odds.language.syntax import Node, source_of, source_span
from deckgui.odds.language.values import Kind, Source, Value
from deckgui.odds.measures.poker import poker_hand_named

if TYPE_CHECKING:
    from deckgui.odds.language.binding import Binder

REVERSED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_ASKS_FOR_ANY = ((">=", Fraction(1)), (">", Fraction(0)))
_ASKS_FOR_NONE = (("==", Fraction(0)), ("<", Fraction(1)), ("<=", Fraction(0)))
_OF_A_KIND = {"pair": 2, "three of a kind": 3, "four of a kind": 4}
_NOT_ONE_PAIR = "Any hand but exactly one pair"
_SHOWDOWN_TESTS = {">": "== win", ">=": "!= lose", "<": "== lose", "<=": "!= win"}
_SHOWDOWN_TESTS |= {"==": "== tie", "!=": "!= tie"}


@dataclass(frozen=True)
class Side:
    """One side of a comparison, as written and as bound."""

    node: Node
    value: Value


def check_comparison(binder: Binder, whole: Node, own: Side, sign: str, other: Side) -> None:
    """Check two sides of the comparison `whole`. Any constant is the `other`."""
    if Source.UNCLEAR_VALUE in own.value.source | other.value.source:
        raise ask_which_value(whole)
    if other.node.form == "number":
        check_suit_number(binder, own)
        _check_share(binder, own, other)
    for one, beside in ((own, other), (other, own)):
        _check_column_or_rank(binder, one, beside)
    if own.value.kind is Kind.POKER and own.value.top.measures and other.value.top.measures:
        _check_kickers(binder, whole)
    if whole.operators[1:]:
        return
    if whole.operators[0] not in ("!=", "in", "not in"):
        _check_hands_counted(binder, whole, own, sign, other)
    if sign in (">", ">="):
        _check_late_or_never(binder, whole, own, sign, other)
    elif sign in ("<", "<="):
        _check_late_or_never(binder, whole, other, REVERSED[sign], own)


def _instead(binder: Binder, whole: Node, meaning: str, text: str) -> Choice:
    """Replace a whole test by one that may need brackets where it stands."""
    span = source_span(binder.text, whole)
    is_everything = binder.written(span) == binder.text.strip()
    is_loose = " or " in text or " and " in text or text.startswith("not ")
    needs_brackets = is_loose or binder.written(whole.span).startswith("(")
    return Choice.of(meaning, span, f"({text})" if needs_brackets and not is_everything else text)


def check_all_different(binder: Binder, whole: Node) -> None:
    """`a != b != c` does not compare a with c."""
    if set(whole.operators) == {"!="}:
        sides = [source_of(binder.text, child) for child in whole.children]
        pairs = {
            "All are different": combinations(sides, 2),
            "Each differs from the next": pairwise(sides),
        }
        choices = [
            _instead(binder, whole, meaning, " and ".join(map(" != ".join, compared)))
            for meaning, compared in pairs.items()
        ]
        raise Ambiguous("Must the first and the last differ too?", choices)


def check_range_order(
    binder: Binder, whole: Node, low: Fraction | None, high: Fraction | None
) -> None:
    """`between 17 and 15` would hold for nothing."""
    if whole.operators != ("<=", "<=") or low is None or high is None or low <= high:
        return
    first, value, last = (source_of(binder.text, child) for child in whole.children)
    ranges = {f"From {last} up to {first}": f"{value} between {last} and {first}"}
    if is_ace(whole.children[0]):
        ranges[f"From a low ace up to {last}"] = f"{value} between 1 and {last}"
    choices = [_instead(binder, whole, *each) for each in ranges.items()]
    raise Ambiguous(f"{first} is above {last}. Which range is meant?", choices)


def check_suit_number(binder: Binder, side: Side) -> None:
    """`max(suit)` is a suit's number, where most people mean its length."""
    node = side.node
    is_extreme = node.form == "call" and node.text in ("max", "min") and side.value.column == "suit"
    if not (is_extreme and has_named_suits(binder)):
        return
    pile = ", ".join(source_of(binder.text, each) for each in node.children[1:])
    lengths = ", ".join(f"{suit}({pile})" if pile else suit for suit in SUIT_NAMES.values())
    is_max = node.text == "max"
    choices = [
        Choice.of(
            f"The length of the {'longest' if is_max else 'shortest'} suit",
            node.span,
            f"alike(suit{pile and ', '}{pile})" if is_max else f"min({lengths})",
        ),
        Choice.of("A suit's number, from ♣ 1 to ♠ 4", node.children[0].span, "suit + 0"),
    ]
    raise Ambiguous(f"{node.text}(suit) may be a suit's length or its number.", choices, node.span)


def _check_share(binder: Binder, count: Side, other: Side) -> None:
    """`red > 0.5` compares a count with what looks like a share."""
    node = count.node
    if not (count.value.speech.things and 0 < (other.value.number or 0) < 1):
        return
    arguments = [source_of(binder.text, child) for child in node.children]
    if node.text != "count" or node.form == "text":
        arguments.insert(0, binder.written(node.span).partition("(")[0])
    share = Choice.of("The share of the cards", node.span, f"mean({', '.join(arguments)})")
    count_itself = Choice.of("How many cards", other.node.span, f"({other.node.text} + 0)")
    message = f"This is a count of cards, and {other.node.text} looks like a share."
    raise Ambiguous(message, [share, count_itself])


def _check_column_or_rank(binder: Binder, side: Side, beside: Side) -> None:
    """`rank == K`, in a deck that has a column called K."""
    letter = side.node.text.upper()
    is_a_column = side.node.form == "word" and side.node.text in binder.cards.headings
    if is_a_column and letter in binder.cards.face_ranks and Source.RANK in beside.value.source:
        span = side.node.span
        choices = [
            Choice.of(f"The rank {letter}", span, f'"{letter}"'),
            Choice.of(f"The deck's column {letter}", span, f"({side.node.text} + 0)"),
        ]
        raise Ambiguous(f"{letter} is both a rank and a column of this deck.", choices, span)


def _check_kickers(binder: Binder, whole: Node) -> None:
    """`poker` is only a hand's class, so `poker(a) > poker(b)` would have all pairs tie."""
    words = [node for node in whole.walk() if node.text == "poker" and node.form != "text"]
    if not words:
        return
    names = [((node.span[0], node.span[0] + len("poker")), "poker_class") for node in words]
    choices = [Choice("By the class of hand alone, so that all pairs tie", names)]
    piles = [source_of(binder.text, node.children[0]) for node in words if node.children]
    if list(whole.children) == words and len(piles) == 2 and whole.operators[0] in _SHOWDOWN_TESTS:
        showdown = f"showdown({', '.join(piles)}) {_SHOWDOWN_TESTS[whole.operators[0]]}"
        choices.insert(
            0, _instead(binder, whole, "As at a showdown, with ranks and kickers", showdown)
        )
    raise Ambiguous("Do ranks and kickers count, as they do in showdown(…)?", choices)


def _check_hands_counted(binder: Binder, whole: Node, hand: Side, sign: str, other: Side) -> None:
    """Two pair and three of a kind are no `pair`, but whoever asks for `pair >= 1` wants them."""
    name = poker_hand_named(hand.node.text)
    asked = (sign, other.value.number)
    is_the_hand = name and hand.value.kind is Kind.TRUTH and not hand.value.speech.things
    if not is_the_hand or asked not in (*_ASKS_FOR_ANY, *_ASKS_FOR_NONE):
        return
    denial = "not " * (asked in _ASKS_FOR_NONE)
    written = source_of(binder.text, hand.node)
    texts = {f"{name} or any better hand": f"{written} or better"}
    cards = hand.value.top.measures[0].selection
    if name in _OF_A_KIND and (pile := binder.names.written(cards)):
        pile = f", {pile}" * (len(binder.names.piles) > 1)
        size = _OF_A_KIND[name]
        texts = {f"{size} or more cards of one rank": f"alike(rank{pile}) >= {size}"}
    texts[f"{name} and no better"] = written
    choices = [
        _instead(binder, whole, f"{denial}{meaning}".capitalize(), f"{denial}{text}")
        for meaning, text in texts.items()
    ]
    if denial and name == "pair":  # `not pair` would be asked back in its turn.
        choices[-1] = _instead(binder, whole, _NOT_ONE_PAIR, _not_one_pair(binder, hand.node))
    raise Ambiguous(f"{quoted(written)} is a test and no count. Do better hands pass?", choices)


def check_no_pair(binder: Binder, denial: Node) -> None:
    """`not pair` would pass two pair and three of a kind."""
    (hand,) = denial.children
    if hand.text == "pair" and hand.form != "text" and binder.words.is_poker(hand.text):
        written = source_of(binder.text, hand)
        choices = [
            _instead(binder, denial, "Less than a pair", f"not {written} or better"),
            _instead(binder, denial, _NOT_ONE_PAIR, _not_one_pair(binder, hand)),
        ]
        raise Ambiguous("Do hands better than a pair pass?", choices)


def _not_one_pair(binder: Binder, hand: Node) -> str:
    return f"poker{source_of(binder.text, hand)[len('pair') :]} != pair"


def _check_late_or_never(binder: Binder, whole: Node, place: Side, sign: str, other: Side) -> None:
    """In `first(ace) > 3`, a hand with no ace has its first one either late or nowhere."""
    value = place.value
    if Source.PLACE not in value.source or not value.zero_is_none or value.present is TRUE:
        return
    limit = other.value.number
    if limit is not None and (limit < 1 or (sign, limit) in _ASKS_FOR_ANY):
        return
    later, earlier = (source_of(binder.text, side.node) for side in (place, other))
    comes = f"{earlier} {REVERSED[sign]} {later} <= {value.top.bound}"
    never = f"{later} == 0" + f" and {earlier} > 0" * (other.value.present is not TRUE)
    choices = [
        _instead(binder, whole, "It passes: no such card has come yet", f"{comes} or {never}"),
        _instead(binder, whole, "It fails: such a card must come", comes),
    ]
    raise Ambiguous(f"What of a deal in which {later} finds no card?", choices)

"""Comparisons with two sensible meanings. Each check raises `Ambiguous`, or passes."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise

from deckgui.core.cards import SUIT_NAMES
from deckgui.core.words import quoted
from deckgui.odds.expressions.tree import TRUE
from deckgui.odds.expressions.values import Kind, Origin, Value
from deckgui.odds.language.binding.ambiguous_words import ask_which_value, has_named_suits
from deckgui.odds.language.binding.asking_back import Ambiguous, Choice
from deckgui.odds.language.binding.context import Context
from deckgui.odds.language.binding.rank_scales import is_ace
from deckgui.odds.model.term import Call, Comparison, Name, Number, Term, is_call, text_of, walk
from deckgui.odds.words.poker import poker_hand_named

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

    term: Term
    value: Value


def check_comparison(binder: Context, whole: Comparison, own: Side, sign: str, other: Side) -> None:
    """Ask back if two sides of the comparison `whole` are unclear. Any constant is the `other`."""
    if Origin.UNCLEAR_VALUE in own.value.origin | other.value.origin:
        raise ask_which_value(whole)
    if isinstance(other.term, Number):
        check_suit_number(binder, own)
        _check_share(own, other)
    for one, beside in ((own, other), (other, own)):
        _check_column_or_rank(binder, one, beside)
    if (
        own.value.kind is Kind.POKER
        and own.value.expression.measures
        and other.value.expression.measures
    ):
        _check_kickers(whole)
    if whole.signs[1:]:
        return
    if whole.signs[0] not in ("!=", "in", "not in"):
        _check_hands_counted(binder, whole, own, sign, other)
    if sign in (">", ">="):
        _check_late_or_never(whole, own, sign, other)
    elif sign in ("<", "<="):
        _check_late_or_never(whole, other, REVERSED[sign], own)


def _is_word(term: Term, word: str) -> bool:
    return isinstance(term, Name | Call) and term.word == word


def _instead(whole: Term, meaning: str, text: str) -> Choice:
    """Return the choice that replaces a whole test, with brackets if the new text needs them."""
    is_everything = whole.written == whole.source.text.strip()
    is_loose = " or " in text or " and " in text or text.startswith("not ")
    needs_brackets = is_loose or whole.written.startswith("(")
    return Choice.of(
        meaning, whole.span, f"({text})" if needs_brackets and not is_everything else text
    )


def check_all_different(whole: Comparison) -> None:
    """Ask what `a != b != c` means, since it does not compare a with c."""
    if set(whole.signs) == {"!="}:
        sides = [child.written for child in whole.children]
        pairs = {
            "All are different": combinations(sides, 2),
            "Each differs from the next": pairwise(sides),
        }
        choices = [
            _instead(whole, meaning, " and ".join(map(" != ".join, compared)))
            for meaning, compared in pairs.items()
        ]
        raise Ambiguous("Must the first and the last differ too?", choices)


def check_range_order(whole: Comparison, low: Fraction | None, high: Fraction | None) -> None:
    """Ask which range is meant by one that is empty, such as `between 17 and 15`."""
    if whole.signs != ("<=", "<=") or low is None or high is None or low <= high:
        return
    first, value, last = (child.written for child in whole.children)
    ranges = {f"From {last} up to {first}": f"{value} between {last} and {first}"}
    if is_ace(whole.children[0]):
        ranges[f"From a low ace up to {last}"] = f"{value} between 1 and {last}"
    choices = [_instead(whole, *each) for each in ranges.items()]
    raise Ambiguous(f"{first} is above {last}. Which range is meant?", choices)


def check_suit_number(binder: Context, side: Side) -> None:
    """Ask about `max(suit)`, which is a suit's number where most people mean its length."""
    term = side.term
    is_extreme = is_call(term, "max", "min") and side.value.column == "suit"
    if not (is_extreme and has_named_suits(binder)):
        return
    pile = ", ".join(each.written for each in term.children[1:])
    lengths = ", ".join(f"{suit}({pile})" if pile else suit for suit in SUIT_NAMES.values())
    is_max = text_of(term) == "max"
    choices = [
        Choice.of(
            f"The length of the {'longest' if is_max else 'shortest'} suit",
            term.span,
            f"alike(suit{pile and ', '}{pile})" if is_max else f"min({lengths})",
        ),
        Choice.of("A suit's number, from ♣ 1 to ♠ 4", term.children[0].span, "suit + 0"),
    ]
    raise Ambiguous(
        f"{text_of(term)}(suit) may be a suit's length or its number.", choices, term.span
    )


def _check_share(count: Side, other: Side) -> None:
    """Ask about `red > 0.5`, which compares a count with what looks like a share."""
    term = count.term
    if not (count.value.phrase.things and 0 < (other.value.number or 0) < 1):
        return
    arguments = [child.written for child in term.children]
    if not _is_word(term, "count"):
        arguments.insert(0, term.written.partition("(")[0])
    share = Choice.of("The share of the cards", term.span, f"mean({', '.join(arguments)})")
    count_itself = Choice.of("How many cards", other.term.span, f"({text_of(other.term)} + 0)")
    message = f"This is a count of cards, and {text_of(other.term)} looks like a share."
    raise Ambiguous(message, [share, count_itself])


def _check_column_or_rank(binder: Context, side: Side, beside: Side) -> None:
    """Ask about `rank == K` in a deck that has a column called K."""
    letter = text_of(side.term).upper()
    is_a_column = isinstance(side.term, Name) and side.term.word in binder.cards.headings
    if is_a_column and letter in binder.cards.face_ranks and Origin.RANK in beside.value.origin:
        span = side.term.span
        choices = [
            Choice.of(f"The rank {letter}", span, f'"{letter}"'),
            Choice.of(f"The deck's column {letter}", span, f"({text_of(side.term)} + 0)"),
        ]
        raise Ambiguous(f"{letter} is both a rank and a column of this deck.", choices, span)


def _check_kickers(whole: Comparison) -> None:
    """Ask about `poker(a) > poker(b)`, in which all pairs tie, since `poker` is only a class."""
    words = [term for term in walk(whole) if _is_word(term, "poker")]
    if not words:
        return
    names = [((term.span[0], term.span[0] + len("poker")), "poker_class") for term in words]
    choices = [Choice("By the class of hand alone, so that all pairs tie", names)]
    piles = [term.children[0].written for term in words if term.children]
    if list(whole.children) == words and len(piles) == 2 and whole.signs[0] in _SHOWDOWN_TESTS:
        showdown = f"showdown({', '.join(piles)}) {_SHOWDOWN_TESTS[whole.signs[0]]}"
        choices.insert(0, _instead(whole, "As at a showdown, with ranks and kickers", showdown))
    raise Ambiguous("Do ranks and kickers count, as they do in showdown(…)?", choices)


def _check_hands_counted(
    binder: Context, whole: Comparison, hand: Side, sign: str, other: Side
) -> None:
    """Ask about `pair >= 1`, whose asker likely wants two pair and three of a kind too."""
    name = poker_hand_named(text_of(hand.term))
    asked = (sign, other.value.number)
    is_the_hand = name and hand.value.kind is Kind.YES_NO and not hand.value.phrase.things
    if not is_the_hand or asked not in (*_ASKS_FOR_ANY, *_ASKS_FOR_NONE):
        return
    denial = "not " * (asked in _ASKS_FOR_NONE)
    written = hand.term.written
    texts = {f"{name} or any better hand": f"{written} or better"}
    cards = hand.value.expression.measures[0].selection
    if name in _OF_A_KIND and (pile := binder.names.written(cards)):
        pile = f", {pile}" * (len(binder.names.piles) > 1)
        size = _OF_A_KIND[name]
        texts = {f"{size} or more cards of one rank": f"alike(rank{pile}) >= {size}"}
    texts[f"{name} and no better"] = written
    choices = [
        _instead(whole, f"{denial}{meaning}".capitalize(), f"{denial}{text}")
        for meaning, text in texts.items()
    ]
    if denial and name == "pair":  # `not pair` would be asked back in its turn.
        choices[-1] = _instead(whole, _NOT_ONE_PAIR, _not_one_pair(hand.term))
    raise Ambiguous(f"{quoted(written)} is a test and no count. Do better hands pass?", choices)


def check_no_pair(binder: Context, denial: Term) -> None:
    """Ask about `not pair`, which two pair and three of a kind would pass."""
    (hand,) = denial.children
    if _is_word(hand, "pair") and binder.words.is_poker("pair"):
        written = hand.written
        choices = [
            _instead(denial, "Less than a pair", f"not {written} or better"),
            _instead(denial, _NOT_ONE_PAIR, _not_one_pair(hand)),
        ]
        raise Ambiguous("Do hands better than a pair pass?", choices)


def _not_one_pair(hand: Term) -> str:
    return f"poker{hand.written[len('pair') :]} != pair"


def _check_late_or_never(whole: Comparison, place: Side, sign: str, other: Side) -> None:
    """Ask whether a hand with no ace passes `first(ace) > 3`."""
    value = place.value
    if Origin.PLACE not in value.origin or not value.zero_is_none or value.present is TRUE:
        return
    limit = other.value.number
    if limit is not None and (limit < 1 or (sign, limit) in _ASKS_FOR_ANY):
        return
    later, earlier = (side.term.written for side in (place, other))
    comes = f"{earlier} {REVERSED[sign]} {later} <= {value.expression.bound}"
    never = f"{later} == 0" + f" and {earlier} > 0" * (other.value.present is not TRUE)
    choices = [
        _instead(whole, "It passes: no such card has come yet", f"{comes} or {never}"),
        _instead(whole, "It fails: such a card must come", comes),
    ]
    raise Ambiguous(f"What of a deal in which {later} finds no card?", choices)

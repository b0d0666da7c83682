"""The binder, which checks a term against a deck and its piles, and compiles it to a `Value`."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import assert_never

from deckgui.core.deal_set import BRIDGE_HAND
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.expressions import phrases, tree, values
from deckgui.odds.expressions.cards_in_play import CardsInPlay, as_word
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.tree import TRUE, Expression, all_of
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.language.binding import ambiguous_words, mistakes
from deckgui.odds.language.binding.ambiguous_comparisons import (
    Side,
    check_no_pair,
    check_suit_number,
)
from deckgui.odds.language.binding.ambiguous_poker import check_poker_word
from deckgui.odds.language.binding.asking_back import Ambiguous
from deckgui.odds.language.binding.calls import bind_call
from deckgui.odds.language.binding.comparisons import bind_comparison
from deckgui.odds.language.binding.constants import Comparer, ask_which_card, refuse_bare_face
from deckgui.odds.language.binding.context import Context, blaming
from deckgui.odds.language.binding.pile_names import PileNames
from deckgui.odds.language.binding.rank_scales import Scale
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.language.text.parse_question import syntax_error
from deckgui.odds.model.term import (
    Arithmetic,
    Call,
    Comparison,
    Given,
    Items,
    Logic,
    Name,
    Negative,
    Not,
    Number,
    OrBetter,
    Source,
    Term,
    Text,
    Unreadable,
    dashed_numbers,
    is_call,
    text_of,
)
from deckgui.odds.words.groups import has_shape
from deckgui.odds.words.poker import is_poker_hand, poker_hand_named
from deckgui.odds.words.vocabulary import TRUTHS


class Binder(Context):
    """Binds the terms of one field. Each is bound once for each scope that it is asked in."""

    def __init__(
        self,
        cards: CardsInPlay,
        names: PileNames,
        *,
        in_a_rule: bool = False,
        scale: Scale = Scale.USUAL,
    ) -> None:
        super().__init__(cards, names, in_a_rule=in_a_rule, scale=scale)
        # By identity, since equal terms may stand in different places. The term keeps its id alive.
        self._bound: dict[tuple[int, Scope, str], tuple[Term, Value]] = {}
        self._by_scale = {scale: self}

    def on_scale(self, scale: Scale) -> "Binder":
        if scale not in self._by_scale:
            other = Binder(self.cards, self.names, in_a_rule=self.in_a_rule, scale=scale)
            other._by_scale = self._by_scale  # So that no term is bound twice on one scale.
            self._by_scale[scale] = other
        return self._by_scale[scale]

    def try_test(self, node: Term, scope: Scope) -> Value | None:
        notes = list(self.cards.notes)
        try:
            return Binder(self.cards, self.names, in_a_rule=self.in_a_rule).test(node, scope)
        except Ambiguous:
            raise
        except InputError:
            return None
        finally:
            self.cards.notes[:] = notes

    def value(self, node: Term, scope: Scope) -> Value:
        key = (id(node), scope, scope.pile.subject.name)
        if key not in self._bound:
            with blaming(node.source):
                tree.check_nodes(len(self._bound))
                value = self._bind(node, scope)
            self._bound[key] = node, value
            if value.kind is Kind.YES_NO and text_of(node) not in TRUTHS:
                self.watch(node.source, value.expression, scope, value.phrase)
        return self._bound[key][1]

    def _bind(self, node: Term, scope: Scope) -> Value:
        match node:
            case Number(digits):
                return values.number(Fraction(digits))
            case Text(text):
                code = self.cards.text_code(" ".join(text.split()))
                return Value(Kind.TEXT, tree.constant(code), Phrase(quoted(text)))
            case Name():
                if self.words.reads_a_pile(node.word):
                    scope = Scope(self.implied_pile(node, scope), scope.of_a_card)
                return self.word_of(node, scope)
            case Call():
                return bind_call(self, node, scope)
            case Negative(operand):
                return values.negated(self.amount(operand, scope))
            case Not():
                return self._not(node, scope)
            case OrBetter(hand):
                return self._or_better(hand, scope)
            case Logic() | Given():
                return self._logic(node, scope)
            case Comparison():
                return bind_comparison(self, node, scope)
            case Arithmetic():
                return self._arithmetic(node, scope)
            case Items():
                raise InputError(
                    "Join tests with and, or with or; a comma only pairs two questions."
                )
            case Unreadable():
                raise syntax_error(node)
        assert_never(node)

    def test(self, node: Term, scope: Scope) -> Value:
        self._refuse_numbers_alone(node, scope)
        value = self.in_quotes(node, scope) or self.value(node, scope)
        if value.kind is Kind.YES_NO:
            return value
        self._refuse_unknown_card(node)
        written = node.written
        advice = "Compare it with something."
        if value.phrase.things:
            advice = f"Say how many, as in {written} >= 1, or {written} == size for every card."
        elif isinstance(node, Number):
            advice = "For a choice of numbers, write as in aces in (1, 2)."
        elif value.is_bare_face:
            advice = f"Write {value.phrase.text} for the test that a card is one."
        message = f"A yes/no test is needed here, and this is {value.kind.value}. {advice}"
        raise InputError(message, node.source.field, node.span)

    def _value_or_count(self, node: Term, scope: Scope) -> Value:
        named = None if scope.of_a_card else self.in_quotes(node, scope)
        return named or self.value(node, scope)

    def _refuse_unknown_card(self, node: Term) -> None:
        if isinstance(node, Text) and not self.words.tests.in_quotes(node.text):
            with blaming(node.source):
                raise ask_which_card(self.cards, node)

    def _refuse_numbers_alone(self, node: Term, scope: Scope) -> None:
        """A test or a question such as `15-17` or `4333` is no arithmetic."""
        is_a_range = (
            isinstance(node, Arithmetic) and node.is_glued and len(dashed_numbers(node)) == 2
        )
        if is_a_range or (isinstance(node, Number) and ambiguous_words.is_a_shape(node.digits)):
            with blaming(node.source):
                raise ambiguous_words.ask_which_split(node, scope.pile)

    def amount(self, node: Term, scope: Scope) -> Value:
        value = self._value_or_count(node, scope)
        if not value.is_amount:
            self._refuse_unknown_card(node)
            message = f"A number is needed here, and this is {value.kind.value}"
            raise InputError(message + self.cards.why_text(value), node.source.field, node.span)
        return value

    def _reads_positive_cells(self, node: Term) -> bool:
        """Whether it is a column, or its `min`, `max` or `mean`, with no cell of 0 or less."""
        is_a_summary = is_call(node, "min", "max", "mean")
        word = node.children[0] if is_a_summary else node
        if not isinstance(word, Name) or word.word not in self.cards.headings:
            return False
        column = self.cards.column(self.cards.headings[word.word])
        cells, filled = map(self.cards.each_card, (column.expression, column.present))
        return bool((cells >= filled).all())

    def answer(self, node: Term, scope: Scope) -> Value:
        """A whole question, which must have a value in every deal."""
        self._refuse_numbers_alone(node, scope)
        value = self._value_or_count(node, scope)
        with blaming(node.source):
            refuse_bare_face(value)
            check_suit_number(self, Side(node, value))
            self._refuse_unknown_card(node)
            if value.kind is Kind.TEXT and not value.expression.measures:
                raise InputError("Text alone asks nothing about the hand.")
        if value.present is not TRUE and value.kind is Kind.NUMBER:
            said = replace(value.phrase, text=f"{value.phrase.text} (0 if there is none)")
            zero_is_none = value.zero_is_none or self._reads_positive_cells(node)
            value = replace(value, phrase=said, zero_is_none=zero_is_none)
        if value.defined is TRUE:
            return value
        message = "Some deals have no card to give this; add a condition such as size >= 2."
        checked = _checked(value.defined, message, node.source)
        return replace(value, expression=tree.combined(checked, "*", value.expression))

    def word_of(self, node: Name | Call, scope: Scope) -> Value:
        ambiguous_words.check_as(self, node)
        if self.words.is_poker(node.word):
            check_poker_word(self, node, scope.pile)
        return self.words.meaning(node.spelling, scope)

    def _not(self, node: Not, scope: Scope) -> Value:
        test = self.test(node.operand, scope)
        if not self.in_a_rule:  # There, `pair` takes in the better hands already.
            check_no_pair(self, node)
        denied = all_of(
            tree.past_the_first(test.expression.looks_back), tree.inverted(test.expression)
        )
        return Value(Kind.YES_NO, denied, phrases.denial(test.phrase))

    def _logic(self, node: Logic | Given, scope: Scope) -> Value:
        tests = [self.test(child, scope) for child in node.children]
        joiner = "and"
        if isinstance(node, Logic):
            joiner = node.operator
            ambiguous_words.check_logic(self, node, scope)
        join = all_of if joiner == "and" else tree.any_of
        said = phrases.joined([test.phrase for test in tests], joiner)
        return Value(Kind.YES_NO, join(*(test.expression for test in tests)), said)

    def _arithmetic(self, node: Arithmetic, scope: Scope) -> Value:
        if len(sizes := dashed_numbers(node)) > 2 and node.is_glued:
            return self._shape(node, sizes, scope)
        if named := self._dashed_name(node, scope):
            return named
        ambiguous_words.check_dashed_names(self, node)
        if not scope.of_a_card:
            mistakes.check_or_more(node)
        result = self.amount(node.children[0], scope)
        message = "This can be 0, and nothing can be divided by 0."
        for at, (sign, child) in enumerate(zip(node.signs, node.children[1:], strict=True)):
            if at and sign != "//" != node.signs[at - 1]:  # A chain reads from the left.
                result = replace(result, phrase=replace(result.phrase, needs_brackets=False))
            nonzero = partial(_checked, message=message, source=child.source)
            operand = self._operand(child, sign, result, scope)
            if not at:
                result = self._operand(node.children[0], sign, operand, scope)
            result = values.calculated(result, sign, operand, nonzero)
        return result

    def _shape(self, node: Term, sizes: list[str], scope: Scope) -> Value:
        """`4-4-3-2`. Of 13 cards it can only be the suits' lengths."""
        lengths = tuple(int(size) for size in sizes if size.isdigit())
        if sum(lengths) != BRIDGE_HAND or len(lengths) > len(self.cards.deck.suits):
            raise ambiguous_words.ask_which_split(node, scope.pile)
        pile = self.implied_pile(node, scope)
        return has_shape(
            self.words.calling("-".join(sizes), pile),
            [lengths],
            f"{'-'.join(sizes)}, in any order of suits",
        )

    def _dashed_name(self, node: Term, scope: Scope) -> Value | None:
        """`one-drop` or `one-drop(hand)`, where the deck has a tag, column or card of that name."""
        last = node.children[-1]
        written = re.fullmatch(r"(\w+(?:-\w+)+)(\(.*\))?", node.written)
        if not written or len(last.children) != bool(written[2]):
            return None
        if not self.words.is_deck_word(word := as_word(written[1])):
            return None
        if last.children:
            return self.words.meaning(word, Scope(self.pile_named(last.children[0], scope)))
        return self.words.meaning(word, Scope(self.implied_pile(node, scope), scope.of_a_card))

    def _operand(self, node: Term, sign: str, beside: Value, scope: Scope) -> Value:
        may_name_a_value = (
            scope.of_a_card and sign in ("+", "-") and not self.words.is_a_quantity(text_of(node))
        )
        named = Comparer(self.cards).constant_in_a_sum(beside, node) if may_name_a_value else None
        return named or self.amount(node, scope)

    def _or_better(self, hand: Term, scope: Scope) -> Value:
        """`flush or better`, with any pile: `flush(me + board) or better`."""
        if (
            not isinstance(hand, Name | Call)
            or not poker_hand_named(hand.word)
            or hand.children[1:]
        ):
            raise InputError('"or better" follows a poker hand, as in flush or better.')
        named = hand.children
        pile = self.pile_named(named[0], scope) if named else self.implied_pile(hand, scope)
        check_poker_word(self, hand, pile)
        return is_poker_hand(self.words.calling(hand.word, pile), or_better=True)


def _checked(nonzero: Expression, message: str, source: Source) -> Expression:
    """Return the expression with a check that refuses the question in any deal where it is 0."""
    if isinstance(nonzero, tree.Constant) and nonzero.value:
        return nonzero
    bound = max(nonzero.bound, 1)
    return tree.Checked(
        parts=(nonzero,), bound=bound, message=message, field=source.field, span=source.span
    )

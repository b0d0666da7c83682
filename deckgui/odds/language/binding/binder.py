"""The binder, which checks a term against a deck and its piles, and compiles it to a `Value`."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import assert_never

from deckgui.core.deal_set import BRIDGE_HAND
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.expressions import statements, tree, values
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
from deckgui.odds.language.text.parse_question import parse, syntax_error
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
from deckgui.odds.words.definitions import DEFINITIONS, Definition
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

    def try_test(self, term: Term, scope: Scope) -> Value | None:
        notes = list(self.cards.notes)
        try:
            return Binder(self.cards, self.names, in_a_rule=self.in_a_rule).test(term, scope)
        except Ambiguous:
            raise
        except InputError:
            return None
        finally:
            self.cards.notes[:] = notes

    def value(self, term: Term, scope: Scope) -> Value:
        key = (id(term), scope, scope.pile.subject.name)
        if key not in self._bound:
            with blaming(term.source):
                tree.check_nodes(len(self._bound))
                value = self._bind(term, scope)
            self._bound[key] = term, value
            if value.kind is Kind.YES_NO and text_of(term) not in TRUTHS:
                self.watch(term.source, value.expression, scope, value.phrase)
        return self._bound[key][1]

    def _bind(self, term: Term, scope: Scope) -> Value:
        match term:
            case Number(digits):
                return values.number(Fraction(digits))
            case Text(text):
                code = self.cards.text_code(" ".join(text.split()))
                return Value(Kind.TEXT, tree.constant(code), Phrase(quoted(text)))
            case Name():
                if self.words.reads_a_pile(term.word):
                    scope = Scope(self.implied_pile(term, scope), scope.of_a_card)
                return self.word_of(term, scope)
            case Call():
                return bind_call(self, term, scope)
            case Negative(operand):
                return values.negated(self.amount(operand, scope))
            case Not():
                return self._not(term, scope)
            case OrBetter(hand):
                return self._or_better(hand, scope)
            case Logic() | Given():
                return self._logic(term, scope)
            case Comparison():
                return bind_comparison(self, term, scope)
            case Arithmetic():
                return self._arithmetic(term, scope)
            case Items():
                raise InputError(
                    "Join tests with and, or with or; a comma only pairs two questions."
                )
            case Unreadable():
                raise syntax_error(term)
        assert_never(term)

    def test(self, term: Term, scope: Scope) -> Value:
        self._refuse_numbers_alone(term, scope)
        value = self.in_quotes(term, scope) or self.value(term, scope)
        if value.kind is Kind.YES_NO:
            return value
        self._refuse_unknown_card(term)
        written = term.written
        advice = "Compare it with something."
        if value.phrase.things:
            advice = f"Say how many, as in {written} >= 1, or {written} == size for every card."
        elif isinstance(term, Number):
            advice = "For a choice of numbers, write as in aces in (1, 2)."
        elif value.is_bare_face:
            advice = f"Write {value.phrase.text} for the test that a card is one."
        message = f"A yes/no test is needed here, and this is {value.kind.value}. {advice}"
        raise InputError(message, term.source.field, term.span)

    def _value_or_count(self, term: Term, scope: Scope) -> Value:
        """Bind a term, taking quoted text for a count of the cards that it names."""
        named = None if scope.of_a_card else self.in_quotes(term, scope)
        return named or self.value(term, scope)

    def _refuse_unknown_card(self, term: Term) -> None:
        if isinstance(term, Text) and not self.words.tests.in_quotes(term.text):
            with blaming(term.source):
                raise ask_which_card(self.cards, term)

    def _refuse_numbers_alone(self, term: Term, scope: Scope) -> None:
        """Ask back about a whole test such as `15-17` or `4333`, which is no arithmetic."""
        is_glued = isinstance(term, Arithmetic) and term.is_glued
        is_a_range = is_glued and len(dashed_numbers(term)) == 2
        if is_a_range or (isinstance(term, Number) and ambiguous_words.is_a_shape(term.digits)):
            with blaming(term.source):
                raise ambiguous_words.ask_which_split(term, scope.pile)

    def amount(self, term: Term, scope: Scope) -> Value:
        value = self._value_or_count(term, scope)
        if not value.is_amount:
            self._refuse_unknown_card(term)
            message = f"A number is needed here, and this is {value.kind.value}"
            raise InputError(message + self.cards.why_text(value), term.source.field, term.span)
        return value

    def _reads_positive_cells(self, term: Term) -> bool:
        """Return whether it is a column, or its `min`, `max` or `mean`, with no cell under 1."""
        is_a_summary = is_call(term, "min", "max", "mean")
        word = term.children[0] if is_a_summary else term
        if not isinstance(word, Name) or word.word not in self.cards.headings:
            return False
        column = self.cards.column(self.cards.headings[word.word])
        cells, filled = map(self.cards.each_card, (column.expression, column.present))
        return bool((cells >= filled).all())

    def answer(self, term: Term, scope: Scope) -> Value:
        """Bind a whole question, which must have a value in every deal."""
        self._refuse_numbers_alone(term, scope)
        value = self._value_or_count(term, scope)
        with blaming(term.source):
            refuse_bare_face(value)
            check_suit_number(self, Side(term, value))
            self._refuse_unknown_card(term)
            if value.kind is Kind.TEXT and not value.expression.measures:
                raise InputError("Text alone asks nothing about the hand.")
            if isinstance(term, Number):
                raise InputError(f"Say what is counted, as in aces == {term.digits}.")
        if value.present is not TRUE and value.kind is Kind.NUMBER:
            said = replace(value.phrase, text=f"{value.phrase.text} (0 if there is none)")
            zero_is_none = value.zero_is_none or self._reads_positive_cells(term)
            value = replace(value, phrase=said, zero_is_none=zero_is_none)
        if value.defined is TRUE:
            return value
        message = "Some deals have no card to give this; add a condition such as size >= 2."
        checked = _checked(value.defined, message, term.source)
        return replace(value, expression=tree.combined(checked, "*", value.expression))

    def word_of(self, term: Name | Call, scope: Scope) -> Value:
        ambiguous_words.check_as(self, term)
        if self.words.is_poker(term.word):
            check_poker_word(self, term, scope.pile)
        if term.word in DEFINITIONS and not self.words.is_deck_word(term.word):
            return self._defined(DEFINITIONS[term.word], scope)
        return self.words.meaning(term.spelling, scope)

    def _defined(self, definition: Definition, scope: Scope) -> Value:
        """Bind a word's definition, with a binder of its own so that no note quotes it."""
        pile = scope.pile
        if definition.cards and not definition.cards == pile.least == pile.most:
            raise InputError(
                f"This is a hand of {definition.cards} cards, unlike {pile.subject.name}."
            )
        notes = list(self.cards.notes)
        try:
            value = Binder(self.cards, self.names).value(parse(definition.text, ""), Scope(pile))
        except InputError as error:  # Its span is in the definition.
            raise InputError(error.message) from None
        self.cards.notes[:] = notes
        return replace(value, phrase=definition.phrase(pile.subject))

    def _not(self, term: Not, scope: Scope) -> Value:
        test = self.test(term.operand, scope)
        if not self.in_a_rule:  # There, `pair` takes in the better hands already.
            check_no_pair(self, term)
        denied = all_of(
            tree.past_the_first(test.expression.looks_back), tree.inverted(test.expression)
        )
        return Value(Kind.YES_NO, denied, statements.denial(test.phrase))

    def _logic(self, term: Logic | Given, scope: Scope) -> Value:
        tests = [self.test(child, scope) for child in term.children]
        joiner = "and"
        if isinstance(term, Logic):
            joiner = term.operator
            ambiguous_words.check_logic(self, term, scope)
        join = all_of if joiner == "and" else tree.any_of
        said = statements.joined([test.phrase for test in tests], joiner)
        return Value(Kind.YES_NO, join(*(test.expression for test in tests)), said)

    def _arithmetic(self, term: Arithmetic, scope: Scope) -> Value:
        if len(sizes := dashed_numbers(term)) > 2 and term.is_glued:
            return self._shape(term, sizes, scope)
        if named := self._dashed_name(term, scope):
            return named
        ambiguous_words.check_dashed_names(self, term)
        if not scope.of_a_card:
            mistakes.check_or_more(term)
        result = self.amount(term.children[0], scope)
        message = "This can be 0, and nothing can be divided by 0."
        for at, (sign, child) in enumerate(zip(term.signs, term.children[1:], strict=True)):
            if at and sign != "//" != term.signs[at - 1]:  # A chain reads from the left.
                result = replace(result, phrase=replace(result.phrase, needs_brackets=False))
            nonzero = partial(_checked, message=message, source=child.source)
            operand = self._operand(child, sign, result, scope)
            if not at:
                result = self._operand(term.children[0], sign, operand, scope)
            result = values.calculated(result, sign, operand, nonzero)
        return result

    def _shape(self, term: Term, sizes: list[str], scope: Scope) -> Value:
        """Bind `4-4-3-2`, which for 13 cards can only be the suits' lengths."""
        lengths = tuple(int(size) for size in sizes if size.isdigit())
        if sum(lengths) != BRIDGE_HAND or len(lengths) > len(self.cards.deck.suits):
            raise ambiguous_words.ask_which_split(term, scope.pile)
        pile = self.implied_pile(term, scope)
        return has_shape(
            self.words.calling("-".join(sizes), pile),
            [lengths],
            f"{'-'.join(sizes)}, in any order of suits",
        )

    def _dashed_name(self, term: Term, scope: Scope) -> Value | None:
        """Bind `one-drop` or `one-drop(hand)`, if the deck has such a tag, column or card."""
        last = term.children[-1]
        written = re.fullmatch(r"(\w+(?:-\w+)+)(\(.*\))?", term.written)
        if not written or len(last.children) != bool(written[2]):
            return None
        if not self.words.is_deck_word(word := as_word(written[1])):
            return None
        if last.children:
            return self.words.meaning(word, Scope(self.pile_named(last.children[0], scope)))
        return self.words.meaning(word, Scope(self.implied_pile(term, scope), scope.of_a_card))

    def _operand(self, term: Term, sign: str, beside: Value, scope: Scope) -> Value:
        """Bind an operand. In `rank - jack`, the word is a rank and no test."""
        may_name_a_value = (
            scope.of_a_card and sign in ("+", "-") and not self.words.is_a_quantity(text_of(term))
        )
        named = Comparer(self.cards).constant_in_a_sum(beside, term) if may_name_a_value else None
        return named or self.amount(term, scope)

    def _or_better(self, hand: Term, scope: Scope) -> Value:
        """Bind `flush or better`, or `flush(me + board) or better`."""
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

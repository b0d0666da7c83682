"""A parsed question checked against a deck and its piles, as a typed tree with its words."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from deckgui.core.deal_set import BRIDGE_HAND
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.language import ambiguous_words, mistakes, speech, values
from deckgui.odds.language import expressions as tree
from deckgui.odds.language.ambiguous_comparisons import Side, check_no_pair, check_suit_number
from deckgui.odds.language.asking_back import Ambiguous
from deckgui.odds.language.bare_words import BareWords
from deckgui.odds.language.calls import bind_call
from deckgui.odds.language.chains import bind_comparison
from deckgui.odds.language.comparing import Comparer, ask_which_card, refuse_bare_face
from deckgui.odds.language.expressions import TRUE, Expression, all_of
from deckgui.odds.language.in_play import InPlay, as_word
from deckgui.odds.language.pile_names import Group, PileNames
from deckgui.odds.language.poker_hands import check_poker_word
from deckgui.odds.language.rank_scales import Scale
from deckgui.odds.language.rules import FIELD as RULES_FIELD
from deckgui.odds.language.scope import Scope
from deckgui.odds.language.speech import Speech
from deckgui.odds.language.syntax import Node, Span, dashed_numbers
from deckgui.odds.language.unnamed_piles import implied_pile
from deckgui.odds.language.values import Kind, Value
from deckgui.odds.language.vocabulary import TRUTHS
from deckgui.odds.measures.groups import has_shape
from deckgui.odds.measures.poker import is_poker_hand, poker_hand_named
from deckgui.odds.piles import Selection


@dataclass(frozen=True)
class Part:
    """A test, with what it came to for each pile that it was asked of.

    `text` is its plain words or, where those differ from pile to pile, how it was written.
    """

    text: str
    span: Span
    uses: list[tuple[Expression, Scope]] = field(default_factory=list)


class Binder:
    """Binds one field's text. `parts` collects its tests, for the notes on constant ones."""

    def __init__(
        self, cards: InPlay, names: PileNames, text: str, field: str, scale: Scale = Scale.USUAL
    ) -> None:
        self.cards = cards
        self.parts: dict[Span, Part] = {}
        self.names = names
        self.words = BareWords(cards, names, scale, in_a_rule=field == RULES_FIELD)
        self.text = text
        self.field = field
        self._bound: dict[tuple[int, Scope, str], Value] = {}
        self._by_scale = {scale: self}
        self._forms: dict[str, Callable[[Node, Scope], Value]] = {
            "number": lambda node, _: values.number(Fraction(node.text)),
            "text": self._quoted,
            "word": self._word,
            "or better": self._or_better,
            "call": partial(bind_call, self),
            "list": self._stray_list,
            "negate": lambda node, scope: values.negated(self.amount(node.children[0], scope)),
            "not": self._not,
            "logic": self._logic,
            "given": self._logic,
            "compare": partial(bind_comparison, self),
            "arithmetic": self._arithmetic,
        }

    def on_scale(self, scale: Scale) -> "Binder":
        """A binder of the same text that numbers the ranks in another way."""
        if scale not in self._by_scale:
            other = Binder(self.cards, self.names, self.text, self.field, scale)
            other._by_scale = self._by_scale  # So that no node is bound twice on one scale.
            self._by_scale[scale] = other
        return self._by_scale[scale]

    def try_test(self, node: Node, scope: Scope) -> Value | None:
        """None if it does not bind there. Either way it leaves no part and no note behind."""
        notes = list(self.cards.notes)
        try:
            return Binder(self.cards, self.names, self.text, self.field).test(node, scope)
        except Ambiguous:
            raise
        except InputError:
            return None
        finally:
            self.cards.notes[:] = notes

    @contextmanager
    def blaming(self, span: Span) -> Iterator[None]:
        """The innermost node marks the place of an error."""
        try:
            yield
        except InputError as error:
            error.field = self.field
            error.span = error.span or span
            raise

    def written(self, span: Span) -> str:
        return self.text[slice(*span)]

    def value(self, node: Node, scope: Scope) -> Value:
        key = (id(node), scope, scope.pile.subject.name)
        if key not in self._bound:
            with self.blaming(node.span):
                tree.check_nodes(len(self._bound))
                self._bound[key] = value = self._forms[node.form](node, scope)
            if value.kind is Kind.TRUTH and node.text not in TRUTHS:
                self.watch(node.span, value.top, scope, value.speech)
        return self._bound[key]

    def watch(self, span: Span, test: Expression, scope: Scope, said: Speech) -> None:
        words = f"a card {said.text}" if said.plural else said.text
        part = self.parts.setdefault(span, Part(words, span))
        if part.text != words:
            shared = f"a pile {said.predicate}" if said.predicate else self.written(span)
            self.parts[span] = replace(part, text=shared)
        part.uses.append((test, scope))

    def implied_pile(self, node: Node, scope: Scope) -> Selection:
        with self.blaming(node.span):
            return implied_pile(self.names, self.text, node, scope)

    def group_named(self, node: Node, scope: Scope) -> Group:
        return self.names.group(node, self._pile_of_cards(node, scope))

    def pile_named(self, node: Node, scope: Scope) -> Selection:
        return self.names.one(node, self._pile_of_cards(node, scope))

    def _pile_of_cards(self, node: Node, scope: Scope) -> Selection:
        """The pile that any `card(2)` in the name of a pile is from."""
        cards = (n for n in node.walk() if (n.form, n.text, len(n.children)) == ("call", "card", 1))
        return next((self.implied_pile(card, scope) for card in cards), scope.pile)

    def in_quotes(self, node: Node, scope: Scope) -> Value | None:
        """The test or the count of the cards that quoted text names, if it names any."""
        if node.form != "text" or not self.words.tests.in_quotes(node.text):
            return None
        pile = self.implied_pile(node, scope)
        return self.words.in_quotes(node.text, Scope(pile, scope.of_a_card))

    def test(self, node: Node, scope: Scope) -> Value:
        self._refuse_numbers_alone(node, scope)
        value = self.in_quotes(node, scope) or self.value(node, scope)
        if value.kind is Kind.TRUTH:
            return value
        self._refuse_unknown_card(node)
        written = self.written(node.span)
        advice = "Compare it with something."
        if value.speech.things:
            advice = f"Say how many, as in {written} >= 1, or {written} == size for every card."
        elif node.form == "number":
            advice = "For a choice of numbers, write as in aces in (1, 2)."
        elif value.is_bare_face:
            advice = f"Write {value.speech.text} for the test that a card is one."
        message = f"A yes/no test is needed here, and this is {value.kind.value}. {advice}"
        raise InputError(message, self.field, node.span)

    def _value_or_count(self, node: Node, scope: Scope) -> Value:
        named = None if scope.of_a_card else self.in_quotes(node, scope)
        return named or self.value(node, scope)

    def _refuse_unknown_card(self, node: Node) -> None:
        if node.form == "text" and not self.words.tests.in_quotes(node.text):
            with self.blaming(node.span):
                raise ask_which_card(self.cards, node)

    def _refuse_numbers_alone(self, node: Node, scope: Scope) -> None:
        """A test or a question such as `15-17` or `4333` is no arithmetic."""
        is_a_range = len(dashed_numbers(node)) == 2 and " " not in self.written(node.span)
        if is_a_range or (node.form == "number" and ambiguous_words.is_a_shape(node.text)):
            with self.blaming(node.span):
                raise ambiguous_words.ask_which_split(self.text, node, scope.pile)

    def amount(self, node: Node, scope: Scope) -> Value:
        value = self._value_or_count(node, scope)
        if not value.is_amount:
            self._refuse_unknown_card(node)
            message = f"A number is needed here, and this is {value.kind.value}"
            raise InputError(message + self.cards.why_text(value), self.field, node.span)
        return value

    def _reads_positive_cells(self, node: Node) -> bool:
        """Whether it is a column, or its `min`, `max` or `mean`, with no cell of 0 or less."""
        is_a_summary = node.form == "call" and node.text in ("min", "max", "mean")
        word = node.children[0] if is_a_summary else node
        if word.form != "word" or word.text not in self.cards.headings:
            return False
        column = self.cards.column(self.cards.headings[word.text])
        cells, filled = map(self.cards.each_card, (column.top, column.present))
        return bool((cells >= filled).all())

    def answer(self, node: Node, scope: Scope) -> Value:
        """A whole question, which must have a value in every deal."""
        self._refuse_numbers_alone(node, scope)
        value = self._value_or_count(node, scope)
        with self.blaming(node.span):
            refuse_bare_face(value)
            check_suit_number(self, Side(node, value))
            self._refuse_unknown_card(node)
            if value.kind is Kind.TEXT and not value.top.measures:
                raise InputError("Text alone asks nothing about the hand.")
        if value.present is not TRUE and value.kind is Kind.NUMBER:
            said = replace(value.speech, text=f"{value.speech.text} (0 if there is none)")
            zero_is_none = value.zero_is_none or self._reads_positive_cells(node)
            value = replace(value, speech=said, zero_is_none=zero_is_none)
        if value.defined is TRUE:
            return value
        message = "Some deals have no card to give this; add a condition such as size >= 2."
        checked = self._checked(value.defined, message, node.span)
        return replace(value, top=tree.combined(checked, "*", value.top))

    def _checked(self, nonzero: Expression, message: str, span: Span) -> Expression:
        if isinstance(nonzero, tree.Constant) and nonzero.value:
            return nonzero
        bound = max(nonzero.bound, 1)
        return tree.Checked(
            parts=(nonzero,), bound=bound, message=message, field=self.field, span=span
        )

    def _word(self, node: Node, scope: Scope) -> Value:
        if self.words.reads_a_pile(node.text):
            scope = Scope(self.implied_pile(node, scope), scope.of_a_card)
        return self.word_of(node, scope)

    def word_of(self, node: Node, scope: Scope) -> Value:
        """A word such as `aces` or `hcp`, with or without brackets, given its pile in the scope."""
        ambiguous_words.check_as(self, node)
        if self.words.is_poker(node.text):
            check_poker_word(self, node, scope.pile)
        # Its case tells AS, the card, from the French as.
        written = self.written(node.span).partition("(")[0].strip()
        return self.words.meaning(written if written.casefold() == node.text else node.text, scope)

    def _quoted(self, node: Node, scope: Scope) -> Value:
        code = self.cards.text_code(" ".join(node.text.split()))
        return Value(Kind.TEXT, tree.constant(code), Speech(quoted(node.text)))

    def _stray_list(self, node: Node, scope: Scope) -> Value:
        raise InputError("Join tests with and, or with or; a comma only pairs two questions.")

    def _not(self, node: Node, scope: Scope) -> Value:
        test = self.test(node.children[0], scope)
        if self.field != RULES_FIELD:  # There, `pair` takes in the better hands already.
            check_no_pair(self, node)
        denied = all_of(tree.past_the_first(test.top.looks_back), tree.inverted(test.top))
        return Value(Kind.TRUTH, denied, speech.denial(test.speech))

    def _logic(self, node: Node, scope: Scope) -> Value:
        tests = [self.test(child, scope) for child in node.children]
        joiner = "or" if "or" in node.operators else "and"
        if node.form == "logic":
            ambiguous_words.check_denial(self, node, scope)
        if joiner == "or":
            ambiguous_words.check_either_differs(self, node, scope)
        elif node.form == "logic":
            ambiguous_words.check_both_kinds(self, node, scope)
        join = all_of if joiner == "and" else tree.any_of
        said = speech.joined([test.speech for test in tests], joiner)
        return Value(Kind.TRUTH, join(*(test.top for test in tests)), said)

    def _arithmetic(self, node: Node, scope: Scope) -> Value:
        if len(sizes := dashed_numbers(node)) > 2 and " " not in self.written(node.span):
            return self._shape(node, sizes, scope)
        if named := self._dashed_name(node, scope):
            return named
        ambiguous_words.check_dashed_names(self, node)
        if not scope.of_a_card:
            mistakes.check_or_more(self.text, node)
        result = self.amount(node.children[0], scope)
        message = "This can be 0, and nothing can be divided by 0."
        for at, (sign, child) in enumerate(zip(node.operators, node.children[1:], strict=True)):
            if at and sign != "//" != node.operators[at - 1]:  # A chain reads from the left.
                result = replace(result, speech=replace(result.speech, loose=False))
            nonzero = partial(self._checked, message=message, span=child.span)
            operand = self._operand(child, sign, result, scope)
            if not at:
                result = self._operand(node.children[0], sign, operand, scope)
            result = values.calculated(result, sign, operand, nonzero)
        return result

    def _shape(self, node: Node, sizes: list[str], scope: Scope) -> Value:
        """`4-4-3-2`. Of 13 cards it can only be the suits' lengths."""
        lengths = tuple(int(size) for size in sizes if size.isdigit())
        if sum(lengths) != BRIDGE_HAND or len(lengths) > len(self.cards.deck.suits):
            raise ambiguous_words.ask_which_split(self.text, node, scope.pile)
        pile = self.implied_pile(node, scope)
        return has_shape(
            self.words.calling("-".join(sizes), pile),
            [lengths],
            f"{'-'.join(sizes)}, in any order of suits",
        )

    def _dashed_name(self, node: Node, scope: Scope) -> Value | None:
        """`one-drop` or `one-drop(hand)`, where the deck has a tag, column or card of that name."""
        last = node.children[-1]
        written = re.fullmatch(r"(\w+(?:-\w+)+)(\(.*\))?", self.written(node.span))
        if not written or len(last.children) != bool(written[2]):
            return None
        if not self.words.is_deck_word(word := as_word(written[1])):
            return None
        if last.children:
            return self.words.meaning(word, Scope(self.pile_named(last.children[0], scope)))
        return self.words.meaning(word, Scope(self.implied_pile(node, scope), scope.of_a_card))

    def _operand(self, node: Node, sign: str, beside: Value, scope: Scope) -> Value:
        may_name_a_value = (
            scope.of_a_card and sign in ("+", "-") and not self.words.is_a_quantity(node.text)
        )
        named = Comparer(self.cards).constant_in_a_sum(beside, node) if may_name_a_value else None
        return named or self.amount(node, scope)

    def _or_better(self, node: Node, scope: Scope) -> Value:
        """`flush or better`, with any pile: `flush(me + board) or better`."""
        hand = node.children[0]
        if (
            not poker_hand_named(hand.text)
            or hand.form not in ("word", "call")
            or hand.children[1:]
        ):
            raise InputError('"or better" follows a poker hand, as in flush or better.')
        named = hand.children
        pile = self.pile_named(named[0], scope) if named else self.implied_pile(hand, scope)
        check_poker_word(self, hand, pile)
        return is_poker_hand(self.words.calling(hand.text, pile), or_better=True)

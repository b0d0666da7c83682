"""Binding a word with brackets after it."""

from collections.abc import Callable
from dataclasses import replace

from deckgui.core.errors import InputError
from deckgui.core.words import listed, quoted
from deckgui.odds.expressions import tree, values
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.selection import Selection
from deckgui.odds.expressions.tree import Expression, all_of
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.language.binding.ambiguous_poker import check_showdown
from deckgui.odds.language.binding.ambiguous_words import (
    GROUPING_WORDS,
    check_argument,
    check_pile_words,
    check_piles_added,
)
from deckgui.odds.language.binding.choosing import over_chosen
from deckgui.odds.language.binding.constants import refuse_bare_face
from deckgui.odds.language.binding.context import Context
from deckgui.odds.language.binding.over_piles import OVER_PILES, Across, showdown_hands
from deckgui.odds.language.binding.pile_names import PILE_FUNCTIONS
from deckgui.odds.language.binding.rank_scales import Scale
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.language.binding.unnamed_piles import check_players
from deckgui.odds.model.term import (
    Arithmetic,
    Call,
    Name,
    Term,
    Text,
    chooses,
    is_call,
    text_of,
    walk,
)
from deckgui.odds.words.split import split
from deckgui.odds.words.sums import every_card, some_card
from deckgui.odds.words.vocabulary import PILE_WORDS
from deckgui.odds.words.word import Takes, Word

_EXTREMES = {"max": "largest", "min": "smallest"}
_ASKING_OF_A_PAIR = ("independent", "independence", "dependent")
# With one pile in the deal, any(ace) and all(red) can only be about its cards.
_OVER_CARDS = {"any": some_card, "all": every_card}


def bind_call(binder: Context, term: Call, scope: Scope) -> Value:
    name = term.word
    if name in _PLAIN_FUNCTIONS:
        return _PLAIN_FUNCTIONS[name](binder, term, scope)
    if name in OVER_PILES:
        return _over_piles(binder, term, scope)
    if name == "count" and chooses(*term.children[1:]):
        return _over_piles(binder, replace(term, spelling="hands"), scope)
    if name in _EXTREMES and _lists_numbers(binder, term):
        return _extreme_of_numbers(binder, term, scope)
    word = PILE_WORDS.get(name)
    if word and (word.takes is not Takes.NOTHING or _narrows_the_cards(binder, word, term)):
        return _function(binder, word, term, scope)
    if name in _ASKING_OF_A_PAIR and not binder.words.takes_a_pile(name):
        sides = [child.written for child in term.children]
        pair = ", ".join(sides) if len(sides) == 2 else "hearts, aces"
        raise InputError(
            f"To see whether two things are independent, write just the two with a comma: {pair}",
            span=term.span,
        )
    if not binder.words.takes_a_pile(name):
        span = (term.span[0], term.span[0] + len(name))
        message = f"{quoted(name)} is not a function.{binder.words.suggestion(name)}"
        raise InputError(message, span=span)
    if len(term.children) > 1:
        raise InputError(f"{quoted(name)} takes one pile; add piles, as in {name}(a + b).")
    return binder.word_of(term, Scope(binder.pile_named(term.children[0], scope)))


def _narrows_the_cards(binder: Context, word: Word, term: Call) -> bool:
    """Return whether the first argument picks cards, as in `hcp(spades)`, and is no pile."""
    first = term.children[0]
    is_a_test = isinstance(first, Name) and binder.words.tests.knows(first.word)
    return word.may_take_a_test and is_a_test and text_of(first) not in binder.names


def _function(binder: Context, word: Word, term: Call, scope: Scope) -> Value:
    """Bind a word that takes something of each card, and then perhaps a pile."""
    argument, *piles = term.children
    if len(piles) > 1 or (word.takes is Takes.CARDS and not isinstance(argument, Text)):
        example = f"{word.name}({word.takes.value}"
        raise InputError(f"Write it as {example}), or with one pile last: {example}, north).")
    # Its brackets are checked first, since a fault there is one whichever pile is meant.
    pile = binder.pile_named(piles[0], scope) if piles else scope.pile
    of_card = None if word.takes is Takes.CARDS else _argument(binder, word, term, pile)
    call = binder.words.calling(word.name, pile if piles else binder.implied_pile(term, scope))
    if of_card is None:
        try:
            return word.bind(replace(call, text=text_of(argument)))
        except InputError as error:  # Its span is within the quotes.
            raise InputError(str(error), span=argument.span) from None
    check_pile_words(binder, argument, call.pile)
    return word.bind(replace(call, argument=of_card))


def _argument(binder: Context, word: Word, term: Call, pile: Selection) -> Value:
    """Bind what a function's brackets say of one card."""
    argument = term.children[0]
    scope = Scope(pile, of_a_card=True)
    bind = {Takes.TEST: binder.test, Takes.NUMBER: binder.amount}.get(word.takes, binder.value)
    of_card = bind(argument, scope)
    if word.name in GROUPING_WORDS and of_card.column == "rank" and binder.cards.has_trumps:
        of_card = binder.on_scale(Scale.TRUMPS_APART).value(argument, scope)
    refuse_bare_face(of_card)
    if of_card.expression.measures and not of_card.expression.varies_by_card:
        over = {"max": "highest", "min": "lowest", "count": "hands"}.get(word.name)
        written = argument.written
        advice = f"To ask it of each pile, write {over}({written})." if over else "Write it alone."
        raise InputError(
            f"{quoted(written)} is about a whole pile, and {word.name}(…) looks at one card at a "
            f"time. {advice}",
            span=argument.span,
        )
    check_argument(binder, term, of_card)
    return of_card


def _lists_numbers(binder: Context, term: Call) -> bool:
    """Return whether `max` or `min` ends in a number, as in `max(spades, hearts)`, not a pile."""
    last = term.children[-1]
    while isinstance(last, Arithmetic):
        last = last.children[0]
    if isinstance(last, Name):
        is_a_number = last.word not in binder.names and binder.words.takes_a_pile(last.word)
        return len(term.children) > 1 and is_a_number
    return len(term.children) > 1 and not (is_call(last, *PILE_FUNCTIONS))


def _extreme_of_numbers(binder: Context, term: Call, scope: Scope) -> Value:
    numbers = [binder.amount(child, scope) for child in term.children]
    listing = listed([number.number_phrase.as_operand for number in numbers])
    return values.extreme(
        numbers, term.word, Phrase(f"the {_EXTREMES[term.word]} of {listing}", needs_brackets=True)
    )


def _over_piles(binder: Context, term: Call, scope: Scope) -> Value:
    first, *named = term.children
    is_alone = not named and len(binder.names.piles) == 1
    if is_alone and term.word in _OVER_CARDS and (test := card_test(binder, first, scope)):
        return _OVER_CARDS[term.word](binder.words.calling(term.word, scope.pile, test))
    if not named:
        check_players(binder.names, term)
    groups = [binder.group_named(each, scope) for each in named]
    repeats = scope.repeats * max(1, sum(len(group.members) for group in groups))
    across = Across(
        named=groups,
        players=binder.names.players(),
        piles_dealt=tuple(binder.names.piles),
        cards=binder.cards,
        test_for=lambda pile: binder.test(first, Scope(pile, repeats=repeats)),
        value_for=lambda pile: binder.value(first, Scope(pile, repeats=repeats)),
        as_pile=lambda: binder.pile_named(first, scope),
    )
    if term.word == "showdown":
        check_showdown(binder, term, showdown_hands(across))
    else:
        check_piles_added(binder, term)
        if chooses(*named):
            return over_chosen(binder, term, scope, across)
    return OVER_PILES[term.word](across)


def card_test(binder: Context, term: Term, scope: Scope) -> Value | None:
    """Return the term bound as a plain test of one card, or None if it is not one."""
    of_a_card = Scope(scope.pile, of_a_card=True)
    # Trying nested any(…) both ways would take exponential time.
    trial = None if _calls_over_piles(term) else binder.try_test(term, of_a_card)
    if not trial or not trial.expression.varies_by_card or _counts_cards(trial.expression):
        return None
    read = {part.pile for measure in trial.expression.measures for part in measure.selection.parts}
    return None if scope.pile.last_pile in read else binder.test(term, of_a_card)


def _counts_cards(test: Expression) -> bool:
    """Return whether tests stand for numbers, as in `red > black`, and so count a pile's cards."""
    return any(
        isinstance(part, tree.PerCard) and part.values.dtype == bool
        for each in test.walk()
        if isinstance(each, tree.Arithmetic | tree.Comparison)
        for part in each.parts
    )


def _calls_over_piles(term: Term) -> bool:
    return any(is_call(each, *OVER_PILES) for each in walk(term))


def _arguments(term: Call, *examples: str) -> tuple[Term, ...]:
    if len(term.children) != len(examples):
        raise InputError(f"Write it as {term.word}({', '.join(examples)}).")
    return term.children


def _abs(binder: Context, term: Call, scope: Scope) -> Value:
    value = binder.amount(_arguments(term, "x")[0], scope)
    size = tree.combined(value.expression, "max", values.negated(value).expression)
    said = Phrase(f"the absolute value of {value.number_phrase.as_operand}")
    return replace(value, kind=Kind.NUMBER, expression=size, phrase=said, column="")


def _only_if(binder: Context, term: Call, scope: Scope) -> Value:
    """Bind `if(hearts, rank)`, which is blank for other cards, so that `max` passes over them."""
    test = binder.test(term.children[0], scope)
    value = binder.value(term.children[1], scope)
    is_of_a_card = scope.of_a_card and value.kind is Kind.TEXT
    if not (value.is_amount or is_of_a_card):
        raise InputError("Write it as if(test, a, b).")
    when = f"{'it ' if test.phrase.plural else ''}{test.phrase.as_operand}"
    return replace(
        value,
        kind=value.kind if is_of_a_card else Kind.NUMBER,
        expression=tree.if_else(
            test.expression, value.expression, tree.constant(-1 if is_of_a_card else 0)
        ),
        phrase=Phrase(f"{value.number_phrase.as_operand} if {when}", needs_brackets=True),
        present=all_of(test.expression, value.present),
        zero_is_none=False,
        column="",
    )


def _if(binder: Context, term: Call, scope: Scope) -> Value:
    if len(term.children) == 2:
        return _only_if(binder, term, scope)
    condition, *branches = _arguments(term, "test", "a", "b")
    test = binder.test(condition, scope)
    then, otherwise = (binder.value(branch, scope) for branch in branches)
    if then.kind is not otherwise.kind and not (then.is_amount and otherwise.is_amount):
        raise InputError(f"This chooses between {then.kind.value} and {otherwise.kind.value}.")
    when = f"{'it ' if test.phrase.plural else ''}{test.phrase.as_operand}"
    are_tests = then.kind is otherwise.kind is Kind.YES_NO and not scope.of_a_card
    first, second = (
        (each.phrase if are_tests else each.number_phrase).as_operand for each in (then, otherwise)
    )
    return Value(
        then.kind if then.kind is otherwise.kind else Kind.NUMBER,
        tree.if_else(test.expression, then.expression, otherwise.expression),
        Phrase(f"{first} if {when}, else {second}", needs_brackets=True),
        tree.if_else(test.expression, then.denominator, otherwise.denominator),
        defined=tree.if_else(test.expression, then.defined, otherwise.defined),
        present=tree.if_else(test.expression, then.present, otherwise.present),
        origin=then.origin | otherwise.origin,
    )


def _previous(binder: Context, term: Call, scope: Scope) -> Value:
    if not scope.of_a_card:
        raise InputError('"previous" is about a card, as in count(rank > previous(rank)).')
    value = binder.value(_arguments(term, "x")[0], scope)

    def earlier(part: Expression) -> Expression:
        is_fixed = isinstance(part, tree.Constant)
        return part if is_fixed else tree.Previous(parts=(part,), bound=part.bound)

    defined = all_of(tree.past_the_first(1), earlier(value.defined))
    if value.kind is Kind.YES_NO:
        before = f"a card that {value.phrase.as_operand}"
        said = Phrase(f"follows {before}", plural=f"follow {before}")
        return Value(Kind.YES_NO, all_of(defined, earlier(value.expression)), said)
    said = Phrase(f"the previous card's {value.phrase.as_operand}")
    return replace(
        value,
        expression=earlier(value.expression),
        denominator=earlier(value.denominator),
        defined=defined,
        present=earlier(value.present),
        phrase=said,
    )


def _split(binder: Context, term: Call, scope: Scope) -> Value:
    kind, *named = term.children
    if len(named) < 2:
        raise InputError("Write it as split(spades, east, west).")
    piles = [binder.pile_named(each, scope) for each in named]
    tests = [binder.test(kind, Scope(pile, of_a_card=True)) for pile in piles]
    return split(
        [binder.words.calling(term.word, *pair) for pair in zip(piles, tests, strict=True)]
    )


def _card(binder: Context, term: Call, scope: Scope) -> Value:
    raise InputError("This is a card; ask something of it, as in king(card(2)).")


def _alone(binder: Context, term: Call, scope: Scope) -> Value:
    raise InputError("This is a pile; ask something of it, as in pair(alone(me)).")


def _choose(binder: Context, term: Call, scope: Scope) -> Value:
    raise InputError("This is a group; ask something of it, as in any(suited, choose(2, hand)).")


def _turn(binder: Context, term: Call, scope: Scope) -> Value:
    raise InputError(f"This is a pile; ask something of it, as in land({term.word}(4)) >= 1.")


_PLAIN_FUNCTIONS: dict[str, Callable[[Context, Call, Scope], Value]] = {
    "abs": _abs,
    "if": _if,
    "previous": _previous,
    "card": _card,
    "alone": _alone,
    "choose": _choose,
    "split": _split,
    "by_turn": _turn,
    "on_turn": _turn,
}

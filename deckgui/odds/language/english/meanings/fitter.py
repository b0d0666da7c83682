"""The walk over a meaning, which calls each of its words."""

from collections.abc import Callable, Sequence
from itertools import permutations, product

from deckgui.core.errors import InputError
from deckgui.odds.language.english.meanings.amounts import within_a_draw
from deckgui.odds.language.english.meanings.games import Games
from deckgui.odds.language.english.meanings.refusals import Unclear
from deckgui.odds.language.english.templates import (
    IT,
    OWN_WORDS,
    TRUE,
    added,
    formal,
    joined,
    template,
    tidied,
    whole_number,
    with_gap,
)
from deckgui.odds.model.term import (
    Call,
    Comparison,
    Logic,
    Name,
    Not,
    Number,
    Term,
    is_call,
    text_of,
    walk,
    with_children,
)
from deckgui.odds.model.turns import BY_TURN, TURN_WORDS, turns_in
from deckgui.odds.words.poker import is_poker_word

_PLACES = ("card", "first_cards", "next_cards")


class Fitter(Games):
    """Makes formal terms of meanings, for one deal."""

    def formal_terms(self, meaning: Term, *, with_the_board: bool = False) -> list[Term]:
        """Return a term for each way to take the meaning's bare numbers and totals.

        A player's cards are counted alone, or else `with_the_board`.
        """
        terms = []
        self._counts_the_board = with_the_board
        has_a_total = any(is_call(each, "worth") for each in walk(meaning))
        self._kinds = {each.children[0] for each in walk(meaning) if is_call(each, "count")}
        self._places_named = [each for each in walk(meaning) if is_call(each, *_PLACES)]
        tens = ("tens", "pips == 10") if self._is_blackjack else ("tens",)
        for choice in product(self._bare_signs, self._totals() if has_a_total else [""], tens):
            self._bare_sign, self._total, self._ten = choice
            term = self._as_a_rule(self._fitted(meaning, IT))
            sides = {side for turn in turns_in(term) for side in turn.children[1:]}
            # Play or draw, once said, holds for every turn in the sentence.
            terms.append(tidied(self.starting(term, *sides) if len(sides) == 1 else term))
        return list(dict.fromkeys(terms))

    def rarely(self, term: Term) -> Term:
        return term

    def unclear(self, advice: Term) -> Term:
        raise Unclear(text_of(advice))

    def the_kind(self) -> Term:
        """The kind of card that the rest of the sentence counts."""
        kinds = self._kinds - {Name("the_kind")}
        if len(kinds) != 1:
            raise InputError("Say what that number counts.")
        return self._fitted(kinds.pop(), IT)

    def _as_a_rule(self, test: Term) -> Term:
        """Return "until not an ace" as a wait for another card, since an empty pile has no ace."""
        match test:
            case Not(Comparison((Call("count", (kind, pile)), Number("1")), (">=",))) if (
                self._is_until
            ):
                return formal("count(not _1, _2) >= 1", kind, pile)
        return test

    def _fitted(self, term: Term, pile: Term) -> Term:
        if term == IT or (term == Name("own") and is_call(pile, *TURN_WORDS)):
            return pile
        if is_call(term, "of", "both_of"):
            test, piles = term.children[0], self._fitted(term.children[1], pile)
            each = piles.children if is_call(term, "both_of") else [piles]
            return joined("and", [self._fitted(test, one) for one in each])
        if is_call(term, "about") and is_call(pile, BY_TURN) and whole_number(term.children[1]):
            return formal("_1 >= _2", self._fitted(term.children[0], pile), term.children[1])
        if is_call(term, "in_suit"):
            return self._fitted(with_gap(*term.children), pile)
        if is_call(term, "ranked"):
            low, high = (formal("count(_1, it)", self.a_rank(rank)) for rank in term.children)
            test = formal("_1 == 2" if low == high else "_1 == 1 and _2 == 1", low, high)
            return self._fitted(test, pile)
        if term in (Name("tens"), template("a_rank(10)")):
            return template(self._ten)
        if isinstance(term, Logic) and term.operator == "and":
            _check_is_one_hand(term.children)
        children = [self._fitted(child, pile) for child in term.children]
        if isinstance(term, Call | Name) and term.spelling in (_CALLS if children else OWN_WORDS):
            word: Callable[..., Term] = getattr(self, term.spelling)
            return word(*children)
        if self._counts_the_board and is_call(term, "count"):
            children[1] = self._with_the_board(children[1])
        fitted = with_children(term, children)
        if is_call(fitted, "count"):
            self._check_some_card_is(children[0])
        elif isinstance(fitted, Call) and is_poker_word(fitted.word):
            self._check_is_a_hand(children[0])
        elif isinstance(fitted, Logic) and fitted.operator == "and":
            self._check_each_adds_something(children)
        elif isinstance(fitted, Logic) and TRUE in children:
            raise InputError("Any card at all would do for one side of this.")
        return within_a_draw(fitted)

    def _with_the_board(self, pile: Term) -> Term:
        if not (isinstance(pile, Name) and self._names.is_one_hand(pile.word)):
            return pile
        return added([pile, *(Name(name) for name in self._piles if name in self._shared)])

    def _check_each_adds_something(self, tests: Sequence[Term]) -> None:
        """Refuse "a king and a face card", or "a king and a heart" of just two cards."""
        wanted = []
        for test in tests:
            match test:
                case Comparison((Call("count", (kind, pile)), Number(least)), (">=",)):
                    wanted.append((kind, pile, int(least)))
        for (kind, pile, most), (wider, same_pile, fewer) in permutations(wanted, 2):
            if pile != same_pile or TRUE in (kind, wider):
                continue
            both = self._copies(formal("_1 and _2", kind, wider))
            is_within = fewer <= most and both == self._copies(kind)
            if is_within or (both and self._size(pile) == most + fewer):
                raise Unclear("One card could be both of these. Say how many there are of each.")

    def _check_is_a_hand(self, pile: Term) -> None:
        """Refuse "a flush on the flop", which may or may not count a player's own cards."""
        piles = {text_of(term) for term in walk(pile)}.intersection(self._piles)
        if piles and piles <= self._shared and pile != Name("board"):
            raise Unclear('Say whose hand it is, as in "flopping a flush".')


def _check_is_one_hand(tests: Sequence[Term]) -> None:
    """Refuse "AQ+, AJs+" as two tests of the same cards. It is one range."""

    def is_a_hand(test: Term) -> bool:
        if is_call(test, "rarely") or isinstance(test, Logic):
            return any(map(is_a_hand, test.children))
        return is_call(test, "one_hand")

    if sum(map(is_a_hand, tests)) > 1:
        raise InputError("Write the starting hands as one list, as in TT+, AQs+, AKo.")


_CALLS = {name for name in dir(Fitter) if not name.startswith("_")} - {"formal_terms"}

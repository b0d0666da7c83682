"""The grammar's words for counts, totals and the tests made of them."""

from itertools import permutations

from deckgui.core.deal_set import BRIDGE_HAND
from deckgui.core.errors import InputError
from deckgui.odds.expressions.cards_in_play import is_numeric
from deckgui.odds.language.english.meanings.cards import Cards
from deckgui.odds.language.english.meanings.refusals import NotMeant, Unclear
from deckgui.odds.language.english.templates import (
    TRUE,
    formal,
    joined,
    template,
    whole_number,
    with_gap,
)
from deckgui.odds.model.term import (
    Call,
    Comparison,
    Name,
    Number,
    Term,
    is_call,
    text_of,
    walk,
)
from deckgui.odds.model.turns import ON_TURN
from deckgui.odds.words.poker import HAND

_SUITS = tuple(map(Name, ("spades", "hearts", "diamonds", "clubs")))
_MOST_TOTALS = 6
_HIGHEST_PIPS = 10


class Amounts(Cards):
    def about(self, amount: Term, number: Term) -> Term:
        sign = "==" if whole_number(number) == 0 else self._bare_sign
        return within_a_draw(Comparison((amount, number), (sign,)))

    def within(self, amount: Term, low: Term, high: Term) -> Term:
        if whole_number(low) >= whole_number(high):
            raise InputError("A range runs from the lower number to the higher.")
        return formal("_1 <= _2 <= _3", low, amount, high)

    def every(self, kind: Term, pile: Term) -> Term:
        self._check_some_card_is(kind)
        if self._size(pile) == 1 and isinstance(kind, Name) and kind != TRUE:
            return formal("count(_1, _2)", kind, pile)  # Of one card, that is a test.
        test = "count(_1, _2) >= 1" if self._size(pile) == 1 else "count(_1, _2) == size(_2)"
        return formal(test, kind, pile)

    def in_order(self, kinds: Term, pile: Term) -> Term:
        self.sized(Number(str(len(kinds.children))), pile)
        places = enumerate(kinds.children, 1)
        return joined(
            "and", [self.every(kind, self._places(range(at, at + 1), pile)) for at, kind in places]
        )

    def two_running(self, kind: Term, pile: Term) -> Term:
        self._check_some_card_is(kind)
        return formal("count(_1 and previous(_1), _2) >= 1", kind, pile)

    def alternating(self, column: Term, pile: Term) -> Term:
        if whole_number(self.different(column)) != 2:
            raise InputError("Only two kinds can alternate, such as the colours.")
        return formal("count(_1 != previous(_1), _2) == size(_2) - 1", column, pile)

    def splits(self, suit: Term, piles: Term) -> Term:
        return Call("split", (suit, *piles.children))

    def lengths(self, one: Term, other: Term) -> Term:
        return template(f"{text_of(one)}-{text_of(other)}")

    def for_each(self, column: Term, amount: Term, pile: Term) -> Term:
        """So many cards of each suit, as in "two of each suit"."""
        if column != Name("suit") or whole_number(self.different(column)) != len(_SUITS):
            raise InputError("Give each kind of card its own amount.")
        counts = (Call("count", (suit, pile)) for suit in _SUITS)
        return joined("and", [with_gap(amount, count) for count in counts])

    def two_suiter(self, one: Term, other: Term, suit: Term, second: Term, pile: Term) -> Term:
        """At least these lengths in two suits, either way round."""
        test = "count(_3, _5) >= _1 and count(_4, _5) >= _2"
        ways = (
            formal(test, *lengths, suit, second, pile) for lengths in permutations((one, other))
        )
        return joined("or", list(dict.fromkeys(ways)))

    def singleton_of(self, rank: Term, pile: Term) -> Term:
        test = "count(_1, _3) == 1 and count(_1 and _2, _3) == 1"
        return joined("or", [formal(test, suit, rank, pile) for suit in _SUITS])

    def only_group(self, number: Term, pile: Term) -> Term:
        """Refuse "exactly 2 of the same suit" if the other cards could be as many alike."""
        if self._size(pile) < 2 * whole_number(number):
            raise InputError("No other group could be as large.")
        raise Unclear('Say what the other cards may be, as with "at least" or "at most".')

    def not_one_total(self, test: Term) -> Term:
        """Refuse "any two add up to 7" as a test of every two, which nobody means."""
        match test:
            case Comparison((Call("sum" | "total" | "blackjack"), Number()), ("==",)):
                raise NotMeant
        return test

    def points(self, pile: Term) -> Term:
        if self._is_blackjack:
            return Call("blackjack", (pile,))
        if "points" in self._cards.headings:
            return formal("sum(points, _1)", pile)
        if all(each.most != BRIDGE_HAND for each in self._names.piles):
            raise InputError('Say what is counted, such as "hcp" or "blackjack total".')
        return Call("hcp", (pile,))

    def score(self, pile: Term) -> Term:
        """A number that is not said to be of anything, as in "I have 21"."""
        has_few_cards = all(each.most < HAND for each in self._names.piles)
        is_one_hand_each = all(each.role.may_play for each in self._names.piles)
        if self._cards.are_playing_cards and has_few_cards and is_one_hand_each:
            return Call("blackjack", (pile,))
        return self.points(pile)

    def too_many_to_be_cards(self, test: Term) -> Term:
        """Refuse "South has 3+", where a noun has been left out."""
        limits = (each.children for each in walk(test) if isinstance(each, Comparison))
        if any(
            isinstance(n, Number) and whole_number(n) <= _HIGHEST_PIPS
            for sides in limits
            for n in sides
        ):
            raise InputError("Say what that number counts.")
        return test

    def worth(self, pile: Term) -> Term:
        return formal(self._total, pile)

    def _totals(self) -> list[str]:
        """Return what "the total" may mean."""
        if self._is_blackjack:
            return ["blackjack(_1)"]
        if self._cards.has_unclear_value:
            return ["blackjack(_1)", "sum(pips, _1)", "sum(rank, _1)"]
        columns = self._cards.deck.columns
        sums = [
            f"sum({word}, _1)"
            for word, name in self._cards.headings.items()
            if word != "suit" and is_numeric(columns[name])
        ]
        return sums[:_MOST_TOTALS] if sums and "value" not in columns else ["total(_1)"]


def within_a_draw(test: Term) -> Term:
    """Return a test, unless it wants several cards from the draw of one turn."""
    match test:
        case Comparison((Call("count", (_, pile)), Number(cards)), ("==" | ">=",)) if (
            is_call(pile, ON_TURN) and int(cards) > 1
        ):
            raise InputError('A turn draws one card. For all the cards so far, say "by turn".')
    return test

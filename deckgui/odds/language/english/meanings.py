"""Fitting a sentence's meaning to a deal: the grammar's `it`, `of`, `own` and the like."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

from deckgui.core.deal_set import BRIDGE_HAND
from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.odds.language.binding.binder import Binder
from deckgui.odds.language.binding.deal import BoundDeal
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.language.text.parse_question import parse
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.model.piles import Role
from deckgui.odds.model.term import (
    Arithmetic,
    Call,
    Comparison,
    Given,
    Logic,
    Name,
    Number,
    Term,
    added_terms,
    is_call,
    text_of,
    walk,
    with_children,
)
from deckgui.odds.words.card_tests import word_for
from deckgui.odds.words.poker import HAND, is_poker_word

TOO_MANY_MEANINGS = "This can be read in too many ways. Put brackets round its parts."
IT = Name("it")
_GAP = Name("x")
# The pile of a test that is asked of several in turn. Like `it`, it goes unwritten.
_EACH = Name("each")
_TRUE = Name("true")
_OWN_PILES = ("me", "player", "hand", "you", "hero")
_OTHER_PEOPLE = ("dealer", "rival", "opponent", "banker")
_COST_COLUMNS = ("cost", "cmc", "mana_value", "mv", "mana_cost")
_SUITS = tuple(map(Name, ("spades", "hearts", "diamonds", "clubs")))
_RANKS = range(2, 11)
_HOLE_CARDS = 2


def with_gap(term: Term, filling: Term) -> Term:
    """Return the term with this in the place of each `x`."""
    if term == _GAP:
        return filling
    return with_children(term, [with_gap(child, filling) for child in term.children])


def unlikeliness(meaning: Term) -> int:
    """Return how strained a meaning is: by its `rarely`, and by piles left unsaid or unused."""
    calls = [term for term in walk(meaning) if isinstance(term, Call)]
    unused = sum(call.word == "of" and not _has_no_pile(call.arguments[0]) for call in calls)
    return sum(call.word == "rarely" for call in calls) + unused + _has_no_pile(meaning)


def _has_no_pile(term: Term) -> bool:
    children = term.children[1:] if is_call(term, "of", "both_of") else term.children
    return term == IT or any(map(_has_no_pile, children))


@cache
def _template(text: str) -> Term:
    return parse(text, "question")


def _formal(text: str, *parts: Term) -> Term:
    """Return a formal text as a term, with these parts for its `_1`, `_2` and so on."""

    def filled(term: Term) -> Term:
        if isinstance(term, Name) and term.word.startswith("_"):
            return parts[int(term.word[1]) - 1]
        return with_children(term, [filled(child) for child in term.children])

    return filled(_template(text))


def _joined(operator: str, tests: Sequence[Term]) -> Term:
    if len(tests) == 1:
        return tests[0]
    return with_children(_template(f"a {operator} b"), tests)


def _added(piles: Sequence[Term]) -> Term:
    return Arithmetic(tuple(piles), ("+",) * (len(piles) - 1)) if piles[1:] else piles[0]


def _whole(number: Term) -> int:
    return int(text_of(number))


class Fitter:
    """Makes formal terms of meanings, for one deal.

    Each public method but `formal_terms` is a word of the grammar's meanings. It takes that word's
    arguments, and raises InputError if the deal has nothing that it could mean.
    """

    def __init__(self, deal: BoundDeal, *, is_until: bool) -> None:
        self._cards = deal.cards
        self._names = deal.names
        self._piles = [pile.name for pile in deal.names.piles]
        self._shared = {pile.name for pile in deal.names.piles if pile.role is Role.SHARED}
        # Dealing until there are "2 aces" stops at the same card, however that is taken.
        self._bare_signs = (">=",) if is_until else ("==", ">=")
        # What the readings of one meaning differ in.
        self._bare_sign = "=="
        self._total = ""

    def formal_terms(self, meaning: Term) -> list[Term]:
        """Return a term for each way to take the meaning's bare numbers and totals."""
        terms = []
        for choice in product(self._bare_signs, self._totals()):
            self._bare_sign, self._total = choice
            terms.append(_tidied(self._fitted(meaning, IT)))
        return list(dict.fromkeys(terms))

    def _fitted(self, term: Term, pile: Term) -> Term:
        if term == IT:
            return pile
        if is_call(term, "of", "both_of"):
            test, piles = term.children[0], self._fitted(term.children[1], pile)
            each = piles.children if is_call(term, "both_of") else [piles]
            return _joined("and", [self._fitted(test, one) for one in each])
        if is_call(term, "in_suit"):
            return self._fitted(with_gap(*term.children), pile)
        if is_call(term, "ranked"):
            low, high = (_formal("count(_1, it)", self.a_rank(rank)) for rank in term.children)
            test = _formal("_1 == 2" if low == high else "_1 == 1 and _2 == 1", low, high)
            return self._fitted(test, pile)
        children = [self._fitted(child, pile) for child in term.children]
        if isinstance(term, Call | Name) and term.spelling in _WORDS:
            word: Callable[..., Term] = getattr(self, term.spelling)
            return word(*children)
        fitted = with_children(term, children)
        if is_call(fitted, "count"):
            self._check_some_card_is(children[0])
        elif isinstance(fitted, Call) and is_poker_word(fitted.word):
            self._check_is_a_hand(children[0])
        return fitted

    # Piles

    def own(self) -> Term:
        named = [name for name in _OWN_PILES if name in self._piles]
        if named or (len(self._piles) == 1 and self._piles[0] not in _OTHER_PEOPLE):
            return Name((named or self._piles)[0])
        if set(self._piles) <= set(_OTHER_PEOPLE):
            raise InputError("No hand of yours is dealt.")
        return IT

    def everyone(self) -> Term:
        if len(self._names.players().members) == 1:
            raise InputError("This speaks of several players, and only one hand is dealt.")
        return _EACH

    def numbering(self, number: Term) -> Term:
        players = len(self._names.players().members)
        if players != _whole(number):
            raise InputError(f"This speaks of {text_of(number)} hands, and {players} are dealt.")
        return self.everyone()

    def rival(self) -> Term:
        others = [self._names.written(pile) for pile in self._names.players().members]
        others = [name for name in others if name != text_of(self.own())]
        if len(others) != 1:
            raise InputError("Say whose hand it is played against.")
        return Name(others[0])

    def in_poker(self, rival: Term) -> Term:
        if self._is_blackjack:
            raise InputError("Say which totals win, as in blackjack(player) > blackjack(dealer).")
        return rival

    def sized(self, number: Term, pile: Term) -> Term:
        size = self._size(pile)
        if size != _whole(number):
            dealt = f"{size} are dealt" if size else "it is not clear which"
            raise InputError(f"This speaks of {counted(_whole(number), 'card')}, and {dealt}.")
        return pile

    def hole(self, pile: Term) -> Term:
        cards = self.sized(Number(str(_HOLE_CARDS)), self.own() if pile == IT else pile)
        return Call("alone", (cards,)) if self._shared and not is_call(cards, "alone") else cards

    def on_the_flop(self, pile: Term) -> Term:
        (own,) = self.hole(pile).children or [self.own()]
        if set(self._piles).isdisjoint(("board", "turn", "river")):
            return _formal("_1 + flop", own)
        flop = (
            "flop" if "flop" in self._piles else "card(1, board) + card(2, board) + card(3, board)"
        )
        return _formal(f"alone(_1 + {flop})", own)

    def card(self, place: Term, pile: Term) -> Term:
        """One card. Beside another, as in "the second beats the first", it is of the same pile."""
        return Call("card", (place, pile.children[1] if is_call(pile, "card") else pile))

    def first_cards(self, number: Term, pile: Term) -> Term:
        return self._places(range(1, _whole(number) + 1), pile)

    def last_cards(self, number: Term, pile: Term) -> Term:
        pile = pile.children[1] if is_call(pile, "card") else pile
        if not (size := self._size(pile)):
            raise InputError("Say which card, by its place from the first.")
        return self._places(range(size + 1 - _whole(number), size + 1), pile)

    def following(self, place: Term) -> Term:
        return Number(str(_whole(place) + 1))

    def own_names(self, pile: Term) -> Term:
        if self._cards.are_playing_cards:
            raise InputError('Say what differs, as in "all different ranks".')
        return pile

    def _places(self, places: range, pile: Term) -> Term:
        if not 1 <= len(places) <= BRIDGE_HAND * 4 or places[0] < 1:
            raise InputError("The pile has no such cards.")
        return _added([self.card(Number(str(place)), pile) for place in places])

    def _size(self, pile: Term) -> int:
        """Return how many cards a pile has, or 0 if that varies or the pile is in doubt."""
        if pile == _EACH or (pile == IT and self._piles[1:]):
            piles = self._names.players() if pile == _EACH else self._names.everyone()
            sizes = {each.most * each.is_fixed for each in piles.members}
            return sizes.pop() if len(sizes) == 1 else 0
        if is_call(pile, "card"):
            return 1
        if added_terms(pile):
            sizes_added = [self._size(each) for each in pile.children]
            return sum(sizes_added) * all(sizes_added)
        first = self._names.whole(0)
        cards = first if pile == IT else self._names.one(_as_typed(pile), first)
        return cards.most * cards.is_fixed

    # What a sentence says of its deal

    def dealt(self, question: Term, cards: Term) -> Term:
        if self._piles[1:]:
            raise InputError("Several piles are dealt here, so name the one that you mean.")
        self.sized(cards, IT)
        return question

    def put_back(self, cards: Term) -> Term:
        if not self._names.piles[0].replaces:
            raise InputError("These cards are dealt without replacement. Change the pile's rule.")
        return cards

    def kept_out(self, cards: Term) -> Term:
        if self._names.piles[0].replaces:
            raise InputError("These cards are dealt with replacement. Change the pile's rule.")
        return cards

    # Tests

    def rarely(self, term: Term) -> Term:
        return term

    def about(self, amount: Term, number: Term) -> Term:
        return Comparison((amount, number), ("==" if _whole(number) == 0 else self._bare_sign,))

    def within(self, amount: Term, low: Term, high: Term) -> Term:
        if _whole(low) >= _whole(high):
            raise InputError("A range runs from the lower number to the higher.")
        return _formal("_1 <= _2 <= _3", low, amount, high)

    def every(self, kind: Term, pile: Term) -> Term:
        self._check_some_card_is(kind)
        test = "count(_1, _2) >= 1" if self._size(pile) == 1 else "count(_1, _2) == size(_2)"
        return _formal(test, kind, pile)

    def all_of_a_kind(self, kind: Term, pile: Term) -> Term:
        """Every card is of the kind or, if there are too few for that, all of them are held."""
        copies = self.in_the_deck(kind)
        if _whole(copies) < self._size(pile) and not any(p.replaces for p in self._names.piles):
            return _formal("count(_1, _2) == _3", kind, pile, copies)
        return self.every(kind, pile)

    def in_order(self, kinds: Term, pile: Term) -> Term:
        self.sized(Number(str(len(kinds.children))), pile)
        places = enumerate(kinds.children, 1)
        return _joined(
            "and", [self.every(kind, self._places(range(at, at + 1), pile)) for at, kind in places]
        )

    def splits(self, suit: Term, lengths: Term, piles: Term) -> Term:
        one_way = "count(_1, _2) == _4 and count(_1, _3) == _5"
        ways = (
            _formal(one_way, suit, *piles.children, *lengths.children[::step]) for step in (1, -1)
        )
        return _joined("or", list(dict.fromkeys(ways)))

    def for_each(self, column: Term, amount: Term, pile: Term) -> Term:
        """So many cards of each suit, as in "two of each suit"."""
        if column != Name("suit") or _whole(self.different(column)) != len(_SUITS):
            raise InputError("Give each kind of card its own amount.")
        counts = (Call("count", (suit, pile)) for suit in _SUITS)
        return _joined("and", [with_gap(amount, count) for count in counts])

    def singleton_of(self, rank: Term, pile: Term) -> Term:
        test = "count(_1, _3) == 1 and count(_1 and _2, _3) == 1"
        return _joined("or", [_formal(test, suit, rank, pile) for suit in _SUITS])

    # Numbers

    def points(self, pile: Term) -> Term:
        if self._is_blackjack:
            return Call("blackjack", (pile,))
        if "points" in self._cards.headings:
            return _formal("sum(points, _1)", pile)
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

    def worth(self, pile: Term) -> Term:
        return _formal(self._total, pile)

    def in_the_deck(self, kind: Term) -> Term:
        scope = Scope(self._names.whole(0), of_a_card=True)
        test = Binder(self._cards, self._names).test(_as_typed(kind), scope)
        return Number(str(self._cards.each_card(test.expression).sum()))

    def different(self, column: Term, stated: Term | None = None) -> Term:
        scope = Scope(self._names.whole(0), of_a_card=True)
        cell = Binder(self._cards, self._names).value(_as_typed(column), scope)
        cells = self._cards.each_card(cell.expression)[self._cards.each_card(cell.present) > 0]
        number = Number(str(len(set(cells.tolist()))))
        if stated not in (None, number):
            raise InputError(f"The deck has {number.digits} of those.")
        return number

    # Cards

    def a_rank(self, rank: Term) -> Term:
        if isinstance(rank, Number) and not self._cards.are_playing_cards:
            return _formal("rank == _1", rank)
        if isinstance(rank, Number) and _whole(rank) not in _RANKS:
            raise InputError(f"No playing card is a {rank.digits}.")
        value = _whole(rank) if isinstance(rank, Number) else text_of(rank).upper()
        return Name(word_for(rank=value).name)

    def with_numbers(self, column: Term) -> Term:
        """A column that a number can describe, as in "3 mana" but not "one suit"."""
        if text_of(column) in ("rank", "suit"):
            raise InputError(f"Say which {text_of(column)} is meant, or how many different ones.")
        return column

    def mana_cost(self) -> Term:
        return Name(next((name for name in _COST_COLUMNS if name in self._cards.headings), "cost"))

    def _check_some_card_is(self, kind: Term) -> None:
        """Refuse words side by side that no card answers to, such as "an ace king"."""
        for each in walk(kind):
            if (
                isinstance(each, Logic)
                and each.operator == "and"
                and not _whole(self.in_the_deck(each))
            ):
                raise InputError(f"No card of this deck is {write_term(each)}.")

    def _check_is_a_hand(self, pile: Term) -> None:
        """Refuse "a flush on the flop", which may or may not count a player's own cards."""
        piles = {text_of(term) for term in walk(pile)}.intersection(self._piles)
        if piles and piles <= self._shared and pile != Name("board"):
            raise InputError('Say whose hand it is, as in "flopping a flush".')

    @property
    def _is_blackjack(self) -> bool:
        sizes = [pile.most for pile in self._names.piles if not pile.is_open_ended]
        return "dealer" in self._piles and not self._shared and max(sizes, default=0) < HAND

    def _totals(self) -> list[str]:
        """Return what "the total" may mean."""
        if self._is_blackjack:
            return ["blackjack(_1)"]
        if self._cards.has_unclear_value:
            return ["blackjack(_1)", "sum(pips, _1)", "sum(rank, _1)"]
        return ["total(_1)"]


_WORDS = {name for name in vars(Fitter) if not name.startswith("_")} - {"formal_terms"}


def _as_typed(term: Term) -> Term:
    return parse(write_term(_tidied(term)), "question")


def _tidied(term: Term) -> Term:
    """Return a term as a person would write it, with no `it` and no needless `count`."""
    children = [_tidied(child) for child in term.children]
    match term:
        case Call(word):
            children = [child for child in children if child not in (IT, _EACH)]
            if not is_poker_word(word):  # Only a poker hand takes in the shared cards.
                children = [c.children[0] if is_call(c, "alone") else c for c in children]
            if word == "count" and children[0] == _TRUE:
                word, children = "size", children[1:]
            elif word == "count" and isinstance(children[0], Name):
                word, children = children[0].spelling, children[1:]
            elif word == "alone" and not children:
                return IT
            return Call(word, tuple(children)) if children else Name(word)
        case Logic(operator=operator):
            flat = (
                c.children if isinstance(c, Logic) and c.operator == operator else [c]
                for c in children
            )
            children = [each for some in flat for each in some]
            if operator == "and":
                children = [child for child in children if child != _TRUE] or [_TRUE]
            return _joined(operator, children)
        case Comparison((Arithmetic(signs=("-",)), Number("0"))):
            children = list(children[0].children)
        case Given() if isinstance(children[0], Given):
            asked, first = children[0].children
            children = [asked, _joined("and", [first, children[1]])]
    return with_children(term, children)

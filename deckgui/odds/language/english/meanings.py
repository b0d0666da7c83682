"""Fitting a sentence's meaning to a deal: the grammar's `it`, `of`, `own` and the like."""

from collections.abc import Callable, Sequence
from itertools import permutations, product

from deckgui.core.deal_set import BRIDGE_HAND
from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.odds.expressions.cards_in_play import is_joker
from deckgui.odds.expressions.tree import all_of
from deckgui.odds.language.binding.binder import Binder
from deckgui.odds.language.binding.deal import BoundDeal
from deckgui.odds.language.binding.poker_rules import wild_cards
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.language.english.templates import (
    EACH,
    IT,
    OWN_WORDS,
    TRUE,
    added,
    as_typed,
    formal,
    joined,
    template,
    tidied,
    whole_number,
    with_gap,
)
from deckgui.odds.language.text.printing import write_term
from deckgui.odds.model.piles import Role
from deckgui.odds.model.term import (
    Call,
    Comparison,
    Logic,
    Name,
    Not,
    Number,
    Term,
    added_terms,
    is_call,
    text_of,
    walk,
    with_children,
)
from deckgui.odds.model.turns import BY_TURN, turns_in
from deckgui.odds.words.card_tests import CardTests, word_for
from deckgui.odds.words.poker import HAND, is_poker_word

TOO_MANY_MEANINGS = "This can be read in too many ways. Put brackets round its parts."
_OWN_PILES = ("me", "player", "hand", "you", "hero")
_OTHER_PEOPLE = ("dealer", "rival", "opponent", "banker")
_COST_COLUMNS = ("cost", "cmc", "mana_value", "mv", "mana_cost")
_SUITS = tuple(map(Name, ("spades", "hearts", "diamonds", "clubs")))
_RANKS = range(2, 11)
_HOLE_CARDS = 2


class Unclear(InputError):
    """A likely meaning that cannot be put formally. No other may be answered in its place."""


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
        self._is_until = is_until
        # Dealing until there are "2 aces" stops at the same card, however that is taken.
        self._bare_signs = (">=",) if is_until else ("==", ">=")
        # What the readings of one meaning differ in.
        self._bare_sign = "=="
        self._total = ""
        self._ten = ""
        # The kinds of card that the meaning counts.
        self._kinds: set[Term] = set()

    def formal_terms(self, meaning: Term) -> list[Term]:
        """Return a term for each way to take the meaning's bare numbers and totals."""
        terms = []
        self._kinds = {each.children[0] for each in walk(meaning) if is_call(each, "count")}
        tens = ("tens", "pips == 10") if self._is_blackjack else ("tens",)
        for choice in product(self._bare_signs, self._totals(), tens):
            self._bare_sign, self._total, self._ten = choice
            term = self._as_a_rule(self._fitted(meaning, IT))
            sides = {side for turn in turns_in(term) for side in turn.children[1:]}
            # Play or draw, once said, holds for every turn in the sentence.
            terms.append(tidied(self.starting(term, *sides) if len(sides) == 1 else term))
        return list(dict.fromkeys(terms))

    def _as_a_rule(self, test: Term) -> Term:
        """Return "until not an ace" as a wait for another card, since an empty pile has no ace."""
        match test:
            case Not(Comparison((Call("count", (kind, pile)), Number("1")), (">=",))) if (
                self._is_until
            ):
                return formal("count(not _1, _2) >= 1", kind, pile)
        return test

    def _fitted(self, term: Term, pile: Term) -> Term:
        if term == IT or (term == Name("own") and is_call(pile, BY_TURN)):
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
        children = [self._fitted(child, pile) for child in term.children]
        if isinstance(term, Call | Name) and term.spelling in (_CALLS if children else OWN_WORDS):
            word: Callable[..., Term] = getattr(self, term.spelling)
            return word(*children)
        fitted = with_children(term, children)
        if is_call(fitted, "count"):
            self._check_some_card_is(children[0])
        elif isinstance(fitted, Call) and is_poker_word(fitted.word):
            self._check_is_a_hand(children[0])
        elif isinstance(fitted, Logic) and fitted.operator == "and":
            self._check_each_adds_something(children)
        elif isinstance(fitted, Logic) and TRUE in children:
            raise InputError("Any card at all would do for one side of this.")
        return fitted

    # Piles

    def own(self) -> Term:
        named = [name for name in _OWN_PILES if name in self._piles]
        if named or (len(self._piles) == 1 and self._piles[0] not in _OTHER_PEOPLE):
            return Name((named or self._piles)[0])
        if set(self._piles) <= set(_OTHER_PEOPLE):
            raise InputError("No hand of yours is dealt.")
        return IT

    def not_the_dealers(self, pile: Term) -> Term:
        """The pile of "a 6", which said of a blackjack dealer is as likely to be the upcard."""
        if self._is_blackjack and not self._size(pile) and pile in (IT, Name("dealer")):
            raise InputError('Say which card, as in "shows a 6" or "has at least one 6".')
        return pile

    def opening_hand(self, pile: Term) -> Term:
        if self._is_blackjack or any(each.is_open_ended for each in self._names.piles):
            raise Unclear('Say which cards, as in "the first card is an ace".')
        return self.own() if pile == IT else pile

    def upcard(self, pile: Term) -> Term:
        if not self._is_blackjack:
            raise InputError("Only a blackjack dealer has an upcard.")
        return self.card(Number("1"), pile)

    def not_shared(self, pile: Term) -> Term:
        if self._shared.intersection(map(text_of, walk(pile))):
            raise InputError("Say whether the player's own cards count, or only the shared ones.")
        return pile

    def with_no_board(self, pile: Term) -> Term:
        if self._shared and isinstance(pile, Name) and pile.word not in {*self._shared, IT.word}:
            raise Unclear('Say whether the board counts. If not, write "pocket aces" or the like.')
        return pile

    def at_the_end(self, pile: Term) -> Term:
        if self._shared:
            raise Unclear("Say whether the board counts, as in aces(me + board) >= 1.")
        return pile

    def everyone(self) -> Term:
        if len(self._names.players().members) == 1:
            raise InputError("This speaks of several players, and only one hand is dealt.")
        return EACH

    def numbering(self, number: Term) -> Term:
        players = len(self._names.players().members)
        if players != whole_number(number):
            raise InputError(f"This speaks of {text_of(number)} hands, and {players} are dealt.")
        return self.everyone()

    def only_rival(self) -> Term:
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
        if size != whole_number(number):
            dealt = f"{size} are dealt" if size else "it is not clear which"
            raise InputError(
                f"This speaks of {counted(whole_number(number), 'card')}, and {dealt}."
            )
        return pile

    def five_or_more(self, pile: Term) -> Term:
        if self._size(pile) < HAND:
            raise InputError(f"A poker hand needs {HAND} cards.")
        return pile

    def one_card(self, pile: Term) -> Term:
        """The pile of a kind with no amount, as in "P(red king)"."""
        if self._size(pile) != 1:
            raise InputError('Say how many, as with "at least one", "exactly two" or "all".')
        return pile

    def hole(self, pile: Term) -> Term:
        cards = self.sized(Number(str(_HOLE_CARDS)), self.own() if pile == IT else pile)
        return Call("alone", (cards,)) if self._shared and not is_call(cards, "alone") else cards

    def on_the_flop(self, pile: Term) -> Term:
        own = self.own() if pile == IT else pile
        if not any(each.using and Name(each.name) == own for each in self._names.piles):
            (own,) = self.hole(pile).children or [self.own()]
        if set(self._piles).isdisjoint(("board", "turn", "river")):
            return formal("_1 + flop", own)
        flop = (
            "flop" if "flop" in self._piles else "card(1, board) + card(2, board) + card(3, board)"
        )
        return formal(f"alone(_1 + {flop})", own)

    def with_the_river(self, pile: Term) -> Term:
        if sum(self._size(Name(name)) for name in self._shared) != HAND:
            raise InputError("This deal has no river.")
        return pile

    def starting(self, question: Term, side: Term) -> Term:
        """A question whose turns are on the play, or on the draw, unless they say."""

        def started(term: Term) -> Term:
            if is_call(term, BY_TURN):
                return Call(BY_TURN, (*term.children, side)[:2])
            return with_children(term, [started(child) for child in term.children])

        return started(self.with_a_turn(question))

    def turn_of(self, pile: Term, turn: Term) -> Term:
        if pile not in (IT, Name(self._piles[0])):
            raise InputError("Only the first pile has turns.")
        return turn

    def with_a_turn(self, question: Term) -> Term:
        if not turns_in(question):
            raise InputError('Say the turn after the cards, as in "4 lands by turn 4 on the play".')
        return question

    def card(self, place: Term, pile: Term) -> Term:
        """One card. Beside another, as in "the second beats the first", it is of the same pile."""
        return Call("card", (place, pile.children[1] if is_call(pile, "card") else pile))

    def first_cards(self, number: Term, pile: Term) -> Term:
        return self._places(range(1, whole_number(number) + 1), pile)

    def last_cards(self, number: Term, pile: Term) -> Term:
        pile = pile.children[1] if is_call(pile, "card") else pile
        if not (size := self._size(pile)):
            raise InputError("Say which card, by its place from the first.")
        return self._places(range(size + 1 - whole_number(number), size + 1), pile)

    def following(self, place: Term) -> Term:
        return Number(str(whole_number(place) + 1))

    def own_names(self, pile: Term) -> Term:
        if self._cards.are_playing_cards:
            raise InputError('Say what differs, as in "all different ranks".')
        return pile

    def _places(self, places: range, pile: Term) -> Term:
        if not 1 <= len(places) <= BRIDGE_HAND * 4 or places[0] < 1:
            raise InputError("The pile has no such cards.")
        return added([self.card(Number(str(place)), pile) for place in places])

    def _size(self, pile: Term) -> int:
        """Return how many cards a pile has, or 0 if that varies or the pile is in doubt."""
        if pile == EACH or (pile == IT and self._piles[1:]):
            piles = self._names.players() if pile == EACH else self._names.everyone()
            sizes = {each.most * each.is_fixed for each in piles.members}
            return sizes.pop() if len(sizes) == 1 else 0
        if is_call(pile, "card", BY_TURN):
            return int(is_call(pile, "card"))
        if added_terms(pile):
            sizes_added = [self._size(each) for each in pile.children]
            return sum(sizes_added) * all(sizes_added)
        first = self._names.whole(0)
        cards = first if pile == IT else self._names.one(as_typed(pile), first)
        return cards.most * cards.is_fixed

    # What a sentence says of its deal

    def dealt(self, question: Term, cards: Term) -> Term:
        if self._piles[1:]:
            raise InputError("Several piles are dealt here, so name the one that you mean.")
        self.sized(cards, IT)
        return question

    def with_wild(self, question: Term, kinds: Term) -> Term:
        deck = self._cards.deck
        if CardTests(self._cards).is_own("wild"):
            raise InputError('In this deck, "wild" is a kind of card.')
        jokers = {place for place, card in enumerate(deck) if is_joker(card)}
        in_use = self._cards.wild.places if self._cards.wild else ()
        if jokers.union(wild_cards(deck, as_typed(kinds)).places) != jokers.union(in_use):
            raise Unclear("Other cards are wild in this deal, or it is not clear which these are.")
        return question

    def one_eyed(self, court: Term) -> Term:
        if text_of(court) != "j":
            raise InputError("Name those cards, as in KD.")
        return template("JS or JH")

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

    def unclear(self, advice: Term) -> Term:
        raise Unclear(text_of(advice))

    def only_group(self, number: Term, pile: Term) -> Term:
        """Refuse "exactly 2 of the same suit" if the other cards could be as many alike."""
        if self._size(pile) < 2 * whole_number(number):
            raise InputError("No other group could be as large.")
        raise Unclear('Say what the other cards may be, as with "at least" or "at most".')

    def short_of_a_bust(self, test: Term, pile: Term) -> Term:
        return formal("_1 and not bust(_2)", test, pile) if self._is_blackjack else test

    def about(self, amount: Term, number: Term) -> Term:
        return Comparison(
            (amount, number), ("==" if whole_number(number) == 0 else self._bare_sign,)
        )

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

    def singleton_of(self, rank: Term, pile: Term) -> Term:
        test = "count(_1, _3) == 1 and count(_1 and _2, _3) == 1"
        return joined("or", [formal(test, suit, rank, pile) for suit in _SUITS])

    # Numbers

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
            isinstance(n, Number) and whole_number(n) <= _RANKS[-1]
            for sides in limits
            for n in sides
        ):
            raise InputError("Say what that number counts.")
        return test

    def worth(self, pile: Term) -> Term:
        return formal(self._total, pile)

    def in_the_deck(self, kind: Term) -> Term:
        return Number(str(self._copies(kind)))

    def _copies(self, kind: Term) -> int:
        """Return how many cards are of a kind. The binder would refuse "red and spade" whole."""
        scope = Scope(self._names.whole(0), of_a_card=True)
        binder = Binder(self._cards, self._names)
        is_both = isinstance(kind, Logic) and kind.operator == "and"
        tests = (
            binder.test(as_typed(each), scope) for each in (kind.children if is_both else [kind])
        )
        return int(self._cards.each_card(all_of(*(test.expression for test in tests))).sum())

    def different(self, column: Term, stated: Term | None = None) -> Term:
        scope = Scope(self._names.whole(0), of_a_card=True)
        cell = Binder(self._cards, self._names).value(as_typed(column), scope)
        cells = self._cards.each_card(cell.expression)[self._cards.each_card(cell.present) > 0]
        number = Number(str(len(set(cells.tolist()))))
        if stated not in (None, number):
            raise InputError(f"The deck has {number.digits} of those.")
        return number

    # Cards

    def the_kind(self) -> Term:
        """The kind of card that the rest of the sentence counts."""
        kinds = self._kinds - {Name("the_kind")}
        if len(kinds) != 1:
            raise InputError("Say what that number counts.")
        return self._fitted(kinds.pop(), IT)

    def a_rank(self, rank: Term) -> Term:
        if isinstance(rank, Number) and not self._cards.are_playing_cards:
            return formal("rank == _1", rank)
        if isinstance(rank, Number) and whole_number(rank) not in _RANKS:
            raise InputError(f"No playing card is a {rank.digits}.")
        value = whole_number(rank) if isinstance(rank, Number) else text_of(rank).upper()
        return Name(word_for(rank=value).name)

    def with_numbers(self, column: Term) -> Term:
        """A column that a number can describe, as in "3 mana" but not "one suit"."""
        is_unclear = column == Name("value") and self._cards.has_unclear_value
        if is_unclear or text_of(column) in ("rank", "suit"):
            raise InputError(f"Say which {text_of(column)} is meant, or how many different ones.")
        return column

    def adding_up(self, column: Term) -> Term:
        """A column whose "average" may be of the hand's total, unlike a rank or a cost."""
        if text_of(column) in ("rank", *_COST_COLUMNS):
            raise InputError("Say whether it is the total.")
        return column

    def cost_column(self) -> Term:
        return Name(next((name for name in _COST_COLUMNS if name in self._cards.headings), "cost"))

    def _check_some_card_is(self, kind: Term) -> None:
        """Refuse words side by side that no card answers to, such as "an ace king"."""
        for each in walk(kind):
            if isinstance(each, Logic) and each.operator == "and" and not self._copies(each):
                raise InputError(f"No card of this deck is {write_term(each)}.")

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


_CALLS = {name for name in vars(Fitter) if not name.startswith("_")} - {"formal_terms"}

"""The grammar's words for poker, blackjack, mulligans and turns."""

from collections.abc import Sequence

from deckgui.core.errors import InputError
from deckgui.odds.expressions.cards_in_play import is_joker
from deckgui.odds.language.binding.poker_rules import wild_cards
from deckgui.odds.language.english.meanings.amounts import Amounts
from deckgui.odds.language.english.meanings.refusals import NotMeant, Unclear
from deckgui.odds.language.english.templates import (
    IT,
    added,
    as_typed,
    formal,
    joined,
    whole_number,
)
from deckgui.odds.model.rules import Redraw
from deckgui.odds.model.term import (
    Call,
    Items,
    Name,
    Number,
    Term,
    added_terms,
    is_call,
    text_of,
    walk,
    with_children,
)
from deckgui.odds.model.turns import TURN_WORDS, turns_in
from deckgui.odds.words.card_tests import CardTests
from deckgui.odds.words.poker import HAND

_HOLE_CARDS = 2
_OMAHA_HOLE_CARDS = 4
_STREETS = {3: "flop", 4: "turn", 5: "river"}
_DEALER = Name("dealer")
_OPPOSITE = {"win": "lose", "lose": "win"}
# Of the player, `_1`. A player who busts has lost already, and a natural beats any other 21.
_BLACKJACK_RESULTS = {
    "win": "not bust(_1) and (bust(_2) or blackjack(_1) > blackjack(_2)"
    " or (natural(_1) and not natural(_2)))",
    "tie": "not bust(_1) and blackjack(_1) == blackjack(_2)"
    " and ((natural(_1) and natural(_2)) or not (natural(_1) or natural(_2)))",
    "lose": "bust(_1) or (not bust(_2) and blackjack(_2) > blackjack(_1))"
    " or (natural(_2) and not natural(_1))",
}


class Games(Amounts):
    def in_poker(self, pile: Term) -> Term:
        if self._is_blackjack:
            raise InputError('That is a word of poker. In blackjack, ask "I beat the dealer".')
        return pile

    def one_hand(self, test: Term) -> Term:
        """A starting hand, or a range of them. It is never joined to another by "and"."""
        return test

    def hole(self, pile: Term) -> Term:
        cards = self.sized(Number(str(_HOLE_CARDS)), self._whose(pile))
        return Call("alone", (cards,)) if self._shared and not is_call(cards, "alone") else cards

    def four_cards(self, pile: Term) -> Term:
        return self.sized(Number(str(_OMAHA_HOLE_CARDS)), self._whose(pile))

    def up_to(self, cards: Term, pile: Term) -> Term:
        """A player's cards, with the first so many of the board."""
        board = self.board_cards(cards)
        if whole_number(cards) == HAND:
            return pile
        own = self._whose(pile)
        if not any(each.using and Name(each.name) == own for each in self._names.piles):
            self.hole(pile)
        hand = added([own, *(added_terms(board) or [board])])
        return hand if self._shared == {text_of(board)} else Call("alone", (hand,))

    def board_cards(self, cards: Term) -> Term:
        """The first so many of the shared cards."""
        parts: list[Term] = []
        wanted = whole_number(cards)
        for pile in (Name(name) for name in self._piles if name in self._shared):
            if taken := min(wanted, self._size(pile)):
                is_whole = taken == self._size(pile)
                parts.append(pile if is_whole else self._places(range(1, taken + 1), pile))
                wanted -= taken
        if wanted:
            raise InputError(f"This deal has no {_STREETS[whole_number(cards)]}.")
        return added([each for part in parts for each in added_terms(part) or [part]])

    def only_shared(self, pile: Term) -> Term:
        """The pile of "the flop brings an ace"."""
        named = {text_of(each) for each in walk(pile)}.intersection(self._piles)
        if not (named and named <= self._shared):
            raise NotMeant
        return pile

    def on_the_board(self, pile: Term) -> Term:
        if self._shared.isdisjoint(map(text_of, walk(pile))):
            raise InputError('Only the shared cards can be hit, as in "an ace on the turn".')
        return pile

    def own_cards(self, hand: Term) -> Term:
        """The two hole cards of a hand that `up_to` may have added the board to."""
        return self.hole(_pieces(hand)[0])

    def pocket(self, rank: Term, pile: Term) -> Term:
        """Two of a rank among the hole cards. In Omaha there may be more."""
        if self._size(self._whose(pile)) == _OMAHA_HOLE_CARDS and self._shared:
            return self.about(formal("count(_1, _2)", rank, self._whose(pile)), Number("2"))
        return formal("count(_1, _2) == 2", rank, self.hole(pile))

    def pocket_pair_matched(self, hand: Term) -> Term:
        """A pocket pair with another of its rank on the board."""
        own = self.own_cards(hand)
        board = _pieces(hand)[1:] or [self.board_cards(Number(str(HAND)))]
        cards = [
            each
            for pile in board
            for each in (
                [pile]
                if is_call(pile, "card")
                else added_terms(self._places(range(1, self._size(pile) + 1), pile)) or [pile]
            )
        ]
        tests = [formal("rank(_1) == max(rank, _2)", card, own) for card in cards]
        return formal("pocket_pair(_1) and _2", own, joined("or", tests))

    def pair_or_better(self, rank: Term, pile: Term) -> Term:
        """A pair of this rank, or any better poker hand."""
        if self._size(pile) < HAND:
            raise InputError(f"A poker hand needs {HAND} cards.")
        test = "poker(_2) > pair or alike(if(rank >= _1, rank), _2) >= 2"
        if not self._cards.are_wild.any():
            return formal(test, rank, pile)
        test += " or (count(_3, _2) >= 1 and count(rank >= _1 and not _3, _2) >= 1)"
        return formal(test, rank, pile, self._wild_cards())

    def with_wild(self, question: Term, kinds: Term) -> Term:
        deck = self._cards.deck
        if CardTests(self._cards).is_own("wild"):
            raise InputError('In this deck, "wild" is a kind of card.')
        jokers = {place for place, card in enumerate(deck) if is_joker(card)}
        in_use = self._cards.wild.places if self._cards.wild else ()
        if jokers.union(wild_cards(deck, as_typed(kinds)).places) != jokers.union(in_use):
            raise Unclear("Other cards are wild in this deal, or it is not clear which these are.")
        return question

    def wild_kind(self) -> Term:
        if CardTests(self._cards).is_own("wild"):
            raise NotMeant
        return self._wild_cards()

    def _wild_cards(self) -> Term:
        named = self._wild.children if isinstance(self._wild, Items) else [self._wild]
        jokers = [Name("jokers")] * any(map(is_joker, self._cards.deck))
        if not (kinds := [*filter(None, named), *jokers]):
            raise InputError('No card is wild. Say which are, as in "with deuces wild".')
        return joined("or", kinds)

    def upcard(self, pile: Term) -> Term:
        if not self._is_blackjack:
            raise InputError("Only a blackjack dealer has an upcard.")
        return self.card(Number("1"), pile)

    def result(self, result: Term, one: Term, other: Term) -> Term:
        """The test that one hand wins, ties or loses against another."""
        other = self.own() if one == other else other  # As in "the rival wins".
        if not self._is_blackjack:
            return formal("showdown(_2, _3) == _1", result, one, other)
        if _DEALER not in (one, other):
            raise InputError("In blackjack, a hand plays against the dealer.")
        player = self._whose(other if one == _DEALER else one)
        player = self.own() if player == _DEALER else player
        if self._size(player):
            self.caveat = "That depends on how the hand is played. Does it stand on these cards?"
        said = text_of(result)
        of_the_player = _OPPOSITE.get(said, said) if one == _DEALER else said
        return formal(_BLACKJACK_RESULTS[of_the_player], player, _DEALER)

    def short_of_a_bust(self, test: Term, pile: Term) -> Term:
        return formal("_1 and not bust(_2)", test, pile) if self._is_blackjack else test

    def kept(self) -> Term:
        """My hand before any draws, even in a sentence about a turn."""
        return self.own()

    def unmulliganed(self, question: Term) -> Term:
        if not any(isinstance(pile.rule, Redraw) for pile in self._names.piles):
            return question
        self.caveat = (
            "Should this count only the games in which the first hand is kept? "
            "To keep every hand instead, take the redraw out of its rule, as in hand: 7; draws: 3."
        )
        return formal("_1 given redraws(_2) == 0", question, self.kept())

    def starting(self, question: Term, side: Term) -> Term:
        """A question whose turns are on the play, or on the draw, unless they say."""

        def started(term: Term) -> Term:
            if is_call(term, *TURN_WORDS):
                return Call(text_of(term), (*term.children, side)[:2])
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


def _pieces(hand: Term) -> Sequence[Term]:
    """Return the piles and cards that are added to make a hand."""
    cards = hand.children[0] if is_call(hand, "alone") else hand
    return added_terms(cards) or [cards]

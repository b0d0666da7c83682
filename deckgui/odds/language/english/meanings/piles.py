"""The grammar's words for piles and places, and for what a sentence says of its deal."""

from deckgui.core.deal_set import BRIDGE_HAND
from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.odds.language.binding.deal import BoundDeal
from deckgui.odds.language.english.meanings.refusals import Unclear
from deckgui.odds.language.english.templates import (
    EACH,
    IT,
    added,
    as_typed,
    whole_number,
)
from deckgui.odds.model.piles import Role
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
)
from deckgui.odds.model.turns import BY_TURN, TURN_WORDS
from deckgui.odds.words.poker import HAND

_OWN_PILES = ("me", "player", "hand", "you", "hero")
_OTHER_PEOPLE = ("dealer", "rival", "opponent", "banker")


class Piles:
    def __init__(
        self, deal: BoundDeal, *, is_until: bool = False, wild: Term | None = None
    ) -> None:
        # Set by a word that makes an assumption. The user is then asked before any figure is given.
        self.caveat = ""
        self._wild = wild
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
        self._counts_the_board = False
        # The kinds of card that the meaning counts.
        self._kinds: set[Term] = set()
        # Its "third card", "first two cards" and "next card".
        self._places_named: list[Term] = []

    def own(self) -> Term:
        named = [name for name in _OWN_PILES if name in self._piles]
        if named or (len(self._piles) == 1 and self._piles[0] not in _OTHER_PEOPLE):
            return Name((named or self._piles)[0])
        if set(self._piles) <= set(_OTHER_PEOPLE):
            raise InputError("No hand of yours is dealt. The game Blackjack (twentyone) has one.")
        return IT

    def if_mine(self, question: Term) -> Term:
        """My hand, unless the question starts from another player's."""
        named = (each for each in walk(question) if text_of(each) in {*self._piles} - self._shared)
        if next(named, self.own()) != self.own():
            raise InputError('Say whose cards those are, as in "given the rival has AA".')
        return self.own()

    def not_the_dealers(self, pile: Term) -> Term:
        """The pile of "a 6", which said of a blackjack dealer is as likely to be the upcard."""
        if self._is_blackjack and not self._size(pile) and pile in (IT, Name("dealer")):
            raise InputError('Say which card, as in "shows a 6" or "has at least one 6".')
        return pile

    def opening_hand(self, pile: Term) -> Term:
        if self._is_blackjack or any(each.is_open_ended for each in self._names.piles):
            raise Unclear('Say which cards, as in "the first card is an ace".')
        return self.own() if pile == IT else pile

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

    def sized(self, number: Term, pile: Term) -> Term:
        size = self._size(pile)
        if size != whole_number(number):
            dealt = f"{size} are dealt" if size else "it is not clear which"
            raise InputError(
                f"This speaks of {counted(whole_number(number), 'card')}, and {dealt}."
            )
        return pile

    def all_sets(self, least: Term, pile: Term) -> Term:
        """Every set of at least so many of a pile's cards."""
        sizes = range(whole_number(least), min(self._size(pile), BRIDGE_HAND) + 1)
        if not sizes:
            raise InputError('Say how many cards, as in "some two or three cards".')
        return Items(tuple(Call("choose", (Number(str(size)), pile)) for size in sizes))

    def one_card(self, pile: Term) -> Term:
        """The pile of a kind with no amount, as in "P(red king)"."""
        if self._size(pile) != 1:
            raise InputError('Say how many, as with "at least one", "exactly two" or "all".')
        return pile

    def card(self, place: Term, pile: Term) -> Term:
        """One card. Beside another, as in "the second beats the first", it is of the same pile."""
        return Call("card", (place, self.whole_of(pile)))

    def first_cards(self, number: Term, pile: Term) -> Term:
        return self._places(range(1, whole_number(number) + 1), pile)

    def last_cards(self, number: Term, pile: Term) -> Term:
        pile = self.whole_of(pile)
        if not (size := self._size(pile)):
            raise InputError("Say which card, by its place from the first.")
        return self._places(range(size + 1 - whole_number(number), size + 1), pile)

    def next_cards(self, number: Term, pile: Term) -> Term:
        """The cards after the one place, or the first few cards, that the sentence names."""
        named = [each for each in self._places_named if not is_call(each, "next_cards")]
        if len(named) != 1 or self._places_named[2:] or self._piles[1:]:
            raise InputError('Say which card, by its place, as in "the second card".')
        start = whole_number(named[0].children[0]) + 1
        return self._places(range(start, start + whole_number(number)), pile)

    def whole_of(self, card: Term) -> Term:
        """The pile that one card is part of."""
        return card.children[1] if is_call(card, "card") else card

    def following(self, place: Term) -> Term:
        return Number(str(whole_number(place) + 1))

    def own_names(self, pile: Term) -> Term:
        if self._cards.are_playing_cards:
            raise InputError('Say what differs, as in "all different ranks".')
        return pile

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

    def _whose(self, pile: Term) -> Term:
        return self.own() if pile == IT else pile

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
        if is_call(pile, "card", *TURN_WORDS):
            return int(not is_call(pile, BY_TURN))
        if added_terms(pile):
            sizes_added = [self._size(each) for each in pile.children]
            return sum(sizes_added) * all(sizes_added)
        first = self._names.whole(0)
        cards = first if pile == IT else self._names.one(as_typed(pile), first)
        return cards.most * cards.is_fixed

    @property
    def _is_blackjack(self) -> bool:
        sizes = [pile.most for pile in self._names.piles if not pile.is_open_ended]
        return "dealer" in self._piles and not self._shared and max(sizes, default=0) < HAND

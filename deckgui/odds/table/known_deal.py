"""A request's piles with what the table shows of them, and the `Deal` that says the same."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NoReturn

from deckgui.core.cards import Card
from deckgui.core.errors import InputError
from deckgui.core.play import with_plays_undone
from deckgui.core.table import Table
from deckgui.core.words import counted, quoted
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.language.question import Question, bind
from deckgui.odds.model.deal import Deal, SeenCards
from deckgui.odds.model.piles import DRAWS, PileSpec
from deckgui.odds.model.rules import Once, Redraw, bottom_of, shuffles_back
from deckgui.odds.model.term import Name, Number
from deckgui.odds.model.turns import turns_in
from deckgui.odds.table.known_piles import displaced, seats_of
from deckgui.odds.table.overfull_piles import surplus_count, surplus_words


def refuse(why: str, field: str = "") -> NoReturn:
    """Raise the refusal of odds from here, with its reason."""
    raise InputError(f"There are no odds from here: {why}.", field)


class _Unseen:
    """Hands out the cards that marks and rules name. Any unseen copy will do."""

    def __init__(self, table: Table) -> None:
        self._table = table
        hands = range(len(table.hands))
        self._seats = {card: seat for seat in hands for card in table.face_up(seat)}
        self._free: dict[Card, dict[int, None]] = {}
        for place, card in enumerate(table.deck):
            if place not in self._seats and place not in table.placed:
                self._free.setdefault(card, {})[place] = None

    def take(self, place: int, claim: str, *, remedy: str = "") -> int:
        card = self._table.deck.cards[place]
        if not (free := self._free.get(card)):
            if card in self._table.cards(self._table.placed):
                refuse(f"{quoted(card.name)} is {claim}, but was put back in the deck")
            copies = (at for at in (place, *self._seats) if self._table.deck.cards[at] == card)
            seat = self._seats[next(at for at in copies if at in self._seats)]
            where = quoted(self._table.hand_name(seat))
            refuse(f"{quoted(card.name)} is {claim}, but lies face up in {where}{remedy}")
        taken = place if place in free else next(iter(free))
        del free[taken]
        return taken


@dataclass(kw_only=True)
class SeatedPile:
    """A pile of the request, together with its present state on the table.

    `seat` is its index among the table's hands, or None if it has no cards there. `lying` is how
    many cards it has there, face up or down.
    """

    bound: Pile
    seat: int | None
    lying: int
    known: list[int]
    # The places whose cards the request does not have in their true order.
    moved: range
    # It has lost cards, and is not refilled.
    is_final: bool = False
    # How many of the known cards are still on top of the deck.
    coming: int = 0
    # Draws that were made, and whose cards count here no more.
    spent: int = 0

    @property
    def name(self) -> str:
        return quoted(self.bound.name)

    @property
    def hidden(self) -> int:
        """How many of its cards lie face down."""
        return max(0, self.lying + self.coming - len(self.known))

    @property
    def size(self) -> int:
        return self.lying if self.is_final else max(self.bound.most - self.spent, self.lying)

    @property
    def is_kept(self) -> bool:
        """Whether it could have been redrawn, but has all its cards and so counts as kept."""
        return shuffles_back(self.bound.rule) and self.lying >= self.size

    @property
    def room(self) -> int:
        """How many more cards it can take from the top of the deck."""
        return self.size - (self.lying + self.coming if self.lying else len(self.known))

    def take_from_the_top(self, card: int) -> None:
        if self.moved or self.hidden:
            start = self.moved.start if self.moved else len(self.known)
            self.moved = range(start, max(self.lying + self.coming, len(self.known)) + 1)
        self.known.append(card)
        self.coming += 1
        if len(self.known) > self.size:
            refuse(f"the card on top of the deck leaves {self.name} no room for a held one")


class KnownDeal:
    """A fresh deal's piles, each matched with its seat on the table.

    `others` are the seats of the hands that are no pile of the deal.
    """

    def __init__(self, fresh: Question, table: Table) -> None:
        self.fresh = fresh
        self._request = request = fresh.request
        self._played = table.cards(card for card, _ in table.played if card not in table.face_down)
        self.played_from = {source for _, source in table.played}
        self.table = table = with_plays_undone(table)
        self._unseen = _Unseen(table)
        seats = seats_of(request, table)
        self.others = sorted(set(range(len(table.hands))).difference(seats))
        self.is_any_seen = sum(map(len, table.hands)) > len(table.face_down)
        self.is_any_seen |= bool(table.placed)
        self.piles = [self._seated(index, seat) for index, seat in enumerate(seats)]
        shown = dict.fromkeys(card for seat in self.others for card in table.face_up(seat))
        self.top = [card for card in table.placed if card in table.on_top]
        self.bottom = [card for card in table.placed if card in table.on_bottom]
        aside = {*shown, *self.bottom}
        marked = [place for place in request.deal.out if place not in aside]
        self.marked_out = len(marked)
        remedy = ". To discard it, unmark it and drag it to the felt"
        taken_out = [self._unseen.take(place, "taken out", remedy=remedy) for place in marked]
        self._out = (*taken_out, *shown)

    @property
    def drawn(self) -> int:
        """How many of the cards on top have been promised to a pile."""
        return sum(pile.coming for pile in self.piles)

    def _seated(self, index: int, seat: int | None) -> SeatedPile:
        table = self.table
        bound = self.fresh.piles[index]
        held = () if index else self._request.deal.held
        # Turns go on, wherever the earlier draws have gone.
        goes_on = bound.name == DRAWS and bool(turns_in(*self._request.terms))
        is_final = seat is not None and table.hand_name(seat) in table.kept and not goes_on
        spent = table.spent.count(bound.name)
        if seat is None or not table.hands[seat]:
            if is_final or (spent >= bound.most > 0 and not goes_on):
                refuse(f"{quoted(bound.name)} has no cards left. Move one there, or Deal again")
            places = [self.fresh.cards.places[card] for card in bound.known]
            claims = ["held"] * len(held) + [f"dealt to {quoted(bound.name)}"] * len(places)
            known = list(map(self._unseen.take, places, claims))
            return SeatedPile(
                bound=bound, seat=None, lying=0, known=known, moved=range(0), spent=spent
            )
        known = list(table.face_up(seat))
        lying = len(table.hands[seat])
        pile = SeatedPile(
            bound=bound, seat=seat, lying=lying, known=known, moved=displaced(table, seat)
        )
        pile.is_final = is_final
        pile.spent = spent
        if bound.name in self.played_from and lying > 1:
            pile.moved = range(lying)
        shown = Counter(table.cards(known))
        for place, card in zip(held, table.cards(held), strict=True):
            shown[card] -= 1
            if shown[card] < 0:
                known.append(self._unseen.take(place, "held"))
                pile.moved = range(max(lying, len(known)))
                if len(known) > pile.size:
                    refuse(f"{quoted(card.name)} is held, but {pile.name} is full without it")
        return pile

    def question(self) -> Question:
        """Return the request from here, bound."""
        try:
            return bind(replace(self._request, deal=self._deal()))
        except InputError as error:  # Its span is in text that the user never saw.
            if surplus := surplus_words(self.table, self._request.deal):
                extra = counted(surplus_count(self.table, self._request.deal), "card")
                refuse(f"{surplus}. Set {extra} aside, by dragging to the bare felt")
            raise InputError(f"With the cards on the table: {error.message}") from None

    def _deal(self) -> Deal:
        """Return the deal with each pile's size and known cards as the table has them."""
        fresh = self._request.deal
        seated = iter(self.piles)
        specs: list[PileSpec] = []
        for spec in fresh.piles:
            members = [next(seated) for _ in spec.member_names]
            is_untouched_group = spec.copies and not any(p.lying or p.coming for p in members)
            specs += [spec] if is_untouched_group else map(self._as_seated, spec.members, members)
        cards = self.table.cards
        unreached = self.top[self.drawn :]
        return replace(
            fresh.with_piles(specs),
            held=tuple(self.piles[0].known),
            out=(*self._out, *unreached, *self.bottom),
            seen=SeenCards(
                played=self._played,
                coming=cards(self.top[: self.drawn]),
                unreached=cards(unreached),
                on_bottom=cards(self.bottom),
            ),
        )

    def _as_seated(self, spec: PileSpec, pile: SeatedPile) -> PileSpec:
        # A hand that was kept is not redrawn, so its rule is dropped. If some of it is face down
        # the rule stays, since it tells us that the whole hand passed the test.
        rule = Once() if pile.is_kept and not pile.hidden else spec.rule
        bottom = bottom_of(spec.rule)
        if bottom and pile.seat == 0 and (owed := self.table.owed):
            if pile.hidden or not pile.is_kept or pile.bound.name in self.played_from:
                refuse(f"{pile.name} has yet to put {counted(owed, 'card')} on the bottom")
            rule = Redraw(Name("true"), 0, replace(bottom, count=Number(str(owed))))
        return replace(
            spec,
            size=None if pile.bound.is_open_ended else pile.size,
            known=() if pile is self.piles[0] else self.table.cards(pile.known),  # Those are held.
            # A hand that is seen is what it is, whatever range it was put on.
            hand_range=spec.hand_range if len(pile.known) < pile.size else None,
            rule=rule,
            spent=pile.spent,
        )

"""A request with the table's face-up cards as its known ones.

The answer never depends on what a face-down card is, nor on the order of the deck but for the cards
seen going on its top or bottom. Where no request says just what the table does, it is refused.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NoReturn

from deckgui.core.cards import Card
from deckgui.core.errors import InputError
from deckgui.core.play import as_drawn
from deckgui.core.table import Table
from deckgui.core.words import counted, quoted
from deckgui.odds.language.rules import WrittenPile, written_piles
from deckgui.odds.measures.pile_size import Redraws
from deckgui.odds.on_table.position import (
    displaced,
    passes,
    piles_read,
    reads_places,
    seats_of,
    stops_in_time,
)
from deckgui.odds.on_table.rewriting import SplitGroups, known_text, rule_text
from deckgui.odds.piles import Pile, Rule
from deckgui.odds.question import Question
from deckgui.odds.request import Request

# The question is bound again for each card that a pile with no size takes from the top.
_MOST_FED = 30
_TAKEN_OUT = "taken out"


def from_here(request: Request, table: Table) -> Request:
    is_begun = table.is_dealt or table.placed
    return question_from_here(request, table).request if is_begun else request


def question_from_here(request: Request, table: Table) -> Question:
    fresh = Question(request)  # Its own mistakes are marked in the text as it was typed.
    return _Position(fresh, table).question() if table.is_dealt or table.placed else fresh


def is_closed(piles: Sequence[Pile], index: int) -> bool:
    """Whether a pile is sure to hold its known cards and no others."""
    pile = piles[index]
    if pile.rule is not Rule.UNTIL or not pile.draws:
        return not pile.draws
    return _passes_as_known(piles, index) is True


def _passes_as_known(piles: Sequence[Pile], index: int) -> bool | None:
    """None if that hangs on unknown cards."""
    pile = piles[index]
    assert pile.test is not None
    if not pile.known:
        return False
    if not all(is_closed(piles, other) for other in piles_read(pile.test.measures) - {index}):
        return None
    return passes(pile, (each.known for each in piles))


def _refuse(why: str, field: str = "") -> NoReturn:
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

    def take(self, place: int, claim: str) -> int:
        card = self._table.deck.cards[place]
        if not (free := self._free.get(card)):
            if card in self._table.cards(self._table.placed):
                _refuse(f"{quoted(card.name)} is {claim}, but was put back in the deck")
            copies = (at for at in (place, *self._seats) if self._table.deck.cards[at] == card)
            seat = self._seats[next(at for at in copies if at in self._seats)]
            where = quoted(self._table.hand_name(seat))
            remedy = ". To discard it, unmark it and drag it to the felt" * (claim == _TAKEN_OUT)
            _refuse(f"{quoted(card.name)} is {claim}, but lies face up in {where}{remedy}")
        taken = place if place in free else next(iter(free))
        del free[taken]
        return taken


@dataclass(kw_only=True)
class _Seated:
    """A pile of the fresh deal, with how many cards are `lying` in it on the table."""

    rule: Pile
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
        return quoted(self.rule.name)

    @property
    def hidden(self) -> int:
        return max(0, self.lying + self.coming - len(self.known))

    @property
    def size(self) -> int:
        return self.lying if self.is_final else max(self.rule.most - self.spent, self.lying)

    @property
    def is_kept(self) -> bool:
        return self.rule.rule is Rule.REDRAW and self.lying >= self.size

    @property
    def room(self) -> int:
        return self.size - (self.lying + self.coming if self.lying else len(self.known))

    def take_from_the_top(self, card: int) -> None:
        if self.moved or self.hidden:
            start = self.moved.start if self.moved else len(self.known)
            self.moved = range(start, max(self.lying + self.coming, len(self.known)) + 1)
        self.known.append(card)
        self.coming += 1
        if len(self.known) > self.size:
            _refuse(f"the card on top of the deck leaves {self.name} no room for a held one")


class _Position:
    def __init__(self, fresh: Question, table: Table) -> None:
        self._fresh = fresh
        self._request = request = fresh.request
        self._played = table.cards(card for card, _ in table.played if card not in table.face_down)
        self._played_from = {source for _, source in table.played}
        self._table = table = as_drawn(table)
        self._unseen = _Unseen(table)
        seats = seats_of(request, table)
        self._others = sorted(set(range(len(table.hands))).difference(seats))
        self._is_any_seen = sum(map(len, table.hands)) > len(table.face_down)
        self._is_any_seen |= bool(table.placed)
        self._piles = [self._seated(index, seat) for index, seat in enumerate(seats)]
        shown = dict.fromkeys(card for seat in self._others for card in table.face_up(seat))
        self._top = [card for card in table.placed if card in table.on_top]
        self._bottom = [card for card in table.placed if card in table.on_bottom]
        self._drawn = 0
        aside = {*shown, *self._bottom}
        marked = [place for place in request.out if place not in aside]
        self._marked_out = len(marked)
        self._out = (*(self._unseen.take(place, _TAKEN_OUT) for place in marked), *shown)

    def _seated(self, index: int, seat: int | None) -> _Seated:
        table = self._table
        rule = self._fresh.piles[index]
        held = () if index else self._request.held
        is_final = seat is not None and table.hand_name(seat) in table.kept
        spent = table.spent.count(rule.name)
        if seat is None or not table.hands[seat]:
            if is_final or spent >= rule.most > 0:
                _refuse(f"{quoted(rule.name)} has no cards left. Move one there, or Deal again")
            places = [self._fresh.cards.places[card] for card in rule.known]
            claims = ["held"] * len(held) + [f"dealt to {quoted(rule.name)}"] * len(places)
            known = list(map(self._unseen.take, places, claims))
            return _Seated(rule=rule, seat=None, lying=0, known=known, moved=range(0), spent=spent)
        known = list(table.face_up(seat))
        lying = len(table.hands[seat])
        pile = _Seated(rule=rule, seat=seat, lying=lying, known=known, moved=displaced(table, seat))
        pile.is_final = is_final
        pile.spent = spent
        if rule.name in self._played_from and lying > 1:
            pile.moved = range(lying)
        shown = Counter(table.cards(known))
        for place, card in zip(held, table.cards(held), strict=True):
            shown[card] -= 1
            if shown[card] < 0:
                known.append(self._unseen.take(place, "held"))
                pile.moved = range(max(lying, len(known)))
                if len(known) > pile.size:
                    _refuse(f"{quoted(card.name)} is held, but {pile.name} is full without it")
        return pile

    def question(self) -> Question:
        self._check_rules()
        if self._table.placed:
            self._use_known_places()
        question = self._bound()
        self._check_places(question)
        for index, pile in enumerate(self._piles):
            if pile.rule.rule is not Rule.COUNT or pile.rule.replaces:
                self._check_hidden_cards(question.piles, index)
        return question

    def _bound(self) -> Question:
        try:
            return Question(self._rewritten())
        except InputError as error:  # Its span is in text that the user never saw.
            raise InputError(f"With the cards on the table: {error}") from None

    def _use_known_places(self) -> None:
        """The cards on top go to the open piles in turn, and those on the bottom to none."""
        table = self._table
        if any(table.placed[card] != at for at, card in enumerate(self._top)):
            _refuse("an unknown card lies above one that was put on top. Draw it, or shuffle again")
        for pile in self._piles:
            if pile.rule.replaces or (pile.rule.rule is Rule.REDRAW and not pile.is_kept):
                _refuse(
                    f"{pile.name} may put cards back, which would move those on the top or the "
                    "bottom of the deck. Deal it, or shuffle again"
                )
        fixed = [pile for pile in self._piles if pile.rule.rule is not Rule.UNTIL]
        if len(fixed) < len(self._piles):
            self._feed_growing_pile(is_alone=not any(pile.room for pile in fixed))
        for pile in fixed:
            for card in self._top[self._drawn :][: pile.room]:
                pile.take_from_the_top(card)
                self._drawn += 1
        wanted = sum(pile.size - pile.lying for pile in fixed)
        if self._bottom and wanted and wanted + self._marked_out > table.placed[self._bottom[0]]:
            self._refuse_bottom("would")

    def _feed_growing_pile(self, *, is_alone: bool) -> None:
        """Where two piles are open and one has no size, no card's place says where it goes."""
        while True:
            question = self._bound()
            piles = question.piles
            growing = (at for at, pile in enumerate(piles) if pile.rule is Rule.UNTIL)
            if not (waiting := [at for at in growing if not is_closed(piles, at)]):
                return
            index = waiting[0]
            pile = self._piles[index]
            is_alone &= len(waiting) == 1
            if self._drawn == len(self._top):
                break
            is_sure = not pile.hidden and _passes_as_known(piles, index) is False
            if not (is_alone and is_sure) or self._drawn == _MOST_FED:
                _refuse(f"{pile.name} has no fixed size, so the card on top may not go to it")
            pile.take_from_the_top(self._top[self._drawn])
            self._drawn += 1
        table = self._table
        is_all_its_own = is_alone and len(table.face_down) == pile.hidden
        is_last = table.rest[len(table.rest) - len(self._bottom) :] == tuple(self._bottom)
        if self._bottom and not (is_all_its_own and is_last and stops_in_time(question, index)):
            self._refuse_bottom("might")

    def _refuse_bottom(self, would: str) -> NoReturn:
        name = quoted(self._table.deck.cards[self._bottom[0]].name)
        _refuse(f"the piles {would} reach {name}, which was put on the bottom of the deck")

    def _rewritten(self) -> Request:
        first = self._piles[0]
        cards = self._table.cards
        unused = self._top[self._drawn :]
        request = replace(
            self._request,
            held=tuple(first.known),
            out=(*self._out, *unused, *self._bottom),
            on_top=cards(self._top[: self._drawn]),
            on_top_unused=cards(unused),
            on_bottom=cards(self._bottom),
            played=self._played,
        )
        if not request.piles.strip():
            return replace(request, cards=first.size)
        piles = iter(self._piles)
        shares = [
            (written, [next(piles) for _ in written.member_names])
            for written in written_piles(request)
        ]
        split = {
            written.name: written.member_names
            for written, members in shares
            if written.copies and any(pile.lying or pile.coming for pile in members)
        }
        groups = SplitGroups(split, len(self._piles))
        texts = []
        for written, members in shares:
            rule = rule_text(written, request.piles, groups)
            if written.copies and written.name not in split:
                texts.append(f"{written.name}: {written.copies} x {written.size or ''} {rule}")
            else:
                texts += [self._pile_text(pile, written, rule) for pile in members]
        return replace(
            request,
            piles="; ".join(map(str.strip, texts)),
            question=groups.named_apart(request.question),
            given=groups.named_apart(request.given),
        )

    def _pile_text(self, pile: _Seated, written: WrittenPile, rule: str) -> str:
        words = [f"{pile.rule.name}:"]
        if written.rule is not Rule.UNTIL:
            words.append(str(pile.size))
        if pile.known and pile is not self._piles[0]:  # The first pile's are `held`.
            words.append(f"with {known_text(self._table.deck, pile.known)}")
        # A kept hand's face-down cards are such as pass its test.
        return " ".join(words if pile.is_kept and not pile.hidden else (*words, rule))

    def _check_rules(self) -> None:
        method = self._fresh.method
        if self._is_any_seen and not method.is_fair:
            _refuse(
                f"after {method.title}, the cards that are seen say something of the order of "
                "the rest, which cannot be counted. Use a fair shuffle",
                "method",
            )
        tests = (pile.rule.test for pile in self._piles if pile.rule.test)
        measures = (*self._fresh.measures, *(each for test in tests for each in test.measures))
        redraws_read = piles_read(each for each in measures if isinstance(each, Redraws))
        for index, pile in enumerate(self._piles):
            if pile.lying and pile.rule.replaces:
                _refuse(f"{pile.name} puts its cards back, and the table cannot show that")
            if pile.lying and index in redraws_read:
                _refuse(
                    f"{pile.name} is dealt already, so its redraws are past. "
                    "Switch off Odds from here for their chances in a fresh deal"
                )
        fixed = (p for p in self._piles if p.rule.rule is not Rule.UNTIL and not p.rule.replaces)
        wanted = sum(pile.size - pile.lying for pile in fixed)
        if wanted > (left := len(self._table.rest)):
            _refuse(f"the piles lack {counted(wanted, 'card')}, and the deck has {left:,}")

    def _check_places(self, question: Question) -> None:
        tests = (pile.test for pile in question.piles if pile.test)
        measures = (*question.measures, *(each for test in tests for each in test.measures))
        for index, pile in enumerate(self._piles):
            if any(reads_places(each, question.piles, index, pile.moved) for each in measures):
                assert pile.seat is not None
                if pile.rule.name in self._played_from:
                    cause = "a played card has no place among its cards. Move it back"
                elif len(pile.known) - pile.coming > len(self._table.face_up(pile.seat)):
                    cause = "a held card has no place among those that lie there"
                else:
                    cause = "a face-down card lies before a face-up one. Turn it, or move it last"
                _refuse(f"the order of {pile.name} matters, and {cause}")

    def _check_hidden_cards(self, piles: Sequence[Pile], index: int) -> None:
        """Under a rule, a face-down card is not just any unseen card."""
        pile = self._piles[index]
        earlier = {at for at in range(index) if self._piles[at].hidden}
        test = pile.rule.test
        if pile.is_kept or (pile.lying and test and pile.rule.rule is Rule.UNTIL):
            assert test is not None
            telling = earlier if pile.is_kept else earlier & piles_read(test.measures)
            if telling and self._is_any_seen:
                self._refuse_hidden(self._piles[min(telling)].name, pile)
        if pile.hidden and not self._can_hide(piles, index):
            self._refuse_hidden(pile.name, pile)
        if pile.is_kept or is_closed(piles, index):
            return
        # The engine would let it draw these.
        later = [each.seat for each in self._piles[index + 1 :] if each.seat is not None]
        for seat in (*later, *self._others):
            if not self._table.face_down.isdisjoint(self._table.hands[seat]):
                self._refuse_hidden(quoted(self._table.hand_name(seat)), pile)

    def _can_hide(self, piles: Sequence[Pile], index: int) -> bool:
        pile = self._piles[index]
        if pile.rule.rule is Rule.UNTIL:  # The hole card is the one that it would draw next.
            return pile.hidden == 1 and _passes_as_known(piles, index) is False
        if pile.is_final or pile.lying != pile.rule.most:
            return False
        if not self._is_any_seen:  # Then it is a fresh deal, if it was dealt in order.
            return all(earlier.lying >= earlier.rule.least for earlier in self._piles[:index])
        # With a limit, how likely a failing hand was to be kept depends on the whole deck.
        return pile.rule.most_redraws is None and all(is_closed(piles, at) for at in range(index))

    def _refuse_hidden(self, where: str, ruled: _Seated) -> NoReturn:
        whose = "its rule" if where == ruled.name else f"the rule of {ruled.name}"
        _refuse(
            f"the face-down cards of {where} cannot be counted along with {whose}. "
            "Turn them over, or put them back in the deck"
        )

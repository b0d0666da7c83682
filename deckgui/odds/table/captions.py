"""A few words for each pile on the table: what the question asks of its face-up cards."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import assert_never

import numpy as np

from deckgui.core.card_text import CardReader
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Table, describe_hand, suit_label
from deckgui.core.words import listed, shortened
from deckgui.odds.engine.outcomes import Outcomes
from deckgui.odds.expressions.measure import DealBatch
from deckgui.odds.expressions.phrases import cards_named, pile_subject
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.expressions.tree import Expression
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.binding.deal import bind_deal
from deckgui.odds.language.binding.pile_names import PileNames
from deckgui.odds.language.binding.poker_rules import cards_in_play
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.language.binding.unnamed_piles import question_scope
from deckgui.odds.language.text.parse_question import read_question
from deckgui.odds.language.text.ranges import write_range
from deckgui.odds.model.piles import Role
from deckgui.odds.model.ranges import HOLE_CARDS
from deckgui.odds.model.request import Request
from deckgui.odds.model.rules import Once, Redraw, Rule, Until, tests_of
from deckgui.odds.model.term import Name, Text
from deckgui.odds.table.caption_words import is_bust, said
from deckgui.odds.table.known_piles import (
    displaced,
    passes,
    piles_read,
    reads_places,
    seats_of,
)
from deckgui.odds.table.overfull_piles import overfull
from deckgui.odds.table.words_asked import WordAsked, WordFinder, as_they_lie

# The question whose caption is the suit counts and the total.
_PLAIN_QUESTION = Name("total")
_LONGEST_PHRASE = 60
_MOST_SUITS_SHOWN = 10

# For each pile of a request, its index among the table's hands.
Seats = Sequence[int | None]


@dataclass
class Caption:
    """The phrases over one hand. They hold while the hands that it `reads` are unchanged."""

    reads: set[int]
    phrases: dict[str, None] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.led_by("")

    def led_by(self, phrase: str) -> str:
        return " · ".join(filter(None, (phrase, *self.phrases)))

    def add(self, phrase: str) -> None:
        if phrase:
            self.phrases[phrase] = None


def captions_for(request: Request, table: Table) -> Job[list[Caption]]:
    """Return a caption for each hand, leaving out what cannot be read or told yet."""
    yield Progress(0)
    captions = [Caption({seat}) for seat in range(len(table.hands))]
    for seat, size in overfull(table, request.deal).items():
        captions[seat].add(f"{len(table.hands[seat]):,} cards, not {size:,}")
    shown = replace(table, hands=tuple(map(table.face_up, range(len(table.hands)))))
    are_plain_hands = request.deal.is_one_hand
    is_plain_question = are_plain_hands and request.question == _PLAIN_QUESTION
    if is_plain_question:
        yield from _describe(shown, captions)
        request = replace(request, question=Name("true"))
    if table.is_dealt:
        with suppress(InputError):
            yield from _Captioner(request, table, shown, captions).run()
    if are_plain_hands and not is_plain_question:
        yield from _describe(shown, captions)
    for pile, at in zip(request.deal.members, seats_of(request, table), strict=True):
        if pile.hand_range and at is not None and len(shown.hands[at]) < HOLE_CARDS:
            captions[at].add(shortened(write_range(pile.hand_range.combos), _LONGEST_PHRASE))
        if isinstance(pile.known, Text) and at is not None and not table.hands[at]:
            with suppress(InputError):
                captions[at].add(cards_named(CardReader(table.deck).read(pile.known.text)))
    for caption, hand, seen in zip(captions, table.hands, shown.hands, strict=True):
        if len(hand) > len(seen):
            caption.add(f"{len(hand) - len(seen):,} face down")
    for seat in range(len(table.names), len(table.hands)):
        if played := table.played_in(seat):
            captions[seat].add(f"{len(played):,} still counted as drawn")
    if table.mulligans and captions and table.hands[0]:
        captions[0].add(f"mulligan {table.mulligans:,}")
    return captions


def _describe(shown: Table, captions: Sequence[Caption]) -> Job[None]:
    """Give each hand that has no caption its suit counts and its total."""
    suits = shown.deck.suits if len(shown.deck.suits) <= _MOST_SUITS_SHOWN else ()
    # A symbol runs straight into its count, but a word or a number would be misread.
    labels = [
        label if len(label) == 1 and not label.isalnum() else f"{label}:"
        for label in map(suit_label, suits)
    ]
    for seat, caption in enumerate(captions):
        if shown.hands[seat] and not caption.phrases:
            hand = shown.hand(seat)
            counts = zip(labels, hand.suit_counts, strict=False)
            caption.add(" ".join(f"{label}{count}" for label, count in counts))
            caption.add(describe_hand(replace(hand, suit_counts=())))
            yield Progress(0)


class _Captioner:
    """Evaluates the question's words on the face-up cards, and adds them to the captions."""

    def __init__(
        self, request: Request, table: Table, shown: Table, captions: Sequence[Caption]
    ) -> None:
        self._table = table
        self._shown = shown
        self._captions = captions
        self._bust_seats: set[int] = set()
        self._written = request.deal.piles
        # Marks are for the odds. But trumps that are out must not stop a poker hand being named.
        out = set(request.deal.out).difference(*shown.hands)
        self._request = request
        if not request.deal.is_one_hand:
            deal = bind_deal(table.deck, replace(request.deal, held=(), out=tuple(out)))
            self._cards = deal.cards
            self._rules = deal.names.piles
            self._sizes = [pile.most for pile in self._rules]
        else:
            self._cards = cards_in_play(
                table.deck, [at for at in range(len(table.deck)) if at not in out], request.deal
            )
            self._rules = []
            self._sizes = [request.deal.hand_size]
        index = {place: at for at, place in enumerate(self._cards.places)}
        self._hands = [[index[card] for card in hand] for hand in shown.hands]

    def _hand(self, seat: int | None) -> list[int]:
        return [] if seat is None else self._hands[seat]

    def _is_all_seen(self, seat: int | None) -> bool:
        return seat is None or len(self._hands[seat]) == len(self._table.hands[seat])

    def run(self) -> Job[None]:
        if self._rules:
            seats = seats_of(self._request, self._table)
            yield from self._caption([seats])
            self._judge_rules(seats)
            for pile, seat in zip(self._rules, seats, strict=True):
                if pile.replaces and seat is not None and self._table.hands[seat]:
                    self._captions[seat].add("drawn with replacement")
            return
        # Each hand is a deal of its own, and those of one size are read together.
        by_size: dict[int, list[Seats]] = {}
        for seat, hand in enumerate(self._hands):
            by_size.setdefault(len(hand), []).append([seat])
        by_size.pop(0, None)
        for deals in by_size.values():
            yield from self._caption(deals)

    def _asked(self, names: PileNames) -> Iterator[WordAsked]:
        """Yield the words of the game's captions, the question, the condition and the rules."""
        request = self._request
        everyone = names.everyone().members
        game = request.deal.game
        captions = map(read_question, game.captions if game else ())
        rules = (pile.rule for pile in self._written for _ in pile.member_names)
        asked = [
            *((term, Scope(pile)) for term in captions for pile in everyone),
            *((term, question_scope(names, *request.terms)) for term in request.terms),
            *(
                (t, Scope(p))
                for rule, p in zip(rules, everyone, strict=True)
                for t in tests_of(rule)
            ),
        ]
        finder = WordFinder(self._cards, names)
        for term, scope in asked:
            yield from finder.within(term, scope)

    def _caption(self, deals: Sequence[Seats]) -> Job[None]:
        """Caption some deals whose piles are alike in size. Each gives a seat for every pile."""
        names = as_they_lie(self._written, self._sizes, [len(self._hand(s)) for s in deals[0]])
        everyone = range(len(self._sizes))
        together: list[WordAsked] = []
        for asked in self._asked(names):
            yield Progress(0)
            read = piles_read(asked.value.expression.measures)
            if len(read) > 1:
                together.append(asked)
            if len(read) == 1:
                self._tell(asked, names, deals, list(read))
            elif _adds_up(asked):  # Each pile's share of it.
                for index in read:
                    self._tell(asked, names, deals, [index])
        # The odds count played cards too, and a sum without them would contradict the answer.
        for asked in () if self._table.played else together:
            yield Progress(0)
            first = asked.selection.parts[0].pile
            others = piles_read(asked.value.expression.measures) - {first}
            self._tell(asked, names, deals, [first, *(at for at in everyone if at in others)])

    def _tell(
        self, asked: WordAsked, names: PileNames, deals: Sequence[Seats], read: Sequence[int]
    ) -> None:
        """Caption the first of the piles that are `read`, counting those not read as empty."""
        value = asked.value
        piles = [
            PileBatch(
                np.array([self._hand(s[at] if at in read else None) for s in deals], np.uint16).T
            )
            for at in range(len(self._sizes))
        ]
        scene = DealBatch(piles, len(deals))
        outcomes = Outcomes([value], self._cards)
        for seats in deals:
            if (own := seats[read[0]]) is not None:
                self._captions[own].reads.update(s for at in read if (s := seats[at]) is not None)
        if not len(piles[read[0]].cards):
            return
        try:
            defined = np.broadcast_to(value.defined.evaluate(scene), len(deals))
            columns = [np.broadcast_to(c.evaluate(scene), len(deals)) for c in outcomes.columns]
        except InputError:
            return
        others = [names.piles[at] for at in read[1:] if len(piles[at].cards)]
        if value.kind is Kind.POKER:  # That it includes the shared piles goes without saying.
            others = [pile for pile in others if pile.role is not Role.SHARED]
        company = f" with {listed([pile_subject(p.name).name for p in others])}" if others else ""
        keys = outcomes.keys(columns).astype(np.int64).tolist()
        for deal, (seats, key) in enumerate(zip(deals, keys, strict=True)):
            own = seats[read[0]]
            if own is not None and defined[deal] and self._can_tell(asked, names, seats):
                outcome = outcomes.outcome(key)
                assert not isinstance(outcome, tuple)
                phrase = said(asked, outcome, self._cards, scene, deal)
                if 0 < len(phrase) <= _LONGEST_PHRASE:
                    self._captions[own].add(phrase + company)
                if is_bust(asked, outcome) and not company:
                    self._bust_seats.add(own)

    def _can_tell(self, asked: WordAsked, names: PileNames, seats: Seats) -> bool:
        """Return whether a phrase would be true, whatever the face-down cards are."""
        measures = asked.value.expression.measures
        for pile, place in {part for measure in measures for part in measure.selection.parts}:
            seat = seats[pile]
            if self._rules and self._rules[pile].replaces:  # A card drawn twice lies there once.
                return False
            if place is not None and place >= len(self._hand(seat)):
                return False
            if seat is not None and not self._is_all_seen(seat):
                moved = displaced(self._table, seat)
                # A count is plainly of the cards in sight, but a statement is about the pile.
                is_a_statement = asked.value.kind is Kind.YES_NO and place is None
                if is_a_statement or any(
                    reads_places(m, names.piles, pile, moved) for m in measures
                ):
                    return False
        return True

    def _judge_rules(self, seats: Seats) -> None:
        """Say of each whole pile what its rule would do with it."""
        hands = list(map(self._hand, seats))

        def is_whole(index: int) -> bool:
            pile = self._rules[index]
            has_its_size = pile.is_open_ended or len(hands[index]) == pile.most
            return bool(hands[index]) and has_its_size and self._is_all_seen(seats[index])

        for index, (pile, seat) in enumerate(zip(self._rules, seats, strict=True)):
            if not pile.tests or pile.replaces or seat is None:
                continue
            read = {index, *piles_read(pile.rule_measures)}
            self._captions[seat].reads.update(s for at in read if (s := seats[at]) is not None)
            if seat in self._bust_seats:
                continue
            redraws = 0 if seat else self._table.mulligans
            if all(map(is_whole, read)) and (verdict := passes(pile, hands, redraws)) is not None:
                self._captions[seat].add(_verdict(pile.rule, passed=verdict))


def _verdict(rule: Rule[Expression], *, passed: bool) -> str:
    """Return what a rule would do with a pile that passed or failed its test."""
    match rule:
        case Once():
            return ""
        case Until():
            return "stops" if passed else "draws again"
        case Redraw():
            return "would keep" if passed else "would mulligan"
    assert_never(rule)


def _adds_up(asked: WordAsked) -> bool:
    """Return whether a word over several piles is the sum of its values for each."""
    value = asked.value
    is_a_count = value.kind is Kind.NUMBER and value.phrase.things is not None
    are_whole = all(part.place is None for part in asked.selection.parts)
    return (
        is_a_count and are_whole and all(measure.ADDS_UP for measure in value.expression.measures)
    )

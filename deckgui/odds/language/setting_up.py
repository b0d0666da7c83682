"""A request's piles, bound: their known cards set aside, their sizes checked, their rules read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckgui.core.errors import InputError
from deckgui.core.spelling import find_more_cards
from deckgui.core.words import counted, quoted
from deckgui.odds.language.binding import Binder, Part
from deckgui.odds.language.calls import card_test
from deckgui.odds.language.deal_words import Share
from deckgui.odds.language.expressions import Expression
from deckgui.odds.language.in_play import InPlay
from deckgui.odds.language.pile_names import PileNames
from deckgui.odds.language.rules import FIELD, WrittenPile, written_piles
from deckgui.odds.language.scope import Scope
from deckgui.odds.language.speech import Subject
from deckgui.odds.language.syntax import Node
from deckgui.odds.language.values import Value
from deckgui.odds.measures.poker import is_poker_hand, poker_hand_named
from deckgui.odds.measures.sums import some_card
from deckgui.odds.piles import MAX_DRAWS, Pile, Rule, Selection
from deckgui.odds.request import Request

# A batch of deals must fit in memory.
MAX_CARDS_DEALT = 50_000


@dataclass(frozen=True)
class SetUp:
    """The cards in play are the `pool` that can be drawn, and then the known ones."""

    cards: InPlay
    names: PileNames
    pool: int
    shares: Sequence[Share]
    parts: Sequence[Part]


def set_up(request: Request) -> SetUp:
    written = written_piles(request)
    known = _known_places(request, written)
    aside = [place for places in known for place in places]
    gone = {*aside, *request.out}
    pool = [place for place in range(len(request.deck)) if place not in gone]
    cards = InPlay(request.deck, [*pool, *aside])
    dealer = _Dealer(request, cards, len(pool))
    dealer.check_sizes(written, known)
    dealer.names.later = [pile.name for pile in written]
    shares = [dealer.add(pile, places) for pile, places in zip(written, known, strict=True)]
    parts = list(dealer.binder.parts.values())
    return SetUp(cards, dealer.names, len(pool), shares, parts)


def _known_places(request: Request, written: Sequence[WrittenPile]) -> list[list[int]]:
    """Each pile's known cards, as places in the new deck."""
    known = [list(request.held), *([] for _ in written[1:])]
    taken = {*request.held, *request.out}
    for pile, places in zip(written, known, strict=True):
        if pile.known is None:
            continue
        start, stop = pile.known
        try:
            places += find_more_cards(request.deck, request.piles[start:stop], taken)
        except InputError as error:
            span = (start + error.span[0], start + error.span[1]) if error.span else pile.known
            raise InputError(str(error), FIELD, span) from None
        taken.update(places)
    return known


class _Dealer:
    """Adds the piles in order, keeping count of how much of the deck they can use."""

    def __init__(self, request: Request, cards: InPlay, pool: int) -> None:
        self.names = PileNames()
        self.binder = Binder(cards, self.names, request.piles, FIELD)
        self._request = request
        self._cards = cards
        self._next_known = pool
        self._most_left = pool
        self._least_left = pool

    def check_sizes(self, written: Sequence[WrittenPile], known: Sequence[list[int]]) -> None:
        in_play = len(self._cards.places)
        has = f"the deck has {in_play:,}{' left in it' if self._request.out else ''}"
        if not self._request.piles.strip():
            hand = f"A hand of {counted(self._request.cards, 'card')}"
            if not 1 <= self._request.cards <= in_play:
                raise InputError(f"{hand} cannot be dealt: {has}.", "cards")
            if len(known[0]) > self._request.cards:
                raise InputError(f"{hand} cannot hold the {len(known[0])} held ones.", "cards")
        needed = 0
        for pile, places in zip(written, known, strict=True):
            if pile.size is not None and len(places) > pile.size:
                message = f"{quoted(pile.name)} has {counted(pile.size, 'card')}"
                raise InputError(
                    f"{message}, so it cannot hold {len(places)} known ones.", FIELD, pile.span
                )
            least = len(places) if pile.replaces else max(pile.size or 1, len(places))
            needed += least + ((pile.copies or 1) - 1) * (0 if pile.replaces else pile.size or 1)
        if needed > in_play:
            raise InputError(f"These piles need {needed:,} cards, and {has}.", FIELD)

    def add(self, written: WrittenPile, known_places: Sequence[int]) -> Share:
        with self.binder.blaming(written.span):
            added = [
                self._add_one(written, name, 0 if at else len(known_places))
                for at, name in enumerate(written.member_names)
            ]
            if written.copies:
                self.names.add_group(written.name, [pile for pile, _ in added])
        pile, test = added[0]
        known = [self._request.deck.cards[place] for place in known_places]
        return Share(written, size=pile.most, known=known, test=test.speech if test else None)

    def _add_one(
        self, written: WrittenPile, name: str, known: int
    ) -> tuple[Selection, Value | None]:
        pile = self._sized(written, name, known)
        selection = self.names.add(pile)
        if written.test is None:
            return selection, None
        if pile.rule is Rule.REDRAW and pile.known and pile.draws:
            self._cards.note(
                f"The known cards of {quoted(name)} stay through a redraw, and only its other "
                "cards are dealt afresh. A real mulligan would put them all back."
            )
        # A test is made of the pile as it grows, or before it is kept.
        least = min(1, pile.least) if pile.rule is Rule.UNTIL else pile.least
        subject = Subject("that pile") if written.copies else selection.subject
        own = replace(selection, least=least, subject=subject)
        test = self._rule_test(written.test, own, pile.rule)
        self.names.piles[-1] = replace(pile, test=test.top)
        return selection, test

    def _sized(self, written: WrittenPile, name: str, known: int) -> Pile:
        if written.rule is Rule.UNTIL:
            draws = MAX_DRAWS if written.replaces else self._most_left
        else:
            draws = (written.size or known) - known
        if draws > MAX_DRAWS:
            raise InputError(f"A pile takes at most {MAX_DRAWS:,} cards with replacement.")
        if written.replaces and draws and not self._most_left:
            raise InputError(f"No cards are left for {quoted(name)} to draw.")
        wanted = min(draws, 1) if written.replaces or written.rule is Rule.UNTIL else draws
        pile = Pile(
            name=name,
            draws=draws,
            known=tuple(range(self._next_known, self._next_known + known)),
            rule=written.rule,
            most_redraws=written.most_redraws,
            replaces=written.replaces,
            may_fall_short=wanted > self._least_left,
        )
        if sum(each.most for each in (*self.names.piles, pile)) > MAX_CARDS_DEALT:
            raise InputError(
                f"The piles of one deal may come to at most {MAX_CARDS_DEALT:,} cards."
            )
        self._next_known += known
        if not written.replaces:
            self._least_left = max(0, self._least_left - draws)
            self._most_left = max(0, self._most_left - (0 if written.rule is Rule.UNTIL else draws))
        return pile

    def _rule_test(self, node: Node, own: Selection, rule: Rule) -> Value:
        """A growing pile can skip a poker hand, so `until pair` stops at a better one too."""
        words = self.binder.words
        is_a_hand = node.form == "word" and poker_hand_named(node.text)
        if is_a_hand and not words.tests.knows(node.text):
            if rule is Rule.UNTIL:
                return is_poker_hand(words.calling(node.text, own), or_better=True)
            advice = f"To keep them, write {node.text} or better."
            self._cards.note(f"Hands better than {quoted(node.text)} are redrawn too. {advice}")
        if rule is Rule.UNTIL:
            return self._stop_test(node, own)
        return self.binder.test(node, Scope(own))

    def _refuse_two_cards_as_one(self, node: Node, of_card: Expression) -> None:
        """`until ace and king` would wait for one card that is both."""
        are_kinds = node.operators[:1] == ("and",) and all(
            child.form in ("word", "text") for child in node.children
        )
        if are_kinds and not self._cards.each_card(of_card).any():
            each = (f"{self.binder.written(child.span)} >= 1" for child in node.children)
            advice = f"To wait for one of each, write until {' and '.join(each)}."
            raise InputError(f"No one card is all of these. {advice}", FIELD, node.span)

    def _stop_test(self, node: Node, own: Selection) -> Value:
        """`until ace` waits for one such card."""
        binder = self.binder
        if of_card := card_test(binder, node, Scope(own)):
            if of_card.top.is_of_the_card_alone:
                self._refuse_two_cards_as_one(node, of_card.top)
            return some_card(binder.words.calling("until", own, of_card))
        test = binder.test(node, Scope(own))
        read = (measure.selection for measure in test.top.measures)
        if any(len(cards.parts) > 1 for cards in read) and not self.names.piles[-1].known:
            name = quoted(self.names.piles[-1].name)
            self._cards.note(f"{name} takes at least one card, even where its test already passes.")
        return test

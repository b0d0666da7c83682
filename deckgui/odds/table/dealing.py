"""Dealing a game's piles on the table, from the deck as it lies and by the odds' own rules."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, cycle, groupby, islice
from textwrap import shorten
from typing import assert_never

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress, at_once, finish
from deckgui.core.notation import write_cards
from deckgui.core.table import Table
from deckgui.core.words import counted, quoted
from deckgui.odds.language.binding.deal import bind_deal
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.piles import MAX_DRAWS
from deckgui.odds.model.rules import MAX_REDRAWS, Once, Redraw, Until
from deckgui.odds.table.bottoming import bottomed, with_cards_owed
from deckgui.odds.table.known_piles import pile_passes
from deckgui.odds.table.range_dealing import with_ranges_dealt
from deckgui.odds.table.seats import has_seats_for, seated_for, with_hand

Reshuffler = Callable[[Table], Job[Table]]
# More could not be read before the message fades.
LONGEST_NEWS = 160


class GameDeal:
    """Completes a game's piles on the table, keeping any cards that were laid there by hand.

    `reshuffle` shuffles the undealt cards. `news` tells what the table itself cannot show. After a
    `mulligan`, it is for the player to judge the hand, and not for its rule.
    """

    def __init__(
        self,
        table: Table,
        deal: Deal,
        *,
        blocks: bool,
        reshuffle: Reshuffler,
        mulligan: bool = False,
    ) -> None:
        game = deal.game
        bound = bind_deal(table.deck, deal)
        self._deal = deal
        self._bound = bound
        self._bound = bound
        self._piles = bound.names.piles
        self._places = bound.cards.places
        self._indices = {place: at for at, place in enumerate(self._places)}
        self._blocks = blocks
        self._reshuffle = reshuffle
        self._face_down = game.face_down if game else ()
        dealt_later = {later.pile for later in game.later_deals} if game else set()
        self._mulligan = mulligan
        self.table = table if has_seats_for(table, deal) else seated_for(table, deal)
        left = dealt_later | self.table.kept
        self._dealt_now = [at for at, pile in enumerate(self._piles) if pile.name not in left]
        self.news: list[str] = []

    @property
    def is_complete(self) -> bool:
        return not any(map(self._wants_cards, self._dealt_now))

    def deal(self) -> Job[Table]:
        before = self.table.hands
        self._lay_known_cards()
        if self.table.is_unshuffled and self.table.rest:
            self.table = yield from self._reshuffle(self.table)
        self.table = yield from with_ranges_dealt(self.table, self._bound, self._dealt_now)
        for size, together in groupby(self._dealt_now, self._size_in_a_round):
            if size:
                self._deal_round(list(together))
                continue
            for index in together:
                yield from self._deal_by_rule(index)
        # A rival is put on a range for want of seeing the cards.
        on_a_range = {at for at, pile in enumerate(self._deal.members) if at and pile.hand_range}
        hidden = (
            card
            for index, pile in enumerate(self._piles)
            if pile.name in self._face_down or index in on_a_range
            for card in self.table.hands[index][len(before[index]) + len(pile.known) :]
        )
        return replace(self.table, face_down=self.table.face_down.union(hidden))

    def _size_in_a_round(self, index: int) -> int:
        """Return a pile's size if it is dealt round the table with its like, and else 0."""
        pile = self._piles[index]
        return pile.most if pile.is_plain and not self._blocks else 0

    def _wants_cards(self, index: int) -> bool:
        pile = self._piles[index]
        hand = self.table.hands[index]
        if pile.replaces or not hand:
            return not hand and not (pile.may_stay_empty and self._passes(index, hand))
        if pile.is_open_ended:
            return bool(self.table.rest) and not self._passes(index, hand)
        return len(hand) < pile.most and not (pile.may_fall_short and not self.table.rest)

    def _passes(self, index: int, hand: Sequence[int], redraws: int = 0) -> bool:
        piles = ([self._indices[c] for c in p] for p in (*self.table.hands[:index], hand))
        return pile_passes(self._piles[index], piles, redraws)

    def _lay_known_cards(self) -> None:
        for index, pile in enumerate(self._piles):
            if self.table.hands[index] or pile.name in self.table.kept:
                continue
            for known in pile.known:
                card = self.table.deck.cards[self._places[known]]
                copies = (at for at in self.table.rest if self.table.deck.cards[at] == card)
                if (place := next(copies, None)) is None:
                    raise InputError(
                        f"{quoted(pile.name)} is dealt {card.name}, which lies in another pile; "
                        "Gather first."
                    )
                self._add(index, [place])

    def _add(self, index: int, cards: Sequence[int]) -> None:
        self.table = with_hand(self.table, index, (*self.table.hands[index], *cards))

    def _top(self, count: int, index: int) -> Sequence[int]:
        rest = self.table.rest
        if count > len(rest) and not self._piles[index].may_fall_short:
            raise InputError(
                f"The deck has too few cards left for {quoted(self._piles[index].name)}; "
                "Gather or Shuffle first."
            )
        return rest[: max(0, count)]

    def _deal_round(self, indices: Sequence[int]) -> None:
        """Deal a card at a time to each of these piles that is still short."""
        short = {at: max(0, self._piles[at].most - len(self.table.hands[at])) for at in indices}
        new: dict[int, list[int]] = {at: [] for at in indices}
        turns = (at for at in cycle(indices) if len(new[at]) < short[at])
        for card in self._top(sum(short.values()), indices[-1]):
            new[next(turns)].append(card)
        for index, cards in new.items():
            self._add(index, cards)

    def _deal_by_rule(self, index: int) -> Job[None]:
        pile = self._piles[index]
        match pile.rule:
            case Once():
                yield from self._draw_until_kept(index, limit=0)
            case Redraw(_, limit):
                yield from self._draw_until_kept(index, limit)
            case Until() if pile.replaces:
                yield from self._draw_with_replacement_until(index)
            case Until():
                while self.table.rest and self._wants_cards(index):
                    self._add(index, self.table.rest[:1])
                    yield Progress(0)
            case _:
                assert_never(pile.rule)

    def _draw_until_kept(self, index: int, limit: int | None) -> Job[None]:
        """Fill a pile of a fixed size, and again after each failed test up to the limit."""
        pile = self._piles[index]
        if pile.replaces:
            yield from self._redraw_with_replacement(index, limit)
            return
        if not self._wants_cards(index):
            return
        staying = self.table.hands[index]
        for redraws in range(MAX_REDRAWS + 1):
            hand = (*staying, *self._top(pile.most - len(staying), index))
            if self._mulligan or redraws == limit or self._passes(index, hand, redraws):
                mulligans = self.table.mulligans + (0 if index else redraws)
                self.table = replace(with_hand(self.table, index, hand), mulligans=mulligans)
                self._tell_of_redraws(pile.name, redraws)
                if pile.bottoming and not self._mulligan:
                    going = int(pile.bottoming.count(redraws))
                    self.table, news = bottomed(self.table, self._bound, index, going, len(staying))
                    self.news += filter(None, [news])
                return
            self.table = yield from self._reshuffle(self.table)
        raise self._never_passed(index, f"{MAX_REDRAWS:,} deals")

    def _replaced_cards(self, index: int) -> Iterator[int] | None:
        """Return endless draws with replacement, or None if the pile has been drawn already."""
        hand = self.table.hands[index]
        rest = self.table.rest
        if len(hand) > len(self._piles[index].known) or not rest:
            return None
        chance = random.Random(str(rest))  # The order has been shuffled, and so seeds the draws.
        deck = (*rest, *hand)  # The known cards went back too.
        # The two calls use the generator differently, and a seed's deal must never change.
        if self._piles[index].is_open_ended:
            return (chance.choice(deck) for _ in count())
        return (chance.choices(deck)[0] for _ in count())

    def _draw_with_replacement_until(self, index: int) -> Job[None]:
        if (cards := self._replaced_cards(index)) is None:
            return
        drawn = list(self.table.hands[index])
        while not ((drawn or self._piles[index].may_stay_empty) and self._passes(index, drawn)):
            if len(drawn) >= MAX_DRAWS:
                raise self._never_passed(index, f"{MAX_DRAWS:,} cards")
            drawn.append(next(cards))
            yield Progress(0)
        self._lay_once(index, drawn)

    def _redraw_with_replacement(self, index: int, limit: int | None) -> Job[None]:
        if (cards := self._replaced_cards(index)) is None:
            return
        pile = self._piles[index]
        for redraws in range(MAX_REDRAWS + 1):
            drawn = [*self.table.hands[index], *islice(cards, pile.draws)]
            if redraws == limit or self._passes(index, drawn, redraws):
                self._tell_of_redraws(pile.name, redraws)
                self._lay_once(index, drawn)
                return
            yield Progress(0)
        raise self._never_passed(index, f"{MAX_REDRAWS:,} deals")

    def _lay_once(self, index: int, drawn: Sequence[int]) -> None:
        self.table = with_hand(self.table, index, list(dict.fromkeys(drawn)))
        if len(self.table.hands[index]) < len(drawn):
            in_full = shorten(write_cards(self.table.cards(drawn)), LONGEST_NEWS)
            self.news.append(
                f"Each card lies once; in full, {self._piles[index].name} drew {in_full}"
            )

    def _tell_of_redraws(self, name: str, redraws: int) -> None:
        if redraws:
            self.news.append(f"{name.capitalize()} was redrawn {counted(redraws, 'time')}.")

    def _never_passed(self, index: int, after: str) -> InputError:
        return InputError(f"{quoted(self._piles[index].name)} had not passed its test in {after}.")


def dealt_after_mulligan(shuffled: Table, deal: Deal, *, blocks: bool, count: int) -> Table:
    """Return the game dealt again, from a deck that every card has been shuffled back into."""

    dealer = GameDeal(
        shuffled,
        deal,
        blocks=blocks,
        reshuffle=lambda table: at_once(lambda: table),
        mulligan=True,
    )
    return with_cards_owed(replace(finish(dealer.deal()), mulligans=count), deal)

"""Dealing a game's piles on the table, from the deck as it lies and by the odds' own rules."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, groupby
from textwrap import shorten

import numpy as np

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.notation import write_cards
from deckgui.core.table import Table
from deckgui.core.words import counted, quoted
from deckgui.odds.language.setting_up import set_up
from deckgui.odds.on_table.position import one_deal
from deckgui.odds.on_table.seats import has_seats_for, seated_for, with_hand
from deckgui.odds.piles import MAX_DRAWS, MAX_REDRAWS, Rule
from deckgui.odds.request import Request
from deckgui.odds.seating import Seating

Reshuffler = Callable[[Table], Job[Table]]
# More could not be read before the message fades.
LONGEST_NEWS = 160


class GameDeal:
    """Completes the piles, keeping any cards that were laid in them by hand.

    `reshuffle` shuffles the undealt cards. `news` tells what the table itself cannot show.
    After a `mulligan`, it is for the player to judge the hand, and not for its rule.
    """

    def __init__(
        self,
        table: Table,
        seats: Seating,
        *,
        blocks: bool,
        reshuffle: Reshuffler,
        mulligan: bool = False,
    ) -> None:
        piles = seats.piles
        game = seats.game
        deal = set_up(Request(deck=table.deck, question="", piles=piles, game=game))
        self._piles = deal.names.piles
        self._places = deal.cards.places
        self._indices = {place: at for at, place in enumerate(self._places)}
        self._blocks = blocks
        self._reshuffle = reshuffle
        self._face_down = game.face_down if game else ()
        for_steps = {step.pile for step in game.steps} if game else set()
        self._mulligan = mulligan
        self.table = table if has_seats_for(table, piles) else seated_for(table, piles)
        left = for_steps | self.table.kept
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
        for size, together in groupby(self._dealt_now, self._size_in_a_round):
            if size:
                self._deal_round(list(together))
                continue
            for index in together:
                yield from self._deal_by_rule(index)
        hidden = (
            card
            for index, pile in enumerate(self._piles)
            if pile.name in self._face_down
            for card in self.table.hands[index][len(before[index]) + len(pile.known) :]
        )
        return replace(self.table, face_down=self.table.face_down.union(hidden))

    def _size_in_a_round(self, index: int) -> int:
        pile = self._piles[index]
        return pile.most if pile.is_plain and not self._blocks else 0

    def _wants_cards(self, index: int) -> bool:
        pile = self._piles[index]
        hand = self.table.hands[index]
        if pile.replaces or not hand:
            return not hand and not (pile.may_stay_empty and self._passes(index, hand))
        if pile.rule is Rule.UNTIL:
            return bool(self.table.rest) and not self._passes(index, hand)
        return len(hand) < pile.most and not (pile.may_fall_short and not self.table.rest)

    def _passes(self, index: int, hand: Sequence[int]) -> bool:
        test = self._piles[index].test
        assert test is not None
        piles = (*self.table.hands[:index], hand)
        deal = one_deal([self._indices[card] for card in pile] for pile in piles)
        return bool(np.all(test.evaluate(deal)))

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
        """A card at a time to each pile that is still short."""
        short = {at: max(0, self._piles[at].most - len(self.table.hands[at])) for at in indices}
        new: dict[int, list[int]] = {at: [] for at in indices}
        turns = (at for at in cycle(indices) if len(new[at]) < short[at])
        for card in self._top(sum(short.values()), indices[-1]):
            new[next(turns)].append(card)
        for index, cards in new.items():
            self._add(index, cards)

    def _deal_by_rule(self, index: int) -> Job[None]:
        pile = self._piles[index]
        if pile.replaces:
            yield from self._draw_with_replacement(index)
        elif pile.rule is Rule.UNTIL:
            while self.table.rest and self._wants_cards(index):
                self._add(index, self.table.rest[:1])
                yield Progress(0)
        elif self._wants_cards(index):
            yield from self._draw_until_kept(index)

    def _draw_until_kept(self, index: int) -> Job[None]:
        pile = self._piles[index]
        staying = self.table.hands[index]
        for redraws in range(MAX_REDRAWS + 1):
            hand = (*staying, *self._top(pile.most - len(staying), index))
            is_last = self._mulligan or pile.test is None or redraws == pile.most_redraws
            if is_last or self._passes(index, hand):
                mulligans = self.table.mulligans + (0 if index else redraws)
                self.table = replace(with_hand(self.table, index, hand), mulligans=mulligans)
                self._tell_of_redraws(pile.name, redraws)
                return
            self.table = yield from self._reshuffle(self.table)
        raise self._never_passed(index, f"{MAX_REDRAWS:,} deals")

    def _draw_with_replacement(self, index: int) -> Job[None]:
        pile = self._piles[index]
        hand = self.table.hands[index]
        rest = self.table.rest
        if len(hand) > len(pile.known) or not rest:
            return
        chance = random.Random(str(rest))  # The order has been shuffled, and so seeds the draws.
        rest = (*rest, *hand)  # The known cards went back too.
        most_redraws = MAX_REDRAWS if pile.most_redraws is None else pile.most_redraws
        drawn = list(hand)
        if pile.rule is Rule.UNTIL:
            while not ((drawn or pile.may_stay_empty) and self._passes(index, drawn)):
                if len(drawn) >= MAX_DRAWS:
                    raise self._never_passed(index, f"{MAX_DRAWS:,} cards")
                drawn.append(chance.choice(rest))
                yield Progress(0)
        else:
            for redraws in range(most_redraws + 1):
                drawn = [*hand, *chance.choices(rest, k=pile.draws)]
                if pile.test is None or redraws == pile.most_redraws or self._passes(index, drawn):
                    self._tell_of_redraws(pile.name, redraws)
                    break
                yield Progress(0)
            else:
                raise self._never_passed(index, f"{MAX_REDRAWS:,} deals")
        self.table = with_hand(self.table, index, list(dict.fromkeys(drawn)))
        if len(self.table.hands[index]) < len(drawn):
            in_full = shorten(write_cards(self.table.cards(drawn)), LONGEST_NEWS)
            self.news.append(f"Each card lies once; in full, {pile.name} drew {in_full}")

    def _tell_of_redraws(self, name: str, redraws: int) -> None:
        if redraws:
            self.news.append(f"{name.capitalize()} was redrawn {counted(redraws, 'time')}.")

    def _never_passed(self, index: int, after: str) -> InputError:
        return InputError(f"{quoted(self._piles[index].name)} had not passed its test in {after}.")

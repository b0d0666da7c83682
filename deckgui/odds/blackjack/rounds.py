"""Rounds of blackjack on the table, through one shoe.

The table holds the whole state of a round, so it can be saved, undone or laid out by hand. A hand
that has stood is `kept`. A lone upcard has been peeked under, even if no hole card lies there.
"""

import random
from dataclasses import dataclass, replace

from deckgui.core.errors import InputError
from deckgui.core.play import Elsewhere, flipped, moved
from deckgui.core.table import Pile, Table
from deckgui.odds.blackjack import rules
from deckgui.odds.blackjack.rules import BEST_TOTAL, DEALER_STANDS, TEN, Choice, Points
from deckgui.odds.model.deal import Deal

# The game's own seats, and the two that it adds when they are needed.
ME = "me"
DEALER = "dealer"
SPLIT = "split"
DISCARDS = "discards"
_LAYOUT = ((DISCARDS, DEALER), (ME, SPLIT))
# The shoe is shuffled once less than this share of it is left.
_CUT = 0.25
# Enough to bust two hands, and then bring the dealer to 17.
_POINTS_FOR_A_ROUND = 2 * (BEST_TOTAL + TEN) + DEALER_STANDS


def is_played(deal: Deal) -> bool:
    """Return whether a deal is the game with a player, and its piles are unchanged."""
    return bool(deal.game and deal.game.piles_hitting_soft_17) and deal.is_as_listed


def hits_soft_17(deal: Deal) -> bool:
    return deal.game is not None and deal.text == deal.game.piles_hitting_soft_17


def seat_rows(table: Table) -> list[list[int]]:
    """Return the seats as they lie on the felt, row by row."""
    return [[table.names.index(name) for name in row if name in table.names] for row in _LAYOUT]


def _cards(table: Table, name: str) -> Pile:
    return table.hands[table.names.index(name)] if name in table.names else ()


def _points(table: Table, cards: Pile) -> list[int]:
    points = table.deck.cached(rules.card_points)
    return [points[card] for card in cards]


@dataclass(frozen=True)
class Round:
    """What a player can see of a round. It never reads a face-down card."""

    table: Table
    hits_soft_17: bool
    # The player's one or two hands, by their seats' names.
    hands: dict[str, Points]
    showing: Points

    @classmethod
    def on(cls, table: Table, deal: Deal) -> "Round":
        """Return the round on a table, or raise InputError to say what the table lacks."""
        names = [ME, SPLIT] if _cards(table, SPLIT) else [ME]
        hands: dict[str, Points] = {name: _points(table, _cards(table, name)) for name in names}
        dealer = _cards(table, DEALER)
        showing = _points(table, tuple(card for card in dealer if card not in table.face_down))
        if not (hands[ME] or dealer):
            raise InputError("Press Deal, or click an empty slot to choose its cards.")
        if not showing or any(len(hand) < 2 for hand in hands.values()):
            raise InputError("Each hand needs two cards, and the dealer an upcard. Place or Deal.")
        hole = dealer if len(dealer) == 2 else ()
        if table.face_down.difference(hole):
            raise InputError("Only the dealer's hole card lies face down. Flip the others.")
        return cls(table, hits_soft_17(deal), hands, showing)

    @property
    def is_split(self) -> bool:
        return SPLIT in self.hands

    @property
    def live(self) -> list[str]:
        """The hands that are not bust."""
        return [name for name, hand in self.hands.items() if rules.total(hand) <= BEST_TOTAL]

    @property
    def dealer_draws(self) -> bool:
        """Whether the dealer would take a card. Against a natural or a bust, there is no need."""
        is_natural = rules.is_natural(self.hands[ME]) and not self.is_split
        draws = rules.dealer_draws(self.showing, hits_soft_17=self.hits_soft_17)
        return draws and bool(self.live) and not is_natural

    @property
    def turn(self) -> str | None:
        """The hand that is to be played, or None if the round is over."""
        if rules.is_natural(self.showing) or not self.live:
            return None
        # Cards that were flipped by hand may leave the dealer unfinished after the last stand.
        last = self.live[-1] if len(self.showing) < 2 or self.dealer_draws else None
        return next((name for name in self.live if name not in self.table.kept), last)

    @property
    def choices(self) -> tuple[Choice, ...]:
        if (name := self.turn) is None:
            return ()
        if name in self.table.kept:
            return (Choice.STAND,)
        return rules.choices(self.hands[name], is_split=self.is_split)

    @property
    def unseen(self) -> Points:
        """The shoe and the hole card, sorted so that nothing tells which is which."""
        return sorted(_points(self.table, (*self.table.rest, *self.table.face_down)))

    @property
    def payoffs(self) -> dict[str, float]:
        """What each hand has gained, once the round is over."""
        return {
            name: rules.payoff(hand, self.showing, is_split=self.is_split)
            * (2 if name in self.table.doubled else 1)
            for name, hand in self.hands.items()
        }


def is_peeked(table: Table, deal: Deal) -> bool:
    """Return whether the player knows that the dealer, who might have had a natural, has none."""
    if not (deal.game and deal.game.piles_hitting_soft_17):  # A pin may vary the piles' numbers.
        return False
    try:
        return Round.on(table, deal).showing in ([rules.ACE], [TEN])
    except InputError:
        return False


def seat_in_play(table: Table, deal: Deal) -> int | None:
    """Return the seat whose turn it is, if a split has made two to choose from."""
    try:
        now = Round.on(table, deal)
    except InputError:
        return None
    return table.names.index(now.turn) if now.is_split and now.turn else None


def is_dealt(table: Table) -> bool:
    return len(_cards(table, ME)) >= 2 and len(_cards(table, DEALER)) >= 2


def needs_shuffling(table: Table) -> bool:
    is_short = sum(_points(table, table.rest)) < _POINTS_FOR_A_ROUND
    return is_short or len(table.rest) < _CUT * len(table.deck)


def cleared(table: Table) -> Table:
    """Return the table with the round's cards face up among the discards."""
    going = [card for name in (ME, SPLIT, DEALER) for card in _cards(table, name)]
    table = _given(table, DISCARDS, tuple(going)) if going else table
    table = replace(
        table, face_down=table.face_down.difference(going), kept=frozenset(), doubled=frozenset()
    )
    if SPLIT not in table.names:
        return table
    at = table.names.index(SPLIT)
    return replace(
        table,
        names=(*table.names[:at], *table.names[at + 1 :]),
        hands=(*table.hands[:at], *table.hands[at + 1 :]),
    )


def dealt(table: Table, deal: Deal) -> Table:
    """Bring the player and the dealer up to two cards, and peek. A natural ends the round."""
    for cards in (1, 2):
        for name in (ME, DEALER):
            if len(_cards(table, name)) < cards:
                table = _drawn(table, name)
                if (name, cards) == (DEALER, 2) and table.face_up(table.names.index(DEALER))[1:]:
                    table = flipped(table, _cards(table, DEALER)[1:])
    if any(rules.is_natural(_points(table, _cards(table, name))) for name in (ME, DEALER)):
        return _played_out(replace(table, kept=table.kept | {ME}), deal)
    return table


def played(table: Table, deal: Deal, choice: Choice) -> Table:
    """Make one of the round's choices. After the last hand, the dealer plays out."""
    name = Round.on(table, deal).turn
    assert name is not None
    table = _with_peeked_hole(table)
    if choice is Choice.SPLIT:
        table = _drawn(_drawn(_given(table, SPLIT, _cards(table, ME)[1:]), ME), SPLIT)
    elif choice is not Choice.STAND:
        table = _drawn(table, name)
    now = Round.on(table, deal)
    done = {each for each, hand in now.hands.items() if rules.total(hand) >= BEST_TOTAL}
    if choice in (Choice.STAND, Choice.DOUBLE):
        done.add(name)
    elif choice is Choice.SPLIT and rules.takes_one_card(now.hands[ME][0]):
        done.update(now.hands)
    doubled = table.doubled | {name} if choice is Choice.DOUBLE else table.doubled
    table = replace(table, kept=table.kept | done, doubled=doubled)
    return _played_out(table, deal) if table.kept >= now.hands.keys() else table


def reopened(before: Table, after: Table) -> Table:
    """Return the table after a move by hand, with each hand that it bears on yet to be played."""
    changed = {name for name in (ME, SPLIT, DEALER) if _cards(before, name) != _cards(after, name)}
    opened = {ME, SPLIT} if DEALER in changed else changed
    return replace(after, kept=after.kept - opened, doubled=after.doubled - opened)


def _given(table: Table, name: str, cards: Pile) -> Table:
    """Move cards to a seat, which is added if the table lacks it."""
    if name not in table.names:
        at = len(table.names)
        hands = (*table.hands[:at], (), *table.hands[at:])
        table = replace(table, names=(*table.names, name), hands=hands)
    return moved(table, cards, table.names.index(name))


def _drawn(table: Table, name: str) -> Table:
    if not table.rest:
        raise InputError("The shoe has run out. Press Next round for a new one.")
    return _given(table, name, table.rest[:1])


def _played_out(table: Table, deal: Deal) -> Table:
    table = replace(table, face_down=table.face_down.difference(_cards(table, DEALER)))
    while Round.on(table, deal).dealer_draws:
        table = _drawn(table, DEALER)
    return table


def _with_peeked_hole(table: Table) -> Table:
    """Return the table with a hole card that makes no natural, if the upcard was laid by hand.

    Any such card of the shoe is as likely. Taking the first would leave the others on top.
    """
    seat = table.names.index(DEALER)
    upcard = table.face_up(seat)
    hole = tuple(table.face_down)

    def may_lie_there(card: int) -> bool:
        return not rules.is_natural(_points(table, (*upcard, card)))

    if len(upcard) > 1 or (hole and may_lie_there(hole[0])):
        return table
    fitting = [card for card in table.rest if may_lie_there(card) and card not in table.placed]
    if not fitting:
        raise InputError("The shoe has no hole card that would not give the dealer a natural.")
    card = random.Random(str(table.rest)).choice(fitting)  # The shuffled order seeds the choice.
    if hole:
        table = moved(table, hole, Elsewhere.DECK, before=card)
    return flipped(moved(table, [card], seat), [card])

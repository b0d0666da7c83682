"""Advice on a hand that was typed, for the command line and Python."""

from collections import Counter
from dataclasses import dataclass

from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.core.words import counted, listed
from deckgui.odds.blackjack.gains import Advice, advice
from deckgui.odds.blackjack.round_words import total_words
from deckgui.odds.blackjack.rules import card_points
from deckgui.odds.blackjack.typed_cards import HOLDING_FIELD, find_typed_cards, rank_text


@dataclass(frozen=True)
class TypedHand:
    """A hand, the dealer's upcard and the cards that have left the shoe, as places in the deck."""

    deck: Deck
    held: list[int]
    shown: int
    out: list[int]

    @classmethod
    def read(cls, deck: Deck, holding: str, showing: str, without: str = "") -> "TypedHand":
        deck.cached(card_points)  # It refuses a deck that cannot be played.
        texts = {HOLDING_FIELD: holding, "showing": showing, "without": without}
        held, shown, out = find_typed_cards(deck, texts).values()
        if len(held) < 2:
            raise InputError(
                'The hand needs two cards or more, such as "10 6" or "A7".', HOLDING_FIELD
            )
        if len(shown) != 1:
            raise InputError('The dealer shows one card, such as "10C" or "10".', "showing")
        return cls(deck, held, shown[0], out)

    def advice(self, *, hits_soft_17: bool) -> Job[Advice]:
        points = self.deck.cached(card_points)
        seen = {*self.held, self.shown, *self.out}
        return advice(
            [points[card] for card in self.held],
            [points[self.shown]],
            [each for card, each in enumerate(points) if card not in seen],
            hits_soft_17=hits_soft_17,
        )

    def describe(self) -> str:
        """Return the cards as they were read, by rank, since suits make no difference."""
        points = self.deck.cached(card_points)
        ranks = list(map(rank_text, self.deck))
        hand = " ".join(ranks[card] for card in self.held)
        total = total_words([points[card] for card in self.held])
        gone = Counter(ranks[card] for card in self.out)
        out = [f"{count} × {rank}" for rank, count in gone.items()]
        shoe = counted(len(self.deck), "card") + (f" without {listed(out)}" if out else "")
        return f"{hand} ({total}) against {ranks[self.shown]}, from {shoe}."

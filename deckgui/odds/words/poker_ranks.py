"""A deck's ranks as poker reads them: aces high, and wild cards of any rank."""

from dataclasses import dataclass

import numpy as np

from deckgui.core.deck import MAX_CARDS
from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.expressions.cards_in_play import (
    ACE_HIGH,
    ACE_LOW,
    CardsInPlay,
    is_joker,
    is_trump,
)
from deckgui.odds.model.ranking import Ranking

# A set of ranks is a mask of so many bits.
MOST_RANKS = 16


@dataclass(frozen=True, kw_only=True)
class PokerRanks:
    """The cards in play, as poker reads them.

    Ranks are counted so that the one above a low ace is 2: in short deck, that is the six.
    """

    ranks: tuple[int, ...]
    suits: tuple[int, ...]
    # The aces' rank, if they also play low.
    ace: int | None
    # 1 for each wild card, and the ranks that it can stand for. Both are empty with none in play.
    wild: tuple[int, ...]
    wild_ranks: tuple[int, ...]


def poker_ranks(cards: CardsInPlay, word: str) -> PokerRanks:
    """Return the cards as poker reads them. Raise InputError if `word` cannot read this deck."""
    cards.require(word, "rank", "suit")
    is_wild = cards.are_wild
    cards.require_plain_cards(word, apart_from=is_wild)
    if any(
        cell == "" and not wild for cell, wild in zip(cards.cells("suit"), is_wild, strict=True)
    ):
        raise InputError(f"{quoted(word)} needs every card to have a suit.")
    ranks = cards.ranks
    if not 0 <= ranks.min() <= ranks.max() <= MAX_CARDS:
        raise InputError(f"{quoted(word)} needs every card to have a rank from 0 to 10,000.")
    ordinary = (card for card in cards.deck.counts if not (is_joker(card) or is_trump(card)))
    in_deck = {card.rank for card in ordinary if card.rank is not None}
    ace = None
    if cards.face_rank("A") == ACE_LOW:
        ace = cards.face_ranks["K"] + 1
        ranks = np.where(ranks == ACE_LOW, ace, ranks)
        in_deck = {ace if rank == ACE_LOW else rank for rank in in_deck}
    elif ACE_LOW not in in_deck and max(in_deck, default=0) == ACE_HIGH:
        ace = ACE_HIGH
    lowest = cards.ranking.lowest_rank
    if cards.ranking is Ranking.SHORT_DECK:
        in_deck = {rank for rank in in_deck if rank >= lowest}
    shift = lowest - Ranking.STANDARD.lowest_rank
    suits = np.array(cards.suits)
    if is_wild.any():
        in_deck.update(ranks[~is_wild].tolist())
        if not 0 < len(in_deck) <= MOST_RANKS:
            raise InputError(f"Wild cards need a deck of 1 to {MOST_RANKS} ranks.")
        # All wild cards are alike, and bring no suit of their own.
        ranks = np.where(is_wild, max(in_deck), ranks)
        suits[is_wild] = 0
        suits[~is_wild] = np.unique(suits[~is_wild], return_inverse=True)[1]
    return PokerRanks(
        ranks=tuple((ranks - shift).tolist()),
        suits=tuple(suits.tolist()),
        ace=ace and ace - shift,
        wild=tuple(map(int, is_wild)) if is_wild.any() else (),
        wild_ranks=tuple(sorted(rank - shift for rank in in_deck)) if is_wild.any() else (),
    )

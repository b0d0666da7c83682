"""Other ways to number the ranks, for comparisons that the usual numbers would get wrong."""

from dataclasses import replace
from enum import Enum, auto

import numpy as np

from deckgui.odds.expressions.cards_in_play import (
    ACE_HIGH,
    ACE_LOW,
    CardsInPlay,
    is_trump,
    present_where,
)
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.tree import ONE, per_card
from deckgui.odds.expressions.values import Kind, Origin, Value
from deckgui.odds.model.term import Items, Number, Term, signs_of, text_of
from deckgui.odds.words.card_tests import FACE_LETTERS, built_in_word

# Far enough above the king that no run reaches from a suit into the trumps.
_TRUMPS_FROM = 100
# "From the ace to the ten" may run either way.
_LOWEST_HONOUR = 10


class Scale(Enum):
    USUAL = auto()
    # The usual scale, bound afresh once `rank between 1 and 5` has made the aces low.
    ACES_LOW = auto()
    # Trump 14 is no king, so beside a face, trumps and jokers have no rank.
    SUITS_ONLY = auto()
    # Nor does it make a pair with a king.
    TRUMPS_APART = auto()


def ranks_on(scale: Scale, cards: CardsInPlay) -> Value:
    """Return the rank of a card, numbered on this scale."""
    usual = cards.column("rank")
    if usual.kind is not Kind.NUMBER or (scale is Scale.USUAL and not cards.aces_are_low):
        return usual
    ranks = cards.each_card(usual.expression)
    if cards.aces_are_low and _has_high_aces(cards):
        ranks = np.where(cards.ranks == ACE_HIGH, ACE_LOW, ranks)
        usual = replace(usual, expression=per_card(ranks), phrase=Phrase("rank (aces low)"))
    if scale is Scale.SUITS_ONLY:
        has_one = cards.suited & (cards.each_card(usual.present) > 0)
        suited = per_card(ranks * cards.suited)
        return replace(usual, expression=suited, present=present_where(has_one), zero_is_none=True)
    if scale is Scale.TRUMPS_APART:
        trumps = np.array([is_trump(card) for card in cards.cards]) & (ranks > 0)
        return replace(usual, expression=per_card(ranks + _TRUMPS_FROM * trumps))
    return usual


def scale_for(cards: CardsInPlay, comparison: Term, own: Value, other: Value) -> Scale:
    """Return the scale for two sides of a comparison. One that names rank 1 makes the aces low."""
    if Origin.RANK not in own.origin | other.origin:
        return Scale.USUAL
    if own.column == "rank" and _counts_from_the_ace(comparison) and _has_high_aces(cards):
        cards.aces_are_low = True
    if (own.is_bare_face or other.is_bare_face) and not cards.suited.all():
        return Scale.SUITS_ONLY
    if own.column == other.column == "rank" and cards.has_trumps:
        return Scale.TRUMPS_APART
    return Scale.ACES_LOW if cards.aces_are_low else Scale.USUAL


def with_low_ace(cards: CardsInPlay, rank: Value, constant: Value) -> Value:
    """Return a constant that is compared with a rank, with `A` as 1 where aces are low."""
    is_the_ace = rank.column == "rank" and constant.number == ACE_HIGH
    is_low = is_the_ace and cards.aces_are_low and _has_high_aces(cards)
    return replace(constant, expression=ONE) if is_low else constant


def _has_high_aces(cards: CardsInPlay) -> bool:
    ranks = cards.deck.columns["rank"]
    return cards.are_playing_cards and ACE_LOW not in ranks and ACE_HIGH in ranks


def _counts_from_the_ace(comparison: Term) -> bool:
    """Return whether a comparison names rank 1, or runs from the ace to a small number."""
    first, *_, last = sides = comparison.children
    if signs_of(comparison)[1:]:
        low, high = (first, last) if signs_of(comparison)[0][0] == "<" else (last, first)
        if is_ace(high) or text_of(high) == str(ACE_HIGH):
            return False
        if is_ace(low) and isinstance(high, Number) and float(high.digits) < _LOWEST_HONOUR:
            return True
    listed = last.children if isinstance(last, Items) else ()
    return Number("1") in (*sides, *listed)


def is_ace(term: Term) -> bool:
    text = text_of(term).casefold()
    word = built_in_word(text)
    return not term.children and "A" in (FACE_LETTERS.get(text), word and word.rank)

"""Other ways to number the ranks, for comparisons that the usual numbers would get wrong."""

from dataclasses import replace
from enum import Enum, auto

import numpy as np

from deckgui.core.errors import InputError
from deckgui.odds.language.card_words import FACE_LETTERS, built_in_word
from deckgui.odds.language.expressions import table
from deckgui.odds.language.in_play import ACE_HIGH, ACE_LOW, InPlay, is_trump, present_where
from deckgui.odds.language.speech import Speech
from deckgui.odds.language.syntax import Node
from deckgui.odds.language.values import Kind, Source, Value

# Far enough above the king that no run reaches from a suit into the trumps.
_TRUMPS_FROM = 100


class Scale(Enum):
    USUAL = auto()
    # `rank between 1 and 5` takes in the ace.
    ACES_LOW = auto()
    # Trump 14 is no king, so beside a face, trumps and jokers have no rank.
    SUITS_ONLY = auto()
    # Nor does it make a pair with a king.
    TRUMPS_APART = auto()


def ranks_on(scale: Scale, cards: InPlay) -> Value:
    """The rank of a card, numbered on this scale."""
    usual = cards.column("rank")
    if scale is Scale.USUAL or usual.kind is not Kind.NUMBER:
        return usual
    ranks = cards.each_card(usual.top)
    if scale is Scale.ACES_LOW:
        low = np.where(cards.ranks == ACE_HIGH, ACE_LOW, ranks)
        return replace(usual, top=table(low), speech=Speech("rank (aces low)"))
    if scale is Scale.SUITS_ONLY:
        has_one = cards.suited & (cards.each_card(usual.present) > 0)
        suited = table(ranks * cards.suited)
        return replace(usual, top=suited, present=present_where(has_one), zero_is_none=True)
    trumps = np.array([is_trump(card) for card in cards.cards]) & (ranks > 0)
    return replace(usual, top=table(ranks + _TRUMPS_FROM * trumps))


def scale_for(cards: InPlay, comparison: Node, own: Value, other: Value) -> Scale:
    """The scale on which two sides of a comparison are to be read."""
    if Source.RANK not in own.source | other.source:
        return Scale.USUAL
    if (
        own.column == "rank"
        and other.number is not None
        and _counts_from_the_ace(cards, comparison)
    ):
        return Scale.ACES_LOW
    if (own.is_bare_face or other.is_bare_face) and not cards.suited.all():
        return Scale.SUITS_ONLY
    if own.column == other.column == "rank" and cards.has_trumps:
        return Scale.TRUMPS_APART
    return Scale.USUAL


def _counts_from_the_ace(cards: InPlay, comparison: Node) -> bool:
    """Whether it names rank 1, or starts a range at the ace, in a deck whose aces are 14."""
    ranks = cards.deck.columns["rank"]
    if not cards.are_playing_cards or ACE_LOW in ranks or ACE_HIGH not in ranks:
        return False
    first, *_, last = sides = comparison.children
    if comparison.operators[1:]:
        low, high = (first, last) if comparison.operators[0][0] == "<" else (last, first)
        return (_is_one(low) or _is_ace(low)) and not (_is_ace(high) or high.text == str(ACE_HIGH))
    at_least_one = (">=",) if _is_one(last) else ("<=",) if _is_one(first) else None
    if comparison.operators == at_least_one and cards.suited.all():
        raise InputError(
            f"Every rank is 1 or more, and the ace's is {ACE_HIGH}. "
            "To count from the ace, write a range, as in rank between 1 and 5."
        )
    return any(map(_is_one, (*sides, *(last.children if last.form == "list" else ()))))


def _is_one(node: Node) -> bool:
    return (node.form, node.text) == ("number", "1")


def _is_ace(node: Node) -> bool:
    text = node.text.casefold()
    word = built_in_word(text)
    return not node.children and "A" in (FACE_LETTERS.get(text), word and word.rank)

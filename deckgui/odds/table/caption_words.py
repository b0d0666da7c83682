"""What a word of a question came to, in as few words as fit over a pile."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from deckgui.core.cards import FACE_RANKS, PlayingCard
from deckgui.core.table import suit_label
from deckgui.core.words import number_text, tag_plural
from deckgui.odds.engine.outcomes import Single
from deckgui.odds.expressions import statements
from deckgui.odds.expressions.cards_in_play import CardsInPlay
from deckgui.odds.expressions.measure import DealBatch
from deckgui.odds.expressions.phrases import Noun
from deckgui.odds.expressions.values import Kind
from deckgui.odds.table.words_asked import WordAsked
from deckgui.odds.words.card_tests import built_in_word, word_for
from deckgui.odds.words.omaha import BestChoice

_BLACKJACK = 21
_BRIDGE_HAND = 13
_SUITS = 4
_FACES = {rank: letter for letter, rank in FACE_RANKS.items()}
_POKER_WORDS = {
    "high card": "{0.one} high",
    "pair": "pair of {0.many}",
    "two pair": "two pair, {0.many} and {1.many}",
    "three of a kind": "three {0.many}",
    "full house": "{0.many} full of {1.many}",
    "four of a kind": "four {0.many}",
}


def is_bust(asked: WordAsked, outcome: Single) -> bool:
    return asked.word == "blackjack" and isinstance(outcome, int) and outcome > _BLACKJACK


def said(asked: WordAsked, outcome: Single, cards: CardsInPlay, deals: DealBatch, deal: int) -> str:
    """Return a word's outcome in one of these deals, as a phrase."""
    hand = deals.narrowed(slice(deal, deal + 1)).select(asked.selection).hand(0)
    value = asked.value
    place = asked.selection.parts[0].place
    card = "" if place is None or asked.selection.parts[1:] else f"card {place + 1}"
    if value.kind is Kind.POKER:
        # Under Omaha's rule, the best ranks among the cards may not be those that play.
        measure = value.expression.measures[0]
        hands = measure.best_hands(deals, deal) if isinstance(measure, BestChoice) else [hand]
        return _poker_hand(str(outcome), cards, hands)
    if value.phrase.things and not (card and value.kind is Kind.YES_NO):
        assert isinstance(outcome, int)
        words = _count(asked, int(outcome), value.phrase.things)
    elif value.kind is Kind.YES_NO:
        statement = value.phrase if outcome else statements.denial(value.phrase)
        return f"{card} {statement.predicate}".strip() if statement.predicate else ""
    elif asked.word == "first" and not outcome:
        return ""
    else:
        words = _amount(asked, outcome, cards, hand)
    return f"{card}: {words}" if card else words


def _amount(asked: WordAsked, outcome: Single, cards: CardsInPlay, hand: Sequence[int]) -> str:
    value = asked.value
    figure = outcome if isinstance(outcome, str) else _number(outcome, value.column, cards)
    column = asked.grouped_by.column if asked.grouped_by else ""
    if asked.word == "blackjack":
        return f"{figure}, bust" if is_bust(asked, outcome) else figure
    if asked.word == "total":
        return f"total {figure}"
    if asked.word == "pattern" and column == "suit":
        is_bridge = (len(hand), len(cards.deck.suits)) == (_BRIDGE_HAND, _SUITS)
        voids = _SUITS - len({cards.suits[card] for card in hand}) if is_bridge else 0
        return figure + "-0" * voids
    if asked.word == "alike" and (by := asked.grouped_by):
        what = f"whether it {by.phrase.text}" if by.kind is Kind.YES_NO else by.phrase.as_operand
        return f"{figure} alike in {what}"
    # The heading beside it names the pile already.
    subject = re.escape(asked.selection.subject.name)
    what = re.sub(rf" (in|of) {subject}", "", value.phrase.text).removeprefix("the ")
    return f"{what} {figure}"


def _number(number: int | Fraction, column: str, cards: CardsInPlay) -> str:
    if isinstance(number, Fraction):
        rounded = round(number, 2)
        return f"{'' if rounded == number else '≈'}{number_text(rounded)}"
    if cards.deck.families == {PlayingCard} and column == "rank":
        return _FACES.get(number, str(number))
    if cards.deck.families == {PlayingCard} and column == "suit":
        return suit_label(number)
    return str(number)


def _count(asked: WordAsked, number: int, things: Noun) -> str:
    noun = things.one if number == 1 else things.many
    if asked.word == "hcp":
        noun = noun.removeprefix("high-card ")
    elif (tag := re.fullmatch(r"([\w ]+) card", things.one)) and not built_in_word(tag[1]):
        noun = tag[1] if number == 1 else tag_plural(tag[1])
    return f"{number:,} {noun}"


def _poker_hand(name: str, cards: CardsInPlay, hands: Sequence[Sequence[int]]) -> str:
    """Return the words for the best of these hands, which are all of the kind named."""
    if cards.deck.families != {PlayingCard} or name not in _POKER_WORDS:
        return name
    ranks = max(_main_ranks(cards, hand) for hand in hands)
    return _POKER_WORDS[name].format(*(word_for(rank=_FACES.get(r, r)).noun for r in ranks))


def _main_ranks(cards: CardsInPlay, hand: Sequence[int]) -> tuple[int, int]:
    """Return the ranks of the largest group, which any wild cards join, and of the next pair."""
    natural = [card for card in hand if not cards.are_wild[card]]
    counts = Counter(cards.ranks[natural].tolist() or [cards.face_ranks["A"]])
    best = max(counts, key=lambda rank: (counts[rank], rank))
    return best, max((rank for rank in counts if rank != best and counts[rank] > 1), default=best)

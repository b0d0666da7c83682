"""Known cards that are typed by rank alone, as a blackjack player's `A, A, 7`."""

import re
from collections import Counter
from collections.abc import Iterable

from deckgui.core.card_names import rank_named
from deckgui.core.card_text import CardReader
from deckgui.core.cards import FACE_RANKS, PlayingCard
from deckgui.core.deck import Deck
from deckgui.core.errors import InputError
from deckgui.core.notation import write_card

_WORD = re.compile(r"[^,;\s]+")


def with_suits(deck: Deck, text: str, taken: Iterable[int] = ()) -> str:
    """Return the text with a card in place of each bare rank: the one with most copies left.

    Text that names its cards already, or that has other faults, comes back as it is.
    """
    words = _WORD.findall(text)
    if deck.families != {PlayingCard} or not any(map(rank_named, words)):
        return text
    reader = CardReader(deck)
    if _reads(reader, text):
        return text
    left = Counter(deck.counts)
    left.subtract(deck.cards[place] for place in taken)
    for word in words:
        left.subtract(reader.all_named(word))

    def with_suit(word: re.Match[str]) -> str:
        rank = rank_named(word[0])
        alike = [card for card in left if card.rank == (FACE_RANKS["A"] if rank == 1 else rank)]
        if not alike or reader.all_named(word[0]):  # "AS" is a card before it is French.
            return word[0]
        card = max(alike, key=left.__getitem__)
        left[card] -= 1
        return write_card(card).strip()

    suited = _WORD.sub(with_suit, text)
    return suited if _reads(reader, suited) else text


def _reads(reader: CardReader, text: str) -> bool:
    try:
        reader.read(text)
    except InputError:
        return False
    return True

"""Players' words that are short for a question in other words, such as `void` and `bust`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement

from deckgui.odds.expressions import phrases
from deckgui.odds.expressions.phrases import Noun, Phrase, Subject
from deckgui.odds.model.ranges import HOLE_CARDS, RANK_LETTERS
from deckgui.odds.words.card_tests import word_for

_SUITS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}


@dataclass(frozen=True)
class Definition:
    """A word's formal text, and its read-back: what a pile has, what it is, or what is counted."""

    text: str
    has: str = ""
    is_: str = ""
    counts: Noun | None = None
    # The size of hand that it is about, if only one will do.
    cards: int | None = None

    def phrase(self, subject: Subject) -> Phrase:
        if self.counts:
            return phrases.count_of(self.counts, subject)
        said = f"{subject.has} {self.has}" if self.has else f"{subject.is_} {self.is_}"
        return phrases.statement(subject, said)


def _suits_of(length: int, name: str) -> dict[str, Definition]:
    count = " + ".join(f"(count({suit}) == {length})" for suit in _SUITS)
    return {
        name: Definition(f"{count} >= 1", has=f"a {name}"),
        f"{name}s": Definition(count, counts=Noun(name, f"{name}s")),
    }


def _longer(name: str, *suits: str) -> Definition:
    cards = Noun(f"card of the longer {name}", f"cards of the longer {name}")
    return Definition(f"max({', '.join(suits)})", counts=cards)


def _starting_hands() -> Iterator[tuple[str, Definition]]:
    """Yield the words for two hole cards: `AA`, `AK`, `AKs` and so on. `99` stays a number."""
    nouns = {
        rank: word_for(rank=rank if rank <= 10 else letter).noun
        for rank, letter in RANK_LETTERS.items()
    }
    for low, high in combinations_with_replacement(RANK_LETTERS, 2):
        word = (RANK_LETTERS[high] + RANK_LETTERS[low]).lower()
        one, other = nouns[high], nouns[low]
        if low == high:
            yield word, Definition(f"{one.many} == 2", f"pocket {one.many}", cards=HOLE_CARDS)
            continue
        text = f"{one.many} == 1 and {other.many} == 1"
        yield word, Definition(text, f"{one.one}-{other.one}", cards=HOLE_CARDS)
        for suits in ("suited", "offsuit"):
            said = f"{one.one}-{other.one} {suits}"
            yield word + suits[0], Definition(f"{text} and {suits}", said, cards=HOLE_CARDS)


STARTING_HANDS = {word: each for word, each in _starting_hands() if not word.isdigit()}
# Each suit's first three cards, less an ace, a king with a guard and a queen with two.
_LOSERS = " + ".join(
    f"(min({suit}, 3) - A{letter} - K{letter} * ({suit} > 1) - Q{letter} * ({suit} > 2))"
    for suit, letter in _SUITS.items()
)

# A deck's own column, tag or card of the same name wins over each of these.
DEFINITIONS = {
    **_suits_of(0, "void"),
    # The same as a count of its voids, and far quicker to count for several hands.
    "void": Definition("distinct(suit) < 4", has="a void"),
    **_suits_of(1, "singleton"),
    **_suits_of(2, "doubleton"),
    "major": _longer("major", "spades", "hearts"),
    "minor": _longer("minor", "diamonds", "clubs"),
    "fit": Definition(
        "alike(suit)", counts=Noun("card of the longest suit", "cards of the longest suit")
    ),
    "losers": Definition(_LOSERS, counts=Noun("loser", "losers")),
    "suited": Definition("distinct(suit) == 1", is_="all of one suit"),
    "offsuit": Definition("distinct(suit) == size", is_="all of different suits"),
    "pocket_pair": Definition("alike(rank) == 2 and size == 2", is_="a pocket pair"),
    "natural": Definition("blackjack == 21 and size == 2", has="21 in two cards"),
    "bust": Definition("blackjack > 21", is_="over 21"),
    "soft": Definition("blackjack > sum(pips)", has="an ace that counts 11"),
    "hard": Definition("blackjack == sum(pips)", has="no ace that counts 11"),
    **STARTING_HANDS,
}

"""Ready questions about what a user put in a deck: its tags, its numbers and its cards."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from deckgui.core.cards import CustomCard
from deckgui.core.deck import Deck
from deckgui.core.tags import find_tags, lists_keywords
from deckgui.odds.expressions.cards_in_play import as_word, column_words, is_numeric
from deckgui.odds.expressions.phrases import tag_noun
from deckgui.odds.language.text.printing import text_literal
from deckgui.odds.model.piles import LONE_PILE
from deckgui.odds.model.term import KEYWORDS
from deckgui.odds.words.card_tests import built_in_word
from deckgui.odds.words.vocabulary import (
    COLOUR_WORDS,
    FRENCH_COLUMNS,
    FUNCTIONS,
    PILE_WORDS,
    PLACE_WORD,
    TRUTHS,
)

# A list that is taken in at a glance. Playing cards bring a dozen questions of their own.
_MOST_QUESTIONS = 12
_MOST_BESIDE_PLAYING_CARDS = 4
_MOST_TAGS = 4
_MOST_NUMBER_COLUMNS = 2
_MOST_NAMES = 4
_OPENING_HAND = 7
# The cards in a shoe of eight decks. Waiting for a card through more is slow to count.
_LONGEST_WAIT = 416
# What a game's other cards are paid for with, so the first thing that its players count.
RESOURCES = ("land", "lands", "energy", "terrain", "terrains", "länder", "tierras", "terre")
# These say which card or which copy it is, and nothing about how it plays.
_NOT_OF_PLAY = re.compile(
    r"(.*[ _])?(id|no|number|#|price|year|set|edition|printing|code|foil|finish|premium|condition"
    r"|language|board|count|annotation)( #)?"
)
RESERVED = {*KEYWORDS, *FUNCTIONS, *PILE_WORDS, *FRENCH_COLUMNS}
RESERVED |= {*TRUTHS, *COLOUR_WORDS, PLACE_WORD, LONE_PILE}
# Beside `or` or `not` these would be read as operators, and `as` may be the ace of spades.
RESERVED |= {"better", "between", "is", "as"}


@dataclass(frozen=True)
class ReadyQuestion:
    """A ready question, with the `words` that list it.

    `cards` is set where it means one hand size, and `size_words` may say so. `words` never do,
    since they also label pins of any size.
    """

    words: str
    question: str
    cards: int | None = None
    size_words: str = ""

    @property
    def title(self) -> str:
        return f"{self.words} {self.size_words}".strip()


@dataclass(frozen=True, kw_only=True)
class _Kind:
    """The cards with one tag: `test` passes one of them, and `counted` counts those of a hand."""

    tag: str
    test: str
    counted: str

    @property
    def many(self) -> str:
        return tag_noun(self.tag).many


def has_resource(deck: Deck) -> bool:
    return not deck.tags.keys().isdisjoint(RESOURCES)


def until_first(deck: Deck, what: str, test: str) -> ReadyQuestion:
    return ReadyQuestion(
        f"Cards until the first {what}", f"first({test})", min(len(deck), _LONGEST_WAIT)
    )


def own_questions(deck: Deck) -> list[ReadyQuestion]:
    """Return the questions about what was added to a deck. The first suits any hand size."""
    of_tags = list(_of_tags(deck, _kinds(deck)))
    of_numbers = list(_of_numbers(deck))
    if CustomCard not in deck.families:
        return [*of_numbers[:1], *of_tags][:_MOST_BESIDE_PLAYING_CARDS]
    groups = [of_tags, of_numbers, list(_of_suits_and_ranks(deck)), list(_of_names(deck))]
    # Each group's best go in first, so that no group crowds out another. Tags get two turns.
    turns = {ready: at for group in groups for at, ready in enumerate(group)}
    turns |= {ready: at // 2 for at, ready in enumerate(of_tags)}
    chosen = set(sorted(turns, key=turns.__getitem__)[:_MOST_QUESTIONS])
    return [ready for ready in turns if ready in chosen]


def columns_of_play(deck: Deck) -> dict[str, str]:
    """Return the columns that bear on play, and not on which printing a card is, by their words."""
    words = column_words(deck).items()
    return {word: heading for word, heading in words if not _NOT_OF_PLAY.fullmatch(heading)}


def _kinds(deck: Deck) -> list[_Kind]:
    """Return the tags worth asking about: a resource, then keywords, and the common first."""
    found = []
    for word, heading in columns_of_play(deck).items():
        for tag, places in find_tags({heading: deck.columns[heading]}).items():
            if len(places) < len(deck):
                rank = (tag not in RESOURCES, not lists_keywords(heading), -len(places))
                found.append((rank, tag, word, places))
    kinds: dict[frozenset[int], _Kind] = {}
    for _, tag, word, places in sorted(found, key=lambda each: each[0]):
        if len(kinds) == _MOST_TAGS:
            break
        if places not in kinds and all(kind.tag != tag for kind in kinds.values()):
            kinds[places] = _kind(deck, tag, word)
    return list(kinds.values())


def _kind(deck: Deck, tag: str, column_word: str) -> _Kind:
    """Return how to ask about a tag: as a plain word, unless that word means something else."""
    word = as_word(tag)
    is_taken = word in RESERVED or word in column_words(deck) or built_in_word(word)
    if is_taken or not re.fullmatch(r"[^\W\d]\w+", word):
        test = f"{column_word} == {text_literal(tag)}"
        return _Kind(tag=tag, test=test, counted=f"count({test})")
    return _Kind(tag=tag, test=word, counted=word)


def _of_tags(deck: Deck, kinds: Sequence[_Kind]) -> Iterator[ReadyQuestion]:
    if not kinds:
        return
    first, *others = kinds
    yield ReadyQuestion(f"How many {first.many}", f"count({first.test})")
    if first.tag in RESOURCES:
        question = f"2 <= {first.counted} <= 4"
        yield ReadyQuestion(f"Opening hand: 2 to 4 {first.many}", question, _OPENING_HAND)
    else:
        yield ReadyQuestion(f"At least two {first.many}", f"{first.counted} >= 2")
    for kind in others[:1]:
        yield ReadyQuestion(f"How many {kind.many}", f"count({kind.test})")
        both = f"{first.counted} >= 1 and {kind.counted} >= 1"
        yield ReadyQuestion(f"Both {first.many} and {kind.many}", both)
    for kind in others[1:]:
        yield ReadyQuestion(f"Any {kind.many}", f"{kind.counted} >= 1")
    yield until_first(deck, tag_noun(kinds[-1].tag).one, kinds[-1].test)


def _of_numbers(deck: Deck) -> Iterator[ReadyQuestion]:
    columns = (
        (word, heading)
        for word, heading in columns_of_play(deck).items()
        if heading not in ("name", "rank", "suit", "value") and is_numeric(deck.columns[heading])
    )
    chosen = list(islice(columns, _MOST_NUMBER_COLUMNS))
    for word, heading in chosen:
        yield ReadyQuestion(f"Total {heading} of the hand", f"sum({word})")
    for word, heading in chosen[:1]:
        yield ReadyQuestion(f"The highest {heading}", f"max({word})")


def _of_suits_and_ranks(deck: Deck) -> Iterator[ReadyQuestion]:
    if "suit" in deck.columns:
        yield ReadyQuestion("How the suits split", "pattern(suit)")
    if "rank" in deck.columns:
        yield ReadyQuestion("The most cards of one rank", "alike(rank)")
    if is_numeric(deck.columns.get("rank", ())):
        yield ReadyQuestion("The highest rank", "max(rank)")


def _of_names(deck: Deck) -> Iterator[ReadyQuestion]:
    """Yield questions about single cards. Nobody asks after one land, so resources come last."""
    names = deck.columns["name"]
    resources = {names[place] for tag in RESOURCES for place in deck.tags.get(tag, ())}
    copies = Counter(map(str, names))
    ranked = sorted(copies, key=lambda name: (name in resources, -copies[name]))[:_MOST_NAMES]
    first, *others = ranked
    tests = {name: f"name == {text_literal(name)}" for name in ranked}
    if copies[first] > 1 and others:
        yield ReadyQuestion(f"How many copies of {first}", f"count({tests[first]})")
    else:
        yield ReadyQuestion(f"At least one {first}", f"count({tests[first]}) >= 1")
    yield ReadyQuestion("How many different cards", "distinct(name)")
    for name in others[:1]:
        both = f"count({tests[first]}) >= 1 and count({tests[name]}) >= 1"
        yield ReadyQuestion(f"Both {first} and {name}", both)
    for name in others:
        yield ReadyQuestion(f"At least one {name}", f"count({tests[name]}) >= 1")
    if len(copies) < len(deck):
        yield ReadyQuestion("Two copies of any one card", "alike(name) >= 2")
    yield until_first(deck, first, tests[first])

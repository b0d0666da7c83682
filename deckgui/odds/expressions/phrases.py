"""A question read back in plain words. Each part is worded as it is bound.

This has the piles, nouns and numbers. `statements` makes sentences of them.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from deckgui.core.cards import Card
from deckgui.core.notation import write_card
from deckgui.core.words import counted, listed, pile_words

_MOST_NAMED = 13
ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth",
)  # fmt: skip
_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "%": "modulo"}
# Any other heading may be a plural already, or no noun at all.
_PLAIN_HEADINGS = ("rank", "suit", "value", "name", "colour", "color", "cost", "type")
# Any other pile's name is taken for a proper name, as North is.
PILES_WITH_THE = (
    *("hand", "board", "flop", "turn", "river", "crib", "cut", "dog", "kitty"),
    *("dealer", "player", "rival", "opponent", "dummy", "banker"),
)


@dataclass(frozen=True)
class Subject:
    """A pile, or one card, as a sentence names it."""

    name: str
    plural: bool = False
    is_a_card: bool = False
    # Whether some deals have no such card.
    may_be_missing: bool = False
    # Each, if it is several piles or cards together.
    parts: "tuple[Subject, ...]" = ()
    # The places of its cards, and the words for their pile, if it is some cards of one.
    places: tuple[int, ...] = ()
    whose: str = ""

    def plus(self, other: "Subject") -> "Subject":
        parts = list(self.parts or [self])
        for part in other.parts or [other]:
            places = (*parts[-1].places, *part.places)
            are_the_first = places == tuple(range(1, len(places) + 1))
            if are_the_first and parts[-1].places and part.places and part.whose == parts[-1].whose:
                name = f"the first {len(places)} cards{part.whose}"
                parts[-1] = Subject(name, plural=True, places=places, whose=part.whose)
            else:
                parts.append(part)
        name = f"{listed([part.name for part in parts])} together"
        return Subject(name, plural=True, parts=tuple(parts)) if parts[1:] else parts[0]

    @property
    def alone(self) -> "Subject":
        """The same cards, where a reader might otherwise add the board to them."""
        return Subject(f"{self.name.removesuffix(' alone')} alone", self.plural)

    @property
    def has(self) -> str:
        return "have" if self.plural else "has"

    @property
    def is_(self) -> str:
        return "are" if self.plural else "is"


LONE_CARD = Subject("the card", is_a_card=True)


@dataclass(frozen=True)
class Noun:
    one: str
    many: str


@dataclass(frozen=True)
class Described(Noun):
    """A noun that ends in a clause, as "cards that are red" does."""

    # The plural, without the clause.
    head: str

    @classmethod
    def of(cls, noun: Noun, clause: str, plural: str = "") -> "Described":
        return cls(f"{noun.one} {clause}", f"{noun.many} {plural or clause}", noun.many)


CARDS = Noun("card", "cards")


@dataclass(frozen=True)
class Phrase:
    """The English for a value, for a test of the deal, or for what a card is or has."""

    text: str
    # Whether it would be ambiguous inside a longer phrase.
    needs_brackets: bool = False
    # The pile or card that a count or a statement is about.
    owner: Subject | None = None
    # What a count is of.
    things: Noun | None = None
    # The test of each card, if it is a count of cards.
    counted: "Phrase | None" = None
    # What the owner has at least n of, if a number that is no count is at least n.
    at_least: Noun | None = None
    # The number that this is the remainder of, on division by 2.
    parity_of: "Phrase | None" = None
    # A statement without its owner: "has 2 aces".
    predicate: str = ""
    # Its denial, if that has plainer words than "not".
    opposite: "Phrase | None" = None
    # Whether it ends in a clause about a card, which a further predicate would seem to continue.
    ends_in_a_clause: bool = False
    # Set only for a test of a card: "are red cards".
    plural: str = ""
    # Any name for the cards that pass that test.
    noun: Noun | None = None
    # What is so when a number is 0, if that has plainer words.
    at_zero: str = ""
    # The "and" or "or" that it is made with, and the tests that this joins.
    joiner: str = ""
    members: "tuple[Phrase, ...]" = ()

    @property
    def as_operand(self) -> str:
        """The text, in brackets if it needs them."""
        return f"({self.text})" if self.needs_brackets else self.text

    @property
    def cards(self) -> Noun:
        """The noun for the cards that pass this test of a card."""
        if self.noun:
            return self.noun
        if cell := self.cell:
            return Described.of(CARDS, f"with {cell}")
        return Described.of(CARDS, f"that {self.text}", f"that {self.plural or self.text}")

    @property
    def cell(self) -> str:
        """What a card has, if this is one plain test of that: "rank above 10"."""
        is_plain = self.plural.startswith("have ") and not self.needs_brackets
        return self.text.removeprefix("has ") if is_plain else ""


def pile_subject(name: str) -> Subject:
    """Return a pile's name as a sentence has it: "my hand", "the board" or "North"."""
    if name == "me":
        return Subject("my hand")
    if name in PILES_WITH_THE:
        return Subject(f"the {name}")
    spaced = pile_words(name)
    if spaced.endswith("s") and not spaced.endswith("ss") and len(spaced) > 2:
        return Subject(f"the {spaced}", plural=True)
    return Subject(spaced.capitalize())


def ordinal(number: int) -> str:
    """Return "first" for 1, and "21st" for 21."""
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def group_named(name: str, piles: int) -> str:
    """Return the words for a group of piles: "4 players", or "2 piles named a"."""
    if name.endswith("s") or (name in PILES_WITH_THE and name[-1] != "y"):
        return f"{piles} {name if name.endswith('s') or piles == 1 else f'{name}s'}"
    return f"{counted(piles, 'pile')} named {name}"


def cards_named(cards: Sequence[Card], *, in_order: bool = False) -> str:
    """Return a list of the cards, with copies counted, cut short if it is long."""
    texts = [write_card(card).strip() for card in cards]
    in_turn = [(text, len(list(run))) for text, run in groupby(texts)]
    runs = in_turn if in_order else Counter(texts).items()
    names = [name if copies == 1 else f"{copies} × {name}" for name, copies in runs]
    more = [f"{len(names) - _MOST_NAMED} others"] if len(names) > _MOST_NAMED + 1 else []
    return listed([*names[:_MOST_NAMED], *more] if more else names)


def sentence(text: str) -> str:
    """Return the text with a capital letter and a full stop."""
    start = len(text) - len(text.lstrip("("))
    return f"{text[: start + 1].upper()}{text[start + 1 :]}."


def statement(owner: Subject, predicate: str, needs_brackets: bool = False) -> Phrase:
    return Phrase(
        f"{owner.name} {predicate}", needs_brackets=needs_brackets, owner=owner, predicate=predicate
    )


def count_of(things: Noun, owner: Subject) -> Phrase:
    """Return a phrase such as "the number of aces in the hand"."""
    head = things.head if isinstance(things, Described) else things.many
    clause = things.many.removeprefix(head)
    where = "dealt" if owner == LONE_CARD else f"in {owner.name}"
    text = f"the number of {head} {where}{clause}"
    return Phrase(text, needs_brackets=bool(clause), owner=owner, things=things)


def card_kind(noun: Noun) -> Phrase:
    """Return a phrase such as "is an ace"."""
    article = "an" if re.match(r"[aei8]|o(?!ne\b)|un(?!i)", noun.one) else "a"
    article = "one" if noun.one.startswith("of the ") else article
    return Phrase(f"is {article} {noun.one}", plural=f"are {noun.many}", noun=noun)


def tag_noun(tag: str) -> Noun:
    """Return a noun that suits any tag, though it be an adjective or a plural."""
    is_plural = tag.endswith("s") and not tag.endswith(("ss", "us", "is"))
    return Noun(f"of the {tag}", tag) if is_plural else Noun(f"{tag} card", f"{tag} cards")


def poker_name(hand: str) -> str:
    """Return a kind of poker hand as a sentence has it: "a flush", or "two pair"."""
    return hand if hand.startswith(("two ", "three ", "four ", "five ")) else f"a {hand}"


def poker_rank(owner: Subject) -> Phrase:
    return Phrase(f"the poker rank of {owner.name}", owner=owner)


def copies_of(names: str) -> Noun:
    return Noun(f"copy of {names}", f"copies of {names}")


def named_card(names: str) -> Phrase:
    return Phrase(f"is {names}", plural=f"are {names}", noun=copies_of(names))


def values_of(what: str) -> Noun:
    return Noun(f"value of {what}", f"values of {what}")


def column_noun(heading: str) -> Noun:
    return Noun(heading, f"{heading}s") if heading in _PLAIN_HEADINGS else values_of(heading)


def card_has(what: str) -> Phrase:
    return Phrase(f"has {what}", plural=f"have {what}")


def as_number(test: Phrase) -> Phrase:
    """Return the phrase for a test that is used as 1 or 0."""
    return Phrase(
        f"1 if {'it ' if test.plural else ''}{test.as_operand}, else 0", needs_brackets=True
    )


def arithmetic(left: Phrase, sign: str, right: Phrase) -> Phrase:
    if sign == "//":
        return Phrase(
            f"{left.as_operand} divided by {right.as_operand}, rounded down", needs_brackets=True
        )
    text = f"{left.as_operand} {_SIGNS[sign]} {right.as_operand}"
    is_parity = sign == "%" and right.text == "2"
    return Phrase(text, needs_brackets=True, parity_of=left if is_parity else None)

"""A question read back in plain words. Each part is worded as it is bound."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from deckgui.core.cards import Card
from deckgui.core.notation import write_card
from deckgui.core.words import counted, listed, pile_words

_MOST_NAMED = 13
_RANK_NAMES = (
    *("ace", "king", "queen", "jack", "ten", "nine", "eight"),
    *("seven", "six", "five", "four", "three", "two"),
)
_SUIT_NAMES = ("spade", "heart", "diamond", "club")
_RELATIONS = {
    "==": "equal to",
    "!=": "different from",
    "<": "below",
    "<=": "at most",
    ">": "above",
    ">=": "at least",
}
_AMOUNTS = {**_RELATIONS, "==": "exactly", "!=": "other than", "<": "fewer than", ">": "more than"}
_VERBS = {**{sign: f"is {words}" for sign, words in _RELATIONS.items()}, "==": "is", "!=": "is not"}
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

    @property
    def has(self) -> str:
        return "have" if self.plural else "has"

    @property
    def is_(self) -> str:
        return "are" if self.plural else "is"


LONE_CARD = Subject("the card")


@dataclass(frozen=True)
class Noun:
    one: str
    many: str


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
    # A statement without its owner: "has 2 aces".
    predicate: str = ""
    # Set only for a test of a card: "are red cards".
    plural: str = ""
    # Any name for the cards that pass that test.
    noun: Noun | None = None
    # What is so when a number is 0, if that has plainer words.
    at_zero: str = ""

    @property
    def as_operand(self) -> str:
        """The text, in brackets if it needs them."""
        return f"({self.text})" if self.needs_brackets else self.text

    @property
    def cards(self) -> Noun:
        """The noun for the cards that pass this test of a card."""
        return self.noun or Noun(f"card that {self.text}", f"cards that {self.plural or self.text}")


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
    kind, that, clause = things.many.partition(" that ")
    where = "dealt" if owner == LONE_CARD else f"in {owner.name}"
    text = f"the number of {kind} {where}{that}{clause}"
    return Phrase(text, needs_brackets=bool(that), owner=owner, things=things)


def card_kind(noun: Noun) -> Phrase:
    """Return a phrase such as "is an ace"."""
    article = "an" if noun.one.startswith(("a", "e", "i", "o", "8")) else "a"
    return Phrase(f"is {article} {noun.one}", plural=f"are {noun.many}", noun=noun)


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
    return Phrase(f"1 if {'it ' if test.plural else ''}{test.text}, else 0", needs_brackets=True)


def arithmetic(left: Phrase, sign: str, right: Phrase) -> Phrase:
    if sign == "//":
        return Phrase(
            f"{left.as_operand} divided by {right.as_operand}, rounded down", needs_brackets=True
        )
    return Phrase(f"{left.as_operand} {_SIGNS[sign]} {right.as_operand}", needs_brackets=True)


def amount(count: Phrase, how_many: str, singular: bool = False) -> Phrase:
    """Return a count as a statement, such as "the hand has at least 2 aces"."""
    assert count.owner and count.things
    things = count.things.one if singular else count.things.many
    return statement(count.owner, f"{count.owner.has} {how_many} {things}")


def only(left: Phrase, right: Phrase) -> Phrase | None:
    """Return "the hand has only hearts", if these are a count in a pile and that pile's size."""
    for count, size in ((left, right), (right, left)):
        if count.owner and count.things and size == count_of(CARDS, count.owner):
            is_of_groups = count.things.many.startswith("different")
            return amount(count, "all" if is_of_groups else "only")
    return None


def comparison(
    left: Phrase, sign: str, right: Phrase, *, number: Fraction | None, of_a_card: bool
) -> Phrase:
    """Return the phrase for a comparison. `number` is set if the right is a plain number."""
    if of_a_card:
        is_named = sign == "==" and (number is not None or right.text.startswith('"'))
        # `count_of` would take a "that" in the name for the start of a clause.
        if is_named and left.text == "name" and " that " not in right.text:
            return card_kind(copies_of(right.text))
        relation = "" if is_named and not left.needs_brackets else f" {_RELATIONS[sign]}"
        return card_has(f"{left.as_operand}{relation} {right.as_operand}")
    if left.things and number is not None and not (right.things or right.needs_brackets):
        if number == 0 and sign in ("==", "<="):
            return amount(left, "no")
        return amount(left, f"{_AMOUNTS[sign]} {right.text}", singular=number == 1)
    return Phrase(f"{left.as_operand} {_VERBS[sign]} {right.as_operand}")


def among(value: Phrase, choices: str, *, are_numbers: bool, of_a_card: bool) -> Phrase:
    """Return the phrase for a value among `choices`, such as "4 or 5" or "from 15 to 17"."""
    if of_a_card:
        return card_has(f"{value.as_operand} {choices}")
    if value.things and are_numbers:
        return amount(value, choices)
    return Phrase(f"{value.as_operand} is {choices}")


def denial(test: Phrase) -> Phrase:
    """Return the phrase for a test's negation."""

    def denied(predicate: str) -> str:
        verb, _, rest = predicate.partition(" ")
        verbs = {"is": "is not", "are": "are not", "has": "does not have", "have": "do not have"}
        return f"{verbs[verb]} {rest}" if verb in verbs and not test.needs_brackets else ""

    if test.plural:
        if denied(test.text):
            return Phrase(denied(test.text), plural=denied(test.plural))
        rest = f"the test that it {test.text}"
        return Phrase(f"fails {rest}", plural=f"fail {rest}", needs_brackets=True)
    if test.owner and denied(test.predicate):
        return statement(test.owner, denied(test.predicate))
    return Phrase(f"it is not so that {test.as_operand}", needs_brackets=True)


def joined(tests: Sequence[Phrase], joiner: str) -> Phrase:
    """Return the tests joined by "and" or "or". Neighbours about one pile name it once."""

    def together(texts: Sequence[str]) -> str:
        pairs = zip(texts, tests, strict=True)
        return f" {joiner} ".join(
            f"({text})" if test.needs_brackets else text for text, test in pairs
        )

    if len(tests) == 1:
        return tests[0]
    owners = [test.owner if test.predicate else None for test in tests]
    if owners[0] and owners.count(owners[0]) == len(owners):
        return statement(
            owners[0], together([test.predicate for test in tests]), needs_brackets=True
        )
    texts = [
        test.predicate if owner and owner == before else test.text
        for test, owner, before in zip(tests, owners, [None, *owners], strict=False)
    ]
    phrase = Phrase(together(texts), needs_brackets=True)
    nouns = [test.noun for test in tests if test.noun]
    if len(nouns) == len(tests) and (noun := _one_noun(nouns, joiner)):
        return card_kind(noun)
    if any(test.plural for test in tests):
        return replace(phrase, plural=together([test.plural or test.text for test in tests]))
    return phrase


def _one_noun(nouns: Sequence[Noun], joiner: str) -> Noun | None:
    """Return a name such as "red ace", "king of hearts" or "king or queen", if there is one."""
    ranks = [noun for noun in nouns if noun.one in _RANK_NAMES]
    suits = [noun for noun in nouns if noun.one in _SUIT_NAMES]
    if joiner == "or":
        if len(nouns) not in (len(ranks), len(suits)):
            return None
        one, many = zip(*((noun.one, noun.many) for noun in nouns), strict=True)
        return Noun(listed(one, "or"), listed(many, "or"))
    colours = [noun.one.split()[0] for noun in nouns if noun.one in ("red card", "black card")]
    if len(nouns) != 2 or len(ranks) != 1 or not (suits or colours):
        return None
    form = f"{{}} of {suits[0].many}" if suits else f"{colours[0]} {{}}"
    return Noun(form.format(ranks[0].one), form.format(ranks[0].many))

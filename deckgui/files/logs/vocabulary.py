"""Which items of a log are cards: playing cards, ranks, numbers, or names of any kind."""

import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, pairwise
from typing import TypeAlias

from deckgui.files.logs import faces
from deckgui.files.logs.cutting import LABEL_ENDS, RUN_ENDS, bare
from deckgui.files.logs.faces import Face
from deckgui.files.logs.patterns import DIGITS, is_counter, reads_as_heading, template, wanders

Key: TypeAlias = Face | str
Line: TypeAlias = Sequence[str]

# Below this share of the items, playing cards or numbers are chance words and counters.
_LEAST_SHARE = 0.1
# Above this share, the other items are their labels.
_SURE_SHARE = 0.8
# Once the usual card has been seen this often, a line of unseen words holds no cards.
_TIMES_TO_KNOW_THE_DECK = 5
# Past these, text that does not name its fields is a list of cards and not one card.
_MOST_PARTS = 4
_MOST_WORDS = 10
_MOST_WORDS_IN_A_HEADING = 8
_SHORTEST_LIST = 4
# A number this many times the deck's usual highest is a seed or a count.
_OUTLYING = 1.5
_OUTLYING_MARGIN = 5
_FIELD_OR_BRACKET = re.compile(r"\w[\[({]|\{|\w\W? ?[:=] ?[^\W\d]")


class Family(Enum):
    PLAYING_CARDS = auto()
    RANKS = auto()
    NUMBERS = auto()
    NAMES = auto()


_READERS: dict[Family, Callable[[str], Face | None]] = {
    Family.PLAYING_CARDS: faces.read_face,
    Family.RANKS: faces.read_rank,
    Family.NUMBERS: faces.read_number,
}


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    family: Family
    # Templates: among names, those that are labels; among playing cards, those that are cards too.
    exceptions: frozenset[str] = frozenset()
    # Every name of the deck, where the sample was long enough to show them all.
    known: frozenset[str] = frozenset()
    # A number above this, alone on its line, may be no card.
    highest_alone: float = float("inf")

    @property
    def has_numbers(self) -> bool:
        return self.family in (Family.RANKS, Family.NUMBERS)

    def key(self, text: str) -> Key | None:
        """What the card is known by; None if the text is no card."""
        if self.family is Family.NAMES:
            return None if text.endswith(":") or template(text) in self.exceptions else text
        if face := _READERS[self.family](text):
            return face
        return text if self.exceptions and template(text) in self.exceptions else None

    def is_other_text(self, items: Line) -> bool:
        """Among names, any word could be a card, but a line with none of the deck's is not."""
        if not self.known:
            return False
        texts = [text for text in map(bare, items) if text]
        return bool(texts) and self.known.isdisjoint(texts)

    def is_lone(self, items: Line) -> bool:
        number = faces.read_number(bare(items[0])) if len(items) == 1 else None
        return self.has_numbers and number is not None and number.rank > self.highest_alone


def vocabularies(cut_lines: Sequence[Line]) -> Iterator[Vocabulary]:
    """The readings of these items under which nothing that moves about is taken for a label."""
    texts = {item: bare(item) for item in set(chain.from_iterable(cut_lines)) - RUN_ENDS}
    lines = [[text for item in line if (text := texts.get(item))] for line in cut_lines]
    lines = [line for line in lines if line]
    counts = Counter(chain.from_iterable(lines))
    if not counts:
        return
    playing = _recognised(Family.PLAYING_CARDS, counts)
    may_be_names = True
    dealt = sum(map(counts.__getitem__, playing))
    if dealt >= _LEAST_SHARE * counts.total():
        strays = _wanderers(lines, playing)
        if sum(count for text, count in counts.items() if template(text) in strays) < dealt:
            yield Vocabulary(family=Family.PLAYING_CARDS, exceptions=strays)
            if dealt >= _SURE_SHARE * counts.total():
                return
            may_be_names = bool(strays)  # Otherwise all the other words are labels.
    family = _family_of_numbers(counts)
    numbers = _recognised(family, counts)
    numbered = sum(map(counts.__getitem__, numbers))
    if numbered >= _LEAST_SHARE * counts.total() and not _wanderers(lines, numbers):
        yield Vocabulary(family=family, highest_alone=_highest_alone(lines, numbers))
        if numbered >= _SURE_SHARE * counts.total() and family is Family.NUMBERS:
            return
    others = set(counts) - set(playing) - set(numbers)
    if may_be_names and others and not _are_runs_of_cards(counts):
        before_marks = (
            item for line in cut_lines for item, mark in pairwise(line) if mark in LABEL_ENDS
        )
        yield _names(lines, counts, fields=set(map(template, map(bare, before_marks))))


def _recognised(family: Family, counts: Counter[str]) -> dict[str, Face]:
    read = _READERS[family]
    return {text: face for text in counts if (face := read(text))}


def _family_of_numbers(counts: Counter[str]) -> Family:
    """In a deck of the numbers to 52, an A is a word. Beside 2 to 10 it is the ace."""
    numbers = _recognised(Family.NUMBERS, counts)
    named = _recognised(Family.RANKS, counts).keys() - numbers.keys()
    low = sum(counts[text] for text, face in numbers.items() if face.rank <= faces.ACE)
    mostly_low = 3 * low >= 2 * sum(map(counts.__getitem__, numbers))
    return Family.RANKS if len(named) > 2 or (named and mostly_low) else Family.NUMBERS


def _wanderers(lines: Sequence[Line], cards: dict[str, Face]) -> frozenset[str]:
    """The templates of the other items that move about among the cards."""
    places: dict[str, list[int]] = defaultdict(list)
    seen = 0
    for text in chain.from_iterable(lines):
        if text in cards:
            seen += 1
        else:
            places[text].append(seen)
    # A label's number, such as a hand's total, wanders by itself but not taken with its kind.
    by_template: dict[str, list[int]] = defaultdict(list)
    for text, at in places.items():
        by_template[template(text)] += at
    return frozenset(shape for shape, at in by_template.items() if wanders(sorted(at)))


def _highest_alone(lines: Sequence[Line], numbers: dict[str, Face]) -> float:
    values = sorted(numbers[text].rank for line in lines for text in line if text in numbers)
    alone = sum(len(line) == 1 and line[0] in numbers for line in lines)
    in_company = sum(len(line) for line in lines if len(line) > 1 and numbers.keys() >= set(line))
    if in_company > alone:
        return -1
    return _OUTLYING * values[len(values) * 3 // 4] + _OUTLYING_MARGIN


def _are_runs_of_cards(counts: Counter[str]) -> bool:
    """Cards that stay together are a fault of the shuffle, and not a name of several words."""
    letters = {text: len(text) * count for text, count in counts.items()}
    return 2 * sum(letters[text] for text in counts if _is_a_run(text)) > sum(letters.values())


def _is_a_run(text: str) -> bool:
    if len(text) > faces.LONGEST_CARD or faces.holds_several(text):
        return True
    fields = text.count(":") + text.count("=")
    separators = sum(map(text.count, ",;|"))
    most_parts = max(len(DIGITS.findall(text)), separators + 1)
    return most_parts > _MOST_PARTS + fields or len(text.split()) > _MOST_WORDS + 2 * fields


def _names(lines: Sequence[Line], counts: Counter[str], fields: set[str]) -> Vocabulary:
    """`fields` are the templates that come before a colon or an equals sign."""
    items = list(chain.from_iterable(lines))
    places: dict[str, list[int]] = defaultdict(list)
    for place, text in enumerate(items):
        places[template(text)].append(place)
    usual = statistics.median_low(counts[text] for text in items)
    steady = {shape for shape, at in places.items() if not wanders(at)}
    # Cards named "Card 1" to "Card 52" keep a steady beat too, but they are most of the log.
    minor = {shape for shape in steady if 3 * len(places[shape]) <= len(items)}
    labels = {
        shape
        for shape in minor
        if _is_label([items[place] for place in places[shape]], places[shape], usual)
    }
    labels |= {shape for shape in fields & minor if len(places[shape]) > 1}
    labels |= _headings_among(lines, labels, minor, steady)
    known: frozenset[str] = frozenset()
    if usual >= _TIMES_TO_KNOW_THE_DECK:
        ends = {*lines[0], *lines[-1]}
        known = frozenset(text for text, count in counts.items() if count > 1 or text not in ends)
    return Vocabulary(family=Family.NAMES, exceptions=frozenset(labels), known=known)


def _is_label(texts: Sequence[str], places: Sequence[int], usual: int) -> bool:
    """For items of one template that keep their place."""
    if len(texts) == 1:
        # In a single order every card comes once, and may be called "Second Wind".
        return _could_head(texts[0]) and (usual > 1 or places[0] == 0)
    if len(set(texts)) > 1:
        numbers = [float(DIGITS.findall(text)[0]) for text in texts if DIGITS.search(text)]
        is_spaced = places[1] - places[0] > 2
        is_ever_new = is_counter(numbers) or len(set(texts)) > max(2 * usual, 3)
        return is_spaced and is_ever_new and not _FIELD_OR_BRACKET.search(texts[0])
    return _could_head(texts[0])


def _could_head(text: str) -> bool:
    """An object such as Card(name=Owl) has a heading's word, but not its shape."""
    is_plain = not _FIELD_OR_BRACKET.search(text)
    return is_plain and len(text.split()) <= _MOST_WORDS_IN_A_HEADING and reads_as_heading(text)


def _headings_among(
    lines: Sequence[Line], labels: set[str], minor: set[str], steady: set[str]
) -> set[str]:
    """The words of lines that never change, where the other lines do."""
    shapes = {tuple(map(template, line)) for line in lines}
    longest = max(shapes, key=len)
    if len(longest) < _SHORTEST_LIST and (len(longest) < 2 or steady.issuperset(longest)):
        return set()
    dealt = {shape for line in shapes if not steady.issuperset(line) for shape in line}
    if not dealt:  # Nothing is shuffled, so only its words can mark a heading.
        dealt = set(longest)
    unchanging = (line for line in shapes if minor.issuperset(line) and dealt.isdisjoint(line))
    if all(steady.issuperset(line) for line in shapes):
        unchanging = (x for x in unchanging if 2 * len(x) < len(longest) or labels.intersection(x))
    return set(chain.from_iterable(unchanging))

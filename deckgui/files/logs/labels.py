"""Telling the words of a label from the cards: a label keeps its place, and a card moves about."""

import math
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, takewhile

from deckgui.files.logs import faces
from deckgui.files.logs.scanner import template
from deckgui.files.logs.tokenisers import END_OF_LIST, JOKER_MARK, Notation, Tokeniser, strip_token

_HEADING_WORD = re.compile(
    r"\b(?:(?:un|re)?shuffl|mix|(?:ge)?misch|melang|baraj|mescol|mezcl|sort|permut|iterat|"
    r"result|output|origin|random|attempt|simulat|tirage|ergebnis|durchlauf|runde|paquet)|"
    r"\b(?:deck|pack|card|order|run|round|trial|test|game|hand|deal|seed|sample|player|step|"
    r"board|rest|pass|total)s?\b|"
    r"\b(?:before|after|new|done|end|start|took|dealt|finished|seconds|elapsed|array|mazo)\b"
)
_IS_AN_OBJECT = re.compile(r"\w[\[({]|\{|\w\W? ?[:=] ?[^\W\d]")
# Three gaps are the fewest that can show a rhythm or the lack of one.
_FEWEST_TO_MOVE = 4
# A label may come in a cycle, as before each of a few hands and the rest of the deck.
_LONGEST_CYCLE = 12
# A lost card upsets a label's rhythm for a moment; a card of even a tiny deck keeps it less.
_STEADY_SHARE = 0.6
_CYCLING_SHARE = 0.9
# With more other words than this for each card, the cards are names that hold a number or a suit.
_STRAY_SHARE = 0.3


@dataclass(frozen=True)
class Overrides:
    """The templates of tokens that a scanner should read the other way: as cards, or as words.

    The `ambiguous` ones are tried both ways. If they move about (`moves`), they are cards wherever
    that gives valid orders.
    """

    sure: frozenset[str] = frozenset()
    ambiguous: frozenset[str] = frozenset()
    moves: bool = False


def find_overrides(tokeniser: Tokeniser, token_lines: Sequence[list[str]]) -> Overrides | None:
    """Return the tokens that a tokeniser misjudges, or None if it leaves too much unexplained."""
    tokens = set(chain.from_iterable(token_lines)) - {END_OF_LIST}
    cards = {token for token in tokens if tokeniser.key(token) is not None}
    if not cards:
        return None
    if tokeniser.notation.is_exact:
        templates = {token: template(strip_token(token)) for token in tokens - cards}
        return _cards_among_words(token_lines, cards, templates)
    names = {token: strip_token(token) for token in cards}
    lines = [[names[token] for token in line if token in cards] for line in token_lines]
    if tokeniser.notation is Notation.ENCLOSED_NAMES:
        enclosed = sum(map(len, chain.from_iterable(lines)))
        if 3 * enclosed < sum(map(len, chain.from_iterable(token_lines))):
            return None
    return _labels_among_names([line for line in lines if line])


def numbers_are_labels(token_lines: Sequence[list[str]], tokeniser: Tokeniser) -> bool:
    """Return whether the words beside the numbers change too much, as in `1. Owl` or `Red 5`."""
    numbers = {token for token in set(chain.from_iterable(token_lines)) if tokeniser.key(token)}
    lines = [line for line in token_lines if not numbers.isdisjoint(line)]
    words = {tuple(t for t in line if t[0].isalpha() and t not in numbers) for line in lines}
    if len(words) > max(_FEWEST_TO_MOVE, min(len(lines), len(numbers)) / 2):
        return True
    endings = [line[-1] for line in lines if line[-1].isalpha() and line[-1] not in numbers]
    if len(set(endings)) > 2 and len(endings) == len(lines) == len(numbers):
        return True
    before = [word for word, token in pairwise(lines[0]) if token in numbers and word.isalpha()]
    labels = set(before) - numbers
    return len(labels) > 2 and sum(map(before.count, labels)) > 2 * _FEWEST_TO_MOVE


def _moves(places: Sequence[int]) -> bool:
    """Return whether something seen after these numbers of cards moves about among them."""
    gaps = [later - earlier for earlier, later in pairwise(places)]
    if len(places) < _FEWEST_TO_MOVE:
        return False
    if max(Counter(gaps).values()) >= _STEADY_SHARE * len(gaps):
        return False
    return not any(
        sum(map(int.__eq__, gaps, gaps[cycle:])) >= _CYCLING_SHARE * (len(gaps) - cycle)
        for cycle in range(2, min(_LONGEST_CYCLE, len(gaps) // 2) + 1)
    )


def _is_anywhere(places: Sequence[int]) -> bool:
    """Return whether a word comes at any place, unlike a remark such as `Flush` after a hand."""
    return math.gcd(*(later - earlier for earlier, later in pairwise(places))) == 1


def _cards_among_words(
    lines: Sequence[list[str]], cards: set[str], templates: dict[str, str]
) -> Overrides | None:
    """Find the other cards, such as `Wild` or `**`, in a log of playing cards or numbers."""
    places: dict[str, list[int]] = defaultdict(list)
    seen = 0
    for token in chain.from_iterable(lines):
        if token in cards:
            seen += 1
        elif token in templates:
            places[templates[token]].append(seen)
    moving = frozenset(pattern for pattern, at in places.items() if _moves(at) and _is_anywhere(at))
    if sum(len(places[pattern]) for pattern in moving) > _STRAY_SHARE * seen:
        return None
    if moving:
        return Overrides(ambiguous=moving, moves=True)
    # A mark that is all that a line has besides its cards may be a joker that never moves.
    others = ({templates.get(token) for token in line} - {None} for line in lines if len(line) > 2)
    marks = {mark for line in others if len(line) == 1 for mark in line if mark}
    rare = (mark for mark in marks if JOKER_MARK.fullmatch(mark) and 4 * len(places[mark]) < seen)
    return Overrides(ambiguous=frozenset(rare))


def _labels_among_names(lines: Sequence[list[str]]) -> Overrides:
    """Find the labels and headings, in a log where any text could be a card."""
    names = list(chain.from_iterable(lines))
    counts = Counter(names)
    template_of = {name: template(name) for name in counts}
    places: dict[str, list[int]] = defaultdict(list)
    for place, name in enumerate(names):
        places[template_of[name]].append(place)
    usual_count = statistics.median_low(counts[name] for name in names)
    # Cards named "Card 1" to "Card 52" keep a steady beat too, but they are most of the log.
    steady = {
        pattern
        for pattern, at in places.items()
        if (3 * len(at) <= len(names) or pattern.endswith(":")) and not _moves(at)
    }
    labels = {
        s for s in steady if _is_label([names[at] for at in places[s]], places[s], usual_count)
    }
    line_templates = Counter(tuple(template_of[name] for name in line) for line in lines)
    if (
        usual_count == 1
    ):  # In a single order, only a short line above a long list shows itself as text.
        longest = max(map(len, lines))
        above = takewhile(lambda line: 2 * len(line) < longest - 1, lines)
        labels.update(template_of[name] for line in above for name in line)
    if usual_count == 1 or (steady.issuperset(places) and max(map(len, line_templates)) == 1):
        return Overrides(frozenset(labels))
    # A line that shares nothing with the lines of cards is a title or a heading.
    card_lines = [line for line in line_templates if not steady.issuperset(line)]
    card_lines = card_lines or [max(line_templates, key=len)]
    dealt = set(chain.from_iterable(card_lines))
    widest = max(
        len(set(line) - labels) if len(set(line)) > 1 else len(line) for line in card_lines
    )
    ambiguous: set[str] = set()
    for line in (line for line in line_templates if dealt.isdisjoint(line)):
        at = places[line[0]]
        is_title = len(at) == 1 and usual_count >= _FEWEST_TO_MOVE and at[0] in (0, len(names) - 1)
        if is_title or labels.intersection(line) or widest > max(len(line), 2):
            labels.update(line)
        elif len(at) >= _FEWEST_TO_MOVE and not _is_like_a_card(line[0], dealt):
            ambiguous.update(line)
    return Overrides(frozenset(labels), frozenset(ambiguous - labels))


def _is_label(texts: Sequence[str], places: Sequence[int], usual_count: int) -> bool:
    """Return whether these texts, which share a template and keep their place, are a label."""
    text = texts[0]
    if text.endswith(":"):
        return True
    if _IS_AN_OBJECT.search(text):
        return False
    if len(set(texts)) > 1:  # A counter is new each time, where a card would come again.
        return usual_count > 1 and len(set(texts)) == len(texts) and places[1] - places[0] > 2
    # In a single order every card comes once, and may be called "Second Wind".
    is_placed = len(texts) > 1 or usual_count > 1 or places[0] == 0
    return is_placed and (
        text.endswith(("...", "…")) or bool(_HEADING_WORD.search(faces.fold_case(text)))
    )


def _is_like_a_card(name: str, others: set[str]) -> bool:
    """Return whether a name is one letter, a face or rank, or bracketed as the others are."""
    if len(name) == 1 or faces.read_face(name) or faces.read_rank(name):
        return True
    return name[-1] in ")]}>" and all(other[-1] == name[-1] for other in others)

"""The tree diagram of a few draws. Each draw branches on the kinds of card that matter to it.

The question is judged on every run of classes of card. Two classes are one kind at a draw if
swapping them there never changes the outcome, nor the chances of a later draw's kinds.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.diagrams import Branch, Mark, Tree, TreePath
from deckgui.core.words import percent
from deckgui.odds.answers.result import Result
from deckgui.odds.engine.exact.classes import card_classes, needed_measures
from deckgui.odds.engine.exact.segments import Position
from deckgui.odds.language.question import Question
from deckgui.odds.report.working.draws import ending_of, gives_the_answer, judged
from deckgui.odds.report.working.nouns import Nouns

_MOST_DRAWS = 4
_MOST_KINDS = 4
_MOST_PATHS = 27
_MOST_RUNS = 30_000
_MOST_ADDED = 6
# Past this, a kind's name is a clause, which no branch has room for.
_LONGEST_NAME = 28

# The classes that make up one kind of card.
Kind = tuple[int, ...]


def tree_of(result: Result, counting: Collection[int]) -> Tree | None:
    """Return the tree with these rows' paths marked, or None unless it is small and is right."""
    question = result.question
    draws = _draws(question)
    if not 2 <= len(draws) <= _MOST_DRAWS:
        return None
    classes = [c.free for c in card_classes(question, needed_measures(question)) if c.free]
    shape = (len(classes),) * len(draws)
    if math.prod(shape) > _MOST_RUNS:
        return None
    examples = np.array([cards[0] for cards in classes])
    runs = judged(result, examples[np.indices(shape).reshape(len(draws), -1)])
    ends = np.stack([runs.rows, runs.lengths], axis=-1).reshape(*shape, 2)
    replaces = [question.piles[pile].replaces for pile, _ in draws]
    stages = _kinds_by_draw(ends, replaces)
    if not 1 < max(map(len, stages)) <= _MOST_KINDS:
        return None
    nouns = Nouns(question.cards)
    names = [_names(question, nouns, classes, kinds) for kinds in stages]
    if not all(names):
        return None

    def grown(run: Kind, branches: tuple[Branch, ...]) -> Iterator[tuple[int, tuple[Branch, ...]]]:
        """Yield each path that starts so, with its row. A class stands for its whole kind."""
        row, length = ends[run + (0,) * (len(draws) - len(run))].tolist()
        if len(run) in (length, len(draws)):
            # One that is unfinished is left out, so the chances fall short of 1.
            yield from [(row, branches)] * (len(run) == length)
            return
        gone = Counter(each for each, back in zip(run, replaces, strict=False) if not back)
        for kind, name in names[len(run)].items():
            if left := sum(len(classes[each]) - gone[each] for each in kind):
                branch = Branch(name, left, question.pool - gone.total())
                yield from grown((*run, kind[0]), (*branches, branch))

    paths = []
    chances: dict[int, Fraction] = defaultdict(Fraction)
    found = list(grown((), ()))
    for row, branches in found:
        chances[row] += math.prod(Fraction(b.ways, b.out_of) for b in branches)
    if not 2 < len(found) <= _MOST_PATHS or not gives_the_answer(result, chances):
        return None
    for row, branches in found:
        ways, out_of = math.prod(b.ways for b in branches), math.prod(b.out_of for b in branches)
        paths.append(TreePath(branches, ways, out_of, ending_of(result, row, counting)))
    depth = max(len(path.branches) for path in paths)
    return Tree(_headings(question, draws[:depth]), tuple(paths), _caption(paths))


def _draws(question: Question) -> list[Position]:
    """Return the draws up to the last that is read; of an open-ended pile, the first few."""
    *earlier, last = question.relevant_piles
    parts = (part for measure in question.measures for part in measure.selection.parts)
    read = max(
        last.most if place is None or last.is_open_ended else place + 1
        for pile, place in parts
        if pile == len(earlier)
    )
    draws = [(at, n) for at, pile in enumerate(earlier) for n in range(len(pile.known), pile.most)]
    if last.is_open_ended:
        read = min(read, len(last.known) + max(1, _MOST_DRAWS - len(draws)))
    return draws + [(len(earlier), place) for place in range(len(last.known), read)]


def _kinds_by_draw(ends: Array, replaces: Sequence[bool]) -> list[list[Kind]]:
    """Return each draw's kinds, from what every run of classes ends in."""
    stages: list[list[Kind]] = []
    for draw in reversed(range(len(replaces))):
        later = [] if replaces[draw] else [kind for stage in stages for kind in stage]
        alike: dict[object, list[int]] = {}
        for each, its_ends in enumerate(np.moveaxis(ends, draw, 0)):
            alike.setdefault((its_ends.tobytes(), *(each in k for k in later)), []).append(each)
        stages.insert(0, [tuple(kind) for kind in alike.values()])
    return stages


def _names(
    question: Question, nouns: Nouns, classes: Sequence[Sequence[int]], kinds: Sequence[Kind]
) -> dict[Kind, str]:
    """Return a short name for each kind, in the order to show them; or none, if some have none."""
    if len(kinds) == 1:
        return {kinds[0]: "any card"}
    masks = {kind: np.zeros(len(question.cards.cards), bool) for kind in kinds}
    for kind, mask in masks.items():
        mask[[card for each in kind for card in classes[each]]] = True
    names = {kind: nouns.brief(mask, question.pool) for kind, mask in masks.items()}

    asked = {kind: nouns.asked_of(mask) for kind, mask in masks.items()}

    def is_unnamed(kind: Kind) -> bool:
        return not 0 < len(names[kind]) <= _LONGEST_NAME

    def place(kind: Kind) -> tuple[bool, list[bool], bool, int]:
        is_opposite = names[kind].startswith("not ")
        unasked = [not each for each in asked[kind]]
        return is_unnamed(kind), unasked, is_opposite, int(masks[kind].argmax())

    *others, last = sorted(kinds, key=place)
    if any(map(is_unnamed, others)):
        return {}
    is_what_is_left = not any(asked[last]) and all(any(asked[kind]) for kind in others)
    is_a_list = not {"or", "to", "not"}.isdisjoint(names[last].split())
    if is_unnamed(last) or (is_what_is_left and is_a_list):
        is_simple = len(others) == 1 and not {"or", "not"} & set(names[others[0]].split())
        names[last] = f"not {names[others[0]]}" if is_simple else "other"
    ordered = {kind: names[kind] for kind in (*others, last)}
    return ordered if len(set(ordered.values())) == len(kinds) else {}


def _headings(question: Question, draws: Sequence[Position]) -> tuple[str, ...]:
    if len(question.piles) == 1:
        return tuple(f"card {place + 1}" for _, place in draws)
    piles = [(question.piles[pile], place) for pile, place in draws]
    return tuple(pile.name + f", card {place + 1}" * (pile.most > 1) for pile, place in piles)


def _caption(paths: Sequence[TreePath]) -> str:
    counting = [path for path in paths if path.end.mark is Mark.COUNTS]
    kept = [path for path in paths if path.end.mark is not Mark.RULED_OUT]
    if not counting:
        return "Multiply along a path for its chance. Its outcome is on the right."
    if len(kept) < len(paths):
        top, bottom = (sum(Fraction(p.ways, p.out_of) for p in each) for each in (counting, kept))
        return (
            "Multiply along each path, and divide those marked by all that are not ruled out: "
            f"({_total(counting)}) / ({_total(kept)}) = {top / bottom}."
        )
    chance = sum((Fraction(path.ways, path.out_of) for path in counting), Fraction())
    if len(counting) == 1:
        product = " × ".join(branch.chance for branch in counting[0].branches)
        return f"Multiply along the marked path: {_equal(product, _total(counting), chance)}."
    added = " + ".join(path.chance for path in counting) * (len(counting) <= _MOST_ADDED)
    sums = _equal(added, _total(counting), chance)
    return f"Multiply along each path, and add those marked: {sums}."


def _total(paths: Sequence[TreePath]) -> str:
    """Return the paths' chance over their common denominator."""
    whole = math.lcm(*(path.out_of for path in paths))
    return f"{sum(path.ways * whole // path.out_of for path in paths)}/{whole}"


def _equal(first: str, second: str, chance: Fraction) -> str:
    return " = ".join(dict.fromkeys(filter(None, (first, second, str(chance), percent(chance)))))

"""The list of every hand or run of draws from a small deck, grouped by outcome."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations, product

import numpy as np

from deckgui.core.diagrams import Group, Listing, Mark
from deckgui.core.notation import write_card
from deckgui.core.words import shortened
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import Question
from deckgui.odds.report.working.draws import RULED_OUT, ending_of, gives_the_answer, judged

_MOST_CASES = 90
_MOST_DRAWS = 8
_LONGEST_NAME = 16
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

# The cards that each pile draws.
_Case = tuple[tuple[int, ...], ...]


def listing_of(result: Result, counting: Collection[int]) -> Listing | None:
    """Return the list with these rows' cases marked, or None unless it is short and is right."""
    question = result.question
    piles = question.relevant_piles
    if any(pile.tests for pile in piles) or sum(pile.draws for pile in piles) > _MOST_DRAWS:
        return None
    if not 1 < _count(question) <= _MOST_CASES:
        return None
    cases = list(_cases(piles, range(question.pool), in_order=question.reads_order))
    rows = judged(result, np.array([sum(case, ()) for case in cases]).T).rows.tolist()
    if not gives_the_answer(result, {r: Fraction(n, len(rows)) for r, n in Counter(rows).items()}):
        return None
    names = _card_names(question)
    between = ", " if any(" " in name for name in names) else " "
    texts = [" / ".join(between.join(names[c] for c in p) for p in case if p) for case in cases]
    groups = []
    way = -1 if question.kind is Kind.YES_NO else 1  # Yes goes before no.
    for row in sorted(set(rows), key=lambda row: (row == RULED_OUT, way * row)):
        own = (text for text, its_row in zip(texts, rows, strict=True) if its_row == row)
        groups.append(Group(tuple(own), ending_of(result, row, counting)))
    return Listing(tuple(groups), _caption(question, groups))


def _count(question: Question) -> int:
    count, left = 1, question.pool
    for pile in question.relevant_piles:
        choose = math.perm if question.reads_order else math.comb
        count *= left**pile.draws if pile.replaces else choose(left, pile.draws)
        left -= 0 if pile.replaces else pile.draws
    return count


def _cases(piles: Sequence[Pile], left: Sequence[int], *, in_order: bool) -> Iterator[_Case]:
    """Yield the equally likely deals. With replacement, that takes the order of the draws."""
    if not piles:
        yield ()
        return
    pile, *later = piles
    choose = permutations if in_order else combinations
    for drawn in product(left, repeat=pile.draws) if pile.replaces else choose(left, pile.draws):
        rest = left if pile.replaces else [card for card in left if card not in drawn]
        for others in _cases(later, rest, in_order=in_order):
            yield tuple(drawn), *others


def _card_names(question: Question) -> list[str]:
    """Return a name for each card that can be drawn. Copies are numbered, as each is a case."""
    cards = question.cards.cards[: question.pool]
    names = [shortened(write_card(card).strip(), _LONGEST_NAME) for card in cards]
    return [
        name + str(names[: at + 1].count(name)).translate(_SUBSCRIPTS) * (names.count(name) > 1)
        for at, name in enumerate(names)
    ]


def _caption(question: Question, groups: Sequence[Group]) -> str:
    piles = [pile for pile in question.relevant_piles if pile.draws]
    what = "hands"
    if len(piles) > 1:
        what = f"deals ({' / '.join(pile.name for pile in piles)})"
    elif piles[0].draws == 1:
        what = "cards"
    elif question.reads_order or piles[0].replaces:
        what = "ordered draws"
    sizes = {mark: sum(len(g.cases) for g in groups if g.end.mark is mark) for mark in Mark}
    caption = f"All {sum(sizes.values())} {what} are equally likely."
    if any(pile.known for pile in question.relevant_piles):
        caption += " The known cards are not written."
    if marked := sizes[Mark.COUNTS]:
        kept = marked + sizes[Mark.PLAIN]
        among = f"Of the {kept} that are not ruled out" if sizes[Mark.RULED_OUT] else "Of them"
        caption += f" {among}, {marked} {'count' if marked > 1 else 'counts'}: {marked}/{kept}."
    return caption

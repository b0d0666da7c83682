"""Formulas for a mean: by linearity, or else as the sum of each value times its chance."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.words import counted, number_text
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions import tree
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.piles import positions
from deckgui.odds.expressions.tree import TRUE, Arithmetic, Constant, Expression, Measured
from deckgui.odds.language.question import Question
from deckgui.odds.report.working.counts import Rewriter
from deckgui.odds.report.working.formula import (
    MOST_TERMS,
    Factor,
    Formula,
    NoFormula,
    Product,
    gathered,
    summed,
    whole,
)
from deckgui.odds.report.working.nouns import Nouns, is_a_count
from deckgui.odds.words.first import First
from deckgui.odds.words.groups import Distinct
from deckgui.odds.words.pile_size import Size
from deckgui.odds.words.sums import Sum
from deckgui.odds.words.varying import Varying

_LINEARITY = "By linearity, add up the mean of each part, even if they depend on each other."
_MOST_PARTS = 60
_MOST_CELLS = 300_000
_LONGEST_DENOMINATOR = 10**7


def by_values(result: Result) -> Formula:
    """Return the sum of each outcome times its chance, or raise NoFormula if that is long."""
    assert result.ways is not None
    if len(result) > MOST_TERMS:
        raise NoFormula
    ways = result.question.without_blank(result.keys, result.ways).tolist()
    common = math.gcd(*ways)
    total = sum(ways) // common
    if total >= _LONGEST_DENOMINATOR:
        raise NoFormula
    terms = []
    for row, each in enumerate(ways):
        value = result.outcome(row)
        assert isinstance(value, int | Fraction)
        if each:
            factors = _number(abs(Fraction(value)), ""), _ratio(each // common, total, "")
            terms.append(Product(factors, -1 if value < 0 else 1))
    idea = "Multiply each outcome by its chance, and add."
    if result.has_blank_row:
        idea += " The chances are among the deals that have one."
    return replace(summed(terms, idea), lines=())


def by_linearity(
    question: Question, formula_for: Callable[[Expression], Formula | None]
) -> Formula:
    """Return the sum of the parts' means, or raise NoFormula. `formula_for` gives a test's."""
    scale = question.outcomes.scale
    if scale is None or question.given is not TRUE:
        raise NoFormula
    parts = _parts(question.columns[0], Fraction(1, scale))
    if len(parts) > _MOST_PARTS:
        raise NoFormula
    means = _Means(question, Nouns(question.cards), formula_for)
    terms = [term for part, weight in parts for term in means.of(part, weight) if term.value]
    terms = gathered(terms, "parts with the same mean") if len(terms) > 3 else terms
    if not 0 < len(terms) <= MOST_TERMS:
        raise NoFormula
    return summed(terms, _LINEARITY)


def _number(value: int | Fraction, meaning: str) -> Factor:
    return Factor(str(value), value, meaning)


def _ratio(top: int | Fraction, bottom: int, meaning: str) -> Factor:
    written = f"({top})" if top.denominator > 1 else str(top)
    return Factor(f"{written}/{bottom}", Fraction(top) / bottom, meaning)


def _parts(node: Expression, weight: Fraction) -> list[tuple[Expression, Fraction]]:
    """Return an expression as a weighted sum of parts that are no sums themselves."""
    if not isinstance(node, Arithmetic):
        return [(node, weight)]
    parts = _parts(node.parts[0], weight)
    for sign, operand in zip(node.signs, node.parts[1:], strict=True):
        if sign in ("+", "-"):
            parts += _parts(operand, weight if sign == "+" else -weight)
        elif sign == "*" and isinstance(operand, Constant):
            parts = [(part, each * operand.value) for part, each in parts]
        elif sign == "*" and len(parts) == 1 and isinstance(first := parts[0][0], Constant):
            parts = _parts(operand, parts[0][1] * first.value)
        else:
            raise NoFormula
    return parts


@dataclass(frozen=True)
class _Means:
    """Writes the mean of each part of one question."""

    question: Question
    nouns: Nouns
    formula_for: Callable[[Expression], Formula | None]

    def of(self, part: Expression, weight: Fraction) -> list[Product]:
        if isinstance(part, Constant):
            amount = weight * part.value
            return [Product((_number(abs(amount), "in every deal"),), -1 if amount < 0 else 1)]
        unit = 1
        if isinstance(part, Measured) and isinstance(part.measure, Sum):
            unit = self._unit(part.measure, weight)
        times = abs(weight) * unit
        scaled = (_number(times, "as the question scales it"),) * (times != 1)
        sign = -1 if weight < 0 else 1
        terms = self._terms(part, unit)
        return [Product((*scaled, *term.factors), sign * term.sign) for term in terms]

    def _unit(self, measure: Sum, weight: Fraction) -> int:
        """Return what a column of decimals was multiplied by to make the sum's whole numbers."""
        cards = self.question.cards
        units = {
            tuple(cards.each_card(column.expression).tolist()): column.denominator.value
            for column in map(cards.column, cards.columns_read)
            if isinstance(column.denominator, Constant)
        }
        has_decimals = max(units.values(), default=1) > 1 and set(measure.values) != {0, 1}
        return units.get(measure.values, weight.denominator if has_decimals else 1)

    def _terms(self, part: Expression, unit: int) -> Iterator[Product]:
        measure = part.measure if isinstance(part, Measured) else None
        if isinstance(measure, First | Size):
            return self._of_a_wait(measure)
        if any(pile.tests for pile in self.question.relevant_piles):
            raise NoFormula
        if isinstance(measure, Sum):
            return self._of_a_sum(measure, unit)
        if isinstance(measure, Distinct):
            return self._of_groups(measure)
        if isinstance(measure, Varying) and isinstance(measure.plain, Sum):
            return self._of_places(measure)
        is_test = isinstance(part, tree.Comparison | tree.Logic | tree.Not)
        if is_test and (formula := self.formula_for(part)):
            text = f"({formula.text})" if " " in formula.text else formula.text
            meaning = "the chance that a test holds, which then adds 1"
            return iter([Product((Factor(text, formula.value, meaning),))])
        raise NoFormula

    def _drawn(self, measure: Measure) -> tuple[int, list[int], set[bool]]:
        """Return how many of its cards are drawn, its known ones, and whether draws go back."""
        piles = self.question.piles
        read = [(piles[pile], place) for pile, place in positions(measure.selection, piles)]
        known = [pile.known[place] for pile, place in read if place < len(pile.known)]
        return len(read) - len(known), known, {pile.replaces for pile, _ in read if pile.draws}

    def _of_a_sum(self, measure: Sum, unit: int) -> Iterator[Product]:
        size, known, _ = self._drawn(measure)
        values, pool = np.array(measure.values), self.question.pool
        where = measure.selection.subject.name
        if held := Fraction(sum(values[known].tolist()), unit):
            yield Product((_number(abs(held), "from the known cards"),), -1 if held < 0 else 1)
        total = Fraction(sum(values[:pool].tolist()), unit)
        cards = f"the {counted(pool, 'card')}{' left' * (pool < len(self.question.request.deck))}"
        meaning = f"the mean of one card: {cards} add up to {number_text(total)}"
        if unit == 1 and is_a_count(values):
            noun = self.nouns.find(values == 1)
            such = f"{total} {noun.one if total == 1 else noun.many}" if noun else f"{total} do"
            meaning = f"the chance that a card counts: {such} among {cards}"
        count = (whole(size, f"the cards drawn for {where}"),) * (size != 1)
        yield Product((*count, _ratio(abs(total), pool, meaning)), -1 if total < 0 else 1)

    def _of_groups(self, measure: Distinct) -> Iterator[Product]:
        """Count each suit, or other group, as 1 if it turns up."""
        size, known, replaces = self._drawn(measure)
        if len(replaces) != 1:
            raise NoFormula
        pool = self.question.pool
        what = self.nouns.grouping(np.array(measure.values))
        seen = {measure.values[card] for card in known}
        yield Product((whole(len(seen), f"each {what} among the known cards"),))
        sizes = Counter(group for group in measure.values[:pool] if group not in seen)
        for cards, groups in Counter(sizes.values()).items():
            rest = pool - cards
            text = f"C({rest},{size}) / C({pool},{size})"
            missing = Fraction(math.comb(rest, size), math.comb(pool, size) or 1)
            if True in replaces:
                text, missing = f"({rest}/{pool})^{size}", Fraction(rest, pool) ** size
            meaning = "the chance that it turns up: 1 minus the chance that every card misses it"
            each = whole(groups, f"one for each {what} with {counted(cards, 'card')}")
            yield Product((each, Factor(f"(1 - {text})", 1 - missing, meaning)))

    def _of_places(self, measure: Varying) -> Iterator[Product]:
        """Add up what each place gives, where that depends on the place or on the card before."""
        size, known, replaces = self._drawn(measure)
        pool = self.question.pool
        test = tree.if_else(measure.defined, measure.of_card, tree.constant(0))
        span = 1 + test.looks_back
        if known or measure.inner or len(replaces) != 1 or span > 2:
            raise NoFormula
        if size * pool**span > _MOST_CELLS:
            raise NoFormula
        runs = np.indices((pool,) * span).reshape(span, -1)
        if span == 2 and False in replaces:
            runs = runs[:, runs[0] != runs[1]]
        width = runs.shape[1]
        totals = np.zeros(size, np.int64)
        is_count = True
        for start in range(span):  # Each run is laid end to end, so it ends on every other place.
            cards = runs[(np.arange(size) - start) % span]
            values: Array = np.broadcast_to(test.evaluate(tree.CardEnvironment(cards)), cards.shape)
            ends = slice(start + span - 1, None, span)
            totals[ends] = values[ends].sum(axis=1)
            is_count = is_count and (not values[ends].size or is_a_count(values[ends]))
        places, cases = ("places", "cards") if span == 1 else ("pairs of neighbours", "pairs")
        for total, count in Counter(totals[span - 1 :].tolist()).items():
            meaning = f"the mean of one: the {width:,} possible {cases} add up to {total:,}"
            if is_count:
                meaning = f"the chance that one counts: {total:,} of the {width:,} possible {cases}"
            factors = whole(count, places), _ratio(abs(total), width, meaning)
            yield Product(factors, -1 if total < 0 else 1)

    def _of_a_wait(self, measure: First | Size) -> Iterator[Product]:
        """Count each other card as 1 if it comes before the card that is waited for."""
        question = self.question
        pile, *others = question.relevant_piles
        if others or pile.replaces or pile.most != question.pool or pile.known:
            raise NoFormula
        mask, wanted = np.array(measure.values), 1
        if isinstance(measure, Size):
            mask, wanted = Rewriter(question.piles).awaited(measure.selection)
        elif pile.tests or measure.selection.most != question.pool:
            raise NoFormula
        noun = self.nouns.of(mask == 1)
        such = int(mask[: question.pool].sum())
        yield Product((whole(wanted, f"the {noun.one if wanted == 1 else noun.many} waited for"),))
        gaps = f"it is as likely to lie in any of the {such + 1} gaps that the {noun.many} leave"
        sooner = _ratio(wanted, such + 1, f"the chance that one comes sooner: {gaps}")
        yield Product((whole(question.pool - such, "the other cards"), sooner))

"""Formulas as signed sums of products, in which every factor says what it counts."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from deckgui.core.diagrams import Diagram
from deckgui.core.words import counted, superscript

MOST_TERMS = 12
_POWER = re.compile(r"\^(\d+|k|\(\d+-k\))")
_LARGEST_IN_A_HEADING = 10**12
_MOST_LINES = 12
_CASE_LETTERS = "abcd"
_EQUAL_WAYS = "this can happen in {} ways, each with the same chance"
_ADDED_BACK = "What is taken away too often is added back."


class NoFormula(Exception):
    """Raised when a way of deriving a formula does not fit the question, or would take too long."""


@dataclass(frozen=True)
class Factor:
    """One factor as it is written, with its value and what it counts. It may divide."""

    text: str
    value: Fraction | int
    meaning: str
    divides: bool = False


def choose(among: int, taken: int, meaning: str, *, divides: bool = False) -> Factor:
    return Factor(f"C({among},{taken})", math.comb(among, taken), meaning, divides)


def whole(number: int, meaning: str) -> Factor:
    return Factor(str(number), number, meaning)


def raised(factor: Factor, power: int) -> Factor:
    if power == 1:
        return factor
    base = f"({factor.text})" if "/" in factor.text else factor.text
    return replace(factor, text=f"{base}^{power}", value=factor.value**power)


@dataclass(frozen=True)
class Product:
    """A signed product of factors: one term of a sum. With no factors it is 1, for every deal."""

    factors: tuple[Factor, ...] = ()
    sign: int = 1

    @property
    def value(self) -> Fraction:
        parts = (Fraction(f.value) ** (-1 if f.divides else 1) for f in self.factors)
        return math.prod(parts, start=Fraction(self.sign))

    @property
    def text(self) -> str:
        joined = "".join(f" {'/' if f.divides else '×'} {f.text}" for f in self.factors)
        return joined.removeprefix(" × ") or "1"


# The terms of a sum.
Products = Sequence[Product]


@dataclass(frozen=True)
class Line:
    """A piece of a formula and what it means. With no piece, the words head what follows."""

    piece: str
    meaning: str


@dataclass(frozen=True)
class Formula:
    text: str
    value: Fraction
    idea: str
    lines: tuple[Line, ...]


@dataclass(frozen=True, kw_only=True)
class Working:
    """How an answer is worked out: a formula for any calculator, or else only an `idea` of it.

    `about` names the outcome, unless that is the yes of a yes/no question.
    """

    about: str = ""
    formula: str | None = None
    equals: str = ""
    idea: str = ""
    lines: tuple[Line, ...] = ()
    diagrams: tuple[Diagram, ...] = ()

    @property
    def text(self) -> str:
        width = max((len(line.piece) for line in self.lines), default=0)
        lines = (f"  {x.piece:{width}}  {x.meaning}" if x.piece else x.meaning for x in self.lines)
        formula = f"{self.formula} {self.equals}" if self.formula else ""
        words = "\n".join(filter(None, (self.about, formula, self.idea, *lines)))
        return "\n\n".join(filter(None, (words, *(diagram.text for diagram in self.diagrams))))


def typeset(formula: str) -> str:
    """Return a formula for reading: its powers are raised, and its minus signs are true ones."""
    raised = _POWER.sub(lambda power: superscript(power[1].strip("()")), formula)
    return raised.replace("- ", "− ")


def length(terms: Products) -> tuple[float, int]:
    """Return a sort key for the shortest sum. The 1 of a complement is half a term."""
    return sum(1 if t.factors else 0.5 for t in terms), sum(len(t.factors) for t in terms)


def gathered(terms: Iterable[Product], why: str = _EQUAL_WAYS) -> list[Product]:
    """Return the sum with the terms that have the same factors written once, and `why` so many."""
    alike: dict[object, list[Product]] = {}
    for term in terms:
        pieces = sorted((factor.text, factor.divides) for factor in term.factors)
        alike.setdefault((term.sign, *pieces), []).append(term)
    return [_merged(group, why) if len(group) > 1 else group[0] for group in alike.values()]


def _merged(cases: Products, why: str) -> Product:
    """Return equal terms as one. They may count different things, so a factor names each."""
    unused = [list(case.factors) for case in cases]
    factors = [whole(len(cases), why.format(len(cases)))]
    for factor in cases[0].factors:
        meanings = []
        for own in unused:
            pieces = [(each.text, each.divides) for each in own]
            meanings.append(own.pop(pieces.index((factor.text, factor.divides))).meaning)
        factors.append(replace(factor, meaning=_in_each_case(meanings)))
    return replace(cases[0], factors=tuple(factors))


def _in_each_case(meanings: Sequence[str]) -> str:
    if len(set(meanings)) == 1:
        return meanings[0]
    if len(meanings) > len(_CASE_LETTERS):
        return f"in the first of those ways, {meanings[0]}"
    lettered = zip(_CASE_LETTERS, meanings, strict=False)
    return ", or ".join(f"({letter}) {meaning}" for letter, meaning in lettered)


def _sum_value(terms: Products) -> Fraction:
    return sum((term.value for term in terms), Fraction())


def chance(terms: Products) -> Formula:
    """Return the formula of a sum. The lines of a complement are those of the cases that fail."""
    is_complement = len(terms) > 1 and not terms[0].factors
    cases = [replace(term, sign=-term.sign) for term in terms[1:]] if is_complement else terms
    if divisor := _shared_divisor(cases):
        cases = _undivided(cases)
    text = _sum_text(cases, bracketed=len(cases) > 1 and (is_complement or divisor is not None))
    lines = _lines(cases) if len(cases) > 1 else [Line(f.text, f.meaning) for f in cases[0].factors]
    if divisor:
        text += f" / {divisor.text}"
        lines.append(Line(divisor.text, divisor.meaning))
    ideas = ["It is 1 minus the chance that it fails."] if is_complement else []
    idea = " ".join([*ideas, *_how_cases_add(cases)])
    return Formula(f"1 - {text}" if is_complement else text, _sum_value(terms), idea, tuple(lines))


def summed(terms: Products, idea: str) -> Formula:
    """Return the formula of a sum of amounts, which need not be chances."""
    terms = sorted(terms, key=lambda term: term.sign < 0)
    return Formula(_sum_text(terms, bracketed=False), _sum_value(terms), idea, tuple(_lines(terms)))


def conditional(both: Products, condition: Products) -> Formula:
    """Return the formula for the chance of `both` tests, over that of the condition."""
    known = condition[0].factors
    if len(condition) == 1 and all(term.factors[: len(known)] == known for term in both):
        rest = chance([replace(term, factors=term.factors[len(known) :]) for term in both])
        idea = f"Take the condition as dealt, and go on from what is left. {rest.idea}"
        return replace(rest, idea=idea.strip())
    idea = "Divide the chance of both by the chance of the condition."
    cases = [term for term in (*both, *condition) if term.factors]
    # A factor such as 4/52 is a chance already, so what is left would be no count of deals.
    are_counts = all(isinstance(factor.value, int) for term in cases for factor in term.factors)
    if divisor := _shared_divisor(cases) if are_counts else None:
        every = Product((replace(divisor, divides=False),))
        both, condition = (
            [_undivided([term])[0] if term.factors else every for term in terms]
            for terms in (both, condition)
        )
        idea = "Count only the deals that meet the condition."
    if _adds_back(both) or _adds_back(condition):
        idea += f" {_ADDED_BACK}"
    top = _under_heading("Both hold", both, is_count=bool(divisor))
    bottom = _under_heading("The condition holds", condition, is_count=bool(divisor))
    text = f"{top.text} / {bottom.text}"
    return Formula(text, top.value / bottom.value, idea, (*top.lines, *bottom.lines))


def _under_heading(claim: str, terms: Products, *, is_count: bool) -> Formula:
    """Return one side of a quotient, under a heading that says what it is the chance or count of.

    Its text, its value and its lines all come from the same terms, with none left out, so the
    lines cannot add up to anything but what the heading claims.
    """
    value = _sum_value(terms)
    if max(value.numerator, value.denominator) < _LARGEST_IN_A_HEADING:
        claim += f" in {counted(int(value), 'way')}" if is_count else f" with chance {value}"
    text = _sum_text(terms, bracketed=False)
    text = f"({text})" if " " in text or "/" in text else text
    return Formula(text, value, "", (Line("", f"{claim}:"), *_lines(terms)))


def _shared_divisor(terms: Products) -> Factor | None:
    divisors = {tuple(factor for factor in term.factors if factor.divides) for term in terms}
    only = divisors.pop() if len(divisors) == 1 else ()
    return only[0] if len(only) == 1 and all(t.factors[-1].divides for t in terms) else None


def _undivided(terms: Products) -> list[Product]:
    return [replace(term, factors=term.factors[:-1]) for term in terms]


def _sum_text(terms: Products, *, bracketed: bool) -> str:
    text = "".join(f" {'+' if term.sign > 0 else '-'} {term.text}" for term in terms)
    text = text.removeprefix(" + ") if terms[0].sign > 0 else f"0{text}"
    return f"({text})" if bracketed else text


def _lines(terms: Products) -> list[Line]:
    """Return a line for each factor or, in a long sum, each term. Read down, they are the sum."""
    is_long = len(terms) > 1 and sum(len(term.factors) for term in terms) > _MOST_LINES
    lines: list[Line] = []
    for term in terms:
        sign = "- " if term.sign < 0 else "+ " * bool(lines)
        factors = term.factors or (whole(1, "any deal at all"),)
        if is_long:
            lines.append(Line(sign + term.text, "; ".join(f.meaning for f in factors)))
            continue
        first, *others = factors
        lines.append(Line(sign + first.text, first.meaning))
        lines += [Line(f"  {'/' if f.divides else '×'} {f.text}", f.meaning) for f in others]
    return lines


def _adds_back(terms: Products) -> bool:
    return any(first.sign < 0 < second.sign for first, second in pairwise(terms))


def _how_cases_add(cases: Products) -> list[str]:
    if any(term.sign < 0 for term in cases):
        overlap = "The cases overlap, so what is counted too often is taken away."
        return [overlap, _ADDED_BACK] if _adds_back(cases) else [overlap]
    return ["No two of the cases can happen together, so they add."] if len(cases) > 1 else []

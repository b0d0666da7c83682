"""Putting letters, as in `land >= N`, in place of the numbers of a question or rule that vary."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise, product, zip_longest

from deckgui.core.errors import InputError
from deckgui.core.words import shortened
from deckgui.odds.language.question import Question, ReadBack, bind
from deckgui.odds.language.text.printing import write_deal, write_term
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.request import Request
from deckgui.odds.model.term import Arithmetic, Call, Comparison, Number, Term, dashed_numbers, walk
from deckgui.odds.pins.numbers import Amount, Path, value_at, with_numbers
from deckgui.odds.pins.sweeps import NumberSweep, Sweep
from deckgui.odds.pins.turn_sweep import TurnSweep
from deckgui.odds.report.chosen import chosen_reading
from deckgui.odds.report.view import Chosen

# A letter's number stands in for it while the printer runs. No real one is so long.
_STAND_INS = {"N": 918_273_645_546_372_819, "M": 819_273_645_546_372_918}
_LONGEST_CLAUSE = 60
_MOST_TRIES = 6
_WORD = re.compile(r"(-?\d+(?:[.,]\d+)*|\w+)")


def with_letters(request: Request, sweeps: Sequence[Sweep]) -> list[Sweep]:
    """Return one or two sweeps, with a letter and a clause for each number that has no name."""
    paths = [each.path for each in sweeps if isinstance(each, NumberSweep) and each.is_lettered]
    letters = dict(zip(paths, _STAND_INS, strict=False))
    marked = with_numbers(request, {path: _STAND_INS[each] for path, each in letters.items()})

    def lettered(sweep: Sweep) -> Sweep:
        if not isinstance(sweep, NumberSweep) or sweep.path not in letters:
            return sweep
        letter = letters[sweep.path]
        clause = _clause(marked, sweep.path, str(_STAND_INS[letter]))
        for each, number in _STAND_INS.items():
            clause = clause.replace(str(number), each)
        return replace(sweep, letter=letter, clause=shortened(clause, _LONGEST_CLAUSE))

    return list(map(lettered, sweeps))


def _clause(request: Request, path: Path, digits: str) -> str:
    """Return the text round a number: its own comparison, its term, or the words beside it.

    There is none for a field that its rule does not use, or for one number of a shape.
    """
    term = value_at(request, path[:-1])
    if isinstance(term, Term) and any(
        digits in n and n[2:] for n in map(dashed_numbers, walk(term))
    ):
        return ""
    if isinstance(term, Term) and (path[0] != "piles" or not isinstance(term, Number)):
        around = [e for e in walk(term) if isinstance(e, Comparison) and Number(digits) in walk(e)]
        return write_term(around[-1] if around else term)
    pile = replace(value_at(request, path[:2]), known=())
    text = write_deal(Deal(piles=(pile,)), request.deck)
    found = re.search(rf"\S+ {digits}(?: (?!unless|then|keeping|redraw|until)\S+)?", text)
    return found[0] if found else ""


def _is_worked_out(request: Request, path: Path) -> bool:
    return path[0] == "piles" and isinstance(value_at(request, path[:-1]), Arithmetic | Call)


def lettered_reading(
    question: Question, sweeps: Sequence[Sweep], chosen: Chosen | None
) -> ReadBack:
    """Return the read-back with the sweeps' letters, as in `At least N lands`.

    It is read at two steps, and a letter goes where they differ in just its number. If the words
    change as well, as `jack` does to `queen`, it keeps the request's own number.
    """
    lettered = [each for each in sweeps if isinstance(each, NumberSweep) and each.is_lettered]
    # A rule's arithmetic is read back by its result, which would pass for the number itself.
    lettered = [each for each in lettered if not _is_worked_out(question.request, each.path)]

    def words_at(numbers: dict[Path, Amount]) -> list[str]:
        reading = chosen_reading(bind(with_numbers(question.request, numbers)), chosen)
        return _WORD.split(f"{reading.asked}\n{reading.dealt}")

    # The least steps are the likeliest to have words of their own, as `once` and `an ace` do.
    steps = [[n for n in each.steps if n > 1] + [each.high + 2, each.high + 3] for each in lettered]
    for tried in islice(product(*map(pairwise, steps)), _MOST_TRIES if lettered else 0):
        first = {each.path: pair[0] for each, pair in zip(lettered, tried, strict=True)}
        with suppress(InputError):
            words = words_at(first)
            merged = list(words)
            for sweep, pair in zip(lettered, tried, strict=True):
                others = words_at(first | {sweep.path: pair[1]})
                changes = [
                    (at, a, b)
                    for at, (a, b) in enumerate(zip_longest(words, others, fillvalue=""))
                    if a != b
                ]
                if {(a.replace(",", ""), b.replace(",", "")) for _, a, b in changes} != {
                    tuple(map(str, pair))
                }:
                    break
                for at, _, _ in changes:
                    merged[at] = sweep.letter
            else:
                return ReadBack(*"".join(merged).split("\n", 1))
    reading = chosen_reading(question, chosen)
    for turns in (each for each in sweeps if isinstance(each, TurnSweep)):
        reading = replace(reading, asked=turns.worded(reading.asked, question.request))
    return reading

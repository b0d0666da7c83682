"""A model of a student's shuffle, with a field for each thing that can go wrong in it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import chain, islice, repeat

import numpy as np

from deckgui.core.table import Shuffle
from deckgui.marking.card_bytes import NOT_A_CARD
from deckgui.marking.languages import Overrun, language_of
from deckgui.shuffles import moves
from deckgui.shuffles.generators import Below
from deckgui.shuffles.methods import METHODS, NumberSource

_FIRST_CHUNK = 128  # numbers, which is enough for most programs
_MOST_REDRAWS = 8


@dataclass(frozen=True)
class JRange:
    """The range from which j is drawn: `span(i, n)` gives its lowest place and its length.

    As code, j is `form` filled with a random number below `count`. In words, it is in `places`.
    """

    span: Callable[[int, int], tuple[int, int]]
    count: str
    places: str
    form: str = "{}"


ANY = JRange(lambda i, n: (0, n), "{n}", "0 to {last}")
UP_TO_I = JRange(lambda i, n: (0, i + 1), "i + 1", "0 to i")
BELOW_I = JRange(lambda i, n: (0, i), "i", "0 to i − 1")
FROM_I = JRange(lambda i, n: (i, n - i), "{n} - i", "i to {last}", "i + {}")
ABOVE_I = JRange(lambda i, n: (i + 1, n - i - 1), "{last} - i", "i + 1 to {last}", "i + 1 + {}")


class Seeding(Enum):
    """When the generator is seeded, and with what."""

    ONCE = auto()
    EACH_PASS = auto()
    EACH_STEP = auto()
    SEED_PLUS_I = auto()
    I_ALONE = auto()


class Draw(Enum):
    """How j is got from the generator."""

    PLAIN = auto()
    SCALED = auto()
    ADDED_TO_I = auto()
    UNTIL_DIFFERENT = auto()
    SECOND_OF_TWO = auto()
    FIRST_OF_TWO = auto()


class Swap(Enum):
    """How the cards at i and j are exchanged."""

    RIGHT = auto()
    OVERWRITES_I = auto()
    OVERWRITES_J = auto()
    ARITHMETIC = auto()
    DRAWS_TO_PUT_BACK = auto()
    DRAWS_TO_OVERWRITE = auto()


@dataclass(frozen=True, kw_only=True)
class Program:
    """A shuffle program, right or wrong.

    With no `move` it is a loop of swaps, whose i runs over the places from `low` to `high`.
    """

    size: int
    numbers: NumberSource
    seed: str
    passes: int
    overrun: Overrun
    move: moves.Move | None = None
    seeding: Seeding = Seeding.ONCE
    thrown_away: int = 0
    low: int = 0
    high: int = 0
    stride: int = 1
    downward: bool = False
    draws_i: bool = False
    j_range: JRange = ANY
    draw: Draw = Draw.PLAIN
    fixed_j: int | None = None
    swap: Swap = Swap.RIGHT
    prints_in_loop: bool = False


def right_program(shuffle: Shuffle, size: int) -> Program:
    """Return the program that does this shuffle with no mistake."""
    method = METHODS[shuffle.method]
    last = size - 1
    plain = Program(
        size=size,
        numbers=method.numbers,
        seed=shuffle.seed,
        passes=shuffle.passes,
        overrun=language_of(method).overrun,
    )
    loops = {
        moves.NAIVE_SWAP: replace(plain, high=last),
        moves.FISHER_YATES: replace(plain, low=1, high=last, downward=True, j_range=UP_TO_I),
        moves.FISHER_YATES_UPWARD: replace(plain, high=last - 1, j_range=FROM_I),
        moves.SATTOLO: replace(plain, low=1, high=last, downward=True, j_range=BELOW_I),
    }
    return loops.get(method.move) or replace(plain, move=method.move)


@lru_cache(256)
def _stream_chunk(numbers: NumberSource, seed: str, start: int) -> tuple[int, ...]:
    """Return a chunk of raw numbers, cached because making it takes longer than a shuffle."""
    assert numbers.modulus
    stream = map(numbers.start(seed), repeat(numbers.modulus))
    return tuple(islice(stream, start, _next_start(start)))


def _next_start(start: int) -> int:
    return 4 * start + _FIRST_CHUNK


def _stream_chunks(numbers: NumberSource, seed: str) -> Iterator[tuple[int, ...]]:
    start = 0
    while True:
        yield _stream_chunk(numbers, seed, start)
        start = _next_start(start)


def _seeded(numbers: NumberSource, seed: str) -> Below:
    if not numbers.modulus:
        return numbers.start(seed)
    stream = chain.from_iterable(_stream_chunks(numbers, seed))
    return lambda bound: next(stream) % bound


@lru_cache(20_000)
def _last_drawn(numbers: NumberSource, seed: str, bounds: tuple[int, ...]) -> int:
    below = _seeded(numbers, seed)
    return [below(bound) for bound in bounds][-1]


def _seeded_for_one_step(numbers: NumberSource, seed: str) -> Below:
    """Return a generator for the few numbers of one step, cached as many programs draw alike."""
    bounds: list[int] = []

    def below(bound: int) -> int:
        bounds.append(bound)
        return _last_drawn(numbers, seed, tuple(bounds))

    return below


class _NoOutputError(Exception):
    """The program would crash or never end."""


def _draw_j(program: Program, below: Below, i: int) -> int:
    if program.fixed_j is not None:
        return program.fixed_j
    lowest, count = program.j_range.span(i, program.size)
    if count < 1:
        raise _NoOutputError
    if program.draw is Draw.PLAIN:
        return lowest + below(count)
    if program.draw is Draw.SCALED:
        modulus = program.numbers.modulus or count
        return lowest + below(modulus) * count // modulus
    if program.draw is Draw.ADDED_TO_I:
        return lowest + (i + below(count)) % count
    if program.draw is Draw.UNTIL_DIFFERENT:
        for _ in range(_MOST_REDRAWS):
            if (j := lowest + below(count)) != i:
                return j
        raise _NoOutputError
    first = below(count)
    second = below(count)
    return lowest + (first if program.draw is Draw.FIRST_OF_TWO else second)


def _swap_wrongly(program: Program, below: Below, cells: list[int], i: int, j: int) -> None:
    at_i = cells[i]
    at_j = cells[j]
    match program.swap:
        case Swap.OVERWRITES_I:
            cells[i] = at_j
        case Swap.OVERWRITES_J:
            cells[j] = at_i
        case Swap.ARITHMETIC:
            cells[i], cells[j] = (NOT_A_CARD, NOT_A_CARD) if i == j else (at_j, at_i)
        case Swap.DRAWS_TO_PUT_BACK:
            cells[i] = at_j
            cells[_draw_j(program, below, i)] = at_i
        case Swap.DRAWS_TO_OVERWRITE:
            cells[_draw_j(program, below, i)] = at_i
            cells[i] = at_j


def _step_seed(program: Program, i: int) -> str:
    if program.seeding is Seeding.EACH_STEP:
        return program.seed
    return str(i if program.seeding is Seeding.I_ALONE else int(program.seed) + i)


def _run_loop(program: Program, below: Below, cells: list[int]) -> list[int]:
    """Shuffle the cells in place, and return the card that each step left at i."""
    places = range(program.low, program.high + 1)
    seeds_each_step = program.seeding not in (Seeding.ONCE, Seeding.EACH_PASS)
    swaps_rightly = program.swap is Swap.RIGHT
    draws_plainly = program.draw is Draw.PLAIN and program.fixed_j is None
    span, size, draws_i = program.j_range.span, program.size, program.draws_i
    left = []
    for step in places[:: -program.stride if program.downward else program.stride]:
        if seeds_each_step:
            below = _seeded_for_one_step(program.numbers, _step_seed(program, step))
        i = below(size) if draws_i else step
        lowest, count = span(i, size)
        # The usual draw is made here, since a search comes this way 200,000 times.
        j = lowest + below(count) if draws_plainly and count > 0 else _draw_j(program, below, i)
        if j < 0 and program.overrun is Overrun.THROWS:
            raise _NoOutputError
        if swaps_rightly:
            cells[i], cells[j] = cells[j], cells[i]
        else:
            _swap_wrongly(program, below, cells, i, j)
        left.append(cells[i])
    return left


def _apply_move(move: moves.Move, below: Below, cells: list[int], size: int) -> list[int]:
    draws = np.array([below(bound) for bound in move.bounds(size)], np.int64)
    order: list[int] = move.apply(np.array(cells[:size])[:, None], draws[:, None])[:, 0].tolist()
    return order


def run(program: Program) -> bytes | None:
    """Return each printed card's place in the new deck, or None if the program prints nothing."""
    size = program.size
    cells = list(range(size))
    if program.overrun is Overrun.READS_MEMORY:
        cells += [
            NOT_A_CARD,
            NOT_A_CARD,
        ]  # The memory just after the deck and, at -1, just before it.
    below = _seeded(program.numbers, program.seed)
    for _ in range(program.thrown_away):
        below(size)
    printed: list[int] = []
    for done in range(program.passes):
        if done and program.seeding is Seeding.EACH_PASS:
            below = _seeded(program.numbers, program.seed)
        if program.move:
            cells = _apply_move(program.move, below, cells, size)
            continue
        try:
            printed += _run_loop(program, below, cells)
        except (_NoOutputError, IndexError):
            return None
    return bytes(printed if program.prints_in_loop else cells[:size])

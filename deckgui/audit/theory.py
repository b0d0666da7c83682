"""What is known exactly about a method, given ideal random numbers."""

import math
from fractions import Fraction
from itertools import permutations, product

import numpy as np

from deckgui.audit.scores import BYTE_VALUES
from deckgui.core.arrays import Array, dot
from deckgui.core.jobs import Job, Progress
from deckgui.core.words import counted, power_of_ten, superscript
from deckgui.shuffles import moves
from deckgui.shuffles.methods import Method

# Ten decks: the matrix takes time as the cube of the size.
MOST_CARDS_FOR_MATRIX = 520
# Six cards would have 720 bars, and 46,656 runs of draws to try.
MOST_CARDS_FOR_ORDERS = 5
# The exact counts grow by several digits a pass.
MOST_PASSES_FOR_ORDERS = 30
# 13! has ten digits, and reads better as a power of ten.
_MOST_CARDS_IN_FULL = 12
_CARDS_BETWEEN_REPORTS = 100
# Up to this power of ten, a whole number of times would be too coarse.
_SHORTFALL_IN_PERCENT = 2


def has_exact_matrix(method: Method, size: int) -> bool:
    known = method.is_fair or method.move in (moves.NAIVE_SWAP, moves.RIFFLE)
    return known and size <= MOST_CARDS_FOR_MATRIX


def exact_matrix(method: Method, passes: int, size: int) -> Job[Array]:
    """The chance of each card at each position. One card's position is a Markov chain."""
    if method.is_fair:
        return np.full((size, size), 1 / size)
    one_pass = (
        _riffle_matrix(size)
        if method.move is moves.RIFFLE
        else (yield from _naive_swap_matrix(size))
    )
    matrix = np.eye(size)
    for bit in f"{passes:b}":
        yield Progress(1)
        matrix = matrix @ matrix @ one_pass if bit == "1" else matrix @ matrix
    return matrix


def _naive_swap_matrix(size: int) -> Job[Array]:
    """Return the chance of each card at each position after one pass of the naive swap."""
    chances = np.eye(size)  # [position, card]
    for place in range(size):
        yield Progress(place / size)
        leaving = chances[place] / size
        chances *= 1 - 1 / size
        chances += leaving
        chances[place] = 1 / size
    return chances.T


def _riffle_matrix(size: int) -> Array:
    """Return the chance of each card at each position after one riffle.

    Card i falls from the top packet to j if i of the j places above it came from there too.
    """
    from_top = np.zeros((size, size))
    from_top[0, 0] = 0.5
    for place in range(1, size):
        from_top[:, place] = from_top[:, place - 1] / 2
        from_top[1:, place] += from_top[:-1, place - 1] / 2
    return from_top + from_top[::-1, ::-1]


def riffle_distances(size: int, most_passes: int) -> Job[Array]:
    """Bayer and Diaconis's total variation distance after 1, 2, … riffles.

    An order with r rising sequences has chance C(2^k + n − r, n) / 2^(nk), and the Eulerian
    numbers say how many such orders there are.
    """
    share = np.ones(1)
    for n in range(2, size + 1):
        if n % _CARDS_BETWEEN_REPORTS == 0:
            yield Progress(n / size)
        runs = np.arange(1, n + 1)
        share = (runs * np.append(share, 0) + (n + 1 - runs) * np.append(0, share)) / n
    distances = []
    for passes in range(1, most_passes + 1):
        yield Progress(passes / most_passes)
        # The likelihood ratio to fair is the product of 1 + j / 2^k, j from 1 − r to n − r.
        terms = np.arange(1 - size, size) * 2.0**-passes
        logs = np.append(0, np.cumsum(np.log1p(np.where(terms > -1, terms, 0))))
        log_ratio = (logs[size:] - logs[:size])[::-1]
        shortfall = -np.expm1(np.minimum(log_ratio, 0))
        shortfall[min(2**passes, size) :] = 1
        distances.append(min(1.0, dot(share, shortfall)))
    return np.array(distances)


def all_orders(size: int) -> list[tuple[int, ...]]:
    return list(permutations(range(size)))


def has_exact_orders(size: int, passes: int) -> bool:
    return size <= MOST_CARDS_FOR_ORDERS and passes <= MOST_PASSES_FOR_ORDERS


def _bytes_that_give(draw: int, bound: int) -> int:
    return BYTE_VALUES // bound + (draw < BYTE_VALUES % bound)


def every_run(move: moves.Move, size: int) -> tuple[list[tuple[int, ...]], list[list[int]]]:
    """Return each run of numbers that one pass can draw, and the order that each gives."""
    bounds = move.bounds(size)
    runs = list(product(*map(range, bounds)))
    draws = np.array(runs, np.int64).reshape(len(runs), len(bounds)).T
    return runs, move.apply(moves.new_orders(size, len(runs)), draws).T.tolist()


def order_ways(method: Method, passes: int, size: int) -> Job[list[list[int]]]:
    """Return, after each pass, how many runs of draws lead to each of `all_orders`."""
    bounds = method.move.bounds(size)
    is_from_bytes = method.numbers.modulus == BYTE_VALUES
    runs, results = every_run(method.move, size)
    orders = all_orders(size)
    index = {order: place for place, order in enumerate(orders)}
    one_pass = [0] * len(orders)
    for run, order in zip(runs, results, strict=True):
        # The C library's own modulo bias, at most 1 part in 6,553 here, is left out.
        byte_ways = map(_bytes_that_give, run, bounds)
        one_pass[index[tuple(order)]] += math.prod(byte_ways) if is_from_bytes else 1
    history = [one_pass]
    while len(history) < passes:
        yield Progress(len(history) / passes)
        after = [0] * len(orders)
        for before, ways in zip(orders, history[-1], strict=True):
            for move, more in zip(orders, one_pass, strict=True):
                after[index[tuple(before[place] for place in move)]] += ways * more
        history.append(after)
    return history


def distance_from_fair(ways: list[int]) -> float:
    """Return the total variation distance between these counts and equal ones."""
    total = sum(ways)
    return float(Fraction(sum(abs(w * len(ways) - total) for w in ways), 2 * total * len(ways)))


def exact_distances(method: Method, passes: int, size: int) -> Job[Array | None]:
    """The distance from fair after each pass, where it is known."""
    if method.is_fair:
        return np.zeros(passes)
    if method.move is moves.RIFFLE:
        return (yield from riffle_distances(size, passes))
    if has_exact_orders(size, passes):
        history = yield from order_ways(method, passes, size)
        return np.array([distance_from_fair(ways) for ways in history])
    if not method.move.bounds(size):
        return np.full(passes, 1 - 1 / math.factorial(size))
    return None


def describe_reach(method: Method, size: int) -> str:
    """Return a sentence on what share of all orders the method's seeds can name."""
    orders = math.lgamma(size + 1) / math.log(10)
    if size > _MOST_CARDS_IN_FULL:
        everything = f"{size:,}! ≈ {power_of_ten(orders)} orders"
    else:
        everything = f"{math.factorial(size):,} orders"
    bits = method.numbers.seed_bits
    if not method.move.bounds(size):
        return f"It draws no random numbers, so it gives just one of the {everything}."
    if bits is None:
        needed = counted(math.ceil(orders / math.log10(2)), "bit")
        return f"Its seeds may be long: reaching all {everything} takes {needed} or more."
    shortfall = orders - bits * math.log10(2)
    if shortfall <= 0:
        return f"Its 2{superscript(bits)} seeds outnumber the {everything}."
    share = f"1 in {power_of_ten(shortfall)}"
    if shortfall < _SHORTFALL_IN_PERCENT:
        share = f"{math.ceil(100 / 10**shortfall)}%"
    return f"Its 2{superscript(bits)} seeds reach at most {share} of the {everything}."

"""One verdict on a log of shuffles, or on a method."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from deckgui.audit import theory
from deckgui.audit.evidence import Evidence, Finding
from deckgui.audit.suspects import find_suspect
from deckgui.core.arrays import Array
from deckgui.core.errors import check_range
from deckgui.core.jobs import Job, Progress
from deckgui.core.words import counted
from deckgui.shuffles.batches import batch_random, batch_width, shuffle_batch
from deckgui.shuffles.methods import Method
from deckgui.shuffles.moves import inverse
from deckgui.shuffles.seeded import check_passes

MAX_AUDIT_CARDS = 1000
MAX_AUDIT_ORDERS = 2_000_000
FEWEST_ORDERS = 50
# Twelve tests at this level call at most 0.6% of fair logs biased, however they depend on
# each other. That leaves room below 1% for their approximations.
THRESHOLD = 0.0005
_THRESHOLD_WHEN_FEW = 1e-15
BIASED, NO_BIAS, TOO_FEW = "biased", "no bias found", "too few"


@dataclass(frozen=True, eq=False)
class Audit:
    """`matrix[card][position]` is a probability, and `explanation` the verdict in plain words."""

    size: int
    shuffles: int
    verdict: str
    explanation: str
    tests: tuple[Finding, ...]
    likely: str | None
    matrix: Array
    matrix_is_exact: bool = False
    distance: float | None = None
    notes: tuple[str, ...] = ()


def audit_orders(orders: Array) -> Job[Audit]:
    """`orders[shuffle, place]` is a card's place in the new deck."""

    def batch(start: int, width: int) -> Job[Array]:
        yield Progress(start / len(orders))
        return np.ascontiguousarray(orders[start : start + width].T)

    return (yield from _audit(orders.shape[1], len(orders), batch))


def audit_method(method: Method, passes: int, size: int, shuffles: int, seed: str) -> Job[Audit]:
    check_passes(passes, size)

    def batch(start: int, width: int) -> Job[Array]:
        yield Progress(start / shuffles)
        return (yield from shuffle_batch(method, passes, size, width, batch_random(seed, start)))

    audit = yield from _audit(size, shuffles, batch, method)
    distances = yield from theory.exact_distances(method, passes, size)
    audit = replace(audit, distance=None if distances is None else float(distances[-1]))
    if theory.has_exact_matrix(method, size):
        matrix = yield from theory.exact_matrix(method, passes, size)
        audit = replace(audit, matrix=matrix, matrix_is_exact=True)
    return replace(audit, notes=(theory.describe_reach(method, size),))


def _audit(
    size: int, count: int, batch: Callable[[int, int], Job[Array]], method: Method | None = None
) -> Job[Audit]:
    check_range("The number of cards in an audit", size, 2, MAX_AUDIT_CARDS, "size")
    check_range("The number of shuffles in an audit", count, 1, MAX_AUDIT_ORDERS, "shuffles")
    from_new, carried_on = Evidence(size), Evidence(size)
    last: list[Array] = []
    width = min(batch_width(size, method), batch_width(size) // 2)
    for start in range(0, count, width):
        orders = yield from batch(start, min(width, count - start))
        from_new.add(orders)
        yield Progress(start / count)
        # Under a fair shuffle, each order relative to the one before is fair and independent too.
        chain = np.concatenate([*last, orders], axis=1)
        carried_on.add(np.take_along_axis(inverse(chain[:, :-1]), chain[:, 1:], axis=0))
        last = [orders[:, -1:]]

    tests = from_new.findings()
    if carried_on.count:
        tests += carried_on.findings(", against the order before")
    # Among overwhelming results, the first test is the easiest to understand.
    strongest = min(tests, key=lambda test: max(test.p_value, _THRESHOLD_WHEN_FEW / 2))
    orders_of = f"{counted(count, 'order')} of {size:,} cards"
    likely = None
    if strongest.p_value < (THRESHOLD if count >= FEWEST_ORDERS else _THRESHOLD_WHEN_FEW):
        verdict = BIASED
        if count > 2:
            likely = yield from find_suspect([from_new, carried_on])
        cause = likely.describe() if likely else "The pattern matches no mistake known here."
        odds = f"p = {strongest.p_value:.1g}" if strongest.p_value > 1e-12 else "p < 1e-12"
        explanation = (
            f"Biased. A fair shuffle would hardly give these {orders_of}.\n{cause}\n"
            f"The strongest evidence is {strongest.name}: {strongest.evidence} ({odds})."
        )
    elif count < FEWEST_ORDERS:
        verdict = TOO_FEW
        explanation = (
            f"Too few. {orders_of} cannot show whether a shuffle is fair. "
            f"A verdict needs {FEWEST_ORDERS}, and 2,000 catch the common mistakes."
        )
    else:
        verdict = NO_BIAS
        limit = "the common mistakes need about 2,000 orders to show"
        limit = limit if count < 2000 else "a fainter bias, or a guessable seed, would not show"
        explanation = f"No bias found. Passing on {orders_of} is no proof of fairness: {limit}."
    name = likely.name if likely else None
    return Audit(size, count, verdict, explanation, tuple(tests), name, from_new.matrix / count)

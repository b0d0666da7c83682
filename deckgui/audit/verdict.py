"""One verdict on a log of shuffles, or on a method."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from deckgui.audit import theory
from deckgui.audit.deals import Deals, describe_deals, has_copies, sorted_hands, tell_copies_apart
from deckgui.audit.diagnosis import Diagnosis, diagnose, diagnose_partial
from deckgui.audit.order_tests import OrderTally
from deckgui.audit.p_values import Finding
from deckgui.audit.partial_tests import PartialTally
from deckgui.audit.starting_orders import common_starts
from deckgui.core.arrays import Array
from deckgui.core.errors import check_range
from deckgui.core.jobs import Job, Progress
from deckgui.shuffles.batches import batch_random, batch_width, shuffle_batch
from deckgui.shuffles.methods import Method
from deckgui.shuffles.moves import inverse, taken
from deckgui.shuffles.seeded import check_passes

MAX_AUDIT_CARDS = 1000
MAX_AUDIT_ORDERS = 2_000_000
FEWEST_ORDERS = 50
# The common mistakes show in this many orders of 52 cards.
AMPLE_ORDERS = 2000
# Sixteen tests at this level call at most 0.8% of fair logs biased, however they depend on
# each other. That leaves room below 1% for their approximations.
THRESHOLD = 0.0005
_THRESHOLD_WHEN_FEW = 1e-15
# The tails are approximate, so a smaller p-value is given only as a bound.
SMALLEST_P_SHOWN = 1e-12
# Two orders have one step between them, which cannot show a pattern.
_FEWEST_TO_DIAGNOSE = 3
# Trying a hundred new decks takes a moment, and fewer orders could not show so faint a bias.
_FEWEST_FOR_LOW_DRAWS = 500
BIASED = "biased"
NO_BIAS = "no bias found"
TOO_FEW = "too few"

# Takes the index of a batch's first deal and how many it has, and gives `orders[place, deal]`.
_Batches = Callable[[int, int], Job[Array]]


@dataclass(frozen=True, eq=False)
class Audit:
    """The verdict on a log or a method, with the tests behind it.

    `matrix[card][position]` is a probability, and `explanation` the verdict in plain words.
    """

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

    @property
    def shown(self) -> int:
        """The cards that each deal shows: `size`, unless the deals are partial."""
        return int(self.matrix.shape[1])


def audit_deals(deals: Deals) -> Job[Audit]:
    """Judge a log's deals, whole or partial."""
    _check_limits(deals.size, deals.count)
    in_order = sorted_hands(deals)
    random = batch_random("audit")

    def batch(start: int, width: int) -> Job[Array]:
        yield Progress(start / deals.count)
        orders = deals.orders[start : start + width].copy()
        for hand in in_order:
            orders[:, hand] = random.permuted(orders[:, hand], axis=1)
        if has_copies(deals.kinds):
            orders = tell_copies_apart(orders, deals.kinds, random)
        return np.ascontiguousarray(orders.T)

    if deals.is_partial:
        is_sorted = in_order == [slice(0, deals.shown)]
        audit = yield from _audit_partial(deals, batch, is_sorted=is_sorted)
    else:
        audit = yield from _audit_whole(deals, batch, can_diagnose=not in_order)
    notes = []
    if has_copies(deals.kinds):
        notes.append("The deck holds copies of a card; they were told apart at random.")
    if in_order:
        notes.append("The hands are printed sorted, so only which cards they hold was judged.")
    return replace(audit, notes=tuple(notes))


def audit_method(method: Method, passes: int, size: int, shuffles: int, seed: str) -> Job[Audit]:
    """Judge a method by simulating it, and add its exact figures where they are known."""
    check_passes(passes, size)
    _check_limits(size, shuffles)

    def batch(start: int, width: int) -> Job[Array]:
        yield Progress(start / shuffles)
        return (yield from shuffle_batch(method, passes, size, width, batch_random(seed, start)))

    kinds = np.arange(size, dtype=np.uint16)
    from_new, from_previous = yield from _tally_orders(kinds, shuffles, batch, _width(size, method))
    tests = _tests(from_new, from_previous)
    diagnosis = None
    if _is_worth_diagnosing(tests, shuffles):
        diagnosis = yield from diagnose(from_new, from_previous, kinds[None], has_an_order=True)
    audit = _make_audit(tests, from_new.matrix, shuffles, diagnosis, names=())
    distances = yield from theory.exact_distances(method, passes, size)
    audit = replace(audit, distance=None if distances is None else float(distances[-1]))
    if theory.has_exact_matrix(method, size):
        matrix = yield from theory.exact_matrix(method, passes, size)
        audit = replace(audit, matrix=matrix, matrix_is_exact=True)
    return replace(audit, notes=(theory.describe_reach(method, size),))


def _check_limits(size: int, count: int) -> None:
    check_range("The number of cards in an audit", size, 2, MAX_AUDIT_CARDS, "size")
    check_range("The number of shuffles in an audit", count, 1, MAX_AUDIT_ORDERS, "shuffles")


def _width(size: int, method: Method | None = None) -> int:
    """Return how many orders to take at a time: half a batch, as each is scored twice."""
    return min(batch_width(size, method), batch_width(size) // 2)


def _tally_orders(
    kinds: Array, count: int, batch: _Batches, width: int
) -> Job[tuple[OrderTally, OrderTally]]:
    """Tally the orders as shuffles of the new deck, and as shuffles of the order before each."""
    from_new = OrderTally(kinds)
    from_previous = OrderTally(np.arange(len(kinds), dtype=np.uint16))
    last: list[Array] = []
    for start in range(0, count, width):
        orders = yield from batch(start, min(width, count - start))
        from_new.add(orders)
        yield Progress(start / count)
        # Under a fair shuffle, each order relative to the one before is fair and independent too.
        chain = np.concatenate([*last, orders], axis=1)
        from_previous.add(taken(inverse(chain[:, :-1]), chain[:, 1:]))
        last = [orders[:, -1:]]
    return from_new, from_previous


def _tests(from_new: OrderTally, from_previous: OrderTally) -> list[Finding]:
    later = from_previous.findings() if from_previous.count else []
    renamed = (replace(test, name=f"{test.name}, against the order before") for test in later)
    return [*from_new.findings(), *renamed]


def _audit_whole(deals: Deals, batch: _Batches, *, can_diagnose: bool) -> Job[Audit]:
    from_new, from_previous = yield from _tally_orders(
        deals.kinds, deals.count, batch, _width(deals.size)
    )
    tests = _tests(from_new, from_previous)
    starts = common_starts(deals)
    if len(starts) > 1:
        tests.append(from_new.rising_from_other_starts(starts[1:]))
    rising = common_starts(deals, ranks_may_fall=False)[1:]
    if len(rising) and deals.count >= _FEWEST_FOR_LOW_DRAWS and not has_copies(deals.kinds):
        tests.append((yield from from_new.low_draws_from_other_starts(rising)))
    diagnosis = None
    if can_diagnose and _is_worth_diagnosing(tests, deals.count):
        has_an_order = deals.is_start_known or any(deals.grid)
        diagnosis = yield from diagnose(from_new, from_previous, starts, has_an_order=has_an_order)
    return _make_audit(tests, from_new.matrix, deals.count, diagnosis, deals.names)


def _audit_partial(deals: Deals, batch: _Batches, *, is_sorted: bool) -> Job[Audit]:
    tally = PartialTally(deals, is_sorted=is_sorted)
    width = _width(deals.size)
    for start in range(0, deals.count, width):
        tally.add((yield from batch(start, width)))
    tests = tally.findings()
    diagnosis = None
    if _is_worth_diagnosing(tests, deals.count):
        tops = deals.kinds[common_starts(deals)[:, : deals.shown]]
        diagnosis = diagnose_partial(tally, deals.orders[0], tops)
    return _make_audit(tests, tally.matrix, deals.count, diagnosis, deals.names)


def _is_biased(tests: Sequence[Finding], count: int) -> bool:
    level = THRESHOLD if count >= FEWEST_ORDERS else _THRESHOLD_WHEN_FEW
    return any(test.p_value < level for test in tests)


def _is_worth_diagnosing(tests: Sequence[Finding], count: int) -> bool:
    return count >= _FEWEST_TO_DIAGNOSE and _is_biased(tests, count)


def _make_audit(
    tests: Sequence[Finding],
    landings: Array,
    count: int,
    diagnosis: Diagnosis | None,
    names: Sequence[str],
) -> Audit:
    size, shown = landings.shape
    judged = describe_deals(count, shown, size)
    if _is_biased(tests, count):
        verdict = BIASED
        cause = diagnosis.describe(names) if diagnosis else _explain_unknown_cause(landings, count)
        these = "these" if count > 1 else "this"
        explanation = (
            f"Biased. A fair shuffle would hardly give {these} {judged}.\n{cause}\n"
            f"{_strongest_evidence(tests)}"
        )
    elif count < FEWEST_ORDERS:
        verdict = TOO_FEW
        explanation = (
            f"Too few. {judged} cannot show whether a shuffle is fair. "
            f"A verdict needs {FEWEST_ORDERS}, and {AMPLE_ORDERS:,} catch the common mistakes."
        )
    else:
        verdict = NO_BIAS
        limit = _what_could_hide(count, is_partial=shown < size)
        explanation = f"No bias found. Passing on {judged} is no proof of fairness: {limit}."
    return Audit(
        size=size,
        shuffles=count,
        verdict=verdict,
        explanation=explanation,
        tests=tuple(tests),
        likely=diagnosis.name if diagnosis else None,
        matrix=landings / count,
    )


def _explain_unknown_cause(landings: Array, count: int) -> str:
    size, shown = landings.shape
    if count == 1:
        return "One shuffle cannot show which mistake it is."
    if (landings.max(axis=0) == count).all():
        return (
            "They are all the same: the deck is never shuffled, or always in one way, as from one "
            "seed."
        )
    if shown < size:
        return "The first cards alone cannot show which mistake it is."
    return "The pattern matches no mistake known here."


def _strongest_evidence(tests: Sequence[Finding]) -> str:
    # Among overwhelming results, the first test is the easiest to understand.
    test = min(tests, key=lambda test: max(test.p_value, _THRESHOLD_WHEN_FEW / 2))
    is_shown = test.p_value > SMALLEST_P_SHOWN
    odds = f"p = {test.p_value:.1g}" if is_shown else f"p < {SMALLEST_P_SHOWN}"
    return f"The strongest evidence is {test.name}: {test.evidence} ({odds})."


def _what_could_hide(count: int, *, is_partial: bool) -> str:
    if is_partial:
        return "a faint bias, or one deeper in the deck, would not show"
    if count < AMPLE_ORDERS:
        return f"the common mistakes need about {AMPLE_ORDERS:,} orders to show"
    return "a fainter bias, or a guessable seed, would not show"

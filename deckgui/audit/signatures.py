"""The signature of a bias, and the starting orders from which a log's bias is plainest."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from deckgui.audit import scores
from deckgui.audit.deals import has_copies
from deckgui.audit.order_tests import OrderTally
from deckgui.audit.starting_orders import rising_sequence_totals
from deckgui.core.arrays import Array, dot
from deckgui.core.jobs import Job, Progress
from deckgui.shuffles.batches import batch_random, batch_width, shuffle_passes
from deckgui.shuffles.methods import Method
from deckgui.shuffles.moves import inverse

# Cards and positions are merged into this many blocks, which keeps the pattern and cuts the noise.
_BLOCKS = 13
# A view of the log with less than this share of the strongest one's bias sees only its shadow.
_STRONG_ENOUGH = 0.7
# The byte's bias is the faintest whose shape points to a start, and shows in this many decks.
_DECKS_FOR_A_SHAPE = 10_000
# So few are scored sooner than they could be sifted.
_STARTS_ALL_TRIED = 4
# The scores of so few cards overlap, and a wrong start can make a bias look the stronger.
_TOO_FEW_TO_RANK_VIEWS = 4


@dataclass(frozen=True, eq=False)
class Signature:
    """How far the average order lies from fair, in one fair order's standard deviations."""

    values: Array
    count: int
    dimensions: int

    @property
    def strength(self) -> float:
        """The squared distance from fair, less what sampling alone would add."""
        return dot(self.values, self.values) - self.dimensions / self.count

    def distance(self, other: "Signature") -> float:
        """Return the squared distance to another, less what sampling alone would add."""
        apart = self.values - other.values
        return dot(apart, apart) - self.dimensions * (1 / self.count + 1 / other.count)

    def noise(self, other: "Signature") -> float:
        """Return the standard deviation that sampling gives to `distance`."""
        return math.sqrt(2 * self.dimensions) * (1 / self.count + 1 / other.count)


@dataclass(frozen=True, eq=False, kw_only=True)
class LogView:
    """The log as shuffles of one start. With `start` None, that is the one `tally` has."""

    tally: OrderTally
    start: Array | None
    sample: Array
    signature: Signature


def _block(size: int) -> int:
    return math.ceil(size / _BLOCKS)


def _signature(size: int, blocks: Array, totals: Array, count: int) -> Signature:
    """Return the signature of `count` orders, from their position counts and score totals.

    Parity is left out: whether a program lets a card swap with itself does not name it.
    """
    fair = scores.fair_counts(size, _block(size))
    cells = (blocks / count - fair) / np.sqrt(fair) * math.sqrt(1 - 1 / size)
    moments = scores.fair_moments(size)[: scores.ODD]
    spread = np.sqrt([moment.variance or 1 for moment in moments])
    averages = (totals[: scores.ODD] / count - [moment.mean for moment in moments]) / spread
    return Signature(np.append(cells, averages), count, (len(blocks) - 1) ** 2 + len(moments))


def signature_of(orders: Array) -> Signature:
    size, count = orders.shape
    blocks = scores.position_counts(orders, _block(size))
    return _signature(size, blocks, scores.score_totals(orders), count)


def _as_read(tally: OrderTally) -> LogView:
    blocks = scores.in_blocks(tally.matrix, _block(tally.size))
    signature = _signature(tally.size, blocks, tally.scores, tally.count)
    return LogView(tally=tally, start=None, sample=tally.sample, signature=signature)


def strongest_views(
    from_new: OrderTally, from_previous: OrderTally, starts: Array, loops: Sequence[Method]
) -> Job[list[LogView]]:
    """Return the views in which the bias is plainest, as it is from the deck's true start."""
    views = [_as_read(from_new)]
    if not has_copies(from_new.kinds):  # Copies are numbered afresh in each order.
        views.append(_as_read(from_previous))
    if len(starts) > 1:
        for chosen in sorted((yield from _promising_starts(from_new, starts, loops)) - {0}):
            yield Progress(0)
            orders = np.argsort(starts[chosen], kind="stable").astype(np.uint16)[from_new.sample]
            signature = signature_of(orders)
            views.append(
                LogView(tally=from_new, start=starts[chosen], sample=orders, signature=signature)
            )
    strongest = max(view.signature.strength for view in views)
    strong = [view for view in views if view.signature.strength >= _STRONG_ENOUGH * strongest]
    if from_new.size <= _TOO_FEW_TO_RANK_VIEWS and views[0] not in strong:
        return [views[0], *strong]
    return strong


def _promising_starts(tally: OrderTally, starts: Array, loops: Sequence[Method]) -> Job[set[int]]:
    """The starts that stand out by one score, or best give the landings of a faulty loop."""
    if len(starts) <= _STARTS_ALL_TRIED:
        return set(range(len(starts)))
    size = tally.size
    places = np.arange(size)
    sample = tally.sample.astype(np.intp)
    follows = np.bincount((sample[:-1] * size + sample[1:]).ravel(), minlength=size * size)
    fixed = tally.matrix[starts, places].sum(axis=1)
    kept = follows[starts[:, :-1] * size + starts[:, 1:]].sum(axis=1)
    rising = rising_sequence_totals(inverse(tally.sample), starts)
    chosen = {fixed.argmin(), fixed.argmax(), kept.argmax(), rising.argmin()}
    if tally.start_with_lowest_draws is not None:
        chosen.add((starts == tally.start_with_lowest_draws).all(axis=1).argmax())
    for method in loops:
        yield Progress(0)
        decks = min(batch_width(size, method), _DECKS_FOR_A_SHAPE)
        orders = next(shuffle_passes(method, size, decks, batch_random(method.name)))
        for variant in variants(orders, is_loop=True):
            # Whole numbers, whose products add up exactly in whatever order the processor likes.
            shape = scores.position_counts(variant) * float(size) - decks
            chosen.add((tally.matrix @ shape.T)[starts, places].sum(axis=1).argmax())
    return set(map(int, chosen))


def variants(orders: Array, *, is_loop: bool) -> Iterator[Array]:
    """Yield the orders and, for a loop, those that it gives when it is run the other ways."""
    yield orders
    if is_loop:  # Programs run their loops either way.
        yield scores.mirrored(orders)
        yield inverse(orders)

"""Fitting known mistakes to a biased log: each is simulated, and their signatures compared."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from deckgui.audit import scores
from deckgui.audit.deals import has_copies, tell_copies_apart
from deckgui.audit.order_tests import OrderTally
from deckgui.audit.repeats import count_pairs, count_repeats, fingerprints
from deckgui.audit.signatures import LogView, Signature, signature_of, variants
from deckgui.core.arrays import Array
from deckgui.core.jobs import Job, Progress
from deckgui.core.statistics import poisson_tail
from deckgui.shuffles.batches import batch_random, batch_width, shuffle_passes
from deckgui.shuffles.methods import Method
from deckgui.shuffles.moves import inverse

# Each number of passes that is tried is this many times the last.
_PASS_STEP = 1.15
_MOST_OVERHAND_PASSES = 80
# A later mistake must fit better by this share of the bias: a tie goes to the commoner one.
_TIE = 0.01
# A mistake may leave this share of the bias unexplained, beyond the noise.
_UNEXPLAINED = 0.15
_NOISE_DEVIATIONS = 3
# The log's cards may land this many times as unevenly as the mistake's, or repeat as much more.
_UNEVENNESS_ALLOWED = 1.5
_REPEATS_ALLOWED = 3
_REPEATS_LEVEL = 1e-6
_CACHE_SIZE = 64


@dataclass(frozen=True, eq=False, kw_only=True)
class MistakeFit:
    """How near a simulated mistake's signature comes to that of one view of the log."""

    name: str
    passes: int
    view: LogView
    distance: float
    noise: float
    orders: Array  # as the mistake makes them


def _passes_to_try(name: str, size: int) -> set[int]:
    most = {
        "riffle": 2 * size.bit_length() + 2,
        "random-swaps": 4 * size,
        "overhand": _MOST_OVERHAND_PASSES,
    }.get(name, 1)
    steps = {round(_PASS_STEP**power) for power in range(int(math.log(most, _PASS_STEP)) + 2)}
    if name == "overhand":  # Each pass reverses the deck, so odd and even look unalike.
        steps |= {passes + 1 for passes in steps}
    return {passes for passes in steps if passes <= most}


def _as_logged(orders: Array, kinds: Array, random: np.random.Generator) -> Array:
    """Return simulated orders as a log's would be, with their copies told apart at random."""
    if not has_copies(kinds):
        return orders
    return np.ascontiguousarray(tell_copies_apart(kinds[orders.T], kinds, random).T)


def best_fit(
    views: Sequence[LogView], methods: Sequence[Method], most_decks: int
) -> Job[MistakeFit | None]:
    """The mistake whose signature is nearest to the log's, if it is near enough to explain it."""
    best: dict[LogView, MistakeFit] = {}
    for done, method in enumerate(methods):
        for _ in _compare(method, views, most_decks, best):
            yield Progress(done / len(methods))
    plausible = [fit for fit in best.values() if _is_near(fit) and _is_possible(fit)]

    def explained(fit: MistakeFit) -> float:
        # The start that the log was taken to have is kept, unless another is clearly better.
        penalty = 0 if fit.view.start is None else fit.noise
        return fit.view.signature.strength - fit.distance - penalty

    return max(plausible, key=explained, default=None)


@lru_cache(_CACHE_SIZE)
def _known_signatures(
    method: Method, kinds: tuple[int, ...], decks: int
) -> dict[tuple[int, int], Signature]:
    """Return the cache of a method's signatures, by passes and variant.

    The simulations are seeded, so the next log of this deck is quick.
    """
    return {}


def _compare(
    method: Method, views: Sequence[LogView], most_decks: int, best: dict[LogView, MistakeFit]
) -> Iterator[None]:
    """Update `best` with this method after each number of passes, pausing between steps."""
    if not views:
        return
    kinds = views[0].tally.kinds
    size = len(kinds)
    random = batch_random(method.name)
    states = shuffle_passes(method, size, min(batch_width(size, method), most_decks), random)
    known = _known_signatures(method, tuple(kinds.tolist()), most_decks)
    tried = _passes_to_try(method.name, size)
    weakest = min(view.signature.strength for view in views)
    for passes in range(1, max(tried) + 1):
        yield
        shuffled = next(states)
        if passes not in tried:
            continue
        for variant_index, variant in enumerate(variants(shuffled, is_loop=len(tried) == 1)):
            yield
            orders = _as_logged(variant, kinds, random)
            if (passes, variant_index) not in known:
                known[passes, variant_index] = signature_of(orders)
            simulated = known[passes, variant_index]
            for view in views:
                logged = view.signature
                fit = MistakeFit(
                    name=method.name,
                    passes=passes,
                    view=view,
                    distance=logged.distance(simulated),
                    noise=logged.noise(simulated),
                    orders=orders,
                )
                if view not in best or fit.distance < best[view].distance - _TIE * logged.strength:
                    best[view] = replace(fit, orders=orders.copy())  # The next pass overwrites.
        if simulated.strength < weakest / 2:
            return  # More passes would only be fairer still.


def _is_near(fit: MistakeFit) -> bool:
    strength = fit.view.signature.strength
    allowed = min(_UNEXPLAINED * strength + _NOISE_DEVIATIONS * fit.noise, strength / 2)
    return fit.distance < allowed and strength > 2 * fit.noise


def _is_possible(fit: MistakeFit) -> bool:
    """Whether the log's finer facts allow the mistake, which block averages cannot tell."""
    tally = fit.view.tally
    return (
        _keeps_invariant(fit)
        and _lands_as_evenly(tally, fit.orders)
        and _repeats_as_seldom(tally, fit.orders)
    )


def _keeps_invariant(fit: MistakeFit) -> bool:
    """Whether the log has what the mistake always gives, such as no fixed point for Sattolo's."""
    orders = fit.view.sample
    size, count = orders.shape
    if has_copies(fit.view.tally.kinds):
        return True
    fixed, kept, _ = scores.pattern_scores(orders, inverse(orders))
    if fit.name == "sattolo":  # It makes one cycle of all the cards, so its parity is fixed.
        return not fixed.any() and scores.score_totals(orders)[scores.ODD] in (0, count)
    if fit.name == "random-swaps":  # Every place is as likely as any other to be left alone.
        stays = np.diag(scores.position_counts(orders))
        return bool(stays.var() <= _UNEVENNESS_ALLOWED**2 * stays.mean())
    return fit.name != "cut" or bool((kept >= size - 2).all())


def _unevenness(matrix: Array, count: int) -> tuple[float, float]:
    """Return how many more places two orders share than fair ones do, and that figure's noise.

    It is the same from any start.
    """
    pairs = math.comb(count, 2)
    return count_pairs(matrix) / pairs - 1, pairs**-0.5


def _lands_as_evenly(tally: OrderTally, orders: Array) -> bool:
    logged, logged_noise = _unevenness(tally.matrix, tally.count)
    simulated, simulated_noise = _unevenness(scores.position_counts(orders), orders.shape[1])
    # A bias adds noise of its own, in step with its size.
    noise = (
        logged_noise
        + simulated_noise
        + 2 * math.sqrt(max(simulated, 0) / (tally.size * tally.count))
    )
    return logged < _UNEVENNESS_ALLOWED * simulated + _NOISE_DEVIATIONS * noise


def _repeats_as_seldom(tally: OrderTally, orders: Array) -> bool:
    simulated = count_repeats(fingerprints(tally.kinds[orders]))
    chance = (simulated.equal_pairs + 1) / math.comb(simulated.count, 2)
    allowed = _REPEATS_ALLOWED * chance * math.comb(tally.count, 2)
    return poisson_tail(tally.repeats().equal_pairs, allowed) > _REPEATS_LEVEL

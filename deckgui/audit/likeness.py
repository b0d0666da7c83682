"""Which known mistake a biased log is like: each is simulated, and their signatures compared."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from deckgui.audit import scores
from deckgui.audit.deals import has_copies, tell_copies_apart
from deckgui.audit.evidence import Evidence
from deckgui.audit.repeats import agreements, count_repeats, fingerprints
from deckgui.audit.views import Signature, View, signature_of, variants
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
_DECKS_REMEMBERED = 64


@dataclass(frozen=True, eq=False, kw_only=True)
class Likeness:
    name: str
    passes: int
    view: View
    gap: float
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
    if not has_copies(kinds):
        return orders
    return np.ascontiguousarray(tell_copies_apart(kinds[orders.T], kinds, random).T)


def best_likeness(
    views: Sequence[View], methods: Sequence[Method], most_decks: int
) -> Job[Likeness | None]:
    """The mistake whose signature is nearest to the log's, if it is near enough to explain it."""
    best: dict[View, Likeness] = {}
    for done, method in enumerate(methods):
        for _ in _compare(method, views, most_decks, best):
            yield Progress(done / len(methods))
    sound = [found for found in best.values() if _is_near(found) and _is_possible(found)]

    def explained(found: Likeness) -> float:
        # The start that the log was taken to have is kept, unless another is clearly better.
        doubt = 0 if found.view.start is None else found.noise
        return found.view.signature.strength - found.gap - doubt

    return max(sound, key=explained, default=None)


@lru_cache(_DECKS_REMEMBERED)
def _known_signatures(
    method: Method, kinds: tuple[int, ...], decks: int
) -> dict[tuple[int, int], Signature]:
    """By passes and variant. The simulations are seeded, so the next log of this deck is quick."""
    return {}


def _compare(
    method: Method, views: Sequence[View], most_decks: int, best: dict[View, Likeness]
) -> Iterator[None]:
    """Update `best` with this method after each number of passes, pausing between steps."""
    if not views:
        return
    kinds = views[0].evidence.kinds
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
        for way, variant in enumerate(variants(shuffled, is_a_loop=len(tried) == 1)):
            yield
            orders = _as_logged(variant, kinds, random)
            if (passes, way) not in known:
                known[passes, way] = signature_of(orders)
            own = known[passes, way]
            for view in views:
                seen = view.signature
                found = Likeness(
                    name=method.name,
                    passes=passes,
                    view=view,
                    gap=seen.gap(own),
                    noise=seen.noise(own),
                    orders=orders,
                )
                if view not in best or found.gap < best[view].gap - _TIE * seen.strength:
                    best[view] = replace(found, orders=orders.copy())  # The next pass overwrites.
        if own.strength < weakest / 2:
            return  # More passes would only be fairer still.


def _is_near(found: Likeness) -> bool:
    strength = found.view.signature.strength
    allowed = min(_UNEXPLAINED * strength + _NOISE_DEVIATIONS * found.noise, strength / 2)
    return found.gap < allowed and strength > 2 * found.noise


def _is_possible(found: Likeness) -> bool:
    """Signatures are averages over blocks, and can agree where finer facts rule the mistake out."""
    evidence = found.view.evidence
    return (
        _keeps_its_rule(found)
        and _lands_as_evenly(evidence, found.orders)
        and _repeats_as_seldom(evidence, found.orders)
    )


def _keeps_its_rule(found: Likeness) -> bool:
    orders = found.view.opening
    size, count = orders.shape
    if has_copies(found.view.evidence.kinds):
        return True
    fixed, kept, _ = scores.pattern_scores(orders, inverse(orders))
    if found.name == "sattolo":  # It makes one cycle of all the cards, so its parity is fixed.
        return not fixed.any() and scores.score_totals(orders)[scores.ODD] in (0, count)
    if found.name == "random-swaps":  # Every place is as likely as any other to be left alone.
        stays = np.diag(scores.position_counts(orders))
        return bool(stays.var() <= _UNEVENNESS_ALLOWED**2 * stays.mean())
    return found.name != "cut" or bool((kept >= size - 2).all())


def _unevenness(matrix: Array, count: int) -> tuple[float, float]:
    """How much more than a fair pair two orders agree, and its noise. No start changes this."""
    pairs = math.comb(count, 2)
    return agreements(matrix) / pairs - 1, pairs**-0.5


def _lands_as_evenly(evidence: Evidence, orders: Array) -> bool:
    seen, seen_noise = _unevenness(evidence.matrix, evidence.count)
    own, own_noise = _unevenness(scores.position_counts(orders), orders.shape[1])
    # A bias adds noise of its own, in step with its size.
    noise = seen_noise + own_noise + 2 * math.sqrt(max(own, 0) / (evidence.size * evidence.count))
    return seen < _UNEVENNESS_ALLOWED * own + _NOISE_DEVIATIONS * noise


def _repeats_as_seldom(evidence: Evidence, orders: Array) -> bool:
    own = count_repeats(fingerprints(evidence.kinds[orders]))
    chance = (own.equal_pairs + 1) / math.comb(own.count, 2)
    allowed = _REPEATS_ALLOWED * chance * math.comb(evidence.count, 2)
    return poisson_tail(evidence.repeats().equal_pairs, allowed) > _REPEATS_LEVEL

"""The audit's false alarms and its power, from seeded logs.

It takes about an hour. `python -m tests.bench.audit_study 20` makes a twentieth of the logs.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, repeat
from unittest import mock

import numpy as np

from deckgui.audit import verdict
from deckgui.core.jobs import at_once, finish
from tests.audit.logs import FAULTS, STARTS, UNKNOWN_FAULTS, deals_of, fair_log, make_log
from tests.bench.measure import conclude, report

# By the orders in each, the number of logs.
FAIR_LOGS = {50: 10_000, 200: 5000, 2000: 2000, 100_000: 200}
FAULTY_LOGS = 100
# The deck's size, the cards shown, and its make-up.
FAIR_DECKS = {
    "3 cards": (3, 3, {}),
    "10 cards": (10, 10, {}),
    "52 cards": (52, 52, {"suits": 4}),
    "60 cards, 4 of each": (60, 60, {"copies": 4}),
    "2 of 52": (52, 2, {"suits": 4}),
    "7 of 52": (52, 7, {"suits": 4}),
    "7 of 60, 4 of each": (60, 7, {"copies": 4}),
}


def judge(orders, size=None, **deck):
    return finish(verdict.audit_deals(deals_of(orders, size, **deck)))


def false_alarms(name, count, logs):
    size, shown, deck = FAIR_DECKS[name]
    numbers = np.random.default_rng([size, shown, count])
    made = (fair_log(size, count, numbers)[:, :shown] for _ in range(logs))
    with mock.patch.object(verdict, "diagnose", lambda *_, **__: at_once(lambda: None)):
        return sum(judge(log, size, **deck).verdict == "biased" for log in made)


def catches(fault, logs):
    """The logs take turns among the common new decks."""
    shuffle, options, name = FAULTS[fault]
    found = Counter()
    for seed, start in zip(range(logs), cycle([range(52), *STARTS.values()])):
        audit = judge(np.array(start)[make_log(shuffle, 2000, seed, **options)], suits=4)
        found.update(
            caught=audit.verdict == "biased",
            named=audit.likely == name,
            misnamed=audit.likely not in (name, None),
        )
    return found


def misnamings(shuffle, logs):
    return sum(bool(judge(make_log(shuffle, 2000, seed), suits=4).likely) for seed in range(logs))


def study_fair_logs(pool, fewer):
    cases = [
        (name, count, logs // fewer) for name in FAIR_DECKS for count, logs in FAIR_LOGS.items()
    ]
    alarms = pool.map(false_alarms, *zip(*cases, strict=True))
    for (name, count, logs), alarm in zip(cases, alarms, strict=True):
        what = f"fair logs called biased, {count:,} deals of {name}"
        report(what, 100 * alarm / logs, "%", at_most=1, detail=f"{alarm} of {logs:,}")


def study_faults(pool, logs):
    for fault, found in zip(FAULTS, pool.map(catches, FAULTS, repeat(logs)), strict=True):
        named = f"named in {found['named']} of {logs}, misnamed in {found['misnamed']}"
        report(f"caught, {fault}", 100 * found["caught"] / logs, "%", 95, detail=named)
    wrongly = pool.map(misnamings, UNKNOWN_FAULTS, repeat(logs))
    for shuffle, wrong in zip(UNKNOWN_FAULTS, wrongly, strict=True):
        report(
            f"given another fault's name, {shuffle.__name__}", 100 * wrong / logs, "%", at_most=1
        )


if __name__ == "__main__":
    fewer = int(sys.argv[1]) if sys.argv[1:] else 1
    with ProcessPoolExecutor() as pool:
        study_fair_logs(pool, fewer)
        study_faults(pool, FAULTY_LOGS // fewer)
    conclude()

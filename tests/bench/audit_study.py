"""The audit's false alarms and its power, from seeded logs. It takes about a quarter of an hour."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from unittest import mock

import numpy as np

from deckgui.audit import verdict
from deckgui.core.jobs import at_once, finish
from tests.audit.logs import FAULTS, fair_log, make_log
from tests.bench.measure import conclude, report

FAIR_LOGS = {50: 10_000, 200: 5000, 2000: 3000, 100_000: 1000}
FAULTY_LOGS = 100


def false_alarms(size, count):
    numbers = np.random.default_rng([size, count])
    logs = (fair_log(size, count, numbers) for _ in range(FAIR_LOGS[count]))
    with mock.patch.object(verdict, "find_suspect", lambda views: at_once(lambda: None)):
        return sum(finish(verdict.audit_orders(log)).verdict == "biased" for log in logs)


def catches(fault):
    shuffle, options, name = FAULTS[fault]
    found = Counter()
    for seed in range(FAULTY_LOGS):
        audit = finish(verdict.audit_orders(make_log(shuffle, 2000, seed, **options)))
        found.update(caught=audit.verdict == "biased", named=audit.likely == name)
    return found


if __name__ == "__main__":
    cases = [(size, count) for size in (3, 10, 52) for count in FAIR_LOGS]
    with ProcessPoolExecutor() as pool:
        alarms, caught = (
            pool.map(false_alarms, *zip(*cases, strict=True)),
            pool.map(catches, FAULTS),
        )
        for (size, count), alarm in zip(cases, alarms, strict=True):
            what, logs = f"fair logs called biased, {count:,} orders of {size}", FAIR_LOGS[count]
            report(what, 100 * alarm / logs, "%", at_most=1, detail=f"{alarm} of {logs:,}")
        for fault, found in zip(FAULTS, caught, strict=True):
            named = f"named in {found['named']} of {FAULTY_LOGS}"
            report(f"caught, {fault}", 100 * found["caught"] / FAULTY_LOGS, "%", 99, detail=named)
    conclude()

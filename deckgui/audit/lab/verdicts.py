"""An audit as an exhibit of the lab: its heat map, and its table of tests."""

import numpy as np

from deckgui.audit.lab.experiment import FAIR, Exhibit, Experiment, tally_batches
from deckgui.audit.lab.landings import cards_per_cell, heat_map
from deckgui.audit.scores import block_edges, in_blocks, position_counts
from deckgui.audit.verdict import MAX_AUDIT_ORDERS, SMALLEST_P_SHOWN, THRESHOLD, Audit, audit_method
from deckgui.core.arrays import Array
from deckgui.core.figures import Column, Figures
from deckgui.core.jobs import Job, Progress


def method_verdict(experiment: Experiment) -> Job[Exhibit]:
    shuffles = min(experiment.shuffles, MAX_AUDIT_ORDERS)
    audit = yield from audit_method(
        experiment.method, experiment.passes, experiment.size, shuffles, experiment.seed
    )
    return (yield from audit_exhibit(audit, experiment.name, experiment.seed))


def audit_exhibit(audit: Audit, name: str, seed: str = "") -> Job[Exhibit]:
    """An audit's matrix beside that of as many fair shuffles, with its tests as the table."""
    count = audit.shuffles
    block = cards_per_cell(audit.size)
    fair = in_blocks(np.full(audit.matrix.shape, 1 / audit.size), block)
    own = in_blocks(audit.matrix, block) / fair
    experiment = Experiment(method=FAIR, passes=1, size=audit.size, shuffles=count, seed=seed)

    def tally(orders: Array) -> Array:
        return position_counts(orders[: audit.shown], block, audit.size)

    control = np.ones_like(own)
    if not audit.matrix_is_exact:
        for done, totals in tally_batches(experiment, (FAIR,), tally):
            control = control if totals is None else totals[0] / (count * fair)
            yield Progress(done / count)
    plot = heat_map(
        name,
        own,
        control,
        caption=experiment.caption(0 if audit.matrix_is_exact else count),
        edges=block_edges(audit.size, block),
        noise=0 if audit.matrix_is_exact else (count * fair[0, 0]) ** -0.5,
        shown=audit.shown,
    )
    text = "\n".join([audit.explanation, *audit.notes])
    return Exhibit(plot, text, findings_table(audit), audit.verdict)


def findings_table(audit: Audit) -> Figures:
    rows = [
        [test.name, "fails" if test.p_value < THRESHOLD else "passes", test.p_value, test.evidence]
        for test in sorted(audit.tests, key=lambda test: test.p_value)
    ]
    bound = f"< {SMALLEST_P_SHOWN}"
    p_value = Column("p-value", lambda p: f"{p:.2g}" if p > SMALLEST_P_SHOWN else bound)
    columns = (Column("Test"), Column("Result"), p_value, Column("Seen"))
    return Figures(columns, len(rows), rows.__getitem__)

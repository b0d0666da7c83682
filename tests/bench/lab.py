"""The heat map, and reading logs and deck lists."""

import random
import tempfile
from pathlib import Path

import numpy as np

from deckgui import audit_log, load_deck, write_card
from deckgui.audit.lab.experiment import Experiment
from deckgui.audit.lab.landings import landing_map
from deckgui.core.jobs import finish
from deckgui.files.logs.log import Corrections
from deckgui.files.logs.reading import read_log
from deckgui.shuffles.batches import batch_random, shuffle_batch
from deckgui.shuffles.methods import METHODS
from tests.audit.logs import naive_swap
from tests.bench.measure import conclude, report, seconds, times_as_fast
from tests.files.logs.printers import PRINTERS, printed


def python_loop():
    counts, chance = [[0] * 52 for _ in range(52)], random.Random(1)
    for _ in range(100_000):
        naive_swap(cards := list(range(52)), chance)
        for place, card in enumerate(cards):
            counts[card][place] += 1


trial = Experiment(METHODS["naive-swap"], 1, 52, 100_000, "1")
times = seconds(lambda: finish(landing_map(trial)), python_loop, repeat=3)
times_as_fast("the heat map, with its fair twin, against plain Python", *times, 20)

orders = finish(shuffle_batch(trial.method, 1, 52, 100_000, batch_random("1"))).T
with tempfile.TemporaryDirectory() as folder:
    file = Path(folder, "file")
    for notation, between in (("code", " "), ("symbol", " "), ("code", "\n"), ("english", ", ")):
        names = np.array([write_card(card, notation) for card in load_deck()], object)
        file.write_text("\n".join(between.join(names[order]) for order in orders), encoding="utf-8")
        assert audit_log(file).likely == "naive-swap"
        what = f"auditing 100,000 orders in {notation}, {between!r} between cards"
        report(what, *seconds(lambda: audit_log(file), repeat=1), " s", at_most=5)

    hands = [order[:7] for order in orders.tolist()]
    file.write_text(printed(PRINTERS["letters across"], hands), encoding="utf-8")
    assert audit_log(file).shown == 7
    report(
        "auditing 100,000 hands of 7", *seconds(lambda: audit_log(file), repeat=1), " s", at_most=5
    )

    for printer in ("labelled", "Python tuples", "JSON, indented", "long table"):
        times = []
        for count in (1000, 10_000):
            file.write_text(printed(PRINTERS[printer], orders[:count].tolist()), encoding="utf-8")
            times += seconds(lambda: finish(read_log(file, Corrections())), repeat=1)
        what = f"reading a log ten times as long, {printer}"
        report(what, times[1] / times[0], "×", at_most=13, detail=f"{times[1]:.2g} s")

    for kind, header, line in (
        ("CSV", "name,count,cost\n", "Card {0},1,{0}\n"),
        ("list", "", "1 Card {0} (ABC) 1\n"),
    ):
        times = []
        for rows in (1000, 10_000):
            file.write_text(header + "".join(map(line.format, range(rows))))
            times += seconds(lambda: load_deck(file), repeat=3)
        report(
            f"reading a {kind} ten times as long",
            times[1] / times[0],
            "×",
            at_most=13,
            detail=f"{times[1]:.2g} s",
        )
conclude()

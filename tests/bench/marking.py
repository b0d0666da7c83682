"""Marking a class in which every output is wrong in a way that has no name."""

import random
import tempfile
from pathlib import Path

from deckgui import load_deck, write_card
from deckgui.core.jobs import finish
from deckgui.marking.assignment import Assignment
from deckgui.marking.class_marking import mark_class
from tests.bench.measure import conclude, report, seconds

chance = random.Random(1)
with tempfile.TemporaryDirectory() as folder:
    for student in range(200):
        notation = chance.choice(["code", "symbol", "letters", "english"])
        cards = chance.choices(load_deck().cards, k=52)  # With doubles, every reading is tried.
        text = "Shuffle: [n | u <seed>]: " + "\n".join(write_card(c, notation) for c in cards)
        Path(folder, f"{student}.txt").write_text(text, encoding="utf-8")
    for method in ("c-glibc", "python", "cpp-clang", "riffle"):

        def mark(method=method):
            seed = str(chance.randrange(10**6))  # so that little is cached
            marks = finish(mark_class([("", Path(folder))], Assignment.read([seed], method=method)))
            assert [run.mark.cause for run in marks.runs] == [None] * 200

        report(f"200 unknown mistakes, {method}", *seconds(mark, repeat=3), " s", at_most=5)
conclude()

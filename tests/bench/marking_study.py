"""How often the mistakes of real C programs are named. It needs gcc and the GNU C library.

`python -m tests.bench.marking_study [DRAW [SAMPLE.json]]` draws other programs, and keeps some.
"""

import json
import random
import re
import sys
import tempfile
from collections import Counter
from functools import cache
from itertools import combinations
from pathlib import Path

from deckgui.core.jobs import finish
from deckgui.marking.assignment import Assignment
from deckgui.marking.class_marking import mark_class
from deckgui.marking.marks import Verdict
from tests.bench.measure import conclude, report
from tests.marking.students import HARMLESS, SHOWS, SLIPS, STRANGE, output

PAIRS = 300
KEPT_PAIRS = 25
ALL = SLIPS | STRANGE
chance = random.Random(sys.argv[1] if sys.argv[1:] else "1")
seed = chance.randrange(3000, 10**6)
pairs = [(a, b) for a, b in combinations(ALL, 2) if ALL[a][1].keys().isdisjoint(ALL[b][1])]
students = [(), *((slip,) for slip in ALL), *chance.sample(pairs, PAIRS)]
tally, sample = Counter(), []

with tempfile.TemporaryDirectory() as folder:
    printed = cache(lambda slips, show: output(slips, show, seed, folder))
    files = {}
    for number, slips in enumerate(students):
        show = chance.choice(["codes", *SHOWS])
        if "?" in (printed(slips, show) or ""):  # A suit with no name cannot be printed by name.
            show = "codes"
        if text := printed(slips, show):
            files[slips, show] = Path(folder, str(number))
            files[slips, show].write_text(text, encoding="utf-8")
    sources = [(path.name, path) for path in files.values()]
    marks = finish(mark_class(sources, Assignment.read([str(seed)], accept="c-glibc")))
    for (slips, show), mark in zip(files, (run.mark for run in marks.runs), strict=True):
        text = printed(slips, show)
        is_right = text in (printed((), show), printed(tuple(HARMLESS), show))
        assert is_right == (mark.verdict is Verdict.RIGHT), (slips, show, mark.words)
        said = mark.cause or ""
        named = tuple(slip for slip in slips if slip in HARMLESS or re.search(ALL[slip][0], said))
        if is_right:
            outcome = "right output"
        elif mark.cause is None:
            outcome = "unknown"
        elif named == slips or (named and printed(named, show) == text):
            outcome = "named"  # A slip that leaves no trace cannot be named.
            if len(slips) == 1 or sum(len(s["slips"]) == 2 for s in sample) < KEPT_PAIRS:
                sample.append({"slips": named, "output": text})
        else:
            outcome = "named in part" if "single out" in mark.cause and named else "named otherwise"
        is_strange = not STRANGE.keys().isdisjoint(slips)
        tally["outside the search" if is_strange else "within it", outcome] += 1
        if is_strange and outcome == "unknown" and len(slips) == 1:
            sample.append({"slips": slips, "output": text})
        if outcome.startswith("named ") or (outcome == "unknown" and not is_strange):
            print(f"{outcome}: {slips}, {show}: {mark.words}")

print(f"Seed {seed}:", *(f"\n  {' '.join(kind)}: {n}" for kind, n in sorted(tally.items())))
if sys.argv[2:]:
    kept = {"about": "Printed by C programs; model-labelled.", "seed": seed, "programs": sample}
    Path(sys.argv[2]).write_text(json.dumps(kept, ensure_ascii=False, indent=0), encoding="utf-8")
within = sum(n for (kind, _), n in tally.items() if kind == "within it")
report("mistakes named", 100 * tally["within it", "named"] / within, "%", at_least=90)
conclude()

import json
import random
import re
import shutil
import subprocess
import sys
from functools import cmp_to_key, partial
from itertools import pairwise

import numpy as np
import pytest

from deckgui import InputError
from deckgui.core.jobs import finish
from deckgui.core.table import Shuffle
from deckgui.shuffles import generators
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.shuffling import shuffled_order
from deckgui.shuffles.steps.frames import GAP
from deckgui.shuffles.steps.listings import listing_of
from deckgui.shuffles.steps.trace import trace_shuffle
from tests.support import DATA

SHUFFLING = [name for name in METHODS if name != "none"]
LOOPS = [name for name in SHUFFLING if METHODS[name].move.swaps]
BY_HAND = [name for name in SHUFFLING if METHODS[name].move.cuts]
# What real programs printed for six cards and seed 2019: i, the raw numbers, and j.
PRINTED = json.loads((DATA / "printed-steps.json").read_text())


def trace(method, size=52, passes=1, seed=2019):
    return finish(trace_shuffle(size, Shuffle(method, str(seed), passes)))


def order(method, size=52, passes=1, seed=2019):
    return finish(shuffled_order(size, Shuffle(method, str(seed), passes)))


def frames(steps):
    return [steps.frame(step, str) for step in range(steps.ends[-1] + 1)]


def turns(steps):
    """i, the raw numbers and j of each line that is written."""
    found = (re.match(r"i=(\d+)  (?:.+?=(.*)  )?j=(\d+)", s) for s in finish(steps.written(str)))
    return [
        [int(m[1]), [int(raw) for raw in re.findall(r"\d+", m[2] or "")], int(m[3])]
        for m in found
        if m
    ]


@pytest.mark.parametrize("method", SHUFFLING)
def test_the_steps_lose_no_card_and_lead_to_the_shuffles_order(method):
    for size in (1, 2, 3, 13, 20):
        steps = trace(method, size, passes=3)
        seen = frames(steps)
        for frame in seen:
            cards = np.concatenate([row.cards for row in frame.rows])
            assert sorted(cards[cards != GAP]) == list(range(size))
            assert all(len(r.cards) <= n for r, n in zip(frame.rows, steps.row_sizes, strict=True))
        for done in (1, 2, 3):
            last_step = seen[steps.ends[done] - 1].rows[-1].cards.tolist()
            closed = seen[steps.ends[done]].rows[-1].cards.tolist()
            assert closed == order(method, size, done)
            assert closed == (last_step[::-1] if method == "r" else last_step)


@pytest.mark.parametrize("method", LOOPS)
def test_the_arithmetic_shown_gives_j_and_the_cards_written_are_those_shown(method):
    for size in (19, 34):
        steps = trace(method, size)
        seen = frames(steps)[1:-1]
        lines = finish(steps.written(str))
        for drawn, swapped, line in zip(seen[1::3], seen[2::3], lines, strict=False):
            sums = drawn.says.split(",")[0].replace("/", "//").split(" = ")[1:]
            assert {eval(each) for each in sums} == {int(drawn.values["j"])}
            assert int(drawn.values["j"]) - steps.listing.first_index in drawn.span
            cards = drawn.values["deck[i]"], drawn.values["deck[j]"]
            assert line.endswith("swap {} and {}".format(*cards))
            assert (swapped.values["deck[j]"], swapped.values["deck[i]"]) == cards


@pytest.mark.parametrize("method", PRINTED)
def test_steps_are_as_real_programs_printed_them(method):
    assert turns(trace(method, 6)) == PRINTED[method]


def test_python_raw_numbers_are_those_of_its_own_shuffle():
    class Spy(random.Random):
        def getrandbits(self, k):
            heard.append(super().getrandbits(k))
            return heard[-1]

    heard = []
    Spy(2019).shuffle(list(range(52)))
    assert len(heard) > 51
    assert [raw for _, raws, _ in turns(trace("python")) for raw in raws] == heard


def test_numpy_raw_numbers_are_those_that_its_own_shuffle_uses_up():
    raws = [raw for _, raws, _ in turns(trace("numpy")) for raw in raws]
    shuffler = np.random.default_rng(2019)
    shuffler.shuffle(np.arange(52))
    stream = np.random.default_rng(2019).integers(2**32, size=len(raws) + 1, dtype=np.uint32)
    assert [*raws, shuffler.integers(2**32, dtype=np.uint32)] == stream.tolist()


@pytest.mark.parametrize(
    "method",
    [
        "fair",
        "python",
        "python-loop",
        "numpy",
        "naive-swap",
        "sattolo",
        "random-swaps",
        "modulo-byte",
    ],
)
def test_a_listing_in_python_runs_and_gives_the_order(method):
    words = np.random.default_rng(2019)
    names = {
        "deck": list(range(52)),
        "n": 52,
        "seed": 2019,
        "random": random,
        "random_below": generators.shake("2019"),
        "random_byte": partial(generators.shake_byte("2019"), 256),
        "next_uint32": lambda: int(words.integers(2**32, dtype=np.uint32)),
    }
    exec("\n".join(listing_of(METHODS[method]).lines), names)
    assert names["deck"] == order(method)


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs a C compiler")
def test_the_c_listing_compiles_and_prints_the_steps_of_its_system(tmp_path):
    loop = "\n".join(listing_of(METHODS["c-glibc"]).lines)
    (tmp_path / "loop.c").write_text(f"""
        #include <stdio.h>
        #include <stdlib.h>
        int deck[52], n = 52, seed = 2019, raw;
        void swap(int *a, int *b) {{
            printf("i=%d  rand()=%d  j=%d  swap %d and %d\\n",
                   (int)(a - deck), raw, (int)(b - deck), *a, *b);
            int kept = *a; *a = *b; *b = kept;
        }}
        #define rand() (raw = rand())
        int main(void) {{
        #ifdef __GLIBC__
            for (int k = 0; k < n; k++) deck[k] = k;
            {loop}
        #endif
        }}""")
    subprocess.run(["gcc", "loop.c", "-o", "loop"], cwd=tmp_path, check=True)
    printed = subprocess.check_output([tmp_path / "loop"], text=True).splitlines()
    if not printed:
        pytest.skip("needs glibc")
    assert printed == finish(trace("c-glibc").written(str))


@pytest.mark.parametrize("seed", range(6))
def test_the_sort_compares_as_its_listing_and_pythons_own_sort_do(seed):
    steps = trace("random-sort", 30, seed=seed)
    text = "\n".join(finish(steps.written(str)))
    asked = re.findall(r"Is (\d+) less than (\d+)\? The coin says (\w+)", text)
    coins = iter([answer == "yes" for *_, answer in asked])
    names = {"deck": list(range(30)), "n": 30, "coin": coins.__next__}
    exec("\n".join(steps.listing.lines), names)
    assert names["deck"] == order("random-sort", 30, seed=seed) and not list(coins)
    if sys.version_info >= (3, 13):  # Its sort finds the opening run in another way.
        return

    def compare(a, b):
        *cards, answer = asked.pop(0)
        assert cards == [str(a), str(b)]
        return -1 if answer == "yes" else 1

    assert sorted(range(30), key=cmp_to_key(compare)) == names["deck"] and not asked


@pytest.mark.parametrize("method", BY_HAND)
def test_cards_drop_from_the_top_of_a_packet(method):
    seen = frames(trace(method, 21, passes=2))
    for frame in seen:
        for packet in frame.rows[:-1]:
            is_held = (packet.cards != GAP).tolist()
            assert is_held == sorted(is_held)
    for old, new in pairwise(seen):
        if new.pointers:
            filled = (new.rows[-1].cards != GAP) & (old.rows[-1].cards == GAP)
            assert list(new.pointers) == np.flatnonzero(filled).tolist()


def test_riffles_double_the_rising_sequences():
    steps = trace("riffle", passes=3)
    assert steps.tally(3) == "Rising sequences: 1 → 2 → 4 → 8"
    end = frames(steps)[-1]
    assert "8 rising sequences" in end.says and "at most 8" in end.says
    deck = end.rows[-1].cards.tolist()
    runs = [[card for card in deck if end.sequences[card] == run] for run in range(8)]
    assert [card for run in runs for card in run] == list(range(52))
    assert trace("faro-out", passes=8).tally(8).endswith("→ 1")


@pytest.mark.parametrize(
    ("method", "size", "passes", "words"),
    [
        ("fair", 10_000, 61, "at most 60 passes"),
        ("random-sort", 10_000, 5, "at most 4 passes"),
        ("none", 52, 1, "no steps"),
    ],
)
def test_too_much_or_nothing_to_follow_is_refused_at_once(method, size, passes, words):
    with pytest.raises(InputError, match=words):
        next(trace_shuffle(size, Shuffle(method, "1", passes)))


@pytest.mark.parametrize("method", [*LOOPS, "random-sort"])
def test_every_variable_listed_is_in_the_code_shown(method):
    steps = trace(method, 8, passes=2)
    names = re.compile(r"\w+\(?")
    code = set(names.findall("\n".join(steps.listing.lines)))
    for frame in frames(steps):
        assert set(names.findall(" ".join(frame.values))) <= code

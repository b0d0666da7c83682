"""A seed gives the same result whichever vector instructions NumPy may use."""

import ast
import json
import os
import subprocess
import sys

import numpy as np
import pytest

from tests.support import ROOT

# From the oldest to the newest, so that each tail of the list is what an older processor lacks.
FEATURES = np.show_config("dicts")["SIMD Extensions"].get("found", [])
RARE = "balanced(north) and 22 <= hcp(north) <= 24 and spades(south) >= 6"
EXAMPLES = ["--examples", "5", "--deals", "2000"]
COMMANDS = [
    ["boards", RARE, "--count", "4"],
    ["odds", "poker == straight flush", "--cards", "5", *EXAMPLES],
    ["odds", "first(ace) == 13 and hearts >= 9", "--cards", "13", *EXAMPLES],
    ["odds", "size >= 9", "--piles", "dealer: until blackjack >= 17", *EXAMPLES],
    ["odds", "aces == 4", "--piles", "hand: 4 redraw 1 times unless kings >= 1", *EXAMPLES],
    ["odds", "total", "--cards", "5", "--method", "riffle", "--deals", "2000", "--json"],
    ["audit", "--method", "modulo-byte", "--shuffles", "2000", "--json"],
    ["deal", "--hands", "4", "--cards", "13", "--sort"],
]
RUN_THEM = """
import json, sys
from deckgui.cli.main import run

for words in json.loads(sys.argv[1]):
    assert run([*words, "--seed", "4"], open_window=None) == 0, words
"""


def printed_without(features):
    env = os.environ | {"NPY_DISABLE_CPU_FEATURES": " ".join(features)}
    if "X86_V3" in features or "AVX2" in features:
        env["OPENBLAS_CORETYPE"] = "Nehalem"  # NumPy's `@` chooses its instructions there.
    command = [sys.executable, "-c", RUN_THEM, json.dumps(COMMANDS)]
    done = subprocess.run(command, capture_output=True, cwd=ROOT, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.skipif(not FEATURES, reason="NumPy has no instructions to do without here")
def test_seeded_commands_print_the_same_on_older_processors():
    newest = printed_without([])
    for oldest_lacking in range(len(FEATURES)):
        assert printed_without(FEATURES[oldest_lacking:]) == newest


def test_no_sort_leaves_ties_to_the_processor():
    def leaves_ties(node):
        if not isinstance(node, ast.Call):
            return False
        name = ast.unparse(node.func)
        if name.endswith("argsort"):
            return "kind='stable'" not in map(ast.unparse, node.keywords)
        return name.endswith(("argpartition", "np.partition"))

    found = [
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for file in (ROOT / "deckgui").rglob("*.py")
        if "argsort" in (text := file.read_text(encoding="utf-8")) or "partition" in text
        for node in filter(leaves_ties, ast.walk(ast.parse(text)))
    ]
    assert found == [], 'Use core.arrays.group_equal, or kind="stable".'

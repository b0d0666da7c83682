"""`python packaging/run.py bench [NAME ...]`. Each figure is printed beside its target."""

import subprocess
import sys

USUAL = (
    "dealing",
    "shuffling",
    "exact",
    "english",
    "whole_deals",
    "blackjack",
    "boards",
    "lab",
    "marking",
    "window",
    "dragging",
    "memory",
)
LONG = ("audit_study", "marking_study", "ranges", "soak", "start_up")

names = sys.argv[1:] or USUAL
if unknown := set(names) - {*USUAL, *LONG}:
    sys.exit(f"There is no benchmark {unknown.pop()}; choose from {', '.join(USUAL + LONG)}.")
# Each has a process of its own, so that one's memory and threads cannot touch the next.
sys.exit(max(subprocess.call([sys.executable, "-m", f"tests.bench.{name}"]) for name in names))

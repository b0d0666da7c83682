"""`check`: marking what a class's programs printed."""

from argparse import Namespace
from pathlib import Path

from deckgui.cli.output import aligned, as_json
from deckgui.core.jobs import Job
from deckgui.marking.marks import Verdict, mark_class
from deckgui.shuffles.seeded import plan_shuffle


def check(options: Namespace, notes: list[str]) -> Job[str]:
    shuffle = plan_shuffle(options.method, options.seed)
    sources = [(name, Path(name)) for name in options.files]
    marks = yield from mark_class(sources, shuffle, options.notation)
    notes += filter(None, [marks.caution])
    if mismatch := marks.mismatch:
        notes.append(f"{mismatch.words} To mark by that, give --method {mismatch.likelier.name}.")
    if not options.json:
        total = "; ".join(filter(None, (marks.score, marks.unread, marks.passed_over)))
        return f"{aligned(marks.figures(), right=False)}\n\n{total}."
    if marks.passed_over:
        notes.append(f"{marks.passed_over}.")
    results = [
        {
            "file": mark.file,
            "correct": mark.verdict is Verdict.RIGHT,
            "first_difference": mark.first_difference,
            "cause": mark.cause,
            "read": mark.verdict is not Verdict.UNREAD,
            "seen": mark.seen or None,
        }
        for mark in marks.rows
    ]
    return as_json({"results": results})

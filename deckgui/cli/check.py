"""`check`: marking what a class's programs printed."""

from argparse import Namespace
from collections import defaultdict
from pathlib import Path

from deckgui.cli.output import aligned, as_json
from deckgui.core.jobs import Job
from deckgui.marking.assignment import Assignment
from deckgui.marking.class_marking import mark_class
from deckgui.marking.gradebook import Gradebook, MarkedRun, Student, decisive_run
from deckgui.marking.marks import Verdict


def check(options: Namespace, notes: list[str]) -> Job[str]:
    assignment = Assignment.read(
        options.seed, method=options.method, accept=options.accept, notation=options.notation
    )
    book = yield from mark_class([(name, Path(name)) for name in options.files], assignment)
    notes += filter(None, [book.caution])
    if offer := book.offer:
        notes.append(f"{offer.meaning}: {offer}")
    if not options.json:
        total = "; ".join(filter(None, (book.score, book.unread, book.passed_over)))
        return f"{aligned(book.table(), right=False)}\n\n{total}."
    if book.passed_over:
        notes.append(f"{book.passed_over}.")
    return as_json({"results": _results(book), "students": [*map(_student, book.students)]})


def _run(run: MarkedRun) -> dict[str, object]:
    mark = run.mark
    return {
        "file": mark.file,
        "correct": mark.verdict is Verdict.RIGHT,
        "first_difference": mark.first_difference,
        "cause": mark.cause,
        "read": mark.verdict is not Verdict.UNREAD,
        "seen": mark.seen or None,
        "seed": run.seed,
        "method": run.method,
    }


def _results(book: Gradebook) -> list[dict[str, object]]:
    """Return the JSON of each file's decisive run, in the order in which the files were given."""
    runs = defaultdict(list)
    for run in book.runs:
        runs[run.mark.file].append(run)
    return [_run(decisive_run(runs[file])) for file in book.files]


def _student(student: Student) -> dict[str, object]:
    return {
        "name": student.name,
        "correct": student.verdict is Verdict.RIGHT,
        "missing_seeds": student.missing,
        "runs": [*map(_run, student.runs)],
    }

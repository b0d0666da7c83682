"""A class's marks: each student's verdict, with that student's runs under it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from deckgui.core.errors import Reading
from deckgui.core.figures import Column, Figures
from deckgui.core.words import counted, listed, quoted
from deckgui.marking.assignment import Assignment
from deckgui.marking.card_bytes import card_text
from deckgui.marking.marks import Mark, Verdict, first_difference
from deckgui.shuffles.methods import METHODS

# The model of the window's table has only text, so the indent is part of a run's name.
_INDENT = "    "


@dataclass(frozen=True, kw_only=True)
class MarkedRun:
    """One run's mark. A file that was not read has no `seed`, and no `expected` order."""

    label: str
    mark: Mark
    seed: str | None = None
    method: str | None = None
    expected: bytes = b""

    @property
    def name(self) -> str:
        """The run's file and seed, to tell it from the student's other runs."""
        return f"{self.label}, seed {self.seed}" if self.seed else self.label

    @property
    def feedback(self) -> str:
        opening = "Right." if self.mark.verdict is Verdict.RIGHT else self._difference()
        return f"{opening} {self.mark.words}".strip()

    def _difference(self) -> str:
        """The first wrong card, in words; nothing where only the way of printing differs."""
        printed = self.mark.printed
        place = first_difference(self.expected, bytes(each.card for each in printed))
        if place is None or self.mark.verdict is not Verdict.WRONG:
            return ""
        wanted = got = "no more"
        if place <= len(self.expected):
            wanted = card_text(self.expected[place - 1]).strip()
        if place <= len(printed):
            got = card_text(printed[place - 1].card).strip() or quoted(printed[place - 1].text)
        return f"The first difference is at card {place}: expected {wanted}, got {got}."


def decisive_run(runs: Sequence[MarkedRun]) -> MarkedRun:
    """Return the run that stands for them all: the first wrong one, or else a right one."""
    rank = [Verdict.WRONG, Verdict.RIGHT, Verdict.UNREAD]
    return min(runs, key=lambda run: rank.index(run.mark.verdict))


@dataclass(frozen=True)
class Student:
    """A student's marked runs. They are right if none is wrong and no seed is `missing` its run."""

    name: str
    runs: tuple[MarkedRun, ...]
    missing: tuple[str, ...] = ()

    def _runs_marked(self, verdict: Verdict) -> list[MarkedRun]:
        return [run for run in self.runs if run.mark.verdict is verdict]

    @property
    def verdict(self) -> Verdict:
        if not self.missing or self._runs_marked(Verdict.WRONG):
            return decisive_run(self.runs).mark.verdict
        # The missing run may be in the file that was not read.
        return Verdict.UNREAD if self._runs_marked(Verdict.UNREAD) else Verdict.WRONG

    @property
    def missing_remark(self) -> str:
        if not self.missing or len(self._runs_marked(Verdict.UNREAD)) == len(self.runs):
            return ""
        return f"There is no run with seed {listed(self.missing, 'or')}."

    @property
    def remark(self) -> str:
        """A lone run's remark or, of several, their score and each different mistake."""
        remarks = [self.runs[0].mark.words]
        if len(self.runs) > 1:
            right, wrong, unread = map(self._runs_marked, Verdict)
            score = f"{len(right)} of {counted(len(right) + len(wrong), 'run')} right."
            remarks = [score] * bool(right or wrong)
            remarks += dict.fromkeys(run.mark.cause or "" for run in wrong)
            remarks += [f"{counted(len(unread), 'file')} could not be read."] * bool(unread)
        return " ".join(filter(None, [*remarks, self.missing_remark]))

    @property
    def feedback(self) -> str:
        """The words for the student: a line for each run."""
        is_alone = len(self.runs) == 1
        lines = [run.feedback if is_alone else f"{run.name}: {run.feedback}" for run in self.runs]
        return "\n".join(filter(None, [*lines, self.missing_remark]))

    @property
    def first_difference(self) -> int | None:
        return decisive_run(self.runs).mark.first_difference


@dataclass(frozen=True)
class Row:
    """A line of the table: a student, or one `run` under a student who has several."""

    student: Student
    run: MarkedRun | None = None

    @property
    def verdict(self) -> Verdict:
        return self.run.mark.verdict if self.run else self.student.verdict

    @property
    def cells(self) -> Sequence[object]:
        student, verdict = self.student, self.verdict.value
        if run := self.run:
            return _INDENT + run.name, verdict, run.mark.first_difference, run.mark.words
        return student.name, verdict, student.first_difference, student.remark


@dataclass(frozen=True, kw_only=True)
class Gradebook:
    """A class's marks, and what was passed over.

    A `caution` says that the seeds let some mistake pass. An `offer` is the option that would
    accept students who wrote the same loop elsewhere.
    """

    assignment: Assignment
    students: tuple[Student, ...]
    # The names of the files that got a mark, in the order in which they were given.
    files: tuple[str, ...]
    programs_passed_over: int = 0
    documents_passed_over: int = 0
    caution: str = ""
    offer: Reading | None = None

    def count(self, verdict: Verdict) -> int:
        return sum(student.verdict is verdict for student in self.students)

    @cached_property
    def runs(self) -> list[MarkedRun]:
        return [run for student in self.students for run in student.runs]

    @cached_property
    def rows(self) -> list[Row]:
        return [
            Row(student, run)
            for student in self.students
            for run in (None, *(student.runs if len(student.runs) > 1 else ()))
        ]

    @property
    def score(self) -> str:
        if all(run.mark.verdict is Verdict.UNREAD for run in self.runs):
            return "Nothing to mark"
        return f"{self.count(Verdict.RIGHT):,} of {len(self.students):,} right"

    @property
    def unread(self) -> str:
        count = sum(run.mark.verdict is Verdict.UNREAD for run in self.runs)
        return f"{counted(count, 'file')} could not be read" if count else ""

    @property
    def passed_over(self) -> str:
        counts = {"program file": self.programs_passed_over, "document": self.documents_passed_over}
        kinds = [counted(count, kind) for kind, count in counts.items() if count]
        return f"{listed(kinds)} passed over" if kinds else ""

    def table(self) -> Figures:
        """The students, each with its runs indented under it."""
        return Figures(_columns(), len(self.rows), lambda at: self.rows[at].cells)

    def sheet(self) -> Figures:
        """A row for each student, each with what was asked for, so that it can be sorted."""
        asked = self.assignment
        about = {
            "Seed": ", ".join(asked.seeds),
            "Method": ", ".join(f"{METHODS[name].title} [{name}]" for name in asked.methods),
            "Notation": asked.notation or "any",
        }

        def row(at: int) -> Sequence[object]:
            student = self.students[at]
            runs = (f"{run.name}: {run.mark.verdict.value}" for run in student.runs)
            return *Row(student).cells, *about.values(), "; ".join(runs)

        return Figures(_columns(*about, "Runs"), len(self.students), row)


def _columns(*more: str) -> tuple[Column, ...]:
    return tuple(map(Column, ("Student", "Mark", "First difference", "Remark", *more)))

"""Marking a class: reading each student's files, and marking each run against its seed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress, map_progress
from deckgui.marking.assignment import AnswerKey, Assignment, Fit
from deckgui.marking.card_bytes import NEW_DECK
from deckgui.marking.gradebook import Gradebook, MarkedRun, Student
from deckgui.marking.marks import Mark, Verdict, mark_output
from deckgui.marking.other_methods import check_method
from deckgui.marking.outputs import NOT_OUTPUT
from deckgui.marking.roster import Submission, group_by_student, original_name
from deckgui.marking.runs import Run, read_runs
from deckgui.marking.submitted_files import SubmittedFile, list_files, output_text
from deckgui.marking.unstated_runs import unstated_runs
from deckgui.marking.weak_seeds import seed_caution
from deckgui.shuffles.seeded import NO_SHUFFLE, plan_shuffle, takes_seed

T = TypeVar("T")
_INDEX_ERROR = re.compile(r"\bIndexError\b|\b\w*IndexOutOfBoundsException\b")
_PAST_THE_END = (
    "The program stopped with {}: an index ran past the last place, 51. The loop may go a step "
    "too far, or j may reach 52."
)


@dataclass(frozen=True)
class _FileRun:
    """A run in a student's file, or the reason why the file has none."""

    label: str
    file: str
    run: Run | InputError


def _read_file(label: str, source: SubmittedFile, seeds: Sequence[str]) -> list[_FileRun]:
    text = ""
    try:
        if source.error:
            raise source.error
        text = output_text(source.path)
        name = "/".join(map(original_name, source.relative_path.parts))
        return [_FileRun(label, source.name, run) for run in read_runs(text, name, seeds)]
    except InputError as error:
        crash = _INDEX_ERROR.search(text)
        reason = InputError(_PAST_THE_END.format(crash[0])) if crash else error
        return [_FileRun(label, source.name, reason)]


def _read_files(
    submission: Submission, assignment: Assignment, key: AnswerKey
) -> Job[list[_FileRun]]:
    """Return the runs in a student's files.

    Programs and documents are passed over, unless they are all that the student handed in.
    """
    files = [(label, source) for label, source in submission.files if not source.is_program]
    files = [(label, source) for label, source in files if source.may_be_output] or files
    if not files:
        label, source = submission.files[0]
        return [_FileRun(label, source.name, InputError(NOT_OUTPUT))]
    found = []
    for label, source in files:
        yield Progress(0)
        found += _read_file(label, source, assignment.seeds)
    return (yield from _cut_into_runs(found, assignment, key))


def _cut_into_runs(
    found: list[_FileRun], assignment: Assignment, key: AnswerKey
) -> Job[list[_FileRun]]:
    """Cut each of a student's outputs that holds several runs without stating their seeds."""
    is_only = len(_runs(found)) == 1
    cut = []
    for each in found:
        if isinstance(each.run, Run):
            runs = yield from unstated_runs(each.run, assignment, key, is_only=is_only)
            cut += [replace(each, run=run) for run in runs]
        else:
            cut.append(each)
    return cut


def _runs(found: Sequence[_FileRun]) -> list[Run]:
    return [each.run for each in found if isinstance(each.run, Run)]


def _assign_seeds(runs: Sequence[Run], assignment: Assignment, key: AnswerKey) -> Job[list[str]]:
    """Decide which seed each of a student's runs is to be marked against.

    A run's cards show its seed best, then its text or name. Any seed asked for that is still
    without a run goes to a run without a seed. Only then may a run have a seed of its own.
    """
    asked, methods = assignment.seeds, assignment.methods
    named = [[seed for seed in (run.stated, *run.numbers) if seed in asked] for run in runs]
    seeds: list[str | None] = []
    for run in runs:
        fit = yield from key.first_fit(run, methods, asked)
        seeds.append(fit and fit[1])
    for at, its_names in enumerate(named):
        # A program that ignores its seed prints one right order under every name.
        is_repeat = seeds.count(seeds[at]) > 1 and its_names and its_names[0] not in seeds
        if its_names and (seeds[at] is None or is_repeat):
            seeds[at] = its_names[0]
    # Those that look like an added run come last.
    added = [(run.deck == NEW_DECK, run.stated is not None) for run in runs]
    for at in sorted(range(len(runs)), key=added.__getitem__):
        if seeds[at] is None:
            missing = [seed for seed in asked if seed not in seeds]
            own = [] if missing else (yield from _own_seed(runs[at], methods, key))
            choices = missing or own or asked
            fit = None
            if len(choices) > 1:
                fit = yield from key.first_fit(runs[at], methods, choices, Fit.WITH_A_MISTAKE)
            seeds[at] = fit[1] if fit else choices[0]
    return [seed for seed in seeds if seed]


def _own_seed(run: Run, methods: Sequence[str], key: AnswerKey) -> Job[list[str]]:
    """Return the seed of a run that the student added, if it is stated or the cards prove it."""
    if run.deck == NEW_DECK:
        return [NO_SHUFFLE]
    if run.stated and (run.stated == NO_SHUFFLE or takes_seed(methods[0], run.stated)):
        return [run.stated]
    fit = yield from key.first_fit(run, methods, run.numbers)
    return [fit[1]] if fit else []


def _mark_run(
    found: _FileRun, run: Run, seed: str, assignment: Assignment, key: AnswerKey
) -> Job[MarkedRun]:
    method = assignment.methods[0]
    if len(assignment.methods) > 1:
        fit = yield from key.first_fit(run, assignment.methods, [seed], Fit.WITH_A_MISTAKE)
        method = fit[0] if fit else method
    expected = yield from key.order(method, seed)
    # A full search takes a second, and every student may have added a seed of their own.
    search = key.search(method, seed, quick=seed not in assignment.seeds)
    mark = yield from mark_output(
        found.file, run.output, expected=expected, search=search, notation=assignment.notation
    )
    return MarkedRun(label=found.label, mark=mark, seed=seed, method=method, expected=expected)


def _mark_student(
    name: str, found: Sequence[_FileRun], assignment: Assignment, key: AnswerKey
) -> Job[Student]:
    seeds = yield from _assign_seeds(_runs(found), assignment, key)
    to_come = iter(seeds)
    marked = []
    for each in found:
        if isinstance(each.run, Run):
            marked.append((yield from _mark_run(each, each.run, next(to_come), assignment, key)))
        else:
            unread = Mark(file=each.file, verdict=Verdict.UNREAD, cause=str(each.run))
            marked.append(MarkedRun(label=each.label, mark=unread))
    return Student(name, tuple(marked), tuple(s for s in assignment.seeds if s not in seeds))


def _with_progress(fraction: float, job: Job[T]) -> Job[T]:
    """Run one step of the marking, reporting how far the whole has come."""
    return map_progress(job, lambda _: Progress(fraction))


def mark_class(sources: Sequence[tuple[str, Path]], assignment: Assignment) -> Job[Gradebook]:
    """Mark a class. A source is a file or a folder, with the name that it goes by.

    If the class plainly used another method, this raises an InputError that offers the choices.
    """
    files = list_files(sources)
    handed_in = group_by_student(files, assignment.seeds)
    key = AnswerKey()
    read = []
    for done, submission in enumerate(handed_in):
        reading = _read_files(submission, assignment, key)
        read.append((yield from _with_progress(done / len(handed_in) / 2, reading)))
    with_runs = [runs for runs in map(_runs, read) if runs]
    offer = yield from _with_progress(0.5, check_method(with_runs, assignment, key))
    students = []
    for done, (submission, found) in enumerate(zip(handed_in, read, strict=True)):
        marking = _mark_student(submission.student, found, assignment, key)
        students.append((yield from _with_progress(0.5 + done / len(handed_in) / 2, marking)))
    marked = {each.file for found in read for each in found}
    unmarked = [file for file in files if file.name not in marked]
    shuffles = [plan_shuffle(assignment.methods[0], seed) for seed in assignment.seeds]
    return Gradebook(
        assignment=assignment,
        students=tuple(students),
        files=tuple(file.name for file in files if file.name in marked),
        programs_passed_over=sum(file.is_program for file in unmarked),
        documents_passed_over=sum(not file.is_program for file in unmarked),
        caution=(yield from _with_progress(1, seed_caution(shuffles))),
        offer=offer,
    )

"""Whose each file is, from the way that files and folders are named."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from deckgui.marking.submitted_files import SubmittedFile

# A student seldom hands in more differently named outputs, and a section seldom has fewer students.
_MOST_NAMES_OF_A_STUDENT = 4
# What Canvas, Moodle and Blackboard put before the name of a file that was handed in.
_DOWNLOAD_PREFIX = re.compile(
    r"(?P<canvas>[^\d_]+)_(?:LATE_)?(?P<id>[0-9]+)_[0-9]+_(?=.*\D)"
    r"|(?P<moodle>.+?)_(?P<number>[0-9]+)_assignsubmission_[a-z]+_?"
    r"|.+_(?P<blackboard>[^_]+)_attempt_[0-9-]{19}_?"
)
_RUN_LABEL = re.compile(r"(?i)[-_. ]*(?<![^\W\d_])(?:seed|run)[-_= ]*[0-9]+| \([0-9]+\)$")
_LAST_NUMBER = re.compile(r"(.*?)[-_. ]*([0-9]+)")


@dataclass(frozen=True)
class Submission:
    """One student's files, each under the name that tells it from their others."""

    student: str
    files: list[tuple[str, SubmittedFile]] = field(default_factory=list)


@dataclass(frozen=True)
class _Owner:
    """The student that a name stands for. Namesakes differ in their `number`."""

    name: str
    number: str = ""


def original_name(name: str) -> str:
    """A file's name as the student gave it, without what a download put before it."""
    prefix = _DOWNLOAD_PREFIX.match(name)
    return name[prefix.end() :] if prefix else name


def _owners(names: Collection[str], seeds: Collection[str]) -> dict[str, _Owner]:
    """Return the owner of each name: `amy_seed7`, `amy-run2` and `amy (1)` are all amy's.

    A bare number is a student's own (`student_12`) unless the class shows that it counts runs.
    """
    plain = {name: _RUN_LABEL.sub("", name).strip("-_. ") for name in names}
    numbered = {found for found in map(_LAST_NUMBER.fullmatch, {*plain.values()}) if found}
    numbers = defaultdict(set)
    for found in numbered:
        numbers[found[1]].add(found[2])
    users = Counter(number for its_numbers in numbers.values() for number in its_numbers)

    def counts_runs(its_numbers: set[str]) -> bool:
        is_shared = any(users[n] > 1 and (n in seeds or len(seeds) > 1) for n in its_numbers)
        return is_shared or its_numbers <= {*seeds}

    stems = {stem for stem, its_numbers in numbers.items() if counts_runs(its_numbers)}
    shortened = {found[0]: found[1] for found in numbered if found[1] in stems}
    owners = {name: _Owner(shortened.get(text, text)) for name, text in plain.items()}
    for name in names:
        if prefix := _DOWNLOAD_PREFIX.match(name):
            owners[name] = _Owner(*filter(None, prefix.groups()))
    return owners


def _owner_paths(
    files: Sequence[SubmittedFile], seeds: Collection[str]
) -> list[list[tuple[_Owner, int]]]:
    """Return each file's path as owners, with their depths. A seed's folder is no owner."""
    paths = [(*file.relative_path.parent.parts, file.stem) for file in files]
    owners = _owners({name for path in paths for name in path}, seeds)
    return [
        [(owners[name], depth) for depth, name in enumerate(path) if owners[name].name]
        for path in paths
    ]


def _sections(
    paths: Collection[tuple[_Owner, ...]], outputs: Collection[tuple[_Owner, ...]]
) -> set[tuple[_Owner, ...]]:
    """Return the folders that hold students, rather than one student's files."""
    contents = defaultdict(set)
    for path in outputs:
        for depth, owner in enumerate(path):
            contents[path[:depth]].add(owner)
    folders_with = Counter(owner for owners in contents.values() for owner in owners)
    sections = set()
    for folder, owners in contents.items():
        own = sum(folders_with[owner] == 1 for owner in owners)
        holds_all = len(owners) > 1 and all(path[: len(folder)] == folder for path in paths)
        if holds_all or own > _MOST_NAMES_OF_A_STUDENT:
            sections |= {folder[:depth] for depth in range(len(folder) + 1)}
    return sections


def group_by_student(files: Sequence[SubmittedFile], seeds: Collection[str]) -> list[Submission]:
    """Group a class's files by student, in the order in which the students first appear."""
    steps = _owner_paths(files, seeds)
    paths = [tuple(owner for owner, _ in each) for each in steps]
    outputs = {path for path, file in zip(paths, files, strict=True) if file.may_be_output}
    sections = {(), *_sections(paths, outputs)}
    students = defaultdict(list)
    for file, path, its_steps in zip(files, paths, steps, strict=True):
        depth = next((n for n in range(len(path)) if path[:n] not in sections), len(path))
        parts = list(file.relative_path.parts)
        if depth and its_steps[depth - 1][1] < len(parts) - 1:  # The student's folder.
            del parts[: its_steps[depth - 1][1] + 1]
        label = PurePath(*parts[:-1], original_name(parts[-1]) or parts[-1])
        students[path[:depth]].append((str(label), file))
    namesakes = Counter(path[-1].name for path in students if path)

    def name(path: tuple[_Owner, ...]) -> str:
        if not path:  # Only run labels: the folder that was given is one student's.
            return students[path][0][1].root.name
        if namesakes[path[-1].name] == 1:
            return path[-1].name
        return "/".join(f"{owner.name} {owner.number}".strip() for owner in path)

    return [Submission(name(path), its_files) for path, its_files in students.items()]

"""Tree diagrams and lists of outcomes, as plain data. Nothing here draws."""

import textwrap
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from typing import TypeAlias

_TEXT_WIDTH = 96


class Mark(Enum):
    """What a path or an outcome does for the answer."""

    PLAIN = auto()
    COUNTS = auto()
    # It fails the question's condition.
    RULED_OUT = auto()


@dataclass(frozen=True)
class Ending:
    """What a path or a case comes to: an outcome, with its row in the answer's figures."""

    outcome: str
    row: int | None
    mark: Mark = Mark.PLAIN

    @property
    def tick(self) -> str:
        return " ✓" if self.mark is Mark.COUNTS else ""


@dataclass(frozen=True)
class Branch:
    """One draw: its kind of card, and its chance after the draws before it."""

    kind: str
    ways: int
    out_of: int

    @property
    def chance(self) -> str:
        return f"{self.ways}/{self.out_of}"


@dataclass(frozen=True)
class TreePath:
    """A path from the root to a leaf. Its chance is `ways` over `out_of`, not reduced."""

    branches: tuple[Branch, ...]
    ways: int
    out_of: int
    end: Ending

    @property
    def chance(self) -> str:
        return f"{self.ways}/{self.out_of}"

    @property
    def reduced(self) -> str:
        """Words such as ` = 1/8`, unless the chance is in its lowest terms already."""
        lowest = Fraction(self.ways, self.out_of)
        return f" = {lowest}" * (lowest.denominator < self.out_of)


@dataclass(frozen=True)
class Tree:
    """A tree diagram. Paths that start alike are neighbours, and no two siblings share a kind."""

    # A heading for each draw.
    stages: tuple[str, ...]
    paths: tuple[TreePath, ...]
    caption: str

    def forks(self) -> Iterator[tuple[tuple[Branch, ...], range]]:
        """Yield the way to each node but the root, parents first, with the paths that pass it."""
        passing: dict[tuple[Branch, ...], list[int]] = {}
        for at, path in enumerate(self.paths):
            for depth in range(len(path.branches)):
                passing.setdefault(path.branches[: depth + 1], []).append(at)
        return ((way, range(rows[0], rows[-1] + 1)) for way, rows in passing.items())

    @property
    def text(self) -> str:
        lines = []
        for way, rows in self.forks():
            path = self.paths[rows[0]]
            end = f"{path.chance}  {path.end.outcome}{path.end.tick}" * (way == path.branches)
            lines.append((f"{'    ' * len(way)}{way[-1].chance} {way[-1].kind}"[2:], end))
        width = max(len(start) for start, _ in lines)
        drawn = (f"{start:{width}}  {end}".rstrip() for start, end in lines)
        return "\n".join((self.caption, *drawn))


@dataclass(frozen=True)
class Group:
    """The equally likely cases that give one outcome, such as the hands with one ace."""

    cases: tuple[str, ...]
    end: Ending


@dataclass(frozen=True)
class Listing:
    """All the equally likely cases, grouped by their outcome."""

    groups: tuple[Group, ...]
    caption: str

    def marking(self, counting: Collection[int]) -> "Listing":
        """Return the list with the groups of these rows marked."""
        marked = (
            replace(each, end=replace(each.end, mark=Mark.COUNTS))
            if each.end.row in counting
            else each
            for each in self.groups
        )
        return replace(self, groups=tuple(marked))

    def share(self, group: Group) -> str:
        """Return words such as `4 of 27`. Cases that are ruled out are no part of the whole."""
        kept = sum(len(each.cases) for each in self.groups if each.end.mark is not Mark.RULED_OUT)
        return f"{len(group.cases)}" + f" of {kept}" * (group.end.mark is not Mark.RULED_OUT)

    @property
    def text(self) -> str:
        lines = [self.caption]
        for group in self.groups:
            lines.append(f"  {group.end.outcome}: {self.share(group)}{group.end.tick}")
            # A line never ends within a case.
            cases = " | ".join(case.replace(" ", "\0") for case in group.cases)
            wrapped = textwrap.wrap(
                cases, _TEXT_WIDTH, break_long_words=False, break_on_hyphens=False
            )
            lines += [f"      {line}".replace("\0", " ") for line in wrapped]
        return "\n".join(lines)


Diagram: TypeAlias = Tree | Listing

"""Steps: the functions through which the open document is read and changed.

A step is given the document as the steps before it left it. A simple one returns an `Edit`:

    document.submit(lambda now: Edit("Sort", now.table.sorted()))

A longer one is a generator. It yields its edits, and keeps its turn while a worker runs a job:

    def step(now: Document) -> Steps[None]:
        table = yield from in_worker(shuffled_table(now.table, plan))
        yield Edit("Shuffle", table)

An `InputError` ends the step, and is shown to the user.
"""

from collections.abc import Callable, Generator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias, TypeVar

from deckgui.core.jobs import Job, finish
from deckgui.core.table import Table
from deckgui.files.saved.document import Document

T = TypeVar("T")
# New values, by the names of their fields.
Changes = Mapping[str, Any]


@dataclass(frozen=True)
class Edit:
    """One undoable change: a new table, with whatever must change along with it."""

    # Its name in the Edit menu. Without one, it is not put on the undo stack.
    text: str
    table: Table
    settings: Changes = field(default_factory=dict)
    # The document's other fields: its `pins` or its `deal_set`.
    extras: Changes = field(default_factory=dict)
    _: KW_ONLY
    # Whether the table's deck is the old one changed, and not another in its place.
    edits_deck: bool = False
    # Edits that follow each other with the same key are undone together.
    merge_key: object = None
    # Whether the user has agreed already to lose any unsaved work that it replaces.
    is_confirmed: bool = False


# Yielding an edit returns the document after it.
Steps: TypeAlias = Generator[Edit | Job[Any], Any, T]
Step: TypeAlias = Callable[[Document], Edit | Steps[Any] | None]


class Declined(Exception):
    """The user has said no at a prompt, so the step ends there, with no message."""


def in_worker(job: Job[T], *, quick: bool = False) -> Steps[T]:
    """Run a job off the GUI thread, or on the spot if it is `quick`, and return its result."""
    result: T = finish(job) if quick else (yield job)
    return result

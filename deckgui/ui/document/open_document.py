"""The owner of the document: the table with its undo history, the settings, and their file."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from deckgui.core.deck import Deck
from deckgui.core.table import Table
from deckgui.files.saved.document import Document, Settings
from deckgui.files.saved.recovery import Kept
from deckgui.files.saved.stamps import UNKNOWN
from deckgui.files.saved.work import Work, work_replaced
from deckgui.ui.document.queue import Declined, Refusal, WorkQueue
from deckgui.ui.document.values import changed_fields
from deckgui.ui.messages import Messages
from deckgui.ui.table.placed_cards import after_any_edit

UNDO_STEPS = 200
# What a large deck caches is many times the size of an undo step, so only the latest decks keep it.
_CACHED_DECKS = 3
Changes = Mapping[str, Any]
_SETTINGS = frozenset(each.name for each in fields(Settings))


class Part(Enum):
    """The parts of the document that can change. A setting goes by its own name."""

    DECK = auto()
    ORDER = auto()
    HANDS = auto()
    MARKS = auto()
    PINS = auto()
    DEAL_SET = auto()


def _changed_parts(before: Document, after: Document) -> frozenset[Part]:
    def told(table: Table) -> dict[Part, object]:
        return {
            Part.ORDER: (table.order, table.shuffle, table.stacked, table.later),
            Part.HANDS: (
                table.hands,
                table.names,
                table.face_down,
                table.kept,
                table.placed,
                table.played,
                table.spent,
            ),
            Part.MARKS: (table.held, table.out),
        }

    old = told(before.table)
    new = told(after.table)
    # Cards are places in the deck, so with another deck all have new meanings.
    is_another_deck = before.table.deck is not after.table.deck
    differs = {part: is_another_deck or old[part] != new[part] for part in old}
    differs[Part.DECK] = is_another_deck
    differs[Part.PINS] = before.pins != after.pins
    differs[Part.DEAL_SET] = before.deal_set != after.deal_set
    return frozenset(part for part in differs if differs[part])


@dataclass(frozen=True)
class Edit:
    """A new table, with any settings that must change along with it.

    `beside` has the document's other fields that change: its `pins` or its `deal_set`.
    `edits_deck` says that the table's deck is the old one changed, and not another in its place.
    """

    table: Table
    settings: Changes = field(default_factory=dict)
    beside: Changes = field(default_factory=dict)
    edits_deck: bool = False


def _without_lent_notation(old: Document, edit: Edit) -> Changes:
    """Return the settings that end an example's notation, if this edit leaves its deck or piles."""
    settings = old.settings
    if not settings.notation_lent:
        return {}
    has_same_piles = edit.settings.get("piles", settings.piles) == settings.piles
    is_same_game = has_same_piles and edit.table.deck == old.table.deck
    return {} if is_same_game else {"notation": "", "notation_lent": False}


def _values(source: object, names: Iterable[str]) -> Changes:
    return {name: getattr(source, name) for name in names}


class _Snapshot(QUndoCommand):
    """Holds both tables, so that undo inverts nothing and redo draws no random numbers."""

    def __init__(self, text: str, show: Callable[[Edit], None], before: Edit, after: Edit) -> None:
        super().__init__(text)
        self._show = show
        self._before = before
        self._after = after

    def undo(self) -> None:
        self._show(self._before)

    def redo(self) -> None:
        self._show(self._after)


class _MergingSnapshot(_Snapshot):
    run: object = None

    def id(self) -> int:
        return 1

    def mergeWith(self, later: QUndoCommand) -> bool:
        assert isinstance(later, _MergingSnapshot)
        if later.run is not self.run:
            return False
        self._before = _overlaid(later._before, self._before)
        self._after = _overlaid(self._after, later._after)
        return True


def _overlaid(under: Edit, over: Edit) -> Edit:
    return Edit(over.table, {**under.settings, **over.settings}, {**under.beside, **over.beside})


class OpenDocument(QObject):
    """However long a change takes, the outcome is as if each had ended before the next began.

    `value` is what the window shows. A setting that is typed while changes wait
    shows at once, but reaches `in_turn`, from which those changes work, only after them.
    """

    # The Parts and the names of the settings that changed together. See `watch`.
    changed = Signal(object)
    file_changed = Signal()
    # Another table is about to take this one's place: a new one, a file or an example.
    leaving = Signal()
    # A field that keeps text back until Enter must hand it over now.
    typing_ended = Signal()

    def __init__(self, start: Kept, messages: Messages, parent: QObject) -> None:
        super().__init__(parent)
        self._messages = messages
        self._typed: deque[Changes] = deque()
        self._recent_decks = [start.document.table.deck]
        self.in_turn = start.document
        self.value = start.document
        self.path = start.path
        self.stamp = start.stamp
        self.saved = None if start.modified else start.document
        self.history = QUndoStack(self, undoLimit=UNDO_STEPS)
        self.queue = WorkQueue(messages, self)
        # Asked before any step replaces the user's work. Undo is no safeguard: it ends at quitting.
        self.may_lose: Callable[[Work], bool] = lambda work: True

    @property
    def table(self) -> Table:
        return self.value.table

    @property
    def settings(self) -> Settings:
        return self.value.settings

    @property
    def modified(self) -> bool:
        return self.value != self.saved

    def watch(self, listener: Callable[[], None], *watched: Part | str) -> None:
        """Call the listener once for each change to any of these parts or settings."""
        assert all(isinstance(each, Part) or each in _SETTINGS for each in watched), watched

        def hear(changed: frozenset[Part | str]) -> None:
            if not changed.isdisjoint(watched):
                listener()

        self.changed.connect(hear)

    def finish_typing(self) -> None:
        self.typing_ended.emit()

    def change(self, **changes: Any) -> None:
        """Change settings. Typing is not undone with the table."""
        if replace(self.settings, **changes) == self.settings:
            return
        self._typed.append(changes)
        self.queue.add(self._take_typed, cancellable=False)
        self._publish()

    def choose(self, text: str, changes: Changes, *, run: object = None) -> None:
        """Change settings as promptly as typing does, but as a step that can be undone.

        Steps that follow each other with the same `run` are undone together.
        """

        def step() -> None:
            edit = Edit(self.in_turn.table, self._typed.popleft())
            self.push(text, edit, merges=run is not None, run=run)
            self._publish()

        if replace(self.settings, **changes) != self.settings:
            self._typed.append(changes)
            self.queue.add(step, cancellable=False)
            self._publish()

    def ask(self, step: Callable[[Document], object], *, refused: Refusal | None = None) -> None:
        """Queue a change. The step gets the document of its turn, and ends by calling `push`."""
        self._messages.withdraw()
        self.queue.add(lambda: step(self.in_turn), refused=refused)

    def edit(self, text: str, change: Callable[[Table], Table]) -> None:
        """Queue a change that is quick, and leaves the settings alone."""
        self.ask(lambda now: self.push(text, Edit(change(now.table))))

    def undo(self) -> None:
        self.ask(lambda _: self.history.undo())

    def redo(self) -> None:
        self.ask(lambda _: self.history.redo())

    def push(
        self, text: str, edit: Edit, *, merges: bool = False, run: object = None, asks: bool = True
    ) -> None:
        """One undoable step, for the step whose turn it is. A run that `merges` is undone whole.

        If it would replace the user's work, it `asks` first, and a no raises `Declined`.
        """
        old = self.in_turn
        changes = {
            **_without_lent_notation(old, edit),
            **edit.settings,
            **after_any_edit(old, edit.table, edit.settings),
        }
        settings = replace(old.settings, **changes).suiting(edit.table.deck)
        names = changed_fields(old.settings, settings)
        beside = dict(edit.beside)
        if edit.table.deck != old.table.deck:  # Its deals are places in the old deck.
            beside.setdefault("deal_set", None)
        deal_set = beside.get("deal_set", old.deal_set)
        # However the empty seats of a board came by their cards, it keeps them.
        if deal_set and (completed := deal_set.completed_on(edit.table)) is not deal_set:
            beside["deal_set"] = completed
        new = replace(old, table=edit.table, **beside)
        lost = work_replaced(old, new, edits_deck=edit.edits_deck)
        if asks and lost and not self.may_lose(lost):
            raise Declined
        if names or _changed_parts(old, new):
            before = Edit(old.table, _values(old.settings, names), _values(old, beside))
            after = Edit(edit.table, _values(settings, names), beside)
            step = (_MergingSnapshot if merges else _Snapshot)(text, self._show, before, after)
            if isinstance(step, _MergingSnapshot):
                step.run = run
            self.history.push(step)

    def load(self, opened: Kept) -> None:
        """Start afresh from a table and its file, together. For the step whose turn it is."""
        self.leaving.emit()
        self.history.clear()
        self.in_turn = opened.document
        self._publish()
        saved = None if opened.modified else opened.document
        self.mark_saved(saved, path=opened.path, stamp=opened.stamp)

    def mark_saved(
        self, saved: Document | None, *, path: Path | None, stamp: str = UNKNOWN
    ) -> None:
        """`saved` is what the file holds, or None if that is not known."""
        self.saved = saved
        self.path = path
        self.stamp = stamp
        self.file_changed.emit()

    def _take_typed(self) -> None:
        self._show(Edit(self.in_turn.table, self._typed.popleft()))

    def _show(self, edit: Edit) -> None:
        settings = replace(self.in_turn.settings, **edit.settings)
        settings = self._suited(settings, edit.table)
        self.in_turn = replace(self.in_turn, table=edit.table, settings=settings, **edit.beside)
        self._publish()

    def _suited(self, settings: Settings, table: Table) -> Settings:
        """Checking a notation visits every card, which is too slow for each key typed."""
        checked = settings.notation == self.in_turn.settings.notation
        if checked and table.deck is self.in_turn.table.deck:
            return settings
        return settings.suiting(table.deck)

    def _publish(self) -> None:
        table = self.in_turn.table
        settings = self.in_turn.settings
        for changes in self._typed:
            settings = replace(settings, **changes)
        shown = replace(self.in_turn, settings=self._suited(settings, table))
        changed = _changed_parts(self.value, shown) | changed_fields(self.settings, shown.settings)
        self.value = shown
        if Part.DECK in changed:
            self._clear_old_caches(table.deck)
        if changed:
            self.changed.emit(changed)

    def _clear_old_caches(self, latest: Deck) -> None:
        self._recent_decks = [*(deck for deck in self._recent_decks if deck is not latest), latest]
        if len(self._recent_decks) > _CACHED_DECKS:
            self._recent_decks.pop(0).clear_caches()

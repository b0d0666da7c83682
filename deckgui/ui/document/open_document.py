"""The open document: the table, its settings, their undo history and their file."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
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
from deckgui.ui.changed_fields import changed_fields
from deckgui.ui.document.placed_cards import after_any_edit
from deckgui.ui.document.queue import StepQueue
from deckgui.ui.document.steps import Changes, Declined, Edit, Step, Steps
from deckgui.ui.messages import Messages

UNDO_STEPS = 200
# What a large deck caches is many times the size of an undo step, so only the latest decks keep it.
_CACHED_DECKS = 3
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
    """An undo step that holds both states, so undo inverts nothing and redo draws no numbers."""

    def __init__(self, restore: Callable[[Edit], None], before: Edit, after: Edit) -> None:
        super().__init__(after.text)
        self._restore = restore
        self._before = before
        self._after = after

    def undo(self) -> None:
        self._restore(self._before)

    def redo(self) -> None:
        self._restore(self._after)

    def absorb(self, before: Edit, after: Edit) -> bool:
        """Take in a later edit with the same `merge_key`, and return whether it had one.

        Qt's `mergeWith` would do, but PySide never frees a command that was merged into another.
        """
        if after.merge_key is None or after.merge_key is not self._after.merge_key:
            return False
        self._before = _overlaid(before, self._before)
        self._after = _overlaid(self._after, after)
        return True


def _overlaid(under: Edit, over: Edit) -> Edit:
    return replace(
        over, settings={**under.settings, **over.settings}, extras={**under.extras, **over.extras}
    )


class OpenDocument(QObject):
    """The document that a window shows. `value` reads it, and `submit` changes it.

    However long a step takes, the outcome is as if each had ended before the next began.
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
        # Settings that `value` shows already, and that steps asked for earlier must not see.
        self._typed: deque[Changes] = deque()
        self._recent_decks = [start.document.table.deck]
        self._without_typed = start.document
        self.value = start.document
        self.path = start.path
        self.stamp = start.stamp
        self.saved = None if start.modified else start.document
        self.history = QUndoStack(self, undoLimit=UNDO_STEPS)
        self.queue = StepQueue(self._apply, messages, self)
        # Asked before any step replaces the user's work. Undo is no safeguard: it ends at quitting.
        self.may_lose: Callable[[Work, Document], bool] = lambda work, now: True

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

    def submit(self, step: Step, *, cancellable: bool = True) -> None:
        """Queue a step (see `steps`). One that Esc can cancel also clears the last refusal."""

        def run() -> Steps[None]:
            outcome = step(self._without_typed)
            if isinstance(outcome, Edit):
                yield outcome
            elif outcome is not None:
                yield from outcome

        if cancellable:
            self._messages.withdraw()
        self.queue.add(run(), cancellable=cancellable)

    def change(self, undo_text: str = "", merge_key: object = None, /, **settings: Any) -> None:
        """Submit a change of settings, and show it at once, so that typing never waits.

        It can be undone only if it has an `undo_text`.
        """

        def step(now: Document) -> Steps[None]:
            yield Edit(undo_text, now.table, self._typed.popleft(), merge_key=merge_key)
            self._publish()

        if replace(self.settings, **settings) != self.settings:
            self._typed.append(settings)
            self.submit(step, cancellable=False)
            self._publish()

    def undo(self) -> None:
        self.submit(lambda _: self.history.undo())

    def redo(self) -> None:
        self.submit(lambda _: self.history.redo())

    def load(self, opened: Kept) -> None:
        """Start afresh from another table and its file. Only a step may call this."""
        self.leaving.emit()
        self.history.clear()
        self._without_typed = opened.document
        self._publish()
        saved = None if opened.modified else opened.document
        self.mark_saved(saved, path=opened.path, stamp=opened.stamp)

    def mark_saved(
        self, saved: Document | None, *, path: Path | None, stamp: str = UNKNOWN
    ) -> None:
        """Record the file, and what it holds: `saved`, or None if that is not known."""
        self.saved = saved
        self.path = path
        self.stamp = stamp
        self.file_changed.emit()

    def _apply(self, edit: Edit) -> Document:
        if edit.text:
            self._push(edit)
        else:
            self._restore(edit)
        return self._without_typed

    def _push(self, edit: Edit) -> None:
        """Put an edit on the undo stack. Raises `Declined` if the user keeps what it replaces."""
        old = self._without_typed
        changes = {
            **_without_lent_notation(old, edit),
            **edit.settings,
            **after_any_edit(old, edit.table, edit.settings),
        }
        settings = replace(old.settings, **changes).suiting(edit.table.deck)
        names = changed_fields(old.settings, settings)
        extras = dict(edit.extras)
        if edit.table.deck != old.table.deck:  # Its deals are places in the old deck.
            extras.setdefault("deal_set", None)
        deal_set = extras.get("deal_set", old.deal_set)
        # However the empty seats of a board came by their cards, it keeps them.
        if deal_set and (completed := deal_set.completed_on(edit.table)) is not deal_set:
            extras["deal_set"] = completed
        new = replace(old, table=edit.table, **extras)
        lost = work_replaced(old, new, edits_deck=edit.edits_deck)
        if lost and not (edit.is_confirmed or self.may_lose(lost, old)):
            raise Declined
        if names or _changed_parts(old, new):
            before = Edit(edit.text, old.table, _values(old.settings, names), _values(old, extras))
            after = replace(edit, settings=_values(settings, names), extras=extras)
            last = (
                None if self.history.canRedo() else self.history.command(self.history.index() - 1)
            )
            if isinstance(last, _Snapshot) and last.absorb(before, after):
                self._restore(after)
            else:
                self.history.push(_Snapshot(self._restore, before, after))

    def _restore(self, edit: Edit) -> None:
        settings = replace(self._without_typed.settings, **edit.settings)
        settings = self._suited(settings, edit.table)
        self._without_typed = replace(
            self._without_typed, table=edit.table, settings=settings, **edit.extras
        )
        self._publish()

    def _suited(self, settings: Settings, table: Table) -> Settings:
        """Return settings that suit the deck. The check visits every card, so it is kept rare."""
        checked = settings.notation == self._without_typed.settings.notation
        if checked and table.deck is self._without_typed.table.deck:
            return settings
        return settings.suiting(table.deck)

    def _publish(self) -> None:
        table = self._without_typed.table
        settings = self._without_typed.settings
        for changes in self._typed:
            settings = replace(settings, **changes)
        shown = replace(self._without_typed, settings=self._suited(settings, table))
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

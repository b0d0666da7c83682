"""The questions that stand between the user and lost work. Escape always takes the safe way."""

from enum import Enum, auto
from pathlib import Path

from PySide6.QtWidgets import QWidget

from deckgui.core.deal_set import DealSet
from deckgui.core.deck import Deck
from deckgui.core.words import counted, quoted
from deckgui.files.saved.work import Work
from deckgui.ui.widgets.asking import Button, ask


class Reply(Enum):
    SAVE = auto()
    SAVE_AS = auto()
    REPLACE = auto()
    DISCARD = auto()
    CANCEL = auto()


def _unsaved_words(work: Work) -> str:
    parts = []
    if work.deck is not None:
        deck = quoted(work.deck.name)
        parts.append(f"Your deck {deck} is not saved, and another is about to take its place.")
    if (deal_set := work.deal_set) and work.board:
        board = deal_set.named([work.board]).lower()
        parts.append(f"Your edits to {board} are not saved, and this would remove them.")
    elif deal_set and deal_set.is_arranged:
        parts.append("Your changes to the set are not saved, and this would close it.")
    elif deal_set:
        boards = deal_set.named(deal_set.edited).lower()
        parts.append(f"Your edits to {boards} are not saved, and this would close their set.")
    return " ".join(parts)


def ask_to_save(window: QWidget, path: Path | None, *, work: Work | None, gone: bool) -> Reply:
    """Ask whether to save the table, or just this `work`. `gone` says that its file has gone."""
    text = f"Save the changes to {path.name if path else 'this table'}?"
    if path and gone:
        text = f"{path.name} is no longer in {path.parent}.\n\nSave this table again?"
    elif work:
        text = f"{_unsaved_words(work)}\n\nSave {f'in {path.name}' if path else 'the table'} first?"
    buttons = {Button.Save: "", Button.Discard: "", Button.Cancel: ""}
    answer = ask(window, "Unsaved changes", text, buttons, escape=Button.Cancel)
    return {Button.Save: Reply.SAVE, Button.Discard: Reply.DISCARD}.get(answer, Reply.CANCEL)


def ask_to_replace(window: QWidget, name: str, *, certain: bool) -> Reply:
    text = (
        f"{name} {'has' if certain else 'may have'} been changed elsewhere since this window "
        "opened or saved it.\n\nReplacing the file would lose those changes."
    )
    return _ask_where_to_save(window, "The file has changed", text)


def ask_to_replace_deck(window: QWidget, name: str, deck: Deck) -> Reply:
    text = (
        f"{name} holds your deck {quoted(deck.name)}, of {counted(len(deck), 'card')}, and this "
        "table now has a different one.\n\nReplacing the file would lose that deck."
    )
    return _ask_where_to_save(window, "The file holds another deck", text)


def ask_to_replace_set(window: QWidget, name: str, old: DealSet, new: DealSet | None) -> Reply:
    title = f", {quoted(old.own_title)}" if old.own_title else ""
    instead = f"a different set, of {len(new.boards):,}" if new else "no set"
    text = (
        f"{name} holds a set of {counted(len(old.boards), old.noun.lower())}{title}, and this "
        f"table now has {instead}.\n\nReplacing the file would lose the set that it holds."
    )
    return _ask_where_to_save(window, "The file holds other deals", text)


def _ask_where_to_save(window: QWidget, title: str, text: str) -> Reply:
    buttons = {Button.Save: "Save &as…", Button.Yes: "&Replace the file", Button.Cancel: ""}
    answer = ask(window, title, text, buttons, escape=Button.Cancel)
    return {Button.Save: Reply.SAVE_AS, Button.Yes: Reply.REPLACE}.get(answer, Reply.CANCEL)


def wants_the_file(window: QWidget, name: str, *, modified: bool) -> bool:
    text = f"{name} has been changed elsewhere since you last had it.\n\n"
    if modified:
        text += (
            "The window shows your copy, which has unsaved changes. "
            "If you open the file, that copy is kept among the unsaved tables."
        )
    else:
        text += "The window shows your older copy."
    buttons = {Button.Open: "&Open the file", Button.No: "&Keep this copy"}
    return ask(window, "The file has changed", text, buttons, escape=Button.No) == Button.Open


def wants_to_discard(window: QWidget, name: str) -> bool:
    text = f"Discard this unsaved table for good?\n\n{name}"
    buttons = {Button.Cancel: "", Button.Discard: "&Discard"}
    return ask(window, "Discard a table", text, buttons, escape=Button.Cancel) == Button.Discard

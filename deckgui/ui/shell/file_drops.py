"""Sending what is opened, pasted or dropped to its reader: a table, a deck, deals or a log."""

import os
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint
from PySide6.QtWidgets import QApplication

from deckgui.files import formats
from deckgui.ui.panels import PanelWindow


def choose_log(window: PanelWindow) -> None:
    if path := window.chooser.to_open("Open a log of shuffles", [formats.ANY]):
        _take_log(window, path)


def choose_and_open(window: PanelWindow) -> None:
    kinds = [formats.ALL_OPENED, *formats.OPENED, formats.ANY]
    if path := window.chooser.to_open("Open a table or a deck", kinds):
        open_file(window, path)


def open_file(window: PanelWindow, path: Path) -> None:
    kind = formats.detect_format(path)
    if kind is formats.TABLE:
        window.files.open(path)
    elif kind is formats.DEALS:
        window.deal_files.open(path)
    else:
        window.decks.open(path)


def paste(window: PanelWindow) -> None:
    right = window.right
    is_at_side = right.underMouse() or right.isAncestorOf(window.focusWidget() or window)
    _take(window, QApplication.clipboard().text(), over_side=is_at_side)


def can_drop(data: QMimeData) -> bool:
    return data.urls()[0].isLocalFile() if data.urls() else data.hasText()


def drop(window: PanelWindow, data: QMimeData, at: QPoint) -> None:
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    if len(paths) > 1 or any(map(os.path.isdir, paths)):  # A class's outputs.
        window.marking.take(paths)
    else:
        over_side = window.right.rect().contains(window.right.mapFrom(window, at))
        _take(window, paths[0] if paths else data.text(), over_side=over_side)


def _take_log(window: PanelWindow, source: Path | str) -> None:
    window.bring_up(window.lab)
    window.workspace.lab.take_log(source)


def _take(window: PanelWindow, source: Path | str, *, over_side: bool) -> None:
    """Read a file or text as a log if the lab waits for one, and else as a deck or a table."""
    is_table = isinstance(source, Path) and formats.detect_format(source) is formats.TABLE
    for_lab = window.is_lab_in_view and (over_side or window.workspace.lab.options.takes_logs)
    if for_lab and not is_table:
        _take_log(window, source)
    elif isinstance(source, Path):
        open_file(window, source)
    elif not window.deal_files.paste(source):
        window.decks.paste(source)

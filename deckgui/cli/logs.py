"""The options with which `audit` and `identify` are told how to read a log."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from deckgui.cli.options import deck_of
from deckgui.cli.streams import read_input
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.files.logs.log import Corrections, Judged, ShuffleLog, Split, texts_to_skip
from deckgui.files.logs.source import MAX_BYTES
from deckgui.files.text import decode

# An error's field is the correction that would settle it.
_FLAGS = {name: f"--{name}" for name in ("cards", "deck", "split", "skip", "judge")}


def _source(file: str) -> Path | str:
    return Path(file) if file != "-" else decode(read_input(MAX_BYTES + 1))[0]


def _corrections(options: Namespace, notes: list[str]) -> Corrections:
    deck = None
    if options.deck or options.copies != 1 or options.jokers:
        deck = deck_of(options, notes)
    return Corrections(
        cards=options.cards,
        deck=deck,
        split=options.split and Split(options.split),
        skip=texts_to_skip("|".join(options.skip)),
        keep_unshuffled=options.keep_unshuffled,
        judge=options.judge and Judged(options.judge),
        allow_copies=options.allow_copies,
    )


def read_log_argument(
    options: Namespace, notes: list[str], read: Callable[[Path | str, Corrections], Job[ShuffleLog]]
) -> Job[ShuffleLog]:
    """Read the log that the options name. An error points to the flag that would settle it."""
    corrections = _corrections(options, notes)
    try:
        return (yield from read(_source(options.file), corrections))
    except InputError as error:
        if error.readings or error.field not in _FLAGS:
            raise
        raise InputError(f"{error} (See {_FLAGS[error.field]}.)", error.field) from None

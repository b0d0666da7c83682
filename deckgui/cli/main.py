"""Running a command: its output, its errors, and its exit code."""

import math
import os
import re
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress

from deckgui.cli import streams
from deckgui.cli.arguments import parse_arguments
from deckgui.cli.commands import command_job
from deckgui.core.errors import InputError
from deckgui.core.jobs import Progress, finish
from deckgui.core.time_left import TimeLeft
from deckgui.core.words import quoted

_REFUSED = 2  # The exit code of a usage error, by custom.
_QUIET_SECONDS = 0.4  # A shorter run is over before anyone wonders about it.
_REDRAW_SECONDS = 0.1  # Faster figures could not be read.
# The other fields' messages quote the text at fault.
_FIELDS_WITH_POSITIONS = ("question", "given", "piles")
_ON_WINDOWS = os.name == "nt"


class _ProgressLine:
    """A percentage on a terminal and, for a long run, the time left."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else math.inf
        self._shown = ""
        self._time_left = TimeLeft()

    def show(self, progress: Progress) -> None:
        if time.monotonic() > self._due:
            self._due = time.monotonic() + _REDRAW_SECONDS
            text = f"{progress.fraction:6.1%}  {self._time_left.words(progress.fraction)}".rstrip()
            self._shown = text.ljust(len(self._shown))  # It must cover the last one.
            streams.tell(f"\r{self._shown}", end="")

    def clear(self) -> None:
        if self._shown:
            streams.tell(f"\r{' ' * len(self._shown)}\r", end="")


def _as_utf8(word: str) -> str:
    """Decode an argument as UTF-8. In the C locale, Python may leave the bytes of ♠ undecoded."""
    with suppress(UnicodeError, OSError, ValueError):
        if not word.isascii() and not os.path.exists(word):  # noqa: PTH110 (never raises)
            return word.encode(errors="surrogateescape").decode()
    return word


def _with_dashes_kept(word: str) -> str:
    """Rewrite `--seed=--`, whose value argparse would drop, with a space that is stripped later."""
    return re.sub(r"\A(--[a-z]+=)--\Z", r"\1 --", word)


def _warn_of_single_quotes(words: Sequence[str]) -> None:
    """Warn of single quotes that cmd has left in an argument.

    They are not taken off: a seed may really have them, and it keeps its order.
    """
    for word in words:
        if value := re.fullmatch(r"(?:--[a-z-]+=)?('.*)", word):
            streams.tell(
                f"Warning: in {quoted(value[1])}, the single quote counts as part of the text. "
                "In cmd, only double quotes go round a seed or a question."
            )
            return


def _run_command(options: Namespace) -> None:
    notes: list[str] = []
    line = _ProgressLine()
    try:
        output = finish(command_job(options, notes), line.show)
    finally:
        line.clear()
    for note in notes:
        streams.tell(note)
    streams.write_output(output)


def _message(error: InputError) -> str:
    if error.readings and error.field in ("given", "piles", "holding", "without", "on"):
        return f"{error}\nGive the one that you mean as --{error.field}."
    if error.span and error.field in _FIELDS_WITH_POSITIONS and not error.readings:
        return f"{error} (At character {error.span[0] + 1} of the {error.field}.)"
    return str(error)


def run(words: Sequence[str], open_window: Callable[[Namespace], int]) -> int:
    """Run a command line, and return its exit code."""
    streams.prepare()
    if _ON_WINDOWS:
        _warn_of_single_quotes(words)
    try:
        try:
            options = parse_arguments([_with_dashes_kept(_as_utf8(word)) for word in words])
            if options.command is None:
                return open_window(options)
            _run_command(options)
        finally:
            sys.stdout.flush()  # Help and the self-test leave their text in the buffer.
    except InputError as error:
        streams.tell(_message(error))
        return _REFUSED
    except OSError as error:
        if not streams.is_closed_pipe(error):  # Its reader has all that it wants, as `head` does.
            streams.tell(f"Cannot go on: {streams.describe_error(error)}.")
            return _REFUSED
    finally:
        streams.discard_unwritable_output()
    return 0

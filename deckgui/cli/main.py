"""Running a command: its output, its errors, and its exit code."""

import io
import os
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress

from deckgui.cli import commands
from deckgui.cli.arguments import parse_arguments
from deckgui.core.errors import InputError
from deckgui.core.jobs import Progress, finish

_INTERRUPTED = 130


class _ProgressLine:
    """A percentage on a terminal, once a run has lasted long enough to wonder about."""

    def __init__(self) -> None:
        self._next = time.monotonic() + 0.4 if sys.stderr.isatty() else float("inf")
        self._shown = False

    def show(self, progress: Progress) -> None:
        if time.monotonic() > self._next:
            self._next, self._shown = time.monotonic() + 0.1, True
            print(f"\r{progress.fraction:6.1%}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print("\r      \r", end="", file=sys.stderr, flush=True)


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # A windowed Windows build has neither.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _as_utf8(word: str) -> str:
    """In the C locale, Python may hand over the bytes of ♠ undecoded."""
    with suppress(UnicodeError, OSError, ValueError):
        if not word.isascii() and not os.path.exists(word):  # noqa: PTH110 (never raises)
            return word.encode(errors="surrogateescape").decode()
    return word


def _run_command(options: Namespace) -> None:
    notes: list[str] = []
    line = _ProgressLine()

    def interrupt(*_: object) -> None:
        # KeyboardInterrupt could land while a thread pool's lock is held, and hang its shutdown.
        os._exit(_INTERRUPTED)

    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        output = finish(getattr(commands, options.command)(options, notes), line.show)
    finally:
        signal.signal(signal.SIGINT, usual)
        line.clear()
    for note in notes:
        print(note, file=sys.stderr)
    print(output, flush=True)


def run(words: Sequence[str], open_window: Callable[[Namespace], int]) -> int:
    _prepare_streams()
    try:
        options = parse_arguments([_as_utf8(word) for word in words])
        if options.command is None:
            return open_window(options)
        _run_command(options)
    except InputError as error:
        place = f" (At character {error.span[0] + 1} of the {error.field}.)" if error.span else ""
        print(f"{error}{place if error.field in ('question', 'given') else ''}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python would fail again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print(f"Cannot go on: {(error.strerror or str(error)).lower()}.", file=sys.stderr)
            return 2
    return 0

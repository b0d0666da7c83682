"""The standard streams, any of which may be closed, full or open the wrong way."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from deckgui.core.errors import InputError

_STDERR_DESCRIPTOR = 2


def prepare() -> None:
    """Make stdout and stderr safe to print to, in UTF-8, even if they are closed."""
    # A file opened later would take a closed stream's number, and receive Qt's warnings.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= _STDERR_DESCRIPTOR:
        pass
    os.close(spare)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed, or this is a windowed Windows build.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def describe_error(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed on a closed pipe, which Windows reports as an invalid argument."""
    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and is_invalid_write)


def read_input(most_bytes: int) -> bytes:
    if sys.stdin is None:
        raise InputError("Cannot read standard input: it is closed.")
    try:
        _make_blocking(sys.stdin)
        return sys.stdin.buffer.read(most_bytes)
    except OSError as error:
        raise InputError(f"Cannot read standard input: {describe_error(error)}.") from None


def write_output(output: str | bytes) -> None:
    """Write text with a line end, or bytes as they are, to stdout."""
    _make_blocking(sys.stdout)
    if isinstance(output, str):
        print(output, flush=True)
    elif not isinstance(sys.stdout, io.StringIO):
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()


def _make_blocking(stream: TextIO) -> None:
    """Make a stream blocking. Through a non-blocking pipe, only part of a text would pass."""
    if os.name == "posix":
        with suppress(OSError):
            os.set_blocking(stream.fileno(), True)


def tell(text: str, end: str = "\n") -> None:
    """Print to stderr, if it can be written: an answer is still given when its notes cannot be."""
    with suppress(OSError):
        print(text, end=end, file=sys.stderr, flush=True)


def discard_unwritable_output() -> None:
    """Point a stream that cannot be flushed at the null device.

    Python would try again to write it on the way out, complain, and change the exit code.
    """
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

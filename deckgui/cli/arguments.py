"""Reading the words of a command line."""

import argparse
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NoReturn

from deckgui.cli.commands import COMMANDS
from deckgui.core.about import VERSION
from deckgui.core.errors import InputError
from deckgui.core.windows_quoting import ESCAPED, unescape
from deckgui.core.words import capitalised, quoted, suggestion


class _Parser(argparse.ArgumentParser):
    """A parser that raises InputError, where argparse would print its usage and exit."""

    def error(self, message: str) -> NoReturn:
        message = " ".join(message.split())[:300].rstrip(".")
        raise InputError(f"{capitalised(message)}; see {self.prog} --help.")


def _window_parser() -> _Parser:
    listing = "\n".join(f"  {name:10}{command.about}" for name, command in COMMANDS.items())
    parser = _Parser(
        prog="deckgui",
        usage="deckgui [FILE]\n       deckgui COMMAND [options]",
        description="A laboratory for a deck of cards. With no command, opens the window.",
        epilog=f"commands (each has its own --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "file", nargs="?", type=Path, help="a saved table, a deck list or bridge deals"
    )
    parser.add_argument("--self-test", action="store_true", help="try the real window, and exit")
    parser.add_argument("--screenshot", type=Path, metavar="PNG", help="with --self-test")
    parser.add_argument("--version", action="version", version=f"deckgui {VERSION}")
    parser.set_defaults(command=None)
    return parser


def _command_parser(name: str) -> _Parser:
    command = COMMANDS[name]
    parser = _Parser(prog=f"deckgui {name}", description=command.about, allow_abbrev=False)
    parser.set_defaults(command=name)
    parser.add_argument(
        ESCAPED, action="store_true", help="read \\u0022 and the like as characters"
    )
    command.add_flags(parser)
    return parser


def _check_file_names(options: argparse.Namespace) -> None:
    """Refuse a file name that no system takes, which an escape can spell."""
    given = vars(options)
    names = [*given.get("files", ()), *map(given.get, ("file", "deck", "output"))]
    for name in map(str, filter(None, names)):
        with suppress(UnicodeError):
            if b"\0" not in os.fsencode(name):
                continue
        raise InputError(f"{quoted(name)} has a character that a file's name cannot hold.")


def parse_arguments(words: Sequence[str]) -> argparse.Namespace:
    """Parse a command line. Its `command` is None if it asks for the window."""
    if words and words[0] in COMMANDS:
        if ESCAPED in takewhile(lambda word: word != "--", words):
            words = [unescape(word) for word in words]
        options = _command_parser(words[0]).parse_args(words[1:])
        _check_file_names(options)
        return options
    if words and re.fullmatch(r"[a-zA-Z]{1,40}", words[0]) and not Path(words[0]).exists():
        advice = suggestion(words[0], COMMANDS) or " See deckgui --help."
        raise InputError(f"There is no command or file {quoted(words[0])}.{advice}")
    options = _window_parser().parse_args(words)
    if options.screenshot and not options.self_test:
        raise InputError("--screenshot goes with --self-test.")
    return options

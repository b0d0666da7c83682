"""One job for each command. It returns what goes to stdout, and adds to the notes for stderr."""

from argparse import Namespace
from collections.abc import Callable
from importlib import import_module

from deckgui.core.jobs import Job

Command = Callable[[Namespace, list[str]], Job[str | bytes]]

# The module of `deckgui.cli` that has a function of each command's name.
_MODULES = {
    "deck": "table",
    "shuffle": "table",
    "deal": "table",
    "table": "table",
    "odds": "odds",
    "boards": "boards",
    "audit": "lab",
    "identify": "lab",
    "check": "check",
}


def _run(options: Namespace, notes: list[str]) -> Job[str | bytes]:
    """Imported only here, so that neither the window nor another command waits for it."""
    module = import_module(f"deckgui.cli.{_MODULES[options.command]}")
    command: Command = getattr(module, options.command)
    return command(options, notes)


COMMANDS: dict[str, Command] = dict.fromkeys(_MODULES, _run)

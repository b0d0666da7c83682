"""The commands. Each is a job that returns its output, and adds to the notes for stderr."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from deckgui.cli import flags
from deckgui.core.jobs import Job


@dataclass(frozen=True)
class Command:
    """A subcommand: where its code is, its flags, and its line of help."""

    # The module of `deckgui.cli` that has a function of the command's name.
    module: str
    add_flags: Callable[[ArgumentParser], None]
    about: str


COMMANDS = {
    "deck": Command("table", flags.deck, "describe a new deck"),
    "shuffle": Command("table", flags.shuffle, "print a shuffled deck, top card first"),
    "deal": Command("table", flags.deal, "shuffle, then deal"),
    "odds": Command(
        "odds", flags.odds, "answer a question about a deal, exactly and by simulation"
    ),
    "turns": Command("turns", flags.turns, "give a question's chance, or each card's, by turn"),
    "advise": Command("advise", flags.advise, "give the exact gain of each play in blackjack"),
    "boards": Command(
        "boards", flags.boards, "print bridge boards that pass a test, as PBN, LIN or PDF"
    ),
    "audit": Command("lab", flags.audit, "judge a log of shuffles, or a method"),
    "identify": Command("lab", flags.identify, "name the methods that give an order from a seed"),
    "check": Command("check", flags.check, "mark what a class's shuffle programs printed"),
    "table": Command("table", flags.table, "print a saved table"),
}


def command_job(options: Namespace, notes: list[str]) -> Job[str | bytes]:
    """Return the chosen command's job.

    Its module is imported only here, so that neither the window nor another command waits for it.
    """
    module = import_module(f"deckgui.cli.{COMMANDS[options.command].module}")
    job: Job[str | bytes] = getattr(module, options.command)(options, notes)
    return job

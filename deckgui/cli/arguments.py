"""The commands and their options. What only one command needs is imported when it is parsed."""

import argparse
import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NoReturn

from deckgui.core.about import VERSION
from deckgui.core.errors import InputError
from deckgui.core.quoting import ESCAPED, unescape
from deckgui.core.words import quoted, read_count, suggestion

COMMANDS = {
    "deck": "describe a new deck",
    "shuffle": "print a shuffled deck, top card first",
    "deal": "shuffle, then deal",
    "odds": "answer a question about a deal, exactly and by simulation",
    "boards": "print bridge boards that pass a test, as PBN, LIN or PDF",
    "audit": "judge a log of shuffles, or a method",
    "identify": "name the methods that give an order from a seed",
    "check": "mark what a class's shuffle programs printed",
    "table": "print a saved table",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = " ".join(message.split())[:300].rstrip(".")
        raise InputError(f"{message[0].upper()}{message[1:]}; see {self.prog} --help.")


def _whole(text: str) -> int:
    try:
        return -read_count(text[1:], "") if text.startswith("-") else read_count(text, "")
    except InputError:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number") from None


def _window_parser() -> _Parser:
    listing = "\n".join(f"  {name:10}{about}" for name, about in COMMANDS.items())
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


def _add_log_corrections(parser: _Parser) -> None:
    from deckgui.files.logs.log import Judged, Split

    about = "Each is inferred if left out. --deck names the deck as it lay before each shuffle."
    add = parser.add_argument_group("correcting how a log is read", about).add_argument
    add("--cards", type=_whole, metavar="N", help="cards in each order, or in each partial deal")
    add("--split", choices=[split.value for split in Split], help="what sets one card apart")
    add("--skip", action="append", default=[], metavar="TEXT", help="pass over lines with this")
    add("--keep-unshuffled", action="store_true", help="judge the new decks in the log too")
    add("--judge", choices=[one.value for one in Judged], help="of orders that show one shuffle")
    parser.set_defaults(deck=None)


def _add_board_options(parser: _Parser) -> None:
    from deckgui.files.formats import BOARDS

    add = parser.add_argument
    add("test", nargs="?", default="", help="such as 'hcp(north + south) >= 25'; else any deal")
    add("--count", type=_whole, default=16, metavar="N", help="boards to deal (default 16)")
    add("--seed", help="names the boards; drawn if left out")
    add("--format", type=str.lower, choices=BOARDS, help="default: by --output's suffix, or pbn")
    add("--output", type=Path, metavar="FILE", help="write this file, and print nothing")


def _command_parser(command: str) -> _Parser:
    from deckgui.core.notation import NOTATIONS
    from deckgui.shuffles.methods import DEFAULT_METHOD, METHODS

    parser = _Parser(prog=f"deckgui {command}", description=COMMANDS[command], allow_abbrev=False)
    parser.set_defaults(command=command)
    add = parser.add_argument
    add(ESCAPED, action="store_true", help="read \\u0022 and the like as characters")

    def number(name: str, about: str, default: int | None) -> None:
        about += "" if default is None else f" (default {default:,})"
        add(name, type=_whole, default=default, required=default is None, metavar="N", help=about)

    if command == "table":
        add("file", type=Path, help="a .deckgui file, of any format")
        add("--notation", type=str.lower, choices=NOTATIONS, help="how cards are written")
        add("--json", action="store_true", help="print JSON")
        return parser
    if command == "check":
        add("files", nargs="+", metavar="FILE", help="a program's output, or a folder of them")
        add("--seed", required=True, help="the seed that the programs were given")
        about = f"{', '.join(METHODS)} (default {DEFAULT_METHOD})"
        add("--method", default=DEFAULT_METHOD, help=about)
        add("--notation", type=str.lower, choices=NOTATIONS, help="the layout must match too")
        add("--json", action="store_true", help="print JSON")
        return parser
    if command == "boards":
        _add_board_options(parser)
        return parser
    if command == "odds":
        from deckgui.odds.games import games
        from deckgui.odds.request import DEFAULT_DEALS

        add("question", nargs="?", default="total", help="such as 'count(rank == A) >= 2'")
        dealt = parser.add_mutually_exclusive_group(required=True).add_argument
        dealt("--cards", type=_whole, metavar="N", help="cards in one hand")
        dealt("--piles", default="", help="such as 'me: 2 with AS KS; rivals: 3 x 2; board: 5'")
        dealt("--game", default="", help=f"ready piles: {', '.join(games())}")
        number("--deals", "hands to simulate; 0 for the exact answer alone", DEFAULT_DEALS)
        add("--given", default="", metavar="TEST", help="keep only hands that pass this test")
        add("--holding", default="", metavar="CARDS", help="cards that are in the hand")
        add("--without", default="", metavar="CARDS", help="cards that are out of the deck")
        add("--working", action="store_true", help="print the formula, with each factor explained")
        number("--examples", "hands to list for which a yes/no question holds", 0)
    if command == "deal":
        number("--hands", "hands to deal", None)
        number("--cards", "cards in each", None)
        add("--sort", action="store_true", help="sort each hand")
        add("--blocks", action="store_true", help="deal each hand whole, not round the table")
    if command == "audit":
        from deckgui.audit.experiments import Study

        add("file", nargs="?", help="a log, or - for standard input; left out, --method is judged")
        studies = [study.value for study in Study]
        add("--show", choices=studies, help="print this experiment of the lab, not a verdict")
        number("--shuffles", "shuffles to make when judging a method", 100_000)
    if command == "identify":
        add("file", help="a file with one order, or - for standard input")
    add("--deck", default="standard", help="standard, piquet, tarot, SxR such as 2x3, or a file")
    add("--sheet", metavar="NAME", help="of a workbook; the active one if left out")
    add("--all-cards", action="store_true", help="keep a file's sideboard and the like in the deck")
    number("--copies", "decks in the shoe", 1)
    number("--jokers", "jokers to add", 0)
    if command in ("audit", "identify"):
        _add_log_corrections(parser)
    if command not in ("deck", "identify"):
        default = "fair" if command == "odds" else DEFAULT_METHOD
        add("--method", default=default, help=f"{', '.join(METHODS)} (default {default})")
    if command != "deck":
        add("--seed", required=command == "identify", help="names the shuffle; drawn if left out")
        number("--passes", "times to shuffle", 1)
    if command not in ("audit", "identify"):
        add("--notation", type=str.lower, choices=NOTATIONS, help="how cards are written")
    if command == "shuffle":
        add("--trace", action="store_true", help="print each step, and then the order")
    else:
        add("--json", action="store_true", help="print JSON")
    return parser


def parse_arguments(words: Sequence[str]) -> argparse.Namespace:
    if words and words[0] in COMMANDS:
        if ESCAPED in takewhile(lambda word: word != "--", words):
            words = [unescape(word) for word in words]
        return _command_parser(words[0]).parse_args(words[1:])
    if words and re.fullmatch(r"[a-zA-Z]{1,40}", words[0]) and not Path(words[0]).exists():
        advice = suggestion(words[0], COMMANDS) or " See deckgui --help."
        raise InputError(f"There is no command or file {quoted(words[0])}.{advice}")
    options = _window_parser().parse_args(words)
    if options.screenshot and not options.self_test:
        raise InputError("--screenshot goes with --self-test.")
    return options

"""The flags of each command. What only one command needs is imported when it is parsed."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from deckgui.core.errors import InputError
from deckgui.core.words import quoted, read_count

DEFAULT_SHUFFLES = 100_000
_DEFAULT_BOARDS = 16


def deck(parser: ArgumentParser) -> None:
    _add_deck(parser)
    _add_notation(parser)
    _add_json(parser)


def shuffle(parser: ArgumentParser) -> None:
    _add_deck(parser)
    _add_method(parser)
    _add_seed_and_passes(parser)
    _add_notation(parser)
    parser.add_argument("--trace", action="store_true", help="print each step, and then the order")


def deal(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--hands", type=_whole, required=True, metavar="N", help="hands to deal")
    add("--cards", type=_whole, required=True, metavar="N", help="cards in each")
    add("--sort", action="store_true", help="sort each hand")
    add("--blocks", action="store_true", help="deal each hand whole, not round the table")
    _add_deck(parser)
    _add_method(parser)
    _add_seed_and_passes(parser)
    _add_notation(parser)
    _add_json(parser)


def odds(parser: ArgumentParser) -> None:
    from deckgui.odds.model.game import games
    from deckgui.odds.model.request import DEFAULT_DEALS

    add = parser.add_argument
    add("question", nargs="?", help="such as 'aces >= 2'; else total, or the game's first")
    add("--cards", type=_whole, metavar="N", help="cards in one hand")
    add("--piles", default="", help="such as 'me: 2 with AS KS; rivals: 3 x 2; board: 5'")
    add("--game", default="", help=f"{', '.join(games())}; --piles may change its piles")
    _add_number(parser, "--deals", "hands to simulate; 0 for the exact answer alone", DEFAULT_DEALS)
    add("--given", default="", metavar="TEST", help="keep only hands that pass this test")
    add("--holding", default="", metavar="CARDS", help="cards that are in the hand")
    add("--without", default="", metavar="CARDS", help="cards that are out of the deck")
    add("--wild", default="", metavar="TEST", help="cards that are wild in poker, besides jokers")
    add("--ranking", default="", help="of poker hands: standard, or short for the 36-card game")
    add("--working", action="store_true", help="print the formula, with each factor explained")
    _add_number(parser, "--examples", "hands to list for which a yes/no question holds", 0)
    _add_deck(parser)
    _add_method(parser)
    _add_seed_and_passes(parser)
    _add_notation(parser)
    _add_json(parser)


def turns(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("question", nargs="?", help="a yes/no, such as '4 lands by turn 4'; else every card")
    add("--on", default="", type=str.lower, choices=("play", "draw"), help="draw draws on turn 1")
    add("--cards", type=_whole, metavar="N", help="cards in a hand with no mulligan")
    add("--piles", default="", help="such as 'hand: 7 redraw unless land >= 2; draws: 3'")
    add("--game", default="", help="opening, unless --cards or --piles is given")
    add("--given", default="", metavar="TEST", help="keep only deals that pass this test")
    add("--output", type=Path, metavar="FILE", help="write a CSV or xlsx file, and print nothing")
    _add_deck(parser)
    _add_json(parser)


def advise(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--holding", required=True, metavar="CARDS", help="your hand, such as '10H 6S' or '10 6'")
    add("--showing", required=True, metavar="CARD", help="the dealer's upcard")
    add("--without", default="", metavar="CARDS", help="cards that have left the shoe")
    add("--hit-soft-17", action="store_true", help="the dealer hits soft 17, and does not stand")
    _add_deck(parser)
    _add_json(parser)


def boards(parser: ArgumentParser) -> None:
    from deckgui.files.formats import BOARDS

    add = parser.add_argument
    add("test", nargs="?", default="", help="such as 'hcp(north + south) >= 25'; else any deal")
    _add_number(parser, "--count", "boards to deal", _DEFAULT_BOARDS)
    add("--seed", help="names the boards; drawn if left out")
    add("--format", type=str.lower, choices=BOARDS, help="default: by --output's suffix, or pbn")
    add("--output", type=Path, metavar="FILE", help="write this file, and print nothing")


def audit(parser: ArgumentParser) -> None:
    from deckgui.audit.lab.studies import Study

    add = parser.add_argument
    add("file", nargs="?", help="a log, or - for standard input; left out, --method is judged")
    studies = [study.value for study in Study]
    add("--show", choices=studies, help="print this experiment of the lab, not a verdict")
    _add_number(parser, "--shuffles", "shuffles to make when judging a method", DEFAULT_SHUFFLES)
    _add_deck(parser, default=None)
    _add_log_corrections(parser)
    _add_method(parser)
    _add_seed_and_passes(parser)
    _add_json(parser)


def identify(parser: ArgumentParser) -> None:
    parser.add_argument("file", help="a file with one order, or - for standard input")
    _add_deck(parser, default=None)
    _add_log_corrections(parser)
    parser.add_argument("--seed", required=True, help="the seed that made the order")
    _add_number(parser, "--passes", "times that it was shuffled", 1)
    _add_json(parser)


def check(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a program's output, or a folder of them")
    add("--seed", required=True, action="append", help="the programs' seed; it may be repeated")
    add("--method", help="what was asked for: c-glibc (the default), java-loop, python-loop, …")
    add("--accept", metavar="METHODS", help="the methods that are right, with commas; never asks")
    _add_notation(parser, about="the layout must match too")
    _add_json(parser)


def table(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a .deckgui file, of any format")
    _add_notation(parser)
    _add_json(parser)


def _whole(text: str) -> int:
    try:
        return -read_count(text[1:], "") if text.startswith("-") else read_count(text, "")
    except InputError:
        raise ArgumentTypeError(f"{quoted(text)} is not a whole number") from None


def _add_number(parser: ArgumentParser, flag: str, about: str, default: int) -> None:
    about += f" (default {default:,})"
    parser.add_argument(flag, type=_whole, default=default, metavar="N", help=about)


def _add_deck(parser: ArgumentParser, *, default: str | None = "standard") -> None:
    add = parser.add_argument
    add("--deck", default=default, help="standard, short, piquet, tarot, SxR as in 2x3, or a file")
    add("--sheet", metavar="NAME", help="of a workbook; the active one if left out")
    add("--read-as", metavar="WORD", help="the reading of a file that has several")
    add("--all-cards", action="store_true", help="keep a file's sideboard and the like in the deck")
    _add_number(parser, "--copies", "decks in the shoe", 1)
    _add_number(parser, "--jokers", "jokers to add", 0)


def _add_method(parser: ArgumentParser) -> None:
    from deckgui.shuffles.methods import DEFAULT_METHOD, METHODS

    about = f"{', '.join(METHODS)} (default {DEFAULT_METHOD})"
    parser.add_argument("--method", default=DEFAULT_METHOD, help=about)


def _add_seed_and_passes(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", help="names the shuffle; drawn if left out")
    _add_number(parser, "--passes", "times to shuffle", 1)


def _add_notation(parser: ArgumentParser, *, about: str = "how cards are written") -> None:
    from deckgui.core.notation import NOTATIONS

    parser.add_argument("--notation", type=str.lower, choices=NOTATIONS, help=about)


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def _add_log_corrections(parser: ArgumentParser) -> None:
    from deckgui.files.logs.log import Judged, Split

    about = "Each is inferred if left out. --deck names the deck as it lay before each shuffle."
    add = parser.add_argument_group("correcting how a log is read", about).add_argument
    add("--cards", type=_whole, metavar="N", help="cards in each order, or in each partial deal")
    add("--split", choices=[split.value for split in Split], help="what sets one card apart")
    add("--skip", action="append", default=[], metavar="TEXT", help="pass over lines with this")
    add("--keep-unshuffled", action="store_true", help="judge the new decks in the log too")
    add("--allow-copies", action="store_true", help="a card that every order has twice is no fault")
    add("--judge", choices=[one.value for one in Judged], help="of orders that take turns")

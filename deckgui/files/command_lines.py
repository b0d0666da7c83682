"""Building the `deckgui` command that reproduces what is on screen."""

import os
import shlex
import sys
from contextlib import suppress
from itertools import chain, product
from pathlib import Path

from deckgui.core.card_text import find_known_cards, write_known_cards
from deckgui.core.cards import Card
from deckgui.core.deck import Deck, Source
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.core.table import Pile, Shuffle, Table
from deckgui.core.windows_quoting import escape, windows_line
from deckgui.core.words import quoted
from deckgui.odds.language.text.printing import write_deal, write_term
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.ranking import Ranking
from deckgui.odds.model.request import Request
from deckgui.shuffles.seeded import NO_SHUFFLE
from deckgui.shuffles.shuffling import shuffled_table

_ON_WINDOWS = os.name == "nt"


def _windows_program() -> str:
    """Return the program to name in a Windows command.

    The bundle is on no search path, and its windowed program prints nothing.
    """
    if not getattr(sys, "frozen", False):
        return "deckgui"
    console = Path(sys.executable).with_name("deckgui-console.exe")
    return str(console) if escape(str(console)) == str(console) else console.stem


def command_line(command: str, options: dict[str, object], *arguments: str) -> str:
    """Return a command, quoted for this system's shell, without None, False or empty options."""
    words: list[str] = []
    for name, value in options.items():
        if value is True:
            words.append(f"--{name}")
        elif value is not None and value is not False and value != "":
            text = str(value)
            words += [f"--{name}={text}"] if text.startswith("-") else [f"--{name}", text]
    if any(argument.startswith("-") for argument in arguments):
        words.append("--")
    words += arguments
    if _ON_WINDOWS:
        return windows_line(_windows_program(), command, words)
    return shlex.join(("deckgui", command, *words))


def _opens_as(deck: Deck, source: Source) -> bool:
    """Return whether the source, opened now, still gives this deck."""
    from deckgui.files.decks.opening import open_deck  # Slow to import.

    with suppress(InputError):
        named = (source.spec, source.copies, source.jokers, source.sheet)
        return open_deck(*named, read_as=source.read_as)[0] == deck
    return False


def deck_options(deck: Deck) -> dict[str, object]:
    """Return the options that name this deck. Raise InputError if no command can open it."""
    advice = "use File ▸ Export ▸ Deck as CSV or xlsx first."
    source = deck.source
    if source is None:
        raise InputError(f"A command needs this deck in a file: {advice}")
    if Path(source.spec).is_absolute() and not _opens_as(deck, source):
        name = quoted(Path(source.spec).name)
        raise InputError(f"A command would read {name}, which does not hold this deck: {advice}")
    return {
        "deck": source.spec != "standard" and source.spec,
        "sheet": source.sheet,
        "read-as": source.read_as,
        "copies": source.copies > 1 and source.copies,
        "jokers": source.jokers > 0 and source.jokers,
    }


def shuffle_options(shuffle: Shuffle) -> dict[str, object]:
    return {
        "method": shuffle.method,
        "seed": shuffle.seed,
        "passes": shuffle.passes > 1 and shuffle.passes,
    }


def _piles(table: Table) -> list[tuple[Card, ...]]:
    """Return the cards of each pile as a command prints them, so that copies compare equal."""
    return [table.cards(pile) for pile in (*table.hands, table.rest) if pile]


def table_command(table: Table, notation: str = "") -> Job[str]:
    """Return the `shuffle` or `deal` command that makes this table, or raise InputError.

    Each candidate is replayed, so a command is only given if it makes this very table.
    """
    options = deck_options(table.deck)
    options |= shuffle_options(table.shuffle) if table.shuffle else {"method": "none"}
    options |= {"notation": notation}
    replayed = yield from shuffled_table(table, table.shuffle or Shuffle("none", NO_SHUFFLE))
    shown = _piles(table)
    if not table.is_dealt and _piles(replayed) == shown:
        return command_line("shuffle", options)
    # A sorted deck is one hand of all its cards.
    piles = [hand for hand in table.hands if hand] or [table.order]
    hands = len(piles)
    cards = min(map(len, piles))
    for blocks, sort in product((False, True), repeat=2):
        dealt = replayed.dealt(hands, cards, blocks)
        if _piles(dealt.sorted() if sort else dealt) == shown:
            options |= {"hands": hands, "cards": cards, "blocks": blocks, "sort": sort}
            return command_line("deal", options)
    raise InputError("No one command gives this table; save it to keep it.")


def _known_card_options(deck: Deck, held: Pile, out: Pile) -> dict[str, object]:
    """Return `--holding` and `--without` for the known cards.

    They say which copies are meant only if other copies would leave the deck in another order.
    """

    def left(*known: Pile) -> list[Card]:
        gone = set(chain(*known))
        return [card for place, card in enumerate(deck) if place not in gone]

    holding, without = (write_known_cards(deck, pile) for pile in (held, out))
    if left(*find_known_cards(deck, holding, without)) != left(held, out):
        holding, without = (write_known_cards(deck, pile, same_copies=True) for pile in (held, out))
    return {"holding": holding, "without": without}


def _deal_options(request: Request) -> dict[str, object]:
    piles = write_deal(request.deal, request.deck).strip()
    if (game := request.deal.game) is None:
        return {"piles": piles} if piles else {"cards": request.deal.hand_size}
    return {"game": game.name, "piles": piles != game.piles and piles}


def _poker_options(deal: Deal) -> dict[str, object]:
    is_implied = deal.ranking is (deal.game.ranking if deal.game else Ranking.STANDARD)
    return {"wild": write_term(deal.wild), "ranking": not is_implied and deal.ranking.value}


def odds_command(request: Request) -> str:
    """Return the `odds` command that asks this request."""
    options = deck_options(request.deck) | _deal_options(request)
    options |= {"deals": request.deals, "given": write_term(request.given)}
    options |= _poker_options(request.deal)
    options |= _known_card_options(request.deck, request.deal.held, request.deal.out)
    options |= shuffle_options(Shuffle(request.method, request.seed, request.passes))
    return command_line("odds", options, write_term(request.question))

"""The order that `identify` compares. In a standard deck, it is the one that the marking finds."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from deckgui.audit.deals import Deals
from deckgui.core.cards import CustomCard
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.files.logs.log import Corrections, PassedOver, ShuffleLog
from deckgui.files.logs.reading import read_log
from deckgui.marking.card_bytes import DECK_SIZE, NEW_DECK, card_of, card_text
from deckgui.marking.outputs import Output, holds_codes, parse_card, read_output
from deckgui.marking.printed_decks import final_deck, split_shuffles
from deckgui.marking.submitted_files import MAX_BYTES, output_text


def read_first_order(source: Path | str, corrections: Corrections) -> Job[ShuffleLog]:
    """Read a log. Unless the user corrects the reading, a standard deck is found as in marking."""
    if corrections != Corrections():
        return (yield from read_log(source, corrections))
    try:
        log = yield from read_log(source, corrections)
    except InputError:
        if _are_standard(decks := _shuffled_decks(source)):
            return _log_of(decks)
        raise
    orders, names = log.deals.orders, log.deals.names
    # The log's reader may have taken other numbers, or their labels, for the cards.
    if {parse_card(name) for name in names if name.isdigit()} != set(NEW_DECK):
        decks = _shuffled_decks(source, only_codes=True)
        if _are_standard(decks) and {each.text for each in decks[0].printed} != set(names):
            return _log_of(decks)
    if len(orders) > 1 and log.deals.size == DECK_SIZE < 2 * (orders[0] == orders[1]).sum():
        return _without_steps(log, _shuffled_decks(source))
    return log


def _are_standard(decks: list[Output]) -> bool:
    """Return whether each is the standard deck. One by itself may have a card too few or many."""
    if len(decks) != 1:  # Of several, a faulty one is left for the log's reader to name.
        return bool(decks) and all(sorted(deck.cards) == list(NEW_DECK) for deck in decks)
    cards = decks[0].cards
    return (
        abs(len(cards) - DECK_SIZE) <= 1
        and sum(card in NEW_DECK for card in cards) > DECK_SIZE // 2
    )


def _shuffled_decks(source: Path | str, *, only_codes: bool = False) -> list[Output]:
    """Return the deck that each shuffle ends with, or none if the marking could not read them."""
    try:
        text = source if isinstance(source, str) else output_text(source)
        if len(text) > MAX_BYTES or (only_codes and not holds_codes(text)):
            return []
        output = read_output(text, "")
    except InputError:
        return []
    if only_codes and not output.printed[0].text.isdigit():
        return []
    return [final_deck(each, NEW_DECK) for each, _ in split_shuffles(output)]


def _without_steps(log: ShuffleLog, decks: list[Output]) -> ShuffleLog:
    """Keep only the orders that are these decks, if the log has them all."""
    place_of = {name: place for place, name in enumerate(log.deals.names)}
    read = log.deals.orders.tolist()
    orders = [[place_of.get(each.text) for each in deck.printed] for deck in decks]
    if kept := [read.index(order) for order in orders if order in read]:
        return replace(log, deals=replace(log.deals, orders=log.deals.orders[kept]))
    return log


def standard_names(deck: Output) -> dict[int, str]:
    """Return the name of each card of the standard deck, as it is printed if it is."""
    printed = {each.card: each.text for each in deck.printed}
    notation = "code" if all(map(str.isdigit, printed.values())) and not deck.remark else "symbol"
    return {card: printed.get(card) or card_text(card, notation).strip() for card in NEW_DECK}


def _log_of(decks: list[Output]) -> ShuffleLog:
    """Return the decks as a log of the standard deck, which may have doubled or strange cards."""
    names = standard_names(decks[0])
    names |= {each.card: each.text for each in decks[0].printed}
    places = list(names)
    deals = Deals(
        orders=np.array([list(map(places.index, deck.cards)) for deck in decks]),
        kinds=np.arange(DECK_SIZE),
        names=tuple(names.values()),
        grid=(None,) * DECK_SIZE,
    )
    used = {each.line for deck in decks for each in deck.printed}
    others = [
        (at, text) for at, text in enumerate(decks[0].lines) if text.strip() and at not in used
    ]
    return ShuffleLog(
        deals=deals,
        faces=tuple(card_of(card) or CustomCard(name) for card, name in names.items()),
        passed_over=tuple(
            PassedOver(text=text, line=at + 1, count=len(others)) for at, text in others[:1]
        ),
        unshuffled=0,
        has_rounds=False,
        is_deck_named=False,
        notes=(),
    )

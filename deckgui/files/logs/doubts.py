"""What may have been taken for a card and be none. Each doubt is put to the user."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.files.logs import faces
from deckgui.files.logs.framed import FEWEST_TO_DOUBT, Framing, Orders
from deckgui.files.logs.joining import have_leading_words
from deckgui.files.logs.log import PassedOver, Split
from deckgui.files.logs.patterns import template
from deckgui.files.logs.sample import Sample
from deckgui.files.logs.scanning import Scheme
from deckgui.files.logs.vocabulary import Family


def doubtful_place(framing: Framing, scheme: Scheme, sample: Sample) -> int | None:
    """The place of a name that never moves, and could as well be a heading or a closing word."""
    if framing.fault or scheme.vocabulary.family is not Family.NAMES:
        return None
    orders = framing.orders
    if len(orders) < FEWEST_TO_DOUBT or not framing.varies:
        return None
    names = [framing.rows.names[card] for card in orders[0].tolist()]
    for place in (0, framing.width - 1):
        if (orders[:, place] != orders[0, place]).any():
            continue
        shares_its_line = framing.rows.lengths[framing.rows.row_at(np.array(place))] > 1
        is_listed = shares_its_line if place else sample.lists(names[place])
        if not (is_listed or _is_like_the_rest(names[place], names[:place] + names[place + 1 :])):
            return place
    return None


def _is_like_the_rest(name: str, others: Sequence[str]) -> bool:
    if len(name) == 1 or faces.read_face(name) or faces.read_rank(name):
        return True
    is_an_object = name[-1] in ")]}>" and all(other[-1] == name[-1] for other in others)
    return is_an_object or template(name) in map(template, others)


def as_answered(
    framing: Framing, place: int, cards: int | None
) -> tuple[Framing, tuple[PassedOver, ...]]:
    """The number of cards in an order settles whether the name at this place is one."""
    name = framing.rows.names[framing.orders[0, place]]
    if cards is None:
        raise InputError(
            f"{quoted(name)} is always {'last' if place else 'first'}. If it is a card that "
            f"never moves, say that an order has {framing.width} cards; if it is other text, "
            f"{framing.width - 1}.",
            "cards",
        )
    if cards != framing.width - 1:
        return framing, ()
    heading = PassedOver(text=name, line=framing.rows.line_at(place), count=len(framing.starts))
    return _without_place(framing, place), (heading,)


def _without_place(framing: Framing, place: int) -> Framing:
    rows = framing.rows
    lengths = rows.lengths.copy()
    np.subtract.at(lengths, rows.row_at(framing.starts + place), 1)
    cards = np.delete(framing.orders, place, axis=1).ravel()
    width = framing.width - 1
    starts = np.arange(0, len(cards), width)
    return replace(
        framing, rows=replace(rows, cards=cards, lengths=lengths), starts=starts, width=width
    )


def check_all_are_cards(orders: Orders, scheme: Scheme) -> None:
    _check_words_are_cards(orders, scheme)
    _check_no_counter_is_a_card(orders)
    _check_lines_share_cards(orders, scheme)
    _check_names_come_again(orders, scheme)


def _check_words_are_cards(orders: Orders, scheme: Scheme) -> None:
    is_by_words = scheme.cutter.split is Split.SPACES and scheme.vocabulary.family is Family.NAMES
    if is_by_words and orders.is_whole and have_leading_words(orders.cards):
        raise InputError(
            "Some of these words seem to be parts of longer names. Print a comma after each card "
            "or, if each word is a card, say that spaces set them apart.",
            "split",
        )


def _check_no_counter_is_a_card(orders: Orders) -> None:
    opening = orders.cards[:FEWEST_TO_DOUBT]
    is_still = (opening == opening[0]).all(axis=0)
    if len(opening) < FEWEST_TO_DOUBT or len(is_still) < 4:
        return
    for beat in (0, 1):
        if is_still[beat::2].all() and not is_still[1 - beat :: 2].any():
            name = quoted(orders.names[opening[0, beat]])
            message = f"Every other card, from {name} on, never moves: they may be a counter."
            raise InputError(f"{message} Print only the cards, or say how many there are.", "cards")


def _check_lines_share_cards(orders: Orders, scheme: Scheme) -> None:
    """Any text may be a name, so a line such as "swap 3 and 5" could pass for a part of a deal."""
    if orders.is_whole or scheme.vocabulary.family is not Family.NAMES:
        return
    if len(orders.hands) < 2 or len(orders.cards) < FEWEST_TO_DOUBT:
        return
    last = orders.hands[-1]
    if not np.isin(orders.cards[:, -last:], orders.cards[:, :-last]).any():
        first, other = (quoted(orders.names[orders.cards[0, place]]) for place in (0, -last))
        raise InputError(
            f"{first} and {other} never come in each other's lines, so one may be no card. Say "
            f"which lines to pass over or, if all are cards, that a deal has {sum(orders.hands)}.",
            "skip",
        )


def _check_names_come_again(orders: Orders, scheme: Scheme) -> None:
    """Words that never move beside words that never recur are records of some other kind."""
    cards = orders.cards
    if scheme.vocabulary.family is not Family.NAMES or len(cards) < FEWEST_TO_DOUBT:
        return
    is_still = (cards[:FEWEST_TO_DOUBT] == cards[0]).all(axis=0)
    if orders.is_whole or not is_still.any():
        return
    times = np.unique(cards, return_counts=True)[1]
    if np.median(times) == 1:
        name = quoted(orders.names[cards[0, is_still.argmax()]])
        raise InputError(
            f"{name} never moves and most other names come only once, so they may be no cards. "
            f"If they are, say that a deal has {cards.shape[1]}.",
            "cards",
        )

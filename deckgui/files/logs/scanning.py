"""Trying the tokenisers on a text. The audit, `identify` and the marking all start here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from deckgui.core.cards import SUIT_NAMES
from deckgui.core.errors import InputError
from deckgui.files.logs.bridge_hands import holds_hands
from deckgui.files.logs.faces import ACE, Face, Tier
from deckgui.files.logs.labels import find_overrides, numbers_are_labels
from deckgui.files.logs.layouts import table_header
from deckgui.files.logs.log import Corrections, Split
from deckgui.files.logs.rows import Rows
from deckgui.files.logs.scanner import Scanner, without_times
from deckgui.files.logs.tokenisers import BRIDGE_HANDS, TOKENISERS, Notation, Tokeniser

# A program may print a page of other text, however few its cards.
_WORDS_ALLOWED = 300


@dataclass(frozen=True, eq=False, kw_only=True)
class Scan:
    """The rows that one tokeniser found in a text, and the settings to scan more text with.

    `moving_words` are words that the tokeniser does not know, but that move about among the cards.
    `ambiguous` words keep their place, and could be labels or cards that never move.
    """

    tokeniser: Tokeniser
    cached: Tokeniser  # the same, remembering what it made of these lines
    overrides: frozenset[str]
    header: str | None
    rows: Rows
    ambiguous: frozenset[str] = frozenset()
    moving_words: frozenset[str] = frozenset()


def scan_lines(
    lines: Sequence[str], corrections: Corrections, *, with_names: bool = True
) -> Iterator[list[Scan]]:
    """Yield the scans of each group of rival tokenisers in turn, without those that decline."""
    header = table_header(lines)
    kept = [
        without_times(line)
        for line in lines
        if line and line != header and not any(map(line.__contains__, corrections.skip))
    ]
    text = "\n".join(kept)
    for rivals in [(BRIDGE_HANDS,)] if holds_hands(kept) else TOKENISERS:
        if rivals[0].notation is Notation.NAMES and not with_names:
            return
        scans: list[Scan] = []
        for tokeniser in rivals:
            if _is_allowed(tokeniser, corrections.split) and re.search(tokeniser.prefilter, text):
                scans += _scan_with(tokeniser, lines, kept, header, corrections)
            if scans and tokeniser.notation.is_exact and not scans[-1].rows.has_words:
                break  # Every token is a card, which no rival can better.
        yield scans


def _is_allowed(tokeniser: Tokeniser, split: Split | None) -> bool:
    """Return whether a tokeniser fits what the user said separates the cards."""
    return split in (None, tokeniser.split) or tokeniser.notation is Notation.PLAYING_CARDS


def _scan_with(
    tokeniser: Tokeniser,
    lines: Sequence[str],
    kept: Sequence[str],
    header: str | None,
    corrections: Corrections,
) -> Iterator[Scan]:
    """Yield a tokeniser's scans: none if it declines, and two if some word may be a card or not."""
    cached = replace(tokeniser, tokenise=cache(tokeniser.tokenise), key=cache(tokeniser.key))
    token_lines = list(map(cached.tokenise, kept))
    if not (found := find_overrides(cached, token_lines)):
        return
    is_unsure = tokeniser.notation is Notation.NUMBERS and not corrections.cards
    if is_unsure and numbers_are_labels(token_lines, cached):
        return
    for overrides in dict.fromkeys((found.sure | found.ambiguous, found.sure)):
        scanner = Scanner(cached, overrides, corrections.skip, header)
        try:
            scanner.scan(lines)
        except InputError:  # It finds more cards than any deck has.
            return
        rows = scanner.rows()
        if len(rows.cards) and _accounts_for_text(tokeniser, rows, corrections):
            yield Scan(
                tokeniser=tokeniser,
                cached=cached,
                overrides=overrides,
                header=header,
                rows=rows,
                ambiguous=frozenset() if found.moves else found.ambiguous,
                moving_words=found.ambiguous if found.moves else frozenset(),
            )


def _accounts_for_text(tokeniser: Tokeniser, rows: Rows, corrections: Corrections) -> bool:
    """Return whether the tokeniser has found the text's cards, and not a few things like cards."""
    if tokeniser.notation is Notation.NAMES:
        # A comma in a name, such as "Kit, the Bold", does not make a list of names.
        is_listed = bool(2 * np.count_nonzero(rows.lengths > 1) >= len(rows.lengths))
        return is_listed or tokeniser.split is Split.LINES or corrections.split is not None
    if tokeniser.notation is Notation.PLAYING_CARDS:
        suited = [key for key in rows.keys if isinstance(key, Face) and key.tier is Tier.SUITED]
        suits, ranks = {face.suit for face in suited}, {face.rank for face in suited}
        # The `c20` of a table's header is no club, nor is the `20, Clubs` of its place and suit.
        is_full = len(suits) > 1 and 2 * len(suited) > len(suits) * len(ranks)
        if max(ranks, default=0) > ACE + 1 and not is_full and len(suits) <= len(SUIT_NAMES):
            return False
    if tokeniser is BRIDGE_HANDS or corrections.cards:
        return True
    words = sum(text.count(" ") + 1 for text in rows.texts)
    if words > max(0.9 * len(rows.cards), _WORDS_ALLOWED):
        return False
    # Labels are few, and so are the lines between one card and the next.
    is_between = (rows.text_lines > rows.lines[0]) & (rows.text_lines < rows.lines[-1])
    return bool(
        len(rows.texts) < len(rows.cards) + 5 and is_between.sum() < 2 * len(rows.cards) - 2
    )

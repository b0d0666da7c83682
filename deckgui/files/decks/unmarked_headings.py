"""Headings that look like cards or stray words, and are known by the lines under them."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile

from deckgui.core.words import word_key
from deckgui.files.decks.card_lines import (
    CardLine,
    read_name_line,
)
from deckgui.files.decks.headings import (
    MOST_HEADING_WORDS,
    SIZE_FIRST_WORDS,
    SMALL_ZONES,
    Heading,
    Zone,
    is_known_title,
    read_heading,
)
from deckgui.files.decks.lines import (
    Aside,
    Line,
    is_card,
)

# How far below "24 Lands" its cards are looked for, which keeps reading time in line with size.
_LONGEST_SECTION = 100
# Up to this many, a line is far likelier to be copies of a card than a heading.
_PLAYSET = 4
_SIZE = re.compile(r" \([0-9]+\)$")


def sized_headings(lines: Sequence[Line]) -> list[Line]:
    """Among names alone, `Lands (3)` is a heading if three names follow it."""
    starts = [at for at, line in enumerate(lines) if not is_card(line) or _SIZE.search(line.text)]
    explained = list(lines)
    for at, end in pairwise([*starts, len(lines)]):
        heading = read_heading(lines[at].text) if is_card(lines[at]) else None
        if heading and heading.size == end - at - 1 and (heading.is_known or heading.size > 1):
            explained[at] = lines[at].meant(heading)
    return explained


def _cards_below(lines: Sequence[Line], at: int) -> list[CardLine]:
    """The unbroken run of cards that starts on the next line."""
    below = lines[at + 1 : at + _LONGEST_SECTION]
    run = [*below[:1], *takewhile(lambda line: not line.after_gap, below[1:])]
    return [line.meaning for line in takewhile(is_card, run) if isinstance(line.meaning, CardLine)]


def sizes_first(lines: Sequence[Line]) -> list[Line]:
    """`24 Lands` is a heading if the lines below it add up to 24, and otherwise 24 cards.

    In `19 LANDS (24)` the second figure also counts spells that can be lands, and is passed over.
    """
    cards = {
        at: line.meaning for at, line in enumerate(lines) if isinstance(line.meaning, CardLine)
    }
    headings = {
        at: Heading(title=title, size=card.copies)
        for at, card in cards.items()
        if not (card.zone or card.tags) and is_known_title(title := _SIZE.sub("", card.name))
    }
    usual = {at for at, heading in headings.items() if heading.key in SIZE_FIRST_WORDS}

    def adds_up(at: int) -> bool:
        below = (n for n in range(at + 1, at + _LONGEST_SECTION) if n in cards and n not in usual)
        return cards[at].copies in accumulate(cards[n].copies for n in below)

    def heads_its_block(at: int) -> bool:
        block = _cards_below(lines, at)
        is_sum = len(block) > 1 and sum(card.copies for card in block) == cards[at].copies
        return is_sum and not headings[at].zone and _opens_block(lines, at)

    # A game may well have cards called Trap, so other words need more to show for themselves.
    others = list(filter(heads_its_block, headings.keys() - usual))
    found = {at for at in others if len(others) > 1 or headings[at].title.endswith("s")}
    found.update(filter(adds_up, usual))
    return [line.meant(headings[at]) if at in found else line for at, line in enumerate(lines)]


def more_sizes_first(lines: Sequence[Line]) -> list[Line]:
    """Beside `24 Lands`, any `12 Words` is a heading too if just 12 cards stand under it."""
    explained = list(lines)
    if not any(isinstance(line.meaning, Heading) and line.text[0].isdigit() for line in lines):
        return explained
    missing = 0  # of the size that the last heading gave
    for at, line in enumerate(lines):
        card = line.meaning
        if isinstance(card, Heading):
            missing = card.size or 0
        elif isinstance(card, CardLine):
            if missing <= 0 and card.copies > _PLAYSET and _heads_what_follows(lines, at, card):
                explained[at] = line.meant(Heading(title=card.name, size=card.copies))
                missing = card.copies
            else:
                missing -= card.copies
    return explained


def _heads_what_follows(lines: Sequence[Line], at: int, card: CardLine) -> bool:
    below = [each.copies for each in _cards_below(lines, at)]
    is_plain = not (card.zone or card.tags or card.times)
    return is_plain and len(below) > 1 and sum(below) == card.copies


def bare_headings(lines: Sequence[Line]) -> list[Line]:
    """`Ramp` alone is a heading where its cards, its size or the list's layout say so."""
    explained = list(lines)
    by_layout = {}
    for at, line in enumerate(lines):
        if line.meaning is not Aside.UNKNOWN:
            continue
        above = lines[at - 1].meaning if at else None
        heading = read_heading(line.text)
        cards = _cards_below(lines, at)
        if isinstance(above, Heading) and above.zone in SMALL_ZONES and not line.after_gap:
            explained[at] = line.meant(read_name_line(line.text))
        elif heading and cards and _is_borne_out(heading, line.text, cards):
            explained[at] = line.meant(heading)
        elif heading and cards and _opens_block(lines, at) and heading.size is None:
            by_layout[at] = line.meant(heading)
    if _all_blocks_are_headed([by_layout.get(at, line) for at, line in enumerate(explained)]):
        return [by_layout.get(at, line) for at, line in enumerate(explained)]
    return explained


def _is_borne_out(heading: Heading, text: str, cards: Sequence[CardLine]) -> bool:
    if heading.size is not None and re.search(r"[:–-] ?[0-9]", text):
        return heading.size in (len(cards), sum(card.copies for card in cards))
    return heading.key in map(word_key, cards[0].tags) or all(card.zone for card in cards)


def _opens_block(lines: Sequence[Line], at: int) -> bool:
    is_short = len(lines[at].text.split()) <= MOST_HEADING_WORDS
    return is_short and (at == 0 or lines[at].after_gap) and not lines[at + 1].after_gap


def _all_blocks_are_headed(lines: Sequence[Line]) -> bool:
    """Beside a block headed `Deck`, an unknown heading may as well mean a sideboard."""
    blocks = [
        above.meaning
        for above, line in zip([Line(0, ""), *lines], lines, strict=False)
        if is_card(line) and (line.after_gap or not is_card(above))
    ]
    if not all(isinstance(start, Heading) and start.zone is not Zone.DECK for start in blocks):
        return False
    return sum(isinstance(start, Heading) and start.zone is None for start in blocks) > 1

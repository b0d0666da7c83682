"""Headings that look like cards: `24 Lands` heads the lines below it if they add up to 24."""

import re
from itertools import accumulate

from deckgui.core.words import quoted, word_key
from deckgui.files.decks.ambiguity import Choices
from deckgui.files.decks.cells import count_or_zero
from deckgui.files.decks.lists.headings import Heading
from deckgui.files.decks.lists.line_kinds import ListLines
from deckgui.files.decks.zones import MAGIC_TYPES, is_known_title, unambiguous_zone

# Up to this many, a line is far likelier to be copies of a card than a heading.
_PLAYSET = 4
# In "19 LANDS (24)", the second figure also counts spells that can be lands.
_SECOND_SIZE = re.compile(r" \([0-9]+\)$")


class _Sums:
    """Running totals of a list's counts, to find the lines whose number sums the cards below."""

    def __init__(self, listed: ListLines, known: set[int]) -> None:
        self._listed = listed
        self._known = known
        cards = listed.cards
        places = range(len(listed.lines))
        self.copies = [count_or_zero(cards[at].copies) if at in cards else 0 for at in places]
        self.totals = list(accumulate(self.copies))
        self._ends = {self.totals[at]: at + 1 for at in reversed(places)}

    def lines_summed(self, at: int) -> int:
        """Return how many lines below this one add up to its number, or 0."""
        if not (self._listed.is_card(at) and self._listed.is_card(at + 1)) or at + 1 in self._known:
            return 0
        return max(0, self._ends.get(self.totals[at] + self.copies[at], 0) - at - 1)

    def adds_up(self, at: int) -> bool:
        """Return whether the lines below add up to this number, and end at a gap or a heading."""
        end = at + 1 + self.lines_summed(at)
        is_boundary = self._listed.opens_block(end) or not self._listed.is_card(end)
        return end > at + 1 and (is_boundary or end in self._known or self.lines_summed(end) > 1)


def mark_size_headings(listed: ListLines, choices: Choices) -> None:
    """Reclassify lines such as `24 Lands` from cards to headings. Their sizes are checked later."""
    cards = listed.cards
    titles = {at: _SECOND_SIZE.sub("", card.name) for at, card in cards.items()}
    known = {at for at, card in cards.items() if not card.zone and is_known_title(titles[at])}
    block_starts = [at for at in cards if listed.opens_block(at)]
    if not known and len(block_starts) <= 1:
        return
    sums = _Sums(listed, known)
    # A game may well have a card called Trap, but hardly one called Traps.
    usual = {at for at in known if word_key(titles[at]) in MAGIC_TYPES or titles[at][-1] == "s"}
    likely = {at for at in usual if listed.is_card(at + 1) and at + 1 not in known}
    found = set(filter(sums.adds_up, known))
    if len(found) > 1 or any(sums.lines_summed(at) > 1 for at in found & usual):
        # The list has such headings, so those that look alike are headings too.
        found |= likely
        for at in cards:
            follows = at in found and sums.adds_up(at) and at + 1 + sums.lines_summed(at)
            if follows and sums.lines_summed(follows) > 1 and sums.copies[follows] > _PLAYSET:
                found.add(follows)
        found |= {at for at in usual if at + 1 in found}
    elif len(block_starts) > 1 and likely.issuperset(block_starts):
        found = likely
    else:
        found = _ask(listed, sums, block_starts, likely, choices)
    for at in found | {at for at in known if unambiguous_zone(titles[at])}:
        listed.kinds[at] = Heading(title=titles[at], size=sums.copies[at])


def _ask(
    listed: ListLines, sums: _Sums, block_starts: list[int], likely: set[int], choices: Choices
) -> set[int]:
    """Return the first lines of blocks that are headings, asking the user where one may be.

    One may be if it adds up but is in unknown words, or is in known words but only nearly adds up.
    """
    if len(block_starts) > 1 and all(
        sums.copies[at] > _PLAYSET and sums.adds_up(at) for at in block_starts
    ):
        question = f"{quoted(listed.lines[block_starts[0]].text)} could head the cards below it."
        answers = {"sizes": "each block has a heading", "no-sizes": "every line is cards"}
        return set(block_starts) if choices.pick(question, answers) == "sizes" else set()
    for at, end in zip(block_starts, [*block_starts[1:], len(listed.lines)], strict=False):
        below = sums.totals[end - 1] - sums.totals[at]
        if at in likely and end > at + 2 and abs(below - sums.copies[at]) < sums.copies[at] / 4:
            line = listed.lines[at]
            question = (
                f"Line {line.number}, {quoted(line.text)}, heads cards that add up to {below}."
            )
            choices.pick(question, {"no-sizes": "it is no heading, but cards of that name"})
    return set()

"""A log as rows of cards, each with the words beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from deckgui.core.arrays import Array
from deckgui.files.logs.faces import Key

NO_LABEL = 0
# The label of a line that held only cards, all of which were left out.
NO_WORDS = 1


@dataclass(frozen=True, eq=False, kw_only=True)
class Rows:
    """A log's cards in rows, as parallel arrays.

    A row is a run of cards on one line, and its label is the words beside it. `cards` index `names`
    and `keys`. `lengths`, `lines` and `labels` have an entry for each row, and `text_lines` and
    `text_labels` for each line that has words but no cards. Labels index `texts`.
    """

    cards: Array
    names: Sequence[str]
    keys: Sequence[Key]
    texts: Sequence[str]
    lengths: Array
    lines: Array
    labels: Array
    text_lines: Array
    text_labels: Array

    @cached_property
    def starts(self) -> Array:
        """Where each row starts in `cards`."""
        starts: Array = np.cumsum(self.lengths, dtype=np.int32)
        starts -= self.lengths
        return starts

    @cached_property
    def headings(self) -> Array:
        """For each row, the label of the last line of text since the row before."""
        headings = np.zeros(len(self.lines) + 1, np.uint16)
        headings[np.searchsorted(self.lines, self.text_lines)] = self.text_labels
        return headings[:-1]

    @cached_property
    def kind_count(self) -> int:
        """How many different cards there are."""
        return int(self._is_seen.sum())

    @property
    def has_words(self) -> bool:
        """Whether the log has any text besides its cards."""
        return bool(self.labels.any() or len(self.text_labels))

    @cached_property
    def _is_seen(self) -> Array:
        is_seen = np.zeros(len(self.names), bool)
        is_seen[self.cards] = True
        return is_seen

    @cached_property
    def opens_section(self) -> Array:
        """Whether each row opens a section: the rows under one heading or label, or one deck."""
        opens: Array = self.headings != NO_LABEL
        if not len(opens):
            return opens
        # A label goes on from one that ends as it does, such as "Seed? Card 1:" above "Card 2:".
        changes = np.flatnonzero(self.labels[1:] != self.labels[:-1])
        steps = self.labels[changes].astype(np.int32) << 16 | self.labels[changes + 1]
        kinds, which = np.unique(steps, return_inverse=True)
        goes_on = [self.texts[step >> 16].endswith(self.texts[step & 0xFFFF]) for step in kinds]
        is_lone = np.diff(changes, prepend=-1) == 1
        opens[changes + 1] |= ~(np.array(goes_on, bool)[which] & is_lone)
        after_gap = self.follows_gap(2)
        if after_gap.mean() < 1 or self.lengths.max() > 1:  # Otherwise it is only double-spaced.
            opens |= after_gap
        is_deck = self.lengths > max(2, 0.9 * self.kind_count)
        opens[1:] |= is_deck[1:] | is_deck[:-1]
        opens[1:] |= (self.lengths[:-1] == 1) & (self.lengths[1:] > 2)
        opens[0] = True
        return opens

    def follows_gap(self, lines: int) -> Array:
        """Return whether each row is at least `lines` below the one before. The first row is."""
        return np.append(True, np.diff(self.lines) >= lines)

    def row_at(self, places: Array | int) -> Array:
        """Return the row that holds each of these places in `cards`."""
        rows: Array = np.searchsorted(self.starts, np.asarray(places, np.int32), "right") - 1
        return rows

    def line_at(self, place: int) -> int:
        return int(self.lines[self.row_at(place)])

    def cards_in_row(self, row: int) -> list[int]:
        """Return the cards of one row."""
        cards: list[int] = self.cards[self.starts[row] :][: self.lengths[row]].tolist()
        return cards

    def renumbered(self) -> "Rows":
        """Return the rows without the names that none of them has any longer."""
        if self._is_seen.all():
            return self
        return replace(
            self,
            cards=(np.cumsum(self._is_seen) - 1).astype(np.uint16)[self.cards],
            names=list(compress(self.names, self._is_seen)),
            keys=list(compress(self.keys, self._is_seen)),
        )

    def without(self, left_out: Array) -> "Rows":
        """Return the rows that are not left out. A line that loses all its rows becomes text."""
        kept = ~left_out
        is_text = left_out & self.follows_gap(1) & ~np.isin(self.lines, self.lines[kept])
        lines = np.append(self.text_lines, self.lines[is_text])
        labels = np.append(self.text_labels, np.maximum(self.labels[is_text], NO_WORDS))
        in_order = np.argsort(lines, kind="stable")
        return replace(
            self,
            cards=self.cards[np.repeat(kept, self.lengths)],
            lengths=self.lengths[kept],
            lines=self.lines[kept],
            labels=self.labels[kept],
            text_lines=lines[in_order],
            text_labels=labels[in_order],
        )

"""A tally that grows by as many deals as are asked for, each of which can be looked at."""

from dataclasses import dataclass, field, replace

import numpy as np

from deckgui.core.arrays import count_values
from deckgui.core.jobs import Job, Progress
from deckgui.core.play import put_back
from deckgui.core.table import Table, without_repeated_cards
from deckgui.odds.answers.examples import BOTTOMED, Example, as_example, listed_deals
from deckgui.odds.engine.simulate.dealer import deal
from deckgui.odds.engine.simulate.tally import Tally, batch_width, in_steps
from deckgui.odds.expressions.measure import DealBatch
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import Question
from deckgui.shuffles.batches import batch_random

# The first deal waits for its whole batch.
_WIDEST_BATCH = 250


@dataclass(frozen=True)
class Sample:
    """The deals so far. The seed settles each, however many are asked for at a time."""

    question: Question
    tally: Tally = field(default_factory=Tally)
    # The latest deal.
    last: Example = field(default_factory=dict)
    # Its outcome's key, or None if it failed the condition.
    key: int | None = None
    # The batch that it came from, which the next deals go on with.
    batch: DealBatch | None = None

    @property
    def kept(self) -> int:
        return int(self.tally.counts.sum())

    @property
    def thrown_out(self) -> int:
        return self.tally.dealt - self.kept

    def more(self, count: int) -> Job["Sample"]:
        """Return the sample with `count` more deals. `count` must be at least 1."""
        question = self.question
        piles = len(question.piles)
        width = min(_WIDEST_BATCH, batch_width(question, piles))
        tally = self.tally
        batch = self.batch
        end = tally.dealt + count
        while tally.dealt < end:
            index, start = divmod(tally.dealt, width)
            if batch is None or start == 0:
                rng = batch_random(f"{question.request.seed} by hand", index)
                batch = yield from deal(question, piles, width, rng)
            for some in in_steps(question, batch, start, min(width, start + end - tally.dealt)):
                yield Progress(1 - (end - tally.dealt) / count)
                kept, keys = question.evaluate(some)
                if question.kind is Kind.YES_NO:
                    tally = replace(tally, running_yeses=tally.running_yeses_after(keys))
                tally = tally.plus(Tally(*count_values(keys), some.width))
        is_kept = some.width - 1 in np.arange(some.width)[kept]
        last = as_example(question, *listed_deals(question, some, np.array([some.width - 1])))
        key = int(question.outcomes.shown(keys)[-1]) if is_kept else None
        return replace(self, tally=tally, last=last, key=key, batch=batch)


def laid_out(table: Table, example: Example, *, is_named: bool) -> Table:
    """Return the table with an example's piles on it. A card that was drawn twice lies once."""
    piles = {name: cards for name, cards in example.items() if not name.endswith(BOTTOMED)}
    table = table.stacked_for(without_repeated_cards(piles.values()), [*piles] if is_named else ())
    for name in example.keys() - piles.keys():
        table = put_back(table, example[name], on_top=False, deck_is_seen=True)
        table = replace(table, later=(), kept=table.kept | {name.removesuffix(BOTTOMED)})
    return table


def has_repeats(example: Example) -> bool:
    cards = [card for pile in example.values() for card in pile]
    return len(set(cards)) < len(cards)

from collections import Counter

import pytest

from deckgui.core.deck import STANDARD
from deckgui.core.jobs import finish
from deckgui.odds.answers.by_hand import Sample
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request


@pytest.mark.parametrize(
    ("piles", "method"),
    [
        ("a: 3; b: 4", "fair"),
        ("a: 3; b: 4", "riffle"),
        ("a: until face; b: 4 with replacement", "fair"),
        ("a: 3 redraw unless red >= 1; b: 4 with AH", "fair"),
    ],
)
def test_the_tally_is_of_the_deals_shown_however_many_come_at_a_time(piles, method):
    request = read_request(
        deck=STANDARD,
        piles=piles,
        method=method,
        question="max(rank, b)",
        given="sum(rank, a) > 15",
    )
    start = sample = Sample(bind(request))
    seen = Counter()
    for _ in range(300):
        sample = finish(sample.more(1))
        a, b = ([STANDARD.cards[card].rank for card in sample.last[name]] for name in "ab")
        assert sample.key == (max(b) if sum(a) > 15 else None)
        seen[sample.key] += 1
    together = finish(finish(start.more(10)).more(290))
    assert seen.pop(None) == sample.thrown_out == together.thrown_out
    assert together.last == sample.last
    for tally in (sample.tally, together.tally):
        assert dict(zip(tally.keys.tolist(), tally.counts.tolist(), strict=True)) == seen

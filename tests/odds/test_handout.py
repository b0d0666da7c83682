"""What a handout says."""

from deckgui.core.jobs import finish
from deckgui.odds.pins.handout import Contents, Style, exercises
from tests.odds.test_comparing import ACES, LANDS, pin


def test_a_fraction_too_long_to_read_is_left_out():
    long = pin(LANDS, piles="hand: 7 redraw 2 times unless land between 2 and 4")
    found = finish(exercises([pin(ACES), long], Contents.ANSWERS))
    short, long = (w.text for each in found for w in each.words if w.style is Style.ANSWER)
    assert short == "Answer: 18,472/54,145 = 34.12% (exact)"
    assert "/" not in long and long.endswith("% (exact)")

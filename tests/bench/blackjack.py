"""Blackjack's slowest hands, with the dealer's table built afresh each time."""

import deckgui
from deckgui.odds.blackjack.gains import _dealer_hands
from tests.bench.measure import conclude, report, seconds

SHOE = deckgui.load_deck(copies=8)


def advise(holding, showing):
    _dealer_hands.cache_clear()
    deckgui.advise(SHOE, holding, showing, hit_soft_17=True)


for hand in (("10 6", "10"), ("2 2", "2"), ("A A", "2"), ("A A", "A")):
    (taken,) = seconds(lambda hand=hand: advise(*hand))
    report(f"advise {' against '.join(hand)}, 8 decks", taken, " s", at_most=0.5)
conclude()

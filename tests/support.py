"""What several test modules share."""

import json
from pathlib import Path

from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.printing import write_deal, write_term

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
KNOWN = json.loads((DATA / "known-answers.json").read_text())
# The codes of a new deck, 2♣ to A♠: a hundred for each suit, and the rank.
NEW_DECK = [100 * suit + rank for suit in range(1, 5) for rank in range(2, 15)]
VECTORS = json.loads((DATA / "shuffle-vectors.json").read_text())


def retyped(request, **changes):
    """Return a request with some of its fields typed anew."""
    deal = request.deal
    typed = {
        "question": write_term(request.question),
        "given": write_term(request.given),
        "piles": write_deal(deal, request.deck),
        "cards": deal.hand_size,
        **{key: getattr(deal, key) for key in ("game", "held", "out")},
        **{key: getattr(request, key) for key in ("deck", "deals", "seed", "method", "passes")},
    }
    return read_request(**typed | changes)

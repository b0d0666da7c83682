"""Questions about how to play a blackjack hand, which are answered on the table and not as odds."""

import re

from deckgui.core.errors import InputError
from deckgui.odds.blackjack.rounds import is_played
from deckgui.odds.model.deal import Deal

_PLAY = r"(?:hit(?:ting)?|stand(?:ing)?|stay|stick|doubl(?:e|ing)|split(?:ting)?)"
_RANK = r"(?:10|[2-9atjqk]|ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king)"
_AGAINST_AN_UPCARD = (
    rf"\b(?:against|vs?\.?|versus) (?:(?:an?|the|dealer(?:'?s)?) )*{_RANK}(?: showing| up)?\W*$"
)
_ASKS_FOR_A_PLAY = re.compile(
    "|".join(
        (
            rf"\bshould (?:i|you|we) (?:\w+ )?{_PLAY}\b",
            rf"\b{_PLAY} or {_PLAY}\b",
            rf"(?:\b{_PLAY}\b|\bshould\b|\b(?:soft|hard) |^(?:a,?)?\d).*{_AGAINST_AN_UPCARD}",
            r"\bdealer\b.*\b(?:should i|best (?:play|move))\b",
            rf"\b(?:bust\w*|win\w*|lose|losing) (?:if|when) i {_PLAY}(?: on)?(?: \d+)?\W*$",
            rf"\b(?:value|gain|ev) (?:of|for) {_PLAY} (?:on )?\d",
            r"\bbasic strategy\b",
        )
    ),
    re.IGNORECASE,
)


def check_is_no_play(text: str, deal: Deal | None = None) -> None:
    """Refuse a question such as "should I hit 16 against a 10", and say where its answer is."""
    if not _ASKS_FOR_A_PLAY.search(" ".join(text.split())):
        return
    place = (
        "click the empty slots to place your cards and the dealer's: "
        "each play then shows its expected gain."
    )
    if deal and is_played(deal):
        raise InputError(f"The table answers that. Gather any cards that lie there, and {place}")
    raise InputError(
        f"The game Blackjack answers that. Choose it under Game, and {place} "
        'Or run deckgui advise --holding "10 6" --showing 10, with your own cards.'
    )

"""The `advise` command."""

from argparse import Namespace
from textwrap import fill

from deckgui.cli.options import deck_of
from deckgui.cli.output import as_json
from deckgui.core.jobs import Job
from deckgui.odds.blackjack.advice import TypedHand
from deckgui.odds.blackjack.rules import SPLIT_RULES, Choice, gain_text

_PLACES = 6
_LINE = 79


def advise(options: Namespace, notes: list[str]) -> Job[str]:
    hand = TypedHand.read(
        deck_of(options, notes), options.holding, options.showing, options.without
    )
    found = yield from hand.advice(hits_soft_17=options.hit_soft_17)
    plays = "hits" if options.hit_soft_17 else "stands on"
    rules = f"The dealer has peeked, has no natural, and {plays} soft 17. A natural pays 3 to 2."
    if Choice.SPLIT in found.choices:
        rules += f" {SPLIT_RULES}"
    if options.json:
        return as_json({"choices": found.choices, "best": found.best, "rules": rules})
    lines = [
        f"{choice.capitalize():8}{gain_text(gain, _PLACES)}{'  best' * (choice == found.best)}"
        for choice, gain in found.choices.items()
    ]
    about = fill(f"Expected gains for a bet of 1. {rules}", _LINE)
    return "\n".join([fill(hand.describe(), _LINE), "", *lines, "", about])

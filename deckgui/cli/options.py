"""What the options shared by several commands ask for: the deck and the seed."""

from argparse import Namespace

from deckgui.core.deck import Deck
from deckgui.core.notation import check_notation
from deckgui.core.table import Shuffle
from deckgui.files.decks.opening import open_deck


def deck_of(options: Namespace, notes: list[str]) -> Deck:
    """Open the deck that the options name, adding what its reading left out to the notes."""
    spec = "standard" if options.deck is None else options.deck
    opened, read_notes = open_deck(
        spec,
        options.copies,
        options.jokers,
        options.sheet,
        all_cards=options.all_cards,
        read_as=options.read_as,
    )
    notes += read_notes
    check_notation(opened, getattr(options, "notation", None))
    return opened


def name_drawn_seed(options: Namespace, plan: Shuffle, notes: list[str]) -> None:
    """Add the seed to the notes if it was drawn, so that the run can be repeated."""
    if options.seed is None and plan.method != "none":
        notes.append(f"Seed: {plan.seed}")

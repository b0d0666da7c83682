"""The forms that several commands print: JSON, columns and cards."""

import json
from argparse import Namespace

from deckgui.core.deck import Deck
from deckgui.core.figures import Figures
from deckgui.core.notation import write_card
from deckgui.core.table import Pile


def as_json(content: dict[str, object]) -> str:
    return json.dumps(content, ensure_ascii=False, default=float)


def aligned(figures: Figures, *, most_columns: int | None = None, right: bool = True) -> str:
    """Return a table as text in columns, with all but the first aligned `right` or not."""
    shown = range(len(figures.columns[:most_columns]))
    rows = [[figures.columns[column].heading for column in shown]]
    rows += [[figures.text(row, column) for column in shown] for row in range(figures.count)]
    widths = [max(len(row[column]) for row in rows) for column in shown]
    sides = ["<", *[">" if right else "<"] * (len(shown) - 1)]
    return "\n".join(
        "  ".join(f"{row[c]:{sides[c]}{widths[c]}}" for c in shown).rstrip() for row in rows
    )


def written_cards(cards: Deck, pile: Pile, options: Namespace) -> list[str]:
    return [write_card(cards.cards[card], options.notation) for card in pile]

"""The `turns` command."""

from argparse import Namespace
from fractions import Fraction

from deckgui.cli.options import deck_of
from deckgui.cli.output import aligned, as_json
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.files import formats
from deckgui.files.atomic_write import write_atomically
from deckgui.files.exports import figures_csv, figures_xlsx
from deckgui.odds.model.turns import TURNS
from deckgui.odds.pins.turn_tables import typed_turn_table


def turns(options: Namespace, notes: list[str]) -> Job[str]:
    path = options.output
    if path and not any(each.matches(path) for each in formats.SHEETS):
        raise InputError("--output writes a .csv or an .xlsx file.")
    table = yield from typed_turn_table(
        deck_of(options, notes),
        options.question,
        on=options.on,
        cards=options.cards,
        piles=options.piles,
        game=options.game,
        given=options.given,
    )
    if path:
        write = figures_xlsx if formats.XLSX.matches(path) else figures_csv
        write_atomically(path, (yield from write(table.figures, {"Question": table.words})))
        return ""
    if not options.json:
        return f"{aligned(table.figures)}\n\n{table.words}"
    rows = [
        {
            "of": label,
            "chances": chances,
            "exact": [str(each) if isinstance(each, Fraction) else None for each in chances],
        }
        for label, chances in table.rows.items()
    ]
    return as_json({"turns": list(TURNS), "rows": rows, "reading": table.reading})

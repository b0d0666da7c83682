"""The `boards` command."""

import sys
from argparse import Namespace

from deckgui.cli.options import name_drawn_seed
from deckgui.core.deck import STANDARD
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.files import formats
from deckgui.files.atomic_write import write_atomically
from deckgui.files.bridge.writing import export_boards
from deckgui.odds.answers.deal_sets import draw_boards
from deckgui.shuffles.seeded import plan_batches


def boards(options: Namespace, notes: list[str]) -> Job[bytes]:
    """Return the file of boards, as bytes so that its line ends are the same on every system."""
    kind = formats.BOARDS.get(options.format, formats.PBN)
    if options.output and not options.format:
        kind = formats.format_by_suffix(formats.BOARDS.values(), options.output, default=kind)
    if kind is formats.PDF and not options.output and sys.stdout.isatty():
        raise InputError("A PDF cannot be shown in a terminal; add --output FILE.")
    plan = plan_batches("fair", options.seed)
    drawn = yield from draw_boards(options.test, options.count, plan.seed)
    name_drawn_seed(options, plan, notes)
    content = yield from export_boards(drawn, STANDARD, kind)
    if not options.output:
        return content
    write_atomically(options.output, content)
    return b""

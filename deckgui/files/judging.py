"""A log, from a file or as pasted text, taken through to its verdict."""

from dataclasses import replace
from pathlib import Path

from deckgui.audit.identify import Identification, identify_order
from deckgui.audit.verdict import Audit, audit_orders
from deckgui.core.jobs import Job
from deckgui.files.shuffle_log import ShuffleLog, read_log_file, read_log_text


def _read(source: Path | str) -> Job[ShuffleLog]:
    return read_log_file(source) if isinstance(source, Path) else read_log_text(source)


def audit_log_source(source: Path | str) -> Job[Audit]:
    log = yield from _read(source)
    return replace((yield from audit_orders(log.orders)), notes=log.notes)


def identify_log_source(
    source: Path | str, seed: int | str, passes: int = 1
) -> Job[Identification]:
    log = yield from _read(source)
    order = [log.new_deck[card] for card in log.orders[0].tolist()]
    found = yield from identify_order(order, log.new_deck, seed, passes)
    if len(log.orders) > 1:
        note = f"Only the first of the {len(log.orders):,} orders was compared."
        return replace(found, explanation=f"{found.explanation} {note}")
    return found

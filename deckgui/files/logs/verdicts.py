"""A log, from a file or as pasted text, taken through to its verdict."""

from dataclasses import replace
from pathlib import Path

from deckgui.audit.verdict import MAX_AUDIT_CARDS, Audit, audit_deals
from deckgui.core.jobs import Job
from deckgui.files.logs.log import Corrections, ShuffleLog
from deckgui.files.logs.reading import read_log


def audit_read_log(log: ShuffleLog) -> Job[Audit]:
    audit = yield from audit_deals(log.deals)
    return replace(audit, notes=(log.summary, *log.notes, *audit.notes))


def audit_log_source(source: Path | str) -> Job[Audit]:
    log = yield from read_log(source, Corrections(), MAX_AUDIT_CARDS)
    return (yield from audit_read_log(log))

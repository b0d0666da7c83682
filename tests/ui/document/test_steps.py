"""A step's edits, jobs and errors, with no window."""

import threading

import pytest
from PySide6.QtCore import QObject

from deckgui.core.errors import InputError
from deckgui.core.jobs import at_once
from deckgui.files.saved.document import Document
from deckgui.files.saved.recovery import Kept
from deckgui.ui.document.open_document import OpenDocument
from deckgui.ui.document.steps import Edit, in_worker
from deckgui.ui.messages import Messages


@pytest.fixture
def problems():
    return []


@pytest.fixture
def document(qapp, problems):
    parent = QObject()
    messages = Messages(parent)
    messages.problem.connect(lambda text: text and problems.append(text))
    yield OpenDocument(Kept(document=Document()), messages, parent)


def test_a_step_sees_earlier_edits_and_not_what_was_typed_after_it(document):
    seen = []

    def deal(now):
        table = yield from in_worker(at_once(lambda: now.table.dealt(2, 3)))
        seen.append((yield Edit("Deal", table)))

    document.submit(deal)
    document.submit(seen.append)
    document.change(seed="7")
    assert document.settings.seed == "7" and not document.table.hands
    document.queue.runner.settle()
    assert [(len(each.table.hands), each.settings.seed) for each in seen] == [(2, ""), (2, "")]
    assert document.settings.seed == "7" and document.history.undoText() == "Deal"


def test_a_jobs_error_is_raised_in_its_step_and_then_shown(document, problems):
    def refuse():
        raise InputError("No.")

    def step(now):
        try:
            yield from in_worker(at_once(refuse))
        except InputError as error:
            raise InputError(f"It said: {error}") from error

    document.submit(step)
    document.queue.runner.settle()
    assert problems == ["It said: No."] and not document.queue.busy


def test_a_cancelled_step_ends_where_it_waits(document):
    gate = threading.Event()
    ended = []

    def step(now):
        try:
            yield from in_worker(at_once(lambda: gate.wait(30)))
            yield Edit("Deal", now.table.dealt(2, 3))
        finally:
            ended.append(True)

    document.submit(step)
    document.queue.cancel()
    gate.set()
    assert ended and not document.table.hands and not document.queue.busy

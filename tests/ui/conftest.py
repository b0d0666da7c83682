import gc

import pytest
from PySide6.QtCore import QEvent, QObject

from deckgui.odds.answers.run import answer
from deckgui.ui import late
from deckgui.ui.main_window import MainWindow
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace
from tests.ui.user import User


@pytest.fixture(scope="module", autouse=True)
def short_sweeps():
    """Each window's test ends with a sweep, which need not visit all that has come before."""
    late.load_engines()
    gc.collect()
    gc.freeze()


_answers = {}


def shared_answer(request, slowly):
    """Seeds are drawn alike in every test, so most windows ask what an earlier one has."""
    # Requests are equal whatever their decks are called, and however their cards were spent.
    key = request, request.deck.name, request.deck.source, repr(request.deal)
    if slowly or len(request.deck) > 100:
        return (yield from answer(request, slowly))
    if key not in _answers:
        _answers[key] = yield from answer(request)
    return _answers[key]


@pytest.fixture(scope="session", autouse=True)
def quick_windows():
    """Windows share their answers, and a worker need not rest for a test's window."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("deckgui.ui.odds.controller.answer", shared_answer)
        patch.setattr("deckgui.ui.worker._LAYOUT_SECONDS", 0)
        yield


@pytest.fixture
def start(qtbot, qapp):
    """Opens a window, and returns the user in front of it."""
    users = []

    def open_window(folder=None, *, answers=(), resume=True, waits=True, with_odds=False):
        """`answers` are for the prompts that it shows as it starts."""
        window = MainWindow(folder, resume=resume)
        users.append(User(window, qtbot))
        users[-1].waits = waits
        if answers:
            users[-1].when_asked(*answers)
        window.resize(1280, 800)
        window.show()
        window.activateWindow()
        if with_odds:  # Its first paint would start them, and each step would paint it again.
            window.start_odds()
        users[-1].wait()
        window.activateWindow()  # A prompt may have come between.
        qtbot.waitUntil(window.isActiveWindow)
        return users[-1]

    gc.disable()  # As in the app: a worker must not free Qt objects.
    yield open_window
    while users:
        users.pop().leave()
    gc.collect(generation=1)
    gc.enable()


@pytest.fixture
def user(start):
    return start(with_odds=True)


@pytest.fixture
def workspace(qapp):
    """A window's state, with no window."""
    owner = QObject()
    gc.disable()
    yield Workspace(None, owner, resume=False)
    for runner in owner.findChildren(Runner):
        runner.cancel()
        runner.wait()
    owner.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(generation=1)
    gc.enable()

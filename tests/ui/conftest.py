import gc

import pytest
from PySide6.QtCore import QEvent, QObject

from deckgui.ui.main_window import MainWindow
from deckgui.ui.worker import Runner
from deckgui.ui.workspace import Workspace
from tests.ui.user import User


@pytest.fixture(scope="module", autouse=True)
def short_sweeps():
    """Each window's test ends with a sweep, which need not visit all that has come before."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def quick_windows():
    """A worker need not rest for a test's window."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("deckgui.ui.worker._LAYOUT_SECONDS", 0)
        yield


@pytest.fixture
def start(qtbot, qapp):
    """Opens a window, and returns the user in front of it."""
    users = []

    def open_window(folder=None, *, answers=(), resume=True, waits=True):
        """`answers` are for the prompts that it shows as it starts."""
        window = MainWindow(folder, resume=resume)
        users.append(User(window, qtbot))
        users[-1].waits = waits
        if answers:
            users[-1].when_asked(*answers)
        window.resize(1280, 800)
        window.show()
        users[-1].wait()
        window.activateWindow()  # A prompt may have come between.
        qtbot.waitUntil(window.isActiveWindow)
        return users[-1]

    gc.disable()  # As in the app: a worker must not free Qt objects.
    yield open_window
    while users:
        users.pop().leave()
    gc.collect()
    gc.enable()


@pytest.fixture
def user(start):
    return start()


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
    gc.collect()
    gc.enable()

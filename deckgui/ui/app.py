"""Starting the application."""

import ctypes
import gc
import signal
import sys
from functools import cache
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QStandardPaths, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from deckgui.core.about import APP_ID, VERSION
from deckgui.files import formats
from deckgui.ui import late
from deckgui.ui.main_window import MainWindow

# From glibc's malloc.h.
_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8
_COLLECT_MS = 500
# Start-up ends by importing this, which takes longer the busier the machine is.
_LAST_IMPORT = "pyqtgraph"
_TICKS_PER_FULL_SWEEP = 20
# Python in a worker holds the interpreter this long each time the window wants it.
# Windows waits in whole milliseconds, so any less would be no wait at all.
_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0002


class GarbageCollector(QObject):
    """Collects garbage on the GUI thread alone, since a worker must not free Qt objects."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self._ticks = 0
        self._is_starting = True
        self._timer = QTimer(self, interval=_COLLECT_MS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def _collect(self) -> None:
        self._ticks += 1
        is_full = self._ticks % _TICKS_PER_FULL_SWEEP == 0
        if self._is_starting:  # Modules never become garbage, and would make each sweep a stall.
            gc.freeze()
            self._is_starting = _LAST_IMPORT not in sys.modules and not is_full
        gc.collect(generation=2 if is_full else 1)
        if is_full:  # glibc keeps what large runs have freed, until it is asked for it.
            _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    """Call a function of glibc. With any other C library, do nothing."""
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*map(ctypes.c_long, arguments))


def use_one_heap() -> None:
    """Have all threads allocate from glibc's main arena. Call it before Qt starts a thread.

    Threads that run together otherwise get an arena each, and `malloc_trim` cannot shrink those:
    each keeps up to 64 MB of what its largest job freed.
    """
    _call_glibc("mallopt", _M_ARENA_MAX, 1)
    # Left alone, that arena would give back each batch's arrays only to fault them in again, which
    # slows a run by a tenth. These are the largest values that glibc reaches by itself.
    _call_glibc("mallopt", _M_MMAP_THRESHOLD, 32 << 20)
    _call_glibc("mallopt", _M_TRIM_THRESHOLD, 64 << 20)


def keep_responsive(parent: QObject) -> GarbageCollector:
    sys.setswitchinterval(_SWITCH_SECONDS)
    return GarbageCollector(parent)


class _FinderFiles(QObject):
    """Opens a double-clicked file on macOS, which hands it over as an event."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.open(Path(event.file()))
        return False


def launch(file: Path | None, self_test: bool, screenshot: Path | None) -> int:
    use_one_heap()
    # macOS sends FILE again as an event, which Qt drops only if it is among its own arguments.
    app = QApplication(sys.argv if sys.platform == "darwin" else sys.argv[:1])
    app.setApplicationName("deckgui")
    app.setApplicationVersion(VERSION)
    app.setDesktopFileName(APP_ID)
    keep_responsive(app)
    if self_test:
        return late.run_self_test(screenshot)

    folder = Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppConfigLocation)
    )
    is_table = file is not None and formats.detect_format(file) is formats.TABLE
    # A saved table takes the whole window, so the last one is offered instead of being in its way.
    window = MainWindow(folder, resume=not is_table)

    reporter = cache(lambda: late.CrashReporter(folder / "errors.log", window))
    sys.excepthook = lambda *error: reporter().report(*error)
    app.aboutToQuit.connect(window.shut_down)
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    if sys.platform == "darwin":
        app.installEventFilter(_FinderFiles(window))
    window.show()
    if file:
        window.open(file)
    return app.exec()

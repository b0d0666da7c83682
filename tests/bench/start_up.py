"""The bundle's first paint against a bare PySide6 + pyqtgraph window, bundled by the same spec.

Needs `python packaging/build.py` first, and an X display. Both are timed from outside, by the
first moment that the screen shows them.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from tests.bench.measure import conclude, times_as_fast
from tests.support import ROOT

BARE = """
import pyqtgraph
from PySide6.QtWidgets import QApplication
app = QApplication([])
plot = pyqtgraph.PlotWidget(background="w")
plot.resize(1280, 800)
plot.show()
app.exec()
"""


def first_paint(program, settings):
    def shown():
        return app.primaryScreen().grabWindow(0, 400, 400, 1, 1).toImage().pixel(0, 0)

    empty, start = shown(), time.perf_counter()
    with subprocess.Popen([program], env=os.environ | {"XDG_CONFIG_HOME": settings}) as process:
        while shown() == empty:
            assert process.poll() is None, f"{program} ended"
            time.sleep(0.002)
        took = time.perf_counter() - start
        process.kill()
    time.sleep(0.3)
    return took


app = QGuiApplication([])
with tempfile.TemporaryDirectory() as folder:
    Path(folder, "bare.py").write_text(BARE)
    spec = (ROOT / "packaging/deckgui.spec").read_text()
    spec = spec.replace("SPECPATH", repr(str(ROOT / "packaging")))
    Path(folder, "bare.spec").write_text(spec.replace('ROOT / "deckgui/__main__.py"', '"bare.py"'))
    build = [sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", "bare.spec"]
    subprocess.run(build, cwd=folder, check=True)
    programs = [Path(place, "dist/deckgui/deckgui") for place in (ROOT, folder)]
    rounds = [[first_paint(program, folder) for program in programs] for _ in range(21)]
times_as_fast(
    "first paint against a bare window", *map(statistics.median, zip(*rounds, strict=True)), 1
)
conclude()

"""Regenerates the manual's screenshots and the app's icons: `python -m tests.ui.pictures`."""

import sys

from PIL import Image
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from deckgui.core.about import resource
from deckgui.ui.app import keep_responsive
from deckgui.ui.main_window import MainWindow
from tests.audit.logs import make_log, naive_swap
from tests.files.logs.printers import PRINTERS, printed
from tests.support import ROOT
from tests.ui.test_recipes import ACE_KING, FLOP, QUEENS, lay
from tests.ui.user import User


def write_icons():
    icon = QIcon(str(resource("icon.svg")))
    sizes = {"48.png": 48, "128.png": 128, "256.png": 256, "deckgui.ico": 256, "deckgui.icns": 512}
    for name, size in sizes.items():
        assert icon.pixmap(size, size).save(str(ROOT / "packaging/icons" / name))


def window(user):
    user.type(user.bar.seed, 2019)
    user.menu("shuffle")


def question(user):
    user.type(user.bar.seed, 2019)
    user.ask("two pair or better in 5 cards")
    user.menu("shuffle")
    user.menu("deal")


def hands(user):
    user.play("Bridge")
    user.type(user.bar.seed, 1)
    user.ask_ready("North opens 1NT")
    user.deal_some()


def odds(user):
    user.play("Hold'em")
    lay(user, me=ACE_KING, rival=QUEENS, board=FLOP)


def editor(user):
    user.menu("example_lands")
    user.menu("show_editor")
    user.click_row(user.editor.table, 0)
    user.click(user.odds.drop_downs)


def audit(user):
    user.use_classroom_seed()
    user.menu("shuffle")
    user.menu("show_lab")
    user.menu("theme_dark")
    log = make_log(naive_swap, 20_000, 1).tolist()
    user.lab.controller.take_log(printed(PRINTERS["symbol across"], log))


def watch(user):
    user.use_classroom_seed()
    user.menu("watch")
    user.keys("Home")
    user.workspace.watcher.go_to(30)


def working(user):
    user.set_hands(1, 5)
    user.type(user.bar.seed, 1)
    user.ask("exactly two aces")
    user.deal_some()
    user.click(user.odds.results.show_working)


def write_screenshot(scene):
    user = User(MainWindow(), QtBot(None))
    user.window.resize(1280, 760)
    user.window.show()
    user.document.change(drawn_odds_seed="1")
    user.wait()
    scene(user)
    user.window.setFocus()
    user.wait()
    user.qtbot.wait(1000)  # For the cards to land.
    path = ROOT / "docs/images" / f"{scene.__name__}.png"
    assert user.window.grab().save(str(path))
    # A palette makes the file about a third of the size.
    picture = Image.open(path).convert("RGB")
    picture.quantize(kmeans=1).save(path, optimize=True)
    user.leave()


if __name__ == "__main__":
    app = QApplication(sys.argv[:1])
    keep_responsive(app)
    qt_api.set_qt_api("pyside6")
    write_icons()
    for scene in (window, question, hands, odds, editor, watch, working, audit):
        write_screenshot(scene)

"""`deckgui --self-test`: work the real window, and check what it shows against known answers."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QImage

from deckgui.core.about import manual_page
from deckgui.core.deck import STANDARD
from deckgui.core.jobs import finish
from deckgui.core.notation import write_card
from deckgui.core.table import Pile
from deckgui.files.atomic_write import write_atomically
from deckgui.files.decks.examples import example_decks
from deckgui.files.decks.opening import MAX_BYTES, open_deck, sheet_from_text
from deckgui.files.decks.workbook import read_workbook
from deckgui.files.exports import deck_xlsx
from deckgui.ui.action_names import Action
from deckgui.ui.main_window import MainWindow
from deckgui.ui.plots.export import plot_svg, png_bytes
from deckgui.ui.shell.manual import ManualWindow

_PATIENCE_SECONDS = 60


class _Failed(Exception):
    pass


def _check(what: str, got: object, wanted: object) -> None:
    if got != wanted:
        raise _Failed(f"{what}: expected {wanted}, got {got}")


def _wait_for(what: str, ready: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        loop = QEventLoop()
        QTimer.singleShot(20, loop.quit)
        loop.exec()
        if ready():
            return
        if time.monotonic() > deadline:
            raise _Failed(f"{what} never came")


def _exercise(window: MainWindow) -> None:
    document = window.document
    bar = window.toolbar
    odds = window.workspace.odds
    lab = window.workspace.lab

    def answered() -> bool:
        return odds.complete and odds.answer is not None

    def codes_of(pile: Pile) -> list[str]:
        return [write_card(card, "code") for card in document.table.cards(pile)]

    _wait_for("the first histogram", answered)
    bar.seed.setText("2019")
    bar.buttons["shuffle"].click()
    codes = codes_of(document.table.order)
    _check("the default shuffle of seed 2019", " ".join(codes[:4]), "105 107 310 202")
    bar.buttons["deal"].click()
    _check(
        "the deal",
        [len(pile) for pile in (*document.table.hands, document.table.rest)],
        [10] * 4 + [12],
    )
    bar.buttons["sort"].click()
    first = codes_of(document.table.hands[0])
    _check("the first hand, sorted", first, sorted(codes[:40:4], reverse=True))
    _wait_for("the histogram", lambda: answered() and not window.table.view.motion.state().value)
    _check("hands marked on it", bool(window.odds.results.plot.markers), True)
    dealt = document.table

    window.dealer.use_shuffle("c-glibc")
    bar.buttons["shuffle"].click()
    codes = codes_of(document.table.order)
    ends = " ".join(codes[:4] + codes[-5:])
    _check("Classroom C's seed 2019", ends, "107 403 203 408 413 412 407 213 414")
    window.commands[Action.UNDO].trigger()

    window.commands[Action.EXAMPLE_TOTALS].trigger()
    document.change(odds_seed="1")
    _wait_for("the 2 × 3 histogram", answered)
    assert odds.result is not None and odds.result.ways is not None
    _check("exact totals", list(odds.result.ways), [1, 2, 3, 2, 4, 2, 3, 2, 1])
    _check("deals counted", odds.result.kept, 100_000)
    _check(
        "deals agree", bool(odds.result.agreement and odds.result.agreement.p_value > 1e-6), True
    )

    window.commands[Action.SHOW_LAB].trigger()
    _wait_for("the heat map", lambda: lab.complete)
    assert window.lab.results.plot.plot is not None
    _check("an SVG export", b"<svg" in plot_svg(window.lab.results.plot.plot), True)
    window.commands[Action.SHOW_ODDS].trigger()
    window.commands[Action.SHOW_TABLE].trigger()
    window.commands[Action.UNDO].trigger()
    _check("the table, after Undo", document.table == dealt, True)
    _wait_for("the table", lambda: answered() and not window.table.view.motion.state().value)

    _check("example decks", [len(open_deck(path)[0]) for path in example_decks()], [50, 60, 40])
    xml = '<Deck><Cards Quantity="3" Name="Scout"/></Deck>'
    _check("a deck in XML", len(sheet_from_text(xml).read()[0]), 3)
    workbook = finish(deck_xlsx(STANDARD))
    _check("a workbook", read_workbook(workbook, "", MAX_BYTES).read()[0].cards, STANDARD.cards)

    window.commands[Action.HELP].trigger()
    manual = window.findChild(ManualWindow)
    assert manual is not None
    _check("the manual", "aces >= 2" in manual.view.toPlainText(), True)
    _check("the manual's picture", QImage(str(manual_page("images/window.png"))).isNull(), False)
    manual.close()


def run_self_test(screenshot: Path | None) -> int:
    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: errors.append(error)
    window = MainWindow()
    window.show()
    try:
        _exercise(window)
    except Exception as error:  # Whatever went wrong is the test's verdict.
        errors.append(error)
    picture = png_bytes(window.grab().toImage())
    window.close()
    if screenshot:
        write_atomically(screenshot, picture)
    if errors:
        print(f"Self-test failed: {errors[0]!r}", file=sys.stderr)
        return 1
    print("Self-test passed.")
    return 0

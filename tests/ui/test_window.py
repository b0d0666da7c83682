import os
import re
import subprocess
import sys
from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QImage, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

from deckgui.core.jobs import at_once
from deckgui.files.saved.preferences import Preferences
from deckgui.ui import late
from deckgui.ui.action_names import Action
from deckgui.ui.document.steps import in_worker
from deckgui.ui.main_window import MainWindow
from deckgui.ui.menus import COMMANDS
from deckgui.ui.shell.crash import CrashReporter
from deckgui.ui.shell.help import Page
from deckgui.ui.theme import DARK, LIGHT, set_colours_and_font
from tests.support import ROOT
from tests.ui.random_walk import walk
from tests.ui.user import User

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
)


@pytest.mark.parametrize("pages", [("Ctrl+1", "Ctrl+3"), ("Ctrl+2", "Ctrl+4")])
def test_every_control_has_a_name_and_is_reached_by_tab(user, qtbot, pages):
    user.menu("example_holdem")
    assert user.conditions.isVisible()
    for keys in pages:
        user.keys(keys)
    reached = set()
    for _ in range(90):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    controls = [
        widget
        for widget in user.window.findChildren(QWidget)
        if isinstance(widget, CONTROLS)
        and widget.isVisible()
        and widget.isEnabled()
        and not isinstance(widget.parent(), CONTROLS)
        and not widget.inherits("QScrollBar")
    ]
    assert len(controls) > 15 and set(controls) <= reached
    assert [
        c
        for c in controls
        if not (c.accessibleName() or (isinstance(c, QAbstractButton) and c.text()))
    ] == []


def test_the_first_screen_has_at_most_sixteen_controls_and_no_statistics(user):
    shown = [each for each in user.window.findChildren(QWidget) if each.isVisible()]
    controls = [
        each
        for each in shown
        if isinstance(each, CONTROLS)
        and not isinstance(each.parent(), CONTROLS)
        and each is not user.window.table.view
    ]
    tabs = sum(each.count() for each in shown if isinstance(each, QTabBar))
    assert len(controls) + tabs <= 16
    assert {user.bar.seed, *map(user.bar.buttons.get, ("shuffle", "deal", "sort"))} < set(controls)
    assert not [each.text() for each in shown if isinstance(each, QLabel) and "χ" in each.text()]


FIRST_PAINT = """
import sys
import deckgui.cli.main, deckgui.ui.app as app
from PySide6.QtWidgets import QApplication
from deckgui.ui.table.card_widget import CardWidget

def painted(window):
    print(len(cards), *sys.modules)
    QApplication.exit()

cards = set()
paint = CardWidget.paintEvent
CardWidget.paintEvent = lambda card, event: (cards.add(card), paint(card, event))[1]
app.MainWindow._after_first_paint = painted
app.QStandardPaths.writableLocation = lambda _: sys.argv[1]
app.launch(None, False, None)
"""
DEFERRED = re.compile(
    r"numpy|pyqtgraph|deckgui\.(audit|marking|files\.(logs|bridge|exports|decks\.(?!examples))"
    r"|odds\.(?!model|language$|language\.(requests|text)|expressions$|expressions\.phrases|pins$"
    r"|blackjack(?!\.(gains|advice))"
    r"|pins\.(pin|sweeps|turn_sweep|numbers)$|report$|report\.view"
    r"|table$|table\.(seats|kept_piles|folding|layout))"
    r"|ui\.(deck_editor|lab|marking|plots|classroom|(odds|pins)\.(?!actions)))"
)


def test_every_late_name_can_be_imported():
    found = {name: getattr(late, name) for name in late.MODULE_OF}
    assert found["LabPanel"].__module__ == "deckgui.ui.lab.panel"
    assert not hasattr(late, "Nothing")


def test_each_named_action_is_declared_once():
    names = [command.name for command in COMMANDS]
    assert len(set(names)) == len(names) and set(Action) <= set(names)


def test_the_first_paint_has_the_cards_and_loads_no_engine_and_no_reader(tmp_path):
    command = [sys.executable, "-c", FIRST_PAINT, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True, timeout=60)
    cards, *loaded = done.stdout.split()
    assert cards == "52" and "deckgui.ui.table.toolbar" in loaded
    assert list(filter(DEFERRED.match, loaded)) == []


def test_a_command_before_the_odds_are_loaded_is_obeyed(start, monkeypatch):
    monkeypatch.setattr(MainWindow, "_after_first_paint", lambda window: None)
    for name, count in (("next_pin", None), ("deal_10", 10)):
        user = start(waits=False)
        assert not user.window.has_odds
        user.window.commands[name].trigger()
        user.waits = True
        user.wait()
        assert user.window.odds.isVisible() and not user.window.notice.isVisible()
        by_hand = user.workspace.odds.by_hand
        assert by_hand.is_on == bool(count)
        if count:
            user.qtbot.waitUntil(lambda: by_hand.sample and by_hand.sample.kept == 10)  # noqa: B023


def test_a_saved_theme_and_zoom_reach_the_panel_that_comes_after_the_first_paint(start, tmp_path):
    first = start(tmp_path)
    first.window.preferences.change(theme="dark", zoom=150)
    first.window.preferences.flush()
    size = first.window.odds.drop_downs.font().pointSizeF()
    first.leave()
    set_colours_and_font(Preferences(theme="light"))  # As in a new process.
    window = start(tmp_path).window
    assert window.odds.drop_downs.font().pointSizeF() == size
    for part in (window.toolbar, window.odds, window.odds.answer.plot):
        assert part.grab().toImage().pixelColor(1, 1).lightness() < 60


def test_a_theme_chosen_before_the_window_shows_reaches_every_control(qtbot):
    window = MainWindow()
    user = User(window, qtbot)
    window.commands["theme_dark"].trigger()
    window.show()
    user.wait()
    muted = window.summary.order.palette().windowText().color().name()
    button = window.odds.drop_downs.palette().button().color().name()
    user.leave()
    assert (muted, button) == (DARK.muted, DARK.button)


def test_no_shortcut_or_menu_letter_is_used_twice():
    keys = Counter(key for command in COMMANDS for key in command.keys.split("; ") if key)
    # Double has Draw's key, in the one game that has no Draw.
    keys.update(key for c in COMMANDS for key in c.table_keys if c.name != Action.DOUBLE)
    entries = {(command.menu or "the board's own menu", command.text) for command in COMMANDS}
    entries |= {command.menu.rpartition("/")[::2] for command in COMMANDS}
    letters = Counter(
        (menu, text.split("&")[1][0].lower()) for menu, text in entries if "&" in text
    )
    assert [twice for twice, count in (keys + letters).items() if count > 1] == []


def test_no_shortcut_is_a_key_that_a_menu_would_take(user):
    shortcuts = [key for each in user.window.findChildren(QAction) for key in each.shortcuts()]
    plain = {key.toString() for key in shortcuts if not re.search("Ctrl|Alt", key.toString())}
    assert {key for key in plain if not re.search(r"F\d", key)} == {"Esc"}  # A menu claims it.


@pytest.mark.parametrize(
    ("keys", "chosen"),
    [
        ("Alt+F M", ["mark_class"]),
        ("Alt+F E D", ["export_deck"]),
        ("Alt+V I", ["zoom_in"]),
        ("Alt+C M", ["mulligan"]),
        ("Alt+F B Space Return", ["new"]),
        ("Alt+F Esc D T", ["sort"]),
        ("Alt+F Esc Esc D", ["draw"]),
    ],
)
def test_an_open_menu_gets_the_keys_that_the_table_would(user, qtbot, keys, chosen):
    user.menu("deal")
    user.keys("Ctrl+1")
    user.click_row(user.window.table.view, 0)
    triggered = []
    for name, action in user.window.commands.items():
        action.triggered.disconnect()
        action.triggered.connect(lambda _=False, name=name: triggered.append(name))
    for key in keys.split():
        qtbot.keySequence(user.window.windowHandle(), QKeySequence(key))
    assert triggered == chosen


def test_it_fits_a_small_screen_without_scrolling(user):
    user.window.resize(1024, 640)
    for keys in ("Ctrl+3", "Ctrl+4"):
        user.keys(keys)
        assert (user.window.width(), user.window.height()) == (1024, 640)
        for area in user.window.findChildren(QScrollArea):
            assert (
                not area.horizontalScrollBar().isVisible()
                and not area.verticalScrollBar().isVisible()
            )


def test_plots_follow_the_theme_and_type_follows_the_zoom(user):
    for name, colours in (("theme_dark", DARK), ("theme_light", LIGHT)):
        user.menu(name)
        assert user.odds.results.plot.grab().toImage().pixelColor(1, 40).name() == colours.paper
        assert user.bar.seed.palette().base().color().name() == colours.paper
    assert not QApplication.instance().styleSheet()  # Changing one crashes Qt.
    height = user.bar.seed.fontMetrics().height()
    for _ in range(3):
        user.keys("Ctrl+=")
    assert user.bar.seed.fontMetrics().height() > 1.3 * height
    user.keys("Ctrl+0")
    assert user.bar.seed.fontMetrics().height() == height


def test_the_theme_follows_the_system(user, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert QApplication.palette().window().color().name() == DARK.window


def test_four_colours(user):
    view = user.window.table.view
    ace_of_diamonds = view.visualRect(view.model().index(25)).center()
    red = view.grab().toImage().pixelColor(ace_of_diamonds)
    user.menu("four_colours")
    blue = view.grab().toImage().pixelColor(ace_of_diamonds)
    assert red.red() > 2 * red.blue() and blue.blue() > 2 * blue.red()


@pytest.mark.parametrize(
    ("command", "words"),
    [("shortcuts", "Ctrl+Shift+N"), ("shortcuts", "Mulligan\nM"), ("about", "LGPL")],
)
def test_help_pages(user, command, words):
    user.menu(command)
    assert words in user.dialog(Page).browser.toPlainText()


def test_an_unexpected_error_is_logged_and_the_work_survives(user, tmp_path, monkeypatch):
    user.menu("example_hands")
    table, reporter = user.table, CrashReporter(tmp_path / "errors.log", user.window)
    monkeypatch.setattr(sys, "excepthook", reporter.report)
    user.document.submit(lambda _: in_worker(at_once(lambda: 1 // 0)))
    user.qtbot.waitUntil(lambda: not user.document.queue.busy)  # Qt's loop calls the hook.
    user.click(reporter.copy)
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert QApplication.clipboard().text() in (tmp_path / "errors.log").read_text(encoding="utf-8")
    assert user.table is table


@pytest.mark.long
def test_a_short_random_walk(start, tmp_path):
    desk, results_seen = walk(start, tmp_path, steps=250, seed=1)
    assert len(desk.users) == 2 and results_seen > 15


def test_the_self_test(tmp_path):
    command = [sys.executable, "-m", "deckgui", "--self-test", "--screenshot", tmp_path / "s.png"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stdout) == (0, "Self-test passed.\n"), done.stderr
    assert not QImage(str(tmp_path / "s.png")).isNull()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_is_a_message_not_an_abort():
    bare = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    done = subprocess.run(
        [sys.executable, "-m", "deckgui"], capture_output=True, text=True, cwd=ROOT, env=bare
    )
    assert done.returncode == 2 and done.stderr.startswith("There is no display")


def test_the_first_window_leaves_room_for_its_title_bar(qtbot):
    window = MainWindow()
    qtbot.addWidget(window)
    assert window.height() <= window.screen().availableSize().height() - 30

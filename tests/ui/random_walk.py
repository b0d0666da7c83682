"""A seeded walk over the real window's actions, which never waits for a run to end."""

import json
import random
import time
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog
from shiboken6 import isValid

from deckgui import load_deck
from deckgui.files.saved import document as saved
from deckgui.ui.deck_editor.preview import PreviewDeck
from deckgui.ui.menus import COMMANDS
from deckgui.ui.odds.requests import request_now
from deckgui.ui.widgets.controls import ChoiceBox
from tests.ui.file_walk import Desk
from tests.ui.user import LEFT, PLAIN

# These are the desk's to do, or leave the window in a state that says nothing.
BLOCKING = ("new", "open", "open_log", "save", "save_as", "quit", "full_screen")
# There are many of these, and they would crowd out the others.
CHOICES = "notation_"
SHARE_OF_FILE_MOVES = 0.08
MOST_CARDS_RESAVED = 100
RESTYLING = ("zoom", "theme")
UNDOABLE = (
    "shuffle",
    "deal",
    "sort",
    "gather",
    "new_order",
    "hold",
    "take_out",
    "unmark",
    "next_round",
    "shuffle_again",
    "next_step",
    "draw",
    "mulligan",
    "fold",
    "flip",
    "put_on_top",
    "put_on_bottom",
    "from_here",
    "pin",
    "deal_set",
    "next_deal",
)
QUESTIONS = [
    "total",
    "poker",
    "hcp > 9",
    "pattern(suit)",
    "first(rank == A)",
    "count(",
    "total // 0",
    "",
    "total * hcp",
    "aces >= 1",
    "any(aces >= 2)",
    "aces, kings",
]
PILES = [
    "",
    "",
    "",
    "a: 2; b: 3 x 2",
    "until ace",
    "3 with replacement",
    "4 redraw unless hcp > 2",
    "a:",
]
TABLE_KEYS = [Qt.Key.Key_Space, Qt.Key.Key_Left, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Escape]
PASTES = [
    "4 Scout\n9 Bog\n",
    "name,value\nA,1.5\nB,2\n",
    "AS KH 10d 2c",
    "name,count\nA,x",
    "0 1 2\n2 1 0\n" * 40,
    "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432",
]


def _moves(user, chance):
    window, odds, lab, editor = user.window, user.odds, user.lab, user.editor
    change = user.document.change
    names = [c.name for c in COMMANDS if c.name not in BLOCKING and not c.name.startswith("export")]
    choices = [name for name in names if name.startswith(CHOICES)]
    names = [name for name in names if name not in choices]

    def command(choices):
        name = chance.choice(choices)
        if not name.startswith(RESTYLING) or chance.random() < 0.15:  # Restyling is slow.
            window.commands[name].trigger()

    def pick(box, limit=None):
        row = chance.randrange(limit or box.count())
        if box.model().index(row, 0).flags() & Qt.ItemFlag.ItemIsEnabled:
            box.setCurrentIndex(row)
            box.activated.emit(row)

    def click_in(widget):
        if widget.isVisible() and not widget.size().isEmpty():
            point = QPoint(chance.randrange(widget.width()), chance.randrange(widget.height()))
            user.qtbot.mouseClick(widget, LEFT, pos=point)

    def drag():
        felt = window.table.view.viewport()
        if felt.isVisible():
            start, *path = (
                QPoint(chance.randrange(felt.width()), chance.randrange(felt.height()))
                for _ in range(3)
            )
            QTest.mousePress(felt, LEFT, PLAIN, start)
            for point in path:
                QTest.mouseMove(felt, point)
            if chance.random() < 0.1:  # The table may change under the cards in the air.
                command(UNDOABLE)
            QTest.mouseRelease(felt, LEFT, PLAIN, path[-1])

    def press_keys():
        for _ in range(4):
            QTest.keyClick(window.table.view, chance.choice(TABLE_KEYS))

    def change_sentence():
        odds.drop_downs.setChecked(True)
        boxes = [box for box in odds.editor.findChildren(ChoiceBox) if box.isVisible()]
        if boxes := [box for box in boxes if box.count()]:
            pick(chance.choice(boxes))

    def ask_ready():
        odds.question.open_menu()
        odds.question.menu.hide()
        chance.choice(odds.question.menu.actions()[:-2]).trigger()

    def type_question():
        odds.question.selectAll()
        odds.question.insert(chance.choice(QUESTIONS))
        odds.question.word_completer.popup().hide()

    def switch_deck():
        spec = chance.choice(["standard"] * 8 + ["tarot", "1x1", "12x30", "100x100"])
        jokers = chance.choice([0, 0, 2]) * (spec != "100x100")
        user.workspace.dealer.use_deck(lambda: load_deck(spec, jokers=jokers))

    def paste():
        QApplication.clipboard().setText(chance.choice(PASTES))
        window.commands["paste"].trigger()

    def edit():
        window.commands["show_editor"].trigger()
        click_in(editor.table.viewport())

        def tag():
            editor.tags.new_tag.setText(chance.choice(["land", "ramp, draw"]))
            editor.tags.new_tag.returnPressed.emit()

        clicks = [button.click for button in (editor.more, editor.fewer, editor.remove_cards)]
        untick = partial(click_in, editor.tags.ticks.viewport())
        chance.choice([*clicks, tag, untick, editor.remove_column.trigger])()
        window.left.setCurrentIndex(chance.random() < 0.3)

    return [
        *[lambda: command(names)] * 5,
        *[lambda: command([*UNDOABLE, "undo", "redo"])] * 5,
        switch_deck,
        paste,
        edit,
        lambda: pick(user.bar.deck, 7),
        *[drag] * 4,
        press_keys,
        change_sentence,
        odds.drop_downs.click,
        lambda: command(choices),
        lambda: pick(user.bar.method),
        lambda: chance.choice([ask_ready, lambda: pick(odds.options.view)])(),
        lambda: pick(chance.choice([lab.show_box, lab.method])),
        *[type_question] * 2,
        lambda: change(given=chance.choice(["", "", "", "hcp > 2", "1 > 2"])),
        lambda: change(deals=chance.choice(["0", "1", "1000", "1000", "100,000", "1e10", "x"])),
        *[lambda: pick(user.bar.game)] * 2,
        lambda: user.workspace.games.use_piles(chance.choice(PILES)),
        lambda: user.bar.game.numbers.slider.setValue(chance.randrange(1, 15)),
        lambda: chance.choice([odds.options.log, odds.options.slowly]).click(),
        lambda: change(blocks=chance.random() < 0.5, hands=chance.randrange(9)),
        lambda: change(passes=chance.randrange(1, 9)),
        lambda: user.bar.seed.setText(chance.choice(["", "", "2019", "n", "text", "-1"])),
        lambda: click_in(window.table.view.viewport()),
        lambda: (
            window.side.results.plot.plot and click_in(window.side.results.plot.canvas.viewport())
        ),
        lambda: window.resize(chance.randrange(1024, 1400), chance.randrange(640, 900)),
    ]


def _check_cards(user):
    table = user.table
    everything = list(range(len(table.deck)))
    dealt = [card for hand in table.hands for card in hand]
    assert sorted(table.order) == sorted([*dealt, *table.rest]) == everything
    assert table.face_down <= set(dealt)
    assert user.window.table.model.table_rows.table == table
    assert len({*table.held, *table.out}) == len(table.held + table.out)
    if len(everything) <= MOST_CARDS_RESAVED:
        document = user.document.value
        assert saved.from_json(json.loads(json.dumps(saved.to_json(document)))) == document


def _check_fresh(user):
    """Returns whether a result was on show."""
    odds = user.workspace.odds
    if odds.answer is None:
        assert user.odds.answer.plot.plot is None or odds.runner.busy or user.odds.answer.is_dimmed
        return False
    if odds.is_hidden:
        assert odds.result is None and odds.answer.headline == "?"
        return False
    assert odds.result.request == request_now(odds.by_hand.as_asked(user.document.value))
    return True


def _move_and_undo(user, move):
    history, queue = user.document.history, user.document.queue
    was_idle = not queue.busy
    before = user.table
    last = history.command(history.index() - 1)
    known = last, history.command(history.count() - 1)
    move()
    pushed = history.command(history.count() - 1) not in known and not history.canRedo()
    if pushed and user.table is not before and was_idle and not queue.busy:
        after = user.table
        # Some keys in a row, or a command during a drag, make more than one step.
        steps = next(n for n in range(1, 9) if history.command(history.count() - 1 - n) is last)
        for _ in range(steps):
            user.document.undo()
        assert user.table is before
        for _ in range(steps):
            user.document.redo()
        assert user.table is after


def _close_dialogs(user):
    if popup := QApplication.activePopupWidget():
        popup.close()
    # Accepting one may run a prompt, whose event loop deletes others that had closed.
    for dialog in filter(isValid, user.window.findChildren(QDialog)):
        if not isinstance(dialog, PreviewDeck) or not dialog.runner.busy:
            agree = getattr(dialog, "use", None) or getattr(dialog, "ok", None)
            agree.click() if agree and agree.isEnabled() and dialog.isVisible() else dialog.reject()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def walk(start, folder, steps, seed, each_step=lambda step: None):
    """Returns the desk, and how often a step ended with a result on show."""
    chance = random.Random(seed)
    desk = Desk(start, folder, seed)
    fresh = 0
    for step in range(steps):
        user = chance.choice(desk.users)
        if chance.random() < SHARE_OF_FILE_MOVES:
            desk.move(user)
        else:
            _move_and_undo(user, chance.choice(_moves(user, chance)))
        time.sleep(chance.choice([0, 0, 0.012, 0.02]))
        QApplication.processEvents()
        desk.check()
        for user in desk.users:
            _close_dialogs(user)
            _check_cards(user)
            fresh += _check_fresh(user)
        each_step(step)
    desk.stop()
    return desk, fresh

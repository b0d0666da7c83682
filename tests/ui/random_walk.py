"""A seeded walk over the real window's actions, which never waits for a run to end."""

import random
import time
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication, QDialog
from shiboken6 import isValid

from deckgui import load_deck
from deckgui.core.words import read_count
from deckgui.ui.commands.menus import COMMANDS
from deckgui.ui.deck.preview import PreviewDeck
from tests.ui.file_walk import Desk
from tests.ui.user import LEFT

# These are the desk's to do, or leave the window in a state that says nothing.
BLOCKING = ("new", "open", "open_log", "save", "save_as", "quit", "full_screen")
SHARE_OF_FILE_MOVES = 0.08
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
PASTES = [
    "4 Scout\n9 Bog\n",
    "name,value\nA,1.5\nB,2\n",
    "AS KH 10d 2c",
    "name,count\nA,x",
    "0 1 2\n2 1 0\n" * 40,
]


def _moves(user, chance):
    window, odds, lab, editor = user.window, user.odds, user.lab, user.editor
    names = [c.name for c in COMMANDS if c.name not in BLOCKING and not c.name.startswith("export")]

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

    def switch_deck():
        spec = chance.choice(["standard"] * 8 + ["tarot", "1x1", "12x30", "100x100"])
        jokers = chance.choice([0, 0, 2]) * (spec != "100x100")
        user.workspace.dealer.use_deck(
            lambda: load_deck(spec, jokers=jokers), 10_000 * (spec == "100x100")
        )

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
        lambda: pick(
            chance.choice([user.bar.method, window.table.notation, odds.conditions.method])
        ),
        lambda: pick(chance.choice([odds.ready, odds.view])),
        lambda: pick(chance.choice([lab.show_box, lab.method])),
        lambda: odds.question.setText(chance.choice(QUESTIONS)),
        lambda: odds.conditions.given.setText(chance.choice(["", "", "", "hcp > 2", "1 > 2"])),
        lambda: odds.deals.setEditText(chance.choice(["0", "1", "1000", "100,000", "1e10", "x"])),
        lambda: pick(odds.dealt.game),
        lambda: odds.dealt.piles.setText(chance.choice(PILES)),
        lambda: odds.dealt.slider.setValue(chance.randrange(1, 15)),
        lambda: chance.choice([odds.log, odds.by_size, odds.slowly, user.bar.blocks]).click(),
        lambda: chance.choice([user.bar.hands, user.bar.cards, user.bar.passes]).setValue(
            chance.randrange(9)
        ),
        lambda: user.bar.seed.setText(chance.choice(["", "", "2019", "n", "text", "-1"])),
        lambda: click_in(window.table.view.viewport()),
        lambda: (
            window.side.results.plot.plot and click_in(window.side.results.plot.canvas.viewport())
        ),
        lambda: window.resize(chance.randrange(1024, 1400), chance.randrange(640, 900)),
    ]


def _check_cards(user):
    table, spread = user.table, user.window.table.model.spread
    everything = list(range(len(table.deck)))
    assert sorted(table.order) == sorted(spread.identities) == everything
    assert spread.table == table and len({*table.held, *table.out}) == len(table.held + table.out)


def _check_fresh(user):
    """Returns whether a result was on show."""
    odds, table, settings = user.workspace.odds, user.table, user.document.settings
    if odds.answer is None:
        assert user.odds.results.plot.plot is None or odds.runner.busy
        return False
    shown = odds.request if odds.result is None else odds.result.request
    assert shown.deck is table.deck and (shown.held, shown.out) == (table.held, table.out)
    assert (shown.question, shown.given, shown.cards) == (
        settings.question,
        settings.given,
        settings.hand_size,
    )
    assert (shown.deals, shown.method) == (read_count(settings.deals, ""), settings.odds_method)
    return True


def _move_and_undo(user, move):
    history, queue = user.document.history, user.document.queue
    was_idle = not queue.busy
    before = user.table
    known = history.command(history.index() - 1), history.command(history.count() - 1)
    move()
    pushed = history.command(history.count() - 1) not in known and not history.canRedo()
    if pushed and user.table is not before and was_idle and not queue.busy:
        after = user.table
        user.document.undo()
        assert user.table is before
        user.document.redo()
        assert user.table is after


def _close_dialogs(user):
    # Accepting one may run a prompt, whose event loop deletes others that had closed.
    for dialog in filter(isValid, user.window.findChildren(QDialog)):
        if not isinstance(dialog, PreviewDeck) or not dialog.runner.busy:
            usable = hasattr(dialog, "use") and dialog.use.isEnabled()
            dialog.accept() if usable and dialog.isVisible() else dialog.reject()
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

from PySide6.QtCore import QAbstractAnimation, QPoint

from deckgui import shuffle
from deckgui.core.deck import STANDARD
from deckgui.files.decks.opening import open_deck


def watch(user):
    """Paused at the start."""
    user.menu("watch")
    assert user.workspace.watcher.is_playing
    user.keys("Home")
    return user.window.table_page.watching.panel


def widgets(panel):
    """In reading order, once they have landed."""
    motion = panel.stage.motion
    motion.setCurrentTime(motion.duration())
    return sorted(panel.stage.pool.shown.values(), key=lambda w: (w.place.top(), w.place.left()))


def seen(panel):
    return tuple(widget.look.card for widget in widgets(panel))


def lit(panel):
    return [panel.code.lines[at].strip() for at in panel.code.lit]


def test_a_swap_loop_is_stepped_scrubbed_and_played_to_the_tables_order(user, qtbot):
    user.use_classroom_seed()
    user.menu("deal")
    dealt = user.table
    panel = watch(user)
    controls = panel.playback_bar
    assert seen(panel) == STANDARD.cards and not user.window.table.isVisible()

    user.click(controls.forward)
    assert lit(panel) == ["for (int i = 0; i < n; i++) {"]
    user.keys("Right")
    assert lit(panel) == ["int j = rand() % n;"]
    assert panel.says.text() == "j = 105705637 % 52 = 37"
    assert dict(line.split() for line in panel.values.lines)["rand()"] == "105705637"
    user.keys("PgDown")
    assert panel.stage.motion.state() == QAbstractAnimation.State.Running
    swapped = seen(panel)
    assert (swapped[0], swapped[37]) == (STANDARD.cards[37], STANDARD.cards[0])
    user.menu("reduced_motion")
    user.click(controls.back)
    assert panel.stage.motion.state() == QAbstractAnimation.State.Stopped
    assert seen(panel) == STANDARD.cards

    user.click(controls.scrub, QPoint(controls.scrub.width() * 3 // 4, 8))
    assert 110 < user.workspace.watcher.step < 125
    for _ in range(8):
        user.keys("Up")
    user.keys("Space")
    qtbot.waitUntil(lambda: controls.play.text() == "Play")
    classroom = shuffle(STANDARD, 2019, method="c-glibc")
    assert seen(panel) == classroom.cards == user.table.cards(user.table.order)

    user.keys("Esc")
    assert user.window.table.view.hasFocus() and not panel.isVisible()
    user.menu("undo")
    assert user.table == dealt


def test_riffles_drop_from_two_packets_and_double_their_rising_sequences(user):
    user.shuffle_by("riffle")
    user.type(user.bar.seed, 2019)
    panel = watch(user)
    user.keys("Right")
    top, bottom, _ = panel.stage.frame.rows
    assert len({widget.place.top() for widget in widgets(panel)}) == 2
    assert panel.says.text() == f"Cut into packets of {len(top.cards)} and {len(bottom.cards)}."
    user.keys("Right")
    assert seen(panel)[-1] == user.table.cards(user.table.order)[0]

    user.click(panel.playback_bar.again)
    user.keys("A")
    user.keys("Space")
    assert "of 3" in panel.playback_bar.where.text()
    user.click(panel.playback_bar.next_pass)
    assert seen(panel) == shuffle(STANDARD, 2019, method="riffle", passes=3).cards
    assert len({widget.look.caption for widget in widgets(panel)}) == 8
    assert "at most 8" in panel.says.text()

    user.click(panel.playback_bar.done)
    three = user.table
    assert seen(watch(user)) == STANDARD.cards and user.table is three
    user.shuffle_by("riffle", passes=2)
    watch(user)
    assert user.table.shuffle.passes == 2


def test_a_later_shuffle_starts_from_the_deck_as_it_lay_and_a_change_ends_it(user):
    user.menu("shuffle")
    user.menu("deal")
    lay = user.table.cards(user.table.rest)
    user.choose(user.bar.method, "Overhand")
    user.menu("shuffle_again")
    table = user.table
    panel = watch(user)
    assert seen(panel) == lay
    user.keys("F6")
    assert panel.isVisible() and not user.bar.isVisible() and not user.window.right.isVisible()
    user.keys("End")
    assert seen(panel) == table.cards(table.rest) and user.table is table
    user.keys("Space")
    user.keys("Ctrl+G")
    assert user.window.right.isVisible()
    assert not panel.isVisible() and not user.workspace.watcher.is_playing


def test_a_large_deck_is_tiles_and_too_many_passes_are_refused(user):
    user.window.dealer.use_deck(lambda: open_deck("20x20")[0])
    user.wait()
    new = user.table
    user.document.change(method="fair", passes=1501, seed="1")
    user.menu("watch")
    assert user.table is new and user.workspace.watcher.replay is None
    assert "at most 1,500 passes" in user.window.notice.text()
    user.document.change(passes=1)
    panel = watch(user)
    for _ in range(3):
        user.keys("Right")
    assert len(seen(panel)) == 2 and seen(panel)[-1] == user.table.cards(user.table.order)[-1]
    user.click(user.window.left, user.window.left.tabRect(1).center())
    assert user.workspace.watcher.replay is None and user.window.right.isVisible()

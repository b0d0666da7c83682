"""The plot's room, whatever else is open."""

import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QRect

from tests.ui.user import LEFT

# In pixels: all of the plot that is in sight, and the part inside its axes.
LEAST_PLOT, LEAST_INSIDE = 190, 100


def check_the_plot(user):
    user.wait()
    view = user.odds.results
    plot = view.plot if view.plot.isVisible() else view.diagrams
    viewport = user.odds.scrolling.viewport()
    place = QRect(plot.mapTo(viewport, QPoint()), plot.size())
    assert place.intersected(viewport.rect()).height() >= LEAST_PLOT and place.width() >= 300
    if plot is view.diagrams:
        return
    plot.grab()  # Painting settles the axes.
    for box in plot.canvas.scene().items():
        if isinstance(box, pg.ViewBox):
            assert box.height() >= LEAST_INSIDE
            assert box.sceneBoundingRect().right() <= plot.width()


@pytest.mark.parametrize("width", [1024, 1366])
def test_the_plot_keeps_its_height_as_everything_is_opened(user, width):
    user.window.resize(width, 708)  # Of 768, less a title bar and a task bar.
    user.menu("reduced_motion")
    user.document.change(hands=1, cards=5, deals="1000")
    view = user.odds.results
    for cards in range(2, 14):
        user.document.change(question="hearts", given="spades >= 1 and aces <= 3", cards=cards)
        user.menu("pin")
    for step in (
        lambda: user.conditions,
        lambda: user.menu("compare"),
        lambda: user.menu("compare"),
        lambda: user.click(view.details),
        lambda: user.click(view.show_working),
        lambda: user.click(view.details),
        lambda: user.menu("deal_10"),
        lambda: (user.menu("lesson"), user.click(user.odds.class_bar.reveal)),
        lambda: user.menu("projector"),
        lambda: user.menu("plot_only"),
    ):
        step()
        check_the_plot(user)
    assert user.window.height() == 708 and user.window.width() == width


def test_the_table_gives_up_width_only_while_it_is_not_needed(user, qtbot):
    def is_wide():
        return user.odds.width() > 0.6 * user.window.width()

    assert not is_wide()
    user.type(user.odds.question, "aces >= 1")
    assert not is_wide()  # The box keeps still under the keys.
    user.keys("Return")
    assert is_wide()
    user.click(user.bar.buttons["deal"])
    assert len(user.table.hands) == 4 and not is_wide()
    view = user.odds.results
    user.click(view.details)
    assert is_wide() and view.table.mapTo(view, QPoint()).x() >= view.plot.width()
    user.click(view.details)
    user.click(view.plot.canvas.viewport(), QPoint(5, 5))
    assert len(user.table.hands) == 1 and not is_wide()

    divider = user.window.splitter.handle(1)
    qtbot.mousePress(divider, LEFT)
    qtbot.mouseMove(divider, divider.rect().center() + QPoint(30, 0))
    qtbot.mouseRelease(divider, LEFT)
    dragged = user.odds.width()
    user.click(view.details)
    assert user.odds.width() == dragged

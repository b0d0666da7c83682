"""What the plots draw, read back from pyqtgraph's items and from pixels."""

from collections import Counter
from itertools import accumulate, combinations

import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QPointF

from deckgui.ui.theme import DARK, LIGHT
from tests.ui.pixels import Picture
from tests.ui.user import LEFT

# The highest of three cards of the 2 × 3 deck. Its totals are symmetric, and would hide a mirror.
WAYS = Counter(map(max, combinations([1, 2, 3, 2, 4, 6], 3)))
OUTCOMES = sorted(WAYS)
PERCENTS = [100 * WAYS[outcome] / WAYS.total() for outcome in OUTCOMES]
NOISE = 1.2  # percentage points: over seven standard errors of 100,000 deals


class Plot:
    """The plot in view."""

    def __init__(self, user):
        canvases = user.window.findChildren(pg.GraphicsLayoutWidget)
        [self.canvas] = [canvas for canvas in canvases if canvas.isVisible()]
        self.picture = Picture(self.canvas.viewport())  # Painting also settles the layout.

    def items(self, kind):
        return [i for i in self.canvas.scene().items() if type(i) is kind and i.isVisible()]

    def point(self, x, y):
        [box] = self.items(pg.ViewBox)
        return self.canvas.mapFromScene(box.mapViewToScene(QPointF(x, y)))

    def colour(self, x, y):
        return self.picture.at(self.point(x, y)).name()

    def flags(self):
        lines = (line for line in self.items(pg.InfiniteLine) if line.angle == 90)
        return {line.value(): line.label.format for line in lines if hasattr(line, "label")}


@pytest.fixture
def highest(user):
    user.menu("theme_light")
    user.menu("example_totals")
    user.keys("Ctrl+G")  # The hand's flag would cross a bar.
    user.ask("max(value)")


def dots_of(plot):
    [dots] = [dots for dots in plot.items(pg.ScatterPlotItem) if len(dots.data)]
    return dots


@pytest.mark.usefixtures("highest")
def test_the_exact_curve_and_its_dots_pass_through_the_true_chances(user):
    plot = Plot(user)
    [curve] = plot.items(pg.PlotCurveItem)
    for item in (curve, dots_of(plot)):
        x, y = item.getData()
        assert (list(x), list(y)) == (OUTCOMES, pytest.approx(PERCENTS))
    # No hand has a five, so only the curve is there.
    assert plot.picture.has_near(plot.point(5, (PERCENTS[-2] + PERCENTS[-1]) / 2), LIGHT.exact)
    assert plot.point(6, 50).x() > plot.point(2, 5).x()
    assert plot.point(6, 50).y() < plot.point(2, 5).y()


@pytest.mark.usefixtures("highest")
@pytest.mark.parametrize(("theme", "colours"), [("theme_light", LIGHT), ("theme_dark", DARK)])
def test_bars_rise_to_the_simulated_shares_in_the_theme_s_colours(user, theme, colours):
    user.menu(theme)
    user.menu("plot_only")
    plot = Plot(user)
    [bars] = plot.items(pg.BarGraphItem)
    x, heights = bars.getData()
    assert (list(x), list(heights)) == (OUTCOMES, pytest.approx(PERCENTS, abs=NOISE))
    for outcome, percent in zip(OUTCOMES, PERCENTS, strict=True):
        assert plot.picture.has_near(plot.point(outcome, percent), colours.exact)
        # Grid lines and the curve cross some of these points.
        inside = [plot.colour(outcome + 0.25, percent * part) for part in (0.3, 0.45, 0.55)]
        above = [plot.colour(outcome - 0.25, percent + more) for more in (3, 4, 6)]
        assert colours.simulated in inside and colours.simulated not in above
    assert colours.paper in [plot.colour(5, percent) for percent in (3, 7)]


@pytest.mark.usefixtures("highest")
def test_whiskers_span_each_bar_s_interval(user):
    assert Plot(user).items(pg.ErrorBarItem) == []
    user.click(user.odds.results.details)
    user.type(user.odds.options.deals, 10_000, enter=True)
    plot = Plot(user)
    [bars] = plot.items(pg.BarGraphItem)
    [whiskers] = plot.items(pg.ErrorBarItem)
    lows = whiskers.opts["y"] - whiskers.opts["bottom"]
    highs = whiskers.opts["y"] + whiskers.opts["top"]
    assert list(whiskers.opts["x"]) == OUTCOMES
    for low, share, high in zip(lows, bars.getData()[1], highs, strict=True):
        margin = 1.96 * (share * (100 - share) / 10_000) ** 0.5
        assert (low, high) == pytest.approx((share - margin, share + margin), abs=0.05)


@pytest.mark.usefixtures("highest")
def test_running_totals_and_the_log_scale_move_the_curve(user):
    user.click(user.odds.results.details)
    user.choose(user.odds.options.view, "At most")
    at_most = list(accumulate(PERCENTS))
    assert list(dots_of(Plot(user)).getData()[1]) == pytest.approx(at_most)
    user.click(user.odds.options.log)
    assert list(10 ** dots_of(Plot(user)).getData()[1]) == pytest.approx(at_most)


def test_a_yes_no_s_share_is_drawn_settling_on_the_exact_line(user):
    user.menu("theme_light")
    user.menu("example_totals")
    user.ask("max(value) == 6")  # Half of all hands hold the one six.
    plot = Plot(user)
    assert plot.items(pg.BarGraphItem) == []
    [curve] = plot.items(pg.PlotCurveItem)
    tenfolds, shares = curve.getData()
    assert (tenfolds[0], tenfolds[-1]) == (0, 5) and shares[0] in (0, 100)
    assert shares[-1] == user.result.counts[1] / 1000 == pytest.approx(50, abs=NOISE)
    assert plot.picture.has_near(plot.point(0, shares[0]), LIGHT.simulated)
    assert plot.picture.has_near(plot.point(0, 50), LIGHT.exact)


def test_each_hand_on_the_table_has_a_flag_at_its_outcome(user):
    user.menu("theme_light")
    user.menu("example_hands")
    plot = Plot(user)
    totals = [sum(card.rank * card.suit for card in user.table.cards(h)) for h in user.table.hands]
    flags = plot.flags()
    assert sorted(flags) == sorted(totals)
    # Flags that would cover one another share a label.
    labels = ",".join(filter(None, (flags[total] for total in sorted(flags))))
    assert [totals[int(hand) - 1] for hand in labels.split(",")] == sorted(totals)
    for total in totals:
        foot = plot.point(total, 0)
        assert any(plot.picture.has_near(foot - QPoint(0, up), LIGHT.marker) for up in range(5, 25))
    user.keys("Ctrl+G")
    assert Plot(user).flags() == {}


@pytest.mark.usefixtures("highest")
def test_dragging_shades_the_bars_that_it_covers(user, qtbot):
    plain = Plot(user)
    assert plain.items(pg.LinearRegionItem) == []
    qtbot.mousePress(plain.canvas.viewport(), LEFT, pos=plain.point(3, 2))
    qtbot.mouseRelease(plain.canvas.viewport(), LEFT, pos=plain.point(4, 2))
    shaded = Plot(user)
    [region] = shaded.items(pg.LinearRegionItem)
    assert region.getRegion() == (2.5, 4.5)
    assert shaded.colour(3, 43) != shaded.colour(2, 43) == shaded.colour(5, 53)


def test_the_heat_map_has_cards_down_and_positions_across(user):
    user.keys("Ctrl+4")
    user.type(user.lab.shuffles, 1000)
    user.type(user.lab.size_box, 8)
    user.choose(user.lab.method, "Faro out")
    plot = Plot(user)
    left = min((box.sceneBoundingRect() for box in plot.items(pg.ViewBox)), key=lambda r: r.left())
    grid = plot.canvas.mapFromScene(left).boundingRect()

    def is_hot(row, column):
        inside = QPoint(grid.width() * (2 * column + 1) // 16, grid.height() * (2 * row + 1) // 16)
        colour = plot.picture.at(grid.topLeft() + inside)
        return colour.red() > colour.blue()

    hot = [[column for column in range(8) if is_hot(row, column)] for row in range(8)]
    # A perfect weave sends the top half to the even places, and the bottom half to the odd.
    assert hot == [[0], [2], [4], [6], [1], [3], [5], [7]]

    user.window.resize(1024, 640)
    user.wait()
    for axis in Plot(user).items(pg.AxisItem):
        length = axis.width() if axis.orientation == "bottom" else axis.height()
        assert not axis.labelText.strip() or axis.label.boundingRect().width() - 10 <= length

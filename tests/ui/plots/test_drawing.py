"""What the plots draw, read back from pyqtgraph's items and from pixels."""

from collections import Counter
from itertools import accumulate, combinations

import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QPointF

from deckgui.ui.plots.export import plot_svg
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
        return dict(self.canvas.annotations.flags)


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
def test_the_exact_chances_are_dots_with_their_percentages_and_no_line(user):
    plot = Plot(user)
    x, y = dots_of(plot).getData()
    assert (list(x), list(y)) == (OUTCOMES, pytest.approx(PERCENTS))
    assert plot.items(pg.PlotCurveItem) == []
    labels = plot.canvas.annotations.labels
    assert [(label.x, label.text) for label in labels] == [
        (outcome, f"{percent:g}%") for outcome, percent in zip(OUTCOMES, PERCENTS, strict=True)
    ]
    over = plot.point(6, 50) - QPoint(0, 12)
    assert {plot.picture.at(over + QPoint(x, 0)).name() for x in range(-12, 12)} != {LIGHT.paper}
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
        # Grid lines and labels cross some of these points.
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


def test_a_yes_no_is_squares_out_of_a_hundred_which_deal_examples(user):
    user.menu("theme_light")
    user.menu("example_totals")
    user.ask("total >= 11")  # Six of the twenty hands.

    def squares():
        plot = Plot(user)
        grids = plot.canvas.grids
        grid = grids.mapRectToScene(grids.places()[-1])
        tenth = grid.width() / 10
        # Near each square's left edge, since one may be filled in part.
        inside = (QPointF(at % 10 + 0.2, at // 10 + 0.4) * tenth for at in range(100))
        points = [plot.canvas.mapFromScene(grid.topLeft() + each) for each in inside]
        return points, [plot.picture.at(point).name() for point in points]

    colours = squares()[1]
    assert colours == [LIGHT.exact] * 30 + [LIGHT.line] * 70
    for at, passes in ((29, True), (30, False)):
        user.click(user.odds.results.plot.canvas.viewport(), squares()[0][at])
        assert (user.table.hand(0).total >= 11) == passes

    user.choose(user.bar.deck, "Standard 52")
    user.ask("royal flush in 5 cards")
    assert len(Plot(user).canvas.grids.places()) == 3
    assert squares()[1] == [LIGHT.exact] * 2 + [LIGHT.line] * 98
    drawing = plot_svg(user.odds.results.plot.plot).decode()
    assert "about 1.5 of every 1,000,000 hands" in drawing and "1 in 10,000" in drawing


def test_by_hand_a_yes_no_s_share_is_drawn_settling_on_the_exact_line(user):
    user.menu("theme_light")
    user.menu("reduced_motion")
    user.menu("example_totals")
    user.ask("max(value) == 6")  # Half of all hands hold the one six.
    yeses = []
    for _ in range(6):
        user.keys("F7")
        yeses.append(max(card.value for card in user.table.hand(0).cards) == 6)
    plot = Plot(user)
    assert plot.items(pg.BarGraphItem) == []
    [curve] = plot.items(pg.PlotCurveItem)
    tenfolds, shares = curve.getData()
    assert list(10**tenfolds) == pytest.approx(range(1, 7))
    assert list(shares) == pytest.approx([100 * sum(yeses[:n]) / n for n in range(1, 7)])
    assert plot.picture.has_near(plot.point(0, shares[0]), LIGHT.simulated)
    assert plot.picture.has_near(plot.point(0, 50), LIGHT.exact)
    user.click(user.odds.results.details)
    assert user.odds.results.table.isVisible() and not user.odds.options.deals.isVisible()


def test_each_hand_on_the_table_has_a_flag_at_its_outcome(user):
    user.menu("theme_light")
    user.menu("example_hands")
    plot = Plot(user)
    totals = [sum(card.rank * card.suit for card in user.table.cards(h)) for h in user.table.hands]
    flags = plot.flags()
    assert flags == {total: f"Hand {at + 1}" for at, total in enumerate(totals)}
    boxes = plot.canvas.annotations.flag_boxes(lambda x: plot.point(x, 0).x(), 10_000)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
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

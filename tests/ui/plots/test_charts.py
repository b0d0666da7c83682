"""Charts on a canvas of their own: ticks, bins, and series that are compared."""

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF
from PySide6.QtWidgets import QWidget

from deckgui.core.figures import Chart, Series
from deckgui.ui.plots.annotations import bar_texts
from deckgui.ui.plots.colours import palette_colour
from deckgui.ui.plots.controller import Answer
from deckgui.ui.plots.export import plot_svg
from deckgui.ui.plots.plot_view import new_canvas
from deckgui.ui.theme import DARK, LIGHT
from deckgui.ui.widgets.figures_model import NO_FIGURES
from tests.ui.pixels import Picture

GAP = np.nan


@pytest.fixture
def parent(qapp):
    """Owns the canvas, as a window does: closing one by itself crashes pyqtgraph."""
    widget = QWidget()
    widget.show()
    yield widget
    widget.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class Drawn:
    def __init__(self, parent, x, *series, colours=LIGHT, **options):
        chart = Chart("", "", "x", "y", np.array(x), series, NO_FIGURES, **options)
        self.canvas = new_canvas(chart, colours, titled=False)
        self.canvas.setParent(parent)
        self.canvas.resize(460, 300)
        self.canvas.show()
        self.canvas.display(chart)
        Picture(self.canvas.viewport())  # Painting settles the layout.
        self.picture = Picture(self.canvas.viewport())

    def items(self, kind):
        return [i for i in self.canvas.scene().items() if isinstance(i, kind) and i.isVisible()]

    def point(self, x, y):
        [box] = self.items(pg.ViewBox)
        return self.canvas.mapFromScene(box.mapViewToScene(QPointF(x, y)))

    def ticks(self):
        [axis] = [axis for axis in self.items(pg.AxisItem) if axis.orientation == "bottom"]
        return axis._tickLevels[0]


@pytest.mark.parametrize(
    ("x", "step", "first_labels"),
    [
        (range(5), 1, ["0", "1", "2"]),
        (range(1, 10, 2), 2, ["1", "3", "5"]),
        (range(-41, 60, 2), 2, ["-41", "-31", "-21"]),
        ([n / 3 for n in range(1, 8)], 1 / 3, ["1/3", "2/3", "1"]),
        ([n / 3 for n in range(1, 40)], 1 / 3, ["2", "4", "6"]),
        ([1 / 5, 1 / 3, 1 / 2, 1], 2 / 15, ["0.2", "1/3", "0.5"]),
        (range(33, 680), 1, ["100", "200", "300"]),
        (range(10**9, 10**9 + 3), 1, ["1,000,000,000", "1,000,000,001", "1,000,000,002"]),
    ],
)
def test_every_tick_is_under_the_middle_of_a_bar(parent, x, step, first_labels):
    bars = Series("", "bars", np.ones(len(x)))
    drawn = Drawn(parent, x, bars, step=step, describe_range=lambda *rows: "")
    centres, heights = drawn.items(pg.BarGraphItem)[0].getData()
    assert heights.sum() == len(x)
    assert [text for _, text in drawn.ticks()][:3] == first_labels
    for at, _ in drawn.ticks():
        assert np.abs(centres - at).min() < 1e-9
        assert drawn.picture.has_near(drawn.point(at, 0.1), LIGHT.simulated)


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_inked_bars_stand_side_by_side_under_dots(parent, colours):
    drawn = Drawn(
        parent,
        [1, 2, 3, 4],
        Series("a", "bars", np.array([4, 4, GAP, 4]), colour=0),
        Series("b", "bars", np.array([2, 2, 2, 2.0]), colour=1),
        Series("c", "line", np.array([7, 7, GAP, 7]), colour=2),
        colours=colours,
    )

    def has(x, y, colour):
        return drawn.picture.has_near(drawn.point(x, y), palette_colour(colour, colours))

    assert has(0.8, 3, 0) and has(1.2, 1, 1) and not has(1.2, 3, 0) and not has(2.8, 1, 0)
    assert has(2, 7, 2) and has(4, 7, 2) and not has(3, 7, 2) and not has(1.5, 7, 2)
    assert len({palette_colour(colour, colours) for colour in range(8)}) == 8


def test_a_category_s_lone_bar_is_centred_and_the_legend_wraps_plain_text(parent):
    names = [f"<i>{n} lands in the deck" for n in range(6)]
    lone = np.where(np.eye(6), 5, GAP)
    series = (
        Series(name, "bars", lone[colour], colour=colour) for colour, name in enumerate(names)
    )
    drawn = Drawn(parent, range(6), *series, categories=list("abcdef"))
    for colour in range(6):
        for x in (colour - 0.3, colour + 0.3):
            assert drawn.picture.has_near(drawn.point(x, 2.5), palette_colour(colour, LIGHT))
    [legend] = [label.item for label in drawn.items(pg.LabelItem) if "lands" in label.text]
    assert all(name in legend.toPlainText().replace("\xa0", " ") for name in names)
    box = legend.sceneBoundingRect()
    assert (
        box.right() <= 460 and box.bottom() <= drawn.items(pg.ViewBox)[0].sceneBoundingRect().top()
    )


@pytest.mark.parametrize("has_bars", [True, False])
def test_nothing_is_drawn_over_outcomes_that_cannot_happen(parent, has_bars):
    x = [*range(40), *range(50, 100)]
    chances = np.where(np.isin(x, range(70, 80)), 0, 2.0)
    series = (Series("", "bars", chances / 2), Series("", "line", chances))
    drawn = Drawn(parent, x, *series[not has_bars :], describe_range=lambda *rows: "")
    assert bool(drawn.items(pg.PlotCurveItem)) != has_bars

    def has_line(at):
        pixels = (drawn.picture.at(drawn.point(at, 2) + QPoint(0, up)) for up in range(-2, 3))
        return any(pixel.red() > pixel.blue() + 30 for pixel in pixels)

    assert [has_line(at) for at in (20, 45, 60, 75, 90)] == [True, False, True, False, True]
    assert not drawn.picture.has_near(drawn.point(75, 0), LIGHT.exact)


@pytest.mark.parametrize(
    ("letters", "texts"),
    [
        (8, ["99.9%", "42.3%", "4.75%", "0.024%", "0.0015%", ">99%", "100%"]),
        (5, [">99%", "42%", "4.8%", "<0.1%", "<0.1%", ">99%", "100%"]),
        (4, [">99%", "42%", "5%", "<1%", "<1%", ">99%", "100%"]),
        (3, []),
    ],
)
def test_percentages_shorten_to_fit_and_never_round_to_none_or_all(letters, texts):
    values = [99.9, 42.257, 4.754, 0.024, 0.00154, 99.999, 100]
    assert bar_texts(values, lambda text: len(text) <= letters, is_percent=True) == texts


def test_a_marker_shows_a_users_text_as_it_is(parent):
    chart = Drawn(parent, [0, 1], Series("", "bars", np.ones(2))).canvas._chart
    drawing = plot_svg(chart, Answer(markers=[(1, "{1}{G} <b>")]))
    assert b"{1}{G} &lt;b&gt;" in drawing

import os
import shlex

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from deckgui import load_deck, shuffle, write_card
from tests.audit.logs import FAULTS, make_log


@pytest.fixture
def lab(user):
    user.keys("Ctrl+4")
    return user.lab


def test_it_studies_the_table_s_method_until_another_is_chosen_there(user, lab):
    assert lab.method.value() == "fair"
    user.choose(user.bar.method, "Riffle")
    assert lab.results.plot.plot.grids[0][0] == lab.method.currentText() == "Riffle"
    user.choose(lab.method, "Cut")
    assert user.bar.method.currentText() == "Riffle"


def test_a_bias_is_mapped_exactly_where_that_is_known(user, lab, qtbot):
    assert "noise alone" in lab.results.summary.text() and lab.run_button.isVisible()
    user.choose(lab.method, "Classroom C")
    assert [name for name, _ in lab.results.plot.plot.grids] == ["Classroom C", "A fair shuffle"]
    assert "2³² seeds" in lab.about.text()
    assert not lab.run_button.isVisible()
    assert "from 0.743 to 1.352 times fair" in lab.results.summary.text()
    plot = lab.results.plot.canvas.viewport()
    for across in (3, 4):
        qtbot.mouseMove(plot, QPoint(plot.width() // across, plot.height() // 2))
    qtbot.waitUntil(lambda: lab.results.readout.text().endswith("A fair shuffle 1.000×"))


def test_tiny_decks_and_the_riffle_curve(user, lab):
    user.choose(lab.method, "Classroom C")
    user.choose(lab.show_box, "Every order")
    assert "4, 5, 5, 5, 4, 4 times in 27" in lab.results.summary.text()
    user.choose(lab.method, "Riffle")
    user.choose(lab.show_box, "How many shuffles")
    assert "pass 7: 0.334" in lab.results.summary.text()
    user.choose(lab.method, "Cut")
    assert "only a lower bound" in lab.results.summary.text()


def test_a_method_s_verdict_and_its_command_agree(user, lab, cli):
    user.type(lab.shuffles, "500")
    user.type(lab.size_box, 8)
    user.choose(lab.show_box, "Test this method")
    user.menu("copy_results_command")
    assert lab.results.lead.text() in cli(*shlex.split(QApplication.clipboard().text())[1:])[1]


@pytest.mark.parametrize(
    ("experiment", "method"),
    [
        ("Where each", "Fair"),
        ("Where each", "Riffle"),
        ("Every order", "Fair"),
        ("How many", "Fair"),
    ],
)
def test_each_experiment_s_command_prints_the_figures_on_screen(user, lab, cli, experiment, method):
    user.type(lab.shuffles, "700")
    user.choose(lab.method, method)
    user.type(lab.size_box, 7)
    user.choose(lab.show_box, experiment)
    user.menu("copy_results_command")
    code, printed, _ = cli(*shlex.split(QApplication.clipboard().text())[1:])
    figures = lab.results.model.figures
    shown = [
        [figures.text(row, column) for column in range(len(figures.columns))]
        for row in range(figures.count)
    ]
    assert code == 0 and printed.startswith(lab.results.summary.text())
    assert [line.split() for line in printed.splitlines()[3:]] == shown


@pytest.mark.parametrize("experiment", ["Every order", "Test this method"])
def test_the_command_for_ten_million_shuffles_runs(user, lab, cli, experiment):
    user.type(lab.size_box, 2)
    user.choose(lab.show_box, experiment)
    user.type(lab.size_box, 2)
    user.choose(lab.shuffles, "10,000,000")
    user.menu("copy_results_command")
    code, printed, _ = cli(*shlex.split(QApplication.clipboard().text())[1:])
    assert code == 0 and lab.results.lead.text() in printed
    assert lab.results.model.figures.text(0, 1) in printed


def test_a_dropped_log_is_judged(user, lab, tmp_path):
    log = make_log(FAULTS["Sattolo"][0], 300, 1).tolist()
    path = tmp_path / ("&lt;log.txt" if os.name == "nt" else "<b>log.txt")  # Windows forbids <.
    path.write_text("\n".join(map(str, log)))
    user.drop(path, lab)
    assert lab.results.headline.text() == "Biased" and "off by one" in lab.results.lead.text()
    user.paste("0 1 2 3\n3 2 1 0\n1 0 3 2\n1 1 2 3\n")
    assert 'Line 4: "1" is doubled' in lab.notice.text() and not lab.results.headline.isVisible()


def test_identify(user, lab):
    user.choose(lab.show_box, "Which method")
    order = shuffle(load_deck(), 2019, method="c-msvc")
    QApplication.clipboard().setText("\n".join(write_card(card, "code") for card in order))
    user.click(lab.paste_log)
    user.type(lab.seed, 2019)
    assert "the Windows rand()" in lab.results.lead.text()


def test_a_single_order_is_checked_against_the_seed_on_the_table(user, lab):
    user.type(user.bar.seed, 2019)
    user.choose(lab.show_box, "Audit my shuffle")
    user.paste(
        " ".join(write_card(card, "code") for card in shuffle(load_deck(), 2019, method="c-glibc"))
    )
    assert lab.results.headline.text() == "Classroom C"


def test_an_order_is_found_below_a_trace_of_its_swaps(user, lab):
    user.choose(lab.show_box, "Which method")
    trace = [f"j = {i * i % 52}" for i in range(52)]
    order = [write_card(card, "code") for card in shuffle(load_deck(), 2019, method="c-msvc")]
    QApplication.clipboard().setText("\n".join([*trace, *order]))
    user.click(lab.paste_log)
    user.type(lab.seed, 2019)
    assert "the Windows rand()" in lab.results.lead.text()
    assert lab.reading.counts.text() == "Read 1 order of 52 cards"

import io
from fractions import Fraction

from openpyxl import load_workbook

from deckgui.core.figures import Column, Figures
from deckgui.core.jobs import finish
from deckgui.files.exports import figures_xlsx


def test_figures_in_a_workbook_are_numbers_or_plain_text():
    rows = [("=1+1", Fraction(1, 4), 4), ("#N/A", None, 10**20 + 1), ("a\x01", 0.5, True)]
    figures = Figures(tuple(map(Column, ("=A2", "Exact", "Ways"))), len(rows), rows.__getitem__)
    page = load_workbook(io.BytesIO(finish(figures_xlsx(figures, {"Question": "-total"})))).active
    assert list(page.values) == [
        ("=A2", "Exact", "Ways", "Question"),
        ("=1+1", 0.25, 4, "-total"),
        ("#N/A", None, "100000000000000000001", None),
        ("a?", 0.5, "yes", None),
    ]
    assert {cell.data_type for row in page.rows for cell in row} == {"s", "n"}

import io
import json
import re
import zipfile
from datetime import date, datetime

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from deckgui import InputError, load_deck
from deckgui.core.jobs import finish
from deckgui.core.table import Table
from deckgui.files.command_lines import table_command
from deckgui.files.decks.opening import MAX_BYTES, open_deck
from deckgui.files.decks.workbook import read_workbook
from tests.files.decks.support import counts, read

CARDS = [["name", "count", "type"], ["Skiff", 4, "boat"], ["Punt", 2], ["Bank", 8, "land"]]
ICONS = [["name", "amount"], ["coin", 5]]
PAGE = "xl/worksheets/sheet1.xml"


def book(**sheets):
    made = Workbook()
    made.remove(made.active)
    for title, rows in sheets.items():
        page = made.create_sheet(title)
        for row in rows:
            page.append(row)
    return made


def packed(made, part=PAGE, edit=lambda xml: xml):
    plain = io.BytesIO()
    made.save(plain)
    edited = io.BytesIO()
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(edited, "w") as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name).decode()) if name == part else old.read(name))
    return edited.getvalue()


def opened(data):
    deck, notes = read_workbook(data, "Deck", MAX_BYTES).read()
    return deck, " ".join(notes)


def test_a_title_and_an_empty_margin_are_passed_over():
    rows = [["Title"], [], [None, "Name", "Qty", "Cost"], [None, "Éclair", 4.0, 1.5]]
    assert opened(packed(book(Cards=rows)))[0] == read("name,count,cost\nÉclair,4,1.5")


@pytest.mark.parametrize(
    ("active", "hidden", "title"),
    [(0, "", "Icons"), (1, "", "Cards"), (2, "", "Icons"), (2, "Icons", "Cards")],
)
def test_the_active_sheet_is_read_unless_it_names_no_cards(active, hidden, title):
    made = book(Icons=ICONS, Cards=CARDS, Notes=[["Ideas"]])
    made.active = active
    if hidden:
        made[hidden].sheet_state = "hidden"
    deck, notes = opened(packed(made))
    assert f'only "{title}"' in notes and len(deck) == {"Icons": 5, "Cards": 14}[title]


def test_another_sheet_can_be_chosen_and_a_copied_command_names_it(tmp_path, cli):
    path = tmp_path / "game.xlsx"
    book(Cards=CARDS, Icons=ICONS).save(path)
    deck = load_deck(path, sheet="icons", copies=2)
    assert counts(deck) == {"coin": 10}
    assert "--sheet Icons" in finish(table_command(Table.new(deck)))
    assert json.loads(cli("deck", "--deck", path, "--sheet", "Icons", "--json")[1])["size"] == 5
    with pytest.raises(InputError, match=r'no sheet "Rules"\. It has "Cards", "Icons"'):
        load_deck(path, sheet="Rules")
    with pytest.raises(InputError, match="Only an xlsx workbook has sheets"):
        open_deck("standard", sheet="Icons")


def test_a_faulty_sheet_is_named_and_leaves_the_others_open():
    data = packed(book(Cards=[["name", "cost"], ["A", '=IF(1,2,"")']], Icons=ICONS))
    sheet = read_workbook(data, "Deck", MAX_BYTES)
    with pytest.raises(
        InputError, match=r'Line 2: a formula has no saved result.*"Cards".*"Icons"'
    ):
        sheet.read()
    assert len(sheet.tabs.open("Icons").read()[0]) == 5


def test_a_row_of_nothing_but_unsaved_formulas_is_not_dropped():
    with pytest.raises(InputError, match="Line 5: a formula"):
        opened(packed(book(Cards=[*CARDS, ["=A2", "=B2"]])))


@pytest.mark.parametrize(
    ("saved", "cell", "note"),
    [
        ("><f>1+1</f><v>2</v>", 2, ""),
        (' t="str"><f>T(1)</f><v></v>', "", ""),
        (' t="e"><f>1/0</f><v>#DIV/0!</v>', "#DIV/0!", 'error were read as text: C2 ("#DIV/0!")'),
    ],
)
def test_formulas_are_read_by_their_saved_results(saved, cell, note):
    made = book(Cards=[["name", "count", "cost"], ["A", 1, "=1+1"]])
    data = packed(made, edit=lambda xml: re.sub('(?<=<c r="C2").*?(?=</c>)', saved, xml))
    deck, notes = opened(data)
    assert deck.top.attributes == {"cost": cell}
    assert note in notes if note else not notes


def test_zero_is_a_formula_s_result_only_if_a_spreadsheet_worked_it_out():
    made = book(Cards=[["name", "count", "cost"], ["A", 1, "=1-1"]])

    def with_zero():
        return packed(made, edit=lambda xml: re.sub("<v ?/>|<v></v>", "<v>0</v>", xml))

    with pytest.raises(InputError, match="no saved result, in C2"):
        opened(with_zero())
    made.calculation.fullCalcOnLoad = False
    assert opened(with_zero())[0].top.attributes == {"cost": 0}


def test_a_total_that_was_never_worked_out_is_passed_over():
    assert len(opened(packed(book(Cards=[*CARDS, ["Total", "=SUM(B2:B4)"]])))[0]) == 14


def test_dates_and_line_breaks_read_as_the_sheet_shows_them():
    rows = [
        ["name", "count", "made"],
        ["Reed_x000D_\nSkiff", 1, date(2024, 3, 1)],
        ["Punt", 1, datetime(2024, 3, 1, 9, 30)],
    ]
    deck, _ = opened(packed(book(Cards=rows)))
    assert deck.columns["name"] == ("Reed Skiff", "Punt")
    assert deck.columns["made"] == ("2024-03-01", "2024-03-01 09:30:00")


@pytest.mark.parametrize(
    "rows", [[[4, "Skiff"], [2, "Punt"]], [["Skiff", 4], ["Punt", 2]], [["4 Skiff"], ["2 Punt"]]]
)
def test_a_sheet_needs_no_header(rows):
    assert counts(opened(packed(book(Cards=rows)))[0]) == {"Skiff": 4, "Punt": 2}


def test_a_sheet_with_two_readings_keeps_its_title_when_one_is_chosen():
    data = packed(book(Cards=CARDS, More=[["name", "num"], ["Skiff", 4], ["Punt", 2]]))
    asking = read_workbook(data, "Deck", MAX_BYTES, "More")
    with pytest.raises(InputError, match='sheet "More"') as refusal:
        asking.read()
    chosen = asking.open_as(refusal.value.readings[0])
    assert len(chosen.read()[0]) == 6 and chosen.tabs.chosen == "More"


def test_an_error_is_no_card():
    with pytest.raises(InputError, match='Line 5: A5 holds the error "#REF!"'):
        opened(packed(book(Cards=[*CARDS, ["#REF!", 1]])))


def test_hidden_rows_are_read_and_noted():
    made = book(Cards=CARDS)
    made["Cards"].row_dimensions[3].hidden = True
    deck, notes = opened(packed(made))
    assert len(deck) == 14 and "Hidden rows were read like the others: 3." in notes


def test_a_merged_cell_holds_for_each_of_its_rows_but_a_merged_count_is_refused():
    made = book(Cards=CARDS)
    made["Cards"].merge_cells("C2:C3")
    deck, notes = opened(packed(made))
    assert len(deck.tags["boat"]) == 6 and "C2:C3" in notes
    made["Cards"].merge_cells("B2:B3")
    with pytest.raises(InputError, match="Line 2: the merged cell B2:B3"):
        opened(packed(made))


def test_a_number_shown_with_leading_zeros_keeps_them():
    made = book(Cards=[["name", "no"], ["A", 7]])
    made["Cards"]["B2"].number_format = "000"
    assert opened(packed(made))[0].top.attributes == {"no": "007"}


@settings(max_examples=40)
@given(
    st.sampled_from([PAGE, "xl/workbook.xml"]),
    st.floats(0, 1),
    st.sampled_from(["", "<", "9" * 12, '"', ' hidden="1"', "<f/>", '<mergeCell ref="A:A"/>']),
    st.integers(0, 30),
)
@example(part=PAGE, share=0, scrap="", lost=0)
def test_a_damaged_workbook_gives_a_deck_or_a_message(may_be_refused, part, share, scrap, lost):
    def damage(xml):
        at = int(share * len(xml))
        return xml[:at] + scrap + xml[at + lost :]

    with may_be_refused():
        assert len(opened(packed(book(Cards=CARDS), part, damage))[0]) >= 1

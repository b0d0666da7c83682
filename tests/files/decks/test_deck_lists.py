import csv
import io
import json
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgui import InputError, load_deck
from deckgui.core.deck_list import DeckList, Entry
from deckgui.core.jobs import finish
from deckgui.files.decks.cells import normalise_text, read_cell
from deckgui.files.decks.opening import sheet_from_text
from deckgui.files.decks.sheet import Role
from deckgui.files.decks.workbook import read_workbook
from deckgui.files.exports import deck_csv, deck_xlsx
from deckgui.files.text import decode
from tests.files.decks.support import counts, read
from tests.support import DATA

LISTS = DATA / "deck-lists"
EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))
CLEAN = "name,count,cost\nMeadow,16,0\nÉclair,4,1.5\n"


@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_files(name):
    expected = EXPECTED[name]
    if "refused" in expected:
        with pytest.raises(InputError, match=r'Line 3.*"a few"'):
            load_deck(LISTS / name)
    elif "codes" in expected:
        assert [card.code for card in load_deck(LISTS / name)] == expected["codes"]
    else:
        assert counts(load_deck(LISTS / name)) == expected["cards"]


@pytest.mark.parametrize(
    "text",
    [
        "NAME ; Qty ; Cost\r\n Meadow ; 16,0 ; 0\r\n;;\r\nÉclair;4;1,5\r\nTOTAL;20;\r\n",
        "sep=;\nname;copies;cost\nMeadow;16;0\nÉclair;4;1,5\n;20;\n",
        "My deck, version 2\n\nCard\tAmount\tcost\nMeadow\t16x\t$0\nE\u0301clair\t4\t１．５",
        '"quantity", "card name", "cost"\r"16" ,"Meadow","0"\r"4","Éclair","1,5"\r',
        "```csv\n| name | count | cost |\n|---|---|---|\n| Meadow | 16 | 0 |\n|Éclair|4|1.5|\n```",
        "name,count,cost,,\nMeadow,16,0,,\nname,count,cost,,\nGone,0,9\nÉclair,4,1.5,,\n",
    ],
)
def test_a_file_as_people_save_it_is_the_clean_deck(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding):
    assert decode(CLEAN.encode(encoding))[0] == CLEAN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("4 Стражник\r\n2 Жрец\r\n2 Барон\r\n", "cp1251"),
        ("カード名,枚数\r\n山,5\r\n島,2\r\n", "shift_jis"),
        ("4 Strażnik\n2 Książę\n3 Żołnierz\n", "cp1250"),
        ("4 森林\n2 闪电击\n3 山脉\n", "gbk"),
        ("\x1b[31mA\x03\x1b[0m K\x06\n\x1a", "ascii"),
    ],
)
def test_older_encodings_and_control_characters(text, encoding):
    assert decode(text.encode(encoding))[0] == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,count\nA,2\nB,-1", 'Line 3.*"-1"'),
        ("name,count\nA,2.5", 'Line 2.*"2.5"'),
        ("name,count\nA,", "Line 2.*empty"),
        ("name;count\nA;1.000", "Line 2.*could be 1000"),
        ('name,cost\nA,"1,234"', "Line 2.*could be 1234"),
        ("name,count\nA,2\n,3\nB,1", "Line 3.*no card name"),
        ("name,count\nEmber, the Bold,2", "Line 2.*no heading"),
        ('name,count\n"Open,2\nB,3\n', "Line 2.*quote"),
        ("name,count\nA,2\nB,3\nTotal,6", "Line 4.*says 6.*5 cards"),
        ("name,count,qty\nA,1,2", r'and "qty" \(column 3'),
        ("4 Scout\nMeadow\n2 Giant", 'Line 2.*"Meadow" has no count'),
        ("4 Scout\nSummer Bloom", 'Line 2.*"Summer Bloom" has no count'),
        ("AS KH\n10d 1X QC", 'Line 2.*"1X"'),
        ("name,count\nA,10001", "at most 10,000"),
        ("999999999999 Scout", "at most 10,000"),
        ("name\n" + "A\n" * 30_000, "at most 10,000"),
        (" \n", "no cards"),
        ("<html><body>", "not a deck list"),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_wrong_or_ambiguous_names_line_and_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "cards", "note"),
    [
        ("40 Island\n20 Scout\n\n3 Cold Snap\n", {"Island": 40, "Scout": 20}, "sideboard"),
        ("4 Island\n\n3 Scout\n", {"Island": 4, "Scout": 3}, ""),
        ("Creatures (4)\nScout x4\n// Sideboard\n1 Ice", {"Scout": 4}, "sideboard"),
        ("2 Fire // Ice [MH2]\nSB: 1 Cold Snap", {"Fire // Ice": 2}, "sideboard"),
        ("Commander\n1 Boss\n\nDeck\n1x Hut (c21) 2 [Land]", {"Hut": 1}, "outside the deck"),
        ("Sparks\n\n2 Elf (Token)\n1 1996 Champion", {"Elf (Token)": 2, "1996 Champion": 1}, ""),
        ("24 Lands\n36 Spells\nTotal: 60", {"Lands": 24, "Spells": 36}, ""),
        ("5 Lands\n2 Bog\n3 Fen\n1 Spells\n1 Zap", {"Bog": 2, "Fen": 3, "Zap": 1}, ""),
        ("Name\n2 Zap\n1 Pick a, Card", {"Zap": 2, "Pick a, Card": 1}, ""),
        ("Scout\nEmber, the Bold\nScout", {"Scout": 2, "Ember, the Bold": 1}, ""),
        ("8 Bank\n// 2 Bell", {"Bank": 8}, 'line 2 ("// 2 Bell")'),
        ("name,count\nGuard,5,,too many?", {"Guard": 5}, "Column 3 is empty"),
        ("name,cost\nA,1\nB,2\nC,X", {"A": 1, "B": 1, "C": 1}, 'is text, not numbers, because "C"'),
    ],
)
def test_notes_say_what_was_left_out_and_nothing_else(text, cards, note):
    deck, notes = sheet_from_text(text).read()
    assert counts(deck) == cards
    assert note in " ".join(notes) if note else not notes


def test_counted_playing_cards_are_a_list_and_bare_ones_are_typed():
    assert [card.code for card in read("2 Ace of spades\n1 Joker")] == [414, 414, 0]
    assert [card.code for card in read("2 of spades\n10 hearts")] == [402, 310]
    assert read("S1R1 S1R2 S1R3\nS2R1 S2R2 S2R3") == load_deck("2x3")
    assert [card.name for card in read("A♣ C♣ 21★")][1:] == ["Cavalier of clubs", "21 of trumps"]


def test_columns_can_be_corrected():
    sheet = sheet_from_text("name,cost\nMeadow,16\nScout,4")
    fixed = replace(sheet, roles=(Role.NAME, Role.COUNT))
    assert counts(fixed.read()[0]) == {"Meadow": 16, "Scout": 4}


def test_size_limits(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 10_000_001)
    (tmp_path / "big.csv").write_bytes(b" " * 10_000_001)
    for name in ("big.xlsx", "big.csv"):
        with pytest.raises(InputError, match="at most 10 MB"):
            load_deck(tmp_path / name)


def test_leading_zeros_are_kept_and_guarded():
    deck = read("count,rank,suit,no\n02,07,hearts,007\n1,8,hearts,12")
    assert [(card.name, card.attributes["no"]) for card in deck] == [
        *[("7 of hearts", "007")] * 2,
        ("8 of hearts", 12),
    ]
    assert ",'007" in decode(finish(deck_csv(deck)))[0]


@pytest.mark.parametrize("spec", ["standard", "tarot", "3x120"])
def test_built_in_decks_come_back_from_csv(spec):
    deck = load_deck(spec, copies=2, jokers=2)
    assert read(decode(finish(deck_csv(deck)))[0]) == deck


awkward = st.sampled_from(
    ["=1+1", "'=x", "Total", "name", "qty", "-", "@a", "1-2", "007", 'a"b', "a;b,c", "---", "```"]
) | st.sampled_from(["board", "'board", "set", "tags", "Sideboard", "main", "yes", "Commander"])
texts = (awkward | st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=8)).map(
    normalise_text
)


@given(st.lists(texts, max_size=3), st.data())
def test_any_edited_deck_comes_back_from_csv_and_xlsx_with_no_formula(
    may_be_refused, headings, data
):
    listed = DeckList((), ())
    for heading in headings:
        with may_be_refused():
            listed = listed.with_column(heading)
    cell = (
        st.integers(-5000, 5000)
        | st.sampled_from([1.234, -0.5])
        | texts.filter(lambda t: "," not in t).map(read_cell)
    )
    entry = st.builds(
        Entry, texts.filter(bool), st.integers(1, 3), st.tuples(*[cell] * len(listed.headings))
    )
    deck = replace(listed, entries=data.draw(st.lists(entry, min_size=1, max_size=4))).deck("")
    text = decode(finish(deck_csv(deck)))[0]
    assert read(text) == deck
    for written in (cell for row in csv.reader(io.StringIO(text)) for cell in row):
        assert not written.startswith(("=", "+", "@", "-")) or float(written) < 0
    book = finish(deck_xlsx(deck))
    assert read_workbook(book, "", limit=10**7).read()[0] == deck
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet1.xml")


pieces = st.sampled_from(
    [
        "name",
        "count",
        "rank",
        "suit",
        "4",
        "x",
        " ",
        ",",
        ";",
        "\t",
        "\n",
        "\r",
        '"',
        "AS",
        "Total",
        "Sideboard",
        "1.000",
        "²",
        "(",
        "//",
        "é",
    ]
)


@given(
    st.lists(pieces, max_size=25).map("".join).map(str.encode) | st.binary(max_size=60),
    st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"name,count\n"]),
)
def test_any_file_gives_a_deck_or_a_message(may_be_refused, tmp_path_factory, body, start):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(start + body)
    with may_be_refused():
        assert 1 <= len(load_deck(path)) <= 10_000

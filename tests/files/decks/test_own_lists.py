"""Lists and sheets as designers write them, in words that sites use for something else."""

import json

import pytest

from deckgui import InputError, load_deck
from deckgui.cli.main import run
from tests.files.decks.support import counts, notes, read, tagged

COURT = {"Guard": 5, "Priest": 2, "Baron": 2}


@pytest.mark.parametrize(
    "heading", ["Base", "Champion", "Extra", "Reserve", "Hero", "Legend", "Arena", "Battlefields"]
)
def test_among_a_designer_s_headings_an_everyday_word_is_a_kind_of_card(heading):
    text = f"Court:\n5 Guard\n\n{heading}:\n2 Priest\n\nGentry:\n2 Baron"
    assert counts(read(text)) == COURT and tagged(read(text))[heading.lower()] == 2


@pytest.mark.parametrize(
    "text",
    [
        "Base:\n2 Priest\nUnits:\n5 Guard\n2 Baron",
        "Units:\n5 Guard\n2 Baron\nChampion:\n2 Priest",
        "Units:\n2 Priest\n2 Baron\nCompanions:\n5 Guard",
        "Leader:\n1 Orla\nCourt:\n5 Guard\nReserve:\n2 Priest\nGentry:\n2 Baron",
        "Extra:\n2 Priest\nUnits:\n5 Guard\n2 Baron",
    ],
)
def test_so_it_is_wherever_no_site_would_put_it(text):
    assert counts(read(text)) == COURT


@pytest.mark.parametrize(
    "text",
    [
        "Champion:\n1 Orla\nMainDeck:\n5 Guard\nRunes:\nRune Pool:\n8 Fen",
        "Legend:\n1 Orla\nMainDeck:\n5 Guard\nRunes:\n8 Fen",
        "Leader\n1 Orla\nBase\n1 Fen\nTroops:\n5 Guard",
        "Engine:\n5 Guard\nExtra:\n2 Eel\nSide:\n1 Bell",
        "Monsters:\n5 Guard\nExtra:\n2 Eel",
        "Troupes:\n5 Guard\nRéserve:\n2 Eel",
        "Crypt (2 cards, min=4)\n2x Orla  3 ANI  Fen:4\nLibrary (5 cards)\n5x Guard",
        "5 Guard (Set1 #12)\n-------MARKET-------\n1 Eel (Set0 #3)",
        "デッキ\n5 Guard (ABC) 1\n\nサイドボード\n2 Eel (ABC) 2",
        "套牌\n5 Guard\n\n备牌\n2 Eel",
        "덱\n5 Guard\n\n사이드보드\n2 Eel",
    ],
)
def test_in_a_site_s_list_the_same_words_stay_out(text):
    assert counts(read(text)) == {"Guard": 5} and "left out" in notes(text)


def test_left_out_cards_are_named_and_have_a_way_back(tmp_path, capsys):
    path = tmp_path / "court.txt"
    path.write_text("Deck:\n5 Guard\nReserve:\n2 Priest\n2 Baron")
    assert run(["deck", "--deck", str(path)], None) == 0
    said = capsys.readouterr().err
    assert '4 cards, from "Priest" on line 4' in said and "--all-cards" in said
    assert run(["deck", "--deck", str(path), "--all-cards", "--json"], None) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["size"] == 9 and not printed.err
    whole = load_deck(path, all_cards=True)
    assert counts(whole) == COURT and whole.source is None


@pytest.mark.parametrize(
    "text",
    [
        "Guard (5)\nPriest (2)\nBaron (2)",
        "Guard - 5\nPriest - 2\nBaron - 2",
        "Guard (5)\nPriest (2)\nBaron (2)\nSideboard (1)\nEel (1)",
        "Guard x5, Priest x2, Baron x2",
        "Court (7)\n" + "Guard\n" * 5 + "Priest\n" * 2 + "\nLands (2)\nBaron\nBaron",
        "Guard::5\nPriest::2\nBaron::2",
        "5 Guard, 2x Priest; 2 Baron",
        "1. 5x Guard\n2. 2x Priest\n3. 2x Baron",
        "5 Guard // or six?\n2 Priest\n2 Baron",
        "- Guard\n" * 5 + "* Priest\n" * 2 + "• Baron\n" * 2,
        "7 LANDS (9)\n5 Guard\n2 Priest\n2 CREATURES\n2 Baron",
        "Trainer: 3\n5 Guard 30C 12\n2 Priest ABC 1\n2 Baron ABC 2",
        "Card,# of copies\nGuard,5\nPriest,2\nBaron,2",
        "Title,Number in deck\nGuard,5\nPriest,2\nBaron,2",
        "No,Unit,Qty\n1,Guard,5\n2,Priest,2\n3,Baron,2",
        "Название;Количество\nGuard;5\nPriest;2\nBaron;2",
        "カード名,枚数\nGuard,5\nPriest,2\nBaron,2",
        "Name,Count,,Sums\nGuard,5,,All,9\nPriest,2\nBaron,2\n,,,Most,5",
        "Name,Count\nGuard,5,,too many?\nPriest,2\nBaron,2",
    ],
)
def test_ways_of_writing_one_deck(text):
    assert counts(read(text)) == COURT


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Guard: 5\nChampion: 2\nBase: 1", {"Guard": 5, "Champion": 2, "Base": 1}),
        ("Guard (5)\nHero (2)\nExtra (1)", {"Guard": 5, "Hero": 2, "Extra": 1}),
        ("Red (1)\nRed (2)\nBlue (1)", {"Red (1)": 1, "Red (2)": 1, "Blue (1)": 1}),
        ("Draw 2\nMove\nSteal", {"Draw 2": 1, "Move": 1, "Steal": 1}),
        ("4 Guard, 2 mana", {"Guard, 2 mana": 4}),
        ("name\nEel (7)\nOar (3)\nFen (5)", {"Eel (7)": 1, "Oar (3)": 1, "Fen (5)": 1}),
        ("1. Guard\n2. Priest", {"Guard": 1, "Priest": 1}),
        ("3:01AB001\n2:01AB002", {"01AB001": 3, "01AB002": 2}),
        ("2 ebb // flow\n1 Ebb // Flow", {"ebb // flow": 2, "Ebb // Flow": 1}),
        ("Colour,Value,Count\nRed,0,1\nRed,Skip,2", {"Red 0": 1, "Red Skip": 2}),
        ("name,count,card count\nGuard,5,9", {"Guard": 5}),
        ("beast height speed\nEel 1 4\nHeron 6 2.5", {"Eel": 1, "Heron": 1}),
    ],
)
def test_a_number_is_a_count_only_where_the_whole_list_says_so(text, cards):
    assert counts(read(text)) == cards


def test_a_designer_s_word_alone_in_a_row_takes_no_rows_out_of_a_sheet():
    with pytest.raises(InputError, match='count of "Base" is empty'):
        read("name,count\nGuard,5\nBase,\nKeep,2")


def test_faces_in_words_are_playing_cards():
    deck = read("face,suit,value\nking,spades,13\nten,spades,10\ntwo,clubs,2")
    assert [(card.code, card.value) for card in deck] == [(413, 13), (410, 10), (102, 2)]
    assert read("face,suit\nace,clubs\njoker,joker").cards[1].code == 0


def test_an_empty_column_between_a_card_s_own_columns_loses_nothing():
    assert read("name,count,,cost\nGuard,1,,3").columns["cost"] == (3,)
    with pytest.raises(InputError, match="under no heading"):
        read("name,count,cost\nEmber, the Bold,2,3")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        (
            "5 terrains\n3 Bog\n2 Fen\n\n6 autres sorts\n4 Gust\n2 Hex",
            {"Bog": 3, "Fen": 2, "Gust": 4, "Hex": 2},
        ),
        ("24 Lands\n12 Bog\n8 Fen\n4 Tarn", {"Bog": 12, "Fen": 8, "Tarn": 4}),
        ("9 Bog\n\n5 Sideboard Cards\n3 Gust\n2 Hex", {"Bog": 9}),
        ("Heron x3\n7 Silver Eels x2", {"Heron": 3, "7 Silver Eels": 2}),
        ("4 Potion x2\n3 Shield x5", {"Potion x2": 4, "Shield x5": 3}),
        (
            "2 Eel ABC 1\n1 Cod DEF-GG 39\n1 Ray GHI 2\n1 Dab ABCDALT 127",
            {"Eel": 2, "Cod": 1, "Ray": 1, "Dab": 1},
        ),
        ("Ramp\n1 Bog\n\nTokens\n1 Nest\n\nDraw\n1 Hex", {"Bog": 1, "Nest": 1, "Hex": 1}),
        ("Ramp\n1 Bog\n\nDraw\n1 Hex\n\nTokens\n1 Chick", {"Bog": 1, "Hex": 1}),
        ("section,count,name\ncommanders,1,Orla\nnonlands,1,Hex\noutside,1,Fog", {"Hex": 1}),
        ("Anzahl;Kartenname;Bereich\n4;Hex;Hauptdeck\n3;Fog;Sideboard", {"Hex": 4}),
    ],
)
def test_a_line_is_read_in_the_light_of_the_others(text, cards):
    assert counts(read(text)) == cards


def test_a_sideboard_under_an_unknown_column_heading_is_left_out():
    assert counts(read("qty,name,type\n4,Hex,Main\n3,Fog,Sideboard")) == {"Hex": 4}


@pytest.mark.parametrize(
    "form",
    [
        *(f"{{}}{end}" for end in ("\v", "\x85", "\u2028", "\u2029", "\r\r\n", ",,\n", ";\n")),
        *(f"{bullet}{{}}\n" for bullet in ("◦ ", "– ", "•", "\uf0b7\t")),
        "\u200e{}\n",
        "\u202a{}\u202c\n",
        '"{}"\n',
    ],
)
def test_a_list_that_came_through_a_word_processor_a_chat_or_a_spreadsheet(form):
    text = "".join(form.format(f"{count} {name}") for name, count in COURT.items())
    assert counts(read(text)) == COURT


def test_counts_in_wide_digits():
    assert counts(read("５ Guard\n２ Priest\nBaron ×２")) == COURT


def test_an_invisible_mark_makes_no_other_card():
    assert counts(read("name,count\nGuard,4\n\u200eGu\xadard,1")) == {"Guard": 5}

"""Files as people write them are read right, or refused with their readings. A bar ends a line."""

import json
import shlex
from collections import Counter
from fractions import Fraction

import pytest

from deckgui import InputError, ask, load_deck
from deckgui.files.decks.opening import sheet_from_text
from tests.files.decks.support import counts, tagged

COLOURS = ("Red", "Blue")
MARSH = {"Skiff": 4, "Heron": 2, "Orla": 1}


def read(text, read_as=None):
    return sheet_from_text(text.replace("|", "\n"), read_as=read_as).read()[0]


@pytest.mark.parametrize(
    "text",
    [
        "4 Skiff 2 Heron 1 Orla",
        "4 Skiff, 2 Heron and 1 Orla",
        "4 Skiff + 2 Heron|1 Orla",
        "4x Skiff 2x Heron|1x Orla",
        "Boats: 4 Skiff, 2 Heron|People:|1 Orla",
        "Skiff: 4, Heron: 2, Orla: 1",
        "Skiff x4, Heron x2, Orla",
        "Skiff 4x|Heron (2x)|Orla - x1",
        "Skiff x 4|Orla|Heron x 2",
        "Orla|Skiff ×4|Heron ×2|Total: 7",
        "Marsh||4x Skiff|Orla|2x Heron",
        "Skiff 4|Heron 2|Orla 1|Total 7",
        "Tier 2:|-4x Skiff|-2x Heron||Tier 1:|-1x Orla",
        "-4 Skiff|-2 Heron|-1 Orla",
        "> 4 Skiff|> 2 Heron|> 1 Orla",
        "7 cards|4 Skiff|2 Heron|1 Orla",
        "Marsh (7 cards)||4 Skiff|2 Heron|1 Orla",
        "Marsh|4 Skiff (ABC) 1|2 Heron (ABC) 2|1 Orla (XYZ) 9",
        "My deck|4 Skiff|2 Heron|1 Orla",
        "2024 Worlds||4 Skiff|2 Heron|1 Orla",
        "slow-tide-|Fen Works: Built to Last||Agenda (7)|4x Skiff|2x Heron|1x Orla",
        "Main (7)|Boats (4)|4 Skiff|Others (3)|2 Heron|1 Orla",
        "Creatures (6)|Skiff (4)|Heron (2)|Lands (1)|Orla (1)",
        "Marsh|# 4x (1) Skiff|# 2x (3) Heron|# 1x (5) Orla|AAECAQcAAA==|Have fun",
        "4,Skiff|2,Heron|1,Orla",
        "4.0,Skiff|2.0,Heron|1.0,Orla",
        "４,Skiff|２,Heron|１,Orla",
        "Skiff\t4|Heron\t2|Orla\t1|Total\t7",
        "4;Skiff;boat|2;Heron;bird|1;Orla;person",
        "Name,Cnt|Skiff,4|Heron,2|Orla,1",
        "Name,Card count|Skiff,4|Heron,2|Orla,1",
        "id,set name,Front Name,Qty|1,Fen,Skiff,4|2,Bog,Heron,2|3,Tarn,Orla,1",
        "4 copies of Skiff|2 copies of Heron|1 copy of Orla",
        "Skiff (4 cards)|Heron (2 cards)|Orla (1 card)",
        "Skiff - 4 cards|Heron - 2 cards|Orla - 1 card",
        "Skiff (4 Stück)|Heron (2 Stück)|Orla (1 Stück)",
        "Skiff 4枚|Heron2枚|Orla 1枚",
        "Skiff — 4 шт.|Heron — 2 шт.|Orla — 1 шт.",
        "4\tSkiff\t$ 12.00|2\tHeron\t$ 0.40|1\tOrla\t$ 1,200.00",
        "4 Skiff A1 96|2 Heron P-A 5|1 Orla A1a 68",
        "Deck of 7 cards|4 Skiff|2 Heron|1 Orla",
        "BOATS|Skiff|Skiff|Skiff|Skiff||OTHERS|Heron|Heron|Orla",
        "Boats|- Skiff|- Skiff|- Skiff|- Skiff|Others|- Heron|- Heron|- Orla",
        "Boats|1. Skiff|2. Skiff|3. Skiff|4. Skiff||Others|1. Heron|2. Heron|3. Orla",
        "name,kind,count|Skiff,a,4|Heron,a,2|Water Total,,6|Orla,b,1|Land Total,,1|Total,,7",
        "name,count|Skiff,4|Heron,2|Total boats,6|Orla,1|Total people,1",
        "name,count|Skiff,4|Heron,2|,6|Orla,1|,1",
        "name,count,cost|CREATURES,,|Heron,2,1|Orla,1,1|SPELLS,,|Skiff,4,2",
        "name,kind,count|Skiff,a,4|Total,,4|Heron,b,2|Orla,b,1|Total,,3",
    ],
)
def test_an_ordinary_file_is_read_with_no_question(text):
    assert counts(read(text)) == MARSH


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1 of Cups|2 of Cups|Page of Cups", ["1 of Cups", "2 of Cups", "Page of Cups"]),
        ("1 de copas|12 de oros", ["1 de copas", "12 de oros"]),
        ("0 Fool|1 Magician|2 Priestess", ["Fool", "Magician", "Priestess"]),
        ("Red 1|Red 2|Red 3||Blue 1|Blue 2|Blue 3", [f"{c} {n}" for c in COLOURS for n in "123"]),
        ("Draw 2 cards|Skip|Turn", ["Draw 2 cards", "Skip", "Turn"]),
        ("1 each of Red and Blue|1 each of Oak, Ash", ["Red", "Blue", "Oak", "Ash"]),
        ("# (1) Ant|# (2) Bee|#|eyJDYXJkcyI6W3siQ2FyZERlZiJ9XX0=|# To use it", ["Ant", "Bee"]),
        ("name,count|Moon,1|Total Eclipse,1", ["Moon", "Total Eclipse"]),
        ("1) Oak|2) Ash|4) Elm", ["Oak", "Ash", "Elm"]),
        (
            "My deck||Ace of spades|2 of clubs|3 of clubs",
            ["Ace of spades", "2 of clubs", "3 of clubs"],
        ),
        ("AS KH|QD|Total: 3", ["Ace of spades", "King of hearts", "Queen of diamonds"]),
        ("1 Level 1 Wizard|1 Level 2 Wizard", ["Level 1 Wizard", "Level 2 Wizard"]),
        ("1 Lending 100,000 Arrows|1 Oak", ["Lending 100,000 Arrows", "Oak"]),
        ("Red Joker|2 of clubs|3 of clubs", ["Red Joker", "2 of clubs", "3 of clubs"]),
        ("Ember, the Bold|Orla, Tide Warden", ["Ember, the Bold", "Orla, Tide Warden"]),
        ("#,Name|1,Oak|2,Ash|3,Elm|4,Yew", ["Oak", "Ash", "Elm", "Yew"]),
        ("colour,number|red,1|red,2|blue,1", ["red 1", "red 2", "blue 1"]),
        ("a,b,c,d|1,2,3,4|1,2,3,5|1,2,3,4", ["Card 1", "Card 2", "Card 1"]),
        ("name,count|D6,1|Sword,1|Shield,1", ["D6", "Sword", "Shield"]),
    ],
)
def test_a_number_that_is_no_count_makes_one_card(text, names):
    assert [card.name for card in read(text)] == names


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("1 Oak|2 Ash|3 Elm|4 Yew", {"numbering": 4, "counts": 10}),
        ("101 Oak|102 Ash|103 Elm", {"numbering": 3, "counts": 306}),
        ("001 Oak|004 Ash|007 Elm", {"numbering": 3, "counts": 12}),
        ("1066 Hastings|1666 Fire|1215 Charter", {"numbering": 3, "counts": 3947}),
        (
            "25 km: 10|50 km: 12|Green light: 14",
            {"last": 36, "first,cards": 76, "first,not-cards": 75},
        ),
        ("1 point - 10|2 points - 8", {"last": 18, "first": 3}),
        ("four Skiff|two Heron", {"counts": 6, "names": 2}),
        ("Cups|Ace of Cups|Page of Cups||Majors|Fool|Sun", {"headings": 4, "cards": 6}),
        ("Rooms: Hall, Shed, Den, Loft|Tools: Awl, Saw, Axe, Hoe", {"several": 8, "one-a-line": 2}),
        (
            "Name,2 players,3 players|Ash,4,6|Elm,3,5",
            {"column-2": 7, "column-3": 11, "one-each": 2},
        ),
        ("Draw 2|Move 3|Steal 1", {"counts": 6, "names": 3}),
        ("Eel - 47|Oar - 13|Fen - 51", {"counts": 111, "names": 3}),
        ("Skiff (4)|Bank (8)", {"counts": 12, "names": 2}),
        ("Duchess|5 Sentry|1 Abbot", {"cards": 7, "not-cards": 6}),
        ("Boats|Orla|Skiff x2||Birds|Heron x2|Tern", {"cards": 8, "headings": 6}),
        ("Marsh||Skiff|Heron", {"cards": 3, "title": 2}),
        ("5 Red 3 Blue|2 Green", {"several": 10, "one-a-line": 7}),
        ("5 hearts|3 spades", {"ranks": 2, "counts": 8}),
        ("4 of Bolt|2 of Shock", {"ranks": 2, "counts": 6}),
        ("40 Red||12 Wild", {"inside": 52, "outside": 40}),
        ("Deck:|8 Bank|Varalla:|2 Bell", {"inside": 10, "outside": 8}),
        ("7 Court|5 Guard|2 Abbot||6 Folk|3 Smith|3 Cook", {"sizes": 13, "no-sizes": 26}),
        ("24 Lands|10 Flat|10 Bank", {"no-sizes": 44}),
        ("Name,Cost,Num|Mill,2,6|Baker,3,|Well,1,2", {"column-3": 9, "one-each": 3}),
        ("Kortti;Määrä|Ash;4|Spark;3", {"column-2": 7, "one-each": 2}),
        ("hearts,13|spades,12", {"ranks": 2, "counts": 25}),
        ("Ash,4,1|Spark,3,2", {"column-2": 7, "column-3": 3, "one-each": 2}),
        ("Scout,red|Knight,blue|Zap,green", {"header": 2, "no-header": 3}),
        ("Elms|1 Oak|2 Ash|3 Yew", {"cards": 7, "not-cards,numbering": 3, "not-cards,counts": 6}),
    ],
)
def test_each_reading_is_offered_with_its_size_and_can_be_chosen(text, sizes):
    with pytest.raises(InputError) as refusal:
        read(text)
    readings = refusal.value.readings
    assert readings == tuple(f"--read-as {words}" for words in sizes)
    for reading, size in zip(readings, sizes.values(), strict=True):
        assert f": {size:,} cards" in reading.meaning and len(read(text, reading)) == size


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Red: 1, 1, 2, 3|Blue: 1, 2, 2, 2",
            {"Red 1": 2, "Red 2": 1, "Red 3": 1, "Blue 1": 1, "Blue 2": 3},
        ),
        ("Hearts: A A 10 10", {"Ace of hearts": 2, "10 of hearts": 2}),
    ],
)
def test_a_label_before_ranks_is_part_of_each_name(text, expected):
    assert counts(read(text, "several")) == expected


def test_a_markdown_table_may_end_in_a_bold_total():
    rows = ["Card | Count", "---|---:", "Skiff | 4", "Heron | 2", "Orla | 1", "**Total** | **7**"]
    table = "\n".join(f"| {row} |" for row in rows)
    assert counts(sheet_from_text(table).read()[0]) == MARSH


def test_the_command_and_load_deck_refuse_with_the_option_that_settles_it(tmp_path, cli):
    path = tmp_path / "marsh.csv"
    path.write_text("name,number\nFlat,20\nHeron,4\n")
    status, printed, said = cli("deck", "--deck", path, "--json")
    assert (status, printed) == (2, "")
    option = next(line for line in said.splitlines() if "--read-as" in line)
    assert json.loads(cli("deck", "--deck", path, "--json", *shlex.split(option))[1])["size"] == 24
    with pytest.raises(InputError, match="copies"):
        load_deck(path)
    assert len(load_deck(path, read_as="one-each")) == 2
    for spec in (path, "standard"):
        with pytest.raises(InputError, match="no reading"):
            load_deck(spec, read_as="one-each,numbering")


@pytest.mark.parametrize(
    "form",
    [
        *(f"5 Sentry|2 Abbot|{total}" for total in ("Total: 9", "9 cards", "(9 cards total)")),
        *(f"{top}|5 Sentry|2 Abbot" for top in ("9 cards", "Deck (9)", "Cards: 9", "9-card deck")),
        *(f"{top}|5 Sentry|2 Abbot" for top in ("Guards (9)", "// Lands (9)", "# Court (9 cards)")),
        "9 Lands|5 Bog|2 Fen||8 Creatures|4 Heron|4 Eel",
        "4 Flat|Sideboard (9)|7 Bank",
        "Lands (9)" + "|Bog" * 7,
        "AS KH QD JC TS 9H 8D|Total: 9",
        "Court (9 cards)|name,count|Sentry,5|Abbot,2",
    ],
)
def test_a_total_that_disagrees_stops_the_reading(form):
    with pytest.raises(InputError, match="says 9, but the list holds 7 cards"):
        read(form)


@pytest.mark.parametrize(
    ("text", "heading", "cells"),
    [
        ("1 Pup (XCG) (KT03-014)|1 Pup (XCG) (KT07-052)", "number", ("KT03-014", "KT07-052")),
        ("1 Pup KT03-014|1 Pup KT07-052", "number", ("KT03-014", "KT07-052")),
        ("1x Pup [0]|1x Pup [3]", "level", (0, 3)),
        ("Pokémon: 2|1 Pup ABC 12|1 Pup XYZ 4", "set", ("ABC 12", "XYZ 4")),
        ("Packs: Core|1x Pup (Core)|1x Pup (Deep Sea)", "set", ("Core", "Deep Sea")),
        ("1 Pup [small]|1 Pup [large]", "tags", ("small", "large")),
        ("Red:|1 Pup|Blue:|1 Pup", "tags", ("Red", "Blue")),
        ("name,set|Pup,base|Pup,moon", "set", ("base", "moon")),
        ("1 Pup - Brave|1 Pup - Shy", "name", ("Pup - Brave", "Pup - Shy")),
        ("1 Pup (HP)|1 Pup (MP)", "name", ("Pup (HP)", "Pup (MP)")),
        ("1 Pup (ATK)|1 Pup (DEF)", "name", ("Pup (ATK)", "Pup (DEF)")),
    ],
)
def test_what_tells_two_cards_apart_is_kept_and_their_plain_name_means_both(text, heading, cells):
    deck = read(text)
    assert deck.columns[heading] == cells
    for question in ("pup == 2", 'count(name == "Pup") == 2'):
        assert ask(deck, question, 2, deals=0).exact[True] == 1


@pytest.mark.parametrize(
    "word", ['"Eclair Noir"', '"éclair noir"', "pokemon", "pokémon", 'count(tags == "pokemon")']
)
def test_a_card_or_a_tag_is_asked_for_with_or_without_accents(word):
    deck = read("3 Éclair Noir (Night Shift) #Pokémon|7 Bank")
    assert tagged(deck) == {"pokémon": 3}
    assert ask(deck, f"{word} >= 1", 1, deals=0).exact[True] == Fraction(3, 10)


WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANKS = (*WORDS, "jack", "queen", "king", "ace")
SUITS = ("clubs", "diamonds", "hearts", "spades")


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("card,points", "{rank} of {suit},1"),
        ("name,suit", "{rank} of {suit},{suit}"),
        ("name,count", "{rank}_of_{suit},1"),
        ("name", "{suit} {rank}"),
        ("rank,suit", "{rank},{suit}"),
        ("value,suit", "{rank},{suit[0]}"),
        ("", "{rank},{suit}"),
        ("", "{suit};{rank}"),
        ("", "1x {rank} of {suit}"),
    ],
)
def test_playing_cards_keep_their_faces_however_they_are_spelt(header, form):
    rows = [form.format(rank=rank, suit=suit) for suit in SUITS for rank in RANKS]
    assert [card.face for card in read("|".join([header, *rows]))] == list(load_deck())


def test_a_card_that_no_deck_has_still_has_the_rank_and_suit_of_its_name():
    deck = read("|".join(f"{rank} of hearts" for rank in range(1, 14)))
    assert deck.columns["rank"] == tuple(range(1, 14))
    assert Counter(deck.columns["suit"]) == {3: 13}


def test_a_pointer_to_a_file_is_no_deck():
    with pytest.raises(InputError, match="Git LFS"):
        read("version https://git-lfs.github.com/spec/v1|oid sha256:68566dc6|size 18422")

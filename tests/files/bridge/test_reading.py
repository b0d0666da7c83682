import json
import re
from dataclasses import replace
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgui.core.deck import STANDARD, Deck
from deckgui.core.errors import InputError
from deckgui.core.jobs import finish
from deckgui.core.table import Table, write_hands
from deckgui.files import formats
from deckgui.files.bridge.reading import holds_deals, map_to_deck, open_deals, read_deals
from deckgui.files.bridge.writing import describe_losses, export_boards
from deckgui.files.saved.document import Document, from_json, to_json
from deckgui.files.text import decode
from tests.files.bridge.other_reader import read_back
from tests.support import DATA, ROOT

HANDS = N, E, S, W = [
    "AKQT2.J93..87654",
    "J98.AKQ.AKQ2.T32",
    "76.T876.JT987.AK",
    "543.542.6543.QJ9",
]
DEAL = " ".join(HANDS)
LIN = "st||md|2S67H678TD789TJCKA,S543H542D6543CQJ9,SAKQT2HJ93DC87654,|rh||ah|Board 12|sv|n|pg||"
UNTIDY = f"""\ufeff% PBN 2.1 [Deal "N:not one"]
[Event "A {{brace; and \\"quotes\\""]
[Board "3"]
[Dealer "W"]

Results from the club
[Deal "S:{S} {W} {N.replace("T", "10")} {E}"] ; [Board "99"]
{{ a comment

[Deal "N:not one"] }}
[Vulnerable "Both"] [Board "17"]
[Dealer "E"]
[Auction "E"]
1NT Pass "a {{ in a string" 3NT AP

[Board "18"]
[Deal "?"]

[Board "5"]
[Dealer "?"]
[Vulnerable "Love"]
[Deal "W:- {N} {E} {S}"]
[Board "6"]
[Dealer "S"]
[Vulnerable "-"]
[Deal "#"]
"""
WRITTEN = """North: ♠AKQT2 ♥J93 ♦- ♣87654
East: ♠J98 ♥AKQ ♦AKQ2 ♣T32
South: ♠76 ♥T876 ♦JT987 ♣AK
West: ♠543 ♥542 ♦6543 ♣QJ9"""
COMPASS = """
          ♠ A K Q 10 2
          ♥ J 9 3
          ♦ —
          ♣ 8 7 6 5 4
♠ 5 4 3               ♠ J 9 8
♥ 5 4 2               ♥ A K Q
♦ 6 5 4 3             ♦ A K Q 2
♣ Q J 9               ♣ 10 3 2
          ♠ 7 6
          ♥ 10 8 7 6
          ♦ J 10 9 8 7
          ♣ A K
"""
LETTERS = str.maketrans("♠♥♦♣", "SHDC")
CLASS = f"""[Event "Tuesday \\"class\\""]
[Site "Zürich"]
[Date "2024.03.05"]
[North "Ann"]
[Board "7"]
[Deal "N:{DEAL}"]
[Contract "4S"]
[Declarer "N"]
[Result "10"]
[Room "Open"]
{{Raise the weak two}}
[Auction "N"]
2S X 4S AP

[Board "12"]
[Site "#"]
[Deal "N:{DEAL}"]
"""


def read(text):
    assert holds_deals(text)
    return finish(read_deals(text, ""))


def dotted(hand):
    cards = [STANDARD.cards[place] for place in hand]
    suits = ([card for card in cards if card.suit == suit] for suit in (4, 3, 2, 1))
    return ".".join("".join("..23456789TJQKA"[card.rank] for card in suit) for suit in suits)


def told(deal_set):
    return [(b.number, b.conditions, list(map(dotted, b.hands))) for b in deal_set.boards]


@pytest.mark.parametrize("ends", ["\n", "\r\n", "\r", "\r\r\n"])
def test_an_untidy_file(tmp_path, ends):
    (path := tmp_path / "club.pbn").write_bytes(UNTIDY.replace("\n", ends).encode())
    assert told(finish(open_deals(path))) == [
        (17, ["dealer E", "all vulnerable"], HANDS),
        (5, ["none vulnerable"], HANDS),
        (6, ["dealer S", "none vulnerable"], HANDS),
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"N:{DEAL}",
        f'"w: {W} {N} {E} {S}"'.lower(),
        f"E:{E} {S} {W}",
        f"S:{S} - {N} {E}",
        DEAL.replace("..", ".-."),
        "\n\n".join(HANDS),
        f"North: {N}\nSouth: {S}\nWest: {W}\nEast: {E}",
        f"```\nn {N} e {E} s {S} w {W}\n```",
        WRITTEN,
        WRITTEN.lower().replace("♥", "♡\ufe0f").replace("♦-", "♦ void").replace("t2", " 10 2"),
        WRITTEN.translate(LETTERS),
        re.sub(r"(?m)^(.)\w+:", r"\1", WRITTEN).translate(LETTERS).replace("D- ", ""),
        re.sub(r"(?m)^(.)\w+", r"\1", re.sub("[♠♥♦♣]", r"\g<0>: ", WRITTEN)).translate(LETTERS),
        "\n\n".join(reversed(WRITTEN.splitlines()[1:])),
        re.sub("[♠♥♦♣]", "", WRITTEN),
        re.sub(r"([♠♥♦♣])(\S+)", r"\2\1,", WRITTEN),
        WRITTEN.replace(" ", "\n"),
        WRITTEN.replace("\n", "  "),
        WRITTEN.replace("♠", "Spades ").replace("♣", "clubs: "),
        COMPASS,
        COMPASS.translate(LETTERS),
        "North" + COMPASS.replace("♠ 5", "West  East\n♠ 5").replace("♠ 7", "South\n♠ 7"),
    ],
)
def test_a_pasted_deal(text):
    assert told(read(text)) == [(1, [], HANDS)]


def test_written_deals_with_headings_and_hands_as_copied():
    text = f"Board 3 · dealer S · EW vulnerable\n{WRITTEN}\nBoard 9\nDlr: West\nVul: N/S{COMPASS}"
    assert told(read(f"{text}{COMPASS}")) == [
        (3, ["dealer S", "EW vulnerable"], HANDS),
        (9, ["dealer W", "NS vulnerable"], HANDS),
        (3, [], HANDS),
    ]
    assert told(read(write_hands(read(DEAL).laid_on(Table.new(STANDARD))))) == [(1, [], HANDS)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WRITTEN.replace("East", "Eest"), "Line 2: .* such as North: ♠KQJ962"),
        (WRITTEN + "\nWhat do you bid?", "Line 5: .* such as"),
        (re.sub(r"\w+: ", "", WRITTEN), "who holds which cards. .* such as"),
        (WRITTEN.replace("South: ", ""), "who holds which"),
        (COMPASS.replace("♦ 6 5 4 3", ""), "who holds which"),
        ("♠AKQT2 ♥J93 ♦- ♣87654", "who holds which"),
        (WRITTEN.replace("East", "North"), "two hands for North"),
        (WRITTEN.replace("QJ9", "QJ"), "West has 12 cards, and nobody has 9♣"),
        (WRITTEN.replace("543", "xxx"), "not a rank"),
        (WRITTEN + "\nDealer N", "Line 5: put this before its deal"),
    ],
)
def test_what_looks_like_a_deal_is_read_or_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_tags_come_round_in_their_own_format_and_are_named_in_another():
    opened = from_json(json.loads(json.dumps(to_json(Document(deal_set=read(CLASS)))))).deal_set
    text = finish(export_boards(opened, STANDARD, formats.PBN)).decode()
    first, second = text.split("\r\n\r\n")
    assert all(line in first for line in CLASS.splitlines()[:13] if "Deal" not in line)
    assert "UTF-8" in first and '[Dealer "N"]' in first  # From the auction.
    assert '[Event "?"]\r\n[Site "Zürich"]' in second and '[Contract "?"]' in second
    assert not describe_losses(opened, formats.PBN)
    assert re.search(
        "the auction .*Contract.* only an export as PBN", describe_losses(opened, formats.LIN)
    )
    assert not describe_losses(read(f"pn|S,W,N,E|{LIN}"), formats.PBN)


def test_several_deals_partial_ones_and_lin():
    assert told(read(f"N:{N} - {S} -\nBoard 9: {DEAL}\n{N} {E} {S}\nBoard 4\nW {W}")) == [
        (1, [], [N, "...", S, "..."]),
        (9, [], HANDS),
        (3, [], HANDS),
        (4, [], ["...", "...", "...", W]),
    ]
    board = (12, ["dealer W", "NS vulnerable"], HANDS)
    assert told(read(f"{LIN}\n{LIN}")) == [board]
    assert told(read(f"https://example.org/handviewer.html?lin={quote(LIN)}")) == [board]
    assert told(read(f'[Board "4"]\n\n[Deal "{DEAL}"]\n\n[Dealer "S"]')) == [
        (4, ["dealer S"], HANDS)
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("QJ9", "QJT", "Board 7: 10♣ is there twice, with East and West."),
        ("QJ9", "QQ9", "Board 7: Q♣ is there twice, with West."),
        ("QJ9", "QJ", "Board 7: West has 12 cards, and nobody has 9♣."),
        (f"AK {W}", "AK9 543.542.6543.QJ", "Board 7: South has 14 cards, not 13."),
        (f"AK {W}", "A -", "Board 7: South has 12 cards, not 13."),
        ("QJ9", "QJx", 'Board 7: "X" in "QJx" is not a rank.'),
        ("J93..", "J93.", "is not a hand"),
        (f" {S} {W}", "", "cut short"),
        (W, f"{W} {W}", "two hands for North"),
        ("N:", "N E S W ", 'No hand follows "N"'),
        ('"EW"', '"Red"', 'Board 7: "Red" is not a vulnerability.'),
        ('"7"', '"7b"', 'number "7b" is not'),
        ('QJ9"]', "QJ9", "Line 3: the tag"),
        ("[Vul", "{[Vul", "Line 2: the comment"),
        ("[Vul", "".join(f'[T{n} "##x"]' for n in range(51)) + "[Vul", "More than 50 tags"),
        (DEAL, "- - - -", "There is no deal"),
    ],
)
def test_nothing_is_guessed(old, new, message):
    with pytest.raises(InputError) as refusal:
        read(f'[Board "7"]\n[Vulnerable "EW"]\n[Deal "N:{DEAL}"]'.replace(old, new))
    assert message in str(refusal.value)


@given(st.sampled_from([UNTIDY, LIN, f"N:{DEAL}", WRITTEN, COMPASS]), st.data())
def test_damaged_text_is_refused_or_gives_sound_hands(may_be_refused, text, data):
    at = data.draw(st.integers(0, len(text)))
    typed = data.draw(st.text('AT2ß.-:|," \n[]{}S', max_size=2))
    with may_be_refused():
        boards = finish(read_deals(text[:at] + typed + text[at + 1 :], "")).boards
        assert boards
        for board in boards:
            assert {len(hand) for hand in board.hands} <= {0, 13} and board.laid == board.hands


def test_no_deck_list_is_taken_for_deals():
    folders = (DATA / "deck-lists", DATA / "exports", ROOT / "resources/decks")
    files = [file for folder in folders for file in folder.iterdir() if file.suffix != ".xlsx"]
    texts = [decode(file.read_bytes())[0] for file in files]
    texts += ["4 S.H.I.E.L.D. Agent\n2 Wait...\n1 v1.2.3.4\n3 [Deal] Damage", "md|sh\nMD|3"]
    cards = [rank + suit for suit in "♠♥♦♣" for rank in "AKQJT98765432"]
    for spelt in (cards, [card[::-1] for card in cards], [f"4 {card}" for card in cards]):
        for text in (" ".join(spelt), ", ".join(spelt), "\n".join(spelt)):
            texts += [text, text.translate(LETTERS)]
    for suits in ("SHDC", "♠♥♦♣", ("Spades", "Hearts", "Diamonds", "Clubs")):
        texts.append("\n".join(f"{r}\t{suit}\t{r}\t4\t2" for r in "AK98" for suit in suits))
    texts += ["North\nEast\nSouth\nWest", "4 North Wind\nEast: 4\nWest, 22, 23, 24, 25, 26, 27"]
    assert len(texts) > 20 and not any(map(holds_deals, texts))


def test_what_endplay_writes():
    endplay = pytest.importorskip("endplay")
    from endplay.parsers import lin, pbn
    from endplay.types import Bid, Board, Player, Vul

    deal = endplay.Deal(f"N:{DEAL}")
    auction = [Bid(call) for call in ("1NT", "P", "P", "P")]
    boards = [
        Board(deal, auction, board_num=21, dealer=Player.west, vul=Vul.both),
        Board(deal, board_num=2, dealer=Player.south, vul=Vul.ew),
    ]
    for writer in (pbn, lin):
        assert told(read(writer.dumps(boards))) == [
            (21, ["dealer W", "all vulnerable"], HANDS),
            (2, ["dealer S", "EW vulnerable"], HANDS),
        ]


@pytest.mark.parametrize("kind", ["pbn", "lin"])
def test_a_board_keeps_its_own_through_another_deck_a_save_and_an_export(kind):
    deck = Deck(STANDARD.cards[7:] + STANDARD.cards[:7])
    document = Document(deal_set=map_to_deck(read(UNTIDY.replace('"a { in a string"', "")), deck))
    saved = from_json(json.loads(json.dumps(to_json(document))))
    assert saved == document
    data = finish(export_boards(saved.deal_set, deck, formats.BOARDS[kind]))
    assert told(read(data.decode()))[0] == (17, ["dealer E", "all vulnerable"], HANDS)
    numbers, dealers, vulnerable, hands = zip(*read_back(data, kind), strict=True)
    assert (numbers, vulnerable, hands) == ((17, 5, 6), ("both", "none", "none"), (HANDS,) * 3)
    if kind == "lin":  # Without an auction, endplay passes over PBN's Dealer tag.
        assert dealers == ("east", "north", "south")


def test_piles_that_are_named_for_seats_are_written_there():
    renamed = replace(read(DEAL), names=("south", "lho", "north", "rho"))
    data = finish(export_boards(renamed, STANDARD, formats.PBN))
    assert f'[Deal "N:{S} {E} {N} {W}"]' in data.decode()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"at": 0', '"at": 3'),
        ('"dealer": "E"', '"dealer": []'),
        ("[[51,", "[[52,"),
        ("[[51,", "[7, [51,"),
        ('"north", ', ""),
        ('"title": ""', '"title": 1'),
        ('"title": ""', '"title": "", "own_title": 1'),
        ('"title": ""', '"title": "", "dealer": "X"'),
        ('"number": 5', '"number": 5, "unedited": [[1]]'),
        ('"number": 5', '"number": 5, "tags": {"a b": ""}'),
        ('"number": 5', '"number": 5, "tags": []'),
        ('"tables": [', '"tables": [[["Site", 1, ""]], '),
        ('"tables": [', '"tables": [7, '),
        ('"pbn"', '"pdf"'),
        ('"number": 5', '"number": 5, "tags": {"Site": 1}'),
    ],
)
def test_a_damaged_saved_set_is_refused(old, new):
    text = json.dumps(to_json(Document(deal_set=read(UNTIDY))))
    with pytest.raises(InputError, match="damaged"):
        from_json(json.loads(text.replace(old, new)))


@pytest.mark.parametrize("line_end", ["\u2028", "\v", "\u200e\n"])
def test_a_paste_from_a_word_processor(line_end):
    text = WRITTEN.replace("\n", line_end) + "\x1a"
    assert holds_deals(text) and told(read(text))[0][2] == HANDS

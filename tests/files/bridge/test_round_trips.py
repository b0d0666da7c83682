"""What a board brings from its file comes back out, as endplay reads it."""

import json
import re
from dataclasses import replace

import pytest

from deckgui.core.deal_set import Seat
from deckgui.core.deck import STANDARD
from deckgui.core.jobs import finish
from deckgui.files import formats
from deckgui.files.bridge.reading import open_deals
from deckgui.files.bridge.writing import describe_losses, export_boards
from deckgui.files.saved.document import Document, from_json, to_json
from tests.files.bridge.test_editing import SWAP, after
from tests.files.bridge.test_reading import DEAL, HANDS, E, N, S, W, read, told

OTHER = f"{E} {S} {W} {N}"
MATCH = f"""% PBN 2.1
%Creator: a scoring program
{{Round one,

after the break}}
[Event "##Spring \\"teams\\""]
[Site "Zürich"]
[Board "1"]
[North "Ann"]
[Dealer "N"]
[Vulnerable "None"]
[Deal "N:{DEAL}"]
{{North is strong; [Board "9"]}}
[Declarer "N"]
[Contract "4S"]
[Result "10"]
[Room "Open"]
[Auction "N"]
1S =1= X 2S Pass
4S AP
[Note "1:five cards"]
[Note "2:unused"]
[Play "E"]
HA H6 H2 H3
*
[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]
 N NT  7
 N  S 10

[Site "#"]
[Board "2"]
[Dealer "E"]
[Vulnerable "NS"]
[Deal "N:{OTHER}"] ; passed out

[Site "#"]
[Board "1"]
[North "Bo"]
[Dealer "N"]
[Vulnerable "None"]
[Deal "N:{DEAL}"]
[Declarer "E"]
[Contract "3NT"]
[Result "8"]
[Room "Closed"]
[Auction "N"]
Pass 3NT AP
"""
MD = "md|3S76HT876DJT987CAK,S543H542D6543CQJ9,SAKQT2HJ93DC87654,|"
MD2 = "md|4S543H542D6543CQJ9,SAKQT2HJ93DC87654,SJ98HAKQDAKQ2CT32,|"
PLAYED = "mb|1S!|an|5+ cards, 100%25|mb|p|mb|p|mb|p|pg||pc|HA|pc|H6|pc|H2|pc|H3|mc|8|"


def reopened(deal_set):
    return from_json(json.loads(json.dumps(to_json(Document(deal_set=deal_set))))).deal_set


def written(deal_set, kind="pbn"):
    data = finish(export_boards(deal_set, STANDARD, formats.BOARDS[kind]))
    return data.decode().replace("\r\n", "\n")


def as_endplay_reads(text, kind):
    def given(info):
        return {tag: value for tag, value in info.items() if value not in ("?", "", None)}

    return [
        (
            (b.board_num, b.vul, b.deal.to_pbn(), str(b.contract), given(b.info)),
            [(str(call), call.announcement) for call in b.auction],
            list(map(str, b.play)),
        )
        for b in pytest.importorskip(f"endplay.parsers.{kind}").loads(text)
    ]


@pytest.mark.parametrize(
    "text",
    [MATCH, MATCH.replace("\n\n[", "\n["), re.sub(r"(?<!one,)\n(?!after)", "\n\n", MATCH)],
    ids=["as exported", "without blank lines", "double-spaced"],
)
def test_a_match_in_pbn_comes_back_whole(text):
    opened = reopened(read(text))
    assert [(b.number, len(b.tables)) for b in opened.boards] == [(1, 2), (2, 1)]
    assert opened.heading == 'Spring "teams"' and not describe_losses(opened, formats.PBN)
    again = written(opened)
    # endplay knows neither ## nor a # that follows another.
    plain = MATCH.replace("##", "").replace(
        '[Site "#"]', '[Event "Spring \\"teams\\""]\n[Site "Zürich"]'
    )
    first, second, closed = as_endplay_reads(plain, "pbn")
    assert as_endplay_reads(again, "pbn") == [first, closed, second] and first[1] and first[2]
    for comment in ("%Creator: a scoring program\n", "{Round one,\n\nafter the break}\n[Event"):
        assert comment in again
    assert 'QJ9"]\n{North is strong; [Board "9"]}\n' in again and '"]\n; passed out\n' in again
    assert written(read(again)) == again


def test_values_carry_forward():
    text = f"""[Event "##Cup"]\n[Vulnerable "##All"]\n[Room "Open"]

[Board "3"]\n[Deal "N:{DEAL}"]\n[Room "#"]

[Board "#"]\n[Deal "#"]

[Board "3"]\n[Contract "1NT"]

[Event "Plate"]\n[Board "4"]\n[Deal "N:{OTHER}"]

[Board "5"]\n[Vulnerable "None"]\n[Deal "#"]

[Board "6"]\n{{To be dealt}}"""
    opened = read(text)
    assert [(b.number, b.event, b.conditions, len(b.tables)) for b in opened.boards] == [
        (3, "Cup", ["all vulnerable"], 3),
        (4, "Plate", ["all vulnerable"], 1),
        (5, "", ["none vulnerable"], 1),
    ]
    assert opened.left_out == "1 record with no deal" and '[Room "Open"]' in written(opened)


def test_only_the_same_board_is_merged():
    game = '[Board "{}"]\n[Vulnerable "{}"]\n[Deal "N:{}"]\n\n'.format
    games = [game(1, "NS", DEAL), game(1, "NS", OTHER), game(2, "NS", DEAL), game(2, "EW", DEAL)]
    assert len(read("".join([*games, game("?", "EW", DEAL), games[0]])).boards) == 5


def test_stray_words_come_back_as_comments():
    text = written(read(f'Dear all,\n[Board "1"]\n[Deal "N:{DEAL}"] nice one\n\nRegards'))
    assert re.findall("{(.*)}", text) == ["Dear all,", "nice one", "Regards"]
    assert len(as_endplay_reads(text, "pbn")) == 1


@pytest.mark.parametrize(
    "change", [lambda deals: after(deals, *SWAP), lambda deals: replace(deals, dealer=Seat.EAST)]
)
def test_a_change_drops_what_was_bid_and_played_and_says_so(change):
    changed = reopened(change(read(MATCH)))
    first, second = written(changed).split("\n\n")
    assert '[North "Ann"]' in first and '[Contract "4S"]' in first and "; passed out" in second
    assert not re.search(r'Auction|Play|Note|Optimum|{|Result "10|"Bo"', first)
    assert describe_losses(changed, formats.PBN) == (
        "Not kept: comments, results, the auction, notes, the play, players and the tags Room, "
        "OptimumResultTable, Declarer and 1 more of board 1, which you changed."
    )


def test_undoing_an_edit_by_hand_brings_it_all_back():
    there_and_back = after(read(MATCH), *SWAP, *((card, 3 - seat) for card, seat in SWAP))
    assert written(there_and_back) == written(read(MATCH))


def test_a_match_in_lin_comes_back_whole():
    text = (
        f"qx|o1|pn|Zoë,B,C,D|st||{MD}rh||ah|Board 1|sv|o|{PLAYED}nt|3NT+1 was there|pg||\n"
        f"qx|c1|pn|E,F,G,H|st||{MD}rh||ah|Board 1|sv|o|mb|p|mb|1H|mb|p|mb|p|mb|p|pg||\n"
        f"qx|o2|pn|Zoë,B,C,D|st||{MD2}rh||ah|Board 2|sv|n|pg||\n"
    )
    opened = reopened(read(text))
    assert [len(board.tables) for board in opened.boards] == [2, 1]
    assert written(opened, "lin") == text and not describe_losses(opened, formats.LIN)
    assert as_endplay_reads(written(opened, "lin"), "lin")[0][1][0][1] == "5+ cards, 100%25"
    assert describe_losses(opened, formats.PBN) == (
        "Not kept: players, the auction, notes, the play, results and comments, which only an "
        "export as LIN keeps."
    )
    edited = as_endplay_reads(written(after(opened, *SWAP), "lin"), "lin")
    assert [(board[0][4]["South"], board[1:]) for board in edited] == [("Zoë", ([], []))] * 2


@pytest.mark.parametrize("between", ["", "\n", " "])
@pytest.mark.parametrize(
    "form",
    [
        "{md}ah|Board {n}|sv|{v}|",
        "ah|Board {n}|sv|{v}|{md}",
        "sv|{v}|{md}ah|Board {n}|",
        "pn|A,B,C,D|st||{md}rh||ah|Board {n}|sv|{v}|mb|p|st||mb|p|pg||",
        "qx|o{n}|{md}sv|{v}|",
        "pn|A,B,C,D|qx|o{n}|sv|{v}|{md}",
        "nt|see qx|pg||{md}nt|sv|nt|b|nt|ah|nt|Board 99|nt|my\nmd|ah|Board {n}|sv|{v}|",
        'nt|[Deal "N:x"]|{md}ah|Board {n}|sv|{v}|',
    ],
)
def test_lin_boards_keep_their_own_number_and_vulnerability(form, between):
    text = between.join([form.format(md=MD, n=7, v="e"), form.format(md=MD2, n=3, v="n")])
    assert told(read(text)) == [
        (7, ["dealer N", "EW vulnerable"], HANDS),
        (3, ["dealer E", "NS vulnerable"], [E, S, W, N]),
    ]


def test_a_lin_line_may_lack_its_last_bar_or_its_headings():
    boards = told(read(f"{MD}sv|b\nah|Board 9|{MD2}sv|e\n{MD}"))
    assert [board[:2] for board in boards] == [
        (1, ["dealer N", "all vulnerable"]),
        (9, ["dealer E", "EW vulnerable"]),
        (3, ["dealer N"]),
    ]


@pytest.mark.parametrize(
    "seed",
    [
        'club "night" é',
        "a\\b\\",
        "50% {off}; #1 [x]",
        "two  spaces.",
        "ночь ♠ ①",
        "long " * 80 + "x",
    ],
)
def test_the_seed_in_the_event_replays_the_set(cli, tmp_path, seed):
    test = " and ".join(f"hcp(north) != {points}" for points in range(25, 37))
    path = tmp_path / "set.pbn"
    cli("boards", test, "--count", 2, "--seed", seed, "--output", path)
    text = path.read_bytes().decode()
    event = re.sub(r"\\(.)", r"\1", re.search(r'\[Event "(.*)"\]', text)[1])
    assert event == finish(open_deals(path)).heading and (len(event) < 245 or len(seed) > 240)
    shown = re.search(r"Seed (.*)\.$", event)[1]
    assert shown == seed and cli("boards", test, "--count", 2, "--seed", shown)[1] == text
    assert len(as_endplay_reads(text, "pbn")) == 2


@pytest.mark.parametrize("title", ['Zürich "B" #2', "Турнир", "#1 class"])
def test_a_title_comes_back_as_it_was_typed(title):
    assert read(written(replace(read(MATCH), own_title=title))).heading == title

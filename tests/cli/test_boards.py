import re
import shutil
import subprocess
import sys

import pytest

from tests.files.bridge.other_reader import check_set, is_balanced, lengths, points, read_back
from tests.support import ROOT

RARE = (
    "balanced(north) and 22 <= hcp(north) <= 24 and hcp(south) >= 8"
    " and spades(south) >= 6 and hearts(south) >= 5"
)
TAGS = (
    "Event Site Date Board West North East South Dealer Vulnerable Deal Scoring Declarer Contract"
    " Result"
)


def test_rare_boards_are_the_same_in_both_formats_and_pass_the_test(cli):
    words = ["boards", RARE, "--count", "20", "--seed", "1", "--format"]
    command = [sys.executable, "-m", "deckgui", *words, "pbn"]
    pbn = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    game = "".join(rf'\[{tag} "[^"\r\n]+"\]\r\n' for tag in TAGS.split())
    assert re.fullmatch(rf"% PBN 2\.1\r\n% EXPORT\r\n{game}(\r\n{game}){{19}}", pbn.decode())
    for tag in (rb'Dealer "(.)"', rb'Deal "(.):'):
        assert re.findall(tag, pbn) == [b"N", b"E", b"S", b"W"] * 5
    code, lin, notes = cli(*words, "lin")
    assert (code, notes) == (0, "")
    hand = r"S\w*H\w*D\w*C\w*,"
    line = rf"qx|o2|pn|S,W,N,E|st||md|4{hand * 3}|rh||ah|Board 2|sv|n|pg||".replace("|", r"\|")
    assert re.fullmatch(line, lin.splitlines()[1])
    boards = read_back(pbn)
    assert boards == read_back(lin.encode(), "lin")
    check_set(boards, 20)
    for *_, (north, _, south, _) in boards:
        assert is_balanced(north) and 22 <= points(north) <= 24 and points(south) >= 8
        assert lengths(south)[0] >= 6 and lengths(south)[1] >= 5


def test_a_drawn_seed_is_named_and_repeats_the_boards(cli):
    _, first, note = cli("boards", "--count", 3)
    assert cli("boards", "--count", 3, "--seed", note.removeprefix("Seed: "))[1] == first
    assert cli("boards", "--count", 3)[1].split("[Deal ")[1] != first.split("[Deal ")[1]
    check_set(read_back(first.encode()), 3)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["hcp(north) > 37"], "impossible"),
        (["hcp(north)"], "yes/no"),
        (["hcp(nroth) > 3"], "nroth"),
        (["--count", "10001"], "from 1 to 10,000"),
        (["--count", "0"], "from 1 to 10,000"),
        (["--format", "dup"], "invalid choice"),
        (["--format", "pdf"], "--output"),
        (["--output", "no/such/folder.pbn"], "Cannot save"),
    ],
)
def test_refusals(cli, monkeypatch, words, message):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    code, out, err = cli("boards", *words)
    assert (code, out) == (2, "") and message in err


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_the_hand_record_shows_each_hand_at_its_seat(cli, tmp_path):
    words = ["boards", 'has("AS", west)', "--count", 17, "--seed", "été"]
    assert cli(*words, "--output", tmp_path / "a.pdf") == (0, "", "")

    def text(page, left=0, top=0, width=595, height=792):
        area = f"-f {page} -l {page} -x {left:.0f} -y {top:.0f} -W {width} -H {height}"
        command = ["pdftotext", "-layout", *area.split(), tmp_path / "a.pdf", "-"]
        done = subprocess.run(command, capture_output=True, check=True, encoding="utf-8")
        assert not done.stderr
        return done.stdout

    assert text(1).count("Dealer") == 16 and text(2).count("Dealer") == 1
    assert all(each in text(2) for each in ("Seed été", "Page 2 of 2", "West", "A♠"))
    *_, hands = read_back(cli(*words)[1].encode())[1]
    left = 26 + 136
    for hand, (x, y) in zip(hands, [(52, 14), (84, 62), (52, 110), (3, 62)], strict=True):
        shown = text(1, left + x, 78 + y, 51, 47).replace(" ", "").split()
        suits = zip("♠♥♦♣", hand.split("."), strict=True)
        assert shown == [symbol + (ranks or "–") for symbol, ranks in suits]
    assert text(1, left, 78, 50, 44).split() == ["2", "Dealer", "E", "Vul", "NS"]
    counted = text(1, left, 78 + 125, 48, 40).split()
    assert counted == [str(points(hands[seat])) for seat in (0, 3, 1, 2)]


def test_opening_the_window_imports_no_command():
    script = "import sys; from deckgui.cli.main import run; run([], id); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert "deckgui.cli.main" in done.stdout
    assert not re.findall(r"numpy|deckgui\.(?:odds|audit|files)", done.stdout)

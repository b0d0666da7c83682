import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

import deckgui
from tests.support import DATA, ROOT

PROGRAM = [sys.executable, "-m", "deckgui"]


@pytest.fixture
def as_json(cli):
    def call(*words):
        code, out, err = cli(*words, "--json")
        assert code == 0, err
        return json.loads(out)

    return call


def test_the_public_names():
    """A name here is a promise to every program that imports it."""
    assert " ".join(deckgui.__all__) == (
        "Advice Answer Audit Card Deal Deck Hand Identification InputError "
        "advise ask audit_log by_turn deal identify load_deck shuffle write_card"
    )


def test_deck(cli, as_json):
    assert cli("deck", "--deck", "2x3") == (
        0,
        "Deck of 6 cards: low = 1 high = 6 top = Card S1R1\n",
        "",
    )
    listed = as_json("deck", "--deck", DATA / "deck-lists/clean.csv", "--copies", 2)
    assert (listed["size"], listed["low"], listed["high"]) == (80, None, None)
    assert listed["cards"][0] == {
        "name": "Meadow",
        "count": 32,
        "attributes": {"type": "land", "cost": 0},
    }


def test_a_drawn_seed_is_named_and_replays(cli):
    _, first, err = cli("shuffle")
    assert cli("shuffle", "--seed", err.split()[-1]) == (0, first, "")
    assert cli("shuffle", "--seed", 2019) == cli("shuffle", "--seed", 2019, "--method", "fair")
    assert cli("shuffle", "--method", "c-glibc", "--seed", 2019)[1].startswith(" 7♣\n 3♠\n")


def test_deal(as_json):
    classroom = ("--method", "c-glibc", "--seed", 2019)
    dealt = as_json("deal", "--hands", 2, "--cards", 2, *classroom, "--sort", "--notation", "code")
    assert dealt["seed"] == 2019 and len(dealt["rest"]) == 48
    assert dealt["hands"] == [
        {"cards": ["203", "107"], "suit_counts": [0, 0, 1, 1], "total": 13},
        {"cards": ["408", "403"], "suit_counts": [2, 0, 0, 0], "total": 44},
    ]


def test_odds(as_json):
    found = as_json("odds", "--deck", "2x3", "--cards", 3, "--seed", -4, "--deals", "1e4")
    assert (found["deals"], found["seed"], found["total"], found["examples"]) == (
        10_000,
        -4,
        20,
        [],
    )
    assert [(row["outcome"], row["ways"]) for row in found["rows"]][:2] == [(5, 1), (6, 2)]
    assert sum(row["count"] for row in found["rows"]) == 10_000 and 0 < found["p_value"] < 1
    assert found["rows"][4]["probability"] == 0.2


def test_odds_past_the_budget_have_null_ways(as_json):
    found = as_json("odds", "--copies", 8, "--cards", 200, "--deals", 10)
    assert (found["total"], found["p_value"], found["rows"][0]["ways"]) == (None, None, None)


def test_examples(as_json):
    words = ["--cards", 5, "--holding", "AS", "--without", "2s", "--examples", 3, "--deals", 0]
    found = as_json("odds", 'poker == "straight flush"', *words, "--notation", "letters")
    assert [set(hand) for hand in found["examples"]] == [{"SA", "SK", "SQ", "SJ", "ST"}] * 3
    assert found["rows"][-1]["outcome"] is True and found["rows"][-1]["ways"] == 1


def test_audit_of_a_method(as_json):
    found = as_json("audit", "--method", "riffle", "--passes", 7, "--shuffles", 3000, "--seed", 1)
    assert (found["size"], found["shuffles"], found["verdict"], found["likely"]) == (
        52,
        3000,
        "biased",
        "riffle",
    )
    assert round(found["distance"], 3) == 0.334 and sum(found["matrix"][0]) == pytest.approx(1)
    assert min(test["p_value"] for test in found["tests"]) < 1e-9


def test_identify(cli, as_json, tmp_path):
    (tmp_path / "order").write_text(
        cli("shuffle", "--method", "c-msvc", "--seed", 7)[1], encoding="utf-8"
    )
    assert as_json("identify", tmp_path / "order", "--seed", 7)["matches"] == ["c-msvc"]
    assert "Windows rand()" in cli("identify", tmp_path / "order", "--seed", 7)[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deal --hands 6 --cards 9", "54"),
        ("deal --hands x --cards 9", "not a whole number"),
        ("deal --hands 2", "--cards"),
        ("shufle", '"shuffle"'),
        ("shuffle --deck 2x100 --notation code", "above 99"),
        ("shuffle --passes 0", "Passes"),
        ("shuffle --deck missing.csv", "no such file"),
        ("shuffle --deck .", "Cannot read"),
        ("odds --cards 53", "53"),
        ("odds --cards 5 --deals 10000000001", "10,000,000,000"),
        ("odds --cards 1 --holding 'AS KS'", "cannot hold"),
        ("odds --cards 5 --examples 1", "yes/no"),
        ("odds 'total >' --cards 5", "character 8"),
        ("audit --deck 40x40", "1,000"),
        ("audit missing.log", "no such file"),
        (r"table --escaped 'a\u0000b'", "cannot hold"),
        (r"check --escaped --seed 1 'a\u0000b'", "cannot hold"),
        (r"deck --escaped --deck 'a\u0000b'", "cannot hold"),
        (r"boards --escaped --output 'a\u0000b'", "cannot hold"),
        ("--screenshot x.png", "--self-test"),
    ],
)
def test_bad_input_is_one_line_on_stderr_and_exit_2(cli, line, cause):
    code, out, err = cli(*shlex.split(line))
    assert (code, out, err.count("\n")) == (2, "", 1) and cause in err


def test_commands_load_no_qt_and_speak_utf8_in_any_locale():
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    words = ["odds", "hcp > 3", "--cards", "1", "--holding", "A♠", "--examples", "1"]
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], *words]
    done = subprocess.run(command, capture_output=True, env=plain, cwd=ROOT, check=True)
    assert (
        "A♠".encode() in done.stdout and b"numpy" in done.stderr and b"PySide6" not in done.stderr
    )


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*PROGRAM, "shuffle", "--seed", "1"], stdout=writing, stderr=subprocess.PIPE, cwd=ROOT
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal and signals")
def test_a_terminal_sees_progress_and_ctrl_c_ends_quietly():
    ours, theirs = os.openpty()
    command = [*PROGRAM, "odds", "--cards", "13", "--deals", "1e10"]

    def interruptible():  # A shell starts background jobs with SIGINT ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=theirs, cwd=ROOT, preexec_fn=interruptible
    ) as process:
        shown = os.read(ours, 100)
        process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (b"", 130)
    os.write(theirs, b"end")  # So that there is something to read.
    shown += os.read(ours, 10_000)
    for end in (ours, theirs):
        os.close(end)
    assert b"%" in shown and b"Traceback" not in shown

import json

import numpy as np

from deckgui import load_deck, shuffle
from deckgui.core.notation import write_cards
from tests.audit.logs import fair_log
from tests.files.logs.printers import numbers


def test_the_audit_says_what_it_read_and_takes_corrections(cli, tmp_path):
    hands = fair_log(52, 60, np.random.default_rng(1))[:, :5].tolist()
    log = tmp_path / "log"
    log.write_text("\n".join([*map(numbers, hands), "Best 4 9 1"]))
    code, _, error = cli("audit", log)
    assert code == 2 and "Line 61: this deal has 3 cards" in error and "--skip" in error
    text = cli("audit", log, "--skip", "Best", "--deck", "1x60")[1]
    assert "\nRead 60 deals of 5 cards from a deck of 60" in text and "passed over 1 line" in text
    found = json.loads(cli("audit", log, "--skip", "Best", "--deck", "standard", "--json")[1])
    assert (found["size"], found["shown"], found["verdict"]) == (52, 5, "no bias found")


def test_identify_from_the_first_cards_of_a_named_deck(cli, tmp_path):
    (tmp_path / "hand").write_text(
        write_cards(shuffle(load_deck(), 7, method="r").cards[:9]), "utf-8"
    )
    _, text, note = cli("identify", tmp_path / "hand", "--seed", 7, "--deck", "standard")
    assert text.startswith("All 9 places match r ") and note.startswith("Read 1 deal of 9 cards")


def test_the_audit_warns_of_flags_that_it_does_not_use(cli, tmp_path):
    code, _, error = cli("audit", "--show", "orders", "--cards", 3)
    assert code == 2 and "--cards is only for judging a log" in error and "--deck 1xN" in error
    (tmp_path / "log").write_text("0 1 2\n2 1 0\n1 0 2")
    code, _, error = cli("audit", tmp_path / "log", "--method", "riffle", "--passes", 7)
    assert code == 0 and "--method and --passes are only for judging a method" in error
    assert cli("audit", tmp_path / "log")[2] == ""

"""A copied command, run by the real command line, gives what the window shows."""

import json
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from deckgui import InputError, load_deck, write_card
from deckgui.core.deck_list import DeckList, Entry
from deckgui.core.jobs import finish
from deckgui.core.notation import NOTATIONS
from deckgui.core.table import Shuffle, Table, write_hands
from deckgui.files.command_lines import odds_command, table_command
from deckgui.files.exports import deck_csv
from deckgui.odds.answers.run import answer
from deckgui.odds.language.requests import read_request
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.seeded import plan_batches, plan_shuffle
from deckgui.shuffles.shuffling import shuffled_table
from tests.core.awkward import NAMES
from tests.support import ROOT, retyped

SEEDS = st.integers(-5, 2**31 - 1).map(str) | st.sampled_from(
    ["0", "n", "N", "u 7", "007", "-", "--", "-a b", "--json", "it's $x", '"é"', "a=b", "a\\"]
)
METHOD_NAMES = st.sampled_from(["none", "fair", "riffle"]) | st.sampled_from(list(METHODS))
PASSES = st.integers(1, 3)
ROWS = st.lists(
    st.builds(Entry, NAMES, st.integers(1, 3), st.tuples(st.integers(1, 9))), min_size=2, max_size=6
)
QUESTIONS = ["total", "-total", "max(value)", "first(place > 1)", 'size + ("it\'s $x" == "")']


@st.composite
def decks(draw, folder):
    spec = draw(st.sampled_from(["standard", "piquet", "tarot", "2x3"]) | ROWS)
    if not isinstance(spec, str):
        path = folder / draw(st.sampled_from(["deck.csv", "-it's a $deck.csv"]))
        path.write_bytes(finish(deck_csv(DeckList(("value",), tuple(spec)).deck("Deck"))))
        spec = path
    return load_deck(spec, copies=draw(st.integers(1, 3)), jokers=draw(st.sampled_from([0, 0, 2])))


def output(cli, command, *more):
    program, name, *words = shlex.split(command)
    code, out, err = cli(name, *more, *words)
    assert (program, code) == ("deckgui", 0), (command, err)
    return out.removesuffix("\n")


def shuffled(deck, shuffle):
    return finish(shuffled_table(Table.new(deck), shuffle))


@given(st.data(), METHOD_NAMES, SEEDS, PASSES, st.sampled_from(["", *NOTATIONS]))
def test_a_table_command_prints_the_table(cli, tmp_path, data, method, seed, passes, notation):
    deck = data.draw(decks(tmp_path))
    try:
        table = shuffled(deck, plan_shuffle(method, seed, passes))
    except InputError:
        assume(False)  # The window refuses this seed too.
    if hands := data.draw(st.integers(0, min(4, len(deck)))):
        cards = data.draw(st.integers(1, len(deck) // hands))
        table = table.dealt(hands, cards, blocks=data.draw(st.booleans()))
    is_sorted = data.draw(st.booleans())
    table = table.sorted() if is_sorted else table
    try:
        printed = output(cli, finish(table_command(table, notation)))
    except InputError:
        # Sorting forgets the shuffle, which decided the order of cards that sort alike.
        assert is_sorted and not hands
        assert table.cards(table.order) != table.cards(Table.new(deck).sorted().order)
        return
    if printed.startswith("Hand 1: "):
        table = table if hands else replace(table, hands=(table.order,))
        assert printed == write_hands(table, notation)
    else:
        assert not hands
        assert printed.split("\n") == [write_card(c, notation) for c in table.cards(table.order)]


@given(st.data(), METHOD_NAMES, SEEDS, PASSES, st.sampled_from(QUESTIONS))
def test_an_odds_command_gives_the_figures(cli, tmp_path, data, method, seed, passes, question):
    deck = data.draw(decks(tmp_path))
    places = st.integers(0, len(deck) - 1)
    known = data.draw(st.lists(places, unique=True, max_size=min(5, len(deck) - 2)))
    held = data.draw(st.integers(0, len(known)))
    plan = plan_batches(method, seed, passes)
    cards = held + data.draw(st.integers(1, 2))
    request = read_request(
        deck=deck,
        question=question,
        cards=cards,
        piles=data.draw(st.sampled_from(["", "", f"mine: until size >= {cards} or !true "])),
        deals=data.draw(st.sampled_from([200, 200, 1, 0 if METHODS[plan.method].is_fair else 2])),
        seed=plan.seed,
        given=data.draw(st.sampled_from(["", " ", "-size <= 0"])),
        held=tuple(known[:held]),
        out=tuple(known[held:]),
        method=plan.method,
        passes=plan.passes,
    )
    shown = finish(answer(request))
    printed = json.loads(output(cli, odds_command(request), "--json"))
    assert (str(printed["seed"]), printed["total"]) == (request.seed, shown.total)
    ways = [None] * len(shown) if shown.ways is None else shown.ways
    assert (shown.ways is not None) == METHODS[plan.method].is_fair
    assert [(row["outcome"], row["count"], row["ways"]) for row in printed["rows"]] == [
        (shown.outcome(row), shown.counts[row], ways[row]) for row in range(len(shown))
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_real_shell_passes_awkward_names_on(tmp_path):
    (tmp_path / "it's.csv").write_text('name,value\nOrc,1\n$HOME,20\n"Orc, $HOME",300\n`x`,4000')
    deck = load_deck(tmp_path / "it's.csv")
    command = odds_command(
        read_request(deck=deck, question="total", cards=3, held=(0, 1), out=(3,))
    )
    line = command.replace("deckgui odds", '"$0" -m deckgui odds --json', 1)
    printed = subprocess.check_output(["sh", "-c", line, sys.executable], cwd=ROOT)
    assert [row["outcome"] for row in json.loads(printed)["rows"]] == [321]


def test_a_value_of_two_dashes_is_kept(cli):
    table = shuffled(load_deck("2x3"), Shuffle("fair", "--"))
    assert output(cli, finish(table_command(table))).split() == [
        card.name for card in table.cards(table.order)
    ]


def test_copies_are_numbered_only_where_it_matters(tmp_path):
    (tmp_path / "deck.txt").write_text("20 Swamp\n4 Rat")
    rats = read_request(
        deck=load_deck(tmp_path / "deck.txt"), question="1", cards=5, out=(7, 3, 22)
    )
    assert " --without '2x Swamp, Rat' " in odds_command(rats)
    assert " --without 'A♠ #2' " in odds_command(
        retyped(rats, deck=load_deck(copies=2), out=(103,))
    )


def test_a_table_command_is_given_only_if_it_makes_the_table():
    table = shuffled(load_deck("piquet"), Shuffle("fair", "a b"))
    assert finish(table_command(table.dealt(1, 5).dealt(1, 5).sorted())) == (
        "deckgui deal --deck piquet --method fair --seed 'a b' --hands 2 --cards 5 --blocks --sort"
    )
    with pytest.raises(InputError, match="No one command"):
        finish(table_command(table.dealt(1, 5).dealt(1, 4)))


def test_no_command_names_a_file_that_has_changed_or_gone(tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("20 Swamp\n4 Rat")
    deck = load_deck(path)
    path.write_text("20 Swamp\n3 Rat")
    with pytest.raises(InputError, match="does not hold this deck"):
        odds_command(read_request(deck=deck, question="1", cards=5))
    path.unlink()
    with pytest.raises(InputError, match="does not hold this deck"):
        finish(table_command(Table.new(deck)))

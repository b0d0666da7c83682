"""Marking, held against what real C programs printed."""

import json
import os
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from deckgui import identify, load_deck, shuffle, write_card
from deckgui.core.jobs import finish
from deckgui.core.notation import NOTATIONS
from deckgui.core.table import Shuffle
from deckgui.marking.programs import right_program, run
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.shuffling import shuffled_order
from tests.marking.students import HARMLESS, SLIPS, STRANGE

SAMPLE = json.loads((Path(__file__).parents[1] / "data/student-outputs.json").read_bytes())
PROMPT = "Shuffle: [n | u <seed>]: "
RIGHT = shuffle(load_deck(), 2019, method="c-glibc").cards


def lines(cards=RIGHT, notation="code", form="{card}\n"):
    texts = (write_card(card, notation) for card in cards)
    return "".join(form.format(card=text, nth=at + 1, at=at) for at, text in enumerate(texts))


def printed_by(*slips):
    return next(each["output"] for each in SAMPLE["programs"] if each["slips"] == list(slips))


@pytest.fixture
def check(cli, tmp_path):
    def mark(texts, *flags, seed=2019):
        files = [tmp_path / f"{number}.txt" for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_bytes(text if isinstance(text, bytes) else text.encode())
        code, out, err = cli("check", *files, "--seed", seed, "--json", *flags)
        results = json.loads(out)["results"]
        assert (code, [row["file"] for row in results]) == (0, list(map(str, files)))
        assert not err or "is a weak test" in err or "Also accept" in err
        return results

    return mark


@pytest.mark.parametrize("method", METHODS)
def test_the_model_without_mistakes_is_the_method(method):
    for size, passes in ((52, 1), (7, 3)):
        plan = Shuffle(method, "77", passes)
        assert list(run(right_program(plan, size))) == finish(shuffled_order(size, plan))


def test_a_crash_after_a_right_deck_is_remarked_on(check):
    crashed, plain = check([f"{lines()}Segmentation fault (core dumped)\n", lines()])
    assert crashed["correct"] and '"Segmentation fault"' in crashed["seen"] and not plain["seen"]


def test_the_mistakes_of_real_programs_are_named_and_no_others(check):
    programs = SAMPLE["programs"]
    results = check([each["output"] for each in programs], seed=SAMPLE["seed"])
    assert len(programs) > 70
    for program, row in zip(programs, results, strict=True):
        slips = program["slips"]
        if set(slips) <= HARMLESS:
            assert row["correct"] and "before the shuffle" in row["seen"]
            continue
        assert not row["correct"] and row["first_difference"] >= 1
        if slips[0] in STRANGE:
            assert row["cause"] is None and row["seen"], slips
            continue
        named = [slip for slip in slips if slip not in HARMLESS]
        assert all(re.search(SLIPS[slip][0], row["cause"]) for slip in named), (slips, row)
        builds_wrongly = any({"NEST", "SUITS", "FACES", "CARD"} & set(SLIPS[s][1]) for s in slips)
        assert builds_wrongly or not re.search("suit|face|new deck", row["cause"]), (slips, row)


def test_the_right_order_is_right_however_it_is_printed(check):
    texts = [PROMPT + lines(notation=notation) for notation in NOTATIONS]
    texts += [lines(notation=notation, form="{card}, ") for notation in NOTATIONS]
    texts += [
        lines(form=form)
        for form in ("{nth} {card}\n", "deck[{at}] = {card}\n", "{nth}) {card} ", "{card}")
    ]
    texts += [
        f"CS 107, lab 2\n2019-09-03 10:15\nCourse: 101\n{PROMPT}u 2019\n{lines()}52 cards\n",
        "Seed? 2019\n" + lines().rstrip() + " Press any key",
        PROMPT + lines(form="{card}\n\n"),
        PROMPT + lines(notation="letters", form="Card {nth}: {card}\n"),
        lines(notation="symbol", form="{card}"),
        lines(notation="symbol").translate(str.maketrans("♥♦♣♠", "\x03\x04\x05\x06")),
        lines(notation="symbol", form="\x1b[31m{card}\x1b[0m\r\n").encode("utf-16"),
        str([(card.rank, card.suit) for card in RIGHT]),
        json.dumps(
            [{"rank": card.corner, "suit": write_card(card)[-1]} for card in RIGHT], indent=1
        ),
        str([load_deck().cards.index(card) for card in RIGHT]),
    ]
    for text, row in zip(texts, check(texts), strict=True):
        assert (row["correct"], row["first_difference"], row["cause"]) == (True, None, None), text


def test_with_a_notation_the_layout_must_match(check):
    symbols = lines(notation="symbol")
    unpadded = re.sub("(?m)^ ", "", symbols)
    cases = {
        symbols: None,
        PROMPT + symbols.replace("\n", "\r\n"): None,
        PROMPT + unpadded: (1, "The order is right. The faces are not padded"),
        lines(): (1, "The notation is code, not symbol"),
        symbols.replace("10", " T"): (7, '"T♦" should be "10♦"'),
        symbols.replace("\n", " "): (2, "share lines"),
        symbols.replace("\n", "\n\n"): (2, "blank"),
        lines(notation="symbol", form="{nth}: {card}\n"): (2, "more on a line"),
        lines(notation="symbol", form="  {card}\n"): (1, "wrong spaces"),
        "\n".join(unpadded.split()[::-1]): (1, "in reverse.*not padded"),
    }
    for row, fault in zip(check(list(cases), "--notation", "symbol"), cases.values(), strict=True):
        assert row["correct"] == (fault is None), row
        if fault:
            assert row["first_difference"] == fault[0] and re.search(fault[1], row["cause"]), row


def test_what_is_seen_is_kept_apart_from_the_cause(check):
    doubled = [*RIGHT[:9], RIGHT[0], *RIGHT[10:]]
    texts = [lines(doubled), lines(random.Random(1).sample(RIGHT, 52)), lines(RIGHT + RIGHT[:9])]
    first, second, third = rows = check(texts)
    assert [(row["correct"], row["cause"]) for row in rows] == [(False, None)] * 3
    assert (first["first_difference"], third["first_difference"]) == (10, 53)
    assert first["seen"] == "Doubled: 7♣. Missing: 8♦. 51 of 52 places are right."
    assert "unrelated" in second["seen"] and "61 cards" in third["seen"]


def test_another_method_is_wrong_unless_it_was_asked_for(check):
    def python(seed=2019, loop=None):
        cards, chance = list(load_deck()), random.Random(seed)
        for i in loop or ():
            j = chance.randrange(i)
            cards[i], cards[j] = cards[j], cards[i]
        if not loop:
            chance.shuffle(cards)
        return lines(cards)

    assert "another method, Python" in check([python()])[0]["cause"]
    texts = [python(), python(0), python(loop=range(51, 0, -1)), lines()]
    right, seed, j_range, classroom = check(texts, "--method", "python")
    assert right["correct"] and "random.seed is called with 0" in seed["cause"]
    assert "j = randrange(i)," in j_range["cause"] and "Classroom C" in classroom["cause"]


def test_a_file_that_cannot_be_marked_is_a_row_with_its_reason(check):
    cases = {
        " \n": "empty",
        b"\x7fELF\2\1\1\0\0\0\0" + bytes(range(256)): "not a text file",
        lines() * 1000: "over 100 kB",
        "#include <stdio.h>\nint deck[] = {" + lines(form="{card}, ") + "};": "source code",
        "Segmentation fault (core dumped)\n": "No cards",
        "".join(f"{c.corner}\n{c.name.split()[-1]}\n" for c in RIGHT): "52 suits",
    }
    for row, reason in zip(check(list(cases)), cases.values(), strict=True):
        assert (row["correct"], row["read"], row["first_difference"]) == (False, False, None)
        assert reason in row["cause"]


def test_folders_and_the_printed_table(cli, tmp_path):
    for name in ("s10/out", "s2/out", "s2/main.c", "s2/old/out", "ann.txt", ".hidden"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(lines(RIGHT[:-1] if name == "ann.txt" else RIGHT))
    (tmp_path / "s3").mkdir()
    code, out, _ = cli("check", tmp_path, tmp_path / "gone", "--seed", 2019)
    rows = out.replace(f"{tmp_path}{os.sep}", "").replace(os.sep, "/").splitlines()
    assert (
        code == 0
        and rows[-1] == "2 of 5 right; 2 files could not be read; 1 program file passed over."
    )
    wanted = ["ann +wrong +52 +The last card", "s2 +right +2 of 2 runs", " +old/out, seed 2019"]
    wanted += [" +out, seed 2019 +right", "s3 .*empty", "s10 +right", "gone .*Cannot read"]
    assert all(re.match(*pair) for pair in zip(wanted, rows[1:-2], strict=True)), out
    code, _, error = cli("check", tmp_path, "--seed", "spring")
    assert code == 2 and 'a whole number as its seed, not "spring"' in error


@pytest.mark.parametrize("slip", ["faces 1", "suits 0", "to 50", "reseed"])
def test_the_check_of_one_order_names_the_same_mistake(check, tmp_path, slip):
    [row] = check([printed_by(slip)], seed=SAMPLE["seed"])
    found = identify(tmp_path / "0.txt", SAMPLE["seed"])
    assert (found.matches, found.nearest) == ((), "c-glibc")
    assert found.first_difference == row["first_difference"] and row["cause"] in found.explanation
    assert "new deck" not in found.explanation or slip in ("faces 1", "suits 0")


def test_a_deck_that_is_named_may_have_faces_from_one(cli, tmp_path):
    order = cli("shuffle", "--method=c-glibc", "--deck=4x13", "--notation=code", "--seed=5")[1]
    (tmp_path / "order").write_text(order)
    assert "All 52" in cli("identify", tmp_path / "order", "--seed", 5, "--deck", "4x13")[1]
    new_deck = cli("shuffle", "--deck", "4x13", "--notation", "code", "--seed", "n")[1]
    (tmp_path / "order").write_text(f"Before:\n{new_deck}After:\n{order}")
    assert "faces run from 1 to 13" in cli("identify", tmp_path / "order", "--seed", 5)[1]


NEW = load_deck().cards
SWAPS = "".join(f"i={i} j={51 - i} swap 102 313\n" for i in range(51))


def beside(left, right, notation="code"):
    pairs = zip(left, right, strict=True)
    return "".join(f"{a.code} ({write_card(b, notation).strip()})\n" for a, b in pairs)


def test_other_output_round_the_right_deck_is_only_remarked_on(check):
    cases = {
        beside(RIGHT, RIGHT, "english"): "both as a code and by name",
        beside(RIGHT, RIGHT, "letters"): "both as a code and by name",
        beside(NEW, RIGHT): "new deck is printed beside",
        SWAPS + lines(form="{card} "): "other output before",
        SWAPS + lines(notation="english"): "other output before",
        f"Before:\n{lines(NEW)}After:\n{lines()}": "new deck is printed before",
        beside(RIGHT, RIGHT): "Each card is printed twice",
        lines() * 2: "printed twice",
        lines() + lines(NEW): "new deck is printed after",
        beside(RIGHT, NEW): "new deck is printed beside",
        lines() + "Hand: " + lines(RIGHT[:5], form="{card} "): "top is printed again",
    }
    for row, remark in zip(check(list(cases)), cases.values(), strict=True):
        assert (row["correct"], row["cause"]) == (True, None) and remark in row["seen"], row
    for row in check(list(cases), "--notation", "code"):
        assert not row["correct"] and row["cause"].startswith("The order is right."), row


def test_other_output_hides_no_wrong_deck(check):
    twice = shuffle(load_deck(), 2019, method="c-glibc", passes=2).cards
    swapped = (*RIGHT[:8], RIGHT[9], RIGHT[8], *RIGHT[10:])
    cases = [
        (lines() + "Final:\n" + lines(twice), 1, "shuffled twice"),
        (lines() + "Final:\n" + lines(twice, "english"), 1, "shuffled twice"),
        (lines(notation="english") + "Final:\n" + lines(twice), 1, "shuffled twice"),
        (SWAPS + lines(twice), 1, "shuffled twice"),
        (beside(NEW, twice), 1, "shuffled twice"),
        (beside(RIGHT, swapped, "english"), 9, "disagree"),
        (beside(swapped, RIGHT, "english"), 9, "disagree"),
        (beside(NEW, RIGHT, "english"), 1, "disagree"),
        (lines() + "Shuffled:\n" + lines(NEW), 1, None),
        (lines(twice) + "Original:\n" + lines(NEW), 1, "shuffled twice"),
        (lines(NEW) + "\n" + lines(RIGHT[:-1]), 52, "last card"),
        (lines((RIGHT[-1], *RIGHT)), 1, None),
        ("Before  After\n" + beside(RIGHT, NEW), 1, None),
    ]
    for row, (_, place, cause) in zip(check([case[0] for case in cases]), cases, strict=True):
        assert (row["correct"], row["first_difference"]) == (False, place), row
        assert cause in row["cause"] if cause else row["cause"] is None, row


def test_a_seed_that_hides_a_mistake_is_pointed_out(cli, tmp_path):
    (tmp_path / "out").write_text(lines())

    def caution(seed):
        return cli("check", tmp_path / "out", "--seed", seed)[2]

    def last_swap_is_idle(seed):
        program = right_program(Shuffle("c-glibc", str(seed)), 52)
        return run(program) == run(replace(program, high=50))

    assert last_swap_is_idle(2019) and not last_swap_is_idle(2020)
    assert re.fullmatch(".*Seed 2019 .*one step short.” Next time, .* 2020.\n", caution(2019))
    assert caution(2020) == "" and "srand is never called" in caution(1)


def test_each_student_has_one_row_and_no_ones_only_file_is_passed_over(cli, tmp_path):
    names = "a/main.py a/out.txt b/main.c b/a.out b/out.txt c/main.c c/deck.h di.c di.txt ed.c"
    for name in names.split():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("None" if name == "b/out.txt" else lines())

    def rows(*paths):
        out = cli("check", *(tmp_path / path for path in paths), "--seed", 2019, "--json")[1]
        files = (Path(row["file"]) for row in json.loads(out)["results"])
        return [file.relative_to(tmp_path).as_posix() for file in files]

    assert rows("") == ["a/out.txt", "b/out.txt", "c/deck.h", "di.txt", "ed.c"]
    assert rows("a", "b") == ["a/out.txt", "b/out.txt"]
    assert rows("a") == rows("a/main.py", "a/out.txt") == ["a/main.py", "a/out.txt"]
    total = "2 of 5 right; 3 files could not be read; 5 program files passed over.\n"
    assert cli("check", tmp_path, "--seed", 2019)[1].endswith(total)


def test_the_method_is_doubted_only_if_another_fits_more_of_the_class(cli, tmp_path):
    python = list(NEW)
    random.Random(2019).shuffle(python)
    for name, cards in enumerate([RIGHT] * 3 + [python] * 2 + [NEW] * 4):
        (tmp_path / f"{name}.txt").write_text(lines(cards))
    warning = cli("check", tmp_path, "--seed", 2019, "--method", "python")[2]
    assert (
        "Linux (3) than Python (2)" in warning
        and "--method c-glibc" in warning
        and "weak" not in warning
    )
    assert "--method" not in cli("check", tmp_path, "--seed", 2019)[2]

"""One row for each student, whichever way the files were handed in."""

import json

import pytest

from deckgui import load_deck, shuffle, write_card

PROMPT = "Shuffle: [n | u <seed>]: "


def deck(seed, notation="code", cards=52):
    order = shuffle(load_deck(), seed, method="c-glibc").cards[:cards]
    return "".join(f"{write_card(card, notation)}\n" for card in order)


@pytest.fixture
def mark(cli, tmp_path):
    def students(files, seeds="2019, 2020", given=None):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        paths = [tmp_path / name for name in given or [""]]
        code, out, err = cli("check", *paths, "--seed", seeds, "--json")
        assert code == 0, err
        return {student["name"]: student for student in json.loads(out)["students"]}

    return students


def runs(student):
    return [(run["seed"], run["correct"]) for run in student["runs"]]


@pytest.mark.parametrize("are_files_given", [False, True])
@pytest.mark.parametrize(
    "layout",
    [
        "{who}/{seed}.txt",
        "{who}/out{nth}.txt",
        "{who}/lab 3/results/seed{seed}.txt",
        "{who}_{seed}.txt",
        "{who}-seed{seed}.out",
        "{who}.{seed}",
        "{who} run {nth}.txt",
        "{who}_{nth}.txt",
        "{who} ({nth}).txt",
        "seed{seed}_{who}.txt",
        "seed{seed}/{who}.txt",
        "{seed}/{who}.txt",
        "unzipped/{who}/{seed}.txt",
        "{who}_4821_9{seed}_output-{nth}.txt",
        "{who}_LATE_4821_9{seed}_output.txt",
        "{who}_4821_assignsubmission_file_/out{seed}.txt",
        "Lab 3_{who}_attempt_2019-09-03-10-15-00_out{nth}.txt",
    ],
)
def test_a_students_files_are_found_however_they_are_named(mark, layout, are_files_given):
    files = {
        layout.format(who=who, seed=seed, nth=nth): deck(seed)
        for who in ("amy", "bob")
        for nth, seed in enumerate((2019, 2020), 1)
    }
    students = mark(files, given=files if are_files_given else None)
    assert list(students) == ["amy", "bob"]
    for student in students.values():
        assert student["correct"] and runs(student) == [("2019", True), ("2020", True)]


@pytest.mark.parametrize(
    ("names", "seed"),
    [
        (["student_1.txt", "student_2.txt", "student_3.txt"], 2),
        (["1.txt", "2.txt", "3.txt"], 2),
        (["1/out.txt", "2/out.txt", "3/out.txt"], 2),
        (["a_01.txt", "a_02.txt", "b_01.txt"], 2019),
        (["lee_11_901_out.txt", "lee_12_902_out.txt"], 2019),
        (["amy.lee.txt", "amy.wu.txt", "brun1.txt", "brun2.txt"], 2019),
        ([f"{day}/{who}{day}.txt" for day in ("mon", "tue") for who in "abcde"], 2019),
    ],
)
def test_different_students_are_never_merged(mark, names, seed):
    students = mark(dict.fromkeys(names, deck(seed)), seed)
    assert [student["correct"] for student in students.values()] == [True] * len(names)


@pytest.mark.parametrize("notation", ["code", "symbol", "english"])
def test_several_runs_in_one_file(mark, notation):
    forms = [
        "Seed: {seed}\n{deck}\n",
        "=== Shuffled with seed {seed} ===\n{deck}",
        "{deck}The seed was {seed}.\n",
        "$ ./shuffle\n" + PROMPT + "u {seed}\n{deck}",
        "amy@lab:~$ ./shuffle {seed}\n{deck}",
        "seed={seed}\nBefore:\n" + deck("n", notation) + "After seed {seed}:\n{deck}",
        PROMPT + "{deck}",
        "Enter a seed: {deck}",
        "{deck}",
    ]
    files = {
        f"s{at}.txt": "".join(form.format(seed=s, deck=deck(s, notation)) for s in (2020, 2019))
        for at, form in enumerate(forms)
    }
    for form, student in zip(forms, mark(files).values(), strict=True):
        assert student["correct"] and runs(student) == [("2020", True), ("2019", True)], form


def test_no_shuffle_is_a_run_too(mark):
    text = "".join(f"{PROMPT}{typed}\n{deck(typed)}" for typed in ("n", "u 7"))
    unechoed = PROMPT + deck("n") + PROMPT + deck(7)
    for student in mark({"amy.txt": text, "bob.txt": unechoed}, "n, u 7").values():
        assert runs(student) == [("n", True), ("7", True)]


def test_one_right_run_does_not_hide_a_wrong_or_missing_one(mark):
    students = mark(
        {
            "amy/2019.txt": deck(2019),
            "amy/2020.txt": deck(2019),
            "bob.txt": f"Seed 2019\n{deck(2019, cards=51)}Seed 2020\n{deck(2020)}",
            "cy.txt": f"Before:\n{deck('n')}After:\n{deck(2020)}",
            "di/first.txt": deck(2020, cards=51),
            "di/second.txt": deck(2019, cards=51),
        }
    )
    amy, bob, cy, di = students.values()
    assert not any(student["correct"] for student in students.values())
    assert "srand is called with 2019, not with the seed 2020" in amy["runs"][1]["cause"]
    assert runs(bob) == [("2019", False), ("2020", True)]
    assert (runs(cy), cy["missing_seeds"]) == ([("2020", True)], ["2019"])
    assert runs(di) == [("2020", False), ("2019", False)]


def test_a_seed_of_the_students_own_counts_only_beside_the_one_asked_for(mark):
    files = {
        "amy.txt": f"Seed: 2019\n{deck(2019)}Seed: 42\n{deck(42)}",
        "bob.txt": f"Seed: 42\n{deck(42)}",
        "cy/out2019.txt": deck(2019),
        "cy/out77.txt": deck(77),
    }
    amy, bob, cy = mark(files, 2019).values()
    assert runs(amy) == [("2019", True), ("42", True)] and runs(bob) == [("2019", False)]
    assert runs(cy) == [("77", True), ("2019", True)]


def test_a_new_deck_beside_the_run_is_not_taken_for_it(mark):
    files = {
        "amy/before.txt": deck("n"),
        "amy/shuffled.txt": deck(2019),
        "bob/before.txt": deck("n"),
        "bob/shuffled.txt": deck(2019, cards=51),
        "cy.txt": f"Seed: 2019\n{deck(2019)}Shuffle again (y/n): n\n{deck(2019)}",
        "di.txt": deck("n"),
    }
    amy, bob, cy, di = map(runs, mark(files, 2019).values())
    assert amy == [("n", True), ("2019", True)] and bob == [("n", True), ("2019", False)]
    assert cy == [("2019", True)] and di == [("2019", False)]


def test_other_files_do_not_make_a_student_wrong(mark):
    files = {
        "amy/out.txt": deck(2019),
        "amy/input.txt": "u 2019\n",
        "amy/README.md": "# CS 107, lab 3\n\nWith seed 2019 it prints 52 cards:\n107\n403\n",
        "amy/src/main.c": "int main(void) {}",
        "bob/report.pdf": "%PDF-1.4\0",
    }
    amy, bob = mark(files, 2019).values()
    assert amy["correct"] and not bob["correct"] and not bob["runs"][0]["read"]


def test_the_text_has_each_students_runs_under_the_student(cli, mark, tmp_path):
    mark({"amy/a.txt": deck(2019), "amy/b.txt": deck(2020, cards=51), "bob.txt": deck(2020)})
    out = cli("check", tmp_path, "--seed", 2019, "--seed", 2020)[1]
    short = "The last card is not printed: the printing stops one card short."
    assert out.splitlines() == [
        "Student               Mark   First difference  Remark",
        f"amy                   wrong  52                1 of 2 runs right. {short}",
        "    a.txt, seed 2019  right",
        f"    b.txt, seed 2020  wrong  52                {short}",
        "bob                   wrong                    There is no run with seed 2019.",
        "",
        "0 of 2 right.",
    ]


def test_a_file_of_several_runs_has_one_result(cli, tmp_path):
    (tmp_path / "amy.txt").write_text(f"Seed 7\n{deck(7, cards=51)}Seed 8\n{deck(8)}")
    [result] = json.loads(cli("check", tmp_path, "--seed", "7 8", "--json")[1])["results"]
    assert (result["correct"], result["first_difference"], result["seed"]) == (False, 52, "7")


def test_seeds_that_cannot_be_told_apart_are_refused(cli, tmp_path):
    assert "one seed or several" in cli("check", tmp_path, "--seed", "2,019")[2]
    assert "At most 20" in cli("check", tmp_path, "--seed", " ".join(map(str, range(21))))[2]


@pytest.mark.parametrize("notation", ["code", "symbol"])
@pytest.mark.parametrize(
    "form", ["{deck}", "Enter a seed: {deck}", "{seed}: {deck}", "srand({seed})\n{deck}"]
)
@pytest.mark.parametrize("asked", [["2019"], ["2019", "2020"]])
def test_a_further_run_with_no_stated_seed_changes_no_mark(mark, asked, form, notation):
    def text(seeds, cards=52):
        return "".join(form.format(seed=s, deck=deck(s, notation, cards)) for s in seeds)

    files = {"amy.txt": text([2019, 2020, 2021]), "bob.txt": text([2019, 2020, 70707])}
    files |= {"cy.txt": text([2019, 2020, 2021], 51), "di.txt": text([2021, 2022, 2023])}
    amy, bob, cy, di = mark(files, ", ".join(asked)).values()
    assert runs(amy) == runs(bob) == [(seed, True) for seed in asked]
    assert "further run" in amy["runs"][-1]["seen"]
    assert not cy["correct"] and not di["correct"]
    if form != "{deck}":  # With nothing between them, short decks cannot be told apart.
        assert "last card is not printed" in cy["runs"][0]["cause"]


def test_a_second_shuffle_is_no_further_run(mark):
    twice = shuffle(load_deck(), 2019, method="c-glibc", passes=2).cards
    text = deck(2019) + "".join(f"{card.code}\n" for card in twice)
    [amy] = mark({"amy.txt": text}, 2019).values()
    assert runs(amy) == [("2019", False)] and "shuffled twice" in amy["runs"][0]["cause"]


@pytest.mark.parametrize("seeds", [["2019", "2020"], ["2019", "2020", "7001"]])
def test_a_column_for_each_seed(mark, seeds):
    def table(used):
        rows = zip(*(deck(seed).split() for seed in used), strict=True)
        return "\n".join(map("\t".join, [[f"Seed {seed}" for seed in seeds], *rows]))

    files = {"amy.txt": table(seeds), "bob.txt": table([*seeds[:-1], 5555])}
    amy, bob = mark(files, ", ".join(seeds)).values()
    assert runs(amy) == [(seed, True) for seed in seeds]
    assert runs(bob) == [(seed, seed != seeds[-1]) for seed in seeds]

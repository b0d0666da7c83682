"""The classroom loop in Java and in Python, with its slips, run by the real runtimes."""

import json
import random
import shutil
import subprocess

import numpy
import pytest

SEED = 2023
CODES = [face + 100 * suit for suit in range(1, 5) for face in range(2, 15)]
PYTHON = "{seed}\nfor i in {places}:\n    {inside}\n    j = {pick}\n    {swap}\n{after}"
PYTHON_PARTS = {
    "seed": "random.seed(seed)",
    "places": "range(52)",
    "inside": "pass",
    "pick": "random.randrange(52)",
    "swap": "deck[i], deck[j] = deck[j], deck[i]",
    "after": "",
}
PYTHON_SLIPS = [
    ({}, None),
    ({"pick": "random.randint(0, 51)"}, None),
    ({"pick": "random.choice(range(52))"}, None),
    ({"seed": "random.seed(str(seed))"}, "seed as a string"),
    ({"seed": "random.seed(42)"}, "random.seed is called with 42"),
    ({"inside": "random.seed(seed)"}, "random.seed is called inside the loop"),
    ({"places": "range(1, 52)"}, "range(1, 52), where range(52) is wanted"),
    ({"places": "range(51)"}, "range(51), where range(52) is wanted"),
    ({"pick": "random.randint(1, 51)"}, "1 + randrange(51) or randint(1, 51), where j = randrange"),
    ({"pick": "random.randrange(i, 52)"}, "j = i + randrange(52 - i)"),
    ({"pick": "random.randrange(52) - 1"}, "j = randrange(52) - 1"),
    ({"pick": "int(random.random() * 52)"}, "scaled from random.random()"),
    ({"seed": "numpy.random.seed(seed)", "pick": "numpy.random.randint(52)"}, "numpy.random"),
    ({"swap": "deck[i] = deck[j]; deck[j] = deck[i]"}, "no temporary"),
    ({"places": "()", "after": "random.shuffle(deck)"}, "random.shuffle"),
    ({"places": "()", "after": "deck = random.sample(deck, 52)"}, "random.sample"),
    ({"seed": "random.seed(str(seed))", "places": "range(1, 52)"}, "a string. Convert it"),
]
JAVA = """{{
    List<Integer> deck = new ArrayList<>(List.of({codes}));
    Random rng = new Random({seed});
    for ({places}) {{ {inside} Collections.swap(deck, i, {pick}); }}
    {after}
    System.out.println(deck);
}}"""
JAVA_PARTS = {
    "codes": str(CODES)[1:-1],
    "seed": SEED,
    "places": "int i = 0; i < 52; i++",
    "inside": "",
    "pick": "rng.nextInt(52)",
    "after": "",
}
JAVA_SLIPS = [
    ({}, None),
    ({"seed": 42}, "new Random is called with 42"),
    ({"inside": f"rng = new Random({SEED});"}, "new Random is called inside the loop"),
    ({"places": "int i = 1; i < 52; i++"}, "starts at i = 1"),
    ({"pick": "rng.nextInt(51)"}, "j = nextInt(51), where j = nextInt(52) is wanted"),
    ({"pick": "i + rng.nextInt(52 - i)"}, "j = i + nextInt(52 - i)"),
    ({"pick": "(int) (rng.nextDouble() * 52)"}, "nextDouble()"),
    ({"pick": "Math.abs(rng.nextInt()) % 52"}, "Math.abs(nextInt())"),
    ({"inside": "rng.nextInt(52);"}, "nextInt is called twice"),
    (
        {"places": "int i = 0; i < 0; i++", "after": "Collections.shuffle(deck, rng);"},
        "Collections",
    ),
]


def python_prints(**slips):
    names = {"deck": list(CODES), "seed": SEED, "random": random, "numpy": numpy}
    exec(PYTHON.format(**PYTHON_PARTS | slips), names)
    return "".join(f"{code}\n" for code in names["deck"])


def hand_in(folder, outputs):
    for number, text in enumerate(outputs):
        (folder / f"student{number}.txt").write_text(text)
    return folder


def assert_named(cli, folder, method, slips):
    code, out, _ = cli("check", folder, "--seed", SEED, "--method", method, "--json")
    assert code == 0
    for row, (slip, words) in zip(json.loads(out)["results"], slips, strict=True):
        assert row["correct"] == (words is None), slip
        assert not words or (words in str(row["cause"]) and "rand()" not in row["cause"]), slip


def test_mistakes_in_python_are_named_in_python(cli, tmp_path):
    hand_in(tmp_path, [python_prints(**slip) for slip, _ in PYTHON_SLIPS])
    assert_named(cli, tmp_path, "python-loop", PYTHON_SLIPS)


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_mistakes_in_java_are_named_in_java(cli, tmp_path):
    programs = "".join(JAVA.format(**JAVA_PARTS | slip) for slip, _ in JAVA_SLIPS)
    source = tmp_path / ".Loops.java"
    source.write_text(
        f"import java.util.*; class Loops {{ public static void main(String[] a) {{{programs}}}}}"
    )
    hand_in(tmp_path, subprocess.check_output(["java", source], text=True).splitlines())
    assert_named(cli, tmp_path, "java-loop", JAVA_SLIPS)


@pytest.mark.parametrize(
    "crash",
    [
        'Traceback (most recent call last):\n  File "deck.py", line 12, in <module>\n'
        "    deck[i], deck[j] = deck[j], deck[i]\nIndexError: list index out of range\n",
        'Exception in thread "main" java.lang.ArrayIndexOutOfBoundsException: Index 52 out of '
        "bounds for length 52\n\tat Deck.shuffle(Deck.java:113)\n\tat Deck.main(Deck.java:207)\n",
    ],
)
def test_an_index_past_the_end_is_named(cli, tmp_path, crash):
    out = cli("check", hand_in(tmp_path, [crash]), "--seed", SEED, "--method", "java-loop")[1]
    assert "an index ran past the last place" in out


def readings(err):
    return [line.split() for line in err.splitlines() if line.strip().startswith("--")]


def test_a_class_in_another_language_gets_a_question_and_no_marks(cli, tmp_path):
    in_c = cli("shuffle", "--seed", SEED, "--method", "c-glibc")[1]
    hand_in(tmp_path, [python_prints(), python_prints(), python_prints(places="range(51)"), in_c])
    for chosen in ([], ["--method", "c-glibc"]):
        code, out, err = cli("check", tmp_path, "--seed", SEED, *chosen)
        assert (code, out) == (
            2,
            "",
        ) and "Classroom Python (3) than Classroom C on Linux (1)" in err
        scores = {
            " ".join(reading): cli("check", tmp_path, "--seed", SEED, *chosen, *reading)[1]
            for reading in readings(err)
        }
        assert {reading: out.splitlines()[-1] for reading, out in scores.items()} == {
            "--method python-loop": "2 of 4 right.",
            "--accept c-glibc,python-loop": "3 of 4 right.",
            "--accept c-glibc": "1 of 4 right.",
        }
        assert "It has range(51)" in scores["--accept c-glibc,python-loop"]


@pytest.mark.parametrize("slip", [{}, {"places": "range(1, 52)"}])
def test_one_student_is_asked_about_only_if_no_method_was_given(cli, tmp_path, slip):
    hand_in(tmp_path, [python_prints(**slip)])
    code, _, err = cli("check", tmp_path, "--seed", SEED)
    assert code == 2 and readings(err)[0] == ["--method", "python-loop"]
    code, out, _ = cli("check", tmp_path, "--seed", SEED, "--method", "c-glibc")
    assert code == 0 and "same loop in another language, Classroom Python" in out


def test_no_answer_brings_the_question_again(cli, tmp_path):
    systems = ["c-glibc"] * 2 + ["c-msvc"] * 3 + ["c-macos"] * 2
    hand_in(tmp_path, [cli("shuffle", "--seed", SEED, "--method", each)[1] for each in systems])
    offered = readings(cli("check", tmp_path, "--seed", SEED)[2])
    marks = [cli("check", tmp_path, "--seed", SEED, *reading)[1] for reading in offered]
    assert [out.splitlines()[-1][:6] for out in marks] == ["3 of 7", "7 of 7", "2 of 7"]


def test_a_few_on_another_system_are_marked_with_an_offer_to_accept_them(cli, tmp_path):
    systems = ["c-glibc"] * 2 + ["c-msvc"]
    hand_in(tmp_path, [cli("shuffle", "--seed", SEED, "--method", each)[1] for each in systems])
    _, out, err = cli("check", tmp_path, "--seed", SEED)
    assert out.endswith("2 of 3 right.\n") and "Windows (1): --accept c-glibc,c-msvc" in err

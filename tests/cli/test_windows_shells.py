"""A command copied on Windows, through whichever of the real shells this system has."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from deckgui import load_deck, shuffle
from deckgui.core.windows_quoting import ESCAPED, escape, unescape, windows_line
from deckgui.files.command_lines import command_line

PLAIN = ["007", "1e5", "a,b", "@a", "-1.5", "--seed=-a.b", "x > 1 & (y | z) ^ 2", "it's", "C:\\a b"]
AWKWARD = ['name == "Fire, Ice"', "$HOME `x`", "%PATH%", "a b\\", 'a\\"b', "\\u0041", "'a'", "“a”"]
SHELLS = {"cmd": ".bat", "powershell": ".ps1", "pwsh": ".ps1"}


@pytest.mark.parametrize("words", [PLAIN, AWKWARD], ids=["plain", "awkward"])
@pytest.mark.parametrize("shell", SHELLS)
def test_a_real_shell_passes_every_word_on(shell, words, tmp_path):
    start = [shell, "/c"] if shell == "cmd" else [shell, "-ExecutionPolicy", "Bypass", "-File"]
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    (tmp_path / "show.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    script = tmp_path / f"line{SHELLS[shell]}"
    script.write_text(windows_line(sys.executable, "show.py", words) + "\n", encoding="utf-8")
    printed = subprocess.check_output([*start, script], cwd=tmp_path, stdin=subprocess.DEVNULL)
    if not printed and "WINEPREFIX" in os.environ:
        pytest.skip("wine's PowerShell is a stub")
    got = json.loads(printed.splitlines()[-1])
    if words is AWKWARD:
        assert got.pop(0) == ESCAPED
        got = [unescape(word) for word in got]
    assert got == words


def test_single_quotes_keep_their_order_and_are_warned_of(cli, monkeypatch):
    monkeypatch.setattr("deckgui.cli.main._ON_WINDOWS", True)

    def run(*words):
        _, out, err = cli("shuffle", "--method", "fair", "--deck", "2x9", *words)
        return out.splitlines(), "single quote" in err

    def order(seed):
        return [card.name for card in shuffle(load_deck("2x9"), seed, method="fair")]

    assert run("--seed", "'club'") == run("--seed='club'") == (order("'club'"), True)
    assert run("--seed", "it's") == (order("it's"), False)
    assert run(ESCAPED, "--seed", escape("'club'")) == (order("'club'"), False)
    assert run("--seed", "\\u0041") == (order("\\u0041"), False)


def test_the_bundle_names_its_console_program(monkeypatch):
    monkeypatch.setattr("deckgui.files.command_lines._ON_WINDOWS", True)
    assert command_line("deal", {"seed": "a b"}) == 'deckgui deal --seed "a b"'
    monkeypatch.setattr("sys.frozen", True, raising=False)
    monkeypatch.setattr("sys.executable", "C:/My apps/deckgui.exe")
    line = command_line("deck", {}).replace("\\", "/")
    assert line == 'C:/"My apps/deckgui-console.exe" deck'

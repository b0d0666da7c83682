"""The launcher never uses sudo without a yes, and never compiles a package."""

import runpy
import sys
from contextlib import nullcontext
from unittest import mock

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has system packages")
install_packages = runpy.run_path(str(ROOT / "packaging/run.py"))["install_packages"]
LINE = "sudo apt-get update && sudo apt-get install -y --no-install-recommends libegl1"


@pytest.fixture
def system(monkeypatch):
    """An ordinary user's Debian, which records the commands that are run."""
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setattr("shutil.which", lambda name: f"/usr/bin/{name}")
    monkeypatch.setattr("subprocess.call", call := mock.Mock(return_value=0))
    return call


@pytest.mark.parametrize(("at_a_terminal", "answer"), [(True, ""), (True, "n"), (False, "y")])
def test_without_a_yes_it_prints_the_line_to_run(system, monkeypatch, at_a_terminal, answer):
    monkeypatch.setattr("sys.stdin", mock.Mock(isatty=lambda: at_a_terminal))
    monkeypatch.setattr("builtins.input", lambda prompt: answer)
    with pytest.raises(SystemExit, match=LINE):
        install_packages(["libegl1"])
    assert not system.called


def test_with_a_yes_it_runs_the_line_that_it_showed(system, monkeypatch):
    monkeypatch.setattr("sys.stdin", mock.Mock(isatty=lambda: True))
    monkeypatch.setattr("builtins.input", asked := mock.Mock(return_value="y"))
    install_packages(["libegl1"])
    assert LINE in asked.call_args.args[0]
    assert " && ".join(" ".join(call.args[0]) for call in system.call_args_list) == LINE


@pytest.mark.parametrize("failures", [0, 1, 2])
def test_it_takes_only_wheels_and_falls_back_from_the_pins(system, monkeypatch, tmp_path, failures):
    monkeypatch.setenv("DECKGUI_VENV", str(tmp_path))
    install = runpy.run_path(str(ROOT / "packaging/run.py"))["_install"]
    system.side_effect = [1] * failures + [0]
    with pytest.raises(SystemExit, match=r"Python 3\.11 to") if failures == 2 else nullcontext():
        install(".")
    lines = [call.args[0] for call in system.call_args_list]
    assert ["-c" in line for line in lines] == [True, False][: failures + 1]
    assert all("--only-binary=:all:" in line for line in lines)

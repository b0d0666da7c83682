"""Sets deckgui up in .venv, with pinned versions, and runs it. It needs only Python.

python packaging/run.py [FILE | COMMAND ...]   open the app, or run one of its commands
python packaging/run.py test [PYTEST OPTIONS]  run the tests; no display is needed
python packaging/run.py lint                   ruff, mypy and the import contracts
python packaging/run.py bench [NAME ...]       the benchmarks
"""

import ctypes
import hashlib
import importlib.util
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PINNED = ROOT / "packaging" / "pinned.txt"
VENV = Path(os.environ.get("DECKGUI_VENV", ROOT / ".venv")).absolute()
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
SUPPORTED = "64-bit Python 3.11 to 3.14, on Windows, Linux, or macOS 14 or later"
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"])


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_packages(packages: list[str]) -> None:
    """Debian packages: installed at once as root, after asking with sudo, or else printed."""
    if not packages:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    update = [*sudo, "apt-get", "update"]
    install = [*sudo, "apt-get", "install", "-y", "--no-install-recommends", *packages]
    line = f"{shlex.join(update)} && {shlex.join(install)}"
    if not shutil.which("apt-get"):
        sys.exit(f"Install your system's equivalents of these packages: {' '.join(packages)}")
    allowed = not sudo
    if sudo and shutil.which("sudo") and sys.stdin.isatty():
        answer = input(f"deckgui needs system packages:\n  {line}\nRun this now? [y/N] ")
        allowed = answer.strip().lower() in ("y", "yes")
    if allowed:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.call(update, stdout=sys.stderr)  # One stale source need not stop the install.
        if subprocess.call(install, stdout=sys.stderr, env=quiet) == 0:
            return
    sys.exit(f"deckgui needs system packages. Run this, then try again:\n  {line}")


def _missing_packages(groups: list[str]) -> list[str]:
    libraries = json.loads((ROOT / "resources" / "linux-libraries.json").read_text())
    missing = [name for group in groups for so, name in libraries[group].items() if not _loads(so)]
    if groups and not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
        missing.append("fonts-dejavu-core")
    if not importlib.util.find_spec("ensurepip") and not Path(PYTHON).exists():
        missing.append(f"python3.{sys.version_info.minor}-venv")
    return missing


def _make_environment() -> None:
    """One that the launcher began and never finished may hold a Python that has no wheels."""
    unfinished = VENV / "unfinished"
    if Path(PYTHON).exists() and not unfinished.exists():
        return
    is_ours = unfinished.exists() or not VENV.exists()
    step = [sys.executable, "-m", "venv", *(["--clear"] if is_ours else []), str(VENV)]
    if subprocess.call(step, stdout=sys.stderr):
        sys.exit(f"Setting up failed at: {shlex.join(step)}")
    if is_ours:
        unfinished.touch()


def _install(project: str) -> None:
    """Wheels only: compiling NumPy or Qt takes long, and mostly fails."""
    pip = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project]
    pip.append("--only-binary=:all:")
    if subprocess.call([*pip, "-c", str(PINNED)], cwd=ROOT, stdout=sys.stderr):
        print("The pinned versions did not install. Trying others.", file=sys.stderr)
        if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
            sys.exit(
                "deckgui's packages could not be installed. If the network is working, they have "
                f"no ready-made build for this Python or system. Run this with {SUPPORTED}."
            )
    (VENV / "unfinished").unlink(missing_ok=True)


def set_up(extra: str, library_groups: list[str]) -> None:
    """Quick when there is nothing to do."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this is what an older Python runs first)
        sys.exit("deckgui needs Python 3.11 or later.")
    if sys.platform == "linux":
        install_packages(_missing_packages(library_groups))
    wanted = PINNED.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    stamp = VENV / f"ready-{extra or 'app'}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if stamp.exists() and Path(PYTHON).exists():
        return
    print(f"Setting up {VENV}; this is done once.", file=sys.stderr)
    _make_environment()
    _install(f".[{extra}]" if extra else ".")
    stamp.touch()


def _module(*words: str) -> int:
    return subprocess.call([PYTHON, "-m", *words], cwd=ROOT)


def main(words: list[str]) -> int:
    task = words[0] if words else ""
    if task == "test":
        set_up("test", ["offscreen"])
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        # Many tests start Python, which would compile it all each time where it keeps no bytecode.
        _module("compileall", "-q", "-j0", "deckgui")
        on_every_core = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
        return _module("pytest", *(words[1:] or on_every_core))
    if task == "lint":
        set_up("lint", [])
        contracts = subprocess.call([Path(PYTHON).with_name("lint-imports")], cwd=ROOT)
        return max(contracts, *(_module(*linter) for linter in LINTERS))
    if task == "bench":
        set_up("test,bench", ["offscreen", "x11"])
        return _module("tests.bench", *words[1:])
    set_up("", ["offscreen", "x11"])
    return subprocess.call([PYTHON, "-m", "deckgui", *words])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

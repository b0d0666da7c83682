"""What Linux binaries need, as objdump tells it."""

import re
import subprocess
from pathlib import Path

Entry = tuple[str, str, str]  # PyInstaller's name in the bundle, source and kind


def _headers(binary: str | Path) -> str:
    return subprocess.run(["objdump", "-p", binary], capture_output=True, text=True).stdout


def needed_libraries(binary: str | Path) -> set[str]:
    return set(re.findall(r"NEEDED\s+(\S+)", _headers(binary)))


def oldest_glibc(binaries: list[Path]) -> str:
    """The newest symbol version that any of them asks for."""
    found = {v for binary in binaries for v in re.findall(r"GLIBC_2\.(\d+)", _headers(binary))}
    return f"2.{max(map(int, found))}"


def debian_package(file: str | Path) -> str | None:
    """The package that owns a system file, if dpkg knows of one."""
    real = str(Path(file).resolve())
    for path in (real, real.removeprefix("/usr")):
        try:
            found = subprocess.run(["dpkg", "-S", path], capture_output=True, text=True)
        except FileNotFoundError:
            return None
        if found.returncode == 0:
            return found.stdout.splitlines()[-1].split(":")[0]
    return None


def only_needed(
    binaries: list[Entry], datas: list[Entry], work: Path
) -> tuple[list[Entry], list[Entry]]:
    """Drop the libraries that only left-out plugins needed, and Python's debugging symbols."""
    by_name = {Path(name).name: source for name, source, _ in binaries}
    waiting = [
        Path(name).name
        for name, _, kind in binaries
        if kind == "EXTENSION" or "/plugins/" in name or name.startswith("libpython")
    ]
    kept: set[str] = set()
    while waiting:
        if (name := waiting.pop()) in by_name and name not in kept:
            kept.add(name)
            waiting += needed_libraries(by_name[name])

    def stripped(name: str, source: str, kind: str) -> Entry:
        # Wheels' libraries are left alone: strip can break those that auditwheel has patched.
        if not (name.startswith("libpython") or "lib-dynload" in name):
            return name, source, kind
        copy = work / "stripped" / Path(name).name
        copy.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
        return name, str(copy), kind

    return (
        [stripped(*entry) for entry in binaries if Path(entry[0]).name in kept],
        [entry for entry in datas if entry[2] != "SYMLINK" or Path(entry[0]).name in kept],
    )

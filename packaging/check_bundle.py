"""Runs a command of each module from a bundle. They are imported late, so a build can miss one.

python packaging/check_bundle.py PROGRAM
"""

import subprocess
import sys
import tempfile
from pathlib import Path


def main(program: Path, folder: Path) -> None:
    def expect(wanted: bytes, *words: str) -> bytes:
        done = subprocess.run([program, *words], capture_output=True, cwd=folder, timeout=120)
        if done.returncode or wanted not in done.stdout:
            sys.exit(f"{' '.join(words)} did not print {wanted!r}: {done}")
        return done.stdout

    order = expect(b"107", "shuffle", "--method=c-glibc", "--seed=2019", "--notation=code")
    (folder / "order.txt").write_bytes(order)
    expect(b'"correct": true', "check", "order.txt", "--seed", "2019", "--json")
    expect(b'["c-glibc"]', "identify", "order.txt", "--seed", "2019", "--json")
    expect(b"1 / 221", "odds", "aces == 2", "--cards", "2", "--deals", "1000")
    expect(b'[Board "2"]', "boards", "hcp(north) >= 15", "--count", "2", "--seed", "1")
    expect(b"%PDF", "boards", "--count", "1", "--seed", "1", "--format", "pdf")
    print("The commands work.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).absolute(), Path(scratch))

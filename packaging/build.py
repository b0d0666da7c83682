"""Builds the one-folder app as dist/deckgui/deckgui and, on Linux, a .deb and a .tar.gz.

python packaging/build.py
"""

import shutil
import subprocess
import sys
from pathlib import Path

import linux_packages
from run import PYTHON, ROOT, install_packages, set_up

DIST, WORK = ROOT / "dist", ROOT / "build"
_LINUX_TOOLS = {
    "objdump": "binutils",
    "desktop-file-validate": "desktop-file-utils",
    "appstreamcli": "appstream",
    "update-mime-database": "shared-mime-info",
}


def unpacked_megabytes(folder: Path) -> float:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return sum(file.stat().st_size for file in files) / 1e6


def main() -> None:
    # PyInstaller copies Qt's system libraries from this machine, so they come first.
    set_up("build", ["offscreen", "x11"])
    if sys.platform == "linux":
        install_packages([name for tool, name in _LINUX_TOOLS.items() if not shutil.which(tool)])
    places = ["--distpath", str(DIST), "--workpath", str(WORK / "pyinstaller")]
    spec = str(ROOT / "packaging" / "deckgui.spec")
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    subprocess.run([PYTHON, "-m", "PyInstaller", *options, *places, spec], check=True)
    bundle = DIST / "deckgui"
    size = unpacked_megabytes(bundle)
    print(f"{bundle}: {size:.1f} MB")
    if sys.platform == "linux":
        for package in linux_packages.build(bundle, WORK / "linux"):
            print(package)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build failed at: {' '.join(map(str, error.cmd))}")

"""Gathers the licence of everything that the bundle carries."""

import importlib.metadata
import re
import shutil
import sys
import sysconfig
from pathlib import Path

from elf import debian_package

HERE = Path(__file__).resolve().parent
# PyInstaller is here for its bootloader. The Qt wheels carry no licence text, so licences/ does.
DISTRIBUTIONS = (
    "numpy",
    "pyqtgraph",
    "colorama",
    "chardet",
    "lark",
    "openpyxl",
    "et_xmlfile",
    "defusedxml",
    "pyinstaller",
)


def _of_distribution(name: str) -> str:
    files = importlib.metadata.files(name) or []
    texts = [f.read_text("utf-8") for f in files if re.search("licen[cs]e|copying", f.name, re.I)]
    if not texts:
        sys.exit(f"No licence was found for {name}.")
    return "\n\n".join(texts)


def _of_python() -> Path:
    """Its name and place depend on who built this Python: conda's is LICENSE_PYTHON.txt."""
    places = (sysconfig.get_path("stdlib"), sys.base_prefix)
    for place in places:
        for name in ("LICENSE_PYTHON.txt", "LICENSE.txt", "LICENSE"):
            if Path(place, name).is_file():
                return Path(place, name)
    sys.exit(f"No licence was found for Python, in {' or '.join(places)}.")


def write_notices(folder: Path, binaries: list[str]) -> list[Path]:
    shutil.copytree(HERE / "licences", folder, dirs_exist_ok=True)
    shutil.copy(HERE.parent / "LICENSE", folder / "deckgui.txt")
    for name in DISTRIBUTIONS:
        (folder / f"{name}.txt").write_text(_of_distribution(name), encoding="utf-8")
    shutil.copy(_of_python(), folder / "python.txt")
    if sys.platform == "linux":
        system = (file for file in binaries if file.startswith(("/lib", "/usr/lib")))
        documents = Path("/usr/share/doc")
        for package in filter(None, set(map(debian_package, system))):
            if (notice := documents / package / "copyright").exists():
                shutil.copy(notice, folder / f"{package}.txt")
    return sorted(folder.iterdir())

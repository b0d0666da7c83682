"""Rewrites licences/Qt-third-party.txt from Qt's own attribution data. Run it when Qt is upgraded.

python packaging/qt_notices.py FOLDER...

The wheels hold none of this data. The folders are searched for two kinds of file:

- Qt's `*-attribution-*.html` pages, from Debian's qt6-base-doc-html and qt6-svg-doc-html.
- The Wayland protocols, from `share/qt6/wayland` of an installed Qt such as conda-forge's qt6-main.
"""

import html
import json
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

OUTPUT = Path(__file__).resolve().parent / "licences/Qt-third-party.txt"
BUNDLED_MODULES = ("qtcore", "qtdbus", "qtgui", "qtsvg", "qttestlib")
# These belong to Qt's build system, its Android and WebAssembly ports, and the JPEG plug-in.
NOT_BUNDLED = re.compile("cmake|kwin|android|dejayvu|libjpeg")
HEADER = """\
Third-party code inside Qt

These notices cover Qt Core, D-Bus, GUI, SVG and Test, and Qt's platform plug-ins. Some of the code
is present on one operating system only. Where a choice of licences is offered, the code is used
under the one that is not the GPL.

This software is based in part on the work of the FreeType Team (https://freetype.org).
"""


class Notice(NamedTuple):
    name: str
    copyright: str
    licence: str


def _plain(markup: str) -> str:
    lines = html.unescape(re.sub("<[^>]+>", "", markup)).strip("\n").splitlines()
    return "\n".join(line.removeprefix(" ").rstrip() for line in lines)


def _from_pages(folder: Path) -> Iterator[Notice]:
    for file in sorted(folder.rglob("*-attribution-*.html"), key=lambda file: file.name):
        if file.name.startswith(BUNDLED_MODULES) and not NOT_BUNDLED.search(file.name):
            page = file.read_text(encoding="utf-8")
            (title,) = re.findall("<h1.*?</h1>", page)
            holders, *licences = map(_plain, re.findall("(?s)<pre.*?</pre>", page))
            # The wheel's Qt may be a release ahead of the pages, so versions are left out.
            yield Notice(_plain(title).partition(", version")[0], holders, "\n\n".join(licences))


def _from_json(folder: Path) -> Iterator[Notice]:
    for file in sorted(folder.rglob("qt_attribution.json")):
        entries = json.loads(file.read_text(encoding="utf-8"), strict=False)
        for entry in entries if isinstance(entries, list) else [entries]:
            holders = entry["Copyright"]
            licence = (file.parent / entry["LicenseFile"]).read_text(encoding="utf-8")
            lines = holders if isinstance(holders, list) else [holders]
            yield Notice(entry["Name"], "\n".join(lines), licence.strip("\n"))


def _from_protocols(folder: Path) -> Iterator[Notice]:
    """Yield the notices of the Wayland protocols that Qt gives no attribution for."""
    for file in sorted(folder.rglob("protocols/*/*.xml")):
        if not file.with_name("qt_attribution.json").exists():
            text = textwrap.dedent(ElementTree.parse(file).findtext("copyright", ""))
            holders, _, licence = text.strip().partition("\n\n")
            yield Notice(f"Wayland {file.stem} Protocol", holders, licence)


def main(folders: list[Path]) -> None:
    """Write each licence once, after all the components that are under it."""
    by_licence: dict[str, list[str]] = {}
    for folder in folders:
        for notice in (*_from_pages(folder), *_from_json(folder), *_from_protocols(folder)):
            heading = f"{notice.name}\n{'-' * len(notice.name)}"
            by_licence.setdefault(notice.licence, []).append(f"{heading}\n{notice.copyright}")
    if not by_licence:
        sys.exit(__doc__)
    sections = ["\n\n".join([*components, licence]) for licence, components in by_licence.items()]
    OUTPUT.write_text(f"\n\n{'=' * 100}\n\n".join([HEADER.strip(), *sections]) + "\n", "utf-8")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])

"""The release's version, and where its resources and manual lie."""

from pathlib import Path

VERSION = "1.0.0"
APP_ID = "org.deckgui.deckgui"


def _data_folder(name: str) -> Path:
    """Return a folder of data: in the package in wheels and bundles, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    inside = package / name
    return inside if inside.is_dir() else package.parent / name


def resource(name: str) -> Path:
    return _data_folder("resources") / name


def manual_page(name: str) -> Path:
    return _data_folder("docs") / name

"""The release's version, and where its resources lie."""

from pathlib import Path

VERSION = "1.0.0"
APP_ID = "org.deckgui.deckgui"


def resource(name: str) -> Path:
    """Return a resource's path: in the package in wheels and bundles, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    inside = package / "resources"
    return (inside if inside.is_dir() else package.parent / "resources") / name

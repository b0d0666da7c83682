from pathlib import Path

import pytest

from deckgui.files import formats


@pytest.mark.parametrize(
    ("name", "kind"),
    [("a.DECKGUI", formats.TABLE), ("a.mwdeck", formats.DECK), ("deckgui", formats.DECK)],
)
def test_a_file_goes_to_its_reader_whatever_the_case(name, kind):
    assert formats.detect_format(Path(name)) is kind


def test_the_open_dialog_lists_every_suffix():
    suffixes = "deckgui csv tsv txt xlsx dec dek dck mwDeck mwdeck cod ydk o8d xml pbn lin"
    patterns = " ".join(f"*.{suffix}" for suffix in suffixes.split())
    assert formats.ALL_OPENED.name_filter == f"Tables, decks and deals ({patterns})"
    assert formats.ANY.name_filter == "All files (*)"

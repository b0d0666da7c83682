import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from deckgui.core.errors import InputError
from deckgui.files.saved.preferences import Preferences
from deckgui.ui.preferences import sync
from tests.support import DATA


def test_the_json_file_of_earlier_releases_carries_over(tmp_path):
    old = tmp_path / "preferences.json"
    shutil.copy(DATA / "preferences.json", old)
    saved = Preferences(
        theme="dark",
        zoom=130,
        four_colours=True,
        reduced_motion=True,
        geometry=json.loads(old.read_bytes())["geometry"],
        recent=("lessons/Week 1, part 2.deckgui", "decks/Überraschung.csv"),
    )
    assert sync(tmp_path, {}) == saved
    sync(tmp_path, {"zoom": 90})
    assert not old.exists()
    # Qt caches a file by its name, so only a copy is certain to be read from the disk.
    shutil.copytree(tmp_path, tmp_path / "copy")
    assert sync(tmp_path / "copy", {}) == replace(saved, zoom=90)


def test_bad_values_fall_back_one_by_one_and_unknown_ones_stay(tmp_path):
    file = tmp_path / "preferences.ini"
    file.write_text("[General]\nzoom=7\nfour_colours=yes\nreduced_motion=true\nlater=1\n")
    recent = ("not \udcff Unicode",)
    assert sync(tmp_path, {"recent": recent}) == Preferences(reduced_motion=True, recent=recent)
    assert "later=1" in file.read_text()


def test_writers_at_the_same_moment_lose_nothing(tmp_path):
    changes = {"theme": "dark", "zoom": 80, "four_colours": True, "recent": ("a",), "geometry": "b"}
    with ThreadPoolExecutor(len(changes)) as pool:
        list(pool.map(lambda key: sync(tmp_path, {key: changes[key]}), changes))
    assert sync(tmp_path, {}) == Preferences(**changes)


def test_a_write_that_fails_is_refused_and_keeps_the_old_file(tmp_path):
    shutil.copy(DATA / "preferences.json", tmp_path)
    (tmp_path / "preferences.ini").mkdir()
    with pytest.raises(InputError, match="Cannot save"):
        sync(tmp_path, {"zoom": 90})
    assert (tmp_path / "preferences.json").exists()

import os
import sys
from pathlib import Path

import pytest

from deckgui import InputError
from deckgui.files.atomic_write import write_atomically


def test_a_full_disk_leaves_the_old_file_whole_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "table.deckgui").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="no space left"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old" and list(tmp_path.iterdir()) == [path]


def test_a_name_with_a_null_is_refused(tmp_path):
    with pytest.raises(InputError, match="null character"):
        write_atomically(tmp_path / "a\0b", b"")


def test_a_folder_that_denies_writes_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def denied(path, mode):
        tries.append((path.parent, mode))
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", denied)
    with pytest.raises(InputError, match="permission denied"):
        write_atomically(tmp_path / "table.deckgui", b"new")
    assert tries == [(tmp_path.resolve(), "xb")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_a_new_file_is_as_open_as_any_other_and_an_old_one_keeps_its_mode(tmp_path):
    (plain := tmp_path / "plain").touch()
    write_atomically(path := tmp_path / "table.deckgui", b"1")
    assert path.stat().st_mode == plain.stat().st_mode
    path.chmod(0o640)
    write_atomically(path, b"2")
    assert path.stat().st_mode & 0o777 == 0o640


def test_old_drafts_are_swept_and_nothing_else(tmp_path):
    swept = [".deckgui-0123456789abcdef.tmp", ".deckgui-ab_12xyz/draft"]
    kept = [".deckgui-notes.tmp", ".deckgui-my_stuff/notes"]
    for name in swept + kept:
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.touch()
    for path in tmp_path.iterdir():
        os.utime(path, (1e9, 1e9))
    (tmp_path / ".deckgui-fedcba9876543210.tmp").touch()  # Another window is writing this one.
    write_atomically(tmp_path / "t", b"")
    assert {path.name for path in tmp_path.iterdir()} == {
        "t",
        ".deckgui-notes.tmp",
        ".deckgui-my_stuff",
        ".deckgui-fedcba9876543210.tmp",
    }

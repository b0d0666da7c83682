import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from deckgui import load_deck
from deckgui.files.saved import preferences
from deckgui.files.saved.document import Document
from deckgui.files.saved.old_session import take_over_session
from deckgui.files.saved.preferences import Preferences
from deckgui.files.saved.recovery import Kept, RecoveryFolder
from tests.support import DATA, ROOT

UNSAVED = Kept(document=Document(), modified=True)
HOLDER = """
import sys
from pathlib import Path
from deckgui.files.saved.document import Document
from deckgui.files.saved.recovery import Kept, RecoveryFolder
copy = RecoveryFolder(Path(sys.argv[1])).new_copy()
copy.write(Kept(document=Document(), modified=True))
print("written", flush=True)
sys.stdin.read()
"""


def leave_behind(folder, kept):
    with closing(RecoveryFolder(folder).new_copy()) as copy:
        copy.write(kept)
    return copy.file


def test_a_live_process_keeps_its_copy_and_a_killed_one_gives_it_up(tmp_path):
    recovery = RecoveryFolder(tmp_path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER, tmp_path], cwd=ROOT, **pipes) as holder:
        assert holder.stdout.readline().strip() == b"written"
        assert recovery.take_latest([]) is None and recovery.offers([]) == []
        holder.kill()
    assert [offer.name for offer in recovery.offers([])] == ["Standard 52"]


def test_saved_copies_and_lone_locks_are_cleared_away_and_unsaved_ones_stay(tmp_path):
    unsaved = leave_behind(tmp_path, UNSAVED)
    leave_behind(tmp_path, Kept(document=Document()))
    lone = unsaved.with_name("killed.lock")
    lone.touch()
    os.utime(lone, (0, 0))
    assert [offer.file for offer in RecoveryFolder(tmp_path).offers([])] == [unsaved]
    assert {path.stem for path in unsaved.parent.iterdir()} == {unsaved.stem}


def test_an_offer_that_has_been_worked_on_since_is_not_discarded(tmp_path):
    recovery = RecoveryFolder(tmp_path)
    file = leave_behind(tmp_path, UNSAVED)
    os.utime(file, (1e9, 1e9))
    (offer,) = recovery.offers([])
    copy, kept = recovery.take_latest([])
    with closing(copy):
        assert not recovery.discard(offer)
        copy.write(kept)
    assert not recovery.discard(offer) and file.exists()
    assert recovery.discard(*recovery.offers([])) and list(recovery.path.iterdir()) == []


def test_a_format_1_session_opens_whole(tmp_path):
    shutil.copy(DATA / "format-1-session.json", tmp_path / "session.json")
    take_over_session(tmp_path)
    copy, kept = RecoveryFolder(tmp_path).take_latest([])
    copy.close()
    table = kept.document.table
    assert [card.face for card in table.deck] == list(load_deck("piquet"))
    assert table.deck.tags == {"ace": {7, 15, 23, 31}}
    assert (table.held, table.out, table.shuffle.seed, kept.modified) == ((31,), (0,), "2019", True)
    assert kept.document.settings.question == 'count(type == "ace") >= 2'
    assert preferences.from_json(preferences.read_old_file(tmp_path)) == Preferences(
        theme="dark", zoom=115, four_colours=True, recent=("lesson.deckgui",)
    )
    assert not (tmp_path / "session.json").exists()


@pytest.mark.parametrize(
    "junk", [b"", b"[" * 100_000, b"\xff", b'{"format": "deckgui-table", "version": 99}'], ids=len
)
def test_what_cannot_be_read_is_set_aside_and_the_next_is_opened(tmp_path, junk):
    os.utime(leave_behind(tmp_path, UNSAVED), (1e9, 1e9))
    (tmp_path / "session.json").write_bytes(junk)
    take_over_session(tmp_path)
    problems = []
    copy, kept = RecoveryFolder(tmp_path).take_latest(problems)
    copy.close()
    (aside,) = tmp_path.glob("unreadable-*")
    assert kept == UNSAVED and aside.read_bytes() == junk
    assert len(problems) == 1 and str(aside) in problems[0]

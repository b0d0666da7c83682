import gc
import os
import random
import threading
import time
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from deckgui.core.errors import InputError

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # There, the offscreen platform finds no fonts by itself.
    fonts = Path(os.environ["WINDIR"], "Fonts")
    if not any(fonts.glob("*.ttf")):  # Wine has none, but can read those of its host.
        fonts = Path("Z:/usr/share/fonts/truetype/dejavu")
    os.environ.setdefault("QT_QPA_FONTDIR", str(fonts))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("seeded"), derandomize=False, max_examples=5000
)
settings.load_profile("seeded")

# Python's default, a collection for every 700 new objects, takes a tenth of the suite's time.
gc.set_threshold(100_000)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("long"))


def pytest_collection_finish():
    """Modules and tests never become garbage, so no collection need visit them."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def shared_mistake_searches():
    """A search takes a second to fill, and many tests mark the same deck and seed."""
    from deckgui.marking.search import MistakeSearch

    shared = lru_cache(16)(MistakeSearch)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("deckgui.marking.assignment.MistakeSearch", shared)
        patch.setattr("deckgui.marking.identify.MistakeSearch", shared)
        yield


@pytest.fixture(autouse=True)
def no_leaked_threads():
    def at_work():
        """A kept thread has this name only while it runs a job."""
        return [each.name for each in threading.enumerate() if each.name.startswith("deckgui")]

    yield
    deadline = time.monotonic() + 2
    while at_work() and time.monotonic() < deadline:
        time.sleep(0.005)
    assert at_work() == []


@pytest.fixture(autouse=True)
def posix_quotes(monkeypatch):
    """Tests split copied commands with `shlex`, on any system."""
    monkeypatch.setattr("deckgui.files.command_lines._ON_WINDOWS", False)


@pytest.fixture(autouse=True)
def seeded_draws(monkeypatch):
    """With seeds truly drawn, one fair run in a hundred strays, and some test fails with it."""
    chance = random.Random(0)
    steady = SimpleNamespace(
        randbelow=chance.randrange,
        token_hex=lambda size: chance.randbytes(size).hex(),
        SystemRandom=lambda: chance,
    )
    monkeypatch.setattr("deckgui.shuffles.seeded.secrets", steady)
    monkeypatch.setattr("deckgui.core.table.secrets", steady)


@pytest.fixture
def may_be_refused():
    """`with may_be_refused():` lets an InputError pass, but not for all of a test's inputs."""
    accepted = []

    @contextmanager
    def attempt():
        with suppress(InputError):
            accepted.append(False)
            yield
            accepted[-1] = True

    yield attempt
    assert any(accepted), "Every input was refused, so nothing was checked."


@pytest.fixture
def cli(capsys):
    """Runs a command line, and returns its exit code, stdout and stderr."""
    from deckgui.cli.main import run

    def call(*words):
        code = run([str(word) for word in words], open_window=lambda options: pytest.fail("window"))
        return code, *capsys.readouterr()

    return call

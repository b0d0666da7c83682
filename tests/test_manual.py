"""The manual's examples are run, and its links followed."""

import doctest
import os
import re
import shlex

import pytest

from deckgui.core.jobs import finish
from deckgui.files.bridge.reading import read_deals
from deckgui.files.decks.opening import sheet_from_text
from deckgui.shuffles.methods import METHODS
from tests.support import ROOT

DOCS = ROOT / "docs"
PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md")))
}
EXAMPLES = [
    example.split("\n", 1)
    for text in PAGES.values()
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL)
    for example in re.split(r"(?m)^\$ deckgui ", block)[1:]
]


@pytest.mark.parametrize(("line", "shown"), EXAMPLES, ids=[line for line, _ in EXAMPLES])
def test_commands_print_what_the_manual_shows(cli, line, shown, monkeypatch):
    monkeypatch.chdir(ROOT)
    code, out, _ = cli(*shlex.split(line))
    out = out.replace(os.sep, "/").replace("\r\n", "\n")  # PBN has CRLF on every system.
    assert code == 0 and doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), out


def test_the_examples_are_quoted_for_every_shell():
    """cmd keeps single quotes, and acts on < and > outside double ones."""
    for line, _ in EXAMPLES:
        assert re.fullmatch(r"""([\w .=/-]|"[^"$`%!\\]*")+""", line), line


@pytest.mark.parametrize(
    "page", [page for page, text in PAGES.items() if "```python" in text], ids=lambda p: p.name
)
def test_python_gives_what_the_manual_shows(page):
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_example_list_reads_as_described():
    text = re.search(r"```text\n(.*?)```", PAGES[DOCS / "decks.md"], re.DOTALL)[1]
    deck, _ = sheet_from_text(text).read()
    assert [card.name for card in deck] == ["Signal Flare"] * 4 + ["Ebb // Flow"] * 2


def test_the_example_deal_can_be_pasted():
    text = re.search(r"```text\n(.*?)```", PAGES[DOCS / "bridge.md"], re.DOTALL)[1]
    (board,) = finish(read_deals(text, "")).boards
    assert [len(hand) for hand in board.hands] == [13, 0, 13, 0]


def test_every_method_is_described():
    assert [name for name in METHODS if f"`{name}`" not in PAGES[DOCS / "methods.md"]] == []


def anchors(text):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", text))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def links(page):
    """Return the file and the anchor of each link or picture. `ask:` links are the window's."""
    found = re.findall(r"\]\((?!<?ask:)([^)#]*)#?([^)]*)\)", PAGES[page])
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in found]


def test_every_link_and_picture_leads_somewhere():
    for page in PAGES:
        for target, anchor in links(page):
            assert target.is_file(), f"{page}: {target}"
            assert not anchor or anchor in anchors(PAGES[target]), f"{page}: {target}#{anchor}"


def test_no_page_links_to_a_file_that_the_app_does_not_carry():
    for page in DOCS.rglob("*.md"):
        assert [target for target, _ in links(page) if DOCS not in target.parents] == [], page


def test_every_page_is_in_a_list_of_contents_and_every_picture_is_shown():
    contents = (DOCS / "README.md", DOCS / "dev/README.md")
    assert {target for page in contents for target, _ in links(page)} == set(DOCS.rglob("*.md"))
    shown = {target for page in PAGES for target, _ in links(page) if target.suffix == ".png"}
    assert shown == set((DOCS / "images").iterdir())

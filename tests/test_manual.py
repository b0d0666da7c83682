"""The manual's examples are run, and its links followed."""

import doctest
import os
import re
import shlex

import pytest

from deckgui.files.decks.opening import sheet_from_text
from deckgui.shuffles.methods import METHODS
from tests.support import ROOT

PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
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


def test_the_python_page():
    outcome = doctest.testfile(
        str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8"
    )
    assert outcome.attempted and not outcome.failed


def test_the_example_list_reads_as_described():
    text = re.search(r"```text\n(.*?)```", PAGES[ROOT / "docs/files.md"], re.DOTALL)[1]
    deck, _ = sheet_from_text(text).read()
    assert [card.name for card in deck] == ["Signal Flare"] * 4 + ["Ebb // Flow"] * 2


def test_every_method_is_described():
    assert [name for name in METHODS if f"`{name}`" not in PAGES[ROOT / "docs/methods.md"]] == []


def anchors(text):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", text))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / name).resolve() if name else page
            assert target.exists(), f"{page.name}: {name}"
            assert not anchor or anchor in anchors(PAGES[target]), f"{page.name}: {name}#{anchor}"


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    rows = re.findall(r"(?m)^\| \[.*?\]\((.*?)\)", PAGES[ROOT / "README.md"])
    assert {ROOT / name for name in rows} == set(PAGES) - {ROOT / "README.md"}
    shown = re.findall(r"images/(.*?)\)", "".join(PAGES.values()))
    assert set(shown) == {picture.name for picture in (ROOT / "docs/images").glob("*.png")}

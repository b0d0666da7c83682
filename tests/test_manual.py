"""The manual's examples are run, and its links followed."""

import doctest
import re
import shlex

import pytest

from deckgui.files.decks.opening import sheet_from_text
from deckgui.shuffles.methods import METHODS
from tests.support import ROOT

PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
}
EXAMPLES = [
    example.split("\n", 1)
    for text in PAGES.values()
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL)
    for example in re.split(r"(?m)^\$ deckgui ", block)[1:]
]


@pytest.mark.parametrize(("line", "shown"), EXAMPLES, ids=[line for line, _ in EXAMPLES])
def test_commands_print_what_the_manual_shows(cli, line, shown):
    code, out, _ = cli(*shlex.split(line))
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


def test_every_method_is_described_and_every_link_leads_somewhere():
    assert [name for name in METHODS if f"`{name}`" not in PAGES[ROOT / "docs/methods.md"]] == []
    for page, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page.name}: {target}"

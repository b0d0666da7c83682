"""Help ▸ Manual shows the pages of docs/."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCharFormat, QTextCursor

from deckgui.ui.shell.manual import ManualWindow
from deckgui.ui.theme import DARK, LIGHT
from tests.support import ROOT


@pytest.fixture
def manual(user):
    user.keys("F1")
    return user.dialog(ManualWindow)


def title(manual):
    return manual.view.document().firstBlock().text()


def choose_page(user, manual, name):
    (item,) = manual.contents.findItems(name, Qt.MatchFlag.MatchExactly)
    user.click_row(manual.contents, manual.contents.row(item))


def links(view):
    """Return the text and the format of each link on the page, with a cursor inside it."""
    found, document = [], view.document()
    for block in map(document.findBlockByNumber, range(document.blockCount())):
        for span in block.textFormats():
            if span.format.anchorHref():
                cursor = QTextCursor(document)
                cursor.setPosition(block.position() + span.start + 1)
                text = block.text()[span.start :][: span.length]
                found.append((text, QTextCharFormat(span.format), cursor))
    return found


def click_at(user, view, cursor):
    view.setTextCursor(cursor)
    view.ensureCursorVisible()
    user.click(view.viewport(), view.cursorRect(cursor).center())


def click_link(user, view, text):
    click_at(user, view, next(cursor for shown, _, cursor in links(view) if shown == text))


def top_line(view):
    return view.cursorForPosition(QPoint(30, 8)).block().text()


def test_contents_links_and_going_back(user, manual):
    assert title(manual) == "The deckgui manual" and not manual.back.isEnabled()
    choose_page(user, manual, "The table")
    click_link(user, manual.view, "piles")
    assert manual.contents.currentItem().text() == title(manual) == "Writing questions"
    assert top_line(manual.view) == "Piles"

    user.click(manual.back)
    assert manual.contents.currentItem().text() == title(manual) == "The table"
    user.click(manual.forward)
    assert top_line(manual.view) == "Piles" and not manual.forward.isEnabled()

    click_link(user, manual.view, "fine print and limits")
    assert top_line(manual.view) == "Questions" and manual.contents.currentItem() is None


def test_there_is_one_manual_and_it_keeps_its_place(user, manual):
    choose_page(user, manual, "Recipes")
    user.qtbot.keyClick(manual.view, Qt.Key.Key_Escape)
    assert not manual.isVisible()
    user.keys("F1")
    assert manual.isVisible() and title(manual) == "Recipes"
    user.ask_ready("How to write")
    assert title(manual) == "Writing questions"
    assert user.window.findChildren(ManualWindow) == [manual]


def test_every_page_fits_the_window_with_its_pictures(user, manual):
    view = manual.view
    for page in (ROOT / "docs").glob("*.md"):
        view.open(page)
        user.wait()
        assert view.horizontalScrollBar().maximum() == 0, page.name

    def picture_height():
        line = view.document().find("\N{OBJECT REPLACEMENT CHARACTER}").block()
        return view.document().documentLayout().blockBoundingRect(line).height()

    choose_page(user, manual, "First steps")
    for width in (620, 1100):
        manual.resize(width, 600)
        user.wait()
        assert view.horizontalScrollBar().maximum() == 0
        assert picture_height() == pytest.approx(view.viewport().width() * 760 / 1280, rel=0.1)


def test_find_goes_on_through_the_pages(user, manual):
    user.type(manual.search, "wilson", enter=True)
    assert (title(manual), manual.view.textCursor().selectedText()) == ("Odds", "Wilson")
    user.qtbot.keyClick(manual.search, Qt.Key.Key_Return)
    assert (title(manual), manual.view.textCursor().selectedText()) == ("Odds", "Wilson")

    user.type(manual.search, "tiddlywinks", enter=True)
    assert (title(manual), manual.not_found.text()) == ("Odds", "Not found")


def test_links_follow_the_theme(user, manual):
    for theme, colours in (("dark", DARK), ("light", LIGHT)):
        user.menu(f"theme_{theme}")
        shown = {style.foreground().color().name() for _, style, _ in links(manual.view)}
        assert shown == {colours.accent}


def test_a_click_on_any_example_asks_it(user, manual):
    user.document.change(deals="100")
    choose_page(user, manual, "Writing questions")
    examples = [each for each in links(manual.view) if each[1].anchorHref().startswith("ask:")]
    assert len(examples) == (ROOT / "docs/questions.md").read_text("utf-8").count("ask:")
    for question, _, cursor in examples:
        click_at(user, manual.view, cursor)
        assert user.document.settings.question == question
        assert user.result, f"{question}: {user.workspace.odds.error}"
        assert user.result.total

    click_link(user, manual.view, "blackjack > 21")
    assert user.odds.results.headline.text() == "42.08%"

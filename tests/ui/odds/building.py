"""Builds sentences and games by clicks, finding each control by its accessible name."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QDoubleSpinBox, QLabel

from deckgui.ui.odds.game_editor import GameEditor
from deckgui.ui.widgets.card_picker import CardPicker
from tests.ui.user import LEFT, PLAIN


def _words(widget):
    if isinstance(widget, QComboBox):
        return widget.currentText()
    return widget.text() if isinstance(widget, QLabel | QDoubleSpinBox) else ""


class Builder:
    """Works one sentence, on its last line unless told another. Call `user.wait()` at the end."""

    def __init__(self, user, view=None):
        self.user = user
        self.view = view or user.asking.sentence
        self.line = -1

    @property
    def words(self):
        return " / ".join(" ".join(filter(None, map(_words, row))) for row in self.view.rows)

    def on(self, line):
        self.line = line
        return self

    def control(self, name):
        found = [w for w in self.view.rows[self.line] if w.accessibleName() == name]
        assert found and found[-1].isVisible(), (name, self.words)
        return found[-1]

    def pick(self, name, text):
        box = self.control(name)
        row = box.findText(text)
        assert row >= 0, (text, [box.itemText(at) for at in range(box.count())])
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(row, 0))
        self.user.qtbot.keyClick(box.view(), Qt.Key.Key_Return)
        return self

    def number(self, name, value):
        self.user.type(self.control(name), value, wait=False)
        return self

    def add(self, title):
        """From the line's + menu: "and…", "or…", "given that…" and so on."""
        self.user.click(self.control("Add to this line"), wait=False)
        menu = QApplication.activePopupWidget()
        (action,) = (each for each in menu.actions() if each.text() == title)
        self.user.qtbot.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        return self.on(-1)

    def remove(self):
        self.user.click(self.control("Take out this line"), wait=False)
        return self.on(-1)

    def head(self, text):
        return self.on(0).pick("What is asked", text).on(-1)

    def afresh(self, head="The chance that"):
        """One line is left."""
        while len(self.view.rows) > 1:
            self.remove()
        return self.head("The chance that").head("How many").head(head)

    def who(self, text):
        return self.pick("Whose cards", text)

    def verb(self, text):
        return self.pick("What is tested", text)

    def what(self, text):
        return self.pick("What", text)

    def compare(self, relation, number, up_to=None):
        self.pick("Compared how", relation).number("Number", number)
        return self if up_to is None else self.number("Up to", up_to)

    def has(self, relation, number, things, up_to=None):
        """As in has("from", 2, "land cards", up_to=4)."""
        has_or_have = self.control("What is tested").itemText(0)
        return self.verb(has_or_have).compare(relation, number, up_to).what(things)

    def whose(self, column, relation, value):
        """After choosing "cards whose"."""
        return self.pick("Column", column).pick("Relation", relation).pick("Value", value)


class GameBuilder:
    """Opens the dialog of the piles."""

    def __init__(self, user):
        self.user = user
        user.window.commands["edit_game"].trigger()
        self.dialog = user.dialog(GameEditor)

    def pile(self, at):
        """The builder of its rule, on the first line. Its test is on the lines after."""
        return Builder(self.user, self.dialog.rows[at].sentence).on(0)

    def afresh(self, **sizes):
        """Plain piles of these names and sizes."""
        old = len(self.dialog.rows)
        for _ in sizes:
            self.user.click(self.dialog.add, wait=False)
        for _ in range(old):
            self.user.click(self.dialog.rows[0].remove, wait=False)
        for at, (name, size) in enumerate(sizes.items()):
            self.user.type(self.dialog.rows[at].name, name, wait=False)
            self.pile(at).number("Cards", size)
        return self

    def know(self, at, *names):
        self.user.click(self.dialog.rows[at].known, wait=False)
        picker = self.user.dialog(CardPicker)
        for name in names:
            item = picker.cards.findItems(name, Qt.MatchFlag.MatchExactly)[0]
            picker.cards.scrollToItem(item)
            middle = picker.cards.visualItemRect(item).center()
            self.user.click(picker.cards.viewport(), middle, wait=False)
        self.user.click(picker.done, wait=False)
        return self

    def ok(self):
        self.user.wait()
        self.user.click(self.dialog.ok)

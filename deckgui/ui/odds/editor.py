"""Editing the question."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from deckgui.core.errors import InputError
from deckgui.odds.language.vocabulary import completions
from deckgui.ui.odds.conditions import Conditions
from deckgui.ui.odds.question_field import QuestionField
from deckgui.ui.state.document import Part
from deckgui.ui.state.workspace import Workspace
from deckgui.ui.widgets.bindings import link
from deckgui.ui.widgets.controls import button
from deckgui.ui.widgets.layouts import column, row


class QuestionEditor(QWidget):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._document = document = workspace.document
        self.question = QuestionField("Question", "such as aces >= 2")
        self.help = button(
            "?", actions["help"].trigger, "The question language, with examples (F1)"
        )
        self.help.setAccessibleName("Help on questions")
        self.conditions = Conditions(workspace)
        self.setLayout(column(row(self.question, self.help, grow=self.question), self.conditions))
        link(document, "question", self.question)
        self.question.returnPressed.connect(workspace.odds.run_again)
        workspace.odds.error_changed.connect(self._mark_error)
        document.watch(self._offer_words, Part.DECK)
        self._offer_words()
        self._mark_error(workspace.odds.error)

    def _offer_words(self) -> None:
        words = completions(self._document.table.deck)
        for field in (self.question, self.conditions.given):
            field.set_words(words)

    def _mark_error(self, error: InputError | None) -> None:
        for name, field in (("question", self.question), ("given", self.conditions.given)):
            field.mark(error.span if error and error.field == name else None)

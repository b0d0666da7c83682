"""Copying work to the clipboard, and exporting it to files.

What is taken from the table waits its turn, so that it holds every change asked for before it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from deckgui.core.errors import InputError
from deckgui.core.figures import TwoWay
from deckgui.core.jobs import Job, at_once, map_result
from deckgui.core.table import Pile
from deckgui.files import formats
from deckgui.files.atomic_write import write_atomically
from deckgui.files.card_text import selection_text, table_text, visible_table_text
from deckgui.files.command_lines import table_command
from deckgui.files.decks.opening import with_source
from deckgui.files.exports import deck_csv, deck_xlsx, figures_csv, figures_text, figures_xlsx
from deckgui.files.formats import Format
from deckgui.files.saved.document import Document
from deckgui.ui.document.steps import Edit, Steps, in_worker
from deckgui.ui.plots.controller import Answer, Controller
from deckgui.ui.plots.export import Picture, plot_image, plot_svg, png_bytes
from deckgui.ui.widgets.file_chooser import FileChooser
from deckgui.ui.workspace import Workspace

# Enough of a copied command to know it by.
_COMMAND_SHOWN = 300


def _plot_of(controller: Controller) -> tuple[Picture, Answer]:
    answer = controller.current_answer()
    if controller.working and controller.working.diagrams:
        return controller.working, answer
    if answer.plot is None:
        raise InputError("There is no plot to take out.")
    return answer.plot, answer


def _about(answer: Answer) -> dict[str, str]:
    """Return the question, deal and answer, which go wherever their figures do."""
    if not answer.reading:
        return {}
    dealt = "  ·  ".join(filter(None, (answer.dealt, answer.plot.caption if answer.plot else "")))
    return {"Question": answer.reading, "Dealt": dealt, "Answer": answer.finding}


def _seen_text(now: Document) -> str:
    settings = now.settings
    return visible_table_text(now.table, settings.notation, deck_face_down=settings.deck_face_down)


class Exporter:
    def __init__(self, workspace: Workspace, chooser: FileChooser) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._chooser = chooser

    def copy_cards(self, selected: Pile) -> None:
        """Copy the selected cards or, with none, the hands or the order."""
        if selected:
            cards = self._document.table.cards(selected)
            self._copy(selection_text(cards, self._document.settings.notation), "the cards")
        else:
            self._document.submit(lambda now: self._copy(_seen_text(now), "the cards"))

    def copy_results(self, controller: Controller) -> None:
        answer = controller.current_answer()
        about = _about(answer)
        body = controller.text()
        if isinstance(answer.plot, TwoWay) and (grid := answer.plot.grid):
            body = figures_text(grid, answer.plot.key)

        def results() -> Job[str]:
            text = yield from body
            if about and about["Question"] not in text:
                text = "\n".join((*filter(None, about.values()), "", text))
            working = answer.explainer.working(None) if answer.explainer else None
            is_worked = working and (working.formula or working.diagrams)
            return f"{text}\n\n{working.text}" if working and is_worked else text

        self._document.submit(lambda _: self._copy_result(results(), "the results"))

    def copy_plot(self, controller: Controller) -> None:
        QApplication.clipboard().setImage(plot_image(*_plot_of(controller)))
        self._workspace.messages.tell("Copied the plot.")

    def copy_table_command(self) -> None:
        self._document.submit(
            lambda now: self._copy_result(table_command(now.table, now.settings.notation))
        )

    def copy_results_command(self, controller: Controller) -> None:
        job = controller.command()
        self._document.submit(lambda _: self._copy_result(job))

    def export_plot(self, controller: Controller) -> None:
        plot = _plot_of(controller)

        def content(path: Path, _: Document) -> Job[bytes]:
            # Widgets paint on this thread; compressing the picture is left to the worker.
            if formats.SVG.matches(path):
                drawing = plot_svg(*plot)
                return at_once(lambda: drawing)
            image = plot_image(*plot)
            return at_once(lambda: png_bytes(image))

        self._export("plot", [formats.PNG, formats.SVG], content)

    def export_figures(self, controller: Controller) -> None:
        answer = controller.current_answer()
        figures = answer.figures
        if figures is None:
            raise InputError("This answer has no table of figures.")

        def content(path: Path, _: Document) -> Job[bytes]:
            write = figures_xlsx if formats.XLSX.matches(path) else figures_csv
            return write(figures, _about(answer))

        self._export("results", formats.SHEETS, content)

    def export_table(self, picture: Callable[[], Job[QImage]]) -> None:
        self._export("table", [formats.PNG], lambda *_: map_result(picture(), png_bytes))

    def export_text(self) -> None:
        def content(_: Path, now: Document) -> Job[bytes]:
            text = table_text(now.table, now.settings.notation) + "\n"
            return at_once(lambda: text.encode(errors="replace"))

        self._export("cards", [formats.TEXT], content)

    def export_deck(self) -> None:
        def step(path: Path, now: Document) -> Steps[None]:
            deck = now.table.deck
            content = deck_xlsx if formats.XLSX.matches(path) else deck_csv
            yield from self.write(path, content(deck))
            if deck.source is None:  # A command can name it from now on.
                yield Edit("Export deck", replace(now.table, deck=with_source(deck, path)))

        if path := self.choose("deck", formats.SHEETS):
            self._document.submit(partial(step, path))

    def choose(self, name: str, kinds: Sequence[Format]) -> Path | None:
        """Ask where to export, suggesting this name."""
        suggestion = self._chooser.folder() / f"{name}{kinds[0].suffixes[0]}"
        return self._chooser.to_save("Export", suggestion, kinds)

    def write(self, path: Path, content: Job[bytes], notes: Sequence[str] = ()) -> Steps[None]:
        """Write a job's result to a file, and tell the user, with any notes."""

        def job() -> Job[None]:
            write_atomically(path, (yield from content))

        yield from in_worker(job())
        self._workspace.messages.tell(" ".join(filter(None, (f"Exported {path.name}.", *notes))))

    def _export(
        self, name: str, kinds: Sequence[Format], content: Callable[[Path, Document], Job[bytes]]
    ) -> None:
        if path := self.choose(name, kinds):
            self._document.submit(lambda now: self.write(path, content(path, now)))

    def _copy(self, text: str, what: str) -> None:
        QApplication.clipboard().setText(text)
        self._workspace.messages.tell(f"Copied {what}.")

    def _copy_result(self, job: Job[str], what: str = "") -> Steps[None]:
        """Copy a job's text. Without `what`, the message quotes it."""
        text = yield from in_worker(job)
        self._copy(text, what or text[:_COMMAND_SHOWN])

"""An unexpected error: log it, show it with details to copy, and carry on."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from deckgui.core.about import VERSION
from deckgui.ui.widgets.controls import button, label
from deckgui.ui.widgets.layouts import column

_LOG_BYTES = 1_000_000


class CrashReporter(QDialog):
    """One dialog for all errors, so they cannot pile up. `report` is a `sys.excepthook`."""

    def __init__(self, log: Path, parent: QWidget) -> None:
        super().__init__(parent)
        self._log = log
        self.setWindowTitle("Something went wrong")
        self.setWindowModality(Qt.WindowModality.NonModal)
        self.message = label(wrap=True)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("Details of the error")
        self.copy = button(
            "Copy details", lambda: QApplication.clipboard().setText(self.details.toPlainText())
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.addButton(self.copy, QDialogButtonBox.ButtonRole.ActionRole)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.message, self.details, buttons, grow=self.details, margin=12))
        self.resize(620, 380)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        when = datetime.now().astimezone().isoformat(timespec="seconds")
        details = f"deckgui {VERSION} on {platform.platform()}, {when}\n"
        details += "".join(traceback.format_exception(kind, error, trace))
        logged = ""
        with suppress(OSError):
            self._log.parent.mkdir(parents=True, exist_ok=True)
            full = self._log.exists() and self._log.stat().st_size > _LOG_BYTES
            with self._log.open("w" if full else "a", encoding="utf-8", errors="replace") as file:
                file.write(details + "\n")
            logged = f" They are also in {self._log}."
        self.message.setText(
            "deckgui met an error that it did not expect. Your table is still there, and you can "
            f"save it and go on. These details will help to fix the fault.{logged}"
        )
        self.details.setPlainText(details)
        self.show()

"""Everything that the first paint does not need, each imported when it is first used.

`late.LabPanel` imports the lab, with its NumPy and its readers. To delay another name, add its
import below. Nowhere else does the window import inside a function.
"""

import dis
import sys
from collections.abc import Iterator
from importlib import import_module
from types import CodeType
from typing import TYPE_CHECKING

# These never run. mypy, import-linter and PyInstaller read them, and so does `_declared_imports`.
if TYPE_CHECKING:
    from deckgui.files.decks.opening import open_deck
    from deckgui.odds.report.working.explain import name_of_working, working_of
    from deckgui.odds.table.bottoming import with_hand_kept
    from deckgui.odds.table.dealing import GameDeal, dealt_after_mulligan
    from deckgui.shuffles.shuffling import shuffled_again, shuffled_table
    from deckgui.shuffles.steps.trace import Trace, check_traceable, trace_shuffle
    from deckgui.ui.deal_sets.board_list import BoardListDialog
    from deckgui.ui.deal_sets.controller import DealSets
    from deckgui.ui.deal_sets.dialogs import DealDialog, TitleDialog
    from deckgui.ui.deal_sets.files import DealFiles
    from deckgui.ui.deal_sets.pager import PagerBar
    from deckgui.ui.deck_editor.editor import DeckEditor
    from deckgui.ui.deck_editor.importing import DeckImporter
    from deckgui.ui.lab.controller import LabController
    from deckgui.ui.lab.panel import LabPanel
    from deckgui.ui.marking.window import MarkingWindow
    from deckgui.ui.odds.controller import OddsController
    from deckgui.ui.odds.fitting import fitted_to_deck
    from deckgui.ui.odds.game_editor import edit_game
    from deckgui.ui.odds.games import GameChooser
    from deckgui.ui.odds.next_cards import NextCards
    from deckgui.ui.odds.panel import OddsPanel
    from deckgui.ui.odds.question_editor import QuestionEditor
    from deckgui.ui.odds.state import OddsState
    from deckgui.ui.odds.table_odds import TableOdds
    from deckgui.ui.pins.controller import PinsController
    from deckgui.ui.pins.handout_dialog import HandoutDialog
    from deckgui.ui.plots.controller import Controller
    from deckgui.ui.plots.heat_map import HeatCanvas
    from deckgui.ui.plots.histogram import ChartCanvas
    from deckgui.ui.plots.pictogram import PictogramCanvas
    from deckgui.ui.plots.two_way_canvas import TwoWayCanvas
    from deckgui.ui.ranges.dialog import edit_ranges
    from deckgui.ui.self_test import run_self_test
    from deckgui.ui.shell.crash import CrashReporter
    from deckgui.ui.shell.exporting import Exporter
    from deckgui.ui.shell.help import show_about, show_shortcuts
    from deckgui.ui.shell.manual import show_manual
    from deckgui.ui.shuffle_steps.panel import WatchPanel
    from deckgui.ui.widgets.card_picker import CardPicker


# The slow imports of the odds' panel, which need no Qt, so that a worker can do them.
_ENGINES = (
    "deckgui.odds.answers.by_hand",
    "deckgui.odds.answers.deal_sets",
    "deckgui.odds.answers.run",
    "deckgui.odds.language.ready_questions",
    "deckgui.odds.pins.comparison",
    "deckgui.odds.pins.sweep_choices",
    "deckgui.odds.report.headlines",
    "deckgui.odds.report.two_way",
    "deckgui.odds.report.working.formula",
    "deckgui.odds.table.captions",
    "deckgui.odds.table.dealing",
    "deckgui.odds.table.equity",
    "deckgui.odds.table.next_card_labels",
)


def load_engines() -> None:
    """Import the engines of the odds ahead of their use."""
    for module in _ENGINES:
        import_module(module)


def _declared_imports(code: CodeType) -> Iterator[tuple[str, str]]:
    """Yield each name that the code imports, with its module. A bundle has no source to parse."""
    module = ""
    for instruction in dis.get_instructions(code):
        if instruction.opname == "IMPORT_NAME":
            module = instruction.argval
        elif instruction.opname == "IMPORT_FROM":
            yield instruction.argval, module


MODULE_OF = dict(_declared_imports(sys._getframe().f_code))

if not TYPE_CHECKING:  # Or mypy would accept any name.

    def __getattr__(name):
        if name not in MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(MODULE_OF[name]), name)

"""What a command declares, and the menus that it can stand in."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from deckgui.ui.panels import PanelWindow

Work = Callable[[PanelWindow], object]
Test = Callable[[PanelWindow], bool]


@dataclass(frozen=True)
class Command:
    """One menu item: its place, text, keys and work, and when it is enabled or checked.

    While it is not enabled it is left out of the menus, unless it `keeps_its_place`.
    """

    # `menu` is a path such as `&File/&Export`. `short` is the text of its button, if shorter.

    # An `Action`, or the name of a list's entry.
    name: str
    menu: str
    text: str
    work: Work
    _: KW_ONLY
    keys: str = ""
    # Keys with no modifier, which the table takes as key presses while it has the focus. As Qt
    # shortcuts they would fire under an open menu too, in place of that menu's own letters.
    table_keys: tuple[str, ...] = ()
    tip: str = ""
    short: str = ""
    starts_group: bool = False
    keeps_its_place: bool = False
    enabled: Test | None = None
    checked: Test | None = None
    # Words after its text, such as what Undo would undo.
    detail: Callable[[PanelWindow], str] | None = None


def now_or_soon(test: Test) -> Test:
    """Widen a test to pass while a step runs, which may make it true, so that no click is lost."""
    return lambda w: test(w) or w.document.queue.runner.busy


# For a command that a control in the window offers already, and that is here for its keys.
NO_MENU = ""
FILE = "&File"
EXPORT = "&File/&Export"
RECENT = "&File/Open &recent"
EDIT = "&Edit"
DECK = "&Deck"
CARDS = "&Cards"
ODDS = "&Odds"
VIEW = "&View"
EXAMPLES = "E&xamples"
HELP = "&Help"
MENU_BAR = (FILE, EDIT, DECK, CARDS, ODDS, VIEW, EXAMPLES, HELP)

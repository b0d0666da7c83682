"""The View, Examples and Help menus."""

import sys

from PySide6.QtCore import Qt

from deckgui.core.deck import STANDARD
from deckgui.core.notation import NOTATIONS, check_notation, write_card
from deckgui.files.saved.document import Document
from deckgui.ui import late
from deckgui.ui.action_names import Action
from deckgui.ui.command import EXAMPLES, HELP, NO_MENU, VIEW, Command
from deckgui.ui.document.steps import Steps
from deckgui.ui.panels import PanelWindow, Projection
from deckgui.ui.shell import examples
from deckgui.ui.shell.examples import Example, Lesson

_THEME = f"{VIEW}/T&heme"
_NOTATION = f"{VIEW}/&Notation"
# On macOS, F11 shows the desktop. Qt's Ctrl is Command there, and its Meta is Control.
_FULL_SCREEN = "Ctrl+Meta+F" if sys.platform == "darwin" else "F11"
_KING_OF_SPADES = STANDARD.cards[-2]


def _projection(name: str, text: str, projection: Projection, keys: str) -> Command:
    return Command(
        name,
        VIEW,
        text,
        lambda w: w.project(Projection.OFF if w.projection is projection else projection),
        keys=keys,
        checked=lambda w: w.projection is projection,
    )


def _theme(theme: str, text: str) -> Command:
    return Command(
        f"theme_{theme}",
        _THEME,
        text,
        lambda w: w.preferences.change(theme=theme),
        checked=lambda w: w.preferences.values.theme == theme,
    )


def _notation(name: str) -> Command:
    def choose(w: PanelWindow) -> None:
        check_notation(w.document.table.deck, name)
        w.document.change(notation=name, notation_lent=False)

    return Command(
        f"notation_{name or 'none'}",
        _NOTATION,
        f"{name.capitalize()}: {write_card(_KING_OF_SPADES, name).strip()}" if name else "None",
        choose,
        checked=lambda w: w.document.settings.notation == name,
    )


def _toggle_full_screen(w: PanelWindow) -> None:
    w.setWindowState(w.windowState() ^ Qt.WindowState.WindowFullScreen)


def _example(name: str, text: str, example: Example | Lesson, *, first: bool = False) -> Command:
    def show(w: PanelWindow) -> None:
        def step(now: Document) -> Steps[None]:
            w.workspace.odds.choose_rows(None)
            yield from w.files.take_example(example.edit(now.settings), now)
            w.bring_up(w.table_page)
            w.bring_up(w.odds)

        w.document.submit(step)

    return Command(name, EXAMPLES, text, show, starts_group=first)


def _show_manual(w: PanelWindow, page: str = "") -> None:
    def ask(dealt: str, question: str) -> None:
        """Ask one of the manual's questions. `dealt` is a hand's size, or piles."""
        w.bring_up(w.odds)
        if dealt.isdigit():
            w.workspace.games.ask(question, cards=int(dealt))
        else:
            w.workspace.games.ask(question, piles=dealt)

    late.show_manual(w, ask, page)


# fmt: off
COMMANDS = (
    Command(Action.SHOW_TABLE, NO_MENU, "Table", lambda w: w.go_to(w.table_page, w.table.view),
            keys="Ctrl+1"),
    Command(Action.SHOW_EDITOR, NO_MENU, "Edit deck", lambda w: w.go_to(w.editor, w.editor.table),
            keys="Ctrl+2"),
    Command(Action.SHOW_ODDS, NO_MENU, "Odds", lambda w: w.go_to_side(w.odds, w.odds.question),
            keys="Ctrl+3"),
    Command(Action.SHOW_LAB, NO_MENU, "Shuffle lab",
            lambda w: w.go_to_side(w.lab, w.lab.show_box), keys="Ctrl+4"),
    Command(Action.ZOOM_IN, VIEW, "Zoom &in", lambda w: w.preferences.zoom_by(1),
            keys="Ctrl++; Ctrl+="),
    Command(Action.ZOOM_OUT, VIEW, "Zoom o&ut", lambda w: w.preferences.zoom_by(-1), keys="Ctrl+-"),
    Command(Action.ZOOM_RESET, VIEW, "&Actual size", lambda w: w.preferences.change(zoom=100),
            keys="Ctrl+0", enabled=lambda w: w.preferences.values.zoom != 100),
    _projection(Action.PROJECTOR, "&Projector view", Projection.WITH_TABLE, "F6"),
    _projection(Action.PLOT_ONLY, "Projector view, plot onl&y", Projection.PLOT_ONLY, "Shift+F6"),
    Command(Action.FULL_SCREEN, VIEW, "Full &screen", _toggle_full_screen, keys=_FULL_SCREEN),
    *map(_notation, ("", *NOTATIONS)),
    _theme("system", "As the &system"),
    _theme("light", "&Light"),
    _theme("dark", "&Dark"),
    Command(Action.FOUR_COLOURS, VIEW, "&Four-colour deck",
            lambda w: w.preferences.change(four_colours=not w.preferences.values.four_colours),
            checked=lambda w: w.preferences.values.four_colours),
    Command(Action.REDUCED_MOTION, VIEW, "Reduced &motion",
            lambda w: w.preferences.change(reduced_motion=not w.preferences.values.reduced_motion),
            checked=lambda w: w.preferences.values.reduced_motion),

    _example(Action.EXAMPLE_SEED, "Classroom C &shuffle with seed 2019", examples.SEED),
    _example(Action.EXAMPLE_HANDS, "&Four sorted hands of ten", examples.FOUR_HANDS),
    _example(Action.EXAMPLE_TOTALS, "&2 × 3 deck: totals of three cards", examples.TOTALS),
    _example(Action.EXAMPLE_BRIDGE, "Four &bridge hands and their points", examples.BRIDGE,
             first=True),
    _example(Action.EXAMPLE_HOLDEM, "&Ace-king against queens", examples.ACE_KING),
    _example(Action.EXAMPLE_LANDS, "&Lands in a 60-card deck", examples.LANDS),
    *(_example(f"lesson_{name}", f"Lesson: {lesson.title}", lesson, first=at == 0)
      for at, (name, lesson) in enumerate(examples.LESSONS.items())),

    Command(Action.MANUAL, HELP, "&Manual", _show_manual, keys="F1"),
    Command(Action.HELP, NO_MENU, "Writing questions", lambda w: _show_manual(w, "questions.md")),
    Command(Action.SHORTCUTS, HELP, "&Keyboard shortcuts",
            lambda w: late.show_shortcuts(w, w.commands.values()), keys="Ctrl+/"),
    Command(Action.ABOUT, HELP, "&About and licences", lambda w: late.show_about(w)),
)
# fmt: on

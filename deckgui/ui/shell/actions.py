"""The View, Examples and Help menus."""

import sys
from typing import TYPE_CHECKING

from deckgui.core.deck import STANDARD
from deckgui.core.notation import NOTATIONS, check_notation, write_card
from deckgui.ui.command import (
    EXAMPLES,
    HELP,
    VIEW,
    Command,
)
from deckgui.ui.panels import Projection
from deckgui.ui.shell import examples

if TYPE_CHECKING:
    from deckgui.ui.main_window import MainWindow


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
    def choose(w: "MainWindow") -> None:
        check_notation(w.document.table.deck, name)
        w.document.change(notation=name, notation_lent=False)

    return Command(
        f"notation_{name or 'none'}",
        _NOTATION,
        f"{name.capitalize()}: {write_card(_KING_OF_SPADES, name).strip()}" if name else "None",
        choose,
        checked=lambda w: w.document.settings.notation == name,
    )


def _lesson(name: str) -> Command:
    lesson = examples.LESSONS[name]
    return Command(
        f"lesson_{name}",
        EXAMPLES,
        f"Lesson: {lesson.title}",
        lambda w: w.show_example(lesson),
        starts_group=name == next(iter(examples.LESSONS)),
    )


def _show_manual(w: "MainWindow", page: str = "") -> None:
    from deckgui.ui.shell.manual import show_manual

    show_manual(w, w.ask, page)


def _show_shortcuts(w: "MainWindow") -> None:
    from deckgui.ui.shell.help import show_shortcuts

    show_shortcuts(w, w.commands.values())


def _show_about(w: "MainWindow") -> None:
    from deckgui.ui.shell.help import show_about

    show_about(w)


# fmt: off
COMMANDS = (
    Command("show_table", VIEW, "&Table", lambda w: w.go_to(w.table_page, w.table.view),
            keys="Ctrl+1"),
    Command("show_editor", VIEW, "Deck &editor", lambda w: w.go_to(w.editor, w.editor.table),
            keys="Ctrl+2"),
    Command("show_odds", VIEW, "&Odds", lambda w: w.go_to_side(w.odds, w.odds.ready),
            keys="Ctrl+3"),
    Command("show_lab", VIEW, "Shuffle &lab", lambda w: w.go_to_side(w.lab, w.lab.show_box),
            keys="Ctrl+4"),
    Command("zoom_in", VIEW, "Zoom &in", lambda w: w.preferences.zoom_by(1),
            keys="Ctrl++; Ctrl+=", starts_group=True),
    Command("zoom_out", VIEW, "Zoom o&ut", lambda w: w.preferences.zoom_by(-1), keys="Ctrl+-"),
    Command("zoom_reset", VIEW, "&Actual size", lambda w: w.preferences.change(zoom=100),
            keys="Ctrl+0"),
    _projection("projector", "&Projector view", Projection.WITH_TABLE, "F6"),
    _projection("plot_only", "Projector view, plot onl&y", Projection.PLOT_ONLY, "Shift+F6"),
    Command("full_screen", VIEW, "Full &screen", lambda w: w.toggle_full_screen(),
            keys=_FULL_SCREEN),
    *map(_notation, ("", *NOTATIONS)),
    _theme("system", "As the &system"),
    _theme("light", "&Light"),
    _theme("dark", "&Dark"),
    Command("four_colours", VIEW, "&Four-colour deck",
            lambda w: w.preferences.change(four_colours=not w.preferences.values.four_colours),
            checked=lambda w: w.preferences.values.four_colours),
    Command("reduced_motion", VIEW, "Reduced &motion",
            lambda w: w.preferences.change(reduced_motion=not w.preferences.values.reduced_motion),
            checked=lambda w: w.preferences.values.reduced_motion),

    Command("example_seed", EXAMPLES, "Classroom C &shuffle with seed 2019",
            lambda w: w.show_example(examples.SEED)),
    Command("example_hands", EXAMPLES, "&Four sorted hands of ten",
            lambda w: w.show_example(examples.FOUR_HANDS)),
    Command("example_totals", EXAMPLES, "&2 × 3 deck: totals of three cards",
            lambda w: w.show_example(examples.TOTALS)),
    Command("example_bridge", EXAMPLES, "Four &bridge hands and their points",
            lambda w: w.show_example(examples.BRIDGE), starts_group=True),
    Command("example_holdem", EXAMPLES, "&Ace-king against queens",
            lambda w: w.show_example(examples.ACE_KING)),
    Command("example_lands", EXAMPLES, "&Lands in a 60-card deck",
            lambda w: w.show_example(examples.LANDS)),
    *map(_lesson, examples.LESSONS),

    Command("manual", HELP, "&Manual", _show_manual, keys="F1"),
    Command("help", HELP, "Writing &questions", lambda w: _show_manual(w, "questions.md")),
    Command("shortcuts", HELP, "&Keyboard shortcuts", _show_shortcuts, keys="Ctrl+/"),
    Command("about", HELP, "&About and licences", _show_about),
)
# fmt: on

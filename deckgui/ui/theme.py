"""Colours and type sizes, light or dark."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from deckgui.files.saved.preferences import Preferences


@dataclass(frozen=True)
class Colours:
    window: str
    paper: str
    button: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    error: str
    error_paper: str
    note_paper: str
    felt: str
    felt_edge: str
    simulated: str
    exact: str
    marker: str


# fmt: off
LIGHT = Colours(
    window="#f3f4f2", paper="#ffffff", button="#fdfdfc", line="#c8ccc7", text="#1d2321",
    muted="#5a635e", accent="#17694a", on_accent="#ffffff", error="#a8231b", error_paper="#fdeae7",
    note_paper="#e6f1fb", felt="#227653", felt_edge="#16543b", simulated="#5b97d5",
    exact="#c2490b", marker="#17694a",
)
DARK = Colours(
    window="#222625", paper="#181b1a", button="#323735", line="#4a514e", text="#e8ece9",
    muted="#a3ada7", accent="#54c596", on_accent="#0c2118", error="#ff9d93", error_paper="#452421",
    note_paper="#1f3345", felt="#174d38", felt_edge="#0d2f22", simulated="#4484c6",
    exact="#ffab5e", marker="#54c596",
)
# fmt: on
# Writing on the felt, which is dark in either theme.
CHALK = QColor("#f2f7f3")
# A card is white with black print in either theme.
CARD_PAPER = QColor("#fffefa")
CARD_INK = QColor("#1b1e25")


def colours_for(preferences: Preferences) -> Colours:
    if preferences.theme == "system":
        return DARK if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    return DARK if preferences.theme == "dark" else LIGHT


@cache
def _system_font() -> QFont:
    return QApplication.font()


def _palette(c: Colours) -> QPalette:
    palette = QPalette(QColor(c.button), QColor(c.window))
    role = QPalette.ColorRole
    for colour, roles in (
        (c.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (c.paper, (role.Base, role.ToolTipBase)),
        (c.window, (role.AlternateBase,)),
        (c.muted, (role.PlaceholderText,)),
        (c.accent, (role.Highlight, role.Link, role.Accent)),
        (c.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor("#8a918d"))
    return palette


def _style_sheet(c: Colours, points: float) -> str:
    return f"""
    QWidget {{ font-size: {points:g}pt; }}
    QPushButton {{ background: {c.button}; border: 1px solid {c.line}; border-radius: 4px;
                   padding: 4px 9px; }}
    QPushButton:hover {{ border-color: {c.muted}; }}
    QPushButton:pressed, QPushButton:checked {{ background: {c.line}; }}
    QPushButton:disabled {{ background: transparent; }}
    QPushButton[role=primary] {{ background: {c.accent}; border-color: {c.accent};
                                 color: {c.on_accent}; font-weight: bold; }}
    QPushButton[role=primary]:disabled {{ background: {c.line}; border-color: {c.line}; }}
    QPushButton:focus {{ border: 2px solid {c.text}; padding: 3px 8px; }}
    QPushButton[role=menu] {{ padding-right: 18px; }}
    QPushButton::menu-indicator {{ subcontrol-position: right center; right: 4px; }}
    QLineEdit {{ border: 1px solid {c.line}; border-radius: 3px; padding: 2px; }}
    QLineEdit:focus {{ border: 2px solid {c.accent}; padding: 1px; }}
    QLineEdit[role=question] {{ font-size: {points * 1.15:.1f}pt; padding: 5px 2px; }}
    QLineEdit[role=question]:focus {{ padding: 4px 1px; }}
    QCheckBox::indicator:unchecked, QListWidget::indicator:unchecked
        {{ border: 1px solid {c.muted}; background: {c.paper}; }}
    QCheckBox::indicator {{ width: {points * 1.35:.0f}px; height: {points * 1.35:.0f}px; }}
    QRadioButton::indicator {{ width: 12px; height: 12px; border-radius: 7px;
                               border: 1px solid {c.muted}; background: {c.paper}; }}
    QRadioButton::indicator:checked {{ border-color: {c.text}; background: {c.accent}; }}
    QFileDialog #backButton {{ qproperty-arrowType: LeftArrow; }}
    QFileDialog #forwardButton {{ qproperty-arrowType: RightArrow; }}
    QFileDialog #toParentButton {{ qproperty-arrowType: UpArrow; }}
    QDialogButtonBox QPushButton {{ qproperty-icon: none; }}
    QCheckBox:focus, QSlider:focus {{ background: {c.line}; }}
    QTabWidget::pane {{ border: 0; border-top: 1px solid {c.line}; }}
    QTabBar::tab {{ padding: 5px 14px; border: 0; border-bottom: 3px solid transparent;
                    color: {c.muted}; }}
    QTabBar::tab:selected {{ border-bottom-color: {c.accent}; color: {c.text}; }}
    QTabBar::tab:selected:focus {{ background: {c.line}; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QTableView {{ border: 1px solid {c.line}; }}
    QTableView:focus {{ border-color: {c.accent}; }}
    QProgressBar {{ border: 0; background: {c.line}; }}
    QProgressBar::chunk {{ background: {c.accent}; }}
    QLabel[role=muted] {{ color: {c.muted}; }}
    QLabel[role=reading] {{ color: {c.accent}; font-weight: bold; }}
    QLabel[role=toast] {{ color: white; background: #14181a; border-radius: 6px; }}
    QLabel[role=strong] {{ font-weight: bold; }}
    QLabel[role=large] {{ font-size: {points * 1.9:.1f}pt; font-weight: bold; }}
    QLabel[role=error] {{ color: {c.error}; background: {c.error_paper}; border-radius: 4px; }}
    QFrame[role=note] {{ background: {c.note_paper}; border-radius: 4px; }}
    """


def _font(preferences: Preferences) -> QFont:
    font = QFont(_system_font())
    font.setPointSizeF(font.pointSizeF() * preferences.zoom / 100)
    return font


@cache
def _use_fusion() -> None:
    QApplication.setStyle("Fusion")  # The one style that takes a palette on every system.


def set_colours_and_font(preferences: Preferences) -> None:
    _use_fusion()
    if QApplication.palette() != (palette := _palette(colours_for(preferences))):
        QApplication.setPalette(palette)
    if QApplication.font() != (font := _font(preferences)):
        QApplication.setFont(font)


def apply_theme(preferences: Preferences, window: QWidget) -> None:
    """Style a window, once it is built: under a sheet, each new parent restyles its children.

    The sheet goes on the window, not the application. Changing the application's makes Qt visit
    every object that it has ever cached a style for, and it crashed there.
    """
    sheet = _style_sheet(colours_for(preferences), _font(preferences).pointSizeF())
    if sheet != window.styleSheet():
        if window.styleSheet():
            window.ensurePolished()  # Qt forgets the old sheet only for a polished window.
            window.setStyleSheet("")  # Styled widgets would keep their old colours.
        set_colours_and_font(preferences)
        window.setStyleSheet(sheet)

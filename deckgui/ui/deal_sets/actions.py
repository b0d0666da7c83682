"""The menu actions for sets of deals and their bridge files."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from deckgui.core.deal_set import MAX_BOARDS, DealSet
from deckgui.files import formats
from deckgui.ui import late
from deckgui.ui.action_names import Action
from deckgui.ui.command import EXPORT, NO_MENU, ODDS, Command, Test
from deckgui.ui.deal_sets.exportable import USUAL_COUNT, deals_to_export
from deckgui.ui.panels import PanelWindow


def _deal(w: PanelWindow) -> None:
    w.bring_up(w.table_page)
    last = w.document.value.deal_set
    w.workspace.deal_sets.deal(USUAL_COUNT, dealer=last.dealer if last else None)


def _open_dialog(w: PanelWindow) -> None:
    late.DealSetDialog(w.document.value, w.workspace.deal_sets, w).open()


def _ask_number(
    w: PanelWindow, title: str, text: str, usual: int, most: int, work: Callable[[int], None]
) -> None:
    dialog = QInputDialog(w)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.setLabelText(text)
    dialog.setIntRange(1, most)
    dialog.setIntValue(usual)
    dialog.intValueSelected.connect(work)
    dialog.open()


def _move(w: PanelWindow) -> None:
    if deal_set := w.document.value.deal_set:
        size = len(deal_set.boards)
        text = (
            f"Move {deal_set.named([deal_set.board]).lower()} to which place, from 1 to {size:,}?"
        )
        _ask_number(w, "Move", text, deal_set.at + 1, size, w.workspace.deal_sets.move_page)


def _add(w: PanelWindow) -> None:
    if deal_set := w.document.value.deal_set:
        size = len(deal_set.boards)
        text = f"The set has {size:,}. Add how many, for the question that is now asked?"
        usual = USUAL_COUNT - size % USUAL_COUNT
        _ask_number(w, "Add deals", text, usual, MAX_BOARDS, w.workspace.deal_sets.add)


def _on_show(test: Callable[[DealSet], object]) -> Test:
    """Return a test of a set whose page is on the table, so that what changes can be seen."""

    def applies(w: PanelWindow) -> bool:
        deal_set = w.document.value.deal_set
        return bool(deal_set and deal_set.is_on(w.document.table) and test(deal_set))

    return applies


def _can_deal(w: PanelWindow) -> bool:
    return w.workspace.deal_sets.can_deal


def _has_set(w: PanelWindow) -> bool:
    return w.document.value.deal_set is not None


def _has_pages(w: PanelWindow) -> bool:
    deal_set = w.document.value.deal_set
    return deal_set is not None and len(deal_set.boards) > 1


def _has_boards(w: PanelWindow) -> bool:
    deals = deals_to_export(w.document.value)
    return deals is not None and deals.is_bridge(w.document.table.deck)


# fmt: off
COMMANDS = (
    Command(Action.DEAL_SET, ODDS, f"&Deal {USUAL_COUNT} like this", _deal, enabled=_can_deal,
            tip="Deals for which the answer is yes, to page through and export", starts_group=True),
    Command(Action.DEAL_SOME, ODDS, "Title, dealer and &number of deals…",
            _open_dialog, enabled=lambda w: _can_deal(w) or _has_set(w),
            tip="The set's question, title and dealer, or a new set of any size"),
    Command(Action.NEXT_DEAL, ODDS, "Ne&xt deal of the set",
            lambda w: w.workspace.deal_sets.turn(1), keys="Ctrl+PgDown; Ctrl+.", enabled=_has_pages,
            tip="Next deal"),
    Command(Action.PREVIOUS_DEAL, ODDS, "Previo&us deal of the set",
            lambda w: w.workspace.deal_sets.turn(-1), keys="Ctrl+PgUp; Ctrl+,",
            enabled=_has_pages, tip="Previous deal"),
    Command(Action.CLOSE_SET, ODDS, "Close the &set", lambda w: w.workspace.deal_sets.close(),
            enabled=_has_set, tip="Close the set; the cards stay on the table"),
    Command(Action.REPLACE_BOARD, NO_MENU, "Re&place with a fresh deal",
            lambda w: w.workspace.deal_sets.replace_page(), keys="Ctrl+Shift+F",
            enabled=_on_show(lambda deal_set: deal_set.test)),
    Command(Action.ROTATE_BOARD, NO_MENU, "&Rotate the hands clockwise",
            lambda w: w.workspace.deal_sets.rotate_page(), keys="Ctrl+Shift+T",
            enabled=_on_show(lambda deal_set: deal_set.can_rotate)),
    Command(Action.MOVE_BOARD, NO_MENU, "&Move to another place…", _move, keys="Ctrl+Shift+M",
            enabled=_on_show(lambda deal_set: len(deal_set.boards) > 1)),
    Command(Action.DELETE_BOARD, NO_MENU, "De&lete from the set",
            lambda w: w.workspace.deal_sets.delete_page(), keys="Ctrl+Shift+X",
            enabled=_on_show(lambda deal_set: len(deal_set.boards) > 1)),
    Command(Action.ADD_BOARDS, NO_MENU, "&Add deals for the question now asked…", _add,
            enabled=lambda w: _has_set(w) and w.has_odds and _can_deal(w)),
    Command(Action.MIX_BOARDS, NO_MENU, "M&ix the order", lambda w: w.workspace.deal_sets.mix(),
            enabled=_has_pages),
    Command(Action.EXPORT_PBN, EXPORT, "&Boards as PBN…",
            lambda w: w.deal_files.export(formats.PBN), enabled=_has_boards, starts_group=True),
    Command(Action.EXPORT_LIN, EXPORT, "Boards as &LIN…",
            lambda w: w.deal_files.export(formats.LIN), enabled=_has_boards),
    Command(Action.EXPORT_HAND_RECORD, EXPORT, "&Hand record as PDF…",
            lambda w: w.deal_files.export(formats.PDF), enabled=_has_boards),
    Command(Action.EXPORT_DEALS, EXPORT, "&Set of deals as text…",
            lambda w: w.deal_files.export(formats.TEXT), enabled=_has_set),
)
# fmt: on

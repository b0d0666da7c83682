"""The menu actions for sets of deals and their bridge files."""

from collections.abc import Callable

from deckgui.core.deal_set import DealSet
from deckgui.files import formats
from deckgui.ui import late
from deckgui.ui.action_names import Action
from deckgui.ui.command import EXPORT, NO_MENU, ODDS, Command, Test
from deckgui.ui.deal_sets.exportable import deals_to_export
from deckgui.ui.panels import PanelWindow


def _deal(w: PanelWindow) -> None:
    w.bring_up(w.table_page)
    late.DealDialog(w.document.value, w.workspace.deal_sets, w).open()


def _describe(w: PanelWindow) -> None:
    late.TitleDialog(w.document.value, w.workspace.deal_sets, w).open()


def _list(w: PanelWindow) -> None:
    late.BoardListDialog(w.workspace, w).open()


def _on_show(test: Callable[[DealSet], object]) -> Test:
    """Return a test of a set whose page is on the table, so that what changes can be seen."""

    def applies(w: PanelWindow) -> bool:
        deal_set = w.document.value.deal_set
        return bool(deal_set and deal_set.is_on(w.document.table) and test(deal_set))

    return applies


_can_rotate = _on_show(lambda deal_set: deal_set.can_rotate)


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
    Command(Action.DEAL_SET, ODDS, "&Deal some like this…", _deal, enabled=_can_deal,
            tip="Deals for which the answer is yes, to page through and export", starts_group=True),
    Command(Action.DESCRIBE_SET, NO_MENU, "&Title and dealer…", _describe, enabled=_has_set),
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
    Command(Action.ROTATE_BOARD, NO_MENU, "Rotate &clockwise: North's hand to East",
            lambda w: w.workspace.deal_sets.rotate_page(1), keys="Ctrl+Shift+T",
            enabled=_can_rotate),
    Command(Action.ROTATE_BOARD_HALF, NO_MENU, "Rotate a &half turn: North's hand to South",
            lambda w: w.workspace.deal_sets.rotate_page(2), enabled=_can_rotate),
    Command(Action.ROTATE_BOARD_BACK, NO_MENU, "Rotate &anticlockwise: North's hand to West",
            lambda w: w.workspace.deal_sets.rotate_page(3), enabled=_can_rotate),
    Command(Action.LIST_BOARDS, NO_MENU, "List and re&order…", _list, keys="Ctrl+Shift+M",
            enabled=_has_pages),
    Command(Action.DELETE_BOARD, NO_MENU, "De&lete from the set",
            lambda w: w.workspace.deal_sets.delete_page(), keys="Ctrl+Shift+X",
            enabled=_on_show(lambda deal_set: len(deal_set.boards) > 1)),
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

"""The menu actions for sets of deals and their bridge files."""

from deckgui.files import formats
from deckgui.ui import late
from deckgui.ui.action_names import Action
from deckgui.ui.command import EXPORT, ODDS, Command
from deckgui.ui.deal_sets.exportable import USUAL_COUNT, deals_to_export
from deckgui.ui.panels import PanelWindow


def _deal(w: PanelWindow) -> None:
    w.bring_up(w.table_page)
    last = w.document.value.deal_set
    w.workspace.deal_sets.deal(USUAL_COUNT, dealer=last.dealer if last else None)


def _open_dialog(w: PanelWindow) -> None:
    late.DealSetDialog(w.document.value, w.workspace.deal_sets, w).open()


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
            short="More…", tip="The set's question, title and dealer, or a new set of any size"),
    Command(Action.NEXT_DEAL, ODDS, "Ne&xt deal of the set",
            lambda w: w.workspace.deal_sets.turn(1), keys="Ctrl+PgDown; Ctrl+.", enabled=_has_pages,
            tip="Next deal"),
    Command(Action.PREVIOUS_DEAL, ODDS, "Previo&us deal of the set",
            lambda w: w.workspace.deal_sets.turn(-1), keys="Ctrl+PgUp; Ctrl+,",
            enabled=_has_pages, tip="Previous deal"),
    Command(Action.CLOSE_SET, ODDS, "Close the &set", lambda w: w.workspace.deal_sets.close(),
            enabled=_has_set, tip="Close the set; the cards stay on the table"),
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

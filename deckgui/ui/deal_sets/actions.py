"""Sets of deals, and their bridge files."""

from typing import TYPE_CHECKING

from deckgui.files import formats
from deckgui.ui.command import EXPORT, ODDS, Command
from deckgui.ui.deal_sets.exportable import USUAL_COUNT, deals_to_export

if TYPE_CHECKING:
    from deckgui.ui.main_window import MainWindow


def _deal(w: "MainWindow") -> None:
    w.bring_up(w.table_page)
    last = w.document.value.deal_set
    w.workspace.deal_sets.deal(USUAL_COUNT, dealer=last.dealer if last else None)


def _can_deal(w: "MainWindow") -> bool:
    return w.workspace.deal_sets.can_deal


def _has_set(w: "MainWindow") -> bool:
    return w.document.value.deal_set is not None


def _has_pages(w: "MainWindow") -> bool:
    deal_set = w.document.value.deal_set
    return deal_set is not None and len(deal_set.boards) > 1


def _has_boards(w: "MainWindow") -> bool:
    deals = deals_to_export(w.document.value)
    return deals is not None and deals.is_bridge(w.document.table.deck)


# fmt: off
COMMANDS = (
    Command("deal_set", ODDS, f"&Deal {USUAL_COUNT} like this", _deal, enabled=_can_deal,
            tip="Deals for which the answer is yes, to page through and export", starts_group=True),
    Command("deal_some", ODDS, "Title, dealer and &number of deals…",
            lambda w: w.deal_files.deal_some(), enabled=lambda w: _can_deal(w) or _has_set(w),
            short="More…", tip="The set's question, title and dealer, or a new set of any size"),
    Command("next_deal", ODDS, "Ne&xt deal of the set", lambda w: w.workspace.deal_sets.turn(1),
            keys="Ctrl+PgDown; Ctrl+.", enabled=_has_pages, tip="Next deal"),
    Command("previous_deal", ODDS, "Previo&us deal of the set",
            lambda w: w.workspace.deal_sets.turn(-1), keys="Ctrl+PgUp; Ctrl+,",
            enabled=_has_pages, tip="Previous deal"),
    Command("close_set", ODDS, "Close the &set", lambda w: w.workspace.deal_sets.close(),
            enabled=_has_set, tip="Close the set; the cards stay on the table"),
    Command("export_pbn", EXPORT, "&Boards as PBN…", lambda w: w.deal_files.export(formats.PBN),
            enabled=_has_boards, starts_group=True),
    Command("export_lin", EXPORT, "Boards as &LIN…", lambda w: w.deal_files.export(formats.LIN),
            enabled=_has_boards),
    Command("export_hand_record", EXPORT, "&Hand record as PDF…",
            lambda w: w.deal_files.export(formats.PDF), enabled=_has_boards),
    Command("export_deals", EXPORT, "&Set of deals as text…",
            lambda w: w.deal_files.export(formats.TEXT), enabled=_has_set),
)
# fmt: on

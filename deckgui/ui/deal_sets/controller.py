"""Dealing a set of deals, taking one from a file, and paging through it."""

from dataclasses import replace

from PySide6.QtCore import QObject

from deckgui.core.deal_set import BRIDGE_HAND, COMPASS, DealSet, Seat, is_bridge_deck
from deckgui.core.deck import STANDARD
from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Table
from deckgui.core.words import counted
from deckgui.files.saved.document import Document
from deckgui.odds.answers.deal_sets import draw_deal_set
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.model.game import games
from deckgui.odds.table.from_here import question_from_here
from deckgui.odds.table.known_piles import is_closed
from deckgui.shuffles.seeded import draw_seed, read_seed
from deckgui.ui.deal_sets.exportable import question_of
from deckgui.ui.document.open_document import OpenDocument
from deckgui.ui.document.placed_cards import COUNT_PLACED_CARDS
from deckgui.ui.document.steps import Edit, Steps, in_worker
from deckgui.ui.messages import Messages
from deckgui.ui.odds.controller import OddsController
from deckgui.ui.odds.requests import request_now, request_of

_AFRESH = "Every card of the deal was known, so these are dealt afresh."


def deals_bridge(document: Document) -> bool:
    """Whether the game is one of four hands of 13."""
    settings = document.settings
    if settings.piles.strip():
        return [*settings.deal.sizes.values()] == [BRIDGE_HAND] * len(COMPASS)
    return (settings.hands, settings.cards) == (len(COMPASS), BRIDGE_HAND)


def _described(deal_set: DealSet, title: str, dealer: Seat | None) -> DealSet:
    return replace(
        deal_set, own_title=" ".join(title.split()), dealer=dealer if deal_set.has_dealers else None
    )


def _is_all_known(now: Document) -> bool:
    """Whether the odds are from here, and leave no card of the deal to chance."""
    if not (now.settings.from_here and now.table.is_dealt):
        return False
    piles = question_from_here(request_of(now), now.table).piles
    return all(is_closed(piles, index) for index in range(len(piles)))


def _drawn(now: Document, count: int) -> Job[tuple[DealSet, bool]]:
    """Return a new set, and whether it ignores the table's cards, which allow no other deal."""
    yield Progress(0)
    settings = now.settings
    seed = read_seed(settings.seed.strip() or settings.odds_seed.strip() or draw_seed())
    is_afresh = _is_all_known(now)
    request = replace(request_of(now) if is_afresh else request_now(now), seed=seed)
    is_one_of_several = request.deal.is_one_hand and (is_afresh or not settings.from_here)
    others = max(0, settings.hands - 1) if is_one_of_several else 0
    drawn = yield from draw_deal_set(request, count, other_hands=others)
    deal_set = replace(
        drawn,
        names=drawn.names if settings.piles.strip() else (),
        piles=settings.piles,
        game=settings.game,
        question=settings.question,
        given=settings.given,
    )
    return deal_set, is_afresh


def _showing(text: str, deal_set: DealSet, table: Table, *, with_game: bool) -> Edit:
    changes = {**question_of(deal_set), "from_here": False} if with_game else {}
    # Hands that are given without the others were placed, not dealt.
    if deal_set.board.missing_seats:
        changes |= COUNT_PLACED_CARDS
    return Edit(
        text,
        deal_set.laid_on(table),
        changes,
        extras={"deal_set": replace(deal_set, unfinished_edit=None)},
    )


def _hidden_alike(page: Table, before: Table) -> Table:
    """Return the page with each hand face down whose seat had any card face down before."""
    if page.names != before.names:
        return page
    seats = zip(page.hands, before.hands, strict=False)
    hidden = (hand for hand, last in seats if not before.face_down.isdisjoint(last))
    return replace(page, face_down=frozenset(card for hand in hidden for card in hand))


class DealSets(QObject):
    def __init__(
        self, document: OpenDocument, odds: OddsController, messages: Messages, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._odds = odds
        self._messages = messages
        # It goes by the last answer, so that it holds still while a run starts again.
        self.can_deal = False
        odds.answered.connect(self._note_kind)
        odds.cleared.connect(self._note_kind)

    def deal(self, count: int, *, title: str = "", dealer: Seat | None = None) -> None:
        def step(now: Document) -> Steps[None]:
            drawn, is_afresh = yield from in_worker(_drawn(now, count))
            described = _described(drawn, title, dealer)
            yield _showing(f"Deal {count:,} like this", described, now.table, with_game=False)
            if is_afresh:
                self._messages.tell(_AFRESH)

        self._document.submit(step)

    def describe(self, *, title: str, dealer: Seat | None) -> None:
        """Change the set's title and dealer, and keep its deals."""

        def step(now: Document) -> Steps[None]:
            if now.deal_set:
                extras = {"deal_set": _described(now.deal_set, title, dealer)}
                yield Edit("Title and dealer", now.table, extras=extras)

        self._document.submit(step)

    def ask_again(self) -> None:
        """Bring back the set's question, and its game with this page laid."""

        def step(now: Document) -> Steps[None]:
            if now.deal_set:
                edit = _showing("Ask the set's question", now.deal_set, now.table, with_game=True)
                table = now.table if now.deal_set.is_on(now.table) else edit.table
                yield replace(edit, table=table)

        self._document.submit(step)

    def turn(self, pages: int) -> None:
        """Move by so many pages, wrapping at either end. With 0, lay this page again."""

        def step(now: Document) -> Steps[None]:
            if (deal_set := now.deal_set) is not None:
                turned = replace(deal_set, at=(deal_set.at + pages) % len(deal_set.boards))
                text = f"{turned.noun} {turned.board.number}"
                with_game = turned.piles != now.settings.piles
                edit = _showing(text, turned, now.table, with_game=with_game)
                yield replace(edit, table=_hidden_alike(edit.table, now.table))

        self._document.submit(step)

    def close(self) -> None:
        """Close the set, and leave the cards where they lie."""

        self._document.submit(
            lambda now: Edit("Close the set", now.table, extras={"deal_set": None})
        )

    def take(self, boards: DealSet, now: Document) -> Steps[None]:
        """Open boards that were read, which are of the table's deck if that is a bridge deck."""
        table = now.table if is_bridge_deck(now.table.deck) else Table.new(STANDARD)
        bridge = games()["bridge"]
        is_set_up = table is now.table and now.settings.deal == read_deal(bridge.piles, bridge)
        boards = replace(
            boards,
            names=COMPASS,
            piles=bridge.piles,
            game=bridge.name,
            question=now.settings.question if is_set_up else bridge.first_question,
            given=now.settings.given if is_set_up else "",
        )
        yield _showing("Open deals", boards, table, with_game=not is_set_up)
        lost = f" Not kept: {boards.left_out}." if boards.left_out else ""
        self._messages.tell(f"Opened {counted(len(boards.boards), 'board')}.{lost}")

    def _note_kind(self) -> None:
        result = self._odds.result
        self.can_deal = result is not None and result.question.kind is Kind.YES_NO

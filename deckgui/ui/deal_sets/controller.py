"""Dealing a set of deals, taking one from a file, paging through it, and arranging it."""

import random
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject

from deckgui.core import arranging_boards
from deckgui.core.deal_set import COMPASS, BoardTest, DealSet, Seat, is_bridge_deck
from deckgui.core.deck import STANDARD
from deckgui.core.jobs import Job, Progress, at_once
from deckgui.core.table import Table
from deckgui.core.words import counted
from deckgui.files.saved.document import Document
from deckgui.odds.answers.deal_sets import draw_deal_set
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.language.text.printing import write_deal, write_term
from deckgui.odds.model.game import games
from deckgui.odds.table.edited_boards import fresh_deal
from deckgui.odds.table.from_here import question_from_here
from deckgui.odds.table.kept_piles import with_short_hand_kept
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


def _drawn(now: Document, count: int, seed: str = "") -> Job[tuple[DealSet, bool]]:
    """Return a new set, and whether it ignores the table's cards, which allow no other deal."""
    yield Progress(0)
    settings = now.settings
    seed = read_seed(seed or settings.seed.strip() or settings.odds_seed.strip() or draw_seed())
    is_afresh = _is_all_known(now)
    fresh = request_of(now)
    request = replace(fresh if is_afresh else request_now(now), seed=seed)
    is_one_of_several = request.deal.is_one_hand and (is_afresh or not settings.from_here)
    others = max(0, settings.hands - 1) if is_one_of_several else 0
    drawn = yield from draw_deal_set(request, count, other_hands=others)
    asked = {key: getattr(settings, key) for key in ("piles", "game", "question", "given")}
    deal = request.deal
    test = BoardTest(
        title=drawn.title,
        wild=write_term(deal.wild),
        ranking=deal.ranking.value,
        known_piles=write_deal(deal, request.deck) * (deal.piles != fresh.deal.piles),
        held=deal.held,
        out=deal.out,
        **asked,
    )
    deal_set = replace(
        drawn,
        boards=tuple(replace(board, test=test) for board in drawn.boards),
        names=drawn.names if settings.piles.strip() else (),
        **asked,
    )
    return deal_set, is_afresh


def _showing(text: str, deal_set: DealSet, table: Table, *, with_game: bool) -> Edit:
    changes = {**question_of(deal_set), "from_here": False} if with_game else {}
    # Hands that are given without the others were placed, not dealt.
    if deal_set.board.missing_seats:
        changes |= COUNT_PLACED_CARDS
    return Edit(
        text,
        with_short_hand_kept(deal_set.laid_on(table), read_deal(deal_set.piles)),
        changes,
        extras={"deal_set": replace(deal_set, unfinished_edit=None)},
    )


def _turning_to(text: str, deal_set: DealSet, now: Document) -> Edit:
    """Return the edit that lays the set's page, with its game if the table has another."""
    own_piles = {deal_set.piles, *(test.piles for test in deal_set.tests)}
    edit = _showing(text, deal_set, now.table, with_game=now.settings.piles not in own_piles)
    return replace(edit, table=_hidden_alike(edit.table, now.table))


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
        self._turn(lambda at: at + pages)

    def turn_to(self, page: int) -> None:
        self._turn(lambda _: page)

    def _turn(self, page_after: Callable[[int], int]) -> None:
        def step(now: Document) -> Steps[None]:
            if (deal_set := now.deal_set) is not None:
                turned = replace(deal_set, at=page_after(deal_set.at) % len(deal_set.boards))
                yield _turning_to(f"{turned.noun} {turned.board.number}", turned, now)

        self._document.submit(step)

    def replace_page(self) -> None:
        def job(deal_set: DealSet, now: Document) -> Job[DealSet]:
            fresh = yield from fresh_deal(deal_set, now.table.deck, draw_seed())
            return arranging_boards.with_fresh_deal(deal_set, fresh)

        self._arrange("Replace {}", job)

    def add(self, count: int) -> None:
        """Add deals for the question now asked. A typed seed would repeat those of the set."""

        def job(deal_set: DealSet, now: Document) -> Job[DealSet]:
            more, _ = yield from _drawn(now, count, draw_seed())
            return arranging_boards.joined(deal_set, more)

        self._arrange(f"Add {counted(count, 'deal')}", job)

    def rotate_page(self, turns: int) -> None:
        self._rearrange("Rotate {}", lambda each: arranging_boards.with_page_rotated(each, turns))

    def delete_page(self) -> None:
        self._rearrange("Delete {}", arranging_boards.without_page)

    def move_page(self, number: int) -> None:
        self._rearrange("Move {}", lambda each: arranging_boards.with_page_moved(each, number))

    def mix(self) -> None:
        self._rearrange("Mix the set", lambda each: arranging_boards.mixed(each, random.Random()))

    def _rearrange(self, text: str, change: Callable[[DealSet], DealSet]) -> None:
        self._arrange(text, lambda deal_set, _: at_once(lambda: change(deal_set)))

    def _arrange(self, text: str, job: Callable[[DealSet, Document], Job[DealSet]]) -> None:
        """Change the set's boards in one undoable step. `text` has a gap for the page's name."""

        def step(now: Document) -> Steps[None]:
            if old := now.deal_set:
                new = yield from in_worker(job(old, now))
                yield _turning_to(text.format(old.named([old.board]).lower()), new, now)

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

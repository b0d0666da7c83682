"""What in a table is the user's own work, which must not go without a question."""

from dataclasses import dataclass, replace

from deckgui.core.deal_set import Board, DealSet
from deckgui.core.deck import Deck
from deckgui.core.table import Pile, Table
from deckgui.files.saved.document import Document


@dataclass(frozen=True, kw_only=True)
class Work:
    """What the user has made on a table: a pasted or edited deck, and an edited set of deals."""

    deck: Deck | None = None
    deal_set: DealSet | None = None
    # Only this edited board of the set is at stake.
    board: Board | None = None

    def __bool__(self) -> bool:
        return self.deck is not None or self.deal_set is not None

    def missing_from(self, saved: Document | None) -> "Work":
        """Return the part of it that a saved table does not hold."""
        if saved is None:
            return self
        boards = saved.deal_set.boards if saved.deal_set else ()
        is_saved = self.deal_set is None or self.deal_set.boards == boards
        if self.board:
            is_saved = self.board.hands in (board.hands for board in boards)
        return replace(
            self,
            deck=self.deck if self.deck != saved.table.deck else None,
            deal_set=None if is_saved else self.deal_set,
        )


def work_replaced(old: Document, new: Document, *, edits_deck: bool = False) -> Work:
    """Return the work in `old` that is gone from `new`. Going between pins' decks loses none."""
    deck = old.table.deck
    pinned = [pin.request.deck for pin in new.pins]
    loses_deck = (
        deck.source is None
        and not edits_deck
        and deck != new.table.deck
        and not (deck in pinned and new.table.deck in pinned)
    )
    board = _edited_board_dropped(old.deal_set, new.deal_set)
    return Work(
        deck=deck if loses_deck else None,
        deal_set=old.deal_set if board or drops_edited_set(old.deal_set, new.deal_set) else None,
        board=board,
    )


def _goes_on(old: DealSet, new: DealSet | None) -> bool:
    """Return whether `new` is a version of `old`. A file that is opened again is not."""
    return new is not None and new.identity is old.identity


def drops_edited_set(old: DealSet | None, new: DealSet | None) -> bool:
    return old is not None and not _goes_on(old, new) and bool(old.is_arranged or old.edited)


def _edited_board_dropped(old: DealSet | None, new: DealSet | None) -> Board | None:
    """Return the page that was on show, if it was edited and has been deleted or replaced."""
    if not (old and new and _goes_on(old, new) and old.board.unedited):
        return None
    deal = frozenset(old.board.unedited)
    return old.board if _deals(new).count(deal) < _deals(old).count(deal) else None


def _deals(deal_set: DealSet) -> list[frozenset[Pile]]:
    """Return each board's hands as they came, in a form that rotating does not change."""
    return [frozenset(board.unedited or board.hands) for board in deal_set.boards]


def holds_work(document: Document) -> bool:
    """Return whether there is more to a table than choices from the window's lists."""
    table = document.table
    is_moved = table.is_dealt or table.gathered() != Table.new(table.deck)
    is_kept = bool(document.pins or document.deal_set)
    return table.deck.source is None or is_moved or is_kept or holds_typed_text(document)


def holds_typed_text(document: Document) -> bool:
    """Return whether it has wild cards, or a question, condition or piles that are not listed."""
    from deckgui.odds.language.ready_questions import ready_questions  # Slow to import.

    settings = document.settings
    if settings.given.strip() or settings.wild:
        return True
    listed = [ready.question for ready in ready_questions(document.table.deck)]
    if settings.piles.strip() and not settings.piles.isdigit():
        game = settings.deal.game
        if game is None or not settings.deal.is_as_listed:
            return True
        listed += game.questions.values()
    return settings.question.strip() not in ("", *listed)


def displaces_own_deck(old: Deck, new: Deck) -> bool:
    """Return whether `old` was pasted or edited, and `new` is no later version of it."""
    if old.source is not None:
        return False
    if new.source is not None and _has_cells(old) and not _has_cells(new):
        return True  # The same faces, perhaps, but fresh from the box.
    names = {card.name for card in old.counts}
    kept = names.intersection(card.name for card in new.counts)
    return 2 * len(kept) < len(names)


def displaces_deal_set(old: DealSet, new: DealSet | None) -> bool:
    """Return whether `new` is other deals or none, and not `old` paged, edited or arranged."""
    if new is None or _goes_on(old, new):
        return new is None
    if new.is_arranged:  # Read from a recovery copy, it is known only by its deals.
        return set(_deals(old)).isdisjoint(_deals(new))
    return [b.original.hands for b in old.boards] != [b.original.hands for b in new.boards]


def _has_cells(deck: Deck) -> bool:
    return any(card.cells for card in deck.counts)

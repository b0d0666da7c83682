"""What in a table is the user's own work, which must not go without a question."""

from dataclasses import dataclass

from deckgui.core.deal_set import DealSet
from deckgui.core.deck import Deck
from deckgui.core.table import Table
from deckgui.files.saved.document import Document


@dataclass(frozen=True, kw_only=True)
class Work:
    """What the user has made on a table: a deck that was pasted or edited, and edited boards."""

    deck: Deck | None = None
    deal_set: DealSet | None = None

    def __bool__(self) -> bool:
        return self.deck is not None or self.deal_set is not None

    def missing_from(self, saved: Document | None) -> "Work":
        """Return the part of it that a saved table does not hold."""
        if saved is None:
            return self
        boards = saved.deal_set.boards if saved.deal_set else ()
        return Work(
            deck=self.deck if self.deck != saved.table.deck else None,
            deal_set=self.deal_set if self.deal_set and self.deal_set.boards != boards else None,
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
    return Work(
        deck=deck if loses_deck else None,
        deal_set=old.deal_set if _drops_edits(old.deal_set, new.deal_set) else None,
    )


def _drops_edits(old: DealSet | None, new: DealSet | None) -> bool:
    if old is None:
        return False
    # By identity, since a file that is opened again has equal deals and none of the edits.
    goes_on = new is not None and new.boards[0].original.hands is old.boards[0].original.hands
    return not goes_on and bool(old.edited)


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
    """Return whether `new` is other deals or none, and not `old` paged, retitled or edited."""
    if new is None:
        return True
    return [b.original.hands for b in old.boards] != [b.original.hands for b in new.boards]


def _has_cells(deck: Deck) -> bool:
    return any(card.cells for card in deck.counts)

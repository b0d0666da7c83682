"""What in a table is the user's own work, which must not go without a question."""

from deckgui.core.deal_set import DealSet
from deckgui.core.deck import Deck
from deckgui.core.table import Table
from deckgui.files.saved.document import Document
from deckgui.odds.games import games


def holds_work(document: Document) -> bool:
    """Whether there is more to it than choices from the window's lists."""
    table = document.table
    is_moved = table.is_dealt or table.gathered() != Table.new(table.deck)
    is_kept = bool(document.pins or document.deal_set)
    return table.deck.source is None or is_moved or is_kept or _is_typed(document)


def _is_typed(document: Document) -> bool:
    from deckgui.odds.language.presets import ready_questions  # Slow to import.

    settings = document.settings
    if settings.given.strip():
        return True
    listed = [ready.question for ready in ready_questions(document.table.deck)]
    if settings.piles.strip() and not settings.piles.isdigit():
        game = next((game for game in games().values() if game.lists(settings.piles)), None)
        if game is None:
            return True
        listed += game.questions.values()
    return settings.question.strip() not in ("", *listed)


def displaces_own_deck(old: Deck, new: Deck) -> bool:
    """Whether `old` was pasted or edited, and `new` is another deck and no later version of it."""
    if old.source is not None:
        return False
    if new.source is not None and _has_cells(old) and not _has_cells(new):
        return True  # The same faces, perhaps, but fresh from the box.
    names = {card.name for card in old.counts}
    kept = names.intersection(card.name for card in new.counts)
    return 2 * len(kept) < len(names)


def displaces_deal_set(old: DealSet, new: DealSet | None) -> bool:
    """Whether `new` is other deals or none, and not `old` paged, retitled or edited."""
    if new is None:
        return True
    return [b.original.hands for b in old.boards] != [b.original.hands for b in new.boards]


def _has_cells(deck: Deck) -> bool:
    return any(card.cells for card in deck.counts)

"""What the menus say of sets of deals, before anything that deals one is loaded."""

from deckgui.core.deal_set import Board, BoardTest, DealSet
from deckgui.files.saved.document import Document


def deals_to_export(document: Document) -> DealSet | None:
    """Return the set or, with none, the one bridge deal on the table."""
    if document.deal_set:
        return document.deal_set
    table = document.table
    lone = DealSet(boards=(Board(number=1, hands=table.hands),), names=table.names)
    return lone if lone.board.is_four_hands and lone.is_bridge(table.deck) else None


def question_of(deal_set: DealSet, test: BoardTest | None = None) -> dict[str, object]:
    """Return the settings that ask a test of the set, or else what this page was dealt for."""
    source = test or deal_set.test or deal_set
    asked = {key: getattr(source, key) for key in ("piles", "game", "question", "given")}
    hands = deal_set.board.original.hands
    numbers = {} if source.piles.strip() else {"hands": len(hands), "cards": len(hands[0])}
    return {**asked, **numbers}


def asks_another_question(document: Document) -> bool:
    """Whether the question is none that the set was dealt for. A file's set has none."""
    deal_set = document.deal_set
    if not (deal_set and deal_set.tests):
        return False
    settings = document.settings
    # The deck, or the cards on the table, may have given the deals other numbers than were set.
    loose = {"hands", "cards"} if settings.from_here else {"hands"}
    own = (question_of(deal_set, test) for test in deal_set.tests)
    return all(any(getattr(settings, k) != each[k] for k in each.keys() - loose) for each in own)

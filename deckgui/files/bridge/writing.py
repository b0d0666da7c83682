"""A set of deals as the bytes of a file."""

from deckgui.core.deal_set import DealSet
from deckgui.core.deck import Deck
from deckgui.core.jobs import Job, Progress
from deckgui.core.notation import write_cards
from deckgui.core.table import Table
from deckgui.core.words import listed
from deckgui.files import formats
from deckgui.files.bridge.hand_record import write_hand_record
from deckgui.files.bridge.hands import Diagram, diagrams
from deckgui.files.bridge.lin import write_lin
from deckgui.files.bridge.pbn import event_of, write_pbn
from deckgui.files.formats import Format


def bridge_file(deal_set: DealSet, deck: Deck, kind: Format) -> Job[bytes]:
    """`kind` is one of `formats.BOARDS`."""
    boards: list[Diagram] = []
    for board in diagrams(deal_set, deck):
        yield Progress(len(boards) / len(deal_set.boards))
        boards.append(board)
    if kind is formats.PDF:
        seed = deal_set.seed
        if edited := deal_set.edited:
            seed = f"{seed} (unedited boards)" if seed and len(edited) < len(boards) else ""
        title = deal_set.own_title or deal_set.headed(seed="")
        return (yield from write_hand_record(boards, title, seed))
    if kind is formats.LIN:
        return write_lin(boards)
    return write_pbn(boards, deal_set.own_title or deal_set.heading)


def not_written(deal_set: DealSet, kind: Format) -> str:
    """What the set's own file had and a file of this kind will not, as a sentence or nothing."""
    tags = {tag: None for board in deal_set.boards for tag, _ in board.tags}
    if kind is not formats.LIN and deal_set.title == event_of(deal_set.boards):
        tags.pop("Event", None)
    lost = [deal_set.left_out] if deal_set.left_out else []
    if tags and kind is not formats.PBN:
        lost.append(f"the PBN tag{'s' * (len(tags) > 1)} {listed([*tags])}")
    elif played := [board for board in deal_set.edited if "Result" in dict(board.tags)]:
        lost.append(f"the result of edited {deal_set.named(played).lower()}")
    return f"Not kept: {'; '.join(lost)}." if lost else ""


def text_file(deal_set: DealSet, deck: Deck, notation: str) -> Job[bytes]:
    """For any game."""
    table = Table.new(deck).seated(deal_set.names)
    lines = [deal_set.heading]
    for done, board in enumerate(map(deal_set.as_played, deal_set.boards)):
        yield Progress(done / len(deal_set.boards))
        lines += ["", " · ".join([f"{deal_set.noun} {board.number}", *board.conditions])]
        for at, hand in enumerate(board.hands):
            cards = write_cards(table.cards(hand), notation)
            lines.append(f"{table.hand_name(at).capitalize()}: {cards}".strip())
    return "\n".join([*lines, ""]).encode(errors="replace")

import gc
import sys
from types import FunctionType

from deckgui.ui.deck_editor.preview import PreviewDeck

CARDS = 1200
ROWS = "".join(f"Card {n},{n % 9},{('red', 'blue')[n % 2]}\n" for n in range(CARDS))


def bytes_held_by(*roots):
    """The size of every object that can be reached from these, each counted once."""
    seen, waiting = {}, list(roots)
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not isinstance(each, type | FunctionType):
            seen[id(each)] = sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return sum(seen.values())


def test_an_undo_step_holds_little_more_than_two_pointers_a_card(user):
    user.document.change(deals="1000")
    user.paste(f"name,cost,tags\n{ROWS}")
    user.click(user.dialog(PreviewDeck).use)
    user.keys("Ctrl+2")
    editor = user.editor
    edits = [
        lambda: user.click(editor.more),
        lambda: user.click(editor.fewer),
        lambda: user.type(editor.tags.new_tag, "lucky", enter=True),
        lambda: user.click(editor.remove_cards),
        lambda: user.click(editor.more),
        lambda: user.click(editor.more),
        lambda: user.click(editor.more),
    ]
    tables = [user.table]
    for edit in edits:
        user.click_row(editor.table, 3)
        edit()
        tables.append(user.table)
    assert len(set(map(id, tables))) == len(tables)

    for count in range(1, 5):  # The last three decks keep their caches.
        step = bytes_held_by(*tables[: count + 1]) - bytes_held_by(*tables[:count])
        assert step < 20 * CARDS

    for table in reversed(tables[:-1]):
        user.menu("undo")
        assert user.table is table
        assert editor.model.listed.size == len(table.deck)

from dataclasses import replace

import pytest

from deckgui import load_deck
from deckgui.core.deck_list import DeckList, Entry

ROWS = tuple(Entry(f"Card {n}", 1 + n % 2, (n % 5, "")) for n in range(30))
DECKS = {
    "own": DeckList(("cost", "tags"), ROWS).deck("Own"),
    **{
        spec: DeckList.of(load_deck(spec)).with_column("tags").deck(spec)
        for spec in ("standard", "tarot", "3x12")
    },
}
# Each edit, and how many new cards it needs.
EDITS = {
    "count": (lambda rows: rows.with_counts({3: 7}), 0),
    "no copies": (lambda rows: rows.with_counts({4: 0}), 0),
    "cell": (lambda rows: rows.with_cells([3], rows.headings[0], 99), 1),
    "tag": (lambda rows: rows.with_tag([3, 4], "lucky"), 2),
    "rename": (lambda rows: rows.with_entry(3, replace(rows.entries[3], name="Skiff")), 1),
    "add": (DeckList.with_new_card, 1),
    "remove": (lambda rows: rows.without_rows([3, 4]), 0),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("kind", DECKS)
def test_an_edited_deck_shares_the_cards_that_did_not_change(kind, edit):
    old = DECKS[kind]
    change, needed = EDITS[edit]
    listed = change(DeckList.of(old))
    new = listed.deck("New", edited_from=old)
    assert new == listed.deck("New") != old
    assert new.cached(DeckList.of) == DeckList.of(new)
    assert len({*map(id, new)} - {*map(id, old)}) == needed


def test_a_renamed_column_is_no_mere_change_of_counts():
    old = DECKS["own"]
    listed = replace(DeckList.of(old), headings=("power", "tags"))
    assert listed.deck("New", edited_from=old).headings == ("power", "tags")


def test_cards_share_their_equal_cells():
    assert len({id(cell) for card in DECKS["own"] for cell in card.cells}) == 5 + 1


def test_a_deck_works_out_again_what_was_cleared():
    deck = load_deck("3x12")
    columns, listed = deck.columns, deck.cached(DeckList.of)
    assert deck.cached(DeckList.of) is listed
    deck.clear_caches()
    assert deck.columns == columns and deck.columns is not columns
    assert deck.cached(DeckList.of) == listed and deck.cached(DeckList.of) is not listed
    assert (deck.name, deck.source.spec) == ("3 × 12", "3x12")

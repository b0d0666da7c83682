"""A named game's first deal is shuffled, hidden, and named by the seed that is shown."""

import pytest

from deckgui import load_deck, shuffle
from deckgui.odds.model.game import games


def test_a_game_shows_no_card_of_its_deck(user):
    user.play_quick_holdem()
    user.click(user.bar.buttons["deal"])
    dealt = user.codes(card for hand in user.table.hands for card in hand)
    assert len(dealt) == 4 and sorted(user.cards_in_sight()) == sorted(dealt)
    assert user.window.summary.deck.text() == "Deck of 52 cards, with 48 left"
    assert f"seed {user.table.shuffle.seed}" in user.window.summary.order.text()


@pytest.mark.parametrize("before", [(), ("sort",), ("deal",), ("shuffle", "deal")])
def test_the_first_deal_is_from_a_shuffle_of_its_own(workspace, qtbot, before):
    document = workspace.document

    def settled():
        qtbot.waitUntil(lambda: not document.queue.busy)
        return document.table

    for move in before:
        getattr(workspace.dealer, move)()
    seen = settled().order
    workspace.games.choose(games()["bridge"])
    workspace.dealer.deal()
    table = settled()
    replayed = shuffle(load_deck(), table.shuffle.seed).cards
    assert table.order != seen and document.settings.deck_face_down
    assert set(table.cards(table.hands[0])) == set(replayed[::4])

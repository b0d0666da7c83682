"""The Seed field."""

from deckgui import load_deck, shuffle
from tests.support import NEW_DECK, VECTORS

# What a real C program printed, after srand(2019).
[FROM_C] = (
    v["order"] for v in VECTORS if (v["method"], v["seed"], v["size"]) == ("c-glibc", 2019, 52)
)


def test_a_seed_gives_the_order_that_a_c_program_gives(user):
    user.choose(user.bar.method, "Classroom C")
    user.type(user.bar.seed, 2019)
    user.click(user.bar.buttons["shuffle"])
    assert user.cards_in_sight() == [NEW_DECK[place] for place in FROM_C]


def test_the_same_seed_gives_the_same_order_and_another_does_not(user):
    orders = []
    for seed in (7, 8, 7):
        user.type(user.bar.seed, seed, enter=True)
        orders.append(user.cards_in_sight())
    assert orders[0] == orders[2] != orders[1]


def test_with_no_seed_each_shuffle_draws_one_that_replays_it(user):
    user.click(user.bar.buttons["shuffle"])
    first, seed = user.cards_in_sight(), user.table.shuffle.seed
    assert f"seed {seed}" in user.window.summary.order.text()
    user.click(user.bar.buttons["shuffle"])
    assert user.cards_in_sight() != first
    user.type(user.bar.seed, seed, enter=True)
    assert user.cards_in_sight() == first


def test_a_256_bit_seed_is_offered_to_a_method_that_takes_one(user):
    user.use_classroom_seed()
    assert not user.window.commands["full_strength_seed"].isVisible()
    user.choose(user.bar.method, "Fair")
    user.menu("full_strength_seed")
    assert not user.bar.seed.text()
    seed = user.table.shuffle.seed
    assert len(bytes.fromhex(seed)) == 32
    assert user.table.cards(user.table.order) == shuffle(load_deck(), seed, method="fair").cards


def test_the_seed_field_is_emptied_by_a_deal_that_draws_its_own_seed(user):
    user.play("Bridge")
    user.type(user.bar.seed, 2019)
    user.click(user.bar.buttons["deal"])
    assert user.table.shuffle.seed == user.bar.seed.text() == "2019"
    user.click(user.bar.buttons["deal"])
    assert user.table.shuffle.seed != "2019" and not user.bar.seed.text()
    user.menu("undo")
    assert user.table.shuffle.seed == user.bar.seed.text() == "2019"
    user.set_hands(2, 5)
    user.menu("next_round")
    assert user.table.shuffle.seed != "2019" and not user.bar.seed.text()

import pytest

from deckgui import InputError
from tests.files.logs.reading import judged, lines, names_in, orders_in, read, shuffles

DEALS = [
    [sorted(order[seat::4], reverse=True) for seat in range(4)] for order in shuffles(range(52), 60)
]


def holdings(hand):
    return [
        "".join("23456789TJQKA"[card % 13] for card in hand if card // 13 == suit)
        for suit in (3, 2, 1, 0)
    ]


def pbn(deals):
    boards = []
    for board, hands in enumerate(deals):
        first = board % 4
        deal = " ".join(".".join(holdings(hand)) for hand in hands[first:] + hands[:first])
        boards.append(f'[Deal "{"NESW"[first]}:{deal}"]\n[Contract "4S"]\nSK H3 S4 S3\n')
    return "\n".join(boards)


def by_suit(hand):
    return [f"{suit} {' '.join(h) or '-'}" for suit, h in zip("♠♥♦♣", holdings(hand), strict=True)]


def test_pbn_deals_are_four_hands_from_north():
    assert orders_in(pbn(DEALS)) == [[card for hand in deal for card in hand] for deal in DEALS]


@pytest.mark.parametrize(
    "respell",
    [str.lower, lambda text: text.replace("T", "10"), lambda text: text.replace("N:", "")],
)
def test_other_spellings_of_a_dotted_deal(respell):
    assert orders_in(respell(pbn(DEALS[:8]))) == orders_in(pbn(DEALS[:8]))


def lin(number, deal):
    south, west, north = (zip("SHDC", holdings(deal[at]), strict=True) for at in (2, 3, 0))
    hands = ",".join("".join(map("".join, hand)) for hand in (south, west, north))
    return f"qx|o{number}|pn|S,W,N,E|st||md|1{hands},|rh||ah|Board {number}|sv|o|pg||"


LIN = "\n".join(map(lin, range(1, 61), DEALS))


def test_lin_deals_are_the_three_hands_that_are_written():
    assert orders_in(LIN) == [north + south + west for north, _, south, west in DEALS]
    assert judged(LIN) == (52, 60, "no bias found", None)


@pytest.mark.parametrize("after_hands", [",|", "|"])
def test_records_in_a_form_that_is_not_known_are_not_judged_as_cards(after_hands):
    with pytest.raises(InputError, match="may be no cards"):
        read(LIN.replace("md|", "xx|").replace(",|", after_hands))


@pytest.mark.parametrize("count", [1, 3, 7, 60])
def test_sorting_is_no_bias_in_any_number_of_deals(count):
    assert judged(pbn(DEALS[:count]))[2] == ("too few" if count < 50 else "no bias found")


def test_a_hand_by_suits_on_one_line():
    hands = [deal[0] for deal in DEALS]
    assert orders_in("\n".join("  ".join(by_suit(hand)) for hand in hands)) == hands


def test_a_diagram_is_refused():
    with pytest.raises(InputError, match="one suit of a hand"):
        read("\n".join(line for deal in DEALS for hand in deal for line in by_suit(hand)))


def test_cards_written_suit_first_are_not_hands():
    new = [suit + rank for rank in "23456789TJQKA" for suit in "♠♥♦♣"]
    orders = shuffles(new, 5)
    assert names_in(lines([new, *orders])) == orders

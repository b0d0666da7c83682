"""Bridge files as endplay reads them, and facts about hands, sharing no code with the product."""

import io

import pytest

SEATS = ("north", "east", "south", "west")
# Of boards 1 to 16, as the laws of duplicate bridge give it.
VULNERABLE = "none ns ew both ns ew both none ew both none ns both none ns ew".split()  # noqa: SIM905


def read_back(data, kind="pbn"):
    """Each board's number, dealer, vulnerability, and hands from North as dotted text."""
    parser = pytest.importorskip(f"endplay.parsers.{kind}")
    boards = parser.load(io.StringIO(data.decode(), newline=None))
    return [
        (b.board_num, b.dealer.name, b.vul.name, [hand.to_pbn() for _, hand in b.deal])
        for b in boards
    ]


def points(hand):
    return sum(" JQKA".index(rank) for rank in hand if rank in "JQKA")


def lengths(hand):
    return [len(suit) for suit in hand.split(".")]


def is_balanced(hand):
    return sorted(lengths(hand)) in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])


def check_set(boards, count):
    assert [board[:3] for board in boards] == [
        (at + 1, SEATS[at % 4], VULNERABLE[at % 16]) for at in range(count)
    ]
    for *_, hands in boards:
        assert [sum(lengths(hand)) for hand in hands] == [13] * 4
        for suit in zip(*(hand.split(".") for hand in hands), strict=True):
            assert sorted("".join(suit)) == sorted("AKQJT98765432")
    assert len({tuple(board[3]) for board in boards}) == count

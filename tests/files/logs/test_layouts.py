"""Headers, columns, titles and other text that a log's cards must be told from."""

import itertools

import pytest

from deckgui import InputError
from deckgui.files.logs.log import Judged
from deckgui.marking.outputs import read_output
from tests.files.logs.reading import lines, names_in, orders_in, read, shuffles

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
NAMES = [f"{rank} of {suit}" for suit in SUITS for rank in RANKS]
SHORT = [(rank if rank == "10" else rank[0]) + suit[0] for suit in SUITS for rank in RANKS]
CODES = [str(100 * suit + rank) for suit in range(1, 5) for rank in range(2, 15)]
PLACES = list(map(str, range(52)))
ORDER = shuffles(range(52), 1)[0]


def marked(text):
    return read_output(text, "2019").cards


def asked(text):
    with pytest.raises(InputError) as error:
        read(text)
    return error.value


@pytest.mark.parametrize("between", [",", "\t", " ", "; "])
@pytest.mark.parametrize("cards", [SHORT, PLACES])
@pytest.mark.parametrize(
    "header", ["deal c1 c2 c3 c4", "C1 C2 C3 C4", "n h0 h1 h2 h3", "S1 C1 S2 C2", "run 1 2 3 4"]
)
def test_a_header_is_no_deal(header, cards, between):
    deals = shuffles(cards, 700, 4)
    cells = header.split()
    rows = [[run, *deal][-len(cells) :] for run, deal in enumerate(deals)]
    assert names_in("Results\n" + lines([cells, *rows], between)) == deals


def test_a_header_with_no_name_for_its_index():
    orders = shuffles(range(52), 60)
    rows = [["", *range(52)], *([run, *order] for run, order in enumerate(orders))]
    assert orders_in(lines(rows, ",")) == orders


def test_a_header_with_no_cell_above_its_index():
    deals = shuffles(SHORT, 60, 3)
    assert names_in("c1 c2 c3\n" + lines([n, *deal] for n, deal in enumerate(deals))) == deals


def test_cards_that_count_up_are_no_header():
    cards = [f"{suit}{rank}" for suit in "CDHS" for rank in range(1, 14)]
    deals = [cards[:5], *shuffles(cards, 100, 5)]
    assert names_in(lines(deals, ",")) == deals
    assert names_in(lines([cards[at : at + 13] for at in range(0, 52, 13)], ",")) == [cards]


@pytest.mark.parametrize("examples", [2, 5])
def test_a_legend_is_not_the_order(examples):
    legend = ", ".join(f"{CODES[at]} = {NAMES[at]}" for at in range(0, 11 * examples, 11))
    order = [CODES[card] for card in ORDER]
    assert names_in("\n".join([f"For example, {legend}", *order])) == [order]


def test_a_reading_that_passes_over_most_lines_is_asked_about():
    hands = shuffles(CODES, 100, 5)
    text = "102 = 2 of Clubs, 414 = Ace of Spades\n" + lines(hands)
    assert "most lines" in str(asked(text))
    assert names_in(text, skip=("Clubs",)) == hands
    cards = (NAMES[card].split(" of ") for order in shuffles(range(52), 20) for card in order)
    assert "most lines" in str(
        asked("".join(f"Card 1\nPips: {r}\nColour: {s}\n" for r, s in cards))
    )


@pytest.mark.parametrize("size", [3, 5])
@pytest.mark.parametrize("form", ["{0} {2}", "{0}: {2}", "{1} {2}", "{1}: {2} times", "{2} {1}"])
def test_a_tally_is_not_a_log(form, size):
    orders = shuffles(list(itertools.permutations(range(1, size + 1))), 1)[0]
    counts = shuffles(range(900, 1100), 1)[0]
    text = "\n".join(form.format(o, list(o), n) for o, n in zip(orders, counts, strict=False))
    error = asked(text)
    assert "tally" in str(error)
    assert error.readings == (f"--cards {size}",)
    assert names_in(text, cards=size) == [list(map(str, order)) for order in orders]


def test_a_tally_of_playing_cards():
    orders = shuffles(list(itertools.permutations(SHORT[10:14])), 1)[0]
    assert "tally" in str(asked("\n".join(f"{' '.join(order)}: 950" for order in orders)))


@pytest.mark.parametrize("across", [1, 13, 26, 52])
@pytest.mark.parametrize("cards", [CODES, SHORT, NAMES, PLACES])
def test_one_deck_with_a_doubled_card_is_not_several_deals(cards, across):
    order = [cards[card] for card in ORDER]
    order[30] = order[7]
    text = lines([order[at : at + across] for at in range(0, 52, across)], ", ")
    assert f'"{order[7]}" is doubled' in str(asked(text))
    assert names_in(text, allow_copies=True) == [order]


def test_a_few_hands_may_share_a_card():
    hands = [SHORT[0:50:10], SHORT[1:50:10], [SHORT[0], *SHORT[2:40:10]]]
    assert names_in(lines(hands)) == hands


@pytest.mark.parametrize("deck", ["ABCCEFGH", "ABCDEFGHII", "BBCDEFGH", "abbde"])
@pytest.mark.parametrize("between", ["", " ", ", "])
def test_a_lost_letter(deck, between):
    orders = shuffles(deck, 50)
    assert asked(lines(orders, between)).readings == ("--allow-copies",)
    assert names_in(lines(orders, between), allow_copies=True) == orders


@pytest.mark.parametrize("deck", ["AABBCCDD", "AAAABBC", "RRGBY"])
def test_letters_with_copies(deck):
    assert names_in(lines(shuffles(deck, 50))) == shuffles(deck, 50)


@pytest.mark.parametrize(
    "form",
    [
        "Card {n}\n  Suit: {suit}\n  Face: {rank}",
        "rank = {rank}\nsuit = {suit}",
        "SUIT: {suit}\nRANK: {rank}\n",
        "Face: {rank}\nValue: 10\nSuit: {suit}",
        "- suit: {suit}\n  rank: {rank}",
    ],
)
def test_a_card_over_several_lines(form):
    def printed(order):
        cards = (
            form.format(n=n, suit=SUITS[c // 13], rank=RANKS[c % 13]) for n, c in enumerate(order)
        )
        return "\n".join(cards)

    orders = shuffles(range(52), 150)  # Some cards straddle two chunks.
    assert orders_in("\n".join(map(printed, orders))) == orders
    assert marked(printed(ORDER)) == marked("\n".join(CODES[card] for card in ORDER))


@pytest.mark.parametrize("height", [26, 18, 13, 4])
@pytest.mark.parametrize(
    ("form", "cards", "first"),
    [
        ("{:2}: {}", CODES, 1),
        ("{:2}. {:>3}", SHORT, 1),
        ("Card {}: {:18}", NAMES, 1),
        ("deck[{:2}] = {}", CODES, 0),
        ("[{:02}] {}", SHORT, 0),
        ("{:2} {:18}", NAMES, 1),
        ("{:2} {}", CODES, 0),
    ],
)
def test_numbered_columns_are_read_by_their_numbers(form, cards, first, height):
    def printed(order):
        cells = [form.format(place, cards[card]) for place, card in enumerate(order, first)]
        return lines([cells[row::height] for row in range(height)], "   ")

    orders = shuffles(range(52), 250)  # Some blocks straddle two chunks.
    assert orders_in("\n".join(map(printed, orders))) == orders
    assert marked(printed(ORDER)) == marked("\n".join(CODES[card] for card in ORDER))


DEALT = {
    "popped": lambda deck: {"Your hand": deck[:-6:-1], "Remaining deck": deck[:-5]},
    "in turn": lambda deck: {
        seat: deck[at::4] for at, seat in enumerate(["North", "East", "South", "West"])
    },
    "sorted": lambda deck: {f"Player {at}": sorted(deck[at::4]) for at in range(4)},
}


@pytest.mark.parametrize("way", DEALT)
@pytest.mark.parametrize("count", [1, 2, 30])
def test_a_deck_and_then_all_of_it_dealt(way, count):
    def printed(deck, dealt):
        hands = (f"{name}: {' '.join(hand)}" for name, hand in DEALT[way](dealt).items())
        return "\n".join([f"Shuffled: {' '.join(deck)}", *hands])

    decks = shuffles(SHORT, count)
    assert names_in("\n".join(printed(deck, deck) for deck in decks)) == decks
    assert read(printed(*shuffles(SHORT, 2))).deals.count == 2


@pytest.mark.parametrize("titles", [("Fisher-Yates:", "Naive:"), ("Method 1", "Method 2")])
@pytest.mark.parametrize("form", ["{1}", "Shuffle {0}: {1}", "Run {0}\n{1}"])
def test_blocks_under_different_titles_are_asked_about(titles, form):
    blocks = shuffles(range(12), 40), shuffles(range(12), 50)
    text = "\n".join(
        "\n".join([title, *itertools.starmap(form.format, enumerate(block))])
        for title, block in zip(titles, blocks, strict=True)
    )
    assert asked(text).field == "judge"
    assert orders_in(text, judge=Judged.FIRST) == blocks[0]
    assert orders_in(text, judge=Judged.LAST) == blocks[1]
    assert orders_in(text, judge=Judged.ALL) == blocks[0] + blocks[1]


def test_a_title_and_reports_of_progress_make_no_blocks():
    orders = shuffles(range(12), 90)
    blocks = (f"{lines(orders[at - 30 : at])}\n{at} shuffles done" for at in (30, 60, 90))
    assert orders_in("\n".join(["My shuffle", *blocks, "Goodbye"])) == orders


@pytest.mark.parametrize("shown", [10, 4])
@pytest.mark.parametrize("form", ["({} ms)", "{} µs", "[{} seconds]", "(0 ms) ", "took {}ms"])
def test_a_duration_after_each_order(form, shown):
    orders = shuffles(list(map(str, range(1, 11))), 200, shown)
    text = "\n".join(f"{' '.join(o)} {form.format(n * n % 13)}" for n, o in enumerate(orders))
    assert names_in(text) == orders


def test_another_number_after_each_order_is_asked_about():
    orders = shuffles(range(10), 200)
    text = "\n".join(f"{lines([o])} ({n * n % 11} swaps)" for n, o in enumerate(orders))
    assert "unless each line ends" in str(asked(text))
    assert orders_in(text, cards=10) == orders

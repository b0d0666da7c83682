import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgui import Deck, InputError, load_deck, write_card
from deckgui.core.card_text import CardReader, find_known_cards, write_known_cards
from deckgui.core.cards import JOKER, CustomCard, NumberedCard, PlayingCard, TarotCard
from deckgui.core.deck import STANDARD
from deckgui.core.notation import NOTATIONS
from tests.core.awkward import NAMES

SHOE = load_deck(copies=3, jokers=2)


def deck_of(names, copies=3):
    """The names are separated by |."""
    return Deck(tuple(CustomCard(name) for name in names.split("|") for _ in range(copies)))


def read(deck, text):
    return "|".join(card.name for card in CardReader(deck.counts).read(text))


@pytest.mark.parametrize("spec", ["standard", "tarot", "6x15"])
@pytest.mark.parametrize("notation", NOTATIONS)
def test_every_notation_reads_back(spec, notation):
    deck = load_deck(spec, jokers=1)
    text = " ".join(write_card(card, notation) for card in deck)
    assert CardReader(deck).read(text) == list(deck)


@pytest.mark.parametrize(
    "text", ["AS", "As", "SA", "A♠", "♠A", "a♤", "414", "ace of spades", "As de pique", "🂡", "'AS'"]
)
def test_habits(text):
    assert CardReader(STANDARD).read(text) == [PlayingCard(414)]


def test_tens_and_cards_run_together():
    assert [c.code for c in CardReader(STANDARD).read("10d, Td;DT AsKh")] == [210] * 3 + [414, 313]


def test_known_cards_name_their_fault():
    with pytest.raises(InputError, match='"1X" is not a card') as unknown:
        find_known_cards(STANDARD, "KH 1X", "")
    assert (unknown.value.field, unknown.value.span) == ("holding", (3, 5))
    with pytest.raises(InputError, match=r"Ace of spades.*more often"):
        find_known_cards(STANDARD, "AS", "A♠")
    assert find_known_cards(load_deck(copies=2), "AS", "A♠") == ((51,), (103,))


@pytest.mark.parametrize(
    ("names", "text", "cards"),
    [
        ("Goblin|King|Goblin King", "Goblin, King", "Goblin|King"),
        ("Goblin|King|Goblin King", "goblin;king", "Goblin|King"),
        ("Goblin|King|Goblin King", "Goblin\nKing", "Goblin|King"),
        ("Goblin|King|Goblin King", "Goblin King", "Goblin King"),
        ("Goblin|King|Goblin King", "King Goblin", "King|Goblin"),
        ("Goblin|King|Goblin King", "2 Goblin King, King", "Goblin King|Goblin King|King"),
        ("Goblin|King|Goblin King", '"Goblin" "King"', "Goblin|King"),
        ("Goblin King|Goblin, King", "goblin king", "Goblin King"),
        ("Jace|Jace, the Sculptor", "Jace, the Sculptor, Jace", "Jace, the Sculptor|Jace"),
        ("Jace|Jace, the Sculptor", "jace the sculptor", "Jace, the Sculptor"),
        ("Swamp|Bog", "2 Swamp Bog", "Swamp|Swamp|Bog"),
        ("Swamp|Bog", "2x Swamp, 1 Bog", "Swamp|Swamp|Bog"),
        ("Swamp|Bog", "Swamp x2 Bog", "Swamp|Swamp|Bog"),
        ("Swamp|Bog", "Swamp × 2, 2×Bog", "Swamp|Swamp|Bog|Bog"),
        ("Swamp|Bog", "2 X swamps", "Swamp|Swamp"),
        ("Swamp|Bog", '2 "Swamp", "Bog" x2', "Swamp|Swamp|Bog|Bog"),
        ("2|5", "2 5", "2|5"),
        ("2|5", "2x 5", "5|5"),
        ("7|Skip", "7 Skip", "7|Skip"),  # There are not seven to count.
        ("Rose|rose|Rosé", "rose Rosé Rose", "rose|Rosé|Rose"),
        ('Old "Tom" Cat|Tom', 'Old "Tom" Cat', 'Old "Tom" Cat'),
        ('"Run!"|Walk', '"Run!" Walk', '"Run!"|Walk'),
        ("C|C#|Card #1", "C# C card #1", "C#|C|Card #1"),
    ],
)
def test_commas_counts_and_quotes(names, text, cards):
    assert read(deck_of(names), text) == cards


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("2 spades", [402]),
        ("2 of hearts 3 h", [302, 303]),
        ("2 2 spades", [402, 402]),
        ("3 2 of hearts", [302] * 3),
        ("2 AS KH x2", [414, 414, 313, 313]),
        ("102 414", [102, 414]),
        ("2 jokers", [0, 0]),
        ('["AS", "KH"]', [414, 313]),
        ('"AS KH"', [414, 313]),
        (" , ", []),
    ],
)
def test_counts_beside_ranks(text, codes):
    assert [card.code for card in CardReader(SHOE).read(text)] == codes


@pytest.mark.parametrize(
    ("names", "text", "readings"),
    [
        ("Fire|Ice|Fire, Ice", "Fire, Ice", {"Fire|Ice", "Fire, Ice"}),
        ("Elf|Orc|King|Orc King", "Elf Orc King", {"Orc|King", "Orc King"}),
        ("2|Skip", "2 Skip", {"2|Skip", "Skip|Skip"}),
        ("Coin|2 Coin", "2 Coin", {"2 Coin", "Coin|Coin"}),
        ("Gem|2x", "2x Gem", {"2x|Gem", "Gem|Gem"}),
        ("5|x2", "5 x2", {"5|x2", "5|5"}),
        ("Card|Card #2", "Card #2", {"Card", "Card #2"}),
    ],
)
def test_two_readings_are_refused_with_a_way_to_write_each(names, text, readings):
    deck = deck_of(names)
    with pytest.raises(InputError, match="two readings") as refusal:
        read(deck, text)
    advice = re.search(r"write (.*) for \d cards?, or (.*) for \d", str(refusal.value))
    assert {read(deck, way) for way in advice.groups()} == readings


@pytest.mark.parametrize(
    ("text", "cause", "span"),
    [
        ("Bog, 4 Swamp", r"more copies than the deck holds \(3\)", (5, 12)),
        ("Swamp x999999999", "more copies", (0, 16)),
        ("Swamp #4", "more copies", (0, 8)),
        ("2 Swomp", '"2 Swomp" is not a card', (0, 7)),
        ("2, Swamp", '"2" is not a card', (0, 1)),
        ("0 Swamp", '"0 Swamp" is not a card', (0, 7)),
        ("2 Swamp x2", '"x2" is not a card', (8, 10)),
        ("ROSE", 'Write "Rose" or "rose"', (0, 4)),
        ("2 Swamp, 2 Swamp", "more often", None),
        ("Swamp #2, Swamp #2", "#2 is named twice", None),
    ],
)
def test_refusals(text, cause, span):
    with pytest.raises(InputError, match=cause) as refusal:
        find_known_cards(deck_of("Swamp|Bog|Rose|rose"), "", text)
    assert (refusal.value.field, refusal.value.span) == ("without", span)


def test_copies_that_differ_in_their_cells_go_by_number():
    plain = PlayingCard(413)
    foil = PlayingCard(413, cells=(("finish", "foil"),))
    deck = Deck((plain, foil, plain, foil))
    with pytest.raises(InputError, match=r'#1 \(no finish\) or .* #3 \(finish "foil"\)'):
        find_known_cards(deck, "KS", "")
    assert find_known_cards(deck, "2 KS #3", "KS#2") == ((1, 3), (2,))
    assert CardReader(deck.counts).read("KS #3") == [foil]
    assert write_known_cards(deck, [3, 0]) == "K♠ #4, K♠ #1"


def test_a_numbered_copy_is_not_given_to_another_mention():
    assert find_known_cards(deck_of("Bog"), "Bog", "Bog #1", prefer=[0, 2]) == ((2,), (0,))


def test_the_writer_quotes_only_what_it_must():
    deck = deck_of("Goblin|King|Goblin King|Jace, the Sculptor")
    assert write_known_cards(deck, [0, 3, 6, 8, 9]) == (
        'Goblin, King, 2x Goblin King, "Jace, the Sculptor"'
    )
    assert write_known_cards(SHOE, [103, 8, 156]) == "A♠ 10♣ JK"
    assert write_known_cards(SHOE, [103], same_copies=True) == "A♠ #2"


CELLS = st.sampled_from([(), (("cost", 1),), (("cost", "1"),), (("tags", "foil"),)])
CARDS = st.one_of(
    st.builds(CustomCard, NAMES | st.text(max_size=4), cells=CELLS),
    st.builds(PlayingCard, st.sampled_from([JOKER.code, 102, 402, 414]), cells=CELLS),
    st.sampled_from([TarotCard(401), TarotCard(502), NumberedCard.of(1, 2)]),
)


@settings(max_examples=max(150, settings.default.max_examples))
@given(st.lists(CARDS, min_size=1, max_size=8), st.integers(1, 3), st.data())
def test_written_cards_read_back(cards, copies, data):
    deck = Deck(tuple(cards) * copies)
    places = data.draw(st.permutations(range(len(deck))))
    held = tuple(places[: len(places) // 2])
    out = tuple(places[len(places) // 2 :][: data.draw(st.integers(0, len(places)))])
    texts = [write_known_cards(deck, pile) for pile in (held, out)]
    assert CardReader(deck.counts).read(texts[0]) == [deck.cards[place] for place in held]
    assert find_known_cards(deck, *texts, prefer=held + out) == (held, out)
    texts = [write_known_cards(deck, pile, same_copies=True) for pile in (held, out)]
    assert find_known_cards(deck, *texts) == (held, out)


@given(st.lists(NAMES, min_size=1, max_size=6), st.lists(NAMES, max_size=4))
def test_any_text_is_read_or_refused_in_words(may_be_refused, names, typed):
    deck = deck_of("|".join(names))
    text = " ".join(typed)
    with may_be_refused():
        try:
            held, _ = find_known_cards(deck, text, "")
        except InputError as error:
            assert error.span is None or text[slice(*error.span)].strip()
            raise
        assert len(set(held)) == len(held) and bool(held) == bool(typed)

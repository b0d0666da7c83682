"""What words mean, which mixtures are refused, and what is said back."""

import re
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgui import InputError, ask, load_deck
from deckgui.files.decks.opening import sheet_from_text
from deckgui.odds.words.vocabulary import FUNCTIONS, PILE_WORDS
from tests.odds.garbling import is_answered, with_slips
from tests.support import KNOWN, ROOT

STANDARD = load_deck()
SUITS = ("clubs", "diamonds", "hearts", "spades")


def custom(text):
    return sheet_from_text(text).read()[0]


def asked(question, dealt=5, deck=STANDARD, **options):
    return ask(deck, question, piles=str(dealt), deals=0, **options)


def chance(*arguments, **options):
    return asked(*arguments, **options).exact.get(True, 0)


def spreadsheet(ranks, more=""):
    rows = (f"R{rank} {suit},{rank},{suit}\n" for suit in SUITS for rank in ranks)
    return custom(f"name,rank,suit\n{''.join(rows)}{more}")


@pytest.mark.parametrize(
    ("question", "same"),
    [
        ("hearts >= 3", "count(suit == hearts) >= 3"),
        ("Ace >= 2", "count(rank == A) >= 2"),
        ("count(red)", "count(suit in (2, 3))"),
        ("count(colour == black) == clubs + spades", "true"),
        ("sum(hearts)", "count(suit == 3)"),
        ("faces", "count(J <= rank <= K)"),
        ("count(rank >= queen)", "count(rank > 11)"),
        ("max(suit) == spades", "count(suit == 4) > 0"),
        ("spades > hearts", "count(suit == 4) > count(suit == 3)"),
        (
            "aces > 0 && !(kings > 0) || tens = 2",
            "aces > 0 and not kings > 0 or count(rank == 10) == 2",
        ),
        ("hcp between 5 and 7 and aces == 1", "5 <= hcp <= 7 and aces == 1"),
        ("hcp is not between 5 and 7", "hcp < 5 or hcp > 7"),
        ("flush", 'poker == "flush"'),
        ("poker >= Full House", 'poker >= "full house"'),
        ("pattern(suit) == 2-2-1", 'pattern(suit) == "2-2-1"'),
        ("rois >= 1 et cœurs >= 2 ou trèfles == 5", "kings >= 1 and hearts >= 2 or clubs == 5"),
        ("count(rang == D and couleur == pique)", 'count(name == "QS")'),
        ('has("AS KH")', 'count(name in ("AS", "KH")) == 2'),
        ("sum(rank * suit)", "total"),
        ("sum(spades - suit) + max(rank - jack)", "sum(4 - suit) + max(rank - 11)"),
        ("sum(rank * hearts)", "sum(if(suit == 3, rank, 0))"),
        ("count(AS) + KS", 'count(name in ("AS", "KS"))'),
        ("as >= 2", "aces >= 2"),
        ("as + rois", "aces + kings"),
        ("5+ spades", "spades >= 5"),
        ("2+ diamonds, 1+ clubs", "diamonds >= 2 and clubs >= 1"),
        ("not 2+aces or 1+ kings", "aces < 2 or kings >= 1"),
        ("count(10+ rank)", "count(rank > 9)"),
        ("sum(1+ rank)", "5 + sum(rank)"),
        ("aces == 2 given aces == 2", "true"),
        ("sum(rank_times_suit)", "total"),
        ("sum(pips)", "sum(if(ace, 1, min(rank, 10)))"),
        ("sum(blackjack_value)", "sum(pips) + 10 * aces"),
        ('"aces" >= 1', "aces >= 1"),
        ('"hearts" + "KS"', "count(heart or KS)"),
        ("spades == 13-11", "spades == 2"),
        ("count(suit != hearts or king)", "5 - count(heart and not king)"),
        ("pair == 1", "pair"),
        ("distinct(red)", "distinct(colour)"),
        ("any(ace) or all(red)", "aces > 0 or black == 0"),
        ("max(spades, hearts)", "if(spades > hearts, spades, hearts)"),
        ("hcp(spades)", "sum(if(spade and rank > 10, rank - 10, 0))"),
        ("pattern(suit) == 221", "pattern(suit) == 2-2-1"),
        ("two pair or better", 'poker > "pair"'),
        ("poker == flush or better", 'poker > "straight"'),
        ("sum(rank) / 5", "mean(rank)"),
        ("total / -2 / 0.5", "0 - total"),
        ("if(aces > 0, hcp / aces, -1) == hcp", "aces == 1"),
    ],
)
def test_spellings_of_one_question(question, same):
    assert asked(question).exact == asked(same).exact is not None


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("rank <= 5 and rank >= 1", Fraction(5, 13)),
        ("rank between A and 5", Fraction(5, 13)),
        ("rank <= 5 given rank between 1 and 9", Fraction(5, 9)),
        ("rank <= 5", Fraction(4, 13)),
    ],
)
def test_an_ace_that_is_low_in_one_part_is_low_in_all(question, expected):
    assert chance(question, 1) == expected


def test_a_royal_flush_among_seven_cards():
    assert chance("royal flush", 7) == Fraction(4 * comb(47, 2), comb(52, 7))


def test_a_void_at_a_bridge_table():
    assert float(chance("any(distinct(suit) < 4)", "players: 4 x 13")) == pytest.approx(
        0.18377, abs=1e-5
    )


@pytest.mark.parametrize(
    ("rule", "same"),
    [
        ("until pair", "until poker >= pair"),
        ("until AS", 'until has("AS")'),
        ("until red > black", "until count(red) > count(black)"),
        ("until hearts + spades >= 2", "until count(heart or spade) >= 2"),
        ("until red and king", "until count(red and king) >= 1"),
        ("5 redraw until aces > 0", "5 redraw unless aces > 0"),
        ("with 6S until blackjack >= 17", "hand: with 6S until blackjack >= 17"),
        ("AS AH", "2 with AS AH"),
        ("3 without replacement", "3"),
    ],
)
def test_spellings_of_one_rule(rule, same):
    one, other = (ask(STANDARD, "total", piles=each, deals=300, seed=1) for each in (rule, same))
    assert one.counts == other.counts


@pytest.mark.parametrize(
    ("piles", "question", "note"),
    [
        ("until sum(rank) == 30", "aces", "without passing"),
        ("until aces == 5", "aces", "never passes"),
        ("a: until aces == 4; b: 2", "aces(b)", "can run out"),
        ("5 with AS redraw unless kings >= 1", "aces", "stay in it through each redraw"),
        ("5", "jokers", "counts no card"),
    ],
)
def test_a_note_states_a_fact_about_the_deal(piles, question, note):
    (only,) = asked(question, piles).notes
    assert note in only


def test_a_group_with_a_singular_name_is_read_as_several():
    reading = asked("showdown(me + board, rival + board)", "me: 2; rival: 2 x 2; board: 5").reading
    assert "against the rivals" in reading


def test_a_wait_for_a_card_like_an_earlier_one():
    piles = "top: 1; drawn: until suit == suit(top) or rank == rank(top)"
    counts = ask(STANDARD, "size(drawn) <= 2", piles=piles, deals=20_000, seed=1).counts
    assert counts[True] / 20_000 == pytest.approx(1 - comb(36, 2) / comb(51, 2), abs=0.015)


@pytest.mark.parametrize(
    "question",
    ['"Dark Ritual" >= 1', '0 < "dark ritual"', "dark_rituals > 0", 'count("Dark Ritual") > 0'],
)
def test_a_name_of_several_words_counts_its_copies(question):
    deck = custom("4 Dark Ritual\n2 Dark\n54 Swamp")
    assert chance(question, 7, deck) == 1 - Fraction(comb(56, 7), comb(60, 7))


def test_an_urn_counts_its_colours_by_name():
    urn = custom("name,count\nred,5\nblue,3\nblack,2\n")
    assert chance("red == 2 and black == 1", 3, urn) == Fraction(comb(5, 2) * 2, comb(10, 3))


@pytest.mark.parametrize(("word", "cards"), [("plan", 1), ("planes", 2), ("dragones", 4)])
def test_a_plural_is_of_one_tag(word, cards):
    deck = custom("name,count,tags\nOne,1,plan\nTwo,2,planes\nFour,4,dragon\n")
    assert asked(word, 7, deck).exact == {cards: 1}


def test_every_card_is_above_the_one_before():
    rising = comb(13, 3) * 4**3
    assert chance("all(rank > previous(rank))", 3) == Fraction(rising, 52 * 51 * 50)


@pytest.mark.parametrize("question", ["mean(rank) > 7,5", "total < 1,000"])
def test_a_comma_in_a_number_makes_no_pair(question):
    with pytest.raises(InputError, match="no comma"):
        asked(question)


def test_division_is_exact():
    assert sum(mean * p for mean, p in asked("sum(rank) / 3", 3).exact.items()) == 8


@pytest.mark.parametrize(
    ("question", "advice"),
    [
        ("A >= 2", "aces >= 2"),
        ("A + K >= 2", "aces >= 2"),
        ("K", "kings >= 2"),
        ("count(pips == K)", "kings"),
        ("rank == hearts", "count(suit == hearts)"),
        ("count(rank == hearts)", "count(suit == hearts)"),
        ("max(rank) == hearts", "count(suit == hearts)"),
        ("count(suit == A)", "count(rank == ace)"),
        ("count(suit == red)", "count(red)"),
        ("count(hearts >= 3)", "count(TEST)"),
        ("count(A)", "Write ace"),
        ("aces or kings", "aces >= 1"),
        ("flush >= 2", "yes/no test cannot"),
        ("hcp == true", "write a number"),
        ('hcp == "15"', "a number with text"),
        ("poker >= 5", "a poker hand with a number"),
        ("hcp == 15-17", "hcp between 15 and 17"),
        ("hcp in (15–17)", "hcp between 15 and 17"),
        ("15-17 == hcp", "hcp between 15 and 17"),
        ("hcp == 15 to 17", "hcp between 15 and 17"),
        ("hcp in 15..17", "hcp between 15 and 17"),
        ("hcp(nort)", 'no pile "nort"'),
        ("aces(hand + card(1))", "same cards twice"),
        ("rank(card(6))", "no card 6"),
        ("max(rank, nort)", 'no pile "nort"'),
        ("max(hcp) >= 20", "highest(hcp)"),
        ("sum(hcp)", "Write it alone"),
        ("count(flush)", "hands(flush)"),
        ("pair > 1", "yes/no test cannot"),
        ("balanced", "a shape of 13 cards"),
        ("5+ spades + 4+ hearts", "or more"),
        ("count(pair)", "about a whole pile"),
        ("count(aces == 1)", "hands("),
        ("showdown(hand)", "needs a rival"),
        ("poker == royal flush", "royal flush alone"),
        ("count(red king)", "count(red and king)"),
        ("redraws", "redraw rule"),
        ("aces, kings, queens", "two questions"),
        ("aces == 1, 2", "aces in (1, 2)"),
        ("spades == 3-2", "its own test"),
        ("pattern(suit) == 2=1=1=1", "set suits"),
        ("2 <= aces >= 4", "aces between 2 and 4"),
        ("aces == 1 + kings == 1", 'Put "and" between'),
        ("aces => 2", "Write >=,"),
        ("aces =< 2", "Write <=,"),
        ("all red and aces == 0", "all(red)"),
        ("red_aces >= 1", "count(red and aces)"),
        ("hcp == 15 or 16", "aces in (1, 2)"),
        ("shape(hand) == 4333", "pattern(suit) == 4-3-3-3"),
        ("run(red) >= 3", "previous(red)"),
        ('"King of Sapdes" >= 1', "No card or tag"),
        ("king of hearts >= 1", 'has("KH")'),
        ("two aces and kings == 0", "Write a count"),
        ("north has aces >= 2", "aces(north)"),
        ("hcp(hand) between 15 to 17", "hcp between 15 and 17"),
        ("poker == full house or", "The question ends"),
        ("(aces == 2 given aces > 0)", "after the whole question"),
    ],
)
def test_what_cannot_be_meant_is_refused_with_advice(question, advice):
    with pytest.raises(InputError, match=re.escape(advice)) as fault:
        asked(question)
    assert fault.value.field == "question" and fault.value.span


DROPS = custom(
    "name,mana cost,power,tags\n"
    'Imp,1,1,"one-drop, first strike"\nWave,2,X,2-drop\nOx,3,3,big red beast'
)


@pytest.mark.parametrize(
    ("typed", "meant", "word"),
    [
        ("{}(hand) >= 1", "one drop", "one_drop"),
        ("{} >= 1", "first strike", "first_strike"),
        ("{} >= 1", "big red beast", "big_red_beast"),
        ("count({} <= 1) >= 1", "mana cost", "mana_cost"),
    ],
)
def test_a_name_with_a_space_is_told_its_word(typed, meant, word):
    with pytest.raises(InputError, match=rf"write (\w+ or )?{word}\b"):
        asked(typed.format(meant), 2, DROPS)
    assert chance(typed.format(word), 2, DROPS) == Fraction(2, 3)


@pytest.mark.parametrize(
    "question",
    ["one-drop(hand) >= 1", "2-drop(hand) >= 1", "first-strike >= 1", "count(mana-cost <= 1) >= 1"],
)
def test_a_name_with_a_dash_is_read_as_it_is_written(question):
    assert chance(question, 2, DROPS) == Fraction(2, 3)


@pytest.mark.parametrize("test", ["power <= 1", "1 < power", "power == mana_cost"])
def test_the_cell_that_makes_a_column_text_is_named_with_its_cure(test):
    with pytest.raises(InputError, match=r'power of "Wave" is "X". .* give every such card a num'):
        asked(f"count({test})", 2, DROPS)
    assert chance("count(power == 1) >= 1", 2, DROPS) == Fraction(2, 3)


BRIDGE = "north: 13; east: 13; south: 13; west: 13"


def test_what_an_error_advises_can_be_asked():
    assert chance("count(red and aces) >= 1", 1) == Fraction(2, 52)
    flat = Fraction(4 * comb(13, 4) * comb(13, 3) ** 3, comb(52, 13))
    assert chance("pattern(suit, north) == 4-3-3-3", BRIDGE) == flat
    with pytest.raises(InputError, match=re.escape("write north + south.")):
        asked("spades(north and south) >= 8", BRIDGE)
    with pytest.raises(InputError, match="give those cards a tag"):
        asked("lands >= 2", 2, custom("4 Mountain\n4 Shock"))
    with pytest.raises(InputError) as tagged:
        asked("lands >= 2", 2, DROPS)
    assert "a tag" not in str(tagged.value)


@pytest.mark.parametrize("counted", ['count(name == "2 of clubs")', '"2C"'])
def test_a_count_of_one_does_not_run_into_a_rank(counted):
    assert "The hand has at least 1 copy of 2♣." in str(asked(f"{counted} >= 1"))


@pytest.mark.parametrize(
    ("piles", "cause"),
    [
        ("players: 4 x 14", "need 56 cards"),
        ("a: 2; a: 3", "two piles"),
        ("a: 2 x 1; a1: 3", "two piles"),
        ("a: 1 with AS KS", "cannot hold 2"),
        ("a: 2 with AS; b: 2 with AS", "more often"),
        ("a: 2 with ZZ", "not a card"),
        ("a: 2 b: 3", "semicolon"),
        ("north 13; south 13", "a colon"),
        ("a: 7 redraw", "redraw unless"),
        ("a: 7 untill ace", '"until"'),
        ("a: 7 until ace", "both a size and an until"),
        ("until ace and king", "ace >= 1 and king >= 1"),
        ("until red > black or rank == 7", "belongs to one card"),
        ("until 2 hearts and aces == 1", "aces >= 2"),
        ("until card(1) == 2C", "Ask for a card"),
        ("a: 0", "1 or more"),
        ("a: until aces(b) > 0; b: 1", "not dealt yet"),
        ("a: 101 x 1 with replacement", "at most 100 piles"),
        ("a: 10001 with replacement", "at most 10,000"),
        ("a: 7 redraw 101 times unless aces > 0", "at most 100 times"),
        ("a: 7 redraw unless aces > 4", "for ever"),
        ("b: 13; a: 5 redraw unless aces > 0", "after some of the earlier deals"),
        ("a: 2; b: 2 x 2 shared", "cannot be shared"),
        ("a: with replacement until sum(rank) == 21", "may never end"),
    ],
)
def test_faults_in_piles(piles, cause):
    with pytest.raises(InputError, match=cause) as fault:
        asked("aces(a)", piles)
    assert fault.value.field == "piles"


RULE_WORDS = 'a: b: ; ; 1 2 2 x with AS 7C replacement until redraw times unless ace size > a " ( )'
SOUND_RULES = ("2 with AS", "until size > 1", "2 redraw 2 times unless aces > 0", "a: 1 ; b: 2 x 2")


def check_piles(piles):
    assert ask(load_deck("piquet"), "true", piles=piles, deals=20, seed=1).counts == {True: 20}


def test_a_rule_with_a_slip_gets_an_answer_or_a_message():
    slipped = with_slips(SOUND_RULES, RULE_WORDS)
    assert 5 <= sum(is_answered(check_piles, text) for text in slipped) <= 50


@given(
    st.lists(st.sampled_from(RULE_WORDS.split()), max_size=9).map(" ".join) | st.text(max_size=20)
)
def test_any_rule_gets_an_answer_or_a_message(text):
    for piles in (text, f"a: {text}", f"a: 2 {text}", f"a: 2; b: until {text}"):
        is_answered(check_piles, piles)


@pytest.mark.parametrize(
    ("question", "options", "note"),
    [
        ("hcp > 40 or spades >= 5", {}, "this never holds: the hand has more than 40 high-card"),
        ("0 <= hcp <= 12", {}, "In the question, this always holds: the hand has at least 0"),
        ("hcp > 37", {}, "This never holds: the hand has more than 37"),
        ("count(rank == 15) >= 1", {}, "holds for no card: a card has rank 15."),
        ("count(place > 13)", {}, "never holds: a card has place above 13."),
        ("hcp", {"given": "aces <= 4"}, "In the condition, this always holds: the hand has at"),
        ("aces > 0", {"given": "aces > 1"}, "always holds under the condition"),
        ("aces > 0 and kings > 0", {"holding": "AS"}, "holds: the hand has at least 1 ace."),
    ],
)
def test_a_part_that_always_or_never_holds_is_named(question, options, note):
    (only,) = asked(question, 13, **options).notes
    assert note in only


@pytest.mark.parametrize(
    ("question", "dealt", "condition"),
    [
        ("hcp == 37 or aces == 0", 13, ""),
        ("0 < first(ace) <= 3", 13, ""),
        ("first(ace) <= 3", 13, "aces > 0"),
        ("first(ace) <= 3", 52, ""),
        ("first(ace) == 0", 13, ""),
        ("first(ace) >= 1", 13, ""),
        ("not (0 < first(ace) <= 3)", 13, ""),
        ("first(ace) between 2 and 4", 13, ""),
        ("max(suit) == spades", 5, ""),
        ("(not king) or queen", 1, ""),
        ("not king or red", 1, ""),
        ("king || red", 1, ""),
        ("aces", 5, "kings > 0 | queens > 0"),
        ("any(aces > 0, a + b)", "a: 2 x 1; b: 1", ""),
        ("any(pair, me + board)", "me: 2; board: 3", ""),
    ],
)
def test_a_sound_question_has_no_note(question, dealt, condition):
    assert asked(question, dealt, given=condition).notes == ()


@pytest.mark.parametrize(
    ("question", "dealt", "options", "reading"),
    [
        (
            "spades(north) >= 5",
            "south: 13 with AS; north: 13",
            {"given": "hcp(south) between 15 and 17", "without": "2C"},
            "North has at least 5 spades, given that South has from 15 to 17 high-card points. "
            "Dealt: 13 cards to South, including A♠; 13 cards to North. Out of the deck: 2♣.",
        ),
        (
            "!(3 < count(rank == A))",
            5,
            {},
            "The hand has at most 3 aces. Dealt: 5 cards.",
        ),
        (
            "all(aces == 1, players)",
            "players: 4 x 13",
            {},
            "Each of the players has exactly 1 ace. Dealt: 13 cards to each of 4 players.",
        ),
        (
            "count(red and rank > 10)",
            "until hearts == 2",
            {},
            "The number of red cards in the hand with rank above 10. "
            "Dealt: a card at a time, until the hand has exactly 2 hearts.",
        ),
        (
            "distinct(rank) < size",
            3,
            {},
            "The number of different ranks in the hand is below the number of cards in the hand. "
            "Dealt: 3 cards.",
        ),
        (
            "ace + king",
            1,
            {},
            "The number of aces dealt plus the number of kings dealt. Dealt: 1 card.",
        ),
        (
            "pattern(suit) == 1-2",
            3,
            {},
            "The split of the hand by suit is 1-2 in any order. Dealt: 3 cards.",
        ),
        ("first(ace) == 0", 5, {}, "There is no ace in the hand. Dealt: 5 cards."),
        (
            "(aces + 1) * 2",
            3,
            {},
            "(The number of aces in the hand plus 1) times 2. Dealt: 3 cards.",
        ),
    ],
)
def test_the_question_is_read_back(question, dealt, options, reading):
    assert asked(question, dealt, **options).reading == reading


@pytest.mark.parametrize(
    ("question", "cards"),
    [
        ("max(rank) == K", 4),
        ("min(rank) == A", 4),
        ("rank >= Q", 8),
        ("max(rank) in (J, C)", 8),
        ("max(rank) != K", 74),
    ],
)
def test_a_trump_is_no_face_when_it_is_the_highest_card(question, cards):
    assert chance(question, 1, load_deck("tarot")) == Fraction(cards, 78)


def test_a_column_changes_no_named_word_and_wins_over_new_ones():
    deck = custom("name,rank,suit,k,red,size\nOne,K,hearts,1,0,7\nTwo,5,clubs,5,1,9\n")
    assert asked("hcp", 2, deck).exact == {3: 1}
    assert asked("sum(red * size)", 2, deck).exact == {9: 1}
    with pytest.raises(InputError) as doubt:
        asked("count(rank == K)", 2, deck)
    assert [asked(each, 2, deck).exact for each in doubt.value.readings] == [{1: 1}, {1: 1}]
    assert doubt.value.readings == ('count(rank == "K")', "count(rank == (k + 0))")


@pytest.mark.parametrize("joker", ["Red Joker,,", "Joker,0,", "Wild,15,joker", "Blank,,hearts"])
@pytest.mark.parametrize("word", ["blackjack", "cribbage"])
def test_a_spreadsheet_s_jokers_are_refused(word, joker):
    with pytest.raises(InputError, match=r"jokers|to have a rank"):
        asked(word, 5, spreadsheet(range(2, 15), joker))


def test_an_ace_of_rank_one_also_plays_high():
    deck = spreadsheet(range(1, 14))
    ways = {hand: p * comb(52, 5) for hand, p in asked("poker", 5, deck).exact.items()}
    assert ways == KNOWN["poker_5"]["ways"]
    assert asked("hcp", 52, deck).exact == {40: 1}


def test_cells_are_found_as_they_were_written():
    deck = custom('name,count,no,keywords\nBond,1,007,"Beast, Flying"\nQ,2,12,Beast\nM,1,7,Spy\n')
    for question, cards in (
        ('count(no == "007")', 1),
        ("count(no == 7)", 2),
        ('count(keywords == "beast")', 3),
        ("count(keywords != flying)", 3),
        ("beasts + 10 * spies", 13),
    ):
        assert asked(question, 4, deck).exact == {cards: 1}, question


def test_pattern_codes_pass_sixteen_bits():
    deck = load_deck("20x100")
    found = ask(
        deck, "pattern(rank % 2)", 400, given='pattern(rank) != "400"', deals=34_000, seed=1
    )
    assert {outcome.count("-") for outcome in found.counts} == {1}


def test_every_word_is_explained():
    text = (ROOT / "docs/questions.md").read_text(encoding="utf-8")
    # Only code counts, since "first" or "run" would turn up in any English.
    written = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text))))
    assert {*PILE_WORDS, *FUNCTIONS} - written == set()


@pytest.mark.parametrize(
    ("rows", "is_product"),
    [("name,value\nA,3\nB,4\n", False), ("name,rank,suit\nA,3,2\nB,4,1\n", True)],
)
def test_a_files_value_is_called_rank_times_suit_only_if_it_is(tmp_path, rows, is_product):
    (tmp_path / "own.csv").write_text(rows)
    answer = asked("total >= 4", 1, load_deck(tmp_path / "own.csv"))
    assert ("rank × suit" in str(answer.reading)) == is_product


def test_a_tag_whose_halves_are_tags_too_is_no_subtraction():
    deck = custom("name,count,tags\nCog,4,artifact\nOx,4,creature\nGolem,4,artifact-creature\n")
    assert chance("artifact-creature >= 1", 3, deck) == 1 - Fraction(comb(8, 3), comb(12, 3))

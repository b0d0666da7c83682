"""Read-backs: they are plain English, and each is read as the question that it came from."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest

from deckgui import InputError, load_deck
from deckgui.core.jobs import finish
from deckgui.files.decks.opening import sheet_from_text
from deckgui.odds.engine.simulate.dealer import deal
from deckgui.odds.language.english.read_backs import MAX_WORDS
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.parse_question import read_question
from deckgui.odds.words.definitions import DEFINITIONS, STARTING_HANDS
from deckgui.odds.words.vocabulary import FUNCTIONS, PILE_WORDS
from deckgui.shuffles.batches import batch_random

STANDARD = load_deck()
FARM = sheet_from_text(
    "name,count,type,cost,x,tags\n"
    'Hay Field,5,Land,,1,\nBarn Owl,3,Creature,1,2,wings\n"Ox, the Old",2,Creature,4,2,\n'
    "Frost that Bites,4,Spell,2,3,one-off"
).read()[0]

# Each <part> is replaced by one of its own alternatives.
ANY_DECK = {
    "question": "<test> | <test> | <test> | <number> | <number> | <test> given <test>"
    " | <number>, <test> | <number> given <test> | pattern(<cell><in>)",
    "test": "<count> <sign> <n> | <count> <sign> <n> | <number> <sign> <n>"
    " | <number> <sign> <number> | <count> <sign> <count> | <count> between 1 and 3"
    " | <number> in (1, 2, 4) | <number> not in (0, 2) | <test> and <test>"
    " | (<test> or <test>) | not (<test>) | if(<test>, <test>, <test>)"
    " | count(<card><in>) == size(<pile>) | distinct(<cell><in>) == size(<pile>)"
    " | <number> % 2 == 1"
    " | first(<card><in>) == 0 | alike(<column><in>) >= 2 | pattern(<column><in>) == 2-1"
    ' | has("<name>"<in>) | has("<name>, <name>"<in>) | <kind>(card(2<in>)) | <own test>',
    "count": "<kind>(<pile>) | <kind>(<pile>) | count(<card><in>) | count(<card><in>)"
    " | distinct(<column><in>) | size(<pile>)",
    "number": "<count> | <count> | sum(<cell><in>) | mean(<cell><in>) | mean(<card><in>)"
    " | max(<cell><in>) | min(<cell><in>) | alike(<cell><in>) | distinct(<cell><in>)"
    " | distinct(<card><in>) | run(<cell><in>) | first(<card><in>) | <number> <step> <n>"
    " | <number> <step> (<number> + 1) | abs(<number> - 2) | -<count> | max(<count>, <count>)"
    " | min(<count>, <count>, 2) | if(<test>, <number>, 0) | (<test>) + 1"
    " | <column>(card(1<in>)) | <own number>",
    "card": "<kind> | <kind> | <cell> <sign> <n> | <cell> <sign> <cell> | <card> and <card>"
    " | (<card> or <card>) | not (<card>) | <cell> in (2, 3) | <cell> not in (2, 4)"
    " | <cell> between 2 and 4 | <cell> % 2 == 0 | previous(<kind>) | <own card>",
    "cell": "<column> | <column> | <column> | <column> | place | <column> <step> 2"
    " | previous(<column>) | if(<kind>, <column>) | if(<kind>, 2, <column>)",
    "sign": "== | != | < | <= | > | >= | >=",
    "step": "+ | - | * | / | // | %",
    "n": "0 | 1 | 1 | 2 | 3 | 2.5",
}
PLAYING_CARDS = {
    "kind": "aces | kings | sixes | hearts | spades | red | face | KS",
    "name": "AS | KH | 10D",
    "column": "rank | rank | pips | blackjack_value | rank_times_suit",
    "own card": 'rank >= J | rank in (J, Q, K) | suit == hearts | suit != clubs | name == "QH"'
    ' | colour == "red" | suit == previous(suit) | rank > mean(rank)',
    "own number": "hcp(<pile>) | hcp(spades<in>) | total(<pile>) | voids(<pile>)"
    " | singletons(<pile>) | doubletons(<pile>) | major(<pile>) | minor(<pile>) | losers(<pile>)"
    " | distinct(suit<in>) | distinct(colour<in>) | cribbage(<pile>) | blackjack(<pile>)",
    "own test": "poker(<pile>) <sign> <hand> | flush(<pile>) | two pair(<pile>) or better"
    " | royal flush(<pile>) | poker(<pile>) in (pair, flush)"
    " | poker_class(<pile>) > poker_class(<pile>)"
    " | void(<pile>) | singleton(<pile>) | doubleton(<pile>) | suited(<pile>) | offsuit(<pile>)"
    " | pocket_pair(<pile>) | natural(<pile>) | bust(<pile>) | soft(<pile>) | hard(<pile>)"
    " | AKs(<pile>) | QQ(<pile>) | T9(<pile>) | fit(<pile>) > 2"
    " | any(sum(pips) == 15, choose(2, <pile>)) | hands(suited, choose(2<in>)) > 1"
    " | balanced(<pile>) | alike(suit<in>) > 2 | pattern(suit<in>) == 3-4-3-3",
    "hand": "pair | two pair | straight | full house | high card",
}
OWN_CARDS = {
    "kind": "land | creature | wings | one_off | barn_owl | frost_that_bites",
    "name": "Hay Field | 2 Barn Owl | Frost that Bites",
    "column": "cost | x",
    "own card": 'type == "Spell" | type != "Land" | name == "Ox, the Old" | "Ox, the Old"',
    "own number": "distinct(type<in>) | alike(name<in>) | redraws(hand)",
    "own test": '"Hay Field" >= 2 | alike(type<in>) >= 2',
}
ONE_HAND = {
    "pile": "hand | hand | hand | card(1) | card(1) + card(3) | card(1) + card(2)",
    "in": " |  | , <pile>",
}


def several(piles, each):
    """Return the parts for these piles, with the words that ask of `each` in turn."""
    of_each = (
        "aces >= 1 | count(rank > 9) == 2 and red == 0 | hcp > 3 | pair or better | max(rank) > 9"
    )
    return {
        "pile": piles,
        "in": ", <pile>",
        "group": each,
        "each": of_each + " | ace(card(1))",
        "own test": PLAYING_CARDS["own test"]
        + " | any(<each><group>) | all(<each><group>) | highest(poker<group>) >= flush" * 4
        + " | showdown(<pile><group>) == win | split(<card>, <pile>, <pile>) == 2-1" * 3,
        "own number": PLAYING_CARDS["own number"]
        + " | hands(<each><group>) | highest(aces<group>) | lowest(sum(rank)<group>)" * 2,
    }


SETTINGS = {
    "five cards": (STANDARD, "hand: 5", PLAYING_CARDS | ONE_HAND),
    "jokers": (load_deck(jokers=2), "hand: until aces >= 1 or size == 4", PLAYING_CARDS | ONE_HAND),
    "bridge": (
        STANDARD,
        "north: 13; south: 13; east: 13",
        PLAYING_CARDS | several("north | south | north + south", " | , north, east"),
    ),
    "holdem": (
        STANDARD,
        "me: 2; rival: 2 x 2; board: 5",
        PLAYING_CARDS
        | several(
            "me | alone(me) | rival1 | me + board | card(4, board)"
            " | me + card(1, board) + card(2, board)",
            " | , rival | , rival + board | , rival2",
        ),
    ),
    "own deck": (FARM, "hand: 3 redraw once unless land >= 1", OWN_CARDS | ONE_HAND),
    "turns": (
        FARM,
        "hand: 3 redraw once unless land >= 1; draws: 3 on the play",
        OWN_CARDS
        | {"pile": "hand | draws | by_turn(2) | by_turn(3, draw) | on_turn(2)", "in": ", <pile>"},
    ),
}


def random_question(chance, parts):
    def expanded(part):
        choice = chance.choice(parts[part].split("|")).strip()
        return re.sub(r"<([a-z ]+)>", lambda inner: expanded(inner[1]), choice)

    return expanded("question")


def answers(question):
    """Return the question's outcome on each of some deals, and which of them meet its condition."""
    dealt = finish(deal(question, len(question.piles), 150, batch_random("1", 0)))
    met, keys = question.evaluate(dealt)
    return np.arange(150)[met].tolist(), list(map(question.outcomes.outcome, keys.tolist()))


def round_trips(setting, seed, count):
    """Yield random questions that can be answered, and what their read-backs are read as."""
    deck, piles, own_parts = SETTINGS[setting]
    chance = random.Random(seed)
    about = read_request(deck, "true", piles=piles)
    while count:
        text = random_question(chance, ANY_DECK | own_parts)
        try:
            question = bind(replace(about, question=read_question(text)))
            expected = answers(question)
        except InputError:
            continue
        if len(re.findall(r"\w+|\S", question.reading.asked)) <= MAX_WORDS:
            count -= 1
            yield question, expected, read_request(deck, question.reading.asked, piles=piles)


@pytest.mark.parametrize("setting", SETTINGS)
def test_any_read_back_is_read_as_its_question(setting):
    for question, expected, read in round_trips(setting, seed=1, count=30):
        again = bind(read)
        assert again.reading == question.reading
        assert answers(again) == expected, question.reading.asked


def test_the_random_questions_use_every_word():
    written = " ".join(" ".join((ANY_DECK | parts).values()) for *_, parts in SETTINGS.values())
    assert {*PILE_WORDS, *FUNCTIONS, *DEFINITIONS} - set(STARTING_HANDS) <= set(
        re.findall(r"\w+", written)
    )


@pytest.mark.parametrize(
    ("question", "setting", "sentence"),
    [
        ("aces >= 2", "five cards", "The hand has at least 2 aces."),
        ("aces != 2", "five cards", "The hand does not have exactly 2 aces."),
        ("not aces > 0", "five cards", "The hand has no aces."),
        ("hearts > clubs", "five cards", "The hand has more hearts than clubs."),
        ("poker >= flush", "five cards", "The hand has a flush or better."),
        ("alike(rank) >= 3", "five cards", "The hand has at least 3 cards of the same rank."),
        (
            "king(card(2)) given ace(card(1))",
            "five cards",
            "The second card is a king, given that the first card is an ace.",
        ),
        (
            "count(red and ace) >= 1 and spades < 3",
            "five cards",
            "The hand has at least 1 red ace and fewer than 3 spades.",
        ),
        (
            "count(rank > 9) == 2 and spades == 0",
            "five cards",
            "The hand has exactly 2 cards with rank above 9, and the hand has no spades.",
        ),
        (
            "hcp(north + south) >= 25 and spades(north) > spades(east)",
            "bridge",
            "North and South together have at least 25 high-card points"
            " and North has more spades than East.",
        ),
        ("pair(alone(me))", "holdem", "My hand alone has exactly a pair."),
        ("red % 2 == 1", "five cards", "The hand has an odd number of red cards."),
        (
            "count(not (spades or ace), card(1)) == 1",
            "five cards",
            "The first card is neither a spade nor an ace.",
        ),
        ("suited(card(1) + card(2))", "five cards", "The first 2 cards are all of one suit."),
        (
            "count(land) > count(not land)",
            "own deck",
            "The hand has more land cards than non-land cards.",
        ),
        ("AKs(me)", "holdem", "My hand has ace-king suited."),
        (
            "land >= 1 and count(creature and cost <= 2) == 1",
            "own deck",
            "The hand has at least 1 land card and exactly 1 creature card with cost at most 2.",
        ),
    ],
)
def test_the_wording(question, setting, sentence):
    deck, piles, _ = SETTINGS[setting]
    reading = bind(read_request(deck, question, piles=piles)).reading
    assert reading.asked == sentence
    for typed in (str(reading), sentence.upper(), sentence.removesuffix(".")):
        assert bind(read_request(deck, typed, piles=piles)).reading == reading

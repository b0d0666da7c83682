import json
import random
from dataclasses import replace
from functools import partial

import pytest

from deckgui import Deck, InputError, ask, load_deck
from deckgui.core.cards import PlayingCard
from deckgui.odds.builder.deck_options import DeckOptions
from deckgui.odds.builder.piles import pile_lines, read_piles, refitted, write_piles
from deckgui.odds.builder.sentence import CardFilter, Quantity, Sentence, Statistic, Subject
from deckgui.odds.language.question import bind, fits
from deckgui.odds.language.ready_questions import ready_questions
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.parse_deal import read_deal
from deckgui.odds.language.text.printing import write_card_names, write_deal
from deckgui.odds.model.game import games
from deckgui.odds.model.term import Text
from deckgui.odds.words.vocabulary import completions
from tests.files.decks.support import read
from tests.odds.builder.support import opened, options_for, said, spoken, texts_of, use_at_random
from tests.odds.test_presets import GAME
from tests.support import DATA

CASES = json.loads((DATA / "whole-deals.json").read_text(encoding="utf-8"))
STANDARD = load_deck()
SMALL = Deck(tuple(map(PlayingCard, (102, 114, 203, 211, 303, 314))))
BRIDGE = "north: 13; east: 13; south: 13; west: 13"


def drafts_of(piles, deck):
    return read_piles(read_deal(piles), deck)


def text_of(drafts, deck):
    return write_deal(write_piles(drafts, deck), deck.deck)


def check_opens_whole(deck, piles, question, given=""):
    """No part stays typed, and what is written back is bound to the same words."""
    options = options_for(deck, piles)
    sentence = opened(options, question, given)
    rules = drafts_of(piles, options.deck)
    shown = [said(pile_lines(options.deck, rules[: at + 1], print)) for at in range(len(rules))]
    assert "`" not in " ".join([spoken(sentence, options), *shown]), question
    written, condition = texts_of(sentence, options)
    again = text_of(rules, options.deck)
    before = bind(read_request(deck=deck, piles=piles, question=question, given=given))
    after = bind(read_request(deck=deck, piles=again, question=written, given=condition))
    assert after.reading == before.reading


def test_the_known_cases_and_the_games_open_as_drop_downs():
    for case in CASES:
        deck = load_deck(case.get("deck", "standard"))
        check_opens_whole(deck, case["piles"], case["question"], case.get("given", ""))
    for game in games().values():
        deck = GAME if game.key_cards else STANDARD
        for question in game.questions.values():
            check_opens_whole(deck, game.piles, question)


def test_ready_questions_open_as_drop_downs():
    decks = [STANDARD, GAME, load_deck(jokers=2), *map(load_deck, ("tarot", "piquet", "5x12"))]
    decks += map(load_deck, sorted((DATA.parents[1] / "resources/decks").iterdir()))
    decks += [read(f"name,count,tags\nA,9,{tag}\nB,9,") for tag in ("hand", "red", "2 drop", "is")]
    checked = 0
    for deck in decks:
        for ready in ready_questions(deck):
            piles = f"hand: {ready.cards or 5}"
            if fits(read_request(deck=deck, piles=piles, question=ready.question)):
                check_opens_whole(deck, piles, ready.question)
                checked += 1
    assert checked > 120


@pytest.mark.parametrize(
    ("piles", "question", "words"),
    [
        (
            BRIDGE,
            "15 <= hcp(north) <= 17 and (spades(south) >= 5 or hearts(south) > 4)",
            "The chance that North has from 15 to 17 points / and either South has at least 5 "
            "spades / or South has more than 4 hearts",
        ),
        (
            BRIDGE,
            "balanced(north) and aces(north) == 1 or any(hcp > 20 and not balanced)",
            "The chance that both North is balanced / and North has exactly 1 ace / or both at "
            "least one hand has more than 20 points / and that same one is not balanced",
        ),
        (
            "players: 4 x 13",
            "all(aces == 1)",
            "The chance that each of the players has exactly 1 ace",
        ),
        ("hand: 2", "king(card(2))", "The chance that card number 2 is a king"),
        ("hand: 7; draws: 3", "red(hand + draws)", "How many red cards in the hand plus the draws"),
        ("hand: 7", "flush or better", "The chance that the hand makes at poker at least a flush"),
        (
            "hand: 5",
            "first(ace) <= 3",
            "The chance that the hand has its first ace at or before place 3",
        ),
        # These are asked back, so the drop-downs must not seem to have settled them.
        ("hand: 5", "first(ace) >= 3", "The chance that `first(ace) >= 3`"),
        ("hand: 5", "total >= 17", "The chance that `total >= 17`"),
        (BRIDGE, "hcp >= 15", "The chance that `hcp >= 15`"),
        ("hand: 5", "all(red)", "The chance that `all(red)`"),
        ("hand: 5", "AS >= 1", "The chance that `AS >= 1`"),
        ("hand: 5", "max(rank) - min(rank)", "The odds of `max(rank) - min(rank)`"),
        (
            "hand: 5",
            '(aces) + 1 > (kings) and not (has("AS"))',
            'The chance that `(aces) + 1 > (kings)` / and `not (has("AS"))`',
        ),
        ("hand: 5", "aces >=", "The odds of `aces >=`"),
    ],
)
def test_how_questions_read(piles, question, words):
    options = options_for(STANDARD, piles)
    assert spoken(opened(options, question), options) == words


def exact(question, piles):
    try:
        return ask(SMALL, question, piles=piles, deals=0).exact
    except InputError:
        return "refused"


# Each has a place for its pile. Most are not spelt as the drop-downs write them.
VALUES = (
    *("ace({})", "count(red, {})", "count(face && (red && ace), {})", "hcp(hearts, {})"),
    *("count(rank in (3, J) or suit != clubs, {})", "count(rank > previous(rank), {})"),
    *("first(red, {})", "Distinct(color, {})", "max(rank, {})", "sum(rank, {}) - 10"),
)
TESTS = (
    *(f"{value} {test}" for value in VALUES for test in ("= 1", "≤ 3", "between 1 and 2")),
    *("pair({})", "pair({}) or better", "pattern(suit, {}) in (1-1, 2-1)", "max(rank, {}) > j"),
    *("!red(card(1, {}))", "aces(card(1, {})) == 0", "1+ red({})", 'has("AH", {})'),
)
OVER_PILES = ("any(ace>0 and red>1)", "all(red>0 or clubs=1)", "not any(aces>1)")


def random_test(chance, piles, depth, whole=()):
    if depth and chance.random() < 0.7:
        one, other = (random_test(chance, piles, depth - 1, whole) for _ in range(2))
        return chance.choice(["{} and {}", "{} or {}", "({}) & ({})"]).format(one, other)
    return chance.choice(TESTS + whole * 3).format(chance.choice(piles))


def test_any_text_keeps_its_exact_answer():
    chance = random.Random(1)
    rewritten = 0
    for _ in range(80):
        rule = chance.choice(["", "", "redraw once unless {}"])
        piles = f"one: 2 {rule.format(random_test(chance, ['one'], 1))}; two: 2"
        test = random_test(chance, ["one", "two", "one+two"], 2, OVER_PILES)
        question = chance.choice([test, test, f"{chance.choice(VALUES).format('two')}, {test}"])
        options = options_for(SMALL, piles)
        written, _ = texts_of(opened(options, question), options)
        again = text_of(drafts_of(piles, options.deck), options.deck)
        answer = exact(question, piles)
        assert exact(written, again) == answer, (question, piles)
        rewritten += written != question and answer not in ("refused", None)
    assert rewritten > 60  # Text that is refused, or left as typed, proves nothing.


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("ace", "it has at least 1 ace"),
        ("pair", "it makes at poker at least a pair"),
        ("(aces) >= (1)", "it has at least 1 ace"),
        ("red or face", "`red` / or `face`"),
        ("rank > 10", "`rank > 10`"),
    ],
)
def test_a_wait_keeps_its_meaning(test, words):
    deck = DeckOptions(SMALL)
    piles = f"hand: until {test}"
    drafts = drafts_of(piles, deck)
    assert said(pile_lines(deck, drafts, print)).endswith(f"/ until {words}")
    assert exact("size", text_of(drafts, deck)) == exact("size", piles) != "refused"


def test_whatever_a_tag_is_called_it_is_offered_only_as_itself():
    words = {word.rstrip("(") for word in completions(STANDARD)}
    offered = set()
    for tag in sorted(words | {"better", "as", "k", "nom", "flush", "2 drop", "été", "elves"}):
        deck = read(f"name,count,tags\nA,3,{tag}\nB,1,")
        options = options_for(deck, "hand: 4")
        for kind in options.deck.tags:
            counted = Quantity(Subject(), Statistic.COUNT, filters=(CardFilter(kind),))
            question, _ = texts_of(Sentence((counted,)), options)
            assert ask(deck, f"{question} == {kind} == 3", 4, deals=0).exact[True] == 1, tag
            offered.add(tag)
    assert offered >= {"ace", "red", "rank", "flush", "2 drop", "été", "elves"}


def test_columns_offer_each_keyword_and_numbers_with_zeros():
    keywords = DeckOptions(GAME).values("keywords")
    assert list(keywords.values()) == ["beast", "card draw", "flying", "(empty)"]
    assert list(DeckOptions(read("name,no\nA,007\nB,12")).values("no").values()) == ["7", "12"]


def test_a_pile_that_grows_is_no_longer_called_one_card():
    deck = DeckOptions(STANDARD)
    (rule,) = drafts_of("hand: 1 redraw unless not king", deck)
    assert said(pile_lines(deck, [rule], print)).endswith("unless it is not a king")
    grown = refitted([replace(rule, size=2)], deck)
    assert said(pile_lines(deck, grown, print)).endswith("unless it has exactly 0 kings")
    assert text_of(grown, deck) == "hand: 2 redraw unless kings == 0"


def test_piles_that_are_clicked_together_print_as_the_same_deal():
    deck = DeckOptions(STANDARD)
    chance = random.Random(1)
    drafts = drafts_of("me: 4 using 2; you: 4 using 2; extra: until ace", deck)
    texts = set()
    for _ in range(300):
        at = chance.randrange(len(drafts))
        use_at_random(pile_lines(deck, drafts[: at + 1], partial(drafts.__setitem__, at)), chance)
        drafts = refitted(drafts, deck)
        texts.add(text := text_of(drafts, deck))
        assert read_deal(text).piles == write_piles(drafts, deck).piles, text
    assert len(texts) > 100


def test_a_pile_gets_back_its_size_limit_and_test_with_its_rule():
    deck = DeckOptions(STANDARD)
    piles = "hand: 7 redraw 3 times unless kings >= 2"
    drafts = drafts_of(piles, deck)

    def choose(name, title):
        controls = pile_lines(deck, drafts[-1:], drafts.append)[0].controls
        (box,) = (each for each in controls if getattr(each, "name", "") == name)
        box.set(next(value for value, text in box.sections[0].items() if text == title))
        return text_of(drafts[-1:], deck)

    assert choose("How it ends", "cards drawn until…") == "hand: until kings >= 2"
    assert choose("How it ends", "cards") == "hand: 7"
    assert choose("Mulligan", "redrawn again and again") == "hand: 7 redraw unless kings >= 2"
    assert choose("Mulligan", "redrawn up to") == piles


def test_a_known_card_may_be_named_like_a_rule():
    deck = read('name,count\n"Wait until dark; rest",1\nEel,3')
    options = DeckOptions(deck)
    (rule,) = drafts_of("hand: 1", options)
    piles = text_of([rule.with_known(Text(write_card_names(deck, [0, 1])), 2)], options)
    assert ask(deck, 'count(name == "Eel")', piles=piles, deals=0).exact == {1: 1}

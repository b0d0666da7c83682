"""Sentences made by random clicks, against an interpreter of their English over every deal."""

import operator
import random
import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest

from deckgui import Deck, ask, load_deck
from deckgui.core.cards import PlayingCard
from deckgui.odds.builder.controls import Label
from deckgui.odds.builder.lines import sentence_lines
from deckgui.odds.builder.reading import read_sentence
from deckgui.odds.builder.writing import write_sentence
from deckgui.odds.language.binding.asking_back import Ambiguous
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import read_request
from deckgui.odds.language.text.parse_question import read_condition, read_question
from tests.files.decks.support import read
from tests.odds.builder.support import (
    opened,
    options_for,
    said,
    spoken,
    texts_of,
    use_at_random,
    words_of,
)
from tests.odds.reference import POKER, blackjack, poker
from tests.odds.test_presets import GAME
from tests.odds.whole_deals import longest_run, showdown

SMALL = Deck(tuple(map(PlayingCard, (114, 413, 212, 311, 314))))
DEALS = [{"North": cards[:2], "South": cards[2:]} for cards in permutations(SMALL.cards, 4)]
SUITS = {"club": 1, "diamond": 2, "heart": 3, "spade": 4}
RANKS = {"ace": 14, "king": 13, "queen": 12, "jack": 11}
KINDS = {
    **{name: lambda card, n=n: card.suit == n for name, n in SUITS.items()},
    **{name: lambda card, n=n: card.rank == n for name, n in RANKS.items()},
    "red card": lambda card: card.suit in (2, 3),
    "black card": lambda card: card.suit in (1, 4),
    "face card": lambda card: card.rank < 14,
}
SIGNS = {
    operator.ge: ("at least",),
    operator.le: ("at most", "at or before place"),
    operator.gt: ("more than", "above", "better than"),
    operator.lt: ("fewer than", "below", "worse than"),
    operator.eq: ("exactly", "at place"),
    operator.ne: ("other than",),
}
SIGN = {words: sign for sign, every in SIGNS.items() for words in every}
RELATION = f"(?:of |at a place )?((?:{'|'.join(SIGN)}) \\w+|from \\w+ to \\w+)"
WHO = (
    r"(card number \d of \w+|North plus South|North|South|(?:each|at least one) hand|that same one)"
)
OF_VALUES = {
    "total": sum,
    "average": lambda values: Fraction(sum(values), len(values)),
    "highest": max,
    "lowest": min,
}


def cell(pile, at, column):
    card = pile[at]
    own = {"colour": "red" if card.suit in (2, 3) else "black", "place in the pile": at + 1}
    own["pip value"] = 1 if card.rank == 14 else 10
    own["blackjack value"] = 11 if card.rank == 14 else 10
    own["value (rank × suit)"] = card.rank * card.suit
    return own[column] if column in own else getattr(card, column)


def cells(pile, column):
    return [cell(pile, at, column) for at in range(len(pile))]


def constant(words):
    return int(words) if words.isdigit() else (RANKS | SUITS).get(words.removesuffix("s"), words)


def holds(number, relation):
    if ends := re.fullmatch(r"from (\w+) to (\w+)", relation):
        return constant(ends[1]) <= number <= constant(ends[2])
    words, value = relation.rsplit(" ", 1)
    return SIGN[words](number, constant(value))


@cache
def traits_of(words):
    start = rf"(?:an? )?(?:cards? whose|cop(?:y|ies) of|{'|'.join(KINDS)})"
    # A suit after "suit is clubs or" is one more value or one more kind, which mean the same.
    pieces = re.split(rf" (or|that (?:is|are) also) (?={start})", words)
    needs_all = any(joiner != "or" for joiner in pieces[1::2])
    joiner = r" that (?:is|are) also " if needs_all else rf" or (?={start})"
    return needs_all, [re.sub("^an? ", "", each) for each in re.split(joiner, words)]


def is_trait(pile, at, words):
    words = re.sub("^cop(y|ies) of", "card whose name is", words)
    found = re.fullmatch(r"cards? whose (.+?) is (not|at least|at most|above|below|) ?(.+)", words)
    if not found:
        return KINDS[words.removesuffix("s")](pile[at])
    column, relation, values = found.groups()
    if values.startswith("the previous card"):
        wanted = [cell(pile, at - 1, column)] if at else []
    elif values == "its place in the pile":
        wanted = [at + 1]
    else:
        wanted = [v if column == "name" else constant(v) for v in re.split(" n?or ", values)]
    own = cell(pile, at, column)
    if relation == "not":
        return bool(wanted) and own not in wanted
    return any(SIGN.get(relation, operator.eq)(own, value) for value in wanted)


def passing(pile, words):
    needs_all, traits = traits_of(words)
    join = all if needs_all else any
    return [join(is_trait(pile, at, trait) for trait in traits) for at in range(len(pile))]


def how_many(pile, things):
    if found := re.fullmatch(r"points?(?: in (\w+))?", things):
        return sum(c.rank - 10 for c in pile if not found[1] or c.suit == constant(found[1]))
    if found := re.fullmatch(r"different (\w+?)s?", things):
        return len(set(cells(pile, found[1].replace("card", "name"))))
    if found := re.fullmatch(r"(?:cards?|copy|copies) of the commonest (\w+)", things):
        return max(Counter(cells(pile, found[1].replace("card", "name"))).values())
    if things.endswith("in the longest run"):
        return longest_run(cells(pile, "rank"))
    return len(pile) if things in ("card", "cards") else sum(passing(pile, things))


def first(pile, words):
    passes = passing(pile, words)
    return passes.index(True) + 1 if any(passes) else 0


def shape(pile, column):
    return "-".join(map(str, sorted(Counter(cells(pile, column)).values(), reverse=True)))


def cards_of(deal, who):
    if found := re.fullmatch(r"card number (\d) of (\w+)", who):
        return (deal[found[2]][int(found[1]) - 1],)
    return sum((deal[name] for name in who.split(" plus ")), ())


def is_true_of(deal, pile, words):
    def said_as(pattern):
        return re.fullmatch(pattern, words)

    if found := said_as(r"is (not )?(.+)"):
        return passing(pile, found[2])[0] != bool(found[1])
    if found := said_as(r"(has|does not have) the shape (.+) by (\w+)"):
        own = shape(pile, found[3])
        return (own in re.split(" n?or ", found[2])) == (found[1] == "has")
    if found := said_as(f"has a blackjack total {RELATION}"):
        return holds(blackjack(pile), found[1])
    if found := said_as(rf"has an? ({'|'.join(OF_VALUES)}) (.+?) {RELATION}"):
        return holds(OF_VALUES[found[1]](cells(pile, found[2])), found[3])
    if found := said_as("has its first (.+) ((?:at place|at or before place|at a place from) .+)"):
        place = first(pile, found[1])
        return bool(place) and holds(place, found[2].removeprefix("at a place "))
    if found := said_as(f"makes at poker ({'|'.join(SIGN)}) (?:a )?(.+)"):
        return SIGN[found[1]](POKER.index(poker(pile)), POKER.index(found[2]))
    if found := said_as(f"plays poker against {WHO} and (does not )?(win|tie|lose)s?"):
        return (showdown(pile, cards_of(deal, found[1])) == found[3]) != bool(found[2])
    found = said_as(f"has {RELATION} (.+)")
    return holds(how_many(pile, found[2]), found[1])


def as_python(lines):
    """Brackets are taken from the groups that are drawn."""
    text = ""
    closing = ""
    for at, line in enumerate(lines):
        found = re.fullmatch(
            f"(The chance that|given that|and|or) (either |both )?{WHO} (.+)", words_of(line)
        )
        joiner, opens, who, words = found.groups()
        if who != "that same one":
            text += closing
            closing = ""
        if at and lines[at - 1].group not in (None, line.group):
            text += ")"
        text += f" {joiner} " * bool(at) + "(" * bool(opens)
        if who.endswith("hand"):
            text += "all(" if who == "each hand" else "any("
            closing = " for pile in deal.values())"
        text += f"is_true_of(deal, {'pile' if closing else f'cards_of(deal, {who!r})'}, {words!r})"
    return compile(text + closing + ")" * bool(lines[-1].group), "sentence", "eval")


def value_of(deal, words):
    if found := re.fullmatch(f"The showdown of {WHO} against {WHO}", words):
        return showdown(cards_of(deal, found[1]), cards_of(deal, found[2]))
    what, who = re.fullmatch(rf"(.+?) (?:in|of) {WHO}(?: \(0 if none\))?", words).groups()
    pile = cards_of(deal, who)
    for head, value in {
        "How many ": how_many,
        "The place of the first ": first,
        "The shape by ": shape,
        "The poker hand": lambda pile, _: poker(pile),
        "The blackjack total": lambda pile, _: blackjack(pile),
    }.items():
        if what.startswith(head):
            return value(pile, what.removeprefix(head))
    _, word, column = what.split(maxsplit=2)
    return OF_VALUES[word](cells(pile, column))


def by_the_words(lines):
    starts = [words_of(line).startswith("given that") for line in lines]
    cut = starts.index(True) if any(starts) else len(lines)

    def truths(part):
        code = as_python(part)
        return [eval(code, globals() | {"deal": deal}) for deal in DEALS]

    def outcomes_of(part):
        head = words_of(part[0])
        is_a_test = head.startswith("The chance")
        return truths(part) if is_a_test else [value_of(deal, head) for deal in DEALS]

    def side(part):
        title = part[0].lead[-1].title.replace("Whether", "The chance that")
        return outcomes_of([replace(part[0], lead=[Label(title)]), *part[1:]])

    if words_of(lines[0]) == "A two-way table":
        second = [words_of(line).startswith("columns:") for line in lines].index(True)
        outcomes = list(zip(side(lines[1:second]), side(lines[second:cut]), strict=True))
    else:
        outcomes = outcomes_of(lines[:cut])
    kept = truths(lines[cut:]) if lines[cut:] else [True] * len(DEALS)
    counts = Counter(each for each, is_kept in zip(outcomes, kept, strict=True) if is_kept)
    return {outcome: Fraction(ways, counts.total()) for outcome, ways in counts.items()}


def clicked_together(options, seed, clicks):
    chance = random.Random(seed)
    made = [opened(options, f"size({options.piles.default_name}) >= 1")]
    while len(made) <= clicks:
        use_at_random(sentence_lines(options, made[-1], made.append), chance)
    return made[1:]


@contextmanager
def unless_impossible():
    """Random clicks can ask for aces that are kings, or for 3 to 1. Only that is asked back."""
    try:
        yield
    except Ambiguous as doubt:
        assert re.match(r"No one card is all|\w+ is above \w+\. Which range", doubt.message)


@pytest.mark.parametrize("seed", range(3))
def test_sentences_mean_what_their_words_say(seed):
    piles = "north: 2; south: 2"
    options = options_for(SMALL, piles)
    compared = 0
    for walk in range(8):
        for sentence in clicked_together(options, 100 * seed + walk, 40)[3::4]:
            lines = sentence_lines(options, sentence, print)
            question, given = texts_of(sentence, options)
            if expected := by_the_words(lines):
                with unless_impossible():
                    found = ask(SMALL, question, piles=piles, given=given, deals=0).exact
                    assert {k: p for k, p in found.items() if p} == expected, said(lines)
                    compared += 1
    assert compared > 30


@pytest.mark.parametrize(
    ("deck", "piles"),
    [
        (load_deck(), "me: 2; rivals: 2 x 2; board: 5"),
        (load_deck(), "players: 4 x 13"),
        (load_deck(), "hand: 4; cut: 1"),
        (load_deck(), "hand: 1"),
        (load_deck(jokers=2), "hand: until aces == 2"),
        (load_deck("tarot"), "hand: 18; dog: 6"),
        (load_deck("5x12"), "hand: 7"),
        (read("name,count\nEel,4\nOld Bell,3"), "hand: 3"),
        (GAME, "hand: 7 redraw 2 times unless land >= 2; draws: 3"),
    ],
    ids=lambda each: getattr(each, "name", each),
)
def test_whatever_is_clicked_together_binds_and_opens_again(deck, piles):
    options = options_for(deck, piles)
    bound = set()
    for seed in range(3):
        for sentence in clicked_together(options, seed, 30):
            question, given = texts = texts_of(sentence, options)
            with unless_impossible():
                bind(read_request(deck=deck, piles=piles, question=question, given=given))
                bound.add(texts)
            parsed = read_question(question), read_condition(given)
            assert parsed == write_sentence(sentence, options)
            assert "`" not in spoken(read_sentence(*parsed, options), options)
    assert len(bound) > 50

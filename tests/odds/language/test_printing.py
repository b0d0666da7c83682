"""Random terms and deals, built with no source, print as text that parses to them again."""

import random
from dataclasses import replace
from typing import get_args, get_origin

from deckgui import load_deck
from deckgui.core.card_text import find_more_cards
from deckgui.odds.language.text.parse_deal import parse_piles
from deckgui.odds.language.text.parse_question import parse
from deckgui.odds.language.text.printing import write_deal, write_term
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.piles import PileSpec, Using
from deckgui.odds.model.rules import Once, Redraw, Rule, Until, is_open_ended
from deckgui.odds.model.term import (
    Arithmetic,
    Call,
    Comparison,
    Given,
    Items,
    Logic,
    Name,
    Negative,
    Not,
    Number,
    OrBetter,
    Term,
    Text,
    Unreadable,
    signs_of,
    walk,
)

DECK = load_deck()
WORDS = ("aces", "AS", "été", "any", "count", "full house", "shared", "until", "x")
TEXTS = ("", "pair", 'the "Eel"', "it's", "a; b: until c", "(", ") or (", "“", "two\nlines")


def random_term(chance, depth):
    """Return a term that may stand anywhere. `Items` and `Given` have places of their own."""
    pick = chance.choice

    def below(least, most):
        return tuple(random_term(chance, depth - 1) for _ in range(chance.randint(least, most)))

    def signed(operands, signs):
        return operands, tuple(pick(signs) for _ in operands[1:])

    def or_better():
        (hand,) = below(1, 1)
        # `a == b or better` is the language's way of writing `a >= b`.
        return hand if signs_of(hand) in (("==",), (">=",)) else OrBetter(hand)

    leaves = [
        lambda: Number(pick(["0", "7", "007", "4333", "2.50", ".5"])),
        lambda: Name(pick(WORDS)),
        lambda: Text(pick(TEXTS)),
        lambda: Arithmetic(*signed(tuple(map(Number, pick(["4432", "15"]))), "-"), is_glued=True),
    ]
    branches = [
        lambda: Call(pick(WORDS), below(1, 3)),
        lambda: Negative(*below(1, 1)),
        lambda: Not(*below(1, 1)),
        or_better,
        lambda: Logic(below(2, 3), pick(["and", "or"])),
        lambda: Comparison(*signed(below(2, 3), ["==", "!=", "<", "<=", ">", ">="])),
        lambda: Comparison(below(3, 3), ("<=", "<=")),
        lambda: Comparison((*below(1, 1), Items(below(1, 3))), (pick(["in", "not in"]),)),
        lambda: Arithmetic(*signed(below(2, 3), pick(["+-", ["*", "/", "//", "%"]]))),
    ]
    return pick(branches if depth and chance.random() < 0.8 else leaves)()


def random_question(chance):
    def side():
        items = tuple(random_term(chance, 3) for _ in range(chance.choice([1, 1, 1, 2])))
        return Items(items) if items[1:] else items[0]

    return Given(side(), side()) if chance.random() < 0.2 else side()


def random_pile(chance, name):
    pick = chance.choice
    test = random_term(chance, 2)
    rule = pick([Once(), Until(test), Redraw(test), Redraw(test, pick([0, 1, 2]))])
    copies = pick([None, None, 1, 3])
    known = () if copies else pick([(), Text("AS KH"), Text('"Wait until dark; rest", Eel')])
    replaces = pick([False, True])
    sizes = [1, 13, None] if known and rule == Once() and not replaces else [1, 13]
    return PileSpec(
        name=name,
        copies=copies,
        size=None if is_open_ended(rule) else pick(sizes),
        rule=rule,
        known=known,
        replaces=replaces,
        using=pick([None, None, 0, 2, Using.ANY]),
        says_shared=not copies and pick([False, True]),
    )


def test_a_built_term_prints_as_text_that_parses_to_it():
    chance = random.Random(1)
    classes = set()
    for _ in range(1000):
        term = random_question(chance)
        assert parse(write_term(term), "question") == term, write_term(term)
        classes.update(map(type, walk(term)))
    assert classes == set(get_args(Term)) - {Unreadable}


def test_a_typed_term_keeps_its_text_and_its_meaning_inside_a_built_one():
    chance = random.Random(2)
    texts = ["(a) or (b)", "(a or b)", "((a)) + (b)", "a not between 1 and 2"]
    for text in [*texts, *(write_term(random_term(chance, 2)) for _ in range(200))]:
        typed = parse(text, "given")
        for built in (Not(typed), Negative(typed), Logic((Name("x"), typed), "and")):
            assert text in write_term(built)
            assert parse(write_term(built), "given") == built, text


def test_a_built_deal_prints_as_text_that_parses_to_it():
    def trimmed(pile):
        return replace(pile, known=pile.known and Text(pile.known.text.strip()))

    chance = random.Random(3)
    classes = set()
    for _ in range(500):
        names = chance.sample(["me", "board", "pile_2", "été", "shared"], chance.randint(1, 3))
        piles = tuple(random_pile(chance, name) for name in names)
        text = write_deal(Deal(piles=piles), DECK)
        assert tuple(map(trimmed, parse_piles(text))) == piles, text
        classes.update(type(pile.rule) for pile in piles)
    assert classes == {get_origin(each) or each for each in get_args(Rule)}


def test_known_cards_print_as_their_names():
    pile = PileSpec(name="me", size=3, known=(DECK.cards[-1], DECK.cards[0]))
    (parsed,) = parse_piles(write_deal(Deal(piles=(pile,)), DECK))
    assert find_more_cards(DECK, parsed.known.text, ()) == [len(DECK) - 1, 0]

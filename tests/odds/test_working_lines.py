"""Every line of a working is read as a student would read it, and checked against all deals.

Only the printed words and pieces are used. The deals are listed in full, from small decks.
"""

import math
import operator
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pytest

from deckgui import Deck, InputError, load_deck
from deckgui.odds.report.working.explain import working_of
from tests.odds.test_working import evaluate, result_of

SIGNS = {"==": operator.eq, ">=": operator.ge, "<=": operator.le, "!=": operator.ne}
SEVERAL_WAYS = r"this can happen in (\d+) ways"
TIMES_OVER = r"(\d+) times over"
TIMES = {"once": 1, "twice": 2}


def courts():
    """A deck, its cards by each word that a working may use, and the words to ask with."""
    cards = tuple(card for card in load_deck() if card.rank >= 12)
    ranks = {"queen": 12, "king": 13, "ace": 14}
    suits = {"club": 1, "diamond": 2, "heart": 3, "spade": 4}
    words = {word: [c.rank == rank for c in cards] for word, rank in ranks.items()}
    words |= {word: [c.suit == suit for c in cards] for word, suit in suits.items()}
    words |= {"red": [c.suit in (2, 3) for c in cards], "black": [c.suit in (1, 4) for c in cards]}
    words |= {"face": [c.rank < 14 for c in cards]}
    for card in cards:
        words["QKA"[card.rank - 12] + "♣♦♥♠"[card.suit - 1]] = [c == card for c in cards]
    return Deck(cards), words, ["ace", "king", "heart", "spade", "red"], ["A♥", "K♠"]


def own_deck(folder):
    listed = folder / "own.csv"
    listed.write_text(
        'name,count,tags\nForest,3,land\nDryad,2,"land, creature"\n'
        "Bear,2,creature\nBolt,1,\nWall,2,\n"
    )
    deck = load_deck(listed)
    named = {"land": ("Forest", "Dryad"), "creature": ("Dryad", "Bear")}
    named |= {card.name.lower(): (card.name,) for card in deck}
    words = {word: [card.name in names for card in deck] for word, names in named.items()}
    return deck, words, ["land", "creature", "bolt", "wall"], ["bear", "forest"]


class Deals:
    """Every order in which the piles can be dealt: a row for each, and a column for each card."""

    def __init__(self, words, sizes, replaces, held, out):
        self.words = {word.casefold(): np.array(mask) for word, mask in words.items()}
        self.replaces = replaces
        known = [words[word].index(True) for word in (*held, *out)]
        self.pool = [card for card in range(len(next(iter(words.values())))) if card not in known]
        draws = sum(sizes.values()) - len(held)
        drawn = product(self.pool, repeat=draws) if replaces else permutations(self.pool, draws)
        self.cards = np.array([(*known[: len(held)], *each) for each in drawn])
        columns = iter(range(sum(sizes.values())))
        self.piles = {name: [next(columns) for _ in range(size)] for name, size in sizes.items()}
        self.drawn = list(range(len(held), self.cards.shape[1]))
        self.every = np.ones(len(self.cards), bool)

    def count(self, mask, columns):
        return mask[self.cards[:, columns]].sum(axis=1)

    def chance(self, event, among):
        return Fraction(int((event & among).sum()), int(among.sum()))

    def named(self, noun):
        """The cards of "kings that are neither hearts nor spades"."""
        parts = re.split(r"\b(also|not|neither|other than)\b", noun.casefold())
        every = np.ones(len(next(iter(self.words.values()))), bool)
        found = every
        for joint, part in zip(["also", *parts[1::2]], parts[::2], strict=True):
            masks = [m for word, m in self.words.items() if re.search(rf"\b{word}", part)]
            cards = np.any(masks, axis=0) if masks else every
            found = found & (cards if joint == "also" else ~cards)
        return found

    def seats(self, where):
        """The columns of "cards 1 and 2 of A and B"."""
        if not where:
            return self.drawn
        columns = []
        for places, pile in re.findall(
            r"(?:cards? ([\d, andto]*\d)(?: of )?|(?=[AB]))([AB])?", where
        ):
            own = self.piles[pile.lower() or "a"]
            numbers = [int(number) for number in re.findall(r"\d+", places)]
            numbers = range(numbers[0], numbers[1] + 1) if " to " in places else numbers
            columns += [own[number - 1] for number in numbers] or own
        return [column for column in columns if column in self.drawn]


def random_test(pick, deals, kinds):
    """Its text, and the deals that pass it."""

    def atom():
        kind, other, sign, number = pick(kinds), pick(kinds), pick(list(SIGNS)), pick([0, 1, 1, 2])
        mask, compare = deals.words[kind], SIGNS[sign]
        pile = pick([*deals.piles, " + ".join(deals.piles)])
        columns = [column for name in pile.split(" + ") for column in deals.piles[name]]
        place = pick(range(len(deals.piles["a"])))
        either = deals.count(mask | deals.words[other], columns)
        counted = (
            f"count({kind}, {pile}) {sign} {number}",
            compare(deals.count(mask, columns), number),
        )
        return pick(
            [
                counted,
                counted,
                (f"count({kind} or {other}, {pile}) {sign} {number}", compare(either, number)),
                (f"count({kind}, card({place + 1}, a)) == 1", deals.count(mask, [place]) == 1),
            ]
        )

    (one, first), (two, second) = atom(), atom()
    return pick(
        [(one, first), (f"{one} and {two}", first & second), (f"{one} or {two}", first | second)]
    )


def terms_of(steps):
    """Each term's sign, and its factors as pieces and their words."""
    terms = []
    for step in steps:
        piece = step.piece.strip()
        if not terms or piece[:2] in ("+ ", "- "):
            terms.append((-1 if piece.startswith("- ") else 1, []))
        pieces = re.split(r" [×/] ", re.sub(r"^[-+×/] ", "", piece))
        terms[-1][1].extend(zip(pieces, step.meaning.split("; "), strict=True))
    return terms


def ways_of(factors):
    """Each way that a term's words tell of, and how many times the term is counted."""
    times = 1
    rest = []
    for piece, words in factors:
        if repeat := re.match(SEVERAL_WAYS, words) or re.match(TIMES_OVER, words):
            assert piece == repeat[1]
            times *= int(piece)
        else:
            rest.append((piece, words))
    if any(words.startswith("in the first of those ways, ") for _, words in rest):
        return [[(p, w.removeprefix("in the first of those ways, ")) for p, w in rest]], times
    options = [re.split(r", or \(.\) ", words.removeprefix("(a) ")) for _, words in rest]
    ways = range(max(map(len, options)))
    return [
        [(p, own[at % len(own)]) for (p, _), own in zip(rest, options, strict=True)] for at in ways
    ], times


def check_case(factors, deals, among):
    """Checks each factor against the cards that are left, and returns the case's chance."""
    shares = {}
    left = {}
    arrangements = 1
    for piece, words in factors:
        if words == "any deal at all":
            assert piece == "1"
            continue
        if every := re.fullmatch(
            r"all ways to deal (\d+) of the (\d+) cards(?: left)?(?: to (.*))?", words
        ):
            assert piece == f"C({every[2]},{every[1]})"
            assert len(deals.seats(every[3])) == int(every[1])
            left[every[3] or ""] = int(every[2])
            continue
        where, _, words = words.rpartition(": ")
        if which := re.match(r"which (\d* ?)of the (\d+) (other )?draws", words):
            assert piece == f"C({which[2]},{which[1].strip() or 1})"
            arrangements *= evaluate(piece)
            continue
        found = re.fullmatch(
            r"(?:(once|twice|\d+)(?: times)?, )?(?:the one|(\d+) of the (\d+)) (.*?)"
            r"(?:, out of (\d+) cards(?: left)?)?",
            words,
        )
        times, take, such, noun, out_of = found.groups()
        take, such = int(take or 1), int(such or 1)
        if times:
            take = TIMES.get(times) or int(times)
            assert evaluate(piece) == Fraction(such, len(deals.pool)) ** take
        else:
            assert piece == (f"{such}/{out_of}" if out_of else f"C({such},{take})")
        left[where] = int(out_of or left.get(where, len(deals.pool)))
        shares.setdefault(where, []).append((take, such, noun))

    event = among
    for where in sorted(shares, key=lambda where: -left[where]):
        seats = deals.seats(where)
        masks = [
            None if re.match("other(s| card)", noun) else deals.named(noun)
            for *_, noun in shares[where]
        ]
        others = ~np.any([mask for mask in masks if mask is not None], axis=0)
        before = event
        assert sum(take for take, *_ in shares[where]) == len(seats)
        for (take, such, noun), mask in zip(shares[where], masks, strict=True):
            mask = others if mask is None else mask
            # Any one of these seats holds such a card as often as they are among those left.
            assert deals.chance(mask[deals.cards[:, seats[0]]], before) == Fraction(
                such, left[where]
            ), noun
            event = event & (deals.count(mask, seats) == take)
    return deals.chance(event, among)


def check_sum(steps, deals, among, unit=None):
    """Returns what the cases that the lines tell of add up to, as counted from the deals."""
    total = 0
    for sign, factors in terms_of(steps):
        if unit and factors == [unit]:
            total += sign
            continue
        ways, times = ways_of([*factors, *([unit] if unit else [])])
        for way in ways:
            value = math.prod(
                1 / evaluate(piece) if words.startswith("all ways") else evaluate(piece)
                for piece, words in way
            )
            assert check_case(way, deals, among) == value, way
        total += sign * times * value
    return total


def check_working(working, deals, test, given):
    """Returns the form that the working has."""
    steps = working.lines
    exact = deals.chance(test, given)
    assert evaluate(working.formula) == exact
    headings = [at for at, step in enumerate(steps) if not step.piece]
    if not headings:
        fails = "1 minus the chance that it fails" in working.idea
        has_unit = len(terms_of(steps)) > 1 and steps[-1].piece.startswith("C(")
        unit = (steps[-1].piece, steps[-1].meaning) if has_unit else None
        found = check_sum(steps[: -1 if unit else None], deals, given, unit)
        assert found == (1 - exact if fails else exact)
        return "complement" if fails else "given as dealt" if "as dealt" in working.idea else "sum"
    sections = (steps[: headings[1]], steps[headings[1] :])
    for (heading, *lines), claim, event in zip(
        sections, ("Both hold", "The condition holds"), (test & given, given), strict=True
    ):
        count, chance = re.fullmatch(
            rf"{claim} (?:in ([\d,]+) ways?|with chance (\S+)):", heading.meaning
        ).groups()
        stated = Fraction(chance or count.replace(",", ""))
        assert evaluate(" ".join(line.piece for line in lines)) == stated
        unit = None
        if count:
            first = next(
                f for _, factors in terms_of(lines) for f in factors if f[0].startswith("C(")
            )
            where = re.search(
                r"(?:^|ways, |\(a\) )([^:,]*(?:, \d[^:]*)?): | cards(?: left)? to (.*)", first[1]
            )
            where = (where[1] or where[2]) if where else ""
            size, cards = len(deals.seats(where)), len(deals.pool)
            words = f"all ways to deal {size} of the {cards} cards{f' to {where}' * bool(where)}"
            own = [f for _, factors in terms_of(lines) for f in factors if f[1].startswith("all")]
            unit = own[0] if own else (f"C({cards},{size})", words)
            stated /= evaluate(unit[0])
        assert (
            check_sum(lines, deals, deals.every, unit) == stated == deals.chance(event, deals.every)
        )
    return "counts" if count else "chances"


def test_the_condition_is_not_given_the_chance_that_it_fails():
    working = working_of(result_of("aces >= 2", "hand: 2 with replacement", "aces >= 1"))
    assert [(step.piece, step.meaning) for step in working.lines[2:]] == [
        ("", "The condition holds with chance 25/169:"),
        ("1", "any deal at all"),
        ("- (48/52)^2", "twice, 1 of the 48 cards that are not aces"),
    ]


@pytest.mark.parametrize("kind_of_deck", ["playing cards", "own"])
def test_each_line_says_what_its_piece_counts(kind_of_deck, tmp_path):
    deck, words, kinds, known = own_deck(tmp_path) if kind_of_deck == "own" else courts()
    pick = random.Random(19).choice
    forms = Counter()
    for _ in range(30):
        sizes = pick([{"a": 1}, {"a": 2}, {"a": 3}, {"a": 4}, {"a": 2, "b": 2}, {"a": 1, "b": 2}])
        replaces = pick([False, False, True])
        # A held card is one of the hand's, and stays out of the draws only without replacement.
        held = known[:1] * pick([0, 0, int(sizes["a"] > 1 and not replaces)])
        out = known[1:] * pick([0, 0, 1])
        deals = Deals(words, sizes, replaces, held, out)
        piles = "; ".join(
            f"{n}: {size}{' with replacement' * replaces}" for n, size in sizes.items()
        )
        for _ in range(8):
            question, test = random_test(pick, deals, kinds)
            first = (
                f"count({kinds[0]}, card(1, a)) == 1",
                deals.count(deals.words[kinds[0]], [0]) == 1,
            )
            given, passes = pick([("", deals.every), first, *[random_test(pick, deals, kinds)] * 2])
            try:
                result = result_of(question, piles, given, deck, "".join(held), "".join(out))
            except InputError:
                assert not passes.any(), (question, piles, given)
                continue
            working = working_of(result)
            if working.formula:
                try:
                    forms[check_working(working, deals, test, passes)] += 1
                except AssertionError as error:
                    error.add_note(f"{question} | {piles} | {given} | {held} {out}\n{working.text}")
                    raise
    assert len(forms) == 5 and min(forms.values()) >= 3 and forms.total() > 120, forms


@pytest.mark.parametrize("replaces", [False, True])
@pytest.mark.parametrize("column", ["rank", "suit"])
def test_each_term_by_symmetry_counts_the_shape_that_it_names(column, replaces):
    deck, words, *_ = courts()
    groups = np.array([getattr(card, column) for card in deck])
    checked = 0
    for size in (2, 3, 4):
        dealt = groups[Deals(words, {"a": size}, replaces, [], []).cards]
        shapes = Counter(tuple(sorted(Counter(hand).values())) for hand in dealt.tolist())
        for word, sign, number in product(("alike", "distinct"), SIGNS, (1, 2, 3)):
            piles = f"a: {size}{' with replacement' * replaces}"
            working = working_of(result_of(f"{word}({column}) {sign} {number}", piles, deck=deck))
            if not working.formula or not working.lines[-1].meaning.startswith("all ways"):
                continue
            *steps, every = working.lines
            for _, factors in terms_of(steps):
                shape = []
                for piece, meaning in factors:
                    if found := re.match(
                        rf"(\d+) of the (\d+) .*{column}s?, to give (\d+)", meaning
                    ):
                        assert piece == f"C({found[2]},{found[1]})"
                        shape += [int(found[3])] * int(found[1]) * replaces
                    elif found := re.match(rf"(\d+) of the (\d+) cards of .*{column}", meaning):
                        assert piece.startswith(f"C({found[2]},{found[1]})")
                        shape += [int(found[1])] * int(piece.partition("^")[2] or 1)
                if shape:
                    value = math.prod(evaluate(piece) for piece, _ in factors) / evaluate(
                        every.piece
                    )
                    assert value == Fraction(shapes[tuple(sorted(shape))], len(dealt)), working.text
                    checked += 1
    assert checked > 20

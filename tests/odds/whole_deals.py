"""Random piles and questions, each as text and as plain Python, and every deal listed by hand.

Nothing here shares code with the product. A deal maps each pile's name to its cards.
"""

import operator
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, groupby

from hypothesis import strategies as st

from deckgui import write_card
from tests.odds.reference import POKER, blackjack, five_card_hand, poker

pick = st.sampled_from
SIGNS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, ">=": operator.ge}


class NeverEnds(Exception):
    pass


class Blank(Fraction):
    """A number made from the place of no card. It shows as it is, and fails every comparison."""


@dataclass
class Term:
    """`run` takes a deal, or for a card's term the pile and a place. None is no value."""

    text: str
    run: object

    def __repr__(self):
        return self.text


@dataclass
class Rule:
    name: str
    size: int | None
    known: tuple = ()
    replaces: bool = False
    until: Term | None = None
    unless: Term | None = None
    times: int | None = None

    def __repr__(self):
        known = " ".join(write_card(card, "letters") for card in self.known)
        times = "" if self.times is None else f"{self.times} times"
        words = [self.size, known and f"with {known}", self.replaces and "with replacement"]
        words += [self.until and f"until {self.until}"]
        words += [self.unless and f"redraw {times} unless {self.unless}"]
        return f"{self.name}: {' '.join(str(word) for word in words if word)}"


def _tries(rule, deal, hand, deck, chance):
    is_full = len(hand) == rule.size or not deck
    is_tested = rule.until and (
        hand or any(name in rule.until.text for name in deal if isinstance(name, str))
    )
    if is_full or (is_tested and rule.until.run(deal | {rule.name: hand})):
        yield hand, deck, chance
        return
    for at, card in enumerate(deck):
        left = deck if rule.replaces else deck[:at] + deck[at + 1 :]
        yield from _tries(rule, deal, (*hand, card), left, chance / len(deck))


def _kept(rule, deal, deck):
    """Each final hand, the deck that it leaves, its chance, and how often it was redrawn."""
    tries = list(_tries(rule, deal, rule.known, deck, Fraction(1)))
    if not rule.unless:
        return [(*each, 0) for each in tries]
    good = [each for each in tries if rule.unless.run(deal | {rule.name: each[0]})]
    passing = sum(chance for *_, chance in good)
    if rule.times is None:
        if not passing:
            raise NeverEnds
        return [(hand, left, chance / passing, None) for hand, left, chance in good]
    return [
        (hand, left, chance * (1 - passing) ** redraws, redraws)
        for redraws in range(rule.times + 1)
        for hand, left, chance in (tries if redraws == rule.times else good)
    ]


def every_deal(rules, deck, deal=None, chance=Fraction(1)):
    if deal is None:
        deck, deal = list(deck), {}
        for card in (card for rule in rules if not rule.replaces for card in rule.known):
            deck.remove(card)
    if not rules:
        yield deal, chance
        return
    rule = rules[0]
    if rule.replaces and rule.known:  # It was drawn from what was left, and went back.
        chance *= deck.count(*rule.known)
    for hand, left, own, redraws in _kept(rule, deal, tuple(deck)):
        if own and chance:
            dealt = deal | {rule.name: hand, ("redraws", rule.name): redraws}
            yield from every_deal(rules[1:], left, dealt, chance * own)


def distribution(deals, question, given=None):
    chances = defaultdict(Fraction)
    for deal, chance in deals:
        if given is None or given.run(deal):
            chances[question.run(deal)] += chance
    return {outcome: chance / sum(chances.values()) for outcome, chance in chances.items()}


def strength(cards):
    def five(hand):
        ranks = [card.rank for card in hand]
        kind = five_card_hand(hand)
        if POKER[kind] in ("straight", "straight flush"):
            return kind, [5 if sorted(ranks) == [2, 3, 4, 5, 14] else max(ranks)]
        if POKER[kind] == "flush":
            return kind, sorted(ranks, reverse=True)
        return kind, sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)

    return max(map(five, combinations(cards, min(5, len(cards))))) if cards else (0, [])


def showdown(mine, *rivals):
    own, best = strength(mine), max(map(strength, rivals))
    return "win" if own > best else "tie" if own == best else "lose"


def longest_run(values):
    runs = groupby(enumerate(sorted(set(values))), lambda pair: pair[1] - pair[0])
    return max((len(list(run)) for _, run in runs), default=0)


def cribbage(cards):
    ranks = [1 if card.rank == 14 else card.rank for card in cards]
    groups = [group for size in range(2, 6) for group in combinations(ranks, size)]
    score = 2 * sum(sum(min(rank, 10) for rank in group) == 15 for group in groups)
    score += 2 * sum(len(group) == 2 and group[0] == group[1] for group in groups)
    runs = [len(group) for group in groups if longest_run(group) == len(group) > 2]
    score += sum(length for length in runs if length == max(runs))
    *hand, cut = cards
    if len({card.suit for card in hand}) == 1:
        score += 4 + (cut.suit == hand[0].suit)
    return score + sum(card.rank == 11 and card.suit == cut.suit for card in hand)


def _of_card(text, run):
    return Term(text, lambda pile, at: run(pile[at]))


CARD_NUMBERS = [
    _of_card("rank", lambda card: card.rank),
    _of_card("suit + 0", lambda card: card.suit),
    _of_card("rank % 3 - 1", lambda card: card.rank % 3 - 1),
    _of_card("rank / 2", lambda card: Fraction(card.rank, 2)),
    Term("place * suit", lambda pile, at: (at + 1) * pile[at].suit),
    Term("max(rank) - rank", lambda pile, at: max(c.rank for c in pile) - pile[at].rank),
    Term(
        "abs(rank - previous(rank))",
        lambda pile, at: abs(pile[at].rank - pile[at - 1].rank) if at else None,
    ),
]
CARD_WORDS = [
    _of_card("aces", lambda card: card.rank == 14),
    _of_card("clubs", lambda card: card.suit == 1),
    _of_card("red", lambda card: card.suit in (2, 3)),
    _of_card("face", lambda card: card.rank in (11, 12, 13)),
]
CARD_TESTS = [
    *CARD_WORDS,
    _of_card("rank > 3 && !red", lambda card: card.rank > 3 and card.suit == 1),
    Term("suit == place", lambda pile, at: pile[at].suit == at + 1),
    Term("rank == max(rank)", lambda pile, at: pile[at].rank == max(c.rank for c in pile)),
    Term("rank > mean(rank)", lambda p, at: p[at].rank * len(p) > sum(c.rank for c in p)),
    Term("suit != previous(suit)", lambda pile, at: at > 0 and pile[at].suit != pile[at - 1].suit),
    Term("ace or previous(ace)", lambda p, at: 14 in [c.rank for c in p[max(0, at - 1) : at + 1]]),
]
OF_NUMBERS = {
    "sum": sum,
    "max": lambda values: max(values, default=None),
    "min": lambda values: min(values, default=None),
    "mean": lambda values: Fraction(sum(values)) / len(values) if values else None,
    "distinct": lambda values: len(set(values)),
    "alike": lambda values: max(Counter(values).values(), default=0),
    "run": lambda values: max(
        (n for v in values for n in range(1, 9) if {v + k for k in range(n)} <= set(values)),
        default=0,
    ),
}
OF_TESTS = {
    "count": sum,
    "first": lambda tests: tests.index(True) + 1 if True in tests else Blank(0),
}
OF_PILES = {
    "size": len,
    "hcp": lambda pile: sum(max(0, card.rank - 10) for card in pile),
    "blackjack": blackjack,
}


def piles(names):
    named = pick(names).map(lambda name: Term(name, lambda deal: deal[name]))
    cards = named.map(lambda pile: Term(f"card(1, {pile})", lambda deal: pile.run(deal)[:1]))
    if len(names) == 1:
        return st.one_of(named, named, cards)
    pairs = st.permutations(names).map(
        lambda two: Term(f"{two[0]} + {two[1]}", lambda deal: deal[two[0]] + deal[two[1]])
    )
    return st.one_of(named, named, pairs, cards)


def _applied(functions):
    def apply(name, of_card, pile):
        def run(deal):
            cards = pile.run(deal)
            values = [of_card.run(cards, at) for at in range(len(cards))]
            return functions[name]([value for value in values if value is not None])

        # Bare, a place can be compared with its 0, and a rank with the ace's 1.
        is_special = name == "first" or (name in ("max", "min") and of_card.text == "rank")
        return Term(f"{'0 + ' * is_special}{name}({of_card}, {pile})", run)

    return apply


def _named(name, pile):
    return Term(f"{name}({pile})", lambda deal: OF_PILES[name](pile.run(deal)))


def _counted(word, pile):
    return Term(f"0 + {word}({pile})", _applied(OF_TESTS)("count", word, pile).run)


def _defined(function, *terms):
    def run(deal):
        values = [term.run(deal) for term in terms]
        if None in values:
            return None
        result = function(*values)
        if not any(isinstance(value, Blank) for value in values) or isinstance(result, tuple):
            return result
        return False if isinstance(result, bool) else Blank(result)

    return run


def amounts(names):
    return st.one_of(
        st.builds(_applied(OF_NUMBERS), pick(list(OF_NUMBERS)), pick(CARD_NUMBERS), piles(names)),
        st.builds(
            _applied(OF_NUMBERS), pick(list(OF_NUMBERS)), pick(CARD_NUMBERS[:3]), piles(names)
        ),
        st.builds(_applied(OF_TESTS), pick(list(OF_TESTS)), pick(CARD_TESTS), piles(names)),
        st.builds(_named, pick(list(OF_PILES)), piles(names)),
        st.builds(_counted, pick(CARD_WORDS), piles(names)),
    )


def numbers(names):
    def difference(one, other):
        return Term(f"{one} - ({other})", _defined(operator.sub, one, other))

    def ratio(one, other):
        run = _defined(lambda top, bottom: Fraction(top) / (abs(bottom) + 1), one, other)
        return Term(f"({one}) / (abs({other}) + 1)", run)

    each = amounts(names)
    return st.one_of(each, each, st.builds(difference, each, each), st.builds(ratio, each, each))


def _compared(left, sign, right):
    run = _defined(SIGNS[sign], left, right)
    return Term(f"{left} {sign} {right}", lambda deal: bool(run(deal)))


def _over(word, of_card, number, names):
    def run(deal):
        counts = [sum(of_card.run(deal[n], at) for at in range(len(deal[n]))) for n in names]
        passing = sum(count >= number for count in counts)
        return {"any": passing > 0, "all": passing == len(names), "hands": passing == 1}[word]

    text = f"{word}(count({of_card}) >= {number}, {', '.join(names)})"
    return Term(text + " == 1" * (word == "hands"), run)


def _joined(one, joiner, other):
    join = {"and": operator.and_, "or": operator.or_, "and not": lambda a, b: a and not b}[joiner]
    return Term(f"({one}) {joiner} ({other})", lambda deal: join(one.run(deal), other.run(deal)))


def _shaped(pile):
    def run(deal):
        return sorted(Counter(card.suit for card in pile.run(deal)).values()) in ([1, 2], [1, 1])

    return Term(f'pattern(suit, {pile}) in ("2-1", "1-1")', run)


def _paired(pile):
    return Term(f"poker({pile}) == pair", lambda deal: poker_or_none(pile.run(deal)) == "pair")


def poker_or_none(cards):
    return poker(cards) if cards else None


def tests(names):
    return _tests(tuple(names))


@cache  # Hypothesis takes longer to check a new recursive strategy than to run a test.
def _tests(names):
    constants = pick([0, 1, 1, 2, 2, 3, 5, 14]).map(lambda n: Term(str(n), lambda deal: n))
    simple = st.one_of(
        st.builds(_compared, amounts(names), pick(list(SIGNS)), constants),
        st.builds(_compared, amounts(names), pick(list(SIGNS)), constants | numbers(names)),
        st.builds(
            _over, pick(["any", "all", "hands"]), pick(CARD_TESTS), pick([1, 2]), st.just(names)
        ),
        st.builds(_shaped, piles(names)) | st.builds(_paired, piles(names)),
    )
    joiners = pick(["and", "or", "and not"])
    return st.recursive(
        simple, lambda inner: st.builds(_joined, inner, joiners, inner), max_leaves=3
    )


def questions(rules):
    names = [rule.name for rule in rules]
    choices = [numbers(names), tests(names)]
    pair = st.tuples(amounts(names), tests(names))
    choices.append(
        pair.map(lambda two: Term(f"{two[0]}, {two[1]}", _defined(lambda *both: both, *two)))
    )
    if len(names) > 1:
        text = f"showdown({', '.join(names)})"
        choices.append(st.just(Term(text, lambda deal: showdown(*(deal[n] for n in names)))))
    for rule in rules:
        if rule.unless and rule.times is not None:
            key = ("redraws", rule.name)
            choices.append(st.just(Term(f"redraws({rule.name})", operator.itemgetter(key))))
    return st.one_of(choices)


@st.composite
def rules_for(draw, deck):
    """At most five cards are drawn for fixed piles, so that every deal can be listed."""
    rules, spare, to_draw = [], list(dict.fromkeys(deck)), min(5, len(deck) - 2)
    for name in ("one", "two", "three")[: draw(st.integers(1, 3))]:
        known = (spare.pop(),) if len(spare) > len(deck) - 1 and draw(st.booleans()) else ()
        draws = draw(st.integers(1, min(3, to_draw)))
        rule = Rule(name, len(known) + draws, known)
        names = [*(earlier.name for earlier in rules), name]
        kind = draw(pick(["count", "count", "until", "redraw", "replace"]))
        if kind == "until":
            rule.size, rule.until = None, draw(tests(names))
        elif kind == "redraw":
            rule.unless, rule.times = draw(tests(names)), draw(pick([None, 0, 1, 2]))
        rule.replaces = kind == "replace" or (kind != "count" and draw(st.integers(0, 4)) == 4)
        if rule.until and rule.replaces:
            rule.until = _joined(
                rule.until, "or", Term("size >= 3", lambda d, n=name: len(d[n]) >= 3)
            )
        rules.append(rule)
        if not (to_draw := to_draw - draws):
            break
    return rules

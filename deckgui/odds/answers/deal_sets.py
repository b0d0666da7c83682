"""Drawing a set of deals that pass a yes/no question."""

import random
from collections.abc import Iterator
from dataclasses import replace

from deckgui.core.deal_set import (
    MAX_BOARDS,
    Board,
    DealSet,
    check_cards,
    is_bridge_deck,
    usual_dealer,
    usual_vulnerability,
)
from deckgui.core.deck import STANDARD
from deckgui.core.errors import InputError, check_range
from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Pile, Table
from deckgui.odds.answers.examples import draw_examples
from deckgui.odds.expressions.measure import Measure
from deckgui.odds.expressions.piles import positions
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import Question, bind
from deckgui.odds.language.requests import read_request
from deckgui.odds.model.game import games
from deckgui.odds.model.request import Request


def draw_boards(test: str, count: int, seed: str) -> Job[DealSet]:
    """Return bridge boards that pass a test. With no test, any deal will do."""
    bridge = games()["bridge"]
    question = test.strip() or "size(north) > 0"
    request = read_request(STANDARD, question, piles=bridge.piles, game=bridge, seed=seed)
    drawn = yield from draw_deal_set(request, count)
    return drawn if test.strip() else replace(drawn, title="Random deals.")


def draw_deal_set(request: Request, count: int, *, other_hands: int = 0) -> Job[DealSet]:
    """Return deals that pass the question and its condition, each drawn by its chance.

    A question about one hand may have `other_hands` like it dealt from what is left.
    """
    check_range("The number of deals", count, 1, MAX_BOARDS)
    request = replace(request, method="fair", passes=1)  # These deals are for playing.
    question = bind(request)
    if question.kind is not Kind.YES_NO:
        raise InputError("Deals are chosen by a yes/no question, such as hcp >= 15.")
    if not any(pile.draws for pile in question.piles) and not other_hands:
        raise InputError("Every card of the deal is known, so there is no other like it.")
    check_cards(
        count * (sum(pile.least for pile in question.piles) + other_hands * request.deal.hand_size)
    )
    examples = yield from draw_examples(request, [True], count)
    if not examples:
        both = " and its condition" if request.conditions else ""
        raise InputError(f"That is impossible: no deal passes the test{both}.")
    check_cards(sum(len(hand) for example in examples for hand in example.values()))

    ordered = set(_piles_in_order(question))
    places = {card: at for at, card in enumerate(Table.new(request.deck).sorted().order)}
    has_bridge_deck = is_bridge_deck(request.deck)
    rng = random.Random(f"{request.seed} other hands")
    boards = []
    for number, example in enumerate(examples, 1):
        yield Progress(number / count)
        hands = [example[pile.name] for pile in question.piles]
        hands += _others(request, hands[0], other_hands, rng) if other_hands else []
        arranged = (
            hand if at in ordered else tuple(sorted(hand, key=places.__getitem__))
            for at, hand in enumerate(hands)
        )
        board = Board(number=number, hands=tuple(arranged))
        if has_bridge_deck and board.is_four_hands:
            vulnerable = usual_vulnerability(number)
            board = replace(board, dealer=usual_dealer(number), vulnerable=vulnerable)
        boards.append(board)
    has_known_cards = request.deal.out or any(pile.known for pile in question.piles)
    return DealSet(
        boards=tuple(boards),
        names=() if other_hands else tuple(pile.name for pile in question.piles),
        title=str(question.reading) if has_known_cards else question.reading.asked,
        seed=request.seed,
        minds_order=bool(ordered),
    )


def _others(request: Request, first: Pile, hands: int, rng: random.Random) -> list[Pile]:
    """Return more hands of the first one's size, as many of `hands` as the deck has cards for."""
    size = len(first)
    left = sorted(set(range(len(request.deck))).difference(first, request.deal.out))
    cards = rng.sample(left, min(hands, len(left) // size) * size)
    return [tuple(cards[start : start + size]) for start in range(0, len(cards), size)]


def _piles_in_order(question: Question) -> Iterator[int]:
    """Yield the piles that might fail the question, or break their rule, if they were sorted."""
    piles = question.piles
    yield from (at for at, pile in enumerate(piles) if pile.is_open_ended)
    for measure in question.measures_with_rules(piles):
        parts = measure.selection.parts
        if measure.minds_order or (len(parts) > 1 and not measure.selection.is_fixed):
            yield from (part.pile for part in parts)
            continue
        yield from (part.pile for part in parts if part.place is not None)
        yield from _read_unevenly(measure, question)


def _read_unevenly(measure: Measure, question: Question) -> Iterator[int]:
    """Yield the piles whose places the measure does not all treat alike."""
    groups: dict[int, int] = {}
    for place, (pile, _) in enumerate(positions(measure.selection, question.piles)):
        if groups.setdefault(pile, measure.place_group(place)) != measure.place_group(place):
            yield pile

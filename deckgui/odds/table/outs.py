"""The unseen cards, and those of them that would change the answer by coming next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from fractions import Fraction

import numpy as np

from deckgui.core.arrays import Array
from deckgui.core.cards import Card
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress
from deckgui.core.play import with_plays_undone
from deckgui.core.table import Table
from deckgui.core.words import brief_percent, counted
from deckgui.odds.blackjack.rounds import is_peeked, is_played
from deckgui.odds.expressions.measure import DealBatch
from deckgui.odds.expressions.phrases import cards_named, pile_subject, sentence
from deckgui.odds.expressions.pile_batch import PileBatch
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.expressions.tree import Expression
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.binding.binder import Binder
from deckgui.odds.language.binding.unnamed_piles import question_scope
from deckgui.odds.language.question import Question
from deckgui.odds.model.ranges import every_combo
from deckgui.odds.model.request import Request
from deckgui.odds.model.rules import shuffles_back
from deckgui.odds.model.term import Name
from deckgui.odds.table.from_here import question_from_here
from deckgui.odds.table.known_piles import is_closed, one_deal, piles_read, seats_of
from deckgui.odds.table.overfull_piles import surplus_words
from deckgui.odds.table.words_asked import as_they_lie
from deckgui.odds.words.omaha import BestChoice, of_five_cards
from deckgui.odds.words.poker import HAND, Poker
from deckgui.odds.words.ranges import InRange
from deckgui.odds.words.showdown import SHOWDOWN_RESULTS, Strength

_CARDS_AT_ONCE = 200_000
_WHOLE_HAND = 13
_WITH_OUTS = (Kind.YES_NO, Kind.SHOWDOWN)
_LOSE, _TIE, _WIN = map(SHOWDOWN_RESULTS.index, ("lose", "tie", "win"))


class Effect(Enum):
    """How a card would change the answer, if it came next and the deal then stopped."""

    OUT = auto()
    TIE = auto()
    THREAT = auto()


_EFFECTS = {_WIN: Effect.OUT, _TIE: Effect.TIE, _LOSE: Effect.THREAT}


@dataclass(frozen=True, kw_only=True)
class NextCardOdds:
    """What may come next: the `unseen` copies of each card and tag, and their `effects`."""

    summary: str
    unseen: Mapping[Card, int] = field(default_factory=dict)
    tags: Mapping[str, int] = field(default_factory=dict)
    effects: Mapping[Card, Effect] = field(default_factory=dict)


def next_card_odds(request: Request, table: Table) -> Job[NextCardOdds]:
    """Return the chances of the next card, with its outs where the question has any."""
    odds = yield from _odds(request, table)
    surplus = surplus_words(table, request.deal)
    if surplus and surplus not in odds.summary:
        return replace(odds, summary=f"{sentence(surplus)} {odds.summary}".strip())
    return odds


def _odds(request: Request, table: Table) -> Job[NextCardOdds]:
    yield Progress(0)
    try:
        question = question_from_here(request, table)
    except InputError:
        try:  # The odds say what is wrong with the question. The cards still have their chances.
            question = question_from_here(
                replace(request, question=Name("true"), given=None), table
            )
        except InputError as error:
            return NextCardOdds(summary=str(error))
    if table.rest and table.rest[0] in table.on_top:
        return _certain(table, table.rest[0])
    if _has_open_range(question):  # Its cards are less likely to come, so no even chance is right.
        return NextCardOdds(summary="")
    odds = yield from _of_unseen_cards(question, request, with_plays_undone(table))
    if bottom := question.request.deal.seen.on_bottom:
        return replace(odds, summary=f"{odds.summary}. On the bottom: {cards_named(bottom)}")
    return odds


def _has_open_range(question: Question) -> bool:
    return any(
        isinstance(each, InRange)
        and each.hand_range.combos != every_combo()
        and not is_closed(question.piles, each.pile)
        for each in question.given.measures
    )


def _certain(table: Table, top: int) -> NextCardOdds:
    card = table.deck.cards[top]
    return NextCardOdds(
        summary=f"The next card is {cards_named([card])}, which was put on top",
        unseen={card: 1},
        tags={tag: int(top in tagged) for tag, tagged in table.deck.tags.items()},
    )


def _of_unseen_cards(question: Question, request: Request, table: Table) -> Job[NextCardOdds]:
    total = question.pool
    if not total:
        return NextCardOdds(summary="No card is unseen. To hide a hand, click its name and press F")
    unseen = Counter(question.cards.cards[:total])
    places = set(question.cards.places[:total])
    tags = {tag: len(tagged & places) for tag, tagged in table.deck.tags.items()}
    aside = _left_aside(question, request, table)
    # In blackjack the next card may go to either side.
    has_outs = not (aside or is_played(request.deal))
    each = f", each {brief_percent(Fraction(1, total))}" if len(unseen) == total else ""
    summary = f"The next card: {counted(total, 'unseen card')}{each}{aside}"
    if all(is_closed(question.piles, at) for at in range(len(question.piles))):
        summary = f"The deal is complete, with {counted(total, 'card')} unseen"
    elif has_outs and question.kind in _WITH_OUTS and len(waiting := _waiting(question)) > 1:
        summary += f". {_what_outs_need([question.piles[at].name for at in waiting], request)}"
    odds = NextCardOdds(summary=summary, unseen=unseen, tags=tags)
    if not has_outs or (index := _open_pile(question)) is None:
        return odds
    if _is_unknown_hand(question.piles[index], seats_of(request, table)[index], table):
        return odds
    try:
        now, results = yield from _results(question, index)
    except InputError:  # It cannot be asked of so few cards.
        return odds
    effects = {card: _EFFECTS[result] for card, result in results.items() if result != now}
    counts = Counter(effects[card] for card in unseen.elements() if card in effects)
    summary = _summary(question.kind, now, counts, total, question.piles[index])
    return replace(odds, effects=effects, summary=summary)


def _what_outs_need(waiting: Sequence[str], request: Request) -> str:
    """Return what must be known before outs show. With a board to come, it is the hands."""
    game = request.deal.game
    to_come = {later.pile for later in game.later_deals} if game else set()
    hands = [pile_subject(name) for name in waiting if name not in to_come]
    if len(hands) == len(waiting):
        return "Outs show once only one pile has unknown cards"
    if len(hands) == 1:
        return f"Outs show once {hands[0].name} {hands[0].is_} known"
    return "Outs show once every hand is known"


def _left_aside(question: Question, request: Request, table: Table) -> str:
    """Return words for anything ignored that would make some unseen cards likelier than others."""
    piles = question.piles
    if not question.method.is_fair:
        return ", after a fair shuffle"
    if is_peeked(table, request.deal) and not request.conditions:
        return ", leaving the dealer's peek aside"
    read = piles_read(question.given.measures)
    if question.conditions and not all(is_closed(piles, index) for index in read):
        return ", leaving the condition aside"
    for pile, seat in zip(piles, seats_of(request, table), strict=True):
        hand = () if seat is None else table.hands[seat]
        if shuffles_back(pile.rule) and not table.face_down.isdisjoint(hand):
            return ", leaving aside that a hand was kept"
    return ""


def _waiting(question: Question) -> list[int]:
    """Return the piles that the question reads, and that have cards to come."""
    return [at for at in sorted(piles_read(question.measures)) if not is_closed(question.piles, at)]


def _open_pile(question: Question) -> int | None:
    """Return the one pile whose next card the answer waits for, if outs make sense there."""
    piles = question.piles
    waiting = _waiting(question)
    if question.kind not in _WITH_OUTS or len(waiting) != 1:
        return None
    index = waiting[0]
    if piles[index].replaces or shuffles_back(piles[index].rule):
        return None
    for whole in question.measures:
        measure = of_five_cards(whole)
        cards, needed = measure.selection, HAND
        if isinstance(whole, BestChoice) and whole.rule.others.touches(index):
            cards, needed = whole.rule.others, HAND - whole.rule.count
        if isinstance(measure, Poker | Strength) and cards.touches(index):
            held = sum(len(piles[at].known) if place is None else 1 for at, place in cards.parts)
            if held + 1 < min(needed, cards.most):  # As before the flop.
                return None
        elif isinstance(measure, Strength) and piles[index].draws > 1:
            return None  # A whole hand would be set against part of one.
    return index


def _is_unknown_hand(pile: Pile, seat: int | None, table: Table) -> bool:
    """Return whether a pile is a hand that nothing is known of, and not one with a hole card."""
    hidden = 0 if seat is None else len(table.face_down.intersection(table.hands[seat]))
    if pile.is_open_ended:
        return False
    return hidden > 1 or (not pile.known and (hidden > 0 or pile.draws >= _WHOLE_HAND))


def _stopped(question: Question, index: int, more: int) -> Expression:
    """Return the question as if the deal stopped once a pile had so many more cards."""
    lying = [len(pile.known) + more * (at == index) for at, pile in enumerate(question.piles)]
    sizes = [pile.most for pile in question.piles]
    request = question.request
    names = as_they_lie(request.deal.piles, sizes, lying)
    scope = question_scope(names, *request.terms)
    return Binder(question.cards, names).answer(request.asked, scope).expression


def _results(question: Question, index: int) -> Job[tuple[int, dict[Card, int]]]:
    """Return how it stands, and how it would after each card. Yes is a win, and no a loss."""

    def judged(test: Expression, deals: DealBatch) -> Array:
        values = np.broadcast_to(test.evaluate(deals), deals.width)
        return np.where(values, _WIN, _LOSE) if question.kind is Kind.YES_NO else values

    known = one_deal(pile.known for pile in question.piles)
    try:
        now = int(judged(_stopped(question, index, 0), known)[0])
    except InputError:  # As for cribbage before the cut.
        now = _LOSE
    test = _stopped(question, index, 1)
    kinds = {card: at for at, card in enumerate(question.cards.cards[: question.pool])}
    coming = np.array(list(kinds.values()), np.uint16)
    width = _CARDS_AT_ONCE // (len(question.cards.places) - question.pool + 1)
    results: list[int] = []
    for start in range(0, len(coming), width):
        yield Progress(start / len(coming))
        results += judged(
            test, _with_next(known, question, index, coming[start : start + width])
        ).tolist()
    return now, dict(zip(kinds, results, strict=True))


def _with_next(known: DealBatch, question: Question, index: int, coming: Array) -> DealBatch:
    """Return a deal for each of the cards that may come."""
    piles = [np.repeat(known.pile(at).cards, len(coming), 1) for at in range(len(question.piles))]
    piles[index] = np.concatenate([piles[index], coming[None]])
    return DealBatch(list(map(PileBatch, piles)), len(coming))


def _summary(kind: Kind, now: int, counts: Mapping[Effect, int], total: int, pile: Pile) -> str:
    """Return the outs, ties and threats in a sentence."""
    unseen = f"of the {counted(total, 'unseen card')}"
    # What no one card does, several may.
    is_open_ended = pile.draws > 1 and not counts[Effect.THREAT if now == _WIN else Effect.OUT]
    to_come = f"{pile.draws:,} are still to come"
    if pile.is_open_ended:
        to_come = f"{pile_subject(pile.name).name} may draw again after it"

    def chance(effect: Effect) -> str:
        return (
            f": {brief_percent(Fraction(counts[effect], total))} on the next card"
            if counts[effect]
            else ""
        )

    if now != _WIN and is_open_ended:
        goal = "make the answer yes" if kind is Kind.YES_NO else "take the lead"
        words = f"{'Tied now. ' * (now == _TIE)}The next card alone cannot {goal}"
    elif now != _WIN:
        outs = counted(counts[Effect.OUT], "out") if counts[Effect.OUT] else "No outs"
        words = f"{'Tied now. ' * (now == _TIE)}{outs} {unseen}{chance(Effect.OUT)}"
    else:
        stands, undoes = ("Yes", "undo it") if kind is Kind.YES_NO else ("Ahead", "lose")
        none = "No single one" if is_open_ended else "None"
        threats = f"{counts[Effect.THREAT]:,}" if counts[Effect.THREAT] else none
        words = f"{stands} now. {threats} {unseen} would {undoes}{chance(Effect.THREAT)}"
    apart = {Effect.TIE: "tie"} | ({Effect.THREAT: "lose"} if now == _TIE else {})
    others = (
        f"{counts[effect]:,} would {verb}" for effect, verb in apart.items() if counts[effect]
    )
    return "; ".join([words, *others, *[to_come] * is_open_ended])

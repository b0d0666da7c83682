"""Tables with a column for each turn: of a question, or of having each card and each tag."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import accumulate

from deckgui.core.deck import Deck
from deckgui.core.errors import InputError, Reading
from deckgui.core.figures import Column, Figures
from deckgui.core.jobs import Job, Progress, map_progress
from deckgui.core.words import quoted
from deckgui.odds.answers.notes import Notes
from deckgui.odds.answers.run import exact_or_why_not
from deckgui.odds.engine.exact.classes import card_classes
from deckgui.odds.engine.exact.counting import Exact
from deckgui.odds.engine.outcomes import Outcomes
from deckgui.odds.engine.simulate.tally import Tally, simulate
from deckgui.odds.expressions.phrases import Phrase
from deckgui.odds.expressions.tree import Measured, compared, constant, if_else
from deckgui.odds.expressions.values import Kind, Value
from deckgui.odds.language.binding.deal import bind_deal
from deckgui.odds.language.question import Question, bind
from deckgui.odds.language.requests import chosen_request, read_request
from deckgui.odds.language.text.parse_deal import check_deal
from deckgui.odds.language.text.printing import write_deal
from deckgui.odds.model.piles import DRAWS, Start
from deckgui.odds.model.request import DEFAULT_DEALS, Request
from deckgui.odds.model.term import Name
from deckgui.odds.model.turns import OPENING_GAME, TURNS, draws_of, with_draws, with_start
from deckgui.odds.pins.numbers import cards_by_key
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.solving import solve
from deckgui.odds.pins.turn_sweep import TurnSweep, start_of
from deckgui.odds.report.summary import is_exact
from deckgui.odds.words.first import First
from deckgui.odds.words.sums import Sum

# A fraction where it was counted, a float where it was simulated, and None where there is none.
Chance = Fraction | float | None


def _percent(chance: Fraction | float) -> str:
    """Return a percentage to one decimal, which says never or always only if that is so."""
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if 0 < chance < 1 else text


@dataclass(frozen=True)
class TurnTable:
    """Rows of chances by their labels, with one for each of turns 1 to 10."""

    rows: Mapping[str, Sequence[Chance]]
    # What the chances are of, and the deal, in words.
    reading: str

    @property
    def is_exact(self) -> bool:
        return not any(isinstance(each, float) for row in self.rows.values() for each in row)

    @property
    def figures(self) -> Figures:
        turns = (Column(f"Turn {turn}", _percent) for turn in TURNS)
        rows = [(label, *chances) for label, chances in self.rows.items()]
        return Figures((Column("Chance of", str), *turns), len(rows), rows.__getitem__)

    @property
    def words(self) -> str:
        return f"{self.reading} {'Exact.' if self.is_exact else 'Simulated, in whole or in part.'}"


def by_start(requests: Sequence[Request]) -> dict[Start, Request]:
    """Return the first request for each start. One that a question says outranks its deal's."""
    found: dict[Start, Request] = {}
    for request in requests:
        bind(request)  # So that any fault of its own is the one that is told.
        if start := start_of(request):
            agrees = draws_of(request.deal.piles).start is start
            deal = request.deal if agrees else with_start(request.deal, start)
            deal = replace(deal, text=write_deal(deal, request.deck))
            found.setdefault(start, replace(request, deal=deal))
    return found


def curves(requests: Sequence[Request]) -> Job[TurnTable]:
    """Return a yes/no question's chance at each turn, with a row for each start."""
    rows: dict[str, list[Chance]] = {}
    reading = ""
    for start, own in by_start(requests).items():
        if bind(own).kind is not Kind.YES_NO:
            raise InputError("A curve needs a yes/no question, such as 4 lands by turn 4.")
        solution = yield from solve(Pin(request=own, sweep=TurnSweep()))
        if solution.problem:
            raise InputError(solution.problem)
        chances: dict[object, Chance] = {}
        for (turn,), result in solution.results.items():
            weights = result.ways if is_exact(result) else result.counts
            assert weights is not None
            yes = sum(int(weights[row]) for row in range(len(result)) if result.outcome(row))
            chance = Fraction(yes, int(weights.sum()))
            chances[turn] = chance if is_exact(result) else float(chance)
        rows[start.words] = [chances.get(turn) for turn in TURNS]
        reading = reading or str(solution.reading)
    return TurnTable(rows, _with_a_card_a_turn(reading))


def _with_a_card_a_turn(reading: str) -> str:
    """Return a read-back without the number of draws, which each column has its own of."""
    return re.sub(
        rf"[0-9,]+ cards? (to the {DRAWS})(, one a turn on the \w+)?", r"a card a turn \1", reading
    )


def seen_by_turn(request: Request, start: Start) -> Job[TurnTable]:
    """Return the chance of having each tag and each card by each turn. The question is not read.

    Groups of cards that the deal's rules take alike share one count, which serves all the turns. So
    a deck of single copies needs hardly more counts than it has sizes of tag.
    """
    question = _with_every_draw(request)
    yield from Notes(question).check_rules()
    of_rules = [measure for pile in question.piles for measure in pile.rule_measures]
    classes = card_classes(question, of_rules)
    # A known card is like no other.
    kinds = {card: at for at, each in enumerate(classes) for card in each.free}
    in_play = {place: at for at, place in enumerate(question.cards.places)}
    groups = dict(_groups(request))
    found: dict[object, list[Chance]] = {}
    rows = {}
    counts = True
    for done, (label, places) in enumerate(groups.items()):
        cards = {in_play[place] for place in places if place in in_play}
        key = frozenset(Counter(kinds.get(card, -1 - card) for card in cards).items())
        if key not in found:
            progress = partial(_overall, done / len(groups))
            found[key] = yield from map_progress(_had_by_draw(question, cards, counts), progress)
            counts = isinstance(found[key][0], Fraction)
        by_draw = dict(enumerate(found[key]))
        rows[label] = [by_draw.get(turn - (start is Start.PLAY)) for turn in TURNS]
    dealt = _with_a_card_a_turn(question.reading.dealt)
    return TurnTable(
        rows, f"The chance of having had one or more by each turn, {start.words}. {dealt}"
    )


def _overall(fraction: float, _: Progress) -> Progress:
    return Progress(fraction)


def _with_every_draw(request: Request) -> Question:
    """Bind the request's deal with the draws of all the turns, or as many as the deck has."""
    deal = request.deal
    bound = bind_deal(request.deck, deal)
    spare = bound.pool - sum(pile.draws for pile in bound.names.piles if not pile.replaces)
    draws = draws_of(deal.piles)
    size = min(TURNS[-1], (draws.size or 0) + max(spare, 0))
    if deal.piles[0].copies or not size:
        raise InputError("Turns need one hand, and cards left in the deck to draw.")
    deal = with_draws(deal, replace(draws, size=size, start=None))
    deals = request.deals or DEFAULT_DEALS
    return bind(
        Request(deck=request.deck, deal=deal, question=Name("true"), deals=deals, seed=request.seed)
    )


def _groups(request: Request) -> Iterator[tuple[str, Collection[int]]]:
    """Yield each tag and then each card, the most numerous first, with its places in the deck."""
    deck = request.deck
    for tag, places in sorted(deck.tags.items(), key=lambda each: (-len(each[1]), each[0])):
        yield f"any {tag}", places
    copies: dict[object, list[int]] = {}
    for place, card in enumerate(deck):
        copies.setdefault(card, []).append(place)
    for name, card in sorted(cards_by_key(deck).items(), key=lambda each: -deck.counts[each[1]]):
        yield f"{deck.counts[card]:,} × {name}", copies[card]


def _had_by_draw(question: Question, cards: Collection[int], counts: bool) -> Job[list[Chance]]:
    """Return the chance of having had one of these cards, after 0 draws, 1 draw, and so on."""
    names = [pile.name for pile in question.piles]
    hand, draws = (question.whole_piles[at] for at in (0, names.index(DRAWS)))
    values = tuple(int(card in cards) for card in range(len(question.cards.places)))
    held = Measured(measure=Sum(hand, values), bound=hand.most)
    first = Measured(measure=First(draws, values), bound=draws.most)
    zero, never = constant(0), constant(draws.most + 1)
    wait = if_else(
        compared(held, ">", zero), zero, if_else(compared(first, ">", zero), first, never)
    )
    outcomes = Outcomes([Value(Kind.NUMBER, wait, Phrase(""))], question.cards)
    question = replace(question, outcomes=outcomes, columns=outcomes.columns)
    exact = (yield from exact_or_why_not(question)) if counts else None
    if isinstance(exact, Exact):
        keys, weights = exact.keys, exact.ways
    else:
        tally = Tally()
        for tally in simulate(question):
            yield Progress(tally.dealt / question.request.deals)
        keys, weights = tally.keys, tally.counts
    by_wait = {outcomes.outcome(key): int(w) for key, w in zip(keys.tolist(), weights, strict=True)}
    had = accumulate(by_wait.get(drawn, 0) for drawn in range(draws.most + 1))
    total = sum(by_wait.values())
    return [Fraction(each, total) if isinstance(exact, Exact) else each / total for each in had]


def typed_turn_table(
    deck: Deck,
    question: str | None,
    *,
    on: str,
    cards: int | None,
    piles: str,
    game: str,
    given: str,
) -> Job[TurnTable]:
    """Return a question's curve or, with no question, the table of every card.

    With no `cards`, `piles` or `game`, the deal is the ready opening hand.
    """
    if on not in ("", *(each.value for each in Start)):
        raise InputError(f"You are on the play or on the draw, and not on the {quoted(on)}.", "on")
    if given and not question:
        raise InputError("A condition needs a question.", "given")
    game = game or OPENING_GAME * (cards is None and not piles.strip())
    deal = chosen_request(deck, "true", given="", cards=cards, piles=piles, game=game).deal
    check_deal(deal)
    start = Start(on) if on else draws_of(deal.piles).start

    def request_for(start: Start | None) -> Request:
        # English is read with the start known, so that it need not ask.
        text = write_deal(with_start(deal, start), deck)
        return read_request(deck, question or "true", given=given, piles=text, game=deal.game)

    if question:
        return (yield from curves([request_for(each) for each in ([start] if start else Start)]))
    if start is None:
        readings = [Reading(each.value, each.words.capitalize()) for each in Start]
        raise InputError("Are you on the play, or on the draw?", "on", readings=readings)
    return (yield from seen_by_turn(request_for(start), start))

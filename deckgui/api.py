"""The public Python API. Everything here is kept working in later releases."""

import os
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from deckgui.audit.verdict import Audit
from deckgui.core.cards import Card
from deckgui.core.deck import Deck
from deckgui.core.jobs import finish
from deckgui.core.table import PLACES, Hand, deal_piles, sort_key
from deckgui.files.decks.opening import open_deck
from deckgui.files.logs.reading import audit_log_source
from deckgui.marking.identify import Identification, identify_log_source
from deckgui.odds.answers.run import answer
from deckgui.odds.blackjack.advice import TypedHand
from deckgui.odds.blackjack.gains import Advice
from deckgui.odds.engine.outcomes import Outcome
from deckgui.odds.language.requests import chosen_request, with_known_cards
from deckgui.odds.model.request import DEFAULT_DEALS
from deckgui.odds.pins.turn_tables import typed_turn_table
from deckgui.odds.report.summary import equity_of, exact_mean
from deckgui.odds.report.working.explain import working_of
from deckgui.shuffles.methods import DEFAULT_METHOD
from deckgui.shuffles.seeded import plan_batches, plan_shuffle
from deckgui.shuffles.shuffling import shuffled_order


@dataclass(frozen=True)
class Deal:
    """The hands that `deal` made, and the cards left in the deck, top first."""

    hands: tuple[Hand, ...]
    rest: tuple[Card, ...]


@dataclass(frozen=True)
class Answer:
    """The odds of each outcome. `counts` are simulated from `seed`.

    `exact` is None where it would cost too much, and under a biased shuffle, which can only be
    simulated. `exact_if_fair` is what a fair shuffle gives, for comparison. `mean` is a number's
    exact mean, and `working` is empty unless it was asked for.
    A showdown's `equity` is the first hand's average share of the pot: a fraction if it is exact.
    """

    exact: dict[Outcome, Fraction] | None
    counts: dict[Outcome, int]
    seed: str
    p_value: float | None
    notes: tuple[str, ...]
    reading: str = ""
    exact_if_fair: dict[Outcome, Fraction] | None = None
    mean: Fraction | None = None
    working: str = ""
    equity: Fraction | float | None = None


def load_deck(
    spec: str | os.PathLike[str] = "standard",
    *,
    copies: int = 1,
    jokers: int = 0,
    sheet: str | None = None,
    all_cards: bool = False,
    read_as: str | None = None,
) -> Deck:
    """A new deck: `standard`, `short`, `piquet`, `tarot`, suits × ranks as in `2x3`, or a path.

    A file with several readings raises InputError; pass one of its `readings` as `read_as`.
    """
    named = spec if isinstance(spec, str) else Path(spec)
    return open_deck(named, copies, jokers, sheet, all_cards=all_cards, read_as=read_as)[0]


def shuffle(deck: Deck, seed: int | str, *, method: str = DEFAULT_METHOD, passes: int = 1) -> Deck:
    """Return the deck shuffled. The same deck, method and seed always give the same order."""
    return deck.reordered(finish(shuffled_order(len(deck), plan_shuffle(method, seed, passes))))


def deal(deck: Deck, hands: int, cards: int, *, blocks: bool = False, sort: bool = False) -> Deal:
    """Deal from the top, one card at a time round the table unless in `blocks`."""
    piles = deal_piles(PLACES[: len(deck)], hands, cards, blocks)
    if sort:
        key = sort_key(deck)
        piles = [tuple(sorted(pile, key=key)) for pile in piles]
    return Deal(tuple([Hand.of(deck, pile) for pile in piles]), tuple(deck.cards[hands * cards :]))


def ask(
    deck: Deck,
    question: str | None = None,
    cards: int | None = None,
    *,
    piles: str = "",
    game: str = "",
    deals: int = DEFAULT_DEALS,
    seed: int | str | None = None,
    given: str = "",
    holding: str = "",
    without: str = "",
    wild: str = "",
    ranking: str = "",
    method: str = DEFAULT_METHOD,
    passes: int = 1,
    working: bool = False,
) -> Answer:
    """The odds of a question about a hand of `cards` cards, some `piles` or a `game`.

    With no question, it is the game's first. `deals=0` skips the simulation.
    """
    plan = plan_batches(method, seed, passes)
    request = replace(
        chosen_request(
            deck,
            question,
            given=given,
            cards=cards,
            piles=piles,
            game=game,
            wild=wild,
            ranking=ranking,
        ),
        deals=deals,
        seed=plan.seed,
        method=plan.method,
        passes=passes,
    )
    result = finish(answer(with_known_cards(request, holding, without)))
    outcomes = [result.outcome(row) for row in range(len(result))]
    reference = result.reference
    if_fair = None
    if reference.ways is not None:
        ways = zip(outcomes, reference.ways.tolist(), strict=True)
        if_fair = {outcome: Fraction(count, reference.total) for outcome, count in ways if count}
    exact = None if result.ways is None else if_fair
    counts = {o: n for o, n in zip(outcomes, result.counts.tolist(), strict=True) if n}
    p_value = result.agreement.p_value if result.agreement else None
    reading = str(result.question.reading)
    mean = exact_mean(result)
    worked = working_of(result).text if working else ""
    return Answer(
        exact,
        counts,
        plan.seed,
        p_value,
        result.notes,
        reading,
        if_fair,
        mean,
        worked,
        equity_of(result),
    )


def by_turn(
    deck: Deck,
    question: str | None = None,
    *,
    on: str = "",
    cards: int | None = None,
    piles: str = "",
    game: str = "",
    given: str = "",
) -> dict[str, list[Fraction | float | None]]:
    """Chances for turns 1 to 10, `on` the "play" or the "draw". A float is a simulated one.

    They are of a yes/no question or, with none, of having had each tag and each card. The deal is
    the ready opening hand, unless another is given.
    """
    job = typed_turn_table(deck, question, on=on, cards=cards, piles=piles, game=game, given=given)
    return {label: list(chances) for label, chances in finish(job).rows.items()}


def advise(
    deck: Deck, holding: str, showing: str, *, without: str = "", hit_soft_17: bool = False
) -> Advice:
    """The exact expected gain of each blackjack play, once the dealer has peeked."""
    return finish(TypedHand.read(deck, holding, showing, without).advice(hits_soft_17=hit_soft_17))


def audit_log(path: str | os.PathLike[str]) -> Audit:
    """Judge a file of shuffles that a program printed."""
    return finish(audit_log_source(Path(path)))


def identify(path: str | os.PathLike[str], seed: int | str, *, passes: int = 1) -> Identification:
    """Name the methods that give the file's first order from this seed."""
    return finish(identify_log_source(Path(path), seed, passes))

"""Turns. The pile `draws` takes a card a turn, so a turn is a number of its cards.

`by_turn(4)` is the first pile with as many of the draws as have come by turn 4, and
`on_turn(4)` is the one card that is drawn on that turn.
"""

from collections.abc import Sequence
from dataclasses import replace

from deckgui.core.errors import InputError
from deckgui.core.words import counted
from deckgui.odds.model.deal import Deal
from deckgui.odds.model.piles import DRAWS, MAX_DRAWS, PileSpec, Role, Start
from deckgui.odds.model.request import Request
from deckgui.odds.model.rules import Once
from deckgui.odds.model.term import Name, Number, Term, is_call, text_of, walk

BY_TURN = "by_turn"
ON_TURN = "on_turn"
TURN_WORDS = (BY_TURN, ON_TURN)
# The game that a question about turns is of, if nothing else is said.
OPENING_GAME = "opening"
# How far a curve or a table goes.
TURNS = range(1, 11)
_HOW_TO_WRITE = "Write a turn as {0}(4), {0}(4, play) or {0}(4, draw)."


def draws_of(piles: Sequence[PileSpec]) -> PileSpec:
    """Return the pile of draws, which is an empty one if the deal has none."""
    draws = next((pile for pile in piles if pile.name == DRAWS), None)
    if draws is None:
        return PileSpec(name=DRAWS, size=0, role=Role.OTHER)
    if draws is piles[0] or draws.copies or draws.size is None or draws.rule != Once():
        raise InputError("Turns need a hand, and then a plain pile such as draws: 3.")
    return draws


def with_draws(deal: Deal, draws: PileSpec) -> Deal:
    """Return the deal with this pile of draws, in the place of any that it had."""
    if deal.seen.unreached and (draws.size or 0) > deal.sizes.get(DRAWS, 0):
        raise InputError("That would reach a card that was put on top. Deal more draws.")
    piles = {pile.name: pile for pile in (*deal.piles, draws)}
    return replace(deal.with_piles(piles.values()), is_one_hand=False)


def with_start(deal: Deal, start: Start | None) -> Deal:
    """Return the deal on the play, on the draw, or with that left unsaid."""
    return with_draws(deal, replace(draws_of(deal.piles), start=start))


def turns_in(*terms: Term) -> list[Term]:
    """Return each `by_turn(…)` and `on_turn(…)` in these terms."""
    return [each for term in terms for each in walk(term) if is_call(each, *TURN_WORDS)]


def read_turn(term: Term, draws: PileSpec) -> tuple[int, Start | None]:
    """Return the turn that one of `turns_in` names, and the start that it or the deal gives."""
    starts: dict[tuple[Term, ...], Start | None] = {(Name(s.value),): s for s in Start}
    starts[()] = draws.start
    number, said = term.children[0], term.children[1:]
    if not (isinstance(number, Number) and number.digits.isdigit() and said in starts):
        raise InputError(_HOW_TO_WRITE.format(text_of(term)), term.source.field, term.span)
    if not 1 <= int(number.digits) <= MAX_DRAWS:
        raise InputError(f"Turns run from 1 to {MAX_DRAWS:,}.", term.source.field, term.span)
    return int(number.digits), starts[said]


def names_the_draws(*terms: Term) -> bool:
    return any(isinstance(each, Name) and each.word == DRAWS for t in terms for each in walk(t))


def with_turns_dealt(request: Request) -> Request:
    """Return the request with enough draws for the last turn that it asks about."""
    deal = request.deal
    if not (deal.piles and (turns := turns_in(*request.terms))):
        return request
    draws = draws_of(deal.piles)
    asked = [read_turn(term, draws) for term in turns]
    # Where the start is unsaid it is asked for, and both answers must be possible.
    needed = max(draws.cards_by(turn, start or Start.DRAW) for turn, start in asked)
    if draws.start and all(start is not draws.start for _, start in asked):
        draws = replace(draws, start=None)  # The read-back would contradict the question.
        request = replace(request, deal=with_draws(deal, draws))
    if needed <= (draws.size or 0):
        return request
    is_said = all(start for _, start in asked)
    if draws.size and is_said and names_the_draws(*request.terms):  # Its meaning would change.
        had = counted(draws.size, "card")
        raise InputError(f"The draws have {had}, and the last turn here needs {needed:,}.")
    return replace(request, deal=with_draws(deal, replace(draws, size=needed)))

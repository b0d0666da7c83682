"""Binding `by_turn(4)`, the hand with its draws so far, and `on_turn(4)`, that turn's card."""

from collections.abc import Sequence
from dataclasses import replace

from deckgui.core.errors import InputError
from deckgui.odds.expressions.phrases import Subject
from deckgui.odds.expressions.selection import Part, Selection
from deckgui.odds.language.binding.asking_back import Ambiguous, Choice
from deckgui.odds.model.piles import PileSpec, Start
from deckgui.odds.model.term import Term, is_call
from deckgui.odds.model.turns import ON_TURN, draws_of, read_turn


def cards_of_turn(
    term: Term, specs: Sequence[PileSpec], hand: Selection, draws: Selection | None
) -> Selection:
    """Return the cards that a turn names, or ask whether it is on the play or on the draw."""
    spec = draws_of(specs)
    turn, start = read_turn(term, spec)
    if specs[0].copies:
        raise InputError("Turns are those of one hand, and several are dealt.", span=term.span)
    if start is None:
        end = (term.span[1] - 1, term.span[1])
        choices = [Choice.of(each.words.capitalize(), end, f", {each.value})") for each in Start]
        raise Ambiguous("Are you on the play, or on the draw?", choices, term.span)
    drawn = spec.cards_by(turn, start)
    if drawn > (draws.most if draws else 0):
        raise InputError(f"The cards of turn {turn:,} are not dealt yet.", span=term.span)
    # A draw that was moved to the hand can no longer be told from the hand's own cards.
    known = len(spec.known) if isinstance(spec.known, tuple) else 0
    if spec.spent and drawn < known + is_call(term, ON_TURN):
        raise InputError(f"Turn {turn:,} is past.", span=term.span)
    said = f" {start.words}" if term.children[1:] else ""  # Otherwise the deal's words say it.
    if is_call(term, ON_TURN):
        if not draws or drawn < 1:
            raise InputError(f"No card is drawn on turn {turn:,} {start.words}.", span=term.span)
        is_dealt = drawn <= draws.least
        name = f"the card drawn on turn {turn:,}{said}"
        card = Subject(name, is_a_card=True, may_be_missing=not is_dealt)
        return Selection((Part(draws.last_pile, drawn - 1),), int(is_dealt), 1, card)
    subject = Subject(f"{hand.subject.name} by turn {turn:,}{said}")
    if draws and 0 < drawn < draws.most:
        parts = tuple(Part(draws.last_pile, place) for place in range(drawn))
        draws = Selection(parts, min(draws.least, drawn), drawn, draws.subject)
    return replace(hand.plus(draws) if draws and drawn else hand, subject=subject)

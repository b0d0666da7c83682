"""Binding a rule's `then bottom N keeping 3 land`."""

from dataclasses import replace

import numpy as np

from deckgui.core.errors import InputError
from deckgui.core.words import quoted
from deckgui.odds.engine.exact.distribution import Readings
from deckgui.odds.expressions.bottoming import Bottoming
from deckgui.odds.expressions.piles import Pile
from deckgui.odds.expressions.tree import TRUE
from deckgui.odds.language.binding.context import Context, blaming
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.model.rules import Bottom, Redraw
from deckgui.odds.words.pile_size import Redraws
from deckgui.odds.words.sums import Sum


def bind_bottom(
    binder: Context, pile: Pile, bottom: Bottom, own: Scope
) -> tuple[Bottoming | None, str]:
    """Return a pile's bottoming, or None if no card ever goes, and the clause in words."""
    if pile.replaces or pile.may_fall_short:
        why = "puts each card back" if pile.replaces else "may find the deck empty"
        raise InputError(f"{quoted(pile.name)} {why}, so it cannot put cards on the bottom.")
    # Known cards stay, as they do through a redraw, unless they are a whole hand being kept.
    is_being_kept = not pile.draws and isinstance(pile.rule, Redraw) and pile.rule.limit == 0
    staying = 0 if is_being_kept else len(pile.known)
    with blaming(bottom.count.source):
        counts, how_many = _counts(binder, pile, bottom, own, pile.most - staying)
    lands, which = _kind(binder, bottom, own)
    words = f"then {how_many} put on the bottom, {which}"
    if not any(counts):
        return None, words
    kept = replace(own.pile, least=pile.most - max(counts))
    bottoming = Bottoming(
        counts=counts,
        keeping=bottom.keeping,
        staying=staying,
        lands_dealt=Sum(own.pile, lands),
        lands_kept=Sum(kept, lands),
    )
    return bottoming, words


def _counts(
    binder: Context, pile: Pile, bottom: Bottom, own: Scope, free: int
) -> tuple[tuple[int, ...], str]:
    """Return how many cards go after each number of redraws, and that in words."""
    assert isinstance(pile.rule, Redraw)
    value = binder.amount(bottom.count, own)
    measure = Redraws(own.pile)
    if {*value.expression.measures, *value.denominator.measures} - {measure}:
        raise InputError("The number to bottom may depend on redraws alone, as in redraws - 1.")
    redraws = np.arange(pile.rule.most + 1)
    env = Readings({measure: redraws}, len(redraws))
    top, below = (
        np.asarray(e.evaluate(env), np.int64) for e in (value.expression, value.denominator)
    )
    if np.any(top % below):
        raise InputError("The number to bottom must be whole; divide with //.")
    counts = np.broadcast_to(np.clip(top // below, 0, free), len(redraws))
    words = f"as many cards as {value.number_phrase.as_operand}"
    if (counts == counts[0]).all() and len(set(np.ravel(top).tolist())) == 1:
        words = "1 card" if counts[0] == 1 else f"{counts[0]:,} cards"
    for is_free, said in enumerate(("for each redraw", "for each redraw after the first")):
        if value.expression.measures and (counts == np.clip(redraws - is_free, 0, free)).all():
            words = f"a card {said}"
    changes = np.flatnonzero(np.diff(counts))
    return tuple(counts[: changes[-1] + 2 if len(changes) else 1].tolist()), words


def _kind(binder: Context, bottom: Bottom, own: Scope) -> tuple[tuple[int, ...], str]:
    """Return 1 for each card of the kind that is kept, and the choice in words."""
    if bottom.kind is None:
        return (0,) * len(binder.cards.places), "chosen at random"
    with blaming(bottom.kind.source):
        test = binder.test(bottom.kind, Scope(own.pile, of_a_card=True))
        if not test.expression.is_of_the_card_alone or test.defined is not TRUE:
            raise InputError("Name a kind of card to keep, as in keeping 3 land.")
        lands = binder.cards.each_card(test.expression)
    noun = test.phrase.cards
    kept = f"{bottom.keeping:,} {noun.one if bottom.keeping == 1 else noun.many}"
    return tuple(lands.astype(int).tolist()), f"keeping as near to {kept} as possible"

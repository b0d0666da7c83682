"""Notes on the parts of a question that always or never hold, and on decks that can run out.

A part that a trial batch shows both ways needs no note. Any other is counted exactly, so a part
is only ever said to hold always, or never, where that is certain.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from deckgui.core.jobs import Job
from deckgui.core.words import quoted
from deckgui.odds.engine.exact.budget import BUDGET, Budget, OverBudget
from deckgui.odds.engine.exact.counting import Exact, count_exactly
from deckgui.odds.engine.simulate.dealer import TooRareToKeep, deal
from deckgui.odds.engine.simulate.tally import batch_width
from deckgui.odds.expressions import tree
from deckgui.odds.expressions.measure import DealBatch
from deckgui.odds.expressions.tree import TRUE, Expression, Measured
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.binding.context import WatchedTest
from deckgui.odds.language.binding.scope import Scope
from deckgui.odds.language.question import Question
from deckgui.odds.model.rules import Redraw, Until
from deckgui.odds.words.pile_size import size_of
from deckgui.odds.words.sums import Sum
from deckgui.odds.words.varying import Varying
from deckgui.shuffles.batches import batch_random
from deckgui.shuffles.methods import METHODS

_TRIAL_DEALS = 400
# Each of these may run to the limit of 10,000 cards.
_ENDLESS_TRIAL_DEALS = 24
# With the main count's, the two stay within the two seconds promised.
_BUDGET = BUDGET // 4
_LONGEST_WORDS = 160
# More would push the answer out of sight.
_MOST_PARTS_NAMED = 6


class Notes:
    """The search for a question's notes, which are added to `notes` as `collect` finds them."""

    def __init__(self, question: Question) -> None:
        self._question = replace(question, method=METHODS["fair"])
        self._budget = Budget(_BUDGET)
        self._has_checked_rules = False
        self._has_tried = False
        self._trial: DealBatch | None = None
        self._named_a_part = False
        self.notes = list(question.cards.notes)

    def collect(self) -> Job[None]:
        """Add to `notes`, once the rules are checked. Raises InputError if no deal is possible."""
        yield from self.check_rules()
        question = self._question
        if question.given is not TRUE and (yield from self._can_hold(question.given)) is False:
            yield from count_exactly(question.asking(TRUE, question.given))  # It raises the error.
        for field, parts in question.watched.items():
            yield from self._note_fixed_parts(field, parts)
        yield from self._note_empty_decks()

    def of_the_answer(self, exact: Exact) -> list[str]:
        """Return any note that the whole question always or never holds, if no part has one."""
        question = self._question
        if question.kind is not Kind.YES_NO or len(exact.keys) > 1 or self._named_a_part:
            return []
        verdict = "always holds" if exact.keys[0] else "never holds"
        under = "" if question.given is TRUE else " under the condition"
        return [f"This {verdict}{under}: {_short(question.measured)}."]

    def check_rules(self) -> Job[None]:
        """Raise InputError for a rule that never ends, before a wide batch meets it.

        Only the first call does any work.
        """
        question = self._question
        if self._has_checked_rules or all(pile.is_plain for pile in question.piles):
            return
        self._has_checked_rules = True
        yield from self._deal_trial()
        for pile in question.piles[question.piles_needed :]:
            if isinstance(pile.rule, Redraw) and pile.rule.limit is None:
                # The answer's own count stops short of this pile, and would not notice.
                with suppress(OverBudget):
                    yield from count_exactly(question.asking(pile.rule.test), self._budget)

    def _deal_trial(self) -> Job[None]:
        if self._has_tried:
            return
        self._has_tried = True
        question = self._question
        piles = len(question.piles)
        is_endless = any(pile.is_endless for pile in question.piles)
        wanted = _ENDLESS_TRIAL_DEALS if is_endless else _TRIAL_DEALS
        width = min(wanted, batch_width(question, piles))
        with suppress(TooRareToKeep):
            self._trial = yield from deal(question, piles, width, batch_random("trial"))

    def _was_seen(self, test: Expression) -> Job[bool]:
        """Return whether the test holds in some deal of the trial batch."""
        yield from self._deal_trial()
        return (
            not test.can_fail
            and self._trial is not None
            and bool(np.any(test.evaluate(self._trial)))
        )

    def _can_hold(self, test: Expression) -> Job[bool | None]:
        """Return whether any deal passes the test, or None if that cannot be told."""
        if test.can_fail:
            return None
        if (yield from self._was_seen(test)):
            return True
        try:
            exact = yield from count_exactly(self._question.asking(test), self._budget)
        except OverBudget:
            return None
        return bool(exact.keys.any())

    def _note_fixed_parts(self, field: str, parts: Sequence[WatchedTest]) -> Job[None]:
        """Note the innermost parts that always or never hold, which explain the others."""
        noted: list[WatchedTest] = []
        for part in sorted(parts, key=lambda part: part.span[1] - part.span[0]):
            if len(noted) == _MOST_PARTS_NAMED:
                return
            if any(part.span[0] <= inner.span[0] < part.span[1] for inner in noted):
                continue
            if verdict := (yield from self._verdict(field, part)):
                noted.append(part)
                self._named_a_part |= field == "question"
                self.notes.append(f"In the {field}, this {verdict}: {_short(part.text)}.")

    def _verdict(self, field: str, part: WatchedTest) -> Job[str]:
        """Return words such as "never holds" for a part, or "" if it can go either way."""
        test, scope = part.uses[0]
        if scope.of_a_card and test.is_of_the_card_alone:
            return self._verdict_on_cards(test)
        # A rule's test shapes the very piles that it would be tried on.
        if field == "rule" or test in self._question.columns:
            return ""
        for wanted, verdict in ((True, "never holds"), (False, "always holds")):
            sometimes = tree.any_of(*(_for_some_card(*use, wanted) for use in part.uses))
            if (yield from self._can_hold(sometimes)) is False:
                return verdict
        return ""

    def _verdict_on_cards(self, test: Expression) -> str:
        if test.can_fail:
            return ""
        passes = self._question.cards.each_card(test)
        if passes.all():
            return "holds for every card"
        return "" if passes.any() else "holds for no card"

    def _note_empty_decks(self) -> Job[None]:
        question = self._question
        for pile, whole in zip(question.piles, question.whole_piles, strict=True):
            name = quoted(pile.name)
            if isinstance(pile.rule, Until) and not pile.replaces:
                if (yield from self._can_hold(pile.rule.test)) is False:
                    self.notes.append(f"{name} never passes its test, so it takes every card left.")
                elif (yield from self._was_seen(tree.inverted(pile.rule.test))):
                    self.notes.append(f"{name} can take every card left without passing its test.")
            elif pile.may_fall_short:
                is_short = tree.compared(size_of(whole), "<", tree.constant(pile.most))
                if (yield from self._can_hold(is_short)):
                    self.notes.append(f"The deck can run out before {name} is full.")


def _short(words: str) -> str:
    return words if len(words) <= _LONGEST_WORDS else f"{words[:_LONGEST_WORDS]}…"


def _for_some_card(test: Expression, scope: Scope, wanted: bool) -> Expression:
    """Return a test of the deal: that `test` comes out as `wanted`, for some card if need be."""
    test = test if wanted else tree.inverted(test)
    if not scope.of_a_card:
        return test
    passing = Varying(scope.pile, plain=Sum(scope.pile), of_card=test, defined=TRUE)
    return tree.compared(Measured(measure=passing, bound=scope.pile.most), ">", tree.constant(0))

"""The state of the pinned answers and their comparison."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, at_once
from deckgui.files.command_lines import odds_command
from deckgui.files.exports import figures_text
from deckgui.files.saved.document import Document
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.text.printing import write_deal
from deckgui.odds.model.piles import Start
from deckgui.odds.model.turns import draws_of, with_start
from deckgui.odds.pins.comparison import Comparison, Solved, solve_and_compare
from deckgui.odds.pins.pin import MAX_PINS, Pin
from deckgui.odds.pins.pinned_answer import PinnedAnswer
from deckgui.odds.pins.solving import solution_of
from deckgui.odds.pins.sweep_choices import SweepChoices
from deckgui.odds.pins.turn_sweep import TurnSweep
from deckgui.odds.pins.turn_tables import by_start
from deckgui.odds.report.chosen import can_be_chosen
from deckgui.odds.report.view import View
from deckgui.odds.table.from_here import from_here, question_from_here
from deckgui.ui.classroom.answers import HIDDEN
from deckgui.ui.classroom.lesson import UNREVEALED, WithheldPins
from deckgui.ui.document.open_document import OpenDocument, Part
from deckgui.ui.document.steps import Edit, Steps, in_worker
from deckgui.ui.messages import Messages
from deckgui.ui.odds.answers import OddsOptions
from deckgui.ui.odds.controller import OddsController
from deckgui.ui.odds.requests import (
    changes_what_is_asked,
    formal_request_of,
    position_of,
    request_of,
)
from deckgui.ui.pins.answers import compared_answer, withheld_answer
from deckgui.ui.pins.restoring import news_of, restoring_edit
from deckgui.ui.plots.controller import Answer, Controller

# Enough for Undo to bring every pin back without working it out again.
_SOLUTIONS_KEPT = 2 * MAX_PINS


def _check_room(pins: Sequence[Pin]) -> None:
    if len(pins) >= MAX_PINS:
        raise InputError(f"A table holds at most {MAX_PINS} pins; remove one first.")


def _pin_of(asked: Pin, options: OddsOptions) -> Pin:
    """Return a pin with as much of the view and the chosen outcomes as suits its question."""
    kind = question_from_here(asked.request, asked.position).kind
    chosen = options.chosen if options.chosen and can_be_chosen(options.chosen, kind) else None
    view = options.view if kind is Kind.NUMBER else View.EXACTLY
    return replace(asked, view=view, chosen=chosen)


def _answers(result: Result, pin: Pin) -> bool:
    """Return whether a result is that of this pin's request."""
    return result.request == from_here(pin.request, pin.position)


def _with_pins(text: str, pins: Sequence[Pin], now: Document) -> Edit:
    settings = {"lesson_at": min(now.settings.lesson_at, len(pins))}
    if now.settings.lesson_at and not pins:
        settings["answer_hidden"] = False
    return Edit(text, now.table, settings, {"pins": tuple(pins)})


class PinsController(Controller):
    """Edits and compares the pins. Actions and the kind of plot follow the `chosen` one."""

    showing_changed = Signal()
    # The entries, the chosen one, or the way it is shown.
    changed = Signal()
    # Carries the SweepChoices for the Vary dialog, and the pin that it is to vary.
    choices_found = Signal(object, object)

    def __init__(
        self,
        document: OpenDocument,
        odds: OddsController,
        messages: Messages,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._odds = odds
        self._messages = messages
        self._started = False
        self.solved: Solved = []
        self._comparison = Comparison()
        self._chosen: Pin | None = None
        # Whether the comparison stands in the place of the present answer.
        self.showing = False
        self.spread = False
        self._withheld = WithheldPins()
        document.changed.connect(self._follow)

    @property
    def pins(self) -> tuple[Pin, ...]:
        return self._document.value.pins

    @property
    def entries(self) -> Sequence[PinnedAnswer]:
        return self._comparison.answers

    @property
    def chosen(self) -> Pin:
        """The pin that was chosen, or else the last."""
        if not self.pins:
            raise InputError("Nothing is pinned yet.")
        wanted = self._chosen or self.pins[-1]
        return next((pin for pin in self.pins if pin.asks_as(wanted)), self.pins[-1])

    @property
    def lesson_at(self) -> int:
        """The number of the question that is up, or 0 outside a lesson."""
        return max(0, min(self._document.settings.lesson_at, len(self.pins)))

    @property
    def is_withholding(self) -> bool:
        """Whether the pin on show is a lesson's question that has not been revealed."""
        return self.showing and bool(self.pins) and self._withheld.keeps(self.chosen)

    def reveal(self) -> None:
        if self.is_withholding:
            self._withheld.reveal(self.chosen)
            self.answer = None
            self._work()

    def is_asked(self, pin: Pin) -> bool:
        """Whether the table asks what the pin does, in the formal language, whatever its seed."""
        document = self._odds.by_hand.as_asked(self._document.value)
        asked = replace(formal_request_of(document), seed=pin.request.seed, deals=pin.request.deals)
        return Pin(request=asked, position=position_of(document)).has_request_of(pin)

    def turn_lesson(self, by: int) -> None:
        """Bring another pin up, with its answer hidden. Outside a lesson, that is the first."""

        def step(now: Document) -> Steps[None]:
            at = min(now.settings.lesson_at, len(now.pins))
            if 1 <= (number := at + by if at > 0 else 1) <= len(now.pins):
                yield from self._bring_back(now.pins[number - 1], now, lesson_at=number)

        self._document.submit(step)

    def current_answer(self) -> Answer:
        if self._odds.is_hidden:
            raise InputError(HIDDEN)
        if self.pins and self._withheld.keeps(self.chosen):
            raise InputError(UNREVEALED)
        return super().current_answer()

    def start(self) -> None:
        """Begin working the pins out. It is called after the first paint."""
        self._started = True
        self._resume_lesson()
        self._note_reveals()
        self._work()

    def run_again(self) -> None:
        """Resume whatever was cancelled."""
        if self.complete:
            self._messages.tell("Pinned answers keep their seeds, so their figures stay the same.")
        self._work()

    def show(self, showing: bool) -> None:
        if showing != self.showing and (self.pins or not showing):
            self.showing = showing
            self.answer = None
            self.showing_changed.emit()
            if showing:
                self._work()

    def choose(self, pin: Pin) -> None:
        self._chosen = pin
        self.changed.emit()
        if self._note_reveals() or self.showing:
            self._work()

    def choose_next(self) -> None:
        at = self.pins.index(self.chosen) + self.showing
        self.choose(self.pins[at % len(self.pins)])
        self.show(True)

    def toggle_spread(self) -> None:
        self.spread = not self.spread
        self._work()

    def pin(self) -> None:
        """Pin what is asked, whether or not its answer has come."""

        def step(now: Document) -> Steps[None]:
            options = self._odds.options
            job = at_once(lambda: _pin_of(self._asked(now), options))
            yield from self._add("Pin", (yield from in_worker(job)), now)

        self._document.submit(step)

    def offer_to_vary(self) -> None:
        def step(now: Document) -> Steps[None]:
            _check_room(now.pins)
            options = self._odds.options

            def find() -> tuple[SweepChoices, Pin]:
                asked = self._asked(now)
                return SweepChoices(from_here(asked.request, asked.position)), _pin_of(
                    asked, options
                )

            self.choices_found.emit(*(yield from in_worker(at_once(find))))

        self._document.submit(step)

    def vary(self, pin: Pin) -> None:
        def step(now: Document) -> Steps[None]:
            yield from self._add("Vary", pin, now)
            self.show(True)

        self._document.submit(step)

    def vary_by_turn(self) -> None:
        """Pin the question's curve over the turns: both ways, unless play or draw is said."""

        def find(now: Document, options: OddsOptions) -> list[Pin]:
            deal = now.settings.deal
            said = draws_of(deal.piles).start
            piles = (
                write_deal(with_start(deal, s), now.table.deck) for s in ([said] if said else Start)
            )
            asked = [
                self._asked(replace(now, settings=replace(now.settings, piles=p))) for p in piles
            ]
            requests = by_start([pin.request for pin in asked]).values()
            pins = [_pin_of(replace(asked[0], request=each), options) for each in requests]
            return [pin.varying(TurnSweep()) for pin in pins]

        def step(now: Document) -> Steps[None]:
            curves = yield from in_worker(at_once(partial(find, now, self._odds.options)))
            new = [pin for pin in curves if not any(map(pin.asks_as, now.pins))]
            self._chosen = curves[0]
            if new:
                _check_room([*now.pins, *new[1:]])
                yield _with_pins("Curve by turn", [*now.pins, *new], now)
            self.choose(curves[0])
            self.show(True)

        self._document.submit(step)

    def describe(
        self, pin: Pin, *, title: str, note: str, wording: str | None = None, typing: object = None
    ) -> None:
        """Change a pin's words. Changes with one `typing` key are undone together."""

        def described(each: Pin) -> Pin:
            worded = each if wording is None else replace(each, wording=wording.strip())
            return replace(worded, title=" ".join(title.split()), note=note.strip())

        def step(now: Document) -> Edit:
            pins = [described(each) if each.asks_as(pin) else each for each in now.pins]
            text = "Title and note" if wording is None else "Reword question"
            return replace(_with_pins(text, pins, now), merge_key=typing)

        self._document.submit(step)

    def move(self, start: int, to: int) -> None:
        """Move a pin to another place. A lesson stays on its question."""

        def step(now: Document) -> Edit:
            order = list(range(len(now.pins)))
            order.insert(to, order.pop(start))
            up = now.settings.lesson_at - 1
            settings = {"lesson_at": order.index(up) + 1} if up in order else {}
            pins = tuple(now.pins[at] for at in order)
            return Edit("Move question", now.table, settings, {"pins": pins})

        self._chosen = self.chosen
        self._document.submit(step)

    def remove(self, pin: Pin) -> None:
        self._edit("Remove pin", lambda pins: [each for each in pins if each != pin])

    def remove_all(self) -> None:
        self._edit("Remove all pins", lambda _: [])

    def bring_back(self, pin: Pin) -> None:
        self._document.submit(lambda now: self._bring_back(pin, now))

    def _bring_back(self, pin: Pin, now: Document, *, lesson_at: int = 0) -> Steps[None]:
        job = at_once(lambda: restoring_edit(pin, now, gathers=bool(lesson_at)))
        edit = yield from in_worker(job)
        by_hand = self._odds.by_hand
        if (lesson_at and not now.settings.lesson_at) or by_hand.covers_a_position:
            by_hand.end()
        if lesson_at:
            lesson = {"lesson_at": lesson_at, "answer_hidden": True}
            yield Edit(f"Question {lesson_at}", edit.table, {**edit.settings, **lesson})
        else:
            yield edit
            if news := news_of(edit):
                self._messages.tell(news)
        self._look_as(pin)
        self.choose(pin)
        self.show(bool(lesson_at and pin.sweep))  # A curve is drawn only in the comparison.

    def _look_as(self, pin: Pin) -> None:
        self._odds.change(view=pin.view, chosen=pin.chosen)

    def _resume_lesson(self) -> None:
        """Restore the view of the lesson's question, which a file or Undo brings up without it."""
        if self.lesson_at and self.is_asked(pin := self.pins[self.lesson_at - 1]):
            self._look_as(pin)

    def _asked(self, now: Document) -> Pin:
        """Return what the document asks, as a pin with no view of its own."""
        document = self._odds.by_hand.as_asked(now)
        return Pin(request=request_of(document), position=position_of(document))

    def text(self) -> Job[str]:
        shown = self.current_answer()
        if shown.figures is None:
            return at_once(lambda: shown.words)
        return figures_text(shown.figures, f"{shown.words}\n{shown.status}")

    def command(self) -> Job[str]:
        """Return a command line for each figure in the plot."""
        self.current_answer()
        shown = self._comparison.shown
        requests = [result.request for entry in shown for result in entry.solution.results.values()]
        if not requests:
            raise InputError("There are no results to take out yet.")
        if any(request.deck.source is None for request in requests):
            raise InputError(
                "A command needs its deck in a file, and these pins hold decks of their own. "
                "Save the table to keep them, or export the figures."
            )
        return at_once(lambda: "\n".join(map(odds_command, requests)))

    def _edit(self, text: str, change: Callable[[Sequence[Pin]], Sequence[Pin]]) -> None:
        self._document.submit(lambda now: _with_pins(text, change(now.pins), now))

    def _add(self, text: str, pin: Pin, now: Document) -> Steps[None]:
        pins = now.pins
        if any(map(pin.asks_as, pins)):
            self._messages.tell(
                "This is pinned already. Change something, and pin that to compare."
            )
            self.choose(pin)
            return
        _check_room(pins)
        self._chosen = pin
        result = self._odds.result
        is_done = result and not (result.is_dealing or result.is_counting)
        # A long simulation is not run twice.
        if result and is_done and result.kept and not pin.sweep and _answers(result, pin):
            self._remember([(pin, solution_of(pin, result))])
        yield _with_pins(text, [*pins, pin], now)

    def _remember(self, fresh: Solved) -> None:
        older = [old for old in self.solved if not any(old[0].asks_as(pin) for pin, _ in fresh)]
        self.solved = [*fresh, *older][:_SOLUTIONS_KEPT]

    def _follow(self, changed: frozenset[Part | str]) -> None:
        if changes_what_is_asked(changed, self._document.value) or not self.pins:
            self.show(False)
        if not changed.isdisjoint((Part.PINS, "lesson_at")):
            self._resume_lesson()
        is_stale = Part.PINS in changed or (self.showing and "answer_hidden" in changed)
        if self._note_reveals() or is_stale:
            self.answer = None
            self._work()

    def _note_reveals(self) -> bool:
        """Update which pins are withheld, and return whether that has changed."""
        before = self._withheld.withheld
        self._withheld.follow(self.pins, is_lesson=bool(self.lesson_at))
        if self._withheld.withheld and not self._odds.is_hidden:
            pin = self.pins[self.lesson_at - 1] if self.lesson_at else self.chosen
            if self.is_asked(pin):
                self._withheld.reveal(pin)
        return before != self._withheld.withheld

    def _work(self) -> None:
        if not self.pins:
            self._comparison = Comparison()
            self._clear("")
            self.changed.emit()
        elif self._started:
            chosen = self.pins.index(self.chosen)
            job = solve_and_compare(
                self.pins,
                chosen,
                solved=self.solved,
                spread=self.spread,
                withheld=self._withheld.withheld,
                earlier=self.entries,
            )
            self._start(job, self._take)

    def _take(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._remember([(e.pin, e.solution) for e in comparison.answers if e.solution.is_complete])
        self.changed.emit()
        if self.is_withholding:
            if answer := withheld_answer(comparison.answers[self.pins.index(self.chosen)]):
                self._show(answer)
        elif self.showing and (comparison.chart or comparison.remarks):
            self._show(compared_answer(comparison, is_hidden=self._odds.is_hidden))

"""The state of the odds: what is asked, how it is viewed, and the run that answers it."""

from dataclasses import replace
from textwrap import shorten
from typing import Any

from PySide6.QtCore import QObject, Signal

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job, Progress, at_once, map_result
from deckgui.core.table import Table
from deckgui.files.command_lines import odds_command
from deckgui.files.exports import figures_text
from deckgui.files.saved.document import Document
from deckgui.odds.answers.by_hand import has_repeats, laid_out
from deckgui.odds.answers.examples import draw_examples
from deckgui.odds.answers.result import Result
from deckgui.odds.answers.run import answer
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import with_known_cards
from deckgui.odds.model.term import Term
from deckgui.odds.report import text as report
from deckgui.odds.report.chosen import can_be_chosen, chosen_bars, chosen_reading, chosen_rows
from deckgui.odds.table.dealing import LONGEST_NEWS
from deckgui.shuffles.seeded import draw_seed
from deckgui.ui.changed_fields import changed_fields
from deckgui.ui.classroom.answers import HIDDEN, hidden_answer, with_sample
from deckgui.ui.classroom.hand_dealer import HandDealer
from deckgui.ui.document.open_document import OpenDocument, Part
from deckgui.ui.document.steps import Edit, Steps, in_worker
from deckgui.ui.messages import Messages
from deckgui.ui.odds.answers import OddsOptions, Prepared, histogram_answer, prepare
from deckgui.ui.odds.requests import changes_what_is_asked, request_about, request_now
from deckgui.ui.plots.controller import Answer, Controller, Rows


def _answering(document: Document, options: OddsOptions) -> Job[Prepared]:
    yield Progress(0)
    job = answer(request_now(document), options.slowly)
    return (yield from map_result(job, lambda result: prepare(result, options)))


class OddsController(Controller):
    """Answers the document's question in a worker, afresh whenever that changes."""

    # The names of the options that changed.
    options_changed = Signal(object)
    # Why the typed known cards cannot be read, or None once they can.
    known_cards_read = Signal(object)

    def __init__(self, document: OpenDocument, messages: Messages, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._messages = messages
        self._started = False
        self._prepared: Prepared | None = None
        self.options = OddsOptions()
        self.by_hand = HandDealer(document, self)
        self.by_hand.changed.connect(self._follow_the_hand)
        document.changed.connect(self._follow)
        document.leaving.connect(lambda: self.choose_rows(None))

    @property
    def is_hidden(self) -> bool:
        return self._document.settings.answer_hidden

    @property
    def result(self) -> Result | None:
        """The result so far, or None while it is hidden, so that nothing can give it away."""
        return self._prepared.result if self._prepared and not self.is_hidden else None

    @property
    def terms(self) -> tuple[Term, Term | None] | None:
        """The question and its condition in the formal language, once the worker has read them."""
        request = self._prepared.result.request if self._prepared else None
        return (request.question, request.given) if request else None

    def current_answer(self) -> Answer:
        if self.is_hidden and not self.by_hand.is_on:
            raise InputError(HIDDEN)
        return super().current_answer()

    def cancel(self) -> None:
        self.by_hand.stop()
        super().cancel()

    def deal_by_hand(self, count: int, *, moves: bool) -> None:
        if self._prepared is None and not self.runner.busy:
            if self.error:
                raise InputError("There is nothing to deal until the question can be answered.")
            self._run()  # It was cancelled.
        self.by_hand.deal(count, moves=moves)

    def start(self) -> None:
        """Begin answering. It is called after the first paint, which a plot would delay."""
        self._started = True
        self._run()

    def run_again(self) -> None:
        if self._document.settings.odds_seed.strip():
            self._run()
        else:
            self._document.change(drawn_odds_seed=draw_seed())

    def change(self, **changes: Any) -> None:
        options = replace(self.options, **changes)
        if options.chosen and "chosen" not in changes:
            options = replace(options, chosen=options.chosen.in_view(options.view))
        names = changed_fields(self.options, options)
        if not names:
            return
        self.options = options
        self.options_changed.emit(names)
        result = self.result
        if names <= {"log", "grouped", "chosen"}:
            self._present()
        elif names <= {"view", "chosen"} and result is not None and not self.runner.busy:
            self._prepared = None
            self._start(at_once(lambda: prepare(result, options)), self._take)
        else:
            self._run()

    def choose_rows(self, rows: Rows | None) -> None:
        """Lead with the chance of these bars, until another question is asked."""
        result = self.result
        if rows is None:
            self.change(chosen=None)
        elif result is not None and rows[1] <= len(result) and not self.by_hand.is_on:
            chosen = chosen_bars(result, *rows, self.options.view)
            if can_be_chosen(chosen, result.question.kind):
                self.change(chosen=chosen)

    def read_known_cards(self, holding: str, without: str) -> None:
        def step(now: Document) -> Steps[None]:
            table = now.table
            marked = (*table.held, *table.out)

            def read() -> Table:
                asked = request_about(now, now.settings.question, now.settings.given)
                request = with_known_cards(asked, holding, without, marked)
                if request.deal.has_bare_ranks:
                    bind(request)  # It refuses them if their suits would matter.
                return replace(table, held=request.deal.held, out=request.deal.out)

            try:
                with_marks = yield from in_worker(at_once(read))
            except InputError as error:
                self.known_cards_read.emit(error)
            else:
                self.known_cards_read.emit(None)
                yield Edit("Known cards", with_marks)

        self._document.submit(step)

    def deal_example(self, rows: Rows) -> None:
        """Deal a hand with one of these rows' outcomes, from the deck as it is in its turn."""
        if (result := self.result) is None or self.by_hand.is_on:
            return
        outcomes = [result.outcome(at) for at in range(*rows)]
        chosen = " to ".join(dict.fromkeys(map(report.outcome_text, (outcomes[0], outcomes[-1]))))

        def draw(now: Document) -> Job[tuple[Table, str]]:
            table = now.table
            request = replace(request_now(now), seed=draw_seed())
            examples = yield from draw_examples(request, outcomes, 1)
            if not examples:
                raise InputError("No deal has that outcome.")
            dealt = laid_out(table, examples[0], is_named=bool(now.settings.piles.strip()))
            news = f"Dealt an example with the outcome {chosen}."
            if has_repeats(examples[0]):
                in_full = report.example_text(request, examples[0])
                news += f" Each card lies once; in full, {shorten(in_full, LONGEST_NEWS)}"
            return dealt, news

        def step(now: Document) -> Steps[None]:
            table, news = yield from in_worker(draw(now))
            yield Edit("Deal an example", table)
            self._messages.tell(news)

        self._document.submit(step)

    def text(self) -> Job[str]:
        """Return the table of figures and, for a number, the histogram of the deals as text."""
        shown = self.current_answer()
        result = None if self.by_hand.is_on else self.result

        def written() -> Job[str]:
            table = (yield from figures_text(shown.figures)) if shown.figures else shown.words
            if result is None or not result.kept or result.question.kind is not Kind.NUMBER:
                return table
            return (
                f"{table}\n\n{report.histogram_heading(result)}:\n{report.histogram_text(result)}"
            )

        return written()

    def command(self) -> Job[str]:
        self.current_answer()
        if self.by_hand.is_on:
            raise InputError("No command deals by hand. Stop dealing by hand, or copy the results.")
        assert self.result is not None
        # A run that was cancelled is reproduced by asking for just the deals that it made.
        request = replace(self.result.request, deals=self.result.dealt)
        return at_once(lambda: odds_command(request))

    def _follow(self, changed: frozenset[Part | str]) -> None:
        if self.by_hand.is_laying:
            return
        if "question" in changed:
            self.options = replace(self.options, chosen=None)
        if not changed.isdisjoint((Part.DECK, "piles", "from_here")):
            self.by_hand.forget_position()
        if changes_what_is_asked(changed, self._document.value):
            self._run()
        elif not changed.isdisjoint((Part.HANDS, "answer_hidden", "method")):
            self._present()

    def _follow_the_hand(self) -> None:
        if not self.by_hand.is_on and self.by_hand.forget_position():
            self._run()
        else:
            self._present()

    def _run(self) -> None:
        if not self._started:
            return
        self._prepared = None
        self.by_hand.start_over(None)
        self._start(
            _answering(self.by_hand.as_asked(self._document.value), self.options), self._take
        )

    def _take(self, prepared: Prepared) -> None:
        self._prepared = prepared
        chosen = self.options.chosen
        if chosen and self.complete and not len(chosen_rows(prepared.result, chosen)):
            self.options = replace(self.options, chosen=None)  # It can occur no more.
        self.by_hand.take(prepared.result.question)
        self._present()

    def _present(self) -> None:
        if self._prepared is None:
            return
        if self.is_hidden:
            question = self._prepared.result.question
            chosen = self.options.chosen
            reading = chosen_reading(question, chosen)
            shown = hidden_answer(
                reading.asked, reading.dealt, Kind.YES_NO if chosen else question.kind
            )
        else:
            shown = histogram_answer(self._prepared, self._document.value, self.options)
        hand = self.by_hand
        if hand.is_on and hand.sample:
            shown = with_sample(
                shown,
                hand.sample,
                self.result,
                is_falling=hand.is_falling,
                is_laid=hand.is_on_the_table,
            )
        self._show(shown)

    def _refuse(self, error: InputError) -> None:
        self._prepared = None
        self.by_hand.start_over(None)
        super()._refuse(error)

"""A result of the odds as the answer that the window shows."""

from dataclasses import dataclass, replace

import numpy as np

from deckgui.core.figures import Chart, Pictogram
from deckgui.core.table import Table
from deckgui.core.words import counted, listed
from deckgui.files.saved.document import Document, Settings
from deckgui.odds.answers.examples import outcome_key
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.values import Kind
from deckgui.odds.model.term import Name
from deckgui.odds.report import charts
from deckgui.odds.report import text as report
from deckgui.odds.report.chosen import chosen_bars, chosen_rows
from deckgui.odds.report.headlines import Headline, headline
from deckgui.odds.report.summary import is_certain
from deckgui.odds.report.two_way import TwoWayAnswer, two_way
from deckgui.odds.report.view import Chosen, View
from deckgui.odds.report.working.formula import Working
from deckgui.odds.table.known_piles import piles_read
from deckgui.shuffles.methods import METHODS
from deckgui.ui import late
from deckgui.ui.plots.controller import Answer, Explainer, Grouping, Markers, Rows

# More labels than this would cover each other on the plot.
_MOST_MARKED = 4
# A longer table is grouped, into so few rows that the shape of its asterisks is in sight.
_LONGEST_UNGROUPED = 60
_MOST_GROUPS = 24


@dataclass(frozen=True, kw_only=True)
class OddsOptions:
    """How the answer is looked at. Unlike the question, these are saved only in a pin."""

    view: View = View.EXACTLY
    chosen: Chosen | None = None
    log: bool = False
    grouped: bool = True
    slowly: bool = False


@dataclass(frozen=True)
class Prepared:
    """A result made ready in the worker, since a large one takes a while to word and chart."""

    result: Result
    chart: Chart | Pictogram | None
    headline: Headline | None
    summary: str
    pair: TwoWayAnswer | None


def prepare(result: Result, options: OddsOptions) -> Prepared:
    chart: Chart | Pictogram | None = None
    large = headline(result)
    pair = two_way(result)
    lines = report.details(result)
    if len(result) and result.question.kind is Kind.YES_NO:
        is_settled = large and not options.slowly
        chart = charts.pictogram(result) if is_settled else charts.settling(result)
        lines.insert(0, report.yes_no_text(result)[1])
    elif len(result):
        chart = None if pair else charts.histogram(result, options.view)
    return Prepared(result, chart, large, "\n".join(lines), pair)


def _markers(result: Result, table: Table) -> Markers:
    """Return the bars to mark: the first hands' or, for several piles, the whole deal's.

    A mark must not tell what a face-down card is.
    """
    hidden = {at for at, hand in enumerate(table.hands) if not table.face_down.isdisjoint(hand)}
    if _is_of_piles(result) and hidden & piles_read(result.question.measures):
        return []
    first = enumerate(table.hands[:_MOST_MARKED])
    deals = {at + 1: (hand,) for at, hand in first if at not in hidden}
    numbers: dict[int, list[int]] = {}
    for number, hands in ({0: table.hands} if _is_of_piles(result) else deals).items():
        for at in np.flatnonzero(result.keys == outcome_key(result.question, hands)).tolist():
            numbers.setdefault(at, []).append(number)
    if _is_of_piles(result):
        return [(at, "This deal") for at in numbers]
    return [
        (at, f"Hand{'s' * (len(own) > 1)} {listed(list(map(str, own)))}")
        for at, own in numbers.items()
    ]


def _is_of_piles(result: Result) -> bool:
    return len(result.question.piles) > 1


def _marked_outcomes(result: Result, markers: Markers) -> str:
    if not markers or result.request.question == Name("total"):  # The table shows totals itself.
        return ""
    outcomes = [(label, report.outcome_text(result.outcome(at))) for at, label in markers]
    if _is_of_piles(result):
        return f"The deal on the table: {outcomes[0][1]}."
    places = (f"{text} in {hands.lower()}" for hands, text in outcomes)
    return f"On the table: {'; '.join(places)}."


def _ignored_cards(result: Result, table: Table) -> str:
    """Return the words for the known cards on the table that a fresh deal's odds leave out."""
    question = result.question
    places = question.cards.places
    counting = {places[card] for pile in question.piles for card in pile.known}
    seen = {card for hand in table.hands for card in hand}.difference(table.face_down)
    ignored = seen.union(table.placed).difference(counting, result.request.deal.out)
    if not ignored:
        return ""
    return f"For a fresh deal, ignoring the {counted(len(ignored), 'card')} on the table:"


def _explainer(result: Result, view: View, chosen: Chosen | None) -> Explainer:
    def working(rows: Rows | None) -> Working:
        wanted = chosen
        if rows and rows[1] <= len(result):
            if result.question.kind is not Kind.NUMBER:
                return late.working_of(result, rows)
            wanted = chosen_bars(result, *rows, view)
        if wanted is None:
            return late.working_of(result)
        first, last = chosen_rows(result, wanted)[[0, -1]].tolist()
        return late.working_of(result, (first, last + 1))

    # More deals change nothing in the working of an exact answer.
    deals = result.kept if result.no_exact and not result.is_dealing else 0
    return Explainer(
        subject=(result.question, result.no_exact, deals, view),
        working=working,
        name=lambda: late.name_of_working(result),
        # The opening histogram is for newcomers, who need no formula for it.
        is_offered=result.request.question != Name("total"),
    )


def _bars_of(result: Result, chosen: Chosen) -> Rows | None:
    """Return the rows of the bars that stand for these outcomes, or None if none can occur."""
    rows = chosen_rows(result, chosen)
    if not len(rows):
        return None
    first, last = int(rows[0]), int(rows[-1])
    if not chosen.names and None in (chosen.low, chosen.high):  # A running total is one bar.
        first = last = first if chosen.high is None else last
    return first, last + 1


def _status(result: Result, settings: Settings) -> str:
    """Return the status line, which says so if a saved table is biased and its odds are fair."""
    is_apart = result.question.method.is_fair and not METHODS[settings.method].is_fair
    return report.status(result, "fair deal" if is_apart else "deal")


def can_group(result: Result, view: View) -> bool:
    """Return whether the table of figures is long, and its rows can be added up."""
    is_number = result.question.kind is Kind.NUMBER
    return is_number and view is View.EXACTLY and len(result) > _LONGEST_UNGROUPED


def histogram_answer(prepared: Prepared, document: Document, options: OddsOptions) -> Answer:
    result = prepared.result
    table = document.table
    from_here = document.settings.from_here
    markers = _markers(result, table)
    chosen = options.chosen
    bars = _bars_of(result, chosen) if chosen else None
    large = headline(result, chosen) if bars else prepared.headline
    where = ", from here" if from_here and table.is_dealt else ""
    is_number = result.question.kind is Kind.NUMBER
    answer = Answer(
        plot=prepared.chart,
        listed=report.figures(result, options.view if is_number else View.EXACTLY, on_screen=True),
        reading=result.question.reading.asked,
        dealt=result.question.reading.dealt,
        ignored="" if from_here else _ignored_cards(result, table),
        warns_of_ignored=not markers,
        headline=large.figure if large else "",
        note=large.note(where) if large else "",
        status=_status(result, document.settings),
        summary="\n".join(filter(None, (prepared.summary, _marked_outcomes(result, markers)))),
        explainer=_explainer(result, options.view, chosen if bars else None),
        is_of_chosen=bars is not None,
        chosen=bars,
    )
    if pair := prepared.pair:
        return replace(
            answer,
            plot=pair.table,
            headline=pair.verdict.finding,
            note=pair.verdict.evidence,
            hint="Click to deal an example.",
            markers=markers,
        )
    if prepared.chart is None:
        return answer
    if is_certain(result):
        return replace(answer, plot=None, table=report.figures(result))
    if isinstance(prepared.chart, Pictogram):
        return replace(answer, table=prepared.chart.figures, hint="Click to deal an example.")
    if result.question.kind is Kind.YES_NO:
        yes = rows_for(result, outcome=True)
        hint = "Click to deal an example." if yes else ""
        return replace(answer, table=report.figures(result), hint=hint, clicked=lambda _: yes)
    if options.grouped and can_group(result, options.view):
        _, starts = prepared.chart.binned(_MOST_GROUPS)
        answer = replace(
            answer,
            listed=report.figures(result, on_screen=True, starts=starts),
            grouping=Grouping(_MOST_GROUPS, [*starts.tolist(), len(result)]),
        )
    return replace(
        answer,
        plot=replace(prepared.chart, log=options.log),
        hint="Click to deal an example; drag to add up bars.",
        markers=markers,
    )


def rows_for(result: Result, *, outcome: bool) -> Rows | None:
    """Return the row of a yes/no question that has this outcome, if any."""
    return next(((row, row + 1) for row in result.rows_of(outcome).tolist()), None)

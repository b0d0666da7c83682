"""A result of the odds as the answer that the window shows."""

from dataclasses import dataclass, replace

import numpy as np

from deckgui.core.figures import Chart
from deckgui.core.table import Table
from deckgui.core.words import counted
from deckgui.odds.examples import outcome_key
from deckgui.odds.language.values import Kind
from deckgui.odds.present import charts, report
from deckgui.odds.present.charts import View
from deckgui.odds.result import Result
from deckgui.ui.state.controller import Answer, Markers

# More labels than this would cover each other on the plot.
_MOST_MARKED = 4


@dataclass(frozen=True, kw_only=True)
class OddsOptions:
    """How the answer is looked at. Unlike the question, these are not saved."""

    view: View = View.EXACTLY
    log: bool = False
    slowly: bool = False


@dataclass(frozen=True)
class Prepared:
    """A result made ready in the worker, since a large one takes a while to word and chart."""

    result: Result
    chart: Chart | None
    summary: str


def prepare(result: Result, view: View) -> Prepared:
    chart = charts.histogram(result, view) if len(result) else None
    return Prepared(result, chart, "\n".join(report.summary(result)))


def _markers(result: Result, table: Table) -> Markers:
    """Each of the first hands on the table or, for several piles, the deal that they make."""
    deals = {str(n): (hand,) for n, hand in enumerate(table.hands[:_MOST_MARKED], 1)}
    labels: dict[int, list[str]] = {}
    for name, hands in ({"deal": table.hands} if _is_of_piles(result) else deals).items():
        for at in np.flatnonzero(result.keys == outcome_key(result.question, hands)).tolist():
            labels.setdefault(at, []).append(name)
    return [(at, ",".join(names)) for at, names in labels.items()]


def _is_of_piles(result: Result) -> bool:
    return len(result.question.piles) > 1


def _marked_outcomes(result: Result, markers: Markers) -> str:
    if not markers or result.request.question == "total":  # The table shows totals itself.
        return ""
    outcomes = [(label, report.outcome_text(result.outcome(at))) for at, label in markers]
    if _is_of_piles(result):
        return f"The deal on the table: {outcomes[0][1]}."
    places = (f"{text} in hand{'s' * (',' in hands)} {hands}" for hands, text in outcomes)
    return f"On the table: {'; '.join(places)}."


def histogram_answer(prepared: Prepared, table: Table, options: OddsOptions) -> Answer:
    result = prepared.result
    markers = _markers(result, table)
    headline = lead = ""
    if result.question.kind is Kind.TRUTH and prepared.chart:
        headline, lead = report.headline(result)
    elif options.slowly:
        headline = counted(result.dealt, "deal")
    hint = "Click a bar to deal an example; drag over bars for their chance."
    return Answer(
        plot=prepared.chart and replace(prepared.chart, log=options.log),
        reading=result.question.reading.asked,
        dealt=result.question.reading.dealt,
        headline=headline,
        lead=lead,
        summary="\n".join(filter(None, (_marked_outcomes(result, markers), prepared.summary))),
        hint=hint if prepared.chart else "",
        markers=markers,
    )

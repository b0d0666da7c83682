"""The `odds` command."""

from argparse import Namespace
from dataclasses import replace

from deckgui.cli.options import deck_of, name_drawn_seed
from deckgui.cli.output import aligned, as_json, written_cards
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.core.statistics import wilson_interval
from deckgui.odds.answers.examples import Example, draw_examples
from deckgui.odds.answers.result import Result
from deckgui.odds.answers.run import answer
from deckgui.odds.expressions.values import Kind
from deckgui.odds.language.question import bind
from deckgui.odds.language.requests import chosen_request, with_known_cards
from deckgui.odds.model.piles import LONE_PILE
from deckgui.odds.model.request import Request
from deckgui.odds.report import text as report
from deckgui.odds.report.summary import equity_of, exact_mean
from deckgui.odds.report.two_way import two_way
from deckgui.odds.report.working.explain import working_of
from deckgui.shuffles.seeded import plan_batches, seed_value

_COLUMNS_PRINTED = 6  # More would not fit a terminal.


def _odds_request(options: Namespace, notes: list[str]) -> Request:
    new = deck_of(options, notes)
    plan = plan_batches(options.method, options.seed, options.passes)
    if options.deals or options.examples:
        name_drawn_seed(options, plan, notes)
    request = replace(
        chosen_request(
            new,
            options.question,
            given=options.given,
            cards=options.cards,
            piles=options.piles,
            game=options.game,
            wild=options.wild,
            ranking=options.ranking,
        ),
        deals=options.deals,
        seed=plan.seed,
        method=plan.method,
        passes=plan.passes,
    )
    return with_known_cards(request, options.holding, options.without)


def odds(options: Namespace, notes: list[str]) -> Job[str]:
    request = _odds_request(options, notes)
    examples: list[Example] = []
    if options.examples:
        if bind(request).kind is not Kind.YES_NO:
            raise InputError("--examples needs a yes/no question, such as hcp == 37.")
        examples = yield from draw_examples(request, [True], options.examples)
        notes += [] if examples else ["There are no examples: no deal makes the question true."]
    result = yield from answer(request)
    if not options.json:
        deals = (report.example_text(request, each, options.notation) for each in examples)
        working = working_of(result).text if options.working else ""
        parts = (_odds_text(result), _two_way_text(result), working, "\n".join(deals))
        return "\n\n".join(filter(None, parts))
    notes += result.notes
    has_seed = options.deals or options.examples or options.seed is not None
    written = [
        {name: written_cards(request.deck, pile, options) for name, pile in example.items()}
        for example in examples
    ]
    equity = equity_of(result)
    return as_json(
        {
            "deals": result.dealt,
            "kept": result.kept,
            "seed": seed_value(request.seed) if has_seed else None,
            "total": result.total,
            "p_value": result.agreement and result.agreement.p_value,
            "rows": [_odds_row(result, row) for row in range(len(result))],
            "examples": [piles[LONE_PILE] for piles in written]
            if request.deal.is_one_hand
            else written,
            "reading": str(result.question.reading),
            "notes": result.notes,
            **({} if equity is None else {"equity": float(equity)}),
            **_working_keys(result),
            **_two_way_keys(result),
        }
    )


def _working_keys(result: Result) -> dict[str, object]:
    """A bare formula could not say which of several outcomes it is for."""
    working = working_of(result)
    formula = working.formula if result.question.kind is Kind.YES_NO else None
    mean = exact_mean(result)
    ratio = None if mean is None else mean.as_integer_ratio()
    return {"working": formula, "explanation": working.text, "mean": ratio}


def _two_way_keys(result: Result) -> dict[str, object]:
    if not (pair := two_way(result)):
        return {}
    verdict = pair.verdict
    return {"independent": verdict.independent, "independence": verdict.text}


def _two_way_text(result: Result) -> str:
    if not (pair := two_way(result)):
        return ""
    grid = pair.table.grid
    table = (pair.table.key, aligned(grid)) if grid else ()
    return "\n".join((*table, pair.verdict.text))


def _odds_row(result: Result, row: int) -> dict[str, object]:
    count = int(result.counts[row])
    share = count / result.kept if result.kept else None
    cells = {
        "outcome": result.outcome(row),
        "count": count,
        "ways": None if result.ways is None else result.ways[row],
        "probability": share if result.chances is None else result.chances[row],
        "interval": wilson_interval(count, result.kept) if result.kept else None,
    }
    if result.if_fair is not None and result.if_fair.chances is not None:
        cells["probability_if_fair"] = result.if_fair.chances[row]
    return cells


def _odds_text(result: Result) -> str:
    if not len(result):
        body = ""
    elif result.question.kind is Kind.YES_NO:
        body = "\n".join(report.yes_no_text(result))
    elif result.question.kind is Kind.NUMBER and result.kept:
        body = f"{report.histogram_text(result)}\n\n{report.histogram_heading(result)}."
    else:
        body = aligned(report.figures(result), most_columns=_COLUMNS_PRINTED)
    if equity_of(result) is not None:
        body = f"{report.equity_text(result)}\n\n{body}"
    words = [str(result.question.reading), *result.notes, *report.details(result)]
    return "\n\n".join(filter(None, (body, "\n".join(words))))

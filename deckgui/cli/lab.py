"""The commands that judge shuffles: `audit` and `identify`."""

from argparse import Namespace
from functools import partial

from deckgui.audit.lab.experiment import Experiment
from deckgui.audit.lab.studies import EXPERIMENTS, Study
from deckgui.audit.lab.verdicts import findings_table
from deckgui.audit.verdict import MAX_AUDIT_CARDS, audit_method
from deckgui.cli.flags import DEFAULT_SHUFFLES
from deckgui.cli.logs import read_log_argument
from deckgui.cli.options import deck_of, name_drawn_seed
from deckgui.cli.output import aligned, as_json
from deckgui.cli.streams import tell
from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.core.words import listed
from deckgui.files.logs.reading import audit_shuffle_log, read_log
from deckgui.marking.first_order import read_first_order
from deckgui.marking.identify import identify_read_log
from deckgui.shuffles.methods import DEFAULT_METHOD, METHODS
from deckgui.shuffles.seeded import plan_batches


def _warn_of_unused_flags(options: Namespace) -> None:
    """Warn of flags that do not apply. It is done at once, as they may explain a refusal."""
    if options.file is None:
        subject = "a log, and no file is given. For a method, --deck 1xN sets the number of cards"
        given = {
            "--cards": options.cards is not None,
            "--split": options.split,
            "--skip": options.skip,
            "--keep-unshuffled": options.keep_unshuffled,
            "--allow-copies": options.allow_copies,
            "--judge": options.judge,
        }
    else:
        subject = "a method, and a log is given"
        given = {
            "--method": options.method != DEFAULT_METHOD,
            "--seed": options.seed is not None,
            "--passes": options.passes != 1,
            "--shuffles": options.shuffles != DEFAULT_SHUFFLES,
        }
    if unused := [flag for flag, is_given in given.items() if is_given]:
        are = "is" if len(unused) == 1 else "are"
        tell(f"Warning: {listed(unused)} {are} only for judging {subject}.")


def _experiment(options: Namespace, notes: list[str]) -> Job[str]:
    plan = plan_batches(options.method, options.seed, options.passes)
    name_drawn_seed(options, plan, notes)
    experiment = Experiment(
        method=METHODS[plan.method],
        passes=plan.passes,
        size=len(deck_of(options, notes)),
        shuffles=options.shuffles,
        seed=plan.seed,
    )
    shown = yield from EXPERIMENTS[Study(options.show)](experiment)
    figures = shown.figures
    if not options.json:
        return f"{shown.text}\n\n{aligned(figures)}"
    headings = [column.heading for column in figures.columns]
    rows = [figures.row(row) for row in range(figures.count)]
    return as_json({"explanation": shown.text, "columns": headings, "rows": rows})


def audit(options: Namespace, notes: list[str]) -> Job[str]:
    if options.show and options.file is not None:
        raise InputError("--show studies a method, so it takes no file.")
    _warn_of_unused_flags(options)
    if options.show:
        return (yield from _experiment(options, notes))
    if options.file is not None:
        log = yield from read_log_argument(
            options, notes, partial(read_log, most_cards=MAX_AUDIT_CARDS)
        )
        found = yield from audit_shuffle_log(log)
    else:
        size = len(deck_of(options, notes))
        plan = plan_batches(options.method, options.seed, options.passes)
        name_drawn_seed(options, plan, notes)
        method = METHODS[plan.method]
        found = yield from audit_method(method, plan.passes, size, options.shuffles, plan.seed)
    if not options.json:
        lines = [found.explanation, *found.notes]
        if found.distance is not None:
            lines.append(f"With ideal numbers, its distance from fair is {found.distance:.4g}.")
        return "\n".join([*lines, "", aligned(findings_table(found), right=False)])
    return as_json(
        {
            "size": found.size,
            "shuffles": found.shuffles,
            "shown": found.shown,
            "verdict": found.verdict,
            "explanation": found.explanation,
            "notes": found.notes,
            "tests": [{"name": test.name, "p_value": test.p_value} for test in found.tests],
            "likely": found.likely,
            "distance": found.distance,
            "matrix_is_exact": found.matrix_is_exact,
            "matrix": found.matrix.tolist(),
        }
    )


def identify(options: Namespace, notes: list[str]) -> Job[str]:
    log = yield from read_log_argument(options, notes, read_first_order)
    notes.append(log.summary)
    found = yield from identify_read_log(log, options.seed, options.passes)
    if not options.json:
        return found.explanation
    nearest = {"nearest": found.nearest, "first_difference": found.first_difference}
    return as_json({"matches": found.matches, **nearest, "explanation": found.explanation})

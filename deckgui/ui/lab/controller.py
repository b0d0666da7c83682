"""The state of the shuffle lab: the experiment or the log in hand, and the answer."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from deckgui.audit import theory
from deckgui.audit.lab.experiment import Exhibit, Experiment
from deckgui.audit.lab.studies import EXPERIMENTS, Study
from deckgui.audit.lab.verdicts import audit_exhibit
from deckgui.audit.verdict import MAX_AUDIT_ORDERS, audit_deals
from deckgui.core.deck import MAX_CARDS, Deck
from deckgui.core.diagrams import Listing
from deckgui.core.errors import InputError, Reading
from deckgui.core.jobs import Job, at_once
from deckgui.core.words import read_count
from deckgui.files.command_lines import command_line, deck_options
from deckgui.files.exports import figures_text
from deckgui.files.logs.log import Corrections, Judged, ShuffleLog, Split, texts_to_skip
from deckgui.files.logs.reading import read_log
from deckgui.marking.first_order import read_first_order
from deckgui.marking.identify import Identification, identify_read_log
from deckgui.odds.report.working.formula import Working
from deckgui.shuffles.methods import METHODS
from deckgui.shuffles.seeded import draw_seed
from deckgui.ui.changed_fields import changed_fields
from deckgui.ui.document.open_document import OpenDocument, Part
from deckgui.ui.plots.controller import Answer, Controller, Explainer, Rows

FEWEST_CARDS = 2
INFERRED_CARDS = 0
# Three cards have six orders, few enough to read each one's ways.
_TINY_DECK = 3


class LogTask(Enum):
    AUDIT = auto()
    IDENTIFY = auto()


_INVITATIONS: dict[Study | LogTask, str] = {
    LogTask.AUDIT: "Open, paste or drop what your program printed: whole orders or only the first "
    "cards of each, in any notation. 2,000 orders catch the common mistakes.",
    LogTask.IDENTIFY: "Open, paste or drop one shuffled order, and type the seed that made it.",
}


@dataclass(frozen=True, kw_only=True)
class LabOptions:
    show: Study | LogTask = Study.LANDING
    method: str
    passes: int = 1
    size: int
    shuffles: str = "100,000"
    seed: str
    # A file, or pasted text.
    log: Path | str | None = None
    log_seed: str = ""
    # Corrections to its reading.
    log_cards: int = INFERRED_CARDS
    log_split: Split | None = None
    log_deck: bool = False  # whether it is the one on the table
    log_skip: str = ""
    log_keeps_unshuffled: bool = False
    log_judge: Judged | None = None
    log_allows_copies: bool = False

    @property
    def takes_logs(self) -> bool:
        return isinstance(self.show, LogTask)

    @property
    def task(self) -> Study | LogTask:
        """What is run for `show`: a bias is mapped exactly where that is known.

        A fair method's exact map is blank, and its simulation shows what noise looks like.
        """
        method = METHODS[self.method]
        is_exact = not method.is_fair and theory.has_exact_matrix(method, self.size)
        return Study.EXACT_LANDING if self.show is Study.LANDING and is_exact else self.show

    @property
    def most_cards(self) -> int:
        return theory.MOST_CARDS_FOR_ORDERS if self.show is Study.ORDERS else MAX_CARDS

    @property
    def log_name(self) -> str:
        if self.log is None:
            return ""
        return self.log.name if isinstance(self.log, Path) else "Pasted text"

    def corrections(self, table_deck: Deck) -> Corrections:
        return Corrections(
            cards=None if self.log_cards == INFERRED_CARDS else self.log_cards,
            deck=table_deck if self.log_deck else None,
            split=self.log_split,
            skip=texts_to_skip(self.log_skip),
            keep_unshuffled=self.log_keeps_unshuffled,
            judge=self.log_judge,
            allow_copies=self.log_allows_copies,
        )

    def uncorrected(self) -> "LabOptions":
        return replace(
            self,
            log_cards=INFERRED_CARDS,
            log_split=None,
            log_deck=False,
            log_skip="",
            log_keeps_unshuffled=False,
            log_judge=None,
            log_allows_copies=False,
        )

    def experiment(self) -> Experiment:
        # An exact map hides the number of shuffles, which must then not be refused.
        is_exact = self.task is Study.EXACT_LANDING
        return Experiment(
            method=METHODS[self.method],
            passes=self.passes,
            size=self.size,
            shuffles=read_count(LabOptions.shuffles if is_exact else self.shuffles, "Shuffles"),
            seed=self.seed,
        )


def _judge(log: ShuffleLog, name: str) -> Job[Exhibit]:
    audit = yield from audit_deals(log.deals)
    audit = replace(audit, notes=(" ".join((*log.notes, *audit.notes)),))
    return (yield from audit_exhibit(audit, name))


def _paths_explainer(paths: Listing) -> Explainer:
    """Return a working that lists a shuffle's paths, and marks those of the chosen bars."""

    def working(rows: Rows | None) -> Working:
        return Working(diagrams=(paths.marking(range(*rows) if rows else ()),))

    return Explainer(subject=paths, working=working)


def _exhibit_answer(exhibit: Exhibit) -> Answer:
    if paths := exhibit.paths:
        return Answer(
            plot=exhibit.plot,
            summary=exhibit.text,
            hint=f"{exhibit.plot.caption}. Working lists every path.",
            explainer=_paths_explainer(paths),
        )
    headline = exhibit.verdict.capitalize()
    return Answer(
        plot=exhibit.plot,
        table=exhibit.figures,
        headline=headline,
        lead=exhibit.text.removeprefix(f"{headline}. ") if headline else "",
        summary="" if headline else exhibit.text,
        hint=f"{exhibit.plot.caption}. Point at the plot to read it.",
    )


def _experiment_command(study: Study, trial: Experiment) -> str:
    is_verdict = study is Study.VERDICT
    options: dict[str, object] = {
        "show": None if is_verdict else study.value,
        "method": trial.method.name,
        "seed": trial.seed,
        "passes": trial.passes if trial.passes > 1 else None,
        "deck": f"1x{trial.size}",
        # A verdict in the window stops at this many, however many were asked for.
        "shuffles": min(trial.shuffles, MAX_AUDIT_ORDERS) if is_verdict else trial.shuffles,
    }
    return command_line("audit", options)


def _correction_flags(corrections: Corrections) -> dict[str, object]:
    flags: dict[str, object] = {}
    if deck := corrections.deck:
        flags = deck_options(deck)
        flags["deck"] = deck.source and deck.source.spec  # Left out, even standard is inferred.
    return flags | {
        "cards": corrections.cards,
        "split": corrections.split and corrections.split.value,
        "skip": "|".join(corrections.skip),
        "keep-unshuffled": corrections.keep_unshuffled,
        "judge": corrections.judge and corrections.judge.value,
        "allow-copies": corrections.allow_copies,
    }


def _command(options: LabOptions, corrections: Corrections) -> str:
    if isinstance(options.task, Study):
        return _experiment_command(options.task, options.experiment())
    if not isinstance(options.log, Path):
        raise InputError("A command needs the log in a file; open one first.")
    flags = _correction_flags(corrections)
    if options.show is LogTask.AUDIT:
        return command_line("audit", flags, str(options.log))
    return command_line("identify", {"seed": options.log_seed.strip()} | flags, str(options.log))


class LabController(Controller):
    # The names of the options that changed.
    options_changed = Signal(object)
    seed_wanted = Signal()
    reading_changed = Signal()

    def __init__(self, document: OpenDocument, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._in_view = False
        self._due = True
        self.reading: ShuffleLog | None = None
        self._read_with = Corrections()
        self._read_for = LogTask.AUDIT
        self._deck_size = len(document.table.deck)
        self.options = LabOptions(
            method=document.settings.method,
            size=max(FEWEST_CARDS, self._deck_size),
            seed=draw_seed(),
        )
        document.watch(self._follow_deck, Part.DECK)
        document.watch(self._follow_method, "method")

    def set_in_view(self, in_view: bool) -> None:
        """Note whether the lab is in view. A change is run only once it is."""
        self._in_view = in_view
        if in_view and self._due:
            self._run()

    def change(self, **changes: Any) -> None:
        if self._set_options(replace(self.options, **changes)):
            self._run()

    def run_again(self) -> None:
        self.change(seed=draw_seed())

    def take_log(self, source: Path | str) -> None:
        show = self.options.show if self.options.takes_logs else LogTask.AUDIT
        log = source.absolute() if isinstance(source, Path) else source
        options = self.options if log == self.options.log else self.options.uncorrected()
        self._set_reading(None)  # The same file may hold something new.
        self._set_options(replace(options, show=show, log=log))
        self._run()

    def choose(self, reading: Reading) -> None:
        """Read the log as one of an error's readings says, which is a flag of the command."""
        match reading.split():
            case ["--cards", cards]:
                self.change(log_cards=int(cards))
            case ["--split", split]:
                self.change(log_split=Split(split))
            case ["--judge", judged]:
                self.change(log_judge=Judged(judged))
            case ["--allow-copies"]:
                self.change(log_allows_copies=True)

    def text(self) -> Job[str]:
        shown = self.current_answer()
        words = shown.words
        if self.reading and self.options.takes_logs:
            words += f"\n{self.reading.summary}"
        if shown.figures and shown.figures.count:
            return figures_text(shown.figures, words)
        return at_once(lambda: words)

    def command(self) -> Job[str]:
        self.current_answer()
        if not self.complete:
            raise InputError("A command gives the whole run; let this one end first.")
        options = self.options
        corrections = self._read_with
        return at_once(lambda: _command(options, corrections))

    def _set_options(self, options: LabOptions) -> bool:
        """Take these options, and return whether any changed."""
        if options.show is not self.options.show:
            options = self._fitted_to_show(options)
        names = changed_fields(self.options, options)
        self.options = options
        if names:
            self.options_changed.emit(names)
        return bool(names)

    def _fitted_to_show(self, options: LabOptions) -> LabOptions:
        if options.show is Study.ORDERS:
            options = replace(options, size=_TINY_DECK)
        elif self.options.show is Study.ORDERS:
            options = replace(options, size=max(FEWEST_CARDS, self._deck_size))
        if options.show is LogTask.IDENTIFY and not options.log_seed:
            options = replace(options, log_seed=self._document.settings.seed)
        return options

    def _follow_deck(self) -> None:
        """Take the deck's size if that has changed. Otherwise a size typed in the lab stays."""
        old_size = self._deck_size
        self._deck_size = len(self._document.table.deck)
        if self._deck_size != old_size and self.options.show is not Study.ORDERS:
            self.change(size=max(FEWEST_CARDS, self._deck_size))
        if self.options.takes_logs and self._corrections() != self._read_with:
            self._run()

    def _follow_method(self) -> None:
        """Take the table's method. A log does not depend on it, and is not read again."""
        options = replace(self.options, method=self._document.settings.method)
        if self._set_options(options) and not options.takes_logs:
            self._run()

    def _corrections(self) -> Corrections:
        return self.options.corrections(self._document.table.deck)

    def _set_reading(self, log: ShuffleLog | None) -> None:
        self.reading = log
        self.reading_changed.emit()

    def _run(self) -> None:
        options = self.options
        self._set_error(None)
        self._due = not self._in_view
        if self._due:
            self._clear("")
        elif isinstance(options.task, Study):
            try:
                self._start(EXPERIMENTS[options.task](options.experiment()), self._take_exhibit)
            except InputError as error:
                self._refuse(error)
        elif options.log is None:
            self._clear(_INVITATIONS[options.show])
        elif self.reading is None or (self._corrections(), options.show) != (
            self._read_with,
            self._read_for,
        ):
            self._read_with, self._read_for = self._corrections(), options.task
            self._set_reading(None)
            read = read_log if options.show is LogTask.AUDIT else read_first_order
            self._start(read(options.log, self._read_with), self._take_reading)
        else:
            self._use(self.reading)

    def _take_reading(self, log: ShuffleLog) -> None:
        self._set_reading(log)
        if log.deals.count == 1 and self.options.show is LogTask.AUDIT:
            self.change(show=LogTask.IDENTIFY)  # One order can be checked, but not judged.
        else:
            self._use(log)

    def _use(self, log: ShuffleLog) -> None:
        options = self.options
        if options.show is LogTask.AUDIT:
            self._start(_judge(log, options.log_name), self._take_exhibit)
        elif options.log_seed.strip():
            self._start(identify_read_log(log, options.log_seed), self._take_match)
        else:
            self._clear("Now type the seed that made this order.")
            self.seed_wanted.emit()

    def _take_exhibit(self, exhibit: Exhibit) -> None:
        self._show(_exhibit_answer(exhibit))

    def _take_match(self, found: Identification) -> None:
        headline = METHODS[found.matches[0]].title if found.matches else "No match"
        self._show(Answer(headline=headline, lead=found.explanation))

    def _refuse(self, error: InputError) -> None:
        self._clear("" if error.field else _INVITATIONS.get(self.options.show, ""))
        self._set_error(error)

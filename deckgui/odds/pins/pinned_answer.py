"""A pin as it is shown: its label, its colour and its figure."""

from dataclasses import dataclass

from deckgui.core.words import counted
from deckgui.odds.answers.result import Result
from deckgui.odds.expressions.values import Kind
from deckgui.odds.pins.pin import Pin
from deckgui.odds.pins.solving import MOST_SPREAD, Solution
from deckgui.odds.report.summary import estimate_of, summarise
from deckgui.odds.report.text import figure_text
from deckgui.odds.report.two_way import two_way


@dataclass(frozen=True)
class PinnedAnswer:
    """The pin at `index` among them all, with its solution so far."""

    pin: Pin
    index: int
    label: str
    solution: Solution
    # A place in the palette: its index, unless a plot needs another.
    colour: int
    # It is a lesson's question whose answer the class has yet to see.
    is_withheld: bool = False

    @property
    def kind(self) -> Kind | None:
        return self.solution.first.question.kind if self.solution.results else None

    @property
    def can_spread(self) -> bool:
        """Whether it is a curve of means that has a distribution to show for each step."""
        sweep = None if self.pin.across else self.pin.sweep
        return sweep is not None and self.kind is Kind.NUMBER and len(sweep.steps) <= MOST_SPREAD

    @property
    def figure(self) -> str:
        """The chance, the mean or the likeliest outcome; for a sweep, at each of its ends."""
        solution = self.solution
        if self.is_withheld:
            return "?"
        if not solution.is_complete:
            return "…"
        if solution.problem:
            return "no answer"
        results = list(solution.results.values())
        if self.pin.across:  # A table has no ends, so it gives its least and its greatest.
            results.sort(key=lambda result: estimate_of(result).value)
        first, *later = results
        ends = (" to " if self.pin.across else " → ").join(map(_figure, (first, *later[-1:])))
        return "mean " * (self.kind is Kind.NUMBER) + ends + " simulated" * (not solution.is_exact)

    @property
    def dealt(self) -> str:
        """The deal in words, with what a sweep changes."""
        return f"{self.solution.reading.dealt} {self.solution.varied}".strip()

    @property
    def description(self) -> str:
        deck, seed = self.pin.request.deck, self.pin.request.seed
        lines = [self.label, self.pin.note, self.solution.problem]
        lines += [self.solution.reading.asked, self.dealt] if self.solution.results else []
        lines += [f"{deck.name}, {counted(len(deck), 'card')}; seed {seed}."]
        return "\n".join(filter(None, lines))


def _figure(result: Result) -> str:
    pair = two_way(result)
    return pair.verdict.finding.lower() if pair else figure_text(summarise(result))

"""The comparison of the pins as the answer that the window shows."""

from deckgui.odds.pins.comparison import Comparison
from deckgui.odds.pins.pinned_answer import PinnedAnswer
from deckgui.ui.classroom.answers import hidden_answer
from deckgui.ui.plots.controller import Answer


def withheld_answer(entry: PinnedAnswer) -> Answer | None:
    """Return a pin's hidden answer, or None until its kind of question is known."""
    if entry.kind is None:
        return None
    return hidden_answer(entry.solution.reading.asked, entry.dealt, entry.kind)


def compared_answer(comparison: Comparison, *, is_hidden: bool) -> Answer:
    if is_hidden:
        return hidden_answer(comparison.asked, comparison.dealt)
    notes = (f"{entry.label}: {entry.pin.note}" for entry in comparison.shown if entry.pin.note)
    return Answer(
        plot=comparison.chart,
        reading=comparison.asked,
        dealt=comparison.dealt,
        headline=comparison.headline,
        note=comparison.note,
        lead="\n".join(filter(None, (comparison.steps, *comparison.remarks))),
        status=comparison.exactness,
        summary="\n".join(notes),
    )

"""Whether cards are printed as `deckgui shuffle` prints them: one a line, in one notation."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from deckgui.core.notation import NOTATIONS
from deckgui.core.words import quoted
from deckgui.marking.card_bytes import card_text
from deckgui.marking.outputs import Output, PrintedCard


@dataclass(frozen=True)
class LayoutFault:
    """One way in which the printing differs from the layout that was asked for."""

    place: int  # the first card that shows it, from 1
    message: str


def _notation_faults(
    cards: dict[int, PrintedCard], wanted: dict[int, str], notation: str
) -> Iterator[LayoutFault]:
    wrong = [place for place, text in wanted.items() if cards[place].text != text.strip()]
    if not wrong:
        return
    place = wrong[0]
    example = f"{quoted(cards[place].text)} should be {quoted(wanted[place])}"
    for other in NOTATIONS:
        written = (card_text(cards[at].card, other).strip() == cards[at].text for at in wanted)
        if all(written):
            yield LayoutFault(place, f"The notation is {other}, not {notation}: {example}.")
            return
    yield LayoutFault(place, f"The cards are not written in the {notation} notation: {example}.")


def _padding_faults(before: dict[int, str], wanted: dict[int, str]) -> Iterator[LayoutFault]:
    pads = {place: text[: len(text) - len(text.lstrip())] for place, text in wanted.items()}
    wrong = [place for place, pad in pads.items() if before[place] != pad]
    # One space after a prompt may be the prompt's or the card's, so it decides nothing alone.
    if wrong in ([], [1]):
        return
    place = wrong[0]
    example = f"{quoted(before[place] + wanted[place].strip())} should be {quoted(wanted[place])}"
    if any(before[place] for place in wanted if place > 1):
        yield LayoutFault(place, f"The cards are padded with the wrong spaces: {example}.")
    else:
        yield LayoutFault(
            place, f"The faces are not padded (right-justified) to two places: {example}."
        )


def layout_faults(output: Output, notation: str) -> list[LayoutFault]:
    """Return how an output's layout differs from one card a line in this notation.

    Text before the first card, lines after the last, and spaces that end a line are free.
    """
    cards = dict(enumerate(output.printed, 1))
    wanted = {
        place: text for place, each in cards.items() if (text := card_text(each.card, notation))
    }
    faults = list(_notation_faults(cards, wanted, notation))
    gaps = {place: b.line - a.line for place, (a, b) in enumerate(pairwise(output.printed), 2)}
    if shared := [place for place, gap in gaps.items() if gap == 0]:
        return [
            *faults,
            LayoutFault(shared[0], "The cards share lines. Print one card on each line."),
        ]
    before = {place: output.lines[each.line][: each.start] for place, each in cards.items()}
    if prompt := before[1].rstrip():
        before[1] = before[1].removeprefix(prompt).removeprefix(" ")
    if faults:
        return faults
    for place, each in cards.items():
        line = output.lines[each.line]
        if place in wanted and (before[place] + line[each.start + len(each.text) :]).strip():
            return [LayoutFault(place, f"There is more on a line than its card: {quoted(line)}.")]
    if apart := [place for place, gap in gaps.items() if gap > 1]:
        faults.append(LayoutFault(apart[0], "There are blank or other lines between the cards."))
    return [*faults, *_padding_faults(before, wanted)]

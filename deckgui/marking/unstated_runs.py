"""The runs in an output that does not say where one ends and the next begins."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from deckgui.core.jobs import Job
from deckgui.marking.assignment import AnswerKey, Assignment, Fit
from deckgui.marking.card_bytes import DECK_SIZE, NEW_DECK
from deckgui.marking.outputs import Output, PrintedCard
from deckgui.marking.printed_decks import split_shuffles
from deckgui.marking.runs import Run, read_deck
from deckgui.shuffles.seeded import NO_SHUFFLE

_NOT_MARKED = "A further run, with a seed that was not asked for, is not marked."


def unstated_runs(
    run: Run, assignment: Assignment, key: AnswerKey, *, is_only: bool
) -> Job[list[Run]]:
    """Cut an output into runs. If it is the student's only one, expect a run for every seed."""
    wanted = len(assignment.seeds) if is_only else 1
    shuffles = split_shuffles(run.output, with_new_deck=is_only and NO_SHUFFLE in assignment.seeds)
    if len(shuffles) < wanted:
        return _cut_evenly(run, assignment.seeds)
    if len(shuffles) == 1:
        return [run]
    outputs, headings = zip(*shuffles, strict=True)
    runs = list(map(Run, outputs))
    if all(a.printed[-1].line < b.printed[0].line for a, b in pairwise(outputs)):
        # In the whole text, the first cards after their prompts may have passed for a counter.
        alone = _read_separately(
            run, [each.printed[-1] for each in outputs[:-1]], assignment.seeds[0]
        )
        runs = alone if len(alone) == len(runs) else runs
    if len(runs) == wanted:
        return runs
    groups, is_any_left_out = yield from _runs_asked_for(runs, headings, wanted, assignment, key)
    if len(groups) == 1 and not is_any_left_out:
        return [run]
    *others, last = map(_joined, groups)
    if is_any_left_out:
        last = replace(last, remark=f"{last.remark} {_NOT_MARKED}".strip())
    return [Run(output, None if others else run.stated) for output in (*others, last)]


def _read_separately(run: Run, last_cards: Sequence[PrintedCard], seed: str) -> list[Run]:
    """Cut the text after the line of each of these cards, and read each piece by itself."""
    lines = run.output.lines
    ends = [0, *(card.line + 1 for card in last_cards), len(lines)]
    pieces = ("\n".join(lines[start:stop]) for start, stop in pairwise(ends))
    return [Run(output) for piece in pieces if (output := read_deck(piece, seed))]


def _joined(pieces: Sequence[Run]) -> Output:
    """Return the pieces as one output, with their lines numbered on."""
    lines: list[str] = []
    printed: list[PrintedCard] = []
    for piece in pieces:
        printed += [each._replace(line=each.line + len(lines)) for each in piece.output.printed]
        lines += piece.output.lines
    return replace(pieces[-1].output, lines=lines, printed=printed)


def _runs_asked_for(
    runs: Sequence[Run],
    headings: Sequence[str],
    wanted: int,
    assignment: Assignment,
    key: AnswerKey,
) -> Job[tuple[list[list[Run]], bool]]:
    """Group more decks than there are seeds into runs, and say whether any was left out.

    A whole deck that shows no seed, and is headed like the one before, is a run with a seed of the
    student's own, and is left out. Any other deck is more output of the run before, such as
    a second shuffle.
    """
    seeds = []
    for run in runs:
        fit = yield from key.first_fit(
            run, assignment.methods, assignment.seeds, Fit.WITH_A_MISTAKE
        )
        seeds.append(fit and fit[1])
    missing = wanted - len(set(filter(None, seeds)))
    if missing == wanted == 1:
        return [list(runs)], False
    # Decks before the first run are other output, and belong to it.
    first = 0 if missing > 0 else next(at for at, seed in enumerate(seeds) if seed)
    groups = [list(runs[: first + 1])]
    last_seed = seeds[first]
    missing -= not last_seed
    is_any_left_out = False
    for at in range(first + 1, len(runs)):
        run, seed = runs[at], seeds[at]
        is_like_last = headings[at - 1].endswith(headings[at])
        if (seed != last_seed) if seed else (missing > 0):
            groups.append([run])
            last_seed = seed
            missing -= not seed
        elif not seed and is_like_last and sorted(run.deck) == list(NEW_DECK):
            is_any_left_out = True
        else:
            groups[-1].append(run)
    return groups, is_any_left_out


def _cut_evenly(run: Run, seeds: Sequence[str]) -> list[Run]:
    """Cut an output that states no seed into a run for each, if its cards divide that way."""
    printed = run.output.printed
    share, spare = divmod(len(printed), len(seeds))
    is_in_columns = NEW_DECK in (run.output.cards[::2], run.output.cards[1::2])
    if spare or share <= DECK_SIZE // 2 or is_in_columns:
        return [run]
    runs = _read_separately(run, printed[share - 1 : -1 : share], seeds[0])
    # One run may print the new deck and then the shuffled one.
    new_decks = sum(each.deck == NEW_DECK for each in runs)
    is_sound = len(runs) == len(seeds) and new_decks in (seeds.count(NO_SHUFFLE), len(runs))
    return runs if is_sound else [run]

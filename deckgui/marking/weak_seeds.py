"""Seeds under which a mistake happens to give the right order."""

from collections.abc import Sequence
from dataclasses import replace

from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Shuffle
from deckgui.core.words import counted, listed
from deckgui.marking.card_bytes import DECK_SIZE
from deckgui.marking.programs import right_program, run
from deckgui.marking.shuffle_mistakes import Mistake, MistakeCatalogue
from deckgui.shuffles.seeded import NO_SHUFFLE, seed_value, takes_seed

_SEEDS_TRIED = 20


def _undetected(shuffle: Shuffle, among: Sequence[Mistake] | None = None) -> list[Mistake]:
    """Return the mistakes, `among` these or all, that give the right order under this shuffle."""
    if among is None:
        catalogue = MistakeCatalogue(shuffle, DECK_SIZE)
        among = list(
            {m.message: m for m in (*catalogue.unseeded(), *catalogue.mistakes())}.values()
        )
    right = right_program(shuffle, DECK_SIZE)
    order = run(right)
    return [mistake for mistake in among if run(replace(right, **mistake.changes)) == order]


def _nearby(shuffle: Shuffle) -> list[Shuffle]:
    """Return the same shuffle with seeds near its own."""
    value = seed_value(shuffle.seed)
    steps = range(1, _SEEDS_TRIED + 1)
    if isinstance(value, int):
        seeds = [str(value + sign * step) for sign in (1, -1) for step in steps]
    else:
        seeds = [f"{shuffle.seed}{step}" for step in steps]
    taken = [seed for seed in seeds if takes_seed(shuffle.method, seed)]
    return [replace(shuffle, seed=seed) for seed in taken[:_SEEDS_TRIED]]


def seed_caution(shuffles: Sequence[Shuffle]) -> Job[str]:
    """Return a warning if some mistake gives the right order with every one of these seeds.

    What no seed can show is another way to write the right program, and is not mentioned.
    """
    shuffle, *more = [each for each in shuffles if each.seed != NO_SHUFFLE] or shuffles
    undetected = _undetected(shuffle)
    for other in more:
        undetected = _undetected(other, undetected)
    others = _nearby(shuffle)
    harmless = undetected
    for other in others:
        yield Progress(0)
        harmless = harmless and _undetected(other, harmless)
    missed = [mistake for mistake in undetected if mistake not in harmless]
    if not missed:
        return ""
    seeds = listed([each.seed for each in (shuffle, *more)])
    warning = (
        f"{f'Seeds {seeds} are' if more else f'Seed {seeds} is'} a weak test. A program with this "
        f"mistake would still be marked right: “{missed[0].message}”"
    )
    if len(missed) > 1:
        warning += f" {counted(len(missed) - 1, 'other mistake')} would pass too."
    for other in others:
        yield Progress(0)
        if not _undetected(other, missed) and len(_undetected(other)) <= len(harmless):
            return f"{warning} Next time, give the class seed {other.seed}."
    return warning

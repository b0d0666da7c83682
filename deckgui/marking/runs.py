"""The runs of a program in a file, and what the file says of their seeds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from deckgui.core.errors import InputError
from deckgui.marking.card_bytes import DECK_SIZE, NEW_DECK
from deckgui.marking.outputs import Output, read_output
from deckgui.marking.printed_decks import final_deck
from deckgui.shuffles.seeded import read_seed

# The number in "Seed: 7", "with seed 7", "$ ./shuffle 7" or "u 7", or the "n" typed for no shuffle.
_STATED_SEED = re.compile(
    r"(?:(?<![a-z])seed(?: (?:is|was|of|used|value|number))?[_ :=?]*"
    r"|(?:^|[:\"'] ?|echo )u +"
    r"|[$%>] +(?:\.[/\\]|java |python3? )\S+ +)(-?[0-9]{1,20})(?![0-9]|[-.][0-9])"
    r"|seed\W{1,6}(n)[ \r]*$",
    re.IGNORECASE | re.MULTILINE,
)
_SEED_IN_NAME = re.compile(r"seed[-_= ]*([0-9]{1,20})", re.IGNORECASE)


@dataclass(frozen=True)
class Run:
    """What one run printed, and the seed that its text or its file's name states, if any.

    `numbers` are all the numbers in that name, any of which may be the seed.
    """

    output: Output
    stated: str | None = None
    numbers: tuple[str, ...] = ()

    @cached_property
    def deck(self) -> bytes:
        """The shuffled deck, without any other cards that were printed."""
        cards = self.output.cards
        return cards if len(cards) <= DECK_SIZE else final_deck(self.output, NEW_DECK).cards

    def shows(self, order: bytes) -> bool:
        # A new deck that is printed beside a shuffled one is not the run's result.
        return self.deck == order or (order != NEW_DECK and order in self.output.cards)


def read_deck(text: str, seed: str) -> Output | None:
    """Read a part of a file, or return None if it has less than half a deck."""
    try:
        output = read_output(text, seed)
    except InputError:
        return None
    return output if len(output.printed) > DECK_SIZE // 2 else None


def _stated_seeds(text: str, seeds: Sequence[str]) -> list[tuple[int, str]]:
    """Return each seed that differs from the one stated before, and where its line starts."""
    stated: list[tuple[int, str]] = []
    for found, following in pairwise([*_STATED_SEED.finditer(text), None]):
        assert found
        seed = read_seed(found[1] or found[2])
        if stated and seed == stated[-1][1]:
            continue
        if seed not in seeds:
            # Where typing is not echoed, the number after "Seed: " is the first card.
            rest = read_deck(text[found.end() : following and following.start()], seed)
            if rest and len(rest.printed) % DECK_SIZE == DECK_SIZE - 1:
                continue
        stated.append((text.rfind("\n", 0, found.end()) + 1, seed))
    return stated


def read_runs(text: str, name: str, seeds: Sequence[str]) -> list[Run]:
    """Read a file, cutting it wherever it states another seed. `seeds` are those asked for."""
    stated = _stated_seeds(text, seeds)
    its_seeds = [seed for _, seed in stated]
    if len(stated) > 1:
        starts = [0, *(start for start, _ in stated), len(text)]
        parts = [text[start:stop] for start, stop in pairwise(starts)]
        seeds_follow = read_deck(parts[0], its_seeds[0]) and not read_deck(parts[-1], its_seeds[-1])
        pairs = zip(parts[:-1] if seeds_follow else parts[1:], its_seeds, strict=True)
        runs = [Run(output, seed) for part, seed in pairs if (output := read_deck(part, seed))]
        if len(runs) > 1:
            return runs
    said = [*its_seeds, *map(read_seed, _SEED_IN_NAME.findall(name))]
    seed = next((each for each in said if each in seeds), said[0] if said else None)
    numbers = tuple(map(read_seed, re.findall("[0-9]+", name)))
    echoed = (each for each in (seed, *seeds) if each and each in text)
    return [Run(read_output(text, next(echoed, seeds[0])), seed, numbers)]

"""What a class was asked to do, and how near an output comes to that or to something like it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from deckgui.core.errors import InputError
from deckgui.core.jobs import Job
from deckgui.core.words import quoted
from deckgui.marking.card_bytes import DECK_SIZE, NEW_DECK
from deckgui.marking.runs import Run
from deckgui.marking.search import MistakeSearch
from deckgui.shuffles.methods import CLASSROOM_METHOD, METHODS, find_method
from deckgui.shuffles.moves import NAIVE_SWAP
from deckgui.shuffles.seeded import NO_SHUFFLE, plan_shuffle, takes_seed
from deckgui.shuffles.shuffling import shuffled_order

MAX_SEEDS = 20
_LISTED_SEED = re.compile(r"(?:u\s+)?[+-]?[0-9]+|n\b", re.IGNORECASE)
_SEED_LIST = re.compile(rf"\s*(?:(?:{_LISTED_SEED.pattern})(?:[\s,;]+|$))+", re.IGNORECASE)
_THOUSANDS = re.compile(r"\s*[0-9]{1,3}(?:,[0-9]{3})+\s*")
# The classroom loop, in each language and on each system.
CLASSROOM_LOOPS = tuple(
    name
    for name, method in METHODS.items()
    if method.move is NAIVE_SWAP and not method.numbers.takes_text
)
# A mistake in one of these leaves an order that says nothing of the generator or the seed.
_GENERATOR_FIELDS = {"numbers", "seed", "seeding"}


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """What a class was set: to shuffle once with each of the `seeds`, by any of the `methods`.

    The first method is the one asked for. Unless it `is_settled`, a class that plainly used another
    gets a question in place of marks. If it `is_chosen`, one student is no class.
    """

    methods: tuple[str, ...]
    seeds: tuple[str, ...]
    notation: str | None = None
    is_chosen: bool = False
    is_settled: bool = False

    @classmethod
    def read(
        cls,
        seeds: Sequence[str],
        *,
        method: str | None = None,
        accept: str | None = None,
        notation: str | None = None,
    ) -> "Assignment":
        """Check an assignment as it was typed. `accept` lists methods, and overrides `method`."""
        names = accept.split(",") if accept else [method or CLASSROOM_METHOD]
        methods = tuple(dict.fromkeys(find_method(name).name for name in names))
        return cls(
            methods=methods,
            seeds=_read_seeds(seeds, methods),
            notation=notation,
            is_chosen=bool(method),
            is_settled=bool(accept),
        )


def _read_seeds(typed: Sequence[str], methods: Sequence[str]) -> tuple[str, ...]:
    """Check the seeds as they were typed. Where they must be numbers, one text may list several."""
    seeds: list[str] = []
    for text in typed:
        if METHODS[methods[0]].numbers.takes_text or not _SEED_LIST.fullmatch(text):
            seeds.append(text)
        elif _THOUSANDS.fullmatch(text):
            raise InputError(
                f"Is {quoted(text)} one seed or several? Write one seed without commas, or put a "
                "space after each comma.",
                "seed",
            )
        else:
            seeds += _LISTED_SEED.findall(text)
    plans = [plan_shuffle(method, seed) for seed in seeds for method in methods]
    distinct = tuple(dict.fromkeys(plan.seed for plan in plans))
    if len(distinct) > MAX_SEEDS:
        raise InputError(f"At most {MAX_SEEDS} seeds can be marked at once.", "seed")
    return distinct


class Fit(IntEnum):
    """How well a method and a seed account for a run."""

    NONE = 0
    WITH_A_MISTAKE = 1
    EXACT = 2


class AnswerKey:
    """The right order of each method and seed, and its wrong ones, worked out at first need."""

    def __init__(self) -> None:
        self._orders: dict[tuple[str, str], bytes] = {}
        self._searches: dict[tuple[str, str, bool], MistakeSearch] = {}

    def order(self, method: str, seed: str) -> Job[bytes]:
        """Return the right order, or no cards if the method cannot take the seed."""
        if (method, seed) not in self._orders:
            places = []
            if seed == NO_SHUFFLE or takes_seed(method, seed):
                places = yield from shuffled_order(DECK_SIZE, plan_shuffle(method, seed))
            self._orders[method, seed] = bytes(NEW_DECK[place] for place in places)
        return self._orders[method, seed]

    def search(self, method: str, seed: str, *, quick: bool = False) -> MistakeSearch:
        if (method, seed, quick) not in self._searches:
            self._searches[method, seed, quick] = MistakeSearch(
                plan_shuffle(method, seed), quick=quick
            )
        return self._searches[method, seed, quick]

    def fit(self, run: Run, method: str, seed: str, least: Fit = Fit.EXACT) -> Job[Fit]:
        """Return how well a method and seed fit a run, without looking for a fit below `least`."""
        if not (order := (yield from self.order(method, seed))):
            return Fit.NONE
        if run.shows(order):
            return Fit.EXACT
        if least is Fit.EXACT or seed == NO_SHUFFLE:
            return Fit.NONE
        explanation = yield from self.search(method, seed, quick=True).explanation(run.deck)
        is_informative = explanation and not any(
            mistake.changes.get("passes") == 0 or mistake.changes.keys() & _GENERATOR_FIELDS
            for mistake in explanation
        )
        return Fit.WITH_A_MISTAKE if is_informative else Fit.NONE

    def first_fit(
        self, run: Run, methods: Sequence[str], seeds: Sequence[str], least: Fit = Fit.EXACT
    ) -> Job[tuple[str, str] | None]:
        """Return the first method and seed that fit the run exactly, or else at `least` so well."""
        for wanted in sorted({Fit.EXACT, least}, reverse=True):
            for method in methods:
                for seed in seeds:
                    if (yield from self.fit(run, method, seed, wanted)):
                        return method, seed
        return None

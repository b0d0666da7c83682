"""Which mistakes give this very output?

Every variation of the program is run once, and its output kept, so that a file takes one look-up.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from deckgui.core.jobs import Job, Progress
from deckgui.core.table import Shuffle
from deckgui.marking.card_bytes import NEW_DECK, NOT_A_CARD
from deckgui.marking.deck_mistakes import Build, Printing, wrong_builds, wrong_printings
from deckgui.marking.programs import Program, run
from deckgui.marking.shuffle_mistakes import Mistake, MistakeCatalogue

MOST_CARDS = 120  # A card is a byte, and the time grows with the deck.
_MOST_ALTERNATIVES = 3
_PROGRAMS_A_STEP = 50
_NOT_A_CARD = bytes([NOT_A_CARD])
_ANOTHER_SEED = Mistake(
    "The seed (it may come from the clock) or the way of drawing j is wrong too."
)

# The mistakes that together give some output.
Explanation = tuple[Mistake, ...]


@dataclass
class _Simplest:
    """The cheapest explanations of one output so far, and their cost."""

    cost: tuple[int, bool, int]
    explanations: list[Explanation]


def _may_pair(first: Sequence[Mistake], second: Sequence[Mistake]) -> bool:
    return not (_is_rare(first) and _is_rare(second))


def _is_rare(mistakes: Sequence[Mistake]) -> bool:
    return len(mistakes) > 1 or (len(mistakes) == 1 and mistakes[0].rare)


def _with_mistakes(program: Program, explanation: Explanation) -> Program:
    return replace(program, **{name: to for one in explanation for name, to in one.changes.items()})


class MistakeSearch:
    """An index from outputs to the mistakes that give them, built at first need.

    It tries mistakes alone and in pairs. However the deck is misbuilt, that is one of the pair. A
    `quick` search tries only the common mistakes, each alone, in a small part of the time.
    """

    def __init__(
        self, shuffle: Shuffle, new_deck: bytes = NEW_DECK, *, quick: bool = False
    ) -> None:
        self._is_quick = quick
        self._shuffle = shuffle
        self._new_deck = new_deck
        self._outputs: dict[bytes, _Simplest] = {}
        self._is_ready = False

    def cause(self, cards: bytes) -> Job[str | None]:
        """The simplest mistakes that give exactly these cards, in words; None if none do."""
        found = yield from self._simplest(cards)
        return _describe(found.explanations) if found else None

    def explanation(self, cards: bytes) -> Job[Explanation | None]:
        """The fewest mistakes that give exactly these cards. The right order has none."""
        found = yield from self._simplest(cards)
        return found.explanations[0] if found else None

    def _simplest(self, cards: bytes) -> Job[_Simplest | None]:
        if not self._is_ready:
            for tried, _ in enumerate(self._try_all()):
                if tried % _PROGRAMS_A_STEP == 0:
                    yield Progress(0)
            self._is_ready = True
        # What lies beside the deck in memory may happen to look like a card of no deck.
        strays = bytes(card if card in self._new_deck else NOT_A_CARD for card in cards)
        found = self._outputs.get(cards)
        if found is None and strays.count(NOT_A_CARD) == 1:
            found = self._outputs.get(strays)
        return found

    def _try_all(self) -> Iterator[None]:
        """Run every variation and record its output, pausing after each."""
        right = Build(self._new_deck)
        size = len(right.cards)
        builds = list(wrong_builds()) if self._new_deck == NEW_DECK else []
        if self._is_quick:
            builds = [build for build in builds if not _is_rare(build.mistakes)]
        printings = wrong_printings(size)
        for its_size in {size, *(len(build.cards) for build in builds)}:
            catalogue = MistakeCatalogue(self._shuffle, its_size)
            mistakes = [m for m in catalogue.mistakes() if not (m.rare and self._is_quick)]
            fitting = [build for build in builds if len(build.cards) == its_size]
            common = [build for build in fitting if not _is_rare(build.mistakes)]
            for explanation in ((), *((mistake,) for mistake in mistakes)):
                partners = common if _is_rare(explanation) else fitting
                if explanation and self._is_quick:
                    partners = []
                if (partners or its_size == size) and (
                    places := run(_with_mistakes(catalogue.right, explanation))
                ):
                    if its_size == size:
                        its_printings = () if explanation and self._is_quick else printings
                        self._record_printings(places, explanation, right, its_printings)
                    for build in partners:
                        its_printings = () if explanation or self._is_quick else printings
                        self._record_printings(places, explanation, build, its_printings)
                yield
            if its_size == size and not self._is_quick:
                for explanation, program in self._pairs(catalogue, mistakes):
                    if places := run(program):
                        self._record_printings(places, explanation, right, ())
                    yield

    def _pairs(
        self, catalogue: MistakeCatalogue, mistakes: list[Mistake]
    ) -> Iterator[tuple[Explanation, Program]]:
        for first, second in combinations(mistakes, 2):
            if not (first.rare and second.rare) and first.changes.keys().isdisjoint(second.changes):
                yield (first, second), _with_mistakes(catalogue.right, (first, second))
        # One number tells little of its seed, so any j must be allowed for.
        if catalogue.seeds_in_loop in mistakes:
            for j in range(catalogue.right.size):
                yield (catalogue.seeds_in_loop, _ANOTHER_SEED), replace(catalogue.right, fixed_j=j)

    def _record_printings(
        self, places: bytes, explanation: Explanation, build: Build, printings: Sequence[Printing]
    ) -> None:
        """Record a shuffle's output from this new deck, printed rightly and in each wrong way."""
        order = places.translate(build.cards.ljust(NOT_A_CARD + 1, _NOT_A_CARD))
        explanation = build.mistakes + explanation
        self._record(order, explanation)
        for printing in printings:
            if printing.mistakes[0].rare and _is_rare(explanation):
                continue
            shown = printing.shown(order, build.cards)
            self._record(shown, explanation + printing.mistakes)
            if not explanation:
                for second in printings:
                    if second is not printing and _may_pair(printing.mistakes, second.mistakes):
                        both = printing.mistakes + second.mistakes
                        for new_deck in (build.cards, printing.shown(build.cards, build.cards)):
                            self._record(second.shown(shown, new_deck), both)

    def _record(self, cards: bytes, explanation: Explanation, *, is_inexact: bool = False) -> None:
        cost = (
            len(explanation),
            is_inexact,
            len([mistake for mistake in explanation if mistake.rare]),
        )
        known = self._outputs.get(cards)
        if known is None or cost < known.cost:
            self._outputs[cards] = _Simplest(cost, [explanation])
        elif cost == known.cost:
            known.explanations.append(explanation)
        if NOT_A_CARD in cards:  # In a notation with suits, what is no card is not seen at all.
            self._record(cards.replace(_NOT_A_CARD, b""), explanation, is_inexact=True)


def _describe(explanations: list[Explanation]) -> str | None:
    """Return equally simple explanations in words, stating outright only what they all share."""
    messages = [[mistake.message for mistake in explanation] for explanation in explanations]
    shared = [message for message in messages[0] if all(message in other for other in messages)]
    rests = (
        sorted(message for message in explanation if message not in shared)
        for explanation in messages
    )
    others = list(dict.fromkeys(" ".join(rest) for rest in rests if rest))
    if len(others) > _MOST_ALTERNATIVES:
        if not shared:
            return None
        shared.append("There is another mistake too, which this output does not single out.")
    elif others:
        opening = "There is also one" if shared else "It is one"
        choices = " ".join(f"({number}) {message}" for number, message in enumerate(others, 1))
        shared.append(f"{opening} of these, which give the same output: {choices}")
    return " ".join(shared) or None

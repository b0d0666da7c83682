"""The mistakes that students make in the shuffle itself, each with its words."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any

from deckgui.core.table import Shuffle
from deckgui.marking.languages import PYTHON, C, language_of
from deckgui.marking.programs import (
    ABOVE_I,
    ANY,
    BELOW_I,
    FROM_I,
    UP_TO_I,
    Draw,
    JRange,
    Seeding,
    Swap,
    right_program,
)
from deckgui.shuffles.methods import METHODS, RUNTIMES
from deckgui.shuffles.moves import DRAW_OUT, NAIVE_SWAP
from deckgui.shuffles.seeded import seed_value, takes_seed

_SYSTEMS = {"c-glibc": "Linux", "c-msvc": "Windows", "c-macos": "macOS"}
_FAVOURITE_SEEDS = (*range(2, 11), 13, 52, 99, 100, 123, 1000, 1234, 1337, 12345, 123456)
_YEARS = range(2015, 2031)
_TWISTER_DEFAULT = "5489"
_OTHER_J_RANGES = (
    JRange(lambda i, n: (0, n - 1), "{last}", "0 to {last_but_one}"),
    JRange(lambda i, n: (0, n + 1), "{one_over}", "0 to {n}"),
    JRange(lambda i, n: (1, n), "{n}", "1 to {n}", "1 + {}"),
    JRange(lambda i, n: (1, n - 1), "{last}", "1 to {last}", "1 + {}"),
    JRange(lambda i, n: (0, n - i), "{n} - i", "0 to {last} − i"),
)
_RARE_J_RANGES = (
    JRange(lambda i, n: (-1, n), "{n}", "−1 to {last_but_one}", "{} - 1"),
    JRange(lambda i, n: (0, n - 2), "{last_but_one}", "0 to {last_but_one} − 1"),
    JRange(lambda i, n: (0, n // 2), "{half}", "the top half"),
    JRange(lambda i, n: (0, 13), "13", "0 to 12"),
    JRange(lambda i, n: (0, i + 2), "i + 2", "0 to i + 1"),
)


@dataclass(frozen=True, eq=False)
class Mistake:
    """A mistake's message to the student, and the `changes` that it makes to a `Program`.

    Two `rare` mistakes are not tried together.
    """

    message: str
    changes: dict[str, Any] = field(default_factory=dict)
    rare: bool = False


def _mistake(message: str, *, rare: bool = False, **changes: Any) -> Mistake:
    return Mistake(message, changes, rare)


class MistakeCatalogue:
    """The mistakes that can be made in one method, in the words of its language."""

    def __init__(self, shuffle: Shuffle, size: int) -> None:
        self.right = right_program(shuffle, size)
        self._shuffle = shuffle
        self._size = size
        self._language = language_of(METHODS[shuffle.method])
        self._is_c = self._language is C
        self._seeding = self._language.seeding
        self._drawing = self._language.drawing
        self.seeds_in_loop = _mistake(
            f"{self._seeding} inside the loop (or j is drawn once, before it), so every step "
            "gets the same random number. Seed once, and draw a new j at each step.",
            seeding=Seeding.EACH_STEP,
        )

    def mistakes(self) -> list[Mistake]:
        """Return every mistake that changes the right program, the likelier first."""
        found = [*self._repeats(), *self._seeds(), *self._other_calls()]
        if not self.right.move:
            found += [*self._seeds_in_loop(), *self._loops(), *self._whole_loops()]
            found += [*self._j_ranges(), *self._draws(), *self._swaps()]
        found += self._methods()
        return [
            mistake
            for mistake in found
            if any(getattr(self.right, name) != to for name, to in mistake.changes.items())
        ]

    def _repeats(self) -> Iterator[Mistake]:
        yield _mistake(
            "The deck is never shuffled: the shuffle is not called, comes after the printing, or "
            "has a swap that changes nothing.",
            passes=0,
        )
        if self.right.passes > 1:
            yield _mistake(f"The deck is shuffled once, not {self.right.passes} times.", passes=1)
            return
        yield _mistake("The deck is shuffled twice. Shuffle it once.", passes=2)
        yield _mistake(
            "The deck is shuffled twice, with the seed set again before each. Shuffle it once.",
            passes=2,
            seeding=Seeding.EACH_PASS,
        )
        for times in (3, 4, 5, 7, 10):
            yield _mistake(
                f"The deck is shuffled {times} times, not once.", passes=times, rare=True
            )

    @property
    def _seeds_like_unseeded(self) -> list[str]:
        return ["0"] if self._shuffle.method == "c-glibc" else []  # glibc takes 0 as 1.

    def unseeded(self) -> list[Mistake]:
        """Return the mistake of never seeding, if the language then has a known seed."""
        seed = self.right.seed
        unseeded = {}
        if self._is_c:
            same = " or ".join([*self._seeds_like_unseeded, "1"])
            unseeded["1"] = (
                f"srand is never called before the shuffle, or is given {same}, so the seed "
                f"{seed} is not used."
            )
        elif self._shuffle.method.startswith("cpp"):
            unseeded[_TWISTER_DEFAULT] = f"The generator is never given the seed {seed}."
        return [_mistake(message, seed=default) for default, message in unseeded.items()]

    def _seeds(self) -> Iterator[Mistake]:
        seed = self.right.seed
        unseeded = self.unseeded()
        yield from unseeded
        defaults = {*(mistake.changes["seed"] for mistake in unseeded), *self._seeds_like_unseeded}
        usual = ["0", "1", "42"]
        others = [*_FAVOURITE_SEEDS, *_YEARS]
        if isinstance(value := seed_value(seed), int):
            # Off by one, cut short, or read as a character.
            others += [value - 1, value + 1, value % 256, value % 65536, ord(seed[0]), ord("u")]
            others += [abs(value) // 10, int(str(abs(value))[1:] or 0)]
        for other in dict.fromkeys([*usual, *map(str, others)]):
            if other not in defaults and takes_seed(self._shuffle.method, other):
                message = f"{self._seeding} with {other}, not with the seed {seed}."
                yield _mistake(message, seed=other, rare=other not in usual)
        for count, times in enumerate(("once", "twice", "three times"), 1):
            message = f"{self._drawing} {times} before the shuffle, and the result is thrown away."
            yield _mistake(message, thrown_away=count, rare=count > 1)

    def _other_calls(self) -> Iterator[Mistake]:
        for message, numbers in self._language.wrong_numbers.items():
            yield _mistake(message, numbers=numbers)
        if self._language is PYTHON:
            message = "The deck is drawn with random.sample, which is not the shuffle asked for."
            yield _mistake(message, move=DRAW_OUT, rare=True)

    def _python_range_hint(self, low: int, high: int) -> str:
        """For Python, return a sentence on the loop's `range`, whose end is easily got wrong."""
        if self._language is not PYTHON or self.right.downward:
            return ""
        bounds = f"{low}, {high + 1}" if low else high + 1
        return f" It has range({bounds}), where range({self.right.high + 1}) is wanted."

    def _seeds_in_loop(self) -> Iterator[Mistake]:
        yield self.seeds_in_loop
        message = f"{self._seeding} inside the loop, with {{}}. Seed once, before the loop."
        yield _mistake(message.format("i"), seeding=Seeding.I_ALONE, rare=True)
        if isinstance(seed_value(self.right.seed), int):
            yield _mistake(message.format("the seed + i"), seeding=Seeding.SEED_PLUS_I, rare=True)

    def _loops(self) -> Iterator[Mistake]:
        right = self.right
        top, bottom = ("starts", "stops") if right.downward else ("stops", "starts")
        yield _mistake(
            f"The loop {bottom} at i = {right.low + 1}, not {right.low}."
            + self._python_range_hint(right.low + 1, right.high),
            low=right.low + 1,
        )
        for high in (right.high - 1, right.high + 1, right.high - 2, self._size // 2 - 1):
            how = "one step short" if high == right.high - 1 else "too few steps"
            if high > right.high:
                how = "past the end of the deck" if high == self._size else "one step too many"
            yield _mistake(
                f"The loop {top} at i = {high}, not {right.high}: {how}."
                + self._python_range_hint(right.low, high),
                high=high,
                rare=abs(high - right.high) > 1,
            )
        way, wanted = ("forwards", "down") if right.downward else ("backwards", "up")
        yield _mistake(
            f"The loop runs {way}: i should count {wanted}.", downward=not right.downward
        )
        if right.low == 0:  # Each is one slip of the hand, so it may be one of a pair.
            yield _mistake(
                f"The loop runs backwards, from i = {right.high} down to 1, not up from 0.",
                low=1,
                downward=True,
            )
            yield _mistake(
                f"The loop starts at i = 1 and stops at i = {right.high + 1}. It should run from 0 "
                f"to {right.high}.",
                low=1,
                high=right.high + 1,
            )
        yield _mistake("The loop passes over every other place: i moves by 2.", stride=2, rare=True)
        yield _mistake(
            "Each card is printed inside the shuffle's loop, before later swaps have moved it. "
            "Print after the loop.",
            prints_in_loop=True,
        )

    def _describe_j(self, j_range: JRange) -> str:
        """Return how j is drawn, in the language's code or else in words."""
        n = self._size
        form = f"j from {j_range.places}"
        if below := self._language.below:
            operand = f"({j_range.count})" if " " in j_range.count else j_range.count
            form = "j = " + j_range.form.format(below.format(count=j_range.count, operand=operand))
        return form.format(n=n, last=n - 1, last_but_one=n - 2, one_over=n + 1, half=n // 2)

    def _whole_loops(self) -> Iterator[Mistake]:
        last = self._size - 1
        library = self._language.library_shuffle
        for name, low, high, downward, j_range in (
            (
                f"Fisher–Yates (as in {library})" if library else "Fisher–Yates",
                1,
                last,
                True,
                UP_TO_I,
            ),
            ("Sattolo's loop (Fisher–Yates off by one)", 1, last, True, BELOW_I),
            ("Sattolo's loop (Fisher–Yates off by one)", 0, last - 1, False, ABOVE_I),
            ("the classroom loop", 0, last, False, ANY),
            ("Fisher–Yates run upwards", 0, last - 1, False, FROM_I),
        ):
            # Otherwise the range of j is all that differs, and is named as that.
            if downward != self.right.downward or j_range is ABOVE_I:
                runs = f"{high} down to {low}" if downward else f"{low} up to {high}"
                yield _mistake(
                    f"This is {name}, not the loop asked for: i runs from {runs}, with "
                    f"{self._describe_j(j_range)}.",
                    low=low,
                    high=high,
                    downward=downward,
                    j_range=j_range,
                )
        message = "Both places of each swap are drawn at random{}. One should be the loop's i."
        yield _mistake(message.format(""), draws_i=True)
        for swaps in (100, 2 * self._size, 1000):
            same = f" (or {self._size} times, and the deck is shuffled twice)"
            often = message.format(f", {swaps:,} times{same if swaps == 2 * self._size else ''}")
            yield _mistake(often, draws_i=True, low=0, high=swaps - 1, j_range=ANY, rare=True)

    def _randint_hint(self, j_range: JRange) -> str:
        """For Python, return a fixed range as `randint` spells it, with its upper end included."""
        if self._language is not PYTHON or "i" in j_range.count:
            return ""
        lowest, count = j_range.span(0, self._size)
        return f" or randint({lowest}, {lowest + count - 1})"

    def _j_ranges(self) -> Iterator[Mistake]:
        for j_range in (*_OTHER_J_RANGES, ANY, FROM_I, UP_TO_I, BELOW_I, *_RARE_J_RANGES):
            known_as = ", as in Fisher–Yates" if j_range is FROM_I else self._randint_hint(j_range)
            yield _mistake(
                f"The range of j is wrong: the program has {self._describe_j(j_range)}{known_as}, "
                f"where {self._describe_j(self.right.j_range)} is wanted.",
                j_range=j_range,
                rare=j_range in _RARE_J_RANGES,
            )

    def _draws(self) -> Iterator[Mistake]:
        if self._is_c:
            yield _mistake(
                "j is scaled from rand() / RAND_MAX, not taken with %.", draw=Draw.SCALED
            )
        twice = f"{self._drawing} twice at each step, and the {{}} result is thrown away."
        yield _mistake(twice.format("first"), draw=Draw.SECOND_OF_TWO)
        yield _mistake(twice.format("second"), draw=Draw.FIRST_OF_TWO)
        yield _mistake(
            "j is drawn again when it equals i. The program should let a card swap with itself.",
            draw=Draw.UNTIL_DIFFERENT,
        )
        yield _mistake("i is added to the random number for j.", draw=Draw.ADDED_TO_I, rare=True)

    def _swaps(self) -> Iterator[Mistake]:
        lost = (
            "The swap has no temporary, or misuses it: deck[{}] is overwritten by deck[{}] and "
            "lost, so some cards are doubled."
        )
        yield _mistake(lost.format("i", "j"), swap=Swap.OVERWRITES_I)
        yield _mistake(lost.format("j", "i"), swap=Swap.OVERWRITES_J)
        yield _mistake(
            "The swap uses XOR or sums with no temporary, which wipes a card when j equals i.",
            swap=Swap.ARITHMETIC,
        )
        again = (
            f"{self._drawing} twice in the swap, so a card is taken from one place and put "
            "in another. Keep j in a variable."
        )
        yield _mistake(again, swap=Swap.DRAWS_TO_PUT_BACK)
        yield _mistake(again, swap=Swap.DRAWS_TO_OVERWRITE)

    def _methods(self) -> Iterator[Mistake]:
        asked = METHODS[self._shuffle.method]
        for name, method in METHODS.items():
            if method is asked or not takes_seed(name, self.right.seed):
                continue
            if self._is_c and name in _SYSTEMS:
                yield _mistake(
                    f"The numbers come from the {_SYSTEMS[name]} rand(), not the "
                    f"{_SYSTEMS[asked.name]} one: the program was built on another system.",
                    numbers=method.numbers,
                )
            elif method.move is asked.move is NAIVE_SWAP and not method.numbers.takes_text:
                yield _mistake(
                    f"The shuffle is the same loop in another language, {method.title}, not "
                    f"{asked.title}.",
                    numbers=method.numbers,
                    overrun=language_of(method).overrun,
                    rare=True,
                )
            elif name in _SYSTEMS or method.group == RUNTIMES or name == "fair":
                other = right_program(Shuffle(name, self.right.seed, self.right.passes), self._size)
                names = (each.name for each in fields(other) if each.name != "seed")
                yield Mistake(
                    f"The shuffle is another method, {method.title}, not {asked.title}.",
                    {each: getattr(other, each) for each in names},
                    rare=True,
                )

"""What differs between the languages that students write in: their words, and their own traps."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from deckgui.shuffles import generators
from deckgui.shuffles.generators import WORD, Below
from deckgui.shuffles.methods import Method, NumberSource


class Overrun(Enum):
    """What happens when an index lies outside the deck."""

    READS_MEMORY = auto()
    THROWS = auto()
    THROWS_UNLESS_NEGATIVE = auto()


@dataclass(frozen=True, kw_only=True)
class Language:
    """The words for naming a mistake. The defaults suit a method of no particular language."""

    seeding: str = "The generator is seeded"
    drawing: str = "A random number is drawn"
    # The code for a random number below {count}; {operand} is the count in brackets if need be.
    below: str = ""
    # The call that runs Fisher–Yates.
    library_shuffle: str = ""
    overrun: Overrun = Overrun.READS_MEMORY
    # Other ways to get random numbers, under the words that tell a student about each.
    wrong_numbers: Mapping[str, NumberSource] = field(default_factory=dict)


def _python_seeded_with_text(seed: str, tap: object = None) -> Below:
    return random.Random(seed).randrange


def _python_scaled(seed: str, tap: object = None) -> Below:
    fraction = random.Random(int(seed)).random
    return lambda bound: int(fraction() * bound)


def _java_scaled(seed: str, tap: object = None) -> Below:
    states = generators.java_states(seed)
    # nextDouble joins the top 26 bits of one 48-bit state to the top 27 of the next.
    return lambda bound: int(((next(states) >> 22 << 27) + (next(states) >> 21)) / 2**53 * bound)


def _java_remainder(seed: str, tap: object = None) -> Below:
    words = (state >> 16 for state in generators.java_states(seed))
    magnitudes = (min(word, WORD - word) for word in words)
    return lambda bound: next(magnitudes) % bound


C = Language(seeding="srand is called", drawing="rand() is called", below="rand() % {operand}")
JAVA = Language(
    seeding="new Random is called",
    drawing="nextInt is called",
    below="nextInt({count})",
    library_shuffle="Collections.shuffle",
    overrun=Overrun.THROWS,
    wrong_numbers={
        "j is scaled from nextDouble(), and should come from nextInt(bound).": NumberSource(
            _java_scaled
        ),
        "j is taken with % from Math.abs(nextInt()), and should come from nextInt(bound).": (
            NumberSource(_java_remainder)
        ),
    },
)
PYTHON = Language(
    seeding="random.seed is called",
    drawing="randrange is called",
    below="randrange({count})",
    library_shuffle="random.shuffle",
    overrun=Overrun.THROWS_UNLESS_NEGATIVE,
    wrong_numbers={
        "random.seed is given the seed as a string. Convert it with int() first.": NumberSource(
            _python_seeded_with_text
        ),
        "j is scaled from random.random(), and should come from randrange.": NumberSource(
            _python_scaled
        ),
        # NumPy's older functions draw from mt19937 just as libc++ does.
        "j comes from numpy.random.randint, not from the random module.": NumberSource(
            generators.libcxx
        ),
    },
)
_BY_GENERATOR: dict[generators.Start, Language] = {
    generators.glibc: C,
    generators.msvc: C,
    generators.macos: C,
    generators.java: JAVA,
    generators.python: PYTHON,
}


def language_of(method: Method) -> Language:
    return _BY_GENERATOR.get(method.numbers.start) or Language()

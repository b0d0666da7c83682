"""The named methods: each is a move and a source of numbers."""

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from deckgui.core.errors import InputError
from deckgui.core.words import quoted, suggestion
from deckgui.shuffles import generators

if TYPE_CHECKING:
    from deckgui.shuffles.moves import Move


# With ideal numbers, these make every order equally likely.
_UNIFORM_MOVES = ("FISHER_YATES", "FISHER_YATES_UPWARD", "FISHER_YATES_PAIRED", "DRAW_OUT")


@dataclass(frozen=True)
class NumberSource:
    """A generator and the seeds that it takes."""

    start: generators.Start
    # How many different streams its seeds give, as a power of 2; None if past counting.
    seed_bits: int | None = None
    takes_text: bool = False
    lowest_seed: int | None = None
    highest_seed: int | None = None
    # Set where a number below this is cut to size with %, which favours low results.
    modulus: int | None = None


@dataclass(frozen=True)
class Method:
    """A named way to shuffle: a move, the numbers that drive it, and its words for the menu."""

    name: str
    title: str
    group: str
    about: str
    # A move, or its name in `moves`, so that the window can list the methods without NumPy.
    moved_by: "Move | str"
    numbers: NumberSource
    caution: str = ""  # It follows the title in a sentence.
    # Where the lab's figures call it something else. Programs read their headings.
    short_title: str = ""

    @cached_property
    def move(self) -> "Move":
        if not isinstance(self.moved_by, str):
            return self.moved_by
        move: Move = getattr(import_module("deckgui.shuffles.moves"), self.moved_by)
        return move

    @property
    def is_fair(self) -> bool:
        """Whether ideal random numbers would make every order equally likely."""
        return self.moved_by in _UNIFORM_MOVES and not self.numbers.modulus


SHAKE = NumberSource(generators.shake, takes_text=True)
_PYTHON = NumberSource(generators.python)
_JAVA = NumberSource(generators.java, seed_bits=48, lowest_seed=-(2**63), highest_seed=2**63 - 1)

EVERYDAY = "Everyday"
RUNTIMES = "Languages"
BY_HAND = "By hand"
MISTAKES = "Classic mistakes"

_SLIGHT = "is slightly biased"
_BIASED = "is biased"
_SLOW = "needs hundreds of passes for 52 cards"

_IN_MENU_ORDER = (
    Method(
        name="fair",
        title="Fair (Fisher–Yates)",
        short_title="Fair",
        group=EVERYDAY,
        about="Fisher–Yates without modulo bias, fed by SHAKE-256 of any number or text.",
        moved_by="FISHER_YATES",
        numbers=SHAKE,
    ),
    Method(
        name="c-glibc",
        title="Classroom C",
        group=EVERYDAY,
        about="The classroom loop with the Linux rand(): swap each card with rand() % n.",
        moved_by="NAIVE_SWAP",
        numbers=NumberSource(generators.glibc, seed_bits=32, modulus=2**31),
        caution=_SLIGHT,
    ),
    Method(
        name="none",
        title="No shuffle",
        group=EVERYDAY,
        about="Leaves the deck in new-deck order.",
        moved_by="STAY",
        numbers=SHAKE,
    ),
    Method(
        name="c-msvc",
        title="C on Windows",
        group=RUNTIMES,
        about="The classroom loop with the Windows rand().",
        moved_by="NAIVE_SWAP",
        numbers=NumberSource(generators.msvc, seed_bits=31, modulus=2**15),
        caution=_SLIGHT,
    ),
    Method(
        name="c-macos",
        title="C on macOS",
        group=RUNTIMES,
        about="The classroom loop with the macOS rand().",
        moved_by="NAIVE_SWAP",
        numbers=NumberSource(generators.macos, seed_bits=31, modulus=2**31 - 1),
        caution=_SLIGHT,
    ),
    Method(
        name="java-loop",
        title="Classroom Java",
        group=RUNTIMES,
        about="The classroom loop in Java: swap each card with nextInt(n) of one Random(seed).",
        moved_by="NAIVE_SWAP",
        numbers=_JAVA,
        caution=_SLIGHT,
    ),
    Method(
        name="python-loop",
        title="Classroom Python",
        group=RUNTIMES,
        about="The classroom loop in Python: random.seed(seed); swap each card with randrange(n).",
        moved_by="NAIVE_SWAP",
        numbers=_PYTHON,
        caution=_SLIGHT,
    ),
    Method(
        name="python",
        title="Python",
        group=RUNTIMES,
        about="Python's random.Random(seed).shuffle.",
        moved_by="FISHER_YATES",
        numbers=_PYTHON,
    ),
    Method(
        name="numpy",
        title="NumPy",
        group=RUNTIMES,
        about="NumPy's default_rng(seed).shuffle.",
        moved_by="FISHER_YATES",
        numbers=NumberSource(generators.numpy, seed_bits=128, lowest_seed=0),
    ),
    Method(
        name="java",
        title="Java",
        group=RUNTIMES,
        about="Java's Collections.shuffle(list, new Random(seed)).",
        moved_by="FISHER_YATES",
        numbers=_JAVA,
    ),
    Method(
        name="cpp-gcc",
        title="C++ (GCC)",
        group=RUNTIMES,
        about="C++ std::shuffle with mt19937, as in GCC 11 and later.",
        moved_by="FISHER_YATES_PAIRED",
        numbers=NumberSource(generators.libstdcxx, seed_bits=32),
    ),
    Method(
        name="cpp-clang",
        title="C++ (Clang)",
        group=RUNTIMES,
        about="C++ std::shuffle with mt19937, as in Clang's libc++ 14.",
        moved_by="FISHER_YATES_UPWARD",
        numbers=NumberSource(generators.libcxx, seed_bits=32),
    ),
    Method(
        name="r",
        title="R",
        group=RUNTIMES,
        about="R's set.seed(seed); sample(n), as in R 3.6 and later.",
        moved_by="DRAW_OUT",
        numbers=NumberSource(
            generators.r, seed_bits=32, lowest_seed=1 - 2**31, highest_seed=2**31 - 1
        ),
    ),
    Method(
        name="riffle",
        title="Riffle",
        group=BY_HAND,
        about="Cut near the middle and let the packets fall together (Gilbert–Shannon–Reeds).",
        moved_by="RIFFLE",
        numbers=SHAKE,
        caution="needs about seven passes for 52 cards",
    ),
    Method(
        name="overhand",
        title="Overhand",
        group=BY_HAND,
        about="Slide off packets of about five cards, so that their order is reversed.",
        moved_by="OVERHAND",
        numbers=SHAKE,
        caution=_SLOW,
    ),
    Method(
        name="cut",
        title="Cut",
        group=BY_HAND,
        about="Move a random number of cards from the top to the bottom.",
        moved_by="CUT",
        numbers=SHAKE,
        caution="does not mix",
    ),
    Method(
        name="faro-out",
        title="Faro out",
        group=BY_HAND,
        about="A perfect weave that keeps the top card on top; eight restore 52 cards.",
        moved_by="FARO_OUT",
        numbers=SHAKE,
        caution="is not random",
    ),
    Method(
        name="faro-in",
        title="Faro in",
        group=BY_HAND,
        about="A perfect weave that moves the top card to second place.",
        moved_by="FARO_IN",
        numbers=SHAKE,
        caution="is not random",
    ),
    Method(
        name="naive-swap",
        title="Naive swap",
        group=MISTAKES,
        about="Swap each card with any card: the classroom loop, with flawless random numbers.",
        moved_by="NAIVE_SWAP",
        numbers=SHAKE,
        caution=_SLIGHT,
    ),
    Method(
        name="sattolo",
        title="Off by one (Sattolo)",
        group=MISTAKES,
        about="Fisher–Yates off by one, so that no card ever stays put.",
        moved_by="SATTOLO",
        numbers=SHAKE,
        caution=_BIASED,
    ),
    Method(
        name="random-swaps",
        title="Random swaps",
        group=MISTAKES,
        about="Each pass swaps one random pair; too few passes leave cards where they began.",
        moved_by="RANDOM_SWAP",
        numbers=SHAKE,
        caution=_SLOW,
    ),
    Method(
        name="random-sort",
        title="Random sort",
        group=MISTAKES,
        about="Sort the deck with a comparator that flips a coin.",
        moved_by="COIN_SORT",
        numbers=SHAKE,
        caution=_BIASED,
    ),
    Method(
        name="modulo-byte",
        title="Byte modulo n",
        group=MISTAKES,
        about="Fisher–Yates with a random byte % n, which favours low numbers.",
        moved_by="FISHER_YATES",
        numbers=NumberSource(generators.shake_byte, takes_text=True, modulus=256),
        caution=_SLIGHT,
    ),
)
METHODS = {method.name: method for method in _IN_MENU_ORDER}
DEFAULT_METHOD = "fair"
# What a class's programs are checked against, unless another method is named.
CLASSROOM_METHOD = "c-glibc"


def find_method(name: str) -> Method:
    try:
        return METHODS[name.strip().lower()]
    except KeyError:
        advice = suggestion(name, METHODS) or f" Choose from {', '.join(METHODS)}."
        raise InputError(f"There is no method {quoted(name)}.{advice}", "method") from None

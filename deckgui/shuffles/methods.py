"""The named methods: each is a move and a source of numbers."""

from collections.abc import Callable
from dataclasses import dataclass

from deckgui.core.errors import InputError
from deckgui.core.words import quoted, suggestion
from deckgui.shuffles import generators, moves


@dataclass(frozen=True)
class Numbers:
    """A generator and the seeds that it takes."""

    start: Callable[[str], generators.Below]
    # How many different streams its seeds give, as a power of 2; None if past counting.
    seed_bits: int | None = None
    takes_text: bool = False
    lowest_seed: int | None = None
    highest_seed: int | None = None
    # Set where a number below this is cut to size with %, which favours low results.
    modulus: int | None = None


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    group: str
    about: str
    move: moves.Move
    numbers: Numbers
    caution: str = ""

    @property
    def is_fair(self) -> bool:
        """Whether ideal random numbers would make every order equally likely."""
        return self.move in moves.UNIFORM and not self.numbers.modulus


SHAKE = Numbers(generators.shake, takes_text=True)
EVERYDAY, RUNTIMES, BY_HAND, MISTAKES = "Everyday", "Languages", "By hand", "Classic mistakes"
_SLIGHT, _BIASED = "is slightly biased", "is biased"

# fmt: off
METHODS = {method.name: method for method in (
    Method("c-glibc", "Classroom C", EVERYDAY,
           "The classroom loop with the Linux rand(): swap each card with rand() % n.",
           moves.NAIVE_SWAP, Numbers(generators.glibc, 32, modulus=2**31), _SLIGHT),
    Method("fair", "Fair", EVERYDAY,
           "Fisher–Yates without modulo bias, fed by SHAKE-256 of any number or text.",
           moves.FISHER_YATES, SHAKE),
    Method("none", "No shuffle", EVERYDAY,
           "Leaves the deck in new-deck order.",
           moves.STAY, SHAKE),
    Method("c-msvc", "C on Windows", RUNTIMES,
           "The classroom loop with the Windows rand().",
           moves.NAIVE_SWAP, Numbers(generators.msvc, 31, modulus=2**15), _SLIGHT),
    Method("c-macos", "C on macOS", RUNTIMES,
           "The classroom loop with the macOS rand().",
           moves.NAIVE_SWAP, Numbers(generators.macos, 31, modulus=2**31 - 1), _SLIGHT),
    Method("python", "Python", RUNTIMES,
           "Python's random.Random(seed).shuffle.",
           moves.FISHER_YATES, Numbers(generators.python)),
    Method("numpy", "NumPy", RUNTIMES,
           "NumPy's default_rng(seed).shuffle.",
           moves.FISHER_YATES, Numbers(generators.numpy, 128, lowest_seed=0)),
    Method("java", "Java", RUNTIMES,
           "Java's Collections.shuffle(list, new Random(seed)).",
           moves.FISHER_YATES,
           Numbers(generators.java, 48, lowest_seed=-(2**63), highest_seed=2**63 - 1)),
    Method("cpp-gcc", "C++ (GCC)", RUNTIMES,
           "C++ std::shuffle with mt19937, as in GCC 11 and later.",
           moves.FISHER_YATES_PAIRED, Numbers(generators.libstdcxx, 32)),
    Method("cpp-clang", "C++ (Clang)", RUNTIMES,
           "C++ std::shuffle with mt19937, as in Clang's libc++ 14.",
           moves.FISHER_YATES_UPWARD, Numbers(generators.libcxx, 32)),
    Method("r", "R", RUNTIMES,
           "R's set.seed(seed); sample(n), as in R 3.6 and later.",
           moves.DRAW_OUT,
           Numbers(generators.r, 32, lowest_seed=1 - 2**31, highest_seed=2**31 - 1)),
    Method("riffle", "Riffle", BY_HAND,
           "Cut near the middle and let the packets fall together (Gilbert–Shannon–Reeds).",
           moves.RIFFLE, SHAKE, "needs about seven passes for 52 cards"),
    Method("overhand", "Overhand", BY_HAND,
           "Slide off packets of about five cards, so that their order is reversed.",
           moves.OVERHAND, SHAKE, "needs hundreds of passes for 52 cards"),
    Method("cut", "Cut", BY_HAND,
           "Move a random number of cards from the top to the bottom.",
           moves.CUT, SHAKE, "does not mix"),
    Method("faro-out", "Faro out", BY_HAND,
           "A perfect weave that keeps the top card on top; eight restore 52 cards.",
           moves.FARO_OUT, SHAKE, "is not random"),
    Method("faro-in", "Faro in", BY_HAND,
           "A perfect weave that moves the top card to second place.",
           moves.FARO_IN, SHAKE, "is not random"),
    Method("naive-swap", "Naive swap", MISTAKES,
           "Swap each card with any card: the classroom loop, with flawless random numbers.",
           moves.NAIVE_SWAP, SHAKE, _SLIGHT),
    Method("sattolo", "Off by one (Sattolo)", MISTAKES,
           "Fisher–Yates off by one, so that no card ever stays put.",
           moves.SATTOLO, SHAKE, _BIASED),
    Method("random-swaps", "Random swaps", MISTAKES,
           "Each pass swaps one random pair; too few passes leave cards where they began.",
           moves.RANDOM_SWAP, SHAKE, "needs hundreds of passes for 52 cards"),
    Method("random-sort", "Random sort", MISTAKES,
           "Sort the deck with a comparator that flips a coin.",
           moves.COIN_SORT, SHAKE, _BIASED),
    Method("modulo-byte", "Byte modulo n", MISTAKES,
           "Fisher–Yates with a random byte % n, which favours low numbers.",
           moves.FISHER_YATES, Numbers(generators.shake_byte, takes_text=True, modulus=256),
           _SLIGHT),
)}
# fmt: on
DEFAULT_METHOD = "c-glibc"


def find_method(name: str) -> Method:
    try:
        return METHODS[name.strip().lower()]
    except KeyError:
        advice = suggestion(name, METHODS) or f" Choose from {', '.join(METHODS)}."
        raise InputError(f"There is no method {quoted(name)}.{advice}", "method") from None

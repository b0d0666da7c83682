"""Each loop as a few lines of code, and how it cuts a raw number down to size."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from deckgui.shuffles import generators, moves
from deckgui.shuffles.methods import Method


class LineRole(Enum):
    """What a line does. The value marks it in the margin of the listings below."""

    LOOP = "L"
    DRAW = "D"
    MOVE = "M"
    CLOSE = "C"
    # Only in the loop that gets two partners from one number.
    LONE_DRAW = "1"
    SECOND_PARTNER = "2"
    # Only in the sort.
    RUN = "R"
    REVERSE = "V"


@dataclass(frozen=True)
class Listing:
    """A loop's code, with a `LineRole` in the margin of each line that the steps highlight."""

    marked: str
    # The number of the top card's place.
    first_index: int = 0

    @property
    def lines(self) -> list[str]:
        return [line[2:] for line in self.marked.strip("\n").splitlines()]

    def lines_of(self, role: LineRole) -> list[int]:
        lines = self.marked.strip("\n").splitlines()
        return [at for at, line in enumerate(lines) if line[0] == role.value]


@dataclass(frozen=True)
class RawNumberFormat:
    """How a generator's raw numbers are shown. `working` writes how one is cut to a bound.

    `name` is for the written steps, and may hold the `{bits}` asked for. `call` is what gives the
    number in the listing, unless that happens inside a library.
    """

    name: str
    working: Callable[[int, int], str]
    call: str = ""


def _remainder(raw: int, bound: int) -> str:
    return f"{raw} % {bound}"


def _masked(raw: int, bound: int) -> str:
    return f"{raw} & {(1 << (bound - 1).bit_length()) - 1}"


def _java(raw: int, bound: int) -> str:
    return _remainder(raw, bound) if bound & (bound - 1) else f"{raw} * {bound} >> 31"


_RAND = RawNumberFormat("rand()", _remainder, call="rand()")
RAW_NUMBER_FORMATS: dict[generators.Start, RawNumberFormat] = {
    generators.glibc: _RAND,
    generators.msvc: _RAND,
    generators.macos: _RAND,
    generators.shake: RawNumberFormat("word", _remainder),
    generators.shake_byte: RawNumberFormat("byte", _remainder, call="random_byte()"),
    generators.python: RawNumberFormat(
        "getrandbits({bits})", lambda raw, _: str(raw), call="getrandbits(k)"
    ),
    generators.numpy: RawNumberFormat("next_uint32()", _masked, call="next_uint32()"),
    generators.java: RawNumberFormat("next(31)", _java),
    generators.libstdcxx: RawNumberFormat("g()", lambda raw, bound: f"{raw} * {bound} >> 32"),
    generators.libcxx: RawNumberFormat("g()", _masked),
    generators.r: RawNumberFormat("16 bits", _masked),
}


def _python_loop(places: str, partner: str) -> Listing:
    return Listing(f"""
L for i in range({places}):
D     j = {partner}
M     deck[i], deck[j] = deck[j], deck[i]
""")


_C = Listing("""
  srand(seed);
L for (int i = 0; i < n; i++) {
D     int j = rand() % n;
M     swap(&deck[i], &deck[j]);
  }
""")
_PYTHON = Listing("""
  rng = random.Random(seed)
L for i in range(n - 1, 0, -1):
L     k = (i + 1).bit_length()
D     while (j := rng.getrandbits(k)) > i:
D         pass  # too large: draw again
M     deck[i], deck[j] = deck[j], deck[i]
""")
_NUMPY = Listing("""
L for i in range(n - 1, 0, -1):
L     mask = 2 ** i.bit_length() - 1
D     while (j := next_uint32() & mask) > i:
D         pass  # too large: draw again
M     deck[i], deck[j] = deck[j], deck[i]
""")
_JAVA = Listing("""
  Random rng = new Random(seed);
L for (int i = n - 1; i > 0; i--) {
D     int j = rng.nextInt(i + 1);
M     Collections.swap(deck, i, j);
  }
""")
_JAVA_LOOP = Listing("""
  Random rng = new Random(seed);
L for (int i = 0; i < n; i++) {
D     int j = rng.nextInt(n);
M     Collections.swap(deck, i, j);
  }
""")
_PYTHON_LOOP = Listing("""
  rng = random.Random(seed)
  k = n.bit_length()
L for i in range(n):  # j = rng.randrange(n)
D     while (j := rng.getrandbits(k)) >= n:
D         pass  # too large: draw again
M     deck[i], deck[j] = deck[j], deck[i]
""")
_GCC = Listing("""
  std::mt19937 g(seed);
L for (int i = 1, j, x; i < n; i++) {
D     if ((n - i) % 2 == 0) {
D         x = below(g, (i + 1) * (i + 2));
D         j = x / (i + 2);
1     } else if (i == 1) j = below(g, 2);
2     else j = x % (i + 1);
M     std::swap(deck[i], deck[j]);
  }
""")
_CLANG = Listing("""
  std::mt19937 g(seed);
L for (int i = 0; i < n - 1; i++) {
D     int j = i + below(g, n - i);
M     std::swap(deck[i], deck[j]);
  }
""")
_R = Listing(
    """
  set.seed(seed)
L for (i in n:1) {
D     j <- sample.int(i, 1)
M     deck[c(i, j)] <- deck[c(j, i)]
  }
C deck <- rev(deck)
""",
    first_index=1,
)
_RANDOM_SWAP = Listing("""
L i = random_below(n)
D j = random_below(n)
M deck[i], deck[j] = deck[j], deck[i]
""")
_SORT = Listing("""
R falling, i = coin(), 2
R while i < n and coin() == falling: i += 1
V if falling: deck[:i] = deck[:i][::-1]
  for i in range(i, n):
      low, high = 0, i
      while low < high:
D         mid = (low + high) // 2
D         if coin(): high = mid
D         else: low = mid + 1
M     deck.insert(low, deck.pop(i))
""")
_BY_NAME = {"java-loop": _JAVA_LOOP, "python-loop": _PYTHON_LOOP}
_BY_GENERATOR: dict[generators.Start, Listing] = {
    generators.glibc: _C,
    generators.msvc: _C,
    generators.macos: _C,
    generators.python: _PYTHON,
    generators.numpy: _NUMPY,
    generators.java: _JAVA,
    generators.libstdcxx: _GCC,
    generators.libcxx: _CLANG,
    generators.r: _R,
    generators.shake_byte: _python_loop("n - 1, 0, -1", "random_byte() % (i + 1)"),
}
_BY_MOVE = {
    moves.FISHER_YATES: _python_loop("n - 1, 0, -1", "random_below(i + 1)"),
    moves.SATTOLO: _python_loop("n - 1, 0, -1", "random_below(i)"),
    moves.NAIVE_SWAP: _python_loop("n", "random_below(n)"),
    moves.RANDOM_SWAP: _RANDOM_SWAP,
    moves.COIN_SORT: _SORT,
}


def listing_of(method: Method) -> Listing:
    """Return the code that is shown for a method. A shuffle by hand has no lines."""
    if method.move.cuts:
        return Listing("")
    own = _BY_NAME.get(method.name) or _BY_GENERATOR.get(method.numbers.start)
    return own or _BY_MOVE[method.move]

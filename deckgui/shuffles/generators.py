"""Where the numbers come from. Each function takes a seed and returns `below(bound)`.

These streams are frozen: a change here would change the order that a seed names.
Each raw number passes through `tap`, which lets a watcher see it, rejected or not.
"""

import hashlib
import random
import struct
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Protocol

Below = Callable[[int], int]  # Draws a number from 0 to one less than a bound.
Raw = Callable[..., int]  # Draws the generator's next number, before it is cut to a bound.
Tap = Callable[[Raw], Raw]
WORD = 1 << 32

_FIRST_SHAKE_BYTES = 256  # Enough for one shuffle of an ordinary deck.
_NUMPY_WORDS_AT_ONCE = 64  # The same; the stream does not depend on either.

# Each runtime's own parameters.
_MINSTD_MULTIPLIER = 16807
_MINSTD_MODULUS = 2**31 - 1
_GLIBC_LONG_LAG = 31
_GLIBC_SHORT_LAG = 3
_GLIBC_DISCARDED = 10 * _GLIBC_LONG_LAG
_MSVC_MULTIPLIER = 214013
_MSVC_INCREMENT = 2531011
_MSVC_RAND_MAX = 0x7FFF
_MACOS_FOR_ZERO = 123459876  # A state of 0 would stay 0.
_JAVA_MULTIPLIER = 0x5DEECE66D
_JAVA_INCREMENT = 11
_JAVA_MODULUS = 2**48
_TWISTER_WORDS = 624
_TWISTER_SEED_MULTIPLIER = 1812433253
_PYTHON_STATE_VERSION = 3
_R_MULTIPLIER = 69069
_R_DISCARDED = 51  # Fifty to scramble the seed, and one where R keeps its place in the state.


def _untapped(raw: Raw) -> Raw:
    return raw


class Start(Protocol):
    """A generator: it takes a seed, and returns a function that draws a number below a bound."""

    def __call__(self, seed: str, tap: Tap = _untapped) -> Below: ...


def _shake(seed: str, unit: str) -> Iterator[int]:
    """SHAKE-256 of the seed's UTF-8 bytes, cut into big-endian numbers of a `struct` unit."""

    def blocks() -> Iterator[tuple[int, ...]]:
        sponge = hashlib.shake_256(seed.encode())
        start = 0
        stop = _FIRST_SHAKE_BYTES
        while True:
            block = sponge.digest(stop)[start:]
            yield struct.unpack(f">{len(block) // struct.calcsize(unit)}{unit}", block)
            start = stop
            stop *= 2  # A digest is made from its beginning each time.

    return chain.from_iterable(blocks())


def shake(seed: str, tap: Tap = _untapped) -> Below:
    """Unbiased numbers from SHAKE-256, by rejection."""
    next_word = tap(_shake(seed, "I").__next__)

    def below(bound: int) -> int:
        word = next_word()
        while word >= WORD - WORD % bound:
            word = next_word()
        return word % bound

    return below


def _remainders(numbers: Iterator[int], tap: Tap) -> Below:
    rand = tap(numbers.__next__)
    return lambda bound: rand() % bound


def shake_byte(seed: str, tap: Tap = _untapped) -> Below:
    return _remainders(_shake(seed, "B"), tap)


def glibc(seed: str, tap: Tap = _untapped) -> Below:
    """Linux's rand() % bound: an additive generator with two lags, filled by a linear one."""

    def numbers() -> Iterator[int]:
        first = int(seed) % WORD or 1
        signed = first - WORD if first >= WORD // 2 else first
        state = [first]
        for index in range(1, _GLIBC_LONG_LAG):
            state.append(signed * pow(_MINSTD_MULTIPLIER, index, _MINSTD_MODULUS) % _MINSTD_MODULUS)
        recent = deque(state + state[:_GLIBC_SHORT_LAG], maxlen=_GLIBC_LONG_LAG)
        lagged = -_GLIBC_SHORT_LAG
        for _ in range(_GLIBC_DISCARDED):
            recent.append((recent[0] + recent[lagged]) % WORD)
        while True:
            recent.append((recent[0] + recent[lagged]) % WORD)
            yield recent[-1] >> 1

    return _remainders(numbers(), tap)


def msvc(seed: str, tap: Tap = _untapped) -> Below:
    """Windows' rand() % bound."""

    def numbers(state: int) -> Iterator[int]:
        while True:
            state = (state * _MSVC_MULTIPLIER + _MSVC_INCREMENT) % WORD
            yield state >> 16 & _MSVC_RAND_MAX

    return _remainders(numbers(int(seed) % WORD), tap)


def macos(seed: str, tap: Tap = _untapped) -> Below:
    """macOS's rand() % bound."""

    def numbers(state: int) -> Iterator[int]:
        while True:
            state = (state or _MACOS_FOR_ZERO) * _MINSTD_MULTIPLIER % _MINSTD_MODULUS
            yield state

    return _remainders(numbers(int(seed) % WORD), tap)


def java_states(seed: str) -> Iterator[int]:
    """The 48-bit states of `java.util.Random`, from whose top bits all its numbers come."""
    state = int(seed) ^ _JAVA_MULTIPLIER
    while True:
        state = (state * _JAVA_MULTIPLIER + _JAVA_INCREMENT) % _JAVA_MODULUS
        yield state


def java(seed: str, tap: Tap = _untapped) -> Below:
    """Java's Random.nextInt(bound)."""
    next_bits = tap((state >> 17 for state in java_states(seed)).__next__)  # the top 31

    def below(bound: int) -> int:
        while True:
            bits = next_bits()
            if bound & (bound - 1) == 0:  # a power of two
                return bound * bits >> 31
            if bits - bits % bound + bound <= 2**31:
                return bits % bound

    return below


def _first_below(bound: int, candidate: Callable[[], int]) -> int:
    while (number := candidate()) >= bound:
        pass
    return number


def _low_bits(word: Callable[[], int]) -> Below:
    """Return a `below` that masks each word, and tries again while the number is too large."""

    def below(bound: int) -> int:
        mask = (1 << (bound - 1).bit_length()) - 1
        return _first_below(bound, lambda: word() & mask)

    return below


def python(seed: str, tap: Tap = _untapped) -> Below:
    bits = tap(random.Random(int(seed)).getrandbits)
    return lambda bound: _first_below(bound, partial(bits, bound.bit_length()))


def numpy(seed: str, tap: Tap = _untapped) -> Below:
    def halves() -> Iterator[int]:
        from numpy.random import PCG64  # The window lists the methods before it loads NumPy.

        source = PCG64(int(seed))
        while True:
            for word in source.random_raw(_NUMPY_WORDS_AT_ONCE).tolist():
                yield from (word % WORD, word >> 32)

    return _low_bits(tap(halves().__next__))


def _twister(state: list[int]) -> Callable[[], int]:
    twister = random.Random()
    twister.setstate((_PYTHON_STATE_VERSION, (*state, len(state)), None))
    return partial(twister.getrandbits, 32)


def _mt19937(seed: str) -> Callable[[], int]:
    state = [int(seed) % WORD]
    for index in range(1, _TWISTER_WORDS):
        state.append((_TWISTER_SEED_MULTIPLIER * (state[-1] ^ state[-1] >> 30) + index) % WORD)
    return _twister(state)


def libstdcxx(seed: str, tap: Tap = _untapped) -> Below:
    """GCC's uniform_int_distribution over mt19937, which is Lemire's method."""
    word = tap(_mt19937(seed))

    def below(bound: int) -> int:
        while (product := word() * bound) % WORD < WORD % bound:
            pass
        return product >> 32

    return below


def libcxx(seed: str, tap: Tap = _untapped) -> Below:
    """Clang's uniform_int_distribution over mt19937."""
    return _low_bits(tap(_mt19937(seed)))


def r(seed: str, tap: Tap = _untapped) -> Below:
    """R's sample.int, after set.seed."""
    scrambled = [int(seed) % WORD]
    for _ in range(_R_DISCARDED + _TWISTER_WORDS):
        scrambled.append((_R_MULTIPLIER * scrambled[-1] + 1) % WORD)
    word = _twister(scrambled[-_TWISTER_WORDS:])
    # R takes 16 bits from each number, which is enough for any deck here.
    return _low_bits(tap(lambda: word() >> 16))

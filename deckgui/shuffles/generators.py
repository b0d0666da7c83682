"""Where the numbers come from. Each function takes a seed and returns `below(bound)`.

These streams are frozen: a change here would change the order that a seed names.
"""

import hashlib
import random
import struct
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

Below = Callable[[int], int]
WORD = 1 << 32


def _shake(seed: str, unit: str) -> Iterator[int]:
    """SHAKE-256 of the seed's UTF-8 bytes, cut into big-endian numbers of a `struct` unit."""
    sponge = hashlib.shake_256(seed.encode())
    start, stop = 0, 1024
    while True:
        block = sponge.digest(stop)[start:]
        yield from (number for (number,) in struct.iter_unpack(f">{unit}", block))
        start, stop = stop, 2 * stop


def shake(seed: str) -> Below:
    words = _shake(seed, "I")

    def below(bound: int) -> int:
        limit = WORD - WORD % bound
        while (word := next(words)) >= limit:
            pass
        return word % bound

    return below


def _remainders(numbers: Iterator[int]) -> Below:
    return lambda bound: next(numbers) % bound


def shake_byte(seed: str) -> Below:
    return _remainders(_shake(seed, "B"))


def glibc(seed: str) -> Below:
    """An additive generator with lags 31 and 3, filled by a multiplicative one."""

    def numbers() -> Iterator[int]:
        first = int(seed) % WORD or 1
        signed = first - WORD if first >= WORD // 2 else first
        state = [first, *(signed * pow(16807, i, 2**31 - 1) % (2**31 - 1) for i in range(1, 31))]
        recent = deque(state + state[:3], maxlen=31)
        for _ in range(310):
            recent.append((recent[0] + recent[-3]) % WORD)
        while True:
            recent.append((recent[0] + recent[-3]) % WORD)
            yield recent[-1] >> 1

    return _remainders(numbers())


def msvc(seed: str) -> Below:
    def numbers(state: int) -> Iterator[int]:
        while True:
            state = (state * 214013 + 2531011) % WORD
            yield state >> 16 & 0x7FFF

    return _remainders(numbers(int(seed) % WORD))


def macos(seed: str) -> Below:
    def numbers(state: int) -> Iterator[int]:
        while True:
            state = (state or 123459876) * 16807 % (2**31 - 1)
            yield state

    return _remainders(numbers(int(seed) % WORD))


def java(seed: str) -> Below:
    state = (int(seed) ^ 0x5DEECE66D) % 2**48

    def below(bound: int) -> int:
        nonlocal state
        while True:
            state = (state * 0x5DEECE66D + 11) % 2**48
            bits = state >> 17
            if bound & (bound - 1) == 0:
                return bound * bits >> 31
            if bits - bits % bound + bound <= 2**31:
                return bits % bound

    return below


def _first_below(bound: int, candidate: Callable[[], int]) -> int:
    while (number := candidate()) >= bound:
        pass
    return number


def _low_bits(word: Callable[[], int]) -> Below:
    """Keep just enough low bits, and try again while the number is too large."""

    def below(bound: int) -> int:
        mask = (1 << (bound - 1).bit_length()) - 1
        return _first_below(bound, lambda: word() & mask)

    return below


def python(seed: str) -> Below:
    bits = random.Random(int(seed)).getrandbits
    return lambda bound: _first_below(bound, partial(bits, bound.bit_length()))


def numpy(seed: str) -> Below:
    def halves() -> Iterator[int]:
        source = np.random.PCG64(int(seed))
        while True:
            for word in source.random_raw(64).tolist():
                yield from (word % WORD, word >> 32)

    return _low_bits(halves().__next__)


def _twister(state: list[int]) -> Callable[[], int]:
    twister = random.Random()
    twister.setstate((3, (*state, len(state)), None))
    return partial(twister.getrandbits, 32)


def _mt19937(seed: str) -> Callable[[], int]:
    state = [int(seed) % WORD]
    for index in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + index) % WORD)
    return _twister(state)


def libstdcxx(seed: str) -> Below:
    word = _mt19937(seed)

    def below(bound: int) -> int:
        while (product := word() * bound) % WORD < WORD % bound:
            pass
        return product >> 32

    return below


def libcxx(seed: str) -> Below:
    return _low_bits(_mt19937(seed))


def r(seed: str) -> Below:
    scrambled = [int(seed) % WORD]
    for _ in range(50 + 625):
        scrambled.append((69069 * scrambled[-1] + 1) % WORD)
    word = _twister(scrambled[-624:])
    # R takes 16 bits from each number, which is enough for any deck here.
    return _low_bits(lambda: word() >> 16)

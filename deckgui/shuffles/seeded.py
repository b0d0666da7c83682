"""Reading, drawing and checking the seed and the passes that name a shuffle."""

import re
import secrets
import unicodedata

from deckgui.core.errors import InputError, check_range
from deckgui.core.table import Shuffle
from deckgui.core.words import quoted
from deckgui.shuffles.methods import METHODS, Method, find_method

MAX_SEED_LENGTH = 1000  # Well under the 4,300 digits that Python will read as a number.
MAX_PASSES = 10_000
MAX_CARD_PASSES = 5_000_000  # Cards × passes: each takes a number drawn in plain Python.
NO_SHUFFLE = "n"
_HIGHEST_DRAWN_SEED = 2**31 - 1  # R takes none higher.
_FULL_STRENGTH_BYTES = 32  # 52 cards have about 2²²⁶ orders.
_INTEGER = re.compile(r"(?:[uU]\s+)?([+-]?[0-9]+)")


def draw_seed(full_strength: bool = False) -> str:
    """Return a random seed: a number that every method takes or, at full strength, 256 bits."""
    if full_strength:
        return secrets.token_hex(_FULL_STRENGTH_BYTES)
    return str(1 + secrets.randbelow(_HIGHEST_DRAWN_SEED))


def read_seed(typed: str | int) -> str:
    """The seed's canonical text: `u 2019` and `02019` are both `2019`."""
    if type(typed) is int and abs(typed) <= _HIGHEST_DRAWN_SEED:
        return str(typed)
    too_long = f"A seed has at most {MAX_SEED_LENGTH:,} characters."
    if isinstance(typed, int) and abs(typed) >= 10**MAX_SEED_LENGTH:
        raise InputError(too_long, "seed")
    text = unicodedata.normalize("NFC", str(typed)).strip()
    if len(text) > MAX_SEED_LENGTH:
        raise InputError(too_long, "seed")
    if not text:
        raise InputError("The seed is empty; leave it out to have one drawn.", "seed")
    if re.search("[\ud800-\udfff]", text):
        raise InputError("The seed is not valid Unicode text.", "seed")
    if integer := _INTEGER.fullmatch(text):
        return str(int(integer[1]))
    return NO_SHUFFLE if text.lower() == NO_SHUFFLE else text


def seed_value(seed: str) -> int | str:
    return int(seed) if _INTEGER.fullmatch(seed) else seed


def check_seed(method: Method, seed: str) -> None:
    if method.numbers.takes_text:
        return
    value = seed_value(seed)
    if isinstance(value, str):
        raise InputError(
            f"The {method.name} method needs a whole number as its seed, not {quoted(seed)}; "
            "the fair method takes any text.",
            "seed",
        )
    low = method.numbers.lowest_seed
    high = method.numbers.highest_seed
    if (low is not None and value < low) or (high is not None and value > high):
        allowed = f"from {low} up" if high is None else f"from {low} to {high}"
        raise InputError(
            f"The {method.name} method takes seeds {allowed}, not {quoted(seed)}.", "seed"
        )


def takes_seed(method: str, seed: str) -> bool:
    try:
        check_seed(METHODS[method], seed)
    except InputError:
        return False
    return True


def most_passes(size: int) -> int:
    return min(MAX_PASSES, MAX_CARD_PASSES // size)


def check_passes(passes: int, size: int) -> None:
    most = most_passes(size)
    what = "Passes" if most == MAX_PASSES else f"With {size:,} cards, passes"
    check_range(what, passes, 1, most, "passes")


def plan_shuffle(method_name: str, seed: str | int | None, passes: int = 1) -> Shuffle:
    """Check a shuffle as it was asked for, drawing a seed if there is none."""
    method = find_method(method_name)
    if seed is None and method.name != "none":
        seed = draw_seed()
    text = NO_SHUFFLE if seed is None else read_seed(seed)
    if text == NO_SHUFFLE:
        return Shuffle("none", text, passes)
    check_seed(method, text)
    return Shuffle(method.name, text, passes)


def plan_batches(method_name: str, seed: str | int | None, passes: int = 1) -> Shuffle:
    """Check a simulation's shuffle, drawing a seed if there is none. Any text is a seed here."""
    text = draw_seed() if seed is None else read_seed(seed)
    return Shuffle(find_method(method_name).name, text, passes)

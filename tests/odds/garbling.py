"""Text that a user might type by mistake, and the check on what comes of it."""

import random

from deckgui import InputError


def with_slips(texts, words, count=100):
    """Sound texts, each with one word changed for another of its own or of `words`."""
    rng = random.Random(1)
    slipped = set()
    while len(slipped) < count:
        typed = rng.choice(texts).split()
        typed[rng.randrange(len(typed))] = rng.choice(rng.choice([typed, words.split()]))
        slipped.add(" ".join(typed))
    return sorted(slipped - set(texts))


def is_answered(check, text):
    """Whether `check(text)` ran through. A refusal must say why, and point within the text."""
    try:
        check(text)
    except InputError as error:
        start, stop = error.span or (0, 0)
        assert error.message and 0 <= start <= stop <= len(text), text
        return False
    return True

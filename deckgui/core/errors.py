"""The one error that users are meant to read."""

from collections.abc import Iterable


class Reading(str):
    """One way to understand ambiguous input, as the text that says it unambiguously.

    For a question it is the whole question again; for a file, the option that settles it.
    `meaning` says in plain words what choosing it would mean.
    """

    meaning: str

    def __new__(cls, text: str, meaning: str = "") -> "Reading":
        reading = super().__new__(cls, text)
        reading.meaning = meaning
        return reading


class InputError(ValueError):
    """Input that cannot be used. The message is plain text and names the cause.

    `field` names the input at fault where there are several, and `span` the characters in it.
    Input that is ambiguous has `readings` to choose from. `str(error)` lists them after `message`.
    """

    def __init__(
        self,
        message: str,
        field: str = "",
        span: tuple[int, int] | None = None,
        *,
        readings: Iterable[Reading] = (),
    ) -> None:
        self.message = message
        self.field = field
        self.span = span
        self.readings = tuple(readings)
        # Each reading has a line to itself, so that it is easy to copy.
        offers = (f"\n  {reading.meaning}\n    {reading}" for reading in self.readings)
        super().__init__(message + "".join(offers))


class UnexpectedWord(InputError):
    """The error for a question whose words are known, but in an order that its grammar forbids."""


def check_range(what: str, number: int, low: int, high: int, field: str = "") -> None:
    if not low <= number <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {number:,}.", field)

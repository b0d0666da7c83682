"""Asking back: text with several sensible meanings is refused, with a way to write each.

The binder raises `Ambiguous` at the first such spot. `asked_back` then tries each of its choices,
so that every reading that is offered can be answered just as it stands.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from deckgui.core.errors import InputError, Reading
from deckgui.odds.language.text.parse_question import MAX_LENGTH
from deckgui.odds.model.term import Span

_MOST_READINGS = 8
# Each try binds the whole text again.
_MOST_TRIES = 200


@dataclass(frozen=True)
class Choice:
    """One meaning in plain words, and the replacements that make the text say it."""

    meaning: str
    edits: Sequence[tuple[Span, str]]

    @classmethod
    def of(cls, meaning: str, span: Span, text: str) -> "Choice":
        return cls(meaning, [(span, text)])

    def applied_to(self, text: str) -> str:
        for (start, stop), new in sorted(self.edits, reverse=True):
            text = text[:start] + new + text[stop:]
        return text


class Ambiguous(InputError):
    """Part of a text needs the user to choose what it means."""

    def __init__(
        self,
        message: str,
        choices: Sequence[Choice],
        span: Span | None = None,
        *,
        readings: Iterable[Reading] = (),
    ) -> None:
        super().__init__(message, span=span, readings=readings)
        self.choices = choices


class UnknownName(Ambiguous):
    """A name that no card has. Its choices are the nearest names, and none is what it says."""


def asked_back(error: Ambiguous, text: str, bind: Callable[[str], object]) -> InputError:
    """Return the refusal to show, with every reading that `bind` accepts, or else why none is."""
    search = _Search(bind)
    # Each choice gets its share, however many later ambiguities the first one meets.
    share = max(1, _MOST_READINGS // max(1, len(error.choices)))
    found = (islice(search.readings([choice], text, ()), share) for choice in error.choices)
    readings = dict.fromkeys(chain.from_iterable(found))
    if not readings and search.fault:  # Its span is in text that the user never saw.
        return InputError(search.fault.message, error.field, error.span)
    refusal = type(error)(error.message, (), error.span, readings=readings)
    refusal.field = error.field
    return refusal


def with_first_choices(text: str, bind: Callable[[str], object]) -> Reading:
    """Return the text with each ambiguity settled by its first choice.

    Its meaning is empty if nothing was ambiguous.
    """
    try:
        bind(text)
    except Ambiguous as error:
        with suppress(StopIteration):
            return next(_Search(bind).readings(error.choices, text, ()))
    except InputError:
        pass
    return Reading(text)


class _Search:
    """Follows each choice through any later ambiguities, to texts that have none."""

    def __init__(self, bind: Callable[[str], object]) -> None:
        self._bind = bind
        self._tries = 0
        # The first fault met that is no ambiguity.
        self.fault: InputError | None = None

    def readings(
        self, choices: Sequence[Choice], text: str, chosen: tuple[str, ...]
    ) -> Iterator[Reading]:
        # Whoever means South by one word with no pile means South by the next.
        repeated = [choice for choice in choices if choice.meaning in chosen]
        for choice in repeated or choices:
            meanings = chosen if repeated else (*chosen, choice.meaning)
            yield from self._settled(choice.applied_to(text), len(text), meanings)

    def _settled(self, text: str, length_before: int, chosen: tuple[str, ...]) -> Iterator[Reading]:
        self._tries += 1
        if self._tries > _MOST_TRIES or length_before <= MAX_LENGTH < len(text):
            return
        try:
            self._bind(text)
        except Ambiguous as later:
            yield from self.readings(later.choices, text, chosen)
        except InputError as fault:
            self.fault = self.fault or fault
        else:
            yield Reading(text, "; ".join(chosen))

"""Asking the user where a file can be read in more than one way.

A reader calls `Choices.pick` at each such point. If the user has not answered, `resolve_readings`
runs the reader again with every answer. Readings that make no deck, or miss a total that the file
states, drop out. If one is left it is the deck; otherwise the user gets them all, with their sizes.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from deckgui.core.deck import Deck
from deckgui.core.errors import InputError, Reading
from deckgui.core.words import capitalised, counted, quoted
from deckgui.files.decks.sheet import Sheet

OPTION = "--read-as"


class _Unanswered(Exception):
    """Raised by `Choices.pick` to stop a reader at a question that the user has not answered."""

    def __init__(self, question: str, answers: Mapping[str, str]) -> None:
        self.question = question
        self.answers = answers


class Choices:
    """The words that the user gave to `--read-as`, each of which answers one question."""

    def __init__(self, words: tuple[str, ...]) -> None:
        self._words = words
        self.used: list[str] = []

    def pick(self, question: str, answers: Mapping[str, str]) -> str:
        """Return the key of `answers` that the user chose, or raise `_Unanswered`.

        `answers` maps each word for `--read-as` to its meaning.
        """
        for word in answers:
            if word in self._words:
                self.used.append(word)
                return word
        raise _Unanswered(question, answers)


Reader = Callable[[Choices], Sheet]


def resolve_readings(reader: Reader, read_as: str | None = None) -> Sheet:
    """Run a reader, and return its one reading, or a sheet whose `fault` offers several."""
    words = tuple(re.findall(r"[^\s,]+", (read_as or "").removeprefix(OPTION)))
    choices = Choices(words)
    try:
        sheet = reader(choices)
    except _Unanswered as asked:
        sheet = _offer_readings(reader, words, asked)
    else:
        if unused := [word for word in words if word not in choices.used]:
            raise no_such_reading(unused[0])
    return replace(
        sheet,
        read_as=",".join(words) or None,
        open_as=lambda chosen: resolve_readings(reader, chosen),
    )


def no_such_reading(word: str) -> InputError:
    return InputError(f"This deck has no reading {quoted(word)}; leave out {OPTION}.")


def _offer_readings(reader: Reader, words: tuple[str, ...], asked: _Unanswered) -> Sheet:
    """Try every answer. Return the only deck that results, or a sheet that asks which is meant."""
    found: dict[Deck, tuple[Reading, Sheet]] = {}
    errors = []
    for outcome in _outcomes(reader, words, asked):
        if isinstance(outcome, InputError):
            errors.append(outcome)
        else:
            found.setdefault(outcome[0], outcome[1:])
    if not found:
        raise errors[0]
    _, first = next(iter(found.values()))
    # A question with one answer asks the user to confirm something unusual.
    if len(found) == 1 and len(asked.answers) > 1:
        return first
    readings = [reading for reading, _ in found.values()]
    return Sheet(name=first.name, fault=InputError(asked.question, readings=readings))


def _outcomes(
    reader: Reader, words: tuple[str, ...], asked: _Unanswered, meant: str = ""
) -> Iterator[tuple[Deck, Reading, Sheet] | InputError]:
    """Yield what each answer leads to, following any further questions to their ends."""
    for word, meaning in asked.answers.items():
        chosen = (*words, word)
        said = f"{meant}; {meaning}" if meant else capitalised(meaning)
        try:
            sheet = reader(Choices(chosen))
            deck, _ = sheet.read()
        except _Unanswered as further:
            yield from _outcomes(reader, chosen, further, said)
        except InputError as error:
            yield error
        else:
            size = f"{counted(len(deck), 'card')}, {len(deck.counts):,} different"
            yield deck, Reading(f"{OPTION} {','.join(chosen)}", f"{said}: {size}"), sheet

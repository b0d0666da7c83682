"""The shuffled deck, apart from the other cards that a program printed around it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from deckgui.core.words import quoted
from deckgui.files.logs.repeats import says_shuffled, says_unshuffled
from deckgui.marking.decks import NEW_DECK
from deckgui.marking.reading import Output, Printed

_SIZE = len(NEW_DECK)
_SAYS_HANDS = re.compile(r"\b(?:hand|player|deal|north|seat|pile|remain|rest\b|left)")


@dataclass(frozen=True, eq=False)
class _Part:
    """Cards that were printed together, and the words that head them."""

    printed: Sequence[Printed]
    words: str
    is_column: bool = False

    @cached_property
    def cards(self) -> bytes:
        return bytes(each.card for each in self.printed)

    @property
    def is_new_deck(self) -> bool:
        """Whether it is in order and not called shuffled, or is tidy and called the original."""
        cards = self.cards
        is_called_new = says_unshuffled(self.words.replace("after", ""))
        if list(cards) == sorted(cards):
            return is_called_new or not says_shuffled(self.words)
        # A deck built by two loops takes the same step from most cards to the next.
        steps = Counter(later - earlier for earlier, later in pairwise(cards))
        return is_called_new and 2 * max(steps.values()) > len(cards)


def final_deck(output: Output, expected: bytes) -> Output:
    """Narrow the output to the last deck that is neither the new deck nor dealt from another."""
    parts = list(_parts(output.printed))

    def merit(at: int) -> tuple[bool, ...]:
        part = parts[at]
        is_hands = any(_is_dealt_from(part, earlier) for earlier in parts[:at])
        size = len(part.cards)
        return size > _SIZE // 2, not part.is_new_deck, not is_hands, size == _SIZE

    at = max(reversed(range(len(parts))), key=merit)
    deck = parts[at]
    if len(deck.cards) <= _SIZE // 2:  # No part is a deck, so all of them are marked.
        return output
    said = [_remark(part, deck, expected, is_before=True) for part in parts[:at]]
    said += [_remark(part, deck, expected, is_before=False) for part in parts[at + 1 :]]
    extra = " ".join(dict.fromkeys(said))
    return _with_codes_checked(replace(output, printed=list(deck.printed), extra=extra))


def _sections(printed: Sequence[Printed]) -> list[int]:
    """Return where each section starts. Lines of another length after a deck start one too."""
    starts = [at for at, each in enumerate(printed) if each.opens or not at]
    on_line = Counter(each.line for each in printed)
    for start, stop in pairwise([*starts, len(printed)]):
        for at in range(start + _SIZE, stop - 1, _SIZE):
            is_new_line = printed[at].line != printed[at - 1].line
            if is_new_line and on_line[printed[at].line] != on_line[printed[start].line]:
                starts.append(at)
    return sorted([*starts, len(printed)])


def _parts(printed: Sequence[Printed]) -> Iterator[_Part]:
    """Cut the cards into decks, which may span several sections, and what is left between them."""
    edges = _sections(printed)
    left = start = 0
    while start < len(printed):
        stop = next(edge for edge in edges if edge > start)
        pair = printed[start : start + 2 * _SIZE]
        if start + 2 * _SIZE in edges and _is_in_two_columns(pair):
            stop = start + 2 * _SIZE
            # Each column has a label of its own, or else its half of the heading.
            words = pair[0].words.split()
            halves = (" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :]))
            heads = halves if pair[1].words == pair[0].words else (pair[0].words, pair[1].words)
            found = [_Part(pair[at::2], heads[at], is_column=True) for at in (0, 1)]
        elif (stop - start) % _SIZE == 0 or start + _SIZE in edges:
            stop = max(stop, start + _SIZE)
            firsts = range(start, stop, _SIZE)
            found = [_Part(printed[at : at + _SIZE], printed[at].words) for at in firsts]
        else:
            start = stop
            continue
        yield from _left_over(printed, edges, left, start)
        yield from found
        left = start = stop
    yield from _left_over(printed, edges, left, len(printed))


def _left_over(
    printed: Sequence[Printed], edges: list[int], start: int, stop: int
) -> Iterator[_Part]:
    """Yield cards that make no whole deck: a long section by itself, and short ones together."""
    inside = pairwise(edge for edge in edges if start <= edge <= stop)
    long = [edge for first, end in inside if end - first > _SIZE // 2 for edge in (first, end)]
    for first, end in pairwise(sorted({start, *long, stop})):
        yield _Part(printed[first:end], printed[first].words)


def _is_in_two_columns(printed: Sequence[Printed]) -> bool:
    """Return whether every other card makes a fuller deck than each half does."""
    cards = bytes(each.card for each in printed)
    in_columns = len(set(cards[::2])) + len(set(cards[1::2]))
    in_halves = len(set(cards[:_SIZE])) + len(set(cards[_SIZE:]))
    return NEW_DECK in (cards[::2], cards[1::2]) or in_columns > in_halves


def _is_dealt_from(hands: _Part, deck: _Part) -> bool:
    """Return whether the cards are called hands, or are the deck dealt in turn from either end."""
    if len(deck.cards) != _SIZE or deck.is_new_deck:
        return False
    if _SAYS_HANDS.search(hands.words):
        return True
    return not says_shuffled(hands.words) and any(
        sorted(hands.cards[: len(first := cards[::players])]) == sorted(first)
        for players in range(2, 14)
        for cards in (deck.cards, deck.cards[::-1])
    )


def _remark(other: _Part, deck: _Part, expected: bytes, *, is_before: bool) -> str:
    where = "beside" if other.is_column else "before" if is_before else "after"
    if other.cards == deck.cards:
        return "Each card is printed twice." if other.is_column else "The deck is printed twice."
    if other.cards == NEW_DECK:
        return f"The new deck is printed {where} the shuffled one."
    if other.cards == expected:
        return f"The right order is printed {where} the deck that is marked."
    if other.is_column:
        return "Another deck is printed beside the one that is marked."
    if is_before:
        return "There is other output before the deck that is marked."
    if deck.cards.startswith(other.cards):
        return "Its top is printed again after it."
    return "Other cards, such as hands, are printed after it."


def _with_codes_checked(output: Output) -> Output:
    """Say where a name and the code beside it disagree, if most cards are printed both ways."""
    if sum(each.code is not None for each in output.printed) < _SIZE // 2:
        return output
    for place, each in enumerate(output.printed, 1):
        if each.code is None or each.code.card != each.card:
            beside = f"the code {each.code.text}" if each.code else "no card's code"
            words = f"A name and its code disagree: {quoted(each.text)} has {beside} beside it."
            return replace(output, clash=(place, words))
    extra = f"{output.extra} Each card is printed both as a code and by name."
    return replace(output, extra=extra.strip())

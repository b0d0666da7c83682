"""Finding the shuffled deck among all the cards that a program printed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from operator import eq

from deckgui.core.words import quoted
from deckgui.files.logs.repeats import says_shuffled, says_unshuffled
from deckgui.marking.card_bytes import DECK_SIZE, NEW_DECK, suit_and_face
from deckgui.marking.outputs import Output, PrintedCard

_SAYS_HANDS = re.compile(r"\b(?:hand|player|deal|north|seat|pile|remain|rest\b|left)")
_SAYS_SORTED = re.compile(r"\b(?:sort|order(?:ed)? by|by (?:rank|face|suit|value))")


@dataclass(frozen=True, eq=False)
class _Part:
    """Cards that were printed together, and the words that head them."""

    printed: Sequence[PrintedCard]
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

    @property
    def is_sorted(self) -> bool:
        """Whether it is called sorted, and has the cards of each rank, or each suit, together."""
        if not _SAYS_SORTED.search(self.words):
            return False
        suits, faces = zip(*map(suit_and_face, self.cards), strict=True)
        return any(len(list(groupby(each))) == len(set(each)) for each in (suits, faces))


def _deck_scores(parts: Sequence[_Part]) -> list[tuple[bool, ...]]:
    """Return for each part whether it is a deck, is shuffled, is not hands, and is whole."""
    scores: list[tuple[bool, ...]] = []
    dealt_from = None
    for part in parts:
        size = len(part.cards)
        is_hands = dealt_from is not None and _is_dealt_from(part, dealt_from)
        is_shuffled = not (part.is_new_deck or part.is_sorted)
        scores.append((size > DECK_SIZE // 2, is_shuffled, not is_hands, size == DECK_SIZE))
        if all(scores[-1]):
            dealt_from = part
    return scores


def split_shuffles(output: Output, *, with_new_deck: bool = False) -> list[tuple[Output, str]]:
    """Cut the output before each shuffled deck that is unlike the last, and give its heading.

    The steps of one shuffle stay together. `with_new_deck` counts a new deck as a shuffle, once.
    """
    if len(output.printed) <= DECK_SIZE + DECK_SIZE // 2:
        return [(output, "")]
    parts = list(_parts(output.printed))
    starts, headings, last = [0], [], None
    for at, (part, score) in enumerate(zip(parts, _deck_scores(parts), strict=True)):
        if with_new_deck and part.cards == NEW_DECK:
            with_new_deck = False
        elif not all(score[:3]):
            continue
        if last is None or sum(map(eq, part.cards, parts[last].cards)) <= DECK_SIZE // 2:
            headings.append(part.words)
            if last is not None:
                follows_new_deck = (
                    parts[0].is_new_deck and parts[at - 1].is_new_deck and at - 1 > last
                )
                starts.append(at - follows_new_deck)
        last = at
    if len(starts) == 1:
        return [(output, "")]
    groups = (parts[start:stop] for start, stop in pairwise([*starts, len(parts)]))
    outputs = (replace(output, printed=[c for p in group for c in p.printed]) for group in groups)
    return list(zip(outputs, headings, strict=True))


def final_deck(output: Output, expected: bytes) -> Output:
    """Narrow the output to the last deck that is not new, sorted or dealt from another."""
    parts = list(_parts(output.printed))
    scores = _deck_scores(parts) if len(parts) > 1 else [()]
    at = max(reversed(range(len(parts))), key=scores.__getitem__)
    deck = parts[at]
    if len(deck.cards) <= DECK_SIZE // 2:  # No part is a deck, so all of them are marked.
        return output
    remarks = [_remark(part, deck, expected, is_before=True) for part in parts[:at]]
    remarks += [_remark(part, deck, expected, is_before=False) for part in parts[at + 1 :]]
    extra = " ".join(dict.fromkeys(remarks))
    return _with_codes_checked(replace(output, printed=list(deck.printed), extra=extra))


def _section_edges(printed: Sequence[PrintedCard]) -> list[int]:
    """Return where each section starts. Lines of another length after a deck start one too."""
    starts = [at for at, each in enumerate(printed) if each.opens_section or not at]
    on_line = Counter(each.line for each in printed)
    for start, stop in pairwise([*starts, len(printed)]):
        for at in range(start + DECK_SIZE, stop - 1, DECK_SIZE):
            is_new_line = printed[at].line != printed[at - 1].line
            if is_new_line and on_line[printed[at].line] != on_line[printed[start].line]:
                starts.append(at)
    return sorted([*starts, len(printed)])


def _parts(printed: Sequence[PrintedCard]) -> Iterator[_Part]:
    """Cut the cards into decks, which may span several sections, and what is left between them."""
    edges = _section_edges(printed)
    left = start = 0
    while start < len(printed):
        stop = next(edge for edge in edges if edge > start)
        if found := _columns(printed, start, edges):
            stop = start + len(found) * DECK_SIZE
        elif (stop - start) % DECK_SIZE == 0 or start + DECK_SIZE in edges:
            stop = max(stop, start + DECK_SIZE)
            firsts = range(start, stop, DECK_SIZE)
            found = [_Part(printed[at : at + DECK_SIZE], printed[at].words) for at in firsts]
        else:
            start = stop
            continue
        yield from _left_over(printed, edges, left, start)
        yield from found
        left = start = stop
    yield from _left_over(printed, edges, left, len(printed))


def _left_over(
    printed: Sequence[PrintedCard], edges: list[int], start: int, stop: int
) -> Iterator[_Part]:
    """Yield cards that make no whole deck: a long section by itself, and short ones together."""
    inside = pairwise(edge for edge in edges if start <= edge <= stop)
    long = [edge for first, end in inside if end - first > DECK_SIZE // 2 for edge in (first, end)]
    for first, end in pairwise(sorted({start, *long, stop})):
        yield _Part(printed[first:end], printed[first].words)


def _columns(printed: Sequence[PrintedCard], start: int, edges: list[int]) -> list[_Part]:
    """Return the decks that stand side by side from here, if they are fuller than decks in turn."""
    line = printed[start].line
    on_line = sum(each.line == line for each in printed[start : start + DECK_SIZE])
    for count in sorted({2, max(on_line, 2)}):
        if start + count * DECK_SIZE not in edges:
            continue
        table = printed[start : start + count * DECK_SIZE]
        cards = bytes(each.card for each in table)
        columns = [cards[at::count] for at in range(count)]
        in_turn = [cards[at : at + DECK_SIZE] for at in range(0, len(cards), DECK_SIZE)]
        if NEW_DECK in columns or _distinct_cards(columns) > _distinct_cards(in_turn):
            # Each column has a label of its own, or else its share of the heading.
            heads = [each.words for each in table[:count]]
            if heads[0] == heads[1]:
                words = heads[0].split()
                ends = [len(words) * at // count for at in range(count + 1)]
                heads = [" ".join(words[first:end]) for first, end in pairwise(ends)]
            return [_Part(table[at::count], heads[at], is_column=True) for at in range(count)]
    return []


def _distinct_cards(decks: Sequence[bytes]) -> int:
    return sum(len(set(deck).intersection(NEW_DECK)) for deck in decks)


def _is_dealt_from(hands: _Part, deck: _Part) -> bool:
    """Return whether the cards are called hands, or are the deck dealt in turn from either end."""
    if _SAYS_HANDS.search(hands.words):
        return True
    return not says_shuffled(hands.words) and any(
        sorted(hands.cards[: len(first := cards[::players])]) == sorted(first)
        for players in range(2, 14)
        for cards in (deck.cards, deck.cards[::-1])
    )


def _remark(other: _Part, deck: _Part, expected: bytes, *, is_before: bool) -> str:
    """Return a sentence on what else was printed, before, beside or after the marked deck."""
    where = "beside" if other.is_column else "before" if is_before else "after"
    if other.cards == deck.cards:
        return "Each card is printed twice." if other.is_column else "The deck is printed twice."
    if other.cards == NEW_DECK:
        return f"The new deck is printed {where} the shuffled one."
    if other.cards == expected:
        return f"The right order is printed {where} the deck that is marked."
    if other.is_sorted:
        return f"A sorted deck is printed {where} the shuffled one."
    if other.is_column:
        return "Another deck is printed beside the one that is marked."
    if is_before:
        return "There is other output before the deck that is marked."
    if deck.cards.startswith(other.cards):
        return "Its top is printed again after it."
    return "Other cards, such as hands, are printed after it."


def _with_codes_checked(output: Output) -> Output:
    """Say where a name and the code beside it disagree, if most cards are printed both ways."""
    if sum(each.code is not None for each in output.printed) < DECK_SIZE // 2:
        return output
    for place, each in enumerate(output.printed, 1):
        if each.code is None or each.code.card != each.card:
            beside = f"the code {each.code.text}" if each.code else "no card's code"
            words = f"A name and its code disagree: {quoted(each.text)} has {beside} beside it."
            return replace(output, code_mismatch=(place, words))
    extra = f"{output.extra} Each card is printed both as a code and by name."
    return replace(output, extra=extra.strip())

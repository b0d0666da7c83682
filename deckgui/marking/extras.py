"""The shuffled deck, apart from the other cards that a program printed around it."""

from dataclasses import replace
from itertools import groupby

from deckgui.core.words import quoted
from deckgui.marking.decks import NEW_DECK
from deckgui.marking.reading import Output, Printed

_SIZE = len(NEW_DECK)


def final_deck(output: Output, expected: bytes) -> Output:
    """The last deck counts. Cards are set aside only where the output shows where it starts."""
    printed = output.printed
    cards = output.cards
    said = []
    if _is_in_two_columns(cards):
        printed = printed[1::2]
        if cards[::2] == NEW_DECK:
            said.append("The new deck is printed beside the shuffled one.")
        elif cards[::2] == cards[1::2]:
            said.append("Each card is printed twice.")
        else:
            said.append("Two decks are printed side by side, and the second is what counts.")
    elif len(cards) > _SIZE:
        top = _top_repeated(output, expected)
        end = len(cards) - top
        if end == _SIZE or _starts_a_deck(output, end - _SIZE, end):
            printed = printed[end - _SIZE : end]
            said += _before(cards[: end - _SIZE], cards[end - _SIZE : end], expected)
            said += ["Its top is printed again after it."] * bool(top)
    narrowed = replace(output, printed=printed, extra=" ".join([*said, output.extra]).strip())
    return _with_codes_checked(narrowed)


def _is_in_two_columns(cards: bytes) -> bool:
    """Every other card makes a fuller deck than each half does."""
    in_columns = len(set(cards[::2])) + len(set(cards[1::2]))
    in_halves = len(set(cards[:_SIZE])) + len(set(cards[_SIZE:]))
    return len(cards) == 2 * _SIZE and (cards[::2] == NEW_DECK or in_columns > in_halves)


def _shapes(output: Output) -> dict[int, tuple[int, str]]:
    """How many cards each line has, and its other letters."""
    shapes = {}
    for line, same in groupby(output.printed, lambda each: each.line):
        cards = list(same)
        text = output.lines[line]
        for each in reversed(cards):
            text = text[: each.start] + text[each.start + len(each.text) :]
        shapes[line] = len(cards), "".join(filter(str.isalpha, text))
    return shapes


def _is_apart(output: Output, card: Printed, deck: list[Printed]) -> bool:
    """Whether the card's line is unlike all of the deck's, or words stand between them."""
    shapes = _shapes(output)
    if card.line in {each.line for each in deck}:
        return False
    between = (
        output.lines[card.line + 1 : deck[0].line] + output.lines[deck[-1].line + 1 : card.line]
    )
    is_unlike = shapes[card.line] not in {shapes[each.line] for each in deck}
    return is_unlike or any(map(str.isalpha, "".join(between)))


def _starts_a_deck(output: Output, start: int, stop: int) -> bool:
    """One card more is a deck that is too long."""
    printed = output.printed
    return start % _SIZE == 0 or (
        start > 1 and _is_apart(output, printed[start - 1], printed[start:stop])
    )


def _top_repeated(output: Output, expected: bytes) -> int:
    """How many cards of a right deck are shown again at the end, as when a hand is dealt."""
    start = output.cards.rfind(expected)
    stop = start + _SIZE
    after = output.cards[stop:]
    if start < 0 or not after or len(after) > _SIZE // 2 or not expected.startswith(after):
        return 0
    return len(after) * _is_apart(output, output.printed[stop], output.printed[start:stop])


def _before(earlier: bytes, deck: bytes, expected: bytes) -> list[str]:
    if not earlier:
        return []
    if earlier == deck:
        return ["The deck is printed twice."]
    if earlier == NEW_DECK:
        return ["The new deck is printed before the shuffled one."]
    if deck != expected and expected in earlier:
        return ["An earlier deck is the right order, but the last one printed is what counts."]
    return ["There is other output before the last deck, which is the one that counts."]


def _with_codes_checked(output: Output) -> Output:
    if sum(each.code is not None for each in output.printed) < _SIZE // 2:
        return output
    for place, each in enumerate(output.printed, 1):
        if each.code is None or each.code.card != each.card:
            beside = f"the code {each.code.text}" if each.code else "no card's code"
            words = f"A name and its code disagree: {quoted(each.text)} has {beside} beside it."
            return replace(output, clash=(place, words))
    extra = f"{output.extra} Each card is printed both as a code and by name."
    return replace(output, extra=extra.strip())
